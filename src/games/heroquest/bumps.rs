//! Spending hero points on the last roll.
//!
//! A hero point takes back the patch that the roll made and applies the same dice again, so nothing has to wait for
//! the table to decline.

use super::attempt::{Purpose, Rolled, tree};
use super::dice::{CRITICAL, Degree, Side, degree_name};
use super::fields::{self, points};
use super::{Commands, HeroQuest, State, Turn};
use crate::engine::call::Call;
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::patch::{self};
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::same_name;
use crate::engine::view::{Due, Preview, Tone};

pub fn commands() -> Commands {
    let spec =
        Spec::new("bump", "Spend a hero point", "Bumps a side of the last roll up, and works it out again.");
    let command = Command::new(spec.hint('b', "hero point").topic("hero-points"), bump_fields, bump);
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
    offers(&state.game).into_iter().filter(|(at, ..)| is_known(state, *at)).map(|(.., words)| words).collect()
}

/// Each side that could gain by hero points, with the fewest that help and what they would do.
fn offers(game: &HeroQuest) -> Vec<(usize, i32, String)> {
    let Some(rolled) = game.last.as_ref().filter(|rolled| rolled.effect.is_some()) else { return Vec::new() };
    let offer = |at: usize| {
        let allowed = (1..=CRITICAL).take_while(|more| bar(game, rolled, at, *more).is_none());
        let (more, degree) = allowed
            .map(|more| (more, with_points(game, rolled, at, more)))
            .find(|(_, degree)| *degree > rolled.degree_for(at))?;
        Some((at, more, format!("{}: {} for a {}", rolled.sides[at].name, points(more), degree_name(degree))))
    };
    [rolled.favoured(), 1 - rolled.favoured()].into_iter().filter_map(offer).collect()
}

const SIDES: [&str; 2] = ["first", "second"];

pub fn dues(state: &State) -> Vec<Due> {
    let due = |(at, more, text): (usize, i32, String)| {
        let call = Call::new("bump").with("side", SIDES[at]).with("points", more);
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
        .map(|(side, word)| Choice::new(word, &side.name))
        .collect();
    let likeliest = offers.first().map_or(game.last.as_ref().map_or(0, Rolled::favoured), |offer| offer.0);
    let fewest = offers.iter().find(|offer| SIDES[offer.0] == args.text("side")).map_or(1, |offer| offer.1);
    vec![
        Field::new("side", "Who", Kind::One(choices), "A side of the last roll.")
            .subject()
            .defaults(game.last.as_ref().map(|_| SIDES[likeliest])),
        fields::number("points", "Points", 1, "Each is one bump. A long contest allows one an exchange.")
            .default(1)
            .suggest(Some(fewest))
            .hotkey('p'),
    ]
}

fn bump_preview(state: &State, args: &Args) -> Option<Preview> {
    let (rolled, at) = (state.game.last.as_ref()?, usize::from(args.text("side") == SIDES[1]));
    let degree = with_points(&state.game, rolled, at, args.number("points")?);
    Some(Preview::of(vec![Tone::Accent.row(format!(
        "From {} to {}",
        degree_name(rolled.degree_for(at)),
        degree_name(degree)
    ))]))
}

fn bump(turn: &mut Turn, args: Args) -> Ruled {
    let (at, more) = (usize::from(args.text("side") == SIDES[1]), args.need::<i32>("points")?);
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
