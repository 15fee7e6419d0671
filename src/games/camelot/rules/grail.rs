//! Quest of the Holy Grail: seeing it, grasping it and losing it.

use super::prelude::*;
use crate::games::camelot::state::realm::Grail;

/// A place that the scenario calls a knight to.
pub struct Calling {
    /// The reason, in a few words.
    pub title: &'static str,
    pub place: String,
}

impl Camelot {
    /// Where the Quest leads a knight next. The bearer goes to Camelot, and the others go after him. While nobody
    /// bears the Grail, a knight goes first to Carbonek and then to where it lies.
    pub fn quest_goal(&self, knight: &Knight) -> Option<String> {
        Some(match self.grail.as_ref().filter(|_| knight.has(Mark::Quester) && !knight.has(Mark::Knave))? {
            Grail::Borne(id) if *id == knight.id => CAMELOT.to_owned(),
            Grail::Borne(id) => self.knight(*id).at.clone(),
            Grail::At(_) if !knight.has(Mark::SawCarbonek) => CARBONEK.to_owned(),
            Grail::At(castle) => castle.clone(),
        })
    }

    /// Where the knight should go next to win the scenario, if anywhere.
    pub fn calling(&self, knight: &Knight) -> Option<Calling> {
        let tasked = knight.errands.iter().any(|errand| errand.source == Source::Arthur);
        let aspiring = !matches!(self.goal(), Goal::Levels { .. })
            && !knight.has(Mark::Knave)
            && (knight.is_arthurian() || knight.is_worthy());
        match self.quest_goal(knight) {
            _ if knight.has(Mark::Awaited) || knight.has(Mark::Promised) => {
                Some(Calling { title: "Back to Arthur", place: CAMELOT.to_owned() })
            }
            Some(place) => Some(Calling { title: "The Quest", place }),
            None => {
                (aspiring && !tasked).then(|| Calling { title: "To ask Arthur", place: CAMELOT.to_owned() })
            }
        }
    }
}

impl Run<'_> {
    pub fn grail_ways(&self) -> Vec<(Opt, Steps)> {
        let me = self.me();
        let present = self.grail == Some(Grail::At(me.at.clone()))
            && me.has(Mark::Admitted)
            && me.has(Mark::SawCarbonek);
        let barred =
            me.has(Mark::Requested) || me.has(Mark::Beast) || me.errands.iter().any(Errand::is_prophecy);
        let odds = luck_chance(me, me.persistence("Grail", self.round)) * chance(1, me.vl() + 1).powi(2);
        Vec::from_iter(
            (present && !barred).then(|| {
                (Opt::new("grail", "Ask to see the Grail, and grasp it").chance(odds), vec![SeekGrail])
            }),
        )
    }

    pub fn seek_grail(&mut self) -> Flow {
        self.my().set(Mark::Requested, 1);
        let bonus = self.persist("Grail");
        if !self.luck("to get leave to see the Grail", bonus)? {
            return Ok(());
        }
        let sees = self.virtue(1, "to see the Grail", &[(1, "its holiness")])?;
        if self.me().vl() <= 5 {
            self.glimpsed = Some(sees || self.glimpsed == Some(true));
        }
        if sees && self.virtue(1, "to grasp the Grail", &[(1, "its holiness")])? {
            self.grail = Some(Grail::Borne(self.who));
            self.report("bears the Grail");
            self.occasion(OccasionKind::Grail, "The Grail is grasped".to_owned(), Weight::Fateful);
        }
        Ok(())
    }

    pub fn move_grail(&mut self) -> Flow {
        let (met, mut castle) = (std::mem::take(&mut self.met), self.me().at.clone());
        let before = if let Some(Grail::At(castle)) = &self.grail { castle.clone() } else { String::new() };
        for _ in 0..20 {
            castle = self.site(&Site::Royal)?;
            if castle != before {
                break;
            }
        }
        self.say(format!("The Grail is gone to {castle}"));
        self.remember(Weight::Notable);
        (self.grail, self.met) = (Some(Grail::At(castle)), met);
        Ok(())
    }

    pub fn drop_grail(&mut self) {
        if self.bears_grail(self.who) {
            self.then([LoseGrail]);
        }
    }
}
