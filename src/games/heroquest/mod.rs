//! HeroQuest, by Robin D. Laws (Moon Design Publications), from the playtest draft of its core rules.
//!
//! Every roll is an [`attempt::Attempt`]: two sides, and a purpose that says what the result does.
//! `docs/heroquest.md` lists the readings chosen where the draft is silent or contradicts itself.

mod advancement;
mod attempt;
mod augment;
mod benefit;
mod board;
mod budget;
mod bumps;
mod character;
mod check;
mod consequences;
mod creation;
mod cycle;
pub mod dice;
mod fields;
mod forecast;
mod framing;
mod genre;
mod harm;
mod healing;
mod hero;
mod influence;
mod items;
mod json;
mod long;
mod modifiers;
mod opposition;
mod options;
mod portable;
mod possessions;
mod prose;
mod prosperity;
mod rest;
mod retries;
mod seats;
mod series;
mod sheet;
mod simple;
mod stance;
mod supporting;
#[cfg(test)]
pub mod tests;
pub mod tiers;
mod veil;
mod wherewithal;

use serde::{Deserialize, Serialize};

use self::hero::Hero;
use crate::engine::about::{About, FoeNumber, Sample, ShippedDocument};
use crate::engine::choice::Choice;
use crate::engine::command::{Command, Group};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::seat::{Asker, Offer, Seat};
use crate::engine::state::{self, Facts};
use crate::engine::table::Table;
use crate::engine::turn;
use crate::engine::view::{Board, Labelled};

type State = state::State<HeroQuest>;
type Turn = turn::Turn<HeroQuest>;
type Commands = Vec<Command<HeroQuest>>;

/// The facts that public actions write. [`veil`] gives the part of them that the players may know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroQuest {
    series: series::Series,
    options: options::Options,
    packs: Vec<genre::Pack>,
    heroes: Vec<Hero>,
    #[serde(default)]
    supporting: Vec<supporting::Supporting>,
    last: Option<attempt::Rolled>,
    /// Consequences that the Narrator has yet to give or waive.
    owed: Vec<consequences::Owed>,
    /// This scene's defeats, which cannot simply be tried again.
    failed: Vec<retries::Failure>,
    long: Option<long::Long>,
    cycle: Vec<cycle::Obstacle>,
    ventures: Vec<prosperity::Venture>,
    /// The count of scenes, the count of evenings and whether an evening was open, after the last action. `settle`
    /// compares the table with this to notice that a scene or a session has begun or ended.
    seen: (i32, i32, bool),
    /// The last evening for which hero points were given.
    rewarded: i32,
    /// The heroes who were given them.
    #[serde(default)]
    paid: Vec<Id>,
    /// The heroes who were away from the latest evening.
    missed: Vec<Id>,
    /// This is the players' copy.
    #[serde(skip)]
    veiled: bool,
    /// In the players' copy, the characters for whom some harm is on offer.
    #[serde(skip)]
    undecided: Vec<Id>,
}

/// The only thing that the Narrator does in secret is to make the next contest a mock one, and the notebook keeps
/// that as its `twist`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Secrets {}

fn no_hero() -> Refusal {
    Refusal::input("That hero is not in the series.")
}

impl HeroQuest {
    fn party(&self) -> impl Iterator<Item = &Hero> + Clone {
        self.heroes.iter().filter(|hero| !hero.gone)
    }

    fn hero(&self, id: Id) -> Ruled<&Hero> {
        self.heroes.iter().find(|hero| hero.id == id).ok_or_else(no_hero)
    }

    fn hero_mut(&mut self, id: Id) -> Ruled<&mut Hero> {
        self.heroes.iter_mut().find(|hero| hero.id == id).ok_or_else(no_hero)
    }
}

impl Facts for HeroQuest {
    type Secrets = Secrets;

    fn public(state: &State) -> (Table, Self) {
        (veil::table(&state.table), veil::game(state))
    }
}

impl Game for HeroQuest {
    const ABOUT: &'static About = &About {
        id: "heroquest",
        title: "HeroQuest",
        pitch: "A role-playing game for any genre. Abilities are any words you like, and each contest is a d20 against a d20.",
        credit: "HeroQuest is by Robin D. Laws (Moon Design Publications, playtest draft of the core rules).",
        builder: simple::CONTEST,
        bookkeeping: &[
            "edit",
            "adjust",
            "import",
            "series",
            "options",
            "genre",
            "prepare contest",
            "mock",
            "obstacle",
            "score",
            "waive",
            "award",
            "catch-up",
        ],
        aftermath: &["award"],
        foe_numbers: &[
            FoeNumber {
                arg: fields::RATING,
                label: "Rating",
                numerals: Some(&tiers::NUMERALS),
                by_ability: true,
                given_as: &[fields::RESISTANCE.key(), fields::RATING.key()],
            },
            FoeNumber {
                arg: fields::HP,
                label: "Hero points",
                numerals: None,
                by_ability: false,
                given_as: &[fields::HP.key()],
            },
        ],
        reference: asset!("assets/heroquest/reference.ron"),
        documents: &[
            ShippedDocument {
                shelf: "genres",
                name: "arthurian",
                text: asset!("assets/heroquest/genres/arthurian.ron"),
            },
            ShippedDocument {
                shelf: "genres",
                name: "airships",
                text: asset!("assets/heroquest/genres/airships.ron"),
            },
        ],
        sample: Sample {
            name: "The Salt Road",
            state: asset!("saves/heroquest/campaign.ron"),
            journal: asset!("saves/heroquest/journal.ron"),
        },
    };

    fn commands() -> Vec<Group<Self>> {
        vec![
            Group::new(
                "Contests",
                [simple::commands(), bumps::commands(), augment::commands(), cycle::commands()],
            ),
            Group::new("Long and group contests", [long::commands()]),
            Group::new(
                "Consequences",
                [
                    harm::commands(),
                    benefit::commands(),
                    consequences::commands(),
                    wherewithal::commands(),
                    healing::commands(),
                    rest::commands(),
                ],
            ),
            Group::new("Advancement", [advancement::commands()]),
            Group::new(
                "The cast",
                [creation::commands(), possessions::commands(), items::commands(), portable::commands()],
            ),
            Group::new(
                "The series",
                [series::commands(), options::commands(), genre::commands(), prosperity::commands()],
            ),
        ]
    }

    fn settle(turn: &mut Turn) {
        let now = (turn.table.scenes, turn.table.evenings, turn.table.evening.is_some());
        let (scene, evening, open) = std::mem::replace(&mut turn.game.seen, now);
        if scene != now.0 {
            consequences::end_scene(turn);
        }
        if open && !now.2 {
            rest::end_session(turn);
            prosperity::end_session(turn);
        }
        if evening != now.1 {
            turn.game
                .heroes
                .iter_mut()
                .flat_map(|hero| &mut hero.abilities)
                .for_each(|ability| ability.raised = 0);
            prosperity::begin_session(turn);
        }
        if now.2 {
            turn.game.missed = turn.table.absent.clone();
        }
        consequences::prune(&mut turn.game);
        long::group::prune(&mut turn.game);
    }

    fn check(state: &State) -> Result<(), String> {
        check::all(&state.game)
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
        self.party()
            .filter(|hero| !hero.hook.is_empty())
            .map(|hero| Choice::new(hero.id, &hero.hook))
            .collect()
    }

    fn charted(&self) -> Vec<(Id, i32)> {
        self.heroes.iter().map(|hero| (hero.id, hero.best())).collect()
    }

    fn figures(&self) -> Vec<Labelled> {
        let own = |hero: &Hero| {
            let abilities =
                hero.abilities.iter().map(|ability| (ability.name.clone(), tiers::write(ability.rating)));
            let all = abilities.chain([("hero points".to_owned(), hero.hp.to_string())]);
            all.map(|(what, value)| Labelled::new(format!("{}'s {what}", hero.name), value))
                .collect::<Vec<_>>()
        };
        self.heroes.iter().flat_map(own).chain(self.long.iter().flat_map(long::Long::figures)).collect()
    }

    fn standing(state: &State) -> Vec<Labelled> {
        board::standing(&state.game)
    }

    fn loose_ends(state: &State) -> Vec<Labelled> {
        harm::lasting(&state.game)
    }

    fn character(state: &State, id: Id) -> Option<String> {
        portable::export(state.game.hero(id).ok()?)
    }
}
