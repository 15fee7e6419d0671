//! A computer player. It is given the public position and its own sheet, and so can use nothing else.
//!
//! It guesses the other sheets many times over (`belief`), tries each of its `plans` in every guessed `world`, and
//! plays on to the end by `instinct`. Its `leaning` settles close calls. The search is bounded by a count and uses only
//! whole numbers, so a seed repeats a game on any machine. `docs/jagd-computer.md` describes how it plays.

mod belief;
mod chart;
mod instinct;
mod leaning;
mod plans;
mod record;
mod world;

use self::chart::Chart;
use self::record::Conduct;
pub use self::record::Record;
use self::world::{Plan, WIN, World};
use super::Player;
use super::components::Components;
use super::hunt::{Auction, FEE, Grail, Handling, Hunt, Move};
use super::indices::{BoardField, INITIATES, Initiate, Seat};
use super::referee::Deed;
use super::sheet::{Amount, Sheet};
use crate::engine::dice::Dice;

/// The playouts for one turn of every seat together.
const PLAYOUTS: usize = 2_000;
const BEGINNER_PLAYOUTS: usize = 32;
/// The rounds after which a table of computers alone stops fighting, and brings the grail to the nearest goal.
const PATIENCE: usize = 40;
/// The least gain for which the computer shows influence that it could have kept hidden.
const DISCLOSURE: i32 = WIN / 50;
/// The least gain for which it stops a plain step without the grail. A smaller one is mostly the luck of the playouts.
const MEDDLING: i32 = 3 * WIN / 10;

pub struct Mind<'a> {
    components: &'a Components,
    hunt: &'a Hunt,
    seat: Seat,
    sheet: &'a Sheet,
    beginner: bool,
    /// Whether only computers play, and have run out of [`PATIENCE`].
    weary: bool,
}

/// New dice, seeded from these. However often they are rolled, these have moved on by the same amount.
fn fork(dice: &mut Dice) -> Dice {
    Dice::hidden(u64::from(dice.roll_wide(u16::MAX)) << 16 | u64::from(dice.roll_wide(u16::MAX)))
}

impl<'a> Mind<'a> {
    pub(super) fn new(
        components: &'a Components,
        hunt: &'a Hunt,
        players: &[Player],
        seat: Seat,
        sheet: &'a Sheet,
    ) -> Self {
        let weary = players.iter().all(|player| player.computer)
            && usize::from(hunt.record.turns) >= PATIENCE * players.len();
        Self { components, hunt, seat, sheet, beginner: players[seat].beginner, weary }
    }

    fn playouts(&self) -> usize {
        // A form tries its command at every key, on a veiled state whose sheets are blank. That needs no search.
        if self.sheet.left() == 0 && self.sheet.on == [0; INITIATES] {
            0
        } else if self.beginner {
            BEGINNER_PLAYOUTS
        } else {
            PLAYOUTS / self.hunt.seats()
        }
    }

    /// The public world with the computer's own sheet, and a guess at each other one. A beginner forgets what the
    /// others have done.
    fn guess<'w>(&self, public: &World<'w>, dice: &mut Dice) -> World<'w> {
        let mut world = *public;
        for seat in Seat::all(world.seats) {
            let conduct = if self.beginner { Conduct::default() } else { self.hunt.record.of(seat) };
            let guess = match seat == self.seat {
                true => belief::Guess { on: self.sheet.on, left: self.sheet.left() },
                false => belief::guess(self.hunt, seat, &conduct, dice),
            };
            world.left[seat.0] = guess.left;
            for initiate in Initiate::all().filter(|initiate| guess.on[*initiate] > 0) {
                world.add(seat, initiate, guess.on[initiate]);
            }
        }
        world
    }

    /// Assigns the amounts, each rounded up to what the sheet's units can make.
    fn assign(&self, wanted: &[Amount]) -> Deed {
        let mut sheet = self.sheet.clone();
        let mut amounts = Vec::new();
        for Amount { initiate, points } in wanted.iter().copied() {
            let paid = (points.min(sheet.left()).max(1)..=sheet.left()).find_map(|points| {
                let amount = Amount { initiate, points };
                Some((amount, sheet.assigning(&[amount]).ok()?))
            });
            if let Some((amount, rest)) = paid {
                amounts.push(amount);
                sheet = rest;
            }
        }
        Deed::Assign(amounts)
    }

    /// Puts enough to unmask on a few initiates, and keeps the rest. A beginner commits most of its points to two.
    fn opening(&self, dice: &mut Dice) -> Deed {
        let (holdings, least) =
            if self.beginner { (2, 35) } else { (1 + u8::from(self.hunt.is_crowded()) + dice.roll(2), FEE) };
        let mut unchosen: Vec<Initiate> = Initiate::all().collect();
        let mut amounts = Vec::new();
        for _ in 0..holdings {
            let initiate = unchosen.remove(usize::from(dice.roll(unchosen.len() as u8) - 1));
            amounts.push(Amount { initiate, points: least + i32::from(dice.roll(4) - 1) });
        }
        self.assign(&amounts)
    }

    /// The steps from an end of the hunt after a move, whoever wins by it. Some move always lessens them.
    fn steps_to_end(&self, chart: &Chart, step: &Move) -> i32 {
        if self.hunt.ends_game(step) {
            return 0;
        }
        let after = self.hunt.after(step);
        let errand = |initiate: Initiate| {
            let from = after.at[initiate]?;
            let (fetching, start) = match after.grail {
                Grail::Borne(bearer) => ((bearer == initiate).then_some(0)?, from),
                Grail::Lying(field) => (2 * chart.steps(from, field) + 1, field),
            };
            let goals = BoardField::HEADQUARTERS
                .into_iter()
                .filter(|goal| self.hunt.original || *goal == initiate.home());
            goals.map(|goal| fetching + 2 * chart.steps(start, goal)).min()
        };
        Initiate::all().filter_map(errand).min().unwrap_or(i32::MAX)
    }

    /// The move without an unmasking that brings the end nearest.
    fn hasten(&self, chart: &Chart) -> Option<Plan> {
        let moves = self.hunt.moves(self.components).into_iter().filter(|step| step.unmask.is_none());
        moves.min_by_key(|step| self.steps_to_end(chart, step)).map(Plan::Move)
    }

    pub fn on_turn(&self, dice: &mut Dice) -> Deed {
        let dice = &mut fork(dice);
        if let Some(auction) = self.hunt.auction {
            return self.answer(&auction, dice);
        }
        if self.hunt.opening > 0 {
            return self.opening(dice);
        }
        let chart = Chart::new(self.components);
        let best = if self.weary { None } else { self.best_plan(&World::new(&chart, self.hunt), dice) };
        match best.or_else(|| self.hasten(&chart)).unwrap_or(Plan::Bluff) {
            Plan::Move(step) => Deed::Announce(step),
            Plan::Assign(amount) => self.assign(&[amount]),
            Plan::Split(first, second) => self.assign(&[first, second]),
            Plan::Bluff => self.assign(&[]),
        }
    }

    /// Matches an objection if it can. A move that would end the game is first weighed again, since the objector may
    /// have more than it has shown.
    fn answer(&self, auction: &Auction, dice: &mut Dice) -> Deed {
        let step = auction.announced;
        let claim = auction.objection.map_or(0, |(_, claim)| claim);
        let mut regrets = || {
            let chart = Chart::new(self.components);
            self.liking(&World::new(&chart, self.hunt), step, dice).is_some_and(|liking| liking < 0)
        };
        if self.sheet.on[step.initiate] < claim || (self.hunt.ends_game(&step) && regrets()) {
            Deed::GiveIn
        } else {
            Deed::Insist(claim)
        }
    }

    /// The claim with which the computer objects, if it does. It doubles what the mover has shown, so that an auction
    /// is short. The dice are left as they are, so that no later play betrays whether it had a choice.
    pub fn objection(&self, auction: &Auction, dice: &Dice) -> Option<i32> {
        let step = auction.announced;
        let own = self.sheet.on[step.initiate];
        let known = self.hunt.revealed[self.hunt.turn][step.initiate].max(auction.backing);
        if own <= known || self.weary {
            return None;
        }
        let chart = Chart::new(self.components);
        let public = World::new(&chart, self.hunt);
        let liking = self.liking(&public, step, &mut dice.clone());
        // A setback to the grail costs little in a playout, but a real player can repeat it for ever.
        let handles = self.hunt.grail == Grail::Borne(step.initiate) || step.handling != Handling::Unchanged;
        let is_setback =
            handles && (step.handling == Handling::DropAfter || !plans::advances(&public, &step));
        let bar = if is_setback {
            DISCLOSURE
        } else if handles || step.unmask.is_some() {
            -DISCLOSURE
        } else {
            -MEDDLING
        };
        // With no hope of winning the auction, only a move that ends the game is worth a try.
        let objects = liking.map_or(self.hunt.ends_game(&step), |liking| liking < bar);
        objects.then(|| own.min((2 * known).max(5)))
    }
}
