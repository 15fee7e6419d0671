//! What a long contest means for the rolls that are made beside it.

use super::{Contestant, Style, followers};
use crate::engine::id::Id;
use crate::games::heroquest::HeroQuest;
use crate::games::heroquest::stance::Stance;

/// The contestant who is this character.
pub fn contestant_of(game: &HeroQuest, character: Id) -> Option<&Contestant> {
    game.long.as_ref()?.contestants.iter().find(|one| one.who(game) == Some(character))
}

/// Whether the character is still in a scored or extended contest that is not decided.
pub fn is_fighting(game: &HeroQuest, character: Id) -> bool {
    let long = game.long.as_ref().filter(|long| long.style != Style::Group && !long.is_decided());
    long.zip(contestant_of(game, character)).is_some_and(|(long, one)| !one.away && !long.is_out(one.id))
}

/// Whether the contest under way has counted this ability or bonus.
pub fn has_counted(game: &HeroQuest, id: Id) -> bool {
    game.long
        .iter()
        .flat_map(|long| &long.contestants)
        .any(|one| one.counted.contains(&id) || one.used.contains(&id))
}

/// Objects to an unrelated action by someone whom the contest leaves no time for one.
pub fn when_free(game: &HeroQuest, stance: Stance) -> Stance {
    let long = game.long.as_ref().filter(|long| long.style != Style::Group && !long.is_decided());
    let Some((long, who)) = long.zip(stance.side.actor()) else { return stance };
    let name = stance.side.name.clone();
    let reason = match contestant_of(game, who) {
        None => followers::leader(game, long, who).map(|leader| followers::counted_already(&name, leader)),
        Some(one) if one.away => None,
        Some(one) if long.is_out(one.id) => {
            Some(format!("Being out of the contest, {name} can do nothing until it ends."))
        }
        Some(one) if long.is_engaged(one.id) => Some(format!(
            "While engaged, {name} can do something else only as an exchange's aim: an augment, or an aside."
        )),
        Some(one) => one.acted.then(|| format!("{name} cannot act again this round.")),
    };
    stance.object(reason.is_some(), reason.unwrap_or_default())
}

/// An unrelated action costs a contestant their turn of an extended contest.
pub fn spend_turn(game: &mut HeroQuest, character: Option<Id>) {
    let id = character.and_then(|who| contestant_of(game, who)).map(|one| one.id);
    if let Some((long, id)) = game.long.as_mut().filter(|long| long.style == Style::Extended).zip(id) {
        long.forfeit(id);
    }
}
