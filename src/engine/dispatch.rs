//! What a call does to a campaign. Most go to the reducer; undo, redo and the corrections work on the history.

use super::arg::Arg;
use super::audience::Audience;
use super::call::Call;
use super::campaign::Campaign;
use super::entry::{Entry, EntryKind};
use super::field::Field;
use super::history::UndoStep;
use super::id::Id;
use super::reading::{Reading, Source};
use super::record::{Act, Event};
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::shell::narration;
use super::spec::{Secrecy, Spec};
use super::text::{clip, listed, sentence};
use super::turn::Context;
use super::view::Preview;
use super::world::SharedWorld;
use super::{amend, undo};

pub const UNDO: Spec = amend::correction("undo", "Undo", "Takes back the last action.").hint('u', "undo");
pub const REDO: Spec = amend::correction("redo", "Redo", "Restores what undo took back.").key('U');
const PUBLISH: Spec = Spec::new("publish", "Publish a secret note", "Repeats a secret entry to the table.")
    .group("Secrets")
    .topic("secrets")
    .gm_only();

const ENTRY: Arg<String> = amend::ENTRY;

/// What arrives with an action beside its words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// Seconds since 1970.
    pub at: i64,
    /// Seconds of play that the clock has not counted yet.
    pub played: u32,
    /// The seat that asked for it.
    pub by: Option<Id>,
}

/// What an action did, in words fit for the audience that asked for it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub entries: Vec<Entry>,
    pub message: String,
    /// What else happened, for the GM's eyes alone.
    pub aside: Option<String>,
    /// The revision of the step that it undid or redid.
    pub moved: Option<u64>,
}

impl Campaign {
    pub fn specs(&self) -> Vec<Spec> {
        self.world(Audience::Gm)
            .specs()
            .into_iter()
            .chain([UNDO, REDO, amend::AMEND, amend::STRIKE, PUBLISH])
            .collect()
    }

    pub fn spec(&self, verb: &str) -> Option<Spec> {
        self.specs().into_iter().find(|spec| spec.name == verb)
    }

    pub fn read(&self, call: &Call, source: Source, audience: Audience) -> Reading {
        if amend::is_correction(call) {
            amend::read(self, call, source, audience)
        } else if call.is_to(PUBLISH) {
            let entry = Field::name(ENTRY, "Entry", "Its number in the log, such as S3.").subject();
            Reading::new(call, source, &|_| vec![entry.clone()])
        } else {
            self.world(audience).read(call, source)
        }
    }

    /// The words that the GM's secrets would give the field `key`, such as a hidden foe's numbers.
    pub fn noted(&self, call: &Call, key: &str) -> Vec<String> {
        let fields = self.world(Audience::Gm).read(call, Source::Form).fields;
        fields.into_iter().find(|field| field.key == key).map(|field| field.default).unwrap_or_default()
    }

    /// The whole preview of a slow command, which is to be worked out on another thread.
    pub fn slow_preview(&self, call: &Call, audience: Audience) -> Option<Preview> {
        if amend::is_correction(call) {
            return amend::preview(self, call, audience);
        }
        self.world(audience).preview(&call.verb, &self.read(call, Source::Form, audience).args)
    }

    /// What the call would do, and why it would be refused. Of a slow preview, it gives what is quickly had.
    pub fn dry_run(&self, reading: &Reading, audience: Audience) -> (Option<Preview>, Option<Refusal>) {
        let (world, verb) = (self.world(audience), reading.call.verb.as_str());
        if amend::is_correction(&reading.call) {
            let fault = reading.fault.clone().filter(|_| amend::is_rewound(self, &reading.call, audience));
            return (Some(amend::standing_entry(self, &reading.call, audience).unwrap_or_default()), fault);
        }
        let Some(spec) = world.spec(verb) else {
            return (None, reading.fault.clone());
        };
        // An open form must not try a claim against anybody's secrets, even with the veil lifted.
        let world = if spec.indelible && !spec.is_private() { self.world(Audience::Players) } else { world };
        let context =
            Context { revision: self.history().next_revision(), is_dry_run: true, ..Context::default() };
        let is_foreseen = |refusal: &Refusal| match refusal.kind {
            // Faces are typed one at a time, so their count is not judged until the roll.
            RefusalKind::Dice => false,
            RefusalKind::Claim => spec.is_private() && audience == Audience::Gm,
            RefusalKind::Rule | RefusalKind::Input | RefusalKind::Missing | RefusalKind::Lapsed => true,
        };
        let refusal =
            reading.fault.clone().or_else(|| world.reduce(reading, context).err().filter(is_foreseen));
        (if spec.slow { None } else { world.preview(verb, &reading.args) }, refusal)
    }

    /// The one way in. A refusal changes nothing, except that the log tells of a refused claim.
    pub fn apply(&mut self, call: &Call, audience: Audience, moment: Moment) -> Ruled<Report> {
        let secrecy = self.spec(&call.verb).map_or(Secrecy::Open, |spec| spec.secrecy);
        match (audience, secrecy) {
            (Audience::Gm, _) | (Audience::Players, Secrecy::Open | Secrecy::Player) => {
                self.dispatch(call, audience, moment)
            }
            // The GM may type a secret command while veiled, but is told nothing that players could use.
            (Audience::Players, Secrecy::Gm) => {
                let mut report = self.dispatch(call, Audience::Gm, moment).map_err(|_| Refusal::veiled())?;
                report.entries.retain(|entry| !entry.secret);
                let message = "Done. To undo it, lift the veil first: veiled, undo passes over secrets.";
                Ok(Report { message: message.to_owned(), ..report })
            }
        }
    }

    fn dispatch(&mut self, call: &Call, audience: Audience, moment: Moment) -> Ruled<Report> {
        if call.is_to(UNDO) || call.is_to(REDO) {
            self.undo_or_redo(call, audience, moment.at)
        } else if amend::is_correction(call) {
            let (event, world) = amend::prepare(self, call, audience)?;
            self.advance_within_limits(event, world, moment.at)?;
            Ok(self.report(audience))
        } else if call.is_to(PUBLISH) {
            self.publish(call, moment.at)
        } else {
            self.act(call, audience, moment)
        }
    }

    fn publish(&mut self, call: &Call, at: i64) -> Ruled<Report> {
        let tag = self.read(call, Source::Line, Audience::Gm).complete()?.args.text(ENTRY);
        let found = self.history().find(Audience::Gm, &tag).map(|(_, entry)| entry);
        let found = found.filter(|entry| entry.secret && entry.genre != EntryKind::Struck);
        let entry = found.ok_or_else(|| Refusal::input(format!("There is no secret entry {tag}.")))?;
        let text = Entry { amended: false, ..entry.clone() }.to_string();
        self.act(
            &Call::to(narration::SAY).with(narration::TEXT, text),
            Audience::Gm,
            Moment { at, ..Moment::default() },
        )
    }

    /// Whether applying `verb` puts the moment's played time on the clock. A secret action must not,
    /// or the clock would show that it happened.
    pub fn counts_time(&self, verb: &str) -> bool {
        self.world(Audience::Gm).table().is_running()
            && self.world(Audience::Gm).spec(verb).is_some_and(|spec| !spec.is_gm_only() && !spec.is_look)
    }

    /// The action is read and reduced against the whole state, so the veil never changes its result. While
    /// veiled, a refusal is worded from the public facts.
    pub(super) fn act(&mut self, call: &Call, audience: Audience, moment: Moment) -> Ruled<Report> {
        let played = if self.counts_time(&call.verb) { moment.played } else { 0 };
        let is_look = self.world(Audience::Gm).spec(&call.verb).is_some_and(|spec| spec.is_look);
        let numbers = if is_look { self.history().trace_numbers() } else { self.history().next_numbers() };
        let context =
            Context { revision: self.history().next_revision(), numbers, played, ..Context::default() };
        let attempt = |world: &SharedWorld| {
            let reading = world.read(call, Source::Line).complete()?;
            world.reduce(&reading, context.clone()).map(|reduced| (reading.call, reduced))
        };
        let (call, (world, outcome)) = match attempt(self.world(Audience::Gm)) {
            Ok(done) => done,
            Err(refusal) if refusal.kind == RefusalKind::Claim => {
                return Err(self.refuse_claim(call, refusal, moment.at));
            }
            Err(refusal) if audience == Audience::Gm || refusal.announces.is_some() => return Err(refusal),
            Err(_) => {
                return Err(attempt(self.world(Audience::Players)).err().unwrap_or_else(Refusal::veiled));
            }
        };
        // An open command may turn out to touch only a secret, and then the clock must not show it.
        if played > 0 && outcome.public.is_none() && outcome.secret.is_some() {
            return self.act(&call, audience, Moment { played: 0, ..moment });
        }
        let entries = outcome.public.into_iter().chain(outcome.secret).collect();
        let act = Act {
            call,
            played,
            dice: outcome.draws,
            entries,
            struck: false,
            indelible: outcome.indelible,
            by: moment.by,
        };
        self.advance_within_limits(
            if is_look { Event::Trace(act) } else { Event::Act(act) },
            world,
            moment.at,
        )?;
        Ok(self.report(audience))
    }

    fn report(&self, audience: Audience) -> Report {
        let step = self.history().steps().last();
        let entries = step.into_iter().flat_map(|step| step.entries(audience)).cloned().collect();
        Report { entries, ..Report::default() }
    }

    /// What undo and redo call a step: its entry, or else its command.
    pub fn label(&self, step: &UndoStep, audience: Audience) -> String {
        match step.entries(audience).next() {
            Some(entry) => format!("entry {}: {}", entry.tag(), clip(&entry.text, 60)),
            None if self.spec(step.verb()).is_some_and(|spec| spec.is_prompt) => {
                "the last answer.".to_owned()
            }
            None => format!("“{}”.", self.spec(step.verb()).map_or(step.verb(), |spec| spec.title)),
        }
    }

    fn undo_or_redo(&mut self, call: &Call, audience: Audience, at: i64) -> Ruled<Report> {
        let undo = call.is_to(UNDO);
        let (step, verb, done, back) = match undo {
            true => (self.history().to_undo(audience), "undo", "Undid", "redone"),
            false => (self.history().to_redo(audience), "redo", "Redid", "undone"),
        };
        let step = step.ok_or_else(|| Refusal::input(format!("There is nothing to {verb}.")))?;
        if step.withdrawn || (undo && self.seal_of(step).is_some()) {
            let viewer = if step.seen_by(Audience::Players) { Audience::Players } else { Audience::Gm };
            let (label, moved) = (self.label(step, viewer), Some(step.revision));
            let (event, world) = self.move_openly(step, &label, call.force)?;
            self.advance_within_limits(event, world, at)?;
            return Ok(Report { message: format!("{done} {label}"), moved, ..Report::default() });
        }
        let moved = undo::apply(self.history(), self.world(Audience::Gm), self.tree(), step, undo)
            .map_err(|refusal| if audience == Audience::Gm { refusal } else { Refusal::veiled() })?;
        let along = moved.along.iter().map(|secret| self.label(secret, Audience::Gm));
        let label = self.label(step, audience);
        let aside = (!moved.along.is_empty()).then(|| {
            let (secrets, label) = (sentence(&listed(along, "and")), sentence(&label));
            format!(
                "You {} {label} With it went {secrets} That returns if the step is {back}.",
                done.to_lowercase()
            )
        });
        let report = Report {
            message: format!("{done} {label}"),
            aside,
            moved: Some(step.revision),
            entries: Vec::new(),
        };
        let (event, world) = (moved.event, moved.world);
        self.advance(event, world, at);
        Ok(report)
    }
}
