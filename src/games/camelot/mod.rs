//! Knights of Camelot, by Glenn and Kenneth Rahman (TSR, 1980), in Daniel U. Thibault's third edition.
//!
//! A game is a stack of [`state::step`]s that the [`machine`] runs to the next prompt. The charts are data in the same
//! steps, and the [`rules`] carry them out. `docs/camelot-rulings.md` lists the rulings.
//!
//! The code is in five layers, each of which uses only those before it:
//!
//! 1. [`state`] is the game as data.
//! 2. [`machine`] and [`rules`] play it. They call each other, since every rule is a method of the machine's `Run`.
//! 3. [`views`] words what was told, and describes the game for screens and scripts.
//! 4. [`commands`] are what the table can do.
//! 5. [`seats`] offers each player their own part of those.
//!
//! This file joins them into a [`Game`].

mod commands;
mod machine;
mod rules;
mod seats;
mod state;
#[cfg(test)]
pub mod tests;
mod views;

pub use self::state::Camelot;
use self::state::{State, atlas, cards, check};
use crate::engine::about::{About, Sample, ShippedDocument};
use crate::engine::choice::Choice;
use crate::engine::command::Group;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::seat::{Asker, Offer, Seat};
use crate::engine::text::{count, listed};
use crate::engine::view::{Board, Labelled};

impl Game for Camelot {
    const ABOUT: &'static About = &About {
        id: "camelot",
        title: "Knights of Camelot",
        pitch: "A board game of knights errant, alone or with rivals. The program runs the map, the charts and the fights.",
        credit: "Knights of Camelot is by Glenn and Kenneth Rahman (TSR), in Daniel U. Thibault's third edition. The map's layout and the cards' numbers are invented for Seneschal.",
        builder: commands::GO,
        bookkeeping: &["dice", "draw", "seat", "unseat", "map", "cards", "adjust"],
        aftermath: &[],
        foe_numbers: &[],
        reference: asset!("assets/camelot/reference.ron"),
        documents: &[
            ShippedDocument {
                shelf: "scenarios",
                name: "basic",
                text: asset!("assets/camelot/scenarios/basic.ron"),
            },
            ShippedDocument {
                shelf: "scenarios",
                name: "advanced",
                text: asset!("assets/camelot/scenarios/advanced.ron"),
            },
            ShippedDocument {
                shelf: "scenarios",
                name: "grail",
                text: asset!("assets/camelot/scenarios/grail.ron"),
            },
            ShippedDocument {
                shelf: "scenarios",
                name: "campaign",
                text: asset!("assets/camelot/scenarios/campaign.ron"),
            },
            ShippedDocument { shelf: "maps", name: "britain", text: atlas::SHIPPED },
            ShippedDocument { shelf: "cards", name: "malory", text: cards::SHIPPED },
        ],
        sample: Sample {
            name: "The Road to Camelot",
            state: asset!("saves/camelot/campaign.ron"),
            journal: asset!("saves/camelot/journal.ron"),
        },
    };

    fn commands() -> Vec<Group<Self>> {
        commands::groups()
    }

    fn check(state: &State) -> Result<(), String> {
        check::check(&state.game)
    }

    fn board(state: &State) -> Board {
        let prompt = machine::prompt(&state.game);
        let dues = commands::dues(&state.game, prompt.as_ref());
        views::board::board(state, prompt.as_ref(), dues)
    }

    fn json(state: &State) -> serde_json::Value {
        views::json::json(&state.game)
    }

    fn cast(&self) -> Vec<Choice<Id>> {
        self.knights
            .iter()
            .zip(1..)
            .map(|(knight, number)| Choice::numbered(knight.id, &knight.name, number))
            .collect()
    }

    fn seats(&self) -> Vec<Seat> {
        seats::all(self)
    }

    fn offers(view: &State, asker: &Asker) -> Vec<Offer> {
        seats::offers(view, asker)
    }

    fn charted(&self) -> Vec<(Id, i32)> {
        self.playing().map(|knight| (knight.id, knight.cp)).collect()
    }

    fn figures(&self) -> Vec<Labelled> {
        self.playing().map(|knight| Labelled::new(&knight.name, views::journal::summary(knight))).collect()
    }

    fn standing(state: &State) -> Vec<Labelled> {
        state.game.figures()
    }

    const RECAP_EVENTS: usize = 7;

    fn loose_ends(state: &State) -> Vec<Labelled> {
        let line = |knight: &state::knight::Knight| {
            let wounds = Some(knight.wounds).filter(|wounds| *wounds > 0);
            let wounds = wounds.map(|wounds| format!(", with {}", count(wounds, "wound", "wounds")));
            let aims = listed(knight.errands.iter().map(|errand| errand.plan().aim()), "and");
            let errands = if aims.is_empty() { aims } else { format!(". He has still {aims}") };
            let text = format!("{} is at {}{}{errands}", knight.name, knight.at, wounds.unwrap_or_default());
            Labelled::new("The knights", text)
        };
        state.game.playing().map(line).collect()
    }
}
