//! Settings: other words for the game's terms, and ideas for characters. No setting changes a rule.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Trials;
use super::aptitude::Aptitude;
use super::questor::Role;
use crate::engine::document;
use crate::engine::game::Game;
use crate::engine::text::plural;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub name: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub terms: Terms,
    #[serde(default)]
    pub names: Vec<String>,
    #[serde(default)]
    pub strengths: Vec<String>,
    #[serde(default)]
    pub weaknesses: Vec<String>,
    #[serde(default)]
    pub mysteries: Vec<String>,
}

/// Each term is written as it stands in the middle of a sentence.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Terms {
    pub manner: String,
    pub survival: String,
    pub warfare: String,
    pub wits: String,
    pub virtue: String,
    pub wisdom: String,
    pub relic: String,
    /// The usual word is not saved, so that a setting which lacks this term keeps the state that it always had.
    #[serde(skip_serializing_if = "is_usual_questor")]
    pub questor: String,
    pub lead: String,
    pub supporter: String,
    pub king: String,
    pub grail: String,
}

fn is_usual_questor(term: &str) -> bool {
    term == "questor"
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            manner: "Manner".into(),
            survival: "Survival".into(),
            warfare: "Warfare".into(),
            wits: "Wits".into(),
            virtue: "virtue".into(),
            wisdom: "wisdom".into(),
            relic: "relic".into(),
            questor: "questor".into(),
            lead: "lead".into(),
            supporter: "supporter".into(),
            king: "the king".into(),
            grail: "the Grail".into(),
        }
    }
}

impl Terms {
    pub fn aptitude(&self, aptitude: Aptitude) -> &str {
        [&self.manner, &self.survival, &self.warfare, &self.wits][aptitude as usize]
    }

    pub fn role(&self, role: Role) -> &str {
        if role == Role::Lead { &self.lead } else { &self.supporter }
    }

    /// The terms that the commands' descriptions and the rules reference use. The aptitudes and the Grail are known
    /// by their capitals, which no key or command has. "Lead" is also a verb and a clue, so it counts only in a phrase.
    pub fn renamed(&self) -> Vec<(&'static str, String)> {
        let bare = self.grail.strip_prefix("the ").unwrap_or(&self.grail);
        vec![
            ("Manner", self.manner.clone()),
            ("Survival", self.survival.clone()),
            ("Warfare", self.warfare.clone()),
            ("Wits", self.wits.clone()),
            ("virtue", self.virtue.clone()),
            ("wisdom", self.wisdom.clone()),
            ("relic", self.relic.clone()),
            ("relics", plural(&self.relic)),
            ("questor", self.questor.clone()),
            ("questors", plural(&self.questor)),
            ("the lead", format!("the {}", self.lead)),
            ("new lead", format!("new {}", self.lead)),
            ("supporter", self.supporter.clone()),
            ("supporters", plural(&self.supporter)),
            ("the king", self.king.clone()),
            ("the Grail", self.grail.clone()),
            ("Grail", bare.to_owned()),
        ]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        let others = [
            &self.virtue,
            &self.wisdom,
            &self.relic,
            &self.questor,
            &self.lead,
            &self.supporter,
            &self.king,
            &self.grail,
        ];
        Aptitude::ALL.into_iter().map(|aptitude| self.aptitude(aptitude)).chain(others.map(String::as_str))
    }
}

static ARTHURIAN: LazyLock<Setting> = LazyLock::new(|| {
    document::parse(Trials::ABOUT.documents[0].text).expect("a test reads every shipped setting")
});

impl Trials {
    pub(super) fn setting(&self) -> &Setting {
        self.setting.as_deref().unwrap_or_else(|| &ARTHURIAN)
    }

    pub(super) fn terms(&self) -> &Terms {
        &self.setting().terms
    }
}
