//! The games, and the one list of them.

macro_rules! asset {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path))
    };
}

pub mod camelot;
pub mod destiny;
pub mod heroquest;
pub mod jagd;
pub mod trials;

use crate::engine::world::{self, SharedWorld};

/// An empty campaign of each game. The first is the default.
pub fn all() -> Vec<SharedWorld> {
    vec![
        world::of::<trials::Trials>(),
        world::of::<heroquest::HeroQuest>(),
        world::of::<destiny::Destiny>(),
        world::of::<jagd::Jagd>(),
        world::of::<camelot::Camelot>(),
    ]
}

pub fn find(id: &str) -> Option<SharedWorld> {
    all().into_iter().find(|game| game.about().id == id)
}
