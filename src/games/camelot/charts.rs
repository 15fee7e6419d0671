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

/// The highest roll that it covers, its words and its steps.
pub type Line = (i32, String, Vec<Step>);

/// Its dice and its lines.
#[derive(Debug, Deserialize)]
pub struct Chart(pub usize, pub Vec<Line>);

impl Chart {
    /// A roll beyond either end counts as that end.
    pub fn line(&self, roll: i32) -> &Line {
        self.1.iter().find(|line| roll <= line.0).unwrap_or(&self.1[self.1.len() - 1])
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

/// A checked state names no other plans than the book's.
pub fn plan(name: &str) -> &'static Plan {
    static NONE: LazyLock<Plan> = LazyLock::new(Plan::default);
    BOOK.plans.get(name).unwrap_or(&NONE)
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
