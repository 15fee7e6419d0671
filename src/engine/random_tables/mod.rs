//! Random tables as GMs keep them: lists, CSV, Markdown, Foundry's JSON and RON.
//!
//! Each format is read into rows, which `numbering` turns into a [`Table`]. A [`Catalog`] finds tables by name, and
//! makes the [`Excerpt`] that a call carries, so that a recorded draw no longer depends on any file.

mod catalog;
mod drawing;
mod foundry;
mod grids;
mod lists;
mod notes;
mod numbering;
mod reach;
mod scanning;

use serde::Deserialize;

pub use self::catalog::{Catalog, Listed, Origin, SourceFile};
pub use self::drawing::{Excerpt, draw};
use self::numbering::Row;
use self::scanning::without;
use super::text::{clean, clip};
use super::{document, limits};

/// The extensions of the files that may hold tables.
pub const EXTENSIONS: [&str; 8] = ["md", "markdown", "txt", "text", "csv", "tsv", "json", "ron"];
/// The high end of "10 or more". Negated, it is the low end of "6 or less".
const OPEN: i32 = limits::TOTAL;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub low: i32,
    pub high: i32,
    /// It may hold dice, and links written as `[[target]]` or `[[target|words]]`.
    pub text: String,
    /// What stands in the GM's own columns, which only a secret draw gives.
    aside: String,
}

impl Entry {
    /// Its text with an ellipsis for each link, whose target may be a secret.
    pub fn without_links(&self) -> String {
        without(&self.text.replace("[[", "…[["), "[[", "]]")
    }

    /// The totals that give it, such as "2–6".
    pub fn totals(&self) -> String {
        match (self.low, self.high) {
            (low, OPEN) => format!("{low}+"),
            (low, high) if low == -OPEN => format!("≤{high}"),
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("{low}–{high}"),
        }
    }
}

/// It has at least one entry, and one for every total from its lowest to its highest that its dice can give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    dice: drawing::TableDice,
    pub entries: Vec<Entry>,
}

impl Table {
    pub fn dice(&self) -> String {
        self.dice.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Fault {
    line: usize,
    problem: String,
}

impl Fault {
    fn new(line: usize, problem: impl Into<String>) -> Self {
        Self { line, problem: problem.into() }
    }
}

impl From<document::Fault> for Fault {
    fn from(fault: document::Fault) -> Self {
        Self::new(fault.line, fault.problem)
    }
}

/// Something in a file that is meant as a table.
#[derive(Clone, Debug)]
struct Found {
    /// If it is empty, the file's name is the title.
    title: String,
    /// It stands in a secret part of a note.
    is_secret: bool,
    /// It is what its file is about, so a link to the file draws from it.
    is_whole: bool,
    table: Result<Table, Fault>,
}

impl Found {
    fn whole(title: &str, table: Result<Table, Fault>) -> Self {
        Self { title: title.to_owned(), is_secret: false, is_whole: true, table }
    }
}

/// How much in a file is taken for a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Take {
    /// The file is known to hold tables.
    Any,
    /// The file may be anything, so a table must look like one.
    Evident,
}

fn ron(text: &str) -> Found {
    #[derive(Deserialize)]
    #[serde(rename = "Table", deny_unknown_fields)]
    struct Written {
        title: String,
        entries: Vec<String>,
    }
    match document::parse(text) {
        Ok(Written { title, entries }) => {
            let rows = entries.iter().map(|text| Row::plain(1, &clean(text))).collect();
            Found::whole(&title, numbering::table(None, rows))
        }
        Err(fault) => Found::whole("", Err(fault.into())),
    }
}

/// The tables in a file with this `extension`, which is in lower case.
fn read(extension: &str, text: &str, take: Take) -> Vec<Found> {
    let text = text.trim_start_matches('\u{feff}');
    let lines = || text.replace("\r\n", "\n").replace('\r', "\n");
    let uncommented = || without(&without(&lines(), "%%", "%%"), "<!--", "-->");
    let may_be = |sign: &str| take == Take::Any || text.contains(sign);
    let mut found = match extension {
        "md" | "markdown" => notes::read(text, take),
        "csv" | "tsv" => Vec::from_iter(grids::csv(&uncommented(), take)),
        "txt" | "text" => Vec::from_iter(lists::text(&uncommented(), take)),
        "json" => Vec::from_iter(may_be("\"results\"").then(|| foundry::read(text))),
        _ => Vec::from_iter(may_be("entries").then(|| ron(text))),
    };
    for one in &mut found {
        one.title =
            clip(&clean(&one.title).split_whitespace().collect::<Vec<_>>().join(" "), limits::NAME - 1);
    }
    found
}
