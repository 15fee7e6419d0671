//! Tables with an entry on each line: plain, bulleted, numbered, with ranges or with weights.

use super::numbering::{self, Key, Row};
use super::scanning::{DASHES, range, single, split_roll};
use super::{Fault, Found, Table, Take};
use crate::engine::text::{clean, clip};

/// A text file among the notes is prose if it has a longer line than this and no numbers.
const PROSE: usize = 100;

/// A line's number in its file, and its text.
pub type Line = (usize, String);

/// The lowest and highest total of a line, and its entry.
type Numbered<'a> = (i32, i32, &'a str);

fn is_separator(c: char) -> bool {
    ".):|,;=".contains(c) || DASHES.contains(&c)
}

/// The text after a line's number, and whether a sign such as a full stop parts the two.
fn after_key(rest: &str) -> Option<(&str, bool)> {
    let rest = rest.strip_prefix('%').unwrap_or(rest);
    match rest.trim_start().strip_prefix(is_separator) {
        // The number goes on, as in 1.5 or 1,000.
        Some(text) if rest.starts_with(['.', ',']) && text.starts_with(|c: char| c.is_ascii_digit()) => None,
        Some(text) => Some((text.trim(), true)),
        None => (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some((rest.trim(), false)),
    }
}

/// The range and text of each line that has both, if the lines are numbered. Entries that only begin with a figure, as
/// "3 wolves" does, are not.
fn keys(lines: &[Line]) -> Option<Vec<Option<Numbered<'_>>>> {
    // Where a dash parts numbers from entries, "6 - 10 rats" is the sixth entry.
    let is_dashed = |line: &str| {
        let text = single(line).and_then(|(.., rest)| rest.strip_prefix(' ')?.strip_prefix(DASHES));
        text.is_some_and(|text| single(text.trim_start()).is_none())
    };
    let has_dashes = lines.iter().any(|(_, line)| is_dashed(line.trim()));
    let (mut keys, mut marked) = (Vec::new(), 0);
    for line in lines.iter().map(|(_, line)| line.trim()) {
        let keyed = |(low, high, rest)| after_key(rest).map(|(text, is_parted)| (low, high, text, is_parted));
        let is_spaced = single(line).is_some_and(|(.., rest)| rest.starts_with(' '));
        let key = range(line).and_then(keyed).filter(|key| key.3 || !(has_dashes && is_spaced));
        let key = key.or_else(|| single(line).and_then(keyed));
        marked += usize::from(key.is_some_and(|(low, high, _, is_parted)| is_parted || low != high));
        keys.push(key.map(|(low, high, text, _)| (low, high, text)));
    }
    let found: Vec<_> = keys.iter().flatten().collect();
    let follow = found.array_windows().filter(|[a, b]| a.1 + 1 == b.0).count();
    let margin = lines.iter().filter(|(_, line)| !line.starts_with(' ')).count();
    let counts_up = follow > 0 && found[0].0 == 1 && found.is_sorted_by_key(|key| key.0);
    let is_numbered =
        found.len() * 2 > margin && (counts_up || marked * 2 >= found.len() || follow * 2 >= found.len());
    is_numbered.then_some(keys)
}

pub fn is_numbered(lines: &[Line]) -> bool {
    keys(lines).is_some()
}

/// The weight of `Gorse ^3`, or of `3x Gorse` where every line is written so.
fn weighted(lines: &[Line]) -> Vec<Row> {
    fn before(line: &str) -> Option<(u16, &str)> {
        let (weight, text) = line.trim().split_once(' ')?;
        Some((weight.strip_suffix(['x', '×'])?.parse().ok()?, text))
    }
    fn after(line: &str) -> Option<(u16, &str)> {
        let (text, weight) = line.trim().rsplit_once(" ^")?;
        Some((weight.parse().ok()?, text))
    }
    let weight = if lines.iter().all(|(_, line)| before(line).is_some()) { before } else { after };
    let row = |(number, line): &Line| {
        let (weight, text) = weight(line).unwrap_or((1, line));
        Row { key: Key::Weight(weight.into()), ..Row::plain(*number, text) }
    };
    lines.iter().map(row).collect()
}

/// An indented line goes on with the numbered entry above it.
pub fn table(roll: Option<&str>, lines: &[Line]) -> Result<Table, Fault> {
    let Some(keys) = keys(lines) else { return numbering::table(roll, weighted(lines)) };
    let mut rows: Vec<Row> = Vec::new();
    for ((number, line), key) in lines.iter().zip(keys) {
        match (key, rows.last_mut()) {
            (Some((low, high, text)), _) => {
                rows.push(Row { key: Key::Range(low, high), ..Row::plain(*number, text) })
            }
            (None, Some(row)) if line.starts_with(' ') => row.text += &format!(" {}", line.trim()),
            (None, _) => {
                let problem = format!("\"{}\" has no number, as the other entries do", clip(line.trim(), 30));
                return Err(Fault::new(*number, problem));
            }
        }
    }
    numbering::table(roll, rows)
}

/// How many of the first lines are a title, and no entries.
pub fn heading_lines(lines: &[Line]) -> usize {
    if let Some(keys) = keys(lines) {
        return keys.iter().take_while(|key| key.is_none()).count();
    }
    let [(_, first), rest @ ..] = lines else { return 0 };
    let names_its_die = split_roll(first).0.is_some_and(|roll| numbering::totals(&roll).len() == rest.len());
    // "1d4 herons" may be the first of five entries, but "d4 Birds" and "Birds (1d4)" are titles.
    let is_entry = first.starts_with(|c: char| c.is_ascii_digit()) && first.trim().contains(' ');
    let is_title = first.trim_end().ends_with(':') || (names_its_die && !is_entry);
    usize::from(!rest.is_empty() && is_title)
}

/// A text file. Lines that begin with # or // are remarks, and the first remark with a # is the title.
pub fn text(text: &str, take: Take) -> Option<Found> {
    let (mut lines, mut heads, mut bulleted) = (Vec::new(), Vec::new(), Vec::new());
    for (number, line) in (1..).zip(clean(text).lines()) {
        let bare = line.trim();
        match bare.strip_prefix('#') {
            Some(title) if lines.is_empty() => heads.push(title.trim_start_matches('#').to_owned()),
            Some(_) => {}
            None if bare.starts_with("//") || bare.chars().all(|c| "-=_*".contains(c)) => {}
            None => {
                let item = ["- ", "* ", "+ ", "• ", "– "].iter().find_map(|bullet| bare.strip_prefix(bullet));
                bulleted.push(item.is_some());
                lines.push((number, item.unwrap_or(line).to_owned()));
            }
        }
    }
    let above_bullets =
        bulleted.iter().position(|is| *is).filter(|first| bulleted[*first..].iter().all(|is| *is));
    let titles = above_bullets.unwrap_or_else(|| heading_lines(&lines));
    heads.extend(lines.drain(..titles).map(|(_, line)| line));
    let is_list = lines.len() > 1
        && (above_bullets.is_some()
            || is_numbered(&lines)
            || lines.iter().all(|(_, line)| line.len() <= PROSE));
    let roll = heads.iter().find_map(|head| split_roll(head).0);
    let title = heads.first().map(|head| split_roll(head).1).unwrap_or_default();
    (take == Take::Any || is_list).then(|| Found::whole(&title, table(roll.as_deref(), &lines)))
}
