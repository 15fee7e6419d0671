//! House rules: the rulebook's "Ways to Play", and how strictly the Grail's requirements hold.

use serde::{Deserialize, Serialize};

use super::questor::Role;
use super::{Commands, Turn};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::refusal::Ruled;
use crate::engine::text::listed;

pub fn commands() -> Commands {
    let spec = Spec::new("house", "House rules", "Changes the optional rules, at any time.");
    vec![Command::new(spec.topic("house").frame(Frame::Sheet), |state, _| fields(&state.game.house), change)]
}

/// When hourly points are proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Payday {
    Hourly,
    End,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Relics {
    None,
    Rare,
    Common,
}

/// A strong requirement refuses, and a weak one is only remarked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    Strong,
    Weak,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Appears {
    Gm,
    Auto,
    Site,
    Sites,
}

/// This is also the action of `house`, whose keys are the aliases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct House {
    #[serde(alias = "lead-mysteries")]
    pub lead_mysteries: i32,
    #[serde(alias = "support-mysteries")]
    pub support_mysteries: i32,
    pub extras: bool,
    pub rivals: bool,
    pub vision: bool,
    pub relics: Relics,
    #[serde(alias = "harm-bonus")]
    pub harm_bonus: i32,
    pub hourly: i32,
    pub rising: i32,
    pub payday: Payday,
    pub threshold: i32,
    #[serde(alias = "need-wisdom")]
    pub need_wisdom: Need,
    #[serde(alias = "need-health")]
    pub need_health: Need,
    #[serde(alias = "need-place")]
    pub need_place: Need,
    pub appears: Appears,
    #[serde(alias = "master-base")]
    pub master_base: i32,
    #[serde(alias = "master-each")]
    pub master_each: i32,
    pub active: bool,
}

impl Default for House {
    fn default() -> Self {
        Self {
            lead_mysteries: 15,
            support_mysteries: 10,
            extras: false,
            rivals: false,
            vision: false,
            relics: Relics::Rare,
            harm_bonus: 0,
            hourly: 1,
            rising: 0,
            payday: Payday::End,
            threshold: 25,
            need_wisdom: Need::Strong,
            need_health: Need::Strong,
            need_place: Need::Strong,
            appears: Appears::Gm,
            master_base: 10,
            master_each: 3,
            active: false,
        }
    }
}

impl House {
    pub fn strengths(&self, role: Role) -> usize {
        (if role == Role::Lead { 1 } else { 2 }) + usize::from(self.extras)
    }

    pub fn weaknesses(&self) -> usize {
        2 + usize::from(self.extras)
    }

    pub fn mystery_points(&self, role: Role) -> i32 {
        if role == Role::Lead { self.lead_mysteries } else { self.support_mysteries }
    }

    pub fn hourly_rate(&self, evenings: i32) -> i32 {
        self.hourly + (evenings - 1).max(0).checked_div(self.rising).unwrap_or(0)
    }

    /// The rules that differ from `other`, as "Wisdom needed 20".
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let changed =
            fields(self).into_iter().zip(fields(other)).filter(|(own, other)| own.default != other.default);
        changed.map(|(own, _)| format!("{}: {}", own.label, own.default.concat())).collect()
    }

    /// Each number's key, its value and the most that it may be.
    fn numbers(&self) -> [(&'static str, i32, i32); 8] {
        [
            ("lead-mysteries", self.lead_mysteries, 99),
            ("support-mysteries", self.support_mysteries, 99),
            ("harm-bonus", self.harm_bonus, 2),
            ("hourly", self.hourly, 99),
            ("rising", self.rising, 99),
            ("threshold", self.threshold, 999),
            ("master-base", self.master_base, 99),
            ("master-each", self.master_each, 9),
        ]
    }

    /// A hand edit is held to the ranges of the form.
    pub fn check(&self) -> Result<(), String> {
        self.numbers().into_iter().try_for_each(|(key, value, most)| {
            crate::engine::limits::within(value, 0..=most, || format!("the house rule {key}"))
        })
    }
}

fn fields(house: &House) -> Vec<Field> {
    let number = |key, label: &str, help| {
        let (_, value, most) = house.numbers().into_iter().find(|number| number.0 == key).unwrap_or_default();
        Field::new(key, label, Kind::Number(0, most), help).default(value)
    };
    let flag = |key, label: &str, set: bool, help| {
        Field::new(key, label, Kind::Flag, help).default(if set { "yes" } else { "no" })
    };
    let one = |key, label: &str, words: &[&str], place: usize, help| {
        Field::new(key, label, Kind::One(Choice::words(words)), help).default(words[place])
    };
    let need = |key, label: &str, need: Need| {
        let help = "A strong requirement refuses, a weak one is noted in the log.";
        one(key, label, &["strong", "weak", "ignored"], need as usize, help).topic("grail")
    };
    let appears = "Where the GM says, by itself once the lead is worthy, or at one or several secret sites.";
    vec![
        number("lead-mysteries", "Lead's mysteries", "Points: 15, or 20 for a long game."),
        number("support-mysteries", "Others' mysteries", "Points: 10, or 15 for a long game."),
        flag("extras", "Extra traits", house.extras, "One more strength, weakness and mystery each."),
        flag("rivals", "Rivals", house.rivals, "Allows hostile relations and black sheep."),
        flag("vision", "Opening vision", house.vision, "The first sight of the Grail is played as a scene."),
        one(
            "relics",
            "Relics",
            &["none", "rare", "common"],
            house.relics as usize,
            "How many the quest holds.",
        ),
        number("harm-bonus", "Harm discount", "Deepens the discount for harm, which can then pay."),
        number("hourly", "Hourly points", "Narrative points for each hour of play."),
        number("rising", "Rising every", "Evenings after which that rate rises by 1. 0 is never."),
        one(
            "payday",
            "Paid at",
            &["hourly", "end", "start"],
            house.payday as usize,
            "When hourly points are proposed.",
        ),
        number("threshold", "Wisdom needed", "The lead's wisdom at which the Grail can be met."),
        need("need-wisdom", "Need of wisdom", house.need_wisdom),
        need("need-health", "Need of health", house.need_health),
        need("need-place", "Need of place", house.need_place),
        one("appears", "Grail appears", &["gm", "auto", "site", "sites"], house.appears as usize, appears),
        number("master-base", "Master base", "The master difficulty before supporters."),
        number("master-each", "Master each", "What each supporter present adds to it."),
        flag(
            "active",
            "Active supporters",
            house.active,
            "Supporters may roll beside the lead in the final trials.",
        ),
    ]
}

fn change(turn: &mut Turn, house: House) -> Ruled {
    let changes = house.differences(&turn.game.house);
    turn.tell(match changes.is_empty() {
        true => "The house rules stand".to_owned(),
        false => format!("The house rules change. {}", listed(changes, "and")),
    });
    turn.game.house = house;
    Ok(())
}
