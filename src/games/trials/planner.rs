//! The best way through the final trials.
//!
//! A failure ends the attempt and a success changes nothing, so a plan made in advance is as good as
//! any. For one split, dynamic programming over the aptitudes used and the wisdom spent finds the best
//! plan. The best split is found by walking every affordable ascending partition of the master
//! difficulty, sharing that table between partitions that begin alike.

use super::odds::{Handful, add_die, die_chance};

/// The search grows with the number of partitions of the master difficulty, about a million at this limit.
pub const MOST_MASTER: i32 = 60;
pub const MOST_WISDOM: i32 = 100;

/// Sets of aptitudes used in the present cycle. The full set counts as the empty one.
const SETS: usize = 15;

#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// An aptitude without dice is barred, and its trial is lost.
    pub aptitudes: [Handful; 4],
    pub wisdom: i32,
    /// Bit `n` is set when aptitude `n` has been tested in this cycle.
    pub used: usize,
}

/// One final trial of a plan: the aptitude and wisdom dice to face it with, and the chance of passing it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedTrial {
    pub difficulty: i32,
    pub aptitude: usize,
    pub wisdom: i32,
    pub chance: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub win: f64,
    pub trials: Vec<PlannedTrial>,
}

impl Plan {
    pub fn difficulties(&self) -> Vec<i32> {
        self.trials.iter().map(|trial| trial.difficulty).collect()
    }
}

/// `[aptitude][difficulty][wisdom dice]`: the chance of passing.
type Passing = [Vec<Vec<f64>>; 4];
/// `[set][wisdom]`: the best chance so far with at most that much wisdom. Unreached sets are empty.
type Table = [Vec<f64>; SETS];

fn passing(lead: &Lead, hardest: i32) -> Passing {
    lead.aptitudes.map(|aptitude| {
        let mut chances = vec![vec![0.0; lead.wisdom as usize + 1]; hardest as usize + 1];
        let (mut spread, chance) = (vec![1.0], die_chance(aptitude.target));
        (0..aptitude.dice).for_each(|_| add_die(&mut spread, chance));
        for wisdom in (0..=lead.wisdom as usize).filter(|_| aptitude.dice > 0) {
            let mut tail = 0.0;
            for (successes, share) in spread.iter().enumerate().rev() {
                tail += share;
                if let Some(row) = chances.get_mut(successes) {
                    row[wisdom] = if chance < 1.0 { tail.min(1.0 - f64::EPSILON) } else { tail };
                }
            }
            add_die(&mut spread, chance);
        }
        chances
    })
}

fn start(lead: &Lead) -> Table {
    let mut table = Table::default();
    table[lead.used % SETS] = vec![1.0; lead.wisdom as usize + 1];
    table
}

/// One way to go on from a set of aptitudes that a table has reached.
struct Move<'a> {
    /// The table's row for the set that the move starts from.
    row: &'a [f64],
    aptitude: usize,
    /// The set that testing `aptitude` leads to.
    set: usize,
}

fn moves(table: &Table) -> impl Iterator<Item = Move<'_>> {
    let reached = table.iter().enumerate().filter(|(_, row)| !row.is_empty());
    reached.flat_map(|(set, row)| {
        let free = (0..4).filter(move |aptitude| set >> aptitude & 1 == 0);
        free.map(move |aptitude| Move { row, aptitude, set: (set | 1 << aptitude) % SETS })
    })
}

fn extend(table: &Table, passing: &Passing, difficulty: i32) -> Table {
    let mut next = Table::default();
    for Move { row, aptitude, set } in moves(table) {
        next[set].resize(row.len(), 0.0);
        for (spent, chance) in passing[aptitude][difficulty as usize].iter().enumerate() {
            for (best, before) in next[set][spent..].iter_mut().zip(row) {
                let reached = before * chance;
                *best = if reached > *best { reached } else { *best };
            }
        }
    }
    next
}

/// The best chance if `difficulty` is the last trial.
fn finish(table: &Table, passing: &Passing, difficulty: i32) -> f64 {
    let ends = moves(table)
        .flat_map(|Move { row, aptitude, .. }| row.iter().rev().zip(&passing[aptitude][difficulty as usize]));
    ends.map(|(before, chance)| before * chance).fold(0.0, f64::max)
}

fn check(lead: &Lead) -> Result<(), String> {
    match lead.wisdom {
        0..=MOST_WISDOM => Ok(()),
        wisdom => Err(format!("The planner takes a lead's wisdom of at most {MOST_WISDOM}, not {wisdom}.")),
    }
}

/// The best aptitudes and wisdom dice for trials faced in this order.
pub fn plan(lead: &Lead, difficulties: &[i32]) -> Result<Plan, String> {
    check(lead)?;
    let passing = passing(lead, difficulties.iter().copied().max().unwrap_or(0));
    let mut tables = vec![start(lead)];
    for (place, difficulty) in difficulties.iter().enumerate() {
        tables.push(extend(&tables[place], &passing, *difficulty));
    }
    let (mut trials, mut left, mut goal) = (Vec::new(), lead.wisdom as usize, None);
    for (table, difficulty) in tables.iter().zip(difficulties).rev() {
        let mut best = (-1.0, 0, 0, 0);
        for Move { row, aptitude, set } in
            moves(table).filter(|next| goal.is_none_or(|goal| goal == next.set))
        {
            for (spent, chance) in passing[aptitude][*difficulty as usize][..=left].iter().enumerate() {
                if row[left - spent] * chance > best.0 {
                    best = (row[left - spent] * chance, aptitude, spent, set);
                }
            }
        }
        let (_, aptitude, spent, set) = best;
        let chance = passing[aptitude][*difficulty as usize][spent];
        trials.insert(0, PlannedTrial { difficulty: *difficulty, aptitude, wisdom: spent as i32, chance });
        (left, goal) = (left - spent, Some(if set == 0 { SETS } else { set } & !(1 << aptitude)));
    }
    Ok(Plan { win: trials.iter().map(|trial| trial.chance).product(), trials })
}

/// The search through the splits of the master difficulty.
struct Walk {
    passing: Passing,
    master: i32,
    path: Vec<i32>,
    best_win: f64,
    best_split: Vec<i32>,
}

impl Walk {
    /// Defining the hardest trial first is cheapest: each step then defers the sum of the easier ones.
    fn visit(&mut self, table: &Table, sum: i32, support: i32) {
        let left = self.master - sum;
        let win = finish(table, &self.passing, left);
        let tied = win >= self.best_win * (1.0 - 1e-12) && self.path.len() + 1 < self.best_split.len();
        if win > self.best_win * (1.0 + 1e-12) || tied {
            self.best_win = win;
            self.best_split = self.path.iter().copied().chain([left]).collect();
        }
        for difficulty in self.path.last().copied().unwrap_or(1)..=(left / 2).min(support - sum) {
            let next = extend(table, &self.passing, difficulty);
            // Later trials only lower the chance, and a harder one here would do no better.
            if next
                .iter()
                .filter_map(|row| row.last())
                .all(|so_far| *so_far < self.best_win.max(f64::MIN_POSITIVE))
            {
                break;
            }
            self.path.push(difficulty);
            self.visit(&next, sum + difficulty, support - sum - difficulty);
            self.path.pop();
        }
    }
}

/// The best plan over every split that the supporters' wisdom can pay for. Ties go to fewer trials.
pub fn best(lead: &Lead, master: i32, support: i32) -> Result<Plan, String> {
    check(lead)?;
    if !(1..=MOST_MASTER).contains(&master) {
        return Err(format!("The planner takes a master difficulty from 1 to {MOST_MASTER}, not {master}."));
    }
    let mut walk = Walk {
        passing: passing(lead, master),
        master,
        path: Vec::new(),
        best_win: 0.0,
        best_split: vec![master],
    };
    walk.visit(&start(lead), 0, support);
    plan(lead, &walk.best_split)
}

/// The supporters' wisdom used at each step of the cheapest way to these ascending difficulties.
pub fn steps_to(difficulties: &[i32]) -> Vec<i32> {
    (1..difficulties.len().max(2))
        .rev()
        .map(|n| difficulties[..n.min(difficulties.len() - 1)].iter().sum())
        .collect()
}
