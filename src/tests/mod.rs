//! Tests of everything but the screens, which have their own in `tui`.

mod amend;
pub mod camelot;
mod conformance;
pub mod destiny;
pub mod documents;
mod export;
pub mod heroquest;
pub mod jagd;
mod language;
mod layers;
mod names;
mod notebook;
pub mod play;
pub mod player;
pub mod store;
mod trials;
