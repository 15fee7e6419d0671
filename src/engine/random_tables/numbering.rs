//! From the rows of any format to a table: which dice it takes, and which totals give each entry.

use super::drawing::TableDice;
use super::{Entry, Fault, OPEN, Table};
use crate::engine::limits;
use crate::engine::notation::{self, Die, Notation};

#[derive(Clone, Copy, Debug)]
pub enum Key {
    Weight(f64),
    Range(i32, i32),
}

/// The rows of one table have one kind of key.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    pub key: Key,
    pub text: String,
    pub aside: String,
}

impl Row {
    pub fn plain(line: usize, text: &str) -> Self {
        Self { line, key: Key::Weight(1.0), text: text.trim().to_owned(), aside: String::new() }
    }

    pub fn entry(self, low: i32, high: i32) -> Entry {
        Entry { low, high, text: self.text, aside: self.aside }
    }
}

fn is_d66(total: i32) -> bool {
    (1..=6).contains(&(total / 10)) && (1..=6).contains(&(total % 10))
}

/// The totals that a roll can give, in order. Of dice that are multiplied or explode, only the lowest is known.
pub fn totals(roll: &str) -> Vec<i32> {
    let Ok(notation) = notation::parse(roll) else { return Vec::new() };
    let all = |face: fn(Die) -> u16, notation: &Notation| {
        let thrown = notation.terms.iter().map(|term| term.throw(&mut 0, |_| Ok(face(term.die))).ok());
        Some(notation.total(&thrown.collect::<Option<Vec<_>>>()?))
    };
    let has_tens = notation.terms.iter().any(|term| term.die == Die::D66);
    match (all(|_| 1, &notation), all(Die::sides, &notation)) {
        (Some(low), Some(high)) if !roll.contains(['*', 'x', '×']) => {
            (low..=high).filter(|total| !has_tens || is_d66(*total)).collect()
        }
        (low, _) => Vec::from_iter(low),
    }
}

fn one_die(sides: i64, line: usize) -> Result<TableDice, Fault> {
    let too_many =
        || Fault::new(line, format!("that takes a die of {sides} sides; the limit is {}", u16::MAX));
    u16::try_from(sides).map(TableDice::Die).map_err(|_| too_many())
}

/// The table's dice have a face for each unit of weight, unless `roll` has just that many totals.
fn weighted(roll: Option<&str>, rows: Vec<(f64, Row)>) -> Result<Table, Fault> {
    let is_whole =
        |scale: &f64| rows.iter().all(|(weight, _)| (weight * scale - (weight * scale).round()).abs() < 1e-6);
    let scale = [1.0, 10.0, 100.0].into_iter().find(is_whole).unwrap_or(1000.0);
    let (mut entries, mut sides) = (Vec::new(), 0);
    for (weight, row) in rows.into_iter().filter(|(weight, _)| *weight > 0.0) {
        let low = sides + 1;
        sides += (weight * scale).round().clamp(1.0, OPEN.into()) as i64;
        one_die(sides, row.line)?;
        entries.push(row.entry(low as i32, sides as i32));
    }
    if entries.is_empty() {
        return Err(Fault::new(1, "the table has no entries"));
    }
    match roll.map(|roll| (roll, totals(roll))).filter(|(_, totals)| totals.len() as i64 == sides) {
        Some((roll, totals)) => {
            for entry in &mut entries {
                (entry.low, entry.high) = (totals[entry.low as usize - 1], totals[entry.high as usize - 1]);
            }
            Ok(Table { dice: TableDice::Roll(roll.to_owned()), entries })
        }
        None => Ok(Table { dice: one_die(sides, 1)?, entries }),
    }
}

/// The dice that give the totals from `low` to `high`, where the table names none.
fn inferred(low: i32, high: i32, line: usize) -> Result<TableDice, Fault> {
    let is_pool = (2..=4).contains(&low) && high % low == 0 && [4, 6, 8, 10, 12, 20].contains(&(high / low));
    match (low, high) {
        (1, _) => one_die(high.into(), line),
        (11, 66) => Ok(TableDice::Roll("d66".to_owned())),
        _ if is_pool => Ok(TableDice::Roll(format!("{low}d{}", high / low))),
        (0, 1..=99) if high != 65 => Ok(TableDice::Roll(format!("1d{}-1", high + 1))),
        _ => Err(Fault::new(
            line,
            "no usual dice give these numbers; begin at 1, or name the dice above the table",
        )),
    }
}

fn ranged(roll: Option<&str>, mut rows: Vec<(usize, Entry)>) -> Result<Table, Fault> {
    if let Some((line, entry)) = rows.iter().find(|(_, entry)| entry.low > entry.high) {
        return Err(Fault::new(*line, format!("the range {} runs backwards", entry.totals())));
    }
    rows.sort_by_key(|(_, entry)| entry.low);
    // The 0 of a d10 and the 00 of a d100 are their highest faces.
    let top = rows[rows.len() - 1].1.high;
    if rows[0].1.low == 0 && [9, 99].contains(&top) && roll.is_none_or(|roll| !totals(roll).contains(&0)) {
        rows.push((rows[0].0, Entry { low: top + 1, high: top + 1, ..rows[0].1.clone() }));
        rows[0].1.low = 1;
        rows.retain(|(_, entry)| entry.low <= entry.high);
    }
    if let Some([(_, before), (line, entry)]) = rows.array_windows().find(|[a, b]| a.1.high >= b.1.low) {
        let problem = format!(
            "{} overlaps {}. If these are weights, head their column \"weight\" or write them as ^3 after the entry",
            entry.totals(),
            before.totals()
        );
        return Err(Fault::new(*line, problem));
    }
    let ((first_line, first), (last_line, last)) = (&rows[0], &rows[rows.len() - 1]);
    let low = if first.low == -OPEN { 1 } else { first.low };
    let dice = match roll.filter(|roll| low != 1 || !roll.to_lowercase().ends_with("d66")) {
        Some(roll) => TableDice::Roll(roll.to_owned()),
        None => inferred(low, if last.high == OPEN { last.low } else { last.high }, *first_line)?,
    };
    let totals = match &dice {
        TableDice::Die(sides) => (1..=i32::from(*sides)).collect(),
        TableDice::Roll(roll) => totals(roll),
    };
    for total in totals {
        let next = rows.get(rows.partition_point(|(_, entry)| entry.high < total));
        if next.is_none_or(|(_, entry)| entry.low > total) {
            let line = next.map_or(*last_line, |(line, _)| *line);
            return Err(Fault::new(line, format!("{dice} can roll {total}, for which there is no entry")));
        }
    }
    Ok(Table { dice, entries: rows.into_iter().map(|(_, entry)| entry).collect() })
}

/// `roll` is the dice that the table names, if it does.
pub fn table(roll: Option<&str>, rows: Vec<Row>) -> Result<Table, Fault> {
    if let Some(first) =
        rows.first().filter(|_| rows.iter().all(|row| row.text.is_empty() && row.aside.is_empty()))
    {
        return Err(Fault::new(first.line, "the table has numbers but no entries"));
    }
    let (mut weights, mut ranges) = (Vec::new(), Vec::new());
    for row in rows {
        if row.text.chars().count() + row.aside.chars().count() > limits::TEXT {
            return Err(Fault::new(
                row.line,
                format!("the entry is past the limit of {} characters", limits::TEXT),
            ));
        }
        match row.key {
            Key::Weight(weight) => weights.push((weight, row)),
            Key::Range(low, high) => ranges.push((row.line, row.entry(low, high))),
        }
    }
    if ranges.is_empty() { weighted(roll, weights) } else { ranged(roll, ranges) }
}
