//! The commands with which the GM steps into play: settling a step, or bringing in a chart or an adventure.

use serde::{Deserialize, Serialize};

use super::fields::{WHO, card_field, dice_field, subject, who};
use super::running::{interpose, play};
use super::{Commands, Turn, seating};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::{Command, no_fields};
use crate::engine::field::Field;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::games::camelot::machine;
use crate::games::camelot::rules::prelude::*;
use crate::games::camelot::state::State;
use crate::games::camelot::state::charts::{self, BOOK};
use crate::games::camelot::state::step::Side;

const DONE: Arg<Serial> = Arg::new("done");
const DROP: Arg<Serial> = Arg::new("drop");
const GIVE: Arg<String> = Arg::new("give");
const PROPHECY: Arg<bool> = Arg::new("prophecy");
const CHART: Arg<String> = Arg::new("chart");
const ROW: Arg<i32> = Arg::new("row");
const AS: Arg<Ruling> = Arg::new("as");

/// An errand's serial as a choice, which is written `errand-7`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Serial(u32);

impl Choosable for Serial {}

impl From<Serial> for String {
    fn from(Serial(serial): Serial) -> Self {
        format!("errand-{serial}")
    }
}

impl TryFrom<String> for Serial {
    type Error = &'static str;

    fn try_from(word: String) -> std::result::Result<Self, Self::Error> {
        word.strip_prefix("errand-").and_then(|serial| serial.parse().ok()).map(Self).ok_or("not an errand")
    }
}

/// How the GM settles a step.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ruling {
    Skip,
    Won,
    Lost,
}

impl Choosable for Ruling {}

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("by-hand")
}

pub const SETTLE: Spec =
    spec("settle", "Settle a step", "Passes over the pending step, or ends a combat as you say.").key('s');

pub fn commands() -> Commands {
    let all = [
        Command::new(
            spec("errand", "Give or end an errand", "Gives him an adventure, or ends one of his errands.")
                .key('v'),
            errand_fields,
            errand,
        ),
        Command::new(
            spec("chart", "Use a chart", "Rolls on a chart for him, or takes one of its rows.").key('h'),
            chart_fields,
            chart,
        ),
        Command::new(SETTLE, settle_fields, settle),
        Command::new(
            spec("abandon", "Abandon the game", "Ends the game with no winner, and keeps the seats.")
                .checkpoint(),
            no_fields,
            abandon,
        ),
    ];
    all.map(|command| command.offered(|state| state.game.is_running())).into()
}

fn errand_fields(state: &State, args: &Args) -> Vec<Field> {
    let adventures = BOOK
        .plans
        .iter()
        .filter(|(code, _)| charts::is_adventure(code))
        .map(|(code, plan)| Choice::new(code.clone(), format!("{code} {}", plan.title)));
    let errands = args.get(WHO).map_or(&[][..], |id| &state.game.knight(id).errands);
    let own = || errands.iter().map(|errand| Choice::new(Serial(errand.serial), errand.title())).collect();
    vec![
        who(state),
        Field::one(DONE, "Done", own(), "He is paid for it as a success.")
            .hotkey('o')
            .shown(!errands.is_empty()),
        Field::one(DROP, "Drop", own(), "It ends, with no award or penalty.")
            .hotkey('x')
            .shown(!errands.is_empty()),
        Field::one(GIVE, "Give", adventures.collect(), "An adventure, by its dice or its name.").hotkey('g'),
        Field::flag(PROPHECY, "Prophecy", "The new adventure is a prophecy.").hotkey('p'),
        dice_field().shown(false),
        card_field(state),
    ]
}

fn errand(turn: &mut Turn, args: &Args) -> Ruled {
    let knight = subject(turn, args)?;

    let source = if args.flag(PROPHECY) { Source::Prophecy } else { Source::Heard };
    let (serial, step) = match (args.get(DONE), args.get(DROP), args.get(GIVE)) {
        (Some(Serial(serial)), None, None) => (serial, Succeed),
        (None, Some(Serial(serial)), None) => (serial, Close),
        (None, None, Some(code)) => (0, Assign(code, source)),
        _ => return Err(Refusal::input("Give one of done, drop and give.")),
    };
    turn.tell(format!("The GM takes a hand in the errands of {}", knight.name));
    interpose(turn, knight.id, serial, vec![Greet(Vec::new()), step], args)
}

/// The steps that draw whoever a chart is about.
fn cast_for(chart: &str) -> Steps {
    let sort = match chart {
        "Arthur" => Sort::Arthur,
        "animal" => Sort::Animal,
        "dwarf" => Sort::Dwarf,
        "hermit" => Sort::Hermit,
        "enchantment" => Sort::Druid,
        "king" | "war L" => Sort::King,
        "knights" | "aid" | "fate" => Sort::Knight,
        "lady" | "lady in town" => Sort::Lady,
        "war I" | "war N, won" | "war N, spurned" => Sort::Gentlewoman,
        "merchant ship" => return vec![Meet(Sort::Ship), Foes(Sort::Same, Count::N(1))],
        _ => return vec![Greet(Vec::new())],
    };
    vec![Meet(sort)]
}

fn chart_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        who(state),
        Field::one(
            CHART,
            "Chart",
            Choice::words(&BOOK.charts.keys().map(String::as_str).collect::<Vec<_>>()),
            "Whoever it needs is drawn.",
        )
        .subject(),
        Field::number(ROW, "Row", 1..=16, "The result. Without it, the chart is rolled."),
        dice_field().shown(false),
        card_field(state),
    ]
}

fn chart(turn: &mut Turn, args: &Args) -> Ruled {
    let (knight, name) = (subject(turn, args)?, args.text(CHART));
    turn.tell(format!("The GM turns to the {name} chart for {}", knight.name));
    let roll = args.get(ROW).map_or(Roll(name.clone()), |row| Row(name.clone(), row));
    if name == "combat event" {
        return combat_event(turn, knight.id, roll, args);
    }
    interpose(turn, knight.id, 0, [cast_for(&name), vec![roll, Disperse]].concat(), args)
}

/// Brings a combat event on a knight who is in a duel, ahead of the next orders.
fn combat_event(turn: &mut Turn, id: Id, roll: Step, args: &Args) -> Ruled {
    let game = &mut turn.game;
    let orders = game.steps.last().filter(|frame| matches!(frame.step, Orders(_))).cloned();
    let side = game.both_arms().and_then(|both| both.iter().position(|arms| arms.being.player == Some(id)));
    let (Some(orders), Some(side), Some(combat)) = (orders, side, &mut game.combat) else {
        return Err(Refusal::input("A combat event needs a knight who is in a duel, between two passes."));
    };
    combat.duel.flipped = side == Side::Foe as usize;
    combat.duel.shaken = true;
    game.inputs.clear();
    game.told = 0;
    game.steps.push(Frame { step: roll, ..orders });
    play(turn, None, args, false)
}

fn settle_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "How it ends, for the knight whose turn it is. Awards are yours to adjust.";
    let outcomes = vec![
        Choice::new(Ruling::Skip, "Pass over it"),
        Choice::new(Ruling::Won, "He wins"),
        Choice::new(Ruling::Lost, "He loses"),
    ];
    let label = if state.game.combat.is_some() { "Combat" } else { "Step" };
    vec![Field::one(AS, label, outcomes, help).subject().default(Ruling::Skip.pick())]
}

fn settle(turn: &mut Turn, args: &Args) -> Ruled {
    let prompt = machine::prompt(&turn.game).ok_or_else(|| Refusal::input("No game is under way."))?;
    let (game, ruling) = (&mut turn.game, args.need(AS)?);
    if game.steps.last().is_none_or(|frame| matches!(frame.step, Setup | Born | Round)) {
        return Err(Refusal::input("That step cannot be passed over. Roll it, and adjust the result."));
    }
    let outcome = match ruling {
        Ruling::Skip => None,
        Ruling::Won => Some(Outcome::Won),
        Ruling::Lost => Some(Outcome::Lost),
    };
    let passed = game.steps.pop();
    (game.inputs, game.told, game.outcome) = (Vec::new(), 0, outcome.unwrap_or_default());
    if let (Some(combat), Some(passed)) = (&mut game.combat, passed) {
        let victor =
            combat.front(Side::Foe).map(|foe| foe.being.clone()).filter(|_| outcome == Some(Outcome::Lost));
        combat.fallen.extend(victor.map(|victor| (Side::Own, passed.who, victor)));
        game.steps.retain(|frame| !matches!(frame.step, Orders(_) | Engage | Pass));
        game.steps.push(Frame { step: Aftermath(outcome.unwrap_or(Outcome::Parted)), ..passed });
    }
    turn.tell(format!("The GM settles it by hand, as {}: {}", ruling.pick(), prompt.question));
    play(turn, None, args, false)
}

fn abandon(turn: &mut Turn, _: &Args) -> Ruled {
    if !turn.game.is_running() {
        return Err(Refusal::input("No game is under way."));
    }
    seating::put_away(&mut turn.game);
    turn.announce("The game is abandoned");
    Ok(())
}
