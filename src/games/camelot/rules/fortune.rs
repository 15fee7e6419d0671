//! The tests of luck and virtue that every rule uses, with their chances, and gains and losses of points.

use super::working::{Modifier, total, working};
use crate::engine::id::Id;
use crate::engine::limits::POINTS;
use crate::engine::text::listed;
use crate::games::camelot::machine::{Flow, Opt, Run, Topic};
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

/// What a test must reach: a luck or a VL, and the modifiers to it.
struct Target<'a> {
    name: &'static str,
    base: i32,
    modifiers: &'a [Modifier],
}

impl Run<'_> {
    /// Rolls for a target, unless the result is certain. Returns whether it is reached, and the working to show.
    fn test(&mut self, roller: Option<Id>, dice: usize, target: &Target, what: &str) -> Flow<(bool, String)> {
        let needed = total(target.base, target.modifiers);
        let shown = format!("{} {}", target.name, working(target.base, target.modifiers));
        if needed <= dice as i32 {
            // Where the bare luck or VL is enough, its modifiers would only be noise.
            let bare = format!("{} {}", target.name, target.base);
            return Ok((true, format!("sure at {}", if target.base <= dice as i32 { bare } else { shown })));
        }
        if needed > 6 * dice as i32 {
            return Ok((false, format!("no roll reaches {shown}")));
        }
        let roll = self.dice_of(roller, dice, &format!("{what}, needing {needed}"))?;
        Ok((roll >= needed, format!("rolled {roll} against {shown}")))
    }

    /// Makes somebody's test, and logs the result. `what` is the aim, such as "to slip away".
    fn attempt(&mut self, who: &Being, dice: usize, target: &Target, what: &str) -> Flow<bool> {
        let (passed, shown) = self.test(who.player, dice, target, what)?;
        let verb = self.vary(if passed {
            &["manages", "is able", "contrives"]
        } else {
            &["fails", "is unable", "tries in vain"]
        });
        self.say(format!("{} {verb} {what} ({shown})", who.name));
        Ok(passed)
    }

    /// A luck test, made easier by the knight's bonus for `persistence`.
    pub fn luck(&mut self, what: &str, persistence: i32) -> Flow<bool> {
        let me = self.me();
        let modifiers = [(-persistence, "persistence"), (me.has(Mark::Misfortune).into(), "the curse")];
        self.attempt(&me.being(), 1, &Target { name: "luck", base: me.luck, modifiers: &modifiers }, what)
    }

    /// Finding: a luck test that grows easier with each turn in which he repeats it.
    pub fn search(&mut self, what: &str) -> Flow<bool> {
        let persistence = self.persist(what);
        self.luck(what, persistence)
    }

    /// Tests the knight's own virtue: a VL Test with one die, or a VL Check with two. The modifiers are added to the
    /// roll that he needs.
    pub fn virtue(&mut self, dice: usize, what: &str, modifiers: &[Modifier]) -> Flow<bool> {
        let me = self.me().being();
        self.attempt(&me, dice, &Target { name: "VL", base: me.vl, modifiers }, what)
    }

    /// Whether the knight resists a seduction or a spell. If he has any chance, he is asked whether he tries.
    pub fn resists(&mut self, what: &str, modifiers: &[Modifier]) -> Flow<bool> {
        let odds = chance(2, total(self.me().vl(), modifiers));
        let ways =
            vec![(Opt::new("resist", "Resist").chance(odds), true), (Opt::new("submit", "Give in"), false)];
        if odds > 0.0
            && !self.choose(Topic::Other, format!("Does {} resist {what}?", self.me().name), ways)?
        {
            self.tell(format!("gives in to {what}"));
            return Ok(false);
        }
        self.virtue(2, &format!("to resist {what}"), modifiers)
    }

    /// Makes a VL Check for somebody else. `told` says what they do if it passes, and what they do if it fails.
    pub fn check(&mut self, whom: &Being, modifiers: &[Modifier], told: [&str; 2]) -> Flow<bool> {
        let target = Target { name: "VL", base: whom.vl, modifiers };
        let (passed, shown) =
            self.test(whom.player, 2, &target, &format!("for the virtue of {}", whom.name))?;
        self.say(format!("{} {} ({shown})", whom.name, told[usize::from(!passed)]));
        Ok(passed)
    }

    /// Prayers: a prayer is a VL Test. A hermit always passes it, and nobody does in Faerie.
    pub fn prays(&mut self, who: &Being) -> Flow<bool> {
        if self.me().at == FAERIE {
            self.say("No prayer is heard in Faerie");
            return Ok(false);
        }
        let base = if who.kind == Kind::Hermit { 1 } else { who.vl };
        self.attempt(who, 1, &Target { name: "VL", base, modifiers: &[] }, "to be heard in prayer")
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
            Count::D(sides) => (self.world_dice(1, "for how many")? * sides.clamp(1, 6) + 5) / 6,
            Count::Sum(dice, plus) => self.world_dice(dice, "for how many")?.saturating_add(plus),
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
        let changes = [(cp, me.cp - before.0, me.cp, "CP"), (vp, me.vp - before.1, me.vp, "VP")];
        let moved = |verb: &str, sign: i32| {
            let amounts: Vec<String> = changes
                .iter()
                .filter(|(_, by, ..)| by.signum() == sign)
                .map(|(_, by, now, what)| format!("{} {what} (now {now})", by.abs()))
                .collect();
            (!amounts.is_empty()).then(|| format!("{verb} {}", listed(amounts, "and")))
        };
        let spent = changes
            .iter()
            .filter(|(asked, by, ..)| *asked < 0 && *by == 0)
            .map(|(.., what)| format!("has no {what} left to lose"));
        let told = listed(moved("gains", 1).into_iter().chain(moved("loses", -1)).chain(spent), "and");
        if !told.is_empty() {
            self.mention(told);
        }
    }
}
