//! Tournaments: proclaiming one, waiting for it, and the list of jousts.

use super::combat::odds;
use super::prelude::*;
use crate::games::camelot::state::charts;
use crate::games::camelot::state::deeds::tally;
use crate::games::camelot::state::errand::Gathering;

/// What a tournament pays its winner.
pub struct Purse {
    pub cp: i32,
    pub vp: i32,
}

impl Run<'_> {
    /// Proclaims a tournament, which every knight hears of at once.
    pub fn proclaim(&mut self, name: &str) -> Flow {
        let (plan, herald) = (charts::plan(name), self.who);
        let site = Site::Named(self.site(&plan.site)?);
        self.proclaimed.insert(name.to_owned());
        let hearers = self.knights.iter().filter(|knight| {
            self.is_active(knight) && knight.errands.iter().all(|errand| errand.plan != name)
        });
        for id in hearers.map(|knight| knight.id).collect::<Vec<_>>() {
            self.being(id, |run| {
                run.assign(name, &site)?;
                if plan.bond == Bond::Strict || (id == herald && plan.site == Site::Here) {
                    run.accept()
                } else {
                    run.then([Consider])
                }
                Flow::Ok(())
            })?;
        }
        Ok(())
    }

    /// At a round's end, begins the tournaments that are due. None waits for a knight who cannot travel.
    pub fn muster(&mut self) {
        for (name, plan) in charts::BOOK.plans.iter().filter(|(_, plan)| plan.gathers.is_some()) {
            let called = self.knights.iter().filter(|knight| self.is_active(knight));
            let called: Vec<(&Knight, &Errand)> = called
                .filter_map(|knight| {
                    Some((knight, knight.errands.iter().find(|errand| errand.plan == *name)?))
                })
                .collect();
            let is_in = |(knight, errand): &&(&Knight, &Errand)| {
                knight.at == errand.site && !knight.aboard && !knight.is_confined()
            };
            let held_up =
                |knight: &Knight| knight.is_confined() || self.terrain(&knight.at) == Terrain::Beyond;
            let present: Vec<(Id, u32)> =
                called.iter().filter(is_in).map(|(knight, errand)| (knight.id, errand.serial)).collect();
            let due = match plan.gathers {
                Some(Gathering::After(turns)) => {
                    called.iter().any(|(_, errand)| self.round >= errand.since + turns)
                }
                _ => !present.is_empty() && called.iter().all(|one| is_in(&one) || held_up(one.0)),
            };
            if !due {
                let paid = plan.site != Site::Here;
                present.into_iter().for_each(|(id, _)| self.then_for(id, paid.then_some(Gain(0, 1))));
                continue;
            }
            for knight in
                self.knights.iter_mut().filter(|knight| present.iter().all(|(id, _)| *id != knight.id))
            {
                knight.errands.retain(|errand| errand.plan != *name);
            }
            if let Some((who, errand)) = present.first().copied() {
                self.then_frames(
                    plan.arrival.iter().map(|step| Frame { who, errand, step: step.clone() }).collect(),
                );
            }
        }
    }

    /// Opens a tournament for the players' knights and this many `others`. They are ranked from the fewest CP up, and
    /// then by VP. Among equals a player's knight stands lower.
    pub fn tourney(&mut self, others: i32, Purse { cp, vp }: Purse, prize: Steps) -> Flow {
        let (at, plan) =
            (self.me().at.clone(), self.current().map(|errand| errand.plan.clone()).unwrap_or_default());
        let entrants: Vec<Id> = match charts::plan(&plan).gathers {
            Some(_) => self
                .knights
                .iter()
                .filter(|knight| knight.errands.iter().any(|errand| errand.plan == plan))
                .map(|knight| knight.id)
                .collect(),
            None => self.party(self.who),
        };
        let fit = entrants
            .iter()
            .map(|id| self.knight(*id))
            .filter(|knight| !knight.has(Mark::Beast) && !knight.is_confined());
        let mut list: Vec<Being> = fit.map(Knight::being).collect();
        if entrants.iter().any(|id| self.knight(*id).has(Mark::Beast)) {
            self.say("The heralds will not let an animal joust");
        }
        list.extend(self.draw(&Sort::Knight, others.clamp(1, 9))?);
        list.sort_by_key(|being| (being.cp, self.virtue_points(being), being.player.is_none()));
        self.say(format!(
            "\nThe lists open at {at}: {}",
            listed(list.iter().map(|being| &being.name), "and")
        ));
        self.then([Ladder(list), Laurels(entrants, cp, vp, prize)]);
        Ok(())
    }

    /// A knight's VP. A card gives none, so it has the fewest that would give it its VL.
    fn virtue_points(&self, being: &Being) -> i32 {
        match being.player {
            Some(id) => self.knight(id).vp,
            None if being.vl == 0 => i32::MAX,
            None => (being.cp + being.vl - 1) / being.vl,
        }
    }

    /// The lowest two on a tournament's list joust, and the loser leaves it. If neither is a player's knight, one
    /// roll at the exact odds decides.
    pub fn climb(&mut self, list: Vec<Being>) -> Flow {
        let without = |place: usize| Ladder([&list[..place], &list[place + 1..]].concat());
        match &list[..] {
            [low, high, ..] if low.player.is_none() && high.player.is_none() => {
                let percent = (100.0 * odds::joust(low.wl(), high.wl())).round() as usize;
                let upset = self.pick(&Vec::from_iter(0..100))?.is_some_and(|roll| roll < percent);
                self.say(if upset {
                    format!("{} unhorses {}", low.name, high.name)
                } else {
                    format!("{} unhorses {}", high.name, low.name)
                });
                self.then([without(usize::from(upset))]);
            }
            [low, ..] if list.len() > 1 => {
                let own = usize::from(low.player.is_none());
                let foe =
                    list[1 - own].player.map_or_else(|| list[1 - own].clone(), |id| self.knight(id).being());
                let steps = [
                    Greet(vec![foe]),
                    Fight(vec![Term::Joust]),
                    If(Cond::Won, vec![without(1 - own)], vec![without(own)]),
                ];
                self.then_for(list[own].player.unwrap_or(self.who), steps);
            }
            _ => self.met = list,
        }
        Ok(())
    }

    /// Pays a tournament's awards. The winner has the whole purse and every other entrant half its VP. A lady's token
    /// adds 6 VP.
    pub fn laurels(&mut self, entrants: &[Id], Purse { cp, vp }: Purse, prize: Steps) {
        let (winner, own) = (self.them(), self.current().cloned().unwrap_or_default());
        self.say(format!("{} wins the tournament", winner.name));
        match winner.player {
            Some(_) => {
                self.occasion(OccasionKind::Victory, format!("{} is champion", winner.name), Weight::Great)
            }
            None => self.rank(Told::Upshot),
        }
        winner.player.into_iter().for_each(|id| tally(&mut self.knight_mut(id).deeds.tournaments));
        for id in entrants.iter().copied() {
            let (knight, won) = (self.knight(id), winner.player == Some(id));
            let errand = knight
                .errands
                .iter()
                .find(|errand| errand.plan == own.plan && errand.site == own.site)
                .cloned()
                .unwrap_or_default();
            let token = 6 * i32::from(knight.has(Mark::Token));
            let consoled = errand.source != Source::Fate && own.code.is_some() && !knight.has(Mark::Beast);
            let award = if won {
                Gain(cp, vp.saturating_add(token))
            } else {
                Gain(0, vp.saturating_add(1) / 2 * i32::from(consoled) + token)
            };
            let steps = (!errand.unpaid)
                .then_some(award)
                .into_iter()
                .chain([if won { Succeed } else { Close }])
                .chain(prize.iter().filter(|_| won).cloned());
            self.then_frames(steps.map(|step| Frame { who: id, errand: errand.serial, step }).collect());
        }
    }
}
