//! No repeat attempts: what has been lost with one ability cannot be tried with it again, until the scene ends or
//! the party rests.

use serde::{Deserialize, Serialize};

use super::HeroQuest;
use super::dice::Side;
use crate::engine::id::Id;
use crate::engine::text::fold;

pub const REFUSAL: &str = "That was tried and lost. It needs another ability, or new circumstances.";

/// What a contest is for. One whose prize has no name cannot be told from another.
#[derive(Clone, Copy)]
pub enum Task<'a> {
    Prize(&'a str),
    Craft(&'a str),
    Wherewithal,
    /// Healing the state with this id.
    Healing(Id),
}

impl Task<'_> {
    /// No prize's name has a line break, so the other tasks' keys differ from them all.
    fn key(self) -> Option<String> {
        match self {
            Self::Prize("") | Self::Craft("") => None,
            Self::Prize(name) => Some(fold(name)),
            Self::Craft(name) => Some(format!("craft\n{}", fold(name))),
            Self::Wherewithal => Some("wherewithal\n".to_owned()),
            Self::Healing(state) => Some(format!("heal\n{state}")),
        }
    }
}

/// The sheet of whoever lost, the ability that they used, and the task's key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure(Id, Option<Id>, String);

pub fn note(game: &mut HeroQuest, sheet: Option<Id>, ability: Option<Id>, task: Task) {
    let failure = sheet.zip(task.key()).map(|(sheet, key)| Failure(sheet, ability, key));
    game.failed
        .extend(failure.filter(|failure| !game.failed.contains(failure)).into_iter().collect::<Vec<_>>());
}

pub fn has_failed(game: &HeroQuest, side: &Side, task: Task) -> bool {
    side.sheet()
        .zip(task.key())
        .is_some_and(|(sheet, key)| game.failed.contains(&Failure(sheet, side.ability, key)))
}
