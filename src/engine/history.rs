//! The journal in memory: the steps that stand, which make the log, and those that redo can restore.
//!
//! Only entries are kept parsed. Calls and patches stay in their journal lines until an undo or an
//! amendment asks for them, which keeps a long campaign small. An undone step stays in the journal for
//! good, but leaves the redo stack at the next action. A withdrawn step is undone, but keeps its place in the log.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use memchr::memmem::Finder;

use super::audience::Audience;
use super::document;
use super::entry::{Entry, EntryKind, EntryNumbers};
use super::id::Id;
use super::line::{self, Line};
use super::patch::Patch;
use super::prose;
use super::record::{Act, Event, Mark, Record, Restack};
use super::shell::{narration, pages};
use super::text::fold;

/// The form of a step that is in force. An amendment trades these with the steps that it changes, and
/// undoing it trades them back.
#[derive(Clone, Debug)]
struct Version {
    /// The revision whose line holds it.
    written_in: u64,
    entries: Box<[Entry]>,
    /// Where its entries are in the folded text, with a NUL after each.
    folded: std::ops::Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoStepKind {
    Base,
    Act,
    Amend,
    Edit,
    /// An entry that nothing removes. Undo passes over it.
    Trace,
}

/// What one undo takes back: an action, an amendment or a hand edit.
#[derive(Clone, Debug)]
pub struct UndoStep {
    pub revision: u64,
    pub at: i64,
    pub kind: UndoStepKind,
    /// Its rule made it indelible, or it is a trace.
    pub indelible: bool,
    /// It has been undone, but its entries stay in the log.
    pub withdrawn: bool,
    /// The seat that asked for it.
    pub by: Option<Id>,
    /// Whether players could tell that it happened.
    public: bool,
    verb: Box<str>,
    version: Version,
    rewrites: Vec<(u64, Version)>,
    /// What it changes, where that is not to be read from its line: an amendment's line is long, and a step
    /// that was moved onto another state changes something else.
    changes: Option<Patch>,
    /// The secret steps that could not stand when this one was last undone or redone.
    along: Vec<UndoStep>,
}

impl UndoStep {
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
        [narration::SAY, narration::SECRET_NOTE].iter().any(|spec| spec.name == self.verb())
    }

    /// The revisions that this amendment changed.
    pub fn rewritten(&self) -> impl Iterator<Item = u64> {
        self.rewrites.iter().map(|(revision, _)| *revision)
    }

    /// The revision whose line holds its action as last amended.
    pub fn written_in(&self) -> u64 {
        self.version.written_in
    }

    /// What it changes, if that need not be read from its line.
    pub fn kept_changes(&self) -> Option<&Patch> {
        self.changes.as_ref()
    }

    /// The secret steps that come back when it is next undone or redone.
    pub fn along(&self) -> &[UndoStep] {
        &self.along
    }
}

#[derive(Clone)]
enum Move {
    Step(UndoStep),
    /// Withdraws or reinstates the step `target`, and adds the trace of that.
    Traced {
        target: u64,
        withdraws: bool,
        trace: UndoStep,
    },
    Undo(u64),
    Redo(u64),
    Restack(Restack),
    Nothing,
}

/// What stays in memory of every line.
#[derive(Clone)]
struct Kept {
    text: Arc<str>,
    mark: Mark,
    checksum: u32,
    at: i64,
    is_upgrade: bool,
}

/// A line made ready to join a history. Lines can be prepared on several threads.
pub struct Prepared {
    revision: u64,
    /// The mark of the line before it, if it names one.
    follows: Option<Mark>,
    kept: Kept,
    folded: String,
    action: Move,
}

impl From<Line> for Prepared {
    fn from(line: Line) -> Self {
        let (mark, follows) = (line.mark(), line.is_marked().then_some(line.record.follows));
        let Record { revision, at, event, changes, checksum, .. } = line.record;
        let kept =
            Kept { text: line.text, mark, checksum, at, is_upgrade: matches!(event, Event::Upgrade(_)) };
        let mut folded = String::new();
        let mut version = |mut act: Act| {
            if pages::reads_out(&act.call) {
                act.entries.iter_mut().for_each(prose::read_out_again);
            }
            let start = folded.len();
            act.entries.iter().for_each(|entry| folded.extend([&fold(&entry.to_string()), "\0"]));
            // A copy has none of the spare room that parsing leaves in each list.
            let entries = act.entries.as_slice().into();
            Version { written_in: revision, entries, folded: start..folded.len() }
        };
        let mut step = |kind: UndoStepKind, act: Act, rewrites: Vec<(u64, Act)>| {
            let told = act.entries.iter().any(|entry| !entry.secret);
            UndoStep {
                revision,
                at,
                kind,
                indelible: act.indelible || kind == UndoStepKind::Trace,
                withdrawn: false,
                by: act.by,
                public: told || changes.is_public(),
                verb: act.call.verb.as_str().into(),
                version: version(act),
                rewrites: rewrites.into_iter().map(|(target, act)| (target, version(act))).collect(),
                changes: (kind == UndoStepKind::Amend).then(|| changes.clone()),
                along: Vec::new(),
            }
        };
        let action = match event {
            Event::Base => Move::Step(step(UndoStepKind::Base, Act::default(), Vec::new())),
            Event::Act(act) => Move::Step(step(UndoStepKind::Act, act, Vec::new())),
            Event::Amend(act, rewrites) => Move::Step(step(UndoStepKind::Amend, act, rewrites)),
            Event::Edit(act) => Move::Step(step(UndoStepKind::Edit, act, Vec::new())),
            Event::Trace(act) => Move::Step(step(UndoStepKind::Trace, act, Vec::new())),
            Event::Withdraw(target, act) => {
                Move::Traced { target, withdraws: true, trace: step(UndoStepKind::Trace, act, Vec::new()) }
            }
            Event::Reinstate(target, act) => {
                Move::Traced { target, withdraws: false, trace: step(UndoStepKind::Trace, act, Vec::new()) }
            }
            Event::Undo(target) => Move::Undo(target),
            Event::Redo(target) => Move::Redo(target),
            Event::Restack(restack) => Move::Restack(restack),
            Event::Upgrade(_) | Event::Reseed | Event::Lost => Move::Nothing,
        };
        Self { revision, follows, kept, folded, action }
    }
}

#[derive(Clone, Default)]
pub struct History {
    lines: Vec<Kept>,
    /// The bytes that the lines take in a file.
    size: u64,
    /// Every entry as search compares it, in one piece so that a search reads memory in order.
    folded: String,
    /// The highest number that a secret entry has had. These are never reused, since redo may bring
    /// one back under later ones.
    secrets_numbered: u32,
    public_undos: usize,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
}

fn take(steps: &mut Vec<UndoStep>, target: u64) -> Option<UndoStep> {
    steps.iter().rposition(|step| step.revision == target).map(|place| steps.remove(place))
}

impl History {
    /// Whether `line` is the next one of this history, and not of another.
    pub fn continues_with(&self, line: &Prepared) -> bool {
        line.revision == self.next_revision() && line.follows.is_none_or(|mark| mark == self.last_mark())
    }

    pub fn push(&mut self, line: impl Into<Prepared>) {
        let line: Prepared = line.into();
        self.size += line.kept.text.len() as u64 + 1;
        self.lines.push(line.kept);
        if let Move::Undo(target) | Move::Restack(Restack { target, undo: true, .. }) = line.action {
            self.public_undos += usize::from(self.step(target).is_some_and(|step| step.public));
        }
        match line.action {
            Move::Step(step) => self.add(step, &line.folded),
            Move::Traced { target, withdraws, trace } => {
                self.set_withdrawn(target, withdraws);
                self.add(trace, &line.folded);
            }
            Move::Undo(target) => {
                if let Some(mut step) = take(&mut self.done, target) {
                    self.trade(&mut step);
                    self.undone.push(step);
                }
            }
            Move::Redo(target) => {
                take(&mut self.undone, target).into_iter().for_each(|step| self.stand(step))
            }
            Move::Restack(restack) => self.restack(restack),
            Move::Nothing => {}
        }
    }

    /// Adds a new step, whose entries search will compare with `folded`.
    fn add(&mut self, mut step: UndoStep, folded: &str) {
        let start = self.folded.len();
        let rewritten = step.rewrites.iter_mut().map(|(_, version)| version);
        for Version { folded, .. } in rewritten.chain([&mut step.version]) {
            *folded = start + folded.start..start + folded.end;
        }
        self.folded.push_str(folded);
        if step.kind != UndoStepKind::Trace {
            // If a secret emptied the redo stack, players could tell that there had been one.
            self.undone.retain(|undone| undone.public && !step.public);
        }
        let secret = step.entries(Audience::Gm).filter(|entry| entry.secret);
        self.secrets_numbered = secret.map(|entry| entry.number).fold(self.secrets_numbered, u32::max);
        self.stand(step);
    }

    /// A step that is redone goes back before any traces that were left while it was undone.
    fn stand(&mut self, mut step: UndoStep) {
        self.trade(&mut step);
        let later = self.done.iter().rposition(|other| other.revision < step.revision).map_or(0, |at| at + 1);
        let has_traces = self.done[later..].iter().any(|other| other.kind == UndoStepKind::Trace);
        self.done.insert(if has_traces { later } else { self.done.len() }, step);
    }

    /// A withdrawn step stays where it is, and a copy of it waits on the redo stack.
    fn set_withdrawn(&mut self, target: u64, withdrawn: bool) {
        let Some(place) = self.done.iter().rposition(|step| step.revision == target) else { return };
        let mut step = self.done.remove(place);
        step.withdrawn = withdrawn;
        self.trade(&mut step);
        take(&mut self.undone, target);
        self.undone.extend(withdrawn.then(|| step.clone()));
        self.done.insert(place, step);
    }

    fn trade(&mut self, amendment: &mut UndoStep) {
        let mut waiting: HashMap<u64, &mut Version> =
            amendment.rewrites.iter_mut().map(|(target, version)| (*target, version)).collect();
        for step in self.done.iter_mut().rev() {
            if waiting.is_empty() {
                break;
            }
            if let Some(version) = waiting.remove(&step.revision) {
                std::mem::swap(&mut step.version, version);
            }
        }
    }

    /// Lifts the secret steps above the target, moves it, and puts back those that can still stand.
    fn restack(&mut self, Restack { target, undo, standing }: Restack) {
        if !(if undo { &self.done } else { &self.undone }).iter().any(|step| step.revision == target) {
            return;
        }
        let lifted = self.secrets_above(target, undo).len() + usize::from(undo);
        let mut secrets = Vec::new();
        while secrets.len() < lifted
            && let Some(mut step) = self.done.pop()
        {
            self.trade(&mut step);
            secrets.push(step);
        }
        let Some(mut moved) = take(if undo { &mut secrets } else { &mut self.undone }, target) else {
            return;
        };
        secrets.append(&mut moved.along);
        secrets.sort_by_key(|step| step.revision);
        let mut standing: HashMap<u64, Option<Patch>> = standing.into_iter().collect();
        moved.along = secrets.extract_if(.., |step| !standing.contains_key(&step.revision)).collect();
        if undo {
            self.undone.push(moved);
        } else {
            secrets.insert(0, moved);
        }
        for mut step in secrets {
            step.changes = standing.remove(&step.revision).flatten().or(step.changes);
            self.stand(step);
        }
    }

    /// The secret steps that stand above the step `target`, or above the place to which redo returns it.
    pub fn secrets_above(&self, target: u64, undo: bool) -> &[UndoStep] {
        let is_below = |step: &UndoStep| match undo {
            true => step.revision == target,
            false => step.public || step.revision < target,
        };
        &self.done[self.done.iter().rposition(is_below).map_or(0, |place| place + 1)..]
    }

    /// The text of each line from `revision` on.
    pub fn lines_from(&self, revision: u64) -> impl Iterator<Item = &str> {
        self.lines[revision as usize..].iter().map(|line| &*line.text)
    }

    /// The bytes that the whole journal takes.
    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn next_revision(&self) -> u64 {
        self.lines.len() as u64
    }

    /// The checksum of the state after `revision`.
    pub fn checksum(&self, revision: u64) -> Option<u32> {
        self.lines.get(usize::try_from(revision).ok()?).map(|line| line.checksum)
    }

    pub fn mark(&self, revision: u64) -> Option<Mark> {
        self.lines.get(usize::try_from(revision).ok()?).map(|line| line.mark)
    }

    /// When the line was written, in seconds since 1970.
    pub fn time(&self, revision: u64) -> i64 {
        self.lines[revision as usize].at
    }

    pub fn is_upgrade(&self, revision: u64) -> bool {
        self.lines[revision as usize].is_upgrade
    }

    /// The step that the line made, if it stands.
    pub fn step(&self, revision: u64) -> Option<&UndoStep> {
        self.done.binary_search_by_key(&revision, |step| step.revision).ok().map(|place| &self.done[place])
    }

    pub fn last_mark(&self) -> Mark {
        self.lines.last().map_or(0, |line| line.mark)
    }

    /// Whether this history is `other`, or a continuation of it.
    pub fn holds(&self, other: &Self) -> bool {
        self.lines.len() >= other.lines.len()
            && self.lines.iter().zip(&other.lines).all(|(a, b)| a.mark == b.mark)
    }

    /// Marks of earlier lines, by which a saved state says which history it belongs to.
    pub fn trail(&self) -> String {
        let mut trail = String::new();
        for mark in line::trail_revisions(self.next_revision() - 1).filter_map(|at| self.mark(at)) {
            let _ = write!(trail, "{}{mark:x}", if trail.is_empty() { "" } else { " " });
        }
        trail
    }

    /// How many steps the table has seen leave the log by undo. A withdrawn step stays, and is not counted.
    pub fn public_undos(&self) -> usize {
        self.public_undos
    }

    pub fn steps(&self) -> &[UndoStep] {
        &self.done
    }

    /// The step that undo would reverse. While veiled it passes over secret steps.
    pub fn to_undo(&self, audience: Audience) -> Option<&UndoStep> {
        let mut in_force =
            self.done.iter().filter(|step| step.kind != UndoStepKind::Trace && !step.withdrawn);
        in_force.rfind(|step| step.seen_by(audience)).filter(|step| step.kind != UndoStepKind::Base)
    }

    pub fn to_redo(&self, audience: Audience) -> Option<&UndoStep> {
        self.undone.iter().rfind(|step| step.seen_by(audience))
    }

    pub fn line(&self, revision: u64) -> Line {
        Line { text: Arc::clone(&self.lines[revision as usize].text), record: self.record(revision) }
    }

    pub fn record(&self, revision: u64) -> Record {
        let text = &self.lines[revision as usize].text;
        document::parse(text).expect("a line is kept only if it was parsed, or written by us")
    }

    /// What the step changed in the state.
    pub fn changes(&self, step: &UndoStep) -> Patch {
        step.changes.clone().unwrap_or_else(|| self.record(step.revision).changes)
    }

    /// The log, oldest first.
    pub fn entries(&self, audience: Audience) -> impl DoubleEndedIterator<Item = &Entry> {
        self.done.iter().flat_map(move |step| step.entries(audience))
    }

    /// The latest roll of this scene, unless much has happened since.
    pub fn last_roll(&self, audience: Audience) -> Option<&Entry> {
        const RECENT: usize = 12;
        let recent = self.entries(audience).rev().take(RECENT);
        recent
            .take_while(|entry| !matches!(entry.genre, EntryKind::Scene | EntryKind::Evening))
            .find(|entry| entry.roll.is_some())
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
        let found = move |step: &'a UndoStep| {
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

    /// The numbers for a trace. It leaves the redo stack as it is, so it must not take a number from there.
    pub fn trace_numbers(&self) -> EntryNumbers {
        let next = self.next_numbers();
        let undone = self.undone.iter().flat_map(|step| step.entries(Audience::Players));
        EntryNumbers {
            public: undone.map(|entry| entry.number.saturating_add(1)).fold(next.public, u32::max),
            ..next
        }
    }

    /// The numbers of the next public entry and the next secret one.
    pub fn next_numbers(&self) -> EntryNumbers {
        let last = self.entries(Audience::Players).next_back().map_or(0, |entry| entry.number);
        EntryNumbers { public: last.saturating_add(1), secret: self.secrets_numbered.saturating_add(1) }
    }
}
