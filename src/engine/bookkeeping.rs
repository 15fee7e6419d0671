//! Which entries only keep the books. The step's command decides, so the oldest saves are sorted too.

use super::about::About;
use super::entry::{Entry, EntryKind};
use super::history::{UndoStep, UndoStepKind};

/// The commands of every game that keep the books. Each game lists its own in its [`About`].
pub const SHARED: &[&str] = &[
    "absent",
    "pause",
    "clock",
    "evening close",
    "character",
    "place",
    "handout",
    "clue",
    "prepare scene",
    "hide",
    "unload",
    "forget",
    "spotlight",
    "odds",
    "advice",
    "blank",
];

/// Whether the sentence is a quotation, as a rule writes the words that it invited.
pub fn is_quotation(sentence: &str) -> bool {
    sentence.starts_with('“') && sentence.ends_with('”')
}

fn has_words(entry: &Entry) -> bool {
    matches!(entry.genre, EntryKind::Narration | EntryKind::Scene)
        || entry.picture.is_some()
        || entry.notes.iter().any(|note| is_quotation(note))
}

/// Corrections, traces and what has been undone are bookkeeping, whatever they repeat. Any other entry that has
/// an occasion or somebody's words is story.
pub fn holds(about: &About, step: &UndoStep, entry: &Entry) -> bool {
    let is_listed = [SHARED, about.bookkeeping].iter().any(|verbs| verbs.contains(&step.verb()));
    step.kind != UndoStepKind::Act
        || step.withdrawn
        || (is_listed && entry.occasions.is_empty() && !has_words(entry))
}

/// Whether the players' screen leaves the entry out. A chronicle keeps the reason that the GM gave for an adjustment,
/// but at the table it has just been said aloud.
pub fn is_backstage(about: &About, step: &UndoStep, entry: &Entry) -> bool {
    let is_adjustment = about.bookkeeping.contains(&step.verb())
        && entry.genre == EntryKind::Event
        && entry.occasions.is_empty()
        && entry.picture.is_none();
    is_adjustment || holds(about, step, entry)
}
