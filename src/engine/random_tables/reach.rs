//! Following the links of a table's entries, to suggest an entry or to make the excerpt that a call carries.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalog::{Catalog, Listed, file_name, split_extension};
use super::drawing::{self, Drawn, Excerpt, KeptTable, Part, Source, TableDice, distance};
use super::scanning::rolls;
use super::{Entry, Table};
use crate::engine::audience::Audience;
use crate::engine::dice::Dice;
use crate::engine::notation::{self, Notation};
use crate::engine::refusal::{Refusal, Ruled};

/// The bytes of entries past which a call carries only those that are drawn.
const CARRIED: usize = 16 << 10;

impl Catalog {
    fn reach(&self, first: &Arc<Listed>, is_secret: bool, audience: Audience) -> Reach<'_> {
        Reach {
            catalog: self,
            is_secret,
            audience,
            tables: RefCell::new(vec![first.clone()]),
            drawn: RefCell::default(),
        }
    }

    /// What `total` gives on a table, as a suggestion on a screen that `audience` reads.
    pub fn suggest(
        &self,
        one: &Arc<Listed>,
        total: i32,
        audience: Audience,
        dice: &mut Dice,
    ) -> Ruled<Drawn> {
        drawing::draw(&self.reach(one, false, audience), total, &mut |notation| notation.roll(dice))
    }

    /// What a call needs in order to draw from a table. Of long tables it is the entries that the `faces` and then the
    /// `dice` will give, so these must be the ones that the rule will use.
    pub fn excerpt(
        &self,
        one: &Arc<Listed>,
        is_secret: bool,
        faces: Option<&str>,
        mut dice: Dice,
    ) -> Ruled<Excerpt> {
        if one.is_secret && !is_secret {
            return Err(Refusal::input(
                "That table is in a secret part of its file. Draw from it with secret-table.",
            ));
        }
        if let Some(whole) = self.reach(one, is_secret, Audience::Gm).whole()? {
            return Ok(whole);
        }
        let reach = self.reach(one, is_secret, Audience::Gm);
        let own = reach.dice(0)?.notation()?;
        let total = match faces {
            Some(faces) => notation::read_faces(&own, faces).map(|thrown| own.total(&thrown)),
            None => own.roll(&mut dice),
        };
        // The rule says what is wrong with the faces.
        if let Ok(total) = total {
            drawing::draw(&reach, total, &mut |notation: &Notation| notation.roll(&mut dice))?;
        }
        Ok(Excerpt { tables: reach.drawn.into_inner() })
    }
}

/// The tables that one draw has come upon, numbered in that order.
struct Reach<'a> {
    catalog: &'a Catalog,
    is_secret: bool,
    /// Tables that are not shown to it are not drawn from.
    audience: Audience,
    tables: RefCell<Vec<Arc<Listed>>>,
    /// What has been asked of them.
    drawn: RefCell<BTreeMap<usize, KeptTable>>,
}

impl Reach<'_> {
    fn link(&self, link: &str, from: &Listed) -> Option<Part> {
        let (target, words) =
            link.split_once('|').map_or((link, None), |(target, words)| (target, Some(words)));
        let target = target.trim();
        if rolls(target).next() == Some(0..target.len()) {
            return Some(Part::Words(target.to_lowercase()));
        }
        let Some(one) = self.catalog.linked(target, from) else {
            let name = file_name(target.split(['#', '^']).next().unwrap_or_default());
            return Some(Part::Words(words.unwrap_or(split_extension(name).0).to_owned()));
        };
        if (one.is_secret && !self.is_secret) || !one.is_shown_to(self.audience) {
            return None;
        }
        let mut tables = self.tables.borrow_mut();
        let known = tables.iter().position(|other| Arc::ptr_eq(other, one));
        tables.extend(known.is_none().then(|| one.clone()));
        Some(Part::Table(known.unwrap_or(tables.len() - 1)))
    }

    fn parts(&self, entry: &Entry, from: &Listed) -> Vec<Part> {
        let text = match self.is_secret && !entry.aside.is_empty() {
            true => format!("{}; {}", entry.text, entry.aside).trim_start_matches("; ").to_owned(),
            false => entry.text.clone(),
        };
        let (mut parts, mut rest) = (Vec::new(), text.as_str());
        while let Some((before, (link, after))) =
            rest.split_once("[[").and_then(|(before, rest)| Some((before, rest.split_once("]]")?)))
        {
            parts.extend((!before.is_empty()).then(|| Part::Words(before.to_owned())));
            parts.extend(self.link(link, from));
            rest = after;
        }
        parts.extend((!rest.is_empty()).then(|| Part::Words(rest.to_owned())));
        parts
    }

    fn with_table<T>(&self, number: usize, read: impl FnOnce(&Listed, &Table) -> T) -> Ruled<T> {
        let one = self.tables.borrow()[number].clone();
        one.table.as_ref().map(|table| read(&one, table)).map_err(Refusal::input)
    }

    /// Every entry that a draw could come to, unless that is too much to carry.
    fn whole(&self) -> Ruled<Option<Excerpt>> {
        let (mut tables, mut size) = (BTreeMap::new(), 0);
        while tables.len() < self.tables.borrow().len() {
            let kept = self.with_table(tables.len(), |one, table| {
                size += table
                    .entries
                    .iter()
                    .map(|entry| entry.text.len() + entry.aside.len() + 20)
                    .sum::<usize>();
                let entries =
                    table.entries.iter().map(|entry| (entry.low, entry.high, self.parts(entry, one)));
                (size <= CARRIED).then(|| KeptTable {
                    dice: table.dice.clone(),
                    entries: entries.collect(),
                    is_partial: false,
                })
            })?;
            let Some(kept) = kept else { return Ok(None) };
            tables.insert(tables.len(), kept);
        }
        Ok(Some(Excerpt { tables }))
    }
}

impl Source for Reach<'_> {
    fn dice(&self, table: usize) -> Ruled<TableDice> {
        let dice = self.with_table(table, |_, table| table.dice.clone())?;
        let empty = || KeptTable { dice: dice.clone(), entries: Vec::new(), is_partial: true };
        self.drawn.borrow_mut().entry(table).or_insert_with(empty);
        Ok(dice)
    }

    fn entries(&self, number: usize, total: i32) -> Ruled<Vec<Vec<Part>>> {
        let entries: Vec<Vec<Part>> = self.with_table(number, |one, table| {
            let away = |entry: &Entry| distance(entry.low, entry.high, total);
            let nearest = table.entries.iter().map(away).min();
            table
                .entries
                .iter()
                .filter(|entry| Some(away(entry)) == nearest)
                .map(|entry| self.parts(entry, one))
                .collect()
        })?;
        if let Some(kept) = self.drawn.borrow_mut().get_mut(&number) {
            kept.entries.retain(|(low, ..)| *low != total);
            kept.entries.extend(entries.iter().map(|parts| (total, total, parts.clone())));
        }
        Ok(entries)
    }
}
