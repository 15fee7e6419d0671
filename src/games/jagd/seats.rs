//! What each person holds and is offered on their own phone.
//!
//! All of it is worked out from a view that has that person's sheet and no other. Who is asked, and when, follows from
//! the public position alone.

use super::components::POINTS;
use super::fields::{CLAIM, WHO};
use super::hunt::{Auction, FEE, Hunt, Move};
use super::indices::{BoardField, Initiate, Seat};
use super::seating::{self, NAME, SEAT, START};
use super::sheet::{ADDED, ASSIGN, Sheet};
use super::turns::{
    self, ALLOW, GRAIL, GrailWord, INITIATE, INSIST, MOVE, OBJECT, PASS, STAY, TO, UNMASK, YIELD,
};
use super::{Jagd, Player, Secrets, State, map, referee};
use crate::engine::call::Call;
use crate::engine::id::Id;
use crate::engine::seat::{self, Asker, Offer};
use crate::engine::spec::Spec;
use crate::engine::text::{count, same_name};
use crate::engine::view::{Align, Panel, Row, Tone};

/// The commands after which play asks something else. A pass is not among them, since several may be given at once.
const MOVING_ON: [Spec; 7] = [START, ASSIGN, MOVE, ALLOW, OBJECT, INSIST, YIELD];

/// During a hunt the sheet in hand says all that the player's public one does, so a phone shows only that.
pub fn all(game: &Jagd) -> Vec<seat::Seat> {
    let seat = |player: &Player| seat::Seat {
        id: player.id,
        name: player.name.clone(),
        members: Vec::from_iter(game.running().is_none().then_some(player.id)),
    };
    game.seats.iter().filter(|player| !player.computer).map(seat).collect()
}

/// The sheets keep their places, and all but this player's are blank.
pub fn own_secrets(whole: &State, id: Id) -> Secrets {
    let known = |(player, sheet): (&Player, &Sheet)| match player.id == id && !player.computer {
        true => sheet.clone(),
        false => Sheet::default(),
    };
    let sheets = whole.game.seats.iter().zip(&whole.secrets.game.sheets).map(known).collect();
    Secrets { sheets, ..Secrets::default() }
}

pub fn in_hand(view: &State, id: Id) -> Option<Panel> {
    let (game, hunt, seat) = (&view.game, view.game.running()?, view.game.seat_of(Some(id))?);
    let sheet = view.secrets.game.sheets.get(seat.0)?;
    let number = |points: i32| if points == 0 { Tone::Dim.span("·") } else { Tone::Strong.span(points) };
    let line = |(initiate, _): (Initiate, BoardField)| {
        let name = map::tone(initiate).span(game.components.label(initiate));
        vec![name, number(sheet.on[initiate]), number(hunt.revealed[seat][initiate])]
    };
    let heads = [("Initiate", Align::Left), ("Yours", Align::Right), ("Revealed", Align::Right)];
    let units = sheet
        .units()
        .map(|(size, held)| Tone::Plain.span(format!("{} worth {size}", count(held, "unit", "units"))));
    let mut rows = vec![
        Row::Table(
            heads.map(|(head, align)| (head.to_owned(), align)).into(),
            hunt.living().map(line).collect(),
        ),
        Tone::Strong.item("Left", sheet.left()),
        Row::List(units.collect()),
    ];
    if hunt.opening > 0 && hunt.turn != seat {
        let name = &game.seats[hunt.turn].name;
        rows.push(Tone::Accent.row(format!("Opening influence is assigned in turn. Waiting for {name}.")));
    }
    Some(Panel { title: "Your secret influence".to_owned(), rows })
}

pub fn offers(view: &State, asker: &Asker) -> Vec<Offer> {
    let game = &view.game;
    let Some(seat) = game.seat_of(asker.seat) else { return Vec::from_iter(joining(game, asker.name)) };
    let (Some(hunt), Some(sheet)) = (game.running(), view.secrets.game.sheets.get(seat.0)) else {
        return Vec::new();
    };
    let offers = match (hunt.auction, hunt.turn == seat) {
        (None, true) => on_turn(game, hunt, sheet),
        (None, false) => Vec::new(),
        (Some(auction), true) => against_objection(game, hunt, &auction, sheet),
        (Some(auction), false) => against_move(game, hunt, &auction, seat, sheet),
    };
    // The computers act within other players' commands, so the position must tell their questions apart. Within a
    // turn, each has more rejected moves than the last, or more revealed.
    let shown = hunt.auction.map(|auction| (auction.backing, auction.objection));
    let question = format!("{} {} {shown:?}", hunt.record.turns(), hunt.rejected.len());
    offers.into_iter().map(|offer| offer.lapses_with(&MOVING_ON).question(&question)).collect()
}

/// `seat` with a name that is taken would hand over that seat, so such a newcomer is offered nothing.
fn joining(game: &Jagd, name: &str) -> Option<Offer> {
    let is_free = game.seats.iter().all(|player| !same_name(&player.name, name));
    (is_free && game.running().is_none() && game.seats.len() < seating::MOST)
        .then(|| Offer::new(format!("Join the hunt as {name}"), Call::to(SEAT).with(NAME, name)).asked())
}

fn on_turn(game: &Jagd, hunt: &Hunt, sheet: &Sheet) -> Vec<Offer> {
    if hunt.opening > 0 {
        return vec![assigning(game, hunt, "Assign your opening influence").asked()];
    }
    let (usual, others): (Vec<Offer>, Vec<Offer>) =
        moving(game, hunt, sheet).into_iter().partition(|offer| offer.is_asked);
    let assign = hunt.may_assign(&game.components).then(|| {
        let label = match hunt.is_crowded() {
            true => "Assign influence to one initiate, or bluff",
            false => "Assign influence, or bluff",
        };
        Offer { is_asked: usual.is_empty(), ..assigning(game, hunt, label) }
    });
    usual.into_iter().chain(assign).chain(others).collect()
}

fn assigning(game: &Jagd, hunt: &Hunt, label: &str) -> Offer {
    let offer = Offer::new(label, Call::to(ASSIGN).with(WHO, game.seats[hunt.turn].id));
    let first = "Points to add: a total, such as 15, or units, such as 10,5. To bluff, add none anywhere.";
    let helps = std::iter::once(first).chain(std::iter::repeat(""));
    hunt.living()
        .zip(helps)
        .fold(offer, |offer, ((initiate, _), help)| offer.open(ADDED[initiate]).explained(help))
}

/// Moves that differ only in where they lead share an offer.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    /// The grail is taken if it can be, and otherwise stays as it is.
    Usual,
    Handling(GrailWord),
    /// An unmasking, or a move that ends the hunt. It has an offer to itself, so that no slip of a thumb makes it.
    Grave(GrailWord, Move),
}

/// Every move that the rules and the mover's sheet allow, each in exactly one offer.
fn moving(game: &Jagd, hunt: &Hunt, sheet: &Sheet) -> Vec<Offer> {
    let mut groups: Vec<(Manner, Vec<Move>)> = Vec::new();
    let is_affordable = |step: &Move| step.unmask.is_none() || sheet.on[step.initiate] >= FEE;
    for step in hunt.moves(&game.components).into_iter().filter(is_affordable) {
        let words = turns::grail_words(Some(hunt), Some(step));
        let Some(place) = words.iter().position(|word| word.handling() == step.handling) else { continue };
        let manner = match place {
            _ if step.unmask.is_some() || hunt.ends_game(&step) => Manner::Grave(words[place], step),
            0 => Manner::Usual,
            _ => Manner::Handling(words[place]),
        };
        match groups.iter_mut().find(|(own, steps)| (*own, steps[0].initiate) == (manner, step.initiate)) {
            Some((_, steps)) => steps.push(step),
            None => groups.push((manner, vec![step])),
        }
    }
    groups.iter().map(|(manner, steps)| move_offer(game, hunt, *manner, steps)).collect()
}

fn move_offer(game: &Jagd, hunt: &Hunt, manner: Manner, steps: &[Move]) -> Offer {
    let (components, initiate) = (&game.components, steps[0].initiate);
    let to = |step: &Move| if hunt.at[initiate] == Some(step.to) { STAY } else { components.field(step.to) };
    let call = Call::to(MOVE).with(INITIATE, initiate.word());
    let from = hunt.at[initiate].map_or("", |field| components.field(field));
    let label = format!("Move {} from {from}", components.label(initiate));
    let offer = match manner {
        Manner::Usual => Offer::new(label, call).piece(initiate.word()).asked(),
        Manner::Handling(word) => {
            let how = match word {
                GrailWord::Take => "taking the grail",
                GrailWord::Keep => "with the grail",
                GrailWord::Ignore => "leaving the grail where it lies",
                GrailWord::DropBefore => "leaving the grail behind",
                GrailWord::DropAfter => "putting the grail down on arrival",
            };
            Offer::new(format!("{label}, {how}"), call.with(GRAIL, word))
        }
        Manner::Grave(word, step) => {
            let call =
                call.with(TO, to(&step)).with_any(UNMASK, step.unmask.map(Initiate::word)).with(GRAIL, word);
            let fee = step.unmask.map(|_| format!(" (costs {FEE})")).unwrap_or_default();
            let label = format!("Announce {}{fee}", referee::describe(components, hunt, &step));
            let deed = if step.unmask.is_some() { "Announce the unmasking" } else { "Announce the move" };
            return Offer { is_asked: step.unmask.is_none(), ..Offer::new(label, call).deed(deed) };
        }
    };
    let spots: Vec<(usize, String)> = steps.iter().map(|step| (step.to.0, to(step).to_owned())).collect();
    offer.open_among(TO, spots.iter().map(|(_, word)| word.clone())).explained("").deed("Move").spots(spots)
}

/// How much a player could claim in this auction.
fn holding(game: &Jagd, auction: &Auction, sheet: &Sheet) -> String {
    let initiate = auction.announced.initiate;
    format!("You have {} on {}.", sheet.on[initiate], game.components.label(initiate))
}

/// Both answers are offered whatever the sheet shows, so that a glance at a neighbour's buttons tells nothing.
fn against_move(game: &Jagd, hunt: &Hunt, auction: &Auction, seat: Seat, sheet: &Sheet) -> Vec<Offer> {
    if auction.objection.is_some() {
        return Vec::new();
    }
    let (id, mover) = (game.seats[seat].id, &game.seats[hunt.turn].name);
    let announced = referee::describe(&game.components, hunt, &auction.announced);
    let object = |label: String| {
        Offer::new(label, Call::to(OBJECT).with(WHO, id).with(CLAIM, auction.backing + 1))
            .help(holding(game, auction, sheet))
            .deed("Object")
            .open(CLAIM)
            .explained("More than the mover has shown, and no more than you have on him. Nothing is spent.")
    };
    let pass = Offer::new(format!("Pass, and let {mover} move {announced}"), Call::to(PASS).with(WHO, id));
    match (auction.passed[seat.0], auction.backing < POINTS) {
        (false, true) => vec![pass.asked(), object(format!("Object to {mover}'s move")).asked()],
        (false, false) => vec![pass.asked()],
        (true, true) => vec![object(format!("Object to {mover}'s move after all"))],
        (true, false) => Vec::new(),
    }
}

fn against_objection(game: &Jagd, hunt: &Hunt, auction: &Auction, sheet: &Sheet) -> Vec<Offer> {
    let Some((objector, claim)) = auction.objection else { return Vec::new() };
    let announced = referee::describe(&game.components, hunt, &auction.announced);
    let insist = format!("Insist against {}'s {claim}, to move {announced}", game.seats[objector].name);
    vec![
        Offer::new(insist, Call::to(INSIST))
            .help(holding(game, auction, sheet))
            .deed("Insist")
            .open(CLAIM)
            .asked(),
        Offer::new("Give in, and choose another move", Call::to(YIELD)).asked(),
    ]
}
