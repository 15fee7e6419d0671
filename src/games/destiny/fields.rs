//! The arguments and fields that several chapters share. Every other argument is declared beside its command.

use super::Destiny;
use super::hero::Hero;
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;

pub const WHO: Arg<Id> = Arg::new("who");
pub const NAME: Arg<String> = Arg::new("name");
pub const TEXT: Arg<String> = Arg::new("text");
pub const FILE: Arg<String> = Arg::new("file");

/// The field that names any hero in play.
pub fn who(game: &Destiny) -> Field {
    who_among(game.cast())
}

pub fn who_among(heroes: Vec<Choice<Id>>) -> Field {
    Field::one(WHO, "Who", heroes, "A hero, by name or number.").subject()
}

/// The hero that [`WHO`] names, once it has been filled in.
pub fn chosen_hero<'a>(game: &'a Destiny, args: &Args) -> Option<&'a Hero> {
    game.hero(args.get(WHO)?).ok()
}
