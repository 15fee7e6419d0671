//! What the GM sets up for a later trial: a trial in the notebook, or an unannounced judgment.

use super::fields::{self, APTITUDE, COMPLEXITY, DIFFICULTY, FOE, FOE_SKILL, FOE_TALENT, JUDGMENT};
use super::trial::{self, TRIAL};
use super::trial_form::{complexity, difficulty, foe, judgment};
use super::{Commands, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::Ruled;
use crate::engine::shell::filing;
use crate::engine::shell::prepared::{self, GOAL, Prepared};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::same_name;

const UNANNOUNCED: Arg<bool> = Arg::new("unannounced");
pub const OFF: Arg<bool> = Arg::new("off");

const PREPARE: Spec =
    Spec::new("prepare trial", "Prepare a trial", "Writes a trial into the notebook, to load later.")
        .also("plan encounter")
        .topic("notebook")
        .frame(Frame::Sheet)
        .gm_only();
pub const JUDGE: Spec =
    Spec::new("judge", "Unannounced judgment", "Makes the next trial a judgment without saying so.")
        .also("surprise secret")
        .topic("judgments")
        .gm_only();

pub fn commands() -> Commands {
    vec![Command::new(PREPARE, prepared_fields, prepare), Command::new(JUDGE, judge_fields, judge)]
}

/// Giving the goal of a prepared trial edits it, so its words are the defaults.
fn prepared_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = Prepared::named(state, args);
    let aptitude = Field { subject: false, required: false, ..fields::aptitude(&state.game) };
    let [foe, talent, skill] = foe(state, args);
    let foe = old.prefill(foe);
    let name = args.text(FOE);
    let is_same_foe = foe.default.iter().any(|former| same_name(former, &name));
    let is_questor = trial::rival(&state.game, &name).is_some();
    // The page keeps only the numbers that the GM gives. The others are looked up when the trial is rolled.
    let given_only = |field: Field| {
        let now = field.default.first().map(|now| format!("if empty, as at the roll: now {now}"));
        let required = field.required && now.is_none() && !is_questor;
        let field = Field { default: Vec::new(), ..field }.required(required).gloss(now.unwrap_or_default());
        if is_same_foe { old.prefill(field) } else { field }
    };
    let mut fields =
        vec![Field::name(GOAL, "Goal", "Names it in the notebook.").subject(), filing::former_name()];
    fields.extend([aptitude, difficulty(args), complexity(args, 6)].map(|field| old.prefill(field)));
    fields.extend([foe, given_only(talent), given_only(skill), old.prefill(judgment())]);
    let help = "A judgment that the players learn of as they roll.";
    fields.push(Field::flag(UNANNOUNCED, "Unannounced", help).defaults(old.twist()).topic("judgments"));
    fields.extend(old.texts());
    fields
}

fn prepare(turn: &mut Turn, args: &Args) -> Ruled {
    let roll = Call::to(TRIAL)
        .with_any(GOAL, args.get(GOAL))
        .with_any(APTITUDE, args.get(APTITUDE))
        .with_any(DIFFICULTY, args.get(DIFFICULTY))
        .with_any(COMPLEXITY, args.get(COMPLEXITY))
        .with_any(FOE, args.get(FOE))
        .with_any(FOE_TALENT, args.get(FOE_TALENT))
        .with_any(FOE_SKILL, args.get(FOE_SKILL))
        .with_any(JUDGMENT, args.flag(JUDGMENT).then_some(true));
    prepared::file(turn, args, roll, args.flag(UNANNOUNCED))
}

fn judge_fields(_: &State, _: &Args) -> Vec<Field> {
    vec![Field::flag(OFF, "Call it off", "Withdraws an unannounced judgment.").hotkey('o')]
}

fn judge(turn: &mut Turn, args: &Args) -> Ruled {
    let off = args.flag(OFF);
    turn.secrets.notebook.twist = !off;
    turn.tell_gm(if off { "The next trial hides no judgment" } else { "The next trial is a judgment" });
    Ok(())
}
