//! The series at a glance.

use super::character::Character;
use super::hero::Harm;
use super::{
    HeroQuest, State, advancement, bumps, consequences, creation, cycle, genre, long, possessions,
    prosperity, series, sheet, simple,
};
use crate::engine::call::Call;
use crate::engine::view::{Board, Due, Labelled, Tone};

pub fn board(state: &State) -> Board {
    let game = &state.game;
    let mut members: Vec<_> =
        game.heroes.iter().map(|hero| sheet::member(game, hero, state.table.is_present(hero.id))).collect();
    members.sort_by_key(|member| member.number.unwrap_or(u32::MAX));
    Board {
        acting: None,
        open_sheet: None,
        party_title: "Cast".to_owned(),
        builder_title: "Contest".to_owned(),
        columns: vec!["Points".to_owned()],
        members,
        progress: Vec::new(),
        advice: cycle::brief(game),
        glance: sheet::glance(game),
        premise: series::panel(state),
        stage: long::stage(game),
        dues: dues(state),
        narrator: None,
        offers: bumps::dues(game)
            .into_iter()
            .filter(|due| due.text.tone != Tone::Secret)
            .map(|due| due.text.text)
            .collect(),
        charted: "Best ability".to_owned(),
    }
}

fn dues(state: &State) -> Vec<Due> {
    let game = &state.game;
    let steps = [
        (game.series == Default::default(), "Set up the series", series::SERIES),
        (game.packs.is_empty() && game.heroes.is_empty(), "Add a genre pack, if you want one", genre::GENRE),
        (true, "Make a hero", creation::HERO),
    ];
    let starting =
        game.last.is_none() && game.long.is_none() && (state.table.evenings == 0 || game.heroes.is_empty());
    let steps = steps
        .into_iter()
        .filter(|step| step.0 && starting)
        .map(|(_, text, spec)| Due::new(text, Call::to(spec)))
        .collect();
    let mock = state.secrets.notebook.twist.then(|| {
        Due::secret("The next contest is a mock one", Call::to(simple::MOCK).with(simple::OFF, true))
    });
    // A hero point that would turn a defeat is the first thing to ask about. In a long contest the next
    // exchange is, so that a GM who opens the first due out of habit never spends a point.
    let (mut urgent, mut optional) = (bumps::dues(game), Vec::new());
    if game.long.is_some() || game.last.as_ref().is_some_and(|last| last.degree_for(last.favoured()) >= 0) {
        std::mem::swap(&mut urgent, &mut optional);
    }
    [
        urgent,
        long::dues(game),
        consequences::dues(game),
        optional,
        advancement::dues(state),
        possessions::dues(game),
        prosperity::dues(game),
        steps,
        Vec::from_iter(mock),
    ]
    .concat()
}

pub fn standing(game: &HeroQuest) -> Vec<Labelled> {
    let each = |own: &dyn Fn(&Character) -> Vec<String>| {
        let all = game.characters().filter(|one| !own(one).is_empty());
        all.map(|one| format!("{}: {}", one.name(), own(&one).join(", "))).collect::<Vec<_>>().join("; ")
    };
    let lasting = |one: &Character| {
        one.states()
            .filter(|state| state.harm > Harm::Hurt)
            .map(|state| sheet::adversity(&one.sheet, state))
            .collect()
    };
    let bonuses = |one: &Character| {
        one.sheet
            .boons
            .iter()
            .filter(|boon| one.bears(&boon.on))
            .map(|boon| sheet::boon(&one.sheet, boon))
            .collect()
    };
    let parts = [
        ("Adversity", each(&lasting)),
        ("Bonuses", each(&bonuses)),
        (
            "Neither given nor waived",
            game.owed.iter().map(|owed| owed.words(game)).collect::<Vec<_>>().join("; "),
        ),
        (
            "Prosperity",
            game.ventures
                .iter()
                .map(|venture| format!("{}: {}", venture.name, venture.word()))
                .collect::<Vec<_>>()
                .join("; "),
        ),
    ];
    parts
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| Labelled::new(label, text))
        .collect()
}
