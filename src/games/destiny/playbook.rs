//! The actions and roles, which the rulebook lacks, and its one open reading. A campaign keeps its own copy.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Commands, Turn};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::document;
use crate::engine::field::{Field, Kind};
use crate::engine::limits::{LIST, NAME, at_most};
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{did_you_mean, listed, same_name};
use crate::engine::view::{Panel, Preview, Row, Tone};

pub const SHIPPED: &str = asset!("assets/destiny/wayfarers.ron");

pub fn commands() -> Commands {
    let playbook =
        Spec::new("playbook", "Change the playbook", "Replaces the actions and roles from a file.");
    let options = Spec::new("options", "Options", "Chooses a reading where the rules disagree.");
    vec![
        Command::new(
            playbook.topic("heroes").frame(Frame::Screen),
            |_, _| {
                let help = "One of these by its number, or the path of your own.";
                vec![Field::new("file", "File", Kind::Document("playbooks"), help).subject()]
            },
            replace,
        )
        .preview(|_, args| {
            Some(Preview::of(document::parse_inline::<Playbook>(&args.text("file")).ok()?.panel().rows))
        }),
        Command::new(
            options.topic("faces"),
            |state, _| {
                let help = "Threes pass for a Shaken hero too.";
                let field = Field::new("shaken-threes", "Shaken threes", Kind::Flag, help);
                vec![field.defaults(state.game.shaken_threes.then_some("yes"))]
            },
            choose_reading,
        ),
    ]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playbook {
    pub name: String,
    /// A name, and what it covers.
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

    /// The playbook's own spelling of an action, and what it covers.
    pub fn action(&self, name: &str) -> Option<&(String, String)> {
        self.actions.iter().find(|(known, _)| same_name(known, name))
    }

    pub fn check(&self) -> Result<(), String> {
        let actions: Vec<&str> = self.actions.iter().map(|(name, _)| name.as_str()).collect();
        check_names(&actions, "action")?;
        check_names(&self.roles.iter().map(|role| role.name.as_str()).collect::<Vec<_>>(), "role")?;
        for role in &self.roles {
            if let Some(stray) = role.preferred.iter().find(|name| self.action(name).is_none()) {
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

fn replace(turn: &mut Turn, args: Args) -> Ruled {
    let playbook: Playbook = document::parse_inline(&args.text("file")).map_err(Refusal::input)?;
    turn.tell(format!("The actions and roles are now those of {}", playbook.name));
    turn.game.playbook = playbook;
    Ok(())
}

fn choose_reading(turn: &mut Turn, args: Args) -> Ruled {
    turn.game.shaken_threes = args.has("shaken-threes");
    turn.tell(format!("A Shaken hero's threes {}", if args.has("shaken-threes") { "pass" } else { "fail" }));
    Ok(())
}
