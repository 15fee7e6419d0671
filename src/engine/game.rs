//! What a game provides, and the state struct that holds it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::command::Group;
use super::dice::Dice;
use super::field::{Choice, Kind};
use super::id::Id;
use super::shell::notebook::Notebook;
use super::shell::table::Table;
use super::turn::Turn;
use super::view::Board;

/// Facts about a game that need no campaign.
pub struct About {
    pub id: &'static str,
    pub title: &'static str,
    /// What kind of game it is, for somebody who is choosing one.
    pub pitch: &'static str,
    pub credit: &'static str,
    /// The command that the builder pane is for. Its draft is always kept.
    pub builder: &'static str,
    /// The keys, labels and kinds of the numbers that describe a supporting character: two, or none.
    pub foe_numbers: &'static [(&'static str, &'static str, Kind)],
    /// The rules reference, as RON.
    pub reference: &'static str,
    /// Shipped documents: shelf, name and text.
    pub documents: &'static [(&'static str, &'static str, &'static str)],
    /// The sample campaign: its name, `campaign.ron` and `journal.ron`.
    pub sample: (&'static str, &'static str, &'static str),
}

/// Implemented by the struct of a game's public facts.
///
/// Whatever is drawn for players is drawn from [`State::veiled`], in which the secrets were never
/// put, so a game's views may show any secret that they find.
pub trait Game: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Secrets: Clone + Default + Serialize + DeserializeOwned + Send + Sync;
    const ABOUT: &'static About;

    /// Its commands, under their headings in the help.
    fn commands() -> Vec<Group<Self>>;

    /// Applies what follows by itself from any action.
    fn settle(_turn: &mut Turn<Self>) {}

    /// Names a broken invariant or limit. Runs after every action and on every load.
    fn check(state: &State<Self>) -> Result<(), String>;

    fn board(state: &State<Self>) -> Board;

    /// The game's keys of `show --json`.
    fn json(state: &State<Self>) -> serde_json::Value;

    /// The characters now in play.
    fn cast(&self) -> Vec<Choice>;

    /// The open questions that a clue can be tied to.
    fn threads(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// Each character's value of the number that the chronicle charts.
    fn charted(&self) -> Vec<(Id, i32)> {
        Vec::new()
    }

    /// Named values, compared to tell what an amendment changes.
    fn figures(&self) -> Vec<(String, String)>;

    /// Where the campaign stands, for opening and closing an evening: a label and a text each.
    fn standing(state: &State<Self>) -> Vec<(String, String)>;

    /// A character as a RON file that the game's `import` reads.
    fn character(_state: &State<Self>, _id: Id) -> Option<String> {
        None
    }

    /// Words of the commands' descriptions, each with the word that this table uses in its place.
    fn renamed(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct State<G: Game> {
    pub table: Table,
    pub game: G,
    pub dice: Dice,
    pub secrets: Secrets<G>,
}

/// Collections here are maps by id, so that undoing a public action under later secret ones leaves
/// their recorded changes valid.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Secrets<G: Game> {
    pub notebook: Notebook,
    pub game: G::Secrets,
    pub dice: Dice,
}

impl<G: Game> State<G> {
    pub fn new(seed: u64) -> Self {
        let secrets = Secrets { dice: Dice::hidden(seed), ..Secrets::default() };
        Self { table: Table::default(), game: G::default(), dice: Dice::open(seed), secrets }
    }

    /// The public facts alone.
    pub fn veiled(&self) -> Self {
        let (table, game) = (self.table.clone(), self.game.clone());
        Self { table, game, dice: Dice::default(), secrets: Secrets::default() }
    }
}
