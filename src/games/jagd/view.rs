//! What both screens show. It is given the public facts alone.

use super::components::SOCIETIES;
use super::fields::WHO;
use super::hunt::{Grail, Hunt};
use super::indices::{BoardField, Initiate, Seat};
use super::{Jagd, Player, map, referee, seating, sheet, turns};
use crate::engine::call::Call;
use crate::engine::spec::Spec;
use crate::engine::text::clip;
use crate::engine::view::{Align, Board, Due, Emblem, Labelled, Member, Panel, Row, Stage, Tone};

/// The most characters of a name that fit beside the revealed influence on the smallest screen.
const NAME: usize = 14;
/// The same for the title of the board.
const TITLE_NAME: usize = 11;

pub fn board(game: &Jagd) -> Board {
    let initiates = Initiate::all()
        .map(|one| map::tone(one).item(SOCIETIES[one.society()].0, game.components.label(one)));
    Board {
        party_title: "Players".to_owned(),
        builder_title: "Turn".to_owned(),
        members: Seat::all(game.seats.len()).map(|seat| member(game, seat)).collect(),
        premise: Panel { title: game.components.name.clone(), rows: initiates.collect() },
        stage: game.hunt.as_ref().map(|hunt| stage(game, hunt)),
        dues: dues(game),
        offers: game.hunt.iter().map(|hunt| question(game, hunt)).collect(),
        open_sheet: game.lone_person().map(|player| Call::to(sheet::LOOK).with(WHO, player.id)),
        ..Board::default()
    }
}

pub fn status(game: &Jagd, hunt: &Hunt) -> String {
    status_of(game, hunt, &game.seats[hunt.turn].name)
}

/// The same with the move that is at stake, if one is.
pub fn question(game: &Jagd, hunt: &Hunt) -> String {
    let Some(auction) = hunt.auction else { return status(game, hunt) };
    let (mover, step) =
        (&game.seats[hunt.turn].name, referee::describe(&game.components, hunt, &auction.announced));
    let asked = match auction.objection {
        Some((seat, claim)) => {
            format!("{} objects with {claim}. {}.", game.seats[seat].name, status(game, hunt))
        }
        None => "Does anyone object?".to_owned(),
    };
    format!("{mover} would move {step}. {asked}")
}

fn status_of(game: &Jagd, hunt: &Hunt, mover: &str) -> String {
    match hunt.auction {
        _ if hunt.ending.is_some() => referee::verdict(&game.seats, hunt),
        _ if hunt.opening > 0 => format!("{mover} assigns opening influence"),
        Some(auction) if auction.objection.is_some() => format!("{mover} must insist or give in"),
        Some(_) => format!("Does anyone object to {mover}'s move?"),
        None => format!("{mover}'s turn"),
    }
}

/// Each piece, and where it is.
pub fn whereabouts(game: &Jagd, hunt: &Hunt) -> Vec<Labelled> {
    let components = &game.components;
    let grail = match hunt.grail {
        Grail::Lying(field) => components.field(field),
        Grail::Borne(bearer) => components.initiate(bearer),
    };
    let place = |one: Initiate| {
        Labelled::new(components.label(one), hunt.at[one].map_or("unmasked", |field| components.field(field)))
    };
    Initiate::all().map(place).chain([Labelled::new(format!("{} The grail", map::GRAIL), grail)]).collect()
}

fn revealed_table(game: &Jagd, hunt: &Hunt) -> Row {
    let title = if hunt.ending.is_some() { "sheets" } else { "revealed" };
    let head = |one: Initiate| {
        (if hunt.at[one].is_some() { one.token() } else { format!("†{}", one.number()) }, Align::Right)
    };
    let line = |(seat, player): (Seat, &Player)| {
        let marked = hunt.ending.as_ref().map_or(seat == hunt.turn, |ending| ending.winners.contains(&seat));
        let sign = if hunt.original { SOCIETIES[seat.0].1 } else { "" };
        // Two names may be cut to the same letters, so a name that is cut has its seat's number.
        let name = match clip(&player.name, NAME) {
            whole if whole == player.name => format!("{sign}{whole}"),
            _ => format!("{sign}{} {}", seat.number(), clip(&player.name, NAME - 2)),
        };
        let name = if marked { Tone::Accent.span(format!("{name}‹")) } else { Tone::Plain.span(name) };
        let points = hunt.revealed[seat]
            .map(|points| if points == 0 { Tone::Dim.span("·") } else { Tone::Strong.span(points) });
        [name].into_iter().chain(points).collect()
    };
    let heads = [(title.to_owned(), Align::Left)].into_iter().chain(Initiate::all().map(head));
    Row::Table(heads.collect(), game.players().map(line).collect())
}

/// Announces who has won, and how.
fn victory(game: &Jagd, hunt: &Hunt, bearer: Initiate) -> Stage {
    let society = hunt.at[bearer].and_then(BoardField::society).unwrap_or(0);
    let most = hunt.revealed.iter().map(|sheet| sheet[bearer]).max().unwrap_or(0);
    let why = match hunt.original {
        true => format!("Their headquarters is {}'s.", game.seats[Seat(society)].name),
        false => format!("The most influence on him is {most}."),
    };
    let how =
        format!("{} has brought the grail to the {}.", game.components.label(bearer), SOCIETIES[society].0);
    let rows = vec![
        Tone::Accent.centred(referee::verdict(&game.seats, hunt).to_uppercase()),
        Tone::Plain.centred(format!("{how} {why}")),
        Row::Gap,
        revealed_table(game, hunt),
    ];
    Stage {
        emblem: Some(Emblem::Crown),
        panel: Panel { title: status(game, hunt), rows },
        ..Stage::default()
    }
}

fn stage(game: &Jagd, hunt: &Hunt) -> Stage {
    if let Grail::Borne(bearer) = hunt.grail
        && hunt.ending.as_ref().is_some_and(|ending| !ending.winners.is_empty())
    {
        return victory(game, hunt, bearer);
    }
    let title = status_of(game, hunt, &clip(&game.seats[hunt.turn].name, TITLE_NAME));
    Stage {
        map: Some(map::board(&game.components, hunt)),
        panel: Panel { title, rows: vec![revealed_table(game, hunt)] },
        ..Stage::default()
    }
}

fn member(game: &Jagd, seat: Seat) -> Member {
    let player = &game.seats[seat];
    let mut rows = Vec::new();
    if let Some(hunt) = &game.hunt {
        let sheet = hunt.ending.as_ref().and_then(|ending| ending.sheets.get(seat.0));
        rows.push(Row::Heading(
            if sheet.is_some() { "Influence at the end" } else { "Influence revealed" }.to_owned(),
        ));
        rows.extend(
            Initiate::all().map(|one| {
                Tone::Plain.item(hunt.revealed[seat][one].to_string(), game.components.label(one))
            }),
        );
        rows.extend(sheet.map(|sheet| Tone::Dim.item(sheet.left().to_string(), "never assigned")));
    } else {
        rows.push(Tone::Dim.row("Sheets are dealt when the hunt starts."));
    }
    Member {
        id: player.id,
        number: Some(seat.number()),
        name: player.name.clone(),
        conditions: Vec::from_iter(player.computer.then(|| Tone::Dim.span("computer"))),
        sheet: Panel { title: player.name.clone(), rows },
        ..Member::default()
    }
}

fn dues(game: &Jagd) -> Vec<Due> {
    let due = |holds: bool, text: String, spec: Spec| holds.then(|| Due::new(text, Call::to(spec)));
    let Some(hunt) = game.running() else {
        let seat = due(game.seats.len() < seating::MOST, "Seat a player".to_owned(), seating::SEAT);
        let start =
            due(game.seats.len() >= 2, format!("Start a hunt for {}", game.seats.len()), seating::START);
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
        None if computer => [due(true, format!("Let {mover} play"), turns::GO), None],
        None => [
            due(hunt.opening == 0, format!("{mover} moves an initiate"), turns::MOVE),
            due(
                hunt.may_assign(&game.components),
                format!("{mover} assigns influence, or bluffs"),
                sheet::ASSIGN,
            ),
        ],
        Some((None, backing)) => [
            due(true, format!("Allow {announced}"), turns::ALLOW),
            due(true, format!("Object, revealing {} or more", backing + 1), turns::OBJECT),
        ],
        Some((Some((objector, claim)), _)) => [
            due(
                true,
                format!("{mover} matches {}'s {claim}, to move {announced}", game.seats[objector].name),
                turns::INSIST,
            ),
            due(true, format!("{mover} gives in"), turns::YIELD),
        ],
    };
    // Once the players have begun to pass one by one, the table must see who has yet to speak.
    let awaited =
        game.awaited().into_iter().filter(|_| hunt.auction.is_some_and(|one| one.passed.contains(&true)));
    let pass = |seat: Seat| {
        let player = &game.seats[seat];
        Due::new(format!("{} has yet to pass", player.name), Call::to(turns::PASS).with(WHO, player.id))
    };
    awaited.map(pass).chain(dues.into_iter().flatten()).collect()
}
