use proptest::prelude::*;

use crate::engine::text::percent;
use crate::games::trials::odds::{Against, Handful, odds};
use crate::games::trials::planner::{self, Lead};
use crate::tests::player::seeded;

/// The book's lead at complexity 6.
fn arain(wisdom: i32) -> Lead {
    Lead {
        aptitudes: [(4, 5), (3, 5), (6, 4), (3, 6)].map(|(dice, target)| Handful { dice, target }),
        wisdom,
        used: 0,
    }
}

/// The successes of every way that the dice can fall.
fn outcomes(pool: Handful) -> Vec<i32> {
    let successes = |roll: i32| {
        (0..pool.dice).filter(|die| roll / 10i32.pow(*die as u32) % 10 + 1 > pool.target).count() as i32
    };
    (0..10i32.pow(pool.dice as u32)).map(successes).collect()
}

fn at_least(pool: Handful, needed: i32) -> f64 {
    let p = f64::from((10 - pool.target).clamp(0, 10)) / 10.0;
    let ways = |k: i32| (0..k).map(|i| f64::from(pool.dice - i) / f64::from(i + 1)).product::<f64>();
    (needed..=pool.dice).map(|k| ways(k) * p.powi(k) * (1.0 - p).powi(pool.dice - k)).sum()
}

fn best_play(lead: &Lead, trials: &[i32], used: usize, wisdom: i32) -> f64 {
    let Some((first, rest)) = trials.split_first() else { return 1.0 };
    let ways = (0..4)
        .filter(|aptitude| used >> aptitude & 1 == 0)
        .flat_map(|aptitude| (0..=wisdom).map(move |spent| (aptitude, spent)));
    let chance = |(aptitude, spent): (usize, i32)| {
        let own = lead.aptitudes[aptitude];
        at_least(Handful { dice: own.dice + spent, ..own }, *first)
            * best_play(lead, rest, (used | 1 << aptitude) % 15, wisdom - spent)
    };
    ways.map(chance).fold(0.0, f64::max)
}

/// Every set of trials that the book's way of deferring difficulty can make.
fn splits(left: i32, support: i32) -> Vec<Vec<i32>> {
    let deferring = |step: i32| {
        splits(step, support - step).into_iter().map(move |rest| [vec![left - step], rest].concat())
    };
    std::iter::once(vec![left]).chain((1..left.min(support + 1)).flat_map(deferring)).collect()
}

fn handful(most: i32) -> impl Strategy<Value = Handful> {
    (1..=most, -1..=11).prop_map(|(dice, target)| Handful { dice, target })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn odds_agree_with_counting_every_roll(own in handful(3), foe in handful(2), difficulty in 1..6) {
        let (ours, theirs) = (outcomes(own), outcomes(foe));
        let share = |margins: &[i32], holds: fn(&&i32) -> bool| margins.iter().filter(holds).count() as f64 / margins.len() as f64;
        let plain: Vec<i32> = ours.iter().map(|count| count - difficulty).collect();
        let opposed: Vec<i32> = ours.iter().flat_map(|a| theirs.iter().map(move |b| a - b)).collect();
        let (a, b) = (odds(&[own], Against::Difficulty(difficulty)), odds(&[own], Against::Foe(foe)));
        let pairs = [
            (a.win, share(&plain, |m| **m >= 0)),
            (a.injury, share(&plain, |m| **m <= -3)),
            (b.win, share(&opposed, |m| **m > 0)),
            (b.tie, share(&opposed, |m| **m == 0)),
        ];
        for (worked, counted) in pairs {
            prop_assert!((worked - counted).abs() < 1e-12);
        }
    }

    #[test]
    fn the_planner_agrees_with_brute_force(aptitudes in prop::array::uniform4(handful(4)), wisdom in 0..4, master in 1..8, support in 0..12) {
        let lead = Lead { aptitudes, wisdom, used: 0 };
        let mut all = splits(master, support);
        all.iter_mut().for_each(|split| split.sort());
        all.sort();
        all.dedup();
        let brute = all.iter().map(|split| best_play(&lead, split, 0, wisdom)).fold(0.0, f64::max);
        let best = planner::best(&lead, master, support).unwrap();
        prop_assert!((best.win - brute).abs() < 1e-9);
        prop_assert!(all.contains(&best.difficulties()));
        prop_assert!(planner::steps_to(&best.difficulties()).iter().sum::<i32>() <= support);
    }
}

#[test]
fn the_books_split_is_a_trap() {
    let best = planner::best(&arain(25), 25, 35).unwrap();
    assert!((planner::plan(&arain(25), &[4, 5, 7, 9]).unwrap().win - 0.02016).abs() < 5e-6);
    assert!((best.win - 0.28989).abs() < 5e-6);
    assert_eq!(best.difficulties(), [1, 1, 1, 2, 2, 18]);
}

#[test]
fn the_planner_names_its_limits() {
    assert!(planner::best(&arain(25), 61, 35).unwrap_err().contains("60"));
    assert!(planner::best(&arain(101), 25, 35).unwrap_err().contains("100"));
}

#[test]
fn only_certainty_reads_as_nothing_or_all() {
    let win = |dice, target, difficulty| {
        percent(odds(&[Handful { dice, target }], Against::Difficulty(difficulty)).win)
    };
    assert_eq!([win(500, 1, 1), win(500, 9, 500), win(3, 0, 3), win(3, 5, 4)], [">99%", "<1%", "100%", "0%"]);
}
