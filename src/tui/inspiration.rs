//! Suggestions from the tables. None comes twice until its table has run out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::engine::audience::Audience;
use crate::engine::dice::Dice;
use crate::engine::random_tables::{Catalog, Entry, Listed};
use crate::engine::view::Labelled;

#[derive(Default)]
pub struct Inspiration {
    /// The entries that each table has given, by its file and title.
    used: BTreeMap<(String, String), BTreeSet<String>>,
}

impl Inspiration {
    /// One entry of each table that `audience` may know of, with its title, and what is wrong with the others.
    pub fn draw(&mut self, tables: &Catalog, audience: Audience) -> (Vec<Labelled>, Vec<String>) {
        let (mut ideas, mut faults) = (Vec::new(), Vec::new());
        // A secret table's entry is not offered, since one key would narrate it.
        for one in tables.shown_to(audience).filter(|one| !one.is_secret) {
            match self.idea(tables, one, audience) {
                Ok(text) => ideas.push(Labelled::new(&one.title, text)),
                Err(fault) => faults.push(fault),
            }
        }
        (ideas, faults)
    }

    fn idea(&mut self, tables: &Catalog, one: &Arc<Listed>, audience: Audience) -> Result<String, String> {
        // The campaign's own dice are left alone, so that a seeded campaign stays repeatable.
        let mut chance: Pcg64 = rand::make_rng();
        let entries = &one.table.as_ref()?.entries;
        let used = self.used.entry((one.path.clone(), one.title.clone())).or_default();
        if entries.iter().all(|entry| used.contains(&entry.text)) {
            used.clear();
        }
        let fresh: Vec<&Entry> = entries.iter().filter(|entry| !used.contains(&entry.text)).collect();
        let entry = fresh.choose(&mut chance).expect("a table has entries");
        used.insert(entry.text.clone());
        let drawn = tables.suggest(one, entry.low, audience, &mut Dice::open(chance.random()));
        drawn.map(|drawn| drawn.text).map_err(|refusal| refusal.reason)
    }
}
