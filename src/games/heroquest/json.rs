//! The game's part of `show --json`. Its keys are promised to scripts. Ratings are plain numbers: 7W is 27.

use serde_json::{Map, Value, json};

use super::dice::{LEVELS, degree_name};
use super::hero::Hero;
use super::{HeroQuest, budget, cycle, long};
use crate::engine::id::Id;

pub fn json(game: &HeroQuest) -> Value {
    let last = game.last.as_ref().map(|last| {
        json!({
            "entry": last.entry, "degree": last.degree, "result": degree_name(last.degree),
            "targets": last.sides.each_ref().map(|side| side.target), "dice": last.sides.each_ref().map(|side| side.die),
            "levels": last.levels().map(|level| LEVELS[level as usize]),
        })
    });
    let class = cycle::suggested(game);
    json!({
        "series": game.series,
        "options": game.options,
        "packs": game.packs.iter().map(|pack| &pack.name).collect::<Vec<_>>(),
        "heroes": game.party().map(|one| hero(game, one)).collect::<Vec<_>>(),
        "retired": game.heroes.iter().filter(|one| one.gone).map(|one| hero(game, one)).collect::<Vec<_>>(),
        "last_contest": last,
        "long_contest": long::json(game),
        "offered": game.owed.iter().map(|owed| json!({ "who": game.name(owed.who), "state": owed.harm, "bonus": owed.bonus })).collect::<Vec<_>>(),
        "cycle": {
            "arrows": game.cycle.iter().map(|obstacle| obstacle.arrow).collect::<Vec<_>>(), "class": cycle::CLASSES[class],
            "master": cycle::resistance(game, class, true), "colour": cycle::resistance(game, class, false),
        },
        "prosperity": game.ventures.iter().map(|venture| (venture.name.clone(), json!(venture.word()))).collect::<Map<_, _>>(),
    })
}

fn hero(game: &HeroQuest, hero: &Hero) -> Value {
    let titles = |ids: &[Id]| {
        ids.iter().filter_map(|id| hero.ability(*id)).map(|ability| ability.title()).collect::<Vec<_>>()
    };
    json!({
        "name": hero.name, "number": hero.number, "player": hero.player, "concept": hero.concept, "appearance": hero.appearance,
        "hook": hero.hook, "method": hero.method, "prose": hero.prose, "hp": hero.hp, "finished": budget::missing(game, hero).is_empty(),
        "abilities": hero.abilities.iter().map(|ability| (ability.title(), json!(ability.rating))).collect::<Map<_, _>>(),
        "flaws": hero.flaws.iter().enumerate().map(|(place, flaw)| (flaw.name.clone(), json!(hero.flaw_number(place)))).collect::<Map<_, _>>(),
        "states": hero.states.iter().map(|state| json!({ "state": state.harm, "on": titles(&state.on), "text": state.text })).collect::<Vec<_>>(),
        "bonuses": hero.boons.iter().map(|boon| json!({ "kind": boon.source, "bonus": boon.bonus, "on": titles(&boon.on), "text": boon.text })).collect::<Vec<_>>(),
    })
}
