//! A RollTable as Foundry VTT exports it.
//!
//! Up to version 12 a result has a `text`, and from 13 a `name` and a `description`. Ranges may overlap, and then every
//! result that fits is drawn. Foundry rolls again when none fits, so a table with gaps is read by its ranges' widths.

use pulldown_cmark::{Event, Parser};
use serde::Deserialize;

use super::drawing::TableDice;
use super::numbering::{self, Key, Row};
use super::scanning::without;
use super::{Fault, Found, OPEN, Table};
use crate::engine::notation;
use crate::engine::text::clean;

#[derive(Deserialize)]
#[serde(expecting = "a RollTable of Foundry")]
struct RollTable {
    name: Option<String>,
    formula: Option<String>,
    results: Vec<TableResult>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a result of a RollTable")]
struct TableResult {
    text: Option<String>,
    name: Option<String>,
    description: Option<String>,
    weight: Option<f64>,
    range: Option<Vec<f64>>,
    #[serde(alias = "collection")]
    document_collection: Option<String>,
    document_uuid: Option<String>,
}

/// The words of some HTML, without its secret sections.
fn words(html: &str) -> String {
    let html = without(html, "<!--", "-->");
    let mut parts = html.split('<');
    let (mut text, mut secret_depth) = (parts.next().unwrap_or_default().to_owned(), 0_usize);
    for part in parts {
        let is_tag = part.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        let (tag, after) = part.split_once('>').filter(|_| is_tag).unwrap_or(("", part));
        match tag.split(' ').next().unwrap_or_default() {
            "section" if secret_depth > 0 || tag.contains("secret") => secret_depth += 1,
            "/section" if secret_depth > 0 => secret_depth -= 1,
            _ if secret_depth > 0 => {}
            "" => text.push('<'),
            "p" | "/p" | "br" | "br/" | "li" | "div" | "td" => text.push(' '),
            _ => {}
        }
        text += if secret_depth == 0 { after } else { "" };
    }
    let mut parts = text.split('&');
    let mut decoded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_entity =
            |(name, _): &(&str, &str)| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#');
        match part.split_once(';').filter(is_entity) {
            Some((name, after)) => {
                for event in Parser::new(&format!("&{name};")) {
                    if let Event::Text(letter) = event {
                        decoded += &letter;
                    }
                }
                decoded += after;
            }
            None => decoded.extend(["&", part]),
        }
    }
    clean(&decoded).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Gives `@UUID[address]{label}` as its label, or as a link if it leads to a table, and `[[/r 1d4]]{label}` as its dice.
fn references(text: &str) -> String {
    fn label(text: &str) -> Option<(&str, &str)> {
        text.strip_prefix('{')?.split_once('}')
    }
    let (mut done, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let roll = rest.strip_prefix("[[/").and_then(|rest| rest.split_once("]]"));
        let link = rest.strip_prefix('@').and_then(|rest| rest.split_once(']'));
        let is_kind = |(kind, _): &(&str, &str)| kind.chars().all(|c| c.is_ascii_alphabetic());
        if let Some((command, after)) = roll {
            let formula = command.split_once(' ').map_or("", |(_, formula)| formula);
            done += formula.split('#').next().unwrap_or_default().trim();
            rest = label(after).map_or(after, |(_, after)| after);
        } else if let Some((address, after)) = link
            && let Some((kind, target)) = address.split_once('[').filter(is_kind)
        {
            let is_name = !["UUID", "Compendium"].contains(&kind);
            let (words, after) = label(after).unwrap_or((if is_name { target } else { "" }, after));
            done += &if address.contains("RollTable") { format!("[[{words}]]") } else { words.to_owned() };
            rest = after;
        } else {
            done.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    done
}

impl TableResult {
    fn text(&self) -> String {
        let read = |html: &Option<String>| {
            Some(references(&words(html.as_deref()?))).filter(|text| !text.is_empty())
        };
        let is_table = [&self.document_collection, &self.document_uuid]
            .into_iter()
            .flatten()
            .any(|to| to.contains("RollTable"));
        match (read(&self.name), read(&self.description).or_else(|| read(&self.text))) {
            (Some(name), _) | (None, Some(name)) if is_table => format!("[[{name}]]"),
            (Some(name), Some(more)) if name != more => format!("{name}: {more}"),
            (name, text) => name.or(text).unwrap_or_default(),
        }
    }

    fn range(&self) -> Option<(i32, i32)> {
        match &self.range.as_ref()?.iter().map(|end| *end as i32).collect::<Vec<_>>()[..] {
            [low, high] if low <= high && -OPEN < *low && *high < OPEN => Some((*low, *high)),
            _ => None,
        }
    }
}

fn table(written: &RollTable, source: &str) -> Result<Table, Fault> {
    let formula = written.formula.as_deref().map(str::trim).filter(|formula| !formula.is_empty());
    let ranges: Option<Vec<(i32, i32)>> = written.results.iter().map(TableResult::range).collect();
    let rows = written.results.iter().map(|result| Row::plain(1, &result.text()));
    let Some(ranges) = ranges.filter(|ranges| !ranges.is_empty()) else {
        let weighted = |(row, result): (Row, &TableResult)| Row {
            key: Key::Weight(result.weight.unwrap_or(1.0)),
            ..row
        };
        return numbering::table(None, rows.zip(&written.results).map(weighted).collect());
    };
    // Foundry's 1d66 has 66 sides, and its 1d1 and 1d2000 are no dice that a free roll knows.
    let sides = formula
        .and_then(|formula| formula.trim_start_matches('1').strip_prefix(['d', 'D'])?.parse::<u16>().ok());
    let (dice, totals) = match (sides.filter(|sides| *sides > 0), formula) {
        (Some(sides), Some(formula)) if !formula.starts_with("11") => {
            (TableDice::Die(sides), (1..=sides.into()).collect())
        }
        (_, Some(formula)) => {
            if let Err(problem) = notation::parse(formula) {
                let line = source.lines().position(|line| line.contains("\"formula\"")).unwrap_or(0) + 1;
                return Err(Fault::new(line, format!("its formula cannot be rolled. {problem}")));
            }
            (TableDice::Roll(formula.to_owned()), numbering::totals(formula))
        }
        (_, None) => (TableDice::Die(1), Vec::new()),
    };
    let is_covered = |total: &i32| ranges.iter().any(|(low, high)| (low..=high).contains(&total));
    if !totals.is_empty() && totals.iter().all(is_covered) {
        let entries = rows.zip(&ranges).map(|(row, (low, high))| row.entry(*low, *high)).collect();
        return Ok(Table { dice, entries });
    }
    let by_width =
        |(row, (low, high)): (Row, (i32, i32))| Row { key: Key::Weight((high - low + 1).into()), ..row };
    numbering::table(None, rows.zip(ranges.iter().copied()).map(by_width).collect())
}

pub fn read(text: &str) -> Found {
    match serde_json::from_str::<RollTable>(text) {
        Ok(written) => Found::whole(written.name.as_deref().unwrap_or_default(), table(&written, text)),
        Err(error) => {
            let problem = error.to_string();
            let problem = problem.rsplit_once(" at line ").map_or(problem.as_str(), |(problem, _)| problem);
            Found::whole(
                "",
                Err(Fault::new(error.line(), format!("it is no RollTable of Foundry: {problem}"))),
            )
        }
    }
}
