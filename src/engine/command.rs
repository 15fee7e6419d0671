//! The one description of a command: what it is called, what it takes, when it is offered, what it
//! would do and what it does.

use serde::de::DeserializeOwned;

use super::field::Field;
use super::game::{Game, State};
use super::history::Audience;
use super::reading::Args;
use super::refusal::Ruled;
use super::turn::Turn;
use super::view::Preview;

/// Where a command's form opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// In the builder pane. Enter submits it.
    Pane,
    /// Over the whole screen, beside its preview. Enter moves to the next field.
    Sheet,
    /// Over the whole screen, beside its preview. Enter submits it.
    Screen,
    /// In the narration editor under the log.
    Editor,
}

/// The part of a description that is the same in every state.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub name: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    /// Other words that people look for it by.
    pub also: &'static str,
    /// Its heading in the help.
    pub group: &'static str,
    /// Its topic in the rules reference.
    pub topic: &'static str,
    /// Commands may share a key if they are never offered together.
    pub key: Option<char>,
    /// Its word in the key line, if it is used often enough to have one.
    pub hint: Option<&'static str>,
    pub frame: Frame,
    /// Its words may be secrets, so its form needs the veil lifted.
    pub gm_only: bool,
    /// It concerns one player's own secrets, which not even the GM may see. Its first field names that
    /// player, and its form opens behind a curtain.
    pub private: bool,
    /// It answers a question that is nearly always pending. Its form stays open, a pick submits it, and other
    /// keys work as if it were not there.
    pub brisk: bool,
    /// Its preview takes too long to make between two keys.
    pub slow: bool,
    /// The store keeps a checkpoint before it.
    pub checkpoint: bool,
}

impl Spec {
    pub const fn new(name: &'static str, title: &'static str, help: &'static str) -> Self {
        Self {
            name,
            title,
            help,
            also: "",
            group: "",
            topic: "",
            key: None,
            hint: None,
            frame: Frame::Pane,
            gm_only: false,
            private: false,
            brisk: false,
            slow: false,
            checkpoint: false,
        }
    }

    pub const fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub const fn hint(self, key: char, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self.key(key) }
    }

    pub const fn also(self, also: &'static str) -> Self {
        Self { also, ..self }
    }

    pub const fn topic(self, topic: &'static str) -> Self {
        Self { topic, ..self }
    }

    pub const fn group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    pub const fn frame(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    pub const fn gm_only(self) -> Self {
        Self { gm_only: true, ..self }
    }

    pub const fn private(self) -> Self {
        Self { private: true, ..self }
    }

    pub const fn brisk(self) -> Self {
        Self { brisk: true, ..self }
    }

    pub const fn slow(self) -> Self {
        Self { slow: true, ..self }
    }

    pub const fn checkpoint(self) -> Self {
        Self { checkpoint: true, ..self }
    }

    /// Whether its words must stay off a screen that `audience` reads.
    pub fn is_kept_from(&self, audience: Audience) -> bool {
        self.private || (self.gm_only && audience == Audience::Players)
    }
}

type Rule<G> = Box<dyn Fn(&mut Turn<G>, &Args) -> Ruled + Send + Sync>;

pub struct Command<G: Game> {
    pub spec: Spec,
    pub fields: fn(&State<G>, &Args) -> Vec<Field>,
    pub rule: Rule<G>,
    pub preview: fn(&State<G>, &Args) -> Option<Preview>,
    /// Whether it makes sense now. This guides the interface; only the rule refuses.
    pub offered: fn(&State<G>) -> bool,
}

impl<G: Game> Command<G> {
    /// `A` is the command's typed action: a struct with a member for each field.
    pub fn new<A: DeserializeOwned + 'static>(
        spec: Spec,
        fields: fn(&State<G>, &Args) -> Vec<Field>,
        rule: fn(&mut Turn<G>, A) -> Ruled,
    ) -> Self {
        let rule: Rule<G> = Box::new(move |turn, args| rule(turn, args.typed()?));
        Self { spec, fields, rule, preview: |_, _| None, offered: |_| true }
    }

    pub fn preview(self, preview: fn(&State<G>, &Args) -> Option<Preview>) -> Self {
        Self { preview, ..self }
    }

    pub fn offered(self, offered: fn(&State<G>) -> bool) -> Self {
        Self { offered, ..self }
    }
}

/// A heading of the help, and the commands of each module that stand under it.
pub type Group<G> = (&'static str, Vec<Vec<Command<G>>>);

/// Every command, knowing its heading.
pub fn filed<G: Game>(groups: impl IntoIterator<Item = Group<G>>) -> Vec<Command<G>> {
    let file = |(group, modules): Group<G>| {
        modules
            .into_iter()
            .flatten()
            .map(move |command| Command { spec: command.spec.group(group), ..command })
    };
    groups.into_iter().flat_map(file).collect()
}

/// The action of a command without fields.
#[derive(serde::Deserialize)]
pub struct Bare {}

pub fn no_fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    Vec::new()
}
