//! What a table settles for itself: the actions and roles, which the rulebook does not list, and the one rule that
//! can be read in two ways. A campaign keeps its own copy of its playbook.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::fields::FILE;
use super::{Commands, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::limits::{LIST, NAME, at_most};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{did_you_mean, listed, same_name};
use crate::engine::view::{Panel, Preview, Row, Tone};

pub const SHELF: &str = "playbooks";
pub const SHIPPED: &str = asset!("assets/destiny/wayfarers.ron");

const SHAKEN_THREES: Arg<bool> = Arg::new("shaken-threes");

pub const PLAYBOOK: Spec =
    Spec::new("playbook", "Change the playbook", "Replaces the actions and roles from a file.")
        .topic("heroes")
        .frame(Frame::Screen);
const OPTIONS: Spec =
    Spec::new("options", "Options", "Chooses a reading where the rules disagree.").topic("faces");

pub fn commands() -> Commands {
    vec![
        Command::new(PLAYBOOK, replace_fields, replace).preview(preview),
        Command::new(OPTIONS, options_fields, set_options),
    ]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playbook {
    pub name: String,
    /// Each action's name, and what it covers.
    pub actions: Vec<(String, String)>,
    pub roles: Vec<Role>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    pub name: String,
    pub preferred: Vec<String>,
    pub expertise: String,
    /// Questions about the hero's early history.
    #[serde(default)]
    pub early: Vec<String>,
    /// Questions about the hero's history with the others.
    #[serde(default)]
    pub bonds: Vec<String>,
    #[serde(default)]
    pub pursuits: Vec<String>,
}

impl Default for Playbook {
    fn default() -> Self {
        static PARSED: LazyLock<Playbook> =
            LazyLock::new(|| document::parse(SHIPPED).expect("the shipped playbook is tested"));
        PARSED.clone()
    }
}

/// Names are typed as words of a command, so they are plain and distinct.
fn check_names(names: &[&str], what: &str) -> Result<(), String> {
    at_most(names.len(), LIST, &format!("{what}s"))?;
    for (place, name) in names.iter().enumerate() {
        if !name.starts_with(char::is_alphabetic) || name.contains(',') || name.chars().count() > NAME {
            return Err(format!(
                "the name of {what} {} must start with a letter, and have no comma and at most {NAME} characters",
                place + 1
            ));
        }
        if names[..place].iter().any(|other| same_name(other, name)) {
            return Err(format!("two {what}s are called {name}"));
        }
    }
    if names.is_empty() { Err(format!("the playbook has no {what}")) } else { Ok(()) }
}

impl Playbook {
    pub fn role(&self, name: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.name == name)
    }

    /// What the action of this name covers, if the playbook has one.
    pub fn covered_by(&self, action: &str) -> Option<&str> {
        self.actions.iter().find(|(name, _)| same_name(name, action)).map(|(_, covers)| covers.as_str())
    }

    pub fn check(&self) -> Result<(), String> {
        let actions: Vec<&str> = self.actions.iter().map(|(name, _)| name.as_str()).collect();
        check_names(&actions, "action")?;
        check_names(&self.roles.iter().map(|role| role.name.as_str()).collect::<Vec<_>>(), "role")?;
        for role in &self.roles {
            if let Some(stray) = role.preferred.iter().find(|name| self.covered_by(name).is_none()) {
                let near = did_you_mean(stray, actions.iter().copied());
                return Err(format!("the role {} prefers {stray}, which is no action.{near}", role.name));
            }
        }
        Ok(())
    }

    pub fn panel(&self) -> Panel {
        let actions = self.actions.iter().map(|(name, text)| Tone::Plain.item(name, text));
        let roles = self.roles.iter().map(|role| {
            Tone::Plain
                .item(&role.name, format!("{}; expert in {}", listed(&role.preferred, "and"), role.expertise))
        });
        let heading = |text: &str| [Row::Heading(text.to_owned())];
        let rows = heading("Actions").into_iter().chain(actions).chain(heading("Roles")).chain(roles);
        Panel { title: self.name.clone(), rows: rows.collect() }
    }
}

fn replace_fields(_: &State, _: &Args) -> Vec<Field> {
    let help = "One of these by its number, or the path of your own.";
    vec![Field::document(FILE, "File", SHELF, help).subject()]
}

fn preview(_: &State, args: &Args) -> Option<Preview> {
    let playbook: Playbook = document::parse_inline(&args.text(FILE)).ok()?;
    Some(Preview::of(playbook.panel().rows))
}

fn replace(turn: &mut Turn, args: &Args) -> Ruled {
    let playbook: Playbook = document::parse_inline(&args.text(FILE)).map_err(Refusal::input)?;
    turn.tell(format!("The actions and roles are now those of {}", playbook.name));
    turn.game.playbook = playbook;
    Ok(())
}

fn options_fields(state: &State, _: &Args) -> Vec<Field> {
    let field = Field::flag(SHAKEN_THREES, "Shaken threes", "Threes pass for a Shaken hero too.");
    vec![field.defaults(state.game.shaken_threes.then_some("yes"))]
}

fn set_options(turn: &mut Turn, args: &Args) -> Ruled {
    turn.game.shaken_threes = args.flag(SHAKEN_THREES);
    turn.tell(format!("A Shaken hero's threes {}", if args.flag(SHAKEN_THREES) { "pass" } else { "fail" }));
    Ok(())
}
