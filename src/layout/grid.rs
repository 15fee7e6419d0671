//! Drawing a board of square fields, each with its title in the border above it.

use super::map::{Drawing, Size, Spot};
use super::{Strip, blank, fit, flow, pad, pictures, text_width, width};
use crate::engine::view::{Align, Grid, Piece, Square, Tone};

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

/// The legend in full if that takes no more than `height` lines, and otherwise in short.
pub fn legend(grid: &Grid, room: usize, height: usize) -> Vec<Strip> {
    let full = flow(&grid.legend.full, room);
    if full.len() <= height { full } else { flow(&grid.legend.short, room) }
}

/// The lines of one piece, all of one width.
type Token = Vec<String>;

/// Each piece of a square, in the largest style in which they all fit: large letters, boxes, words and short signs.
fn tokens(square: &Square, room: usize, height: usize) -> Vec<Token> {
    let each = |token: &dyn Fn(&Piece) -> Token| square.pieces.iter().map(token).collect::<Vec<Token>>();
    let name = |piece: &Piece| piece.name.filter(|_| square.pieces.len() == 1);
    let large = each(&|piece| {
        let beside = ["", name(piece).unwrap_or(""), ""];
        let lines = pictures::large(&piece.sign.text).into_iter().zip(beside);
        lines.map(|(line, name)| format!("{line} {name:width$}", width = text_width(beside[1]))).collect()
    });
    let boxed = each(&|piece| {
        let edge = "━".repeat(text_width(&piece.sign.text));
        vec![format!("┏{edge}┓"), format!("┃{}┃", piece.sign.text), format!("┗{edge}┛")]
    });
    let named = each(&|piece| vec![format!("{} {}", piece.sign.text, name(piece).unwrap_or(""))]);
    let has_glyphs =
        square.pieces.iter().all(|piece| piece.sign.text.chars().all(|c| pictures::glyph(c).is_some()));
    let fits = |tokens: &Vec<Token>| {
        let line = |row: usize| tokens.iter().map(|token| token[row].as_str()).collect::<String>();
        let used: usize = tokens.iter().map(|token| text_width(&token[0])).sum();
        let rows = tokens.first().map_or(0, Vec::len);
        // The space after the last token may hang over the edge.
        let spare = usize::from((0..rows).all(|row| line(row).ends_with(' ')));
        rows <= height && used <= room + spare
    };
    let spaced = large.iter().map(|token| token.iter().map(|line| format!("{line} ")).collect()).collect();
    let styles = [spaced, large].into_iter().filter(|_| has_glyphs);
    let mut styles = styles.chain([boxed, named, each(&|piece| vec![piece.sign.text.clone()])]);
    styles.find(fits).unwrap_or_else(|| each(&|piece| vec![piece.short_sign.clone()]))
}

/// Which of a square's neighbours are linked with it, where the grid lists its links.
struct Ways {
    left: bool,
    up: bool,
    down: bool,
    /// The links that cross at its top left corner.
    corner: Option<&'static str>,
}

fn ways(grid: &Grid, place: usize) -> Ways {
    let joins = |a: usize, b: usize| grid.links.contains(&(a, b)) || grid.links.contains(&(b, a));
    let left = (!place.is_multiple_of(grid.columns)).then(|| place - 1);
    let up = place.checked_sub(grid.columns);
    let corner = left.zip(up).and_then(|(left, up)| match (joins(place, up - 1), joins(left, up)) {
        (true, true) => Some("╳"),
        (true, false) => Some("╲"),
        (false, true) => Some("╱"),
        (false, false) => None,
    });
    Ways {
        left: left.is_some_and(|left| joins(place, left)),
        up: up.is_some_and(|up| joins(place, up)),
        down: joins(place, place + grid.columns),
        corner,
    }
}

pub fn draw(grid: &Grid, rank: usize) -> Drawing {
    let (across, down) = SQUARES[rank];
    let lines = vec![Vec::new(); grid.squares.len() / grid.columns * (down + 1)];
    let mut drawing = Drawing { lines, spots: Vec::new(), has_edge: true };
    for (place, square) in grid.squares.iter().enumerate() {
        let (top, left) = (place / grid.columns * (down + 1), place % grid.columns * (across + 1));
        let ways = ways(grid, place);
        // In the smallest squares the title fills the border, so the ways up and down are shown inside.
        let (in_border, inside) = match (down > 1, ways.up, ways.down) {
            (true, true, _) => ("↕", ""),
            (false, true, true) => ("", "↕"),
            (false, true, false) => ("", "↑"),
            (false, false, true) => ("", "↓"),
            _ => ("", ""),
        };
        let title = fit(std::slice::from_ref(&square.title), across - text_width(in_border));
        let corner = [["┌", "┬"], ["├", "┼"]][usize::from(top > 0)][usize::from(left > 0)];
        let corner = ways.corner.map_or(Tone::Dim.span(corner), |link| Tone::Strong.span(link));
        let rule = Tone::Dim.span("─".repeat(across - width(&title) - text_width(in_border)));
        drawing.lines[top].extend([vec![corner], title, vec![rule, Tone::Strong.span(in_border)]].concat());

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
        let room = across - text_width(inside);
        let tokens = tokens(square, room, down);
        let height = tokens.first().map_or(1, Vec::len);
        let row = (down - height) / 2;
        let whole: usize = tokens.iter().map(|token| text_width(&token[0])).sum();
        let mut used = if height > 1 { (room + 1).saturating_sub(whole) / 2 } else { 0 };
        let mut strips = vec![vec![blank(used)]; down];
        for (piece, token) in square.pieces.iter().zip(tokens) {
            let own = text_width(&token[0]).min(room - used);
            drawing.spots.push(Spot {
                column: left + 1 + used,
                row: top + 1 + row,
                width: own,
                height,
                words: words(piece.word.as_ref()),
            });
            for (strip, line) in strips[row..].iter_mut().zip(token) {
                strip.push(piece.sign.tone.span(line.chars().take(own).collect::<String>()));
            }
            used += own;
        }
        for (line, strip) in strips.iter().enumerate() {
            let is_way = ways.left && line == (down - 1) / 2;
            let wall = if is_way { Tone::Strong.span("↔") } else { Tone::Dim.span("│") };
            let cell = pad(strip, room, Align::Left);
            drawing.lines[top + 1 + line]
                .extend([vec![wall], cell, vec![Tone::Strong.span(inside)]].concat());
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
