//! Small pictures made of characters: clocks and emblems.

use super::{Strip, wrap};
use crate::engine::view::{Clock, Emblem, Span, Tone};

/// A ring of two rows that fills clockwise from twelve, with the clock's words beside it.
pub fn clock(clock: &Clock, room: usize) -> Vec<Strip> {
    let width = (clock.size + 1) / 2;
    let segment = |clockwise: i32| match (clockwise - width / 2).rem_euclid(2 * width) {
        place if place >= clock.size => Tone::Dim.span("─"),
        place if place < clock.filled => clock.tone.span("●"),
        _ => Tone::Dim.span("○"),
    };
    let row = |[left, right]: [&str; 2], segments: Vec<Span>, words: Span| {
        wrap(&[vec![Tone::Dim.span(left)], segments, vec![Tone::Dim.span(right), words]].concat(), room)
    };
    let reading = Tone::Dim.span(format!("{}/{} {}", clock.filled, clock.size, clock.note));
    let upper = row(["╭", "╮ "], (0..width).map(segment).collect(), clock.name.clone());
    [upper, row(["╰", "╯ "], (width..2 * width).rev().map(segment).collect(), reading)].concat()
}

/// Lines of one width.
pub fn emblem(emblem: Emblem) -> &'static [&'static str] {
    match emblem {
        Emblem::Cup => &[
            r"  \   |   /  ",
            r" ▄▄▄▄▄▄▄▄▄▄▄ ",
            r" ▐█████████▌ ",
            r"  ▀███████▀  ",
            r"    ▀███▀    ",
            r"     ▐█▌     ",
            r"     ▟█▙     ",
            r"   ▄█████▄   ",
        ],
    }
}
