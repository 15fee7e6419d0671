//! The campaign's dice.

use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dice(Pcg32);

impl Dice {
    /// The dice that are rolled in the open.
    pub fn open(seed: u64) -> Self {
        Self(Pcg32::new(seed, 54))
    }

    /// The GM's own dice, on another stream, so that a secret roll changes no later public one.
    pub fn hidden(seed: u64) -> Self {
        Self(Pcg32::new(seed, 55))
    }

    pub fn roll(&mut self, sides: u8) -> u8 {
        self.roll_wide(sides.into()) as u8
    }

    /// Rejection sampling is done here because `rand` may change how it samples a range between
    /// releases, and a seed must give the same faces for good.
    pub fn roll_wide(&mut self, sides: u16) -> u16 {
        let sides = u32::from(sides.max(1));
        let uneven = sides.wrapping_neg() % sides;
        loop {
            let drawn = self.0.next_u32();
            if drawn >= uneven {
                return (drawn % sides) as u16 + 1;
            }
        }
    }
}

impl Default for Dice {
    fn default() -> Self {
        Self::open(0)
    }
}

/// One pool that an action used, as recorded in the journal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Draw {
    /// The field that could have given them, and the faces.
    Faces(String, Vec<u16>),
    /// The table gave only a count of successes, for this many dice.
    Counted(String, usize),
}

impl Draw {
    pub fn key(&self) -> &str {
        let (Self::Faces(key, _) | Self::Counted(key, _)) = self;
        key
    }
}
