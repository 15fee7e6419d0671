//! The code that players scan to join, as large as the screen allows.

use ratatui::layout::Rect;

use crate::engine::view::Tone;
use crate::layout;
use crate::tui::canvas::{Canvas, cells, split_foot};
use crate::tui::qr::Code;

pub fn draw(canvas: &mut Canvas, body: Rect, link: &str) {
    let rows = [
        Tone::Strong.centred("Scan this with your phone to take a seat, or open"),
        Tone::Accent.centred(link),
    ];
    let strips = layout::lay(&rows, body.width.into());
    let (wall, words) = split_foot(body, cells(strips.len() + 1));
    if let Some(code) = Code::of(link) {
        code.draw(canvas, wall);
    }
    canvas.strips(words, &strips);
}
