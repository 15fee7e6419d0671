//! A campaign in memory: the present state and the history that led to it. Every change to it is one
//! more line of the journal. `dispatch` decides what a call does to it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::audience::Audience;
use super::call::Call;
use super::entry::Entry;
use super::history::{History, Prepared};
use super::limits;
use super::line::Line;
use super::patch::{self, Patch};
use super::record::{Act, Event, Record};
use super::refusal::{Refusal, Ruled};
use super::replay::Past;
use super::world::{FORMAT, SharedWorld};

/// The campaign's past as an amendment last saw it.
pub(super) struct Rewound {
    /// The place of the amended step.
    pub place: usize,
    pub past: Ruled<Arc<Past>>,
}

/// A copy is cheap, and stays as it is while the original goes on.
#[derive(Clone)]
pub struct Campaign {
    world: SharedWorld,
    veiled: SharedWorld,
    tree: Arc<Value>,
    history: Arc<History>,
    /// The past as `amend` last saw it, since its form asks again at every key. Copies share it.
    rewound: Arc<Mutex<Option<Rewound>>>,
}

impl Campaign {
    /// Goes on from `world`, which is the state that `history` ends on.
    pub fn resume(world: SharedWorld, history: History) -> Self {
        let (veiled, tree) = (world.veiled(), Arc::new(world.tree()));
        Self { world, veiled, tree, history: Arc::new(history), rewound: Arc::default() }
    }

    pub fn begin(world: SharedWorld, at: i64) -> Self {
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

    /// Gives the campaign new dice, open and secret. The line takes the time of the one before it, since it is not play.
    pub fn reseed(&mut self, seed: u64) {
        self.advance(Event::Reseed, self.world.reseeded(seed), self.history.time(self.revision()));
    }

    pub(super) fn rewound(&self) -> MutexGuard<'_, Option<Rewound>> {
        self.rewound.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn world(&self, audience: Audience) -> &SharedWorld {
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

    /// Records a state that came from outside the program as a step of its own, with a note for the GM.
    pub fn adopt(&mut self, world: SharedWorld, verb: &str, note: &str, at: i64) {
        let number = self.history.next_numbers().secret;
        let entry = Entry { number, secret: true, text: note.to_owned(), ..Entry::default() };
        self.advance(
            Event::Edit(Act { call: Call::named(verb), entries: vec![entry], ..Act::default() }),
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
    pub(super) fn advance_within_limits(&mut self, event: Event, world: SharedWorld, at: i64) -> Ruled {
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

    pub(super) fn advance(&mut self, event: Event, world: SharedWorld, at: i64) {
        let tree = world.tree();
        let (changes, checksum) = (patch::diff(&self.tree, &tree), patch::checksum(&tree));
        self.enter(world, tree);
        self.append(event, changes, checksum, at);
    }

    fn enter(&mut self, world: SharedWorld, tree: Value) {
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
