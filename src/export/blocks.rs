//! Entries sorted into the blocks of a chapter, each of which has its own weight on the page. Every format sets the
//! same blocks.

use std::ops::Range;

use crate::engine::bookkeeping::is_quotation;
use crate::engine::entry::{Entry, EntryKind, Occasion, OccasionKind, Roll, ShownPassage};
use crate::engine::text::fold;

pub enum Block<'a> {
    /// A scene's title.
    Scene(&'a str),
    Narration(&'a str),
    /// What happened last time, in Markdown.
    Recap(&'a str),
    Event(Event<'a>),
    /// A player's turn, or part of one.
    Turn(ShownPassage<'a>),
    Occasion(Moment<'a>),
    /// A page in Markdown that was shown.
    Page(&'a str),
    Picture(&'a str),
    /// Entries of bookkeeping that follow one another.
    Bookkeeping(Vec<String>),
}

/// The rules at work, or anything secret.
pub struct Event<'a> {
    pub secret: bool,
    pub text: String,
    pub roll: Option<&'a Roll>,
    pub notes: Vec<&'a str>,
    pub amended: bool,
}

/// An occasion as it is set.
pub struct Moment<'a> {
    pub kind: OccasionKind,
    /// What leads up to the title.
    pub lead: &'a str,
    pub title: &'a str,
    pub text: &'a str,
}

/// The sign of a kind of occasion, and what it is called.
fn emblem(kind: OccasionKind) -> (char, &'static str) {
    match kind {
        OccasionKind::Revelation => ('✦', "A revelation"),
        OccasionKind::Relic => ('◆', "A relic"),
        OccasionKind::Death => ('†', "A death"),
        OccasionKind::Clock => ('●', "A clock is full"),
        OccasionKind::Grail => ('✠', "The Grail"),
        OccasionKind::Victory => ('★', "Victory"),
    }
}

/// A sentence without the quotation marks and the full stop around it.
fn bare(sentence: &str) -> &str {
    sentence.trim().trim_start_matches('“').trim_end_matches(['”', '.'])
}

impl<'a> Moment<'a> {
    pub fn sign(&self) -> char {
        emblem(self.kind).0
    }

    /// Sets the occasion, and takes out of `sentences` those that it says. It also gives the place of the sentence
    /// before which it stands.
    fn take(occasion: &'a Occasion, sentences: &mut [Option<&'a str>]) -> (usize, Self) {
        let Occasion { kind, title, text } = occasion;
        let mut moment = Self { kind: *kind, lead: emblem(*kind).1, title, text };
        let (title, text) = (bare(title), bare(text));
        let find = |sentences: &[Option<&'a str>], fits: &dyn Fn(&str) -> bool| {
            sentences.iter().position(|sentence| sentence.is_some_and(|sentence| fits(bare(sentence))))
        };
        let mut taken = Vec::new();

        // A sentence such as "Kay's mystery is revealed: Who am I?" becomes the lead and the title.
        let lead = |words: &'a str| words.strip_suffix(title)?.strip_suffix(": ");
        let heads = |sentence: &'a str| bare(sentence) == title || lead(bare(sentence)).is_some();
        if let Some(place) = sentences.iter().position(|sentence| sentence.is_some_and(heads)) {
            let words = bare(sentences[place].take().unwrap_or_default());
            moment.lead = lead(words).unwrap_or(moment.lead);
            if words == text {
                moment.text = "";
            }
            taken.push(place);
        }

        // The text is one sentence, or several, or else a part of one, which is then set whole.
        let mut rest = moment.text.to_owned();
        while let Some(place) = find(sentences, &|words| !words.is_empty() && rest.contains(words)) {
            rest = rest.replacen(bare(sentences[place].take().unwrap_or_default()), "", 1);
            taken.push(place);
        }
        if rest == moment.text
            && !rest.is_empty()
            && let Some(place) = find(sentences, &|words| fold(words).contains(&fold(text)))
        {
            moment.text = sentences[place].take().unwrap_or_default();
            taken.push(place);
        }
        (taken.into_iter().min().unwrap_or(sentences.len()), moment)
    }
}

/// The entry's sentences at the `places`, apart from those that an occasion has taken.
fn told<'a>(entry: &'a Entry, sentences: &[Option<&'a str>], places: Range<usize>) -> Vec<Block<'a>> {
    let within = |run: Range<usize>| -> Vec<&'a str> {
        run.filter(|place| places.contains(place)).filter_map(|place| sentences[place]).collect()
    };
    if !entry.passages.is_empty() {
        let mut end = 0;
        let turn = |passage: ShownPassage<'a>| {
            let is_headed = passage.heading.is_some();
            let heading = passage.heading.filter(|_| places.contains(&end));
            let start = end + usize::from(is_headed);
            end = start + passage.events.len();
            let events = within(start..end);
            let brief = passage.brief.filter(|_| events.len() == passage.events.len());
            let is_left = heading.is_some() || !events.is_empty();
            is_left.then_some(Block::Turn(ShownPassage { seat: passage.seat, heading, events, brief }))
        };
        return entry.tale().into_iter().filter_map(turn).collect();
    }
    let is_first = places.contains(&0);
    let (text, notes) = (sentences[0].filter(|_| is_first), within(1..sentences.len()));
    match entry.genre {
        EntryKind::Scene if !entry.secret => {
            let title = text.map(|title| Block::Scene(title.trim_end_matches('.')));
            title.into_iter().chain(notes.into_iter().map(Block::Narration)).collect()
        }
        EntryKind::Narration if !entry.secret => {
            text.map(Block::Narration).into_iter().chain(event(entry, None, None, notes)).collect()
        }
        _ => event(entry, text, entry.roll.as_ref().filter(|_| is_first), notes).into_iter().collect(),
    }
}

fn event<'a>(
    entry: &Entry,
    text: Option<&str>,
    roll: Option<&'a Roll>,
    notes: Vec<&'a str>,
) -> Option<Block<'a>> {
    let is_left = text.is_some() || roll.is_some() || !notes.is_empty();
    let amended = entry.amended && text.is_some();
    let text = text.map(|_| entry.lead()).unwrap_or_default();
    is_left.then_some(Block::Event(Event { secret: entry.secret, text, roll, notes, amended }))
}

/// An entry of the story, with each of its occasions in its place.
pub fn story(entry: &Entry) -> Vec<Block<'_>> {
    let mut sentences: Vec<Option<&str>> =
        [&entry.text].into_iter().chain(entry.plain_notes()).map(|text| Some(text.as_str())).collect();
    let mut moments: Vec<(usize, Moment)> =
        entry.occasions.iter().map(|occasion| Moment::take(occasion, &mut sentences)).collect();
    moments.sort_by_key(|(place, _)| *place);
    let (mut blocks, mut from) = (Vec::new(), 0);
    for (place, moment) in moments {
        // The dice come before what they led to, even if the occasion has taken the sentence that they follow.
        let place = place.max(usize::from(entry.roll.is_some()));
        blocks.extend(told(entry, &sentences, from..place));
        blocks.push(Block::Occasion(moment));
        from = place;
    }
    blocks.extend(told(entry, &sentences, from..sentences.len()));
    blocks.extend((!entry.markdown.is_empty()).then_some(Block::Page(&entry.markdown)));
    blocks.extend(entry.picture.as_deref().map(Block::Picture));
    blocks
}

pub fn bookkeeping(entry: &Entry) -> Block<'_> {
    Block::Bookkeeping(vec![format!("{}{entry}", if entry.secret { "Secret: " } else { "" })])
}

/// What follows an evening's title: the attendance, which is its last note, and the recap.
pub fn opening(entry: &Entry) -> Vec<Block<'_>> {
    let Some((attendance, plain)) = entry.plain_notes().split_last() else { return Vec::new() };
    let mut blocks = vec![Block::Bookkeeping(vec![attendance.clone()])];
    blocks.extend((!entry.markdown.is_empty()).then_some(Block::Recap(&entry.markdown)));
    blocks.extend(plain.iter().map(|recap| Block::Narration(recap)));
    blocks
}

/// The last words of an evening, and then its hours and standing.
pub fn closing(entry: &Entry) -> Vec<Block<'_>> {
    let (words, rest): (Vec<&String>, Vec<&String>) =
        [&entry.text].into_iter().chain(&entry.notes).partition(|sentence| is_quotation(sentence));
    let rest = Block::Bookkeeping(rest.into_iter().cloned().collect());
    words.into_iter().map(|words| Block::Narration(words)).chain([rest]).collect()
}

/// Makes one block of each run of bookkeeping, or leaves them all out.
pub fn gathered(blocks: Vec<Block<'_>>, is_story_only: bool) -> Vec<Block<'_>> {
    let mut gathered = Vec::new();
    for block in blocks {
        match (block, gathered.last_mut()) {
            (Block::Bookkeeping(lines), _) if is_story_only || lines.is_empty() => {}
            (Block::Bookkeeping(lines), Some(Block::Bookkeeping(run))) => run.extend(lines),
            (block, _) => gathered.push(block),
        }
    }
    gathered
}
