//! The encounter with the Grail (the rulebook's last chapter).
//!
//! Everything about an attempt is in [`Grail`], and the next step is derived from it, so a campaign
//! resumes at any of them.

mod entry;
mod epilogue;
mod facts;
mod offers;
mod ordeal;
mod split;
mod view;

use serde::{Deserialize, Serialize};

pub use self::offers::offers;
pub use self::view::{dues, json, progress, readiness, stage};
use super::aptitude::Aptitude;
use super::planner::Lead;
use super::pool::{self, Hand};
use super::questor::Questor;
use super::{Commands, State, Trials, Turn};
use crate::engine::id::Id;
use crate::engine::limits::{self, within};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::capital;

pub fn commands() -> Commands {
    [entry::commands(), facts::commands(), split::commands(), ordeal::commands(), epilogue::commands()]
        .into_iter()
        .flatten()
        .collect()
}

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("grail")
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Sought,
    Splitting,
    Trials,
    Won,
}

impl Stage {
    pub fn key(self) -> &'static str {
        ["sought", "splitting", "trials", "won"][self as usize]
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grail {
    pub stage: Stage,
    /// The master difficulty of each attempt that failed.
    failures: Vec<i32>,
    /// The players have accepted defeat.
    conceded: bool,
    master: i32,
    /// The supporters who see the Grail: those present and unhurt.
    pub viewers: Vec<Id>,
    /// The supporters whose players have yet to make their free narration.
    silent: Vec<Id>,
    /// The difficulties of the final trials in ascending order, including those already passed.
    difficulties: Vec<i32>,
    /// The aptitude of each trial passed.
    passed: Vec<Aptitude>,
    wisdom_used: i32,
    /// The complexity that the GM expects to set, as victories have shifted it.
    complexity: i32,
    /// Narrative points that the lead's player gave to the group.
    donated: i32,
    /// How many facts describe the next trial, and the aptitude that they call for.
    facts: i32,
    called: Option<Aptitude>,
    round: epilogue::Round,
    /// How many have spoken in this round of the epilogue.
    spoken: usize,
}

impl Grail {
    fn remaining(&self) -> &[i32] {
        &self.difficulties[self.passed.len()..]
    }

    /// The aptitudes that may not come up again until all four have.
    fn cycle(&self) -> &[Aptitude] {
        &self.passed[self.passed.len() / 4 * 4..]
    }

    pub fn is_met(&self) -> bool {
        matches!(self.stage, Stage::Splitting | Stage::Trials)
    }

    /// Whether the quest goes on, with the Grail neither in sight nor given up.
    pub fn is_sought(&self) -> bool {
        self.stage == Stage::Sought && !self.conceded
    }

    pub fn check(&self) -> Result<(), String> {
        let least = i32::from(self.stage != Stage::Sought);
        within(self.master, least..=limits::RATING, || "the master difficulty".to_owned())?;
        let levels = self.difficulties.iter().chain(&self.failures).chain([&self.complexity]);
        levels
            .into_iter()
            .try_for_each(|n| within(*n, 0..=limits::RATING, || "a level of the final trials".to_owned()))?;
        let points = [self.wisdom_used, self.donated, self.facts];
        points
            .into_iter()
            .try_for_each(|n| within(n, 0..=limits::POINTS, || "a count of the final trials".to_owned()))?;
        limits::at_most(self.difficulties.len(), limits::PARTY + 1, "final trials")?;
        limits::at_most(self.spoken, limits::PARTY + 1, "speakers in the epilogue")?;
        match self.passed.len() + usize::from(self.stage == Stage::Trials) <= self.difficulties.len() {
            true => Ok(()),
            false => Err("more final trials are passed or under way than were made".to_owned()),
        }
    }
}

/// Once the Grail is met, narrative points buy only its facts, and weaknesses are forbidden.
pub fn require_ordinary_play(turn: &mut Turn) -> Ruled {
    let reason = format!(
        "Before {}, points buy only its facts, and no weakness may be shown.",
        turn.game.terms().grail
    );
    turn.forbid(turn.game.grail.is_met(), reason)
}

fn at(state: &State, stage: Stage) -> bool {
    state.game.grail.stage == stage
}

fn require_stage(game: &Trials, fits: impl Fn(Stage) -> bool) -> Ruled {
    let now = match game.grail.stage {
        stage if fits(stage) => return Ok(()),
        Stage::Sought => "is still sought. Meet it with grail begin",
        Stage::Splitting => "has appeared, and its master difficulty awaits grail split",
        Stage::Trials => "is testing the lead. The next step is grail trial",
        Stage::Won => "is won",
    };
    Err(Refusal::input(format!("{} {now}.", capital(&game.terms().grail))))
}

fn lead(game: &Trials) -> Ruled<&Questor> {
    game.lead().ok_or_else(|| {
        Refusal::input(format!("The party has no {}. Make or promote one.", game.terms().lead))
    })
}

fn support(game: &Trials) -> i32 {
    game.party()
        .filter(|questor| game.grail.viewers.contains(&questor.id))
        .map(|questor| questor.wisdom)
        .sum()
}

fn wisdom_left(game: &Trials) -> i32 {
    game.lead().map_or(0, |lead| (lead.wisdom - game.grail.wisdom_used).max(0))
}

/// The lead as the planner sees them: with infirmities, and with every relic in hand.
fn planned(game: &Trials, complexity: i32) -> Result<Lead, String> {
    let lead = lead(game).map_err(|refusal| refusal.reason)?;
    let hands = Aptitude::ALL.map(|aptitude| Hand::of(game, lead, aptitude, complexity, true));
    hands.chunks(1).try_for_each(pool::within_limit).map_err(|refusal| refusal.reason)?;
    let mut aptitudes = hands.map(|hand| hand.handful());
    if pool::is_crippled(game, lead) {
        aptitudes.iter_mut().for_each(|handful| handful.dice = 0);
    }
    let used = game.grail.cycle().iter().fold(0, |bits, aptitude| bits | 1 << *aptitude as usize);
    Ok(Lead { aptitudes, wisdom: wisdom_left(game), used })
}
