//! The keys that the user's configuration gives to commands and shortcuts, in place of their own.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::input::Key;
use super::shortcuts::{SHORTCUTS, Shortcut, ShortcutSpec};
use crate::engine::spec::Spec;
use crate::engine::text::{did_you_mean, is_unsafe};

/// By the name that is typed after `:`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "BTreeMap<String, Quoted>")]
pub struct Keymap(BTreeMap<String, char>);

/// Being untagged, it is read from either kind of quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a key is one character in quotes")]
enum Quoted {
    One(char),
}

impl From<BTreeMap<String, Quoted>> for Keymap {
    fn from(keys: BTreeMap<String, Quoted>) -> Self {
        Self(keys.into_iter().map(|(name, Quoted::One(key))| (name, key)).collect())
    }
}

impl Keymap {
    /// One game's commands, with the user's keys. A key that the user has given to another command of the game, or to
    /// a shortcut, is taken from the command that usually has it, so that a new key in a later version breaks no file.
    pub fn rebound(&self, specs: Vec<Spec>) -> Vec<Spec> {
        let is_here = |name: &str| {
            specs.iter().any(|spec| spec.name == name) || SHORTCUTS.iter().any(|one| one.name == name)
        };
        let usual = |name: &str| specs.iter().find(|spec| spec.name == name).and_then(|spec| spec.key);
        let is_taken = |key: &char| {
            self.0.iter().any(|(name, own)| own == key && is_here(name) && usual(name) != Some(*key))
        };
        let key = |spec: &Spec| self.0.get(spec.name).copied().or(spec.key.filter(|key| !is_taken(key)));
        specs.iter().map(|spec| Spec { key: key(spec), ..*spec }).collect()
    }

    /// Its keys with Ctrl and its function keys always stay, since they also work while typing.
    pub fn keys(&self, shortcut: &ShortcutSpec) -> Vec<Key> {
        let own = self.0.get(shortcut.name).map(|key| Key::Char(*key));
        let is_given_up =
            |c: &char| shortcut.shortcut.yields_its_key() && self.0.values().any(|key| key == c);
        let stays = |key: &Key| !matches!(key, Key::Char(c) if own.is_some() || is_given_up(c));
        own.into_iter().chain(shortcut.keys.iter().copied().filter(stays)).collect()
    }

    pub fn key_names(&self, shortcut: &ShortcutSpec) -> String {
        self.keys(shortcut).iter().map(|key| key.name()).collect::<Vec<_>>().join(" ")
    }

    pub fn shortcut(&self, key: Key) -> Option<Shortcut> {
        SHORTCUTS.iter().find(|shortcut| self.keys(shortcut).contains(&key)).map(|spec| spec.shortcut)
    }

    pub fn key(&self, shortcut: Shortcut) -> Option<Key> {
        SHORTCUTS.iter().filter(|spec| spec.shortcut == shortcut).flat_map(|spec| self.keys(spec)).next()
    }

    /// Names the first key that cannot work. `games` holds each game's title and commands.
    pub fn check(&self, games: &[(&str, Vec<Spec>)]) -> Result<(), String> {
        let names = || {
            games
                .iter()
                .flat_map(|(_, specs)| specs)
                .map(|spec| spec.name)
                .chain(SHORTCUTS.iter().map(|one| one.name))
        };
        for (name, key) in &self.0 {
            let mut specs =
                games.iter().flat_map(|(_, specs)| specs).filter(|_| names().all(|known| known != name));
            if let Some(spec) =
                specs.find(|spec| spec.hint == Some(name) || spec.title.eq_ignore_ascii_case(name))
            {
                return Err(format!("the command for \"{name}\" is called {}.", spec.name));
            }
            if !names().any(|known| known == name) {
                return Err(format!(
                    "there is no command \"{name}\" to give a key.{}",
                    did_you_mean(name, names())
                ));
            }
            if matches!(key, '1'..='9' | '!' | '\n') || is_unsafe(*key) {
                return Err(format!(
                    "{name} cannot have the key {key:?}, which the dashboard needs for itself."
                ));
            }
            let everywhere = SHORTCUTS.iter().any(|one| one.name == name);
            for (title, specs) in
                games.iter().filter(|(_, specs)| everywhere || specs.iter().any(|spec| spec.name == name))
            {
                // Commands that share a key by default are never offered together, and may go on sharing one.
                let shared = specs.iter().find(|spec| spec.name == name).and_then(|spec| spec.key);
                let is_other = |spec: &&Spec| shared.is_none() || spec.key != shared;
                let commands =
                    specs.iter().filter(is_other).filter(|spec| self.0.get(spec.name) == Some(key));
                let shortcuts = SHORTCUTS.iter().filter(|one| self.keys(one).contains(&Key::Char(*key)));
                if let Some(other) = commands
                    .map(|spec| spec.name)
                    .chain(shortcuts.map(|one| one.name))
                    .find(|other| other != name)
                {
                    return Err(format!(
                        "{key:?} is the key of both {name} and {other}, in {title}. Give one of them another."
                    ));
                }
            }
        }
        Ok(())
    }
}
