//! The game as data: the components, what a save holds, and the questions about it that need no dice.

pub mod atlas;
pub mod cards;
pub mod charts;
pub mod check;
pub mod combat;
pub mod deeds;
pub mod errand;
pub mod knight;
pub mod marks;
pub mod realm;
pub mod scenario;
pub mod step;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::id::Id;
use crate::engine::state::Facts;

pub const MOST_KNIGHTS: usize = 6;

pub type State = crate::engine::state::State<Camelot>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Camelot {
    /// The map and the cards that the players have loaded in place of the shipped ones, if any.
    pub(super) map: Option<Arc<atlas::Atlas>>,
    pub(super) cards: Option<Arc<cards::Cards>>,
    pub(super) real_dice: bool,
    /// With real dice, the table rolls only for its own knights, and the program for the rest of the world.
    pub(super) own_dice: bool,
    /// The table draws from its own decks, and is asked to name each card.
    pub(super) own_cards: bool,
    /// The knights, in the clockwise order of their seats.
    pub(super) knights: Vec<knight::Knight>,
    /// The scenario being played. There is none until a game starts.
    pub(super) scenario: Option<scenario::Scenario>,
    pub(super) winners: Vec<Id>,
    /// The number of the game turn, the knight who begins it, and the knight whose turn it is.
    pub(super) round: i32,
    pub(super) first: Id,
    pub(super) turn: Id,
    pub(super) castles: Vec<realm::Castle>,
    /// The names of the cards that are out of the game, and of the knights' cards that wait for a reshuffle.
    pub(super) slain: BTreeSet<String>,
    pub(super) discards: BTreeSet<String>,
    /// The countryside of the Merlin and Morgan chit, and whether it has proved to be Merlin.
    pub(super) wizard: Option<String>,
    pub(super) merlin: Option<bool>,
    pub(super) grail: Option<realm::Grail>,
    /// Whether the Grail was seen this round, if anyone worthy has looked.
    pub(super) glimpsed: Option<bool>,
    /// Tournaments that have been proclaimed.
    pub(super) proclaimed: BTreeSet<String>,
    pub(super) errands_made: u32,
    /// The party that the acting knight has met, its leader first. If he is to fight others than these, they are in
    /// `foes`.
    pub(super) met: Vec<cards::Being>,
    pub(super) foes: Option<Vec<cards::Being>>,
    pub(super) outcome: step::Outcome,
    pub(super) combat: Option<combat::Combat>,
    /// The stack of pending steps. The last one runs next.
    pub(super) steps: Vec<step::Frame>,
    /// The dice and answers that the next step has been given so far, and how many of its sentences are already in
    /// the log.
    pub(super) inputs: Vec<step::Input>,
    pub(super) told: usize,
}

/// This game has no secrets. Cards are drawn at random when they are needed, so there is no order of a deck to hide.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secrets {}

impl Facts for Camelot {
    type Secrets = Secrets;
}
