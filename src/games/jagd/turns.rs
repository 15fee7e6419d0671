//! The open commands of a turn: announcing a move, and the auction over it.

use super::components::{POINTS, SIDE, TOKENS};
use super::hunt::{Auction, Grail, Handling, Hunt, Move};
use super::referee::{self, Deed, conduct};
use super::{Commands, Jagd, State, Turn};
use crate::engine::command::{Bare, Command, Spec, no_fields};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::view::{Preview, Tone};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("objections");
    let step = Spec::new("move", "Move", "Announces a step, what happens to the grail, and any unmasking.");
    let object = spec("object", "Object", "Reveals influence on the moving initiate, to stop the move.");
    let allow = spec("allow", "Allow the move", "Says that nobody at the table objects any further.");
    let insist = spec("insist", "Insist", "Reveals as much influence as the objector, or more.");
    let give_in = spec("yield", "Give in", "Withdraws the move. The mover chooses another.");
    let go = Spec::new("go", "Let the computer play", "Plays one turn when every seat is a computer.");
    let stalemate =
        Spec::new("stalemate", "Declare a stalemate", "Ends the hunt as a draw, and shows every sheet.");
    vec![
        Command::new(step.hint('t', "move").topic("moving"), move_fields, announce).preview(preview).offered(
            |state| state.game.running().is_some_and(|hunt| hunt.opening == 0 && hunt.auction.is_none()),
        ),
        Command::new(allow.hint('y', "allow"), no_fields, |turn, Bare {}| conduct(turn, Some(Deed::Allow)))
            .offered(is_open),
        Command::new(object.hint('o', "object"), object_fields, raise).offered(is_open),
        Command::new(insist.hint('m', "insist"), insist_fields, |turn, args: Args| {
            conduct(turn, Some(Deed::Insist(args.need("points")?)))
        })
        .offered(is_opposed),
        Command::new(give_in.hint('g', "give in"), no_fields, |turn, Bare {}| {
            conduct(turn, Some(Deed::GiveIn))
        })
        .offered(is_opposed),
        Command::new(go.topic("computers"), no_fields, |turn, Bare {}| conduct(turn, None)).offered(
            |state| state.game.running().is_some() && state.game.seats.iter().all(|seat| seat.computer),
        ),
        Command::new(stalemate.topic("winning").checkpoint(), stalemate_fields, give_up)
            .offered(|state| state.game.running().is_some()),
    ]
}

fn auction(game: &Jagd) -> Option<Auction> {
    game.running()?.auction
}

fn is_open(state: &State) -> bool {
    auction(&state.game).is_some_and(|auction| auction.objection.is_none())
}

fn is_opposed(state: &State) -> bool {
    auction(&state.game).is_some_and(|auction| auction.objection.is_some())
}

const STAY: &str = "stay";

fn initiate(args: &Args, key: &str) -> Option<usize> {
    TOKENS.iter().position(|token| *token == args.text(key))
}

/// The move that `args` name so far.
fn planned(game: &Jagd, args: &Args) -> Option<Move> {
    let (hunt, mover, to) = (game.running()?, initiate(args, "initiate")?, args.get::<String>("to")?);
    let from = hunt.at[mover]?;
    let handling = match args.text("grail").as_str() {
        "take" => Handling::Take,
        "drop-before" => Handling::DropBefore,
        "drop-after" => Handling::DropAfter,
        _ => Handling::Unchanged,
    };
    let to = game.components.neighbours(from).into_iter().find(|field| game.components.field(*field) == to);
    Some(Move { initiate: mover, to: to.unwrap_or(from), handling, unmask: initiate(args, "unmask") })
}

/// Numbered as on a keypad, with 5 for standing still.
fn destinations(game: &Jagd, from: usize) -> Vec<Choice> {
    let choice = |to: usize| {
        let (down, right) =
            ((to / SIDE) as i32 - (from / SIDE) as i32, (to % SIDE) as i32 - (from % SIDE) as i32);
        let key = (down.abs().max(right.abs()) == 1).then_some((5 - 3 * down + right) as usize);
        let arrow = key.map_or("", |key| ["↙ ", "↓ ", "↘ ", "← ", "", "→ ", "↖ ", "↑ ", "↗ "][key - 1]);
        let name = game.components.field(to);
        Choice { number: Some(key.unwrap_or(10 + to) as u32), ..Choice::new(name, format!("{arrow}{name}")) }
    };
    let stay = Choice { number: Some(5), ..Choice::new(STAY, STAY) };
    game.components.neighbours(from).into_iter().map(choice).chain([stay]).collect()
}

fn initiates(game: &Jagd, fits: impl Fn(usize, usize) -> bool) -> Vec<Choice> {
    let living =
        game.running().into_iter().flat_map(Hunt::living).filter(|(initiate, field)| fits(*initiate, *field));
    let choice = |(initiate, _): (usize, usize)| Choice {
        number: Some(initiate as u32 + 1),
        ..Choice::new(TOKENS[initiate], game.components.label(initiate))
    };
    living.map(choice).collect()
}

fn move_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hunt, step) = (&state.game, state.game.running(), planned(&state.game, args));
    let from = hunt.zip(initiate(args, "initiate")).and_then(|(hunt, initiate)| hunt.at[initiate]);
    let victims =
        initiates(game, |victim, field| step.is_some_and(|step| step.to == field && step.initiate != victim));
    let bears = hunt.zip(step).is_some_and(|(hunt, step)| hunt.grail == Grail::Borne(step.initiate));
    let legal = |handling: Handling| {
        hunt.zip(step).is_some_and(|(hunt, step)| hunt.fault(&Move { handling, ..step }).is_none())
    };
    let handlings = [
        ("take", legal(Handling::Take)),
        (if bears { "keep" } else { "ignore" }, true),
        ("drop-before", legal(Handling::DropBefore)),
        ("drop-after", legal(Handling::DropAfter)),
    ];
    let handlings: Vec<&str> =
        handlings.into_iter().filter(|(_, legal)| *legal || step.is_none()).map(|(word, _)| word).collect();
    let may_unmask = !hunt.is_some_and(Hunt::is_crowded) || step.map(|step| step.to) == from;
    vec![
        Field::new(
            "initiate",
            "Initiate",
            Kind::One(initiates(game, |_, _| true)),
            "By number or name, or click his token.",
        )
        .subject(),
        Field::new(
            "to",
            "To",
            Kind::One(from.map(|from| destinations(game, from)).unwrap_or_default()),
            "Numbered as on a keypad: 8 is up, 6 right, 5 stays. Or by name, or click it.",
        )
        .subject(),
        Field::new(
            "unmask",
            "Unmask",
            Kind::One(victims.clone()),
            "Blows the cover of an initiate on that field, for 10 influence.",
        )
        .hotkey('u')
        .shown(may_unmask && !victims.is_empty())
        .topic("unmasking"),
        Field::new(
            "grail",
            "Grail",
            Kind::One(Choice::words(&handlings)),
            "Take it up, keep or ignore it, or drop it before or after the step.",
        )
        .defaults(step.map(|_| handlings[0]))
        .pinned()
        .hotkey('g')
        .shown(step.is_some() && handlings.len() > 1),
    ]
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, hunt, step) = (&state.game, state.game.running()?, planned(&state.game, args)?);

    Some(Preview::of(vec![Tone::Plain.row(referee::describe(&game.components, hunt, &step))]))
}

fn announce(turn: &mut Turn, args: Args) -> Ruled {
    let step = planned(&turn.game, &args).ok_or_else(|| Refusal::input("No hunt is under way."))?;
    conduct(turn, Some(Deed::Announce(step)))
}

fn points(help: &'static str) -> Field {
    Field::new("points", "Reveals", Kind::Number(1, POINTS), help).subject()
}

fn object_fields(state: &State, _: &Args) -> Vec<Field> {
    let game = &state.game;
    let others = game.running().into_iter().flat_map(Hunt::others).filter(|seat| !game.seats[*seat].computer);
    let objectors: Vec<Choice> = others.flat_map(|seat| game.choices(|place, _| place == seat)).collect();
    let only = objectors.first().filter(|_| objectors.len() == 1).map(|choice| choice.value.clone());
    vec![
        Field::new("who", "Who", Kind::One(objectors), "The players speak clockwise, as listed.")
            .subject()
            .defaults(only),
        points("Any number up to what the sheet shows: more is refused in sight of all. Nothing is spent."),
    ]
}

fn raise(turn: &mut Turn, args: Args) -> Ruled {
    let seat = turn.game.place(args.get("who")).ok_or_else(|| Refusal::input("That player has no seat."))?;
    conduct(turn, Some(Deed::Object(seat, args.need("points")?)))
}

fn insist_fields(state: &State, _: &Args) -> Vec<Field> {
    let claim = auction(&state.game).and_then(|auction| auction.objection).map_or(1, |(_, claim)| claim);
    vec![points("Matching the objection is enough. Nothing is spent.").default(claim)]
}

/// A field gives it a form, so that no single key turns the sheets over.
fn stalemate_fields(_: &State, _: &Args) -> Vec<Field> {
    vec![Field::new(
        "text",
        "Why",
        Kind::Text,
        "For the log, if you like. The game ends, and every sheet is shown.",
    )]
}

fn give_up(turn: &mut Turn, args: Args) -> Ruled {
    let State { game, secrets, .. } = &mut turn.state;
    let hunt = game.hunt.as_mut().filter(|hunt| hunt.ending.is_none());
    referee::end(
        hunt.ok_or_else(|| Refusal::input("No hunt is under way."))?,
        Vec::new(),
        &secrets.game.sheets,
    );
    turn.herald("The hunt is drawn, and the sheets are shown");
    turn.quote(&args.text("text"));
    Ok(())
}
