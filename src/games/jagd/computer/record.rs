//! What an attentive player remembers of a hunt. All of it happened in everyone's sight.

use serde::{Deserialize, Serialize};

use crate::games::jagd::hunt::{Auction, Grail, Move};
use crate::games::jagd::indices::{INITIATES, Seat};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The turns that have been played since the opening.
    pub(super) turns: u16,
    /// By seat. A seat that has done nothing yet may be missing.
    seats: Vec<Conduct>,
}

/// What one seat has been seen to do. The lists are by initiate.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Conduct {
    /// How often it has moved him.
    pub moved: [u8; INITIATES],
    /// How often it has assigned, or pretended to, while he bore the grail.
    pub courted: [u8; INITIATES],
    /// How often it has assigned, or pretended to, while the grail lay on the ground.
    pub waited: u8,
    /// The claim on him that it last gave in to, or 0 if it has assigned since.
    pub yielded: [u8; INITIATES],
    /// How many unmaskings it has paid for.
    pub fees: u8,
}

impl Conduct {
    pub fn moves(&self) -> i32 {
        self.moved.into_iter().map(i32::from).sum()
    }

    /// Whether the seat has mostly passed its turns, as one does who saves its points for a bearer.
    pub fn is_lurking(&self) -> bool {
        self.waited > 1 && self.moves() < i32::from(self.waited)
    }
}

fn count(times: &mut u8) {
    *times = times.saturating_add(1);
}

impl Record {
    pub fn turns(&self) -> u16 {
        self.turns
    }

    pub(super) fn of(&self, seat: Seat) -> Conduct {
        self.seats.get(seat.0).copied().unwrap_or_default()
    }

    fn of_mut(&mut self, seat: Seat) -> &mut Conduct {
        self.seats.resize(self.seats.len().max(seat.0 + 1), Conduct::default());
        &mut self.seats[seat]
    }

    pub fn note_assignment(&mut self, seat: Seat, grail: Grail) {
        self.turns = self.turns.saturating_add(1);
        let conduct = self.of_mut(seat);
        conduct.yielded = [0; INITIATES];
        match grail {
            Grail::Borne(bearer) => count(&mut conduct.courted[bearer]),
            Grail::Lying(_) => count(&mut conduct.waited),
        }
    }

    pub fn note_move(&mut self, seat: Seat, step: &Move) {
        self.turns = self.turns.saturating_add(1);
        let conduct = self.of_mut(seat);
        count(&mut conduct.moved[step.initiate]);
        if step.unmask.is_some() {
            count(&mut conduct.fees);
        }
    }

    pub fn note_giving_in(&mut self, seat: Seat, auction: &Auction) {
        let claim = auction.objection.map_or(0, |(_, claim)| claim);
        self.of_mut(seat).yielded[auction.announced.initiate] = claim as u8;
    }
}
