//! What a contest of several rolls leaves each contestant with, as its scores stand.

use super::{Contestant, Long, Role, Style};
use crate::engine::id::Id;
use crate::games::heroquest::dice::Degree;
use crate::games::heroquest::framing::Stakes;
use crate::games::heroquest::hero::Harm;

/// The degree of a defeat at this many advantage points.
pub fn band(ap: i32) -> Degree {
    ((-ap - 1).max(0) / 10 + 1).min(4)
}

/// The degree of a scored victory by this difference.
fn by_difference(difference: i32) -> Degree {
    ((difference + 1) / 2).clamp(1, 4)
}

/// The Climactic Scene Consequence Chart.
fn climactic(total: i32) -> Option<Harm> {
    if total == 1 {
        Some(Harm::Dazed)
    } else {
        Harm::at([0, 0, 1, 2, 3, 3, 4, 4, 5][total.clamp(0, 8) as usize])
    }
}

#[derive(Default)]
pub struct Fate {
    pub degree: Degree,
    pub harms: Vec<Harm>,
    /// What an optional rule of healing goes by. See `Adversity::measure`.
    pub measure: i32,
    /// The opponent against whom a victory is judged.
    pub beaten: Option<Id>,
}

impl Long {
    /// By how many resolution points a contestant lost the pairing that put them out. A follower who is driven out
    /// loses by two more.
    fn deficit(&self, one: &Contestant) -> Option<i32> {
        let score = self.felling(one.id).and_then(|place| self.pairs[place].score_of(one.id));
        let paired = score.map(|(against, scored)| (against - scored + self.follower_extra(one)).max(1));
        paired.or((one.lodged >= 3).then_some(one.lodged)).or(one.conceded.then_some(1))
    }

    fn follower_extra(&self, one: &Contestant) -> i32 {
        if one.role != Role::Main && !one.conceded && self.felling(one.id).is_some() { 2 } else { 0 }
    }

    /// All the resolution points against a contestant, which is what a climax goes by.
    pub(super) fn suffered(&self, one: &Contestant) -> i32 {
        let paired: i32 =
            self.pairs.iter().filter_map(|pair| pair.score_of(one.id)).map(|(against, _)| against).sum();
        paired + one.lodged + self.follower_extra(one)
    }

    /// The best victory that `winner` can have over `loser`. One that was won only by stretches is minor at best.
    fn ceiling(winner: &Contestant, loser: &Contestant) -> Degree {
        winner.met.iter().find(|(id, cap)| *id == loser.id && *cap > 0).map_or(4, |(_, cap)| *cap)
    }

    fn worst_defeat(&self, one: &Contestant) -> Degree {
        self.feller(one).map_or(4, |feller| Self::ceiling(feller, one))
    }

    /// The degree, from 1 to 4, of the defeat of one who is out.
    fn defeat(&self, one: &Contestant) -> Option<Degree> {
        let degree = match self.style {
            Style::Extended => self.is_out(one.id).then(|| band(one.ap())),
            Style::Scored | Style::Group => self.deficit(one).map(by_difference),
        };
        degree.map(|degree| degree.min(self.worst_defeat(one)))
    }

    fn foes<'a>(&'a self, one: &'a Contestant) -> impl Iterator<Item = &'a Contestant> + Clone {
        self.contestants.iter().filter(|other| other.team != one.team)
    }

    /// The foes whom a contestant has rolled against or, if there are none, all of them.
    pub(super) fn opponents<'a>(
        &'a self,
        one: &'a Contestant,
    ) -> impl Iterator<Item = &'a Contestant> + Clone {
        self.foes(one).filter(|other| one.met.is_empty() || one.has_met(other))
    }

    /// Those whom a contestant has beaten. In an extended contest that is any opponent of theirs who is out.
    fn victims<'a>(&'a self, one: &'a Contestant) -> Vec<&'a Contestant> {
        let fallen = |other: &&Contestant| self.is_out(other.id);
        match self.style {
            Style::Scored => self
                .foes(one)
                .filter(fallen)
                .filter(|other| self.feller(other).is_some_and(|by| by.id == one.id))
                .collect(),
            Style::Extended => self.opponents(one).filter(fallen).filter(|_| !one.away).collect(),
            Style::Group => self.opponents(one).collect(),
        }
    }

    /// The harms of a scored contest, and their measure.
    fn scored_harms(&self, one: &Contestant) -> (Vec<Harm>, i32) {
        if self.climax {
            let total = self.suffered(one);
            let harm =
                climactic(total).filter(|_| total > one.settled).max(one.conceded.then_some(Harm::Hurt));
            return (Vec::from_iter(harm), 3 * total);
        }
        let is_fatal = self.deficit(one) >= Some(8) && self.worst_defeat(one) == 4;
        let own = self.defeat(one).and_then(|degree| Harm::at(degree + i32::from(is_fatal)));
        let is_narrow = |other: &&Contestant| !other.conceded && self.deficit(other) == Some(1);
        let narrow = self.victims(one).into_iter().filter(is_narrow).map(|_| Harm::Hurt);
        (own.into_iter().chain(narrow).collect(), 3 * self.deficit(one).unwrap_or(1))
    }

    /// The harm of an extended contest, and its measure. That of a defeat which the contestant came back from stays.
    fn extended_harms(&self, one: &Contestant) -> (Vec<Harm>, i32) {
        let degree = one.ledger.scar.map(band).max(self.defeat(one));
        let lowest = one.ledger.scar.into_iter().chain(self.is_out(one.id).then_some(one.ap())).min();
        (Vec::from_iter(degree.and_then(Harm::at)), lowest.map_or(0, |ap| ap.min(-1)))
    }

    fn group_degree(&self) -> Degree {
        let margin = self.tally.score[0] - self.tally.score[1];
        let winners = self.contestants.iter().filter(|one| (one.team == 1) == (margin > 0));
        let cap =
            winners.flat_map(|one| &one.met).map(|(_, cap)| *cap).max().filter(|cap| *cap > 0).unwrap_or(4);
        margin.signum() * [0, 1, 2, 3, 3, 4][margin.abs().min(5) as usize].min(cap)
    }

    /// What was meant by whoever felled the contestant or, failing that, by the harshest of their opponents.
    fn stakes_against(&self, one: &Contestant) -> Stakes {
        let stakes = |by: &Contestant| by.stakes.unwrap_or(self.stakes_of_team(by.team));
        let harshest = || self.opponents(one).map(stakes).min_by_key(|stakes| *stakes as u8);
        self.feller(one).map(stakes).or_else(harshest).unwrap_or_default()
    }

    pub(super) fn fate(&self, one: &Contestant) -> Fate {
        let hardest = self.victims(one).into_iter().max_by_key(|other| other.highest_target());
        let victory = hardest.and_then(|other| Some(self.defeat(other)?.min(Self::ceiling(one, other))));
        let degree = match self.style {
            Style::Group => self.group_degree() * if one.team == 1 { 1 } else { -1 },
            Style::Scored | Style::Extended => {
                self.defeat(one).map(|degree| -degree).or(victory).unwrap_or(0)
            }
        };
        let (harms, measure) = match self.style {
            Style::Scored => self.scored_harms(one),
            Style::Extended => self.extended_harms(one),
            // A marginal victory hurts the winners too, and a follower's defeat is one step worse than a hero's.
            Style::Group if degree == 1 => (vec![Harm::Hurt], 0),
            Style::Group => {
                (Vec::from_iter(Harm::at(i32::from(degree < 0 && one.role != Role::Main) - degree)), 0)
            }
        };
        let harms =
            harms.into_iter().filter_map(|harm| self.stakes_against(one).eased(harm, -degree)).collect();
        Fate { degree, harms, measure, beaten: hardest.map(|other| other.id) }
    }

    /// The heroes' side's result: its worst defeat, or its victory over the hardest foe who fell.
    pub(super) fn result(&self) -> Degree {
        let side = |heroes: bool| self.contestants.iter().filter(move |one| (one.team == 1) == heroes);
        match self.standing().next().map(|one| one.team) {
            _ if self.style == Style::Group => self.group_degree(),
            _ if !self.is_decided() => 0,
            Some(1) => {
                let hardest =
                    side(false).filter(|one| self.is_out(one.id)).max_by_key(|one| one.highest_target());
                hardest.and_then(|one| self.defeat(one)).unwrap_or(1)
            }
            Some(_) => -side(true)
                .filter(|one| one.role == Role::Main)
                .filter_map(|one| self.defeat(one))
                .max()
                .unwrap_or(1),
            None => 0,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        if self.style == Style::Group { self.tally.waiting.is_empty() } else { self.is_decided() }
    }
}
