//! The part of an atlas that play does not change: coasts, kingdoms, woods and rivers. It is drawn once, in hundredths
//! of a degree, and each view scales it.

use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};

use crate::engine::view::{Geography, Kingdom, Place, Point, Terrain};

/// A path that gives each point as the step from the last, which takes half the bytes.
fn steps(points: &[Point]) -> String {
    let Some((north, east)) = points.first() else { return String::new() };
    let mut path = format!("M{east} {}l0 0", -north);
    for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
        let _ = write!(path, " {} {}", pair[1].1 - pair[0].1, pair[0].0 - pair[1].0);
    }
    path.replace("l0 0 ", "l").replace(" -", "-")
}

fn draw(geography: &Geography) -> String {
    let path = |class: &str, steps: String| match steps.is_empty() {
        true => String::new(),
        false => format!(r#"<path class="{class}" d="{steps}"/>"#),
    };
    let regions = |fits: &dyn Fn(&Place) -> bool| -> String {
        let own = geography.regions.iter().filter(|region| fits(&geography.places[region.place]));
        own.map(|region| steps(&region.outline) + "z").collect()
    };
    let coasts: String = geography.coasts.iter().map(|coast| steps(coast) + "z").collect();
    let mut svg = path("shallows", coasts.clone()) + &path("land", coasts.clone());
    for tint in 0..Kingdom::TINTS {
        let has_tint = |place: &Place| {
            !matches!(place.terrain, Terrain::Forest | Terrain::Marsh)
                && place.kingdom.is_some_and(|kingdom| usize::from(geography.kingdoms[kingdom].tint) == tint)
        };
        svg += &path(&format!("realm tint{tint}"), regions(&has_tint));
    }
    svg += &path("wood", regions(&|place| place.terrain == Terrain::Forest));
    svg += &path("marsh", regions(&|place| place.terrain == Terrain::Marsh));
    svg += &path("river", geography.places.iter().map(|place| steps(&place.course)).collect());
    svg + &path("coast", coasts)
}

/// The paths of the ground, with east to the right and north at the top.
pub fn of(geography: &Arc<Geography>) -> String {
    static LAST: Mutex<Option<(Arc<Geography>, String)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(known, _)| !Arc::ptr_eq(known, geography));
    last.get_or_insert_with(|| (Arc::clone(geography), draw(geography))).1.clone()
}
