//! How a game begins and is won, and its optional rules.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::cards::{LEAST_CP, MOST_CP};
use super::knight::{Gear, full_gear};
use crate::engine::limits::{NAME, RATING, at_most, within};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    #[default]
    RoundTable,
    Grail,
    Levels {
        wl: i32,
        vl: i32,
    },
}

impl Goal {
    /// The goal in words, with what a knight needs to reach it.
    pub fn explain(self) -> String {
        match self {
            Self::RoundTable => "ask Arthur for a seat, with 100 CP and VL 5 or lower".to_owned(),
            Self::Grail => {
                "bring the Grail to Camelot, with a seat at the Round Table and Arthur's leave".to_owned()
            }
            Self::Levels { wl, vl } => format!("reach WL {wl}, and VL {vl} or lower"),
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::RoundTable => "to join the Round Table".to_owned(),
            Self::Grail => "to bring the Grail to Camelot".to_owned(),
            Self::Levels { wl, vl } => format!("to reach WL {wl} and VL {vl}"),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    pub cp: i32,
    pub vp: i32,
    #[serde(default)]
    pub goal: Goal,
    #[serde(default)]
    pub arthurian: bool,
    #[serde(default)]
    pub homeland: Option<String>,
    #[serde(default = "full_gear")]
    pub gear: Gear,
    #[serde(default)]
    pub options: BTreeSet<Rule>,
}

impl Scenario {
    pub fn check(&self) -> Result<(), String> {
        at_most(self.name.chars().count(), NAME, "characters in the scenario's name")?;
        within(self.cp, LEAST_CP..=MOST_CP, || "the scenario's cp".to_owned())?;
        within(self.vp, 1..=RATING, || "the scenario's vp".to_owned())?;
        let Goal::Levels { wl, vl } = self.goal else { return Ok(()) };
        within(wl, 1..=MOST_CP / 10, || "the goal's wl".to_owned())?;
        within(vl, 1..=MOST_CP, || "the goal's vl".to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rule {
    Adventures,
    LimitedLuck,
    Stamina,
    Superior,
    ShortJousts,
    Tricks,
    Seeking,
    Delay,
    Devils,
    Honours,
    War,
    Knaves,
    PassFirst,
    RandomFirst,
    Loyalty,
    Salvage,
    OnceOnly,
    Robbery,
}

pub const RULES: [(Rule, &str); 18] = [
    (Rule::Adventures, "more adventures"),
    (Rule::LimitedLuck, "limited luck"),
    (Rule::Stamina, "stamina"),
    (Rule::Superior, "superior knights"),
    (Rule::ShortJousts, "short jousts"),
    (Rule::Tricks, "tricks between knights"),
    (Rule::Seeking, "seeking encounters"),
    (Rule::Delay, "delay"),
    (Rule::Devils, "devils"),
    (Rule::Honours, "signal honours"),
    (Rule::War, "foreign war"),
    (Rule::Knaves, "knaves"),
    (Rule::PassFirst, "first player passes left"),
    (Rule::RandomFirst, "random first player"),
    (Rule::Loyalty, "loyal companions"),
    (Rule::Salvage, "shipwreck saves"),
    (Rule::OnceOnly, "once-only tournaments"),
    (Rule::Robbery, "robbery forfeits virtue"),
];

impl Rule {
    pub fn word(self) -> String {
        super::marks::dashed(&format!("{self:?}"))
    }

    pub fn label(self) -> &'static str {
        RULES[self as usize].1
    }
}
