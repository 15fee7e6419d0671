//! What a player may do from a seat at the Grail, and in the epilogue.

use super::entry::CONCEDE;
use super::epilogue::{self, ENCORE, EPILOGUE};
use super::facts::{DONATE, FACT, SPEAKER, TO};
use super::ordeal::{self, FINAL_TRIAL, HELPERS};
use super::split::{SPLIT, STEPS};
use super::{Stage, support, wisdom_left};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Pick;
use crate::engine::seat::{Asker, Offer, Part, Route};
use crate::games::trials::aptitude::Aptitude;
use crate::games::trials::fields::{APTITUDE, NP, TEXT, WISDOM};
use crate::games::trials::questor::{Questor, Role};
use crate::games::trials::seats::companions;
use crate::games::trials::seats::rolls::{Share, is_able};
use crate::games::trials::{State, Trials};

/// What the players decide together goes to the GM, who hears whether the table agrees.
pub fn offers(state: &State, asker: &Asker, me: &Questor) -> Vec<Offer> {
    let (game, grail) = (&state.game, &state.game.grail);
    let mut offers = Vec::new();
    match grail.stage {
        Stage::Sought if me.role == Role::Lead && grail.is_sought() && !grail.failures.is_empty() => {
            let offer = Offer::new("Accept defeat, and end the quest", Call::to(CONCEDE));
            offers.push(offer.open(TEXT).route(Route::Gm).question(grail.failures.len()));
        }
        Stage::Sought => {}
        Stage::Splitting | Stage::Trials => {
            let roll = asker.roll(FINAL_TRIAL).filter(|_| grail.stage == Stage::Trials);
            offers.extend(roll.map(|args| in_final_trial(game, me, args)).unwrap_or_default());
            offers.extend(if me.role == Role::Lead { donation(state, me) } else { fact(game, me) });
            offers.extend(split(game, me));
        }
        Stage::Won => {
            let topic = epilogue::topic(state).filter(|_| epilogue::speaker(state) == Some(me.id));
            offers.extend(topic.map(|topic| {
                Offer::new(format!("Tell {topic}"), Call::to(EPILOGUE))
                    .open(TEXT)
                    .explained("Leave it empty if you have told it aloud.")
                    .asked()
                    .lapses_with(&[EPILOGUE, ENCORE])
            }));
            offers.extend(epilogue::may_repeat(state).then(|| {
                Offer::new("Ask to go round again", Call::to(ENCORE)).route(Route::Gm).lapses_with(&[ENCORE])
            }));
        }
    }
    offers
}

fn fact(game: &Trials, me: &Questor) -> Option<Offer> {
    let (grail, name) = (&game.grail, &game.terms().grail);
    let is_free = grail.silent.contains(&me.id);
    let label = match (grail.stage, is_free) {
        (_, true) => format!("State your free fact about {name}"),
        _ if game.np(me) + grail.donated == 0 => return None,
        (Stage::Trials, _) => "State a fact about the next trial, for a point".to_owned(),
        _ => format!("State another fact about {name}, for a point"),
    };
    // Whoever first names the aptitude settles it.
    let is_open = |aptitude: &Aptitude| {
        grail.called.map_or(!grail.cycle().contains(aptitude), |called| called == *aptitude)
    };
    let offer = Offer::new(label, Call::to(FACT).with(SPEAKER, Pick::Id(me.id)))
        .open(TEXT)
        .open_among(APTITUDE, Aptitude::ALL.into_iter().filter(is_open))
        .question(format!("{:?}", (grail.failures.len(), grail.stage, grail.passed.len(), is_free)));
    Some(if is_free { offer.asked() } else { offer })
}

fn donation(state: &State, me: &Questor) -> Option<Offer> {
    let owned = state.game.np(me);
    (owned > 0).then(|| {
        Offer::new("Donate points to the others", Call::to(DONATE))
            .open(NP)
            .at_most(owned)
            .explained("They describe the trials, and you may not.")
            .open_among(TO, companions(state, me))
    })
}

fn split(game: &Trials, me: &Questor) -> Option<Offer> {
    let grail = &game.grail;
    (grail.stage == Stage::Splitting && grail.viewers.contains(&me.id)).then(|| {
        let label =
            format!("Propose a split of {}, with {} {}", grail.master, support(game), game.terms().wisdom);
        Offer::new(label, Call::to(SPLIT)).open(STEPS).route(Route::Gm).question(grail.failures.len())
    })
}

/// The lead decides how much wisdom to use, either ahead of the roll, to see the odds, or with it.
fn in_final_trial(game: &Trials, me: &Questor, args: &Args) -> Vec<Offer> {
    if !is_able(game, me, args) {
        return Vec::new();
    }
    let share = Share { game, me, spec: FINAL_TRIAL, args, part: Part { place: 0, of: 1 } };
    let hands = ordeal::hands(game, args).ok().filter(|_| args.has(APTITUDE)).unwrap_or_default();
    let place = hands.iter().position(|hand| hand.who == me.id);
    let throw = place.and_then(|place| share.throw(&hands, place, place == 0));
    if me.role != Role::Lead {
        let may_join =
            game.house.active && game.grail.viewers.contains(&me.id) && !args.list(HELPERS).contains(&me.id);
        let joining = Call::to(FINAL_TRIAL).with(HELPERS, vec![me.id]);
        return throw
            .into_iter()
            .chain(may_join.then(|| share.adding("Help in this trial".to_owned(), joining)))
            .collect();
    }
    let (left, wisdom) = (wisdom_left(game), &game.terms().wisdom);
    let with_wisdom = |offer: Offer| if left > 0 { offer.open(WISDOM).at_most(left) } else { offer };
    let adding = (left > 0).then(|| share.adding(format!("Add {wisdom} dice"), Call::to(FINAL_TRIAL)));
    throw.into_iter().chain(adding).map(with_wisdom).chain(share.helps()).collect()
}
