//! What a player can do from a phone.
//!
//! The guide decides whether to roll, names the action and sets its stakes, so a player only proposes those. The dice,
//! destiny, pursuit and history are the player's own. A fact is the exception, since the table may find it unlikely.

use super::action::{ACT, ACTION, ASSIST, EXPERT, HELPS, LATER, PURSUING};
use super::fate::{self, BECAUSE, BEFOREHAND, BENEFICIARY, BENEFIT, Benefit, INVOKE};
use super::fields::{NAME, TEXT, WHO};
use super::health::Health;
use super::hero::{self, Hero};
use super::later::{DEFERRED, RESOLVE};
use super::pursuits::{self, HISTORY, PARTING, PURSUE, SWITCH};
use super::resolution::{DICE, Throw};
use super::{Destiny, State};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::seat::{Asker, Offer, Played, Route, Seat};
use crate::engine::shell::prepared::GOAL;
use crate::engine::spec::Spec;
use crate::engine::text::same_name;

pub fn all(game: &Destiny) -> Vec<Seat> {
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
    let mut offers = Vec::new();
    for hero in game.party().filter(|hero| seat.members.contains(&hero.id)) {
        let called = called(game, hero, asker);
        let own = [
            called.map(|(spec, args)| rolling(hero, spec, args)).unwrap_or_default(),
            turning(game, hero),
            if called.is_some() { Vec::new() } else { proposing(game, hero) },
            invoking(game, hero),
            writing(view, hero),
        ];
        offers.extend(own.into_iter().flatten().map(|offer| seat.for_member(&hero.name, offer)));
    }
    offers.sort_by_key(|offer| !offer.is_asked);
    offers
}

/// A newcomer with the name of another player would add a hero to that player's seat, and so is offered nothing.
fn making(game: &Destiny, player: &str) -> Option<Offer> {
    let offer = Offer::new("Make your hero", Call::to(hero::MAKE).with(hero::PLAYER, player))
        .open(NAME)
        .open(hero::ROLE)
        .open(hero::EARLY)
        .after_preview()
        .open(hero::BONDS)
        .open(hero::PURSUIT)
        .explained("Take one of your role's, or write your own.")
        .open(hero::DESCRIPTION);
    game.party().all(|hero| !same_name(&hero.player, player)).then(|| offer.asked())
}

/// The roll that the guide is setting up, if it is this hero's.
fn called<'a>(game: &Destiny, hero: &Hero, asker: &'a Asker) -> Option<(Spec, &'a Args)> {
    let (spec, args) = [ACT, ASSIST, RESOLVE].into_iter().find_map(|spec| Some((spec, asker.roll(spec)?)))?;
    let roller = match spec.name == RESOLVE.name {
        true => game.deferred.iter().find(|action| Some(action.id) == args.get(DEFERRED))?.who,
        false => args.get(WHO)?,
    };
    (roller == hero.id).then_some((spec, args))
}

/// The lines of the sheet that could justify destiny now. There are none while it is spent.
fn reasons(hero: &Hero) -> Vec<String> {
    let usable = fate::reasons(hero).into_iter();
    let usable = usable.filter(|reason| !hero.destiny_spent && !fate::is_unripe(hero, reason.number));
    usable.map(|reason| reason.value).collect()
}

/// Whether the hero was Down before the roll that can still change.
fn was_down(game: &Destiny, hero: &Hero) -> bool {
    hero.health == Health::Down
        && game.before_roll().hero(hero.id).is_ok_and(|hero| hero.health == Health::Down)
}

fn rolling(hero: &Hero, spec: Spec, args: &Args) -> Vec<Offer> {
    let is_declared = spec.name == RESOLVE.name;
    let is_ready = is_declared || args.has(ACTION);
    let makes = |label| Offer::new(label, Call::to(spec)).route(Route::MakesRoll).question(&hero.name);
    let claims = |label: String, flag| {
        Offer::new(label, Call::to(spec).with(flag, true)).route(Route::AddsToRoll).question(&hero.name)
    };
    let mut offers = Vec::new();
    if args.has(BEFOREHAND) {
        offers.extend(is_ready.then(|| makes("Succeed by destiny, without a roll").asked()));
    } else if is_ready && !args.flag(LATER) {
        offers.push(makes("Roll the dice").open(DICE).faces(2).asked());
        let reasons = reasons(hero);
        if !reasons.is_empty() && hero.health != Health::Down {
            offers.push(makes("Use destiny in place of the dice").open_among(BEFOREHAND, reasons).needed());
        }
    }
    if !is_declared && !args.flag(EXPERT) && !hero.expertise.is_empty() {
        offers.push(claims(format!("Claim your expertise: {}", hero.expertise), EXPERT));
    }
    if !is_declared && !args.flag(PURSUING) && hero.destiny_spent && !hero.pursuit.is_empty() {
        offers.push(claims("Say that this serves your pursuit".to_owned(), PURSUING));
    }
    offers
}

/// Ties an offer to the roll that was just made, so that a late answer cannot change the next one.
fn about(throw: &Throw, offer: Offer) -> Offer {
    offer.lapses_with(&[ACT, RESOLVE]).question(format!("{} {:?}", throw.action.name, throw.dice))
}

fn invocation(label: &str, hero: &Hero, benefit: Benefit) -> Offer {
    let call = Call::to(INVOKE).with(WHO, hero.id).with(BENEFIT, benefit);
    Offer::new(label, call)
        .open_among(BECAUSE, reasons(hero))
        .explained("Your pursuit, or the event in your history, that helps here.")
        .open(TEXT)
}

/// Destiny for the roll that was just made. The guide must agree before it turns another hero's.
fn turning(game: &Destiny, hero: &Hero) -> Vec<Offer> {
    let Some(last) = game.open_roll() else { return Vec::new() };
    let is_just_restored = last.throws().any(|throw| throw.action.who == hero.id && throw.action.pursuing);
    if is_just_restored || reasons(hero).is_empty() || was_down(game, hero) {
        return Vec::new();
    }
    let turn = |throw: &Throw| {
        let roller = throw.action.who;
        let (whose, route) = match roller == hero.id {
            true => ("your".to_owned(), Route::AtOnce),
            false => (format!("{}'s", game.name(roller)), Route::Gm),
        };
        let offer =
            invocation(&format!("Use destiny to make {whose} roll a success"), hero, Benefit::Success);
        about(throw, Offer { call: offer.call.clone().with(BENEFICIARY, roller), route, ..offer })
    };
    let mut offers: Vec<Offer> = last.throws().filter(|throw| throw.passes() < 2).map(turn).collect();
    offers.sort_by_key(|offer| offer.route != Route::AtOnce);
    offers
}

/// A proposal has no dice, since the stakes are announced before anybody rolls.
fn proposing(game: &Destiny, hero: &Hero) -> Vec<Offer> {
    let propose = |label: &str, spec| {
        let offer = Offer::new(label, Call::to(spec).with(WHO, hero.id)).route(Route::Gm);
        offer.open(ACTION).open(EXPERT).open(GOAL).open(PURSUING)
    };
    let helped = game.awaiting_help().filter(|id| *id != hero.id && !was_down(game, hero));
    let late = helped.zip(game.open_roll()).map(|(helped, last)| {
        about(&last.main, propose(&format!("Assist {} in the nick of time", game.name(helped)), ASSIST))
    });
    let mut offers = Vec::from_iter(late);
    if hero.health != Health::Down {
        offers.push(propose("Propose an action", ACT));
        if game.party().any(|other| other.id != hero.id) {
            offers.push(propose("Assist another hero's next action", ACT).open(HELPS).needed());
        }
    }
    offers
}

/// The uses of destiny that need no roll, and the way to regain it. A hero who is Down can only recover.
fn invoking(game: &Destiny, hero: &Hero) -> Vec<Offer> {
    let (is_up, mut offers) = (hero.health != Health::Down, Vec::new());
    if !reasons(hero).is_empty() {
        let ailing =
            game.party().filter(|other| other.health < Health::Strong && (is_up || other.id == hero.id));
        let ailing: Vec<_> = ailing.map(|other| other.id).collect();
        if !ailing.is_empty() {
            let offer = invocation("Use destiny to restore health", hero, Benefit::Heal);
            offers.push(offer.open_among(BENEFICIARY, ailing).needed());
        }
        if is_up {
            offers.push(
                invocation("Use destiny to declare a fact", hero, Benefit::Fact).needed().route(Route::Gm),
            );
        }
    }
    if is_up && hero.destiny_spent && !hero.pursuit.is_empty() {
        let offer = Offer::new("Work toward your pursuit", Call::to(PURSUE).with(WHO, hero.id));
        offers.push(offer.open(TEXT).needed().route(Route::Gm));
    }
    offers
}

/// Changes to the sheet.
fn writing(view: &State, hero: &Hero) -> Vec<Offer> {
    let (table, mut offers) = (&view.table, Vec::new());
    let own = |label, spec| Offer::new(label, Call::to(spec).with(WHO, hero.id));
    if table.evenings > 0 && hero.chronicled != Some(table.evenings) && !view.game.missed.contains(&hero.id) {
        let offer = own("Add to your history", HISTORY).open(TEXT).question(table.evenings);
        // An empty entry gives up the evening's one line, which is not for a stray tap in the middle of play.
        offers.push(if table.evening.is_some() { offer.needed() } else { offer.asked() });
    }
    let label = if hero.pursuit.is_empty() { "Choose a pursuit" } else { "Change your pursuit" };
    let switch = own(label, SWITCH).open(pursuits::PURSUIT).question(&hero.pursuit);
    offers.push(if hero.pursuit.is_empty() { switch } else { switch.open(PARTING) });
    // The answers justify destiny, so the guide sees any that are given once play has begun.
    let role = view.game.playbook.role(&hero.role);
    if role.is_some_and(|role| hero.early.len() < role.early.len() || hero.bonds.len() < role.bonds.len()) {
        let offer = own("Answer your role's questions", hero::EDIT);
        offers.push(offer.open(hero::EARLY).after_preview().open(hero::BONDS).route(Route::Gm));
    }
    offers
}
