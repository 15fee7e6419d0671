//! The present moment of play, as the players' log tells it. It is plain data, for any screen to draw.
//!
//! The newest entry that is not bookkeeping makes the moment, so a moment gives way as soon as play moves on.

use super::about::About;
use super::audience::Audience;
use super::bookkeeping::{self, is_quotation};
use super::campaign::Campaign;
use super::entry::{Entry, EntryKind};
use super::history::{UndoStep, UndoStepKind};
use super::pending::{PendingRoll, PendingSheet};
use super::shell::evening::{ATTEND, CLOSE};
use super::view::{Board, Row, Tone};

/// How many entries back the stage and the story look.
pub const RECENT: usize = 60;
const WELCOME: &str = "Welcome back";
const FAREWELL: &str = "Until next time";

#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    Words(Piece),
    Rolling(PendingRoll),
    Making(PendingSheet),
    /// An entry that has a roll, and who has the floor after it.
    Rolled {
        entry: Entry,
        narrator: Option<String>,
    },
    /// An entry that has occasions, and perhaps a roll as well.
    Occasion {
        entry: Entry,
        narrator: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// Nothing has happened yet, so the premise stands.
    Premise,
    /// An evening opens with its recap, or closes with the last words.
    Evening,
    Scene,
    Narration,
    /// An entry with a text to read, such as a place's page or what a returning player has missed.
    Page,
    Event,
}

/// Something to read from its beginning.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    pub title: String,
    pub rows: Vec<Row>,
    /// The name of one of the slot's pictures.
    pub picture: Option<String>,
    /// The numbers of the entries that it tells, in their order.
    pub entries: Vec<u32>,
}

impl Moment {
    /// The numbers of the entries that it tells, in their order.
    pub fn entries(&self) -> &[u32] {
        match self {
            Self::Words(piece) => &piece.entries,
            Self::Rolling(_) | Self::Making(_) => &[],
            Self::Rolled { entry, .. } | Self::Occasion { entry, .. } => std::slice::from_ref(&entry.number),
        }
    }
}

/// Bookkeeping does not, unless it closes the evening or has a text to read, as a returning player's entry has.
fn takes_stage(about: &About, step: &UndoStep, entry: &Entry) -> bool {
    let stands = step.kind == UndoStepKind::Act && !step.withdrawn && entry.genre != EntryKind::Struck;
    stands
        && (step.verb() == CLOSE.name
            || !entry.markdown.is_empty()
            || !bookkeeping::holds(about, step, entry))
}

/// The moment that the log has reached. The `board` must be the players' own.
pub fn latest(campaign: &Campaign, board: &Board) -> Option<Moment> {
    let (history, world) = (campaign.history(), campaign.world(Audience::Players));
    let told =
        history.steps().iter().rev().flat_map(|step| step.entries(Audience::Players).map(move |e| (step, e)));
    let (steps, play): (Vec<&UndoStep>, Vec<&Entry>) =
        told.take(RECENT).filter(|(step, entry)| takes_stage(world.about(), step, entry)).unzip();
    let newest = *play.first()?;
    if steps[0].verb() == CLOSE.name {
        return Some(Moment::Words(Piece {
            kind: PieceKind::Evening,
            title: FAREWELL.to_owned(),
            ..piece(newest)
        }));
    }
    if steps[0].verb() == ATTEND.name {
        return Some(Moment::Words(Piece { title: WELCOME.to_owned(), ..piece(newest) }));
    }
    let narrator = board.narrator_of(newest).map(str::to_owned);
    if !newest.occasions.is_empty() {
        return Some(Moment::Occasion { entry: newest.clone(), narrator });
    }
    if newest.roll.is_some() {
        return Some(Moment::Rolled { entry: newest.clone(), narrator });
    }
    let mut piece = if newest.genre == EntryKind::Narration { narration(&play) } else { piece(newest) };
    // A scene's picture stays until its first roll.
    let opening =
        play.iter().take_while(|entry| entry.roll.is_none()).find(|entry| entry.genre == EntryKind::Scene);
    piece.picture =
        piece.picture.or_else(|| opening.filter(|_| world.table().scene.is_some())?.picture.clone());
    Some(Moment::Words(piece))
}

fn parted(paragraphs: impl Iterator<Item = Row>) -> Vec<Row> {
    paragraphs.flat_map(|row| [Row::Gap, row]).skip(1).collect()
}

/// The paragraphs with which `play`, the newest first, ends.
fn narration(play: &[&Entry]) -> Piece {
    let is_plain = |entry: &&&Entry| entry.genre == EntryKind::Narration && entry.occasions.is_empty();
    let run = &play[..play.iter().take_while(is_plain).count()];
    let paragraphs = run.iter().rev().flat_map(|entry| std::iter::once(&entry.text).chain(&entry.notes));
    Piece {
        kind: PieceKind::Narration,
        title: String::new(),
        rows: parted(paragraphs.map(|text| Tone::Strong.row(text))),
        picture: None,
        entries: run.iter().rev().map(|entry| entry.number).collect(),
    }
}

fn piece(entry: &Entry) -> Piece {
    let kind = match entry.genre {
        EntryKind::Evening => PieceKind::Evening,
        EntryKind::Scene => PieceKind::Scene,
        _ if entry.markdown.is_empty() => PieceKind::Event,
        _ => PieceKind::Page,
    };
    let page = (!entry.markdown.is_empty()).then(|| Row::Markdown(entry.markdown.clone()));
    let notes = entry.plain_notes().iter();
    let (title, rows) = match kind {
        PieceKind::Event => {
            // Somebody's own words matter more than the rule that invited them.
            let tone = |is_strong| if is_strong { Tone::Strong } else { Tone::Plain };
            let lead = tone(!notes.clone().any(|note| is_quotation(note))).centred(&entry.text);
            let notes = notes.map(|note| tone(is_quotation(note)).centred(note));
            ("", parted(std::iter::once(lead).chain(notes)))
        }
        _ => {
            let tone = if kind == PieceKind::Scene { Tone::Strong } else { Tone::Plain };
            (entry.text.as_str(), parted(page.into_iter().chain(notes.map(|note| tone.row(note)))))
        }
    };
    let title = if kind == PieceKind::Page { title.trim_end_matches('.') } else { title }.to_owned();
    Piece { kind, title, rows, picture: entry.picture.clone(), entries: vec![entry.number] }
}
