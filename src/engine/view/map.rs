//! A board game's map as data. `layout` draws it in cells, and another front end can draw it in its own way.

use std::sync::Arc;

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
    /// The pairs of squares that are joined. It is empty where all that share an edge are, and no others.
    pub links: Vec<(usize, usize)>,
    pub legend: Legend,
}

/// Who the pieces are, in full and for where room is short.
#[derive(Clone, Debug, PartialEq)]
pub struct Legend {
    pub full: Vec<Span>,
    pub short: Vec<Span>,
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

/// A land with its seas, and what stands on it now. Places are given by their indices in the geography.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    /// It is the same allocation for as long as the map is the same, so what is drawn from it can be cached.
    pub geography: Arc<Geography>,
    /// Where the one whom the map follows stands.
    pub here: usize,
    /// His colour.
    pub tone: Tone,
    /// The places that are one move away.
    pub next: Vec<usize>,
    /// The places that he can get to this turn.
    pub reach: Vec<usize>,
    /// The places on his way, in order, without `here`.
    pub route: Vec<usize>,
    /// The most important first.
    pub markers: Vec<Marker>,
    /// Signs with their meanings, the most needed first.
    pub legend: Vec<(Span, String)>,
}

impl Atlas {
    /// The dots of which a link and the route are drawn, and by which the legend shows them.
    pub const LINK: &str = "·";
    pub const ROUTE: &str = "•";

    /// The word that chooses a place or a marker in a form. The markers are counted after the places.
    pub fn word(&self, spot: usize) -> Option<&String> {
        let places = self.geography.places.iter().map(|place| &place.word);
        places.chain(self.markers.iter().map(|marker| &marker.word)).nth(spot)
    }
}

/// Someone or something that stands at a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// The word that chooses where it stands in a form.
    pub word: String,
    pub place: usize,
    pub sign: Span,
    /// What stands for it on a small map of the whole land. Without one, it is shown only from close by.
    pub short_sign: String,
}

/// The part of an atlas that play does not change.
#[derive(Debug, PartialEq)]
pub struct Geography {
    pub name: String,
    /// The south-west and north-east corners of the main island.
    pub home: [Point; 2],
    /// The same corners of the main island together with every place.
    pub bounds: [Point; 2],
    /// The length of a degree east, in degrees north.
    pub squeeze: f64,
    /// The median length of a link, in hundredths of a degree north.
    pub usual_link: f64,
    /// The outline of each land mass.
    pub coasts: Vec<Vec<Point>>,
    pub kingdoms: Vec<Kingdom>,
    pub places: Vec<Place>,
    /// They cover the land, and later ones lie over earlier ones.
    pub regions: Vec<Region>,
    /// Each pair of places that join, once.
    pub links: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kingdom {
    pub name: String,
    /// The middle of its name.
    pub point: Point,
    /// Which colour it has, below [`Self::TINTS`]. Those with the same tint lie far apart.
    pub tint: u8,
}

impl Kingdom {
    pub const TINTS: usize = 6;
}

/// In the order in which places are named when room is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terrain {
    Country,
    Sea,
    Settlement,
    Forest,
    Marsh,
    River,
    /// Somewhere off the map, which is shown only while a marker is there.
    Beyond,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The word that chooses it in a form.
    pub word: String,
    /// What is written beside its sign.
    pub name: String,
    pub sign: &'static str,
    pub terrain: Terrain,
    /// An index into the kingdoms.
    pub kingdom: Option<usize>,
    pub point: Point,
    /// The line of a river, if the map gives one.
    pub course: Vec<Point>,
}

/// A polygon of land that has the terrain and kingdom of a place. It is filled by the even-odd rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub place: usize,
    pub outline: Vec<Point>,
}
