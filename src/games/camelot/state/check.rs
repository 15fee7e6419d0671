//! What must hold of a game, whether play or a hand edit made it.

use super::atlas::Terrain;
use super::cards::{ARTHUR, Being, LEAST_CP, MOST_CP};
use super::charts::BOOK;
use super::errand::Bond;
use super::knight::Knight;
use super::realm::Grail;
use super::step::Step;
use super::{Camelot, MOST_KNIGHTS};
use crate::engine::id::Id;
use crate::engine::limits::{COLLECTION, POINTS, RATING, at_most, within};

fn being(game: &Camelot, being: &Being) -> Result<(), String> {
    within(being.cp, 0..=RATING, || format!("the CP of {}", being.name))?;
    within(being.vl, 0..=MOST_CP, || format!("the VL of {}", being.name))?;
    within(being.level.unwrap_or(1), 1..=RATING, || format!("the WL of {}", being.name))?;
    being.player.map_or(Ok(()), |id| seated(game, id))
}

fn seated(game: &Camelot, id: Id) -> Result<(), String> {
    if game.playing().any(|knight| knight.id == id)
        || game.steps.iter().any(|frame| matches!(frame.step, Step::Setup | Step::Born | Step::Turn))
            && game.knights.iter().any(|knight| knight.id == id)
    {
        return Ok(());
    }
    Err("the game names a knight who is not in it".to_owned())
}

fn place(game: &Camelot, name: &str) -> Result<(), String> {
    if game.is_place(name) {
        Ok(())
    } else {
        Err(format!("the game names the place \"{name}\", which is not on the map"))
    }
}

fn knight(game: &Camelot, knight: &Knight) -> Result<(), String> {
    let name = &knight.name;
    let number = |value: i32, range, what: &str| within(value, range, || format!("the {what} of {name}"));
    number(knight.cp, LEAST_CP..=MOST_CP, "CP")?;
    number(knight.vp, 1..=POINTS, "VP")?;
    number(knight.luck, 1..=6, "luck")?;
    number(knight.acted, -1..=POINTS, "last turn")?;
    [(knight.wounds, "wounds"), (knight.poison, "poison"), (knight.held_wl, "held WL")]
        .into_iter()
        .try_for_each(|(value, what)| number(value, 0..=RATING, what))?;
    knight.efforts.iter().try_for_each(|(_, when, bonus)| {
        number(*when, 0..=POINTS, "persistence").and(number(*bonus, 0..=RATING, "persistence"))
    })?;
    [&knight.at, &knight.home].into_iter().try_for_each(|name| place(game, name))?;
    knight.leader.map_or(Ok(()), |id| seated(game, id))?;
    if game.terrain(&knight.at) == Terrain::Sea && !knight.aboard {
        return Err(format!("{name} is at sea without a ship"));
    }
    for errand in &knight.errands {
        place(game, &errand.site)?;
        [errand.vp, errand.cp, errand.turns, errand.tries, errand.since]
            .into_iter()
            .try_for_each(|value| number(value, 0..=POINTS, "errand's number"))?;
        errand.sharers.iter().try_for_each(|id| seated(game, *id))?;
        if !BOOK.plans.contains_key(&errand.plan)
            || matches!(errand.bond, Bond::Sworn(cost) if !(0..=RATING).contains(&cost))
        {
            return Err(format!(
                "{name} has the errand \"{}\", whose plan or penalty the game does not have",
                errand.plan
            ));
        }
    }
    let others = [&knight.band, &knight.fleet, &knight.hosts].into_iter().flatten();
    knight
        .following()
        .chain(others)
        .chain(&knight.lord)
        .chain(&knight.lady)
        .chain(&knight.mascot)
        .chain(&knight.stray)
        .chain(&knight.deeds.mightiest)
        .try_for_each(|one| being(game, one))
}

pub fn check(game: &Camelot) -> Result<(), String> {
    at_most(game.knights.len(), MOST_KNIGHTS, "knights")?;
    at_most(game.steps.len().max(game.castles.len()), COLLECTION, "steps or castles")?;
    game.knights
        .iter()
        .flat_map(|knight| [&knight.marks, &knight.stashed_gifts, &knight.spirited_gifts])
        .flat_map(|marks| marks.values())
        .try_for_each(|number| within(*number, 1..=POINTS, || "a mark's number".to_owned()))?;
    game.map.iter().try_for_each(|atlas| atlas.check())?;
    game.cards.iter().try_for_each(|cards| cards.check())?;
    if game.map.is_some() || game.cards.is_some() {
        let (atlas, cards) = (game.atlas(), game.cards());
        let mut kings = atlas.lands.iter().filter_map(|land| land.king.as_deref()).chain([ARTHUR]);
        kings
            .find(|king| cards.king(king).is_none())
            .map_or(Ok(()), |king| Err(format!("the map names {king}, who has no card")))?;
    }
    let Some(scenario) = &game.scenario else {
        return at_most(
            game.playing().count()
                + game.winners.len()
                + game.castles.len()
                + usize::from(game.combat.is_some()),
            0,
            "things in play before a game has started",
        );
    };
    scenario.check()?;
    within(game.round, 0..=POINTS, || "the round".to_owned())?;
    within(game.errands_made.min(1 << 30) as i32, 0..=POINTS, || "the count of errands".to_owned())?;
    game.playing().try_for_each(|one| knight(game, one))?;
    let frames = game
        .steps
        .iter()
        .chain(game.knights.iter().flat_map(|knight| knight.later.iter().flatten().chain(&knight.morrow)));
    let holders = game.castles.iter().filter_map(|castle| castle.holder);
    frames
        .map(|frame| frame.who)
        .chain(holders)
        .chain(game.winners.iter().copied())
        .chain([game.turn])
        .try_for_each(|id| seated(game, id))?;
    let areas =
        game.castles.iter().map(|castle| castle.area.as_ref().unwrap_or(&castle.name)).chain(&game.wizard);
    areas
        .into_iter()
        .find(|area| !game.atlas().has(area))
        .map_or(Ok(()), |area| Err(format!("the map has no area \"{area}\"")))?;
    match &game.grail {
        Some(Grail::At(castle)) => place(game, castle)?,
        Some(Grail::Borne(id)) => seated(game, *id)?,
        None => {}
    }
    if let Some(combat) = &game.combat {
        let wounds = combat
            .sides
            .iter()
            .flatten()
            .map(|fighter| fighter.wounds)
            .chain(combat.duel.stances.map(|stance| stance.dealt));
        let counts =
            [combat.duels, combat.spoils, combat.steed.abs(), combat.duel.passes, combat.duel.poisoned];
        wounds
            .chain(counts)
            .try_for_each(|value| within(value, 0..=POINTS, || "a number of the combat".to_owned()))?;
    }
    let housed = game
        .castles
        .iter()
        .flat_map(|castle| castle.guards.iter().chain(&castle.prisoners).chain([&castle.owner]));
    let mut all = housed
        .chain(&game.met)
        .chain(game.foes.iter().flatten())
        .chain(game.combat.iter().flat_map(|combat| combat.beings()));
    all.try_for_each(|one| being(game, one))
}
