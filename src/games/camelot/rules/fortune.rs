//! The tests of luck and virtue that every rule uses, with their chances, and gains and losses of points.

use crate::engine::limits::POINTS;
use crate::engine::text::listed;
use crate::games::camelot::machine::{Flow, Run};
use crate::games::camelot::state::atlas::FAERIE;
use crate::games::camelot::state::cards::{Being, Kind, LEAST_CP, MOST_CP};
use crate::games::camelot::state::knight::Knight;
use crate::games::camelot::state::marks::Mark;
use crate::games::camelot::state::step::Count;

/// The chance that one or two dice show at least `needed`.
pub fn chance(dice: usize, needed: i32) -> f64 {
    let second = if dice == 2 { 1..=6 } else { 0..=0 };
    let totals: Vec<i32> = second.flat_map(|b| (1..=6).map(move |a| a + b)).collect();
    totals.iter().filter(|total| **total >= needed).count() as f64 / totals.len() as f64
}

pub fn luck_chance(knight: &Knight, bonus: i32) -> f64 {
    chance(1, knight.luck - bonus + i32::from(knight.has(Mark::Misfortune)))
}

fn rolled(roll: i32, needed: i32, certain: bool) -> String {
    match certain {
        false => format!("roll {roll}, needs {needed}"),
        true if roll >= needed => "holds".to_owned(),
        true => format!("needs {needed}"),
    }
}

impl Run<'_> {
    /// Rolls for at least `needed`, unless the result is certain, and logs the result. `what` is the aim, such as "to
    /// slip away".
    fn attempt(&mut self, dice: usize, needed: i32, who: &str, what: &str, test: &str) -> Flow<bool> {
        let certain = needed <= dice as i32 || needed > 6 * dice as i32;
        let roll = if certain { dice as i32 } else { self.dice(dice, &format!("{what}, needing {needed}"))? };
        let shown = rolled(roll, needed, certain);
        self.say(format!(
            "{who} {} {what} ({test} {shown})",
            if roll >= needed { "manages" } else { "fails" }
        ));
        Ok(roll >= needed)
    }

    pub fn luck(&mut self, what: &str, bonus: i32) -> Flow<bool> {
        let me = self.me();
        let (needed, name) = (me.luck - bonus + i32::from(me.has(Mark::Misfortune)), me.name.clone());
        self.attempt(1, needed, &name, what, "luck")
    }

    /// Tests the knight's own virtue: a VL Test with one die, or a VL Check with two. `harder` is added to the roll
    /// that he needs.
    pub fn virtue(&mut self, dice: usize, what: &str, harder: i32) -> Flow<bool> {
        let (needed, name) = (self.me().vl() + harder, self.me().name.clone());
        self.attempt(dice, needed, &name, what, "virtue")
    }

    /// Makes a VL Check for somebody else. `told` says what they do if it passes, and what they do if it fails.
    pub fn check(&mut self, whom: &Being, harder: i32, told: [&str; 2]) -> Flow<bool> {
        let needed = whom.vl + harder;
        let certain = !(3..=12).contains(&needed);
        let roll = if certain {
            2
        } else {
            self.dice(2, &format!("for the virtue of {}, needing {needed}", whom.name))?
        };
        let shown = rolled(roll, needed, certain);
        self.say(format!("{} {} (virtue {shown})", whom.name, told[usize::from(roll < needed)]));
        Ok(roll >= needed)
    }

    /// Prayers: a prayer is a VL Test. A hermit always passes it, and nobody does in Faerie.
    pub fn prays(&mut self, who: &Being) -> Flow<bool> {
        if self.me().at == FAERIE {
            self.say("No prayer is heard in Faerie");
            return Ok(false);
        }
        self.attempt(
            1,
            if who.kind == Kind::Hermit { 1 } else { who.vl },
            &who.name,
            "to be heard in prayer",
            "virtue",
        )
    }

    /// Notes that the knight is trying `what` this turn, and returns his bonus for persistence.
    pub fn persist(&mut self, what: &str) -> i32 {
        let round = self.round;
        let bonus = self.me().persistence(what, round);
        self.my().efforts.retain(|(tried, ..)| tried != what);
        self.my().efforts.push((what.to_owned(), round, bonus.min(99)));
        bonus
    }

    pub fn count(&mut self, count: Count) -> Flow<i32> {
        let number = match count {
            Count::N(number) => number,
            Count::D(sides) => (self.dice(1, "for how many")? * sides.clamp(1, 6) + 5) / 6,
            Count::Sum(dice, plus) => self.dice(dice, "for how many")?.saturating_add(plus),
            Count::Party => {
                let lances = self.lances(self.who);
                lances.men + lances.others
            }
        };
        Ok(number.clamp(0, 20))
    }

    /// Changes the knight's CP and VP. A madman neither gains nor loses, and the CP that a knave loses become
    /// scoundrel points.
    pub fn gain(&mut self, cp: i32, vp: i32) {
        let me = self.my();
        if me.has(Mark::Mad) {
            return;
        }
        if cp > 0 || vp > 0 {
            me.refused.clear();
        }
        let before = (me.cp, me.vp);
        me.cp = me.cp.saturating_add(cp).clamp(LEAST_CP, MOST_CP);
        me.vp = me.vp.saturating_add(vp).clamp(1, POINTS);
        if me.has(Mark::Knave) && me.cp < before.0 {
            me.raise(Mark::Scoundrel, before.0 - me.cp);
        }
        let changes = [(cp, me.cp, "CP"), (vp, me.vp, "VP")].into_iter().filter(|change| change.0 != 0);
        let words = |(by, now, what): (i32, i32, &str)| {
            format!("{} {} {what} (now {now})", if by > 0 { "gains" } else { "loses" }, by.unsigned_abs())
        };
        let told = listed(changes.map(words), "and");
        if !told.is_empty() {
            self.tell(told);
        }
    }
}
