//! The five levels of health, and the commands that change them without a roll.

use serde::{Deserialize, Serialize};

use super::fate::Readiness;
use super::fields::{self, WHO};
use super::{Commands, State, Turn, anyone};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::listed;

const RESTING: Arg<Vec<Id>> = Arg::new("who");
const HEALTH: Arg<Health> = Arg::new("health");
const READINESS: Arg<Readiness> = Arg::new("destiny");

const REST: Spec =
    Spec::new("rest", "Rest", "Restores heroes who are out of danger to Strong.").key('Z').topic("health");
const ADJUST: Spec = Spec::new("adjust", "Adjust a hero", "Sets health or destiny by hand.")
    .also("injury wound damage hurt health")
    .key('A')
    .topic("health");

pub fn commands() -> Commands {
    vec![
        Command::new(REST, rest_fields, rest).offered(anyone),
        Command::new(ADJUST, adjust_fields, adjust).offered(anyone),
    ]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Down,
    Hurt,
    Shaken,
    Fair,
    #[default]
    Strong,
}

impl Choosable for Health {}

impl Health {
    pub const ALL: [Self; 5] = [Self::Down, Self::Hurt, Self::Shaken, Self::Fair, Self::Strong];

    pub fn word(self) -> &'static str {
        ["Down", "Hurt", "Shaken", "Fair", "Strong"][self as usize]
    }

    /// The level that is `levels` better, or worse if that is negative. It stops at Down and at Strong.
    pub fn moved(self, levels: i32) -> Self {
        Self::ALL[(self as i32 + levels).clamp(0, Self::Strong as i32) as usize]
    }
}

fn rest_fields(state: &State, _: &Args) -> Vec<Field> {
    let everyone = joined(state.game.party().map(|hero| hero.id));
    vec![
        Field::many(RESTING, "Who", state.game.cast(), "Who rests. By default, everyone.")
            .subject()
            .default(everyone),
    ]
}

fn rest(turn: &mut Turn, args: &Args) -> Ruled {
    let resting = args.list(RESTING);
    if resting.is_empty() {
        return Err(Refusal::input("Name at least one hero to rest.").at(RESTING));
    }
    for id in &resting {
        turn.game.hero_mut(*id)?.health = Health::Strong;
    }
    let names = listed(resting.iter().map(|id| turn.game.name(*id)), "and");
    turn.tell(format!("{names} rested and recovered to Strong"));
    turn.game.let_roll_stand();
    Ok(())
}

fn adjust_fields(state: &State, args: &Args) -> Vec<Field> {
    let hero = fields::chosen_hero(&state.game, args);
    let levels = Health::ALL.into_iter().rev().map(|health| Choice::new(health, health.word()));
    vec![
        fields::who(&state.game),
        Field::one(HEALTH, "Health", levels.collect(), "The new level.")
            .defaults(hero.map(|hero| hero.health.pick())),
        Field::one(READINESS, "Destiny", Choice::all(Readiness::ALL), "Whether it can be used.")
            .defaults(hero.map(|hero| hero.readiness().pick())),
    ]
}

fn adjust(turn: &mut Turn, args: &Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need(WHO)?)?;
    hero.health = args.need(HEALTH)?;
    hero.destiny_spent = args.need(READINESS)? == Readiness::Spent;
    let news = format!(
        "The guide set {} to {}, with destiny {}",
        hero.name,
        hero.health.word(),
        hero.readiness().word()
    );
    turn.tell(news);
    turn.game.let_roll_stand();
    Ok(())
}
