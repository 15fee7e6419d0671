//! What a plan is worth beyond its playouts, on the scale on which a win is worth 1,000.
//!
//! The playouts are too few to tell a small gain from luck. In them the computer also knows every sheet, so they make
//! too little of a reserve and too much of waiting. The leanings settle what they leave open.

use super::Mind;
use super::plans::advances;
use super::world::{Plan, World};
use crate::games::jagd::hunt::{FEE, Grail, Move};
use crate::games::jagd::indices::{Initiate, Seat};
use crate::games::jagd::sheet::Amount;

/// For bringing an armed initiate to the grail.
const CLOSING: i32 = 150;
/// For a step towards stopping a rival's bearer.
const STOPPING: i32 = 150;
/// For putting well more on a rival's bearer than the rival has shown.
const OUTBIDDING: i32 = 120;

impl Mind<'_> {
    /// Whether a seat has shown more on an initiate than the computer has, or has given him most of its moves.
    fn seems_to_back(&self, seat: Seat, initiate: Initiate) -> bool {
        let own = self.sheet.on[initiate];
        let conduct = self.hunt.record.of(seat);
        let is_keen = 2 * i32::from(conduct.moved[initiate]) > conduct.moves()
            || (conduct.moved[initiate] > 0 && (conduct.courted[initiate] > 0 || own == 0));
        self.hunt.revealed[seat][initiate] > own || (is_keen && own < 4 * FEE)
    }

    fn is_suspect(&self, initiate: Initiate) -> bool {
        self.hunt.others().any(|seat| self.seems_to_back(seat, initiate))
    }

    /// Whether a seat seems to be waiting with all its points, so that no bearer is safe from it.
    fn is_watched(&self) -> bool {
        self.hunt.others().any(|seat| {
            let conduct = self.hunt.record.of(seat);
            conduct.is_lurking()
                && conduct.moves() == 0
                && self.hunt.revealed[seat].iter().sum::<i32>() < 3 * FEE
        })
    }

    /// A growing wish to get on with the game, which ends a standoff in which nobody dares to commit.
    fn impatience(&self) -> i32 {
        let rounds = i32::from(self.hunt.record.turns) / self.hunt.seats() as i32;
        (rounds + 10 * (rounds - 25).max(0)).min(600)
    }

    /// Favours keeping armed initiates near the grail and stopping a rival's bearer, and not running a rival's errand.
    fn move_leaning(&self, world: &World, step: &Move) -> i32 {
        let own = self.sheet.on[step.initiate];
        let far = world.chart.steps(step.to, world.grail_field());
        let bearer = match world.grail {
            Grail::Borne(bearer) => Some(bearer),
            Grail::Lying(_) => None,
        };
        let lead = own - self.hunt.rival(self.seat, step.initiate);
        let eagerness = if lead >= 0 { self.impatience() } else { 0 };
        // Joining the bearer is a threat only if the next seat may want to unmask him.
        let next = self.seat.after(1, world.seats);
        let sets_up = |bearer: Initiate| self.is_suspect(bearer) && !self.seems_to_back(next, bearer);
        match step.unmask {
            // While a seat lies in wait, every initiate is needed as a guard or as bait.
            Some(victim) if self.is_watched() && self.hunt.rival(self.seat, victim) < 2 * FEE => -CLOSING,
            Some(victim) if far == 0 && self.is_suspect(victim) => STOPPING,
            Some(_) => -CLOSING / 2,
            None if self.hunt.ends_game(step) => eagerness,
            None if !advances(world, step) => 0,
            None if bearer.is_none_or(|bearer| bearer == step.initiate) && self.is_suspect(step.initiate) => {
                eagerness - CLOSING / 2
            }
            None if bearer == Some(step.initiate) => eagerness + if lead > 0 { CLOSING / 10 } else { 0 },
            None if far == 0 && bearer.is_some_and(sets_up) => STOPPING * 2 / 3,
            None if own >= FEE && bearer.is_none() => eagerness + CLOSING * (8 - far.min(4)) / 8,
            None if own >= FEE => CLOSING / 2,
            None => CLOSING * (4 - far.min(4)) / 16,
        }
    }

    /// Favours keeping a reserve, unless it can clearly outbid a rival's bearer.
    fn assignment_leaning(&self, world: &World, Amount { initiate, points }: Amount) -> i32 {
        let own = self.sheet.on[initiate];
        let outbids = world.grail == Grail::Borne(initiate)
            && self.is_suspect(initiate)
            && !self.is_watched()
            && own + points >= self.hunt.rival(self.seat, initiate) + 3 * FEE;
        // Anyone can turn back an initiate who is not held, so taking the lead on him is progress too.
        let takes_lead = own <= self.hunt.rival(self.seat, initiate);
        i32::from(outbids) * OUTBIDDING + i32::from(takes_lead) * self.impatience() - points / 2
    }

    pub(super) fn leaning(&self, world: &World, plan: &Plan) -> i32 {
        match plan {
            Plan::Move(step) => self.move_leaning(world, step),
            Plan::Assign(amount) => self.assignment_leaning(world, *amount),
            Plan::Split(guard, amount) => self.assignment_leaning(world, *amount) - guard.points / 2,
            Plan::Bluff => 0,
        }
    }
}
