//! The optional rules that a series uses.

use serde::{Deserialize, Serialize};

use super::{Commands, Turn, fields, tiers};
use crate::engine::arg::{Arg, Word};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::Ruled;
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::listed;

const HIGH_DIE: Arg<bool> = Arg::new("high-die");
const INCREMENTAL: Arg<bool> = Arg::new("incremental");
const MADE_TOGETHER: Arg<bool> = Arg::new("made-together");
const RAISED_TOGETHER: Arg<bool> = Arg::new("raised-together");
const SIDEKICKS: Arg<bool> = Arg::new("sidekicks");
const RETAINERS: Arg<bool> = Arg::new("retainers");
const EDGES: Arg<bool> = Arg::new("edges");
const DOUBLE_FUMBLE: Arg<bool> = Arg::new("double-fumble");
const ORDER: Arg<Order> = Arg::new("order");
const HEALING: Arg<Healing> = Arg::new("healing");
const MUNDANE_LIMIT: Arg<bool> = Arg::new("mundane-limit");
const INJURY_DAYS: Arg<i32> = Arg::new("injury-days");
const COST: Arg<i32> = Arg::new("cost");
const ORDINARY_CAP: Arg<i32> = Arg::new("ordinary-cap");
const BASE: Arg<i32> = Arg::new("base");
const BEST_PLAYER: Arg<bool> = Arg::new("best-player");

pub fn commands() -> Commands {
    let spec = Spec::new("options", "Optional rules", "Changes the series' optional rules, at any time.");
    vec![Command::new(
        spec.topic("series").frame(Frame::Sheet),
        |state, _| state.game.options.fields(),
        change,
    )]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Healing {
    #[default]
    Standard,
    High,
    Long,
}

impl Choosable for Healing {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    #[default]
    Points,
    Bid,
    Daring,
}

impl Choosable for Order {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Options {
    pub high_die: bool,
    pub incremental: bool,
    pub made_together: bool,
    pub raised_together: bool,
    pub sidekicks: bool,
    pub retainers: bool,
    pub edges: bool,
    pub double_fumble: bool,
    pub order: Order,
    pub healing: Healing,
    pub mundane_limit: bool,
    pub injury_days: i32,
    pub cost: i32,
    pub ordinary_cap: i32,
    pub base: i32,
    pub best_player: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            high_die: false,
            incremental: false,
            made_together: true,
            raised_together: true,
            sidekicks: true,
            retainers: false,
            edges: false,
            double_fumble: false,
            order: Order::Points,
            healing: Healing::Standard,
            mundane_limit: false,
            injury_days: 30,
            cost: 1,
            ordinary_cap: 0,
            base: 0,
            best_player: false,
        }
    }
}

impl Options {
    /// An option whose field has been cleared goes back to the standard rule.
    fn of(args: &Args) -> Self {
        let standard = Self::default();
        Self {
            high_die: args.get(HIGH_DIE).unwrap_or(standard.high_die),
            incremental: args.get(INCREMENTAL).unwrap_or(standard.incremental),
            made_together: args.get(MADE_TOGETHER).unwrap_or(standard.made_together),
            raised_together: args.get(RAISED_TOGETHER).unwrap_or(standard.raised_together),
            sidekicks: args.get(SIDEKICKS).unwrap_or(standard.sidekicks),
            retainers: args.get(RETAINERS).unwrap_or(standard.retainers),
            edges: args.get(EDGES).unwrap_or(standard.edges),
            double_fumble: args.get(DOUBLE_FUMBLE).unwrap_or(standard.double_fumble),
            order: args.get(ORDER).unwrap_or(standard.order),
            healing: args.get(HEALING).unwrap_or(standard.healing),
            mundane_limit: args.get(MUNDANE_LIMIT).unwrap_or(standard.mundane_limit),
            injury_days: args.get(INJURY_DAYS).unwrap_or(standard.injury_days),
            cost: args.get(COST).unwrap_or(standard.cost),
            ordinary_cap: args.get(ORDINARY_CAP).unwrap_or(standard.ordinary_cap),
            base: args.get(BASE).unwrap_or(standard.base),
            best_player: args.get(BEST_PLAYER).unwrap_or(standard.best_player),
        }
    }

    /// A field for each option, with its present value as the default.
    fn fields(&self) -> Vec<Field> {
        vec![
            Field::flag(
                HIGH_DIE,
                "High die wins",
                "Between equal results the high die wins, which favours masteries strongly.",
            )
            .default(self.high_die.word()),
            Field::flag(
                INCREMENTAL,
                "Incremental augments",
                "Augments add a tenth of their rating, without a roll.",
            )
            .default(self.incremental.word()),
            Field::flag(
                MADE_TOGETHER,
                "Keywords made together",
                "At creation, a keyword's abilities share its rating.",
            )
            .default(self.made_together.word()),
            Field::flag(
                RAISED_TOGETHER,
                "Keywords rise together",
                "Improving a keyword improves all its abilities.",
            )
            .default(self.raised_together.word()),
            Field::flag(SIDEKICKS, "Sidekicks", "A hero may have one.").default(self.sidekicks.word()),
            Field::flag(RETAINERS, "Retainers contest", "In long contests they count as followers rated 17.")
                .default(self.retainers.word()),
            Field::flag(EDGES, "Edges", "Edges and handicaps alter an attacker's winning bid.")
                .default(self.edges.word()),
            Field::flag(
                DOUBLE_FUMBLE,
                "Double fumbles cost",
                "In a group extended contest, both lose half the bid.",
            )
            .default(self.double_fumble.word()),
            Field::one(
                ORDER,
                "Order of a group",
                Choice::all([Order::Points, Order::Bid, Order::Daring]),
                "What decides who acts first in an extended contest.",
            )
            .default(self.order.word()),
            Field::one(
                HEALING,
                "Healing",
                Choice::all([Healing::Standard, Healing::High, Healing::Long]),
                "High goes by the opponent's target number; long by a long contest's result.",
            )
            .default(self.healing.word()),
            Field::flag(MUNDANE_LIMIT, "Mundane limit", "Ordinary healing removes one level at most.")
                .default(self.mundane_limit.word()),
            fields::number(
                INJURY_DAYS,
                "Days for an injury",
                1,
                "The rest that mends an injury in this genre.",
            )
            .default(self.injury_days.word()),
            fields::number(
                COST,
                "Cost of improving",
                0,
                "Multiplies the hero points that improvements cost.",
            )
            .default(self.cost.word()),
            Field::written(
                ORDINARY_CAP,
                "Cap on ordinary abilities",
                &tiers::NUMERALS,
                "Only powers can be improved past it. 0 is none.",
            )
            .default(self.ordinary_cap.word()),
            Field::written(
                BASE,
                "Fixed base",
                &tiers::NUMERALS,
                "Resistances start from this and not from the party. 0 is none.",
            )
            .default(self.base.word()),
            Field::flag(
                BEST_PLAYER,
                "Best player",
                "The table may give one more hero point for the best play.",
            )
            .default(self.best_player.word()),
        ]
    }

    /// Each option that differs from `old`, in words such as "edges: yes".
    pub fn differences(&self, old: &Self) -> Vec<String> {
        let changed =
            self.fields().into_iter().zip(old.fields()).filter(|(new, old)| new.default != old.default);
        changed.map(|(new, _)| format!("{}: {}", new.label.to_lowercase(), new.default.concat())).collect()
    }
}

fn change(turn: &mut Turn, args: &Args) -> Ruled {
    let options = Options::of(args);
    turn.tell(match options.differences(&turn.game.options) {
        changes if changes.is_empty() => "The optional rules stay as they were".to_owned(),
        changes => format!("The optional rules change ({})", listed(changes, "and")),
    });
    turn.game.options = options;
    Ok(())
}
