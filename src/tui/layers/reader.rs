//! Reading one of the GM's notes. A link opens another reader over this one, so the way back is the stack of layers.

use std::sync::Arc;

use super::page::NOTCH;
use super::{Areas, Context, Layer, Outcome, Request, Showing};
use crate::host::Use;
use crate::notes::{Index, Note};
use crate::tui::canvas::{self, Canvas, Hint, Target, beside, cells, hints, split_foot};
use crate::tui::cursors::Cursors;
use crate::tui::input::{Key, moved};
use crate::tui::note_view::{NoteView, Offer};

/// From this width, the offers stand beside the text and not under it.
const WIDE: u16 = 110;

pub struct Reader {
    view: NoteView,
    /// The offer that Enter takes.
    cursor: usize,
    /// The lines of the text in sight, in the last frame.
    height: usize,
}

impl Reader {
    pub fn new(index: &Arc<Index>, note: &Arc<Note>, heading: Option<&str>) -> Self {
        let view = NoteView::new(Arc::clone(index), Arc::clone(note), heading).with_backlinks();
        Self { view, cursor: 0, height: 10 }
    }

    /// What taking one of a note's offers does.
    pub fn take(view: &NoteView, place: usize) -> Outcome {
        match view.offers.get(place) {
            Some((_, Offer::Command(line))) => Outcome::Ask(Request::Offer(line.clone())),
            Some((_, Offer::Link(path, heading))) => view.index.at(path).map_or(Outcome::Stay, |note| {
                Outcome::Push(Box::new(Self::new(&view.index, note, heading.as_deref())))
            }),
            Some((_, Offer::Dead(target))) => {
                Outcome::Ask(Request::Say(format!("The folder has no note \"{target}\".")))
            }
            None => Outcome::Stay,
        }
    }
}

impl Layer for Reader {
    fn press(&mut self, key: Key, _: Context, _: &mut Cursors) -> Outcome {
        let NoteView { index, note, offers, top, .. } = &mut self.view;
        let count = offers.len().max(1);
        match key {
            Key::Esc | Key::Backspace => return Outcome::Back,
            Key::Char('q') => return Outcome::Close,
            Key::Enter => return Self::take(&self.view, self.cursor),
            Key::Char(digit @ '1'..='9') => {
                let place = digit as usize - '1' as usize;
                self.cursor = if place < count { place } else { self.cursor };
                return Self::take(&self.view, place);
            }
            Key::Char('d') => return Outcome::Push(Box::new(Showing::new(Use::Disclose, index, note))),
            Key::Char('l') => return Outcome::Push(Box::new(Showing::new(Use::Load, index, note))),
            Key::Char('p') => return Outcome::Finish(Request::Pin(note.path().to_owned())),
            Key::Char('e') => return Outcome::Ask(Request::Edit(note.place().to_owned())),
            Key::Tab | Key::Right => self.cursor = (self.cursor + 1) % count,
            Key::BackTab | Key::Left => self.cursor = (self.cursor + count - 1) % count,
            _ => *top = top.saturating_add_signed(key.stride(self.height.saturating_sub(1)).unwrap_or(0)),
        }
        Outcome::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, Areas { body, .. }: Areas, context: Context, _: &mut Cursors) {
        let latest = context.host.notes(context.audience);
        if let Some(index) = latest.as_ref().filter(|index| !Arc::ptr_eq(index, &self.view.index))
            && let Some(view) = self.view.renewed(index)
        {
            self.view = view.with_backlinks();
        }
        let is_gone = latest.is_none_or(|index| !Arc::ptr_eq(&index, &self.view.index));
        let (area, count) = (canvas::overlay(body, 132, body.height), self.view.offers.len());
        canvas.cover();
        canvas.clear(area);
        canvas.target(area, Target::Detail);
        let (text, list) = match count {
            0 => split_foot(area, 0),
            _ if area.width >= WIDE => beside(area, area.width * 2 / 3),
            _ => split_foot(area, cells(count + 2).min(area.height / 3)),
        };
        let gone = if is_gone { " (no longer in the folder)" } else { "" };
        let inner = canvas.pane(text, &format!("{}{gone}", self.view.index.label(&self.view.note)), true);
        self.view.draw_text(canvas, inner);
        self.height = inner.height.into();
        if count == 0 {
            return;
        }
        self.cursor = moved(self.cursor, 0, count);
        let inner = canvas.pane(list, "Commands and links", false);
        let top = canvas::window(self.cursor, self.cursor + 1, count, inner.height.into());
        for (row, place) in inner.rows().zip(top..count) {
            let key = char::from_digit(place as u32 + 1, 10).map(Key::Char);
            self.view.draw_offer(canvas, row, place, key, Target::Item(place));
            if place == self.cursor {
                canvas.select(row);
            }
        }
        if count > inner.height.into() {
            canvas.footnote(inner, &format!("{} of {count}", self.cursor + 1));
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let mut all = hints([
            (Key::Enter, "open"),
            (Key::Tab, "next"),
            (Key::Char('d'), "disclose"),
            (Key::Char('l'), "load"),
            (Key::Char('p'), "keep beside"),
            (Key::Down, "scroll"),
            (Key::Char('e'), "edit"),
            (Key::Esc, "back"),
        ]);
        all.drain(..if self.view.offers.is_empty() { 2 } else { 0 });
        all
    }

    fn paste(&mut self, _: &str, _: Context, _: &mut Cursors) -> Outcome {
        Outcome::Stay
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        match target {
            Some(Target::Item(place)) => Self::take(&self.view, place),
            Some(_) => Outcome::Stay,
            None => Outcome::Close,
        }
    }

    fn wheel(&mut self, target: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        match target {
            Some(Target::Item(_)) => self.cursor = moved(self.cursor, by, self.view.offers.len()),
            _ => self.view.top = self.view.top.saturating_add_signed(by * NOTCH),
        }
        true
    }

    fn is_note(&self) -> bool {
        true
    }
}
