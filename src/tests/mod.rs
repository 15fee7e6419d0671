//! Tests of everything but the screens, which have their own in `tui`.

mod amend;
pub mod conformance;
mod dice;
pub mod documents;
mod export;
mod language;
mod layers;
mod markdown;
mod names;
mod notebook;
mod occasions;
mod pasted;
mod paths;
pub mod pictures;
pub mod notes;
pub mod phones;
pub mod play;
mod properties;
pub mod player;
mod recap;
mod seats;
mod signs;
pub mod store;
pub mod tables;
mod vault;
mod web;
