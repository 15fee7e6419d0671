//! The journal in memory: the steps that stand, which make the log, and those that redo can restore.
//!
//! Only entries are kept parsed. Calls and patches stay in their journal lines until an undo or an
//! amendment asks for them, which keeps a long campaign small. An undone step stays in the journal for
//! good, but leaves the redo stack at the next action.

use std::ops::Range;

use memchr::memmem::Finder;
use serde_json::Value;

use super::document::{self, Fault};
use super::entry::Entry;
use super::line_text::LineText;
use super::patch;
use super::record::{Act, Event, Record};
use super::text::fold;

/// Who is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Players,
    Gm,
}

/// The form of a step that is in force. An amendment trades these with the steps that it changes, and
/// undoing it trades them back.
#[derive(Debug)]
struct Version {
    /// The revision whose line holds it.
    written_in: u64,
    entries: Box<[Entry]>,
    /// Where its entries are in the folded text, with a NUL after each.
    folded: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Base,
    Act,
    Amend,
    Edit,
}

#[derive(Debug)]
pub struct Step {
    pub revision: u64,
    pub at: i64,
    pub kind: StepKind,
    /// Whether players could tell that it happened.
    public: bool,
    verb: Box<str>,
    version: Version,
    rewrites: Vec<(u64, Version)>,
}

impl Step {
    pub fn seen_by(&self, audience: Audience) -> bool {
        self.public || audience == Audience::Gm
    }

    pub fn entries(&self, audience: Audience) -> impl DoubleEndedIterator<Item = &Entry> {
        self.version.entries.iter().filter(move |entry| audience == Audience::Gm || !entry.secret)
    }

    pub fn verb(&self) -> &str {
        &self.verb
    }

    /// Whether it is words alone, on which nothing later depends.
    pub fn is_words(&self) -> bool {
        matches!(&*self.verb, "say" | "secret")
    }

    /// The revisions that this amendment changed.
    pub fn rewritten(&self) -> impl Iterator<Item = u64> {
        self.rewrites.iter().map(|(revision, _)| *revision)
    }
}

enum Move {
    Step(Step),
    Undo(u64),
    Redo(u64),
    Nothing,
}

/// A journal line, parsed and ready to join a history. Lines can be prepared on several threads.
pub struct Line {
    pub revision: u64,
    text: LineText,
    folded: String,
    checksum: u32,
    action: Move,
}

impl Line {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        Self::parse_kept(text, LineText::Plain(text.into()))
    }

    /// `kept` is the same text, in the form that stays in memory.
    pub fn parse_kept(text: &str, kept: LineText) -> Result<Self, Fault> {
        document::parse(text).map(|record| Self::with_text(record, kept))
    }

    pub fn new(record: Record) -> Self {
        let text = LineText::Plain(document::compact(&record).into());
        Self::with_text(record, text)
    }

    pub fn record(&self) -> Record {
        reparse(&self.text)
    }

    fn with_text(record: Record, text: LineText) -> Self {
        let Record { revision, at, event, changes, checksum } = record;
        let mut folded = String::new();
        let mut version = |act: Act| {
            let start = folded.len();
            act.entries.iter().for_each(|entry| folded.extend([&fold(&entry.to_string()), "\0"]));
            // A copy has none of the spare room that parsing leaves in each list.
            Version {
                written_in: revision,
                entries: act.entries.as_slice().into(),
                folded: start..folded.len(),
            }
        };
        let mut step = |kind: StepKind, act: Act, rewrites: Vec<(u64, Act)>| {
            let told = act.entries.iter().any(|entry| !entry.secret);
            Move::Step(Step {
                revision,
                at,
                kind,
                public: told || changes.is_public(),
                verb: act.call.verb.as_str().into(),
                version: version(act),
                rewrites: rewrites.into_iter().map(|(target, act)| (target, version(act))).collect(),
            })
        };
        let action = match event {
            Event::Base => step(StepKind::Base, Act::default(), Vec::new()),
            Event::Act(act) => step(StepKind::Act, act, Vec::new()),
            Event::Amend(act, rewrites) => step(StepKind::Amend, act, rewrites),
            Event::Edit(act) => step(StepKind::Edit, act, Vec::new()),
            Event::Undo(target) => Move::Undo(target),
            Event::Redo(target) => Move::Redo(target),
            Event::Lost => Move::Nothing,
        };
        Self { revision, text, folded, checksum, action }
    }
}

fn reparse(line: &LineText) -> Record {
    document::parse(&line.text()).expect("a line is kept only if it was parsed, or written by us")
}

#[derive(Default)]
pub struct History {
    lines: Vec<LineText>,
    /// Every entry as search compares it, in one piece so that a search reads memory in order.
    folded: String,
    checksum: u32,
    /// The highest number that a secret entry has had. These are never reused, since redo may bring
    /// one back under later ones.
    secrets_numbered: u32,
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn push(&mut self, line: Line) {
        self.lines.push(line.text);
        self.checksum = line.checksum;
        let take = |steps: &mut Vec<Step>, target: u64| {
            steps.iter().rposition(|step| step.revision == target).map(|place| steps.remove(place))
        };
        match line.action {
            Move::Step(mut step) => {
                let (start, rewritten) =
                    (self.folded.len(), step.rewrites.iter_mut().map(|(_, version)| version));
                for Version { folded, .. } in rewritten.chain([&mut step.version]) {
                    *folded = start + folded.start..start + folded.end;
                }
                self.folded.push_str(&line.folded);
                // If a secret emptied the redo stack, players could tell that there had been one.
                self.undone.retain(|undone| undone.public && !step.public);
                let secret = step.entries(Audience::Gm).filter(|entry| entry.secret);
                self.secrets_numbered =
                    secret.map(|entry| entry.number).fold(self.secrets_numbered, u32::max);
                self.trade(&mut step);
                self.done.push(step);
            }
            Move::Undo(target) => {
                if let Some(mut step) = take(&mut self.done, target) {
                    self.trade(&mut step);
                    self.undone.push(step);
                }
            }
            Move::Redo(target) => {
                if let Some(mut step) = take(&mut self.undone, target) {
                    self.trade(&mut step);
                    self.done.push(step);
                }
            }
            Move::Nothing => {}
        }
    }

    fn trade(&mut self, amendment: &mut Step) {
        for (target, version) in &mut amendment.rewrites {
            if let Some(step) = self.done.iter_mut().rfind(|step| step.revision == *target) {
                std::mem::swap(&mut step.version, version);
            }
        }
    }

    pub fn lines(&self) -> &[LineText] {
        &self.lines
    }

    pub fn next_revision(&self) -> u64 {
        self.lines.len() as u64
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn steps(&self) -> &[Step] {
        &self.done
    }

    /// The step that undo would reverse. While veiled it passes over secret steps, which stay.
    pub fn to_undo(&self, audience: Audience) -> Option<&Step> {
        self.done.iter().rfind(|step| step.seen_by(audience)).filter(|step| step.kind != StepKind::Base)
    }

    pub fn to_redo(&self, audience: Audience) -> Option<&Step> {
        self.undone.iter().rfind(|step| step.seen_by(audience))
    }

    pub fn record(&self, revision: u64) -> Record {
        reparse(&self.lines[revision as usize])
    }

    /// The action behind a step, as last amended.
    pub fn act(&self, step: &Step) -> Act {
        match self.record(step.version.written_in).event {
            Event::Amend(own, rewrites) => {
                rewrites.into_iter().find(|(target, _)| *target == step.revision).map_or(own, |(_, act)| act)
            }
            Event::Act(act) | Event::Edit(act) => act,
            _ => Act::default(),
        }
    }

    /// The state at `revision`, rebuilt from the journal alone.
    pub fn tree_at(&self, revision: u64) -> Result<Value, String> {
        let base = self.done.iter().rfind(|step| step.kind == StepKind::Base && step.revision <= revision);
        let mut tree = Value::Null;
        for at in base.ok_or("its first line is missing")?.revision..=revision {
            patch::apply(&mut tree, &self.record(at).changes).map_err(|problem| {
                format!("line {} does not follow from those before it: {problem}", at + 1)
            })?;
        }
        Ok(tree)
    }

    /// The log, oldest first.
    pub fn entries(&self, audience: Audience) -> impl DoubleEndedIterator<Item = &Entry> {
        self.done.iter().flat_map(move |step| step.entries(audience))
    }

    /// The entries that hold every word of `query`, whatever their case and accents.
    pub fn search<'a>(
        &'a self,
        audience: Audience,
        query: &str,
    ) -> impl DoubleEndedIterator<Item = &'a Entry> {
        let words: Vec<Finder> =
            fold(query).split_whitespace().map(|word| Finder::new(word).into_owned()).collect();
        let holds = move |text: &str| words.iter().all(|word| word.find(text.as_bytes()).is_some());
        let found = move |step: &'a Step| {
            let text = &self.folded[step.version.folded.clone()];
            let own = holds(text).then(|| step.version.entries.iter().zip(text.split('\0')));
            let seen =
                |(entry, text): &(&Entry, &str)| (audience == Audience::Gm || !entry.secret) && holds(text);
            own.map_or_else(Vec::new, |own| own.filter(seen).map(|(entry, _)| entry).collect())
        };
        self.done.iter().flat_map(found)
    }

    /// The place among the steps of the entry tagged `41` or `S3`, and that entry.
    pub fn find(&self, audience: Audience, tag: &str) -> Option<(usize, &Entry)> {
        let tag = tag.trim().trim_start_matches('#').to_lowercase();
        let wanted = (tag.starts_with('s'), tag.trim_start_matches('s').parse::<u32>().ok()?);
        self.done.iter().enumerate().rev().find_map(|(place, step)| {
            step.entries(audience).find(|e| (e.secret, e.number) == wanted).map(|entry| (place, entry))
        })
    }

    /// The numbers of the next public entry and the next secret one.
    pub fn next_numbers(&self) -> (u32, u32) {
        let last = self.entries(Audience::Players).next_back().map_or(0, |entry| entry.number);
        (last.saturating_add(1), self.secrets_numbered.saturating_add(1))
    }
}
