//! Adventures and obligations: the plan that describes one, and a knight's own copy of it.

use serde::{Deserialize, Serialize};

use super::cards::Being;
use super::charts;
use super::step::{Site, Sort, Step};
use crate::engine::id::Id;

/// What it takes to reach the business at a site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Approach {
    /// No encounter in the area, or a friendly reaction from the castle.
    #[default]
    Admit,
    /// At a castle, it happens outside the gate.
    Arrive,
    /// The castle is friendly for the occasion.
    Welcome,
    /// A luck test, except in a castle or shrine.
    Find,
    /// It takes the place of the encounter roll.
    Ambush,
    /// It takes the place of the first encounter.
    Encounter,
}

/// What comes of leaving the shortest way to an errand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bond {
    /// It vanishes.
    #[default]
    Free,
    /// It vanishes, at this cost in VP, which refusing it costs too.
    Sworn(i32),
    /// He may not.
    Strict,
    /// Nothing: it waits for him.
    Standing,
}

/// When a tournament for all the knights begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Gathering {
    Everyone,
    After(i32),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Plan {
    pub title: String,
    pub site: Site,
    pub approach: Approach,
    pub bond: Bond,
    pub vp: i32,
    pub cp: i32,
    /// It also pays the wound levels of the defeated, in CP.
    pub spoils: bool,
    /// It pays 1 VP for each turn on the road.
    pub escort: bool,
    /// Whoever was met comes along.
    pub company: bool,
    /// This person is drawn, and comes along.
    pub brings: Option<Sort>,
    pub walks: bool,
    /// It is a request for aid, which oaths may forbid him to refuse.
    pub plea: bool,
    pub lady: bool,
    /// It cannot be shared.
    pub solo: bool,
    pub summons: bool,
    /// It pays nothing once he has been robbed or wrecked.
    pub parcel: bool,
    /// The castle's friendship does not outlast the visit.
    pub fleeting: bool,
    /// Lifting a curse removes it.
    pub curse: bool,
    pub gathers: Option<Gathering>,
    pub arrival: Vec<Step>,
    pub broken: Vec<Step>,
}

/// How a knight came by an errand, which sets its terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// As its plan says.
    #[default]
    Duty,
    Heard,
    /// An animal leads him to it, nearby.
    Led,
    /// He asked the person met for it.
    Asked,
    /// The knights met would come too.
    Shared,
    Prophecy,
    /// It is the price of a passer-by's help.
    Parole,
    Fate,
    /// His victor leads it.
    Company,
    /// Arthur's task.
    Arthur,
    /// It earns him a castle.
    Fief,
    Repentance,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Errand {
    pub serial: u32,
    pub plan: String,
    /// The dice of its adventure, which stay through later stages. Other errands have none.
    pub code: Option<String>,
    pub source: Source,
    pub site: String,
    pub bond: Bond,
    pub vp: i32,
    pub cp: i32,
    pub unpaid: bool,
    /// He has set out on a prophecy that is itself a journey.
    pub begun: bool,
    /// Turns that he may still wait before he sets out.
    pub grace: i32,
    /// Turns on the road, and attempts at the site.
    pub turns: i32,
    pub tries: i32,
    /// The game turn in which he received it.
    pub since: i32,
    pub with: Vec<Being>,
    pub sharers: Vec<Id>,
    /// What follows on success.
    pub then: Vec<Step>,
}

impl Errand {
    pub fn plan(&self) -> &'static Plan {
        charts::plan(&self.plan)
    }

    /// The place among its company of an adventure's mad knight.
    pub fn madman(&self) -> Option<usize> {
        self.with.iter().position(|being| self.code.is_some() && being.kind == super::cards::Kind::Mad)
    }

    pub fn is_prophecy(&self) -> bool {
        self.bond == Bond::Standing && (self.code.is_some() || self.plan().curse)
    }

    /// Whether it is a prophecy of an escort or a walk, which counts only from when he chooses to begin it.
    pub fn is_journey(&self) -> bool {
        self.is_prophecy()
            && self.code.as_ref() == Some(&self.plan)
            && (self.plan().walks || self.plan().escort)
    }

    pub fn is_dormant(&self) -> bool {
        self.is_journey() && !self.begun
    }

    pub fn title(&self) -> String {
        let kind = match self.source {
            _ if self.is_prophecy() => "Prophecy: ",
            Source::Arthur => "Task: ",
            Source::Repentance => "Repentance: ",
            Source::Fief => "For a castle: ",
            _ => "",
        };
        format!("{kind}{}", self.plan().title)
    }

    /// What it pays: "12 VP, 10 CP".
    pub fn award(&self) -> String {
        let plan = self.plan();
        let purse = plan
            .arrival
            .iter()
            .find_map(|step| if let Step::Tourney(_, cp, vp, _) = step { Some((*cp, *vp)) } else { None });
        let (cp, vp) = purse.unwrap_or((self.cp, self.vp));
        let parts = [
            (vp > 0, format!("{vp} VP")),
            (plan.escort, "1 VP a turn".to_owned()),
            (plan.spoils, "CP by the foe".to_owned()),
            (cp > 0 && !plan.spoils, format!("{cp} CP")),
        ];
        let parts: Vec<String> =
            parts.into_iter().filter(|part| part.0 && !self.unpaid).map(|part| part.1).collect();
        parts.join(", ")
    }
}
