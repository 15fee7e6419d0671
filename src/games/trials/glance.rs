//! Every questor's aptitudes side by side, with the best of each marked.

use super::aptitude::Aptitude;
use super::pool::{self, Hand};
use super::questor::Questor;
use super::{State, sheet};
use crate::engine::view::{Align, BEST, Panel, Row, Span, Tone};

/// The complexity of a standard trial, at which dice are weighed against skill.
const STANDARD: i32 = 6;

/// The successes to be expected of a standard trial, in tenths. The crippled and the absent do not roll.
fn promise(state: &State, questor: &Questor, aptitude: Aptitude) -> i32 {
    let handful = Hand::of(&state.game, questor, aptitude, STANDARD, false).handful();
    let is_able = state.table.is_present(questor.id) && !pool::is_crippled(&state.game, questor);
    if is_able { handful.dice * (10 - handful.target).clamp(0, 10) } else { 0 }
}

pub fn panel(state: &State) -> Panel {
    let game = &state.game;
    let mut party: Vec<&Questor> = game.party().collect();
    if party.is_empty() {
        return Panel::default();
    }
    party.sort_by_key(|questor| questor.number);
    let cell = |questor: &Questor, aptitude: Aptitude| {
        let (own, span) = (promise(state, questor, aptitude), sheet::standing(game, questor, aptitude));
        let is_best = own > 0 && party.iter().all(|other| promise(state, other, aptitude) <= own);
        if is_best { Tone::Accent.span(format!("{} {BEST}", span.text)) } else { span }
    };
    let row = |questor: &&Questor| -> Vec<Span> {
        let cells = Aptitude::ALL.map(|aptitude| cell(questor, aptitude));
        [Tone::Strong.span(&questor.name)].into_iter().chain(cells).collect()
    };
    let heads =
        ["dice/skill"].into_iter().chain(Aptitude::ALL.map(|aptitude| game.terms().aptitude(aptitude)));
    let mut rows = vec![Row::Table(
        heads.map(|head| (head.to_owned(), Align::Left)).collect(),
        party.iter().map(row).collect(),
    )];
    for questor in &party {
        let leanings = sheet::leanings(questor);
        rows.extend((!leanings.is_empty()).then(|| Row::Heading(questor.name.clone())));
        rows.extend(leanings);
    }
    Panel { title: format!("Aptitudes · {BEST} best in a standard trial"), rows }
}
