//! The topics of a rules reference, as the dashboard and the phones show them.

use serde::Deserialize;

use super::document;
use super::view::{Row, Tone};

#[derive(Clone, Deserialize)]
pub struct Topic {
    pub id: String,
    pub title: String,
    /// A paragraph to a line.
    pub text: String,
}

/// Reads a reference that comes with the program.
pub fn topics(reference: &str) -> Vec<Topic> {
    document::parse(reference).expect("a test reads every reference")
}

pub fn paragraphs(text: &str) -> Vec<Row> {
    text.lines().map(|line| vec![Tone::Plain.row(line)]).collect::<Vec<_>>().join(&Row::Gap)
}
