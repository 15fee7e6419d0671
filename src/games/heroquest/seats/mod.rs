//! What a player can do from a phone, for their heroes and for the followers who stand on those heroes' sheets.
//!
//! Dice and hero points are the player's. Whether an ability fits a contest is the Narrator's call, so a choice of
//! ability always goes to them. Every offer is worked out from the veiled series, which has no hidden number in it.

pub mod rolls;

use self::rolls::Roller;
use super::advancement::{self, CATCH_UP, IMPROVE, LEARN};
use super::augment::{self, AUGMENT};
use super::character::Character;
use super::fields::{ABILITY, NAME, NEW_ABILITIES, NEW_FLAWS, TO, WHO, points};
use super::hero::{Hero, Method};
use super::modifiers::{OWN, Occasion};
use super::stance::Stance;
use super::{HeroQuest, State, budget, bumps, creation, genre, long};
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::seat::{Asker, Offer, Played, Route, Seat};
use crate::engine::text::same_name;

pub fn all(game: &HeroQuest) -> Vec<Seat> {
    let played = game.heroes.iter();
    let played =
        played.map(|hero| Played { id: hero.id, name: &hero.name, player: &hero.player, is_gone: hero.gone });
    Seat::by_player(&played.collect::<Vec<_>>())
}

pub fn offers(view: &State, asker: &Asker) -> Vec<Offer> {
    let game = &view.game;
    let Some(seat) = all(game).into_iter().find(|seat| Some(seat.id) == asker.seat) else {
        return Vec::from_iter(making(game, asker.name));
    };
    let (rollers, mut offers) = (rolls::called(game, asker), Vec::new());
    for hero in game.party().filter(|hero| seat.members.contains(&hero.id)) {
        let own: Vec<&Roller> = rollers.iter().filter(|roller| roller.hero == hero.id).collect();
        offers.extend(own.iter().flat_map(|roller| roller.offers()));
        offers.extend(bumps::offers(game, hero.id));
        let mut others = Vec::new();
        if own.is_empty() {
            offers.extend(long::seats::turns(game, hero.id));
            others.extend(augmenting(game, hero));
        }
        if game.long.is_none() {
            others.extend(advancing(game, hero));
        }
        offers.extend(others.into_iter().map(|offer| seat.for_member(&hero.name, offer)));
    }
    offers.sort_by_key(|offer| !offer.is_asked);
    offers
}

/// A newcomer with the name of another player would add a hero to that player's seat, and so is offered nothing.
fn making(game: &HeroQuest, player: &str) -> Option<Offer> {
    let offer = Offer::new("Make your hero", Call::to(creation::HERO).with(creation::PLAYER, player))
        .open(NAME)
        .open(creation::CONCEPT)
        .open(creation::METHOD)
        .relabelled([
            Choice::new(Method::List, "Write a list"),
            Choice::new(Method::Prose, "Write prose"),
            Choice::new(Method::Go, "Name abilities as you go"),
        ])
        .open(creation::PROSE)
        .open(NEW_ABILITIES)
        .open(NEW_FLAWS)
        .open(creation::APPEARANCE)
        .open(creation::HOOK);
    game.party().all(|hero| !same_name(&hero.player, player)).then(|| offer.asked())
}

/// Dramatic Augments: the Narrator first judges whether the attempt is entertaining, so it comes without a die.
fn augmenting(game: &HeroQuest, hero: &Hero) -> Option<Offer> {
    let who = hero.character();
    let usual = OWN.usual(game, Some(&who), None, Occasion::Augmenting);
    let is_able = long::when_free(game, Stance::of(game, &who, &usual, &OWN, Occasion::Augmenting)).is_able();
    let followers = game.party().flat_map(Hero::parts).filter(Character::is_follower);
    let helped =
        game.party().map(Hero::character).chain(followers).filter(|to| augment::bar(game, to).is_none());
    let helped: Vec<_> = helped.map(|to| to.id()).collect();
    (is_able && !helped.is_empty()).then(|| {
        let offer = Offer::new("Try for an augment", Call::to(AUGMENT).with(WHO, hero.id));
        rolls::with_ability(offer, 0).open_among(TO, helped).needed().route(Route::Gm)
    })
}

/// Improving Your Character: a raise is the player's to buy, but the Narrator approves a new ability.
fn advancing(game: &HeroQuest, hero: &Hero) -> Vec<Offer> {
    let own = |label, spec| Offer::new(label, Call::to(spec).with(WHO, hero.id));
    let (improvable, mut offers) = (advancement::improvable(game, hero), Vec::new());
    if hero.catch_ups > 0 {
        offers
            .push(own("Catch up your five lowest abilities", CATCH_UP).open(advancement::ABILITIES).asked());
    }
    if !improvable.is_empty() {
        offers.push(own("Improve an ability", IMPROVE).open_among(ABILITY, improvable).open(advancement::BY));
    }
    if hero.hp >= game.options.cost {
        let dearer = if genre::has_dear_powers(game) { ", or more for some powers" } else { "" };
        let label = format!("Buy a new ability, for {}{dearer}", points(game.options.cost));
        let offer = Offer::new(label, Call::to(LEARN).with(WHO, hero.id));
        offers.push(offer.open(advancement::LEARNED).route(Route::Gm));
    }
    if !budget::missing(game, hero).is_empty() {
        let offer = own("Add to your unfinished sheet", creation::EDIT);
        offers.push(offer.open(NEW_ABILITIES).open(NEW_FLAWS).route(Route::Gm));
    }
    offers
}
