//! A campaign in memory: the present state and the history that led to it. Every change to it is one
//! more line of the journal.

use std::cell::RefCell;

use serde_json::Value;

use super::amend::{self, Rewound};
use super::call::Call;
use super::command::{Frame, Spec};
use super::entry::{Entry, Genre};
use super::field::{Field, Kind};
use super::history::{Audience, History, Line, Step};
use super::patch::{self, Patch};
use super::reading::{Reading, Source};
use super::record::{Act, Event, Record};
use super::refusal::{Ground, Refusal, Ruled};
use super::text::clip;
use super::turn::Occasion;
use super::view::Preview;
use super::world::Shared;

const fn on_history(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).group("Corrections").topic("corrections")
}

/// The commands that work on the history and not on the state.
const SPECS: [Spec; 5] = [
    on_history("undo", "Undo", "Takes back the last action.").hint('u', "undo"),
    on_history("redo", "Redo", "Restores what undo took back.").key('U'),
    on_history("amend", "Amend", "Corrects an earlier action or narration. Later dice and text stay.")
        .key('a')
        .frame(Frame::Screen),
    on_history("strike", "Strike out", "Removes an earlier action. Later dice and text stay.")
        .key('X')
        .frame(Frame::Screen),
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
}

pub struct Campaign {
    world: Shared,
    veiled: Shared,
    tree: Value,
    history: History,
    /// The past as `amend` last saw it, since its form asks again at every key.
    pub(super) rewound: RefCell<Option<Rewound>>,
}

impl Campaign {
    pub fn resume(world: Shared, history: History) -> Self {
        Self { veiled: world.veiled(), tree: world.tree(), world, history, rewound: RefCell::default() }
    }

    /// Starts from `world`, after whatever `history` holds: nothing, or the lines that recovery saved.
    pub fn begin(world: Shared, history: History, at: i64) -> Self {
        let mut campaign = Self::resume(world, history);
        campaign.append(Event::Base, Patch::whole(&campaign.tree), at);
        campaign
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

    pub(super) fn tree(&self) -> &Value {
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

    /// What the call would do, and why it would be refused. A slow preview is left to the caller.
    pub fn foresee(&self, reading: &Reading, audience: Audience) -> (Option<Preview>, Option<Refusal>) {
        let (world, verb) = (self.world(audience), reading.call.verb.as_str());
        if matches!(verb, "amend" | "strike") {
            return (amend::preview(self, reading, audience), reading.fault.clone());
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
            "undo" => self.undo(audience, moment.at),
            "redo" => self.redo(audience, moment.at),
            "amend" | "strike" => {
                let (event, world) = amend::prepare(self, call, audience)?;
                self.advance(event, world, moment.at);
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

    fn act(&mut self, call: &Call, audience: Audience, moment: Moment) -> Ruled<Report> {
        let reading = self.read(call, Source::Line, audience).complete()?;
        let played = if self.counts_time(&call.verb) { moment.played } else { 0 };
        let (revision, numbers) = (self.history.next_revision(), self.history.next_numbers());
        let occasion = Occasion { revision, numbers, played, ..Occasion::default() };
        let (world, outcome) = self.world.reduce(&reading, occasion.clone()).map_err(|refusal| {
            if audience == Audience::Gm || refusal.announces.is_some() || refusal.ground == Ground::Claim {
                return refusal;
            }
            self.veiled.reduce(&reading, occasion).err().unwrap_or_else(Refusal::veiled)
        })?;
        let entries = outcome.public.into_iter().chain(outcome.secret).collect();
        let act = Act { call: reading.call, played, dice: outcome.draws, entries, struck: false };
        self.advance(Event::Act(act), world, moment.at);
        Ok(self.report(audience))
    }

    fn report(&self, audience: Audience) -> Report {
        let step = self.history.steps().last();
        let entries = step.into_iter().flat_map(|step| step.entries(audience)).cloned().collect();
        Report { entries, message: String::new() }
    }

    /// What undo and redo call a step: its entry, or else its command.
    pub fn label(&self, step: &Step, audience: Audience) -> String {
        match step.entries(audience).next() {
            Some(entry) => format!("entry {}: {}", entry.tag(), clip(&entry.text, 60)),
            None if self.spec(step.verb()).is_some_and(|spec| spec.brisk) => "the last answer.".to_owned(),
            None => format!("“{}”.", self.spec(step.verb()).map_or(step.verb(), |spec| spec.title)),
        }
    }

    fn undo(&mut self, audience: Audience, at: i64) -> Ruled<Report> {
        let step =
            self.history.to_undo(audience).ok_or_else(|| Refusal::input("There is nothing to undo."))?;
        let (revision, label) = (step.revision, self.label(step, audience));
        let world = self.patched(&patch::reversed(&self.history.record(revision).changes), audience)?;
        self.advance(Event::Undo(revision), world, at);
        Ok(Report { message: format!("Undid {label}"), ..Report::default() })
    }

    fn redo(&mut self, audience: Audience, at: i64) -> Ruled<Report> {
        let step =
            self.history.to_redo(audience).ok_or_else(|| Refusal::input("There is nothing to redo."))?;
        let (revision, label) = (step.revision, self.label(step, audience));
        let world = self.patched(&self.history.record(revision).changes, audience)?;
        self.advance(Event::Redo(revision), world, at);
        Ok(Report { message: format!("Redid {label}"), ..Report::default() })
    }

    fn patched(&self, changes: &Patch, audience: Audience) -> Ruled<Shared> {
        let mut tree = self.tree.clone();
        patch::apply(&mut tree, changes).and_then(|()| self.world.with_tree(&tree)).map_err(|problem| {
            match audience {
                Audience::Players => Refusal::veiled(),
                Audience::Gm => Refusal::input(format!("History stops here: {problem}.")),
            }
        })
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
        if line.revision != self.history.next_revision() {
            return Err("a line is missing".to_owned());
        }
        let mut tree = self.tree.clone();
        patch::apply(&mut tree, &line.record().changes)?;
        self.enter(self.world.with_tree(&tree)?, tree);
        self.history.push(line);
        Ok(())
    }

    fn advance(&mut self, event: Event, world: Shared, at: i64) {
        let tree = world.tree();
        let changes = patch::diff(&self.tree, &tree);
        self.enter(world, tree);
        self.append(event, changes, at);
    }

    fn enter(&mut self, world: Shared, tree: Value) {
        (self.veiled, self.world, self.tree) = (world.veiled(), world, tree);
        self.rewound.take();
    }

    fn append(&mut self, event: Event, changes: Patch, at: i64) {
        let (revision, checksum) = (self.history.next_revision(), patch::checksum(&self.tree));
        self.history.push(Line::new(Record { revision, at, event, changes, checksum }));
    }
}
