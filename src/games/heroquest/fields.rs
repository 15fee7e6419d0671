//! The arguments and fields that several commands take.

use super::character::Character;
use super::hero::{Ability, Hero};
use super::{HeroQuest, State};
use crate::engine::arg::{Arg, Faces};
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::field::{Field, Label};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits;
pub use crate::engine::shell::prepared::GOAL;
use crate::engine::text::{count, same_name};

/// One character or, in a long contest, one contestant.
pub const WHO: Arg<Id> = Arg::new("who");
/// Takes the place of [`WHO`] in a command for several heroes.
pub const HEROES: Arg<Vec<Id>> = Arg::new("who");
/// The hero or contestant who is helped.
pub const TO: Arg<Id> = Arg::new("to");
/// The contestant whom a roll is made against.
pub const TARGET: Arg<Id> = Arg::new("target");
pub const FOE_NAME: Arg<String> = Arg::new("foe");
pub const FOLLOWERS: Arg<Vec<Id>> = Arg::new("followers");
/// An ability on a hero's sheet. The ability that is used in a roll belongs to [`super::modifiers::Keys`].
pub const ABILITY: Arg<Id> = Arg::new("ability");
/// Abilities as they are typed, such as "ally: Sir Kay 2W".
pub const NEW_ABILITIES: Arg<Vec<String>> = Arg::new("ability");
pub const NEW_FLAWS: Arg<Vec<String>> = Arg::new("flaw");
/// The abilities that a state or a benefit touches.
pub const ON: Arg<Vec<Id>> = Arg::new("on");
pub const NAME: Arg<String> = Arg::new("name");
pub const TEXT: Arg<String> = Arg::new("text");
pub const RATING: Arg<i32> = Arg::new("rating");
pub const RESISTANCE: Arg<i32> = Arg::new("resistance");
pub const HP: Arg<i32> = Arg::new("hp");
pub const POINTS: Arg<i32> = Arg::new("points");
pub const BONUS: Arg<i32> = Arg::new("bonus");
pub const DICE: Arg<Faces> = Arg::new("dice");

pub fn anyone(state: &State) -> bool {
    state.game.party().next().is_some()
}

pub fn who(game: &HeroQuest) -> Field {
    Field::one(WHO, "Who", game.cast(), "A hero, by name or number.").subject()
}

/// The hero that [`WHO`] names, once it has been given.
pub fn named<'a>(game: &'a HeroQuest, args: &Args) -> Option<&'a Hero> {
    game.hero(args.get(WHO)?).ok()
}

pub fn abilities(hero: Option<&Hero>, fits: impl Fn(&Ability) -> bool) -> Vec<Choice<Id>> {
    let numbered =
        hero.into_iter().flat_map(|hero| &hero.abilities).zip(1..).filter(|(ability, _)| fits(ability));
    numbered.map(|(ability, number)| Choice::numbered(ability.id, ability.label(), number)).collect()
}

/// The abilities of a hero's followers, and after them those of the followers whom other heroes could lend.
pub fn followers(game: &HeroQuest, who: Option<&Character>) -> Vec<Choice<Id>> {
    let Some(hero) = who.map(|who| &*who.sheet) else { return Vec::new() };
    let is_new = |ability: &&Ability| {
        !hero.abilities.iter().any(|own| own.is_follower() && same_name(&own.name, &ability.name))
    };
    let others = game.party().filter(|other| other.id != hero.id).flat_map(|other| &other.abilities);
    let lent =
        others.filter(|ability| ability.is_follower()).filter(is_new).zip(hero.abilities.len() as u32 + 1..);
    let lent = lent
        .map(|(ability, number)| Choice::numbered(ability.id, format!("{} (lent)", ability.label()), number));
    abilities(Some(hero), Ability::is_follower).into_iter().chain(lent).collect()
}

/// A number from `least` up to the highest rating.
pub fn number(arg: Arg<i32>, label: impl Into<Label>, least: i32, help: &'static str) -> Field {
    Field::number(arg, label, least..=limits::RATING, help)
}

pub fn prize() -> Field {
    Field::name(GOAL, "Prize", "What is at stake, for the log.").extra('g')
}

pub fn dice() -> Field {
    let help = "The first side's d20, then the other's. The program rolls what is left out.";
    Field::dice(DICE, "Dice", 20, help).enough(2).topic("dice")
}

pub fn points(n: i32) -> String {
    count(n, "hero point", "hero points")
}
