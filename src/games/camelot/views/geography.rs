//! The shapes of a map, worked out from its places and coasts.
//!
//! A province has the land that is nearer to it, or to one of its settlements, than to any other on the same island.
//! A forest or marsh is a patch round its point.

use std::f64::consts::TAU;

use crate::engine::view::{self, Geography, Kingdom, Place, Point, Region};
use crate::games::camelot::state::atlas::{Atlas, CAMELOT, Land, Terrain};

/// The kingdom of all the lands that have no king of their own.
const LOGRES: &str = "Logres";
/// The radius of a forest or marsh, in links of the usual length.
const PATCH: f64 = 0.36;

pub fn sign(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Country => "+",
        Terrain::Forest => "♣",
        Terrain::River => "~",
        Terrain::Waste => "≈",
        Terrain::Town => "○",
        Terrain::Castle => "■",
        Terrain::Shrine => "†",
        Terrain::Sea | Terrain::Beyond => "",
    }
}

/// A place's name without a word such as "Castle" that its sign already says.
fn short_name(terrain: Terrain, name: &str) -> String {
    let without = |ends: &[&str]| ends.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    match terrain {
        Terrain::Country | Terrain::Beyond => name.to_uppercase(),
        Terrain::Forest => without(&[" Forest", " Wood", " Heath"]).to_owned(),
        Terrain::Waste => without(&[" Marsh"]).to_owned(),
        Terrain::Castle => without(&[" Castle", " Tower"]).trim_start_matches("Castle ").to_owned(),
        _ => name.to_owned(),
    }
}

fn shown(terrain: Terrain) -> view::Terrain {
    match terrain {
        Terrain::Country => view::Terrain::Country,
        Terrain::Forest => view::Terrain::Forest,
        Terrain::River => view::Terrain::River,
        Terrain::Waste => view::Terrain::Marsh,
        Terrain::Sea => view::Terrain::Sea,
        Terrain::Town | Terrain::Castle | Terrain::Shrine => view::Terrain::Settlement,
        Terrain::Beyond => view::Terrain::Beyond,
    }
}

fn kingdom_of(land: &Land) -> &str {
    if land.king.is_some() { &land.name } else { LOGRES }
}

pub fn of(atlas: &Atlas) -> Geography {
    let mut names: Vec<&str> = Vec::new();
    // Logres comes first, so that it is the first to be named and tinted.
    let lands = atlas.lands.iter().filter(|land| land.king.is_none()).chain(&atlas.lands);
    for name in lands.map(kingdom_of) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let place = |(name, terrain, point, _): &(String, Terrain, Point, Vec<String>)| Place {
        word: name.clone(),
        name: short_name(*terrain, name),
        sign: sign(*terrain),
        terrain: shown(*terrain),
        kingdom: atlas.land(name).and_then(|land| names.iter().position(|name| *name == kingdom_of(land))),
        point: *point,
        course: atlas
            .rivers
            .iter()
            .find(|river| river.0 == *name)
            .map(|river| river.1.clone())
            .unwrap_or_default(),
    };
    let places: Vec<Place> = atlas.areas.iter().map(place).collect();
    let pairs = atlas.names().flat_map(|from| atlas.links(from).map(move |to| (from, to)));
    let links: Vec<(usize, usize)> =
        pairs.map(|(from, to)| (atlas.place(from), atlas.place(to))).filter(|(from, to)| from < to).collect();

    let points =
        || places.iter().filter(|place| place.terrain != view::Terrain::Beyond).map(|place| place.point);
    let [(south, west), (north, east)] = bounds(points());
    let plane = Plane { squeeze: (f64::from(north + south) / 200.0).to_radians().cos().max(0.3) };
    let mut lengths: Vec<f64> =
        links.iter().map(|(from, to)| plane.distance(places[*from].point, places[*to].point)).collect();
    lengths.sort_by(f64::total_cmp);
    let usual_link = lengths.get(lengths.len() / 2).map_or(1.0, |length| length.max(1.0));

    let mut coasts: Vec<Vec<Point>> = atlas.coasts.iter().filter(|coast| coast.len() > 2).cloned().collect();
    if coasts.is_empty() {
        // A map without coasts is all land.
        let rim = usual_link as i32;
        let [south, west, north, east] = [south - rim, west - rim, north + rim, east + rim];
        coasts.push(vec![(south, west), (north, west), (north, east), (south, east)]);
    }
    let home = &coasts[plane.island_of(&coasts, atlas.point(CAMELOT))];
    Geography {
        name: atlas.name.clone(),
        home: bounds(home.iter().copied()),
        bounds: bounds(points().chain(home.iter().copied())),
        squeeze: plane.squeeze,
        usual_link,
        kingdoms: plane.kingdoms(&names, &places),
        regions: plane.regions(&coasts, &places, usual_link * PATCH),
        coasts,
        places,
        links,
    }
}

/// The south-west and north-east corners round some points.
fn bounds(points: impl Iterator<Item = Point>) -> [Point; 2] {
    let widen = |[low, high]: [Point; 2], [point, _]: [Point; 2]| {
        [(low.0.min(point.0), low.1.min(point.1)), (high.0.max(point.0), high.1.max(point.1))]
    };
    points.map(|point| [point, point]).reduce(widen).unwrap_or_default()
}

/// A position in which a step north is as long as a step east.
type Flat = (f64, f64);

/// The part of a polygon that is nearer to `own` than to `other`.
fn nearer(outline: &[Flat], own: Flat, other: Flat) -> Vec<Flat> {
    let middle = ((own.0 + other.0) / 2.0, (own.1 + other.1) / 2.0);
    let beyond = |at: Flat| (at.0 - middle.0) * (other.0 - own.0) + (at.1 - middle.1) * (other.1 - own.1);
    let mut kept = Vec::new();
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (start, end) = (beyond(*from), beyond(*to));
        kept.extend((start <= 0.0).then_some(*from));
        if (start <= 0.0) != (end <= 0.0) {
            let share = start / (start - end);
            kept.push((from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share));
        }
    }
    kept
}

fn encloses(coast: &[Point], (north, east): Point) -> bool {
    let edges =
        coast.iter().zip(coast.iter().cycle().skip(1)).filter(|(a, b)| (a.0 > north) != (b.0 > north));
    edges.filter(|(a, b)| a.1 + (b.1 - a.1) * (north - a.0) / (b.0 - a.0) > east).count() % 2 == 1
}

/// The world as a flat sheet.
struct Plane {
    /// The length of a degree east, in degrees north.
    squeeze: f64,
}

impl Plane {
    fn flat(&self, (north, east): Point) -> Flat {
        (f64::from(north), f64::from(east) * self.squeeze)
    }

    fn distance(&self, a: Point, b: Point) -> f64 {
        let (north, east) = self.flat((a.0 - b.0, a.1 - b.1));
        north.hypot(east)
    }

    /// The distance to the nearest of some points, in whole hundredths of a degree.
    fn gap(&self, from: Point, points: &[Point]) -> i32 {
        points.iter().map(|point| self.distance(from, *point) as i32).min().unwrap_or(i32::MAX)
    }

    /// The index of the coast that encloses a point or, for a point in the water, is nearest to it.
    fn island_of(&self, coasts: &[Vec<Point>], point: Point) -> usize {
        let nearest = || (0..coasts.len()).min_by_key(|coast| self.gap(point, &coasts[*coast]));
        coasts.iter().position(|coast| encloses(coast, point)).or_else(nearest).unwrap_or(0)
    }

    /// Each kingdom takes the tint that is farthest from any other use of it.
    fn kingdoms(&self, names: &[&str], places: &[Place]) -> Vec<Kingdom> {
        let mut tinted = vec![Vec::new(); Kingdom::TINTS];
        let kingdom = |(index, name): (usize, &&str)| {
            let own: Vec<Point> =
                places.iter().filter(|place| place.kingdom == Some(index)).map(|place| place.point).collect();
            let clearance = |tint: &usize| own.iter().map(|point| self.gap(*point, &tinted[*tint])).min();
            let tint = (0..Kingdom::TINTS).rev().max_by_key(clearance).unwrap_or(0);
            tinted[tint].extend(&own);
            let mean = |far: fn(&Point) -> i32| own.iter().map(far).sum::<i32>() / own.len().max(1) as i32;
            let point = (mean(|point| point.0), mean(|point| point.1));
            Kingdom { name: (*name).to_owned(), point, tint: tint as u8 }
        };
        names.iter().enumerate().map(kingdom).collect()
    }

    fn regions(&self, coasts: &[Vec<Point>], places: &[Place], radius: f64) -> Vec<Region> {
        use view::Terrain::{Country, Forest, Marsh, Settlement};
        let islands: Vec<usize> = places.iter().map(|place| self.island_of(coasts, place.point)).collect();
        let of = |terrains: [view::Terrain; 2]| {
            (0..places.len()).filter(move |place| terrains.contains(&places[*place].terrain))
        };
        let cut = |coast: usize, place: usize, others: Vec<Flat>| {
            let whole: Vec<Flat> = coasts[coast].iter().map(|point| self.flat(*point)).collect();
            let own = self.flat(places[place].point);
            let left = others.into_iter().fold(whole, |outline, other| nearer(&outline, own, other));
            let point = |(north, east): Flat| (north.round() as i32, (east / self.squeeze).round() as i32);
            Region { place, outline: left.into_iter().map(point).collect() }
        };
        let mut regions = Vec::new();
        for (coast, shore) in coasts.iter().enumerate() {
            let mut sites: Vec<usize> =
                of([Country, Settlement]).filter(|site| islands[*site] == coast).collect();
            if sites.is_empty() {
                // An island with no place on it goes with the nearest countryside.
                sites.extend(of([Country, Country]).min_by_key(|site| self.gap(places[*site].point, shore)));
            }
            let points: Vec<Flat> = sites.iter().map(|site| self.flat(places[*site].point)).collect();
            regions.extend(sites.iter().map(|site| cut(coast, *site, points.clone())));
        }
        for wild in of([Forest, Marsh]) {
            let (north, east) = self.flat(places[wild].point);
            let ring = (0..9).map(|side| (f64::from(side) * TAU / 9.0 + wild as f64).sin_cos());
            let ring = ring.map(|(sin, cos)| (north + 1.8 * radius * sin, east + 2.2 * radius * cos));
            regions.push(cut(islands[wild], wild, ring.collect()));
        }
        regions.retain(|region| region.outline.len() > 2);
        regions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::document;
    use crate::games::camelot::state::atlas::SHIPPED;

    /// The shipped map up to the comment that starts with `from`, and then `rest`.
    fn shipped_until(from: &str, rest: &str) -> Atlas {
        document::parse(&format!("{}{rest})", &SHIPPED[..SHIPPED.find(from).unwrap()])).unwrap()
    }

    #[test]
    fn every_province_lies_in_its_own_region_even_without_rivers_or_coasts() {
        for atlas in [shipped_until("// The courses", ""), shipped_until("// Outlines", "coasts: []")] {
            assert_eq!(atlas.check(), Ok(()));
            let geography = of(&atlas);
            for province in atlas.lands.iter().flat_map(|land| &land.provinces) {
                let mut own = geography.regions.iter().filter(|region| region.place == atlas.place(province));
                assert!(own.any(|region| encloses(&region.outline, atlas.point(province))), "{province}");
            }
            let kingdom =
                |name| &geography.kingdoms[geography.places[atlas.place(name)].kingdom.unwrap()].name;
            assert_eq!(["Kent", "York", "Devon"].map(kingdom), ["Logres", "Northumberland", "Cornwall"]);
        }
    }

    #[test]
    fn only_a_river_has_a_course() {
        let atlas = shipped_until("// The courses", r#"rivers: [("Kent", [])]"#);
        assert_eq!(atlas.check(), Err("Kent has a course, but is not a river".to_owned()));
    }
}
