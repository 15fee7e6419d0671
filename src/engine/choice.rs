//! The things that a field offers to choose from.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::id::Id;

/// What a choice is recorded as. It is also the type of an argument that takes either kind, such as "a questor, or
/// nobody".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Pick {
    /// A thing in the campaign. Users name it by its label, and never see this.
    Id(Id),
    /// A fixed word, which users may type.
    Word(String),
}

impl Pick {
    pub fn word(word: &str) -> Self {
        Self::Word(word.to_owned())
    }

    pub fn id(&self) -> Option<Id> {
        match self {
            Self::Id(id) => Some(*id),
            Self::Word(_) => None,
        }
    }

    pub fn as_word(&self) -> Option<&str> {
        match self {
            Self::Id(_) => None,
            Self::Word(word) => Some(word),
        }
    }

    /// Whether a call records it as `word`.
    pub fn is_written(&self, word: &str) -> bool {
        match self {
            Self::Id(id) => Id::parse(word) == Some(*id),
            Self::Word(own) => own == word,
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => id.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// A type whose values can be offered as choices. For an enum of plain variants an empty `impl` will do: each
/// variant's word is the one that serde writes for it.
pub trait Choosable: Serialize + DeserializeOwned {
    fn pick(&self) -> Pick {
        match serde_json::to_value(self) {
            Ok(serde_json::Value::String(word)) => Pick::Word(word),
            _ => unreachable!("only an enum of plain variants may leave this method as it is"),
        }
    }
}

impl Choosable for Id {
    fn pick(&self) -> Pick {
        Pick::Id(*self)
    }
}

impl Choosable for String {
    fn pick(&self) -> Pick {
        Pick::Word(self.clone())
    }
}

impl Choosable for Pick {
    fn pick(&self) -> Pick {
        self.clone()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<T> {
    pub value: T,
    pub label: String,
    /// The number that picks it. By default, its place in the list.
    pub number: Option<u32>,
    /// The players do not know of it, so a line finds it only by its whole name.
    pub hidden: bool,
}

impl<T: Choosable> Choice<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self { value, label: label.into(), number: None, hidden: false }
    }

    pub fn numbered(value: T, label: impl Into<String>, number: u32) -> Self {
        Self { number: Some(number), ..Self::new(value, label) }
    }

    /// A choice for each value, labelled with its own word.
    pub fn all(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        let labelled = |value: T| {
            let word = value.pick().to_string();
            Self::new(value, word)
        };
        values.into_iter().map(labelled).collect()
    }

    /// The same choice, to stand in a list that mixes ids and words.
    pub fn mixed(self) -> Choice<Pick> {
        Choice { value: self.value.pick(), label: self.label, number: self.number, hidden: self.hidden }
    }
}

impl Choice<String> {
    pub fn words(words: &[&str]) -> Vec<Self> {
        Self::all(words.iter().map(|word| (*word).to_owned()))
    }
}
