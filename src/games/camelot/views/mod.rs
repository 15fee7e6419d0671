//! The game in words and rows, for the log, the screens and scripts. Nothing here changes it.

pub mod board;
pub mod closing;
mod geography;
pub mod journal;
pub mod json;
pub mod knavery;
mod map;
pub mod pace;
pub mod tale;
pub mod wording;
