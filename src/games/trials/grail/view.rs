//! How the quest for the Grail is shown, at each of its stages.

use serde_json::{Value, json};

use super::epilogue::{self, Round};
use super::{Stage, entry, facts, ordeal, planned, split, support, wisdom_left};
use crate::engine::call::Call;
use crate::engine::choice::Pick;
use crate::engine::text::{capital, count, percent};
use crate::engine::view::{self, Align, Due, Panel, Row, Tone};
use crate::games::trials::aptitude::Aptitude;
use crate::games::trials::house::{Appears, Need};
use crate::games::trials::planner::{self, Plan};
use crate::games::trials::{State, Trials};

pub fn readiness(state: &State) -> String {
    let (grail, lacks) = (&state.game.grail, entry::lacks(state));
    match grail.stage {
        Stage::Sought if grail.conceded => "The quest ended in defeat.".to_owned(),
        Stage::Sought if lacks.is_empty() => {
            format!("It can be met, at master difficulty {}.", entry::master(state))
        }
        Stage::Sought => lacks.into_iter().map(|lack| lack.why).collect::<Vec<_>>().join(" "),
        Stage::Splitting => format!("It has appeared, at master difficulty {}.", grail.master),
        Stage::Trials => format!("{} to go.", count(grail.remaining().len(), "trial", "trials")),
        Stage::Won => "It is won.".to_owned(),
    }
}

pub fn progress(state: &State) -> Vec<Row> {
    let (game, needed) = (&state.game, state.game.house.threshold);
    let meter = |wisdom: i32| {
        let figure = match game.grail.stage {
            Stage::Won => Tone::Good.span("won"),
            _ if game.grail.conceded => Tone::Bad.span("lost"),
            _ if entry::lacks(state).is_empty() => Tone::Good.span("ready"),
            _ if wisdom >= needed => Tone::Bad.span("heal first"),
            _ => Tone::Strong.span(format!("{wisdom} of {needed}")),
        };
        let name = capital(game.terms().grail.trim_start_matches("the "));
        Row::meter(name, f64::from(wisdom) / f64::from(needed.max(1)), figure)
    };
    game.lead().map(|lead| meter(lead.wisdom)).into_iter().collect()
}

pub fn dues(state: &State) -> Vec<Due> {
    let (game, grail) = (&state.game, &state.game.grail);
    let name = &game.terms().grail;
    let is_ready = entry::lacks(state).iter().all(|lack| lack.need != Need::Strong);
    match grail.stage {
        Stage::Sought if grail.conceded => Vec::new(),
        Stage::Sought if is_ready && game.house.appears == Appears::Auto => {
            vec![Due::pressing(format!("{} appears", capital(name)), Call::to(entry::BEGIN))]
        }
        Stage::Sought if is_ready => {
            vec![Due::new(format!("{} can be met", capital(name)), Call::to(entry::BEGIN))]
        }
        Stage::Sought if grail.failures.is_empty() => Vec::new(),
        Stage::Sought => {
            let again = Due::new(
                format!("Recover, and try again at {}", entry::master(state)),
                Call::to(entry::BEGIN),
            );
            vec![again, Due::new("Or accept defeat", Call::to(entry::CONCEDE))]
        }
        Stage::Splitting => {
            let fact = |who| {
                Due::new(
                    format!("{} adds a free fact", game.voice(who)),
                    Call::to(facts::FACT).with(facts::SPEAKER, Pick::Id(who)),
                )
            };
            let split = Due::new("Split the master difficulty", Call::to(split::SPLIT));
            grail.silent.iter().copied().map(fact).chain([split]).collect()
        }
        Stage::Trials => vec![
            Due::new(
                format!("Face the trial of difficulty {}", grail.remaining()[0]),
                Call::to(ordeal::FINAL_TRIAL),
            ),
            Due::new(format!("Describe it: {} of 4 facts told", grail.facts), Call::to(facts::FACT)),
        ],
        Stage::Won => {
            let next = epilogue::prompt(state).map(|prompt| Due::new(prompt, Call::to(epilogue::EPILOGUE)));
            next.into_iter()
                .chain(
                    epilogue::may_repeat(state)
                        .then(|| Due::new("Go round again", Call::to(epilogue::ENCORE))),
                )
                .collect()
        }
    }
}

pub fn plan_table(game: &Trials, plan: &Plan) -> Row {
    let row = |trial: &planner::PlannedTrial| {
        let aptitude = game.terms().aptitude(Aptitude::ALL[trial.aptitude]);
        let wisdom = format!("+{}", trial.wisdom);
        vec![
            Tone::Strong.span(trial.difficulty),
            Tone::Plain.span(aptitude),
            Tone::Plain.span(wisdom),
            Tone::Plain.span(percent(trial.chance)),
        ]
    };
    let heads = [
        ("trial", Align::Right),
        ("best with", Align::Left),
        (&game.terms().wisdom, Align::Right),
        ("pass", Align::Right),
    ];
    Row::Table(
        heads.map(|(head, align)| (head.to_owned(), align)).into(),
        plan.trials.iter().map(row).collect(),
    )
}

/// The trials as a path: those passed, the next one and those beyond.
fn path(game: &Trials) -> Row {
    let step = |(place, difficulty): (usize, &i32)| match place.cmp(&game.grail.passed.len()) {
        std::cmp::Ordering::Less => Tone::Good.span(format!("✓{difficulty}")),
        std::cmp::Ordering::Equal => Tone::Accent.span(format!("▶{difficulty}◀")),
        std::cmp::Ordering::Greater => Tone::Plain.span(difficulty),
    };
    Row::CentredList(game.grail.difficulties.iter().enumerate().map(step).collect())
}

/// The best way through the trials that remain.
fn advice(game: &Trials) -> Vec<Row> {
    if game.grail.stage != Stage::Trials {
        return Vec::new();
    }
    let plan =
        planned(game, game.grail.complexity).and_then(|lead| planner::plan(&lead, game.grail.remaining()));
    let rows = |plan: Plan| {
        vec![
            Row::Gap,
            Row::meter("At best", plan.win, Tone::Strong.span(percent(plan.win))),
            plan_table(game, &plan),
        ]
    };
    plan.map(rows).unwrap_or_default()
}

pub fn stage(state: &State) -> Option<view::Stage> {
    let (game, grail, terms) = (&state.game, &state.game.grail, state.game.terms());
    let name = game.lead().map_or(&terms.lead, |lead| &lead.name);
    let unused = Tone::Plain.centred(format!(
        "{name}: {} {} unused, {} {}",
        wisdom_left(game),
        terms.wisdom,
        game.lead().map_or(0, |lead| lead.virtue),
        terms.virtue
    ));
    let mut rows = match grail.stage {
        Stage::Sought => return None,
        Stage::Splitting => vec![
            Tone::Accent.centred(format!("{} appears", capital(&terms.grail))),
            Tone::Strong.centred(format!("Master difficulty {}", grail.master)),
            Tone::Plain.centred(format!("The others bring {} {}", support(game), terms.wisdom)),
            unused,
        ],
        Stage::Trials => {
            let heading = format!("Trial {} of {}", grail.passed.len() + 1, grail.difficulties.len());
            let mut rows = vec![Tone::Accent.centred(heading), path(game), unused];
            rows.extend(
                grail
                    .called
                    .map(|called| Tone::Strong.centred(format!("It tests {}", terms.aptitude(called)))),
            );
            rows
        }
        Stage::Won => {
            let mut rows =
                vec![Tone::Accent.centred(format!("{name} has won {}", terms.grail)), path(game), Row::Gap];
            rows.push(
                Tone::Strong.centred(epilogue::prompt(state).unwrap_or("Here the tale ends".to_owned())),
            );
            let seat = |(place, seat)| match place == grail.spoken {
                true => Tone::Accent.span(format!("▶{}", epilogue::voice(game, seat))),
                false => Tone::Dim.span(epilogue::voice(game, seat)),
            };
            let order = epilogue::order(state).into_iter().enumerate().map(seat);
            rows.extend((grail.round != Round::Ended).then(|| Row::CentredList(order.collect())));
            rows
        }
    };
    if grail.is_met() {
        let points = game.party().map(|questor| format!("{} {}", questor.name, game.np(questor)));
        let points: Vec<String> =
            points.chain((grail.donated > 0).then(|| format!("donated {}", grail.donated))).collect();
        rows.push(Tone::Dim.centred(format!("NP: {}", points.join(" · "))));
    }
    Some(view::Stage {
        footnotes: Vec::new(),
        emblem: Some(view::Emblem::Cup),
        map: None,
        advice: advice(game),
        panel: Panel { title: capital(&terms.grail), rows },
    })
}

pub fn json(state: &State) -> Value {
    let (game, grail) = (&state.game, &state.game.grail);
    json!({
        "stage": grail.stage,
        "master": (grail.stage != Stage::Sought).then_some(grail.master),
        "difficulties": grail.difficulties,
        "remaining": grail.remaining(),
        "failures": grail.failures.len(),
        "conceded": grail.conceded,
        "wisdom_unused": wisdom_left(game),
        "donated": grail.donated,
        "epilogue": epilogue::prompt(state),
        "sites": state.secrets.game.sites.values().collect::<Vec<_>>(),
    })
}
