//! Finding dice, ranges and marked stretches in the text of a table.

use std::ops::Range;

use super::OPEN;
use crate::engine::notation;

pub const DASHES: [char; 9] = ['-', '‐', '‑', '‒', '–', '—', '―', '−', '~'];
/// The most bytes of a roll that stands among words.
const LONGEST_ROLL: usize = 24;

/// The text without whatever lies between `open` and `close`, but with its lines where they were.
pub fn without(text: &str, open: &str, close: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, inside)) = rest.split_once(open) {
        let (dropped, after) = inside.split_once(close).unwrap_or((inside, ""));
        kept += before;
        kept.extend(dropped.matches('\n'));
        rest = after;
    }
    kept + rest
}

/// Each roll in a text, such as `2d6+1`. One that follows a backslash is left alone.
pub fn rolls(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.match_indices(['d', 'D', 'w', 'W']).filter_map(move |(at, _)| {
        if !text[at + 1..].starts_with(|c: char| c.is_ascii_digit() || c == '%' || c == 'F') {
            return None;
        }
        let before = text[..at].trim_end_matches(|c: char| c.is_ascii_digit());
        let start = before.len();
        if start < end || before.ends_with(|c: char| c.is_alphanumeric() || c == '\\') {
            return None;
        }
        let is_roll = |end: &usize| {
            let Some((roll, after)) = text.get(start..*end).zip(text.get(*end..)) else { return false };
            let is_cut = match roll.as_bytes()[roll.len() - 1] {
                b'0'..=b'9' | b'%' => after.starts_with(|c: char| c.is_ascii_digit()),
                b'F' => after.starts_with(char::is_alphanumeric),
                _ => true,
            };
            !is_cut && notation::parse(roll).is_ok_and(|notation| notation.words.is_empty())
        };
        end = (at + 2..=start + LONGEST_ROLL).rev().find(is_roll)?;
        Some(start..end)
    })
}

/// The first roll in a heading, and the heading's other words.
pub fn split_roll(text: &str) -> (Option<String>, String) {
    let is_frame = |c: char| c.is_whitespace() || ":,".contains(c) || DASHES.contains(&c);
    let Some(roll) = rolls(text).next() else { return (None, text.trim_matches(is_frame).to_owned()) };
    let before = text[..roll.start].trim_end_matches(['(', '[']).trim_matches(is_frame);
    let after = text[roll.end..].trim_start_matches([')', ']']).trim_matches(is_frame);
    (Some(text[roll].to_owned()), format!("{before} {after}").trim().to_owned())
}

/// The whole number that `text` begins with, and the rest. Percentile dice show 100 as 00.
fn number(text: &str) -> Option<(i32, &str)> {
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let size = match &unsigned[..unsigned.len() - rest.len()] {
        "00" => 100,
        "000" => 1000,
        digits => digits.parse().ok().filter(|size| *size < OPEN)?,
    };
    let is_word = rest.starts_with(char::is_alphabetic);
    (!is_word).then_some((if text.starts_with(['-', '−']) { -size } else { size }, rest))
}

/// A number alone at the start of `text`, as a range, and the rest.
pub fn single(text: &str) -> Option<(i32, i32, &str)> {
    number(text).map(|(number, rest)| (number, number, rest))
}

/// The lowest and highest total of the range that `text` begins with, and the rest.
pub fn range(text: &str) -> Option<(i32, i32, &str)> {
    if let Some(rest) = ["≤", "<="].iter().find_map(|sign| text.strip_prefix(sign)) {
        return number(rest.trim_start()).map(|(high, rest)| (-OPEN, high, rest));
    }
    let (low, rest) = number(text)?;
    let after = |signs: &[&str]| signs.iter().find_map(|sign| rest.strip_prefix(sign));
    if let Some(rest) = after(&["+", " or more", " or higher"]) {
        return Some((low, OPEN, rest));
    }
    if let Some(rest) = after(&[" or less", " or lower"]) {
        return Some((-OPEN, low, rest));
    }
    let dashed = rest.trim_start().strip_prefix(DASHES).map(|rest| rest.trim_start_matches(DASHES));
    Some(match dashed.or(after(&[" to ", ".."])).and_then(|rest| number(rest.trim_start())) {
        // A d10 shows 10 as 0, and a table that begins with 00 counts from nothing.
        Some((0, rest)) if low > 0 => (low, 10, rest),
        Some((high, rest)) if text.starts_with("00") && low > high && low >= 100 => (0, high, rest),
        Some((high, rest)) => (low, high, rest),
        None => (low, low, rest),
    })
}

/// The range that is all of a cell. Two neighbours may stand with a comma or slash between them.
pub fn whole_range(cell: &str) -> Option<(i32, i32)> {
    match range(cell.trim().trim_start_matches('\''))? {
        (low, high, "" | "." | ")" | ":" | "%" | ".0" | ".00") => Some((low, high)),
        (high, _, "-" | "–" | "−") => Some((-OPEN, high)),
        (low, _, rest) => {
            let next = number(rest.strip_prefix([',', '/'])?.trim_start())?;
            (next == (low + 1, "")).then_some((low, low + 1))
        }
    }
}
