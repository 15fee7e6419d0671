//! What led up to the moment, and the question that a board game is waiting on.

use ratatui::layout::Rect;

use crate::engine::entry::{Entry, EntryKind, Roll};
use crate::engine::table_view::Play;
use crate::engine::view::{Row, Tone};
use crate::layout::{self, Strip};
use crate::tui::canvas::{self, Canvas, cells};

/// The most lines of a text that has had the stage.
const REMINDER: usize = 4;
/// The most lines of any other entry, so that one long quotation does not crowd out the rest.
const EVENT: usize = 8;

/// No more than `height` lines of an entry, from its beginning.
fn opening(entry: &Entry, room: usize, height: usize) -> Vec<Strip> {
    // Of an earlier roll, the outcome is what still matters.
    let roll = entry.roll.clone().map(|roll| Roll { pools: Vec::new(), ..roll });
    let was_read = entry.genre != EntryKind::Event || !entry.markdown.is_empty();
    let height = height.min(if was_read { REMINDER } else { EVENT });
    let mut strips = layout::entry(&Entry { roll, picture: None, ..entry.clone() }, room, false);
    if strips.len() > height {
        strips.retain(|strip| !strip.is_empty());
    }
    if strips.len() > height {
        strips.truncate(height);
        if let Some(last) = strips.last_mut() {
            *last = layout::fit(&[&last[..], &[Tone::Dim.span(" …")]].concat(), room);
        }
    }
    strips
}

/// The newest entries that fit a pane in `area`, in their order and without the log's numbers.
fn lines(play: &Play, area: Rect) -> Vec<Strip> {
    let (room, height) = (canvas::room(area), usize::from(area.height.saturating_sub(2)));
    let mut strips: Vec<Strip> = Vec::new();
    for entry in &play.story {
        let gap = usize::from(!strips.is_empty() && height > 8 && entry.passages.is_empty());
        let free = height.saturating_sub(strips.len() + gap);
        if free == 0 {
            break;
        }
        // A tale has headings to part it, and its end is what matters.
        let mut own = match entry.passages.is_empty() {
            true => opening(entry, room, free),
            false => layout::entry(entry, room, play.in_full),
        };
        own.drain(..own.len().saturating_sub(free));
        strips = [own, vec![Strip::new(); gap], strips].concat();
    }
    strips
}

/// How much of `area` the story can fill.
pub fn height(play: &Play, area: Rect) -> u16 {
    match lines(play, area).len() {
        0 => 0,
        lines => cells(lines + 2),
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, play: &Play) {
    if area.height > 2 && !area.is_empty() {
        let inner = canvas.pane(area, "The story", false);
        canvas.strips(inner, &lines(play, area));
    }
}

fn question(play: &Play, area: Rect) -> Vec<Strip> {
    let asked = play.awaited.first().map(|text| Tone::Accent.row(&text.text));
    let offers = Row::List(play.offers.iter().map(|offer| Tone::Strong.span(offer)).collect());
    layout::lay(&asked.into_iter().chain([offers]).collect::<Vec<_>>(), canvas::room(area))
}

/// A line for each of the marks that the answers bear, if they are `wanted`.
fn footnotes(play: &Play, area: Rect, wanted: bool) -> Vec<Strip> {
    let rows =
        play.stage.iter().filter(|_| wanted && !play.offers.is_empty()).flat_map(|stage| &stage.footnotes);
    let line = |row: &Row| {
        if let Row::Text(spans) = row { Some(layout::fit(spans, canvas::room(area))) } else { None }
    };
    rows.filter_map(line).collect()
}

pub fn question_height(play: &Play, area: Rect, has_footnotes: bool) -> u16 {
    match question(play, area).len() {
        0 => 0,
        lines => cells(lines + footnotes(play, area, has_footnotes).len() + 2),
    }
}

/// The footnotes stay in sight when the answers are cut short.
pub fn draw_question(canvas: &mut Canvas, area: Rect, play: &Play, has_footnotes: bool) {
    if area.height > 2 {
        let inner = canvas.pane(area, "Now", true);
        let (mut lines, mut notes) = (question(play, area), footnotes(play, area, has_footnotes));
        notes.truncate(usize::from(inner.height / 2));
        let at = lines.len().min(usize::from(inner.height) - notes.len());
        lines.splice(at..at, notes);
        canvas.scrolled(inner, &lines, &mut 0);
    }
}
