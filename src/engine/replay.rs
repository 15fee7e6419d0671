//! Plays recorded actions again, with their recorded dice, from an earlier state.
//!
//! Only `amend` needs this. It runs today's rules, so it first proves that they still lead to the
//! present state; if they do not, history stops with a message.

use serde_json::Value;

use super::campaign::Campaign;
use super::dice::Draw;
use super::entry::{Entry, Genre};
use super::history::{History, Step, StepKind};
use super::patch;
use super::reading::Source;
use super::record::Act;
use super::refusal::{Refusal, Ruled};
use super::turn::{Occasion, Supply};
use super::world::Shared;

/// The state just before the step at `place`.
pub fn state_before(campaign: &Campaign, present: &Shared, place: usize) -> Ruled<Shared> {
    let (history, steps) = (campaign.history(), campaign.history().steps());
    let stop = |why: &str| Refusal::input(format!("History stops before that entry: {why}."));
    let start = start_of(steps, place);
    if steps[start..].iter().any(|step| step.kind == StepKind::Base) {
        return Err(stop("the campaign was recovered since"));
    }
    let mut tree = campaign.tree().clone();
    for step in steps[start..].iter().rev() {
        let changes = patch::reversed(&history.record(step.revision).changes);
        patch::apply(&mut tree, &changes).map_err(|_| stop("the journal does not lead back to it"))?;
    }
    keep_generators(&mut tree, campaign.tree());
    let mut world = present.with_tree(&tree).map_err(|problem| stop(&problem))?;
    let mut before = world.clone();
    let differs = || stop("this version's rules would play the later actions differently");
    for (at, step) in steps.iter().enumerate().skip(start) {
        if at == place {
            before = world.clone();
        }
        world = again(history, step, &world, history.act(step), false).map_err(|_| differs())?.world;
    }
    if world.tree() == *campaign.tree() { Ok(before) } else { Err(differs()) }
}

/// Reversing an amendment's patch gives the past as it was first played, so a replay has to begin
/// before everything that a later amendment changed.
fn start_of(steps: &[Step], place: usize) -> usize {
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

/// Dice that were rolled stay rolled: a replay goes on from the generators as they are now.
fn keep_generators(past: &mut Value, present: &Value) {
    past["dice"] = present["dice"].clone();
    past["secrets"]["dice"] = present["secrets"]["dice"].clone();
}

pub struct Replayed {
    pub world: Shared,
    pub act: Act,
    /// Entries that the action did not make the first time, and so have no number.
    pub unplaced: Vec<Entry>,
}

/// Plays `act` in the place of `step`. Its entries keep their numbers and are marked if they change.
pub fn again(history: &History, step: &Step, world: &Shared, mut act: Act, refit: bool) -> Ruled<Replayed> {
    let mut next = world.clone();
    let mut fresh: Vec<Entry> = Vec::new();
    match step.kind {
        StepKind::Base | StepKind::Amend => return Ok(Replayed { world: next, act, unplaced: fresh }),
        _ if act.struck => {}
        StepKind::Edit => {
            let mut tree = world.tree();
            let changes = history.record(step.revision).changes;
            next = patch::apply(&mut tree, &changes)
                .and_then(|()| world.with_tree(&tree))
                .map_err(|_| Refusal::input("It is a hand edit of values that this correction changes."))?;
            fresh.clone_from(&act.entries);
        }
        StepKind::Act => {
            if refit {
                forget_typed_dice(world, &mut act);
            }
            let reading = world.read(&act.call, Source::Line).complete()?;
            let number =
                |secret: bool| act.entries.iter().find(|e| e.secret == secret).map_or(0, |e| e.number);
            let dice = std::mem::take(&mut act.dice);
            let supply = if refit { Supply::Refit(dice) } else { Supply::Recorded(dice) };
            let numbers = (number(false), number(true));
            let occasion = Occasion { revision: step.revision, numbers, played: act.played, supply };
            let outcome;
            (next, outcome) = world.reduce(&reading, occasion)?;
            act.dice = outcome.draws;
            fresh.extend(outcome.public.into_iter().chain(outcome.secret));
        }
    }
    for old in &mut act.entries {
        let mut new = match fresh.iter().position(|entry| entry.secret == old.secret) {
            Some(place) => fresh.remove(place),
            None => Entry { genre: Genre::Struck, text: "Struck out.".to_owned(), ..Entry::default() },
        };
        (new.number, new.secret, new.amended) = (old.number, old.secret, old.amended);
        new.amended = new.genre != Genre::Struck && (old.amended || new.to_string() != old.to_string());
        *old = new;
    }
    Ok(Replayed { world: next, act, unplaced: fresh })
}

/// Typed faces are also among the recorded dice, where a refit can trim them or add to them.
fn forget_typed_dice(world: &Shared, act: &mut Act) {
    let fields = world.read(&act.call, Source::Line).fields;
    for key in act.dice.iter().map(Draw::key) {
        act.call.remove(key);
        for count in fields.iter().filter(|field| field.rival == Some(key)) {
            act.call.remove(count.key);
        }
    }
}
