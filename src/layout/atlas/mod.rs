//! Laying an atlas out in cells: the whole land beside a close view, over a legend.
//!
//! The ground and the names of a view depend only on the geography and the window, and are cached. Markers, and the
//! names of places that matter only now, go into the room that is left. The close view moves by half of itself.

mod ground;
mod lettering;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub use self::ground::{Ground, Pixel, Window};
use self::lettering::Lettering;
pub use self::lettering::{Ink, Label};
use super::map::{Drawing, Size};
use super::{Strip, blank, width};
use crate::engine::view::{Atlas, Geography, Point, Terrain, Tone};

/// The size at which an atlas is printed as text.
pub const PRINTED: Size = Size { rank: 0, width: 76, height: 22 };
/// An island that is narrower than this has only its markers on it.
const DETAILED_ISLAND: usize = 20;
/// An island of this width has room for its kingdoms' names.
const NAMED_ISLAND: usize = 32;
/// A close view that is narrower than this names only what matters most.
const DETAILED_CLOSE: usize = 36;
/// From this height the views have room for the lands overseas and for every link.
const TALL: usize = 24;

pub struct Picture {
    pub island: View,
    pub close: View,
    /// These lines go under the views.
    pub legend: Vec<Strip>,
}

pub struct View {
    /// Its first column in the picture.
    pub left: usize,
    pub window: Window,
    pub pixels: Rc<Vec<Vec<Pixel>>>,
    /// The topmost last.
    pub strokes: Vec<Stroke>,
    pub labels: Vec<Label>,
}

pub struct Stroke {
    pub from: Point,
    pub to: Point,
    pub ink: Ink,
}

/// How the reader has asked to see an atlas.
#[derive(Clone, Copy, Default)]
pub struct Framing {
    /// The whole legend is shown, and not only its first lines.
    pub is_whole: bool,
    /// The steps north and east by which the close view has been moved away from the one whom it follows.
    pub pan: (i32, i32),
}

/// The size of the map in a pane that has this much room inside it, and a panel to show as well.
pub fn fitting(width: usize, height: usize) -> Size {
    let width = if width < 52 { width.min(38) } else { width.min(140) };
    Size { rank: 0, width, height: height.saturating_sub((height / 3).clamp(7, 11)) }
}

pub fn lay(atlas: &Atlas, width: usize, height: usize, framing: Framing) -> Picture {
    let lines = if framing.is_whole { height / 4 } else { (height / 10).min(2) };
    let legend = legend(atlas, width, lines);
    let height = height - legend.len();
    let whole = island_window(&atlas.geography, width * 2 / 5, height);
    let left = (whole.width + 1).min(width);
    let near = close_window(atlas, width - left, height, framing.pan);
    Picture { island: island(atlas, whole, near), close: close(atlas, near, left), legend }
}

/// As many of the legend's entries as fit, in their order.
fn legend(atlas: &Atlas, room: usize, most: usize) -> Vec<Strip> {
    let mut lines: Vec<Strip> = Vec::new();
    let gap = if room < 50 { 1 } else { 2 };
    for (sign, meaning) in &atlas.legend {
        let entry = vec![sign.clone(), Tone::Dim.span(format!(" {meaning}"))];
        let has_room = lines.len() < most;
        match lines.last_mut().filter(|line| width(line) + gap + width(&entry) < room) {
            Some(line) => line.extend([vec![blank(gap)], entry].concat()),
            None if has_room => lines.push([vec![blank(1)], entry].concat()),
            None => {}
        }
    }
    lines.iter().map(|line| super::fit(line, room)).collect()
}

/// A short view shows the home island alone, so that its shape can still be made out.
fn island_window(geography: &Geography, widest: usize, height: usize) -> Window {
    let [(south, west), (north, east)] = if height < TALL { geography.home } else { geography.bounds };
    let tall = f64::from(north - south).max(1.0) * 1.04;
    let wide = f64::from(east - west).max(1.0) * 1.06 * geography.squeeze;
    // A cell is twice as tall as it is wide.
    let rows = (height.max(1) as f64 / tall).min(widest.max(1) as f64 / wide / 2.0);
    Window {
        width: ((wide * rows * 2.0).ceil() as usize).min(widest),
        height,
        centre: (f64::from(north + south) / 2.0, f64::from(east + west) / 2.0),
        scale: (rows, rows * 2.0 * geography.squeeze),
    }
}

fn close_window(atlas: &Atlas, width: usize, height: usize, pan: (i32, i32)) -> Window {
    let geography = &atlas.geography;
    // A tall view draws every link, and comes closer so that they can be told apart.
    let links_across = if height >= TALL { 3.4 } else { 4.4 };
    let columns_to_a_link = (width.min(height * 4) as f64 / links_across).clamp(8.0, 20.0);
    let across = columns_to_a_link / geography.usual_link;
    // The view is squashed a little, because names need more room across than down.
    let scale = (across * 0.45, across * geography.squeeze);
    let snap = |far: i32, cells: usize, scale: f64, pan: i32| {
        let step = (cells / 2).max(1) as f64 / scale;
        ((f64::from(far) / step).round() + f64::from(pan)) * step
    };
    let (north, east) = geography.places[atlas.here].point;
    let centre = (snap(north, height, scale.0, pan.0), snap(east, width, scale.1, pan.1));
    Window { width, height, centre, scale }
}

/// What a view shows wherever the markers are.
#[derive(Clone)]
struct Backdrop {
    geography: Arc<Geography>,
    window: Window,
    is_close: bool,
    pixels: Rc<Vec<Vec<Pixel>>>,
    lettering: Lettering,
}

fn backdrop(geography: &Arc<Geography>, window: Window, is_close: bool) -> Backdrop {
    const KEPT: usize = 12;
    thread_local! {
        static RECENT: RefCell<Vec<Backdrop>> = const { RefCell::new(Vec::new()) };
    }
    let draw = || {
        let is_small = window.width < DETAILED_CLOSE;
        let lettering = match is_close {
            true => Lettering::of_places(geography, window, is_small),
            false if window.width >= NAMED_ISLAND => Lettering::of_kingdoms(geography, window),
            false => Lettering::blank(window),
        };
        let pixels = Rc::new(ground::survey(geography, &window, is_close && !is_small));
        Backdrop { geography: Arc::clone(geography), window, is_close, pixels, lettering }
    };
    RECENT.with_borrow_mut(|recent| {
        let known = recent.iter().position(|old| {
            Arc::ptr_eq(&old.geography, geography) && old.window == window && old.is_close == is_close
        });
        let backdrop = known.map_or_else(draw, |at| recent.remove(at));
        recent.insert(0, backdrop.clone());
        recent.truncate(KEPT);
        backdrop
    })
}

fn stroke(atlas: &Atlas, from: usize, to: usize, ink: Ink) -> Stroke {
    Stroke { from: atlas.geography.places[from].point, to: atlas.geography.places[to].point, ink }
}

fn route(atlas: &Atlas) -> impl Iterator<Item = Stroke> {
    let legs = [&atlas.here].into_iter().chain(&atlas.route).zip(&atlas.route);
    legs.map(|(from, to)| stroke(atlas, *from, *to, Ink::Route(atlas.tone)))
}

fn island(atlas: &Atlas, window: Window, close: Window) -> View {
    let Backdrop { pixels, mut lettering, .. } = backdrop(&atlas.geography, window, false);
    let places = &atlas.geography.places;
    for (marker, spot) in atlas.markers.iter().zip(places.len()..) {
        let sign = if window.width >= NAMED_ISLAND { &marker.sign.text } else { &marker.short_sign };
        if !marker.short_sign.is_empty() {
            let point = places[marker.place].point;
            let text = format!("{sign}{}", window.arrow(point));
            lettering.mark(window.nearest_cell(point), &text, marker.sign.tone, spot);
        }
    }
    let mut strokes = Vec::new();
    if window.width >= NAMED_ISLAND {
        let corners = [(0, 0), (close.width, 0), (close.width, close.height), (0, close.height), (0, 0)];
        let corners = corners.map(|(column, row)| close.point(column, row));
        strokes.extend(corners.windows(2).map(|side| Stroke { from: side[0], to: side[1], ink: Ink::Plain }));
    }
    if window.width >= DETAILED_ISLAND {
        strokes.extend(route(atlas));
    }
    View { left: 0, window, pixels, strokes, labels: lettering.labels }
}

fn close(atlas: &Atlas, window: Window, left: usize) -> View {
    let Backdrop { pixels, mut lettering, .. } = backdrop(&atlas.geography, window, true);
    let places = &atlas.geography.places;
    let in_sight = |place: usize| window.holds(window.cell(places[place].point));
    let markers = atlas.markers.iter().zip(places.len()..).filter(|(marker, _)| in_sight(marker.place));
    let (lesser, greater): (Vec<_>, Vec<_>) = markers.partition(|(marker, _)| marker.short_sign.is_empty());
    for (marker, spot) in &greater {
        lettering.mark(window.cell(places[marker.place].point), &marker.sign.text, marker.sign.tone, *spot);
    }
    let near = || [&atlas.here].into_iter().chain(&atlas.next).filter(|_| in_sight(atlas.here));
    let marked = greater.iter().map(|(marker, _)| &marker.place);
    let wanted: Vec<usize> =
        near().chain(marked.chain(&atlas.route).filter(|place| in_sight(**place))).copied().collect();
    for place in wanted.iter().filter(|place| in_sight(**place)) {
        lettering.reserve(window.cell(places[*place].point));
    }
    wanted.iter().for_each(|place| lettering.insist_on(*place, &places[*place]));
    for (marker, spot) in lesser {
        let cell = window.cell(places[marker.place].point);
        lettering.mark_if_room(cell, &marker.sign.text, marker.sign.tone, spot);
    }

    let mut labels = lettering.labels;
    for label in &mut labels {
        label.ink = match label.spot {
            Some(place) if atlas.route.contains(&place) => Ink::Route(atlas.tone),
            Some(place) if place == atlas.here || atlas.next.contains(&place) => Ink::Near,
            Some(place) if atlas.reach.contains(&place) => Ink::InReach,
            _ => label.ink,
        };
    }
    // A sea joins so many shores that its links are drawn only for one who can sail along them.
    let is_shown = |(from, to): &&(usize, usize)| {
        window.height >= TALL && [from, to].iter().all(|end| places[**end].terrain != Terrain::Sea)
    };
    let links = atlas.geography.links.iter().filter(is_shown);
    let strokes = links
        .map(|(from, to)| stroke(atlas, *from, *to, Ink::Plain))
        .chain(atlas.next.iter().map(|to| stroke(atlas, atlas.here, *to, Ink::Near)))
        .chain(route(atlas))
        .collect();
    View { left, window, pixels, strokes, labels }
}

impl View {
    /// Whether it is an island without names, whose land is solid where there are no colours.
    pub fn is_silhouette(&self) -> bool {
        self.left == 0 && self.window.width < NAMED_ISLAND
    }

    /// What stands for the ground of a cell where there are no colours.
    pub fn shade(&self, column: usize, row: usize) -> char {
        let [upper, lower] = [0, 1].map(|half| self.pixels[2 * row + half][column].ground != Ground::Sea);
        match (self.is_silhouette(), upper, lower) {
            (true, true, true) => '█',
            (true, true, false) => '▀',
            (true, false, true) => '▄',
            (false, false, false) => '░',
            _ => ' ',
        }
    }
}

/// The atlas as plain text, without its lines.
pub fn draw(atlas: &Atlas, size: Size) -> Drawing {
    let picture = lay(atlas, size.width, size.height, Framing { is_whole: true, ..Framing::default() });
    let mut cells = vec![vec![' '; size.width]; picture.close.window.height];
    for view in [&picture.island, &picture.close] {
        for (row, line) in cells.iter_mut().enumerate() {
            (0..view.window.width).for_each(|column| line[view.left + column] = view.shade(column, row));
        }
        for label in &view.labels {
            let own = cells[label.row][view.left + label.column..].iter_mut();
            own.zip(label.text.chars()).for_each(|(cell, letter)| *cell = letter);
        }
    }
    let lines = cells.iter().map(|line| vec![Tone::Plain.span(String::from_iter(line))]);
    Drawing { lines: lines.chain(picture.legend).collect(), ..Drawing::default() }
}
