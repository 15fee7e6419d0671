//! The arguments that several files share. Every other argument is declared beside its command.

use crate::engine::arg::Arg;
use crate::engine::choice::Choice;
use crate::engine::field::{Field, Label};
use crate::engine::id::Id;

pub const WHO: Arg<Id> = Arg::new("who");
/// The influence that a player reveals, to object or to insist.
pub const CLAIM: Arg<i32> = Arg::new("points");

/// The field that names one of `players`. If there is only one, that is its default.
pub fn player(label: impl Into<Label>, players: Vec<Choice<Id>>, help: &'static str) -> Field {
    let only = players.first().filter(|_| players.len() == 1).map(|choice| choice.value);
    Field::one(WHO, label, players, help).subject().defaults(only)
}
