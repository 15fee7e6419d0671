//! The map as data: lands, areas and links, and the shortest ways between areas.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Serialize};

use crate::engine::document;
use crate::engine::limits::{NAME, at_most, within};
use crate::engine::text::did_you_mean;
use crate::engine::view::Geography;

pub const SHIPPED: &str = asset!("assets/camelot/map.ron");

pub const CAMELOT: &str = "Camelot";
pub const CARBONEK: &str = "Carbonek";
pub const FAERIE: &str = "Faerie";
pub const WARS: &str = "The Wars";
pub const ROAD: &str = "Road to Rome";
/// The shrines that a die picks from.
pub const SHRINES: [&str; 3] = ["Canterbury", "Llanthony", CARBONEK];
/// Ways are measured in thirds of a turn, since a rider crosses three areas in one.
pub const TURN: i32 = 3;
const NO_WAY: i32 = 9_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Terrain {
    Country,
    Forest,
    River,
    Waste,
    Sea,
    Town,
    Castle,
    Shrine,
    /// A place off the map, such as Faerie, to which no road leads.
    Beyond,
}

impl Terrain {
    pub fn is_settlement(self) -> bool {
        matches!(self, Self::Town | Self::Castle | Self::Shrine)
    }

    pub fn is_wild(self) -> bool {
        matches!(self, Self::Forest | Self::River | Self::Waste)
    }
}

/// A kingdom, or a castellany of Logres.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Land {
    pub name: String,
    pub roll: (i32, i32, i32),
    #[serde(default)]
    pub king: Option<String>,
    pub castle: String,
    /// Where a lady who asks for an escort is going.
    pub haven: String,
    /// This is added to the rolls for encounters in the land's countryside.
    #[serde(default)]
    pub civility: i32,
    #[serde(default)]
    pub overseas: bool,
    pub provinces: Vec<String>,
    pub wilds: Vec<Vec<String>>,
}

/// Hundredths of a degree north and east.
pub type Point = (i32, i32);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atlas {
    pub name: String,
    pub lands: Vec<Land>,
    pub areas: Vec<(String, Terrain, Point, Vec<String>)>,
    pub coasts: Vec<Vec<Point>>,
    /// The courses of rivers, for drawing only.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivers: Vec<(String, Vec<Point>)>,
    /// The shapes that are drawn, which the view works out when it first needs them.
    #[serde(skip)]
    pub geography: OnceLock<Arc<Geography>>,
    #[serde(skip)]
    graph: OnceLock<Graph>,
}

/// One move, which ends on land or aboard a ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub to: String,
    pub aboard: bool,
    pub cost: i32,
}

/// The moves between areas. Each area has two nodes: the area at index `i` has `2 * i` for a knight on land, and `2 *
/// i + 1` for one aboard a ship.
#[derive(Clone, Debug)]
struct Graph {
    places: HashMap<String, usize>,
    links: Vec<Vec<usize>>,
    edges: Vec<Vec<(usize, i32)>>,
    /// For each area as a goal, the distance to it from every node. It is worked out when first needed.
    distances: Vec<OnceLock<Vec<i32>>>,
}

impl Atlas {
    pub fn shipped() -> Arc<Self> {
        static PARSED: LazyLock<Arc<Atlas>> =
            LazyLock::new(|| Arc::new(document::parse(SHIPPED).expect("the shipped map is tested")));
        Arc::clone(&PARSED)
    }

    fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| {
            let places: HashMap<String, usize> = self.names().map(str::to_owned).zip(0..).collect();
            let mut links: Vec<Vec<usize>> = vec![Vec::new(); self.areas.len()];
            for (from, area) in self.areas.iter().enumerate() {
                for to in area.3.iter().filter_map(|name| places.get(name).copied()) {
                    links[from].push(to);
                    links[to].push(from);
                }
            }
            links.iter_mut().for_each(|own| {
                own.sort_unstable();
                own.dedup();
            });
            let edges = (0..2 * links.len()).map(|node| self.edges(&links, node)).collect();
            Graph { places, edges, distances: vec![OnceLock::new(); links.len()], links }
        })
    }

    /// Ship Movement and Land Movement: the nodes that are one move from `node`, each with its cost. Landing on a
    /// coast takes a turn, and then a move inland.
    fn edges(&self, links: &[Vec<usize>], node: usize) -> Vec<(usize, i32)> {
        use Terrain::{River, Sea, Waste};
        let (from, terrain) = (node / 2, |area: usize| self.areas[area].1);
        let quay = |a: usize, b: usize| terrain(a).is_settlement() && matches!(terrain(b), Sea | River);
        let port = |area: usize| links[area].iter().any(|other| quay(area, *other));
        let afloat = |area: usize| {
            let outlet = |other: &usize| terrain(*other) == Sea || quay(*other, area);
            terrain(area) == Sea || (terrain(area) == River && links[area].iter().any(outlet))
        };
        let others = links[from].iter().copied();
        if node.is_multiple_of(2) {
            let dry = others.filter(|to| terrain(*to) != Sea && !quay(from, *to) && !quay(*to, from));
            let steps = dry.map(|to| (2 * to, if terrain(to) == Waste { TURN } else { 1 }));
            return steps.chain(port(from).then_some((node + 1, 1))).collect();
        }
        let sail = |to: usize| match () {
            () if afloat(to) => Some((2 * to + 1, TURN)),
            () if quay(to, from) => Some((2 * to, TURN)),
            () => (terrain(from) == Sea).then_some((2 * to, TURN + 1)),
        };
        let ashore = (terrain(from) != Sea).then_some((node - 1, if port(from) { 1 } else { TURN }));
        others.filter_map(sail).chain(ashore).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.areas.iter().map(|area| area.0.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.graph().places.contains_key(name)
    }

    /// The area's index. `check` ensures that the game names only the map's areas, so the fallback is never used.
    pub fn place(&self, name: &str) -> usize {
        self.graph().places.get(name).copied().unwrap_or(0)
    }

    pub fn terrain(&self, name: &str) -> Terrain {
        self.areas[self.place(name)].1
    }

    pub fn point(&self, name: &str) -> Point {
        self.areas[self.place(name)].2
    }

    pub fn links(&self, name: &str) -> impl Iterator<Item = &str> {
        self.graph().links[self.place(name)].iter().map(|other| self.areas[*other].0.as_str())
    }

    /// The area round a settlement, or else the area itself.
    pub fn around(&self, name: &str) -> &str {
        let mut area = &self.areas[self.place(name)];
        // It takes two steps to get out of Rome's town, which lies inside a shrine.
        for _ in 0..2 {
            if let Some(outer) = area.3.first().filter(|_| area.1.is_settlement()) {
                area = &self.areas[self.place(outer)];
            }
        }
        &area.0
    }

    /// The land of a province or settlement. Forests, rivers and marshes lie between lands.
    pub fn land(&self, name: &str) -> Option<&Land> {
        let province = self.around(name);
        self.lands.iter().find(|land| land.provinces.iter().any(|own| own == province))
    }

    pub fn legs(&self, from: &str, aboard: bool) -> Vec<Leg> {
        let leg = |(node, cost): &(usize, i32)| Leg {
            to: self.areas[node / 2].0.clone(),
            aboard: node % 2 == 1,
            cost: *cost,
        };
        self.graph().edges[2 * self.place(from) + usize::from(aboard)].iter().map(leg).collect()
    }

    pub fn distance(&self, from: &str, aboard: bool, to: &str) -> Option<i32> {
        let (graph, goal) = (self.graph(), self.place(to));
        let distances = graph.distances[goal].get_or_init(|| {
            let mut far = vec![NO_WAY; graph.edges.len()];
            far[2 * goal + usize::from(self.areas[goal].1 == Terrain::Sea)] = 0;
            let mut changed = true;
            while std::mem::take(&mut changed) {
                for (node, edges) in graph.edges.iter().enumerate() {
                    let best = edges.iter().map(|(next, cost)| far[*next] + cost).fold(far[node], i32::min);
                    changed |= std::mem::replace(&mut far[node], best) != best;
                }
            }
            far
        });
        Some(distances[2 * self.place(from) + usize::from(aboard)]).filter(|far| *far < NO_WAY)
    }

    pub fn check(&self) -> Result<(), String> {
        at_most(self.areas.len(), 250, "areas")?;
        at_most(self.coasts.iter().map(Vec::len).sum(), 5_000, "points of coast")?;
        let known = |name: &str| match self.has(name) {
            true => Ok(()),
            false => Err(format!("the map has no area {name}.{}", did_you_mean(name, self.names()))),
        };
        super::charts::places().try_for_each(known)?;
        for (place, (name, terrain, _, links)) in self.areas.iter().enumerate() {
            at_most(name.chars().count(), NAME, "characters in an area's name")?;
            links.iter().try_for_each(|link| known(link))?;
            let aboard = *terrain == Terrain::Sea;
            let joined =
                self.distance(name, aboard, CAMELOT).and(self.distance(CAMELOT, false, name)).is_some();
            match () {
                () if self.place(name) != place => return Err(format!("the map has {name} twice")),
                () if !joined && *terrain != Terrain::Beyond => {
                    return Err(format!("no way joins {name} and {CAMELOT}"));
                }
                () if self.terrain(self.around(name)).is_settlement() => {
                    return Err(format!("{name} lies in no area"));
                }
                () => {}
            }
        }
        let courses = || self.rivers.iter().flat_map(|river| &river.1);
        at_most(courses().count(), 5_000, "points of river")?;
        for (name, _) in &self.rivers {
            known(name)?;
            if self.terrain(name) != Terrain::River {
                return Err(format!("{name} has a course, but is not a river"));
            }
        }
        for point in
            self.areas.iter().map(|area| &area.2).chain(self.coasts.iter().flatten()).chain(courses())
        {
            [point.0, point.1]
                .into_iter()
                .try_for_each(|far| within(far, -18_000..=18_000, || "a position".to_owned()))?;
        }
        for land in &self.lands {
            let lists = || land.wilds.iter().chain([&land.provinces]);
            lists().flatten().chain([&land.castle, &land.haven]).try_for_each(|name| known(name))?;
            within(land.civility, -6..=6, || format!("the civility of {}", land.name))?;
            if lists().map(Vec::len).chain([land.wilds.len()]).any(|faces| ![1, 2, 3, 6].contains(&faces)) {
                return Err(format!(
                    "a die cannot pick evenly from a list of {}: give 1, 2, 3 or 6",
                    land.name
                ));
            }
            let dry = |name: &String| self.terrain(name) == Terrain::Country || self.terrain(name).is_wild();
            if self.terrain(&land.castle) != Terrain::Castle || !lists().flatten().all(dry) {
                return Err(format!("{} needs a castle, and open land in its lists", land.name));
            }
        }
        let rolls = (2..=12).flat_map(|total| (1..=6).map(move |odd| (total, odd)));
        match rolls.into_iter().find(|(total, odd)| self.rolled(*total, *odd).is_none()) {
            Some((total, odd)) => Err(format!("no land has the roll {total} with an odd die of {odd}")),
            None => Ok(()),
        }
    }

    pub fn rolled(&self, total: i32, odd: i32) -> Option<&Land> {
        self.lands.iter().find(|land| land.roll.0 == total && (land.roll.1..=land.roll.2).contains(&odd))
    }
}
