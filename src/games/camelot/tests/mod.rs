//! The rules, played through the machine with chosen dice. `commands` plays whole campaigns by typed lines instead.

mod adventures;
mod book;
mod charts;
mod combat;
pub mod commands;
mod components;
mod computer;
mod first_rival;
mod knaves;
mod layers;
mod options;
mod players;
mod seats;
mod simulations;
mod tale;
mod telling;
mod turns;

use std::collections::VecDeque;

use super::machine::{self, Hand, Prompt, Table};
use super::rules::prelude::*;
use super::state::scenario::Scenario;
use super::state::step::Input;
use super::state::{Camelot, check};
use crate::engine::dice::Dice;
use crate::engine::document;
use crate::engine::game::Game;
use crate::engine::refusal::Ruled;

/// Gives the faces and answers that a test has queued. Cards, and dice that are not `real`, come from a seed.
struct Script {
    dice: Dice,
    faces: VecDeque<u8>,
    answers: VecDeque<String>,
}

impl Table for Script {
    fn faces(&mut self, dice: usize, sides: u8, hand: Hand) -> Ruled<Option<Vec<u8>>> {
        Ok(match hand {
            Hand::Table | Hand::Program if !self.faces.is_empty() => Some(self.faces.drain(..dice).collect()),
            Hand::Table => None,
            _ => Some((0..dice).map(|_| self.dice.roll(sides)).collect()),
        })
    }

    fn answer(&mut self) -> Option<String> {
        self.answers.pop_front()
    }
}

struct Sim {
    game: Camelot,
    script: Script,
    tale: Vec<Told>,
    asked: Option<Prompt>,
}

fn scenario(name: &str) -> Scenario {
    document::parse(Camelot::ABOUT.documents.iter().find(|document| document.name == name).unwrap().text)
        .unwrap()
}

impl Sim {
    /// A game that is set up, with no turn begun.
    fn new(scenario: Scenario, knights: usize, seed: u64) -> Self {
        let knight = |(name, serial): (&str, u64)| Knight {
            id: Id::new(1, serial),
            name: name.to_owned(),
            ..Knight::default()
        };
        let knights: Vec<Knight> = ["Alfred", "Baudrand", "Conan", "Drew", "Eric", "Fulk"]
            .into_iter()
            .zip(1..)
            .take(knights)
            .map(knight)
            .collect();
        let (first, steps) = (knights[0].id, vec![Frame { who: knights[0].id, errand: 0, step: Setup }]);
        let game =
            Camelot { knights, scenario: Some(scenario), first, turn: first, steps, ..Camelot::default() };
        let mut sim = Self {
            game,
            script: Script { dice: Dice::open(seed), faces: VecDeque::new(), answers: VecDeque::new() },
            tale: Vec::new(),
            asked: None,
        };
        while !sim.game.steps.is_empty() {
            assert!(sim.step().is_none());
        }
        sim
    }

    fn step(&mut self) -> Option<Prompt> {
        machine::step(&mut self.game, &mut self.script, &mut self.tale).unwrap()
    }

    #[track_caller]
    fn sound(&self) {
        check::check(&self.game).unwrap_or_else(|fault| panic!("{fault}, after: {}", self.lately()));
    }

    fn lately(&self) -> String {
        self.tale[self.tale.len().saturating_sub(40)..]
            .iter()
            .map(Told::sentence)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Knights of 100 CP and 50 VP who serve King Mark, in Hampshire, on a day of luck 4, with real dice.
fn table(knights: usize, options: &[Rule]) -> Sim {
    let rules = Scenario {
        cp: 100,
        vp: 50,
        homeland: Some("Cornwall".to_owned()),
        options: options.iter().copied().collect(),
        ..scenario("basic")
    };
    let mut sim = Sim::new(rules, knights, 1);
    (sim.game.real_dice, sim.game.round, sim.game.first) = (true, 1, sim.game.knights[0].id);
    for knight in &mut sim.game.knights {
        (knight.at, knight.luck) = ("Hampshire".to_owned(), 4);
        knight.take(Mark::Admitted);
    }
    sim
}

fn alone() -> Sim {
    table(1, &[])
}

fn card(name: &str) -> Being {
    let cards = Camelot::default().cards();
    let decks = [(Kind::Knight, &cards.knights), (Kind::King, &cards.kings), (Kind::Lady, &cards.ladies)];
    decks
        .into_iter()
        .find_map(|(kind, deck)| Some(Being::of(kind, deck.iter().find(|card| card.name.contains(name))?)))
        .unwrap()
}

fn stranger(wl: i32, vl: i32) -> Being {
    Being { name: "Sir Stranger".to_owned(), cp: wl * 10, vl, ..Being::default() }
}

impl Sim {
    fn me(&self) -> &Knight {
        &self.game.knights[0]
    }

    fn with(&mut self, change: impl FnOnce(&mut Knight)) -> &mut Self {
        change(&mut self.game.knights[0]);
        self
    }

    fn marked(&mut self, mark: Mark, number: i32) -> &mut Self {
        self.with(|me| me.set(mark, number))
    }

    fn at(&mut self, place: &str) -> &mut Self {
        let aboard = self.game.terrain(place) == Terrain::Sea;
        self.with(|me| (me.at, me.aboard) = (place.to_owned(), aboard))
    }

    fn meets(&mut self, party: impl Into<Vec<Being>>) -> &mut Self {
        self.game.met = party.into();
        self
    }

    /// Drops whatever was pending, and runs steps written in RON for the first knight.
    #[track_caller]
    fn run(&mut self, steps: &str, inputs: &str) -> &mut Self {
        let (steps, who): (Steps, Id) = (document::parse(&format!("[{steps}]")).unwrap(), self.me().id);
        (self.game.inputs, self.game.told, self.game.combat) = (Vec::new(), 0, None);
        self.game.steps = steps.into_iter().rev().map(|step| Frame { who, errand: 0, step }).collect();
        self.give(inputs)
    }

    /// Goes on with these faces and answers, all of which must be used. A `_` is a space, and `=1` the answer 1.
    #[track_caller]
    fn give(&mut self, inputs: &str) -> &mut Self {
        for word in inputs.split_whitespace() {
            match word.parse() {
                Ok(face) => self.script.faces.push_back(face),
                Err(_) => self.script.answers.push_back(word.trim_start_matches('=').replace('_', " ")),
            }
        }
        self.asked = None;
        while !self.game.steps.is_empty() && self.asked.is_none() {
            let answers = self.script.answers.len();
            self.asked = self.step();
            assert!(
                self.asked.is_none()
                    || self.script.answers.len() == answers
                    || self.game.inputs.iter().any(|input| matches!(input, Input::Answer(_))),
                "{:?} after {}",
                self.asked,
                self.lately()
            );
        }
        assert!(
            self.script.faces.is_empty() && self.script.answers.is_empty(),
            "inputs are left at {:?} after {}",
            self.asked,
            self.lately()
        );
        self.sound();
        self
    }

    /// The first knight's next turn, from the roll of his luck.
    #[track_caller]
    fn turn(&mut self, inputs: &str) -> &mut Self {
        self.game.round += 1;
        self.run("Turn", inputs)
    }

    /// Fights on to the end of the combat, in which the first knight's side rolls sixes or ones against the other's.
    fn fights(&mut self, wins: bool) -> &mut Self {
        while self.game.combat.is_some() {
            let prompt = self.asked.clone().unwrap();
            let own = self
                .game
                .both_arms()
                .is_some_and(|arms| prompt.question.ends_with(&format!("of {}.", arms[0].being.name)));
            let fills = |dice: usize| (if own == wins { "6 " } else { "1 " }).repeat(dice);
            self.give(&if let Topic::Dice(dice, _) = prompt.topic {
                fills(dice)
            } else {
                prompt.options[0].key.clone()
            });
        }
        self
    }

    fn keys(&self) -> Vec<&str> {
        self.asked.iter().flat_map(|prompt| &prompt.options).map(|opt| opt.key.as_str()).collect()
    }

    #[track_caller]
    fn offers(&mut self, key: &str, offered: bool) -> &mut Self {
        assert_eq!(self.keys().contains(&key), offered, "{key} in {:?} after {}", self.asked, self.lately());
        self
    }

    #[track_caller]
    fn asks(&mut self, words: &str) -> &mut Self {
        assert!(
            self.asked.as_ref().is_some_and(|prompt| prompt.question.contains(words)),
            "{:?} after {}",
            self.asked,
            self.lately()
        );
        self
    }

    #[track_caller]
    fn told(&mut self, words: &str) -> &mut Self {
        assert!(self.lately().contains(words), "{words:?} is not in {}", self.lately());
        self
    }

    /// The first knight's CP and VP.
    #[track_caller]
    fn has(&mut self, cp: i32, vp: i32) -> &mut Self {
        assert_eq!((self.me().cp, self.me().vp), (cp, vp), "{}", self.lately());
        self
    }

    #[track_caller]
    fn holds(&mut self, fact: impl FnOnce(&Knight) -> bool) -> &mut Self {
        assert!(fact(self.me()), "{:?} after {}", self.me(), self.lately());
        self
    }

    #[track_caller]
    fn is_at(&mut self, place: &str) -> &mut Self {
        self.holds(|me| me.at == place)
    }

    /// The dice and the bonus of each side.
    fn attack(&self) -> [(usize, i32); 2] {
        self.game.both_arms().unwrap().map(|arms| (arms.dice, arms.plus))
    }
}
