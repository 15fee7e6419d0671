//! Exact chances for pools of d10s. This file needs nothing else, so that benchmarks can include it.

/// Dice that succeed by beating one target number.
#[derive(Clone, Copy, Debug)]
pub struct Handful {
    pub dice: i32,
    pub target: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Against {
    Difficulty(i32),
    Foe(Handful),
}

/// Each chance is 0 or 1 only if the outcome is certain, however many dice there are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub win: f64,
    pub tie: f64,
    /// The chance of losing by three or more.
    pub injury: f64,
}

pub fn die_chance(target: i32) -> f64 {
    f64::from((10 - target).clamp(0, 10)) / 10.0
}

/// Turns the chance of each count of successes into the same with one more die.
pub fn add_die(spread: &mut Vec<f64>, chance: f64) {
    let mut carried = 0.0;
    for share in spread.iter_mut() {
        (*share, carried) = (*share * (1.0 - chance) + carried, *share * chance);
    }
    spread.push(carried);
}

/// How many successes some dice may give.
struct Spread {
    fewest: i32,
    /// The chance of each possible count, from `fewest` up.
    shares: Vec<f64>,
}

fn spread(pools: &[Handful]) -> Spread {
    let (mut fewest, mut shares) = (0, vec![1.0]);
    for pool in pools.iter().filter(|pool| pool.target < 10) {
        if pool.target <= 0 {
            fewest += pool.dice;
        } else {
            (0..pool.dice).for_each(|_| add_die(&mut shares, die_chance(pool.target)));
        }
    }
    Spread { fewest, shares }
}

pub fn odds(pools: &[Handful], against: Against) -> Odds {
    let Spread { fewest, shares: own } = spread(pools);
    let (Spread { fewest: needed, shares: theirs }, to_win) = match against {
        Against::Difficulty(difficulty) => (Spread { fewest: difficulty, shares: vec![1.0] }, 0),
        Against::Foe(foe) => (spread(&[foe]), 1),
    };
    let mut margins = vec![0.0; own.len() + theirs.len() - 1];
    for (skip, foe_share) in theirs.iter().rev().enumerate() {
        margins[skip..].iter_mut().zip(&own).for_each(|(margin, share)| *margin += share * foe_share);
    }
    let worst = fewest - needed - (theirs.len() as i32 - 1);
    let chance = |holds: &dyn Fn(i32) -> bool| {
        let counted = (worst..).zip(&margins).filter(|(margin, _)| holds(*margin));
        match counted.fold((0, 0.0), |(cases, sum), (_, share)| (cases + 1, sum + share)) {
            (0, _) => 0.0,
            (cases, _) if cases == margins.len() => 1.0,
            (_, sum) => f64::clamp(sum, f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
        }
    };
    Odds {
        win: chance(&|margin| margin >= to_win),
        tie: chance(&|margin| to_win == 1 && margin == 0),
        injury: chance(&|margin| margin <= -3),
    }
}
