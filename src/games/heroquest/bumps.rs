//! Spending hero points on the last roll.
//!
//! A hero point takes back the patch that the roll made and applies the same dice again, so nothing has to wait for
//! the table to decline.

use super::attempt::{Purpose, Rolled, tree};
use super::dice::{CRITICAL, Degree, Side, degree_name};
use super::fields::{self, POINTS, points};
use super::{Commands, HeroQuest, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::patch::{self};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::same_name;
use crate::engine::view::{Due, Preview, Tone};

const SIDE: Arg<String> = Arg::new("side");

const SIDES: [&str; 2] = ["first", "second"];

const BUMP: Spec =
    Spec::new("bump", "Spend a hero point", "Bumps a side of the last roll up, and works it out again.")
        .hint('b', "hero point")
        .topic("hero-points");

pub fn commands() -> Commands {
    let command = Command::new(BUMP, bump_fields, bump);
    vec![command.preview(bump_preview).offered(|state| is_open(&state.game))]
}

fn purse(game: &HeroQuest, side: &Side) -> i32 {
    let contestant = game.long.as_ref().zip(side.contestant).and_then(|(long, id)| long.contestant(id).ok());
    let foe = contestant.map_or(side.purse - side.points, |contestant| contestant.hp);
    side.hero.and_then(|id| game.hero(id).ok()).map_or(foe, |hero| hero.hp)
}

/// Why a side may not spend `more` points on the roll.
fn bar(game: &HeroQuest, rolled: &Rolled, at: usize, more: i32) -> Option<String> {
    let (side, automatic) = (&rolled.sides[at], matches!(rolled.purpose, Purpose::Automatic(_)));
    let room = if automatic { i32::from(at == 0) - side.points } else { CRITICAL - rolled.levels()[at] };
    match () {
        () if more > room => Some(format!(
            "{} can be bumped no higher, and hero points never bump an opponent down.",
            side.name
        )),
        () if matches!(rolled.purpose, Purpose::Long(_)) && side.points + more > 1 => {
            Some("A long contest allows one hero point an exchange.".to_owned())
        }
        () if more > purse(game, side) => Some(format!("{} has {}.", side.name, points(purse(game, side)))),
        () => None,
    }
}

fn with_points(game: &HeroQuest, rolled: &Rolled, at: usize, more: i32) -> Degree {
    let mut bumped = rolled.clone();
    bumped.sides[at].points += more;
    bumped.judged(game) * if at == 0 { 1 } else { -1 }
}

/// Whether a hero point could still change the last roll, for all that the players know of the foe's points.
fn is_open(game: &HeroQuest) -> bool {
    let may_bump = |rolled: &Rolled| {
        let is_foe = |at: usize| rolled.sides[at].hero.is_none() && rolled.levels()[at] < CRITICAL;
        rolled.effect.is_some()
            && !matches!(rolled.purpose, Purpose::Automatic(_))
            && (is_foe(0) || is_foe(1))
    };
    !offers(game).is_empty() || game.last.as_ref().is_some_and(may_bump)
}

/// Whether the players may know how many hero points a side of the last roll has.
fn is_known(state: &State, at: usize) -> bool {
    let known = |name: &str| state.table.known.iter().any(|(_, page)| same_name(&page.name, name));
    state
        .game
        .last
        .iter()
        .map(|rolled| &rolled.sides[at])
        .any(|side| side.hero.is_some() || known(&side.name))
}

/// The offers that the players' screen shows.
pub fn open_offers(state: &State) -> Vec<String> {
    offers(&state.game)
        .into_iter()
        .filter(|offer| is_known(state, offer.at))
        .map(|offer| offer.text)
        .collect()
}

/// A way for one side to improve the last roll.
struct Offer {
    /// The side's place in the roll.
    at: usize,
    /// The fewest hero points that would help.
    more: i32,
    text: String,
}

/// An offer for each side that could gain by hero points.
fn offers(game: &HeroQuest) -> Vec<Offer> {
    let Some(rolled) = game.last.as_ref().filter(|rolled| rolled.effect.is_some()) else { return Vec::new() };
    let offer = |at: usize| {
        let allowed = (1..=CRITICAL).take_while(|more| bar(game, rolled, at, *more).is_none());
        let (more, degree) = allowed
            .map(|more| (more, with_points(game, rolled, at, more)))
            .find(|(_, degree)| *degree > rolled.degree_for(at))?;
        let text = format!("{}: {} for a {}", rolled.sides[at].name, points(more), degree_name(degree));
        Some(Offer { at, more, text })
    };
    [rolled.favoured(), 1 - rolled.favoured()].into_iter().filter_map(offer).collect()
}

pub fn dues(state: &State) -> Vec<Due> {
    let due = |Offer { at, more, text }| {
        let call = Call::to(BUMP).with(SIDE, SIDES[at]).with(POINTS, more);
        if is_known(state, at) { Due::new(text, call) } else { Due::secret(text, call) }
    };
    offers(&state.game).into_iter().map(due).collect()
}

fn bump_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, offers) = (&state.game, offers(&state.game));
    let choices = game
        .last
        .iter()
        .flat_map(|rolled| rolled.sides.iter().zip(SIDES))
        .map(|(side, word)| Choice::new(word.to_owned(), &side.name))
        .collect();
    let likeliest = offers.first().map_or(game.last.as_ref().map_or(0, Rolled::favoured), |offer| offer.at);
    let fewest = offers.iter().find(|offer| SIDES[offer.at] == args.text(SIDE)).map_or(1, |offer| offer.more);
    vec![
        Field::one(SIDE, "Who", choices, "A side of the last roll.")
            .subject()
            .defaults(game.last.as_ref().map(|_| SIDES[likeliest])),
        fields::number(POINTS, "Points", 1, "Each is one bump. A long contest allows one an exchange.")
            .default(1)
            .suggest(Some(fewest))
            .hotkey('p'),
    ]
}

fn bump_preview(state: &State, args: &Args) -> Option<Preview> {
    let (rolled, at) = (state.game.last.as_ref()?, usize::from(args.text(SIDE) == SIDES[1]));
    let degree = with_points(&state.game, rolled, at, args.get(POINTS)?);
    Some(Preview::of(vec![Tone::Accent.row(format!(
        "From {} to {}",
        degree_name(rolled.degree_for(at)),
        degree_name(degree)
    ))]))
}

fn bump(turn: &mut Turn, args: &Args) -> Ruled {
    let (at, more) = (usize::from(args.text(SIDE) == SIDES[1]), args.need(POINTS)?);
    let too_late = || Refusal::input("The last roll has been acted on. Undo back to it, or amend it.");
    let mut rolled = turn.game.last.clone().ok_or_else(|| Refusal::input("Nothing has been rolled yet."))?;
    let reason = bar(&turn.game, &rolled, at, more);
    turn.forbid(reason.is_some(), reason.unwrap_or_default())?;
    let mut before = tree(&turn.game);
    patch::apply(&mut before, &patch::reversed(rolled.effect.as_ref().ok_or_else(too_late)?))
        .map_err(|_| too_late())?;
    turn.game = serde_json::from_value(before).map_err(|_| too_late())?;
    let side = &mut rolled.sides[at];
    side.points = (side.points + more).min(CRITICAL);
    let held = match (side.hero, side.contestant, &mut turn.game) {
        (Some(hero), _, game) => Some(&mut game.hero_mut(hero)?.hp),
        (_, Some(id), HeroQuest { long: Some(long), .. }) => Some(&mut long.contestant_mut(id)?.hp),
        _ => None,
    };
    held.into_iter().for_each(|hp| *hp = (*hp - more).max(0));
    turn.tell(format!("{} spends {} on the roll of entry {}", side.name, points(more), rolled.entry));
    rolled.take_effect(turn)
}
