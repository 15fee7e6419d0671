//! Sequence of Play: the round, and the phases of one knight's turn.

use super::prelude::*;
use crate::games::camelot::state::atlas::WARS;

impl Run<'_> {
    pub fn begin_round(&mut self) -> Flow {
        let mut order: Vec<Id> = self.knights.iter().map(|knight| knight.id).collect();
        if self.round > 0 && self.plays(Rule::RandomFirst) {
            self.first = self.pick(&order)?.unwrap_or(self.first);
        } else if self.round > 0 && self.plays(Rule::PassFirst) {
            self.first = order[(self.seat(self.first) + 1) % order.len()];
        }
        self.review_parties()?;
        self.round += 1;
        order.rotate_left(self.seat(self.first));
        order.into_iter().for_each(|id| self.then_for(id, [Turn]));
        self.then_for(self.first, [RoundEnd]);
        Ok(())
    }

    pub fn end_round(&mut self) -> Flow {
        self.met.clear();
        (self.wizard, self.merlin) = (Some(self.site(&Site::Countryside)?), None);
        if self.glimpsed.take() == Some(false) {
            self.move_grail()?;
        }
        self.clear_castles();
        self.muster();
        Ok(())
    }

    pub fn begin_turn(&mut self) {
        let me = self.me();
        if me.at.is_empty() {
            self.then([Born, Turn]);
        } else if self.is_active(me) && me.leader.is_none() && me.acted < self.round {
            (self.turn, self.met, self.foes) = (self.who, Vec::new(), None);
            self.then([Each(vec![Dawn]), Act, Each(vec![Retain, Audience]), Dusk]);
        }
    }

    pub fn dawn(&mut self) -> Flow {
        let dice = 1 + usize::from(self.me().has(Mark::Charm));
        let luck = self.faces(dice, 6, "for the luck of the day")?.into_iter().min().unwrap_or(1);
        let (round, on_foot) = (self.round, self.terrain(&self.me().at) == Terrain::Waste);
        let me = self.my();
        me.clear(Class::Today);
        (me.luck, me.acted) = (luck, round);
        me.set(Mark::Awake, 1);
        me.set(Mark::Dismounted, on_foot.into());
        me.efforts.retain(|(_, when, _)| *when + 1 >= round);
        let (morrow, name) = (std::mem::take(&mut me.morrow), me.name.clone());
        self.say(format!("\nTurn {round}, {name}: luck {luck}+"));
        if self.me().at == WARS {
            self.my().gear = full_gear();
        }
        if self.bears_grail(self.who) && !self.virtue(1, "to keep hold of the Grail", &[])? {
            self.move_grail()?;
        }
        if self.castle(CAMELOT).is_some_and(|castle| castle.holder == Some(self.who)) {
            self.then([Usurp]);
        }
        self.then_frames(morrow);
        self.offer_food()?;
        Ok(())
    }

    /// A fast of at least one turn may be ended between turns. A knight who is about to choose his move has that among
    /// its options, and any other is asked here.
    fn offer_food(&mut self) -> Flow {
        let me = self.me();
        let held = [
            Mark::Prison,
            Mark::Guarding,
            Mark::Lost,
            Mark::Beached,
            Mark::Flood,
            Mark::FordHeld,
            Mark::Unforded,
        ];
        let moves = me.leader.is_none()
            && me.later.is_empty()
            && self.terrain(&me.at) != Terrain::Beyond
            && !self.is_haunted(&me.at)
            && !held.into_iter().any(|mark| me.has(mark));
        if moves || !(1..6).contains(&me.mark(Mark::Fasting)) || me.has(Mark::Mad) || me.has(Mark::Asleep) {
            return Ok(());
        }
        let ways = vec![
            (Opt::new("fast", "Fast on, for 3 VP and half strength"), Vec::new()),
            (
                Opt::new("eat", "End the fast"),
                vec![Say("{k} ends his fast".to_owned()), Set(Mark::Fasting, 0)],
            ),
        ];
        self.decide(Topic::Other, format!("{} is fasting.", me.name), ways)
    }

    /// Runs the knight's movement phase, or whatever takes its place.
    pub fn act(&mut self) -> Flow {
        let me = self.me();
        if me.has(Mark::Asleep) {
            self.my().raise(Mark::Asleep, -1);
            self.tell(if self.me().has(Mark::Asleep) { "sleeps on" } else { "sleeps, and wakes at dusk" });
        } else if self.is_haunted(&me.at) && !me.has(Mark::Spellbound) {
            self.then([Wizard]);
        } else if !me.later.is_empty() {
            let frames = self.my().later.remove(0);
            self.then_frames(frames);
        } else if me.has(Mark::Prison) {
            self.languish()?;
        } else if me.at == FAERIE {
            self.then([
                When(Cond::Luck("to meet somebody".to_owned()), vec![Step::roll("Faerie")]),
                FaerieDay,
            ]);
        } else if me.at == WARS {
            self.then([Step::run("war A")]);
        } else if me.has(Mark::Mad) {
            self.wander()?;
        } else if me.has(Mark::Guarding) {
            self.stand_guard()?;
        } else {
            self.set_out()?;
        }
        Ok(())
    }

    /// Ends the turn of everyone who shared it, even if they have parted since.
    pub fn dusk(&mut self) -> Flow {
        let awake: Vec<Id> =
            self.knights.iter().filter(|knight| knight.has(Mark::Awake)).map(|knight| knight.id).collect();
        awake.into_iter().try_for_each(|id| self.being(id, Self::rest))
    }

    fn rest(&mut self) -> Flow {
        let me = self.me().clone();
        if me.has(Mark::Fasting) {
            self.my().raise(Mark::Fasting, -1);
            if self.me().has(Mark::Fasting) {
                self.mention("fasts all day");
            } else {
                self.report("fasts for a last day, and his fast is over");
            }
            self.gain(0, 3);
        }
        if self.is_in_shrine(&me) && !me.has(Mark::Moved) && !me.is_confined() {
            self.mention(self.vary(&[
                "spends the day in prayer",
                "keeps vigil at the altar",
                "kneels in the shrine until dusk",
            ]));
            self.gain(0, 1);
            self.meditate();
        }
        let jailed = |other: &&Knight| {
            other.has(Mark::Prison) && self.holdings(me.id).any(|castle| castle.name == other.at)
        };
        let prisoners = self.knights.iter().filter(jailed).count() as i32;
        self.gain(0, -3 * prisoners);
        if me.has(Mark::Mad)
            && me.mark(Mark::MadSince) < self.round
            && self.luck("to remember his name", 0)?
            && self.luck("to hold on to it", 0)?
        {
            self.lift(Mark::Mad);
        }
        self.keep_band()?;
        if let Goal::Levels { wl, vl } = self.goal()
            && self.me().wl() >= wl
            && self.me().vl() <= vl
            && !me.has(Mark::Knave)
            && !me.errands.iter().any(Errand::is_prophecy)
        {
            self.win("has proved himself");
        }
        let stopover = self.terrain(&me.at) == Terrain::Castle;
        let me = self.my();
        if me.has(Mark::Prison) {
            me.gear.clear();
        }
        for errand in &mut me.errands {
            errand.turns += i32::from(std::mem::take(&mut errand.moved) && !stopover);
        }
        me.goal.take_if(|goal| *goal == me.at);
        me.wounds = 0;
        me.hosts.clear();
        me.declined.clear();
        me.clear(Class::Today);
        Ok(())
    }
}
