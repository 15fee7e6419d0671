//! A hero's pursuit and history. Either can justify destiny, and working toward the pursuit restores it.

use crate::engine::entry::OccasionKind;
use crate::engine::highlights::Weight;
use crate::engine::text::sentence;
use serde::{Deserialize, Serialize};

use super::fields::{self, TEXT, WHO};
use super::health::Health;
use super::hero::Hero;
use super::playbook::{Playbook, Role};
use super::{Commands, State, Turn, anyone, fate};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;

pub const PURSUIT: Arg<String> = Arg::new("pursuit");
pub const PARTING: Arg<Parting> = Arg::new("old");

pub const PURSUE: Spec =
    Spec::new("pursue", "Work toward a pursuit", "Records an attempt at a pursuit, which restores destiny.")
        .key('@')
        .topic("pursuits");
pub const SWITCH: Spec =
    Spec::new("switch", "Switch pursuit", "Resolves a pursuit or sets it aside, and takes up another.")
        .topic("pursuits");
pub const HISTORY: Spec =
    Spec::new("history", "Add history", "Adds the one entry that a hero may take from an evening.")
        .key('Y')
        .topic("history");

pub fn commands() -> Commands {
    vec![
        Command::new(PURSUE, pursue_fields, pursue).offered(anyone),
        Command::new(SWITCH, switch_fields, switch).offered(anyone),
        Command::new(HISTORY, history_fields, add_history).offered(anyone),
    ]
}

/// How a hero came to leave a pursuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Parting {
    Aside,
    Achieved,
    Failed,
}

impl Choosable for Parting {}

impl Parting {
    const ALL: [Self; 3] = [Self::Aside, Self::Achieved, Self::Failed];

    pub fn word(self) -> &'static str {
        match self {
            Self::Aside => "Set aside",
            Self::Achieved => "Achieved",
            Self::Failed => "Failed",
        }
    }
}

/// Why a hero without a pursuit cannot work toward one.
pub fn lacking(name: &str) -> String {
    format!("{name} cannot work toward a pursuit without having one. Give one with switch.")
}

fn pursue_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "The risky task, or the request that another hero had reason to refuse.";
    vec![fields::who(&state.game), Field::text(TEXT, "Attempt", help)]
}

fn pursue(turn: &mut Turn, args: &Args) -> Ruled {
    let hero = turn.game.hero(args.need(WHO)?)?.clone();
    turn.forbid(hero.pursuit.is_empty(), lacking(&hero.name))?;
    turn.forbid(hero.health == Health::Down, format!("{} cannot act while Down.", hero.name))?;
    turn.tell(format!("{} worked toward “{}”", hero.name, hero.pursuit));
    turn.quote(&args.text(TEXT));
    turn.game.let_roll_stand();
    fate::recover(turn, hero.id)
}

/// Pursuits to propose: first those that the hero set aside, then those of the hero's role, then the rest.
fn ideas(playbook: &Playbook, hero: Option<&Hero>) -> Vec<String> {
    let mut roles: Vec<&Role> = playbook.roles.iter().collect();
    roles.sort_by_key(|role| hero.is_none_or(|hero| hero.role != role.name));
    let aside =
        hero.into_iter().flat_map(|hero| &hero.former).filter(|(parting, _)| *parting == Parting::Aside);
    let mut ideas: Vec<String> = aside.map(|(_, text)| text.clone()).collect();
    for pursuit in roles.iter().flat_map(|role| &role.pursuits) {
        if !ideas.contains(pursuit) && hero.is_none_or(|hero| hero.pursuit != *pursuit) {
            ideas.push(pursuit.clone());
        }
    }
    ideas
}

fn switch_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    vec![
        fields::who(game),
        Field::text(PURSUIT, "New pursuit", "From any role, one set aside, or your own.")
            .subject()
            .ideas(&ideas(&game.playbook, fields::chosen_hero(game, args))),
        Field::one(
            PARTING,
            "Old pursuit",
            Choice::all(Parting::ALL),
            "Set aside for now, or resolved either way.",
        )
        .default(Parting::Aside.pick()),
    ]
}

fn switch(turn: &mut Turn, args: &Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need(WHO)?)?;
    let parting = args.need(PARTING)?;
    let new = args.text(PURSUIT);
    let old = std::mem::replace(&mut hero.pursuit, new.clone());
    if !old.is_empty() {
        hero.former.push((parting, old.clone()));
    }
    // A pursuit that is taken up again is no longer set aside.
    hero.former.retain(|(parting, text)| *parting != Parting::Aside || *text != new);
    let name = hero.name.clone();
    if parting == Parting::Achieved && !old.is_empty() {
        turn.remember(Weight::Fateful, format!("{name} achieved the pursuit “{old}”"));
    }
    turn.announce(format!("{name} took up the pursuit “{new}”"));
    if !old.is_empty() {
        let fate = match parting {
            Parting::Aside => "was set aside",
            Parting::Achieved => "was achieved",
            Parting::Failed => "ended in failure",
        };
        turn.tell(format!("The pursuit “{old}” {fate}"));
        if parting == Parting::Achieved {
            turn.mark(OccasionKind::Victory, format!("{name}'s pursuit is achieved"), sentence(&old));
        }
    }
    Ok(())
}

fn history_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "An event of this evening that may be useful later. Leave it empty to add none.";
    vec![fields::who(&state.game), Field::text(TEXT, "Entry", help).subject().required(false)]
}

fn add_history(turn: &mut Turn, args: &Args) -> Ruled {
    let evening = turn.table.evenings;
    let deed = args.get(TEXT);
    let is_early = deed.is_some() && turn.table.evening.is_some();
    let hero = turn.game.hero_mut(args.need(WHO)?)?;
    let name = hero.name.clone();
    let is_settled = hero.chronicled.replace(evening) == Some(evening);
    hero.deeds.extend(deed.clone());
    hero.unripe += usize::from(is_early);
    turn.forbid(is_settled, format!("The history of {name} is settled for this evening."))?;
    turn.tell(match deed {
        Some(deed) => format!("{name} added a line of history: “{deed}”"),
        None => format!("{name} added no history"),
    });
    if is_early {
        turn.tell("It will count from the end of this evening");
    }
    Ok(())
}
