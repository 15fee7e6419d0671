//! The rules of thumb by which every seat plays in a playout. They are varied by chance, so that the search does not
//! count on one kind of opponent.

use super::world::{Plan, World};
use crate::engine::dice::Dice;
use crate::games::jagd::hunt::{FEE, Grail, Handling, Move};
use crate::games::jagd::indices::{BoardField, INITIATES, Initiate, Seat};
use crate::games::jagd::sheet::Amount;

pub fn chance(dice: &mut Dice, percent: u8) -> bool {
    dice.roll(100) <= percent
}

fn walk(initiate: Initiate, to: BoardField) -> Plan {
    Plan::Move(Move { initiate, to, handling: Handling::Unchanged, unmask: None })
}

impl World<'_> {
    /// What the seat whose turn it is would do without thinking ahead.
    pub fn instinct(&self, dice: &mut Dice) -> Plan {
        let field = self.grail_field();
        let plan = match self.grail {
            Grail::Lying(_) => self.fetch(field, dice),
            Grail::Borne(bearer) if self.commands(bearer) && self.is_own(bearer) => {
                Some(self.carry(bearer, field, dice))
            }
            Grail::Borne(bearer) => self.contest(bearer, field, dice),
        };
        plan.unwrap_or(Plan::Bluff)
    }

    /// Whether the mover would win any auction over an initiate.
    fn commands(&self, initiate: Initiate) -> bool {
        self.on(self.turn, initiate) >= self.most(initiate) && self.barred != Some(initiate)
    }

    fn is_own(&self, bearer: Initiate) -> bool {
        self.original || self.on(self.turn, bearer) > self.rival(self.turn, bearer)
    }

    /// The points that the mover may assign now.
    fn reserve(&self) -> i32 {
        if self.barred.is_some() { 0 } else { self.left[self.turn.0] }
    }

    /// What the mover must add to lead on an initiate, with enough on him to unmask.
    fn price(&self, initiate: Initiate) -> i32 {
        (self.rival(self.turn, initiate) + 1).max(FEE) - self.on(self.turn, initiate)
    }

    fn buy(&self, initiate: Initiate) -> Option<Plan> {
        let points = self.price(initiate);
        (points > 0 && points <= self.reserve()).then_some(Plan::Assign(Amount { initiate, points }))
    }

    /// The first initiate but `victim` who fits, and could unmask him on `field` in one turn.
    fn within_reach(
        &self,
        victim: Initiate,
        field: BoardField,
        fits: impl Fn(Initiate) -> bool,
    ) -> Option<Initiate> {
        for index in 0..INITIATES {
            if let Some(from) = self.at[index]
                && self.chart.steps(from, field) <= self.reach
                && index != victim.0
                && fits(Initiate(index))
            {
                return Some(Initiate(index));
            }
        }
        None
    }

    /// An initiate with whom another seat could unmask the bearer on `field`.
    fn ambusher(&self, bearer: Initiate, field: BoardField) -> Option<Initiate> {
        self.within_reach(bearer, field, |other| {
            self.rival(self.turn, other) >= FEE.max(self.on(self.turn, other))
        })
    }

    /// Unmasks an initiate, if the mover can do so against the will of whoever has the most on him.
    fn unmask(&self, victim: Initiate) -> Option<Plan> {
        let to = self.at[victim.0]?;
        let backer = self.leader(victim);
        let is_able = |one: Initiate| {
            self.on(self.turn, one) >= FEE.max(self.on(backer, one)) && self.barred != Some(one)
        };
        let initiate = self.within_reach(victim, to, is_able)?;
        let handling = if self.grail == Grail::Borne(victim) { Handling::Take } else { Handling::Unchanged };
        Some(Plan::Move(Move { initiate, to, handling, unmask: Some(victim) }))
    }

    /// The most that another seat could have on an initiate after its next turn.
    fn threat(&self, initiate: Initiate) -> i32 {
        let others = Seat::all(self.seats).filter(|seat| *seat != self.turn);
        others.map(|seat| self.on(seat, initiate) + self.left[seat.0]).max().unwrap_or(0)
    }

    /// Sends the most promising initiate for a grail that lies on `field`.
    fn fetch(&self, field: BoardField, dice: &mut Dice) -> Option<Plan> {
        let lot = usize::from(dice.roll(128) - 1);
        let mut best = None;
        let mut least = i32::MAX;
        for offset in 0..INITIATES {
            let initiate = Initiate((lot + offset) % INITIATES);
            let Some(from) = self.at[initiate.0] else { continue };
            let own = self.on(self.turn, initiate);
            let commands = self.commands(initiate);
            if !commands
                && lot < 64
                && self.most(initiate) >= own + 2 * FEE
                && let Some(plan) = self.unmask(initiate)
            {
                return Some(plan);
            }
            let errand =
                self.chart.steps(from, field) + self.chart.steps(field, self.goal(self.turn, initiate));
            let cost = 16 * errand - own.min(40) + if commands { 0 } else { 32 };
            if cost < least && (commands || self.price(initiate) <= self.reserve()) {
                least = cost;
                best = Some((initiate, from));
            }
        }
        let (initiate, from) = best?;
        if !self.commands(initiate) {
            return self.buy(initiate);
        }
        let target = if from == field { self.goal(self.turn, initiate) } else { field };
        let to = self.chart.ways(from, target)[lot / INITIATES % 2];
        let handling = if from == field || to == field { Handling::Take } else { Handling::Unchanged };
        Some(Plan::Move(Move { initiate, to, handling, unmask: None }))
    }

    /// Brings the mover's own bearer home, with an eye to ambushes and to being outbid.
    fn carry(&self, bearer: Initiate, field: BoardField, dice: &mut Dice) -> Plan {
        let goal = self.goal(self.turn, bearer);
        let mut ways = self.chart.ways(field, goal);
        let far = self.chart.steps(field, goal);
        if far <= 1 {
            return walk(bearer, goal);
        }
        let points = (self.threat(bearer) + 1 - self.on(self.turn, bearer)).min(self.reserve());
        if points > 0 && chance(dice, if far == 2 { 50 } else { 15 }) {
            return Plan::Assign(Amount { initiate: bearer, points });
        }
        if chance(dice, 50) {
            ways = [ways[1], ways[0]];
        }
        match self.ambusher(bearer, ways[0]) {
            Some(ambusher) if chance(dice, 65) => match self.ambusher(bearer, ways[1]) {
                None => walk(bearer, ways[1]),
                Some(_) => {
                    self.unmask(ambusher).or_else(|| self.buy(ambusher)).unwrap_or(walk(bearer, ways[0]))
                }
            },
            _ => walk(bearer, ways[0]),
        }
    }

    /// Deals with a bearer who is not the mover's own, by unmasking, outbidding or waylaying him.
    fn contest(&self, bearer: Initiate, field: BoardField, dice: &mut Dice) -> Option<Plan> {
        let goal = self.goal(self.leader(bearer), bearer);
        let far = self.chart.steps(field, goal);
        let tied = self.commands(bearer);
        if tied && far <= 1 {
            return Some(walk(bearer, goal));
        }
        if self.most(bearer) > 0
            && let Some(plan) = self.unmask(bearer)
            && chance(dice, if far <= 2 { 95 } else { 80 })
        {
            return Some(plan);
        }
        let short = self.rival(self.turn, bearer) - self.on(self.turn, bearer);
        let spare = self.reserve() - short;
        if self.reserve() > 0 && spare >= i32::from(far <= 1) && chance(dice, if far <= 2 { 90 } else { 50 })
        {
            let points = if chance(dice, 50) { self.reserve() } else { self.reserve() - spare / 2 };
            return (points > 0).then_some(Plan::Assign(Amount { initiate: bearer, points }));
        }
        if tied && far == 2 {
            let back = self.chart.neighbours[field].iter().find(|next| self.chart.steps(**next, goal) >= far);
            return back.map(|next| walk(bearer, *next));
        }
        let ahead = self.chart.ways(field, goal)[usize::from(chance(dice, 50))];
        self.waylay(bearer, field, ahead)
    }

    /// Whether a seat that plays before the bearer's backer could unmask with an initiate.
    fn has_helper(&self, initiate: Initiate, bearer: Initiate) -> bool {
        let backer = self.leader(bearer);
        let opposed = self.on(backer, initiate);
        let mut between = (1..self.seats)
            .map(|steps| self.turn.after(steps, self.seats))
            .take_while(|seat| *seat != backer);
        self.on(self.turn, initiate) >= opposed
            && self.barred != Some(initiate)
            && between.any(|seat| self.on(seat, initiate) >= FEE.max(opposed))
    }

    /// Arms an initiate, or brings one to where the bearer goes next. At a crowded table, it would rather bring another
    /// seat's initiate to the bearer, for that seat to unmask him.
    fn waylay(&self, bearer: Initiate, field: BoardField, ahead: BoardField) -> Option<Plan> {
        let mut best = None;
        let mut least = i32::MAX;
        for index in 0..INITIATES {
            let initiate = Initiate(index);
            let Some(from) = self.at[index].filter(|_| index != bearer.0) else { continue };
            if self.reach == 0 && self.chart.steps(from, field) == 1 && self.has_helper(initiate, bearer) {
                return Some(walk(initiate, field));
            }
            let armed = self.commands(initiate) && self.on(self.turn, initiate) >= FEE;
            let cost =
                self.chart.steps(from, ahead) + self.chart.steps(from, bearer.home()) / 2 + i32::from(!armed);
            if cost < least && (armed || self.price(initiate) <= self.reserve()) {
                least = cost;
                best = Some((initiate, from, armed));
            }
        }
        let (initiate, from, armed) = best?;
        if !armed {
            return self.buy(initiate);
        }
        (self.chart.steps(from, ahead) > self.reach).then(|| walk(initiate, self.chart.ways(from, ahead)[0]))
    }
}
