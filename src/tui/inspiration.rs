//! Suggestions from the tables. None comes twice until its table has run out.

use std::collections::BTreeSet;

use rand::RngExt;
use rand_pcg::Pcg64;

use crate::engine::view::Labelled;
use crate::store::StoreError;
use crate::store::library::{self, Table};
use crate::store::saves::Saves;

#[derive(Default)]
pub struct Inspiration {
    /// Titles of tables, with the entries that they have given.
    used: BTreeSet<(String, String)>,
}

impl Inspiration {
    /// One entry of each table with its title, and the tables that could not be read.
    pub fn draw(&mut self, saves: &Saves) -> (Vec<Labelled>, Vec<StoreError>) {
        // The campaign's own dice are left alone, so that a seeded campaign stays repeatable.
        let mut chance: Pcg64 = rand::make_rng();
        let (tables, faults) = library::tables(saves);
        let one = |Table { title, entries }: Table| {
            let mut fresh: Vec<(String, String)> =
                entries.into_iter().map(|entry| (title.clone(), entry)).collect();
            if fresh.iter().all(|idea| self.used.contains(idea)) {
                self.used.retain(|(table, _)| *table != title);
            }
            fresh.retain(|idea| !self.used.contains(idea));
            let idea = fresh.swap_remove(chance.random_range(0..fresh.len()));
            self.used.insert(idea.clone());
            Labelled::new(idea.0, idea.1)
        };
        (tables.into_iter().map(one).collect(), faults)
    }
}
