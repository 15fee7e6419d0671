//! The campaign at a glance.

use super::aptitude::Aptitude;
use super::{State, Trials, grail, infirmity, party, points, preparation, relic, sheet, virtue, wisdom};
use crate::engine::call::Call;
use crate::engine::text::{capital, listed};
use crate::engine::view::{Board, Due};

pub fn board(state: &State) -> Board {
    let (game, terms) = (&state.game, state.game.terms());
    let mut members: Vec<_> = game.questors.iter().map(|questor| sheet::member(state, questor)).collect();
    members.sort_by_key(|member| member.number.unwrap_or(u32::MAX));
    Board {
        acting: None,
        titles: ("Party".to_owned(), "Trial".to_owned()),
        columns: vec![capital(&terms.virtue), capital(&terms.wisdom), "NP".to_owned()],
        members,
        progress: grail::progress(state),
        premise: preparation::panel(game),
        stage: grail::stage(state),
        dues: dues(state),
        narrator: game.last_trial.as_ref().map(|last| (last.entry, last.narrates(game))),
        offers: Vec::new(),
        charted: capital(&terms.wisdom),
    }
}

fn dues(state: &State) -> Vec<Due> {
    let game = &state.game;
    // Aid usually lasts for three trials in a row. Past that the GM may allow it, but is not reminded.
    let in_a_row = game
        .carried
        .iter()
        .filter(|aid| aid.trials < 3 && game.last_trial.as_ref().is_some_and(|last| last.entry == aid.entry));
    let carried = in_a_row.map(|aid| {
        let call = Call::new("trial").with("who", aid.who).with("carry", "yes");
        Due::new(format!("{}'s aid of {} can carry over", game.name(aid.who), aid.aid), call)
    });
    let twist =
        Due::secret("The next trial is an unannounced judgment", Call::new("judge").with("off", "yes"));
    [
        grail::dues(state),
        wisdom::dues(game),
        virtue::dues(game),
        infirmity::dues(game),
        if grail::stage(state).is_none() {
            let untried = game.last_trial.is_none() && game.party().next().is_some();
            let first = untried.then(|| Due::new("Roll a first trial", Call::new("trial")));
            [preparation::dues(state), party::dues(game), first.into_iter().collect()].concat()
        } else {
            Vec::new()
        },
        points::dues(state).into_iter().chain(carried).collect(),
        relic::dues(state),
        state.secrets.notebook.twist.then_some(twist).into_iter().collect(),
    ]
    .concat()
}

pub fn figures(game: &Trials) -> Vec<(String, String)> {
    let terms = game.terms();
    let mut figures = vec![(capital(&terms.grail), game.grail.stage.key().to_owned())];
    for questor in &game.questors {
        let mut own =
            |what: &str, value: i32| figures.push((format!("{}'s {what}", questor.name), value.to_string()));
        own(&terms.virtue, questor.virtue);
        own(&terms.wisdom, questor.wisdom);
        own("NP", game.np(questor));
        for aptitude in Aptitude::ALL {
            own(&format!("{} skill", terms.aptitude(aptitude)), questor.rating(aptitude).skill);
            own(&format!("{} infirmity", terms.aptitude(aptitude)), questor.infirmity(aptitude));
        }
    }
    figures
}

pub fn standing(state: &State) -> Vec<(String, String)> {
    let game = &state.game;
    let open = game.party().filter(|questor| questor.open_mysteries().next().is_some()).map(|questor| {
        format!(
            "{}: {}",
            questor.name,
            listed(questor.open_mysteries().map(|open| format!("“{}”", open.text)), "and")
        )
    });
    let due = [
        wisdom::dues(game),
        virtue::dues(game),
        infirmity::dues(game),
        points::dues(state).into_iter().collect(),
    ];
    let parts = [
        ("Open mysteries".to_owned(), open.collect::<Vec<_>>().join("; ")),
        (
            "Still due".to_owned(),
            due.concat().into_iter().map(|due| due.text.text).collect::<Vec<_>>().join("; "),
        ),
        (capital(&game.terms().grail), grail::readiness(state)),
    ];
    parts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}
