//! Making a campaign of a whole history, and telling how a saved state is related to one.
//!
//! The journal is the truth. A saved state spares replaying it, and may hold a hand edit.

use serde_json::Value;

use super::CAMPAIGN;
use super::snapshot::Snapshot;
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::history::{History, UndoStepKind};
use crate::engine::patch::{self, Patch};
use crate::engine::world::SharedWorld;
use crate::games;

/// The campaign of whichever game `tree` is a sound state of.
pub fn typed(tree: &Value) -> Result<SharedWorld, String> {
    let found = games::all().iter().find_map(|game| game.with_tree(tree).ok());
    found.ok_or_else(|| "its lines lead to no sound state".to_owned())
}

/// The state after `revision`, in the shape in which the journal wrote it.
pub fn tree_at(history: &History, revision: u64) -> Result<Value, String> {
    let base =
        history.steps().iter().rfind(|step| step.kind == UndoStepKind::Base && step.revision <= revision);
    let lines = base.ok_or("its first line is missing")?.revision..=revision;
    roll(history, Value::Null, lines.clone()).or_else(|_| {
        // Format 1 recorded no upgrade, so its lines may go on in a newer shape than they began in.
        lines.into_iter().try_fold(Value::Null, |tree, at| {
            roll(history, tree.clone(), at..=at)
                .or_else(|problem| roll(history, typed(&tree).map_err(|_| problem)?.tree(), at..=at))
        })
    })
}

fn roll(history: &History, mut tree: Value, lines: std::ops::RangeInclusive<u64>) -> Result<Value, String> {
    for at in lines {
        patch::apply(&mut tree, &history.record(at).changes)
            .map_err(|problem| format!("line {} does not follow from those before it: {problem}", at + 1))?;
    }
    Ok(tree)
}

/// The campaign at the end of `history`. If the journal is in an older format or shape, an upgrade is added to it.
/// A `saved` state of the same history spares replaying the lines before it.
pub fn resume(history: History, saved: Option<&Snapshot>) -> Result<Campaign, String> {
    let last = history.next_revision().checked_sub(1).ok_or("it is empty")?;
    let line = history.line(last);
    let (world, written) =
        match saved.filter(|saved| history.checksum(saved.revision) == Some(saved.checksum)) {
            Some(saved) if saved.revision == last => (saved.world.clone(), None),
            Some(saved) => {
                let tree = roll(&history, saved.world.tree(), saved.revision + 1..=last)?;
                (saved.world.with_tree(&tree)?, Some(tree))
            }
            None => tree_at(&history, last).and_then(|tree| Ok((typed(&tree)?, Some(tree))))?,
        };
    let mut campaign = Campaign::resume(world, history);
    let is_recorded = |tree: &Value| patch::checksum(tree) == line.record.checksum;
    if line.is_marked()
        && written.as_ref().is_some_and(|tree| !is_recorded(tree) && !is_recorded(campaign.tree()))
    {
        return Err("its lines do not lead to the state that the last one records".to_owned());
    }
    if !line.is_marked() || written.as_ref().is_some_and(|tree| tree != campaign.tree()) {
        campaign.upgrade(&written.unwrap_or_else(|| campaign.tree().clone()));
    }
    Ok(campaign)
}

/// How a saved state is related to a history.
pub enum Relation {
    /// The history passed through it.
    Held,
    /// It was saved from this history, as this state, and then changed by hand.
    Edited(SharedWorld),
    /// It is later than the history's end, and nothing shows that it belongs to another.
    Ahead,
    /// It belongs to another history.
    Foreign,
}

pub fn relation(state: &Snapshot, history: &History) -> Result<Relation, String> {
    let differs = |(revision, mark): &(u64, u32)| history.mark(*revision).is_some_and(|own| own != *mark);
    if state.revision >= history.next_revision() {
        return Ok(if state.trail.iter().any(differs) { Relation::Foreign } else { Relation::Ahead });
    }
    // A hand edit that has been adopted stands in the next line, or in the one after an upgrade.
    let is_adopted = |at: u64| {
        history.checksum(at) == Some(state.checksum)
            && history.step(at).is_some_and(|step| step.kind == UndoStepKind::Edit)
    };
    if history.checksum(state.revision) == Some(state.checksum)
        || (1..=2).any(|n| is_adopted(state.revision + n))
    {
        return Ok(Relation::Held);
    }
    if state.trail.first().is_some_and(differs) {
        return Ok(Relation::Foreign);
    }
    let saved = typed(&tree_at(history, state.revision)?)?;
    // Without a trail, only a state at the very end of a journal of its own format can be trusted to be an edit.
    let is_latest = state.revision + 1 == history.next_revision()
        && history.line(state.revision).is_marked() == (state.format > 1);
    Ok(match () {
        () if saved.tree() == state.world.tree() => Relation::Held,
        () if saved.about().id != state.world.about().id => Relation::Foreign,
        () if state.trail.is_empty() && is_other_play(history, &saved.tree(), &state.world.tree()) => {
            Relation::Foreign
        }
        () if is_latest || !state.trail.is_empty() => Relation::Edited(saved),
        () => Relation::Foreign,
    })
}

/// Whether a state without a trail shows signs of other play than the history's, which ends on `own`: its dice have
/// been rolled otherwise, or it lacks the history's last change. Nobody edits a file in either way.
fn is_other_play(history: &History, own: &Value, other: &Value) -> bool {
    let fits = |changes: &Patch| patch::apply(&mut other.clone(), changes).is_ok();
    let last =
        history.steps().iter().rev().map(|step| history.changes(step)).find(|changes| !changes.is_empty());
    !patch::diff(own, other).only(patch::is_generator).is_empty()
        || last.is_some_and(|last| fits(&last) && !fits(&patch::reversed(&last)))
}

/// Whether players could tell the two states apart.
pub fn differ_in_public(one: &SharedWorld, other: &SharedWorld) -> bool {
    one.veiled().tree() != other.veiled().tree()
}

/// Makes the hand edit that turned `saved` into `edited` the campaign's next step, if it fits the present state.
pub fn adopt_edit(campaign: &mut Campaign, saved: &SharedWorld, edited: &Snapshot) -> Option<()> {
    let mut tree = campaign.tree().clone();
    patch::apply(&mut tree, &patch::diff(&saved.tree(), &edited.world.tree())).ok()?;
    let world = campaign.world(Audience::Gm).with_tree(&tree).ok()?;
    campaign.adopt(world, "the hand edit", &format!("{CAMPAIGN} was edited outside Seneschal."), edited.at);
    Some(())
}
