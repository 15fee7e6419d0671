//! A board game's map as SVG, with a legend, and on a phone with a button on each place that can be chosen.
//!
//! `grid` draws a board of squares. `atlas` draws a `window` on a land: the `ground`, and the `signs` that stand on it.

mod atlas;
mod drawing;
mod grid;
mod ground;
mod signs;
mod window;

use askama::Template;

use super::rows::html;
use crate::engine::view::{Map, Span, Tone};

/// A place that a tap chooses. It becomes a submit button, which sends `field=value` with the form whose id is `form`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    /// An index into a grid's squares, or into the places of an atlas's geography.
    pub index: usize,
    pub field: String,
    pub value: String,
    /// What the button is called, such as "Ride to York".
    pub label: String,
    pub form: String,
}

#[derive(Template)]
#[template(path = "table/map.html", config = "assets/templates/askama.toml")]
struct Figure<'a> {
    views: Vec<String>,
    /// The spots that have no room on the map.
    elsewhere: Vec<&'a Spot>,
    /// Each sign as SVG, and its meaning.
    legend: Vec<(String, Span)>,
}

fn legend(map: &Map) -> Vec<(String, Span)> {
    match map {
        Map::Grid(grid) => grid.legend.full.iter().map(|words| (String::new(), words.clone())).collect(),
        Map::Atlas(atlas) => {
            atlas.legend.iter().map(|(sign, meaning)| (signs::key(sign), Tone::Plain.span(meaning))).collect()
        }
    }
}

/// A `<div class="map">` for a phone: a whole grid, or the land around the one whom an atlas follows.
///
/// Every spot gets exactly one button. One that is out of sight, or has no room for a thumb, is listed under the map.
pub fn tappable(map: &Map, spots: &[Spot]) -> String {
    let (view, elsewhere) = match map {
        Map::Grid(grid) => grid::draw(grid, spots),
        Map::Atlas(atlas) => atlas::in_hand(atlas, spots),
    };
    html(&Figure { views: vec![view], elsewhere, legend: legend(map) })
}

/// A `<div class="map">` for a large screen, on which an atlas shows the whole land beside the close view.
pub fn large(map: &Map) -> String {
    let views = match map {
        Map::Grid(grid) => vec![grid::draw(grid, &[]).0],
        Map::Atlas(atlas) => atlas::on_wall(atlas).into(),
    };
    html(&Figure { views, elsewhere: Vec::new(), legend: legend(map) })
}
