//! A board game's map as data. `layout` draws it in cells, and another front end can draw it in its own way.

use super::{Span, Tone};

#[derive(Clone, Debug, PartialEq)]
pub enum Map {
    Grid(Grid),
    Atlas(Atlas),
}

/// A board of square fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub columns: usize,
    /// Row by row, from the top left.
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Square {
    /// The word that chooses it in a form.
    pub word: String,
    pub title: Span,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The word that chooses it in a form, if it can be chosen.
    pub word: Option<String>,
    pub sign: Span,
    /// What stands for it in a crowd.
    pub short_sign: String,
    /// What it is, to be said when it lies alone.
    pub name: Option<&'static str>,
}

/// Hundredths of a degree north and east.
pub type Point = (i32, i32);

/// Land and sea around one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    pub centre: Point,
    /// The outline of each land mass.
    pub coasts: Vec<Vec<Point>>,
    /// The most important first, since there may not be room to name them all.
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The word that chooses it in a form.
    pub word: String,
    pub point: Point,
    pub label: String,
    /// The signs of whoever and whatever is there. A place that has any is shown even from beyond the map's edge.
    pub tokens: String,
    pub tone: Tone,
}
