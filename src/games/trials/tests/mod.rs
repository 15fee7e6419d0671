//! The rules of Trials of the Grail. Expected values are worked from the rulebook and its examples.

mod chances;
mod creation;
mod grail;
mod points;
mod rolling;
mod virtue;
mod wisdom;
