//! The game's part of `show --json`. Its keys are promised to scripts, and it never holds a sheet.

use serde_json::{Map, Value, json};

use super::components::Components;
use super::hunt::{Grail, Handling, Hunt, Move};
use super::indices::{BoardField, Initiate, SIDE, Seat, TOKENS};
use super::{Jagd, referee};

pub fn json(game: &Jagd) -> Value {
    let seats = game.players().map(|(seat, player)| {
        let revealed = game.hunt.as_ref().map(|hunt| by_token(hunt.revealed[seat]));
        json!({ "name": player.name, "computer": player.computer, "revealed": revealed })
    });
    let name = |field: BoardField| game.components.field(field);
    let fields: Vec<&str> = BoardField::all().map(name).collect();
    let links: Vec<[&str; 2]> =
        game.components.linked_pairs().into_iter().map(|(a, b)| [name(a), name(b)]).collect();
    json!({
        "seats": seats.collect::<Vec<_>>(), "hunt": game.hunt.as_ref().map(|one| hunt(game, one)),
        "board": { "rows": fields.chunks(SIDE).collect::<Vec<_>>(), "links": links },
    })
}

/// A move, with the grail's handling in the word that `move` takes.
fn announced(components: &Components, hunt: &Hunt, step: &Move) -> Value {
    let grail = match step.handling {
        Handling::Unchanged if hunt.grail == Grail::Borne(step.initiate) => "keep",
        Handling::Unchanged => "ignore",
        Handling::Take => "take",
        Handling::DropBefore => "drop-before",
        Handling::DropAfter => "drop-after",
    };
    json!({
        "initiate": step.initiate.word(), "from": hunt.at[step.initiate].map(|field| components.field(field)),
        "to": components.field(step.to), "grail": grail, "unmask": step.unmask.map(Initiate::word),
        "ends": hunt.ends_game(step),
    })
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
            "announced": announced(components, hunt, &auction.announced),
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
