//! The GM's hand in the order of play: settling a step, or bringing in a chart or an adventure.

use super::charts::BOOK;
use super::corrections::{subject, who};
use super::machine;
use super::rules::prelude::*;
use super::step::Side;
use super::{Commands, State, Turn, playing, seating};
use crate::engine::command::{Command, Spec, no_fields};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("by-hand");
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
        Command::new(
            spec("settle", "Settle a step", "Passes over the pending step, or ends a combat as you say.")
                .key('s'),
            settle_fields,
            settle,
        ),
        Command::new(
            spec("abandon", "Abandon the game", "Ends the game with no winner, and keeps the seats.")
                .checkpoint(),
            no_fields,
            abandon,
        ),
    ];
    all.map(|command| command.offered(|state| state.game.is_running())).into()
}

/// Runs steps ahead of the pending one, which is then asked again.
pub fn interpose(turn: &mut Turn, who: Id, errand: u32, steps: Steps, args: &Args) -> Ruled {
    if !machine::prompt(&turn.game)
        .is_some_and(|prompt| matches!(prompt.topic, Topic::Move | Topic::Audience | Topic::Pause))
        || turn.game.combat.is_some()
    {
        return Err(Refusal::input(
            "Finish or `settle` this step first. It can be done when a knight is to move, or to end his turn.",
        ));
    }
    let game = &mut turn.game;
    let restore = [Greet(game.met.clone()), Result(game.outcome)];
    (game.inputs, game.told) = (Vec::new(), 0);
    game.steps.extend(steps.into_iter().chain(restore).rev().map(|step| Frame { who, errand, step }));
    playing::play(turn, None, args, false)
}

fn errand_fields(state: &State, args: &Args) -> Vec<Field> {
    let adventures = BOOK
        .plans
        .iter()
        .filter(|(code, _)| code.contains(':'))
        .map(|(code, plan)| Choice::new(code, format!("{code} {}", plan.title)));
    let errands = args.get("who").map_or(&[][..], |id| &state.game.knight(id).errands);
    let own = || {
        Kind::One(
            errands
                .iter()
                .map(|errand| Choice::new(format!("errand-{}", errand.serial), errand.title()))
                .collect(),
        )
    };
    vec![
        who(state),
        Field::new("done", "Done", own(), "He is paid for it as a success.")
            .hotkey('o')
            .shown(!errands.is_empty()),
        Field::new("drop", "Drop", own(), "It ends, with no award or penalty.")
            .hotkey('x')
            .shown(!errands.is_empty()),
        Field::new("give", "Give", Kind::One(adventures.collect()), "An adventure, by its dice or its name.")
            .hotkey('g'),
        Field::new("prophecy", "Prophecy", Kind::Flag, "The new adventure is a prophecy.").hotkey('p'),
        playing::dice_field().shown(false),
    ]
}

fn errand(turn: &mut Turn, args: Args) -> Ruled {
    let knight = subject(turn, &args)?;
    let serial =
        |key: &str| args.text(key).strip_prefix("errand-").and_then(|serial| serial.parse::<u32>().ok());
    let source = if args.has("prophecy") { Source::Prophecy } else { Source::Heard };
    let (serial, step) = match (serial("done"), serial("drop"), args.get::<String>("give")) {
        (Some(serial), None, None) => (serial, Succeed),
        (None, Some(serial), None) => (serial, Close),
        (None, None, Some(code)) => (0, Assign(code, source)),
        _ => return Err(Refusal::input("Give one of done, drop and give.")),
    };
    turn.tell(format!("The GM takes a hand in the errands of {}", knight.name));
    interpose(turn, knight.id, serial, vec![Greet(Vec::new()), step], &args)
}

/// The charts that need nothing before them, with whom each is about.
const CHARTS: [(&str, Option<Sort>); 26] = [
    ("countryside", None),
    ("forest", None),
    ("river", None),
    ("town", None),
    ("sea", None),
    ("castle", None),
    ("passerby", None),
    ("jailor", None),
    ("Arthur", Some(Sort::Arthur)),
    ("war prize", None),
    ("animal", Some(Sort::Animal)),
    ("dwarf", Some(Sort::Dwarf)),
    ("hermit", Some(Sort::Hermit)),
    ("king", Some(Sort::King)),
    ("knights", Some(Sort::Knight)),
    ("lady", Some(Sort::Lady)),
    ("Merlin", None),
    ("gift", None),
    ("aid", Some(Sort::Knight)),
    ("enchantment", Some(Sort::Druid)),
    ("message", None),
    ("oath", None),
    ("trick", None),
    ("fate", Some(Sort::Knight)),
    ("special prize", None),
    ("curse", None),
];

fn chart_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        who(state),
        Field::new(
            "chart",
            "Chart",
            Kind::One(Choice::words(&CHARTS.map(|(name, _)| name))),
            "Whoever it needs is drawn.",
        )
        .subject(),
        Field::new("row", "Row", Kind::Number(1, 16), "The result. Without it, the chart is rolled."),
        playing::dice_field().shown(false),
    ]
}

fn chart(turn: &mut Turn, args: Args) -> Ruled {
    let (knight, name) = (subject(turn, &args)?, args.text("chart"));
    let drawn = CHARTS
        .into_iter()
        .find(|(chart, _)| *chart == name)
        .and_then(|(_, sort)| sort)
        .map_or(Greet(Vec::new()), Meet);
    turn.tell(format!("The GM turns to the {name} chart for {}", knight.name));
    let roll = args.number("row").map_or(Roll(name.clone()), |row| Row(name, row));
    interpose(turn, knight.id, 0, vec![drawn, roll], &args)
}

fn settle_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "How it ends, for the knight whose turn it is. Awards are yours to adjust.";
    let outcomes = [("skip", "Pass over it"), ("won", "He wins"), ("lost", "He loses")]
        .map(|(word, label)| Choice::new(word, label));
    let label = if state.game.combat.is_some() { "Combat" } else { "Step" };
    vec![Field::new("as", label, Kind::One(outcomes.into()), help).subject().default("skip")]
}

fn settle(turn: &mut Turn, args: Args) -> Ruled {
    let prompt = machine::prompt(&turn.game).ok_or_else(|| Refusal::input("No game is under way."))?;
    let (game, word) = (&mut turn.game, args.text("as"));
    if game.steps.last().is_none_or(|frame| matches!(frame.step, Setup | Born | Round)) {
        return Err(Refusal::input("That step cannot be passed over. Roll it, and adjust the result."));
    }
    let outcome = [("won", Outcome::Won), ("lost", Outcome::Lost)]
        .into_iter()
        .find(|way| way.0 == word)
        .map(|way| way.1);
    let passed = game.steps.pop();
    (game.inputs, game.told, game.outcome) = (Vec::new(), 0, outcome.unwrap_or_default());
    if let (Some(combat), Some(passed)) = (&mut game.combat, passed) {
        let victor =
            combat.front(Side::Foe).map(|foe| foe.being.clone()).filter(|_| outcome == Some(Outcome::Lost));
        combat.fallen.extend(victor.map(|victor| (Side::Own, passed.who, victor)));
        game.steps.retain(|frame| !matches!(frame.step, Orders(_) | Engage | Pass));
        game.steps.push(Frame { step: Aftermath(outcome.unwrap_or(Outcome::Parted)), ..passed });
    }
    turn.tell(format!("The GM settles it by hand ({word}): {}", prompt.question));
    playing::play(turn, None, &args, false)
}

fn abandon(turn: &mut Turn, _: Args) -> Ruled {
    if !turn.game.is_running() {
        return Err(Refusal::input("No game is under way."));
    }
    seating::put_away(&mut turn.game);
    turn.herald("The game is abandoned");
    Ok(())
}
