//! The contest of wherewithal, which lets an injured character take part in one other contest.

use super::attempt::{Attempt, Purpose, Rolled, rolled};
use super::character::{self, Character};
use super::fields::{self, WHO};
use super::hero::Harm;
use super::modifiers::Occasion;
use super::opposition::{self, Usual};
use super::retries::{self, Task};
use super::{Commands, HeroQuest, State, Turn, simple};
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::field::{Field, Kind};
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;

pub const WHEREWITHAL: Spec =
    Spec::new("wherewithal", "Wherewithal", "Rolls for an injured character to act in one contest.");

pub fn commands() -> Commands {
    vec![
        rolled!(WHEREWITHAL.topic("adversity").key('^'), wherewithal_fields, plan)
            .offered(|state| injured(&state.game).is_some()),
    ]
}

fn injured(game: &HeroQuest) -> Option<Character<'_>> {
    game.characters().find(|one| one.suffers(Harm::Injured))
}

fn wherewithal_fields(state: &State, args: &Args) -> Vec<Field> {
    let [who, ability] = simple::actor_fields(state, args);
    // While the veil is down, nothing can be rolled for a character whose abilities are secret.
    let is_able = |choice: &Choice<_>| {
        state
            .game
            .character(choice.value)
            .is_ok_and(|one| !one.sheet.is_supporting() || (!state.game.veiled && one.suffers(Harm::Injured)))
    };
    let choices: Vec<_> = character::everyone(state).into_iter().filter(is_able).collect();
    let first = injured(&state.game)
        .map(|one| one.id())
        .filter(|id| choices.iter().any(|choice| choice.value == *id));
    let who = Field {
        kind: Kind::One(choices.into_iter().map(Choice::mixed).collect()),
        help: "One who is injured.",
        ..who
    };
    let mut fields = vec![who.suggest(first), ability];
    fields.extend(simple::modifier_fields(state, args, Occasion::Preliminary));
    fields.extend(opposition::resistance_fields(state, args, Some(Usual::STANDARD)));
    fields.push(fields::dice());
    fields
}

/// It does not suffer the injury's own bump down, and one who is dazed may need it in order to defend.
fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let mut own =
        simple::actor(state, args, Occasion::Preliminary)?.despite(Harm::Injured).despite(Harm::Dazed);
    own.side.injured = false;
    let who = Character::need(state, args, WHO)?;
    let is_injured = who.sheet.states.iter().any(|state| state.harm == Harm::Injured);
    let retried = retries::has_failed(&state.game, &own.side, Task::Wherewithal);
    Ok(Attempt::new(
        "struggles to act",
        Purpose::Wherewithal,
        own,
        opposition::resistance(&state.game, args)?,
    )
    .object(!is_injured, "Only the injured need a contest of wherewithal.")
    .object(retried, retries::REFUSAL))
}

pub fn conclude(turn: &mut Turn, rolled: &Rolled) -> Ruled {
    let (side, degree) = (&rolled.sides[0], rolled.degree);
    turn.game.rouse(side.actor().unwrap_or_default(), Some(degree).filter(|degree| *degree > 0))?;
    if degree < 0 {
        retries::note(&mut turn.game, side.sheet(), side.ability, Task::Wherewithal);
    }
    turn.tell(format!("{} {}", side.name, if degree > 0 { "can act in one contest" } else { "cannot act" }));
    Ok(())
}
