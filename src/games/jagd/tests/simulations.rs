//! Whole seeded games, played on the referee alone so that there can be many.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::engine::dice::Dice;
use crate::engine::id::Id;
use crate::games::jagd::Player;
use crate::games::jagd::components::Components;
use crate::games::jagd::hunt::{FEE, Hunt};
use crate::games::jagd::indices::{Initiate, Seat};
use crate::games::jagd::referee::{Deed, Referee};
use crate::games::jagd::sheet::{Amount, Sheet};

/// Any legal deed of the people at the table.
fn random_deed(referee: &Referee, chance: &mut Pcg32) -> Deed {
    let (hunt, sheet) = (&*referee.hunt, &referee.sheets[referee.hunt.turn]);
    if let Some(auction) = hunt.auction {
        let held = |seat: Seat| referee.sheets[seat].on[auction.announced.initiate];
        let able = |seat: &Seat| !referee.seats[*seat].computer && held(*seat) > auction.backing;
        return match auction.objection {
            Some((_, claim)) if held(hunt.turn) >= claim && chance.random_bool(0.5) => Deed::Insist(claim),
            Some(_) => Deed::GiveIn,
            None => match hunt.others().filter(able).find(|_| chance.random_bool(0.5)) {
                Some(seat) => Deed::Object(seat, chance.random_range(auction.backing + 1..=held(seat))),
                None => Deed::Allow,
            },
        };
    }
    let mut moves = hunt.moves(referee.components);
    moves.retain(|step| step.unmask.is_none() || sheet.on[step.initiate] >= FEE);
    if hunt.opening == 0
        && !moves.is_empty()
        && !(hunt.may_assign(referee.components) && chance.random_bool(0.2))
    {
        return Deed::Announce(*moves.choose(chance).unwrap());
    }
    let living: Vec<Initiate> = hunt.living().map(|(initiate, _)| initiate).collect();
    let (one, single) = (*living.choose(chance).unwrap(), hunt.opening == 0 && hunt.is_crowded());
    let units: Vec<i32> = sheet.units().flat_map(|(size, count)| vec![size; count as usize]).collect();
    let spent: Vec<i32> = units.into_iter().filter(|_| chance.random_bool(0.5)).collect();
    Deed::Assign(
        spent
            .into_iter()
            .map(|points| Amount {
                initiate: if single { one } else { *living.choose(chance).unwrap() },
                points,
            })
            .collect(),
    )
}

pub(super) fn players(computers: &[bool], beginner: bool) -> Vec<Player> {
    let player =
        |computer: &bool| Player { id: Id::NONE, name: "A".to_owned(), computer: *computer, beginner };
    computers.iter().map(player).collect()
}

/// The winners, if the game ends within `deeds`. People play at random.
pub(super) fn play(seats: &[Player], original: bool, seed: u64, deeds: usize) -> Option<Vec<Seat>> {
    let components = Components::default();
    let (mut hunt, mut sheets) =
        (Hunt::new(seats.len(), Seat(0), original), vec![Sheet::new(&components); seats.len()]);
    let mut referee = Referee {
        components: &components,
        seats,
        hunt: &mut hunt,
        sheets: &mut sheets,
        news: Vec::new(),
        auctions: Vec::new(),
    };
    let (mut chance, mut dice) = (Pcg32::seed_from_u64(seed), Dice::hidden(seed));
    for _ in 0..deeds {
        referee.let_computers_play(&mut dice).unwrap();
        referee.hunt.check(seats.len()).unwrap();
        for (sheet, revealed) in referee.sheets.iter().zip(&referee.hunt.revealed) {
            sheet.check().unwrap();
            assert!(sheet.on.iter().zip(revealed).all(|(held, shown)| shown <= held));
        }
        if let Some(ending) = &referee.hunt.ending {
            return Some(ending.winners.clone());
        }
        if seats.iter().any(|player| !player.computer) {
            let deed = random_deed(&referee, &mut chance);
            referee.play(deed.clone()).unwrap_or_else(|refusal| panic!("{deed:?}: {refusal}"));
        }
        referee.news.clear();
    }
    None
}

#[test]
fn random_games_of_every_size_reach_an_end() {
    for (seats, original) in (2..=8).map(|seats| (seats, false)).chain([(4, true)]) {
        for seed in 0..2 {
            let winners = play(&players(&vec![false; seats], false), original, seed, 500_000);
            assert!(winners.is_some_and(|winners| !winners.is_empty()), "{seats} seats, seed {seed}");
        }
    }
}

#[test]
fn computers_play_only_legal_deeds_at_every_size_and_end_their_own_games() {
    for (seats, original) in (2..=8).map(|seats| (seats, false)).chain([(4, true)]) {
        let mixed: Vec<bool> = (0..seats).map(|seat| seat % 2 == 0).collect();
        // Random players can put off the end for thousands of deeds. `play` checks each one that it reaches.
        play(&players(&mixed, true), original, 0, 150);
        let alone = players(&vec![true; seats], true);
        assert!(play(&alone, original, 0, 60 * seats).is_some(), "{seats} computers");
    }
}

#[test]
fn even_a_beginner_wins_four_games_in_five_against_random_moves() {
    let wins = |seed: &u64| {
        let seat = *seed as usize % 2;
        play(&players(&[seat == 0, seat == 1], true), false, *seed, 2_000) == Some(vec![Seat(seat)])
    };
    let won = (0..20).filter(wins).count();
    assert!(won >= 16, "it won {won} of 20");
}
