//! House rules: the rulebook's "Ways to Play", and how strictly the Grail's requirements hold.

use serde::{Deserialize, Serialize};

use super::questor::Role;
use super::{Commands, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::limits;
use crate::engine::refusal::Ruled;
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::listed;

const LEAD_MYSTERIES: Arg<i32> = Arg::new("lead-mysteries");
const SUPPORT_MYSTERIES: Arg<i32> = Arg::new("support-mysteries");
const EXTRAS: Arg<bool> = Arg::new("extras");
const RIVALS: Arg<bool> = Arg::new("rivals");
const VISION: Arg<bool> = Arg::new("vision");
const RELICS: Arg<Relics> = Arg::new("relics");
const HARM_BONUS: Arg<i32> = Arg::new("harm-bonus");
const HOURLY: Arg<i32> = Arg::new("hourly");
const RISING: Arg<i32> = Arg::new("rising");
const PAYDAY: Arg<Payday> = Arg::new("payday");
const THRESHOLD: Arg<i32> = Arg::new("threshold");
const NEED_WISDOM: Arg<Need> = Arg::new("need-wisdom");
const NEED_HEALTH: Arg<Need> = Arg::new("need-health");
const NEED_PLACE: Arg<Need> = Arg::new("need-place");
const APPEARS: Arg<Appears> = Arg::new("appears");
const MASTER_BASE: Arg<i32> = Arg::new("master-base");
const MASTER_EACH: Arg<i32> = Arg::new("master-each");
const ACTIVE: Arg<bool> = Arg::new("active");

pub fn commands() -> Commands {
    let spec = Spec::new("house", "House rules", "Changes the optional rules, at any time.")
        .also("options variants");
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

impl Choosable for Payday {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Relics {
    None,
    Rare,
    Common,
}

impl Choosable for Relics {}

/// A strong requirement refuses, and a weak one is only remarked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    Strong,
    Weak,
    Ignored,
}

impl Choosable for Need {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Appears {
    Gm,
    Auto,
    Site,
    Sites,
}

impl Choosable for Appears {}

/// The optional rules in force. The command `house` has an argument for each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct House {
    pub lead_mysteries: i32,
    pub support_mysteries: i32,
    pub extras: bool,
    pub rivals: bool,
    pub vision: bool,
    pub relics: Relics,
    pub harm_bonus: i32,
    pub hourly: i32,
    pub rising: i32,
    pub payday: Payday,
    pub threshold: i32,
    pub need_wisdom: Need,
    pub need_health: Need,
    pub need_place: Need,
    pub appears: Appears,
    pub master_base: i32,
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
    /// A rule whose field was emptied goes back to its default.
    fn of(args: &Args) -> Self {
        let usual = Self::default();
        Self {
            lead_mysteries: args.get(LEAD_MYSTERIES).unwrap_or(usual.lead_mysteries),
            support_mysteries: args.get(SUPPORT_MYSTERIES).unwrap_or(usual.support_mysteries),
            extras: args.get(EXTRAS).unwrap_or(usual.extras),
            rivals: args.get(RIVALS).unwrap_or(usual.rivals),
            vision: args.get(VISION).unwrap_or(usual.vision),
            relics: args.get(RELICS).unwrap_or(usual.relics),
            harm_bonus: args.get(HARM_BONUS).unwrap_or(usual.harm_bonus),
            hourly: args.get(HOURLY).unwrap_or(usual.hourly),
            rising: args.get(RISING).unwrap_or(usual.rising),
            payday: args.get(PAYDAY).unwrap_or(usual.payday),
            threshold: args.get(THRESHOLD).unwrap_or(usual.threshold),
            need_wisdom: args.get(NEED_WISDOM).unwrap_or(usual.need_wisdom),
            need_health: args.get(NEED_HEALTH).unwrap_or(usual.need_health),
            need_place: args.get(NEED_PLACE).unwrap_or(usual.need_place),
            appears: args.get(APPEARS).unwrap_or(usual.appears),
            master_base: args.get(MASTER_BASE).unwrap_or(usual.master_base),
            master_each: args.get(MASTER_EACH).unwrap_or(usual.master_each),
            active: args.get(ACTIVE).unwrap_or(usual.active),
        }
    }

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

    fn numbers(&self) -> [Number; 8] {
        [
            Number { arg: LEAD_MYSTERIES, value: self.lead_mysteries, most: 99 },
            Number { arg: SUPPORT_MYSTERIES, value: self.support_mysteries, most: 99 },
            Number { arg: HARM_BONUS, value: self.harm_bonus, most: 2 },
            Number { arg: HOURLY, value: self.hourly, most: 99 },
            Number { arg: RISING, value: self.rising, most: 99 },
            Number { arg: THRESHOLD, value: self.threshold, most: 999 },
            Number { arg: MASTER_BASE, value: self.master_base, most: 99 },
            Number { arg: MASTER_EACH, value: self.master_each, most: 9 },
        ]
    }

    /// Holds the numbers of a save that was edited by hand to the ranges of the form.
    pub fn check(&self) -> Result<(), String> {
        self.numbers().into_iter().try_for_each(|Number { arg, value, most }| {
            limits::within(value, 0..=most, || format!("the house rule {}", arg.key()))
        })
    }
}

/// A house rule that is a number from 0 to `most`.
struct Number {
    arg: Arg<i32>,
    value: i32,
    most: i32,
}

impl Number {
    fn field(self, label: &'static str, help: &'static str) -> Field {
        Field::number(self.arg, label, 0..=self.most, help).default(self.value)
    }
}

fn fields(house: &House) -> Vec<Field> {
    let [lead_mysteries, support_mysteries, harm_bonus, hourly, rising, threshold, master_base, master_each] =
        house.numbers();
    let flag = |arg, label: &'static str, set: bool, help| {
        Field::flag(arg, label, help).default(if set { "yes" } else { "no" })
    };
    let need = |arg, label: &'static str, need: Need| {
        let help = "A strong requirement refuses, a weak one is noted in the log.";
        Field::one(arg, label, Choice::all([Need::Strong, Need::Weak, Need::Ignored]), help)
            .default(need.pick())
            .topic("grail")
    };
    let appears = "Where the GM says, by itself once the lead is worthy, or at one or several secret sites.";
    vec![
        lead_mysteries.field("Lead's mysteries", "Points: 15, or 20 for a long game."),
        support_mysteries.field("Others' mysteries", "Points: 10, or 15 for a long game."),
        flag(EXTRAS, "Extra traits", house.extras, "One more strength, weakness and mystery each."),
        flag(RIVALS, "Rivals", house.rivals, "Allows hostile relations and black sheep."),
        flag(VISION, "Opening vision", house.vision, "The first sight of the Grail is played as a scene."),
        Field::one(
            RELICS,
            "Relics",
            Choice::all([Relics::None, Relics::Rare, Relics::Common]),
            "How many the quest holds.",
        )
        .default(house.relics.pick()),
        harm_bonus.field("Harm discount", "Deepens the discount for harm, which can then pay."),
        hourly.field("Hourly points", "Narrative points for each hour of play."),
        rising.field("Rising every", "Evenings after which that rate rises by 1. 0 is never."),
        Field::one(
            PAYDAY,
            "Paid at",
            Choice::all([Payday::Hourly, Payday::End, Payday::Start]),
            "When hourly points are proposed.",
        )
        .default(house.payday.pick()),
        threshold.field("Wisdom needed", "The lead's wisdom at which the Grail can be met."),
        need(NEED_WISDOM, "Need of wisdom", house.need_wisdom),
        need(NEED_HEALTH, "Need of health", house.need_health),
        need(NEED_PLACE, "Need of place", house.need_place),
        Field::one(
            APPEARS,
            "Grail appears",
            Choice::all([Appears::Gm, Appears::Auto, Appears::Site, Appears::Sites]),
            appears,
        )
        .default(house.appears.pick()),
        master_base.field("Master base", "The master difficulty before supporters."),
        master_each.field("Master each", "What each supporter present adds to it."),
        flag(
            ACTIVE,
            "Active supporters",
            house.active,
            "Supporters may roll beside the lead in the final trials.",
        ),
    ]
}

fn change(turn: &mut Turn, args: &Args) -> Ruled {
    let house = House::of(args);
    let changes = house.differences(&turn.game.house);
    turn.tell(match changes.is_empty() {
        true => "The house rules stand".to_owned(),
        false => format!("The house rules change. {}", listed(changes, "and")),
    });
    turn.game.house = house;
    Ok(())
}
