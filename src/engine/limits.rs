//! Sizes past which input is refused. Each is far above real play, and together they keep every sum
//! inside an `i32`. `docs/saves.md` lists them for users.

use std::ops::RangeInclusive;

/// Characters in one narration or note.
pub const TEXT: usize = 20_000;
/// Characters in a name or title.
pub const NAME: usize = 80;
/// Values of one repeated field, and items in one list.
pub const LIST: usize = 60;
/// Dice in one pool, or in a free roll with its explosions and rerolls.
pub const POOL: i32 = 500;
/// Sides of a die in a free roll.
pub const SIDES: i32 = 1_000;
/// Brackets within brackets in a free roll.
pub const BRACKETS: usize = 10;
/// The most that a free roll could come to, above or below zero.
pub const TOTAL: i32 = 1_000_000_000;
/// Characters in a party, the retired included.
pub const PARTY: usize = 100;
/// Notebook pages, relics and other things that a GM collects.
pub const COLLECTION: usize = 2_000;
/// A rating, level, difficulty or other number that the rules keep small.
pub const RATING: i32 = 999;
/// Points of a resource, and a number in a free roll.
pub const POINTS: i32 = 1_000_000;
/// Bytes of the whole state, counted as compact text.
pub const STATE: usize = 64 << 20;
/// Bytes of the journal.
pub const JOURNAL: u64 = 512 << 20;

/// Checks a stored number, naming it when it is out of range.
pub fn within(value: i32, range: RangeInclusive<i32>, what: impl FnOnce() -> String) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{} is {value}, but must be from {} to {}", what(), range.start(), range.end()))
}

/// Checks the length of a stored list.
pub fn at_most(count: usize, limit: usize, what: &str) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("that makes {count} {what}; the limit is {limit}")) }
}
