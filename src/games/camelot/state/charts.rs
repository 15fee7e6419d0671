//! The charts, scripts and plans under `assets/camelot/charts`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::atlas::{CAMELOT, FAERIE, ROAD, SHRINES, WARS};
use super::errand::Plan;
use super::step::{Site, Step};
use crate::engine::document;

const FILES: [&str; 7] = [
    asset!("assets/camelot/charts/terrain.ron"),
    asset!("assets/camelot/charts/reactions.ron"),
    asset!("assets/camelot/charts/fortunes.ron"),
    asset!("assets/camelot/charts/combat.ron"),
    asset!("assets/camelot/charts/errands.ron"),
    asset!("assets/camelot/charts/adventures.ron"),
    asset!("assets/camelot/charts/options.ron"),
];

/// One row of a chart. The files write it as a tuple of these three.
#[derive(Debug, Deserialize)]
#[serde(from = "(i32, String, Vec<Step>)")]
pub struct Line {
    /// The highest roll that the row covers.
    pub up_to: i32,
    pub words: String,
    pub steps: Vec<Step>,
}

impl From<(i32, String, Vec<Step>)> for Line {
    fn from((up_to, words, steps): (i32, String, Vec<Step>)) -> Self {
        Self { up_to, words, steps }
    }
}

/// The files write a chart as a tuple of these two.
#[derive(Debug, Deserialize)]
#[serde(from = "(usize, Vec<Line>)")]
pub struct Chart {
    /// How many d6s are rolled on it.
    pub dice: usize,
    pub lines: Vec<Line>,
}

impl From<(usize, Vec<Line>)> for Chart {
    fn from((dice, lines): (usize, Vec<Line>)) -> Self {
        Self { dice, lines }
    }
}

impl Chart {
    /// The line for a roll. A roll beyond either end of the chart counts as that end.
    pub fn line(&self, roll: i32) -> &Line {
        self.lines.iter().find(|line| roll <= line.up_to).unwrap_or(&self.lines[self.lines.len() - 1])
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Book {
    pub charts: BTreeMap<String, Chart>,
    pub scripts: BTreeMap<String, Vec<Step>>,
    pub plans: BTreeMap<String, Plan>,
}

pub static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let mut all = Book::default();
    for text in FILES {
        let book: Book = document::parse(text).expect("the shipped charts are tested");
        all.charts.extend(book.charts);
        all.scripts.extend(book.scripts);
        all.plans.extend(book.plans);
    }
    all
});

/// The plan of this name. `check` ensures that the game names only the book's plans, so the empty fallback is never
/// used.
pub fn plan(name: &str) -> &'static Plan {
    static NONE: LazyLock<Plan> = LazyLock::new(Plan::default);
    BOOK.plans.get(name).unwrap_or(&NONE)
}

/// Whether a plan is one of the adventures, which are named by their dice, such as "5:3".
pub fn is_adventure(name: &str) -> bool {
    name.contains(':')
}

/// The areas that every map must have, because a rule names them.
pub fn places() -> impl Iterator<Item = &'static str> {
    let named = BOOK.plans.values().flat_map(|plan| match &plan.site {
        Site::Named(name) => std::slice::from_ref(name),
        Site::OneOf(names) => names,
        _ => &[],
    });
    [CAMELOT, FAERIE, WARS, ROAD, "Jagent Castle", "Lincoln"]
        .into_iter()
        .chain(SHRINES)
        .chain(named.map(String::as_str))
}
