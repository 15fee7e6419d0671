//! What the computer does in positions whose right play is plain, and how its seat is given a level.

use super::simulations::players;
use super::table;
use crate::engine::dice::Dice;
use crate::games::jagd::components::Components;
use crate::games::jagd::computer::Mind;
use crate::games::jagd::hunt::{Auction, Grail, Handling, Hunt, Move};
use crate::games::jagd::indices::{BoardField, Initiate, Seat};
use crate::games::jagd::referee::Deed;
use crate::games::jagd::sheet::{Amount, Sheet};

const BEARER: Initiate = Initiate(0);
const FELLOW: Initiate = Initiate(1);
const HOMECOMING: Move =
    Move { initiate: BEARER, to: BoardField(0), handling: Handling::Unchanged, unmask: None };

/// Two seats, with the bearer one step from home, where his fellow stands. The second seat has shown `shown` on him.
fn doorstep(shown: i32) -> Hunt {
    let mut hunt = Hunt::new(2, Seat(0), false);
    hunt.opening = 0;
    hunt.at[BEARER] = Some(BoardField(1));
    hunt.grail = Grail::Borne(BEARER);
    hunt.revealed[Seat(1)][BEARER] = shown;
    hunt
}

/// Asks the computer in the first seat, which has `points` on one initiate.
fn ask<T>(hunt: &Hunt, initiate: Initiate, points: i32, question: impl Fn(&Mind, &mut Dice) -> T) -> T {
    let components = Components::default();
    let sheet = Sheet::new(&components).assigning(&[Amount { initiate, points }]).unwrap();
    let mind = Mind::new(&components, hunt, &players(&[true, false], false), Seat(0), &sheet);
    question(&mind, &mut Dice::hidden(1))
}

#[test]
fn it_takes_a_sure_win() {
    let deed = ask(&doorstep(40), BEARER, 100, |mind, dice| mind.on_turn(dice));
    assert!(matches!(deed, Deed::Announce(HOMECOMING)), "{deed:?}");
}

#[test]
fn it_unmasks_a_bearer_whom_it_cannot_outbid() {
    let deed = ask(&doorstep(100), FELLOW, 10, |mind, dice| mind.on_turn(dice));
    assert!(matches!(deed, Deed::Announce(Move { unmask: Some(BEARER), .. })), "{deed:?}");
}

#[test]
fn it_outbids_a_bearer_whom_it_cannot_unmask() {
    let mut hunt = doorstep(30);
    hunt.at[FELLOW] = None;
    hunt.revealed[Seat(1)][FELLOW] = 70;
    let Deed::Assign(amounts) = ask(&hunt, BEARER, 1, |mind, dice| mind.on_turn(dice)) else {
        panic!("it moved")
    };
    assert!(amounts.iter().any(|amount| amount.initiate == BEARER && amount.points >= 30), "{amounts:?}");
}

#[test]
fn it_lets_a_rival_bring_its_own_bearer_home_but_not_turn_him_back() {
    let mut hunt = doorstep(0);
    hunt.turn = Seat(1);
    hunt.at[FELLOW] = None;
    hunt.revealed[Seat(1)][FELLOW] = 50;
    let objection = |announced: Move| {
        let auction = Auction { allowed: true, ..Auction::open(announced, 0) };
        ask(&hunt, BEARER, 100, |mind, dice| mind.objection(&auction, dice))
    };
    assert_eq!(objection(HOMECOMING), None);
    assert!(objection(Move { to: BoardField(2), handling: Handling::DropBefore, ..HOMECOMING }).is_some());
}

#[test]
fn a_beginner_is_a_computer_whose_level_can_be_changed() {
    table("seat Ann\nseat Merlin beginner")
        .has("Merlin.computer=true")
        .refuses("seat Merlin beginner", "already has a seat")
        .run("seat Merlin computer")
        .refuses("seat Merlin computer", "already has a seat")
        .run("seat Merlin computer beginner")
        .told("the computer, as a beginner");
}
