//! Writing an action's stakes into the guide's notebook, to be loaded into the builder later.

use super::action::{self, ACT, FAILURE, MIXED};
use super::setbacks::{self, ALSO, HURTS, SETBACK};
use super::{Commands, State, Turn, clocks};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::Ruled;
use crate::engine::shell::filing;
use crate::engine::shell::prepared::{self, GOAL, Prepared};
use crate::engine::spec::{Frame, Spec};

const PREPARE: Spec =
    Spec::new("prepare action", "Prepare an action", "Writes stakes into the notebook, to load later.")
        .topic("notebook")
        .frame(Frame::Sheet)
        .gm_only();

pub fn commands() -> Commands {
    vec![Command::new(PREPARE, prepare_fields, prepare)]
}

fn prepare_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = Prepared::named(state, args);
    let [goal, mixed, failure] = action::words_fields().map(|field| Field { extra: false, ..field });
    // No clock on the table is offered, since it may be gone by the time that the action is loaded.
    let [hurts, mut setback, also] = setbacks::fields(&state.game, args, vec![clocks::unseen_target()]);
    if !args.has(HURTS) {
        setback.default.clear();
    }
    let stakes = [mixed, failure, hurts, setback, also].map(|field| old.prefill(field));
    [goal.subject(), filing::former_name()].into_iter().chain(stakes).chain(old.texts()).collect()
}

fn prepare(turn: &mut Turn, args: &Args) -> Ruled {
    setbacks::check_declared(args, args.has(HURTS))?;
    // The page shows these words, so it keeps the hero's name and not an id.
    let victim = args.get(HURTS).map(|id| turn.game.name(id));
    let roll = Call::to(ACT)
        .with_any(GOAL, args.get(GOAL))
        .with_any(MIXED, args.get(MIXED))
        .with_any(FAILURE, args.get(FAILURE))
        .with_any(SETBACK, args.get(SETBACK))
        .with_any(ALSO, args.get(ALSO));
    let roll = victim.into_iter().fold(roll, |roll, name| roll.with_word(HURTS.key(), name));
    prepared::file(turn, args, roll, false)
}
