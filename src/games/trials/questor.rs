//! Questors and the players behind them.

use serde::{Deserialize, Serialize};

use super::aptitude::{Aptitude, PerAptitude};
use crate::engine::choice::Choosable;
use crate::engine::id::Id;

/// Narrative points belong to the player, and stay when a questor is replaced.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub id: Id,
    /// Empty if the table never gave the player's name.
    pub name: String,
    pub np: i32,
    /// Seconds of play that hourly points have not paid for, up to `since`.
    pub banked: i32,
    /// The play clock at which the player began earning hourly points. `None` while they earn none.
    pub since: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Lead,
    #[default]
    Support,
}

impl Choosable for Role {}

/// How a questor left play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Retired,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rating {
    pub talent: i32,
    pub skill: i32,
    /// The part of the skill that virtue bought, and the budget therefore ignores.
    #[serde(default)]
    pub trained: i32,
}

impl Default for Rating {
    fn default() -> Self {
        Self { talent: 1, skill: 0, trained: 0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Mystery {
    #[serde(skip_serializing_if = "is_unset")]
    pub id: Id,
    pub level: i32,
    pub text: String,
    pub impersonal: bool,
    /// The mystery was built in play, so the budget ignores it.
    pub gained: bool,
    /// The answer, once the mystery is revealed. It is empty if it was only told aloud.
    pub revealed: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Infirmity {
    #[serde(skip_serializing_if = "is_unset")]
    pub id: Id,
    pub aptitude: Aptitude,
    pub level: i32,
    /// Empty until its owner describes it.
    pub text: String,
}

fn is_unset(id: &Id) -> bool {
    *id == Id::default()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Questor {
    pub id: Id,
    /// The key that shows the sheet.
    pub number: u32,
    pub name: String,
    pub player: Id,
    pub role: Role,
    /// The role whose budget made the sheet, which a promotion does not change.
    pub made_as: Role,
    pub fate: Option<Fate>,
    /// An aptitude that is not filled in yet counts as 1/0.
    pub aptitudes: PerAptitude<Option<Rating>>,
    /// Points that the GM added to the budget.
    pub bonus: i32,
    /// Leftover points already turned into virtue or narrative points.
    pub paid: i32,
    /// Talents are fixed from the first trial on.
    pub tried: bool,
    pub virtue: i32,
    pub wisdom: i32,
    pub strengths: Vec<String>,
    pub weaknesses: Vec<String>,
    pub mysteries: Vec<Mystery>,
    pub infirmities: Vec<Infirmity>,
    /// Whether the log last announced the questor as crippled. Rules ask [`super::pool::is_crippled`] instead.
    pub crippled: bool,
    pub description: String,
    pub notes: String,
}

impl Questor {
    pub fn rating(&self, aptitude: Aptitude) -> Rating {
        self.aptitudes[aptitude].unwrap_or_default()
    }

    /// Infirmities of one aptitude add up.
    pub fn infirmity(&self, aptitude: Aptitude) -> i32 {
        self.infirmities.iter().filter(|wound| wound.aptitude == aptitude).map(|wound| wound.level).sum()
    }

    pub fn open_mysteries(&self) -> impl Iterator<Item = &Mystery> {
        self.mysteries.iter().filter(|mystery| mystery.revealed.is_none())
    }
}
