//! Undo and redo. They apply the patches that the journal recorded, so they rerun no public rule.
//!
//! While the veil is down they pass over secret steps, and must behave alike whether or not there are any.
//! The secret steps above the one that moves are therefore lifted off and tried again afterwards. One that
//! can no longer stand, such as the answer to a mystery that was just undone, goes along with the moved step
//! and returns when that step does.

use serde_json::Value;

use super::audience::Audience;
use super::history::{History, UndoStep, UndoStepKind};
use super::patch::{self, Patch};
use super::record::{Event, Restack};
use super::refusal::{Refusal, Ruled};
use super::replay;
use super::world::SharedWorld;

/// What an undo or a redo comes to.
pub struct Moved<'a> {
    pub event: Event,
    pub world: SharedWorld,
    /// The secret steps that went along.
    pub along: Vec<&'a UndoStep>,
}

/// Undoes or redoes `step`, in the state `present` whose tree is `tree`.
pub fn apply<'a>(
    history: &'a History,
    present: &SharedWorld,
    tree: &Value,
    step: &'a UndoStep,
    undo: bool,
) -> Ruled<Moved<'a>> {
    let stop = |problem: String| Refusal::input(format!("History stops here: {problem}."));
    let (above, own) = (history.secrets_above(step.revision, undo), history.changes(step));
    let mut tree = tree.clone();
    for secret in above.iter().rev() {
        patch::apply_public(&mut tree, &patch::reversed(&history.changes(secret))).map_err(stop)?;
    }
    let mut standing = Vec::new();
    let mut world = if undo {
        patch::apply_public(&mut tree, &patch::reversed(&own)).map_err(stop)?;
        present.with_tree(&tree).map_err(stop)?
    } else {
        let before = present.with_tree(&tree).map_err(stop)?;
        let after = if step.seen_by(Audience::Players) {
            patch::apply_public(&mut tree, &own).and_then(|()| present.with_tree(&tree)).map_err(stop)?
        } else {
            let gone = || stop("that secret rests on something that has been undone".to_owned());
            carried(history, step, &before).ok_or_else(gone)?
        };
        let changes = patch::diff(&before.tree(), &after.tree());
        standing.extend((changes != own).then_some((step.revision, Some(changes))));
        after
    };

    let mut secrets: Vec<&UndoStep> = above.iter().chain(step.along()).collect();
    if secrets.is_empty() && standing.is_empty() {
        let event = if undo { Event::Undo(step.revision) } else { Event::Redo(step.revision) };
        return Ok(Moved { event, world, along: secrets });
    }
    secrets.sort_by_key(|secret| secret.revision);
    let mut along = Vec::new();
    for secret in secrets {
        if secret.is_words() {
            standing.push((secret.revision, None));
        } else if let Some(next) = carried(history, secret, &world) {
            let changes = patch::diff(&world.tree(), &next.tree());
            standing.push((secret.revision, Some(changes).filter(|new| *new != history.changes(secret))));
            world = next;
        } else {
            along.push(secret);
        }
    }
    Ok(Moved { event: Event::Restack(Restack { target: step.revision, undo, standing }), world, along })
}

/// The state after the secret `step` is taken in `world`, if it can be and is still a secret there.
fn carried(history: &History, step: &UndoStep, world: &SharedWorld) -> Option<SharedWorld> {
    let patched = |world: &SharedWorld, changes: &Patch| {
        let mut tree = world.tree();
        patch::apply(&mut tree, changes).ok()?;
        world.with_tree(&tree).ok()
    };
    let changes = history.changes(step);
    // Neither a replay nor the rest of a patch moves the generator on. It stays where it is if it has been reseeded.
    let rolled = |world: SharedWorld| patched(&world, &changes.only(patch::is_generator)).unwrap_or(world);
    if step.kind != UndoStepKind::Act {
        return patched(world, &changes.only(|path| !patch::is_generator(path))).map(rolled);
    }
    let Event::Act(act) = history.record(step.revision).event else { return None };
    let replayed = replay::again(step, world, act, false).ok()?;
    replayed.is_secret_in(world).then(|| rolled(replayed.world))
}
