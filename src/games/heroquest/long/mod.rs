//! Contests of several rolls: group simple, scored and extended.
//!
//! Whether a contestant is out is worked out from the scores and is not stored, so anything that lowers the score
//! against a contestant brings them back.

mod contestant;
mod ending;
mod entry;
mod extended;
mod fate;
mod followers;
pub mod group;
mod joining;
mod onlookers;
mod scored;
mod scored_moves;
pub mod seats;
mod sides;
mod support;
mod view;

use serde::{Deserialize, Serialize};

pub use self::contestant::Contestant;
use self::contestant::Role;
pub use self::onlookers::{contestant_of, has_counted, is_fighting, spend_turn, when_free};
pub use self::view::{dues, json, stage};
use super::attempt::Rolled;
use super::dice::Side;
use super::framing::{Stakes, Terms};
use super::stance::spoken;
use super::{Commands, HeroQuest, State, Turn};
use crate::engine::choice::Choice;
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
        scored_moves::commands(),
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Pair {
    sides: [Id; 2],
    /// The resolution points scored against each side.
    against: [i32; 2],
    /// How many other opponents each side gave more attention to. It is `None` until this round's exchange is rolled.
    ranks: Option<[i32; 2]>,
    /// The same for the round before.
    last: Option<[i32; 2]>,
    /// One side disengaged. The score waits in case they meet again.
    broken: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Long {
    style: Style,
    goal: String,
    climax: bool,
    /// What the heroes' side means to do to those whom it beats, and what every other side does.
    stakes: Stakes,
    foe_stakes: Option<Stakes>,
    terms: Terms,
    /// The foe who began the contest, if the heroes did not.
    opener: Option<Id>,
    round: i32,
    contestants: Vec<Contestant>,
    pairs: Vec<Pair>,
    tally: group::Tally,
    /// In the players' copy, who bids next. The order may go by points that the copy lacks.
    #[serde(skip)]
    next: Option<Id>,
}

/// What a roll in a long contest is for. Its sides name their contestants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Move {
    Exchange {
        pair: usize,
        aim: scored::Aim,
        ranks: [i32; 2],
        /// It is the first exchange of a new pairing, and counts as the last of the round before.
        #[serde(default)]
        late: bool,
        /// The contestant whom an augment is for.
        #[serde(default)]
        to: Option<Id>,
    },
    Parting {
        pair: usize,
    },
    Assist {
        pair: usize,
        to: Id,
    },
    Oust,
    Bid(extended::Bid),
    Final,
    Withdraw,
    Lend {
        to: Id,
        amount: i32,
    },
    Gift {
        to: Id,
        rival: Id,
        amount: i32,
    },
}

fn no_contestant() -> Refusal {
    Refusal::input("They are not in the contest.")
}

impl Pair {
    fn place(&self, id: Id) -> Option<usize> {
        self.sides.iter().position(|side| *side == id)
    }

    /// The points scored against a contestant, and by them.
    fn score_of(&self, id: Id) -> Option<(i32, i32)> {
        self.place(id).map(|at| (self.against[at], self.against[1 - at]))
    }
}

impl Long {
    pub fn contestant(&self, id: Id) -> Ruled<&Contestant> {
        self.contestants.iter().find(|one| one.id == id).ok_or_else(no_contestant)
    }

    pub fn contestant_mut(&mut self, id: Id) -> Ruled<&mut Contestant> {
        self.contestants.iter_mut().find(|one| one.id == id).ok_or_else(no_contestant)
    }

    fn name(&self, id: Id) -> &str {
        self.contestant(id).map_or("", |one| &one.name)
    }

    fn pair_mut(&mut self, place: usize) -> Ruled<&mut Pair> {
        self.pairs.get_mut(place).ok_or_else(no_contestant)
    }

    pub fn stakes_of_team(&self, team: i32) -> Stakes {
        if team == 1 { self.stakes } else { self.foe_stakes.unwrap_or(self.stakes.answer()) }
    }

    /// How many resolution points against a contestant put them out.
    fn limit(&self, id: Id) -> i32 {
        if self.contestant(id).is_ok_and(|one| one.role == Role::Main) { 5 } else { 3 }
    }

    /// The place of the pairing that put a contestant out. For one who conceded, it is where they were furthest behind.
    fn felling(&self, id: Id) -> Option<usize> {
        let scores = || {
            self.pairs.iter().enumerate().filter_map(|(place, pair)| Some((place, pair, pair.score_of(id)?)))
        };
        let lost = scores().find(|(_, _, (against, _))| *against >= self.limit(id));
        let conceded = || {
            let open = scores()
                .filter(|(_, pair, _)| !pair.broken && self.contestant(id).is_ok_and(|one| one.conceded));
            open.max_by_key(|(_, _, (against, scored))| against - scored)
        };
        lost.or_else(conceded).map(|(place, ..)| place)
    }

    fn is_out(&self, id: Id) -> bool {
        self.felling(id).is_some()
            || self
                .contestant(id)
                .is_ok_and(|one| one.conceded || one.lodged >= 3 || one.ledger.ap.is_some_and(|ap| ap <= 0))
    }

    /// The contestants who can still win the contest for their side.
    fn standing(&self) -> impl Iterator<Item = &Contestant> + Clone {
        self.contestants.iter().filter(|one| one.role.rolls() && !one.away && !self.is_out(one.id))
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

    fn is_engaged(&self, id: Id) -> bool {
        self.engagements(id).next().is_some()
    }

    /// Heroes have the numbers of their sheets, and everyone else comes after the last of those.
    fn choices(&self, game: &HeroQuest, fits: impl Fn(&Contestant) -> bool) -> Vec<Choice<Id>> {
        let mut last = game.party().map(|hero| hero.number).max().unwrap_or(0);
        let numbered = self.contestants.iter().map(|one| {
            let own = one.sheet_number(game);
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
        if waiting || self.is_decided() {
            return;
        }
        self.round += 1;
        self.pairs.iter_mut().for_each(|pair| pair.last = pair.ranks.take());
        for one in &mut self.contestants {
            one.acted = false;
            one.defences = 0;
            one.ledger.declared = None;
            one.ledger.opening = one.ledger.ap;
        }
    }

    /// For each contestant, whether they are out. [`report_changes`] takes it.
    fn fallen(&self) -> Vec<bool> {
        self.contestants.iter().map(|one| self.is_out(one.id)).collect()
    }

    /// Keeps what the contest's end needs to know of a roll between these two contestants.
    fn note(&mut self, rolled: &Rolled, ids: [Option<Id>; 2]) {
        for (at, side) in rolled.sides.iter().enumerate() {
            let Some(one) = ids[at].and_then(|id| self.contestant_mut(id).ok()) else { continue };
            one.note(side);
            if let Some(other) = ids[1 - at] {
                one.meet(other, if rolled.degree_for(at) > 0 { side.cap.unwrap_or(4) } else { 0 });
            }
        }
    }

    /// The contest as the players know it.
    pub fn public(&self, game: &HeroQuest) -> Self {
        Self {
            style: self.style,
            goal: self.goal.clone(),
            climax: self.climax,
            stakes: self.stakes,
            foe_stakes: self.foe_stakes,
            terms: self.terms.clone(),
            opener: self.opener,
            round: self.round,
            contestants: self.contestants.iter().map(|one| one.public(self.style)).collect(),
            pairs: self.pairs.clone(),
            tally: self.tally.public(),
            next: extended::next(game, self).map(|one| one.id),
        }
    }

    pub fn figures(&self) -> Vec<Labelled> {
        let scores = self
            .pairs
            .iter()
            .map(|pair| Labelled::new(self.title(pair), format!("{}–{}", pair.against[1], pair.against[0])));
        let known = self.contestants.iter().filter(|one| one.is_revealed(self.style));
        let points =
            known.filter_map(|one| Some(Labelled::new(format!("{}'s advantage", one.name), one.ledger.ap?)));
        scores.chain(points).collect()
    }

    fn title(&self, pair: &Pair) -> String {
        format!("{} v {}", self.name(pair.sides[0]), spoken(self.name(pair.sides[1])))
    }

    pub fn check(&self, game: &HeroQuest) -> Result<(), String> {
        limits::at_most(self.contestants.len(), PARTY, "contestants")?;
        limits::at_most(self.pairs.len() + self.tally.rolls.len(), 4 * PARTY, "pairings")?;
        let strangers =
            self.contestants.iter().filter_map(|one| one.hero).filter(|id| game.hero(*id).is_err());
        let unpaired =
            self.pairs.iter().flat_map(|pair| pair.sides).filter(|id| self.contestant(*id).is_err());
        if strangers.chain(unpaired).next().is_some() {
            return Err("the long contest names somebody who does not exist".to_owned());
        }
        let scores = self
            .pairs
            .iter()
            .flat_map(|pair| [Some(pair.against), pair.ranks, pair.last])
            .flatten()
            .flatten();
        let mut numbers = self
            .contestants
            .iter()
            .flat_map(Contestant::numbers)
            .chain(scores)
            .chain(self.tally.score)
            .chain([self.round]);
        numbers.try_for_each(|number| {
            within(number, -POINTS..=POINTS, || "a number of the long contest".to_owned())
        })?;
        within(self.tally.resistance, 0..=RATING, || "the group's resistance".to_owned())
    }
}

fn is(state: &State, style: Style) -> bool {
    state.game.long.as_ref().is_some_and(|long| long.style == style)
}

/// Whether a scored or an extended contest is under way.
fn is_long(state: &State) -> bool {
    is(state, Style::Scored) || is(state, Style::Extended)
}

fn running(game: &HeroQuest, style: Style) -> Ruled<&Long> {
    let name = ["group simple", "scored", "extended"][style as usize];
    game.long
        .as_ref()
        .filter(|long| long.style == style)
        .ok_or_else(|| Refusal::input(format!("No {name} contest is under way.")))
}

/// The scored or extended contest that is under way.
fn running_mut(game: &mut HeroQuest) -> Ruled<&mut Long> {
    let long = game.long.as_mut().filter(|long| long.style != Style::Group);
    long.ok_or_else(|| Refusal::input("No scored or extended contest is under way."))
}

/// The contest under way, or an empty one, so that a form can list its fields.
fn or_empty(state: &State) -> std::borrow::Cow<'_, Long> {
    state.game.long.as_ref().map_or_else(Default::default, std::borrow::Cow::Borrowed)
}

pub fn conclude(turn: &mut Turn, step: &Move, rolled: &Rolled) -> Ruled {
    let long = running_mut(&mut turn.game)?;
    let (before, ids) = (long.fallen(), rolled.sides.each_ref().map(|side: &Side| side.contestant));
    long.note(rolled, ids);
    long.let_shots_lapse();
    if matches!(step, Move::Exchange { aim: scored::Aim::Score, .. } | Move::Bid(_)) {
        for (side, id) in rolled.sides.iter().filter_map(|side| Some((side, side.contestant?))) {
            long.contestant_mut(id)?.take_up(side);
        }
    }
    match *step {
        Move::Exchange { pair, aim, ranks, late, to } => {
            scored::conclude(turn, scored::Exchange { pair, aim, ranks, late, to }, rolled)?
        }
        Move::Parting { .. } | Move::Assist { .. } | Move::Oust => {
            scored_moves::conclude(turn, step, rolled)?
        }
        Move::Bid(ref bid) => extended::conclude(turn, bid, rolled)?,
        _ => support::conclude(turn, step, rolled)?,
    }
    report_changes(turn, &before, ids[usize::from(rolled.degree < 0)])
}

/// Tells who has fallen or come back since `before`, and moves the round on. Whoever fell was felled by `winner`.
fn report_changes(turn: &mut Turn, before: &[bool], winner: Option<Id>) -> Ruled {
    let long = running_mut(&mut turn.game)?;
    let (now, round, mut news) = (long.fallen(), long.round, Vec::new());
    for ((one, was), is_out) in long.contestants.iter_mut().zip(before).zip(now) {
        if is_out != *was {
            one.fell_in = is_out.then_some(round);
            one.felled_by = winner.filter(|winner| is_out && *winner != one.id);
            one.parted = one.conceded;
            let name = spoken(&one.name);
            news.push(if is_out {
                format!("That puts {name} out of the contest")
            } else {
                format!("That brings {name} back in")
            });
        }
    }
    long.turn_over();
    news.iter().for_each(|news| turn.tell(news));
    Ok(())
}
