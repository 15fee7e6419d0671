//! Seating the knights, changing the components, and starting a game.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::fields::{ByWord, WHO, dice_field, who};
use super::running::play;
use super::{Commands, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{capital, did_you_mean, listed, same_name};
use crate::engine::view::{Preview, Tone};
use crate::games::camelot::state::knight::Knight;
use crate::games::camelot::state::marks::Mark;
use crate::games::camelot::state::scenario::{RULES, Rule, Scenario};
use crate::games::camelot::state::step::{Frame, Step};
use crate::games::camelot::state::{Camelot, MOST_KNIGHTS, State};
use crate::games::camelot::views::knavery;

pub const NAME: Arg<String> = Arg::new("name");
const COMPUTER: Arg<bool> = Arg::new("computer");
pub const KNAVE: Arg<bool> = Arg::new("knave");
const SCENARIO: Arg<String> = Arg::new("scenario");
const OPTIONS: Arg<Vec<ByWord<Rule>>> = Arg::new("options");
const FILE: Arg<String> = Arg::new("file");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("setup")
}

pub const SEAT: Spec =
    spec("seat", "Seat a knight", "Adds a knight, clockwise, or changes who plays one and how.")
        .also("new add create character player")
        .key('c');
pub const START: Spec =
    spec("start", "Start a game", "Begins a scenario, with any optional rules.").key('b').checkpoint();

/// Names to suggest for the knights. They are invented, and no card has any of them.
const NAMES: [&str; MOST_KNIGHTS] = ["Aymer", "Bevis", "Corwin", "Drogo", "Eustace", "Fulke"];

pub fn commands() -> Commands {
    let between = |state: &State| !state.game.is_running();
    vec![
        Command::new(SEAT, seat_fields, sit),
        Command::new(
            spec("unseat", "Unseat a knight", "Takes a knight from the table, between games."),
            |state, _| vec![who(state)],
            leave,
        )
        .offered(between),
        Command::new(START, start_fields, begin).preview(start_preview).offered(between),
        Command::new(
            spec("map", "Change the map", "Replaces the map from a file."),
            |_, _| vec![file("maps")],
            replace_map,
        )
        .offered(between),
        Command::new(
            spec("cards", "Change the cards", "Replaces the cards and chits from a file."),
            |_, _| vec![file("cards")],
            replace_cards,
        )
        .offered(between),
    ]
}

fn file(shelf: &'static str) -> Field {
    Field::document(FILE, "File", shelf, "One of these by its number, or the path of your own.").subject()
}

/// Parses a document argument. It holds the text of a file that the store has read or, as a default, the name of a
/// shipped document.
fn read<T: DeserializeOwned>(word: &str) -> Ruled<T> {
    let shipped = Camelot::ABOUT.documents.iter().find(|shipped| shipped.name == word);
    document::parse_inline(
        &shipped.map_or(word.to_owned(), |shipped| document::inline(shipped.name, shipped.text)),
    )
    .map_err(Refusal::input)
}

/// Puts a finished game away, and keeps the seats and components.
fn clear_table(turn: &mut Turn) -> Ruled {
    if turn.game.is_running() {
        return Err(Refusal::input("A game is under way. Finish it, or `abandon` it."));
    }
    put_away(&mut turn.game);
    Ok(())
}

pub fn put_away(game: &mut Camelot) {
    let seat = |old: &Knight| {
        let marks = old
            .marks
            .iter()
            .filter(|(mark, _)| **mark == Mark::Knave)
            .map(|(mark, number)| (*mark, *number))
            .collect();
        Knight { id: old.id, name: old.name.clone(), computer: old.computer, marks, ..Knight::default() }
    };
    let knights = game.knights.iter().map(seat).collect();
    *game = Camelot {
        map: game.map.take(),
        cards: game.cards.take(),
        real_dice: game.real_dice,
        own_dice: game.own_dice,
        own_cards: game.own_cards,
        knights,
        ..Camelot::default()
    };
}

fn seat_fields(state: &State, _: &Args) -> Vec<Field> {
    let seated: Vec<String> = state.game.knights.iter().map(|knight| knight.name.clone()).collect();
    let unused = NAMES.iter().map(|name| name.to_string()).filter(|name| !seated.contains(name));
    let names: Vec<String> = unused.chain(seated.clone()).collect();
    vec![
        Field::name(NAME, "Name", "The knight's name. Tab goes on to make him a computer or a knave.")
            .subject()
            .ideas(&names),
        Field::flag(COMPUTER, "Computer", "The program plays him.").default("no").topic("computers"),
        Field::flag(KNAVE, "Knave", "He plays for villainy, which brings in the rules for knaves.")
            .default("no")
            .topic("knaves"),
    ]
}

fn sit(turn: &mut Turn, args: &Args) -> Ruled {
    let (name, computer, knave) = (args.text(NAME), args.flag(COMPUTER), args.flag(KNAVE));
    let (running, cards) = (turn.game.is_running(), turn.game.cards());
    if cards.knights.iter().chain(&cards.kings).chain(&cards.ladies).any(|card| same_name(&card.name, &name))
    {
        return Err(Refusal::input(format!(
            "{name} is one of the cards. Choose another name, or leave out the title."
        ))
        .at(NAME));
    }
    turn.forbid(
        running && knave && !turn.game.plays(Rule::Knaves),
        "This game began without the rules for knaves.",
    )?;
    let role = format!(
        "{}, played by {}",
        if knave { "a knave" } else { "a knight" },
        if computer { "the computer" } else { "a person" }
    );
    let Some(known) = turn.game.knights.iter().find(|knight| same_name(&knight.name, &name)).cloned() else {
        if !running {
            put_away(&mut turn.game);
        }
        let marks = knave.then_some((Mark::Knave, 1)).into_iter().collect();
        let knight = Knight { id: turn.new_id(), name: name.clone(), computer, marks, ..Knight::default() };
        turn.game.knights.push(knight);
        turn.tell(format!(
            "{name}{} takes seat {}{}",
            match (computer, knave) {
                (true, true) => ", a computer and a knave,",
                (true, false) => ", a computer,",
                (false, true) => ", a knave,",
                (false, false) => "",
            },
            turn.game.knights.len(),
            if running { ", from the next round" } else { "" }
        ));
        return Ok(());
    };
    if (known.computer, known.has(Mark::Knave)) == (computer, knave) {
        return Err(Refusal::input(format!("{name} already has a seat.")).at(NAME));
    }
    turn.forbid(
        running && !knave && known.kvp() > 0,
        "A knave who has done villainy must repent at a shrine.",
    )?;
    let knight = turn.game.knight_mut(known.id);
    knight.computer = computer;
    knight.set(Mark::Knave, knave.into());
    turn.tell(format!("{} is now {role}", known.name));
    Ok(())
}

fn leave(turn: &mut Turn, args: &Args) -> Ruled {
    clear_table(turn)?;
    let seat = turn.game.seat(args.need(WHO)?);
    let knight = turn.game.knights.remove(seat);
    turn.tell(format!("{} leaves the table", knight.name));
    Ok(())
}

fn start_fields(_: &State, _: &Args) -> Vec<Field> {
    let rules = RULES.iter().map(|(rule, label)| Choice::new(ByWord(*rule), *label)).collect();
    vec![
        Field::document(
            SCENARIO,
            "Scenario",
            "scenarios",
            "One of these by its number, or the path of your own. The optional rules come next.",
        )
        .subject()
        .default("basic"),
        Field::many(
            OPTIONS,
            "Options",
            rules,
            "Optional rules, by name or number. The rules reference says what each does.",
        )
        .topic("options"),
        dice_field().shown(false),
    ]
}

fn start_preview(state: &State, args: &Args) -> Option<Preview> {
    let scenario: Scenario = read(&args.text(SCENARIO)).ok()?;
    let rows = vec![
        Tone::Plain.item("Start", format!("{} CP, {} VP", scenario.cp, scenario.vp)),
        Tone::Plain.item("Goal", knavery::table_goal(&state.game, scenario.goal)),
    ];
    Some(Preview::of(rows))
}

fn begin(turn: &mut Turn, args: &Args) -> Ruled {
    let mut scenario: Scenario = read(&args.text(SCENARIO))?;
    clear_table(turn)?;
    let first = turn
        .game
        .knights
        .first()
        .map(|knight| knight.id)
        .ok_or_else(|| Refusal::input("Seat a knight first."))?;
    scenario.check().map_err(|problem| Refusal::input(capital(&problem) + "."))?;
    let atlas = turn.game.atlas();
    let lands = || atlas.lands.iter().map(|land| land.name.as_str());
    if let Some(name) = scenario.homeland.as_ref().filter(|name| !lands().any(|land| land == *name)) {
        return Err(Refusal::input(format!("The map has no land {name}.{}", did_you_mean(name, lands()))));
    }
    scenario.options.extend(args.list(OPTIONS).into_iter().map(|ByWord(rule)| rule));
    scenario
        .options
        .extend(turn.game.knights.iter().any(|knight| knight.has(Mark::Knave)).then_some(Rule::Knaves));
    let goal = match knavery::has_only_knaves(&turn.game) {
        true => "to earn 10 knave points".to_owned(),
        false => scenario.goal.describe(),
    };
    turn.announce(format!("The game begins: {}, {goal}", scenario.name));
    if !scenario.options.is_empty() {
        turn.tell(format!(
            "Optional rules: {}",
            listed(scenario.options.iter().map(|rule| rule.label()), "and")
        ));
    }
    let game = &mut turn.game;
    (game.scenario, game.first, game.turn) = (Some(scenario), first, first);
    game.steps = vec![Frame { who: first, errand: 0, step: Step::Setup }];
    play(turn, None, args, false)
}

fn replace_map(turn: &mut Turn, args: &Args) -> Ruled {
    clear_table(turn)?;
    turn.game.map = Some(Arc::new(read(&args.text(FILE))?));
    turn.tell(format!("The map is now {}", turn.game.atlas().name));
    Ok(())
}

fn replace_cards(turn: &mut Turn, args: &Args) -> Ruled {
    clear_table(turn)?;
    turn.game.cards = Some(Arc::new(read(&args.text(FILE))?));
    turn.tell(format!("The cards are now {}", turn.game.cards().name));
    Ok(())
}
