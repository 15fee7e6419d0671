//! The recap that opens an evening, and the account that a returning player gets, both as Markdown.
//!
//! They are made from the table's highlights and the veiled state, so neither can hold a secret.

use crate::engine::game::Game;
use crate::engine::highlights::{self, Highlight, Weight};
use crate::engine::limits;
use crate::engine::markdown::escaped;
use crate::engine::state::State;
use crate::engine::text::{listed, sentence};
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

/// A list, in which the GM's last words stand as a paragraph of their own.
fn account(highlights: &[Highlight]) -> String {
    let is_item = |highlight: &Highlight| highlight.weight != Weight::LastWords;
    let line = |one: &Highlight| match is_item(one) {
        true => item(&one.text),
        false => format!("“{}”", escaped(&one.text, false)),
    };
    let blocks = highlights.chunk_by(|one, next| is_item(one) && is_item(next));
    blocks.map(|block| block.iter().map(line).collect::<Vec<_>>().join("\n")).collect::<Vec<_>>().join("\n\n")
}

/// The present or last evening under `title`, and then the game's loose ends. It always fits a field of text.
pub fn written<G: Game>(state: &State<G>, title: &str) -> String {
    let story = state.table.story();
    let mut sections = Vec::new();
    if !story.is_empty() {
        sections.push(format!("{}\n\n{}", heading(title), account(&story)));
    }
    for ends in G::loose_ends(&state.veiled()).chunk_by(|one, next| one.label == next.label) {
        let line = |end: &Labelled| item(&highlights::line(&sentence(&end.text)));
        let mut lines: Vec<String> = ends.iter().take(LOOSE_ENDS).map(line).collect();
        if ends.len() > LOOSE_ENDS {
            lines.push(item(&format!("And {} more.", ends.len() - LOOSE_ENDS)));
        }
        sections.push(format!("{}\n\n{}", heading(&ends[0].label), lines.join("\n")));
    }
    while sections.iter().map(|section| section.chars().count() + 2).sum::<usize>() > limits::TEXT {
        sections.pop();
    }
    sections.join("\n\n")
}

/// Tells whoever is present again what they missed, and stops keeping it for them. Those who missed the same things
/// are told together. `recap` is what the entry has told already.
pub fn catch_up<G: Game>(turn: &mut Turn<G>, recap: &str) -> Vec<String> {
    let (cast, story) = (turn.game.cast(), turn.table.story());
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
        let account = account(&highlights);
        let is_told = highlights == story && recap.contains(&account);
        let title = heading(&format!("What {} missed", listed(names, "and")));
        format!("{title}\n\n{}", if is_told { "The whole of last time, as told above." } else { &account })
    };
    groups.into_iter().map(section).collect()
}
