//! Drawing an entry, with the dice in it and the tables that it names.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::scanning::rolls;
use crate::engine::notation::{self, Notation};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::{document, limits};

/// Tables within tables.
const DEPTH: usize = 8;
/// Rolls in one draw, after the table's own.
const ROLLS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableDice {
    /// One die, which may have any number of sides.
    Die(u16),
    Roll(String),
}

impl TableDice {
    pub fn notation(&self) -> Ruled<Notation> {
        match self {
            Self::Die(sides) => Ok(Notation::die(*sides)),
            Self::Roll(roll) => notation::parse(roll).map_err(Refusal::input),
        }
    }
}

impl fmt::Display for TableDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Die(sides) => write!(f, "1d{sides}"),
            Self::Roll(roll) => f.write_str(roll),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Part {
    /// They may hold dice.
    Words(String),
    Table(usize),
}

/// Tables by their numbers.
pub trait Source {
    fn dice(&self, table: usize) -> Ruled<TableDice>;

    /// The parts of each entry that `total` gives.
    fn entries(&self, table: usize, total: i32) -> Ruled<Vec<Vec<Part>>>;
}

/// How far `total` lies outside a range. Dice that explode can leave their table, and then the nearest entry is drawn.
pub fn distance(low: i32, high: i32, total: i32) -> u32 {
    if total < low { low.abs_diff(total) } else { total.max(high).abs_diff(high) }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct KeptTable {
    pub dice: TableDice,
    /// Each with its lowest and highest total.
    pub entries: Vec<(i32, i32, Vec<Part>)>,
    /// Only the entries that were drawn are here.
    pub is_partial: bool,
}

/// What a call carries of a table, and of those that its entries name. It has no names of files or tables. The journal
/// records it, so its fields are never renamed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Excerpt {
    /// The first is the one to draw from.
    pub(super) tables: BTreeMap<usize, KeptTable>,
}

impl Excerpt {
    pub fn word(&self) -> String {
        document::inline("table", &document::compact(self))
    }

    pub fn of_word(word: &str) -> Ruled<Self> {
        document::parse_inline(word).map_err(Refusal::input)
    }

    /// The dice of the first table.
    pub fn notation(&self) -> Ruled<Notation> {
        self.dice(0)?.notation()
    }

    fn table(&self, table: usize) -> Ruled<&KeptTable> {
        self.tables.get(&table).ok_or_else(not_kept)
    }
}

fn not_kept() -> Refusal {
    Refusal::input("The table is long, so only what was drawn is kept. Strike the entry out, and draw again.")
}

impl Source for Excerpt {
    fn dice(&self, table: usize) -> Ruled<TableDice> {
        Ok(self.table(table)?.dice.clone())
    }

    fn entries(&self, table: usize, total: i32) -> Ruled<Vec<Vec<Part>>> {
        let table = self.table(table)?;
        let nearest = table.entries.iter().map(|(low, high, _)| distance(*low, *high, total)).min();
        let nearest = nearest.filter(|nearest| *nearest == 0 || !table.is_partial).ok_or_else(not_kept)?;
        let drawn = table.entries.iter().filter(|(low, high, _)| distance(*low, *high, total) == nearest);
        Ok(drawn.map(|(.., parts)| parts.clone()).collect())
    }
}

#[derive(Debug, Default)]
pub struct Drawn {
    pub text: String,
    /// It reached a limit, and has an ellipsis for what was not drawn.
    pub is_cut: bool,
}

struct Drawing<'a> {
    source: &'a dyn Source,
    roll: &'a mut dyn FnMut(&Notation) -> Ruled<i32>,
    rolled: usize,
    drawn: Drawn,
}

impl Drawing<'_> {
    /// The total of a roll, unless the draw has gone as far as it may.
    fn total(&mut self, notation: impl FnOnce() -> Ruled<Notation>, depth: usize) -> Ruled<Option<i32>> {
        self.rolled += 1;
        if depth > DEPTH || self.rolled > ROLLS || self.drawn.text.len() > limits::TEXT {
            self.drawn.is_cut = true;
            self.drawn.text.push('…');
            return Ok(None);
        }
        (self.roll)(&notation()?).map(Some)
    }

    fn words(&mut self, text: &str) -> Ruled {
        let mut done = 0;
        // A capital with no count before it, as in D4, is likelier a room than a die.
        for roll in rolls(text).filter(|roll| !text[roll.start..].starts_with(['D', 'W', 'w'])) {
            self.drawn.text += &unescaped(&text[done..roll.start]);
            done = roll.end;
            let total = self.total(|| notation::parse(&text[roll]).map_err(Refusal::input), 0)?;
            self.drawn.text.extend(total.map(|total| total.to_string()));
        }
        self.drawn.text += &unescaped(&text[done..]);
        Ok(())
    }

    fn entries(&mut self, table: usize, total: i32, depth: usize) -> Ruled {
        let source = self.source;
        for (place, parts) in source.entries(table, total)?.into_iter().take(ROLLS).enumerate() {
            self.drawn.text += if place > 0 { "; " } else { "" };
            for part in parts {
                match part {
                    Part::Words(text) => self.words(&text)?,
                    Part::Table(inner) => {
                        if let Some(total) = self.total(|| source.dice(inner)?.notation(), depth + 1)? {
                            self.entries(inner, total, depth + 1)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// The text without the backslashes that keep dice from being rolled.
fn unescaped(text: &str) -> String {
    let mut parts = text.split('\\');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let is_roll = rolls(part).next().is_some_and(|roll| roll.start == 0);
        text + if is_roll { "" } else { "\\" } + part
    })
}

/// What `total` gives on the first table. `roll` gives the totals of any further dice.
pub fn draw(source: &dyn Source, total: i32, roll: &mut dyn FnMut(&Notation) -> Ruled<i32>) -> Ruled<Drawn> {
    let mut drawing = Drawing { source, roll, rolled: 0, drawn: Drawn::default() };
    drawing.entries(0, total, 0)?;
    // No doubled space shows where a comment was.
    let words: Vec<&str> = drawing.drawn.text.split_whitespace().collect();
    let text = if words.is_empty() {
        "Nothing".to_owned()
    } else {
        words.join(" ").replace(" ,", ",").replace(" .", ".")
    };
    Ok(Drawn { text, ..drawing.drawn })
}
