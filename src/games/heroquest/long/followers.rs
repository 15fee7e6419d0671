//! Followers in a long contest. Each counts once: as a contestant, as advantage points, or by lending an ability.

use super::{Contestant, Long, Role};
use crate::engine::args::Args;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::games::heroquest::character::Character;
use crate::games::heroquest::fields::{self, FOLLOWERS, WHO};
use crate::games::heroquest::modifiers::{FRESH, OWN, Occasion};
use crate::games::heroquest::stance::Stance;
use crate::games::heroquest::{HeroQuest, State, Turn};

/// A retainer fights at 17, whatever the rating of having retainers.
const RETAINER: i32 = 17;

pub fn field(state: &State, args: &Args, extended: bool) -> Field {
    let choices = fields::followers(
        &state.game,
        Character::named(state, args, WHO).filter(Character::is_hero).as_ref(),
    );
    let help =
        "One ability of each. Its rating, with that follower's own modifiers, adds to the advantage points.";
    Field::many(FOLLOWERS, "Followers", choices.clone(), help)
        .only_if(extended, "they add advantage points in an extended contest. In a scored one, they join it.")
        .shown(!choices.is_empty())
        .extra('u')
        .topic("followers")
}

/// The follower whose ability this is.
fn owner(game: &HeroQuest, ability: Id) -> Option<Character<'_>> {
    game.character(ability).ok().filter(Character::is_follower)
}

fn is_of(game: &HeroQuest, abilities: &[Id], follower: Id) -> bool {
    abilities.iter().any(|id| owner(game, *id).is_some_and(|owner| owner.id() == follower))
}

/// The contestant whose advantage points include this follower's.
pub fn leader<'a>(game: &HeroQuest, long: &'a Long, follower: Id) -> Option<&'a Contestant> {
    long.contestants.iter().find(|one| is_of(game, &one.ledger.followers, follower))
}

pub fn counted_already(name: &str, by: &Contestant) -> String {
    format!("A follower counts once in a contest, and {} has counted {name}.", by.name)
}

/// Why this follower cannot be counted in one more way. What the contestant `except` has made of their abilities is
/// no obstacle.
fn bar(game: &HeroQuest, long: &Long, follower: &Character, except: Option<Id>) -> Option<String> {
    let (id, name) = (follower.id(), follower.name());
    let others = || long.contestants.iter().filter(|one| Some(one.id) != except);
    let uses =
        |one: &&Contestant| is_of(game, &[one.ability.as_slice(), &one.used, &one.manner.boost].concat(), id);
    match others().find(|one| one.who(game) == Some(id)) {
        Some(_) => Some(format!("A follower counts once in a contest, and {name} has a part in this one.")),
        None => leader(game, long, id).or_else(|| others().find(uses)).map(|by| counted_already(name, by)),
    }
}

/// Applies the rules for followers to the stance of a contestant who uses these abilities.
pub fn govern(game: &HeroQuest, long: &Long, one: &Contestant, mut stance: Stance, used: &[Id]) -> Stance {
    for follower in used.iter().filter_map(|id| owner(game, *id)) {
        let reason = bar(game, long, &follower, Some(one.id));
        stance = stance.object(reason.is_some(), reason.unwrap_or_default());
    }
    if one.role == Role::Main { stance } else { as_retainer(game, stance) }
}

fn as_retainer(game: &HeroQuest, stance: Stance) -> Stance {
    let is_retainer = stance.side.ability.and_then(|id| owner(game, id)).is_some_and(|one| one.is_retainer());
    let lift = if is_retainer { RETAINER - stance.side.rating } else { 0 };
    let barred = is_retainer && !game.options.retainers;
    stance
        .add(lift, "as a retainer")
        .object(barred, "In this series retainers help a long contest only by an augment.")
}

/// Adds the followers that the arguments name to a contestant's advantage points.
pub fn muster(turn: &mut Turn, leader: Id, args: &Args) -> Ruled {
    for ability in args.list(FOLLOWERS) {
        let game = &turn.game;
        let (long, follower) = (super::running(game, super::Style::Extended)?, game.character(ability)?);
        let usual = OWN.usual(game, Some(&follower), Some(ability), Occasion::Within(&FRESH));
        let reason = bar(game, long, &follower, None);
        let stance = as_retainer(game, Stance::of(game, &follower, &usual, &OWN, Occasion::Within(&FRESH)));
        let stance = stance.object(reason.is_some(), reason.unwrap_or_default());
        stance.require_able(turn)?;
        let one = super::running_mut(&mut turn.game)?.contestant_mut(leader)?;
        one.ledger.extra += stance.side.target.max(0);
        one.ledger.followers.push(ability);
        one.counted.extend(stance.side.boons);
    }
    Ok(())
}

/// The followers who stand by this contestant as secondary contestants, and are not out.
pub fn shields<'a>(long: &'a Long, one: &'a Contestant) -> impl Iterator<Item = &'a Contestant> {
    let stands_by = move |other: &Contestant| {
        one.role == Role::Main && one.hero.is_some() && other.shields.or(other.hero) == one.hero
    };
    long.contestants
        .iter()
        .filter(move |other| other.role == Role::Secondary && stands_by(other) && !long.is_out(other.id))
}
