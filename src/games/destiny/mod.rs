//! Destiny, our name for an untitled 2d6 game of unknown authorship.
//!
//! It is the smallest game, and the one to read before adding another. This file joins it to the shell;
//! each other file is one chapter of the rules, with its commands. `docs/destiny.md` lists the rulings.

mod action;
mod board;
mod clocks;
mod fate;
mod hero;
mod json;
mod later;
mod playbook;
mod resolution;
mod setbacks;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::hero::Hero;
use crate::engine::command::{Command, Group};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::{self, About, Game};
use crate::engine::id::Id;
use crate::engine::limits::{COLLECTION, PARTY, at_most};
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::turn;
use crate::engine::view::Board;

type State = game::State<Destiny>;
type Turn = turn::Turn<Destiny>;
type Commands = Vec<Command<Destiny>>;

/// What everyone at the table may know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Destiny {
    playbook: playbook::Playbook,
    /// The table reads the rules as letting a Shaken hero's threes pass.
    shaken_threes: bool,
    heroes: Vec<Hero>,
    clocks: Vec<clocks::Clock>,
    /// Every tick marked out of sight, by [`clocks::Purpose`]. Secret clocks follow these totals, so
    /// that a public roll never writes to a secret.
    unseen: [i32; 2],
    looming: Vec<setbacks::Looming>,
    /// Actions whose dice wait until their effect shows.
    deferred: Vec<action::Action>,
    last: Option<resolution::Last>,
    /// The table's scene when the rules last looked.
    scene: i32,
    /// Those who were away from the latest evening.
    missed: Vec<Id>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secrets {
    clocks: BTreeMap<Id, clocks::Hidden>,
}

fn no_hero() -> Refusal {
    Refusal::input("That hero is not in the story.")
}

fn anyone(state: &State) -> bool {
    state.game.party().next().is_some()
}

impl Destiny {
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

    fn who(&self) -> Field {
        Field::new("who", "Who", Kind::One(self.cast()), "A hero, by name or number.").subject()
    }

    /// The hero that a command's `who` names so far.
    fn named(&self, args: &Args) -> Option<&Hero> {
        self.hero(args.get("who")?).ok()
    }
}

impl Game for Destiny {
    type Secrets = Secrets;

    const ABOUT: &'static About = &About {
        id: "destiny",
        title: "Destiny",
        pitch: "A small role-playing game: two d6, a few clocks, and heroes whose pursuits can turn a roll. The quickest to learn.",
        credit: "Destiny is our name for an untitled 2d6 game whose author we could not find. Its actions and roles are invented for Seneschal.",
        builder: "act",
        foe_numbers: &[],
        reference: asset!("assets/destiny/reference.ron"),
        documents: &[("playbooks", "wayfarers", playbook::SHIPPED)],
        sample: (
            "The Barrow at Hallow Mere",
            asset!("saves/destiny/campaign.ron"),
            asset!("saves/destiny/journal.ron"),
        ),
    };

    fn commands() -> Vec<Group<Self>> {
        vec![
            ("Actions", vec![action::commands(), later::commands()]),
            ("Destiny", vec![fate::commands()]),
            ("Clocks", vec![clocks::commands()]),
            ("Setbacks", vec![setbacks::commands()]),
            ("Heroes", vec![hero::commands()]),
            ("The rules", vec![playbook::commands()]),
        ]
    }

    fn settle(turn: &mut Turn) {
        let State { table, game, .. } = &mut turn.state;
        if std::mem::replace(&mut game.scene, table.scenes) != table.scenes {
            game.let_roll_stand();
        }
        if table.evening.is_some() {
            game.missed.clone_from(&table.absent);
        }
    }

    fn check(state: &State) -> Result<(), String> {
        let game = &state.game;
        at_most(game.heroes.len(), PARTY, "heroes")?;
        at_most(game.looming.len() + game.deferred.len(), COLLECTION, "future setbacks and put-off rolls")?;
        game.playbook.check()?;
        hero::check(game)?;
        clocks::check(state)?;
        game.deferred.iter().try_for_each(|action| action.check(game))?;
        game.last.iter().try_for_each(|last| last.check(game))
    }

    fn board(state: &State) -> Board {
        board::board(state)
    }

    fn json(state: &State) -> serde_json::Value {
        json::json(state)
    }

    fn cast(&self) -> Vec<Choice> {
        self.party().map(|hero| Choice::numbered(hero.id, &hero.name, hero.number)).collect()
    }

    fn threads(&self) -> Vec<Choice> {
        let pursuing = self.party().filter(|hero| !hero.pursuit.is_empty());
        pursuing.map(|hero| Choice::new(hero.id, &hero.pursuit)).collect()
    }

    fn charted(&self) -> Vec<(Id, i32)> {
        self.heroes.iter().map(|hero| (hero.id, hero.health as i32)).collect()
    }

    fn figures(&self) -> Vec<(String, String)> {
        let heroes = self.heroes.iter().flat_map(|hero| {
            [("health", hero.health.word()), ("destiny", hero.destiny_word())]
                .map(|(what, value)| (format!("{}'s {what}", hero.name), value.to_owned()))
        });
        heroes.chain(self.clocks.iter().map(|clock| (clock.name.clone(), clock.reading()))).collect()
    }

    fn standing(state: &State) -> Vec<(String, String)> {
        board::standing(&state.game)
    }

    fn character(state: &State, id: Id) -> Option<String> {
        state.game.hero(id).ok().map(hero::export)
    }
}
