//! One line of the journal.

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::dice::Draw;
use super::entry::Entry;
use super::id::Id;
use super::patch::Patch;

/// A hash that stands for one line, and through it for every line before it.
pub type Mark = u32;

/// An action with its dice and its entries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub call: Call,
    /// Seconds of play since the last public action.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub played: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<Draw>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub struck: bool,
    /// Its rule made it indelible. Its command may be so in any case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub indelible: bool,
    /// The seat that asked for it, if it came from a player's phone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Id>,
}

fn is_zero(n: &u32) -> bool {
    *n == 0
}

/// An undo or a redo of a step that has secret steps above it, or along with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Restack {
    pub target: u64,
    pub undo: bool,
    /// The secret steps that stand afterwards, each with its new changes if they differ. The rest go along.
    pub standing: Vec<(u64, Option<Patch>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    /// The whole state: a campaign's beginning, or its recovery. Undo stops here.
    Base,
    Act(Act),
    /// A correction, and the new form of each earlier revision that it changed.
    Amend(Act, Vec<(u64, Act)>),
    /// A change that was made outside the program, and a note about it.
    Edit(Act),
    Undo(u64),
    Redo(u64),
    Restack(Restack),
    /// An entry that nothing removes, and that undo passes over.
    Trace(Act),
    /// An undo that leaves the step's entries in the log, and adds a trace.
    Withdraw(u64, Act),
    /// The redo of a withdrawn step, and its trace.
    Reinstate(u64, Act),
    /// The state takes the shape that this format gives it. It is no step, so undo passes over it.
    Upgrade(u32),
    /// Both generators of dice start afresh. It is no step, so undo passes over it.
    Reseed,
    /// Stands for a line that recovery could not read.
    Lost,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// Counts the journal's lines from 0.
    pub revision: u64,
    /// Seconds since 1970.
    pub at: i64,
    pub event: Event,
    pub changes: Patch,
    /// Of the state after it.
    pub checksum: u32,
    /// The mark of the line before it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub follows: Mark,
    /// It must stay the last field, since it is a hash of the text before it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub mark: Mark,
}
