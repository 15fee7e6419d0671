//! What the log says happened. An entry keeps its own outcome, so no change of rules rewrites it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::id::Id;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntryKind {
    /// The rules at work.
    #[default]
    Event,
    /// Somebody's own words.
    Narration,
    /// The start of an evening.
    Evening,
    Scene,
    /// What is left of an action that was struck out.
    Struck,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fortune {
    Good,
    Bad,
    #[default]
    Neutral,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    /// Whose dice they are, when a roll has several pools.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: String,
    /// Empty when the table gave only a count.
    pub faces: Vec<u16>,
    /// Bit `n` is set when face `n` is a success.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passing: u32,
    /// What stands in for the faces, such as "3 of 7".
    #[serde(default, skip_serializing_if = "is_default")]
    pub tally: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Marks,
}

impl Pool {
    /// The faces that a game's rule was given, with nothing said about them yet.
    pub fn of(faces: &[u8]) -> Self {
        Self { faces: faces.iter().copied().map(u16::from).collect(), ..Self::default() }
    }

    pub fn passes(&self, face: u16) -> bool {
        self.passing.checked_shr(face.into()).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn dice(&self) -> impl Iterator<Item = ShownDie> {
        let marks = &self.marks;
        self.faces.iter().enumerate().map(move |(place, face)| ShownDie {
            face: marks.face(*face),
            passes: self.passes(*face) || marks.successes.contains(&place),
            exploded: marks.exploded.contains(&place),
            discarded: [("dropped", &marks.dropped), ("rerolled", &marks.rerolled)]
                .into_iter()
                .find_map(|(word, places)| places.contains(&place).then_some(word)),
        })
    }
}

/// What a free roll's rules made of a pool's dice. The lists hold places among its faces, counted from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    /// They are Fate dice, whose faces 1, 2 and 3 stand for −, 0 and +.
    #[serde(skip_serializing_if = "is_default")]
    pub fate: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub rerolled: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub exploded: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub dropped: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub successes: Vec<usize>,
}

impl Marks {
    /// A recorded face as it stands on the die.
    pub fn face(&self, face: u16) -> String {
        match (self.fate, face) {
            (true, 1) => "−".to_owned(),
            (true, 2) => "0".to_owned(),
            (true, 3) => "+".to_owned(),
            _ => face.to_string(),
        }
    }
}

/// One die of a pool, as every screen and export shows it.
pub struct ShownDie {
    pub face: String,
    pub passes: bool,
    pub exploded: bool,
    /// Why it does not count, in a word.
    pub discarded: Option<&'static str>,
}

/// A success is `[5]`, an explosion is `6!`, and a die that does not count is `(1 dropped)` or `(1 rerolled)`.
impl fmt::Display for ShownDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (face, sign) = (&self.face, if self.exploded { "!" } else { "" });
        match self.discarded {
            Some(why) => write!(f, "({face}{sign} {why})"),
            None if self.passes => write!(f, "[{face}{sign}]"),
            None => write!(f, "{face}{sign}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub pools: Vec<Pool>,
    /// A few words: "narrow victory".
    pub outcome: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fortune: Fortune,
}

/// A run of an entry's sentences that belong to one player's turn. A turn may go on over several entries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Passage {
    /// Its first sentence, where the entry's text is 0 and its notes follow. It runs to the next passage.
    #[serde(skip_serializing_if = "is_default")]
    pub from: usize,
    /// The seat whose turn it is, counted from 0.
    pub seat: Option<u8>,
    /// Its first sentence opens the turn, as a heading.
    #[serde(skip_serializing_if = "is_default")]
    pub headed: bool,
    /// A few words that may stand for all but its heading. If there are none, it is always told in full.
    #[serde(skip_serializing_if = "is_default")]
    pub brief: String,
}

/// A passage with its words, as every screen and export shows it.
pub struct ShownPassage<'a> {
    pub seat: Option<u8>,
    pub heading: Option<&'a str>,
    pub events: Vec<&'a str>,
    pub brief: Option<&'a str>,
}

/// A piece of an event's sentence.
pub struct Phrase<'a> {
    pub text: &'a str,
    /// It stands in round brackets, which a passage keeps for rolls and other working.
    pub is_working: bool,
}

/// Splits an event's sentence at its outermost round brackets.
pub fn phrases(event: &str) -> Vec<Phrase<'_>> {
    let mut phrases = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (at, bracket) in event.match_indices(['(', ')']) {
        if bracket == "(" {
            if depth == 0 {
                phrases.push(Phrase { text: &event[start..at], is_working: false });
                start = at;
            }
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            if depth == 0 {
                phrases.push(Phrase { text: &event[start..=at], is_working: true });
                start = at + 1;
            }
        }
    }
    phrases.push(Phrase { text: &event[start..], is_working: false });
    phrases.retain(|phrase| !phrase.text.is_empty());
    phrases
}

/// What kind of turning point an [`Occasion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OccasionKind {
    Revelation,
    Relic,
    Death,
    /// A clock is filled.
    Clock,
    Grail,
    Victory,
}

/// A turning point, as a game tells it. The shell gives it the stage, and its weight in the chronicle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occasion {
    pub kind: OccasionKind,
    /// A few words, such as the relic's name or "Kay dies".
    pub title: String,
    /// What there is to read out, such as the answer to a mystery. The entry's own sentences tell it too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

/// The numbers that an action's two entries get.
#[derive(Clone, Copy, Debug, Default)]
pub struct EntryNumbers {
    pub public: u32,
    pub secret: u32,
}

/// Players' entries are numbered 1, 2, 3 and the GM's S1, S2, S3, so a secret leaves no gap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub number: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// The one seat that may read this secret entry.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seat: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub genre: EntryKind,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<Roll>,
    /// Consequences, a sentence each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    /// Its first note as Markdown, if that note is the bare words of a page that has markup.
    #[serde(default, skip_serializing_if = "is_default")]
    pub markdown: String,
    /// The name of the slot's picture that was shown with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    /// How its sentences fall into players' turns. An entry with none is one paragraph.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passages: Vec<Passage>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub occasions: Vec<Occasion>,
    /// New values of the number that the chronicle charts, by character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charted: Vec<(Id, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub amended: bool,
}

impl Entry {
    /// The number by which `amend` knows it.
    pub fn tag(&self) -> String {
        format!("{}{}", if self.secret { "S" } else { "" }, self.number)
    }

    /// Whether a reader would see no difference between the two.
    pub fn reads_as(&self, other: &Self) -> bool {
        self == other || self.to_string() == other.to_string()
    }

    /// All its sentences, by turn. It is empty if the entry is one paragraph.
    pub fn tale(&self) -> Vec<ShownPassage<'_>> {
        if self.passages.is_empty() {
            return Vec::new();
        }
        let mut sentences: Vec<&str> =
            [&self.text].into_iter().chain(&self.notes).map(|s| s.trim()).collect();
        let mut tale = Vec::new();
        for passage in self.passages.iter().rev() {
            let mut events = sentences.split_off(passage.from.min(sentences.len()));
            let heading =
                (passage.headed && !events.is_empty()).then(|| events.remove(0).trim_end_matches('.'));
            let brief = Some(passage.brief.as_str()).filter(|brief| !brief.is_empty());
            tale.push(ShownPassage { seat: passage.seat, heading, events, brief });
        }
        tale.push(ShownPassage { seat: None, heading: None, events: sentences, brief: None });
        tale.retain(|passage| passage.heading.is_some() || !passage.events.is_empty());
        tale.reverse();
        tale
    }

    /// The notes that its Markdown does not stand for.
    pub fn plain_notes(&self) -> &[String] {
        self.notes.get(usize::from(!self.markdown.is_empty())..).unwrap_or_default()
    }

    /// Whether some of it can be told in brief.
    pub fn has_brief(&self) -> bool {
        self.passages.iter().any(|passage| !passage.brief.is_empty())
    }

    /// The text, with a full stop if it is a title that notes follow.
    pub fn lead(&self) -> String {
        let title = matches!(self.genre, EntryKind::Evening | EntryKind::Scene) && !self.notes.is_empty();
        if title { super::text::sentence(&self.text) } else { self.text.clone() }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        if !self.label.is_empty() {
            write!(f, "{}: ", self.label)?;
        }
        for die in self.dice() {
            write!(f, "{gap}{die}")?;
            gap = " ";
        }
        write!(f, "{}{}", if self.tally.is_empty() { "" } else { gap }, self.tally)
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, pool) in self.pools.iter().enumerate() {
            write!(f, "{}{pool}", if place == 0 { "" } else { " / " })?;
        }
        write!(f, "{} {}.", if self.pools.is_empty() { "Outcome:" } else { " →" }, self.outcome)
    }
}

/// The whole entry as plain text, without its number.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lead())?;
        if let Some(roll) = &self.roll {
            write!(f, " {roll}")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, " {note}"))?;
        f.write_str(if self.amended { " (amended)" } else { "" })
    }
}
