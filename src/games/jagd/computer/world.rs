//! A hunt with a guess for every sheet, small enough to copy and play out thousands of times.
//!
//! It simplifies the rules in two ways: points are not held in units, and an auction goes at once to whoever has the
//! most. The referee still checks every deed that the computer settles on.

use super::chart::Chart;
use crate::engine::dice::Dice;
use crate::games::jagd::hunt::{FEE, Grail, Handling, Hunt, Move};
use crate::games::jagd::indices::{BoardField, INITIATES, Initiate, Seat};
use crate::games::jagd::seating::MOST;
use crate::games::jagd::sheet::Amount;

/// What a win at once is worth. A loss at once is worth 0.
pub const WIN: i32 = 1_000;
/// The turns after which a playout is given up, and judged by the points that each seat still has.
const HORIZON: i32 = 36;

/// What it is worth to put off a loss by so many turns. Without this, each seat would leave it to the others to stop a
/// bearer, since whoever pays for that seldom wins by it.
fn survival(turns: i32) -> i32 {
    35 * turns.min(12) + 2 * turns
}

/// One turn's choice.
#[derive(Clone, Copy, Debug)]
pub enum Plan {
    Move(Move),
    Assign(Amount),
    /// Two amounts in one turn, which only tables of two or three allow.
    Split(Amount, Amount),
    Bluff,
}

#[derive(Clone, Copy)]
pub struct World<'a> {
    pub chart: &'a Chart,
    pub seats: usize,
    pub original: bool,
    /// From how many steps away an initiate can unmask another in one turn.
    pub reach: i32,
    pub turn: Seat,
    pub at: [Option<BoardField>; INITIATES],
    pub grail: Grail,
    pub left: [i32; MOST],
    /// The initiate whose move has been rejected this turn.
    pub barred: Option<Initiate>,
    on: [[i32; MOST]; INITIATES],
    /// A seat with the most on each initiate, then that amount and the next highest.
    leader: [Seat; INITIATES],
    most: [i32; INITIATES],
    second: [i32; INITIATES],
    /// The initiate who has brought the grail home. The turn stays with the seat that moved him.
    arrived: Option<Initiate>,
}

impl<'a> World<'a> {
    /// The public position, with every sheet empty.
    pub fn new(chart: &'a Chart, hunt: &Hunt) -> Self {
        Self {
            chart,
            seats: hunt.seats(),
            original: hunt.original,
            reach: i32::from(!hunt.is_crowded()),
            turn: hunt.turn,
            at: hunt.at,
            grail: hunt.grail,
            left: [0; MOST],
            barred: None,
            on: [[0; MOST]; INITIATES],
            leader: [Seat(0); INITIATES],
            most: [0; INITIATES],
            second: [0; INITIATES],
            arrived: None,
        }
    }

    pub fn on(&self, seat: Seat, initiate: Initiate) -> i32 {
        self.on[initiate.0][seat.0]
    }

    pub fn leader(&self, initiate: Initiate) -> Seat {
        self.leader[initiate.0]
    }

    pub fn most(&self, initiate: Initiate) -> i32 {
        self.most[initiate.0]
    }

    /// The most that any other seat has on an initiate.
    pub fn rival(&self, seat: Seat, initiate: Initiate) -> i32 {
        if self.leader[initiate.0].0 == seat.0 { self.second[initiate.0] } else { self.most[initiate.0] }
    }

    /// Where a seat wants an initiate to bring the grail.
    pub fn goal(&self, seat: Seat, initiate: Initiate) -> BoardField {
        if self.original { BoardField::HEADQUARTERS[seat.0] } else { initiate.home() }
    }

    pub fn grail_field(&self) -> BoardField {
        match self.grail {
            Grail::Lying(field) => field,
            Grail::Borne(bearer) => self.at[bearer].unwrap_or(BoardField::CENTRE),
        }
    }

    /// Changes what a seat has on an initiate, and leaves its reserve as it is.
    pub fn add(&mut self, seat: Seat, initiate: Initiate, points: i32) {
        let index = initiate.0;
        self.on[index][seat.0] += points;
        self.most[index] = 0;
        self.second[index] = 0;
        for other in 0..self.seats {
            let held = self.on[index][other];
            if held > self.most[index] {
                self.second[index] = self.most[index];
                self.most[index] = held;
                self.leader[index] = Seat(other);
            } else if held > self.second[index] {
                self.second[index] = held;
            }
        }
    }

    fn spend(&mut self, amount: Amount) {
        self.left[self.turn.0] -= amount.points;
        self.add(self.turn, amount.initiate, amount.points);
    }

    fn perform(&mut self, step: Move) {
        let from = self.at[step.initiate.0].replace(step.to).unwrap_or(step.to);
        if let Some(victim) = step.unmask {
            self.at[victim] = None;
            self.add(self.turn, step.initiate, -FEE);
        }
        self.grail = match (step.handling, self.grail) {
            (Handling::Take, _) => Grail::Borne(step.initiate),
            (Handling::DropBefore, _) => Grail::Lying(from),
            (Handling::DropAfter, _) => Grail::Lying(step.to),
            (_, Grail::Borne(bearer)) if self.at[bearer.0].is_none() => Grail::Lying(step.to),
            (_, grail) => grail,
        };
        if self.grail == Grail::Borne(step.initiate)
            && if self.original { step.to.society().is_some() } else { step.to == step.initiate.home() }
        {
            self.arrived = Some(step.initiate);
        }
    }

    /// Plays a turn, to which nobody objects.
    pub fn play(&mut self, plan: Plan) {
        match plan {
            Plan::Move(step) => self.perform(step),
            Plan::Assign(amount) => self.spend(amount),
            Plan::Split(first, second) => {
                self.spend(first);
                self.spend(second);
            }
            Plan::Bluff => {}
        }
        self.barred = None;
        if self.arrived.is_none() {
            self.turn = Seat(if self.turn.0 + 1 == self.seats { 0 } else { self.turn.0 + 1 });
        }
    }

    fn is_winner(&self, seat: Seat, bearer: Initiate) -> bool {
        if self.original {
            return self.at[bearer] == Some(self.goal(seat, bearer));
        }
        let leads = |seat: Seat| self.on(seat, bearer) == self.most(bearer);
        leads(seat) && (seat == self.turn || !leads(self.turn))
    }

    /// A seat's reserve, and its points on initiates who are still on the board.
    fn strength(&self, seat: Seat) -> i32 {
        let living = Initiate::all().filter(|initiate| self.at[*initiate].is_some());
        self.left[seat.0] + living.map(|initiate| self.on(seat, initiate)).sum::<i32>()
    }

    /// Plays on by rules of thumb, and says what the outcome is worth to a seat. An early win is worth more than a late
    /// one, and a late loss more than an early one.
    pub fn play_out(mut self, seat: Seat, dice: &mut Dice) -> i32 {
        for turns in 0..HORIZON {
            if let Some(bearer) = self.arrived {
                return if self.is_winner(seat, bearer) { WIN - 6 * turns } else { survival(turns) };
            }
            self.play(self.instinct(dice));
        }
        let all: i32 = Seat::all(self.seats).map(|other| self.strength(other)).sum();
        survival(HORIZON) + (WIN - 6 * HORIZON - survival(HORIZON)) * self.strength(seat) / all.max(1)
    }
}
