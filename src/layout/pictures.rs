//! Small pictures made of characters: clocks, emblems and large signs.

use super::{Strip, blank, centre, fit, text_width, wrap};
use crate::engine::text::fold;
use crate::engine::view::{Clock, Emblem, Span, Tone};

/// A ring of two rows that fills clockwise from twelve, with the clock's words beside it.
pub fn clock(clock: &Clock, room: usize) -> Vec<Strip> {
    let width = (clock.size + 1) / 2;
    let segment = |clockwise: i32| match (clockwise - width / 2).rem_euclid(2 * width) {
        place if place >= clock.size => Tone::Dim.span("─"),
        place if place < clock.filled => clock.tone.span("●"),
        _ => Tone::Dim.span("○"),
    };
    let row = |[left, right]: [&str; 2], segments: Vec<Span>| {
        [vec![Tone::Dim.span(left)], segments, vec![Tone::Dim.span(right)]].concat()
    };
    let ring = [
        row(["╭", "╮ "], (0..width).map(segment).collect()),
        row(["╰", "╯ "], (width..2 * width).rev().map(segment).collect()),
    ];
    let indent = super::width(&ring[0]);
    let reading = Tone::Dim.span(format!("{}/{} {}", clock.filled, clock.size, clock.note));
    let words =
        [clock.name.clone(), reading].into_iter().flat_map(|span| wrap(&[span], room.saturating_sub(indent)));
    let beside = ring.into_iter().chain(std::iter::repeat(vec![blank(indent)]));
    beside.zip(words).map(|(ring, words)| fit(&[ring, words].concat(), room)).collect()
}

/// Lines of one width.
pub fn emblem(emblem: Emblem) -> &'static [&'static str] {
    match emblem {
        Emblem::Crown => &[r"▄    ▄█▄    ▄", r"██▄ ▄███▄ ▄██", r"▐███████████▌", r" ▀▀▀▀▀▀▀▀▀▀▀ "],
        Emblem::Cup => &[
            r"  \   |   /  ",
            r" ▄▄▄▄▄▄▄▄▄▄▄ ",
            r" ▐█████████▌ ",
            r"  ▀███████▀  ",
            r"    ▀███▀    ",
            r"     ▐█▌     ",
            r"     ▟█▙     ",
            r"   ▄█████▄   ",
        ],
    }
}

const DIGITS: [[&str; 3]; 10] = [
    ["█▀█", "█ █", "▀▀▀"],
    ["▄█ ", " █ ", "▀▀▀"],
    ["▀▀█", "█▀▀", "▀▀▀"],
    ["▀▀█", " ▀█", "▀▀▀"],
    ["█ █", "▀▀█", "  ▀"],
    ["█▀▀", "▀▀█", "▀▀▀"],
    ["█▀▀", "█▀█", "▀▀▀"],
    ["▀▀█", "  █", "  ▀"],
    ["█▀█", "█▀█", "▀▀▀"],
    ["█▀█", "▀▀█", "▀▀▀"],
];

const LETTERS: [[&str; 3]; 26] = [
    ["▄▀▄", "█▀█", "▀ ▀"],
    ["█▀▄", "█▀▄", "▀▀ "],
    ["▄▀▀", "█  ", " ▀▀"],
    ["█▀▄", "█ █", "▀▀ "],
    ["█▀▀", "█▀ ", "▀▀▀"],
    ["█▀▀", "█▀ ", "▀  "],
    ["▄▀▀ ", "█ ▀█", " ▀▀ "],
    ["█ █", "█▀█", "▀ ▀"],
    ["▀█▀", " █ ", "▀▀▀"],
    ["  █", "▄ █", " ▀ "],
    ["█ █", "█▀▄", "▀ ▀"],
    ["█  ", "█  ", "▀▀▀"],
    ["█▄ ▄█", "█ ▀ █", "▀   ▀"],
    ["█▄ █", "█ ▀█", "▀  ▀"],
    ["▄▀▀▄", "█  █", " ▀▀ "],
    ["█▀▄", "█▀ ", "▀  "],
    ["▄▀▀▄", "█ ▄█", " ▀▀▀"],
    ["█▀▄", "█▀▄", "▀ ▀"],
    ["▄▀▀", " ▀▄", "▀▀ "],
    ["▀█▀", " █ ", " ▀ "],
    ["█ █", "█ █", "▀▀▀"],
    ["█ █", "█ █", " ▀ "],
    ["█   █", "█▄▀▄█", "▀   ▀"],
    ["█ █", "▄▀▄", "▀ ▀"],
    ["█ █", " █ ", " ▀ "],
    ["▀▀█", "▄▀ ", "▀▀▀"],
];

/// A character three cells high, if it is one that dice, tokens or a banner need.
pub fn glyph(c: char) -> Option<[&'static str; 3]> {
    Some(match c {
        '+' => [" ▄ ", "▀█▀", "   "],
        '−' => ["   ", "▀▀▀", "   "],
        ' ' => [" "; 3],
        ',' => [" ", " ", "█"],
        '.' => [" ", " ", "▀"],
        ':' => ["▄", "▄", " "],
        ';' => ["▄", " ", "█"],
        '(' => ["▄▀", "█ ", " ▀"],
        ')' => ["▀▄", " █", "▀ "],
        '/' => ["  █", " █ ", "▀  "],
        '!' => ["█", "▀", "▀"],
        '?' => ["▀▀▄", " ▀ ", " ▀ "],
        '-' | '–' | '—' => ["  ", "▀▀", "  "],
        '\'' | '’' | '‘' => ["█", " ", " "],
        '"' | '“' | '”' => ["█ █", "   ", "   "],
        'A'..='Z' => LETTERS[c as usize - 'A' as usize],
        '◆' => ["▗█▖", "▜█▛", " ▀ "],
        _ => DIGITS[c.to_digit(10)? as usize],
    })
}

/// Three lines that show those characters of `text` that have a glyph.
pub fn large(text: &str) -> Vec<String> {
    let line =
        |row: usize| text.chars().filter_map(glyph).map(|glyph| glyph[row]).collect::<Vec<_>>().join(" ");
    (0..3).map(line).collect()
}

/// A picture at twice the size: each quarter of a cell becomes a whole one.
pub fn doubled(rows: &[impl AsRef<str>]) -> Vec<String> {
    let quarters = |c: char| match c {
        '█' => ["██", "██"],
        '▀' => ["██", "  "],
        '▄' => ["  ", "██"],
        '▐' => [" █", " █"],
        '▌' => ["█ ", "█ "],
        '▟' => [" █", "██"],
        '▙' => ["█ ", "██"],
        '\\' => ["▀▄", "  "],
        '/' => ["▄▀", "  "],
        '|' => ["▐▌", "  "],
        _ => ["  ", "  "],
    };
    let half = |row: &str, half: usize| row.chars().map(|c| quarters(c)[half]).collect();
    rows.iter().flat_map(|row| [half(row.as_ref(), 0), half(row.as_ref(), 1)]).collect()
}

fn large_width(words: &str) -> usize {
    text_width(&large(words)[0])
}

/// As many of the words in each band as fit the `room`.
fn filled(words: &[&str], room: usize) -> Vec<String> {
    let mut bands: Vec<String> = Vec::new();
    for word in words {
        match bands.last_mut().filter(|band| large_width(&format!("{band} {word}")) <= room) {
            Some(band) => *band = format!("{band} {word}"),
            None => bands.push((*word).to_owned()),
        }
    }
    bands
}

/// The lines of the words in large letters, in as few bands as hold them. There are none if they cannot all be drawn so.
/// A band ends with the first clause if that needs no more of them, and otherwise no word is left alone needlessly.
fn bands(text: &str, room: usize) -> Vec<String> {
    /// No screen has the height for more words than this.
    const MOST: usize = 60;
    let text = fold(text).to_uppercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_drawn = |word: &&str| large_width(word) <= room && word.chars().all(|c| glyph(c).is_some());
    if words.len() > MOST || !words.iter().all(is_drawn) {
        return Vec::new();
    }
    let plain = filled(&words, room);
    let clauses = words.iter().position(|word| word.ends_with([',', ':', ';'])).map(|last| {
        let (first, rest) = words.split_at(last + 1);
        [filled(first, room), filled(rest, room)].concat()
    });
    let narrower = [6, 7].into_iter().map(|eighths| filled(&words, room * eighths / 8));
    let better = clauses.into_iter().chain(narrower).find(|bands| bands.len() == plain.len());
    better.unwrap_or(plain).iter().flat_map(|band| large(band)).collect()
}

/// The words in large letters, centred. It is empty if they cannot all be drawn so.
pub fn banner(text: &str, room: usize) -> Vec<Strip> {
    bands(text, room).into_iter().map(|line| centre(vec![Tone::Strong.span(line)], room)).collect()
}

/// The words in the largest letters that take no more than `height` lines and three bands.
pub fn headline(text: &str, tone: Tone, room: usize, height: usize) -> Vec<Strip> {
    let sizes = [(doubled(&bands(text, room / 2)), 18), (bands(text, room), 9)];
    let fitting = sizes.into_iter().find(|(lines, most)| (1..=height.min(*most)).contains(&lines.len()));
    fitting.into_iter().flat_map(|(lines, _)| lines).map(|line| centre(vec![tone.span(line)], room)).collect()
}

/// A sentence or two in large letters, in as many bands as `height` allows. Only a few words are doubled.
pub fn lettered(text: &str, tone: Tone, room: usize, height: usize) -> Vec<Strip> {
    let sizes = [(doubled(&bands(text, room / 2)), 12), (bands(text, room), height)];
    let fitting = sizes.into_iter().find(|(lines, most)| (1..=height.min(*most)).contains(&lines.len()));
    fitting.into_iter().flat_map(|(lines, _)| lines).map(|line| centre(vec![tone.span(line)], room)).collect()
}
