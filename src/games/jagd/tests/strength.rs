//! How well the computer plays. The ignored test prints the figures of `docs/performance.md`.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::simulations::{play, players};
use super::strategies::{Opponent, STRATEGIES, Strategy};
use crate::engine::dice::Dice;
use crate::games::jagd::components::Components;
use crate::games::jagd::hunt::Hunt;
use crate::games::jagd::indices::Seat;
use crate::games::jagd::referee::{Deed, Referee};
use crate::games::jagd::sheet::Sheet;

/// Whether a strategy wins a game against computers, alone or in a tie, if the game ends within 600 of its deeds.
fn strategy_wins(strategy: Strategy, count: usize, beginner: bool, seed: u64) -> Option<bool> {
    let seat = Seat(seed as usize % count);
    let components = &Components::default();
    let steps = &components.distances();
    let seats = &players(&Vec::from_iter(Seat::all(count).map(|other| other != seat)), beginner);
    let hunt = &mut Hunt::new(count, Seat(0), false);
    let sheets = &mut vec![Sheet::new(components); count];
    let mut referee = Referee { components, seats, hunt, sheets, news: Vec::new(), auctions: Vec::new() };
    let mut chance = Pcg32::seed_from_u64(seed);
    let mut dice = Dice::hidden(seed);
    for _ in 0..600 {
        referee.let_computers_play(&mut dice).unwrap();
        let hunt = &*referee.hunt;
        if let Some(ending) = &hunt.ending {
            return Some(ending.winners.contains(&seat));
        }
        let opponent = Opponent { strategy, components, steps, hunt, seat, sheet: &referee.sheets[seat] };
        let deed = match hunt.auction.filter(|auction| auction.objection.is_none()) {
            Some(_) if hunt.turn == seat => Deed::Allow,
            Some(auction) => {
                opponent.objection(&auction).map_or(Deed::Allow, |claim| Deed::Object(seat, claim))
            }
            None => opponent.on_turn(&mut chance),
        };
        referee.play(deed).unwrap();
    }
    None
}

/// Prints and gives the games of 200 that a strategy wins, together with those that do not end.
fn measure(strategy: Strategy, count: usize, beginner: bool) -> usize {
    let games: Vec<_> = (1_000..1_200).map(|seed| strategy_wins(strategy, count, beginner, seed)).collect();
    let won = games.iter().filter(|game| **game == Some(true)).count();
    let unfinished = games.iter().filter(|game| game.is_none()).count();
    let level = if beginner { "beginner" } else { "full" };
    println!("{strategy:?}, {count} players, {level} level: wins {won} of 200, with {unfinished} unfinished");
    won + unfinished
}

#[test]
#[ignore = "a soak run, which prints the computer's figures"]
fn soak_no_simple_strategy_beats_the_computer() {
    let mut missed = Vec::new();
    for (count, most) in [(2, 80), (4, 50)] {
        for strategy in STRATEGIES {
            if measure(strategy, count, false) > most {
                missed.push((strategy, count));
            }
        }
    }
    let beginners: usize = STRATEGIES.into_iter().map(|strategy| measure(strategy, 2, true)).sum();
    assert!(beginners > 200, "the beginner loses only {beginners} games");
    assert_eq!(missed, []);
}

#[test]
#[ignore = "a soak run"]
fn soak_games_among_computers_end() {
    for (count, original, games) in
        [(2, false, 10), (3, false, 10), (4, false, 10), (8, false, 10), (4, true, 40)]
    {
        let seats = players(&vec![true; count], false);
        let ended = (0..games).filter(|seed| play(&seats, original, *seed, 60 * count).is_some()).count();
        println!("{count} computers, owned headquarters {original}: {ended} of {games} games end");
        assert_eq!(ended as u64, games);
    }
}

#[test]
#[ignore = "a soak run"]
fn soak_the_computer_beats_random_moves() {
    let wins = |seed: &u64| {
        let seat = *seed as usize % 2;
        play(&players(&[seat == 0, seat == 1], false), false, *seed, 2_000) == Some(vec![Seat(seat)])
    };
    let won = (0..200).filter(wins).count();
    println!("Against random moves, the computer wins {won} of 200");
    assert!(won >= 180);
}

#[test]
fn the_computer_beats_a_runner_and_a_player_who_waits_for_the_bearer() {
    for strategy in [Strategy::Runner, Strategy::FirstBearer] {
        let won = (0..3).filter(|seed| strategy_wins(strategy, 2, false, *seed) == Some(false)).count();
        assert!(won >= 2, "it won {won} of 3 against {strategy:?}");
    }
}
