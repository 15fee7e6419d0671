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

/// What one way of playing did over some games.
#[derive(Default)]
struct Tally {
    wins: usize,
    deaths: usize,
    /// The turns in which a knight was free to move, those in which he did not, and those of them in which he made no
    /// request, fought nobody, gained nothing and had no errand at hand.
    turns: usize,
    still: usize,
    idle: usize,
    /// What he did to other players' knights.
    challenges: usize,
    attacks: usize,
    prayers: usize,
    parties: usize,
}

impl Tally {
    fn print(&self, who: &str) {
        let Self { wins, deaths, turns, still, idle, challenges, attacks, prayers, parties } = *self;
        let share = |part: usize| 100.0 * part as f64 / turns.max(1) as f64;
        println!(
            "{who}: {wins} wins, {deaths} deaths; of {turns} free turns {:.1}% in place and {:.1}% idle; \
             {challenges} challenges, {attacks} attacks, {prayers} prayers for a rival, {parties} parties",
            share(still),
            share(idle)
        );
    }
}

/// Plays a basic game in which the seats marked `true` are today's computer and the others play as 0.1.0 did. Adds
/// to the tallies of 0.1.0 and of today, in that order, and returns the number of rounds.
fn race(seats: &[bool], seed: u64, tallies: &mut [Tally; 2]) -> i32 {
    let mut sim = Sim::new(scenario("basic"), seats.len(), seed);
    sim.game.knights.iter_mut().zip(seats).for_each(|(knight, today)| knight.computer = *today);
    // The points of the knight who is choosing his move, until he shows that the turn was of some use.
    let (mut free, mut points) = (false, None);
    while sim.game.is_running() {
        assert!(sim.game.round < 5_000, "game {seed} has no end: {} {:?}", sim.lately(), sim.game.knights);
        if let Some(Frame { who, step, .. }) = sim.game.steps.last().filter(|_| sim.game.inputs.is_empty()) {
            let knight = sim.game.knight(*who);
            let tally = &mut tallies[usize::from(knight.computer)];
            let fresh = sim.script.answers.is_empty();
            match step {
                Travel(..) if !free => {
                    free = true;
                    points = Some(knight.cp + knight.vp);
                }
                Fight(_) | Undertake | Knock if !knight.has(Mark::Admitted) => points = None,
                Dusk if std::mem::take(&mut free) => {
                    let still = !knight.has(Mark::Moved);
                    let waiting = knight.errands.iter().any(|errand| errand.site == knight.at);
                    let busy = knight.has(Mark::Requested) || waiting || sim.game.is_in_shrine(knight);
                    tally.turns += 1;
                    tally.still += usize::from(still);
                    tally.idle += usize::from(still && !busy && points == Some(knight.cp + knight.vp));
                }
                Die => tally.deaths += 1,
                Confront(_, Intent::Attack) if fresh => tally.attacks += 1,
                Confront(_, Intent::Pray) if fresh => tally.prayers += 1,
                _ => {}
            }
        }
        let turn = usize::from(sim.game.knight(sim.game.turn).computer);
        let intent = sim.game.steps.last().map(|frame| frame.step.clone());
        match (sim.step(), intent) {
            (Some(prompt), _) => sim.script.answers.push_back(first_rival::decide(&sim.game, &prompt)),
            (None, Some(Confront(other, Intent::Lead))) => {
                tallies[turn].parties += usize::from(sim.game.knight(other).leader.is_some());
            }
            (None, Some(Confront(_, Intent::Challenge))) => {
                let accepted = sim.game.steps.last().is_some_and(|frame| matches!(frame.step, Fight(_)));
                tallies[turn].challenges += usize::from(accepted);
            }
            _ => {}
        }
    }
    tallies[usize::from(sim.game.knight(sim.game.winners[0]).computer)].wins += 1;
    sim.game.round
}

#[test]
#[ignore = "the soak run"]
fn in_a_race_the_computer_beats_its_first_version_three_times_in_four() {
    let mut tallies = <[Tally; 2]>::default();
    for seed in 10_000..10_200 {
        race(&[seed % 2 == 0, seed % 2 == 1], seed, &mut tallies);
    }
    tallies[0].print("0.1.0");
    tallies[1].print("today");
    assert!(tallies[1].wins >= 150);
}

#[test]
#[ignore = "the soak run"]
fn in_a_race_four_computers_challenge_help_and_travel_with_each_other() {
    let mut tallies = <[Tally; 2]>::default();
    (10_000..10_050).for_each(|seed| _ = race(&[true; 4], seed, &mut tallies));
    let [_, today] = tallies;
    today.print("four computers, 50 games");
    assert!(today.challenges > 0 && today.prayers > 0 && today.parties > 0);
}

#[test]
fn a_seed_repeats_a_game_between_computers() {
    let tale = || {
        let mut sim = rivals("basic", 3, 7);
        play(&mut sim, 15, &mut Pcg32::seed_from_u64(0));
        sim.tale.iter().map(Told::sentence).collect::<Vec<_>>()
    };
    assert_eq!(tale(), tale());
}
