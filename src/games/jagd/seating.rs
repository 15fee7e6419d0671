//! Seating the players, and starting a hunt.

use super::components::{Components, HEADQUARTERS, SOCIETIES};
use super::hunt::Hunt;
use super::sheet::Sheet;
use super::{Commands, Seat, Secrets, State, Turn, referee};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::dice::Dice;
use crate::engine::document;
use crate::engine::field::{Field, Kind};
use crate::engine::game::Game;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{listed, same_name};
use crate::engine::turn::Wanted;

pub const MOST: usize = 8;
/// Invented, for the computer's seats.
const NAMES: [&str; MOST] =
    ["Anselm", "Brigida", "Cosimo", "Dorothea", "Emeric", "Fenna", "Gaspard", "Hedwig"];

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("setup");
    let seat =
        spec("seat", "Seat a player", "Adds a player, clockwise, or hands a seat to or from the computer.")
            .also("new add create character");
    let start = spec("start", "Start the hunt", "Sets up the board and deals fresh sheets.");
    let components =
        spec("components", "Change the components", "Replaces the board, names and units from a file.");
    let between = |state: &State| state.game.running().is_none();
    let file = |_: &State, _: &Args| {
        let help = "One of these by its number, or the path of your own.";
        vec![Field::new("file", "File", Kind::Document("components"), help).subject()]
    };
    vec![
        Command::new(seat.key('c'), seat_fields, sit),
        Command::new(
            spec("unseat", "Unseat a player", "Takes a player from the table, between hunts."),
            |state, _| {
                vec![
                    Field::new("who", "Who", Kind::One(state.game.cast()), "A player, by name or number.")
                        .subject(),
                ]
            },
            leave,
        )
        .offered(between),
        Command::new(start.key('b').checkpoint(), start_fields, begin).offered(between),
        Command::new(components.frame(Frame::Screen), file, replace).offered(between),
    ]
}

/// Puts a finished hunt away, since it knows the seats and the board as they were.
fn clear_table(turn: &mut Turn) -> Ruled {
    if turn.game.running().is_some() {
        return Err(Refusal::input("A hunt is under way. Finish it, or declare a stalemate."));
    }
    (turn.game.hunt, turn.secrets.game) = (None, Secrets::default());
    Ok(())
}

fn seat_fields(state: &State, _: &Args) -> Vec<Field> {
    let seated: Vec<String> = state.game.seats.iter().map(|seat| seat.name.clone()).collect();
    let unused = NAMES.iter().map(|name| name.to_string()).filter(|name| !seated.contains(name));
    let names: Vec<String> = unused.chain(seated.clone()).collect();
    vec![
        Field::new("name", "Name", Kind::Name, "The player's name. Tab goes on to make it a computer.")
            .subject()
            .ideas(&names),
        Field::new("computer", "Computer", Kind::Flag, "The program plays this seat. Space turns it on.")
            .topic("computers"),
    ]
}

fn sit(turn: &mut Turn, args: Args) -> Ruled {
    let (name, computer) = (args.text("name"), args.has("computer"));
    let known = turn.game.seats.iter_mut().find(|seat| same_name(&seat.name, &name));
    let Some(seat) = known else {
        clear_table(turn)?;
        turn.tell(format!(
            "{name}{} takes seat {}",
            if computer { ", a computer," } else { "" },
            turn.game.seats.len() + 1
        ));
        let id = turn.new_id();
        turn.game.seats.push(Seat { id, name, computer });
        return Ok(());
    };
    if std::mem::replace(&mut seat.computer, computer) == computer {
        return Err(Refusal::input(format!("{name} already has a seat.")).at("name"));
    }
    turn.tell(format!("{name} is now played by {}", if computer { "the computer" } else { "a person" }));
    if turn.game.running().is_some() { referee::conduct(turn, None) } else { Ok(()) }
}

fn leave(turn: &mut Turn, args: Args) -> Ruled {
    clear_table(turn)?;
    let left = turn.game.place(args.get("who")).map(|place| turn.game.seats.remove(place));
    left.into_iter().for_each(|seat| turn.tell(format!("{} leaves the table", seat.name)));
    Ok(())
}

fn start_fields(state: &State, _: &Args) -> Vec<Field> {
    let seats = &state.game.seats;
    vec![
        Field::new("first", "First", Kind::One(state.game.cast()), "Whoever looks the most mysterious.")
            .defaults(seats.first().map(|seat| seat.id)),
        Field::new(
            "original",
            "Owned corners",
            Kind::Flag,
            "The variant for four: bring the grail to your own corner.",
        )
        .hotkey('o')
        .shown(seats.len() == HEADQUARTERS.len())
        .topic("variant"),
    ]
}

fn begin(turn: &mut Turn, args: Args) -> Ruled {
    clear_table(turn)?;
    let (seats, original) = (turn.game.seats.len(), args.has("original"));
    if seats < 2 || (original && seats != HEADQUARTERS.len()) {
        return Err(Refusal::input(format!(
            "That needs {} players, and {seats} are seated.",
            if original { "4" } else { "2 to 8" }
        )));
    }
    let faces =
        turn.roll("seed", Wanted { roller: "The computer", dice: 6, sides: 100, secret: false }, None)?;
    let seed = faces.into_iter().fold(0, |seed: u64, face| seed * 100 + u64::from(face));
    turn.secrets.game =
        Secrets { sheets: vec![Sheet::new(&turn.game.components); seats], dice: Dice::hidden(seed) };
    let first = turn.game.place(args.get("first")).unwrap_or(0);
    turn.game.hunt = Some(Hunt::new(seats, first, original));
    turn.herald(format!("The hunt begins, with {} first", turn.game.seats[first].name));
    if original {
        let owners = turn
            .game
            .seats
            .iter()
            .zip(SOCIETIES)
            .map(|(seat, (society, _))| format!("{} the {society}'", seat.name));
        turn.tell(format!("Each owns a headquarters: {}", listed(owners, "and")));
    }
    referee::conduct(turn, None)
}

fn replace(turn: &mut Turn, args: Args) -> Ruled {
    let components: Components = document::parse_inline(&args.text("file")).map_err(Refusal::input)?;
    clear_table(turn)?;
    turn.tell(format!("The board, names and units are now those of {}", components.name));
    turn.game.components = components;
    Ok(())
}
