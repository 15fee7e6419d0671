//! A computer player. It is given the public position and its own sheet, and so can use nothing else.
//!
//! It looks one move ahead, for the position in which its own best initiate is fewest steps from
//! winning and everyone else's are furthest.

use super::components::Components;
use super::hunt::{Auction, FEE, Grail, Hunt, Move, Position};
use super::indices::{BoardField, FIELDS, Initiate, Seat};
use super::referee::Deed;
use super::sheet::{Amount, Sheet};
use crate::engine::dice::Dice;

const VICTORY: i32 = 1_000;
/// The least influence with which it counts an initiate as its own.
const HOLD: i32 = 20;
/// What it puts on two initiates at the opening. The rest is kept for later.
const OPENING: [i32; 2] = [40, 30];
/// An errand is an initiate's way to the grail and on to a goal. This is longer than any real one.
const FAR: i32 = 30;
/// A rival's errand longer than this is no threat yet.
const THREAT: i32 = 5;

pub struct Mind<'a> {
    components: &'a Components,
    hunt: &'a Hunt,
    seat: Seat,
    sheet: &'a Sheet,
    steps: [[Option<i32>; FIELDS]; FIELDS],
}

impl<'a> Mind<'a> {
    pub fn new(components: &'a Components, hunt: &'a Hunt, seat: Seat, sheet: &'a Sheet) -> Self {
        Self { components, hunt, seat, sheet, steps: components.distances() }
    }

    /// The most that any other seat is known to have on an initiate.
    fn rival(&self, initiate: Initiate) -> i32 {
        self.hunt.rival(self.seat, initiate)
    }

    fn holds(&self, initiate: Initiate) -> bool {
        let own = self.sheet.on[initiate];
        let best = self.hunt.living().map(|(other, _)| self.sheet.on[other]).max().unwrap_or(0);
        own > self.rival(initiate) && own >= HOLD.min(best)
    }

    /// Twice the turns that an initiate needs to bring the grail to `goal`, and a little more if he lacks it.
    fn errand(&self, Position { at, grail }: &Position, initiate: Initiate, goal: BoardField) -> i32 {
        let far = |from: BoardField, to: BoardField| self.steps[from][to].unwrap_or(FAR);
        let Some(from) = at[initiate] else { return FAR };
        match *grail {
            Grail::Borne(bearer) if bearer == initiate => 2 * far(from, goal),
            Grail::Lying(field) => 2 * (far(from, field) + far(field, goal)) + 1,
            Grail::Borne(bearer) => {
                at[bearer].map_or(FAR, |field| 2 * (far(from, field) + far(field, goal)) + 4)
            }
        }
    }

    fn is_own_goal(&self, initiate: Initiate, goal: BoardField) -> bool {
        if self.hunt.original { goal == BoardField::HEADQUARTERS[self.seat] } else { self.holds(initiate) }
    }

    fn worth(&self, position: &Position) -> i32 {
        let mut nearest = [4 * FAR; 2];
        for (initiate, _) in self.hunt.living() {
            for goal in BoardField::HEADQUARTERS
                .into_iter()
                .filter(|goal| self.hunt.original || *goal == initiate.home())
            {
                let side = &mut nearest[usize::from(self.is_own_goal(initiate, goal))];
                *side = self.errand(position, initiate, goal).min(*side);
            }
        }
        2 * nearest[0].min(THREAT) - 3 * nearest[1]
    }

    fn gain(&self, step: &Move) -> i32 {
        match self.hunt.ends_game(step) {
            true if self.is_own_goal(step.initiate, step.to) => VICTORY,
            true => -VICTORY,
            false => {
                let loss = step.unmask.map_or(0, |victim| self.sheet.on[victim] / 2);
                self.worth(&self.hunt.after(step)) - self.worth(&self.hunt.position()) - loss
            }
        }
    }

    /// Where to put all the points that are left: on the grail's bearer if a rival is close on him, or else, if the
    /// computer holds no initiate, on the one with the shortest errand.
    fn reinforcement(&self) -> Option<Amount> {
        let (left, position) = (self.sheet.left(), self.hunt.position());
        let bearer = self.hunt.living().find(|(initiate, _)| self.hunt.grail == Grail::Borne(*initiate));
        let contested = bearer
            .map(|(bearer, _)| bearer)
            .filter(|bearer| self.rival(*bearer) * 2 > self.sheet.on[*bearer]);
        let winnable =
            |initiate: &Initiate| left > 0 && self.sheet.on[*initiate] + left > self.rival(*initiate);
        let bereft = !self.hunt.living().any(|(initiate, _)| self.holds(initiate));
        let candidates = self.hunt.living().map(|(initiate, _)| initiate).filter(|_| bereft).filter(winnable);
        let nearest = candidates.min_by_key(|initiate| self.errand(&position, *initiate, initiate.home()));
        contested.filter(winnable).or(nearest).map(|initiate| Amount { initiate, points: left })
    }

    fn opening(&self, dice: &mut Dice) -> Vec<Amount> {
        let first = usize::from(dice.roll(8) - 1);
        let second = (first + 1 + usize::from(dice.roll(6))) % 8;
        let mut amounts = Vec::new();
        for (initiate, wanted) in [first, second].map(Initiate).into_iter().zip(OPENING) {
            let payable = |points: &i32| {
                self.sheet
                    .assigning(&[&amounts[..], &[Amount { initiate, points: *points }]].concat())
                    .is_ok()
            };
            let most = (1..=wanted + i32::from(dice.roll(10))).rev().find(payable);
            amounts.extend(most.map(|points| Amount { initiate, points }));
        }
        amounts
    }

    pub fn on_turn(&self, dice: &mut Dice) -> Deed {
        if let Some(auction) = self.hunt.auction {
            let (step, claim) = (auction.announced, auction.objection.map_or(0, |(_, claim)| claim));
            let insists = self.sheet.on[step.initiate] >= claim && self.gain(&step) >= 0;
            return if insists { Deed::Insist(claim) } else { Deed::GiveIn };
        }
        if self.hunt.opening > 0 {
            return Deed::Assign(self.opening(dice));
        }
        let moves = self.hunt.moves(self.components).into_iter();
        let payable = moves.filter(|step| step.unmask.is_none() || self.sheet.on[step.initiate] >= FEE);
        let scored = payable.map(|step| {
            let hopeless = self.rival(step.initiate) > self.sheet.on[step.initiate];
            let fee =
                step.unmask.map_or(0, |_| if self.sheet.on[step.initiate] >= HOLD + FEE { 3 } else { 8 });
            (self.gain(&step).min(if hopeless { -1 } else { VICTORY }) - fee, dice.roll(100), step)
        });
        let best = scored.max_by_key(|(gain, lot, _)| (*gain, *lot));
        let extra = self.reinforcement().filter(|_| self.hunt.may_assign(self.components));
        match best {
            Some((gain, _, step)) if gain > VICTORY / 2 && !self.is_doubtful(&step, extra) => {
                Deed::Announce(step)
            }
            Some((gain, _, step))
                if extra.is_none() && (gain >= 0 || !self.hunt.may_assign(self.components)) =>
            {
                Deed::Announce(step)
            }
            _ => Deed::Assign(Vec::from_iter(extra)),
        }
    }

    /// A winning move is worth a turn's wait if the bearer can first be made safer.
    fn is_doubtful(&self, step: &Move, extra: Option<Amount>) -> bool {
        extra.is_some_and(|amount| amount.initiate == step.initiate)
    }

    /// The claim with which the computer objects, if it does. It doubles what the mover has shown, so that an auction
    /// is short.
    pub fn objection(&self, auction: &Auction) -> Option<i32> {
        let (step, own) = (&auction.announced, self.sheet.on[auction.announced.initiate]);
        let (known, gain) =
            (self.hunt.revealed[self.hunt.turn][step.initiate].max(auction.backing), self.gain(step));
        let claim = if gain == -VICTORY { own } else { own.min((2 * known).max(5)) };
        (gain < 0 && claim > known).then_some(claim)
    }
}
