//! The recap that opens an evening, and the account that a returning player gets, both as Markdown.
//!
//! They are made from the table's highlights and the veiled state, so neither can hold a secret.

use crate::engine::game::Game;
use crate::engine::highlights::{self, Highlight, Weight};
use crate::engine::limits;
use crate::engine::markdown::escaped;
use crate::engine::state::State;
use crate::engine::text::{clip, folded, listed, sentence};
use crate::engine::turn::Turn;
use crate::engine::view::Labelled;

/// The most loose ends under one heading.
const LOOSE_ENDS: usize = 12;

fn heading(title: &str) -> String {
    format!("### {}", escaped(title, false))
}

fn item(text: &str) -> String {
    format!("- {}", escaped(text, true))
}

/// A list, in which the GM's last words stand as a paragraph of their own. What is said alike of several of the `names`
/// in a row is said once.
fn account(highlights: &[Highlight], names: &[String]) -> String {
    let is_item = |highlight: &Highlight| highlight.weight != Weight::LastWords;
    let block = |block: &[Highlight]| {
        if !is_item(&block[0]) {
            return format!("“{}”", escaped(&block[0].text, false));
        }
        let texts = |run: &[Highlight]| run.iter().map(|one| one.text.clone()).collect::<Vec<_>>();
        let runs = block.chunk_by(|one, next| one.entry.abs_diff(next.entry) <= 1);
        runs.flat_map(|run| folded(&texts(run), names)).map(|text| item(&text)).collect::<Vec<_>>().join("\n")
    };
    highlights.chunk_by(|one, next| is_item(one) && is_item(next)).map(block).collect::<Vec<_>>().join("\n\n")
}

fn names<G: Game>(state: &State<G>) -> Vec<String> {
    state.game.cast().into_iter().map(|one| one.label).collect()
}

/// What the recap tells of the present or last evening.
fn events<G: Game>(state: &State<G>) -> Vec<Highlight> {
    let mut story = state.table.story();
    highlights::shorten(&mut story, G::RECAP_EVENTS);
    story
}

/// A section for each kind of loose end.
pub fn still_open(loose_ends: &[Labelled]) -> Vec<String> {
    let section = |ends: &[Labelled]| {
        let line = |end: &Labelled| item(&highlights::line(&sentence(&end.text)));
        let mut lines: Vec<String> = ends.iter().take(LOOSE_ENDS).map(line).collect();
        if ends.len() > LOOSE_ENDS {
            lines.push(item(&format!("And {} more.", ends.len() - LOOSE_ENDS)));
        }
        format!("{}\n\n{}", heading(&ends[0].label), lines.join("\n"))
    };
    loose_ends.chunk_by(|one, next| one.label == next.label).map(section).collect()
}

/// The present or last evening under `title`, and then the game's loose ends. It always fits a field of text.
pub fn written<G: Game>(state: &State<G>, title: &str) -> String {
    let story = events(state);
    let mut sections = Vec::new();
    if !story.is_empty() {
        sections.push(format!("{}\n\n{}", heading(title), account(&story, &names(state))));
    }
    sections.extend(still_open(&G::loose_ends(&state.veiled())));
    while sections.iter().map(|section| section.chars().count() + 2).sum::<usize>() > limits::TEXT {
        sections.pop();
    }
    sections.join("\n\n")
}

/// Tells whoever is present again what they missed, and stops keeping it for them. Those who missed the same things
/// are told together. `recap` is what the entry has told already.
pub fn catch_up<G: Game>(turn: &mut Turn<G>, recap: &str) -> Vec<String> {
    let (cast, story) = (turn.game.cast(), turn.table.story());
    let everyone = names(&turn.state);
    let is_unedited = recap.contains(&account(&events(&turn.state), &everyone));
    let is_told = |one: &Highlight| {
        story.contains(one) && (is_unedited || recap.contains(&account(std::slice::from_ref(one), &[])))
    };
    let table = &mut turn.state.table;
    let mut groups: Vec<(Vec<&str>, Vec<Highlight>)> = Vec::new();
    for missed in table.memory.missed.extract_if(.., |missed| !table.absent.contains(&missed.who)) {
        let name = cast.iter().find(|one| one.value == missed.who).map(|one| one.label.as_str());
        match groups.iter_mut().find(|(_, highlights)| *highlights == missed.highlights) {
            Some((names, _)) => names.extend(name),
            None => groups.push((Vec::from_iter(name), missed.highlights)),
        }
    }
    groups.retain(|(_, highlights)| !highlights.is_empty());
    let section = |(names, highlights): (Vec<&str>, Vec<Highlight>)| {
        let is_whole = story.first().is_some_and(|first| highlights.contains(first));
        let (told, untold): (Vec<Highlight>, Vec<Highlight>) = highlights.into_iter().partition(is_told);
        let reference = told.first().map(|first| match () {
            () if !untold.is_empty() => "The rest is told above.".to_owned(),
            () if is_whole => "The whole of last time, as told above.".to_owned(),
            () => format!("What is told above, starting at: {}", escaped(&clip(&first.text, 60), false)),
        });
        let title = heading(&format!("What {} missed", listed(names, "and")));
        let untold = (!untold.is_empty()).then(|| account(&untold, &everyone));
        [title].into_iter().chain(untold).chain(reference).collect::<Vec<_>>().join("\n\n")
    };
    groups.into_iter().map(section).collect()
}
