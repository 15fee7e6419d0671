//! The log pane: scrolling, searching, and drawing only the entries in sight.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Pane, Target, cells, line};
use super::input::Key;
use crate::engine::audience::Audience;
use crate::engine::entry::Entry;
use crate::engine::history::History;
use crate::engine::text::count;
use crate::engine::view::{Align, Tone};
use crate::layout::{self, Strip};

/// Matches are counted no further than this.
const COUNTED: usize = 999;

/// Places are counted back from the newest entry, which is 0.
#[derive(Default)]
pub struct Log {
    query: String,
    /// How many entries the query finds.
    found: usize,
    cursor: usize,
    /// The lowest entry in sight.
    lowest: usize,
    /// Lines scrolled past within an entry taller than the pane.
    within: usize,
    /// The number of entries that the last frame showed.
    in_sight: usize,
    /// The lines by which the cursor's entry was too tall for the last frame.
    excess: usize,
    /// The entry under the cursor in the last frame, if the GM had gone into the log or scrolled it.
    pointed: Option<String>,
}

/// An entry with its number, wrapped.
fn strips(entry: &Entry, digits: usize, room: usize, in_full: bool) -> Vec<Strip> {
    let tag = (if entry.secret { Tone::Secret } else { Tone::Dim }).span(format!("{} ", entry.tag()));
    let width = tag.text.len().max(digits + 1);
    let mut margin = Some(layout::pad(&[tag], width, Align::Right));
    let lines = layout::entry(entry, room.saturating_sub(width), in_full).into_iter();
    lines.map(|line| [margin.take().unwrap_or_else(|| vec![layout::blank(width)]), line].concat()).collect()
}

/// How the turns that have a brief are told.
#[derive(Clone, Copy)]
pub struct Telling {
    pub in_full: bool,
    /// The key that changes it.
    pub key: Option<Key>,
}

impl Log {
    fn newest_first<'a>(
        &'a self,
        history: &'a History,
        audience: Audience,
    ) -> Box<dyn Iterator<Item = &'a Entry> + 'a> {
        match self.query.is_empty() {
            true => Box::new(history.entries(audience).rev()),
            false => Box::new(history.search(audience, &self.query).rev().take(if self.found > COUNTED {
                usize::MAX
            } else {
                self.found
            })),
        }
    }

    pub fn query(&self) -> &str {
        &self.query
    }

    pub fn search(&mut self, query: &str, history: &History, audience: Audience) {
        let query = query.trim().to_owned();
        let found =
            if query.is_empty() { 0 } else { history.search(audience, &query).take(COUNTED + 1).count() };
        *self = Self { query, found, ..Self::default() };
    }

    /// Searches a changed log again, and keeps the cursor on the entry that it was on.
    pub fn keep_place(&mut self, history: &History, audience: Audience) {
        let old = std::mem::take(self);
        self.search(&old.query, history, audience);
        let place = old
            .pointed
            .as_ref()
            .and_then(|tag| self.newest_first(history, audience).position(|entry| entry.tag() == *tag));
        if let Some(cursor) = place {
            let lowest = (old.lowest + cursor).saturating_sub(old.cursor);
            *self = Self { found: self.found, cursor, lowest, ..old };
        }
    }

    pub fn page(&self) -> usize {
        self.in_sight
    }

    pub fn current<'a>(&'a self, history: &'a History, audience: Audience) -> Option<&'a Entry> {
        self.newest_first(history, audience).nth(self.cursor)
    }

    pub fn point(&mut self, place: usize) {
        (self.cursor, self.within) = (place, 0);
    }

    /// Moves the cursor, down being positive. With `scroll` the view moves as far.
    pub fn step(&mut self, by: isize, scroll: bool, history: &History, audience: Audience) {
        let within = self.within.saturating_add_signed(by).min(self.excess);
        if within != self.within && by.abs() != isize::MAX {
            self.within = within;
            return;
        }
        let wanted = self.cursor.saturating_add_signed(-by);
        let oldest =
            self.newest_first(history, audience).take(wanted.saturating_add(1)).count().saturating_sub(1);
        if scroll && wanted <= oldest {
            self.lowest = self.lowest.saturating_add_signed(-by);
        }
        self.point(wanted.min(oldest));
    }

    /// The lines of the entries from the lowest upwards, until the pane is full.
    fn gather(&self, history: &History, audience: Audience, inner: Rect, in_full: bool) -> Vec<Vec<Strip>> {
        let digits = history.next_numbers().public.to_string().len().max(2);
        let (mut entries, mut used) = (Vec::new(), 0);
        for entry in self.newest_first(history, audience).skip(self.lowest) {
            if used >= inner.height.into() {
                break;
            }
            let lines = strips(entry, digits, inner.width.into(), in_full);
            used += lines.len();
            entries.push(lines);
        }
        entries
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        history: &History,
        audience: Audience,
        active: bool,
        telling: Telling,
    ) {
        // What a search has found may be in the part that a brief leaves out.
        let in_full = telling.in_full || !self.query.is_empty();
        let title = match self.query.as_str() {
            "" => "Chronicle".to_owned(),
            query if self.found > COUNTED => format!("Chronicle · over {COUNTED} entries with “{query}”"),
            query => format!("Chronicle · {} with “{query}”", count(self.found as i32, "entry", "entries")),
        };
        let inner = canvas.pane(area, &title, active);
        canvas.target(area, Target::Pane(Pane::Log));
        let height = usize::from(inner.height);
        self.lowest = self.lowest.clamp(self.cursor.saturating_sub(height), self.cursor);
        let mut entries = self.gather(history, audience, inner, in_full);
        let lines =
            |entries: &[Vec<Strip>], most: usize| entries.iter().take(most).map(Vec::len).sum::<usize>();
        while self.lowest < self.cursor && !entries.is_empty() {
            let needed = self.cursor - self.lowest + 1;
            if needed <= entries.len() && lines(&entries, needed) <= height {
                break;
            }
            self.lowest += 1;
            entries = self.gather(history, audience, inner, in_full);
        }
        let excess = entries
            .first()
            .filter(|_| self.lowest == self.cursor)
            .map_or(0, |own| own.len().saturating_sub(height));
        self.in_sight = entries.len();
        self.excess = if active { excess } else { 0 };
        self.pointed = self.current(history, audience).filter(|_| active || self.cursor > 0).map(Entry::tag);
        let mut bottom = lines(&entries, usize::MAX).min(height);
        for (place, own) in (self.lowest..).zip(&entries) {
            let shown = own.len().min(bottom);
            let first = if active && excess > 0 { self.within.min(excess) } else { own.len() - shown };
            bottom -= shown;
            let rows = Rect { height: cells(shown), ..line(inner, bottom) };
            canvas.strips(rows, &own[first..]);
            canvas.target(rows, Target::Row(Pane::Log, place));
            if active && place == self.cursor {
                canvas.select(rows);
            }
        }
        let mut in_sight = self.newest_first(history, audience).skip(self.lowest).take(entries.len());
        let key = telling.key.filter(|_| self.query.is_empty() && in_sight.any(Entry::has_brief));
        if self.lowest > 0 {
            canvas.footnote(inner, &format!("↓ {} later", self.lowest));
        } else if let Some(key) = key {
            canvas.footnote(
                inner,
                &format!("{} rivals in {}", key.name(), if in_full { "brief" } else { "full" }),
            );
        } else if entries.is_empty() && self.query.is_empty() {
            canvas.strip(line(inner, 0), &[Tone::Dim.span("Nothing has happened yet.")]);
        }
    }
}
