//! The games, and the one list of them.

pub mod trials;

use crate::engine::world::{self, Shared};

/// An empty campaign of each game. The first is the default.
pub fn all() -> Vec<Shared> {
    vec![world::of::<trials::Trials>()]
}

pub fn find(id: &str) -> Option<Shared> {
    all().into_iter().find(|game| game.about().id == id)
}
