//! Identifiers of the things in a campaign.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Made from the revision that created the thing, so that correcting or striking an earlier action
/// never renumbers a later one. Ids therefore count secret revisions, and are never shown to players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(u64);

impl Id {
    /// The id that nothing is given.
    pub const NONE: Self = Self(0);
    const PER_REVISION: u64 = 1_000;

    pub fn new(revision: u64, serial: u64) -> Self {
        Self(revision * Self::PER_REVISION + serial)
    }

    /// The id that a recorded command's `word` stands for, if it is one.
    pub fn parse(word: &str) -> Option<Self> {
        word.strip_prefix('#')?.parse().ok().map(Self)
    }
}

/// The form in which a recorded command names the thing.
impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}
