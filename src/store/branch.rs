//! Sorting the lines of a journal into the histories that they belong to.
//!
//! A merge can leave two laptops' lines in one file, and damage can leave holes. A line of format 2 names the
//! line that it follows. One of format 1 is taken to follow the nearest line above it that has the right revision.

use std::rc::Rc;

use super::journal;
use super::snapshot::Snapshot;
use crate::engine::document::Fault;
use crate::engine::history::History;
use crate::engine::line::Line;

/// A revision this far past the journal's length is itself damage, not a gap.
pub const WIDEST_GAP: u64 = 1_000_000;
/// No merge gives this many histories. Lines that would make more count as unreadable.
const MOST: usize = 32;

/// The lines of one history by revision, with `None` for each that is missing.
#[derive(Clone, Default)]
pub struct Branch(pub Vec<Option<Rc<Line>>>);

impl Branch {
    /// The first `length` lines of a history.
    pub fn of(history: &History, length: u64) -> Self {
        Self((0..length).map(|revision| Some(Rc::new(history.line(revision)))).collect())
    }

    pub fn line(&self, revision: u64) -> Option<&Line> {
        self.0.get(usize::try_from(revision).ok()?)?.as_deref()
    }

    pub fn next_revision(&self) -> u64 {
        self.0.len() as u64
    }

    /// Makes room for the lines up to `revision`.
    pub fn reach(&mut self, revision: u64) {
        self.0.resize(self.0.len().max(revision as usize + 1), None);
    }

    pub fn first_gap(&self) -> Option<u64> {
        self.0.iter().position(Option::is_none).map(|revision| revision as u64)
    }

    /// Whether it has every line that `other` has.
    pub fn holds(&self, other: &Self) -> bool {
        let has =
            |line: &Rc<Line>| self.line(line.record.revision).is_some_and(|own| own.mark() == line.mark());
        other.0.iter().flatten().all(has)
    }

    fn passes_through(&self, state: &Snapshot) -> bool {
        self.line(state.revision).is_some_and(|line| line.record.checksum == state.checksum)
    }

    /// Whether `state` was saved at some point of this history, or after the last line that is left of it, and
    /// not from another of `all`.
    pub fn leads_to(&self, state: &Snapshot, all: &[Self]) -> bool {
        let nearest = self.0.iter().flatten().rfind(|line| line.record.revision <= state.revision);
        let is_after = |line: &Rc<Line>| {
            state.trail.contains(&(line.record.revision, line.mark()))
                || (state.trail.is_empty() && !line.is_marked())
        };
        self.passes_through(state)
            || (nearest.is_none_or(is_after) && !all.iter().any(|other| other.passes_through(state)))
    }
}

/// What a journal file holds.
pub struct Untangled {
    /// The first is the one that the file begins with.
    pub branches: Vec<Branch>,
    pub unreadable: Vec<Fault>,
    /// The last of the unreadable lines ends the file, as when a save is cut off.
    pub torn: bool,
}

/// Whether git wrote the line, to part two sides of a merge.
pub fn is_merge_marker(line: &[u8]) -> bool {
    [b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||"].iter().any(|marker| line.starts_with(*marker))
}

pub fn untangle(bytes: &[u8]) -> Untangled {
    let texts: Vec<(usize, &[u8])> =
        journal::lines(bytes).filter(|(_, line)| !is_merge_marker(line)).collect();
    let parsed: Vec<Result<Line, Fault>> = texts.iter().copied().map(journal::parse_line).collect();
    let revisions: Vec<Option<u64>> =
        parsed.iter().map(|line| line.as_ref().ok().map(|line| line.record.revision)).collect();
    let mut found = Untangled { branches: vec![Branch::default()], unreadable: Vec::new(), torn: false };
    let (mut current, mut skipped) = (0, 0);
    for (place, line) in parsed.into_iter().enumerate() {
        let placed = line.and_then(|line| {
            let problem = format!("revision {} does not belong here", line.record.revision);
            let home = (!is_misnumbered(&line, &revisions, place))
                .then(|| file(&mut found.branches, current, line, skipped));
            home.flatten().ok_or(Fault { line: texts[place].0, column: 1, problem })
        });
        found.torn = placed.is_err();
        match placed {
            Ok(branch) => (current, skipped) = (branch, 0),
            Err(fault) => {
                found.unreadable.push(fault);
                skipped += 1;
            }
        }
    }
    found
}

/// Whether damage has changed the line's revision, which would make it look like the start of another history.
fn is_misnumbered(line: &Line, revisions: &[Option<u64>], place: usize) -> bool {
    let (own, next) = (line.record.revision, revisions.get(place + 1).copied().flatten());
    let expected = if place == 0 { Some(0) } else { revisions[place - 1].map(|last| last.saturating_add(1)) };
    let is_odd_one = |expected: u64| {
        let follows_gap = own > expected && next == Some(own.saturating_add(1));
        let is_altered = line.is_marked() && !line.is_intact() && !follows_gap;
        own != expected && (next == Some(expected.saturating_add(1)) || is_altered)
    };
    own > revisions.len() as u64 + WIDEST_GAP || expected.is_some_and(is_odd_one)
}

/// Puts a line into its branch, which may be a new one, and says which that is. The line above it went into
/// `current`, with `skipped` unreadable lines between the two.
fn file(branches: &mut Vec<Branch>, current: usize, line: Line, skipped: u64) -> Option<usize> {
    let revision = line.record.revision;
    let order = || std::iter::once(current).chain(0..branches.len());
    let parent = |branch: usize| branches[branch].line(revision.checked_sub(1)?);
    let named =
        order().find(|branch| parent(*branch).is_some_and(|parent| parent.mark() == line.record.follows));
    let is_twin =
        |branch: &usize| branches[*branch].line(revision).is_some_and(|own| own.mark() == line.mark());
    if let Some(twin) = order().take(if line.is_marked() { usize::MAX } else { 1 }).find(is_twin) {
        return Some(twin);
    }
    let mut home = named.unwrap_or(current);
    // It provably follows some other line, so the start of its history is missing.
    let is_orphan = named.is_none() && line.is_intact() && parent(home).is_some_and(Line::is_intact);
    if is_orphan || branches[home].line(revision).is_some() {
        let shared = match (is_orphan, skipped) {
            (false, _) => revision,
            (true, 0) => 1,
            (true, _) => revision.saturating_sub(skipped).max(1),
        };
        if branches.len() >= MOST {
            return None;
        }
        branches.push(Branch(branches[home].0[..shared as usize].to_vec()));
        home = branches.len() - 1;
    }
    branches[home].reach(revision);
    branches[home].0[revision as usize] = Some(Rc::new(line));
    Some(home)
}
