//! The part of a command's description that is the same in every state.
//!
//! A command that other code calls keeps its `Spec` in a constant, and is called through that, never by its name.

use super::arg::Arg;
use super::audience::Audience;

/// Who may see a command's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    /// The whole table.
    Open,
    /// The GM alone, so its form needs the veil lifted.
    Gm,
    /// One player, and not even the GM. Its first field names that player, and its form opens behind a curtain.
    Player,
}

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
    pub secrecy: Secrecy,
    /// It answers a question that is nearly always pending. Its form stays open, a pick submits it, and other
    /// keys work as if it were not there.
    pub is_prompt: bool,
    /// Its preview takes too long to make between two keys.
    pub slow: bool,
    /// It has no fields, but the dashboard shows its preview before it acts.
    pub previewed: bool,
    /// Its preview's rows are stakes, which every screen keeps in sight, cutting their last spans short if it must.
    pub has_stakes: bool,
    /// The flag that says openly what a prepared roll's twist was, once the roll has given it away.
    pub twist: Option<&'static str>,
    /// The flag that the dashboard's form sets, so that the game goes on past questions that are no decision.
    pub brisk: Option<&'static str>,
    /// The store keeps a checkpoint before it.
    pub checkpoint: bool,
    /// It may tell somebody about a player's secrets, so its entry stays in the log for good. `indelible` has the rules.
    pub indelible: bool,
    /// It changes nothing, and logs that a player has seen their own secrets. It comes before every private form.
    pub is_look: bool,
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
            secrecy: Secrecy::Open,
            is_prompt: false,
            slow: false,
            twist: None,
            brisk: None,
            previewed: false,
            has_stakes: false,
            checkpoint: false,
            indelible: false,
            is_look: false,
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
        Self { secrecy: Secrecy::Gm, ..self }
    }

    pub const fn private(self) -> Self {
        Self { secrecy: Secrecy::Player, ..self.indelible() }
    }

    pub const fn prompt(self) -> Self {
        Self { is_prompt: true, ..self }
    }

    pub const fn slow(self) -> Self {
        Self { slow: true, ..self }
    }

    pub const fn previewed(self) -> Self {
        Self { previewed: true, ..self }
    }

    pub const fn with_stakes(self) -> Self {
        Self { has_stakes: true, ..self }
    }

    pub const fn twist(self, flag: Arg<bool>) -> Self {
        Self { twist: Some(flag.key()), ..self }
    }

    pub const fn brisk(self, flag: Arg<bool>) -> Self {
        Self { brisk: Some(flag.key()), ..self }
    }

    pub const fn checkpoint(self) -> Self {
        Self { checkpoint: true, ..self }
    }

    pub const fn indelible(self) -> Self {
        Self { indelible: true, ..self }
    }

    pub const fn look(self) -> Self {
        Self { is_look: true, ..self.private() }
    }

    /// Whether its words must stay off a screen that `audience` reads.
    pub fn is_kept_from(&self, audience: Audience) -> bool {
        match self.secrecy {
            Secrecy::Open => false,
            Secrecy::Gm => audience == Audience::Players,
            Secrecy::Player => true,
        }
    }

    /// Whether it is the GM's alone.
    pub fn is_gm_only(&self) -> bool {
        match self.secrecy {
            Secrecy::Gm => true,
            Secrecy::Open | Secrecy::Player => false,
        }
    }

    /// Whether it is one player's alone.
    pub fn is_private(&self) -> bool {
        match self.secrecy {
            Secrecy::Player => true,
            Secrecy::Open | Secrecy::Gm => false,
        }
    }
}
