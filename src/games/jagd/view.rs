//! What both screens show. It is given the public facts alone.

use super::components::{INITIATES, SOCIETIES, TOKENS};
use super::hunt::{Grail, Hunt};
use super::{Jagd, map, referee, seating};
use crate::engine::call::Call;
use crate::engine::text::clip;
use crate::engine::view::{Align, Board, Due, Member, Panel, Row, Stage, Tone};

pub fn board(game: &Jagd) -> Board {
    let initiates =
        (0..INITIATES).map(|one| map::tone(one).item(SOCIETIES[one / 2].0, game.components.label(one)));
    Board {
        titles: ("Players".to_owned(), "Turn".to_owned()),
        members: (0..game.seats.len()).map(|seat| member(game, seat)).collect(),
        premise: Panel { title: game.components.name.clone(), rows: initiates.collect() },
        stage: game.hunt.as_ref().map(|hunt| stage(game, hunt)),
        dues: dues(game),
        offers: game.hunt.iter().map(|hunt| status(game, hunt)).collect(),
        ..Board::default()
    }
}

pub fn status(game: &Jagd, hunt: &Hunt) -> String {
    let mover = &game.seats[hunt.turn].name;
    match hunt.auction {
        _ if hunt.ending.is_some() => referee::verdict(&game.seats, hunt),
        _ if hunt.opening > 0 => format!("{mover} assigns opening influence"),
        Some(auction) if auction.objection.is_some() => format!("{mover} must insist or give in"),
        Some(_) => format!("Does anyone object to {mover}'s move?"),
        None => format!("{mover}'s turn"),
    }
}

/// Each piece, and where it is.
pub fn whereabouts(game: &Jagd, hunt: &Hunt) -> Vec<(String, String)> {
    let components = &game.components;
    let grail = match hunt.grail {
        Grail::Lying(field) => components.field(field),
        Grail::Borne(bearer) => components.initiate(bearer),
    };
    let place = |one: usize| {
        (components.label(one), hunt.at[one].map_or("unmasked", |field| components.field(field)).to_owned())
    };
    (0..INITIATES).map(place).chain([(format!("{} The grail", map::GRAIL), grail.to_owned())]).collect()
}

fn revealed_table(game: &Jagd, hunt: &Hunt) -> Row {
    let title = if hunt.ending.is_some() { "sheets" } else { "revealed" };
    let head = |one: usize| {
        (
            if hunt.at[one].is_some() { TOKENS[one].to_uppercase() } else { format!("✗{}", one + 1) },
            Align::Right,
        )
    };
    let line = |(place, seat): (usize, &super::Seat)| {
        let marked =
            hunt.ending.as_ref().map_or(place == hunt.turn, |ending| ending.winners.contains(&place));
        let sign = if hunt.original { SOCIETIES[place].1 } else { "" };
        let name = format!("{sign}{}", clip(&seat.name, 7));
        let name = if marked {
            Tone::Accent.span(format!("›{name}"))
        } else {
            Tone::Plain.span(format!("\u{a0}{name}"))
        };
        let points = hunt.revealed[place]
            .map(|points| if points == 0 { Tone::Dim.span("·") } else { Tone::Strong.span(points) });
        [name].into_iter().chain(points).collect()
    };
    let heads = [(title.to_owned(), Align::Left)].into_iter().chain((0..INITIATES).map(head));
    Row::Table(heads.collect(), game.seats.iter().enumerate().map(line).collect())
}

fn stage(game: &Jagd, hunt: &Hunt) -> Stage {
    let mut rows = vec![revealed_table(game, hunt)];
    // The board says where they are, so the names can run on, and leave it room.
    let named = |one: usize| {
        let label = game.components.label(one).replace(' ', "\u{a0}");
        hunt.at[one]
            .map_or(Tone::Dim.span(format!("✗{label}  ")), |_| map::tone(one).span(format!("{label}  ")))
    };
    rows.push(Row::Text((0..INITIATES).map(named).collect()));
    let links: Vec<String> = game.components.links.iter().map(|(a, b)| format!("{a}–{b}")).collect();
    rows.extend((!links.is_empty()).then(|| Tone::Dim.item("Links", links.join(", "))));
    Stage {
        maps: map::maps(&game.components, hunt),
        panel: Panel { title: status(game, hunt), rows },
        ..Stage::default()
    }
}

fn member(game: &Jagd, place: usize) -> Member {
    let (seat, mut rows) = (&game.seats[place], Vec::new());
    if let Some(hunt) = &game.hunt {
        let sheet = hunt.ending.as_ref().and_then(|ending| ending.sheets.get(place));
        rows.push(Row::Heading(
            if sheet.is_some() { "Influence at the end" } else { "Influence revealed" }.to_owned(),
        ));
        rows.extend(
            (0..INITIATES).map(|one| {
                Tone::Plain.item(hunt.revealed[place][one].to_string(), game.components.label(one))
            }),
        );
        rows.extend(sheet.map(|sheet| Tone::Dim.item(sheet.left().to_string(), "never assigned")));
    } else {
        rows.push(Tone::Dim.row("Sheets are dealt when the hunt starts."));
    }
    Member {
        id: seat.id,
        number: Some(place as u32 + 1),
        name: seat.name.clone(),
        conditions: Vec::from_iter(seat.computer.then(|| Tone::Dim.span("computer"))),
        sheet: Panel { title: seat.name.clone(), rows },
        ..Member::default()
    }
}

fn dues(game: &Jagd) -> Vec<Due> {
    let due = |holds: bool, text: String, verb: &str| holds.then(|| Due::new(text, Call::new(verb)));
    let Some(hunt) = game.running() else {
        let seat = due(game.seats.len() < seating::MOST, "Seat a player".to_owned(), "seat");
        let start = due(game.seats.len() >= 2, format!("Start a hunt for {}", game.seats.len()), "start");
        return if game.hunt.is_some() { [start, seat] } else { [seat, start] }
            .into_iter()
            .flatten()
            .collect();
    };
    let (mover, computer) = (&game.seats[hunt.turn].name, game.seats[hunt.turn].computer);
    let announced = hunt
        .auction
        .map(|auction| referee::describe(&game.components, hunt, &auction.announced))
        .unwrap_or_default();
    let dues = match hunt.auction.map(|auction| (auction.objection, auction.backing)) {
        None if computer => [due(true, format!("Let {mover} play"), "go"), None],
        None => [
            due(hunt.opening == 0, format!("{mover} moves an initiate"), "move"),
            due(hunt.may_assign(&game.components), format!("{mover} assigns influence, or bluffs"), "assign"),
        ],
        Some((None, backing)) => [
            due(true, format!("Allow {announced}"), "allow"),
            due(true, format!("Object, revealing {} or more", backing + 1), "object"),
        ],
        Some((Some((objector, claim)), _)) => [
            due(
                true,
                format!("{mover} matches {}'s {claim}, to move {announced}", game.seats[objector].name),
                "insist",
            ),
            due(true, format!("{mover} gives in"), "yield"),
        ],
    };
    dues.into_iter().flatten().collect()
}
