//! The game's part of `show --json`. Its keys are promised to scripts.

use serde_json::{Value, json};

use super::action::Odds;
use super::assisting::Assist;
use super::clocks::Clock;
use super::hero::Hero;
use super::resolution::{RESULTS, Throw};
use super::setbacks::Setback;
use super::{Destiny, State, secret_clocks};

pub fn json(state: &State) -> Value {
    let game = &state.game;
    let roll = |throw: &Throw| {
        let Odds { success, mixed, failure } = throw.action.odds();
        json!({
            "who": game.name(throw.action.who), "action": throw.action.name, "dice": throw.dice,
            "passing": throw.action.passing(), "result": RESULTS[throw.passes()],
            "hurts": throw.action.setbacks().filter(|(setback, _)| *setback == Setback::Injury)
                .map(|(_, victim)| game.name(victim)).collect::<Vec<_>>(),
            "odds": { "success": success, "mixed": mixed, "failure": failure },
        })
    };
    let hero = |one: &Hero| hero(game, one);
    let open = game.clocks.iter().map(|one| clock(one, false));
    let secret = secret_clocks::all(state).into_iter().map(|one| clock(&one, true));
    json!({
        "playbook": game.playbook.name,
        "options": { "shaken_threes": game.shaken_threes },
        "heroes": game.party().map(hero).collect::<Vec<_>>(),
        "retired": game.heroes.iter().filter(|one| one.gone).map(hero).collect::<Vec<_>>(),
        "clocks": open.chain(secret).collect::<Vec<_>>(),
        "future_setbacks": game.looming.iter().map(|one| &one.text).collect::<Vec<_>>(),
        "deferred": game.deferred.iter().map(|action| action.told_with("uses", game)).collect::<Vec<_>>(),
        "last_action": game.last.as_ref().map(|last| roll(&last.main)),
        "last_assist": game.last.as_ref().and_then(|last| last.assist.as_ref()).map(roll),
    })
}

fn clock(clock: &Clock, secret: bool) -> Value {
    json!({ "name": clock.name, "kind": clock.kind(), "size": clock.size, "filled": clock.filled, "secret": secret })
}

fn hero(game: &Destiny, hero: &Hero) -> Value {
    let assists = game.assists_for(hero);
    let assist = |one: &Assist| json!({ "by": one.helper, "goal": one.goal, "worked": one.worked });
    json!({
        "name": hero.name, "number": hero.number, "player": hero.player, "role": hero.role,
        "preferred": hero.preferred, "expertise": hero.expertise, "description": hero.description,
        "history": hero.history().collect::<Vec<_>>(), "pursuit": hero.pursuit, "former_pursuits": hero.former,
        "health": hero.health, "destiny": hero.readiness(),
        "assisted_by": assists.iter().find(|one| one.worked).map(|one| &one.helper),
        "assists": assists.iter().map(assist).collect::<Vec<_>>(),
    })
}
