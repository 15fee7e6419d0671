//! The rules reference that F1 opens: a game's topics, and then the shell's.

use serde::Deserialize;

use crate::engine::about::About;
use crate::engine::document;
use crate::engine::view::{Row, Tone};

#[derive(Clone, Deserialize)]
pub struct Topic {
    pub id: String,
    pub title: String,
    /// A paragraph to a line.
    pub text: String,
}

pub fn topics(about: &About) -> Vec<Topic> {
    let read = |text: &str| document::parse::<Vec<Topic>>(text).expect("a test reads every reference");
    [read(about.reference), read(include_str!("../../assets/reference.ron"))].concat()
}

pub fn paragraphs(text: &str) -> Vec<Row> {
    text.lines().map(|line| vec![Tone::Plain.row(line)]).collect::<Vec<_>>().join(&Row::Gap)
}
