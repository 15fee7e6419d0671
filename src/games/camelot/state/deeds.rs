//! What a player's knights have done in this game. No rule reads it: it is kept for the closing screen, and passes
//! from a slain knight to the one who takes up his name.

use serde::{Deserialize, Serialize};

use super::cards::Being;
use super::marks::Mark;
use crate::engine::text::count;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Deeds {
    /// How many adventures he has achieved, and the aim of each kind among them, in the order in which he did so.
    pub adventures: u16,
    pub aims: Vec<String>,
    /// The duels that he has won and lost, in jousts and challenges as well as in earnest.
    pub won: u16,
    pub lost: u16,
    /// The foe of the highest wound level whom he has beaten.
    pub mightiest: Option<Being>,
    pub tournaments: u16,
    pub deaths: u16,
}

/// Adds one to a count of deeds.
pub fn tally(count: &mut u16) {
    *count = count.saturating_add(1);
}

/// A knave's acts of one kind, such as "looted 2 shrines".
pub fn crimes(act: Mark, times: i32) -> String {
    let [verb, one, many] = match act {
        Mark::Distressing => ["distressed", "lady", "ladies"],
        Mark::Imprisoning => ["imprisoned", "captive", "captives"],
        Mark::Looting => ["looted", "shrine", "shrines"],
        Mark::Piracy => ["taken", "ship", "ships"],
        Mark::Seizing => ["seized", "castle", "castles"],
        Mark::Sacrilege => ["slain", "hermit", "hermits"],
        _ => ["slain", "good knight", "good knights"],
    };
    format!("{verb} {}", count(times, one, many))
}

impl Deeds {
    pub fn achieve(&mut self, aim: String) {
        tally(&mut self.adventures);
        if !self.aims.contains(&aim) {
            self.aims.push(aim);
        }
    }

    pub fn beat(&mut self, foe: &Being) {
        tally(&mut self.won);
        if self.mightiest.as_ref().is_none_or(|best| best.wl() < foe.wl()) {
            self.mightiest = Some(Being { player: None, ..foe.clone() });
        }
    }
}
