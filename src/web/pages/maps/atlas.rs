//! Views of an atlas: the whole land with its kingdoms, and a close view with the names of its places.
//!
//! Names are written in the order in which they matter, each where it covers nothing, or else not at all.

use super::drawing::{Area, At, Drawing, Shape, breadth, line};
use super::signs::{self, MARKER};
use super::window::Window;
use super::{Spot, ground};
use crate::engine::view::{Atlas, Terrain};
use crate::web::pages::rows::html;

/// The size of a phone's view. A unit is about a pixel on a screen of 360.
const HAND: At = (330.0, 440.0);
/// The height of a button on it, and its least width.
const THUMB: f64 = 44.0;
/// The size of the name on a button.
const CARD: f64 = 12.0;
/// The sizes of the two views of a large screen.
const WHOLE: At = (310.0, 480.0);
const CLOSE: At = (380.0, 470.0);

/// A view that is being drawn.
struct View<'a> {
    atlas: &'a Atlas,
    window: Window,
    drawing: Drawing<'a>,
    /// Where each place is drawn.
    points: Vec<At>,
    /// What a name must not cover.
    taken: Vec<Area>,
    /// The places that can be tapped, each with the card that bears its sign and name.
    cards: Vec<(usize, Area)>,
}

impl<'a> View<'a> {
    fn new(atlas: &'a Atlas, class: &'static str, window: Window, ground: String) -> Self {
        let mut drawing = Drawing::new(class, &atlas.geography.name, window.size);
        drawing.shapes.push(Shape::Markup(ground));
        let points = atlas.geography.places.iter().map(|place| window.project(place.point)).collect();
        Self { atlas, window, drawing, points, taken: Vec::new(), cards: Vec::new() }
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
            self.taken.extend(signs::caption(&marker.sign, area.middle()));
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

    /// Finds room for a place's card, at the place or a little off it, and moves the place there.
    fn card(&mut self, place: usize) -> Option<Area> {
        if let Some((_, card)) = self.cards.iter().find(|(own, _)| *own == place) {
            return Some(*card);
        }
        let width = (breadth(&self.atlas.geography.places.get(place)?.name) * CARD / 2.0 + 5.0).round() * 2.0;
        let ((x, y), here) = (self.points[place], Area::around(self.points[self.atlas.here], MARKER, MARKER));
        let is_free = |card: &Area| {
            self.window.area().holds(card)
                && (place == self.atlas.here || here.overlap(card) == 0.0)
                && self.cards.iter().all(|(_, other)| other.overlap(card) == 0.0)
        };
        let nudges = (-6..=6).flat_map(|across| (-6..=6).map(move |down| (across * 6, down * 6)));
        let nudged = |(across, down): (i32, i32)| {
            let middle = (x.round() + f64::from(across), y.round() + f64::from(down));
            (across * across + down * down, Area::around(middle, width.max(THUMB), THUMB))
        };
        let (_, card) = nudges.map(nudged).filter(|(_, card)| is_free(card)).min_by_key(|(far, _)| *far)?;
        let (x, y) = card.middle();
        self.points[place] = (x, y - 8.0);
        self.taken.push(Area::around((x, y + 11.0), card.width, CARD));
        self.cards.push((place, card));
        Some(card)
    }

    /// Gives each spot a button over its place's card, the nearest first. It returns those that got none.
    fn lay_buttons(&mut self, spots: &'a [Spot]) -> Vec<&'a Spot> {
        let mut spots: Vec<&Spot> = spots.iter().collect();
        spots.sort_by_key(|spot| !self.atlas.next.contains(&spot.index));
        spots.retain(|spot| !self.card(spot.index).is_some_and(|card| self.drawing.button(card, spot)));
        spots
    }

    /// Draws the cards, and keeps other places' signs and names off them.
    fn draw_cards(&mut self) {
        for (index, card) in &self.cards {
            let (place, (x, y)) = (&self.atlas.geography.places[*index], card.middle());
            self.drawing.path("card", Area::around((x, y), card.width - 3.0, card.height - 5.0).rounded(7.0));
            signs::place(
                &mut self.drawing,
                if place.sign.is_empty() { "~" } else { place.sign },
                (x, y - 8.0),
            );
            self.drawing.text("", (x, y + 9.0), CARD, &place.name);
            self.taken.push(*card);
        }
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
        self.draw_cards();
        let is_covered = |place: usize| {
            let sign = Area::around(self.points[place], 8.0, 8.0);
            place != atlas.here && self.cards.iter().any(|(_, card)| card.overlap(&sign) > 0.0)
        };
        let mut shown: Vec<usize> =
            (0..places.len()).filter(|place| self.shows(*place) && !is_covered(*place)).collect();
        shown.retain(|place| self.cards.iter().all(|(own, _)| own != place));
        for place in &shown {
            let (x, y) = self.points[*place];
            if atlas.reach.contains(place) {
                self.drawing.path("reach", format!("M{x:.0} {y:.0}m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0"));
            }
            signs::place(&mut self.drawing, places[*place].sign, (x, y));
            self.taken.extend((!places[*place].sign.is_empty()).then(|| Area::around((x, y), 13.0, 13.0)));
        }
        let is_needed =
            |place: &usize| *place == atlas.here || atlas.next.contains(place) || atlas.route.contains(place);
        // A name that is forced in might cover a card's.
        let may_crowd = self.cards.is_empty();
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
            self.name(
                class.trim_start(),
                self.points[index],
                size,
                &place.name,
                &BESIDE,
                may_crowd && is_needed(&index),
            );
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
