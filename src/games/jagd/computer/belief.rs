//! Guesses another seat's sheet from what it has revealed and done.
//!
//! A guess always holds what the seat has revealed, and never more points than it can still have. The rest is chance,
//! weighted by its conduct: players tend to move the initiates that they back, to assign to the grail's bearer, and to
//! give in when they must.

use super::instinct::chance;
use super::record::Conduct;
use crate::engine::dice::Dice;
use crate::games::jagd::components::POINTS;
use crate::games::jagd::hunt::{FEE, Grail, Hunt};
use crate::games::jagd::indices::{INITIATES, Initiate, Seat};

pub struct Guess {
    pub on: [i32; INITIATES],
    pub left: i32,
}

impl Guess {
    fn put(&mut self, initiate: Initiate, points: i32) {
        let points = points.min(self.left);
        self.on[initiate] += points;
        self.left -= points;
    }
}

/// Draws an initiate, each as often as his weight.
fn draw(weights: &[u16; INITIATES], dice: &mut Dice) -> Initiate {
    let lot = dice.roll_wide(weights.iter().sum());
    let mut sum = 0;
    let drawn = weights.iter().position(|weight| {
        sum += weight;
        sum >= lot
    });
    Initiate(drawn.unwrap_or(0))
}

pub fn guess(hunt: &Hunt, seat: Seat, conduct: &Conduct, dice: &mut Dice) -> Guess {
    let shown = hunt.revealed[seat];
    let spent = shown.iter().sum::<i32>() + FEE * i32::from(conduct.fees);
    let mut guess = Guess { on: shown, left: (POINTS - spent).max(0) };
    let moves = conduct.moves();
    let is_lurking = conduct.is_lurking();
    let mut weights = [0; INITIATES];
    for (initiate, _) in hunt.living() {
        let moved = u16::from(conduct.moved[initiate].min(4));
        weights[initiate] = 1 + 2 * moved * (moved + 1) + if shown[initiate] > 0 { 6 } else { 0 };
        let bears = hunt.grail == Grail::Borne(initiate);
        // Whoever had bought the bearer would move him, so a seat that only goes on assigning is probably bluffing.
        let bought = match conduct.courted[initiate] {
            0 => 0,
            _ if moved > 0 => 85,
            1 if !is_lurking => 70,
            _ if bears => 45,
            _ => 3,
        };
        if chance(dice, bought) {
            let points = if chance(dice, 50) { POINTS } else { 10 + i32::from(dice.roll(70)) };
            guess.put(initiate, points);
        }
        // A seat that moves one initiate and no other has probably staked most of its points on him.
        if moved > 0 && 4 * i32::from(conduct.moved[initiate]) >= 3 * moves && chance(dice, 12 * moved as u8)
        {
            guess.put(initiate, 50 + i32::from(dice.roll(100)));
        }
    }
    if !chance(dice, if is_lurking { 85 } else { 12 }) {
        // The usual openings are one favourite, a few strong holdings, an even spread, and small holdings with a
        // reserve.
        let (holdings, least, range) = match dice.roll(5) {
            1 => (1, 60, 80),
            2 => (1 + dice.roll(2), 15, 35),
            3 => (3 + dice.roll(2), 15, 15),
            _ => (1 + dice.roll(5), FEE - 1, 6),
        };
        for _ in 0..holdings {
            let initiate = draw(&weights, dice);
            guess.put(initiate, least + i32::from(dice.roll(range)));
            weights[initiate] = weights[initiate].min(1);
        }
    }
    if conduct.waited > 0 && !is_lurking && chance(dice, 50) {
        guess.put(draw(&weights, dice), FEE + i32::from(dice.roll(20)));
    }
    for (initiate, _) in hunt.living() {
        let claim = i32::from(conduct.yielded[initiate]);
        if claim > 0 && chance(dice, 90) {
            let ceiling = (claim - 1).max(shown[initiate]);
            guess.put(initiate, (ceiling - guess.on[initiate]).min(0));
        }
    }
    guess
}
