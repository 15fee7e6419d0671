//! What must hold in every state, including one that was edited by hand.

use super::aptitude::Aptitude;
use super::questor::Questor;
use super::{State, Trials, party, relic};
use crate::engine::id::Id;
use crate::engine::limits::{self, POINTS, RATING, at_most, within};

type Checked = Result<(), String>;

pub fn all(state: &State) -> Checked {
    let game = &state.game;
    at_most(game.questors.len(), limits::PARTY, "questors")?;
    at_most(relic::all(state).count(), limits::COLLECTION, "relics")?;
    game.house.check()?;
    game.terms()
        .all()
        .chain([game.setting().name.as_str()])
        .try_for_each(|term| name(term, "a term of the setting"))?;
    game.questors.iter().try_for_each(sheet)?;
    unique(game)?;
    references(game)?;
    for player in &game.players {
        within(player.np, 0..=POINTS, || "a player's count of narrative points".to_owned())?;
        within(player.since.unwrap_or(0), 0..=state.table.played, || "a player's clock".to_owned())?;
    }
    for relic in relic::all(state) {
        name(&relic.name, "a relic's name")?;
        let mut powers = Aptitude::ALL.into_iter().flat_map(|a| [relic.relief[a], relic.bolster[a]]);
        powers.try_for_each(|power| within(power, 0..=RATING, || format!("a power of {}", relic.name)))?;
    }
    let pending = game.carried.iter().flat_map(|aid| [aid.aid, aid.trials]);
    let pending = pending.chain(game.deeds.iter().flat_map(|deed| [deed.goodness, deed.target]));
    let pending = pending.chain(game.stakes.iter().map(|stake| stake.virtue));
    let mut pending = pending.chain(game.last_spend.iter().map(|spent| spent.np.saturating_abs()));
    pending.try_for_each(|n| {
        within(n, 0..=POINTS, || "a number of a pending aid, deed, stake or refund".to_owned())
    })?;
    game.grail.check()
}

fn name(text: &str, what: &str) -> Checked {
    match text.trim().chars().count() {
        1..=limits::NAME if !text.contains('\n') => Ok(()),
        _ => Err(format!("{what} must be one line of 1 to {} characters", limits::NAME)),
    }
}

pub fn sheet(questor: &Questor) -> Checked {
    name(&questor.name, "a questor's name")?;
    let own = |value: i32, least: i32, most: i32, what: &str| {
        within(value, least..=most, || format!("{}'s {what}", questor.name))
    };
    own(questor.virtue, 0, POINTS, "virtue")?;
    own(questor.wisdom, 0, POINTS, "wisdom")?;
    own(questor.bonus, 0, RATING, "bonus")?;
    own(questor.paid, 0, POINTS, "leftover")?;
    for rating in Aptitude::ALL.map(|aptitude| questor.rating(aptitude)) {
        [rating.talent, rating.skill, rating.trained]
            .into_iter()
            .try_for_each(|n| own(n, 0, RATING, "talent or skill"))?;
    }
    let lists = [
        questor.strengths.len(),
        questor.weaknesses.len(),
        questor.mysteries.len(),
        questor.infirmities.len(),
    ];
    lists.into_iter().try_for_each(|length| at_most(length, limits::LIST, "items in one list of a sheet"))?;
    let texts =
        questor.strengths.iter().chain(&questor.weaknesses).chain([&questor.description, &questor.notes]);
    let mut texts = texts
        .chain(questor.mysteries.iter().map(|m| &m.text))
        .chain(questor.infirmities.iter().map(|w| &w.text));
    texts.try_for_each(|text| at_most(text.chars().count(), limits::TEXT, "characters in one text"))?;
    questor.mysteries.iter().try_for_each(|mystery| own(mystery.level, 1, RATING, "level of mystery"))?;
    questor.infirmities.iter().try_for_each(|wound| own(wound.level, 1, RATING, "level of infirmity"))
}

fn unique(game: &Trials) -> Checked {
    let questors = game.questors.iter().flat_map(|questor| {
        let parts = questor.mysteries.iter().map(|m| m.id).chain(questor.infirmities.iter().map(|w| w.id));
        parts.chain([questor.id])
    });
    let mut ids: Vec<Id> =
        questors.chain(game.players.iter().map(|p| p.id)).chain(game.relics.iter().map(|r| r.id)).collect();
    ids.sort_unstable();
    match ids.windows(2).any(|pair| pair[0] == pair[1]) {
        true => Err("two things have the same id".to_owned()),
        false => Ok(()),
    }
}

fn references(game: &Trials) -> Checked {
    if let Some(questor) = game.questors.iter().find(|questor| game.player(questor).is_none()) {
        return Err(format!("{}'s player does not exist", questor.name));
    }
    if game.seating.iter().any(|id| *id != party::GM && game.players.iter().all(|p| p.id != *id)) {
        return Err("the seating names a player who does not exist".to_owned());
    }
    let last = game.last_trial.iter();
    if last.clone().any(|last| last.who.is_empty()) {
        return Err("the last trial names nobody".to_owned());
    }
    let named: [(&str, Vec<Id>); 6] = [
        ("a relic's holder", game.relics.iter().filter_map(|relic| relic.holder).collect()),
        (
            "a questor of the last trial",
            last.flat_map(|last| last.who.iter().copied().chain(last.narrator)).collect(),
        ),
        (
            "a side of a relation",
            game.premise.relations.iter().flat_map(|tie| [tie.who, tie.other]).collect(),
        ),
        (
            "the owner of aid or a deed",
            game.carried.iter().map(|a| a.who).chain(game.deeds.iter().map(|d| d.who)).collect(),
        ),
        (
            "the owner of a stake or refund",
            game.stakes.iter().map(|s| s.who).chain(game.last_spend.iter().map(|s| s.who)).collect(),
        ),
        ("a supporter at the Grail", game.grail.viewers.clone()),
    ];
    let broken = named.into_iter().find(|(_, ids)| ids.iter().any(|id| game.questor(*id).is_err()));
    broken.map_or(Ok(()), |(what, _)| Err(format!("{what} does not exist")))
}
