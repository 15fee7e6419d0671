//! Views of an atlas: the whole land with its kingdoms, and a close view with the names of its places.
//!
//! Names are written in the order in which they matter, each where it covers nothing, or else not at all.

use super::drawing::{Area, At, Drawing, Shape, breadth, line};
use super::signs::{self, MARKER};
use super::{Spot, ground};
use crate::engine::view::{Atlas, Geography, Point, Terrain};
use crate::web::pages::rows::html;

/// The size of a phone's view. A unit is about a pixel on a screen of 360.
const HAND: At = (330.0, 420.0);
/// The side of a button on it.
const THUMB: f64 = 44.0;
/// The sizes of the two views of a large screen.
const WHOLE: At = (340.0, 520.0);
const CLOSE: At = (420.0, 520.0);
/// The least and the greatest length of a usual link in a close view.
const LINK: (f64, f64) = (62.0, 84.0);

/// The part of the world that one view shows.
#[derive(Clone, Copy)]
struct Window {
    size: At,
    /// Hundredths of a degree north and east.
    centre: (f64, f64),
    /// Units to a hundredth of a degree east, and to one north.
    scale: At,
}

impl Window {
    /// The closest view that has these corners at least `margin` inside it.
    fn fitting(
        geography: &Geography,
        [(south, west), (north, east)]: [Point; 2],
        size: At,
        margin: f64,
    ) -> Self {
        let across = (size.0 - 2.0 * margin) / f64::from(east - west).max(1.0) / geography.squeeze;
        let down = across.min((size.1 - 2.0 * margin) / f64::from(north - south).max(1.0));
        let centre = (f64::from(north + south) / 2.0, f64::from(east + west) / 2.0);
        Self { size, centre, scale: (down * geography.squeeze, down) }
    }

    /// A close view that has as many of the `wanted` places as it can, and always the one whom the atlas follows.
    fn close(atlas: &Atlas, wanted: impl Iterator<Item = usize>, size: At) -> Self {
        let geography = &atlas.geography;
        let here = geography.places[atlas.here].point;
        let widen = |[low, high]: [Point; 2], (north, east): Point| {
            [(low.0.min(north), low.1.min(east)), (high.0.max(north), high.1.max(east))]
        };
        let corners =
            wanted.filter_map(|place| Some(geography.places.get(place)?.point)).fold([here; 2], widen);
        let Self { centre, scale, .. } = Self::fitting(geography, corners, size, THUMB * 0.8);
        let down = scale.1.clamp(LINK.0 / geography.usual_link, LINK.1 / geography.usual_link);
        let scale = (down * geography.squeeze, down);
        let near =
            |centre: f64, here: i32, most: f64| centre.clamp(f64::from(here) - most, f64::from(here) + most);
        let centre =
            (near(centre.0, here.0, size.1 * 0.3 / scale.1), near(centre.1, here.1, size.0 * 0.3 / scale.0));
        Self { size, centre, scale }
    }

    fn project(&self, (north, east): Point) -> At {
        (
            self.size.0 / 2.0 + (f64::from(east) - self.centre.1) * self.scale.0,
            self.size.1 / 2.0 + (self.centre.0 - f64::from(north)) * self.scale.1,
        )
    }

    fn area(&self) -> Area {
        Area { left: 0.0, top: 0.0, width: self.size.0, height: self.size.1 }
    }

    /// What puts the ground under it.
    fn transform(&self) -> String {
        let (x, y) = self.project((0, 0));
        format!(r#"transform="matrix({:.5} 0 0 {:.5} {x:.1} {y:.1})""#, self.scale.0, self.scale.1)
    }
}

/// A view that is being drawn.
struct View<'a> {
    atlas: &'a Atlas,
    window: Window,
    drawing: Drawing<'a>,
    /// Where each place is drawn.
    points: Vec<At>,
    /// What a name must not cover.
    taken: Vec<Area>,
}

impl<'a> View<'a> {
    fn new(atlas: &'a Atlas, class: &'static str, window: Window, ground: String) -> Self {
        let mut drawing = Drawing::new(class, &atlas.geography.name, window.size);
        drawing.shapes.push(Shape::Markup(ground));
        let points = atlas.geography.places.iter().map(|place| window.project(place.point)).collect();
        Self { atlas, window, drawing, points, taken: Vec::new() }
    }

    /// A place beyond the map is shown only while somebody is there.
    fn shows(&self, place: usize) -> bool {
        let is_there = self.atlas.geography.places[place].terrain != Terrain::Beyond
            || self.atlas.markers.iter().any(|marker| marker.place == place);
        is_there && self.window.area().holds(&Area::around(self.points[place], 12.0, 12.0))
    }

    fn covered(&self, area: &Area) -> f64 {
        self.taken.iter().map(|other| other.overlap(area)).sum()
    }

    /// Writes a name at the first of the offsets where it has room. One that is `needed` takes the least crowded.
    fn name(&mut self, class: &str, (x, y): At, size: f64, text: &str, offsets: &[At], is_needed: bool) {
        let (width, height) = (breadth(text) * size, size * 1.05);
        let inside =
            |middle: f64, own: f64, room: f64| middle.min(room - own / 2.0 - 2.0).max(own / 2.0 + 2.0);
        let area = |(across, down): &At| {
            let (x, y) = (x + across * (width / 2.0 + 9.0), y + down * (height / 2.0 + 8.0));
            Area::around(
                (inside(x, width, self.window.size.0), inside(y, height, self.window.size.1)),
                width,
                height,
            )
        };
        let areas = offsets.iter().map(area).map(|area| (self.covered(&area), area));
        let best = areas.min_by(|one, other| one.0.total_cmp(&other.0));
        if let Some((_, area)) = best.filter(|(covered, _)| is_needed || *covered == 0.0) {
            self.drawing.text(class, area.middle(), size, text);
            self.taken.push(area);
        }
    }

    fn route(&mut self) {
        let stops = [&self.atlas.here].into_iter().chain(&self.atlas.route).map(|place| self.points[*place]);
        if !self.atlas.route.is_empty() {
            self.drawing.path(format!("route {:?}", self.atlas.tone), line(stops));
        }
    }

    /// Finds room for each marker at or near its place, and keeps names off it. They are drawn last, over all else.
    fn seat_markers(&mut self, is_close: bool) -> Vec<(usize, At)> {
        const AROUND: [At; 9] = [
            (0.0, 0.0),
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.0, -1.0),
            (1.0, -1.0),
            (-1.0, -1.0),
            (0.0, 1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
        ];
        let mut seats = Vec::new();
        for (index, marker) in self.atlas.markers.iter().enumerate() {
            if if is_close { !self.shows(marker.place) } else { marker.short_sign.is_empty() } {
                continue;
            }
            let ((x, y), (width, height)) = (self.points[marker.place], self.window.size);
            let (x, y) = (x.clamp(MARKER, width - MARKER), y.clamp(MARKER, height - MARKER));
            let areas = AROUND.map(|(across, down)| {
                Area::around((x + across * MARKER, y + down * MARKER), MARKER - 1.0, MARKER - 1.0)
            });
            let area = areas.into_iter().find(|area| self.covered(area) == 0.0).unwrap_or(areas[0]);
            self.taken.push(area);
            seats.push((index, area.middle()));
        }
        seats
    }

    fn finish(mut self, seats: &[(usize, At)]) -> String {
        for (index, at) in seats.iter().rev() {
            signs::marker(&mut self.drawing, &self.atlas.markers[*index].sign, *at);
        }
        html(&self.drawing)
    }

    /// Gives each spot a button, and moves its place a little if that makes room. It returns those that got none.
    fn lay_buttons(&mut self, spots: &'a [Spot]) -> Vec<&'a Spot> {
        let mut nudges: Vec<(i32, i32)> =
            (-5..=5).flat_map(|x| (-5..=5).map(move |y| (x * 6, y * 6))).collect();
        nudges.sort_by_key(|(x, y)| x * x + y * y);
        let mut lay = |spot: &'a Spot| {
            let is_first = self.drawing.buttons.iter().all(|(_, other)| other.index != spot.index);
            let Some((x, y)) = self.points.get(spot.index).copied().filter(|_| is_first) else {
                return false;
            };
            let area = |(across, down): &(i32, i32)| {
                Area::around((x.round() + f64::from(*across), y.round() + f64::from(*down)), THUMB, THUMB)
            };
            let found = nudges
                .iter()
                .map(area)
                .find(|area| self.window.area().holds(area) && self.drawing.button(*area, spot));
            found.inspect(|area| self.points[spot.index] = area.middle()).is_some()
        };
        spots.iter().filter(|spot| !lay(spot)).collect()
    }

    fn links(&mut self) {
        let (atlas, places) = (self.atlas, &self.atlas.geography.places);
        // A sea joins so many shores that its links are drawn only for one who can sail along them.
        let is_shown = |(from, to): &&(usize, usize)| {
            (self.shows(*from) || self.shows(*to))
                && [from, to].iter().all(|end| places[**end].terrain != Terrain::Sea)
        };
        let link = |from: usize, to: usize| line([self.points[from], self.points[to]]);
        let all = atlas.geography.links.iter().filter(is_shown).map(|(from, to)| link(*from, *to)).collect();
        let near = atlas.next.iter().map(|to| link(atlas.here, *to)).collect();
        self.drawing.path("way", all);
        self.drawing.path("way near", near);
    }

    fn close(mut self) -> String {
        const BESIDE: [At; 8] = [
            (0.0, 1.0),
            (0.0, -1.0),
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.0, 1.4),
            (0.0, -1.4),
            (1.2, 0.0),
            (-1.2, 0.0),
        ];
        let (atlas, places) = (self.atlas, &self.atlas.geography.places);
        self.links();
        self.route();
        let seats = self.seat_markers(true);
        let mut shown: Vec<usize> = (0..places.len()).filter(|place| self.shows(*place)).collect();
        for place in &shown {
            let (x, y) = self.points[*place];
            if atlas.reach.contains(place) {
                self.drawing.path("reach", format!("M{x:.0} {y:.0}m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0"));
            }
            signs::place(&mut self.drawing, places[*place].sign, (x, y));
            self.taken.extend((!places[*place].sign.is_empty()).then(|| Area::around((x, y), 13.0, 13.0)));
        }
        let tappable: Vec<usize> = self.drawing.buttons.iter().map(|(_, spot)| spot.index).collect();
        let is_needed = |place: &usize| {
            *place == atlas.here
                || [&atlas.next, &atlas.route, &tappable].iter().any(|own| own.contains(place))
        };
        shown.sort_by_key(|place| {
            (*place != atlas.here, !is_needed(place), !atlas.reach.contains(place), places[*place].terrain)
        });
        for index in shown {
            let place = &places[index];
            let (class, size) = match place.terrain {
                Terrain::Sea | Terrain::River => ("wet", 12.0),
                Terrain::Country | Terrain::Beyond => ("", 11.0),
                _ => ("", 12.0),
            };
            let class = format!("{class}{}", if is_needed(&index) { " needed" } else { "" });
            self.name(class.trim_start(), self.points[index], size, &place.name, &BESIDE, is_needed(&index));
        }
        self.finish(&seats)
    }

    fn whole(mut self, close: &Window) -> String {
        const NEAR: [At; 7] =
            [(0.0, 0.0), (0.0, 0.6), (0.0, -0.6), (-0.5, 0.0), (0.5, 0.0), (0.0, 1.3), (0.0, -1.3)];
        let geography = &self.atlas.geography;
        let middle = self.window.project((close.centre.0 as i32, close.centre.1 as i32));
        let shrink = self.window.scale.1 / close.scale.1;
        self.drawing
            .path("frame", Area::around(middle, close.size.0 * shrink, close.size.1 * shrink).rounded(3.0));
        self.route();
        let seats = self.seat_markers(false);
        for kingdom in &geography.kingdoms {
            self.name("kingdom", self.window.project(kingdom.point), 12.0, &kingdom.name, &NEAR, false);
        }
        for (index, place) in geography.places.iter().enumerate() {
            if matches!(place.terrain, Terrain::Sea | Terrain::Beyond) && self.shows(index) {
                self.name("wet", self.points[index], 11.0, &place.name, &NEAR, false);
            }
        }
        self.finish(&seats)
    }
}

/// A phone's view, and the spots that got no button on it.
pub fn in_hand<'a>(atlas: &'a Atlas, spots: &'a [Spot]) -> (String, Vec<&'a Spot>) {
    let wanted = spots.iter().map(|spot| spot.index).chain(atlas.next.iter().copied());
    let window = Window::close(atlas, wanted, HAND);
    let ground = format!("<g {}>{}</g>", window.transform(), ground::of(&atlas.geography));
    let mut view = View::new(atlas, "atlas", window, ground);
    let elsewhere = view.lay_buttons(spots);
    (view.close(), elsewhere)
}

/// The whole land and the close view. The second borrows its ground from the first.
pub fn on_wall(atlas: &Atlas) -> [String; 2] {
    let geography = &atlas.geography;
    let whole = Window::fitting(geography, geography.bounds, WHOLE, 10.0);
    let close = Window::close(atlas, atlas.next.iter().chain(&atlas.reach).copied(), CLOSE);
    let ground = format!(r#"<g {}><g id="ground">{}</g></g>"#, whole.transform(), ground::of(geography));
    let borrowed = format!(r##"<use href="#ground" {}/>"##, close.transform());
    [
        View::new(atlas, "atlas whole", whole, ground).whole(&close),
        View::new(atlas, "atlas", close, borrowed).close(),
    ]
}
