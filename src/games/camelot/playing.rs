//! The commands that answer a prompt. Each gives the machine one answer or some dice, and lets it run on.

use std::collections::VecDeque;

use super::errand::Bond;
use super::machine::{self, Hand, Opt, Prompt, Table, Topic};
use super::{Camelot, Commands, State, Turn, tale, view};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::reading::Args;
use crate::engine::refusal::{Ground, Refusal, Ruled};
use crate::engine::text::{count, listed, percent};
use crate::engine::turn::Wanted;
use crate::engine::view::{Preview, Tone};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("turn");
    let choose = spec("choose", "Decide", "Answers the question that the game is asking.");
    let throw = spec("throw", "Real dice", "Gives the faces that the table rolled.");
    let go =
        spec("go", "Ride to a place", "Takes the shortest way to any place, as far as this turn allows.");
    let dice = spec("dice", "Real dice or the program's", "Says who rolls from now on.");
    vec![
        Command::new(go.hint('g', "go to").topic("movement"), go_fields, ride)
            .preview(go_preview)
            .offered(|state| topic(state) == Some(Topic::Move)),
        Command::new(choose.key('t').brisk(), choose_fields, answer)
            .preview(asking)
            .offered(|state| topic(state).is_some_and(|topic| !matches!(topic, Topic::Dice(..)))),
        Command::new(throw.brisk(), |_, _| vec![dice_field().subject().required(false)], cast)
            .preview(asking)
            .offered(|state| matches!(topic(state), Some(Topic::Dice(..)))),
        Command::new(dice.hint('d', "dice"), dice_fields, change_dice),
    ]
}

fn topic(state: &State) -> Option<Topic> {
    machine::prompt(&state.game).map(|prompt| prompt.topic)
}

fn pending(game: &Camelot) -> Ruled<Prompt> {
    machine::prompt(game)
        .ok_or_else(|| Refusal::input("No game is under way. Seat the knights, and choose “Start a game”."))
}

/// The action's answer and faces, and then the campaign's dice.
struct Given<'a> {
    turn: &'a mut Turn,
    answer: Option<String>,
    faces: VecDeque<u8>,
    /// The table has left its next roll to the program.
    delegated: bool,
}

impl Table for Given<'_> {
    fn faces(&mut self, dice: usize, sides: u8, hand: Hand) -> Ruled<Option<Vec<u8>>> {
        let typed = (hand != Hand::Hidden && !self.faces.is_empty())
            .then(|| self.faces.drain(..dice.min(self.faces.len())).collect());
        if hand == Hand::Table && typed.is_none() && !std::mem::take(&mut self.delegated) {
            return Ok(None);
        }
        let key = if hand == Hand::Hidden { "card" } else { "dice" };
        self.turn.roll(key, Wanted { roller: "That", dice, sides, secret: false }, typed).map(Some)
    }

    fn answer(&mut self) -> Option<String> {
        self.answer.take()
    }
}

/// Runs the game on to its next prompt, and tells what happened.
pub fn play(turn: &mut Turn, answer: Option<String>, args: &Args, delegated: bool) -> Ruled {
    let (mut game, faces) =
        (turn.game.clone(), args.get::<Vec<Vec<u8>>>("dice").unwrap_or_default().concat().into());
    let acted = answer.is_some() || delegated || args.has("dice");
    let mut given = Given { turn, answer, faces, delegated };
    let tale = machine::advance(&mut game, &mut given, acted)?;
    if !given.faces.is_empty() {
        let spare = count(given.faces.len(), "die is", "dice are");
        return Err(Refusal::new(Ground::Dice, format!("{spare} left over at the next decision.")).at("dice"));
    }
    let winners: Vec<String> = game
        .winners
        .iter()
        .filter(|id| !turn.game.winners.contains(id))
        .map(|id| game.knight(*id).name.clone())
        .collect();
    turn.game = game;
    tale::polish(&turn.game, tale).into_iter().for_each(|sentence| turn.tell(sentence));
    winners.into_iter().for_each(|name| turn.table.remember(format!("{name} has won.")));
    Ok(())
}

pub fn dice_field() -> Field {
    Field::new(
        "dice",
        "Dice",
        Kind::Dice(10),
        "The faces, in the order asked for. Enter alone lets the program roll this once.",
    )
}

/// An option as it is offered, with its chance and its price.
pub fn wording(opt: &Opt, odds: bool) -> String {
    let chance =
        opt.chance.filter(|_| odds).map(|chance| format!(" · {}", percent(chance))).unwrap_or_default();
    let oaths = listed(opt.breaks.iter().map(|oath| oath.label(1)), "and");
    let price = if oaths.is_empty() {
        String::new()
    } else {
        format!(" (breaks his oath {oaths}: −{} VP)", 12 * opt.breaks.len())
    };
    format!("{}{chance}{price}", opt.label)
}

/// Past nine options, the later ones start with 9 and then 8, so that no number is the start of another.
pub fn numbered(options: &[Opt]) -> impl Iterator<Item = (&Opt, u32)> {
    let single = match options.len() {
        10..=18 => 8,
        19..=27 => 7,
        _ => u32::MAX,
    };
    options
        .iter()
        .zip(1..)
        .map(move |(opt, place)| (opt, if place <= single { place } else { 9 * single + 9 + place }))
}

fn choose_fields(state: &State, _: &Args) -> Vec<Field> {
    let options = machine::prompt(&state.game).map(|prompt| prompt.options).unwrap_or_default();
    let choices = numbered(&options)
        .map(|(opt, number)| Choice { number: Some(number), ..Choice::new(&opt.key, wording(opt, true)) })
        .collect();
    let help = match options.len() {
        10..=27 => "Press its number: 90 is 9 and then 0. Enter takes the marked one.",
        _ => "Press its number, or Enter for the marked one. Other keys work as usual.",
    };
    let option = Field::new("option", "Option", Kind::One(choices), help);
    vec![option.subject().defaults(options.first().map(|opt| &opt.key)), dice_field().shown(false)]
}

fn asking(state: &State, _: &Args) -> Option<Preview> {
    let prompt = machine::prompt(&state.game)?;
    Some(Preview { ask: prompt.question.clone(), ..Preview::of(view::footnotes(&state.game, &prompt)) })
}

fn answer(turn: &mut Turn, args: Args) -> Ruled {
    let paused = pending(&turn.game)?.topic == Topic::Pause;
    play(turn, (!paused).then(|| args.text("option")), &args, false)
}

fn cast(turn: &mut Turn, args: Args) -> Ruled {
    match pending(&turn.game)? {
        Prompt { topic: Topic::Dice(..), .. } => play(turn, None, &args, !args.has("dice")),
        prompt => Err(Refusal::input(format!("No dice are wanted now. {} Use `choose`.", prompt.question))),
    }
}

/// Every place, for a field. The numbers are too many to be of use, so a name picks one.
pub fn places(game: &Camelot) -> Vec<Choice> {
    let built = game.castles.iter().filter(|castle| castle.area.is_some()).map(|castle| castle.name.as_str());
    game.atlas().names().chain(built).map(|name| Choice::new(name, name)).collect()
}

fn go_fields(state: &State, _: &Args) -> Vec<Field> {
    let game = &state.game;
    let mut places = places(game);
    if let Some(knight) = machine::prompt(game).map(|prompt| game.knight(prompt.who)) {
        let far = |place: &Choice| game.distance(&knight.at, knight.aboard, &place.value);
        places.retain(|place| far(place).is_some());
        places.sort_by_cached_key(far);
    }
    vec![
        Field::new("place", "To", Kind::One(places), "Type the start of its name, or click it on the map.")
            .subject(),
        dice_field().shown(false),
    ]
}

fn go_preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, place) = (&state.game, args.get::<String>("place")?);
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
        .map(|errand| Tone::Bad.row(format!("Leaves the way to: {}", view::stake(errand))));
    Some(Preview {
        odds: lost.collect(),
        ask: if route.is_empty() { "He stays here.".to_owned() } else { way },
        ..Preview::default()
    })
}

fn ride(turn: &mut Turn, args: Args) -> Ruled {
    let (prompt, place) = (pending(&turn.game)?, args.text("place"));
    if prompt.topic != Topic::Move {
        return Err(Refusal::input(format!("It is not the time to move. {}", prompt.question)));
    }
    let knight = turn.game.knight(prompt.who);
    if let Some(errand) = turn.game.barred_by(knight, turn.game.route(knight, &place).first()).cloned() {
        turn.forbid(true, format!("He must take the shortest way to {} ({}).", errand.site, errand.title()))?;
        let errands = turn.game.knight_mut(prompt.who).errands.iter_mut();
        errands.filter(|errand| errand.bond == Bond::Strict).for_each(|errand| errand.bond = Bond::Free);
    }
    play(turn, Some(place), &args, false)
}

fn dice_fields(state: &State, _: &Args) -> Vec<Field> {
    let choices = vec![Choice::new("real", "Real dice"), Choice::new("program", "The program's")];
    let help = "With real dice the game stops at every roll. Cards are always drawn by the program.";
    vec![Field::new("whose", "Roll", Kind::One(choices), help).subject().default(if state.game.real_dice {
        "program"
    } else {
        "real"
    })]
}

fn change_dice(turn: &mut Turn, args: Args) -> Ruled {
    let waiting = matches!(topic(turn), Some(Topic::Dice(..)));
    turn.game.real_dice = args.text("whose") == "real";
    turn.tell(if turn.game.real_dice {
        "The table rolls its own dice"
    } else {
        "The program rolls the dice"
    });
    if waiting { play(turn, None, &args, false) } else { Ok(()) }
}
