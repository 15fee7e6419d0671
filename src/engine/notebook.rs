//! The GM's notebook. A page is hidden here until it is disclosed, when it moves to the table. Hiding it again
//! moves it back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::about::About;
use super::arg::Arg;
use super::call::Call;
use super::choice::Choice;
use super::id::Id;
use super::prose;
use super::view::{Row, Tone};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notebook {
    pub hidden: BTreeMap<Id, Page>,
    /// What stays secret about a page even after it is disclosed.
    pub asides: BTreeMap<Id, String>,
    /// The next roll of the builder hides a twist that the players learn only when they commit to it.
    pub twist: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PageKind {
    #[default]
    Character,
    Place,
    Handout,
    Clue,
    Scene,
    /// A command for the builder.
    Prepared,
    /// The copy of what the players were shown of one of the GM's notes.
    Excerpt,
}

impl PageKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Place => "place",
            Self::Handout => "handout",
            Self::Clue => "clue",
            Self::Scene => "scene",
            Self::Prepared => "prepared",
            Self::Excerpt => "excerpt",
        }
    }

    pub fn is_loaded(self) -> bool {
        matches!(self, Self::Scene | Self::Prepared)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Page {
    pub kind: PageKind,
    pub name: String,
    /// As the GM wrote it. If it is Markdown it may hold secrets, which the veiled state leaves out.
    pub text: String,
    /// The name of one of the slot's pictures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    /// A character's two numbers.
    pub numbers: Option<(i32, i32)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<RatedAbility>,
    /// The open question that a clue belongs to.
    pub about: Option<Id>,
    pub call: Option<Call>,
    /// Loading it sets [`Notebook::twist`].
    pub twist: bool,
}

/// One of a supporting character's abilities, in a game that gives them several.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RatedAbility {
    pub id: Id,
    pub name: String,
    pub rating: i32,
}

impl Page {
    /// Its abilities as they are typed, such as "Haggle 2W".
    pub fn ability_words(&self, about: &About) -> Vec<String> {
        let Some(number) = about.ability_number() else { return Vec::new() };
        self.abilities
            .iter()
            .map(|ability| format!("{} {}", ability.name, number.write(ability.rating)))
            .collect()
    }

    pub fn rows(&self, about: &About, threads: &[Choice<Id>], aside: Option<&String>) -> Vec<Row> {
        let mut rows = Vec::new();
        if let Some((first, second)) = self.numbers {
            rows.extend(
                about
                    .foe_numbers
                    .iter()
                    .zip([first, second])
                    .map(|(foe, number)| Tone::Strong.item(foe.label, foe.write(number))),
            );
        }
        rows.extend(self.ability_words(about).into_iter().map(|words| Tone::Strong.item("Ability", words)));
        let thread = self.about.and_then(|id| threads.iter().find(|thread| thread.value == id));
        rows.extend(thread.map(|thread| Tone::Plain.item("Clue to", &thread.label)));
        let words = self.call.iter().flat_map(|call| &call.words).filter(|(key, _)| key != "goal");
        rows.extend(words.map(|(key, word)| Tone::Plain.item(key, word)));
        rows.extend(self.twist.then(|| Tone::Secret.row("Unannounced until the roll.")));
        rows.extend(prose::row(&self.text));
        rows.extend(self.picture.clone().map(Row::Picture));
        rows.extend(aside.map(|aside| Tone::Secret.item("Secret", aside)));
        rows
    }
}

/// The word by which a roll takes a [`NotedFoe`], in a game whose foes have sheets.
pub const FOE_NOTE: Arg<String> = Arg::new("foe-note");

/// The numbers that one of the GM's notes gave a foe at the moment of a roll. The call holds them, so a replay needs no file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NotedFoe {
    /// The name that the GM typed, which the players read.
    pub called: String,
    /// The note's path, by which the foe is the same under each of its aliases.
    pub note: String,
    pub numbers: (i32, i32),
    pub abilities: Vec<(String, i32)>,
}
