//! Where an evening ends in the history, and the campaign as it stood there.

use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::entry::EntryKind;
use crate::engine::history::{UndoStep, UndoStepKind};
use crate::engine::replay::Past;
use crate::engine::shell::evening::CLOSE;
use crate::engine::shell::narration::SAY;
use crate::engine::world::SharedWorld;
use crate::store::rebuild;

fn stands_as(step: &UndoStep, genre: EntryKind) -> bool {
    !step.withdrawn && step.entries(Audience::Players).any(|entry| entry.genre == genre)
}

pub fn opens(step: &UndoStep) -> bool {
    stands_as(step, EntryKind::Evening)
}

pub fn closes(step: &UndoStep) -> bool {
    step.verb() == CLOSE.name && stands_as(step, EntryKind::Event)
}

/// The count of steps up to the end of an evening, if there was such an evening. It ends with its close and with what
/// sums it up straight afterwards, such as an award. Secret steps never move that end.
pub fn end_of(campaign: &Campaign, evening: usize) -> Option<usize> {
    let steps = campaign.history().steps();
    let mut openings = (0..steps.len()).filter(|place| opens(&steps[*place])).skip(evening.checked_sub(1)?);
    let (start, next) = (openings.next()?, openings.next().unwrap_or(steps.len()));
    let Some(close) = (start..next).find(|place| closes(&steps[*place])) else { return Some(next) };
    let aftermath = campaign.world(Audience::Players).about().aftermath;
    let sums_up = |step: &UndoStep| {
        step.kind == UndoStepKind::Amend || step.verb() == SAY.name || aftermath.contains(&step.verb())
    };
    let public = (close + 1..next).filter(|place| steps[*place].seen_by(Audience::Players));
    Some(public.take_while(|place| sums_up(&steps[*place])).last().unwrap_or(close) + 1)
}

/// The campaign after its first `steps`, as they have since been corrected. If the journal does not lead back there, as
/// after a recovery by Seneschal 0.1.0, it is the campaign as it was saved at the time.
pub fn world(campaign: &Campaign, steps: usize, audience: Audience) -> Option<SharedWorld> {
    if steps == campaign.history().steps().len() {
        return Some(campaign.world(audience).clone());
    }
    let history = campaign.history();
    let as_saved = |_| rebuild::typed(&rebuild::tree_at(history, history.steps()[steps].revision - 1)?);
    let past = Past::before(history, campaign.world(Audience::Gm), campaign.tree(), steps);
    let world = past.map(|past| past.world).or_else(as_saved).ok()?;
    Some(match audience {
        Audience::Players => world.veiled(),
        Audience::Gm => world,
    })
}
