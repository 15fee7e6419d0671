//! Telling how the last trial came out, and the trade in that right.

use super::companions;
use crate::engine::call::Call;
use crate::engine::choice::Pick;
use crate::engine::seat::{Offer, Route};
use crate::engine::shell::narration::SAY;
use crate::games::trials::State;
use crate::games::trials::fields::{TEXT, WHO};
use crate::games::trials::questor::Questor;
use crate::games::trials::verdict::{BUY, HANDOFF, TO};

/// Both trades go to the GM, who judges the complication and decides whether a defeat is for sale.
pub fn offers(state: &State, me: &Questor) -> Vec<Offer> {
    let game = &state.game;
    let Some(last) = game.last_trial.as_ref().filter(|last| last.scene == state.table.scenes) else {
        return Vec::new();
    };
    let (narrates, took_part) = (last.narrator == Some(me.id), last.who.contains(&me.id));
    let mut offers = Vec::new();
    if narrates {
        let label = if took_part && !last.won { "Narrate your defeat" } else { "Narrate the victory" };
        offers.push(
            Offer::new(label, Call::to(SAY))
                .open(TEXT)
                .explained("It goes into the story. Or just say it aloud.")
                .asked_to_tell_of(last.entry),
        );
    }
    if last.negotiable && last.won && narrates {
        let takers = companions(state, me).map(Pick::Id).chain([Pick::word("gm")]);
        let offer = Offer::new("Hand off the narration, for a point", Call::to(HANDOFF));
        offers.push(
            offer
                .open_among(TO, takers)
                .explained("Somebody who agrees to tell it.")
                .open(TEXT)
                .needed()
                .route(Route::Gm),
        );
    }
    if last.negotiable && !last.won && took_part && game.np(me) > 0 && !game.grail.is_met() {
        let offer = Offer::new("Pay a point to narrate your defeat", Call::to(BUY).with(WHO, me.id));
        offers.push(offer.open(TEXT).route(Route::Gm));
    }
    offers.into_iter().map(|offer| offer.question(format!("{} {}", last.entry, last.margin))).collect()
}
