//! The rules reference that F1 opens: a game's topics, and then the shell's.

use crate::engine::about::About;
use crate::engine::reference;
pub use crate::engine::reference::{Topic, paragraphs};

pub fn topics(about: &About) -> Vec<Topic> {
    [about.reference, include_str!("../../assets/reference.ron")].map(reference::topics).concat()
}
