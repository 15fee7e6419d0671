//! `amend` and `strike`: correcting an earlier action while later dice and text stay.
//!
//! This file finds the entry and describes the form. `plan` replays the later actions, and `outcome` says what
//! came of it. Going back takes time in a long campaign, so reading a correction never does it: until a preview
//! or the correction itself has gone back, the fields are described from the present state.

mod outcome;
mod plan;

use std::sync::Arc;

pub use self::outcome::{prepare, preview, standing_entry};
use super::arg::Arg;
use super::args::Args;
use super::audience::Audience;
use super::call::Call;
use super::campaign::{Campaign, Rewound};
use super::entry::Entry;
use super::field::{Field, Kind};
use super::history::{UndoStep, UndoStepKind};
use super::reading::{Reading, Source};
use super::record::Event;
use super::refusal::{Refusal, Ruled};
use super::replay::Past;
use super::spec::{Frame, Spec};
use super::text::clip;
use super::world::SharedWorld;

pub const ENTRY: Arg<String> = Arg::new("entry");

pub(super) const fn correction(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).group("Corrections").topic("corrections")
}

pub const AMEND: Spec =
    correction("amend", "Amend", "Corrects an earlier action or narration. Later dice and text stay.")
        .key('a')
        .frame(Frame::Screen)
        .slow();
pub const STRIKE: Spec =
    correction("strike", "Strike out", "Removes an earlier action. Later dice and text stay.")
        .key('X')
        .frame(Frame::Screen)
        .slow();

/// Whether the call is about an entry of the log.
pub fn is_correction(call: &Call) -> bool {
    call.is_to(AMEND) || call.is_to(STRIKE)
}

/// The entry that a correction names.
struct Target<'a> {
    campaign: &'a Campaign,
    place: usize,
    step: &'a UndoStep,
    entry: &'a Entry,
    gm_only: bool,
}

impl<'a> Target<'a> {
    fn of(campaign: &'a Campaign, call: &Call, audience: Audience) -> Ruled<Self> {
        let (history, tag) = (campaign.history(), call.word(ENTRY).unwrap_or_default());
        let missing = || Refusal::input(format!("There is no entry {}.", clip(tag, 20))).at(ENTRY);
        let (place, entry) = history.find(audience, tag).ok_or_else(missing)?;
        let step = &history.steps()[place];
        if let Some(seal) = campaign.seal_of(step).filter(|_| !step.is_words()) {
            return Err(Refusal::input(match step.kind {
                UndoStepKind::Trace => format!("Entry {tag} stays in the log for good."),
                _ if seal.revision == step.revision => format!(
                    "Entry {tag} bears on a player's own secrets, so it cannot be changed. Undo takes it back openly."
                ),
                _ => format!(
                    "Entry {tag} cannot be changed, since later play bears on a player's own secrets."
                ),
            }));
        }
        if step.kind != UndoStepKind::Act {
            return Err(Refusal::input(format!(
                "Entry {tag} is itself a correction. Amend the original again."
            )));
        }
        let spec = campaign.world(Audience::Gm).spec(step.verb());
        let gm_only = spec.is_some_and(|spec| spec.is_gm_only());
        if gm_only && audience == Audience::Players {
            return Err(Refusal::veiled());
        }
        Ok(Self { campaign, place, step, entry, gm_only })
    }

    /// The past from this entry on, if it is at hand.
    fn known_past(&self) -> Option<Ruled<Arc<Past>>> {
        let rewound = self.campaign.rewound();
        rewound.as_ref().filter(|rewound| rewound.place == self.place).map(|rewound| rewound.past.clone())
    }

    /// The past from this entry on. Nothing depends on words alone, so for them it is the entry by itself.
    fn past(&self) -> Ruled<Arc<Past>> {
        self.known_past().unwrap_or_else(|| {
            let (history, present) = (self.campaign.history(), self.campaign.world(Audience::Gm));
            let past = match self.step.is_words() {
                true => Ok(Past::of_words(history, present, self.step)),
                false => Past::before(history, present, self.campaign.tree(), self.place),
            };
            let past = past.map(Arc::new);
            *self.campaign.rewound() = Some(Rewound { place: self.place, past: past.clone() });
            past
        })
    }

    /// The entry's call and the state to describe its fields in, as well as they are known without going back.
    fn original(&self) -> (Call, SharedWorld) {
        if let Some(Ok(past)) = if self.step.is_words() { Some(self.past()) } else { self.known_past() } {
            return (past.steps[0].act.call.clone(), past.world.clone());
        }
        let first = match self.campaign.history().record(self.step.revision).event {
            Event::Act(act) => act.call,
            _ => Call::named(self.step.verb()),
        };
        (first, self.campaign.world(Audience::Gm).clone())
    }
}

/// Goes back to the entry that `call` names, so that reading the correction gives its true fields.
fn rewind(campaign: &Campaign, call: &Call, audience: Audience) {
    let _ = Target::of(campaign, call, audience).map(|target| target.past());
}

/// Whether the fields that [`read`] gives are final, and not yet to be described from the past.
pub fn is_rewound(campaign: &Campaign, call: &Call, audience: Audience) -> bool {
    Target::of(campaign, call, audience).ok().is_none_or(|target| target.known_past().is_some())
}

/// The fields are those of the action behind the entry, with its words for defaults.
pub fn read(campaign: &Campaign, call: &Call, source: Source, audience: Audience) -> Reading {
    let target = Target::of(campaign, call, audience);
    let original = target.as_ref().ok().filter(|_| call.is_to(AMEND)).map(|target| {
        let (call, world) = target.original();
        (call, if audience == Audience::Gm { world } else { world.veiled() })
    });
    let tag = call.word(ENTRY).filter(|_| target.is_err() && call.is_to(AMEND));
    let barred = tag.and_then(|tag| campaign.history().find(audience, tag));
    let describe = |args: &Args| {
        let mut fields = vec![Field::name(ENTRY, "Entry", "Its number in the log.").subject()];
        if let Some((old, world)) = &original {
            fields.extend(world.fields(&old.verb, args).into_iter().map(|field| prefilled(field, old, call)));
        }
        if let Some((place, _)) = barred {
            // Its words are still understood, so that a line is told why it is refused.
            let verb = campaign.history().steps()[place].verb();
            let own = campaign.world(Audience::Players).fields(verb, args).into_iter();
            fields.extend(own.map(|field| Field { subject: false, verbatim: false, shown: false, ..field }));
        }
        fields.extend(plan::decision_fields());
        fields
    };
    let mut reading = Reading::new(call, source, &describe);
    let refusal = target.and_then(|target| target.known_past().transpose()).err();
    if refusal.is_some() && reading.call.word(ENTRY).is_some() {
        reading.fault = refusal;
    }
    reading
}

fn prefilled(mut field: Field, old: &Call, amendment: &Call) -> Field {
    let replaced = field.rival.is_some_and(|rival| amendment.get(rival).is_some());
    if old.get(field.key).is_some() && !replaced {
        field.default = old.all(field.key);
    }
    field.shown |= old.get(field.key).is_some();
    field.shown &= !matches!(field.kind, Kind::Document(_));
    Field { subject: false, pinned: false, verbatim: false, suggested: None, ..field }
}
