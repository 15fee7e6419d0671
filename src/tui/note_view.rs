//! One of the GM's notes as lines, with what it offers: its commands, and the notes that it links to.
//!
//! The reader and the pane beside the builder both draw this. Only a screen with the veil lifted may make one.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::canvas::{Canvas, Target};
use super::input::Key;
use crate::engine::markdown::{self, Block, Body, Link, Standing};
use crate::engine::text::fold;
use crate::engine::view::{Align, Row, Span, Tone};
use crate::layout::{self, Strip};
use crate::notes::{Index, Note};

/// How deep embeds go within embeds, and how many one note has room for. The rest are only named.
const DEPTH: usize = 3;
const EMBEDS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer {
    /// A line of a `seneschal` block.
    Command(String),
    /// A note by its path, and perhaps a heading in it.
    Link(String, Option<String>),
    /// A link that leads nowhere, by its target.
    Dead(String),
}

pub struct NoteView {
    pub index: Arc<Index>,
    pub note: Arc<Note>,
    /// With those of the notes that it embeds.
    blocks: Vec<Block>,
    pub offers: Vec<(Strip, Offer)>,
    /// The lines scrolled past.
    pub top: usize,
    /// The block to scroll to when it is next drawn.
    sought: Option<usize>,
    /// The width that it was last laid out for, and its lines.
    laid: (usize, Vec<Strip>),
}

/// The place of the heading that a link names, or of the paragraph that ends in its `^name`.
fn place_of(blocks: &[Block], heading: &str) -> Option<usize> {
    let letters = |text: &str| fold(text).replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = letters(heading.rsplit('#').next().unwrap_or_default());
    blocks.iter().position(|block| match &block.body {
        _ if heading.starts_with('^') => block.inlines().last().is_some_and(|last| last.text == heading),
        Body::Heading(_, line) => letters(&markdown::plain(line)) == wanted,
        _ => false,
    })
}

/// The section or paragraph that a link names, or else all of the blocks.
fn part(mut blocks: Vec<Block>, heading: Option<&str>) -> Vec<Block> {
    let Some(start) = heading.and_then(|heading| place_of(&blocks, heading)) else { return blocks };
    let mut blocks = blocks.split_off(start);
    let length = match blocks[0].body {
        Body::Heading(level, _) => {
            let ends = |block: &Block| matches!(block.body, Body::Heading(other, _) if other <= level);
            blocks.iter().skip(1).position(ends).map_or(blocks.len(), |after| after + 1)
        }
        _ => 1,
    };
    blocks.truncate(length);
    blocks
}

/// Its front matter, and what is wrong with its file.
fn head(note: &Note) -> Vec<Row> {
    let property = |(key, words): &(String, Vec<String>)| Tone::Secret.item(key, words.join(", "));
    let properties = note.properties.0.iter().filter(|(_, words)| !words.is_empty()).map(property);
    let mut rows: Vec<Row> = note.fault.iter().map(|fault| Tone::Bad.row(fault)).chain(properties).collect();
    rows.extend((!rows.is_empty()).then_some(Row::Gap));
    rows
}

/// The start of a note, for a list in which it is under the cursor.
pub fn glimpse(note: &Note) -> Vec<Row> {
    const BLOCKS: usize = 40;
    let blocks = note.document().blocks;
    [head(note), markdown::rows(&blocks[..blocks.len().min(BLOCKS)])].concat()
}

impl NoteView {
    pub fn new(index: Arc<Index>, note: Arc<Note>, heading: Option<&str>) -> Self {
        let (blocks, offers) = (Vec::new(), Vec::new());
        let mut view = Self {
            index,
            note: Arc::clone(&note),
            blocks,
            offers,
            top: 0,
            sought: None,
            laid: (0, Vec::new()),
        };
        view.take(&note, note.document().blocks, &mut Vec::new(), &mut 0);
        view.offers.sort_by_key(|(_, offer)| match offer {
            Offer::Command(_) => 0,
            Offer::Link(..) => 1,
            Offer::Dead(_) => 2,
        });
        view.sought = heading.and_then(|heading| place_of(&view.blocks, heading));
        view
    }

    /// The same note at the same place in a later index, unless it has gone from there.
    pub fn renewed(&self, index: &Arc<Index>) -> Option<Self> {
        let note = Arc::clone(index.at(self.note.path())?);
        Some(Self { top: self.top, ..Self::new(Arc::clone(index), note, None) })
    }

    /// Adds blocks of `note`. `within` holds the embeds that lead to them, and `embeds` counts all that were opened.
    fn take(&mut self, note: &Note, blocks: Vec<Block>, within: &mut Vec<Offer>, embeds: &mut usize) {
        for block in blocks {
            block.links().into_iter().for_each(|link| self.offer_link(link, note));
            if let Body::Code { language, text } = &block.body
                && language == "seneschal"
            {
                for line in
                    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
                {
                    self.offer(vec![Tone::Strong.span(line)], Offer::Command(line.to_owned()));
                }
            }
            let embedded = match &block.body {
                Body::Embed(link) => self
                    .index
                    .resolve(&link.target, note.path())
                    .map(|to| (Arc::clone(to), link.heading.clone())),
                _ => None,
            };
            self.blocks.push(block);
            let Some((to, heading)) = embedded.filter(|_| within.len() < DEPTH && *embeds < EMBEDS) else {
                continue;
            };
            let own = Offer::Link(to.path().to_owned(), heading.clone());
            if within.contains(&own) || own == Offer::Link(self.note.path().to_owned(), None) {
                continue;
            }
            // What is embedded never goes to the players with this note.
            let set_in = |block: Block| Block { quoted: true, standing: Standing::Secret, ..block };
            let blocks = part(to.document().blocks, heading.as_deref()).into_iter().map(set_in).collect();
            *embeds += 1;
            within.push(own);
            self.take(&to, blocks, within, embeds);
            within.pop();
        }
    }

    fn offer(&mut self, label: Strip, offer: Offer) {
        const MOST: usize = 500;
        if self.offers.len() < MOST && self.offers.iter().all(|(_, other)| *other != offer) {
            self.offers.push((label, offer));
        }
    }

    fn offer_link(&mut self, link: &Link, from: &Note) {
        let heading = link.heading.iter().map(|heading| Tone::Dim.span(format!(" › {heading}")));
        match self.index.resolve(&link.target, from.path()).cloned() {
            Some(to) => {
                let label = [Tone::Plain.span(self.index.label(&to))].into_iter().chain(heading).collect();
                self.offer(label, Offer::Link(to.path().to_owned(), link.heading.clone()));
            }
            None if link.target.contains(':') => {}
            None => {
                let label = vec![Tone::Dim.span(format!("{} (no such note)", link.target))];
                self.offer(label, Offer::Dead(link.target.clone()));
            }
        }
    }

    /// Adds the notes that link here to its offers.
    pub fn with_backlinks(mut self) -> Self {
        let backlink = |other: &Arc<Note>| {
            let label = vec![Tone::Dim.span("linked from "), Tone::Plain.span(self.index.label(other))];
            (label, Offer::Link(other.path().to_owned(), None))
        };
        let backlinks: Vec<_> = self.index.backlinks(&self.note).into_iter().map(backlink).collect();
        self.offers.extend(backlinks);
        self
    }

    pub fn draw_text(&mut self, canvas: &mut Canvas, inner: Rect) {
        let room = usize::from(inner.width);
        let lay = |blocks: &[Block]| layout::lay(&[head(&self.note), markdown::rows(blocks)].concat(), room);
        if let Some(place) = self.sought.take() {
            self.top = lay(&self.blocks[..place]).len();
        }
        if self.laid.0 != room {
            self.laid = (room, lay(&self.blocks));
        }
        canvas.scrolled(inner, &self.laid.1, &mut self.top);
    }

    /// Draws the offer at `place` on one line, after the key that takes it.
    pub fn draw_offer(&self, canvas: &mut Canvas, row: Rect, place: usize, key: Option<Key>, target: Target) {
        let key: Span = Tone::Accent.span(key.map(Key::name).unwrap_or_default());
        let column = layout::text_width(&key.text).max(1) + 1;
        let strip = [layout::pad(&[key], column, Align::Left), self.offers[place].0.clone()].concat();
        canvas.strip(row, &layout::fit(&strip, row.width.into()));
        canvas.target(row, target);
    }
}
