//! Adventures and obligations: the plan that describes one, and a knight's own copy of it.

use serde::{Deserialize, Serialize};

use super::cards::Being;
use super::charts;
use super::step::{Site, Sort, Step};
use crate::engine::id::Id;

const MARSHES: [&str; 3] = ["Lincoln Marsh", "Holbeach Marsh", "Terrington Marsh"];

/// What a knight at an errand's site must get through before the errand itself begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Approach {
    /// He must have no encounter in the area or, at a castle, a friendly reaction.
    #[default]
    Admit,
    /// At a castle, the errand happens outside the gate.
    Arrive,
    /// The castle lets him in for the occasion.
    Welcome,
    /// He must pass a luck test, except in a castle or shrine.
    Find,
    /// The errand takes the place of the encounter roll.
    Ambush,
    /// The errand takes the place of his first encounter there.
    Encounter,
}

/// What happens if the knight leaves the shortest way to an errand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bond {
    /// The errand ends, at no cost.
    #[default]
    Free,
    /// The errand ends, and he loses this many VP. Refusing it costs the same.
    Sworn(i32),
    /// He may not leave the way.
    Strict,
    /// Nothing happens, and the errand waits for him.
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
    /// The errand also pays the wound levels of the defeated, in CP.
    pub spoils: bool,
    /// The errand pays 1 VP for each turn on the road.
    pub escort: bool,
    /// The party met comes along with the knight.
    pub company: bool,
    /// A person of this sort is drawn, and comes along.
    pub brings: Option<Sort>,
    pub walks: bool,
    /// Pilgrims travel with the knight.
    pub pilgrims: bool,
    /// The site may be any of the marshes that he has yet to cross.
    pub tour: bool,
    /// The errand is a request for aid, which the knight's oaths may forbid him to refuse.
    pub plea: bool,
    pub lady: bool,
    /// The errand cannot be shared with other players' knights.
    pub solo: bool,
    pub summons: bool,
    /// The errand pays nothing once the knight has been robbed or shipwrecked.
    pub parcel: bool,
    /// The castle's friendship does not outlast the visit.
    pub fleeting: bool,
    /// The errand is a curse, and ends when the knight's curses are lifted.
    pub curse: bool,
    pub gathers: Option<Gathering>,
    pub arrival: Vec<Step>,
    pub broken: Vec<Step>,
}

impl Plan {
    /// Its title as the rest of a sentence, such as "to slay a monster". Every title begins with a verb.
    pub fn aim(&self) -> String {
        infinitive(&self.title)
    }
}

/// Turns an order, such as "Go to Rome", into "to go to Rome".
pub fn infinitive(order: &str) -> String {
    let (verb, rest) = order.split_at(order.find(' ').unwrap_or(order.len()));
    format!("to {}{rest}", verb.to_lowercase())
}

/// How a knight came by an errand, which sets its terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// An ordinary duty, on the terms that its plan gives.
    #[default]
    Duty,
    Heard,
    /// An animal leads the knight to an adventure nearby.
    Led,
    /// The knight asked the person met for an adventure.
    Asked,
    /// The knights met offer to share the adventure, and join him as comrades.
    Shared,
    Prophecy,
    /// The errand is the price of a passer-by's help in leaving prison.
    Parole,
    Fate,
    /// The knight must ride on the adventure behind the one who beat him.
    Company,
    /// Arthur has set it as a task.
    Arthur,
    /// The adventure earns the knight a castle.
    Fief,
    Repentance,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Errand {
    pub serial: u32,
    pub plan: String,
    /// The dice that name the adventure, such as "5:3". They stay the same through its later stages. An errand that
    /// is no adventure has none.
    pub code: Option<String>,
    pub source: Source,
    pub site: String,
    pub bond: Bond,
    pub vp: i32,
    pub cp: i32,
    pub unpaid: bool,
    /// Whether the knight has set out, if this is a prophecy of a journey.
    pub begun: bool,
    /// How many turns the knight may still wait before he sets out.
    pub grace: i32,
    /// How many turns he has spent on the road, and how many attempts he has made at the site.
    pub turns: i32,
    pub tries: i32,
    /// The game turn in which he received it.
    pub since: i32,
    /// Whether he has moved this turn since he received it.
    pub moved: bool,
    /// Whether it was a lady who asked it of him.
    pub for_lady: bool,
    /// The marshes that he has crossed for it.
    pub crossed: Vec<String>,
    pub with: Vec<Being>,
    pub sharers: Vec<Id>,
    /// The steps that follow if he succeeds.
    pub then: Vec<Step>,
}

impl Errand {
    pub fn plan(&self) -> &'static Plan {
        charts::plan(&self.plan)
    }

    /// The index in `with` of the mad knight whom this adventure is about, if there is one.
    pub fn madman(&self) -> Option<usize> {
        self.with.iter().position(|being| self.code.is_some() && being.kind == super::cards::Kind::Mad)
    }

    /// Whether anybody travels with the knight for this errand. They are his companions, and are lost as others are.
    pub fn has_company(&self) -> bool {
        !self.with.is_empty() || (self.plan().pilgrims && !self.is_dormant())
    }

    /// The marshes that would do for its site, if it is a tour of them.
    pub fn uncrossed(&self) -> impl Iterator<Item = &'static str> {
        MARSHES.into_iter().filter(|marsh| self.plan().tour && !self.crossed.iter().any(|done| done == marsh))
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

    /// What the errand pays, such as "12 VP, 10 CP".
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
