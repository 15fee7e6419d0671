//! The players' seats, and what each may do from a phone.
//!
//! A seat is a player, so it outlasts a questor. Trials has no secret of one player's own, and every offer is worked out
//! from the public facts. An offer pins its subject to the seat's questor, and never opens a number that only the GM
//! sets, such as a bonus, a price or a difficulty. The offers at the Grail are in its own module.

pub mod rolls;
mod sheets;
mod spending;
mod telling;

use super::questor::{Player, Questor};
use super::{State, Trials, grail};
use crate::engine::id::Id;
use crate::engine::seat::{Asker, Offer, Seat};
use crate::engine::text::same_name;

/// Named players come first, so that a questor's name never takes a player's from them.
pub fn all(game: &Trials) -> Vec<Seat> {
    let (named, unnamed): (Vec<&Player>, Vec<&Player>) =
        game.players.iter().partition(|player| !player.name.is_empty());
    let mut seats: Vec<Seat> = Vec::new();
    for player in named.into_iter().chain(unnamed) {
        let latest =
            played_by(game, player.id).next().or(game.questors.iter().rfind(|q| q.player == player.id));
        let own = Some(&player.name).filter(|name| !name.is_empty()).or(latest.map(|questor| &questor.name));
        let Some(own) = own else { continue };
        let (mut name, mut number) = (own.clone(), 1);
        while seats.iter().any(|seat| same_name(&seat.name, &name)) {
            number += 1;
            name = format!("{own} {number}");
        }
        seats.push(Seat { id: player.id, name, members: played_by(game, player.id).map(|q| q.id).collect() });
    }
    seats
}

/// A player has one questor at most, unless the GM has overruled that.
fn played_by(game: &Trials, player: Id) -> impl Iterator<Item = &Questor> {
    game.party().filter(move |questor| questor.player == player)
}

pub fn offers(state: &State, asker: &Asker) -> Vec<Offer> {
    let own: Vec<&Questor> = asker.seat.into_iter().flat_map(|seat| played_by(&state.game, seat)).collect();
    let named = |questor: &&Questor| {
        let name = questor.name.clone();
        offers_for(state, asker, questor).into_iter().map(move |offer| Offer {
            label: format!("{name}: {}", offer.label),
            about: format!("{name}: {}", offer.about),
            ..offer
        })
    };
    match own[..] {
        [] => sheets::making(&state.game, asker),
        [questor] => offers_for(state, asker, questor),
        _ => own.iter().flat_map(named).collect(),
    }
}

/// The player of a questor who is away can only keep the sheet.
fn offers_for(state: &State, asker: &Asker, me: &Questor) -> Vec<Offer> {
    let mut offers = Vec::new();
    if state.table.is_present(me.id) {
        offers.extend(rolls::offers(state, asker, me));
        offers.extend(telling::offers(state, me));
        offers.extend(grail::offers(state, asker, me));
        offers.extend(spending::offers(state, me));
    }
    offers.extend(sheets::keeping(state, asker, me));
    offers.sort_by_key(|offer| !offer.is_asked);
    offers
}

/// The other questors whose players are at the table.
pub fn companions<'a>(state: &'a State, me: &'a Questor) -> impl Iterator<Item = Id> + 'a {
    let others = state.game.party().filter(|other| other.player != me.player);
    others.map(|other| other.id).filter(|id| state.table.is_present(*id))
}
