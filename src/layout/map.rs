//! Drawing a map in terminal cells, at one of a few sizes.

use super::{Strip, atlas, grid};
use crate::engine::view::Map;

/// A map as lines of one width, which are never wrapped.
#[derive(Default)]
pub struct Drawing {
    pub lines: Vec<Strip>,
    /// The topmost last.
    pub spots: Vec<Spot>,
    /// Its last line is only a border, which may be left out to make room.
    pub has_edge: bool,
}

/// A part of a drawing that can be clicked.
pub struct Spot {
    pub column: usize,
    pub row: usize,
    pub width: usize,
    pub height: usize,
    /// Values of choices. A click picks the first that the builder's focused field offers.
    pub words: Vec<String>,
}

/// One of the sizes at which a map can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// 0 is the largest.
    pub rank: usize,
    pub width: usize,
    pub height: usize,
}

/// The largest first. A screen draws an atlas at any size, so this gives only its size as text.
pub fn sizes(map: &Map) -> Vec<Size> {
    match map {
        Map::Grid(board) => grid::sizes(board),
        Map::Atlas(_) => vec![atlas::PRINTED],
    }
}

pub fn draw(map: &Map, size: Size) -> Drawing {
    match map {
        Map::Grid(board) => grid::draw(board, size.rank),
        Map::Atlas(land) => atlas::draw(land, size),
    }
}
