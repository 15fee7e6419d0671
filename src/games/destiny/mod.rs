//! Destiny, our name for an untitled 2d6 game of unknown authorship.
//!
//! It is the smallest game, and the one to read before adding another. This file joins it to the shell,
//! `board` and `json` show its state, and `fields` holds the arguments that several commands share. Each other file is
//! one chapter of the rules, which keeps a command's arguments, `Spec`, fields and rule together. `docs/destiny.md`
//! lists the rulings.

mod action;
mod assisting;
mod board;
mod clocks;
mod fate;
mod fields;
mod health;
mod hero;
mod json;
mod later;
mod playbook;
mod preparing;
mod pursuits;
mod resolution;
mod seats;
mod secret_clocks;
mod setbacks;
mod stakes;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::hero::Hero;
use crate::engine::about::{About, Sample, ShippedDocument};
use crate::engine::choice::Choice;
use crate::engine::command::{Command, Group};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits::{COLLECTION, PARTY, at_most};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::seat::{Asker, Offer, Seat};
use crate::engine::state::{self, Facts};
use crate::engine::turn;
use crate::engine::view::{Board, Labelled};

type State = state::State<Destiny>;
type Turn = turn::Turn<Destiny>;
type Commands = Vec<Command<Destiny>>;

/// What everyone at the table may know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Destiny {
    playbook: playbook::Playbook,
    /// Whether the table reads the rules as letting a Shaken hero's threes pass.
    shaken_threes: bool,
    heroes: Vec<Hero>,
    clocks: Vec<clocks::Clock>,
    /// Every tick marked out of sight, by [`clocks::Purpose`]. Secret clocks follow these totals, so
    /// that a public roll need not know whether there is one.
    unseen: [i32; 2],
    /// Future setbacks that the guide has yet to use.
    looming: Vec<setbacks::Looming>,
    /// Actions whose dice wait until their effect shows.
    deferred: Vec<action::Action>,
    last: Option<resolution::Last>,
    /// The number of the scene at the last action. When a new scene begins, the last roll can no longer change.
    scene: i32,
    /// The heroes who were away from the latest evening, and so are not reminded to add history for it.
    missed: Vec<Id>,
    /// Assists whose actions are yet to come, the oldest first.
    #[serde(default)]
    assists: Vec<assisting::Assist>,
}

/// What only the guide may know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secrets {
    clocks: BTreeMap<Id, secret_clocks::Hidden>,
    /// What the clocks have taken of [`Destiny::unseen`], once any has been drawn or changed.
    #[serde(default)]
    taken: [Option<secret_clocks::Taken>; 2],
}

fn no_hero() -> Refusal {
    Refusal::input("That hero is not in the story.")
}

/// Whether any hero is in play. Most commands are offered only then.
fn anyone(state: &State) -> bool {
    state.game.party().next().is_some()
}

impl Destiny {
    /// The heroes who have not retired.
    fn party(&self) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().filter(|hero| !hero.gone)
    }

    fn hero(&self, id: Id) -> Ruled<&Hero> {
        self.heroes.iter().find(|hero| hero.id == id).ok_or_else(no_hero)
    }

    fn hero_mut(&mut self, id: Id) -> Ruled<&mut Hero> {
        self.heroes.iter_mut().find(|hero| hero.id == id).ok_or_else(no_hero)
    }

    fn name(&self, id: Id) -> &str {
        self.hero(id).map_or("", |hero| &hero.name)
    }
}

impl Facts for Destiny {
    type Secrets = Secrets;
}

impl Game for Destiny {
    const ABOUT: &'static About = &About {
        id: "destiny",
        title: "Destiny",
        pitch: "A small role-playing game: two d6, a few clocks, and heroes whose pursuits can turn a roll. The quickest to learn.",
        credit: "Destiny is our name for an untitled 2d6 game whose author we could not find. Its actions and roles are invented for Seneschal.",
        builder: action::ACT,
        bookkeeping: &["edit", "adjust", "import", "playbook", "options", "erase", "prepare action"],
        aftermath: &["history"],
        foe_numbers: &[],
        reference: asset!("assets/destiny/reference.ron"),
        documents: &[ShippedDocument { shelf: playbook::SHELF, name: "wayfarers", text: playbook::SHIPPED }],
        sample: Sample {
            name: "The Barrow at Hallow Mere",
            state: asset!("saves/destiny/campaign.ron"),
            journal: asset!("saves/destiny/journal.ron"),
        },
    };

    fn commands() -> Vec<Group<Self>> {
        vec![
            Group::new("Actions", [action::commands(), later::commands(), preparing::commands()]),
            Group::new("Destiny", [fate::commands(), pursuits::commands()]),
            Group::new("Clocks", [clocks::commands(), secret_clocks::commands()]),
            Group::new("Setbacks", [setbacks::commands(), health::commands()]),
            Group::new("Heroes", [hero::commands()]),
            Group::new("The rules", [playbook::commands()]),
        ]
    }

    fn settle(turn: &mut Turn) {
        let State { table, game, .. } = &mut turn.state;
        if game.scene != table.scenes {
            game.scene = table.scenes;
            game.let_roll_stand();
        }
        if table.evening.is_some() {
            game.missed.clone_from(&table.absent);
        } else {
            game.heroes.iter_mut().for_each(|hero| hero.unripe = 0);
        }
    }

    fn check(state: &State) -> Result<(), String> {
        let game = &state.game;
        at_most(game.heroes.len(), PARTY, "heroes")?;
        at_most(game.looming.len() + game.deferred.len(), COLLECTION, "future setbacks and put-off rolls")?;
        game.playbook.check()?;
        hero::check(game)?;
        assisting::check(game)?;
        clocks::check(game)?;
        secret_clocks::check(state)?;
        game.deferred.iter().try_for_each(|action| action.check(game))?;
        game.last.iter().try_for_each(|last| last.check(game))
    }

    fn board(state: &State) -> Board {
        board::board(state)
    }

    fn json(state: &State) -> serde_json::Value {
        json::json(state)
    }

    fn cast(&self) -> Vec<Choice<Id>> {
        self.party().map(|hero| Choice::numbered(hero.id, &hero.name, hero.number)).collect()
    }

    fn seats(&self) -> Vec<Seat> {
        seats::all(self)
    }

    fn offers(view: &State, asker: &Asker) -> Vec<Offer> {
        seats::offers(view, asker)
    }

    fn threads(&self) -> Vec<Choice<Id>> {
        let pursuing = self.party().filter(|hero| !hero.pursuit.is_empty());
        pursuing.map(|hero| Choice::new(hero.id, &hero.pursuit)).collect()
    }

    fn charted(&self) -> Vec<(Id, i32)> {
        self.heroes.iter().map(|hero| (hero.id, hero.health as i32)).collect()
    }

    fn figures(&self) -> Vec<Labelled> {
        let heroes = self.heroes.iter().flat_map(|hero| {
            [
                Labelled::new(format!("Health of {}", hero.name), hero.health.word()),
                Labelled::new(format!("Destiny of {}", hero.name), hero.readiness().word()),
            ]
        });
        heroes.chain(self.clocks.iter().map(|clock| Labelled::new(&clock.name, clock.reading()))).collect()
    }

    fn standing(state: &State) -> Vec<Labelled> {
        board::standing(&state.game)
    }

    fn loose_ends(state: &State) -> Vec<Labelled> {
        let game = &state.game;
        let hurt = game.party().filter(|hero| hero.health != health::Health::Strong);
        let hurt =
            hurt.map(|hero| Labelled::new("Health", format!("{} is {}", hero.name, hero.health.word())));
        let running = |purpose: clocks::Purpose, label: &'static str| {
            let own = game.clocks.iter().filter(move |clock| clock.purpose == purpose && !clock.is_full());
            own.map(move |clock| Labelled::new(label, format!("{} ({})", clock.name, clock.reading())))
        };
        hurt.chain(running(clocks::Purpose::Progress, "Progress"))
            .chain(running(clocks::Purpose::Setback, "Trouble"))
            .chain(game.looming.iter().map(|one| Labelled::new("To come", &one.text)))
            .collect()
    }

    fn character(state: &State, id: Id) -> Option<String> {
        state.game.hero(id).ok().map(hero::export)
    }
}
