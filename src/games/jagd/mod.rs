//! Die Jagd nach dem Gral, by Eric Solomon (Argentum Verlag).
//!
//! `hunt` is the public position and its legal moves, `referee` the only code that reads every influence
//! sheet, and `computer` a player that is given one. `docs/jagd.md` lists the rulings.

mod components;
mod computer;
mod fields;
mod hunt;
mod indices;
mod json;
mod map;
mod referee;
mod seating;
mod seats;
mod sheet;
#[cfg(test)]
pub mod tests;
mod telling;
mod turns;
mod view;

use serde::{Deserialize, Serialize};

use self::indices::{Initiate, Seat};
use crate::engine::about::{About, Sample, ShippedDocument};
use crate::engine::choice::Choice;
use crate::engine::command::{Command, Group};
use crate::engine::dice::Dice;
use crate::engine::entry::Entry;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::seat::{self, Asker, Offer};
use crate::engine::state::{self, Facts};
use crate::engine::turn;
use crate::engine::view::{Board, Labelled, Panel};

type State = state::State<Jagd>;
type Turn = turn::Turn<Jagd>;
type Commands = Vec<Command<Jagd>>;

/// What everyone at the table may know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jagd {
    components: components::Components,
    /// The player in each [`Seat`].
    seats: Vec<Player>,
    hunt: Option<hunt::Hunt>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Player {
    id: Id,
    name: String,
    computer: bool,
    /// Whether the computer plays this seat at its easier level.
    #[serde(default)]
    beginner: bool,
}

/// These are kept from the GM too: only the preview of a private command, and its owner's phone, may show a sheet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secrets {
    sheets: Vec<sheet::Sheet>,
    /// The computer players have their own dice, so that no other roll changes their play.
    dice: Dice,
}

impl Jagd {
    /// The hunt, unless it is over.
    fn running(&self) -> Option<&hunt::Hunt> {
        self.hunt.as_ref().filter(|hunt| hunt.ending.is_none())
    }

    fn players(&self) -> impl Iterator<Item = (Seat, &Player)> {
        Seat::all(self.seats.len()).zip(&self.seats)
    }

    fn seat_of(&self, id: Option<Id>) -> Option<Seat> {
        self.players().find(|(_, player)| Some(player.id) == id).map(|(seat, _)| seat)
    }

    /// The only person in a running hunt, whose sheet nobody else is there to see.
    fn lone_person(&self) -> Option<&Player> {
        let mut people = self.seats.iter().filter(|player| !player.computer);
        people.next().filter(|_| people.next().is_none() && self.running().is_some())
    }

    /// The people who have yet to object to the announced move or to pass, clockwise from the mover.
    fn awaited(&self) -> Vec<Seat> {
        self.running().map(|hunt| hunt.awaited(&self.seats).collect()).unwrap_or_default()
    }

    fn choices(&self, fits: impl Fn(Seat, &Player) -> bool) -> Vec<Choice<Id>> {
        let fitting = self.players().filter(|(seat, player)| fits(*seat, player));
        fitting.map(|(seat, player)| Choice::numbered(player.id, &player.name, seat.number())).collect()
    }
}

impl Facts for Jagd {
    type Secrets = Secrets;
}

impl Game for Jagd {
    const ABOUT: &'static About = &About {
        id: "jagd",
        title: "Die Jagd nach dem Gral",
        pitch: "A board game of bluff. Each player holds secret influence over the same agents. The program keeps the sheets and can take a seat.",
        credit: "Die Jagd nach dem Gral is by Eric Solomon (Argentum Verlag). The board's layout, most names and the sheet's units are invented for Seneschal.",
        builder: turns::MOVE,
        bookkeeping: &["seat", "unseat", "components", "assign", "sheet"],
        aftermath: &[],
        foe_numbers: &[],
        reference: asset!("assets/jagd/reference.ron"),
        documents: &[ShippedDocument { shelf: "components", name: "standard", text: components::SHIPPED }],
        sample: Sample {
            name: "The Road from Golgota",
            state: asset!("saves/jagd/campaign.ron"),
            journal: asset!("saves/jagd/journal.ron"),
        },
    };

    fn commands() -> Vec<Group<Self>> {
        vec![
            Group::new("Turns", [turns::commands()]),
            Group::new("Influence", [sheet::commands()]),
            Group::new("Setting up", [seating::commands()]),
        ]
    }

    fn check(state: &State) -> Result<(), String> {
        let game = &state.game;
        game.components.check()?;
        crate::engine::limits::at_most(game.seats.len(), seating::MOST, "seats")?;
        state.secrets.game.sheets.iter().try_for_each(sheet::Sheet::check)?;
        game.hunt.iter().try_for_each(|hunt| hunt.check(game.seats.len()))
    }

    fn board(state: &State) -> Board {
        view::board(&state.game)
    }

    fn json(state: &State) -> serde_json::Value {
        json::json(&state.game)
    }

    fn cast(&self) -> Vec<Choice<Id>> {
        self.choices(|_, _| true)
    }

    fn seats(&self) -> Vec<seat::Seat> {
        seats::all(self)
    }

    fn own_secrets(whole: &State, seat: Id) -> Secrets {
        seats::own_secrets(whole, seat)
    }

    fn in_hand(view: &State, seat: Id) -> Vec<Panel> {
        Vec::from_iter(seats::in_hand(view, seat))
    }

    fn offers(view: &State, asker: &Asker) -> Vec<Offer> {
        seats::offers(view, asker)
    }

    fn disclosures(&self) -> Vec<String> {
        let Some(hunt) = &self.hunt else { return Vec::new() };
        let unmasked = Initiate::all().filter(|initiate| hunt.at[*initiate].is_none());
        let unmaskings =
            unmasked.map(|initiate| format!("the unmasking of {}", self.components.label(initiate)));
        unmaskings.chain(hunt.ending.as_ref().map(|_| "the end of the hunt".to_owned())).collect()
    }

    fn figures(&self) -> Vec<Labelled> {
        self.hunt.iter().flat_map(|hunt| view::whereabouts(self, hunt)).collect()
    }

    const RECAP_EVENTS: usize = 7;

    fn loose_ends(state: &State) -> Vec<Labelled> {
        telling::loose_ends(&state.game)
    }

    fn retell(story: &mut Vec<Entry>) {
        telling::retell(story);
    }

    fn standing(state: &State) -> Vec<Labelled> {
        state
            .game
            .hunt
            .iter()
            .map(|hunt| Labelled::new("The hunt", view::status(&state.game, hunt)))
            .collect()
    }
}
