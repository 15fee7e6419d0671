//! A list to narrow by typing and to pick from, beside a text about the item under the cursor.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::canvas::{self, Canvas, Hint, Target, beside, cells, line, split};
use super::input::{Key, moved};
use super::typing::Typing;
use crate::engine::search::{self, Terms};
use crate::engine::view::{Row, Span, Tone};
use crate::layout;

pub struct Item<T> {
    pub label: Span,
    /// Shown at the right: a key, a kind or a date.
    pub note: String,
    /// Matched loosely, like the label.
    pub alias: String,
    /// Other words for it, matched by their starts.
    pub also: String,
    /// Matched word for word, after the labels.
    pub text: String,
    /// What it is found by in place of all these, where that has been folded already.
    pub terms: Option<Arc<Terms>>,
    pub detail: Vec<Row>,
    pub pick: T,
}

impl<T> Item<T> {
    pub fn new(label: impl ToString, note: impl ToString, detail: Vec<Row>, pick: T) -> Self {
        let (label, note) = (Tone::Plain.span(label), note.to_string());
        Self {
            label,
            note,
            alias: String::new(),
            also: String::new(),
            text: String::new(),
            terms: None,
            detail,
            pick,
        }
    }
}

pub enum Reply<T> {
    Stay,
    Close,
    Pick(T),
}

pub struct Menu<T> {
    title: String,
    /// What Enter does, for the key line.
    verb: &'static str,
    items: Vec<Item<T>>,
    query: Typing,
    matching: Vec<usize>,
    cursor: usize,
    top: usize,
    /// The lines in sight, and whether the detail had more, in the last frame.
    drawn: (usize, bool),
}

impl<T: Clone> Menu<T> {
    pub fn new(title: impl Into<String>, verb: &'static str, items: Vec<Item<T>>) -> Self {
        let (title, matching) = (title.into(), (0..items.len()).collect());
        Self { title, verb, items, query: Typing::default(), matching, cursor: 0, top: 0, drawn: (10, false) }
    }

    pub fn at(self, place: Option<usize>) -> Self {
        Self { cursor: place.unwrap_or(0), ..self }
    }

    fn current(&self) -> Option<&Item<T>> {
        self.items.get(*self.matching.get(self.cursor)?)
    }

    pub fn current_mut(&mut self) -> Option<&mut Item<T>> {
        self.items.get_mut(*self.matching.get(self.cursor)?)
    }

    /// Takes other items. The search stands, and the cursor stays on its item if that is still there.
    pub fn refill(&mut self, items: Vec<Item<T>>) {
        let (label, top) = (self.current().map(|item| item.label.clone()), self.top);
        self.items = items;
        self.narrow();
        if let Some(place) =
            self.matching.iter().position(|at| Some(&self.items[*at].label) == label.as_ref())
        {
            (self.cursor, self.top) = (place, top);
        }
    }

    fn narrow(&mut self) {
        let terms = self.items.iter_mut().map(|Item { label, alias, also, text, terms, .. }| {
            &**terms.get_or_insert_with(|| {
                Arc::new(Terms::new([label.text.as_str(), alias.as_str()], also, text))
            })
        });
        (self.matching, self.cursor, self.top) =
            (search::find(self.query.text().trim_start_matches('/'), terms), 0, 0);
    }

    fn step(&mut self, by: isize) {
        (self.cursor, self.top) = (moved(self.cursor, by, self.matching.len()), 0);
    }

    pub fn press(&mut self, key: Key) -> Reply<T> {
        match (key, key.stride(self.drawn.0.saturating_sub(1))) {
            (Key::Esc, _) => return Reply::Close,
            (Key::Enter, _) => {
                return self.current().map_or(Reply::Stay, |item| Reply::Pick(item.pick.clone()));
            }
            (Key::Tab, _) => self.step(1),
            (Key::BackTab, _) => self.step(-1),
            (Key::PageUp | Key::PageDown, Some(by)) if self.drawn.1 => {
                self.top = self.top.saturating_add_signed(by)
            }
            (_, Some(by)) => self.step(by),
            _ if self.query.press(key) => self.narrow(),
            _ => {}
        }
        Reply::Stay
    }

    pub fn paste(&mut self, text: &str) {
        self.query.paste_line(text);
        self.narrow();
    }

    /// The first click shows an item, and the second picks it.
    pub fn click(&mut self, target: Option<Target>) -> Reply<T> {
        match target {
            Some(Target::Item(place)) if place == self.cursor => return self.press(Key::Enter),
            Some(Target::Item(place)) => (self.cursor, self.top) = (place, 0),
            None => return Reply::Close,
            _ => {}
        }
        Reply::Stay
    }

    pub fn wheel(&mut self, target: Option<Target>, by: isize) {
        match target {
            Some(Target::Detail) if self.drawn.1 => self.top = self.top.saturating_add_signed(by * 3),
            _ => self.step(by),
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let all =
            [(Key::Enter, self.verb), (Key::Down, "move"), (Key::PageDown, "scroll"), (Key::Esc, "close")];
        canvas::hints(all).into_iter().filter(|(_, word)| !word.is_empty()).collect()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let area = canvas::overlay(area, 116, 34);
        canvas.cover();
        canvas.clear(area);
        canvas.target(area, Target::Detail);
        let widest =
            self.items.iter().map(|item| layout::text_width(&item.label.text) + item.note.len() + 6).max();
        let (left, right) = beside(area, cells(widest.unwrap_or(0)).clamp(26, area.width * 9 / 20));
        let inner = canvas.pane(left, &self.title, true);
        let (head, list) = split(inner, 1);
        self.query.draw(canvas, head, "Find: ");
        let top = canvas::window(self.cursor, self.cursor + 1, self.matching.len(), list.height.into());
        for (row, (place, at)) in list.rows().zip(self.matching.iter().enumerate().skip(top)) {
            let item = &self.items[*at];
            let note =
                canvas.right(row, &layout::fit(&[Tone::Dim.span(&item.note)], usize::from(row.width / 2)));
            let room = row.width.saturating_sub(note.width + 1).into();
            canvas.strip(row, &layout::fit(std::slice::from_ref(&item.label), room));
            canvas.target(row, Target::Item(place));
            if place == self.cursor {
                canvas.select(row);
            }
        }
        match self.matching.len() {
            0 => canvas.strip(line(list, 0), &[Tone::Dim.span("Nothing is found.")]),
            total if total > list.height.into() => {
                canvas.footnote(inner, &format!("{} of {total}", self.cursor + 1))
            }
            _ => {}
        }
        let inner = canvas.pane(right, self.current().map_or("", |item| &item.label.text), false);
        let detail = layout::lay(self.current().map_or(&[], |item| &item.detail), inner.width.into());
        canvas.scrolled(inner, &detail, &mut self.top);
        self.drawn = (inner.height.into(), detail.len() > inner.height.into());
    }
}
