//! Trials of the Grail, by Jasper McChesney (Primeval Games Press, 2004), edition 2.3.
//!
//! The modules follow the rulebook's chapters. `docs/trials.md` lists the readings chosen where the
//! book is silent or contradicts itself.

mod aptitude;
mod board;
mod budget;
mod check;
mod creation;
mod fields;
mod glance;
mod grail;
mod hourly;
mod house;
mod infirmity;
mod json;
mod mystery;
pub mod odds;
mod party;
mod payment;
pub mod planner;
mod points;
mod pool;
mod portable;
mod preparation;
mod prepared_trial;
mod questor;
mod relic;
mod seats;
mod setting;
mod sheet;
mod trial;
mod trial_form;
mod verdict;
mod virtue;
mod wisdom;

#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::questor::{Player, Questor, Role};
use crate::engine::about::{About, FoeNumber, Sample, ShippedDocument};
use crate::engine::arg::Arg;
use crate::engine::choice::Choice;
use crate::engine::command::{Command, Group};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::seat::{Asker, Offer, Seat};
use crate::engine::state::{self, Facts};
use crate::engine::turn;
use crate::engine::view::{Board, Labelled, Note};

type State = state::State<Trials>;
type Turn = turn::Turn<Trials>;
type Commands = Vec<Command<Trials>>;

/// What everyone at the table may know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trials {
    /// Until a setting is chosen, the Arthurian one applies.
    // Shared, since every action copies the state, and this is much of it.
    setting: Option<std::sync::Arc<setting::Setting>>,
    premise: preparation::Premise,
    house: house::House,
    players: Vec<Player>,
    /// The players in order round the table to the left, with the GM as [`party::GM`]. Anyone who is not listed
    /// sits after them.
    seating: Vec<Id>,
    questors: Vec<Questor>,
    relics: Vec<relic::Relic>,
    last_trial: Option<verdict::LastTrial>,
    carried: Vec<trial::CarriedAid>,
    deeds: Vec<virtue::DueDeed>,
    stakes: Vec<wisdom::Stake>,
    last_spend: Option<points::Spent>,
    grail: grail::Grail,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secrets {
    /// The GM's answers, by the id of their mystery.
    answers: BTreeMap<Id, String>,
    /// What only the GM knows of each relic, by its id.
    lore: BTreeMap<Id, relic::Lore>,
    /// Relics that have not entered play.
    relics: BTreeMap<Id, relic::Relic>,
    /// Where the Grail can be found.
    sites: BTreeMap<Id, String>,
}

impl Trials {
    fn party(&self) -> impl Iterator<Item = &Questor> {
        self.questors.iter().filter(|questor| questor.fate.is_none())
    }

    fn lead(&self) -> Option<&Questor> {
        self.party().find(|questor| questor.role == Role::Lead)
    }

    fn questor(&self, id: Id) -> Ruled<&Questor> {
        self.questors.iter().find(|questor| questor.id == id).ok_or_else(no_questor)
    }

    fn questor_mut(&mut self, id: Id) -> Ruled<&mut Questor> {
        self.questors.iter_mut().find(|questor| questor.id == id).ok_or_else(no_questor)
    }

    fn name(&self, id: Id) -> String {
        self.questor(id).map(|questor| questor.name.clone()).unwrap_or_default()
    }

    fn player(&self, questor: &Questor) -> Option<&Player> {
        self.players.iter().find(|player| player.id == questor.player)
    }

    fn player_mut(&mut self, questor: Id) -> Ruled<&mut Player> {
        let id = self.questor(questor)?.player;
        self.players.iter_mut().find(|player| player.id == id).ok_or_else(no_questor)
    }

    fn np(&self, questor: &Questor) -> i32 {
        self.player(questor).map_or(0, |player| player.np)
    }

    /// The person behind a questor, as the log names them.
    fn voice(&self, questor: Id) -> String {
        let player = self.questor(questor).ok().and_then(|questor| self.player(questor));
        match player.filter(|player| !player.name.is_empty()) {
            Some(player) => player.name.clone(),
            None => format!("{}'s player", self.name(questor)),
        }
    }
}

fn no_questor() -> Refusal {
    Refusal::input("That questor is not in the campaign.")
}

impl Facts for Trials {
    type Secrets = Secrets;
}

impl Game for Trials {
    const ABOUT: &'static About = &About {
        id: "trials",
        title: "Trials of the Grail",
        pitch: "A role-playing game of a quest, with pools of d10s. Players build up virtue and wisdom, and narrate what they win.",
        credit: "Trials of the Grail is by Jasper McChesney (Primeval Games Press, 2004).",
        builder: trial::TRIAL,
        bookkeeping: &[
            "edit",
            "adjust",
            "seating",
            "relation",
            "import",
            "prepare quest",
            "setting",
            "house",
            "hourly",
            "prepare trial",
            "judge",
            "award",
        ],
        aftermath: &["hourly"],
        foe_numbers: &[
            FoeNumber {
                arg: Arg::new("talent"),
                label: "Talent",
                numerals: None,
                by_ability: false,
                given_as: &[fields::FOE_TALENT.key()],
            },
            FoeNumber {
                arg: Arg::new("skill"),
                label: "Skill",
                numerals: None,
                by_ability: false,
                given_as: &[fields::FOE_SKILL.key()],
            },
        ],
        reference: asset!("assets/trials/reference.ron"),
        documents: &[
            ShippedDocument {
                shelf: "settings",
                name: "arthurian",
                text: asset!("assets/trials/settings/arthurian.ron"),
            },
            ShippedDocument {
                shelf: "settings",
                name: "dust",
                text: asset!("assets/trials/settings/dust.ron"),
            },
            ShippedDocument {
                shelf: "settings",
                name: "nightshift",
                text: asset!("assets/trials/settings/nightshift.ron"),
            },
            ShippedDocument {
                shelf: "settings",
                name: "starfarers",
                text: asset!("assets/trials/settings/starfarers.ron"),
            },
        ],
        sample: Sample {
            name: "The Wounded Year",
            state: asset!("saves/trials/campaign.ron"),
            journal: asset!("saves/trials/journal.ron"),
        },
    };

    fn commands() -> Vec<Group<Self>> {
        vec![
            Group::new(
                "Trials",
                [trial::commands(), prepared_trial::commands(), verdict::commands(), infirmity::commands()],
            ),
            Group::new("Virtue and wisdom", [virtue::commands(), wisdom::commands(), mystery::commands()]),
            Group::new("Narrative points", [points::commands(), hourly::commands()]),
            Group::new("Relics", [relic::commands()]),
            Group::new("The Grail", [grail::commands()]),
            Group::new("The party", [creation::commands(), party::commands(), portable::commands()]),
            Group::new("Preparation", [preparation::commands(), house::commands()]),
        ]
    }

    fn settle(turn: &mut Turn) {
        let (scene, party): (i32, Vec<Id>) = (turn.table.scenes, turn.game.party().map(|q| q.id).collect());
        turn.game.carried.retain(|aid| aid.scene == scene && party.contains(&aid.who));
        turn.game.deeds.retain(|deed| party.contains(&deed.who));
        turn.game.stakes.retain(|stake| party.contains(&stake.who));
        relic::settle(turn);
        infirmity::settle(turn);
        hourly::settle(turn);
    }

    fn check(state: &State) -> Result<(), String> {
        check::all(state)
    }

    fn board(state: &State) -> Board {
        board::board(state)
    }

    fn json(state: &State) -> serde_json::Value {
        json::json(state)
    }

    fn cast(&self) -> Vec<Choice<Id>> {
        self.party().map(|questor| Choice::numbered(questor.id, &questor.name, questor.number)).collect()
    }

    fn seats(&self) -> Vec<Seat> {
        seats::all(self)
    }

    fn offers(view: &State, asker: &Asker) -> Vec<Offer> {
        seats::offers(view, asker)
    }

    fn notes(state: &State) -> Vec<Note> {
        [relic::notes(state), mystery::notes(state)].concat()
    }

    fn threads(&self) -> Vec<Choice<Id>> {
        self.party().flat_map(Questor::open_mysteries).map(|open| Choice::new(open.id, &open.text)).collect()
    }

    fn charted(&self) -> Vec<(Id, i32)> {
        self.questors.iter().map(|questor| (questor.id, questor.wisdom)).collect()
    }

    fn figures(&self) -> Vec<Labelled> {
        board::figures(self)
    }

    fn standing(state: &State) -> Vec<Labelled> {
        board::standing(state)
    }

    fn loose_ends(state: &State) -> Vec<Labelled> {
        [infirmity::lasting(&state.game), mystery::open(&state.game)].concat()
    }

    fn character(state: &State, id: Id) -> Option<String> {
        portable::export(state, id)
    }

    fn renamed(&self) -> Vec<(&'static str, String)> {
        self.terms().renamed()
    }
}
