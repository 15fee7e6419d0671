//! Picking the parts of a note to show, beside exactly what the players will get.
//!
//! It holds the note as it was when it opened, so an edit made meanwhile cannot slip past the GM's eye.

use std::sync::Arc;

use super::page::NOTCH;
use super::{Areas, Context, Layer, Outcome, Request};
use crate::engine::markdown::{self, Block, Body, Document, Standing};
use crate::engine::view::{Row, Tone};
use crate::host::Use;
use crate::layout;
use crate::notes::{Excerpt, Index, Note};
use crate::tui::canvas::{self, Canvas, Hint, Target, beside, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::{Key, moved};

/// A block that could be shown.
struct Part {
    /// Its place in the document.
    place: usize,
    label: String,
    is_picture: bool,
    is_picked: bool,
}

pub struct Showing {
    to: Use,
    index: Arc<Index>,
    note: Arc<Note>,
    document: Document,
    parts: Vec<Part>,
    cursor: usize,
    /// The lines of the preview scrolled past.
    top: usize,
}

fn label(block: &Block) -> String {
    let words =
        || block.inlines().into_iter().filter(|inline| !inline.hidden).map(|inline| inline.text.as_str());
    match &block.body {
        Body::Picture(link) => format!("Picture: {}", link.target),
        Body::Table(_) => format!("Table: {}", words().collect::<Vec<_>>().join(" ")),
        Body::Code { text, .. } => text.clone(),
        Body::Rule => "· · ·".to_owned(),
        _ => words().collect(),
    }
}

impl Showing {
    /// The marked parts are picked to begin with.
    pub fn new(to: Use, index: &Arc<Index>, note: &Arc<Note>) -> Self {
        let (document, mut parts) = (note.document(), Vec::<Part>::new());
        for (place, block) in document.blocks.iter().enumerate() {
            let is_picture = !block.is_secret() && index.picture(block, note).is_some();
            let is_second = is_picture && parts.iter().any(|part| part.is_picture && part.is_picked);
            let is_picked = block.standing == Standing::Marked && !is_second;
            parts.extend((is_picture || block.is_showable()).then(|| Part {
                place,
                label: label(block),
                is_picture,
                is_picked,
            }));
        }
        Self { to, index: Arc::clone(index), note: Arc::clone(note), document, parts, cursor: 0, top: 0 }
    }

    fn excerpt(&self) -> Excerpt {
        let is_picked = |place: usize, _: &Block| {
            self.parts
                .binary_search_by_key(&place, |part| part.place)
                .is_ok_and(|at| self.parts[at].is_picked)
        };
        self.index.excerpt(&self.note, &self.document, is_picked)
    }

    /// Only one picture goes along, so picking one drops any other.
    fn turn(&mut self) {
        let Some(&Part { is_picture, is_picked, .. }) = self.parts.get(self.cursor) else { return };
        self.parts
            .iter_mut()
            .filter(|part| is_picture && part.is_picture)
            .for_each(|part| part.is_picked = false);
        self.parts[self.cursor].is_picked = !is_picked;
    }

    /// A scene may begin with its title alone.
    fn is_ready(&self) -> bool {
        self.to == Use::Load || self.parts.iter().any(|part| part.is_picked)
    }

    fn preview(&self) -> Vec<Row> {
        if !self.is_ready() {
            let advice = if self.parts.is_empty() {
                "This note has nothing that can be shown."
            } else {
                "Nothing yet. Space picks a part."
            };
            return vec![Tone::Dim.row(advice)];
        }
        let Excerpt { title, text, picture } = self.excerpt();
        let picture = picture.and_then(|path| Some(Tone::Dim.item("Picture", path.file_name()?.display())));
        let head = [Row::Heading(title)].into_iter().chain(picture).chain([Row::Gap]);
        head.chain(markdown::rows(&Document::parse(&text).blocks)).collect()
    }
}

impl Layer for Showing {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        match (key, key.stride(context.page)) {
            (Key::Esc, _) => return Outcome::Back,
            (Key::Enter, _) if self.is_ready() => {
                return Outcome::Try(Request::Show {
                    to: self.to,
                    excerpt: self.excerpt(),
                    path: self.note.path().to_owned(),
                });
            }
            (Key::Enter, _) => {
                return Outcome::Ask(Request::Say(
                    "Nothing is picked. Space picks the part under the cursor.".to_owned(),
                ));
            }
            (Key::Char(' '), _) => self.turn(),
            (Key::Char('a'), _) => {
                let is_wanted = self.parts.iter().any(|part| !part.is_picture && !part.is_picked);
                self.parts
                    .iter_mut()
                    .filter(|part| !part.is_picture)
                    .for_each(|part| part.is_picked = is_wanted);
            }
            (Key::PageUp | Key::PageDown, Some(by)) => self.top = self.top.saturating_add_signed(by),
            (_, Some(by)) => self.cursor = moved(self.cursor, by, self.parts.len()),
            _ => {}
        }
        Outcome::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        let area = canvas::overlay(areas.body, 132, areas.body.height);
        canvas.cover();
        canvas.clear(area);
        canvas.target(area, Target::Detail);
        let (left, right) = beside(area, area.width * 9 / 20);
        let inner = canvas.pane(left, &format!("Parts of {}", self.note.name), true);
        let top = canvas::window(self.cursor, self.cursor + 1, self.parts.len(), inner.height.into());
        for (row, (at, part)) in inner.rows().zip(self.parts.iter().enumerate().skip(top)) {
            let (sign, tone) = if part.is_picked { ("[x] ", Tone::Strong) } else { ("[ ] ", Tone::Dim) };
            canvas.strip(row, &layout::fit(&[tone.span(sign), tone.span(&part.label)], row.width.into()));
            canvas.target(row, Target::Item(at));
            if at == self.cursor {
                canvas.select(row);
            }
        }
        if self.parts.len() > inner.height.into() {
            canvas.footnote(inner, &format!("{} of {}", self.cursor + 1, self.parts.len()));
        }
        let inner = canvas.pane(right, "What the players get", false);
        let fault = self.note.fault.iter().map(|fault| Tone::Bad.row(fault));
        canvas.scrolled(
            inner,
            &layout::lay(&fault.chain(self.preview()).collect::<Vec<_>>(), inner.width.into()),
            &mut self.top,
        );
    }

    fn hints(&self) -> Vec<Hint> {
        hints([
            (Key::Enter, if self.to == Use::Load { "begin the scene" } else { "show it" }),
            (Key::Char(' '), "pick"),
            (Key::Down, "move"),
            (Key::Char('a'), "all or none"),
            (Key::PageDown, "scroll"),
            (Key::Esc, "back"),
        ])
    }

    fn paste(&mut self, _: &str, _: Context, _: &mut Cursors) -> Outcome {
        Outcome::Stay
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        if let Some(Target::Item(at)) = target {
            self.cursor = at;
            self.turn();
        }
        Outcome::Stay
    }

    fn wheel(&mut self, target: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        match target {
            Some(Target::Item(_)) => self.cursor = moved(self.cursor, by, self.parts.len()),
            _ => self.top = self.top.saturating_add_signed(by * NOTCH),
        }
        true
    }
}
