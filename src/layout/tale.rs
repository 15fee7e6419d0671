//! A player's turn in the log: a heading in that player's colour, and a line for each event.

use super::{Strip, hang, width, wrap};
use crate::engine::entry::{ShownPassage, phrases};
use crate::engine::view::Tone;

pub fn lay(passage: &ShownPassage, room: usize, in_full: bool) -> Vec<Strip> {
    let colour = passage.seat.map_or(Tone::Dim, Tone::Player);
    let mut strips = passage.heading.map_or_else(Vec::new, |heading| wrap(&event(heading, colour), room));
    if let Some(last) = strips.last_mut().filter(|last| width(last) + 1 < room) {
        last.push(colour.span(format!(" {}", "─".repeat(room - width(last) - 1))));
    }
    let line = |sign: &str, text: &str| hang(vec![colour.span(sign)], &event(text, Tone::Plain), room);
    match passage.brief.filter(|_| !in_full) {
        Some(brief) => strips.extend(line("» ", brief)),
        None => strips.extend(passage.events.iter().flat_map(|text| line("• ", text))),
    }
    strips
}

/// A sentence in this tone, with its rolls dimmed.
fn event(text: &str, tone: Tone) -> Strip {
    phrases(text)
        .iter()
        .map(|phrase| if phrase.is_working { Tone::Dim } else { tone }.span(phrase.text))
        .collect()
}
