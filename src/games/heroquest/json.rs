//! The game's part of `show --json`. Its keys are promised to scripts. Ratings are plain numbers: 7W is 27.

use serde_json::{Map, Value, json};

use super::character::Character;
use super::dice::{LEVELS, Side, degree_name};
use super::hero::Hero;
use super::{HeroQuest, State, budget, cycle, long, supporting};
use crate::engine::id::Id;

/// What the players' copy lacks is null, or left out of its list.
pub fn json(state: &State) -> Value {
    let game = &state.game;
    let target = |side: &Side| (!(side.concealed && game.veiled)).then_some(side.target);
    let last = game.last.as_ref().map(|last| {
        json!({
            "entry": last.entry, "degree": last.degree, "result": degree_name(last.degree),
            "targets": last.sides.each_ref().map(target), "dice": last.sides.each_ref().map(|side| side.die),
            "levels": last.levels().map(|level| LEVELS[level as usize]),
        })
    });
    let cycle = cycle::suggested(game).map(|class| {
        json!({
            "arrows": game.cycle.iter().map(|obstacle| obstacle.arrow).collect::<Vec<_>>(), "class": cycle::CLASSES[class],
            "master": cycle::resistance(game, class, true), "colour": cycle::resistance(game, class, false),
        })
    });
    let supporting =
        game.supporting.iter().filter_map(|one| supporting::by_id(state, one.sheet.id)).map(|sheet| {
            let mut own = character(&sheet.character());
            own["hp"] = json!((!game.veiled).then_some(sheet.hp));
            own
        });
    json!({
        "series": game.series,
        "options": game.options,
        "packs": game.packs.iter().map(|pack| &pack.name).collect::<Vec<_>>(),
        "heroes": game.party().map(|one| hero(game, one)).collect::<Vec<_>>(),
        "retired": game.heroes.iter().filter(|one| one.gone).map(|one| hero(game, one)).collect::<Vec<_>>(),
        "last_contest": last,
        "long_contest": long::json(game),
        "offered": game.owed.iter().map(|owed| json!({ "who": game.name(owed.bearer(game)), "state": owed.harm, "bonus": owed.bonus })).collect::<Vec<_>>(),
        "cycle": cycle,
        "supporting": supporting.collect::<Vec<_>>(),
        "prosperity": game.ventures.iter().map(|venture| (venture.name.clone(), json!(venture.word()))).collect::<Map<_, _>>(),
    })
}

/// The keys that every kind of character has.
fn character(who: &Character) -> Value {
    let titles = |ids: &[Id]| {
        ids.iter().filter_map(|id| who.sheet.ability(*id)).map(|ability| ability.title()).collect::<Vec<_>>()
    };
    let boons = who.sheet.boons.iter().filter(|boon| who.bears(&boon.on));
    json!({
        "name": who.name(),
        "states": who.states().map(|state| json!({ "state": state.harm, "on": titles(&state.on), "text": state.text })).collect::<Vec<_>>(),
        "bonuses": boons.map(|boon| json!({ "kind": boon.source, "bonus": boon.bonus, "on": titles(&boon.on), "text": boon.text })).collect::<Vec<_>>(),
    })
}

fn hero(game: &HeroQuest, hero: &Hero) -> Value {
    let parts = |followers: bool| {
        hero.parts()
            .filter(|part| part.is_follower() == followers)
            .map(|part| character(&part))
            .collect::<Vec<_>>()
    };
    let own = character(&hero.character());
    json!({
        "name": hero.name, "number": hero.number, "player": hero.player, "concept": hero.concept, "appearance": hero.appearance,
        "hook": hero.hook, "method": hero.method, "prose": hero.prose, "hp": hero.hp, "finished": budget::missing(game, hero).is_empty(),
        "abilities": hero.abilities.iter().map(|ability| (ability.title(), json!(ability.rating))).collect::<Map<_, _>>(),
        "flaws": hero.flaws.iter().enumerate().map(|(place, flaw)| (flaw.name.clone(), json!(hero.flaw_number(place)))).collect::<Map<_, _>>(),
        "states": own["states"], "bonuses": own["bonuses"], "followers": parts(true), "vehicles": parts(false),
    })
}
