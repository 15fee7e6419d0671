//! Entries that nothing removes, for games in which the players keep secrets from each other.
//!
//! Whatever tells anybody about such a secret must leave a public line. A game marks the commands that can do so as
//! indelible, and the log then only grows, up to the last indelible step:
//!
//! - Nothing there can be amended or struck but words, since a correction would play the later actions again in private.
//! - Undo and redo change the state as ever, but leave the step's entries in place and add a *trace*.
//! - A refused claim and a look at one's own secrets change nothing, and leave a trace too.

use super::audience::Audience;
use super::call::Call;
use super::campaign::Campaign;
use super::entry::Entry;
use super::history::UndoStep;
use super::patch;
use super::reading::Source;
use super::record::{Act, Event};
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::spec::Spec;
use super::text::{listed, sentence};
use super::world::SharedWorld;

impl Campaign {
    /// The first indelible step that is `step` or comes after it. If there is one, `step` stays in the log.
    pub(super) fn seal_of(&self, step: &UndoStep) -> Option<&UndoStep> {
        let specs = self.world(Audience::Gm).specs();
        let verbs: Vec<&str> = specs.iter().filter(|spec| spec.indelible).map(|spec| spec.name).collect();
        let steps = self.history().steps();
        let place = steps.iter().rposition(|other| other.revision == step.revision)?;
        steps[place..].iter().find(|later| later.indelible || verbs.contains(&later.verb()))
    }

    /// The command that logs a player's look at their own secrets, while there are any to look at.
    pub fn look(&self) -> Option<Spec> {
        let world = self.world(Audience::Players);
        world.specs().into_iter().find(|spec| spec.is_look && world.offers(spec.name))
    }

    /// Whether a player's secrets are in play, or could be brought back into play by a redo.
    pub fn holds_sheets(&self) -> bool {
        self.look().is_some() || self.history().steps().iter().any(|step| step.withdrawn)
    }

    /// Writes a public line that nothing removes.
    pub fn leave_trace(&mut self, text: String, at: i64) -> Ruled {
        let entry = Entry { number: self.history().trace_numbers().public, text, ..Entry::default() };
        let event = Event::Trace(Act { entries: vec![entry], ..Act::default() });
        self.advance_within_limits(event, self.world(Audience::Gm).clone(), at)
    }

    /// Logs that a claim was refused, and gives the refusal that whoever made it may read. The true reason for
    /// refusing a private command quotes its player's secrets, so only its form gives that.
    pub(super) fn refuse_claim(&mut self, call: &Call, refusal: Refusal, at: i64) -> Refusal {
        let world = self.world(Audience::Players);
        let (text, refusal) = match world.spec(&call.verb).filter(Spec::is_private) {
            None => (format!("A claim is refused: {refusal}"), refusal),
            Some(spec) => {
                let reading = world.read(call, Source::Line);
                let player = reading.fields.first().and_then(|field| {
                    let word = reading.call.get(field.key).or(field.default.first().map(String::as_str))?;
                    Some(field.display(word))
                });
                let player = player.unwrap_or_default();
                let text = format!("“{}” is tried for {player}, whose sheet does not allow it.", spec.title);
                let reason =
                    format!("{player}'s sheet does not allow that. Its form, behind the curtain, says why.");
                (text, Refusal::new(RefusalKind::Claim, reason))
            }
        };
        self.leave_trace(text, at).err().unwrap_or(refusal)
    }

    /// Undoes or redoes a step that stays in the log, where it is called `label`. Secret steps above it stay as they are.
    pub(super) fn move_openly(
        &self,
        step: &UndoStep,
        label: &str,
        force: bool,
    ) -> Ruled<(Event, SharedWorld)> {
        let (present, changes) = (self.world(Audience::Gm), self.history().changes(step));
        let mut tree = self.tree().clone();
        let changes = if step.withdrawn { changes } else { patch::reversed(&changes) };
        let world = patch::apply_public(&mut tree, &changes).and_then(|()| present.with_tree(&tree));
        let world = world.map_err(|problem| Refusal::input(format!("History stops here: {problem}.")))?;

        let (numbers, secret) = (self.history().trace_numbers(), !step.seen_by(Audience::Players));
        let mut entry = Entry {
            number: if secret { numbers.secret } else { numbers.public },
            secret,
            text: sentence(&format!("{} {label}", if step.withdrawn { "Redid" } else { "Undid" })),
            ..Entry::default()
        };
        let (mut crossed, earlier) = (present.disclosures(), world.disclosures());
        crossed.retain(|disclosure| !step.withdrawn && !earlier.contains(disclosure));
        if !crossed.is_empty() {
            let reason = format!("Everybody has seen what was disclosed at {}.", listed(crossed, "and"));
            if !force {
                return Err(Refusal::new(RefusalKind::Rule, reason));
            }
            entry.notes.push(format!("The GM overrules: {reason}"));
        }
        let act = Act { entries: vec![entry], ..Act::default() };
        let event = if step.withdrawn { Event::Reinstate } else { Event::Withdraw };
        Ok((event(step.revision, act), world))
    }
}
