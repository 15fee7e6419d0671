//! A combat in progress: two lines of fighters, whose first members fight one duel at a time.
//!
//! A player's knight keeps his wounds and gear in his journal, so that a correction reaches a fight in progress.

use serde::{Deserialize, Serialize};

use super::cards::Being;
use super::knight::Gear;
use super::step::{Side, Term};
use crate::engine::id::Id;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Fighter {
    pub being: Being,
    pub wounds: i32,
    pub gear: Gear,
    pub mounted: bool,
    /// The fighter has chosen his sword, though he could use a lance.
    pub prefers_sword: bool,
    /// If this is a mascot, brigand or crew, the knight who owns it and has the credit for its wins.
    pub owner: Option<Id>,
    /// The players' knights who have wounded this fighter, and so share the award for it.
    pub hurt_by: Vec<Id>,
}

/// One side's part in the present duel.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Stance {
    pub dealt: i32,
    /// The fighter forgoes any advantage.
    pub fair: bool,
    /// The fighter has used an advantage, which is unchivalrous.
    pub foul: bool,
    /// The fighter has been asked to fight fairly.
    pub asked: bool,
    /// The player has chosen to fight on, and is not asked again until something changes.
    pub straight: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Duel {
    pub stances: [Stance; 2],
    /// How many passes have not been ties.
    pub passes: i32,
    pub begun: bool,
    /// A combat event has just happened, which gives the knight a chance to flee.
    pub shaken: bool,
    /// The last combat event befell the second side, so the chart's "own" and "foe" are swapped.
    pub flipped: bool,
    /// How many poisoned wounds a devil has given in this duel.
    pub poisoned: i32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Combat {
    pub terms: Vec<Term>,
    pub sides: [Vec<Fighter>; 2],
    /// Mascots and brigands, who fight only when sent.
    pub reserve: Vec<Fighter>,
    pub duel: Duel,
    pub duels: i32,
    /// Whether the knight has already tried, for this duel, to pick his opponent and to send in his mascot.
    pub picked: bool,
    pub urged: bool,
    /// The wounds that the knight's horse can still take, while an animal attacks it.
    pub steed: i32,
    /// The king or lady whose virtue decides the knight's fate if he loses.
    pub judge: Option<Being>,
    /// `fallen` holds each player's knight who has fallen, with his side and his victor. `beaten` holds each foe whom
    /// a player's knight has beaten, after that knight's id.
    pub fallen: Vec<(Side, Id, Being)>,
    pub beaten: Vec<(Id, Being)>,
    /// The CP and VP that each knight has earned. They are paid when the combat ends.
    pub earned: Vec<(Id, i32, i32)>,
    pub spoils: i32,
    pub parted: bool,
    /// The second side as it began, in a few words.
    pub foes: String,
}

impl Combat {
    pub fn has(&self, term: Term) -> bool {
        self.terms.contains(&term)
    }

    pub fn beings(&self) -> impl Iterator<Item = &Being> {
        self.sides.iter().flatten().chain(&self.reserve).map(|fighter| &fighter.being)
    }

    pub fn front(&self, side: Side) -> Option<&Fighter> {
        self.sides[side as usize].first()
    }

    pub fn stance(&mut self, side: Side) -> &mut Stance {
        &mut self.duel.stances[side as usize]
    }
}
