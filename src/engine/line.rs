//! A line of the journal as text, with the marks that tie it to the line before it.
//!
//! Two laptops can each write a revision 41. Every line therefore has a mark, which is a hash of its text, and
//! names the mark of the line that it follows. Lines of format 1 name none, and are told apart by their order.

use std::sync::Arc;

use super::document::{self, Fault};
use super::record::{Mark, Record};

const MARK: &str = ",mark:";

#[derive(Clone)]
pub struct Line {
    pub text: Arc<str>,
    pub record: Record,
}

fn hash(text: &str) -> Mark {
    // A record without a mark has 0.
    crc32fast::hash(text.as_bytes()).max(1)
}

impl Line {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        Ok(Self { record: document::parse(text)?, text: text.into() })
    }

    /// Writes the record out. One that has no mark yet is given one.
    pub fn new(mut record: Record) -> Self {
        let mut text = document::compact(&record);
        if record.mark == 0 {
            text.pop();
            record.mark = hash(&text);
            text += &format!("{MARK}{})", record.mark);
        }
        Self { text: text.into(), record }
    }

    pub fn mark(&self) -> Mark {
        if self.is_marked() { self.record.mark } else { hash(&self.text) }
    }

    /// Whether it was written in format 2 or later.
    pub fn is_marked(&self) -> bool {
        self.record.mark != 0
    }

    /// Whether its text is provably as it was first written.
    pub fn is_intact(&self) -> bool {
        self.text.rsplit_once(MARK).is_some_and(|(text, _)| hash(text) == self.record.mark)
    }
}

/// The revisions whose marks a saved state lists: each of the last few, and then ever fewer of the earlier ones.
pub fn trail_revisions(last: u64) -> impl Iterator<Item = u64> {
    let distances = std::iter::successors(Some(0_u64), |distance| distance.checked_add(1 + distance / 8));
    distances.map_while(move |distance| last.checked_sub(distance))
}

/// The marks that a state at revision `last` lists in `trail`, each with its revision, the newest first.
pub fn read_trail(trail: &str, last: u64) -> Vec<(u64, Mark)> {
    let marks = trail.split_whitespace().map_while(|word| Mark::from_str_radix(word, 16).ok());
    trail_revisions(last).zip(marks).collect()
}
