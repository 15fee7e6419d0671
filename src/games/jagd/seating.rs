//! Seating the players, and starting a hunt.

use super::components::{Components, SOCIETIES};
use super::fields::WHO;
use super::hunt::Hunt;
use super::indices::{BoardField, Seat};
use super::sheet::Sheet;
use super::{Commands, Player, Secrets, State, Turn, referee};
use crate::engine::arg::{Arg, Faces};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::dice::Dice;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::highlights::Weight;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{listed, same_name};
use crate::engine::turn::DiceRequest;

pub const NAME: Arg<String> = Arg::new("name");
const COMPUTER: Arg<bool> = Arg::new("computer");
const BEGINNER: Arg<bool> = Arg::new("beginner");
const FIRST: Arg<Id> = Arg::new("first");
const ORIGINAL: Arg<bool> = Arg::new("original");
pub const FILE: Arg<String> = Arg::new("file");
/// The journal records the roll that seeds the computer players under this name. No field offers it.
const SEED: Arg<Faces> = Arg::new("seed");

/// The most seats that a table can have.
pub const MOST: usize = 8;
/// Invented names, which the form proposes for the computer's seats.
const NAMES: [&str; MOST] =
    ["Anselm", "Brigida", "Cosimo", "Dorothea", "Emeric", "Fenna", "Gaspard", "Hedwig"];

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("setup")
}

pub const SEAT: Spec =
    spec("seat", "Seat a player", "Adds a player, clockwise, or hands a seat to or from the computer.")
        .also("new add create character")
        .key('c');
const UNSEAT: Spec = spec("unseat", "Unseat a player", "Takes a player from the table, between hunts.");
pub const START: Spec = spec("start", "Start the hunt", "Sets up the board and deals fresh sheets.")
    .key('b')
    .checkpoint()
    .indelible();
pub const COMPONENTS: Spec =
    spec("components", "Change the components", "Replaces the board, names and units from a file.")
        .frame(Frame::Screen);

pub fn commands() -> Commands {
    let between_hunts = |state: &State| state.game.running().is_none();
    vec![
        Command::new(SEAT, seat_fields, sit),
        Command::new(UNSEAT, unseat_fields, leave).offered(between_hunts),
        Command::new(START, start_fields, begin).offered(between_hunts),
        Command::new(COMPONENTS, components_fields, replace).offered(between_hunts),
    ]
}

/// Puts a finished hunt away, since it refers to the seats and the board as they were.
fn clear_table(turn: &mut Turn) -> Ruled {
    if turn.game.running().is_some() {
        return Err(Refusal::input("A hunt is under way. Finish it, or declare a stalemate."));
    }
    turn.game.hunt = None;
    turn.secrets.game = Secrets::default();
    Ok(())
}

fn seat_fields(state: &State, _: &Args) -> Vec<Field> {
    let seated: Vec<String> = state.game.seats.iter().map(|player| player.name.clone()).collect();
    let unused = NAMES.iter().map(|name| name.to_string()).filter(|name| !seated.contains(name));
    let names: Vec<String> = unused.chain(seated.clone()).collect();
    vec![
        Field::name(NAME, "Name", "The player's name. The next field makes it a computer.")
            .subject()
            .ideas(&names),
        Field::flag(COMPUTER, "Computer", "The program plays this seat.").topic("computers"),
        Field::flag(BEGINNER, "Beginner", "The program plays this seat, at an easier level.")
            .topic("computers"),
    ]
}

fn sit(turn: &mut Turn, args: &Args) -> Ruled {
    let beginner = args.flag(BEGINNER);
    let (name, computer) = (args.text(NAME), args.flag(COMPUTER) || beginner);
    let known = turn.game.seats.iter_mut().find(|player| same_name(&player.name, &name));
    let Some(player) = known else {
        clear_table(turn)?;
        turn.tell(format!(
            "{name}{} takes seat {}",
            match (computer, beginner) {
                (_, true) => ", a computer playing as a beginner,",
                (true, _) => ", a computer,",
                _ => "",
            },
            turn.game.seats.len() + 1
        ));
        let id = turn.new_id();
        turn.game.seats.push(Player { id, name, computer, beginner });
        return Ok(());
    };
    let same_level = std::mem::replace(&mut player.beginner, beginner) == beginner;
    if std::mem::replace(&mut player.computer, computer) == computer && same_level {
        return Err(Refusal::input(format!("{name} already has a seat.")).at(NAME));
    }
    let level = if beginner { ", as a beginner" } else { "" };
    turn.tell(format!(
        "{name} is now played by {}{level}",
        if computer { "the computer" } else { "a person" }
    ));
    if turn.game.running().is_none() {
        return Ok(());
    }
    turn.make_indelible();
    play_on(turn)
}

/// Goes on with the hunt once it is settled who plays each seat, which decides who can read each sheet.
fn play_on(turn: &mut Turn) -> Ruled {
    if let Some(name) = turn.game.lone_person().map(|player| player.name.clone()) {
        turn.tell(format!("{name} is the only person playing, so that sheet lies open"));
    }
    referee::conduct(turn, None)
}

fn unseat_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![Field::one(WHO, "Who", state.game.cast(), "A player, by name or number.").subject()]
}

fn leave(turn: &mut Turn, args: &Args) -> Ruled {
    clear_table(turn)?;
    let left = turn.game.seat_of(args.get(WHO)).map(|seat| turn.game.seats.remove(seat.0));
    left.into_iter().for_each(|player| turn.tell(format!("{} leaves the table", player.name)));
    Ok(())
}

fn start_fields(state: &State, _: &Args) -> Vec<Field> {
    let seats = &state.game.seats;
    vec![
        Field::one(FIRST, "First", state.game.cast(), "Whoever looks the most mysterious.")
            .defaults(seats.first().map(|player| player.id)),
        Field::flag(ORIGINAL, "Owned corners", "The variant for four: bring the grail to your own corner.")
            .hotkey('o')
            .shown(seats.len() == BoardField::HEADQUARTERS.len())
            .topic("variant"),
    ]
}

fn begin(turn: &mut Turn, args: &Args) -> Ruled {
    clear_table(turn)?;
    let (seats, original) = (turn.game.seats.len(), args.flag(ORIGINAL));
    if seats < 2 || (original && seats != BoardField::HEADQUARTERS.len()) {
        return Err(Refusal::input(format!(
            "That needs {} players, and {seats} are seated.",
            if original { "4" } else { "2 to 8" }
        )));
    }
    let faces =
        turn.roll(SEED, DiceRequest { roller: "The computer", dice: 6, sides: 100, secret: false }, None)?;
    let seed = faces.into_iter().fold(0, |seed: u64, face| seed * 100 + u64::from(face));
    turn.secrets.game =
        Secrets { sheets: vec![Sheet::new(&turn.game.components); seats], dice: Dice::hidden(seed) };
    let first = turn.game.seat_of(args.get(FIRST)).unwrap_or(Seat(0));
    turn.game.hunt = Some(Hunt::new(seats, first, original));
    let news = format!("The hunt begins, with {} first", turn.game.seats[first].name);
    turn.remember(Weight::Slight, &news);
    turn.tell(news);
    if original {
        let owners = turn
            .game
            .seats
            .iter()
            .zip(SOCIETIES)
            .map(|(player, (society, _))| format!("{} the {society}'", player.name));
        turn.tell(format!("Each owns a headquarters: {}", listed(owners, "and")));
    }
    play_on(turn)
}

fn components_fields(_: &State, _: &Args) -> Vec<Field> {
    let help = "One of these by its number, or the path of your own.";
    vec![Field::document(FILE, "File", "components", help).subject()]
}

fn replace(turn: &mut Turn, args: &Args) -> Ruled {
    let components: Components = document::parse_inline(&args.text(FILE)).map_err(Refusal::input)?;
    clear_table(turn)?;
    turn.tell(format!("The board, names and units are now those of {}", components.name));
    turn.game.components = components;
    Ok(())
}
