//! The present moment of play, as the players' log tells it. It is plain data, for any screen to draw.
//!
//! The newest entry that is not bookkeeping makes the moment, so a moment gives way as soon as play moves on.

use super::about::About;
use super::audience::Audience;
use super::bookkeeping::{self, is_quotation};
use super::campaign::Campaign;
use super::entry::{Entry, EntryKind};
use super::history::{UndoStep, UndoStepKind};
use super::id::Id;
use super::pending::{PendingRoll, PendingSheet};
use super::record::Event;
use super::shell::evening::{ATTEND, CLOSE, is_attendance};
use super::shell::recap;
use super::spec::Secrecy;
use super::text::folded;
use super::view::{Board, Row, Tone};
use super::world::SharedWorld;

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
    /// Whether the evening has just been closed.
    pub fn is_farewell(&self) -> bool {
        matches!(self, Self::Words(piece) if piece.kind == PieceKind::Evening && piece.title == FAREWELL)
    }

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
            || !bookkeeping::is_backstage(about, step, entry))
}

/// The latest public entries with their steps, the newest first.
fn recent(campaign: &Campaign) -> impl Iterator<Item = (&UndoStep, &Entry)> {
    let steps = campaign.history().steps().iter().rev();
    steps.flat_map(|step| step.entries(Audience::Players).map(move |entry| (step, entry))).take(RECENT)
}

/// The entry with what it says alike of several characters said once.
fn condensed(entry: &Entry, board: &Board) -> Entry {
    let mut entry = entry.clone();
    if entry.passages.is_empty() && entry.markdown.is_empty() {
        let names: Vec<String> = board.members.iter().map(|member| member.name.clone()).collect();
        entry.notes = folded(&entry.notes, &names);
    }
    entry
}

/// What has led up to the `moment`, the newest first. Of the bookkeeping it has only what is indelible, since that is
/// how the players of a game with secrets watch each other.
pub fn story(campaign: &Campaign, board: &Board, moment: Option<&Moment>) -> Vec<Entry> {
    let world = campaign.world(Audience::Players);
    let watched: Vec<&str> = world
        .specs()
        .iter()
        .filter(|spec| spec.indelible || spec.is_private())
        .map(|spec| spec.name)
        .collect();
    let is_indelible = |step: &UndoStep| {
        step.indelible
            || step.withdrawn
            || watched.contains(&step.verb())
            || (step.kind == UndoStepKind::Edit && !watched.is_empty())
    };
    let staged = moment.map_or(&[][..], Moment::entries);
    let tell = |(step, entry): (&UndoStep, &Entry)| {
        // A tale of several turns holds much more than its occasion, so it stays in the story.
        let is_staged = entry.passages.is_empty() && staged.contains(&entry.number);
        if is_staged || entry.genre == EntryKind::Struck {
            None
        } else if step.verb() == CLOSE.name && !is_indelible(step) {
            let words = entry.notes.iter().find(|note| is_quotation(note))?.clone();
            Some(Entry { genre: EntryKind::Narration, text: words, notes: Vec::new(), ..entry.clone() })
        } else {
            (is_indelible(step) || takes_stage(world.about(), step, entry)).then(|| condensed(entry, board))
        }
    };
    let mut story = recent(campaign).filter_map(tell).collect();
    world.retell(&mut story);
    story
}

/// Whom the moment is about: the first of the party that its command names, or the first several.
pub fn concerned(campaign: &Campaign, board: &Board, moment: &Moment) -> Vec<Id> {
    // The commands of these name those who are away.
    if matches!(moment, Moment::Words(piece) if matches!(piece.kind, PieceKind::Evening | PieceKind::Page)) {
        return Vec::new();
    }
    let world = campaign.world(Audience::Players);
    let is_open = |step: &UndoStep| world.spec(step.verb()).is_some_and(|spec| spec.secrecy == Secrecy::Open);
    let found = recent(campaign).find(|(_, entry)| moment.entries().last() == Some(&entry.number));
    let Some((step, _)) = found.filter(|(step, _)| is_open(step)) else { return Vec::new() };
    let act = match campaign.history().record(step.written_in()).event {
        Event::Act(act) => Some(act),
        Event::Amend(_, rewrites) => {
            rewrites.into_iter().find(|(own, _)| *own == step.revision).map(|(_, act)| act)
        }
        _ => None,
    };
    let members = |(_, word): &(String, String)| -> Vec<Id> {
        let is_member = |id: &Id| board.members.iter().any(|member| member.id == *id);
        word.split(',').filter_map(Id::parse).filter(is_member).collect()
    };
    act.iter().flat_map(|act| &act.call.words).map(members).find(|ids| !ids.is_empty()).unwrap_or_default()
}

/// The GM's last words and what is still open. The hours and chores that the entry also lists are the GM's business.
fn farewell(world: &SharedWorld, entry: &Entry) -> Piece {
    let open = recap::still_open(&world.loose_ends()).join("\n\n");
    let words = entry.notes.iter().find(|note| is_quotation(note));
    let words = match (words, open.is_empty()) {
        (Some(words), _) => Some(Tone::Strong.centred(words)),
        (None, true) => Some(Tone::Plain.centred("The evening is over.")),
        (None, false) => None,
    };
    Piece {
        kind: PieceKind::Evening,
        title: FAREWELL.to_owned(),
        rows: parted(words.into_iter().chain((!open.is_empty()).then_some(Row::Markdown(open)))),
        picture: None,
        entries: vec![entry.number],
    }
}

/// The moment that the log has reached. The `board` must be the players' own.
pub fn latest(campaign: &Campaign, board: &Board) -> Option<Moment> {
    let world = campaign.world(Audience::Players);
    let (steps, play): (Vec<&UndoStep>, Vec<&Entry>) =
        recent(campaign).filter(|(step, entry)| takes_stage(world.about(), step, entry)).unzip();
    let newest = &condensed(play.first()?, board);
    if steps[0].verb() == CLOSE.name {
        return Some(Moment::Words(farewell(world, newest)));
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
            // The party shows who is away, so a recap need not end on that.
            let is_alone = kind != PieceKind::Evening || entry.notes.len() == 1;
            let notes = notes.filter(|note| is_alone || !is_attendance(note));
            (entry.text.as_str(), parted(page.into_iter().chain(notes.map(|note| tone.row(note)))))
        }
    };
    let title = if kind == PieceKind::Page { title.trim_end_matches('.') } else { title }.to_owned();
    Piece { kind, title, rows, picture: entry.picture.clone(), entries: vec![entry.number] }
}
