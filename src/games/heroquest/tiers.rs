//! Numbers that wrap round in tiers of twenty: 27 is written 7W, and 47 is 7W2.

use crate::engine::field::Numerals;
use crate::engine::limits::RATING;
use crate::engine::text::clip;

pub const TIER: i32 = 20;

/// How a rating is typed into a field.
pub const NUMERALS: Numerals =
    Numerals { usage: "RATING", letters: "wWmM", least: 0, most: RATING, read, write };

/// The whole tiers in a number. There is one in 27, and none in 20.
pub fn masteries(number: i32) -> i32 {
    (number - 1).max(0) / TIER
}

/// What is left of a number without its masteries. For a positive number, that is from 1 to 20.
pub fn rest(number: i32) -> i32 {
    number - masteries(number) * TIER
}

pub fn write(number: i32) -> String {
    match (rest(number), masteries(number)) {
        (rest, 0) => rest.to_string(),
        (rest, 1) => format!("{rest}W"),
        (rest, tiers) => format!("{rest}W{tiers}"),
    }
}

/// Reads `27`, `7W`, `7m` or `7W2`.
pub fn read(word: &str) -> Result<i32, String> {
    let part = |digits: &str| digits.trim().parse::<u16>().ok().map(i32::from);
    let number = match word.split_once(['w', 'W', 'm', 'M']) {
        Some((rest, "")) => part(rest).map(|rest| rest + TIER),
        Some((rest, tiers)) => part(rest).zip(part(tiers)).map(|(rest, tiers)| rest + TIER * tiers),
        None => part(word),
    };
    number.filter(|number| *number <= RATING).ok_or_else(|| {
        format!("\"{}\" is not a rating up to {RATING}, such as 17, 7W or 7W2.", clip(word, 20))
    })
}
