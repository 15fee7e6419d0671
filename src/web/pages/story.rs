//! Entries of the log as HTML, in the same blocks as the chronicle's.

use askama::Template;

use super::{dice, emblems, rows};
use crate::engine::bookkeeping::is_quotation;
use crate::engine::entry::{Entry, EntryKind, ShownPassage, phrases};
use crate::export::blocks::{self, Block};
use crate::export::prose;

#[derive(Template)]
#[template(path = "table/entry.html", config = "assets/templates/askama.toml")]
struct Blocks<'a> {
    blocks: &'a [Block<'a>],
    in_full: bool,
    /// The table has seen it already, so its dice, emblem and picture are left out.
    is_reminder: bool,
}

impl Blocks<'_> {
    fn brief<'a>(&self, passage: &ShownPassage<'a>) -> Option<&'a str> {
        passage.brief.filter(|_| !self.in_full)
    }
}

fn blocks(entry: &Entry) -> Vec<Block<'_>> {
    if entry.genre != EntryKind::Evening || entry.secret {
        return blocks::story(entry);
    }
    [Block::Scene(entry.text.trim_end_matches('.'))].into_iter().chain(blocks::opening(entry)).collect()
}

fn article(blocks: &Blocks) -> String {
    format!(r#"<article class="entry">{}</article>"#, rows::html(blocks))
}

/// An `<article class="entry">` with all of an entry but its number: its dice, its page and its [`Entry::picture`] too.
/// A turn that has a brief is told by that, unless it is wanted `in_full`.
pub fn entry(entry: &Entry, in_full: bool) -> String {
    article(&Blocks { blocks: &blocks(entry), in_full, is_reminder: false })
}

/// The `entries`, which come newest first, as blocks in that order. Those of one turn of a tale make one block, which
/// reads forward from the turn's heading. A turn that would outgrow a phone's room for the story is parted.
pub fn by_turn<'e>(entries: impl Iterator<Item = &'e Entry>, in_full: bool) -> impl Iterator<Item = String> {
    const BYTES: usize = 3_000;
    let goes_on =
        |one: &Entry| !one.passages.is_empty() && one.passages.iter().all(|passage| !passage.headed);
    let mut entries = entries.peekable();
    std::iter::from_fn(move || {
        let mut earliest = entries.next()?;
        let mut html = entry(earliest, in_full);
        while goes_on(earliest)
            && html.len() < BYTES
            && let Some(earlier) = entries.next_if(|earlier| !earlier.passages.is_empty())
        {
            html.insert_str(0, &entry(earlier, in_full));
            earliest = earlier;
        }
        Some(html)
    })
}

/// The last few sentences of a tale that is told in turns, whose `entries` come newest first. Any other story has none.
pub(super) fn lately(entries: &[Entry]) -> String {
    const SENTENCES: usize = 4;
    if entries.iter().all(|entry| entry.passages.is_empty()) {
        return String::new();
    }
    let sentences = entries.iter().flat_map(|entry| entry.notes.iter().rev().chain([&entry.text]));
    let mut events: Vec<&str> =
        sentences.filter(|text| !text.is_empty()).take(SENTENCES).map(|text| opening(text)).collect();
    events.reverse();
    let passage = ShownPassage { seat: None, heading: None, events, brief: None };
    article(&Blocks { blocks: &[Block::Turn(passage)], in_full: true, is_reminder: true })
}

/// The first few lines of a text, up to the end of a word.
fn opening(text: &str) -> &str {
    const BYTES: usize = 600;
    if text.len() <= BYTES {
        return text;
    }
    let start = &text[..text.floor_char_boundary(BYTES)];
    start.rsplit_once(' ').map_or(start, |(words, _)| words)
}

/// An entry for the television's story, without dice or a picture. That pane has room only for the beginning of a long
/// text and for the end of a long tale, so no more is sent.
pub(super) fn reminder(entry: &Entry, in_full: bool) -> String {
    const TURNS: usize = 12;
    let mut blocks = blocks(entry);
    if !entry.passages.is_empty() {
        blocks.drain(..blocks.len().saturating_sub(TURNS));
    }
    for block in &mut blocks {
        match block {
            Block::Narration(text) | Block::Recap(text) | Block::Page(text) => *text = opening(text),
            Block::Event(event) => event.notes.iter_mut().for_each(|note| *note = opening(note)),
            _ => {}
        }
    }
    article(&Blocks { blocks: &blocks, in_full, is_reminder: true })
}

/// An entry that has the stage. Its occasions come first, and it does not say who has the floor, which the stage does.
pub(super) fn staged(entry: &Entry, narrator: Option<&str>) -> String {
    let mut blocks = blocks::story(entry);
    // A tale's turns stay in the story, and a picture hangs apart.
    blocks.retain(|block| !matches!(block, Block::Turn(_) | Block::Picture(_)));
    blocks.sort_by_key(|block| !matches!(block, Block::Occasion(_)));
    for block in &mut blocks {
        if let Block::Event(event) = block {
            event.notes.retain(|note| narrator != Some(note.trim_end_matches('.')));
        }
    }
    rows::html(&Blocks { blocks: &blocks, in_full: false, is_reminder: false })
}
