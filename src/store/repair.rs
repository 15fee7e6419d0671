//! Making a whole history of one that has holes.
//!
//! Every line records its changes both ways, so the state just after a hole can be reached backwards from any
//! later saved state. The difference across the hole then stands in for the lost line: only its words are gone,
//! and undo works throughout. Where no later state survives, the later lines are applied as far as they fit.

use std::collections::BTreeMap;

use serde_json::Value;

use super::branch::Branch;
use super::rebuild;
use super::snapshot::Snapshot;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::history::History;
use crate::engine::line::Line;
use crate::engine::patch::{self, Patch};
use crate::engine::record::{Act, Event, Record};
use crate::engine::text::{clip, count};

/// A run of lines that are missing.
#[derive(Clone)]
pub struct Loss {
    /// The revision of the first.
    pub revision: u64,
    lines: u64,
    /// The public entry before them, in brief.
    after: Option<String>,
    /// The number that the next public entry would have had, and that of the next one which survives.
    numbers: (u32, Option<u32>),
    /// The sheets hold what those lines did.
    restored: bool,
}

impl Loss {
    /// What is gone, in words that give no secret away.
    pub fn told(&self) -> String {
        let place =
            self.after.as_ref().map_or("at the beginning".to_owned(), |entry| format!("after {entry}"));
        let log = match self.numbers {
            (first, Some(next)) if next == first + 1 => format!("Entry {first} is missing from the log."),
            (first, Some(next)) if next > first => {
                format!("Entries {first} to {} are missing from the log.", next - 1)
            }
            (_, Some(_)) => "The players' log lacks nothing.".to_owned(),
            (first, None) => format!("The log lacks whatever was written from entry {first} on."),
        };
        let sheets = match self.restored {
            true => "The sheets are whole.",
            false => "The sheets lack whatever was done there, and anything that was built on it.",
        };
        format!("The record of {} is gone, {place}. {log} {sheets}", count(self.lines, "action", "actions"))
    }
}

/// The first state at or after a break that can be reached backwards from a saved one.
struct Foothold {
    revision: u64,
    tree: Value,
    /// The revision of the saved state. The lines up to it are known to apply.
    saved_at: u64,
}

fn foothold(branch: &Branch, saved: &BTreeMap<u64, &Snapshot>, from: u64) -> Option<Foothold> {
    let (saved_at, state) = saved.range(from..branch.next_revision()).next()?;
    let mut found = Foothold { revision: *saved_at, tree: state.world.tree(), saved_at: *saved_at };
    while found.revision > from
        && let Some(line) = branch.line(found.revision)
        && let Some(earlier) = applied(&found.tree, &patch::reversed(&line.record.changes))
    {
        found.tree = earlier;
        found.revision -= 1;
    }
    Some(found)
}

fn applied(tree: &Value, changes: &Patch) -> Option<Value> {
    let mut tree = tree.clone();
    patch::apply(&mut tree, changes).ok().map(|()| tree)
}

fn first_public_number(line: &Line) -> Option<u32> {
    let (Event::Act(act)
    | Event::Amend(act, _)
    | Event::Trace(act)
    | Event::Withdraw(_, act)
    | Event::Reinstate(_, act)) = &line.record.event
    else {
        return None;
    };
    act.entries.iter().find(|entry| !entry.secret).map(|entry| entry.number)
}

/// The step that a lost line undid, if the line after it shows that it was an undo.
fn undone(history: &History, next: Option<&Line>) -> Option<u64> {
    let (step, next) = (history.to_undo(Audience::Gm)?, next?);
    let number = step.entries(Audience::Players).next().map(|entry| entry.number);
    let is_redone = matches!(next.record.event, Event::Redo(target) if target == step.revision);
    (is_redone || (number.is_some() && number == first_public_number(next))).then_some(step.revision)
}

/// A history with a line for every revision of `branch`, and what it lacks. `saved` are states of that history.
/// There is none if no whole state survives, in the first line or elsewhere.
pub fn mend(branch: &Branch, saved: &[&Snapshot]) -> Option<(History, Vec<Loss>)> {
    let saved: BTreeMap<u64, &Snapshot> = saved.iter().map(|state| (state.revision, *state)).collect();
    let (mut history, mut losses) = (History::default(), Vec::<Loss>::new());
    let (mut tree, mut at) = (Value::Null, 0);
    let (mut ahead, mut trusted): (Option<Foothold>, Option<u64>) = (None, None);
    for revision in 0..branch.next_revision() {
        let line = branch.line(revision);
        if line.is_none() {
            note_loss(&mut losses, branch, &history);
        }
        let mut next = line.and_then(|line| applied(&tree, &line.record.changes));
        let is_exact =
            line.zip(next.as_ref()).is_some_and(|(line, next)| patch::checksum(next) == line.record.checksum);
        let mut is_true = is_exact || (next.is_some() && trusted >= Some(revision));
        if !is_true {
            ahead = ahead
                .filter(|ahead| ahead.revision >= revision)
                .or_else(|| foothold(branch, &saved, revision));
            next = match &ahead {
                Some(ahead) if ahead.revision == revision || tree.is_null() => {
                    is_true = ahead.revision == revision;
                    trusted = is_true.then_some(ahead.saved_at);
                    Some(ahead.tree.clone())
                }
                _ => next.filter(|next| rebuild::typed(next).is_ok()),
            };
        }
        losses.iter_mut().for_each(|loss| loss.restored |= is_true);
        let next = Some(next.unwrap_or_else(|| tree.clone())).filter(|next| !next.is_null())?;
        at = line.map(|line| line.record.at).or(saved.get(&revision).map(|state| state.at)).unwrap_or(at);
        match line {
            Some(line) if is_exact && (!line.is_marked() || line.record.follows == history.last_mark()) => {
                history.push(line.clone())
            }
            _ => history.push(rewritten(branch, &history, [&tree, &next], at)),
        }
        tree = next;
    }
    Some((history, losses)).filter(|(history, _)| history.next_revision() > 0)
}

fn note_loss(losses: &mut Vec<Loss>, branch: &Branch, history: &History) {
    let revision = history.next_revision();
    match losses.last_mut() {
        Some(loss) if loss.revision + loss.lines == revision => loss.lines += 1,
        // The first line holds only the empty campaign, which can be had back from the second.
        _ if revision == 0 => {}
        _ => {
            let last = history.entries(Audience::Players).next_back();
            let next =
                branch.0[revision as usize..].iter().flatten().find_map(|line| first_public_number(line));
            losses.push(Loss {
                revision,
                lines: 1,
                after: last.map(|entry| format!("entry {}, “{}”", entry.tag(), clip(&entry.text, 50))),
                numbers: (history.next_numbers().public, next),
                restored: false,
            });
        }
    }
}

/// The next line of `history`, made to lead from one tree to the other. It keeps the words of the branch's own.
fn rewritten(branch: &Branch, history: &History, [before, after]: [&Value; 2], at: i64) -> Line {
    let revision = history.next_revision();
    let (old, differences) = (branch.line(revision), patch::diff(before, after));
    let event = match (old, undone(history, branch.line(revision + 1))) {
        (Some(old), _) => old.record.event.clone(),
        _ if revision == 0 => Event::Base,
        (_, Some(step)) => Event::Undo(step),
        _ if differences.is_empty() => Event::Lost,
        _ => Event::Edit(Act { call: Call::named("the lost action"), ..Act::default() }),
    };
    Line::new(Record {
        revision,
        at,
        changes: if matches!(event, Event::Base) { Patch::whole(after) } else { differences },
        event,
        checksum: patch::checksum(after),
        follows: history.last_mark(),
        mark: old.map_or(0, |old| old.record.mark),
    })
}
