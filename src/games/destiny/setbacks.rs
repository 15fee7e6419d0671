//! The four kinds of setback, and springing a future one.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::clocks::{Purpose, Target};
use super::fields::TEXT;
use super::health::Health;
use super::{Commands, Destiny, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::clip;

/// An action's setback: the word for its kind, or the id of a clock.
pub const SETBACK: Arg<Pick> = Arg::new("setback");
/// A second setback, given in the same way.
pub const ALSO: Arg<Pick> = Arg::new("also");
pub const HURTS: Arg<Id> = Arg::new("hurts");
/// The future setback to spring.
pub const LOOMING: Arg<Id> = Arg::new("setback");

const IMMEDIATE: &str = "immediate";
const FUTURE: &str = "future";
const INJURY: &str = "injury";

pub const SPRING: Spec =
    Spec::new("spring", "Spring a future setback", "Brings an earlier setback into the story.")
        .key('[')
        .topic("setbacks");

pub fn commands() -> Commands {
    vec![Command::new(SPRING, spring_fields, spring).offered(|state| !state.game.looming.is_empty())]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setback {
    Immediate,
    Future,
    Injury,
    Clock(Target),
}

/// A future setback that the guide has yet to use.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Looming {
    /// The id of the action that earned this setback.
    pub id: Id,
    pub text: String,
}

/// The fields for who is hurt and for both setbacks, which may mark any of `targets`.
pub fn fields(game: &Destiny, args: &Args, targets: Vec<Choice<Pick>>) -> [Field; 3] {
    let kinds = [Choice::all([IMMEDIATE, FUTURE, INJURY].map(Pick::word)), targets].concat();
    let help = "What each failing die costs. A setback clock is chosen by its name.";
    [
        Field::one(HURTS, "Hurts", game.cast(), "Whom an injury falls on, if not the hero who rolls.")
            .extra('i'),
        Field::one(SETBACK, "Setback", kinds.clone(), help)
            .default(if args.has(HURTS) { INJURY } else { IMMEDIATE })
            .hotkey('s'),
        Field::one(ALSO, "Also", kinds, "A second setback. A second injury falls on the hero who rolls.")
            .extra('o'),
    ]
    .map(|field| field.topic("setbacks"))
}

/// Refuses setbacks that do not go together. There may be two injuries only if the first `hurts_another`.
pub fn check_declared(args: &Args, hurts_another: bool) -> Ruled {
    let (first, second) = (Setback::first(args), Setback::of(args, ALSO));
    if args.has(HURTS) && first != Setback::Injury && second != Some(Setback::Injury) {
        return Err(Refusal::input("A hero is named to be hurt, but no setback is an injury.").at(SETBACK));
    }
    if second == Some(first) && !(hurts_another && first == Setback::Injury) {
        return Err(Refusal::input("The second setback is the same as the first.").at(ALSO));
    }
    Ok(())
}

impl Setback {
    pub fn first(args: &Args) -> Self {
        Self::of(args, SETBACK).unwrap_or(Self::Immediate)
    }

    pub fn of(args: &Args, arg: Arg<Pick>) -> Option<Self> {
        Some(match args.get(arg)?.as_word() {
            Some(FUTURE) => Self::Future,
            Some(INJURY) => Self::Injury,
            _ => Target::of(args, arg).map_or(Self::Immediate, Self::Clock),
        })
    }

    /// Says what this many `failing` dice would cost, with names cut to the `longest` that there is room for.
    pub fn threat(self, game: &Destiny, victim: Id, failing: i32, longest: usize) -> String {
        match self {
            Self::Immediate => "a setback now".to_owned(),
            Self::Future => "a setback later".to_owned(),
            Self::Injury => {
                let health = game.hero(victim).map_or(Health::Strong, |hero| hero.health);
                format!("{} will be {}", clip(game.name(victim), longest), health.moved(-failing).word())
            }
            Self::Clock(target) => format!("{} +{failing}", target.name(game, Purpose::Setback, longest)),
        }
    }

    /// Applies the setback of an action with fewer than two `passes`. Returns the ticks that it marked or the levels of
    /// health that it took, which [`Self::take_back`] needs.
    pub fn strike(self, turn: &mut Turn, action: &Action, victim: Id, passes: usize) -> Ruled<i32> {
        let (failing, words) = (2 - passes as i32, &action.words[passes]);
        match self {
            Self::Immediate if words.is_empty() => turn.tell("A setback followed at once"),
            Self::Immediate => {}
            Self::Future => {
                let text = if words.is_empty() {
                    format!("Trouble from when {}", action.title(&turn.game))
                } else {
                    words.clone()
                };
                turn.game.looming.push(Looming { id: action.id, text });
                turn.tell("A setback will come in a later scene");
            }
            Self::Injury => {
                let hero = turn.game.hero_mut(victim)?;
                let before = hero.health;
                hero.health = before.moved(-failing);
                let lost = before as i32 - hero.health as i32;
                let verb = if lost == 0 { "stayed" } else { "fell to" };
                let news = format!("{} {verb} {}", hero.name, hero.health.word());
                turn.tell(news);
                return Ok(lost);
            }
            Self::Clock(target) => return Ok(target.mark(turn, Purpose::Setback, failing)),
        }
        Ok(0)
    }

    pub fn take_back(self, game: &mut Destiny, action: &Action, victim: Id, suffered: i32) {
        match self {
            Self::Immediate => {}
            Self::Future => game.looming.retain(|looming| looming.id != action.id),
            Self::Injury => {
                if let Ok(hero) = game.hero_mut(victim) {
                    hero.health = hero.health.moved(suffered);
                }
            }
            Self::Clock(target) => _ = target.shift(game, Purpose::Setback, -suffered),
        }
    }

    /// The news that this setback, which had struck, has been taken back.
    pub fn relief(self, game: &Destiny, victim: Id) -> String {
        let name = game.name(victim);
        match self {
            Self::Immediate => format!("{name} escaped the setback after all"),
            Self::Future => format!("{name} escaped the future setback after all"),
            Self::Injury => format!("{name} escaped the injury after all"),
            Self::Clock(target) => match target.clock(game) {
                Some(clock) => format!("The clock “{}” went back to {}", clock.name, clock.reading()),
                None => "The guide took back the ticks of setback".to_owned(),
            },
        }
    }
}

fn spring_fields(state: &State, _: &Args) -> Vec<Field> {
    let looming = &state.game.looming;
    let choices = looming.iter().map(|one| Choice::new(one.id, &one.text)).collect();
    vec![
        Field::one(LOOMING, "Setback", choices, "A future setback that is still waiting.")
            .subject()
            .defaults(looming.first().filter(|_| looming.len() == 1).map(|one| one.id)),
        Field::text(TEXT, "Text", "How it shows itself."),
    ]
}

fn spring(turn: &mut Turn, args: &Args) -> Ruled {
    let id = args.need(LOOMING)?;
    let sprung: Vec<Looming> = turn.game.looming.extract_if(.., |one| one.id == id).collect();
    for one in sprung {
        turn.announce(format!("An earlier setback struck: {}", one.text));
    }
    turn.quote(&args.text(TEXT));
    turn.game.let_roll_stand();
    Ok(())
}
