//! What mattered at the table, kept for the recap and for those who were away.
//!
//! Only what the players have been told is kept. Every list is short, and so is every line in it.

use serde::{Deserialize, Serialize};

use super::entry::OccasionKind;
use super::id::Id;
use super::text::sentence;

/// The most highlights in one list.
pub const MOST: usize = 12;
/// How many of the latest scenes are kept before any decisive roll, since they say where the story went.
const SCENES: usize = 5;
/// The most characters in a highlight, and in the GM's last words.
const LINE: usize = 400;
const LAST_WORDS: usize = 2_000;

/// How much something mattered. When there is too much to tell, the lightest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weight {
    /// An ordinary win or loss, or a page that was shown.
    Slight,
    Scene,
    /// A decisive win or loss, or another turn of the story.
    Notable,
    /// A revelation, a relic or a filled clock.
    Great,
    /// A death, the Grail or a victory.
    Fateful,
    /// What the GM said to close an evening. A list keeps only the latest.
    LastWords,
}

impl Weight {
    pub fn of(kind: OccasionKind) -> Self {
        match kind {
            OccasionKind::Revelation | OccasionKind::Relic | OccasionKind::Clock => Self::Great,
            OccasionKind::Death | OccasionKind::Grail | OccasionKind::Victory => Self::Fateful,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Highlight {
    pub weight: Weight,
    pub text: String,
    /// The number of the entry that told it.
    pub entry: u32,
    /// The notebook's page that it tells of. If that is hidden again, the highlight goes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<Id>,
}

impl Highlight {
    pub fn new(weight: Weight, text: &str, entry: u32) -> Self {
        let text = if weight == Weight::LastWords { shortened(text, LAST_WORDS) } else { line(text) };
        Self { weight, text, entry, page: None }
    }
}

/// A sentence of `news`, and then the `words` that went with it, if there were any.
pub fn quoting(news: &str, words: &str) -> String {
    if words.is_empty() { sentence(news) } else { format!("{} “{}”", sentence(news), sentence(words)) }
}

/// The text as one line of a recap.
pub fn line(text: &str) -> String {
    shortened(text, LINE)
}

fn shortened(text: &str, most: usize) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((end, _)) = text.char_indices().nth(most) else { return text };
    let kept = text[..end].rsplit_once(' ').filter(|(words, _)| words.len() > end / 2);
    let kept = kept.map_or(&text[..end], |(words, _)| words);
    let is_in_quotation = kept.matches('“').count() > kept.matches('”').count();
    format!("{kept}…{}", if is_in_quotation { "”" } else { "" })
}

/// Adds to a list, which stays in the story's order. Of the lightest, the oldest makes room.
pub fn add(list: &mut Vec<Highlight>, highlight: Highlight) {
    list.retain(|old| old.weight != Weight::LastWords || highlight.weight != Weight::LastWords);
    list.push(highlight);
    shorten(list, MOST);
}

/// Leaves the `most` weightiest.
pub fn shorten(list: &mut Vec<Highlight>, most: usize) {
    while list.len() > most {
        let is_scene = |one: &&Highlight| one.weight == Weight::Scene;
        let rank = |place: &usize| match list[*place].weight {
            Weight::Scene if list[*place..].iter().filter(is_scene).count() <= SCENES => {
                (Weight::Notable, true)
            }
            weight => (weight, false),
        };
        let lightest = (0..list.len()).min_by_key(rank);
        list.remove(lightest.unwrap_or(0));
    }
}

/// What has happened since a character's player left the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missed {
    pub who: Id,
    pub highlights: Vec<Highlight>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    /// The highlights of the present or last evening.
    pub evening: Vec<Highlight>,
    pub missed: Vec<Missed>,
}

impl Memory {
    /// Keeps it for the recap, for the `absent`, and for whoever has not been back since an earlier evening.
    pub fn keep(&mut self, highlight: Highlight, absent: &[Id]) {
        for who in absent {
            if self.missed.iter().all(|missed| missed.who != *who) {
                self.missed.push(Missed { who: *who, highlights: Vec::new() });
            }
        }
        self.lists().for_each(|list| add(list, highlight.clone()));
    }

    /// Drops what has been taken back.
    pub fn forget(&mut self, is_void: impl Fn(&Highlight) -> bool) {
        self.lists().for_each(|list| list.retain(|highlight| !is_void(highlight)));
    }

    fn lists(&mut self) -> impl Iterator<Item = &mut Vec<Highlight>> {
        self.missed.iter_mut().map(|missed| &mut missed.highlights).chain([&mut self.evening])
    }
}
