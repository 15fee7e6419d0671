//! The board, the initiates' names and the sheet's units, which the rulebook lacks.

use std::collections::VecDeque;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::indices::{BoardField, FIELDS, INITIATES, Initiate, SIDE};
use crate::engine::document;
use crate::engine::limits::{NAME, at_most, within};
use crate::engine::text::{did_you_mean, same_name};

pub const SHIPPED: &str = asset!("assets/jagd/standard.ron");

/// Each society's name and sign.
pub const SOCIETIES: [(&str, &str); 4] =
    [("Assassins", "†"), ("Templars", "+"), ("Rosicrucians", "*"), ("Illuminates", "^")];
pub const POINTS: i32 = 100;
pub const LARGEST_UNIT: i32 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Components {
    pub name: String,
    rows: Vec<Vec<String>>,
    /// If there are none, fields that share an edge are linked.
    #[serde(default)]
    pub links: Vec<(String, String)>,
    initiates: Vec<String>,
    /// A size, and how many there are of it.
    pub units: Vec<(i32, i32)>,
}

impl Default for Components {
    fn default() -> Self {
        static PARSED: LazyLock<Components> =
            LazyLock::new(|| document::parse(SHIPPED).expect("the shipped components are tested"));
        PARSED.clone()
    }
}

impl Components {
    pub fn field(&self, field: BoardField) -> &str {
        &self.rows[field.row()][field.column()]
    }

    pub fn initiate(&self, initiate: Initiate) -> &str {
        &self.initiates[initiate.0]
    }

    /// The token with the name: "T3 Alberto Castellano".
    pub fn label(&self, initiate: Initiate) -> String {
        format!("{} {}", initiate.token(), self.initiate(initiate))
    }

    /// The token with as much of the name as a crowded screen has room for: "T3 Alberto".
    pub fn short_label(&self, initiate: Initiate) -> String {
        const SHORT: usize = 12;
        let name = self.initiate(initiate);
        let first = name.split(' ').next().filter(|_| name.chars().count() > SHORT);
        format!("{} {}", initiate.token(), first.unwrap_or(name))
    }

    /// Each pair of linked fields, once.
    pub fn linked_pairs(&self) -> Vec<(BoardField, BoardField)> {
        let onward = |from: BoardField| self.neighbours(from).into_iter().map(move |to| (from, to));
        BoardField::all().flat_map(onward).filter(|(from, to)| from.0 < to.0).collect()
    }

    pub fn neighbours(&self, from: BoardField) -> Vec<BoardField> {
        let linked = |to: &BoardField| {
            let ends = (self.field(from), self.field(*to));
            let listed = self.links.iter().any(|(a, b)| ends == (a, b) || ends == (b, a));
            let apart = from.row().abs_diff(to.row()) + from.column().abs_diff(to.column());
            apart > 0 && if self.links.is_empty() { apart == 1 } else { listed }
        };
        BoardField::all().filter(linked).collect()
    }

    /// The steps from each field to each that it can reach.
    pub fn distances(&self) -> [[Option<i32>; FIELDS]; FIELDS] {
        let neighbours: [Vec<BoardField>; FIELDS] =
            std::array::from_fn(|field| self.neighbours(BoardField(field)));
        std::array::from_fn(|from| {
            let mut steps = [None; FIELDS];
            let mut queue = VecDeque::from([(BoardField(from), 0)]);
            while let Some((field, far)) = queue.pop_front() {
                if steps[field].is_none() {
                    steps[field] = Some(far);
                    queue.extend(neighbours[field].iter().map(|next| (*next, far + 1)));
                }
            }
            steps
        })
    }

    pub fn check(&self) -> Result<(), String> {
        if self.rows.len() != SIDE || self.rows.iter().any(|row| row.len() != SIDE) {
            return Err(format!("the board must have {SIDE} rows of {SIDE} fields"));
        }
        if self.initiates.len() != INITIATES {
            return Err(format!("there must be {INITIATES} initiates, not {}", self.initiates.len()));
        }
        let fields: Vec<&String> = self.rows.iter().flatten().collect();
        let mut seen: Vec<&str> = vec!["stay"];
        for name in fields.iter().copied().chain(&self.initiates) {
            if !name.starts_with(char::is_alphabetic)
                || name.chars().count() > NAME
                || seen.iter().any(|other| same_name(other, name))
            {
                return Err(format!(
                    "the name \"{name}\" must start with a letter, be short, and be used once"
                ));
            }
            seen.push(name);
        }
        at_most(self.links.len(), FIELDS * FIELDS / 2, "links")?;
        if let Some(stray) = self.links.iter().flat_map(|(a, b)| [a, b]).find(|end| !fields.contains(end)) {
            let near = did_you_mean(stray, fields.iter().map(|field| field.as_str()));
            return Err(format!("a link names {stray}, which is no field.{near}"));
        }
        let from_centre = self.distances()[BoardField::CENTRE];
        if let Some(cut_off) = BoardField::all().find(|field| from_centre[*field].is_none()) {
            return Err(format!("no links lead to {}", self.field(cut_off)));
        }
        at_most(self.units.len(), POINTS as usize, "sizes of unit")?;
        for (size, count) in &self.units {
            within(*size, 1..=LARGEST_UNIT, || "the size of a unit".to_owned())?;
            within(*count, 0..=POINTS, || "a count of units".to_owned())?;
        }
        match self.units.iter().map(|(size, count)| size * count).sum() {
            POINTS => Ok(()),
            total => Err(format!("the units come to {total} points, and must come to {POINTS}")),
        }
    }
}
