//! The campaign at a glance.

use super::aptitude::Aptitude;
use super::fields::{CARRY, GROUP};
use super::{
    State, Trials, glance, grail, hourly, infirmity, party, preparation, prepared_trial, relic, sheet, trial,
    virtue, wisdom,
};
use crate::engine::call::Call;
use crate::engine::text::{capital, listed};
use crate::engine::view::{Board, Due, Labelled, Narrator};

pub fn board(state: &State) -> Board {
    let (game, terms) = (&state.game, state.game.terms());
    let mut members: Vec<_> = game.questors.iter().map(|questor| sheet::member(state, questor)).collect();
    members.sort_by_key(|member| member.number.unwrap_or(u32::MAX));
    Board {
        acting: None,
        open_sheet: None,
        party_title: "Party".to_owned(),
        builder_title: "Trial".to_owned(),
        columns: vec![capital(&terms.virtue), capital(&terms.wisdom), "NP".to_owned()],
        members,
        progress: grail::progress(state),
        advice: Vec::new(),
        glance: glance::panel(state),
        premise: preparation::panel(game),
        stage: grail::stage(state),
        dues: dues(state),
        narrator: game
            .last_trial
            .as_ref()
            .map(|last| Narrator { entry: last.entry, words: last.narrates(game) }),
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
        let call = Call::to(trial::TRIAL).with(GROUP, vec![aid.who]).with(CARRY, true);
        Due::new(format!("{}'s aid of {} can carry over", game.name(aid.who), aid.aid), call)
    });
    let twist = Due::secret(
        "The next trial is an unannounced judgment",
        Call::to(prepared_trial::JUDGE).with(prepared_trial::OFF, true),
    );
    [
        grail::dues(state),
        wisdom::dues(game),
        virtue::dues(game),
        infirmity::dues(game),
        if grail::stage(state).is_none() {
            let untried = game.last_trial.is_none() && game.party().next().is_some();
            let first = untried.then(|| Due::new("Roll a first trial", Call::to(trial::TRIAL)));
            [preparation::dues(state), party::dues(game), first.into_iter().collect()].concat()
        } else {
            Vec::new()
        },
        hourly::dues(state).into_iter().chain(carried).collect(),
        relic::dues(state),
        state.secrets.notebook.twist.then_some(twist).into_iter().collect(),
    ]
    .concat()
}

pub fn figures(game: &Trials) -> Vec<Labelled> {
    let terms = game.terms();
    let mut figures = vec![Labelled::new(capital(&terms.grail), game.grail.stage.key())];
    for questor in &game.questors {
        let mut own =
            |what: &str, value: i32| figures.push(Labelled::new(format!("{}'s {what}", questor.name), value));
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

pub fn standing(state: &State) -> Vec<Labelled> {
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
        hourly::dues(state).into_iter().collect(),
    ];
    let parts = [
        Labelled::new("Open mysteries", open.collect::<Vec<_>>().join("; ")),
        Labelled::new(
            "Still due",
            due.concat().into_iter().map(|due| due.text.text).collect::<Vec<_>>().join("; "),
        ),
        Labelled::new(capital(&game.terms().grail), grail::readiness(state)),
    ];
    parts.into_iter().filter(|part| !part.text.is_empty()).collect()
}
