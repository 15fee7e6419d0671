//! Writing an action's stakes into the guide's notebook, to be loaded into the builder later.

use super::action::{self, ACT, FAILURE, MIXED};
use super::setbacks::{self, SETBACK};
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
    let kinds = setbacks::choices(vec![clocks::unseen_target()]);
    let setback = Field::one(SETBACK, "Setback", kinds, "The kind of setback.");
    let stakes = [mixed, failure, setback].map(|field| old.prefill(field));
    [goal.subject(), filing::former_name()].into_iter().chain(stakes).chain(old.texts()).collect()
}

fn prepare(turn: &mut Turn, args: &Args) -> Ruled {
    let roll = Call::to(ACT)
        .with_any(GOAL, args.get(GOAL))
        .with_any(MIXED, args.get(MIXED))
        .with_any(FAILURE, args.get(FAILURE))
        .with_any(SETBACK, args.get(SETBACK));
    prepared::file(turn, args, roll, false)
}
