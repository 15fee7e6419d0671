//! A board of squares, each with its name over the pieces that stand on it.

use super::Spot;
use super::drawing::{Area, Drawing, breadth, line};
use crate::engine::view::{Grid, Piece, Square};
use crate::web::pages::rows::html;

/// The distance from one square to the next.
const PITCH: f64 = 120.0;
/// The height that a square's name takes.
const TITLE: f64 = 30.0;

fn pieces(drawing: &mut Drawing, pieces: &[Piece], room: Area) {
    let columns = (pieces.len() as f64).sqrt().ceil().max(1.0);
    let rows = (pieces.len() as f64 / columns).ceil();
    let side = (room.width / columns).min(room.height / rows).min(68.0);
    for (row, abreast) in pieces.chunks(columns as usize).enumerate() {
        for (column, piece) in abreast.iter().enumerate() {
            let (x, y) = room.middle();
            let x = x + (column as f64 - (abreast.len() - 1) as f64 / 2.0) * room.width / columns;
            let y = y + (row as f64 - (rows - 1.0) / 2.0) * side;
            token(drawing, piece, Area::around((x, y), side - 3.0, side - 3.0));
        }
    }
}

/// A piece that can be chosen is a counter. Any other is its bare sign, over its name if it has the room.
fn token(drawing: &mut Drawing, piece: &Piece, area: Area) {
    let (tone, (x, y), side) = (piece.sign.tone, area.middle(), area.width);
    let Some(word) = &piece.word else {
        let name = piece.name.filter(|_| side > 60.0);
        let rise = if name.is_some() { 9.0 } else { 0.0 };
        drawing.text(format!("prize {tone:?}"), (x, y - rise), side * 0.8, &piece.sign.text);
        name.into_iter().for_each(|name| drawing.text(format!("{tone:?}"), (x, y + 26.0), 17.0, name));
        return;
    };
    let radius = (side / 2.0).round();
    let disc = format!(
        "M{:.0} {y:.0}a{radius} {radius} 0 1 0 {1} 0a{radius} {radius} 0 1 0-{1} 0",
        x - radius,
        2.0 * radius
    );
    drawing.path(format!("counter {tone:?} piece-{word}"), disc);
    let (name, borne) =
        piece.sign.text.split_at(piece.sign.text.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
    drawing.text("on", (x, y), (side * 0.46).min(side * 0.8 / breadth(name)), name);
    if !borne.is_empty() {
        drawing.text("prize Accent", (x + side * 0.38, y - side * 0.34), side * 0.66, borne);
    }
}

fn square(drawing: &mut Drawing, square: &Square, area: Area, is_dark: bool) {
    let (title, tone) = (&square.title.text, square.title.tone);
    drawing.path(format!("square {tone:?}{}", if is_dark { " dark" } else { "" }), area.rounded(7.0));
    let size = ((area.width - 8.0) / breadth(title)).min(20.0).floor();
    drawing.text(format!("{tone:?}"), (area.middle().0, area.top + TITLE / 2.0 + 2.0), size, title);
    let room = Area {
        left: area.left + 4.0,
        top: area.top + TITLE,
        width: area.width - 8.0,
        height: area.height - TITLE - 4.0,
    };
    pieces(drawing, &square.pieces, room);
}

/// The board, and the spots that got no button on it.
pub fn draw<'a>(grid: &Grid, spots: &'a [Spot]) -> (String, Vec<&'a Spot>) {
    let columns = grid.columns.max(1);
    let size = (columns as f64 * PITCH, grid.squares.len().div_ceil(columns) as f64 * PITCH);
    let cell = |index: usize| (index % columns, index / columns);
    let middle = |index: usize| ((cell(index).0 as f64 + 0.5) * PITCH, (cell(index).1 as f64 + 0.5) * PITCH);
    let mut drawing = Drawing::new("grid", "The board", size);
    // Links show in the gaps between the squares. The legend lists those whose squares do not touch.
    let touch =
        |(a, b): &&(usize, usize)| cell(*a).0.abs_diff(cell(*b).0).max(cell(*a).1.abs_diff(cell(*b).1)) == 1;
    drawing.path(
        "bridge",
        grid.links.iter().filter(touch).map(|(a, b)| line([middle(*a), middle(*b)])).collect(),
    );
    let side = PITCH - if grid.links.is_empty() { 4.0 } else { 16.0 };
    for (index, own) in grid.squares.iter().enumerate() {
        square(
            &mut drawing,
            own,
            Area::around(middle(index), side, side),
            (cell(index).0 + cell(index).1) % 2 == 1,
        );
    }
    let mut place = |spot: &'a Spot| {
        spot.index < grid.squares.len() && drawing.button(Area::around(middle(spot.index), side, side), spot)
    };
    let elsewhere = spots.iter().filter(|spot| !place(spot)).collect();
    (html(&drawing), elsewhere)
}
