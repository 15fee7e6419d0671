//! The hunt in brief, for the players' screen and the recap. It is given the public facts alone.

use super::hunt::Grail;
use super::referee::{ANNOUNCES, MADE, PASSES};
use super::{Jagd, view};
use crate::engine::entry::Entry;
use crate::engine::view::Labelled;

/// Tells a move to which nobody objected in one sentence, where the log has one for its announcement and one for its
/// making. The newest entry is the first.
pub fn retell(story: &mut Vec<Entry>) {
    let sentences = |entry: &Entry| [&entry.text].into_iter().chain(&entry.notes).cloned().collect();
    let mut told: Vec<Vec<String>> = story.iter().map(sentences).collect();
    let mut last: Option<&mut String> = None;
    for sentence in told.iter_mut().rev().flatten().filter(|sentence| !sentence.ends_with(PASSES)) {
        let moved = sentence.strip_suffix(MADE).zip(last.as_deref()).and_then(|(mover, announcement)| {
            Some(format!("{mover} moves {}", announcement.strip_prefix(mover)?.strip_prefix(ANNOUNCES)?))
        });
        if let Some((moved, announcement)) = moved.zip(last) {
            *sentence = moved;
            announcement.clear();
        }
        last = Some(sentence);
    }
    let mut told = told.into_iter();
    story.retain_mut(|entry| {
        let mut left = told.next().into_iter().flatten().filter(|sentence| !sentence.is_empty());
        entry.text = left.next().unwrap_or_default();
        entry.notes = left.collect();
        !entry.text.is_empty()
    });
}

/// Where the grail is, and who has to speak.
pub fn loose_ends(game: &Jagd) -> Vec<Labelled> {
    let Some(hunt) = game.running() else { return Vec::new() };
    let components = &game.components;
    let grail = match hunt.grail {
        Grail::Lying(field) => format!("The grail lies in {}", components.field(field)),
        Grail::Borne(bearer) => {
            let place = hunt.at[bearer].map(|field| format!(", in {}", components.field(field)));
            format!("{} bears the grail{}", components.label(bearer), place.unwrap_or_default())
        }
    };
    [grail, view::question(game, hunt)].map(|text| Labelled::new("The hunt", text)).into()
}
