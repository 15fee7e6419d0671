//! The game in words and rows, for the log, the screens and scripts. Nothing here changes it.

pub mod board;
pub mod journal;
pub mod json;
mod map;
pub mod tale;
pub mod wording;
