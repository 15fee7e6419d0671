//! The game's part of `show --json`. Its keys are promised to scripts, and it never holds a sheet.

use serde_json::{Map, Value, json};

use super::hunt::{Grail, Hunt};
use super::indices::{Seat, TOKENS};
use super::{Jagd, referee};

pub fn json(game: &Jagd) -> Value {
    let seats = game.players().map(|(seat, player)| {
        let revealed = game.hunt.as_ref().map(|hunt| by_token(hunt.revealed[seat]));
        json!({ "name": player.name, "computer": player.computer, "revealed": revealed })
    });
    json!({ "seats": seats.collect::<Vec<_>>(), "hunt": game.hunt.as_ref().map(|one| hunt(game, one)) })
}

fn by_token<T: Into<Value>>(values: impl IntoIterator<Item = T>) -> Map<String, Value> {
    TOKENS.into_iter().zip(values).map(|(token, value)| (token.to_owned(), value.into())).collect()
}

fn hunt(game: &Jagd, hunt: &Hunt) -> Value {
    let (components, name) = (&game.components, |seat: Seat| &game.seats[seat].name);
    let (field, bearer) = match hunt.grail {
        Grail::Lying(field) => (Some(field), None),
        Grail::Borne(bearer) => (hunt.at[bearer], Some(bearer.word())),
    };
    let auction = hunt.auction.map(|auction| {
        json!({
            "move": referee::describe(components, hunt, &auction.announced), "backing": auction.backing,
            "objector": auction.objection.map(|(seat, _)| name(seat)), "claim": auction.objection.map(|(_, claim)| claim),
        })
    });
    json!({
        "original": hunt.original, "opening": hunt.opening > 0, "turn": name(hunt.turn),
        "initiates": by_token(hunt.at.map(|field| field.map(|field| components.field(field)))),
        "grail": { "field": field.map(|field| components.field(field)), "bearer": bearer },
        "auction": auction, "rejected": hunt.rejected.len(),
        "winners": hunt.ending.as_ref().map(|ending| ending.winners.iter().map(|seat| name(*seat)).collect::<Vec<_>>()),
    })
}
