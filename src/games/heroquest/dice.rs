//! Two d20s against each other: levels, bumps, degrees and their exact chances.

use serde::{Deserialize, Serialize};

use super::modifiers::Manner;
use super::tiers;
use crate::engine::id::Id;

pub const LEVELS: [&str; 4] = ["fumble", "failure", "success", "critical"];
pub const CRITICAL: i32 = 3;
pub const DEGREES: [&str; 4] = ["marginal", "minor", "major", "complete"];

/// From −4, a complete defeat, through 0, a tie, to 4, a complete victory.
pub type Degree = i32;

pub fn degree_name(degree: Degree) -> String {
    match DEGREES.get((degree.unsigned_abs() as usize).wrapping_sub(1)) {
        Some(word) => format!("{word} {}", if degree > 0 { "victory" } else { "defeat" }),
        None => "tie".to_owned(),
    }
}

/// The entry of a table that runs marginal, minor, major, complete. A tie has none.
pub fn by_degree(degree: Degree, table: [i32; 4]) -> i32 {
    table.get((degree.unsigned_abs() as usize).wrapping_sub(1)).copied().unwrap_or(0)
}

pub fn resolution_points(degree: Degree) -> i32 {
    by_degree(degree, [1, 2, 3, 5])
}

/// Fractions always round up.
pub fn share(amount: i32, parts: i32, whole: i32) -> i32 {
    (amount * parts + whole - 1).div_euclid(whole)
}

/// One side of a roll.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Side {
    pub name: String,
    /// The hero, or the follower's hero.
    pub hero: Option<Id>,
    /// The follower or supporting character who rolls.
    pub character: Option<Id>,
    pub contestant: Option<Id>,
    pub ability: Option<Id>,
    /// The rating before modifiers.
    pub rating: i32,
    pub target: i32,
    pub injured: bool,
    /// The best result that it can have: a minor victory in a stretch, or a complete defeat with a botched item.
    pub cap: Option<Degree>,
    /// The benefits and augments that it counted.
    pub boons: Vec<Id>,
    pub manner: Manner,
    /// Its rating would give away its advantage points, so the players are not told it.
    pub concealed: bool,
    /// The hero points of a side that is neither a character nor a contestant.
    pub purse: i32,
    pub die: u8,
    /// Hero points spent on this roll.
    pub points: i32,
}

impl Side {
    pub fn bare(name: &str, rating: i32) -> Self {
        Self { name: name.to_owned(), rating, target: rating, ..Self::default() }
    }

    /// The character who rolls, unless it is a stranger or a resistance.
    pub fn actor(&self) -> Option<Id> {
        self.character.or(self.hero)
    }

    /// The sheet that the character stands on.
    pub fn sheet(&self) -> Option<Id> {
        self.hero.or(self.character)
    }

    /// The lowest target number that would read this side's die and bump it as its own does.
    pub fn least_target(&self) -> i32 {
        let rest = if self.natural(self.die) == 2 { i32::from(self.die) } else { 1 };
        (self.target - tiers::rest(self.target) + rest).min(self.target)
    }

    pub fn natural(&self, die: u8) -> i32 {
        match i32::from(die) {
            1 => CRITICAL,
            20 => 0,
            face if face <= tiers::rest(self.target) => 2,
            _ => 1,
        }
    }
}

/// Masteries bump first, then an injury that no mastery cancelled, then hero points.
pub fn levels(sides: &[Side; 2], dice: [u8; 2]) -> [i32; 2] {
    let mut levels = [0, 1].map(|at| sides[at].natural(dice[at]));
    let lead = tiers::masteries(sides[0].target) - tiers::masteries(sides[1].target);
    let (ahead, surplus) = (usize::from(lead < 0), lead.abs());
    let cancelled = sides[ahead].injured && surplus > 0;
    let bumped = levels[ahead] + surplus - i32::from(cancelled);
    levels[ahead] = bumped.min(CRITICAL);
    levels[1 - ahead] = (levels[1 - ahead] - (bumped - CRITICAL).max(0)).max(0);
    [0, 1].map(|at| {
        let injury = sides[at].injured && !(cancelled && at == ahead);
        ((levels[at] - i32::from(injury)).max(0) + sides[at].points).min(CRITICAL)
    })
}

/// The first side's degree with these dice. Between equal levels the low die wins, or with `high` the high.
pub fn compare(sides: &[Side; 2], dice: [u8; 2], high: bool) -> Degree {
    let [own, theirs] = levels(sides, dice);
    let lower = (i32::from(dice[1]) - i32::from(dice[0])).signum();
    let degree = match (sides[0].target > 0, sides[1].target > 0) {
        (false, false) => 0,
        (false, true) => -4,
        (true, false) => 4,
        _ if own != theirs => own - theirs + (own - theirs).signum(),
        _ if own == 0 => 0,
        _ if high => -lower,
        _ => lower,
    };
    degree.min(sides[0].cap.unwrap_or(4)).max(-sides[1].cap.unwrap_or(4))
}

/// The chance of each degree, from complete defeat to complete victory.
#[derive(Clone, Copy, Debug)]
pub struct Chances([f64; 9]);

impl Chances {
    pub fn of(sides: &[Side; 2], high: bool) -> Self {
        let mut ways = [0; 9];
        for (own, theirs) in (1..=20).flat_map(|own| (1..=20).map(move |theirs| (own, theirs))) {
            ways[(compare(sides, [own, theirs], high) + 4) as usize] += 1;
        }
        Self(ways.map(|ways: u16| f64::from(ways)))
    }

    pub fn sum(&self, degrees: impl IntoIterator<Item = Degree>) -> f64 {
        degrees.into_iter().map(|degree| self.0[(degree + 4) as usize]).sum::<f64>() / 400.0
    }

    pub fn win(&self) -> f64 {
        self.sum(1..=4)
    }

    /// The chance of scoring `needed[0]` resolution points before the other side scores `needed[1]`.
    /// There is none to give if every exchange ties.
    pub fn race(&self, needed: [i32; 2]) -> Option<f64> {
        let decisive = 400.0 - self.0[4];
        let [own, theirs] = needed.map(|points| points.clamp(0, 5) as usize);
        let mut table = [[0.0; 6]; 6];
        table[0] = [1.0; 6];
        for (a, b) in (1..=own).flat_map(|a| (1..=theirs).map(move |b| (a, b))) {
            let after = |degree: Degree| {
                let points = resolution_points(degree) as usize;
                let next = if degree > 0 {
                    table[a.saturating_sub(points)][b]
                } else {
                    table[a][b.saturating_sub(points)]
                };
                self.0[(degree + 4) as usize] * next
            };
            table[a][b] = (-4..=4).filter(|degree| *degree != 0).map(after).sum::<f64>() / decisive;
        }
        (decisive > 0.0).then_some(table[own][theirs])
    }
}
