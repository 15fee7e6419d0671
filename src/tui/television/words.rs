//! Text on the stage: in lines short enough to follow from across a table, under a title in large letters.

use crate::engine::bookkeeping::is_quotation;
use crate::engine::pending::PendingSheet;
use crate::engine::staging::{Piece, PieceKind};
use crate::engine::view::{Align, Row, Tone, plain};
use crate::layout::{self, Strip, pictures};
use crate::tui::canvas;

/// The longest line of a text.
const MEASURE: usize = 76;
/// The narrowest of several columns.
const COLUMN: usize = 36;
const GUTTER: usize = 4;
/// The most lines of a title.
const TITLE: usize = 12;
/// The least room in which a sentence in large letters has several words to a band.
const WIDE: usize = 72;
/// The most lines of a paragraph in large letters.
const SPOKEN: usize = 26;

/// Moves the lines together to the middle of the `room`.
pub fn centred(strips: Vec<Strip>, room: usize) -> Vec<Strip> {
    let widest = strips.iter().map(|strip| layout::width(strip)).max().unwrap_or(0);
    indented(strips, room.saturating_sub(widest) / 2)
}

fn indented(strips: Vec<Strip>, indent: usize) -> Vec<Strip> {
    strips.into_iter().map(|strip| [vec![layout::blank(indent)], strip].concat()).collect()
}

/// The rows as one column in the middle of the `room`.
pub fn block(rows: &[Row], room: usize) -> Vec<Strip> {
    let measure = room.min(MEASURE);
    let strips = layout::lay(rows, measure);
    match rows.iter().any(|row| matches!(row, Row::Centred(_) | Row::CentredList(_))) {
        true => indented(strips, (room - measure) / 2),
        false => centred(strips, room),
    }
}

/// The parts that are not empty, with a blank line between them if it is to be `airy`.
pub fn stacked(parts: impl IntoIterator<Item = Vec<Strip>>, airy: bool) -> Vec<Strip> {
    let parts: Vec<Vec<Strip>> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    if airy { parts.join(&Strip::new()) } else { parts.concat() }
}

fn abreast(columns: &[&[Strip]], width: usize) -> Vec<Strip> {
    let line = |at: usize| {
        let cell =
            |column: &&[Strip]| layout::pad(column.get(at).map_or(&[], Vec::as_slice), width, Align::Left);
        columns.iter().map(cell).collect::<Vec<_>>().join(&layout::blank(GUTTER))
    };
    (0..columns.iter().map(|column| column.len()).max().unwrap_or(0)).map(line).collect()
}

/// The rows in two columns, if the room is wide enough for that to save lines.
fn two_columns(rows: &[Row], room: usize) -> Option<Vec<Strip>> {
    let width = Some((room.saturating_sub(GUTTER) / 2).min(MEASURE)).filter(|width| *width >= 50)?;
    let strips = layout::lay(rows, width);
    // Neither a drawn ring nor a heading is parted from what belongs under it.
    let is_break = |at: &usize| strips.get(*at).is_none_or(|strip| layout::width(strip) == 0);
    let half = strips.len().div_ceil(2);
    let (left, right) = strips.split_at((half..half + 4).find(is_break).unwrap_or(half));
    let gap = right.iter().take_while(|strip| layout::width(strip) == 0).count();
    Some(centred(abreast(&[left, &right[gap..]], width), room))
}

/// A text under its title, which is as large as the text leaves room for. The frame has the title in plain letters.
pub fn titled(title: &str, rows: &[Row], room: usize, height: usize) -> Vec<Strip> {
    let mut text = block(rows, room);
    if text.len() > height {
        text = two_columns(rows, room).filter(|columns| columns.len() <= height).unwrap_or(text);
    }
    // A text that has to be paged anyway can spare one band for its title.
    let spare = if text.len() > height { 3.min(height / 4) } else { (height - text.len()).saturating_sub(1) };
    let mut head = pictures::headline(title, Tone::Accent, room, spare.min(TITLE));
    if head.is_empty() && spare > 0 && text.len() <= height && !title.is_empty() {
        head = block(&[Tone::Accent.centred(title.to_uppercase())], room);
        head.truncate(if head.len() <= spare { spare } else { 0 });
    }
    stacked([head, text], true)
}

/// Words in large letters, with their plain form under them, since large letters have no case and no accents. It is
/// empty if that does not fit.
pub fn proclaimed(text: &str, room: usize, height: usize) -> Vec<Strip> {
    let plain = block(&[Tone::Plain.centred(text)], room);
    let words = if is_quotation(text) { text.trim_matches(['“', '”']) } else { text };
    let large = pictures::lettered(words, Tone::Strong, room, height.saturating_sub(plain.len()));
    if large.is_empty() || room < WIDE { Vec::new() } else { [large, plain].concat() }
}

/// A narration or an event with somebody's own words in large letters, if all of it fits so.
pub fn spoken(piece: &Piece, room: usize, height: usize) -> Option<Vec<Strip>> {
    let own_words = |row: &Row| match (piece.kind, row) {
        (PieceKind::Narration, Row::Text(spans)) => Some(plain(spans)),
        (PieceKind::Event, Row::Centred(spans)) => Some(plain(spans)).filter(|text| is_quotation(text)),
        _ => None,
    };
    let rows = || piece.rows.iter().filter(|row| **row != Row::Gap);
    let set = |row: &Row, most: usize| match own_words(row) {
        Some(text) => Some(proclaimed(&text, room, most)).filter(|lines| !lines.is_empty()),
        None => Some(block(std::slice::from_ref(row), room)),
    };
    let whole =
        |most: usize| Some(stacked(rows().map(|row| set(row, most)).collect::<Option<Vec<_>>>()?, true));
    let count = rows().filter_map(own_words).count();
    let share = (height.checked_div(count).filter(|_| piece.picture.is_none())?).min(SPOKEN);
    // The second try leaves room for the rows around the words.
    let others = block(&piece.rows, room).len();
    [share, share.saturating_sub(others)].into_iter().filter_map(whole).find(|lines| lines.len() <= height)
}

/// The lines, with blank ones added and dropped so that no page of `height` ends on a heading or begins with a gap.
pub fn paged(lines: Vec<Strip>, height: usize) -> Vec<Strip> {
    if lines.len() <= height || height < 4 {
        return lines;
    }
    let mut pages: Vec<Strip> = Vec::new();
    for line in lines {
        let at = pages.len() % height;
        if at == 0 && plain(&line).trim().is_empty() {
            continue;
        }
        pages.extend((at == height - 1 && is_heading(&line)).then(Strip::new));
        pages.push(line);
    }
    pages
}

pub fn is_heading(line: &Strip) -> bool {
    let mut words = line.iter().filter(|span| !span.text.trim().is_empty()).peekable();
    words.peek().is_some() && words.all(|span| span.tone == Tone::Accent)
}

/// A sheet in the making, beside what the game makes of it. The field that is being written stays in sight.
pub fn sheet(sheet: &PendingSheet, room: usize, height: usize) -> Vec<Strip> {
    let is_parted = !sheet.remarks.is_empty() && room >= 2 * COLUMN + GUTTER;
    let width = if is_parted { (room - GUTTER) / 2 } else { room }.min(MEASURE);
    let fields = layout::lay(&sheet.rows, width);
    let last = layout::lay(&sheet.rows[..sheet.rows.len().min(sheet.writing + 1)], width).len();
    let top = canvas::window(last.saturating_sub(1), last, fields.len(), height);
    let mut lines = match is_parted {
        true => centred(abreast(&[&fields[top..], &layout::lay(&sheet.remarks, width)], width), room),
        false => centred(stacked([fields[top..].to_vec(), layout::lay(&sheet.remarks, width)], true), room),
    };
    lines.truncate(height);
    let head = pictures::headline(
        &sheet.name,
        Tone::Accent,
        room,
        (height - lines.len()).saturating_sub(1).min(TITLE),
    );
    stacked([head, lines], true)
}
