//! Ending a contest of several rolls: who won, by how much, and what it cost each of them.

use super::{Contestant, Long, Role, Style, running_mut};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::{Fortune, Roll};
use crate::engine::field::Field;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{sentence, signed};
use crate::engine::view::{Preview, Row, Tone};
use crate::games::heroquest::consequences::{self, Owed};
use crate::games::heroquest::dice::{Degree, Side, degree_name};
use crate::games::heroquest::hero::Harm;
use crate::games::heroquest::{Commands, State, Turn, attempt, cycle};

const ABANDON: Arg<bool> = Arg::new("abandon");

pub const END: Spec =
    Spec::new("end", "End the contest", "Closes the long or group contest, and works out its consequences.")
        .hint('f', "end")
        .topic("scored");

pub fn commands() -> Commands {
    let own = |_: &State, _: &Args| {
        vec![Field::flag(ABANDON, "Abandon", "It ends with no result and no consequences.").hotkey('a')]
    };
    vec![Command::new(END, own, end).preview(preview).offered(|state| state.game.long.is_some())]
}

/// The degree of a defeat at this many advantage points.
pub fn band(ap: i32) -> Degree {
    ((-ap - 1).max(0) / 10 + 1).min(4)
}

/// The degree of a scored victory by this difference.
fn by_difference(difference: i32) -> Degree {
    ((difference + 1) / 2).clamp(1, 4)
}

/// What the contest leaves one contestant with.
#[derive(Default)]
struct Fate {
    degree: Degree,
    harms: Vec<Harm>,
    /// The resistance to healing, by the contest's own measure.
    measure: i32,
}

impl Long {
    /// By how many resolution points a contestant lost the pairing that put them out. A follower loses by two more.
    fn deficit(&self, one: &Contestant) -> Option<i32> {
        let own = self.felling(one.id).map(|place| &self.pairs[place]).and_then(|pair| {
            let at = pair.place(one.id)?;
            Some(
                (pair.against[at] - pair.against[1 - at] + if one.role == Role::Main { 0 } else { 2 }).max(1),
            )
        });
        own.or((one.lodged >= 3).then_some(one.lodged))
    }

    fn scored_fate(&self, one: &Contestant) -> Fate {
        let felled = |other: &&Contestant| {
            other.id != one.id
                && self.felling(other.id).is_some_and(|place| self.pairs[place].place(one.id).is_some())
        };
        let beaten: Vec<&Contestant> = self.contestants.iter().filter(felled).collect();
        let hardest = beaten
            .iter()
            .max_by_key(|other| other.marks.map(|marks| marks.2))
            .and_then(|other| self.deficit(other));
        let degree = self
            .deficit(one)
            .map(|deficit| -by_difference(deficit))
            .or(hardest.map(by_difference))
            .unwrap_or(0);
        if self.climax {
            let suffered: i32 =
                self.pairs.iter().filter_map(|pair| Some(pair.against[pair.place(one.id)?])).sum();
            let total = suffered
                + one.lodged
                + if one.role != Role::Main && self.felling(one.id).is_some() { 2 } else { 0 };
            let harm = if total == 1 {
                Some(Harm::Dazed)
            } else {
                Harm::at([0, 0, 1, 2, 3, 3, 4, 4, 5][total.clamp(0, 8) as usize])
            };
            return Fate { degree, harms: Vec::from_iter(harm), measure: 3 * total };
        }
        let own = self
            .deficit(one)
            .and_then(|deficit| Harm::at(if deficit >= 8 { 5 } else { by_difference(deficit) }));
        let narrow = beaten.iter().filter(|other| self.deficit(other) == Some(1)).map(|_| Harm::Hurt);
        Fate {
            degree,
            harms: own.into_iter().chain(narrow).collect(),
            measure: 3 * self.deficit(one).unwrap_or(1),
        }
    }

    fn extended_fate(&self, one: &Contestant) -> Fate {
        let lowest = one.ledger.scar.into_iter().chain(self.is_out(one.id).then_some(one.ap())).min();
        let beaten = self.contestants.iter().filter(|other| other.team != one.team && self.is_out(other.id));
        let hardest = beaten
            .max_by_key(|other| other.marks.map(|marks| marks.2))
            .filter(|_| !one.away)
            .map(|other| band(other.ap()));
        let degree = if self.is_out(one.id) { -band(one.ap()) } else { hardest.unwrap_or(0) };
        Fate {
            degree,
            harms: Vec::from_iter(lowest.and_then(|ap| Harm::at(band(ap)))),
            measure: lowest.map_or(0, |ap| (-ap).max(1)),
        }
    }

    fn group_degree(&self) -> Degree {
        let margin = self.tally.score[0] - self.tally.score[1];
        margin.signum() * [0, 1, 2, 3, 3, 4][margin.abs().min(5) as usize]
    }

    fn fate(&self, one: &Contestant) -> Fate {
        let mut fate = match self.style {
            Style::Scored => self.scored_fate(one),
            Style::Extended => self.extended_fate(one),
            Style::Group => {
                let degree = self.group_degree() * if one.team == 1 { 1 } else { -1 };
                let harm = Harm::at(if degree == 1 { 1 } else { -degree }).filter(|_| one.hero.is_some());
                Fate { degree, harms: Vec::from_iter(harm), measure: 0 }
            }
        };
        fate.harms = fate
            .harms
            .into_iter()
            .filter_map(|harm| {
                if fate.degree < 0 || self.stakes == consequences::Stakes::Nothing {
                    self.stakes.eased(harm)
                } else {
                    Some(harm)
                }
            })
            .collect();
        fate
    }

    /// The heroes' side's result: its worst defeat, or its victory over the hardest foe who fell.
    pub(super) fn result(&self) -> Degree {
        let (own, theirs): (Vec<&Contestant>, Vec<&Contestant>) =
            self.contestants.iter().partition(|one| one.team == 1);
        match self.standing().next().map(|one| one.team) {
            _ if self.style == Style::Group => self.group_degree(),
            _ if !self.is_decided() => 0,
            Some(1) => theirs
                .iter()
                .filter(|one| self.is_out(one.id))
                .max_by_key(|one| one.marks.map(|marks| marks.2))
                .map_or(1, |one| -self.fate(one).degree),
            Some(_) => own
                .iter()
                .filter(|one| one.role == Role::Main)
                .map(|one| self.fate(one).degree)
                .min()
                .unwrap_or(0)
                .min(-1),
            None => 0,
        }
    }

    fn is_over(&self) -> bool {
        if self.style == Style::Group { self.tally.waiting.is_empty() } else { self.is_decided() }
    }

    fn summary(&self) -> String {
        self.verdict(&format!("ends in a {}", degree_name(self.result())))
    }

    fn verdict(&self, ends: &str) -> String {
        let names = self
            .contestants
            .iter()
            .filter(|one| one.team == 1 && one.role == Role::Main)
            .map(|one| &one.name);
        let survivor = self
            .standing()
            .next()
            .filter(|one| self.style != Style::Group && one.team > 2)
            .map(|one| format!(". {} is left standing", one.name));
        format!(
            "The contest {ends} for {}{}",
            crate::engine::text::listed(names, "and"),
            survivor.unwrap_or_default()
        )
    }
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let long = state.game.long.as_ref().filter(|long| long.is_over() && !args.flag(ABANDON))?;
    let row = |one: &Contestant| {
        let harms: Vec<&str> = long.fate(one).harms.iter().map(|harm| harm.word()).collect();
        (!harms.is_empty()).then(|| Tone::Bad.item(&one.name, harms.join(", ")))
    };
    let rows: Vec<Row> = [Tone::Strong.row(long.summary())]
        .into_iter()
        .chain(long.contestants.iter().filter_map(row))
        .collect();
    Some(Preview::of(rows))
}

fn settle_one(turn: &mut Turn, long: &Long, one: &Contestant) -> Ruled {
    let (fate, foes) = (
        long.fate(one),
        long.contestants.iter().filter(|other| other.team != one.team).filter_map(|other| other.marks),
    );
    let (who, cause) = (one.hero.unwrap_or_default(), foes.clone().map(|marks| marks.2).max().unwrap_or(0));
    for harm in &fate.harms {
        let followers = if fate.degree < 0 { one.ledger.followers.clone() } else { Vec::new() };
        consequences::suffer(
            turn,
            &one.name,
            Owed {
                who,
                harm: Some(*harm),
                on: one.used.clone(),
                followers,
                cause,
                measure: fate.measure,
                bonus: 0,
            },
        );
    }
    if one.hero.is_some() && one.role == Role::Main {
        let lead = one.marks.map_or(0, |marks| marks.0) - foes.map(|marks| marks.1).min().unwrap_or(0);
        match fate.degree {
            ..0 => consequences::forfeit(turn, who, &one.used, &one.counted)?,
            degree => consequences::earn(turn, who, one.used.clone(), degree, lead),
        }
        consequences::use_up(
            turn,
            &Side { hero: one.hero, ability: one.ability, boons: one.counted.clone(), ..Side::default() },
        )?;
    }
    Ok(())
}

fn end(turn: &mut Turn, args: &Args) -> Ruled {
    let long = running_mut(&mut turn.game)?.clone();
    turn.game.long = None;
    attempt::close(&mut turn.game);
    if args.flag(ABANDON) {
        turn.tell("The contest is broken off");
        return Ok(());
    }
    turn.table.remember(sentence(&long.summary()));
    turn.tell(long.verdict("is over"));
    // The entry shows the whole contest's result, so that the last exchange's dice are not mistaken for it.
    let fortune = [Fortune::Bad, Fortune::Neutral, Fortune::Good][(long.result().signum() + 1) as usize];
    turn.show(Roll { pools: Vec::new(), outcome: degree_name(long.result()).to_string(), fortune });
    turn.forbid(!long.is_over(), "The contest is not decided. It can be abandoned.")?;
    let known = turn.game.owed.len();
    long.contestants.iter().try_for_each(|one| settle_one(turn, &long, one))?;
    let offered = turn.game.owed.iter().skip(known).map(|owed| {
        format!(
            "{} {}",
            turn.game.name(owed.who),
            owed.harm.map_or(signed(owed.bonus), |harm| harm.word().to_owned())
        )
    });
    let offered: Vec<String> = offered.collect();
    if !offered.is_empty() {
        turn.tell(format!("For the Narrator to give or waive: {}", offered.join(", ")));
    }
    if long.contestants.iter().all(|one| one.team == 1 || one.hero.is_none()) {
        let foe = long.contestants.iter().find(|one| one.team != 1).map_or("A contest", |one| &one.name);
        cycle::record(
            turn,
            &if long.goal.is_empty() { foe.to_owned() } else { format!("“{}”", long.goal) },
            long.result(),
        );
    }
    Ok(())
}
