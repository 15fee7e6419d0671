//! The open commands of a turn: announcing a move, and the auction over it.

use serde::{Deserialize, Serialize};

use super::components::POINTS;
use super::fields::{self, CLAIM, WHO};
use super::hunt::{Auction, Grail, Handling, Hunt, Move};
use super::indices::{BoardField, Initiate};
use super::referee::{self, Deed, conduct};
use super::{Commands, Jagd, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::{Command, no_fields};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::view::{Preview, Tone};

pub const INITIATE: Arg<String> = Arg::new("initiate");
/// The name of a field of the board, or [`STAY`].
pub const TO: Arg<String> = Arg::new("to");
pub const UNMASK: Arg<String> = Arg::new("unmask");
pub const GRAIL: Arg<GrailWord> = Arg::new("grail");
const TEXT: Arg<String> = Arg::new("text");

pub const STAY: &str = "stay";

const fn auction_spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("objections").indelible()
}

pub const MOVE: Spec =
    Spec::new("move", "Move", "Announces a step, what happens to the grail, and any unmasking.")
        .hint('t', "move")
        .topic("moving")
        .indelible();
pub const ALLOW: Spec =
    auction_spec("allow", "Allow the move", "Says that nobody at the table objects any further.")
        .hint('y', "allow");
pub const PASS: Spec = auction_spec(
    "pass",
    "Pass",
    "Says that one player does not object. The move stands once all have passed.",
)
.key('p');
pub const OBJECT: Spec =
    auction_spec("object", "Object", "Reveals influence on the moving initiate, to stop the move.")
        .hint('o', "object");
pub const INSIST: Spec =
    auction_spec("insist", "Insist", "Reveals as much influence as the objector, or more.")
        .hint('m', "insist");
pub const YIELD: Spec =
    auction_spec("yield", "Give in", "Withdraws the move. The mover chooses another.").hint('g', "give in");
pub const GO: Spec =
    Spec::new("go", "Let the computer play", "Plays one turn when every seat is a computer.")
        .topic("computers")
        .indelible();
const STALEMATE: Spec =
    Spec::new("stalemate", "Declare a stalemate", "Ends the hunt as a draw, and shows every sheet.")
        .topic("winning")
        .checkpoint()
        .indelible();

pub fn commands() -> Commands {
    vec![
        Command::new(MOVE, move_fields, announce).preview(preview).offered(may_move),
        Command::new(ALLOW, no_fields, |turn, _| conduct(turn, Some(Deed::Allow))).offered(is_open),
        Command::new(PASS, pass_fields, pass).offered(is_open),
        Command::new(OBJECT, object_fields, object).offered(is_open),
        Command::new(INSIST, insist_fields, insist).offered(is_opposed),
        Command::new(YIELD, no_fields, |turn, _| conduct(turn, Some(Deed::GiveIn))).offered(is_opposed),
        Command::new(GO, no_fields, |turn, _| conduct(turn, None)).offered(is_unattended),
        Command::new(STALEMATE, stalemate_fields, give_up).offered(|state| state.game.running().is_some()),
    ]
}

/// A [`Handling`] as players type it. Leaving the grail as it is has one word for its bearer and one for anyone else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GrailWord {
    Take,
    Keep,
    Ignore,
    DropBefore,
    DropAfter,
}

impl Choosable for GrailWord {}

impl GrailWord {
    pub fn handling(self) -> Handling {
        match self {
            Self::Take => Handling::Take,
            Self::Keep | Self::Ignore => Handling::Unchanged,
            Self::DropBefore => Handling::DropBefore,
            Self::DropAfter => Handling::DropAfter,
        }
    }
}

fn may_move(state: &State) -> bool {
    state.game.running().is_some_and(|hunt| hunt.opening == 0 && hunt.auction.is_none())
}

fn is_unattended(state: &State) -> bool {
    state.game.running().is_some() && state.game.seats.iter().all(|player| player.computer)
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

fn initiate(args: &Args, arg: Arg<String>) -> Option<Initiate> {
    Initiate::all().find(|initiate| initiate.word() == args.text(arg))
}

/// The move that `args` name so far.
fn planned(game: &Jagd, args: &Args) -> Option<Move> {
    let (hunt, mover, to) = (game.running()?, initiate(args, INITIATE)?, args.get(TO)?);
    let from = hunt.at[mover]?;
    let handling = args.get(GRAIL).map_or(Handling::Unchanged, GrailWord::handling);
    let to = game.components.neighbours(from).into_iter().find(|field| game.components.field(*field) == to);
    Some(Move { initiate: mover, to: to.unwrap_or(from), handling, unmask: initiate(args, UNMASK) })
}

/// The fields that an initiate can step to. They are numbered as on a keypad, with 5 for standing still.
fn destinations(game: &Jagd, from: BoardField) -> Vec<Choice<String>> {
    let choice = |to: BoardField| {
        let down = to.row() as i32 - from.row() as i32;
        let right = to.column() as i32 - from.column() as i32;
        let key = (down.abs().max(right.abs()) == 1).then_some((5 - 3 * down + right) as usize);
        let arrow = key.map_or("", |key| ["◣ ", "↓ ", "◢ ", "← ", "", "→ ", "◤ ", "↑ ", "◥ "][key - 1]);
        let name = game.components.field(to);
        Choice::numbered(name.to_owned(), format!("{arrow}{name}"), key.unwrap_or(10 + to.0) as u32)
    };
    let stay = Choice::numbered(STAY.to_owned(), STAY, 5);
    game.components.neighbours(from).into_iter().map(choice).chain([stay]).collect()
}

fn initiates(game: &Jagd, fits: impl Fn(Initiate, BoardField) -> bool) -> Vec<Choice<String>> {
    let living =
        game.running().into_iter().flat_map(Hunt::living).filter(|(initiate, field)| fits(*initiate, *field));
    let choice = |(initiate, _): (Initiate, BoardField)| {
        Choice::numbered(initiate.word().to_owned(), game.components.label(initiate), initiate.number())
    };
    living.map(choice).collect()
}

/// What can be done with the grail on this step, the likeliest first. Until the step is known, that is anything.
pub fn grail_words(hunt: Option<&Hunt>, step: Option<Move>) -> Vec<GrailWord> {
    let planned = hunt.zip(step);
    let bears = planned.is_some_and(|(hunt, step)| hunt.grail == Grail::Borne(step.initiate));
    let unchanged = if bears { GrailWord::Keep } else { GrailWord::Ignore };
    let is_legal = |word: GrailWord| {
        planned.is_none_or(|(hunt, step)| hunt.fault(&Move { handling: word.handling(), ..step }).is_none())
    };
    let words = [GrailWord::Take, unchanged, GrailWord::DropBefore, GrailWord::DropAfter];
    words.into_iter().filter(|word| *word == unchanged || is_legal(*word)).collect()
}

fn move_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hunt, step) = (&state.game, state.game.running(), planned(&state.game, args));
    let from = hunt.zip(initiate(args, INITIATE)).and_then(|(hunt, initiate)| hunt.at[initiate]);
    let victims =
        initiates(game, |victim, field| step.is_some_and(|step| step.to == field && step.initiate != victim));
    let words = grail_words(hunt, step);
    let usual = step.map(|_| words[0].pick());
    let has_choice = step.is_some() && words.len() > 1;
    let may_unmask = !hunt.is_some_and(Hunt::is_crowded) || step.map(|step| step.to) == from;
    vec![
        Field::one(
            INITIATE,
            "Initiate",
            initiates(game, |_, _| true),
            "By number or name, or click his token.",
        )
        .subject(),
        Field::one(
            TO,
            "To",
            from.map(|from| destinations(game, from)).unwrap_or_default(),
            "Numbered as on a keypad: 8 is up, 6 right, 5 stays. Or by name, or click it.",
        )
        .subject(),
        Field::one(
            UNMASK,
            "Unmask",
            victims.clone(),
            "Blows the cover of an initiate on that field, for 10 influence.",
        )
        .hotkey('u')
        .shown(may_unmask && !victims.is_empty())
        .topic("unmasking"),
        Field::one(
            GRAIL,
            "Grail",
            Choice::all(words),
            "Take it up, keep or ignore it, or drop it before or after the step.",
        )
        .defaults(usual)
        .pinned()
        .hotkey('g')
        .shown(has_choice),
    ]
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, hunt, step) = (&state.game, state.game.running()?, planned(&state.game, args)?);

    Some(Preview::of(vec![Tone::Plain.row(referee::describe(&game.components, hunt, &step))]))
}

fn announce(turn: &mut Turn, args: &Args) -> Ruled {
    let step = planned(&turn.game, args).ok_or_else(|| Refusal::input("No hunt is under way."))?;
    conduct(turn, Some(Deed::Announce(step)))
}

fn pass_fields(state: &State, _: &Args) -> Vec<Field> {
    let game = &state.game;
    let awaited = game.awaited().into_iter().flat_map(|seat| game.choices(|other, _| other == seat));
    vec![fields::player("Who", awaited.collect(), "One of those who have yet to speak.")]
}

fn pass(turn: &mut Turn, args: &Args) -> Ruled {
    let seat = turn.game.seat_of(args.get(WHO)).ok_or_else(|| Refusal::input("That player has no seat."))?;
    conduct(turn, Some(Deed::Pass(seat)))
}

fn claim_field(help: &'static str) -> Field {
    Field::number(CLAIM, "Reveals", 1..=POINTS, help).subject()
}

fn object_fields(state: &State, _: &Args) -> Vec<Field> {
    let game = &state.game;
    let others = game.running().into_iter().flat_map(Hunt::others).filter(|seat| !game.seats[*seat].computer);
    let objectors: Vec<Choice<Id>> = others.flat_map(|seat| game.choices(|other, _| other == seat)).collect();
    vec![
        fields::player("Who", objectors, "The players speak clockwise, as listed."),
        claim_field("Any number up to what the sheet shows: more is refused, and logged. Nothing is spent."),
    ]
}

fn object(turn: &mut Turn, args: &Args) -> Ruled {
    let seat = turn.game.seat_of(args.get(WHO)).ok_or_else(|| Refusal::input("That player has no seat."))?;
    conduct(turn, Some(Deed::Object(seat, args.need(CLAIM)?)))
}

fn insist_fields(state: &State, _: &Args) -> Vec<Field> {
    let claim = auction(&state.game).and_then(|auction| auction.objection).map_or(1, |(_, claim)| claim);
    vec![claim_field("Matching the objection is enough. Nothing is spent.").default(claim)]
}

fn insist(turn: &mut Turn, args: &Args) -> Ruled {
    conduct(turn, Some(Deed::Insist(args.need(CLAIM)?)))
}

/// Having a field gives the command a form, so that no single key turns the sheets over.
fn stalemate_fields(_: &State, _: &Args) -> Vec<Field> {
    vec![Field::text(TEXT, "Why", "For the log, if you like. The game ends, and every sheet is shown.")]
}

fn give_up(turn: &mut Turn, args: &Args) -> Ruled {
    let State { game, secrets, .. } = &mut turn.state;
    let hunt = game.hunt.as_mut().filter(|hunt| hunt.ending.is_none());
    referee::end(
        hunt.ok_or_else(|| Refusal::input("No hunt is under way."))?,
        Vec::new(),
        &secrets.game.sheets,
    );
    turn.announce("The hunt is drawn, and the sheets are shown");
    turn.quote(&args.text(TEXT));
    Ok(())
}
