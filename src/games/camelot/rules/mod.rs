//! The rules, a file for each topic. Nearly all are methods of the machine's `Run`, and `script` hands each step to
//! its rule. In their comments, "the knight" and "he" are the acting knight, whom the step is about.

mod adventures;
mod arrival;
mod audience;
mod birth;
mod castles;
mod charges;
pub(super) mod combat;
mod company;
pub(super) mod computer;
mod day;
mod drawing;
mod errands;
mod fortune;
mod gear;
mod grail;
mod knaves;
mod magic;
mod meeting;
mod prison;
mod requests;
mod rivals;
mod script;
mod sea;
mod service;
mod sites;
pub(super) mod told;
mod tournaments;
mod travel;
mod working;

/// The names that nearly every rule uses.
pub(super) mod prelude {
    pub use crate::engine::entry::OccasionKind;
    pub use crate::engine::highlights::Weight;
    pub use crate::engine::id::Id;
    pub use crate::engine::text::{count, listed};
    pub use crate::games::camelot::machine::{Flow, Matter, Opt, Run, Topic};
    pub use crate::games::camelot::rules::fortune::{chance, luck_chance};
    pub use crate::games::camelot::rules::told::Told;
    pub use crate::games::camelot::rules::working::{Modifier, total, working};
    pub use crate::games::camelot::state::Camelot;
    pub use crate::games::camelot::state::atlas::{CAMELOT, CARBONEK, FAERIE, Terrain};
    pub use crate::games::camelot::state::cards::{ARTHUR, Being, Kind, MORGAN};
    pub use crate::games::camelot::state::errand::{Approach, Bond, Errand, Source};
    pub use crate::games::camelot::state::knight::{Item, Knight, full_gear};
    pub use crate::games::camelot::state::marks::{Class, Mark};
    pub use crate::games::camelot::state::scenario::{Goal, Rule};
    pub use crate::games::camelot::state::step::Step::{self, *};
    pub use crate::games::camelot::state::step::{
        Access, Cond, Count, Frame, Intent, Outcome, Request, Site, Sort, Steps, Term,
    };
}
