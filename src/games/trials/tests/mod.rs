//! The rules of Trials of the Grail. Expected values are worked from the rulebook and its examples.

mod attendance;
mod chances;
mod creation;
mod grail;
mod groups;
mod notebook;
mod points;
mod rolling;
mod seats;
mod virtue;
mod wisdom;
mod words;
