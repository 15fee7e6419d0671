//! The campaign state struct: what the reducer changes, and what is saved as RON.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::id::Id;
use super::notebook::{Notebook, Page};
use super::prose;
use super::table::Table;

/// Implemented by the struct of a game's public facts, to name the struct of its secrets.
pub trait Facts: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Secrets: Clone + Default + Serialize + DeserializeOwned + Send + Sync;

    /// The facts that the players may know. A game overrides this only if public actions keep something from them,
    /// such as HeroQuest's pass/fail chart, which every contest moves and so cannot be among the secrets.
    fn public(state: &State<Self>) -> (Table, Self) {
        (state.table.clone(), state.game.clone())
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct State<G: Facts> {
    pub table: Table,
    pub game: G,
    pub dice: Dice,
    pub secrets: Secrets<G>,
}

/// Collections here are maps by id. A change to one item then names it by its id and not by its place, so it can
/// still be undone after a public action has added or removed another.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Secrets<G: Facts> {
    pub notebook: Notebook,
    pub game: G::Secrets,
    pub dice: Dice,
}

impl<G: Facts> State<G> {
    pub fn new(seed: u64) -> Self {
        let secrets = Secrets { dice: Dice::hidden(seed), ..Secrets::default() };
        Self { table: Table::default(), game: G::default(), dice: Dice::open(seed), secrets }
    }

    /// The notebook's known pages, then its hidden ones.
    pub fn pages(&self) -> impl Iterator<Item = (Id, &Page)> {
        self.table.pages(&self.secrets.notebook)
    }

    /// The public facts alone.
    pub fn veiled(&self) -> Self {
        let (mut table, game) = G::public(self);
        table.known.iter_mut().for_each(|(_, page)| page.text = prose::for_players(&page.text));
        Self { table, game, dice: Dice::default(), secrets: Secrets::default() }
    }
}
