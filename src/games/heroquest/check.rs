//! The invariants and limits of a series, checked after every action and on every load.

use super::hero::Hero;
use super::{HeroQuest, long, prosperity};
use crate::engine::limits::{COLLECTION, PARTY, POINTS, RATING, at_most, within};

type Checked = Result<(), String>;

fn all_within(numbers: impl IntoIterator<Item = i32>, most: i32, what: &str) -> Checked {
    numbers.into_iter().try_for_each(|number| within(number, -most..=most, || what.to_owned()))
}

pub fn sheet(hero: &Hero) -> Checked {
    let name = &hero.name;
    within(hero.hp, 0..=POINTS, || format!("{name}'s hero points"))?;
    at_most(
        hero.abilities.len() + hero.flaws.len() + hero.states.len() + hero.boons.len(),
        400,
        "lines on one sheet",
    )?;
    for ability in &hero.abilities {
        let numbers = [
            ability.rating,
            ability.made.unwrap_or(0),
            ability.raised,
            ability.uses.unwrap_or(0),
            ability.days.unwrap_or(0),
        ];
        numbers.into_iter().try_for_each(|number| {
            within(number, 0..=RATING, || format!("a number of {name}'s {}", ability.name))
        })?;
    }
    let bonuses =
        hero.boons.iter().map(|boon| boon.bonus).chain(hero.flaws.iter().filter_map(|flaw| flaw.fixed));
    all_within(
        bonuses.chain(hero.legacy.iter().copied()).chain([hero.catch_ups]),
        RATING,
        &format!("a bonus, flaw or catch-up of {name}'s"),
    )?;
    all_within(
        hero.states.iter().flat_map(|state| [state.cause, state.measure, state.rested]),
        10 * POINTS,
        &format!("the cause of a state of {name}'s"),
    )?;
    let mut named = hero
        .states
        .iter()
        .flat_map(|state| &state.on)
        .chain(hero.boons.iter().flat_map(|boon| &boon.on))
        .chain(&hero.colour);
    match named.find(|id| hero.ability(**id).is_none()) {
        Some(_) => Err(format!("{name}'s sheet names an ability that does not exist")),
        None if name.trim().is_empty() => Err("a hero has no name".to_owned()),
        None => Ok(()),
    }
}

pub fn all(game: &HeroQuest) -> Checked {
    at_most(game.heroes.len(), PARTY, "heroes")?;
    at_most(game.packs.len() + game.ventures.len(), PARTY, "genre packs and operations")?;
    at_most(game.owed.len() + game.failed.len(), COLLECTION, "open consequences")?;
    at_most(game.supporting.len(), COLLECTION, "supporting characters")?;
    game.supporting.iter().try_for_each(|one| sheet(&one.sheet))?;
    for (place, hero) in game.heroes.iter().enumerate() {
        sheet(hero)?;
        if game.heroes[..place].iter().any(|other| other.id == hero.id) {
            return Err(format!("{} has the id of another hero", hero.name));
        }
    }
    let options = &game.options;
    [options.injury_days, options.cost, options.ordinary_cap, options.base]
        .into_iter()
        .try_for_each(|number| within(number, 0..=RATING, || "a number of the options".to_owned()))?;
    all_within(game.cycle.iter().map(|obstacle| obstacle.arrow), 2, "an arrow of the pass/fail cycle")?;
    all_within(
        game.owed.iter().flat_map(|owed| [owed.bonus, owed.cause, owed.measure]),
        10 * POINTS,
        "a number of an offered consequence",
    )?;
    for venture in &game.ventures {
        within(venture.state, 0..=prosperity::UNSUSTAINABLE, || format!("the state of {}", venture.name))?;
        all_within([venture.passing], prosperity::UNSUSTAINABLE, "a passing change of prosperity")?;
    }
    for last in game.last.iter().chain(long::group::open(game).map_or(&[][..], |group| group.rolls())) {
        all_within(
            [last.degree]
                .into_iter()
                .chain(last.sides.iter().filter_map(|side| side.cap))
                .chain(last.purpose.degrees()),
            4,
            "a degree of the last roll",
        )?;
        last.sides.iter().try_for_each(|side| {
            within(side.points, 0..=3, || "the hero points on the last roll".to_owned())
        })?;
        all_within(
            last.sides.iter().flat_map(|side| [side.rating, side.target, side.purse, side.manner.specific]),
            10 * POINTS,
            "a number of the last roll",
        )?;
    }
    game.long.iter().try_for_each(|long| long.check(game))
}
