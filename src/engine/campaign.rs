//! A campaign in memory: the present state and the history that led to it. Every change to it is one
//! more line of the journal.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::amend::{self, Rewound};
use super::call::Call;
use super::command::{Frame, Spec};
use super::entry::{Entry, Genre};
use super::field::{Field, Kind};
use super::history::{Audience, History, Prepared, Step};
use super::line::Line;
use super::patch::{self, Patch};
use super::reading::{Reading, Source};
use super::record::{Act, Event, Record};
use super::refusal::{Ground, Refusal, Ruled};
use super::text::{clip, listed, sentence};
use super::turn::Occasion;
use super::view::Preview;
use super::world::{FORMAT, Shared};
use super::{limits, undo};

const fn on_history(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).group("Corrections").topic("corrections")
}

/// The commands that work on the history and not on the state.
const SPECS: [Spec; 5] = [
    on_history("undo", "Undo", "Takes back the last action.").hint('u', "undo"),
    on_history("redo", "Redo", "Restores what undo took back.").key('U'),
    on_history("amend", "Amend", "Corrects an earlier action or narration. Later dice and text stay.")
        .key('a')
        .frame(Frame::Screen)
        .slow(),
    on_history("strike", "Strike out", "Removes an earlier action. Later dice and text stay.")
        .key('X')
        .frame(Frame::Screen)
        .slow(),
    Spec::new("publish", "Publish a secret note", "Repeats a secret entry to the table.")
        .group("Secrets")
        .topic("secrets")
        .gm_only(),
];

/// Time, as it arrives with an action.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// Seconds since 1970.
    pub at: i64,
    /// Seconds of play that the clock has not counted yet.
    pub played: u32,
}

/// What an action did, in words fit for the audience that asked for it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub entries: Vec<Entry>,
    pub message: String,
    /// What else happened, for the GM's eyes alone.
    pub aside: Option<String>,
}

/// A copy is cheap, and stays as it is while the original goes on.
#[derive(Clone)]
pub struct Campaign {
    world: Shared,
    veiled: Shared,
    tree: Arc<Value>,
    history: Arc<History>,
    /// The past as `amend` last saw it, since its form asks again at every key. Copies share it.
    rewound: Arc<Mutex<Option<Rewound>>>,
}

impl Campaign {
    /// Goes on from `world`, which is the state that `history` ends on.
    pub fn resume(world: Shared, history: History) -> Self {
        let (veiled, tree) = (world.veiled(), Arc::new(world.tree()));
        Self { world, veiled, tree, history: Arc::new(history), rewound: Arc::default() }
    }

    pub fn begin(world: Shared, at: i64) -> Self {
        let mut campaign = Self::resume(world, History::default());
        campaign.append(Event::Base, Patch::whole(&campaign.tree), patch::checksum(&campaign.tree), at);
        campaign
    }

    /// Records that the journal, whose lines lead to `written`, goes on in the shape of today's state. The line
    /// takes the time of the one before it, so that two laptops upgrade one save alike.
    pub fn upgrade(&mut self, written: &Value) {
        let (changes, at) = (patch::diff(written, &self.tree), self.history.time(self.revision()));
        self.append(Event::Upgrade(FORMAT), changes, patch::checksum(&self.tree), at);
    }

    pub(super) fn rewound(&self) -> MutexGuard<'_, Option<Rewound>> {
        self.rewound.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn world(&self, audience: Audience) -> &Shared {
        match audience {
            Audience::Players => &self.veiled,
            Audience::Gm => &self.world,
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn revision(&self) -> u64 {
        self.history.next_revision() - 1
    }

    pub fn tree(&self) -> &Value {
        &self.tree
    }

    pub fn specs(&self) -> Vec<Spec> {
        self.world.specs().into_iter().chain(SPECS).collect()
    }

    pub fn spec(&self, verb: &str) -> Option<Spec> {
        self.specs().into_iter().find(|spec| spec.name == verb)
    }

    pub fn read(&self, call: &Call, source: Source, audience: Audience) -> Reading {
        match call.verb.as_str() {
            "amend" | "strike" => amend::read(self, call, source, audience),
            "publish" => Reading::new(call, source, &|_| {
                vec![Field::new("entry", "Entry", Kind::Name, "Its number in the log, such as S3.").subject()]
            }),
            _ => self.world(audience).read(call, source),
        }
    }

    /// The words that the GM's secrets would give the field `key`, such as a hidden foe's numbers.
    pub fn noted(&self, call: &Call, key: &str) -> Vec<String> {
        let fields = self.world.read(call, Source::Form).fields;
        fields.into_iter().find(|field| field.key == key).map(|field| field.default).unwrap_or_default()
    }

    /// The whole preview of a slow command, which is to be worked out on another thread.
    pub fn slow_preview(&self, call: &Call, audience: Audience) -> Option<Preview> {
        match call.verb.as_str() {
            "amend" | "strike" => amend::preview(self, call, audience),
            verb => self.world(audience).preview(verb, &self.read(call, Source::Form, audience).args),
        }
    }

    /// What the call would do, and why it would be refused. Of a slow preview, it gives what is quickly had.
    pub fn foresee(&self, reading: &Reading, audience: Audience) -> (Option<Preview>, Option<Refusal>) {
        let (world, verb) = (self.world(audience), reading.call.verb.as_str());
        if matches!(verb, "amend" | "strike") {
            let fault = reading.fault.clone().filter(|_| amend::is_rewound(self, &reading.call, audience));
            return (Some(amend::standing_entry(self, &reading.call, audience).unwrap_or_default()), fault);
        }
        let Some(spec) = world.spec(verb) else {
            return (None, reading.fault.clone());
        };
        let occasion = Occasion { revision: self.history.next_revision(), ..Occasion::default() };
        // Faces are typed one at a time, so their count is not judged until the roll.
        let refusal = reading.fault.clone().or_else(|| {
            world
                .reduce(reading, occasion)
                .err()
                .filter(|refusal| !matches!(refusal.ground, Ground::Dice | Ground::Claim))
        });
        (if spec.slow { None } else { world.preview(verb, &reading.args) }, refusal)
    }

    /// The one way in. A refusal changes nothing.
    pub fn apply(&mut self, call: &Call, audience: Audience, moment: Moment) -> Ruled<Report> {
        if audience == Audience::Players && self.spec(&call.verb).is_some_and(|spec| spec.gm_only) {
            // The GM may type a secret command while veiled, but is told nothing that players could use.
            let before = self.history.next_numbers().0;
            let mut report = self.apply(call, Audience::Gm, moment).map_err(|_| Refusal::veiled())?;
            report.entries.retain(|entry| !entry.secret && entry.number >= before);
            return Ok(Report {
                message: "Done. To undo it, lift the veil first: veiled, undo passes over secrets."
                    .to_owned(),
                ..report
            });
        }
        match call.verb.as_str() {
            "undo" => self.undo_or_redo(true, audience, moment.at),
            "redo" => self.undo_or_redo(false, audience, moment.at),
            "amend" | "strike" => {
                let (event, world) = amend::prepare(self, call, audience)?;
                self.advance_within_limits(event, world, moment.at)?;
                Ok(self.report(audience))
            }
            "publish" => {
                let reading = self.read(call, Source::Line, audience).complete()?;
                let tag = reading.call.get("entry").unwrap_or_default();
                let found =
                    self.history.find(audience, tag).filter(|(_, e)| e.secret && e.genre != Genre::Struck);
                let (_, entry) =
                    found.ok_or_else(|| Refusal::input(format!("There is no secret entry {tag}.")))?;
                let text = Entry { amended: false, ..entry.clone() }.to_string();
                self.act(&Call::new("say").with("text", text), audience, Moment { played: 0, ..moment })
            }
            verb if audience == Audience::Players && self.spec(verb).is_some_and(|spec| spec.private) => self
                .act(call, audience, moment)
                .map_err(|_| Refusal::input("That was refused. Its form, behind the curtain, says why.")),
            _ => self.act(call, audience, moment),
        }
    }

    /// Whether applying `verb` puts the moment's played time on the clock. A secret action must not,
    /// or the clock would show that it happened.
    pub fn counts_time(&self, verb: &str) -> bool {
        self.world.table().is_running() && self.world.spec(verb).is_some_and(|spec| !spec.gm_only)
    }

    /// The action is read and reduced against the whole state, so the veil never changes its result. While
    /// veiled, a refusal is worded from the public facts.
    fn act(&mut self, call: &Call, audience: Audience, moment: Moment) -> Ruled<Report> {
        let played = if self.counts_time(&call.verb) { moment.played } else { 0 };
        let (revision, numbers) = (self.history.next_revision(), self.history.next_numbers());
        let occasion = Occasion { revision, numbers, played, ..Occasion::default() };
        let attempt = |world: &Shared| {
            let reading = world.read(call, Source::Line).complete()?;
            world.reduce(&reading, occasion.clone()).map(|reduced| (reading.call, reduced))
        };
        let (call, (world, outcome)) = attempt(&self.world).map_err(|refusal| {
            if audience == Audience::Gm || refusal.announces.is_some() || refusal.ground == Ground::Claim {
                return refusal;
            }
            attempt(&self.veiled).err().unwrap_or_else(Refusal::veiled)
        })?;
        let entries = outcome.public.into_iter().chain(outcome.secret).collect();
        let act = Act { call, played, dice: outcome.draws, entries, struck: false };
        self.advance_within_limits(Event::Act(act), world, moment.at)?;
        Ok(self.report(audience))
    }

    fn report(&self, audience: Audience) -> Report {
        let step = self.history.steps().last();
        let entries = step.into_iter().flat_map(|step| step.entries(audience)).cloned().collect();
        Report { entries, ..Report::default() }
    }

    /// What undo and redo call a step: its entry, or else its command.
    pub fn label(&self, step: &Step, audience: Audience) -> String {
        match step.entries(audience).next() {
            Some(entry) => format!("entry {}: {}", entry.tag(), clip(&entry.text, 60)),
            None if self.spec(step.verb()).is_some_and(|spec| spec.brisk) => "the last answer.".to_owned(),
            None => format!("“{}”.", self.spec(step.verb()).map_or(step.verb(), |spec| spec.title)),
        }
    }

    fn undo_or_redo(&mut self, undo: bool, audience: Audience, at: i64) -> Ruled<Report> {
        let (step, verb, done, back) = match undo {
            true => (self.history.to_undo(audience), "undo", "Undid", "Redo"),
            false => (self.history.to_redo(audience), "redo", "Redid", "Undo"),
        };
        let step = step.ok_or_else(|| Refusal::input(format!("There is nothing to {verb}.")))?;
        let moved = undo::apply(&self.history, &self.world, &self.tree, step, undo)
            .map_err(|refusal| if audience == Audience::Gm { refusal } else { Refusal::veiled() })?;
        let along = moved.along.iter().map(|secret| self.label(secret, Audience::Gm));
        let aside = (!moved.along.is_empty()).then(|| {
            format!("With the last {verb} went {} {back} brings that back.", sentence(&listed(along, "and")))
        });
        let report =
            Report { message: format!("{done} {}", self.label(step, audience)), aside, entries: Vec::new() };
        let (event, world) = (moved.event, moved.world);
        self.advance(event, world, at);
        Ok(report)
    }

    /// Records a state that came from outside the program as a step of its own, with a note for the GM.
    pub fn adopt(&mut self, world: Shared, verb: &str, note: &str, at: i64) {
        let number = self.history.next_numbers().1;
        let entry = Entry { number, secret: true, text: note.to_owned(), ..Entry::default() };
        self.advance(
            Event::Edit(Act { call: Call::new(verb), entries: vec![entry], ..Act::default() }),
            world,
            at,
        );
    }

    /// Catches up with a line that another process wrote.
    pub fn follow(&mut self, line: Line) -> Result<(), String> {
        let mut tree = Value::clone(&self.tree);
        patch::apply(&mut tree, &line.record.changes)?;
        let line = Prepared::from(line);
        if !self.history.continues_with(&line) {
            return Err("it is not the next line".to_owned());
        }
        self.enter(self.world.with_tree(&tree)?, tree);
        Arc::make_mut(&mut self.history).push(line);
        Ok(())
    }

    /// Whatever is saved must open again, so an action that would outgrow the limits is refused.
    fn advance_within_limits(&mut self, event: Event, world: Shared, at: i64) -> Ruled {
        let tree = world.tree();
        let text = tree.to_string();
        if text.len() > limits::STATE && text.len() > self.tree.to_string().len() {
            return Err(Refusal::input(format!(
                "That would take the campaign past its limit of {} MB. Tear out some long pages first.",
                limits::STATE >> 20
            )));
        }
        if self.history.size() > limits::JOURNAL {
            return Err(Refusal::input(format!(
                "The journal has reached its limit of {} MB. Move the characters to a new slot.",
                limits::JOURNAL >> 20
            )));
        }
        let changes = patch::diff(&self.tree, &tree);
        self.enter(world, tree);
        self.append(event, changes, patch::checksum_of_text(&text), at);
        Ok(())
    }

    fn advance(&mut self, event: Event, world: Shared, at: i64) {
        let tree = world.tree();
        let (changes, checksum) = (patch::diff(&self.tree, &tree), patch::checksum(&tree));
        self.enter(world, tree);
        self.append(event, changes, checksum, at);
    }

    fn enter(&mut self, world: Shared, tree: Value) {
        self.veiled = world.veiled();
        self.world = world;
        self.tree = Arc::new(tree);
        self.rewound = Arc::default();
    }

    fn append(&mut self, event: Event, changes: Patch, checksum: u32, at: i64) {
        let (revision, follows) = (self.history.next_revision(), self.history.last_mark());
        let line = Line::new(Record { revision, at, event, changes, checksum, follows, mark: 0 });
        Arc::make_mut(&mut self.history).push(line);
    }
}
