//! Replaying everything after a corrected action.
//!
//! A later action that the correction makes impossible is never changed without the GM's word, which the
//! fields `overrule`, `refit`, `faces` and `drop` give. The exception is a secret while the veil is down: asking
//! about it would show that it exists, so it is struck out with the correction, and comes back if that is undone.

use std::collections::{HashMap, HashSet};

use super::{ENTRY, STRIKE, Target};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::audience::Audience;
use crate::engine::entry::Entry;
use crate::engine::field::Field;
use crate::engine::history::UndoStep;
use crate::engine::reading::Reading;
use crate::engine::record::Act;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::replay::{Past, Recorded, Replayed};
use crate::engine::world::SharedWorld;

pub const OVERRULE: Arg<String> = Arg::new("overrule");
pub const REFIT: Arg<String> = Arg::new("refit");
pub const DROP: Arg<String> = Arg::new("drop");
const FACES: Arg<Vec<(i32, String)>> = Arg::new("faces");
const OWN_KEYS: [&str; 5] = [ENTRY.key(), OVERRULE.key(), REFIT.key(), FACES.key(), DROP.key()];
/// In a list of entries, the word for every one that needs it.
pub const ALL: &str = "all";

pub fn decision_fields() -> [Field; 4] {
    [
        Field::text(OVERRULE, "Overrule", "Later entries to keep although a rule now forbids them, or all.")
            .extra('^'),
        Field::text(
            REFIT,
            "Refit dice",
            "Entries that keep their dice, dropping spare ones and rolling any missing, or all.",
        )
        .extra('~'),
        Field::rated(FACES.each(), "New dice", "A later entry and its new faces: 14 3,7,0.").extra('#'),
        Field::text(
            DROP,
            "Strike too",
            "Later entries to strike out as well, or all that become impossible.",
        )
        .extra('&'),
    ]
}

/// The tags that the GM listed in one field.
struct Tags(HashSet<String>);

impl Tags {
    fn of(args: &Args, arg: Arg<String>) -> Self {
        Self(
            args.text(arg)
                .split([',', ' ', '\n'])
                .filter(|tag| !tag.is_empty())
                .map(str::to_lowercase)
                .collect(),
        )
    }

    fn name(&self, step: &UndoStep) -> bool {
        !self.0.is_empty()
            && step.entries(Audience::Gm).any(|entry| self.0.contains(&entry.tag().to_lowercase()))
    }

    fn cover(&self, step: &UndoStep) -> bool {
        self.0.contains(ALL) || self.name(step)
    }
}

struct Decisions {
    overrule: Tags,
    refit: Tags,
    drop: Tags,
}

/// A later action that cannot be played as it was.
pub struct Conflict {
    pub tag: String,
    /// Its command is the GM's alone, so the reason may quote a secret.
    pub gm_only: bool,
    pub refusal: Refusal,
}

#[derive(Default)]
pub struct Plan {
    pub rewrites: Vec<(u64, Act)>,
    /// Entries whose words change, in their new form.
    pub changed: Vec<Entry>,
    pub unplaced: Vec<Entry>,
    pub conflicts: Vec<Conflict>,
    /// The entries of the secrets that are struck out unasked, as they stood.
    pub along: Vec<Entry>,
}

/// The fields of the original action that the amendment gives new words for.
pub fn changed_fields(amendment: &Reading) -> impl Iterator<Item = &Field> {
    let given = |field: &&Field| !OWN_KEYS.contains(&field.key) && amendment.call.get(field.key).is_some();
    amendment.fields.iter().filter(given)
}

fn corrected(mut act: Act, amendment: &Reading) -> Act {
    act.struck = amendment.call.is_to(STRIKE);
    for field in changed_fields(amendment) {
        act.call.set(field.key, amendment.call.all(field.key));
        act.call.remove(field.rival.unwrap_or_default());
        act.dice.retain(|draw| draw.key() != field.key && Some(draw.key()) != field.rival);
    }
    act
}

impl Decisions {
    /// Plays a step with whatever leave the GM has given for it.
    fn play(
        &self,
        recorded: &Recorded,
        step: &UndoStep,
        world: &SharedWorld,
        mut act: Act,
        force: bool,
    ) -> Ruled<Replayed> {
        act.struck |= self.drop.name(step);
        let mut refit = self.refit.name(step);
        loop {
            match recorded.play(step, world, act.clone(), refit) {
                Err(refusal) if refusal.kind == RefusalKind::Dice && !refit && self.refit.cover(step) => {
                    refit = true
                }
                Err(refusal)
                    if refusal.kind == RefusalKind::Rule
                        && !act.call.force
                        && (force || self.overrule.cover(step)) =>
                {
                    act.call.force = true
                }
                result => return result,
            }
        }
    }
}

/// Plays the campaign again from the corrected entry, and gives the state that it comes to.
pub fn make(target: &Target, amendment: &Reading, audience: Audience) -> Ruled<(Plan, SharedWorld)> {
    let (past, steps) = (target.past()?, &target.campaign.history().steps()[target.place..]);
    past.prove(steps, target.campaign.tree(), || replay(target, &past, amendment, audience))
}

fn replay(
    target: &Target,
    past: &Past,
    amendment: &Reading,
    audience: Audience,
) -> Ruled<(Plan, SharedWorld)> {
    let args = &amendment.args;
    let decisions = Decisions {
        overrule: Tags::of(args, OVERRULE),
        refit: Tags::of(args, REFIT),
        drop: Tags::of(args, DROP),
    };
    let faces: HashMap<u32, String> =
        args.list(FACES).into_iter().map(|(entry, faces)| (entry.unsigned_abs(), faces)).collect();
    let (mut world, mut plan) = (past.world.clone(), Plan::default());
    for (step, recorded) in target.campaign.history().steps()[target.place..].iter().zip(&past.steps) {
        let (old, is_target) = (&recorded.act, step.revision == target.step.revision);
        let mut act = if is_target { corrected(old.clone(), amendment) } else { old.clone() };
        if let Some(faces) = step.entries(Audience::Players).find_map(|entry| faces.get(&entry.number)) {
            act.call.set("dice", vec![faces.clone()]);
            act.call.remove("successes");
        }
        let unseen = !step.seen_by(audience);
        let replayed = match decisions.play(recorded, step, &world, act, amendment.call.force) {
            Ok(replayed) if !unseen || step.is_words() || replayed.is_secret_in(&world) => replayed,
            Err(refusal) if is_target && refusal.kind != RefusalKind::Dice => return Err(refusal),
            result => {
                if unseen {
                    plan.along.extend(old.entries.iter().cloned());
                } else if let (Err(refusal), Some(entry)) = (result, old.entries.first())
                    && (is_target || !decisions.drop.cover(step))
                {
                    // An action without an entry, such as moving the spotlight, is not worth a question.
                    let gm_only = world.spec(step.verb()).is_none_or(|spec| spec.is_gm_only());
                    plan.conflicts.push(Conflict { tag: entry.tag(), gm_only, refusal });
                }
                recorded.play(step, &world, Act { struck: true, ..old.clone() }, false)?
            }
        };
        let Replayed { world: next, act, unplaced } = replayed;
        plan.unplaced.extend(unplaced);
        if act != *old || is_target {
            let reworded = act.entries.iter().zip(&old.entries).filter(|(new, old)| !new.reads_as(old));
            plan.changed.extend(reworded.map(|(new, _)| new.clone()));
            plan.rewrites.push((step.revision, act));
        }
        world = next;
    }
    Ok((plan, if target.step.is_words() { past.world.clone() } else { world }))
}
