//! Drawing a board of square fields, each with its title in the border above it.

use super::map::{Drawing, Size, Spot};
use super::{fit, pad, text_width, width};
use crate::engine::view::{Align, Grid, Piece, Span, Square, Tone};

/// The width and height inside a square, at each size.
const SQUARES: [(usize, usize); 4] = [(17, 5), (15, 3), (11, 2), (7, 1)];

pub fn sizes(grid: &Grid) -> Vec<Size> {
    let rows = grid.squares.len() / grid.columns;
    let size = |(rank, (across, down)): (usize, (usize, usize))| Size {
        rank,
        width: grid.columns * (across + 1) + 1,
        height: rows * (down + 1) + 1,
    };
    SQUARES.into_iter().enumerate().map(size).collect()
}

/// The text of each piece. A crowd is drawn tighter, and then by the pieces' short signs.
fn signs(square: &Square, room: usize) -> Vec<String> {
    let each = |sign: &dyn Fn(&Piece) -> String| square.pieces.iter().map(sign).collect::<Vec<String>>();
    let named = each(&|piece| match piece.name.filter(|_| square.pieces.len() == 1) {
        Some(name) => format!("{} {name}", piece.sign.text),
        None => format!("{} ", piece.sign.text),
    });
    [named, each(&|piece| piece.sign.text.clone())]
        .into_iter()
        .find(|signs| text_width(signs.concat().trim_end()) <= room)
        .unwrap_or_else(|| each(&|piece| piece.short_sign.clone()))
}

pub fn draw(grid: &Grid, rank: usize) -> Drawing {
    let (across, down) = SQUARES[rank];
    let lines = vec![Vec::new(); grid.squares.len() / grid.columns * (down + 1)];
    let mut drawing = Drawing { lines, spots: Vec::new(), has_edge: true };
    for (place, square) in grid.squares.iter().enumerate() {
        let (top, left) = (place / grid.columns * (down + 1), place % grid.columns * (across + 1));
        let title = fit(std::slice::from_ref(&square.title), across);
        let corner = [["┌", "┬"], ["├", "┼"]][usize::from(top > 0)][usize::from(left > 0)];
        let rule = Tone::Dim.span("─".repeat(across - width(&title)));
        drawing.lines[top].extend([vec![Tone::Dim.span(corner)], title, vec![rule]].concat());

        // A click on the square also means its first piece, and a click on a piece its square.
        let words = |piece: Option<&String>| piece.into_iter().chain([&square.word]).cloned().collect();
        let first = square.pieces.iter().find_map(|piece| piece.word.as_ref());
        drawing.spots.push(Spot {
            column: left + 1,
            row: top,
            width: across,
            height: down + 1,
            words: words(first),
        });
        let (row, mut column, mut strip) = (top + down.div_ceil(2), left + 1, Vec::new());
        for (piece, sign) in square.pieces.iter().zip(signs(square, across)) {
            let own = text_width(&sign).min((left + 1 + across).saturating_sub(column));
            drawing.spots.push(Spot {
                column,
                row,
                width: own,
                height: 1,
                words: words(piece.word.as_ref()),
            });
            strip.push(Span { text: sign.chars().take(own).collect(), tone: piece.sign.tone });
            column += own;
        }
        for line in top + 1..=top + down {
            let cell = pad(if line == row { &strip } else { &[] }, across, Align::Left);
            drawing.lines[line].extend([vec![Tone::Dim.span("│")], cell].concat());
        }
    }
    for (place, line) in drawing.lines.iter_mut().enumerate() {
        line.push(Tone::Dim.span(match place {
            0 => "┐",
            _ if place % (down + 1) == 0 => "┤",
            _ => "│",
        }));
    }
    drawing
        .lines
        .push(vec![Tone::Dim.span(format!("└{}┘", vec!["─".repeat(across); grid.columns].join("┴")))]);
    drawing
}
