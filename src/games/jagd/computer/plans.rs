//! The plans that are worth a search, and the search that picks one.

use std::cmp::Reverse;

use super::Mind;
use super::instinct::chance;
use super::world::{Plan, World};
use crate::engine::dice::Dice;
use crate::games::jagd::hunt::{FEE, Grail, Handling, Move};
use crate::games::jagd::sheet::Amount;

/// How many plans are still tried in each round of the search. Every round has the same share of the playouts.
const ROUNDS: [usize; 4] = [usize::MAX, 12, 6, 3];

/// Whether a move brings the bearer nearer to the mover's goal, or anyone else nearer to the grail.
pub fn advances(world: &World, step: &Move) -> bool {
    let from = world.at[step.initiate].unwrap_or(step.to);
    let bears = world.grail == Grail::Borne(step.initiate)
        || (step.handling == Handling::Take && from == world.grail_field());
    let target = if bears { world.goal(world.turn, step.initiate) } else { world.grail_field() };
    step.handling != Handling::DropBefore
        && world.chart.steps(step.to, target) < world.chart.steps(from, target)
}

/// Plays a plan in a guessed world. A seat with more on the initiate stops a move, unless the move may suit it too.
fn attempt(world: &mut World, plan: Plan, dice: &mut Dice) {
    if let Plan::Move(step) = plan
        && world.most(step.initiate) > world.on(world.turn, step.initiate)
        && (step.unmask.is_some() || world.original || !advances(world, &step))
        && (world.original || step.to != step.initiate.home() || step.handling != Handling::Take)
    {
        world.barred = Some(step.initiate);
        world.play(world.instinct(dice));
    } else {
        world.play(plan);
    }
}

impl Mind<'_> {
    /// The legal moves, without those that are sure to be stopped or are far from the grail and lead away from it.
    fn moves(&self, world: &World) -> Vec<Move> {
        let mut moves = self.hunt.moves(self.components);
        moves.retain(|step| {
            let own = self.sheet.on[step.initiate];
            let is_free = own >= self.hunt.rival(self.seat, step.initiate);
            let is_near = world.chart.steps(step.to, world.grail_field()) <= 3;
            match step.unmask {
                _ if step.handling == Handling::DropAfter => false,
                Some(_) => is_free && own >= FEE,
                None => advances(world, step) || (is_free && (is_near || self.hunt.ends_game(step))),
            }
        });
        moves
    }

    /// Large amounts for the bearer, or for whoever is about to be, and small ones that let others unmask.
    fn assignments(&self, world: &World) -> Vec<Plan> {
        let left = self.sheet.left();
        let mut plans = vec![Plan::Bluff];
        let mut small = Vec::new();
        let mut large = Vec::new();
        for (initiate, field) in self.hunt.living() {
            let own = self.sheet.on[initiate];
            let short = (self.hunt.rival(self.seat, initiate) - own).max(0);
            let far = world.chart.steps(field, world.grail_field());
            let (is_runner, is_doorman) = match world.grail {
                Grail::Borne(bearer) => (bearer == initiate, field == bearer.home()),
                Grail::Lying(_) => (far <= 1, false),
            };
            if is_runner {
                let mut amounts = vec![short + FEE + 2, short + (left - short) / 2, left - FEE, left];
                amounts.retain(|points| (short.max(1)..=left).contains(points));
                amounts.sort_unstable();
                amounts.dedup();
                large.extend(amounts.into_iter().map(|points| Amount { initiate, points }));
            } else if (far <= 2 || is_doorman) && short + FEE <= left {
                small.push(Amount { initiate, points: (short + FEE + 2).min(left) });
            }
        }
        plans.extend(small.iter().chain(&large).copied().map(Plan::Assign));
        if let Grail::Borne(initiate) = world.grail
            && !self.hunt.is_crowded()
        {
            let guards = small.into_iter().filter(|guard| guard.points < left);
            plans.extend(
                guards.map(|guard| Plan::Split(guard, Amount { initiate, points: left - guard.points })),
            );
        }
        plans
    }

    /// Tries all plans in the same guessed worlds, and drops the worst after each round (sequential halving).
    pub(super) fn best_plan(&self, public: &World, dice: &mut Dice) -> Option<Plan> {
        let mut plans: Vec<Plan> = self.moves(public).into_iter().map(Plan::Move).collect();
        if self.hunt.may_assign(self.components) {
            plans.extend(self.assignments(public));
        }
        if self.beginner && chance(dice, 30) {
            plans.retain(|plan| matches!(plan, Plan::Move(step) if advances(public, step)));
        }
        let mut tried: Vec<_> =
            plans.into_iter().map(|plan| (plan, self.leaning(public, &plan), 0)).collect();
        // Each rejection shortens the search, so that a long turn takes little more time than a short one.
        let playouts = self.playouts() / (1 + self.hunt.rejected.len()) / ROUNDS.len();
        for kept in ROUNDS {
            tried.truncate(kept);
            for _ in 0..playouts.div_ceil(tried.len().max(1)) {
                let guessed = self.guess(public, dice);
                let luck = super::fork(dice);
                for (plan, leaning, worth) in &mut tried {
                    let mut world = guessed;
                    let mut luck = luck.clone();
                    attempt(&mut world, *plan, &mut luck);
                    *worth += *leaning + world.play_out(self.seat, &mut luck);
                }
            }
            tried.sort_by_key(|(_, _, worth)| Reverse(*worth));
        }
        tried.first().map(|(plan, _, _)| *plan)
    }

    /// By how much the computer would rather see a move made than rejected, on average. It counts only the worlds in
    /// which its own bidding decides that, and gives nothing if it finds none.
    pub(super) fn liking(&self, public: &World, step: Move, dice: &mut Dice) -> Option<i32> {
        let mut sum = 0;
        let mut worlds = 0;
        for _ in 0..self.playouts() / 16 {
            let mut made = self.guess(public, dice);
            let own = self.sheet.on[step.initiate];
            if self.seat != made.turn && made.on(made.turn, step.initiate) >= own {
                continue;
            }
            let mut rejected = made;
            rejected.barred = Some(step.initiate);
            made.play(Plan::Move(step));
            let mut luck = super::fork(dice);
            sum += made.play_out(self.seat, &mut luck.clone()) - rejected.play_out(self.seat, &mut luck);
            worlds += 1;
        }
        sum.checked_div(worlds)
    }
}
