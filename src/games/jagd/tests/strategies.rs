//! Simple ways to play, against which the computer is measured. Each sees its own sheet and the public position.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use crate::games::jagd::components::Components;
use crate::games::jagd::hunt::{Auction, FEE, Grail, Hunt, Move, Position};
use crate::games::jagd::indices::{BoardField, FIELDS, INITIATES, Initiate, Seat};
use crate::games::jagd::referee::Deed;
use crate::games::jagd::sheet::{Amount, Sheet};

/// After its assignments, every strategy runs for home with an initiate whom it holds, unmasks a bearer whom it does
/// not, and objects to moves that set it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Puts 100 on one initiate.
    Runner,
    /// Assigns nothing, then puts 100 on the first bearer.
    FirstBearer,
    /// Assigns nothing until a bearer is within two steps of home, then puts 100 on him.
    LateSniper,
    /// Puts 30 more than anyone has shown on each bearer, and tops that up when it is passed.
    Outbidder,
    /// Puts 25 on one initiate of each society, and unmasks whomever others have shown influence on.
    Unmasker,
    /// Spreads its points over all eight, and objects to every move that it can.
    Objector,
    /// Puts 80 on one initiate, and 20 on his fellow who stays at home.
    Pair,
}

pub const STRATEGIES: [Strategy; 7] = [
    Strategy::Runner,
    Strategy::FirstBearer,
    Strategy::LateSniper,
    Strategy::Outbidder,
    Strategy::Unmasker,
    Strategy::Objector,
    Strategy::Pair,
];

pub struct Opponent<'a> {
    pub strategy: Strategy,
    pub components: &'a Components,
    pub steps: &'a [[Option<i32>; FIELDS]; FIELDS],
    pub hunt: &'a Hunt,
    pub seat: Seat,
    pub sheet: &'a Sheet,
}

impl Opponent<'_> {
    fn far(&self, from: BoardField, to: BoardField) -> i32 {
        self.steps[from][to].unwrap()
    }

    fn holds(&self, initiate: Initiate) -> bool {
        self.sheet.on[initiate] >= self.hunt.rival(self.seat, initiate).max(1)
    }

    /// How far the strategy's best initiate is from winning. Less is better.
    fn errand(&self, Position { at, grail }: &Position) -> i32 {
        let errand = |initiate: Initiate| {
            let from = at[initiate].filter(|_| self.holds(initiate))?;
            let steps = match *grail {
                Grail::Borne(bearer) if bearer == initiate => self.far(from, initiate.home()),
                Grail::Lying(field) => 1 + self.far(from, field) + self.far(field, initiate.home()),
                Grail::Borne(bearer) => 12 + self.far(from, at[bearer]?),
            };
            Some(10 * steps - self.sheet.on[initiate] / 20)
        };
        Initiate::all().filter_map(errand).min().unwrap_or(300)
    }

    fn gain(&self, step: &Move) -> i32 {
        if self.hunt.ends_game(step) {
            return if self.holds(step.initiate) { 1_000 } else { -1_000 };
        }
        let prey = |victim: Initiate| self.hunt.rival(self.seat, victim) > self.sheet.on[victim];
        let bounty = match step.unmask {
            Some(victim) if self.strategy == Strategy::Unmasker && prey(victim) => 50,
            Some(_) => -5,
            None => 0,
        };
        self.errand(&Position { at: self.hunt.at, grail: self.hunt.grail })
            - self.errand(&self.hunt.after(step))
            + bounty
    }

    fn opening(&self, chance: &mut Pcg32) -> Vec<Amount> {
        let first = chance.random_range(0..INITIATES);
        let holdings = match self.strategy {
            Strategy::Runner => vec![(first, 100)],
            Strategy::Pair => vec![(first, 80), (first ^ 1, 20)],
            Strategy::Unmasker => (0..4).map(|society| (2 * society + first % 2, 25)).collect(),
            Strategy::Objector => (0..INITIATES).map(|index| (index, 12 + index as i32 % 2)).collect(),
            _ => Vec::new(),
        };
        holdings.into_iter().map(|(index, points)| Amount { initiate: Initiate(index), points }).collect()
    }

    fn bid(&self) -> Option<Amount> {
        let Grail::Borne(initiate) = self.hunt.grail else { return None };
        let left = self.sheet.left();
        let short = self.hunt.rival(self.seat, initiate) - self.sheet.on[initiate];
        let least = match self.strategy {
            Strategy::FirstBearer => left,
            Strategy::LateSniper if self.far(self.hunt.at[initiate]?, initiate.home()) <= 2 => left,
            Strategy::Outbidder if short >= 0 => left.min(short + 30),
            _ => return None,
        };
        let mut amounts = (least.max(1)..=left).map(|points| Amount { initiate, points });
        amounts.find(|amount| self.sheet.assigning(&[*amount]).is_ok())
    }

    pub fn on_turn(&self, chance: &mut Pcg32) -> Deed {
        if let Some(Auction { announced, objection: Some((_, claim)), .. }) = self.hunt.auction {
            return if self.sheet.on[announced.initiate] >= claim {
                Deed::Insist(claim)
            } else {
                Deed::GiveIn
            };
        }
        if self.hunt.opening > 0 {
            return Deed::Assign(self.opening(chance));
        }
        let may_assign = self.hunt.may_assign(self.components);
        if let Some(amount) = self.bid().filter(|_| may_assign) {
            return Deed::Assign(vec![amount]);
        }
        let mut moves = self.hunt.moves(self.components);
        moves.retain(|step| step.unmask.is_none() || self.sheet.on[step.initiate] >= FEE);
        let best = moves.iter().map(|step| self.gain(step)).max().unwrap_or(0);
        if best <= 0 && may_assign {
            return Deed::Assign(Vec::new());
        }
        moves.retain(|step| self.gain(step) == best);
        Deed::Announce(*moves.choose(chance).unwrap())
    }

    pub fn objection(&self, auction: &Auction) -> Option<i32> {
        let own = self.sheet.on[auction.announced.initiate];
        let minds = self.strategy == Strategy::Objector || self.gain(&auction.announced) < 0;
        (minds && own > auction.backing).then(|| own.min(2 * auction.backing + 10))
    }
}
