//! Choosing the part of an atlas that a view shows, and projecting points into it.

use super::drawing::{Area, At};
use crate::engine::view::{Atlas, Geography, Point};

/// The room that a close view leaves for the names of its outermost places.
const MARGIN: f64 = 36.0;
/// The least and the greatest length of a usual link in a close view.
const LINK: (f64, f64) = (78.0, 112.0);

/// The part of the world that one view shows.
#[derive(Clone, Copy)]
pub struct Window {
    pub size: At,
    /// Hundredths of a degree north and east.
    pub centre: (f64, f64),
    /// Units to a hundredth of a degree east, and to one north.
    pub scale: At,
}

impl Window {
    /// The closest view that has these corners at least `margin` inside it.
    pub fn fitting(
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
    pub fn close(atlas: &Atlas, wanted: impl Iterator<Item = usize>, size: At) -> Self {
        let geography = &atlas.geography;
        let here = geography.places[atlas.here].point;
        let widen = |[low, high]: [Point; 2], (north, east): Point| {
            [(low.0.min(north), low.1.min(east)), (high.0.max(north), high.1.max(east))]
        };
        let corners =
            wanted.filter_map(|place| Some(geography.places.get(place)?.point)).fold([here; 2], widen);
        let Self { centre, scale, .. } = Self::fitting(geography, corners, size, MARGIN);
        let down = scale.1.clamp(LINK.0 / geography.usual_link, LINK.1 / geography.usual_link);
        let scale = (down * geography.squeeze, down);
        let near =
            |centre: f64, here: i32, most: f64| centre.clamp(f64::from(here) - most, f64::from(here) + most);
        let centre =
            (near(centre.0, here.0, size.1 * 0.3 / scale.1), near(centre.1, here.1, size.0 * 0.3 / scale.0));
        Self { size, centre, scale }
    }

    pub fn project(&self, (north, east): Point) -> At {
        (
            self.size.0 / 2.0 + (f64::from(east) - self.centre.1) * self.scale.0,
            self.size.1 / 2.0 + (self.centre.0 - f64::from(north)) * self.scale.1,
        )
    }

    pub fn area(&self) -> Area {
        Area { left: 0.0, top: 0.0, width: self.size.0, height: self.size.1 }
    }

    /// What puts the ground under it.
    pub fn transform(&self) -> String {
        let (x, y) = self.project((0, 0));
        format!(r#"transform="matrix({:.5} 0 0 {:.5} {x:.1} {y:.1})""#, self.scale.0, self.scale.1)
    }
}
