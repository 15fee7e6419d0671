//! Contests of several rolls: group simple, scored and extended.
//!
//! Whether a contestant is out is worked out from the scores and is not stored, so anything that lowers the score
//! against a contestant brings them back.

mod ending;
mod entry;
mod extended;
mod group;
mod joining;
mod scored;
mod sides;
mod support;
mod view;

use serde::{Deserialize, Serialize};

pub use self::group::{crowding as group_crowding, resistance as group_resistance, tally};
use self::sides::{RETAINER, side_fields, stance, with_sides};
pub use self::view::{dues, json, stage};
use super::attempt::Rolled;
use super::consequences::Stakes;
use super::dice::Side;
use super::{Commands, HeroQuest, State, Turn};
use crate::engine::choice::{Choice, Choosable};
use crate::engine::id::Id;
use crate::engine::limits::{self, PARTY, POINTS, RATING, within};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::view::Labelled;

pub fn commands() -> Commands {
    [
        group::commands(),
        entry::commands(),
        joining::commands(),
        scored::commands(),
        extended::commands(),
        support::commands(),
        ending::commands(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Group,
    Scored,
    Extended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    #[default]
    Main,
    /// The three parts that a follower can take.
    Contestant,
    Secondary,
    Supporter,
}

impl Choosable for Role {}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Contestant {
    id: Id,
    name: String,
    team: i32,
    role: Role,
    /// The hero, or the follower's hero.
    hero: Option<Id>,
    ability: Option<Id>,
    rating: i32,
    /// A foe's hero points.
    pub hp: i32,
    away: bool,
    /// A parting shot has been taken at this contestant.
    parted: bool,
    /// Resolution points against a follower, apart from any pairing.
    lodged: i32,
    /// The abilities, and the benefits and augments, that have counted so far.
    used: Vec<Id>,
    counted: Vec<Id>,
    /// The best and worst ratings, and the highest target number, that this contestant has used.
    marks: Option<(i32, i32, i32)>,
    acted: bool,
    defences: i32,
    ledger: extended::Ledger,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Pair {
    sides: [Id; 2],
    /// The resolution points scored against each side.
    against: [i32; 2],
    /// How many other opponents each side gave more attention to. It is `None` until this round's exchange is rolled.
    ranks: Option<[i32; 2]>,
    /// One side disengaged. The score waits in case they meet again.
    broken: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Long {
    style: Style,
    goal: String,
    climax: bool,
    stakes: Stakes,
    round: i32,
    contestants: Vec<Contestant>,
    pairs: Vec<Pair>,
    tally: group::Tally,
}

/// What a roll in a long contest is for. Its sides name their contestants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Move {
    Exchange { pair: usize, aim: scored::Aim, ranks: [i32; 2] },
    Parting { pair: usize },
    Assist { pair: usize, to: Id },
    Oust,
    Bid(extended::Bid),
    Final,
    Withdraw,
    Lend { to: Id, amount: i32 },
    Gift { to: Id, rival: Id, amount: i32 },
}

fn no_contestant() -> Refusal {
    Refusal::input("They are not in the contest.")
}

impl Contestant {
    /// The number of the contestant's sheet, if the contestant is a hero.
    fn sheet(&self, game: &HeroQuest) -> Option<u32> {
        let hero = game.party().find(|hero| Some(hero.id) == self.hero && self.role == Role::Main);
        hero.map(|hero| hero.number)
    }
}

impl Pair {
    fn place(&self, id: Id) -> Option<usize> {
        self.sides.iter().position(|side| *side == id)
    }
}

impl Long {
    pub fn contestant(&self, id: Id) -> Ruled<&Contestant> {
        self.contestants.iter().find(|one| one.id == id).ok_or_else(no_contestant)
    }

    pub fn contestant_mut(&mut self, id: Id) -> Ruled<&mut Contestant> {
        self.contestants.iter_mut().find(|one| one.id == id).ok_or_else(no_contestant)
    }

    pub fn of_hero(&self, hero: Id) -> Option<&Contestant> {
        self.contestants.iter().find(|one| one.hero == Some(hero) && one.role == Role::Main)
    }

    fn name(&self, id: Id) -> &str {
        self.contestant(id).map_or("", |one| &one.name)
    }

    fn pair_mut(&mut self, place: usize) -> Ruled<&mut Pair> {
        self.pairs.get_mut(place).ok_or_else(no_contestant)
    }

    /// How many resolution points against a contestant put them out.
    fn limit(&self, id: Id) -> i32 {
        if self.contestant(id).is_ok_and(|one| one.role == Role::Main) { 5 } else { 3 }
    }

    /// The place of the pairing that put a contestant out.
    fn felling(&self, id: Id) -> Option<usize> {
        self.pairs.iter().position(|pair| pair.place(id).is_some_and(|at| pair.against[at] >= self.limit(id)))
    }

    fn is_out(&self, id: Id) -> bool {
        self.felling(id).is_some()
            || self.contestant(id).is_ok_and(|one| one.lodged >= 3 || one.ledger.ap.is_some_and(|ap| ap <= 0))
    }

    /// The contestants who can still win the contest for their side.
    fn standing(&self) -> impl Iterator<Item = &Contestant> + Clone {
        self.contestants.iter().filter(|one| {
            matches!(one.role, Role::Main | Role::Contestant) && !one.away && !self.is_out(one.id)
        })
    }

    fn is_decided(&self) -> bool {
        let mut teams = self.standing().map(|one| one.team);
        teams.next().is_none_or(|first| teams.all(|team| team == first))
    }

    fn is_live(&self, pair: &Pair) -> bool {
        !pair.broken && !pair.sides.iter().any(|id| self.is_out(*id))
    }

    fn engagements(&self, id: Id) -> impl Iterator<Item = (usize, &Pair)> {
        self.pairs.iter().enumerate().filter(move |(_, pair)| pair.place(id).is_some() && self.is_live(pair))
    }

    /// Heroes have the numbers of their sheets, and everyone else comes after the last of those.
    fn choices(&self, game: &HeroQuest, fits: impl Fn(&Contestant) -> bool) -> Vec<Choice<Id>> {
        let mut last = game.party().map(|hero| hero.number).max().unwrap_or(0);
        let numbered = self.contestants.iter().map(|one| {
            let own = one.sheet(game);
            last += u32::from(own.is_none());
            (one, own.unwrap_or(last))
        });
        numbered
            .filter(|(one, _)| fits(one))
            .map(|(one, number)| Choice::numbered(one.id, &one.name, number))
            .collect()
    }

    /// Begins the next round once everyone has had their part in this one.
    fn turn_over(&mut self) {
        let waiting = match self.style {
            Style::Scored => {
                self.pairs.iter().any(|pair| self.is_live(pair) && pair.ranks.is_none())
                    || self.pairs.iter().all(|pair| pair.ranks.is_none())
            }
            Style::Extended => self.standing().any(|one| !one.acted),
            Style::Group => true,
        };
        if !waiting && !self.is_decided() {
            self.round += 1;
            self.pairs.iter_mut().for_each(|pair| pair.ranks = None);
            self.contestants
                .iter_mut()
                .for_each(|one| (one.acted, one.defences, one.ledger.declared) = (false, 0, None));
        }
    }

    fn note(&mut self, side: &Side) {
        let Some(one) = side.contestant.and_then(|id| self.contestant_mut(id).ok()) else { return };
        let (best, worst, highest) = one.marks.unwrap_or((side.rating, side.rating, side.target));
        one.marks = Some((best.max(side.rating), worst.min(side.rating), highest.max(side.target)));
        for (kept, new) in [(&mut one.used, side.ability.as_slice()), (&mut one.counted, &side.boons)] {
            kept.retain(|id| !new.contains(id));
            kept.extend(new);
        }
    }

    pub fn figures(&self) -> Vec<Labelled> {
        let scores = self
            .pairs
            .iter()
            .map(|pair| Labelled::new(self.title(pair), format!("{}–{}", pair.against[1], pair.against[0])));
        let points = self
            .contestants
            .iter()
            .filter_map(|one| Some(Labelled::new(format!("{}'s advantage", one.name), one.ledger.ap?)));
        scores.chain(points).collect()
    }

    fn title(&self, pair: &Pair) -> String {
        format!("{} v {}", self.name(pair.sides[0]), self.name(pair.sides[1]))
    }

    pub fn check(&self, game: &HeroQuest) -> Result<(), String> {
        limits::at_most(self.contestants.len(), PARTY, "contestants")?;
        limits::at_most(self.pairs.len(), 4 * PARTY, "pairings")?;
        let strangers =
            self.contestants.iter().filter_map(|one| one.hero).filter(|id| game.hero(*id).is_err());
        if let Some(id) = strangers
            .chain(self.pairs.iter().flat_map(|pair| pair.sides).filter(|id| self.contestant(*id).is_err()))
            .next()
        {
            return Err(format!("the long contest names {id}, which does not exist"));
        }
        let own = |one: &Contestant| {
            let marks = one.marks.unwrap_or_default();
            [one.rating, one.hp, one.lodged, one.defences, one.team, marks.0, marks.1, marks.2]
                .into_iter()
                .chain(one.ledger.numbers())
        };
        let scores =
            self.pairs.iter().flat_map(|pair| pair.against.into_iter().chain(pair.ranks.unwrap_or_default()));
        let mut numbers =
            self.contestants.iter().flat_map(own).chain(scores).chain(self.tally.score).chain([self.round]);
        numbers.try_for_each(|number| {
            within(number, -POINTS..=POINTS, || "a number of the long contest".to_owned())
        })?;
        within(self.tally.resistance, 0..=RATING, || "the group's resistance".to_owned())
    }
}

fn is(state: &State, style: Style) -> bool {
    state.game.long.as_ref().is_some_and(|long| long.style == style)
}

fn running(game: &HeroQuest, style: Style) -> Ruled<&Long> {
    let name = ["group simple", "scored", "extended"][style as usize];
    game.long
        .as_ref()
        .filter(|long| long.style == style)
        .ok_or_else(|| Refusal::input(format!("No {name} contest is under way.")))
}

fn running_mut(game: &mut HeroQuest) -> Ruled<&mut Long> {
    game.long.as_mut().ok_or_else(|| Refusal::input("No long contest is under way."))
}

/// The contest under way, or an empty one, so that a form can list its fields.
fn or_empty(state: &State) -> std::borrow::Cow<'_, Long> {
    state.game.long.as_ref().map_or_else(Default::default, std::borrow::Cow::Borrowed)
}

pub fn conclude(turn: &mut Turn, step: &Move, rolled: &Rolled) -> Ruled {
    let long = running_mut(&mut turn.game)?;
    let before: Vec<bool> = long.contestants.iter().map(|one| long.is_out(one.id)).collect();
    rolled.sides.iter().for_each(|side| long.note(side));
    if matches!(step, Move::Exchange { aim: scored::Aim::Score, .. } | Move::Bid(_)) {
        for (side, id) in rolled.sides.iter().filter_map(|side| Some((side, side.contestant?))) {
            let one = long.contestant_mut(id)?;
            (one.ability, one.rating) = (side.ability, side.rating);
        }
    }
    match step {
        Move::Exchange { .. } | Move::Parting { .. } | Move::Assist { .. } | Move::Oust => {
            scored::conclude(turn, step, rolled)?
        }
        Move::Bid(bid) => extended::conclude(turn, bid, rolled)?,
        _ => support::conclude(turn, step, rolled)?,
    }
    report_changes(turn, &before)
}

/// Tells who has fallen or come back since `before`, and moves the round on.
fn report_changes(turn: &mut Turn, before: &[bool]) -> Ruled {
    let long = running_mut(&mut turn.game)?;
    let changed = long.contestants.iter().zip(before).filter(|(one, was)| long.is_out(one.id) != **was);
    let news: Vec<String> = changed
        .map(|(one, was)| format!("{} is {} the contest", one.name, if *was { "back in" } else { "out of" }))
        .collect();
    long.turn_over();
    news.iter().for_each(|news| turn.tell(news));
    Ok(())
}

/// An unrelated action costs a contestant their turn of an extended contest.
pub fn spend_turn(game: &mut HeroQuest, hero: Option<Id>) {
    if let Some(long) = game.long.as_mut().filter(|long| long.style == Style::Extended) {
        long.contestants.iter_mut().filter(|one| one.hero == hero).for_each(|one| one.acted = true);
        long.turn_over();
    }
}
