//! The rules outside combat, a file for each topic. All of them are methods of the machine's `Run`.

mod adventures;
mod arrival;
mod audience;
mod birth;
mod castles;
pub(super) mod company;
mod day;
mod drawing;
mod errands;
mod gear;
mod grail;
mod knaves;
mod magic;
mod meeting;
mod prison;
mod requests;
mod rivals;
mod sea;
mod service;
mod sites;
mod tournaments;
mod travel;

/// What every topic uses.
pub(super) mod prelude {
    pub use crate::engine::id::Id;
    pub use crate::engine::text::{count, listed};
    pub use crate::games::camelot::Camelot;
    pub use crate::games::camelot::atlas::{CAMELOT, CARBONEK, FAERIE, Terrain};
    pub use crate::games::camelot::cards::{ARTHUR, Being, Kind, MORGAN};
    pub use crate::games::camelot::errand::{Approach, Bond, Errand, Source};
    pub use crate::games::camelot::fortune::{chance, luck_chance};
    pub use crate::games::camelot::knight::{Item, Knight, full_gear};
    pub use crate::games::camelot::machine::{Flow, Opt, Run, Topic};
    pub use crate::games::camelot::marks::{Class, Mark};
    pub use crate::games::camelot::scenario::{Goal, Rule};
    pub use crate::games::camelot::step::Step::{self, *};
    pub use crate::games::camelot::step::{
        Access, Cond, Count, Frame, Intent, Outcome, Request, Site, Sort, Steps, Term,
    };
}
