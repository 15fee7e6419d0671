//! Splitting the master difficulty with the supporters' wisdom.

use super::{Stage, at, planned, require_stage, spec, support, view};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::limits;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{count, listed, precise_percent};
use crate::engine::view::{Advice, Preview, Row, Tone};
use crate::games::trials::fields::COMPLEXITY;
use crate::games::trials::{Commands, State, Trials, Turn, planner, trial_form};

pub const STEPS: Arg<Vec<i32>> = Arg::new("steps");
const PLAN: Arg<bool> = Arg::new("plan");

pub const SPLIT: Spec = spec(
    "grail split",
    "Split the master difficulty",
    "Divides the master difficulty into trials, with the exact chance of each way to do it.",
)
.topic("split")
.hint('g', "split")
.frame(Frame::Screen)
.slow();

pub fn commands() -> Commands {
    vec![Command::new(SPLIT, fields, split).preview(preview).offered(|state| at(state, Stage::Splitting))]
}

fn fields(state: &State, args: &Args) -> Vec<Field> {
    let used: i32 = args.list(STEPS).iter().sum();
    let help = "Wisdom used at each step, as in 20,11,4. Each point puts one level off to later trials. 0 leaves one trial.";
    vec![
        Field::numbers(STEPS, "Steps", 0..=limits::RATING, help)
            .subject()
            .gloss(format!("{used} of {} used", support(&state.game))),
        Field { help: "What the GM expects to set, for the odds.", ..trial_form::complexity(args, 6) },
        Field::flag(PLAN, "Best plan", "Searches every split for the best chance.").hotkey('p'),
    ]
}

/// The trials in the order that they are made. Each keeps a difficulty of at least 1.
fn divide(master: i32, steps: &[i32]) -> Ruled<Vec<i32>> {
    let (mut left, mut made) = (master, Vec::new());
    for (place, step) in steps.iter().enumerate() {
        if *step >= left.max(1) {
            let reason = format!(
                "Step {} has {left} difficulty left, so it can put off at most {}.",
                place + 1,
                (left - 1).max(0)
            );
            return Err(Refusal::input(reason).at(STEPS));
        }
        made.push(left - step);
        left = *step;
    }
    Ok(made.into_iter().chain([left]).filter(|difficulty| *difficulty > 0).collect())
}

fn split(turn: &mut Turn, args: &Args) -> Ruled {
    let (steps, complexity) = (args.list(STEPS), args.get(COMPLEXITY).unwrap_or(0));
    require_stage(&turn.game, |stage| stage == Stage::Splitting)?;
    let mut difficulties = divide(turn.game.grail.master, &steps)?;
    let (used, owned, wisdom) =
        (steps.iter().sum::<i32>(), support(&turn.game), turn.game.terms().wisdom.clone());
    turn.forbid(used > owned, format!("That uses {used} {wisdom}, but the supporters bring {owned}."))?;
    difficulties.sort_unstable();
    let (trials, levels) = (
        count(difficulties.len(), "trial", "trials"),
        listed(difficulties.iter().map(i32::to_string), "and"),
    );
    turn.tell(format!("With {used} {wisdom}, the supporters shape {trials}, of difficulty {levels}"));
    let grail = &mut turn.game.grail;
    (grail.stage, grail.difficulties, grail.complexity) = (Stage::Trials, difficulties, complexity);
    grail.silent.clear();
    Ok(())
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let game = &state.game;
    let (steps, complexity) = (args.list(STEPS), args.get(COMPLEXITY).unwrap_or(0));
    let (master, owned) = (game.grail.master, support(game));
    let ask = format!("Split {master} with {owned} {}", game.terms().wisdom);
    let mut preview = Preview { ask, ..Preview::default() };
    let mut left = master;
    if let Ok(mut difficulties) = divide(master, &steps) {
        for step in steps.iter().filter(|step| **step > 0) {
            preview.rows.push(Tone::Plain.row(format!("{left} − {step} makes a trial of {}", left - step)));
            left = *step;
        }
        preview.rows.extend([Tone::Plain.row(format!("{left} is left for the last")), Row::Gap]);
        difficulties.sort_unstable();
        let plan = planned(game, complexity).and_then(|lead| planner::plan(&lead, &difficulties));
        preview.odds.push(chance("This split", &plan));
        preview.counsel.tables.extend(plan.iter().flat_map(|plan| course(game, "This split", plan)));
    }
    if args.flag(PLAN) {
        let best = planned(game, complexity).and_then(|lead| planner::best(&lead, master, owned));
        preview.counsel.odds.push(chance("Best split", &best));
        if let Ok(best) = best {
            let steps = planner::steps_to(&best.difficulties());
            preview.counsel.tables.extend(course(game, "Best split", &best));
            preview.counsel.odds.push(Tone::Accent.item("Its steps", joined(&steps)));
            preview.advice.push(Advice::new(STEPS, steps));
        }
    }
    Some(preview)
}

fn chance(label: &str, plan: &Result<planner::Plan, String>) -> Row {
    match plan {
        Ok(plan) => Row::meter(label, plan.win, Tone::Strong.span(precise_percent(plan.win, 3))),
        Err(problem) => Tone::Bad.row(problem),
    }
}

fn course(game: &Trials, label: &str, plan: &planner::Plan) -> [Row; 3] {
    [Row::Heading(label.to_owned()), view::plan_table(game, plan), Row::Gap]
}
