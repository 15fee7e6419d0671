//! Die Jagd nach dem Gral, by Eric Solomon (Argentum Verlag).
//!
//! `hunt` is the public position and its legal moves, `referee` the only code that reads every influence
//! sheet, and `computer` a player that is given one. `docs/jagd.md` lists the rulings.

mod components;
mod computer;
mod hunt;
mod json;
mod map;
mod referee;
mod seating;
mod sheet;
#[cfg(test)]
mod simulations;
mod turns;
mod view;

use serde::{Deserialize, Serialize};

use crate::engine::command::{Command, Group};
use crate::engine::dice::Dice;
use crate::engine::field::Choice;
use crate::engine::game::{self, About, Game};
use crate::engine::id::Id;
use crate::engine::turn;
use crate::engine::view::Board;

type State = game::State<Jagd>;
type Turn = turn::Turn<Jagd>;
type Commands = Vec<Command<Jagd>>;

/// What everyone at the table may know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jagd {
    components: components::Components,
    /// Clockwise. A hunt knows a seat by its place here.
    seats: Vec<Seat>,
    hunt: Option<hunt::Hunt>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Seat {
    id: Id,
    name: String,
    computer: bool,
}

/// These are kept from the GM too: only the preview of a private command may show a sheet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secrets {
    sheets: Vec<sheet::Sheet>,
    /// The computer players' own, so that no other roll changes their play.
    dice: Dice,
}

impl Jagd {
    /// The hunt, unless it is over.
    fn running(&self) -> Option<&hunt::Hunt> {
        self.hunt.as_ref().filter(|hunt| hunt.ending.is_none())
    }

    fn place(&self, id: Option<Id>) -> Option<usize> {
        self.seats.iter().position(|seat| Some(seat.id) == id)
    }

    fn choices(&self, fits: impl Fn(usize, &Seat) -> bool) -> Vec<Choice> {
        let seats = self.seats.iter().enumerate().filter(|(place, seat)| fits(*place, seat));
        seats.map(|(place, seat)| Choice::numbered(seat.id, &seat.name, place as u32 + 1)).collect()
    }
}

impl Game for Jagd {
    type Secrets = Secrets;

    const ABOUT: &'static About = &About {
        id: "jagd",
        title: "Die Jagd nach dem Gral",
        pitch: "A board game of bluff. Each player holds secret influence over the same agents. The program keeps the sheets and can take a seat.",
        credit: "Die Jagd nach dem Gral is by Eric Solomon (Argentum Verlag). The board's layout, most names and the sheet's units are invented for Seneschal.",
        builder: "move",
        foe_numbers: &[],
        reference: asset!("assets/jagd/reference.ron"),
        documents: &[("components", "standard", components::SHIPPED)],
        sample: (
            "The Road from Golgota",
            asset!("saves/jagd/campaign.ron"),
            asset!("saves/jagd/journal.ron"),
        ),
    };

    fn commands() -> Vec<Group<Self>> {
        vec![
            ("Turns", vec![turns::commands()]),
            ("Influence", vec![sheet::commands()]),
            ("Setting up", vec![seating::commands()]),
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

    fn cast(&self) -> Vec<Choice> {
        self.choices(|_, _| true)
    }

    fn figures(&self) -> Vec<(String, String)> {
        self.hunt.iter().flat_map(|hunt| view::whereabouts(self, hunt)).collect()
    }

    fn standing(state: &State) -> Vec<(String, String)> {
        state.game.hunt.iter().map(|hunt| ("The hunt".to_owned(), view::status(&state.game, hunt))).collect()
    }
}
