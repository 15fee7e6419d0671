//! What a game provides.

use super::about::About;
use super::choice::Choice;
use super::command::Group;
use super::entry::Entry;
use super::highlights;
use super::id::Id;
use super::seat::{Asker, Offer, Seat};
use super::state::{Facts, State};
use super::turn::Turn;
use super::view::{Board, Labelled, Note, Panel};

/// Implemented by the struct of a game's public facts.
///
/// Whatever is drawn for players is drawn from [`State::veiled`], in which the secrets were never
/// put, so a game's views may show any secret that they find.
pub trait Game: Facts {
    const ABOUT: &'static About;

    /// Its commands, under their headings in the help.
    fn commands() -> Vec<Group<Self>>;

    /// Runs after every rule, to apply what follows from any action: a relic that wakes, or aid that lapses.
    fn settle(_turn: &mut Turn<Self>) {}

    /// Names a broken invariant or limit. Runs after every action and on every load.
    fn check(state: &State<Self>) -> Result<(), String>;

    fn board(state: &State<Self>) -> Board;

    /// The game's keys of `show --json`.
    fn json(state: &State<Self>) -> serde_json::Value;

    /// The characters now in play.
    fn cast(&self) -> Vec<Choice<Id>>;

    /// The places at which people play. The computer has none.
    fn seats(&self) -> Vec<Seat> {
        Vec::new()
    }

    /// What this seat may know beyond the public facts. By default, nothing.
    fn own_secrets(_whole: &State<Self>, _seat: Id) -> Self::Secrets {
        Self::Secrets::default()
    }

    /// What this seat holds in hand, which its phone shows before its members' sheets. `view` is the seat's own.
    fn in_hand(_view: &State<Self>, _seat: Id) -> Vec<Panel> {
        Vec::new()
    }

    /// What the asker may do now, the most wanted first, worked out from their own `view`. By default, nothing.
    fn offers(_view: &State<Self>, _asker: &Asker) -> Vec<Offer> {
        Vec::new()
    }

    /// What the GM has prepared in secret, other than the notebook's own pages.
    fn notes(_state: &State<Self>) -> Vec<Note> {
        Vec::new()
    }

    /// The events so far that laid players' secrets open, such as "the end of the hunt". Undoing one needs `force`.
    fn disclosures(&self) -> Vec<String> {
        Vec::new()
    }

    /// The open questions that a clue can be tied to.
    fn threads(&self) -> Vec<Choice<Id>> {
        Vec::new()
    }

    /// Each character's value of the number that the chronicle charts.
    fn charted(&self) -> Vec<(Id, i32)> {
        Vec::new()
    }

    /// Named values, compared to tell what an amendment changes.
    fn figures(&self) -> Vec<Labelled>;

    /// Where the campaign stands, for opening and closing an evening.
    fn standing(state: &State<Self>) -> Vec<Labelled>;

    /// What the story has left open, for the recap: lasting harm by character, mysteries and the like. Each is one line
    /// under its label. The state is veiled.
    fn loose_ends(_state: &State<Self>) -> Vec<Labelled> {
        Vec::new()
    }

    /// The most events in a recap. A board game has fewer, since its players want to get back to the board.
    const RECAP_EVENTS: usize = highlights::MOST;

    /// Words the story on the players' screen more briefly, and loses no fact of it. The newest entry is the first.
    fn retell(_story: &mut Vec<Entry>) {}

    /// A character as a RON file that the game's `import` reads.
    fn character(_state: &State<Self>, _id: Id) -> Option<String> {
        None
    }

    /// Words of the commands' descriptions, each with the word that this table uses in its place.
    fn renamed(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}
