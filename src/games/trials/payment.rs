//! Paying narrative points and virtue. A payment that the GM forces never takes either below 0.

use super::Turn;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::text::count;

pub fn pay_np(turn: &mut Turn, who: Id, price: i32) -> Ruled {
    let has = turn.game.player_mut(who)?.np;
    let reason = format!("{} has {}, not {price}.", turn.game.voice(who), points(has));
    turn.forbid(price > has, reason)?;
    turn.game.player_mut(who)?.np = (has - price).max(0);
    Ok(())
}

/// Takes the price of a scene, and says so if there was one.
pub fn pay_for_scene(turn: &mut Turn, who: Id, price: i32) -> Ruled {
    pay_np(turn, who, price)?;
    if price > 0 {
        turn.tell(format!("{} spends {}", turn.game.voice(who), points(price)));
    }
    Ok(())
}

pub fn pay_virtue(turn: &mut Turn, who: Id, price: i32) -> Ruled {
    let questor = turn.game.questor(who)?;
    let has = questor.virtue;
    let reason = format!("{} has {has} {}, not {price}.", questor.name, turn.game.terms().virtue);
    turn.forbid(price > has, reason)?;
    turn.game.questor_mut(who)?.virtue = (has - price).max(0);
    Ok(())
}

pub fn points(n: i32) -> String {
    count(n, "narrative point", "narrative points")
}
