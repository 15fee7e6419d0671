//! The four kinds of setback, and springing a future one.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::clocks::{self, Purpose, Target};
use super::fields::TEXT;
use super::health::Health;
use super::{Commands, Destiny, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;

/// An action's setback: the word for its kind, or the id of a clock.
pub const SETBACK: Arg<Pick> = Arg::new("setback");
/// The future setback to spring.
pub const LOOMING: Arg<Id> = Arg::new("setback");

const IMMEDIATE: &str = "immediate";
const FUTURE: &str = "future";
const INJURY: &str = "injury";

pub const SPRING: Spec =
    Spec::new("spring", "Spring a future setback", "Brings an earlier setback into the story.")
        .key('f')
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

/// The kinds of setback that mark no clock, followed by `targets`.
pub fn choices(targets: Vec<Choice<Pick>>) -> Vec<Choice<Pick>> {
    [Choice::all([IMMEDIATE, FUTURE, INJURY].map(Pick::word)), targets].concat()
}

pub fn field(game: &Destiny) -> Field {
    let help = "What each failing die costs. A setback clock is chosen by its name.";
    Field::one(SETBACK, "Setback", choices(clocks::targets(game, Purpose::Setback)), help)
        .default(IMMEDIATE)
        .topic("setbacks")
}

impl Setback {
    pub fn of(args: &Args) -> Self {
        match args.get(SETBACK).as_ref().and_then(Pick::as_word) {
            Some(FUTURE) => Self::Future,
            Some(INJURY) => Self::Injury,
            _ => Target::of(args, SETBACK).map_or(Self::Immediate, Self::Clock),
        }
    }

    /// Says what this many `failing` dice would cost the hero.
    pub fn threat(self, game: &Destiny, who: Id, failing: i32) -> String {
        match self {
            Self::Immediate => "a setback now".to_owned(),
            Self::Future => "a setback later".to_owned(),
            Self::Injury => {
                let health = game.hero(who).map_or(Health::Strong, |hero| hero.health);
                format!("falls to {}", health.moved(-failing).word())
            }
            Self::Clock(target) => format!("{} +{failing}", target.name(game, Purpose::Setback)),
        }
    }

    /// Applies the setback to an action with fewer than two `passes`. Returns the ticks that it marked or the levels of
    /// health that it took, which [`Self::take_back`] needs.
    pub fn strike(self, turn: &mut Turn, action: &Action, passes: usize) -> Ruled<i32> {
        let (failing, words) = (2 - passes as i32, &action.words[passes]);
        match self {
            Self::Immediate if words.is_empty() => turn.tell("A setback follows at once"),
            Self::Immediate => {}
            Self::Future => {
                let text = if words.is_empty() {
                    format!("Trouble from when {}", action.title(&turn.game))
                } else {
                    words.clone()
                };
                turn.game.looming.push(Looming { id: action.id, text });
                turn.tell("The setback will come in a later scene");
            }
            Self::Injury => {
                let hero = turn.game.hero_mut(action.who)?;
                let before = hero.health;
                hero.health = before.moved(-failing);
                let lost = before as i32 - hero.health as i32;
                let news = format!("{} is {}", hero.name, hero.health.word());
                turn.tell(news);
                return Ok(lost);
            }
            Self::Clock(target) => return Ok(target.mark(turn, Purpose::Setback, failing)),
        }
        Ok(0)
    }

    pub fn take_back(self, game: &mut Destiny, action: &Action, suffered: i32) -> Ruled {
        match self {
            Self::Immediate => {}
            Self::Future => game.looming.retain(|looming| looming.id != action.id),
            Self::Injury => {
                let hero = game.hero_mut(action.who)?;
                hero.health = hero.health.moved(suffered);
            }
            Self::Clock(target) => _ = target.shift(game, Purpose::Setback, -suffered),
        }
        Ok(())
    }

    /// The news that this setback has been taken back, if it had struck in the state `before`.
    pub fn relief(self, before: &Destiny, after: &Destiny, action: &Action) -> Option<String> {
        before.last.as_ref()?.throws().find(|throw| throw.action.id == action.id && throw.passes() < 2)?;
        let hero = after.hero(action.who).ok()?;
        Some(match self {
            Self::Injury => format!("{} is {} after all", hero.name, hero.health.word()),
            _ => format!("{}'s setback does not happen", hero.name),
        })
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
        turn.announce(format!("An earlier setback strikes: {}", one.text));
    }
    turn.quote(&args.text(TEXT));
    turn.game.let_roll_stand();
    Ok(())
}
