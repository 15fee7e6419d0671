//! Splitting the master difficulty with the supporters' wisdom.

use serde::Deserialize;

use super::{Stage, at, planned, require_stage, spec, support, view};
use crate::engine::command::{Command, Frame};
use crate::engine::field::{Field, Kind, joined};
use crate::engine::limits;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{count, listed, precise_percent};
use crate::engine::view::{Preview, Row, Tone};
use crate::games::trials::{Commands, State, Trials, Turn, planner, trial_form};

pub fn commands() -> Commands {
    let help = "Divides the master difficulty into trials, with the exact chance of each way to do it.";
    let splitting = spec("grail split", "Split the master difficulty", help).topic("split");
    let command = Command::new(splitting.hint('g', "split").frame(Frame::Screen).slow(), fields, split);
    vec![command.preview(preview).offered(|state| at(state, Stage::Splitting))]
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Split {
    steps: Vec<i32>,
    complexity: i32,
    plan: bool,
}

fn fields(state: &State, args: &Args) -> Vec<Field> {
    let used: i32 = args.get::<Vec<i32>>("steps").iter().flatten().sum();
    let help = "Wisdom used at each step, as in 20,11,4. Each point puts one level off to later trials. 0 leaves one trial.";
    vec![
        Field::new("steps", "Steps", Kind::Numbers(0, limits::RATING), help)
            .subject()
            .gloss(format!("{used} of {} used", support(&state.game))),
        Field { help: "What the GM expects to set, for the odds.", ..trial_form::complexity(args, 6) },
        Field::new("plan", "Best plan", Kind::Flag, "Searches every split for the best chance.").hotkey('p'),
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
            return Err(Refusal::input(reason).at("steps"));
        }
        made.push(left - step);
        left = *step;
    }
    Ok(made.into_iter().chain([left]).filter(|difficulty| *difficulty > 0).collect())
}

fn split(turn: &mut Turn, split: Split) -> Ruled {
    require_stage(&turn.game, |stage| stage == Stage::Splitting)?;
    let mut difficulties = divide(turn.game.grail.master, &split.steps)?;
    let (used, owned, wisdom) =
        (split.steps.iter().sum::<i32>(), support(&turn.game), turn.game.terms().wisdom.clone());
    turn.forbid(used > owned, format!("That uses {used} {wisdom}, but the supporters bring {owned}."))?;
    difficulties.sort_unstable();
    let (trials, levels) = (
        count(difficulties.len(), "trial", "trials"),
        listed(difficulties.iter().map(i32::to_string), "and"),
    );
    turn.herald(format!("With {used} {wisdom}, the supporters shape {trials}, of difficulty {levels}"));
    let grail = &mut turn.game.grail;
    (grail.stage, grail.difficulties, grail.complexity) = (Stage::Trials, difficulties, split.complexity);
    grail.silent.clear();
    Ok(())
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, split): (&Trials, Split) = (&state.game, args.typed().ok()?);
    let (master, owned) = (game.grail.master, support(game));
    let ask = format!("Split {master} with {owned} {}", game.terms().wisdom);
    let mut preview = Preview { ask, ..Preview::default() };
    let mut left = master;
    if let Ok(mut difficulties) = divide(master, &split.steps) {
        for step in split.steps.iter().filter(|step| **step > 0) {
            preview.rows.push(Tone::Plain.row(format!("{left} − {step} makes a trial of {}", left - step)));
            left = *step;
        }
        preview.rows.extend([Tone::Plain.row(format!("{left} is left for the last")), Row::Gap]);
        difficulties.sort_unstable();
        let plan = planned(game, split.complexity).and_then(|lead| planner::plan(&lead, &difficulties));
        outlook(&mut preview, game, "This split", &plan);
    }
    if split.plan {
        let best = planned(game, split.complexity).and_then(|lead| planner::best(&lead, master, owned));
        let steps =
            best.as_ref().map(|best| joined(planner::steps_to(&best.difficulties()))).unwrap_or_default();
        outlook(&mut preview, game, "Best split", &best);
        preview.odds.extend(best.is_ok().then(|| Tone::Accent.item("Its steps", &steps)));
        preview.advice.extend(best.is_ok().then_some(("steps", steps)));
    }
    Some(preview)
}

fn outlook(preview: &mut Preview, game: &Trials, label: &str, plan: &Result<planner::Plan, String>) {
    match plan {
        Ok(plan) => {
            preview.odds.push(Row::Meter(
                label.to_owned(),
                plan.win,
                Tone::Strong.span(precise_percent(plan.win, 3)),
            ));
            preview.tables.extend([Row::Heading(label.to_owned()), view::plan_table(game, plan), Row::Gap]);
        }
        Err(problem) => preview.odds.push(Tone::Bad.row(problem)),
    }
}
