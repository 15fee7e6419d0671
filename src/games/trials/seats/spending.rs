//! What a player does with narrative points, virtue and relics between the rolls.

use super::companions;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Pick;
use crate::engine::seat::{Offer, Route};
use crate::engine::spec::Spec;
use crate::games::trials::aptitude::Aptitude;
use crate::games::trials::fields::{APTITUDE, LEVEL, NP, TARGET, TEXT, VIRTUE, WHO};
use crate::games::trials::mystery::{GAIN, IMPERSONAL};
use crate::games::trials::payment::points;
use crate::games::trials::points::{ADVANTAGE, HARM, INFLUENCE, INVOKE, INVOKED, SPEND};
use crate::games::trials::questor::Questor;
use crate::games::trials::relic::{GIVE, RELIC, TO};
use crate::games::trials::virtue::{self, GOOD_DEED, GOODNESS, HEAL, SIGNIFICANT, TRAIN};
use crate::games::trials::wisdom::ENLIGHTEN;
use crate::games::trials::{State, Trials, pool};

/// Before the Grail, points buy only its facts. Once the quest is over, nothing is left to spend on.
pub fn offers(state: &State, me: &Questor) -> Vec<Offer> {
    let game = &state.game;
    let offers = match (game.grail.is_sought(), game.grail.is_met()) {
        (true, _) => vec![
            Some(fact(game, me)),
            healing(game, me),
            deed(game, me),
            weakness(me),
            stake(game, me),
            training(game, me),
            mystery(game, me),
            gift(state, me),
        ],
        (_, true) => vec![healing(game, me), training(game, me), gift(state, me)],
        _ => Vec::new(),
    };
    offers.into_iter().flatten().collect()
}

fn own(spec: Spec, me: &Questor) -> Call {
    Call::to(spec).with(WHO, me.id)
}

/// Lets the player pay for the scene, if they have points and may spend them so.
fn with_scene(offer: Offer, game: &Trials, me: &Questor) -> Offer {
    let can_pay = game.np(me) > 0 && game.grail.is_sought();
    if can_pay { offer.open(NP).at_most(game.np(me)) } else { offer }
}

/// It is offered without points too, since a harmful fact may be free.
fn fact(game: &Trials, me: &Questor) -> Offer {
    let help = match game.np(me) {
        0 => "You have no points, but a fact that harms the party can be free.".to_owned(),
        np => format!("You have {}.", points(np)),
    };
    Offer::new("Spend points on the story", own(SPEND, me))
        .help(help)
        .cost(fact_cost)
        .open(INFLUENCE)
        .explained("From 1 point for a detail of the scene to 4 or 5 for a turn in the world. The GM sets the price.")
        .open(ADVANTAGE)
        .explained("Help for the party costs up to 4 more.")
        .open(HARM)
        .unfolded()
        .open(TEXT)
        .route(Route::Gm)
}

fn fact_cost(args: &Args) -> String {
    match args.get(NP).unwrap_or(0) {
        0 => "Costs nothing".to_owned(),
        np @ 1.. => format!("Costs {}", points(np)),
        np => format!("Earns {}", points(-np)),
    }
}

fn weakness(me: &Questor) -> Option<Offer> {
    let offer = Offer::new("Let a weakness harm the story", own(INVOKE, me));
    (!me.weaknesses.is_empty()).then(|| offer.open(INVOKED).open(NP).open(TEXT).route(Route::Gm))
}

/// A deed that is due is rolled first, since the command would take this one for it.
fn deed(game: &Trials, me: &Questor) -> Option<Offer> {
    let is_free = !pool::is_crippled(game, me) && game.deeds.iter().all(|due| due.who != me.id);
    is_free.then(|| {
        Offer::new("Propose a good deed", own(GOOD_DEED, me).with(GOODNESS, 2).with(TARGET, 5))
            .open(GOODNESS)
            .explained("The dice that you think it is worth, usually 1 to 4. The GM decides.")
            .open(TARGET)
            .explained("The number to beat: the more the deed costs you, the lower. The GM decides.")
            .open(TEXT)
            .route(Route::Gm)
    })
}

fn training(game: &Trials, me: &Questor) -> Option<Offer> {
    let price = virtue::price(me.role);
    let unhurt: Vec<Aptitude> = Aptitude::ALL.into_iter().filter(|a| me.infirmity(*a) == 0).collect();
    (me.virtue >= price && !unhurt.is_empty()).then(|| {
        Offer::new(format!("Train a skill, for {price} {}", game.terms().virtue), own(TRAIN, me))
            .open_among(APTITUDE, unhurt)
            .explained("Its skill rises by 1.")
    })
}

/// The GM must approve the scene.
fn healing(game: &Trials, me: &Questor) -> Option<Offer> {
    (me.virtue > 0 && !me.infirmities.is_empty()).then(|| {
        let offer = Offer::new("Heal an infirmity", own(HEAL, me))
            .open_among(APTITUDE, me.infirmities.iter().map(|wound| wound.aptitude))
            .explained("The one to heal.")
            .open(VIRTUE)
            .at_most(me.virtue);
        let offer = if game.grail.is_sought() { offer.open(SIGNIFICANT) } else { offer };
        with_scene(offer, game, me).open(TEXT).route(Route::Gm)
    })
}

/// The stake is the player's, and is paid before the GM names the target.
fn stake(game: &Trials, me: &Questor) -> Option<Offer> {
    (me.virtue > 0 && game.stakes.iter().all(|stake| stake.who != me.id)).then(|| {
        let label = format!("Stake {} for {}", game.terms().virtue, game.terms().wisdom);
        with_scene(Offer::new(label, own(ENLIGHTEN, me)).open(VIRTUE).at_most(me.virtue), game, me).open(TEXT)
    })
}

fn mystery(game: &Trials, me: &Questor) -> Option<Offer> {
    (game.np(me) > 0).then(|| {
        let offer = Offer::new("Build a new mystery", own(GAIN, me).with(NP, 1))
            .open(TEXT)
            .open(LEVEL)
            .explained("What you think it is worth, usually 1 to 10. The GM decides.")
            .open(IMPERSONAL);
        with_scene(offer, game, me).route(Route::Gm)
    })
}

/// It goes to the GM, since passing a relic round would show how much wisdom it asks for.
fn gift(state: &State, me: &Questor) -> Option<Offer> {
    let held: Vec<_> = state.game.relics.iter().filter(|relic| relic.holder == Some(me.id)).collect();
    let first = held.first()?;
    let takers = companions(state, me).map(Pick::Id).chain([Pick::word("nobody")]);
    let offer = Offer::new(
        format!("Pass on your {}", state.game.terms().relic),
        Call::to(GIVE).with(RELIC, first.id),
    )
    .open_among(RELIC, held.iter().map(|relic| relic.id))
    .explained("One that you hold.")
    .open_among(TO, takers);
    Some(
        offer
            .route(Route::Gm)
            .question(format!("{:?}", Vec::from_iter(held.iter().map(|relic| &relic.name)))),
    )
}
