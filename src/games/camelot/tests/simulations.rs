//! Whole games: by the computer to their end, and by players who answer at random.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::games::camelot::state::scenario::RULES;

const SCENARIOS: [&str; 4] = ["basic", "advanced", "grail", "campaign"];

/// Plays until the game ends or the round `last` does. People answer at random, and now and then ride far.
fn play(sim: &mut Sim, last: i32, chance: &mut Pcg32) {
    let (mut round, mut steps) = (0, 0);
    while sim.game.is_running() && (sim.game.round < last || !sim.game.steps.is_empty()) {
        if let Some(prompt) = sim.step() {
            sim.sound();
            assert!(
                !prompt.options.is_empty() && prompt.topic != Topic::Pause,
                "{prompt:?} after {}",
                sim.lately()
            );
            assert!(!sim.game.knight(prompt.who).computer, "the computer has no answer to {prompt:?}");
            let far = sim
                .game
                .knights
                .choose(chance)
                .map(|other| other.at.clone())
                .filter(|_| prompt.topic == Topic::Move && chance.random_bool(0.3));
            let place =
                if chance.random_bool(0.5) { 0 } else { chance.random_range(0..prompt.options.len()) };
            sim.script.answers.push_back(far.unwrap_or(prompt.options[place].key.clone()));
        }
        if sim.game.round > round {
            sim.sound();
            assert!(
                sim.game.combat.is_none() && sim.game.knights.iter().all(|knight| !knight.has(Mark::Awake)),
                "{}",
                sim.lately()
            );
            (round, steps) = (sim.game.round, 0);
        }
        steps += 1;
        assert!(steps < 20_000, "the round never ends: {}", sim.lately());
    }
    sim.sound();
}

fn rivals(name: &str, knights: usize, seed: u64) -> Sim {
    let mut sim = Sim::new(scenario(name), knights, seed);
    sim.game.knights.iter_mut().for_each(|knight| knight.computer = true);
    sim
}

/// A scenario, a table and options at random. The people leave after 60 rounds, and the computer must finish.
fn random_game(seed: u64) -> i32 {
    let mut chance = Pcg32::seed_from_u64(seed);
    let mut rules = scenario(SCENARIOS[seed as usize % 4]);
    let share = [0.0, 0.5, 0.5, 1.0][chance.random_range(0..4)];
    rules.options.extend(RULES.iter().map(|rule| rule.0).filter(|_| chance.random_bool(share)));
    let mut sim = Sim::new(rules, chance.random_range(1..=6), seed);
    let knaves = sim.game.plays(Rule::Knaves);
    for knight in &mut sim.game.knights {
        knight.computer = chance.random_bool(0.3);
        knight.set(Mark::Knave, (knaves && chance.random_bool(0.4)).into());
    }
    play(&mut sim, 60, &mut chance);
    sim.game.knights.iter_mut().for_each(|knight| knight.computer = true);
    play(&mut sim, 20_000, &mut chance);
    assert!(!sim.game.is_running(), "game {seed} has no end: {} {:?}", sim.lately(), sim.game.knights);
    sim.game.round
}

#[test]
fn the_computer_wins_each_scenario() {
    for (name, seed) in SCENARIOS.into_iter().zip(1..) {
        let mut sim = rivals(name, 1, seed);
        play(&mut sim, 3_000, &mut Pcg32::seed_from_u64(seed));
        let knight = &sim.game.knights[0];
        assert_eq!(sim.game.winners, [knight.id], "{name}: {}", sim.lately());
        assert!(knight.is_arthurian() && sim.game.bears_grail(knight.id) == (sim.game.goal() == Goal::Grail));
    }
}

#[test]
fn a_mixed_game_has_a_winner_of_each_kind() {
    let mut sim = rivals("basic", 2, 5);
    sim.game.scenario.as_mut().unwrap().options.insert(Rule::Knaves);
    sim.game.knights[1].set(Mark::Knave, 1);
    play(&mut sim, 3_000, &mut Pcg32::seed_from_u64(1));
    assert_eq!(sim.game.winners.len(), 2, "{}", sim.lately());
    assert!(sim.game.knights[0].is_arthurian() && sim.game.knights[1].kvp() >= 10);
}

#[test]
fn a_few_random_games_end_soundly() {
    (0..4).for_each(|seed| _ = random_game(seed));
}

#[test]
#[ignore = "the soak run"]
fn a_thousand_random_games_end_soundly() {
    let halves = [0, 1].map(|half| {
        std::thread::spawn(move || (500 * half..500 * half + 500).map(random_game).collect::<Vec<_>>())
    });
    let mut rounds: Vec<i32> = halves.into_iter().flat_map(|half| half.join().unwrap()).collect();
    rounds.sort_unstable();
    println!("rounds: median {}, most {}", rounds[500], rounds[999]);
}

#[test]
#[ignore = "a measurement for the manual"]
fn how_long_the_computer_takes_alone() {
    for name in SCENARIOS.into_iter().chain(["knave"]) {
        let rounds = |seed: u64| {
            let mut sim = rivals(if name == "knave" { "basic" } else { name }, 1, seed);
            sim.game.knights[0].set(Mark::Knave, (name == "knave").into());
            play(&mut sim, 20_000, &mut Pcg32::seed_from_u64(seed));
            assert!(!sim.game.is_running(), "{name} {seed}: {} {:#?}", sim.lately(), sim.game.knights);
            sim.game.round
        };
        let mut rounds: Vec<i32> = (0..50).map(rounds).collect();
        rounds.sort_unstable();
        println!("{name}: median {} turns, most {}", rounds[25], rounds[49]);
    }
}
