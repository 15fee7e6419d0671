//! Plays recorded actions again, with their recorded dice, from an earlier state.
//!
//! A replay runs today's rules. An amendment is accepted only if [`Past::prove`] shows that they still lead to
//! the present state; if they do not, history stops with a message.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::Value;

use super::dice::Draw;
use super::entry::{Entry, EntryKind, EntryNumbers};
use super::history::{History, UndoStep, UndoStepKind};
use super::patch::{self, Patch};
use super::reading::Source;
use super::record::{Act, Event};
use super::refusal::{Refusal, Ruled};
use super::turn::{Context, DiceSource};
use super::world::SharedWorld;

/// A step as its lines record it.
pub struct Recorded {
    /// Its action, as last amended.
    pub act: Act,
    changes: Patch,
    /// No rule gives its effect, so it is played by its patch. So it is with a hand edit.
    by_patch: AtomicBool,
    /// The entries that today's rules write for it when nothing has been corrected, if they are not the recorded ones.
    todays: OnceLock<Vec<Entry>>,
}

impl Recorded {
    /// Reads the lines of `steps`. An amendment's line is read once, however many of them it rewrote.
    pub fn all(history: &History, steps: &[UndoStep]) -> Vec<Self> {
        let read = |steps: &[UndoStep]| {
            steps.iter().map(|step| Self::as_first_played(history, step)).collect::<Vec<_>>()
        };
        let amended = steps.iter().filter(|step| step.written_in() != step.revision);
        let amendments: BTreeSet<u64> = amended.map(UndoStep::written_in).collect();
        let rewrites = |revision: u64| match history.record(revision).event {
            Event::Amend(_, rewrites) => {
                rewrites.into_iter().map(|(step, act)| ((revision, step), act)).collect()
            }
            _ => Vec::new(),
        };
        let (earlier, later) =
            steps.split_at(if amendments.is_empty() { steps.len() / 2 } else { steps.len() });
        let (mut all, (later, mut rewritten)) = both(
            || read(earlier),
            || (read(later), amendments.into_iter().flat_map(rewrites).collect::<HashMap<_, _>>()),
        );
        all.extend(later);
        for (step, recorded) in steps.iter().zip(&mut all) {
            if let Some(act) = rewritten.remove(&(step.written_in(), step.revision)) {
                recorded.act = act;
            }
        }
        all
    }

    fn as_first_played(history: &History, step: &UndoStep) -> Self {
        let (by_patch, todays) = (AtomicBool::new(step.kind == UndoStepKind::Edit), OnceLock::new());
        if let (UndoStepKind::Amend, Some(changes)) = (step.kind, step.kept_changes()) {
            return Self { act: Act::default(), changes: changes.clone(), by_patch, todays };
        }
        let record = history.record(step.revision);
        let act = if let Event::Act(act) | Event::Edit(act) = record.event { act } else { Act::default() };
        Self { act, changes: step.kept_changes().cloned().unwrap_or(record.changes), by_patch, todays }
    }

    /// Plays `act`, which is this step's own or a correction of it.
    pub fn play(&self, step: &UndoStep, world: &SharedWorld, act: Act, refit: bool) -> Ruled<Replayed> {
        if step.kind == UndoStepKind::Amend {
            return Ok(Replayed { world: world.clone(), act, unplaced: Vec::new() });
        }
        let is_own = act == self.act && !act.struck;
        if is_own && self.by_patch.load(Ordering::Relaxed) {
            match self.patched(world) {
                Some(world) => return Ok(Replayed { world, act, unplaced: Vec::new() }),
                None if step.kind == UndoStepKind::Edit => {
                    return Err(Refusal::input("It sets values that this correction changes."));
                }
                // The correction has changed what the patch rests on, so today's rule decides after all.
                None => {}
            }
        }
        let mut replayed = again(step, world, act, refit)?;
        // An evening that an earlier version opened without a recap is not given one that nobody heard.
        let had_no_recap =
            self.act.entries.iter().any(|entry| entry.genre == EntryKind::Evening && entry.notes.len() < 2);
        if is_own && self.todays.get().is_some_and(|todays| had_no_recap || replayed.reads_as(todays)) {
            // The words differ only because an earlier version wrote them, so they stand.
            replayed.act.entries.clone_from(&self.act.entries);
            replayed.unplaced.clear();
        }
        Ok(replayed)
    }

    /// `world` with the step's recorded changes, if they fit it.
    fn patched(&self, world: &SharedWorld) -> Option<SharedWorld> {
        let mut tree = world.tree();
        patch::apply(&mut tree, &self.changes.only(|path| !patch::is_generator(path))).ok()?;
        world.with_tree(&tree).ok()
    }
}

/// Does two things at once.
fn both<A, B: Send>(one: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let other = scope.spawn(other);
        (one(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn stop(why: &str) -> Refusal {
    Refusal::input(format!("History stops before that entry: {why}."))
}

fn rules_differ() -> Refusal {
    stop("this version's rules would play the later actions differently")
}

/// Plays steps just as they were. It also says whether it found out anything about them: that one has to be played
/// by its patch, or that today's rules word it otherwise.
fn unchanged(
    mut world: SharedWorld,
    steps: &[UndoStep],
    recorded: &[Recorded],
) -> Ruled<(SharedWorld, bool)> {
    let mut found = false;
    for (step, recorded) in steps.iter().zip(recorded) {
        let play = || recorded.play(step, &world, recorded.act.clone(), false);
        let played = play().or_else(|_| {
            // What it rested on is gone, or its rule has changed, but its effect stands all the same.
            recorded.by_patch.store(true, Ordering::Relaxed);
            found = true;
            play()
        });
        let played = played.map_err(|_| rules_differ())?;
        if !played.reads_as(&recorded.act.entries) {
            found |= recorded.todays.set(played.entries().cloned().collect()).is_ok();
        }
        world = played.world;
    }
    Ok((world, found))
}

/// Plays steps as they were, where an earlier version's rules or defaults had other effects than today's. Each step
/// that now comes out otherwise than it was recorded is played by its patch from here on. It is slow, since it
/// compares whole states.
fn as_recorded(mut world: SharedWorld, steps: &[UndoStep], recorded: &[Recorded]) -> Ruled<SharedWorld> {
    for (step, recorded) in steps.iter().zip(recorded) {
        let played =
            recorded.play(step, &world, recorded.act.clone(), false).map_err(|_| rules_differ())?.world;
        let is_original = step.kind == UndoStepKind::Act && step.written_in() == step.revision;
        let then = is_original.then(|| recorded.patched(&world)).flatten();
        world = match then.filter(|then| then.tree() != played.tree()) {
            Some(then) => {
                recorded.by_patch.store(true, Ordering::Relaxed);
                then
            }
            None => played,
        };
    }
    Ok(world)
}

/// The state before a step, and every step from that one on.
pub struct Past {
    pub world: SharedWorld,
    pub steps: Vec<Recorded>,
    /// Whether those steps lead to the present, once that has been tried.
    proof: OnceLock<Ruled>,
}

impl Past {
    /// A step of words alone, which can be played again in the present.
    pub fn of_words(history: &History, present: &SharedWorld, step: &UndoStep) -> Self {
        let steps = Recorded::all(history, std::slice::from_ref(step));
        Self { world: present.clone(), steps, proof: OnceLock::from(Ok(())) }
    }

    /// Goes back from `present`, whose tree is `tree`, to just before the step at `place`.
    pub fn before(history: &History, present: &SharedWorld, tree: &Value, place: usize) -> Ruled<Self> {
        let start = start_of(history.steps(), place);
        let steps = &history.steps()[start..];
        if steps.iter().any(|step| step.kind == UndoStepKind::Base) {
            return Err(stop("the campaign was recovered since"));
        }
        let (mut recorded, mut past) = (Recorded::all(history, steps), tree.clone());
        // Dice that were rolled stay rolled: a replay goes on from the generators as they are now.
        let reverse = |step: &Recorded| {
            patch::apply_public(
                &mut past,
                &patch::reversed(&step.changes.only(|path| !patch::is_generator(path))),
            )
        };
        let first = recorded.iter().rev().try_for_each(reverse).and_then(|()| present.with_tree(&past));
        let first = first.map_err(|_| stop("the journal does not lead back to it"))?;
        let later = recorded.split_off(place - start);
        Ok(Self { world: unchanged(first, steps, &recorded)?.0, steps: later, proof: OnceLock::new() })
    }

    /// Gives what `replay` makes of this past, if today's rules lead from it through `steps` to the `present` tree.
    /// The proof is itself a replay, so the two run side by side.
    pub fn prove<T>(&self, steps: &[UndoStep], present: &Value, replay: impl Fn() -> Ruled<T>) -> Ruled<T> {
        if let Some(proof) = self.proof.get() {
            return proof.clone().and_then(|()| replay());
        }
        let (replayed, proved) = both(&replay, || {
            let (world, found) = unchanged(self.world.clone(), steps, &self.steps)?;
            if world.tree() == *present {
                return Ok(found);
            }
            let world = as_recorded(self.world.clone(), steps, &self.steps)?;
            if world.tree() == *present { Ok(true) } else { Err(rules_differ()) }
        });
        let _ = self.proof.set(proved.clone().map(drop));
        // Only the proof finds out which steps must be played by their patches, or keep their words.
        if proved? { replay() } else { replayed }
    }
}

/// Reversing an amendment's patch gives the past as it was first played, so a replay has to begin
/// before everything that a later amendment changed.
fn start_of(steps: &[UndoStep], place: usize) -> usize {
    let mut start = place;
    for (at, step) in steps.iter().enumerate().rev() {
        if at < start {
            break;
        }
        let earliest = step.rewritten().next();
        let target = earliest.and_then(|revision| steps[..at].iter().rposition(|s| s.revision == revision));
        start = target.filter(|target| !steps[*target].is_words()).map_or(start, |target| start.min(target));
    }
    start
}

pub struct Replayed {
    pub world: SharedWorld,
    pub act: Act,
    /// Entries that the action did not make the first time, and so have no number.
    pub unplaced: Vec<Entry>,
}

impl Replayed {
    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.act.entries.iter().chain(&self.unplaced)
    }

    fn reads_as(&self, entries: &[Entry]) -> bool {
        self.entries().count() == entries.len()
            && self.entries().zip(entries).all(|(own, other)| own.reads_as(other))
    }

    /// Whether players could not tell it from `before`.
    pub fn is_secret_in(&self, before: &SharedWorld) -> bool {
        self.unplaced.iter().all(|entry| entry.secret) && self.world.veiled().tree() == before.veiled().tree()
    }
}

/// Plays `act` by its rule in the place of `step`. Its entries keep their numbers and are marked if they change.
pub fn again(step: &UndoStep, world: &SharedWorld, mut act: Act, refit: bool) -> Ruled<Replayed> {
    let mut next = world.clone();
    let mut fresh: Vec<Entry> = Vec::new();
    if !act.struck {
        if refit {
            forget_typed_dice(world, &mut act);
        }
        let reading = world.read(&act.call, Source::Line).complete()?;
        let number = |secret: bool| act.entries.iter().find(|e| e.secret == secret).map_or(0, |e| e.number);
        let recorded = std::mem::take(&mut act.dice);
        let dice = if refit { DiceSource::Refit(recorded) } else { DiceSource::Recorded(recorded) };
        let numbers = EntryNumbers { public: number(false), secret: number(true) };
        let context =
            Context { revision: step.revision, numbers, played: act.played, dice, is_dry_run: false };
        let outcome;
        (next, outcome) = world.reduce(&reading, context)?;
        act.dice = outcome.draws;
        fresh.extend(outcome.public.into_iter().chain(outcome.secret));
    }
    for old in &mut act.entries {
        let mut new = match fresh.iter().position(|entry| entry.secret == old.secret) {
            Some(place) => fresh.remove(place),
            None => Entry { genre: EntryKind::Struck, text: "Struck out.".to_owned(), ..Entry::default() },
        };
        (new.number, new.secret, new.amended) = (old.number, old.secret, old.amended);
        new.amended = new.genre != EntryKind::Struck && (old.amended || !new.reads_as(old));
        *old = new;
    }
    Ok(Replayed { world: next, act, unplaced: fresh })
}

/// Typed faces are also among the recorded dice, where a refit can trim them or add to them.
fn forget_typed_dice(world: &SharedWorld, act: &mut Act) {
    let fields = world.read(&act.call, Source::Line).fields;
    for key in act.dice.iter().map(Draw::key) {
        act.call.remove(key);
        for count in fields.iter().filter(|field| field.rival == Some(key)) {
            act.call.remove(count.key);
        }
    }
}
