//! Knights of Camelot, by Glenn and Kenneth Rahman (TSR, 1980), in Daniel U. Thibault's third edition.
//!
//! A game is a stack of [`step`]s that the [`machine`] runs to the next prompt. The charts are data in the same
//! steps, and `rules` and `combat` carry them out. `docs/camelot-rulings.md` lists the rulings.

mod atlas;
mod cards;
mod charts;
mod check;
mod combat;
mod computer;
mod corrections;
mod errand;
mod fortune;
mod interventions;
mod journal;
mod json;
mod knight;
mod machine;
mod map;
mod marks;
mod playing;
mod realm;
mod rules;
mod scenario;
mod script;
mod seating;
mod step;
mod tale;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::command::{Command, Group};
use crate::engine::field::Choice;
use crate::engine::game::{self, About, Game};
use crate::engine::id::Id;
use crate::engine::turn;
use crate::engine::view::Board;
use cards::Being;

type State = game::State<Camelot>;
type Turn = turn::Turn<Camelot>;
type Commands = Vec<Command<Camelot>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Camelot {
    /// The table's own components, if it has given any.
    map: Option<Arc<atlas::Atlas>>,
    cards: Option<Arc<cards::Cards>>,
    real_dice: bool,
    /// Clockwise.
    knights: Vec<knight::Knight>,
    /// There is none until a game starts.
    scenario: Option<scenario::Scenario>,
    winners: Vec<Id>,
    /// The game turn, who begins it, and whose turn it is.
    round: i32,
    first: Id,
    turn: Id,
    castles: Vec<realm::Castle>,
    /// Cards that are out of the game, and knights that wait for a reshuffle.
    slain: BTreeSet<String>,
    discards: BTreeSet<String>,
    /// The countryside of the Merlin and Morgan chit, and whether it has proved to be Merlin.
    wizard: Option<String>,
    merlin: Option<bool>,
    grail: Option<realm::Grail>,
    /// Whether the Grail was seen this round, if anyone worthy has looked.
    glimpsed: Option<bool>,
    /// Tournaments that have been proclaimed.
    proclaimed: BTreeSet<String>,
    errands_made: u32,
    /// The party met, its leader first, and those to fight if they are others.
    met: Vec<Being>,
    foes: Option<Vec<Being>>,
    outcome: step::Outcome,
    combat: Option<combat::Combat>,
    /// The next is last.
    steps: Vec<step::Frame>,
    /// What the next step has been given so far, and how many of its sentences are in the log.
    inputs: Vec<machine::Input>,
    told: usize,
}

/// Cards are drawn when they are needed, so there is no order of a deck to hide.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secrets {}

impl Game for Camelot {
    type Secrets = Secrets;

    const ABOUT: &'static About = &About {
        id: "camelot",
        title: "Knights of Camelot",
        pitch: "A board game of knights errant, alone or with rivals. The program runs the map, the charts and the fights.",
        credit: "Knights of Camelot is by Glenn and Kenneth Rahman (TSR), in Daniel U. Thibault's third edition. The map's layout and the cards' numbers are invented for Seneschal.",
        builder: "go",
        foe_numbers: &[],
        reference: asset!("assets/camelot/reference.ron"),
        documents: &[
            ("scenarios", "basic", asset!("assets/camelot/scenarios/basic.ron")),
            ("scenarios", "advanced", asset!("assets/camelot/scenarios/advanced.ron")),
            ("scenarios", "grail", asset!("assets/camelot/scenarios/grail.ron")),
            ("scenarios", "campaign", asset!("assets/camelot/scenarios/campaign.ron")),
            ("maps", "britain", atlas::SHIPPED),
            ("cards", "malory", cards::SHIPPED),
        ],
        sample: (
            "The Road to Camelot",
            asset!("saves/camelot/campaign.ron"),
            asset!("saves/camelot/journal.ron"),
        ),
    };

    fn commands() -> Vec<Group<Self>> {
        vec![
            ("Turns", vec![playing::commands()]),
            ("Setting up", vec![seating::commands()]),
            ("By hand", vec![corrections::commands(), interventions::commands()]),
        ]
    }

    fn check(state: &State) -> Result<(), String> {
        check::check(&state.game)
    }

    fn board(state: &State) -> Board {
        view::board(state)
    }

    fn json(state: &State) -> serde_json::Value {
        json::json(&state.game)
    }

    fn cast(&self) -> Vec<Choice> {
        self.knights
            .iter()
            .zip(1..)
            .map(|(knight, number)| Choice::numbered(knight.id, &knight.name, number))
            .collect()
    }

    fn charted(&self) -> Vec<(Id, i32)> {
        self.playing().map(|knight| (knight.id, knight.cp)).collect()
    }

    fn figures(&self) -> Vec<(String, String)> {
        self.playing().map(|knight| (knight.name.clone(), journal::summary(knight))).collect()
    }

    fn standing(state: &State) -> Vec<(String, String)> {
        state.game.figures()
    }
}
