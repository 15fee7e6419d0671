//! What the log says happened. An entry keeps its own outcome, so no change of rules rewrites it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::id::Id;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntryKind {
    /// The rules at work.
    #[default]
    Event,
    /// Somebody's own words.
    Narration,
    /// The start of an evening.
    Evening,
    Scene,
    /// What is left of an action that was struck out.
    Struck,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fortune {
    Good,
    Bad,
    #[default]
    Neutral,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    /// Whose dice they are, when a roll has several pools.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: String,
    /// Empty when the table gave only a count.
    pub faces: Vec<u8>,
    /// Bit `n` is set when face `n` is a success.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passing: u32,
    /// What stands in for the faces, such as "3 of 7".
    #[serde(default, skip_serializing_if = "is_default")]
    pub tally: String,
}

impl Pool {
    pub fn passes(&self, face: u8) -> bool {
        self.passing.checked_shr(face.into()).is_some_and(|bits| bits & 1 == 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub pools: Vec<Pool>,
    /// A few words: "narrow victory".
    pub outcome: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fortune: Fortune,
}

/// The numbers that an action's two entries get.
#[derive(Clone, Copy, Debug, Default)]
pub struct EntryNumbers {
    pub public: u32,
    pub secret: u32,
}

/// Players' entries are numbered 1, 2, 3 and the GM's S1, S2, S3, so a secret leaves no gap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub number: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub genre: EntryKind,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<Roll>,
    /// Consequences, a sentence each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    /// New values of the number that the chronicle charts, by character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charted: Vec<(Id, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub amended: bool,
}

impl Entry {
    /// The number by which `amend` knows it.
    pub fn tag(&self) -> String {
        format!("{}{}", if self.secret { "S" } else { "" }, self.number)
    }

    /// Whether a reader would see no difference between the two.
    pub fn reads_as(&self, other: &Self) -> bool {
        self == other || self.to_string() == other.to_string()
    }

    /// The text, with a full stop if it is a title that notes follow.
    pub fn lead(&self) -> String {
        let title = matches!(self.genre, EntryKind::Evening | EntryKind::Scene) && !self.notes.is_empty();
        if title { super::text::sentence(&self.text) } else { self.text.clone() }
    }
}

/// Successes stand in brackets: `2 [5] [10]`.
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        if !self.label.is_empty() {
            write!(f, "{}: ", self.label)?;
        }
        for face in &self.faces {
            if self.passes(*face) { write!(f, "{gap}[{face}]") } else { write!(f, "{gap}{face}") }?;
            gap = " ";
        }
        write!(f, "{}{}", if self.tally.is_empty() { "" } else { gap }, self.tally)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, pool) in self.pools.iter().enumerate() {
            write!(f, "{}{pool}", if place == 0 { "" } else { " / " })?;
        }
        write!(f, " → {}.", self.outcome)
    }
}

/// The whole entry as plain text, without its number.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lead())?;
        if let Some(roll) = &self.roll {
            write!(f, " {roll}")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, " {note}"))?;
        f.write_str(if self.amended { " (amended)" } else { "" })
    }
}
