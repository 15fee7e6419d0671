//! What each person is offered on their own phone: the questions that are put to their knight.
//!
//! The game has no secrets, and an offer is worked out without rolling a die or drawing a card.

use std::collections::BTreeSet;

use super::commands::{BRISK, CHOOSE, DICE, GO, KNAVE, NAME, OPTION, PLACE, SEAT, SETTLE, START, THROW};
use super::machine::{self, Opt, Prompt, Topic};
use super::state::knight::Knight;
use super::state::scenario::Rule;
use super::state::{Camelot, MOST_KNIGHTS, State};
use super::views::{board, journal, pace, wording};
use crate::engine::amend::{AMEND, STRIKE};
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::seat::{Asker, Offer, Seat};
use crate::engine::spec::Spec;
use crate::engine::text::{listed, same_name};

/// The commands after which the same words may be another question.
const MOVING_ON: [Spec; 7] = [CHOOSE, GO, THROW, START, SETTLE, AMEND, STRIKE];

pub fn all(game: &Camelot) -> Vec<Seat> {
    let seat = |knight: &Knight| Seat { id: knight.id, name: knight.name.clone(), members: vec![knight.id] };
    game.knights.iter().filter(|knight| !knight.computer).map(seat).collect()
}

pub fn offers(view: &State, asker: &Asker) -> Vec<Offer> {
    let game = &view.game;
    let Some(seat) = asker.seat else { return Vec::from_iter(joining(game, asker.name)) };
    // Where the tale waits in a computer's turn, any player may tell it to go on.
    let is_mine = |prompt: &Prompt| prompt.who == seat || game.knight(prompt.who).computer;
    let Some(prompt) = machine::prompt(game).filter(is_mine) else { return Vec::new() };
    let offers = match prompt.topic {
        Topic::Pause => vec![Offer::new("Go on", brisk(CHOOSE)).asked()],
        Topic::Dice(dice, _) => vec![throwing(&prompt, dice)],
        Topic::Move => vec![deciding(view, &prompt), riding(game, &prompt)],
        _ => vec![deciding(view, &prompt)],
    };
    // A correction by hand can change what an answer would mean, and leave the question's words as they were.
    let labels: Vec<&String> = prompt.options.iter().map(|opt| &opt.label).collect();
    let question = format!("{} {labels:?} {}", prompt.question, journal::summary(game.knight(prompt.who)));
    offers.into_iter().map(|offer| offer.lapses_with(&MOVING_ON).question(&question)).collect()
}

/// `seat` with a name that is taken would hand over that knight, so such a newcomer is offered nothing.
fn joining(game: &Camelot, name: &str) -> Option<Offer> {
    if game.knights.len() >= MOST_KNIGHTS || game.knights.iter().any(|knight| same_name(&knight.name, name)) {
        return None;
    }
    let offer = Offer::new(format!("Join the game as {name}"), Call::to(SEAT).with(NAME, name)).asked();
    Some(if game.is_running() && !game.plays(Rule::Knaves) { offer } else { offer.open(KNAVE) })
}

fn brisk(spec: Spec) -> Call {
    Call::to(spec).with(BRISK, true)
}

fn deciding(view: &State, prompt: &Prompt) -> Offer {
    let offer = Offer::new(&prompt.question, brisk(CHOOSE)).open(OPTION).explained("").asked();
    if !view.table.screen.hide_odds {
        return offer;
    }
    let without_odds = |opt: Opt| Choice::new(opt.key.clone(), wording::option(&opt, false));
    offer.relabelled(pace::options(&view.game, prompt).into_iter().map(without_odds))
}

/// The count is checked, since spare faces would go to the next roll, which may be another player's.
fn throwing(prompt: &Prompt, dice: usize) -> Offer {
    Offer::new(&prompt.question, brisk(THROW))
        .open(DICE)
        .faces(dice as i32)
        .deed("Throw")
        .explained("The faces that you rolled. With none, the program rolls this once.")
        .asked()
}

/// A phone's map frames its spots, so only the places within this turn's reach are tapped. The list has all the others,
/// and the castles that players have built, which have no place of their own on the map.
fn riding(game: &Camelot, prompt: &Prompt) -> Offer {
    let (atlas, knight) = (game.atlas(), game.knight(prompt.who));
    let reach = game.in_reach(knight, board::moves_left(game, prompt));
    // A tap rides at once, so what it would give up is said beforehand.
    let forfeits = |place: &String| game.forfeits(knight, game.route(knight, place).first());
    let stakes: BTreeSet<String> = reach.iter().flat_map(forfeits).map(wording::stake).collect();
    let costly: Vec<&String> = reach.iter().filter(|place| !forfeits(place).is_empty()).collect();
    let label = match costly.len() {
        0 => "Ride toward".to_owned(),
        all if all == reach.len() => format!("Ride on, which gives up: {}", listed(stakes, "and")),
        _ => format!("Ride on. The way to {} gives up: {}", listed(costly, "or"), listed(stakes, "and")),
    };
    let spots = reach.into_iter().filter(|name| atlas.has(name)).map(|name| (atlas.place(&name), name));
    Offer::new(label, brisk(GO))
        .open(PLACE)
        .explained("He takes the shortest way, as far as this turn allows. The nearest places come first.")
        .deed("Ride")
        .spots(spots.collect())
}
