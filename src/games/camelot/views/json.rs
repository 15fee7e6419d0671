//! The game's part of `show --json`. Its keys are promised to scripts, and it shows no card that is face down.

use serde_json::{Map, Value, json};

use crate::games::camelot::machine;
use crate::games::camelot::rules::prelude::*;
use crate::games::camelot::state::realm::Grail;

pub fn json(game: &Camelot) -> Value {
    let prompt = machine::prompt(game).map(|prompt| {
        let options: Vec<Value> = prompt.options.iter().map(|opt| json!({ "key": opt.key, "label": opt.label, "chance": opt.chance, "approximate": opt.chance.is_some() && !opt.exact })).collect();
        let dice = if let Topic::Dice(count, sides) = prompt.topic { Some(json!({ "count": count, "sides": sides })) } else { None };
        json!({ "knight": game.knight(prompt.who).name, "question": prompt.question, "options": options, "dice": dice })
    });
    let combat = game.both_arms().map(|both| both.map(|arms| json!({ "name": arms.being.name, "wl": arms.wl, "left": arms.left, "dice": arms.dice, "plus": arms.plus })));
    let grail = game.grail.as_ref().map(|grail| match grail {
        Grail::At(castle) => json!({ "at": castle, "bearer": null }),
        Grail::Borne(id) => json!({ "at": game.knight(*id).at, "bearer": game.knight(*id).name }),
    });
    let scenario = game.scenario.as_ref();
    json!({
        "scenario": scenario.map(|scenario| &scenario.name),
        "options": scenario.iter().flat_map(|scenario| &scenario.options).map(|rule| rule.word()).collect::<Vec<_>>(),
        "real_dice": game.real_dice, "round": game.round, "prompt": prompt, "combat": combat, "wizard": game.wizard, "grail": grail,
        "winners": game.winners.iter().map(|id| &game.knight(*id).name).collect::<Vec<_>>(),
        "knights": game.knights.iter().map(|one| knight(game, one)).collect::<Vec<_>>(),
    })
}

fn knight(game: &Camelot, knight: &Knight) -> Value {
    let names = |beings: &[Being]| beings.iter().map(|being| being.name.clone()).collect::<Vec<_>>();
    let name = |being: &Option<Being>| being.as_ref().map(|being| being.name.clone());
    let shown = knight.marks.iter().filter(|(mark, _)| !matches!(mark.class(), Class::Today | Class::Note));
    let errand = |errand: &Errand| json!({ "title": errand.plan().title, "adventure": errand.code, "site": errand.site, "prophecy": errand.is_prophecy() });
    let begun = !knight.at.is_empty();
    json!({
        "name": knight.name, "computer": knight.computer, "at": begun.then_some(&knight.at), "aboard": knight.aboard,
        "cp": knight.cp, "vp": knight.vp, "wl": begun.then(|| knight.wl()), "vl": begun.then(|| knight.vl()),
        "wounds": knight.wounds, "poison": knight.poison, "luck": knight.luck, "knave_points": knight.kvp(),
        "lord": name(&knight.lord), "lady": name(&knight.lady), "mascot": name(&knight.mascot), "dwarf": knight.dwarf.is_some(),
        "leader": knight.leader.map(|id| &game.knight(id).name),
        "gear": knight.gear.iter().map(|item| item.word()).collect::<Vec<_>>(),
        "men_at_arms": names(&knight.men), "comrades": names(&knight.comrades),
        "marks": shown.map(|(mark, number)| (mark.word(), json!(number))).collect::<Map<String, Value>>(),
        "friendly": knight.friendly, "exiles": knight.exiles, "enemies": knight.enemies,
        "castles": game.holdings(knight.id).map(|castle| &castle.name).collect::<Vec<_>>(),
        "errands": knight.errands.iter().map(errand).collect::<Vec<_>>(),
    })
}
