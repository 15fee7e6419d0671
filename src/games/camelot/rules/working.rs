//! How a sentence shows a roll, and how its wording varies.
//!
//! A roll and its working stand in round brackets within the sentence. Round brackets hold nothing but rolls, working
//! and running totals, because the log dims them and leaves them out of a rival's brief turn.

use crate::engine::text::signed;
use crate::games::camelot::machine::Run;

/// A number that is added to a roll or to its target, and what it is for.
pub type Modifier = (i32, &'static str);

pub fn total(base: i32, modifiers: &[Modifier]) -> i32 {
    modifiers.iter().fold(base, |sum, (by, _)| sum.saturating_add(*by))
}

/// A number with each of its modifiers named, such as "6+12 for VL, +2 for the curse = 20".
pub fn working(base: i32, modifiers: &[Modifier]) -> String {
    let named: Vec<String> = modifiers
        .iter()
        .filter(|(by, _)| *by != 0)
        .map(|(by, why)| format!("{} for {why}", signed(*by)))
        .collect();
    if named.is_empty() {
        return base.to_string();
    }
    format!("{base}{} = {}", named.join(", "), total(base, modifiers))
}

impl Run<'_> {
    /// One of several wordings. The choice follows from the round, the seat and the pass, so it uses no dice.
    pub fn vary<'a>(&self, wordings: &[&'a str]) -> &'a str {
        let passes = self.combat.as_ref().map_or(0, |combat| combat.duel.passes + combat.duels);
        let count = (self.round - 1 + passes).max(0) as usize + self.seat(self.who);
        wordings[count % wordings.len()]
    }
}
