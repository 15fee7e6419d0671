//! The commands that answer a prompt. Each gives the machine one answer or some dice, and lets it run on.

use serde::{Deserialize, Serialize};

use super::fields::{DICE, card_field, dice_field, places};
use super::running::play;
use super::{Commands, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::count;
use crate::engine::view::{Preview, Tone};
use crate::games::camelot::machine::{self, Prompt, Topic};
use crate::games::camelot::state::errand::Bond;
use crate::games::camelot::state::{Camelot, State};
use crate::games::camelot::views::{pace, wording};

pub const OPTION: Arg<String> = Arg::new("option");
pub const PLACE: Arg<String> = Arg::new("place");
pub const BRISK: Arg<bool> = Arg::new("brisk");
const WHOSE: Arg<WhoseDice> = Arg::new("whose");

/// A brisk answer stops at "Go on" once it has told this many lines, since more would push them off a small screen.
const SCREENFUL: usize = 8;
/// The most questions that a brisk answer passes, however little is told.
const MOST_PASSED: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WhoseDice {
    Real,
    Program,
    Own,
}

impl Choosable for WhoseDice {}

pub const GO: Spec =
    Spec::new("go", "Ride to a place", "Takes the shortest way to any place, as far as this turn allows.")
        .hint('g', "go to")
        .brisk(BRISK)
        .topic("movement");
pub const CHOOSE: Spec = Spec::new("choose", "Decide", "Answers the question that the game is asking.")
    .key('t')
    .prompt()
    .brisk(BRISK)
    .topic("turn");
pub const THROW: Spec = Spec::new("throw", "Real dice", "Gives the faces that the table rolled.")
    .prompt()
    .brisk(BRISK)
    .topic("turn");
const CHANGE_DICE: Spec = Spec::new("dice", "Real dice or the program's", "Says who rolls from now on.")
    .hint('d', "dice")
    .topic("turn");

pub fn commands() -> Commands {
    vec![
        Command::new(GO, go_fields, ride)
            .preview(go_preview)
            .offered(|state| topic(state) == Some(Topic::Move)),
        Command::new(CHOOSE, choose_fields, answer)
            .preview(asking)
            .offered(|state| topic(state).is_some_and(|topic| !matches!(topic, Topic::Dice(..)))),
        Command::new(
            THROW,
            |state, _| vec![dice_field().subject().required(false), card_field(state), brisk_field()],
            cast,
        )
        .preview(asking)
        .offered(|state| matches!(topic(state), Some(Topic::Dice(..)))),
        Command::new(CHANGE_DICE, dice_fields, change_dice),
    ]
}

fn topic(state: &State) -> Option<Topic> {
    machine::prompt(&state.game).map(|prompt| prompt.topic)
}

fn pending(game: &Camelot) -> Ruled<Prompt> {
    machine::prompt(game)
        .ok_or_else(|| Refusal::input("No game is under way. Seat the knights, and choose “Start a game”."))
}

fn brisk_field() -> Field {
    let help =
        "As in the dashboard: questions that are no decision are passed, and a request needs no Stay first.";
    Field::flag(BRISK, "Brisk", help).carried()
}

fn choose_fields(state: &State, args: &Args) -> Vec<Field> {
    let offered =
        |prompt: Prompt| if args.flag(BRISK) { pace::options(&state.game, &prompt) } else { prompt.options };
    let options = machine::prompt(&state.game).map(offered).unwrap_or_default();
    let choices = options
        .iter()
        .zip(1..)
        .map(|(opt, number)| Choice::numbered(opt.key.clone(), wording::option(opt, true), number))
        .collect();
    let help = match options.len() {
        ..10 => "Give its number, or take the marked one. Other commands work as usual.",
        _ => "Give its number, or take the marked one. Follow a lone 1 with Enter.",
    };
    let option = Field::one(OPTION, "Option", choices, help);
    vec![
        brisk_field(),
        option.subject().defaults(options.first().map(|opt| &opt.key)),
        dice_field().shown(false),
        card_field(state),
    ]
}

fn asking(state: &State, _: &Args) -> Option<Preview> {
    let prompt = machine::prompt(&state.game)?;
    Some(Preview { ask: prompt.question.clone(), ..Preview::of(wording::footnotes(&state.game, &prompt)) })
}

fn answer(turn: &mut Turn, args: &Args) -> Ruled {
    let prompt = pending(&turn.game)?;
    let key = args.text(OPTION);
    let requests = if args.flag(BRISK) { pace::after_staying(&turn.game, &prompt) } else { Vec::new() };
    let request = match key.strip_prefix(pace::STAY) {
        Some("") => Some(pace::END),
        rest => rest.and_then(|rest| rest.strip_prefix('-')),
    };
    match request.filter(|request| requests.iter().any(|opt| opt.key == *request)) {
        Some(request) => {
            play(turn, Some(pace::STAY.to_owned()), &Args::default(), false)?;
            play(turn, Some(request.to_owned()), args, false)?;
        }
        None => play(turn, (prompt.topic != Topic::Pause).then_some(key), args, false)?,
    }
    hasten(turn, args)
}

/// After a brisk answer, plays on past the questions that are no decision. It all belongs to the one action, so one
/// undo takes it back. A game among computers alone still waits after each round, to be watched.
fn hasten(turn: &mut Turn, args: &Args) -> Ruled {
    for _ in 0..if args.flag(BRISK) { MOST_PASSED } else { 0 } {
        let Some(prompt) = machine::prompt(&turn.game) else { break };
        let Some(key) = pace::foregone(&prompt) else { break };
        let is_watched =
            turn.game.knights.iter().all(|knight| knight.computer || !turn.game.is_active(knight));
        if is_watched || (prompt.topic != Topic::Combat && lines_told(turn) >= SCREENFUL) {
            break;
        }
        play(turn, (prompt.topic != Topic::Pause).then(|| key.to_owned()), &Args::default(), false)?;
    }
    Ok(())
}

/// How many events this action has told in full.
fn lines_told(turn: &Turn) -> usize {
    let passages = turn.told().map(|entry| entry.tale()).unwrap_or_default();
    passages.iter().map(|passage| if passage.brief.is_some() { 1 } else { passage.events.len() }).sum()
}

fn cast(turn: &mut Turn, args: &Args) -> Ruled {
    let prompt = pending(&turn.game)?;
    if !matches!(prompt.topic, Topic::Dice(..)) {
        return Err(Refusal::input(format!("No dice are wanted now. {} Use `choose`.", prompt.question)));
    }
    play(turn, None, args, !args.has(DICE))?;
    hasten(turn, args)
}

fn go_fields(state: &State, _: &Args) -> Vec<Field> {
    let game = &state.game;
    let mut places = places(game);
    if let Some(knight) = machine::prompt(game).map(|prompt| game.knight(prompt.who)) {
        let far = |place: &Choice<String>| game.distance(&knight.at, knight.aboard, &place.value);
        places.retain(|place| far(place).is_some());
        places.sort_by_cached_key(far);
    }
    vec![
        Field::one(PLACE, "To", places, "Type the start of its name, or click it on the map.").subject(),
        dice_field().shown(false),
        card_field(state),
        brisk_field(),
    ]
}

fn go_preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, place) = (&state.game, args.get(PLACE)?);
    let knight = game.knight(machine::prompt(game)?.who);
    let route = game.route(knight, &place);
    let names = route
        .iter()
        .map(|leg| if leg.aboard && game.terrain(&leg.to).is_settlement() { "a ship" } else { &leg.to });
    let way = format!(
        "{}: {}",
        count(game.turns_to(knight, &place), "turn", "turns"),
        names.collect::<Vec<_>>().join(" › ")
    );
    let lost = game
        .forfeits(knight, route.first())
        .into_iter()
        .map(|errand| Tone::Bad.row(format!("Gives up: {}", wording::stake(errand))));
    Some(Preview {
        odds: lost.collect(),
        route: Some(route.iter().map(|leg| game.atlas().place(game.mapped(&leg.to))).collect()),
        ask: if route.is_empty() { "He stays here.".to_owned() } else { way },
        ..Preview::default()
    })
}

fn ride(turn: &mut Turn, args: &Args) -> Ruled {
    let (prompt, place) = (pending(&turn.game)?, args.text(PLACE));
    if prompt.topic != Topic::Move {
        return Err(Refusal::input(format!("It is not the time to move. {}", prompt.question)));
    }
    let knight = turn.game.knight(prompt.who);
    if let Some(errand) = turn.game.barred_by(knight, turn.game.route(knight, &place).first()).cloned() {
        turn.forbid(true, format!("He must take the shortest way to {} ({}).", errand.site, errand.title()))?;
        let errands = turn.game.knight_mut(prompt.who).errands.iter_mut();
        errands.filter(|errand| errand.bond == Bond::Strict).for_each(|errand| errand.bond = Bond::Free);
    }
    play(turn, Some(place), args, false)?;
    hasten(turn, args)
}

fn dice_fields(state: &State, _: &Args) -> Vec<Field> {
    let choices = vec![
        Choice::new(WhoseDice::Real, "Real dice"),
        Choice::new(WhoseDice::Program, "The program's"),
        Choice::new(WhoseDice::Own, "Own knights only"),
    ];
    let help = "With real dice the game stops at every roll. With own, the program rolls for the world.";
    let other = if state.game.real_dice { WhoseDice::Program } else { WhoseDice::Real };
    vec![Field::one(WHOSE, "Roll", choices, help).subject().default(other.pick())]
}

fn change_dice(turn: &mut Turn, args: &Args) -> Ruled {
    let waiting = matches!(topic(turn), Some(Topic::Dice(..)));
    let whose = args.need(WHOSE)?;
    turn.game.real_dice = whose != WhoseDice::Program;
    turn.game.own_dice = whose == WhoseDice::Own;
    turn.tell(match whose {
        WhoseDice::Real => "The table rolls its own dice",
        WhoseDice::Own => "The players roll for their own knights, and the program for the world",
        WhoseDice::Program => "The program rolls the dice",
    });
    if waiting { play(turn, None, args, false) } else { Ok(()) }
}
