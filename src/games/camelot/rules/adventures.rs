//! Determining an Adventure, on the terms of whoever gives it.

use super::prelude::*;
use crate::games::camelot::state::charts;

impl Run<'_> {
    /// Rolls an adventure's code, such as "5:3". Arthur adds 1 to each die. With the optional adventures, the first
    /// die is a d8.
    fn roll_adventure(&mut self, from_arthur: bool) -> Flow<String> {
        let (sides, plus) = (if self.plays(Rule::Adventures) { 8 } else { 6 }, i32::from(from_arthur));
        let first = (self.faces(1, sides, "for the adventure's first number")?[0] + plus).min(sides.into());
        let second = (self.dice(1, "for its second")? + plus).min(6);
        let paired = first == 7 || (first == 8 && second == 6);
        Ok(format!("{first}:{}", if paired { second - (1 - second % 2) } else { second }))
    }

    /// Whether this adventure does not suit the knight or its giver, and so is rolled again.
    fn is_unfit(&self, code: &str, source: Source, from_arthur: bool) -> bool {
        let (me, them, site) = (self.me(), self.them(), &charts::plan(code).site);
        let asked = matches!(source, Source::Asked | Source::Fief);
        let (lord, lady) =
            (asked && me.lord.as_ref() == Some(&them), asked && me.lady.as_ref() == Some(&them));
        let local = matches!(site, Site::Local | Site::LocalCastle(_) | Site::LocalRoyal);
        let royal_seat = self.castle(&me.at).is_some_and(|castle| castle.area.is_none());
        let has_lady = me.lady.as_ref().is_some_and(|lady| lady.name != MORGAN);
        match code {
            "1:1" if me.lady.is_some() => true,
            "1:6" if from_arthur => true,
            "2:2" if lord || royal_seat => true,
            "5:5" if lady => true,
            "5:6" => {
                // A castle's knights never share this one, but knights on the road may.
                let on_the_road = source == Source::Shared && self.terrain(&me.at) != Terrain::Castle;
                self.is_spent(code)
                    || !(on_the_road
                        || matches!(
                            source,
                            Source::Heard | Source::Asked | Source::Prophecy | Source::Arthur
                        ))
            }
            "6:5" if (lord && !has_lady) || (me.lord.is_none() && (lady || !has_lady)) => true,
            "8:5" if !from_arthur => true,
            _ if source == Source::Led => !local && !matches!(site, Site::Wilds | Site::NewCastle(_)),
            _ => source == Source::Parole && local,
        }
    }

    pub fn adventure(&mut self, source: Source) -> Flow {
        if source == Source::Prophecy && self.bears_grail(self.who) {
            self.say("No prophecy touches the Grail's bearer");
            return Ok(());
        }
        let from_arthur = source == Source::Arthur
            || (matches!(source, Source::Asked | Source::Fief) && self.them().name == ARTHUR);
        let mut code = self.roll_adventure(from_arthur)?;
        while self.is_unfit(&code, source, from_arthur) {
            code = self.roll_adventure(from_arthur)?;
        }
        self.give_adventure(&code, source)?;
        if from_arthur && self.me().men.is_empty() {
            self.then([Meet(Sort::Arthurian), Enlist]);
        }
        Ok(())
    }

    pub fn give_adventure(&mut self, code: &str, source: Source) -> Flow {
        let (plan, them) = (charts::plan(code), self.them());
        if plan.gathers.is_some() {
            return self.proclaim(code);
        }
        if let Some(errand) = self
            .my()
            .errands
            .iter_mut()
            .find(|errand| source == Source::Prophecy && errand.code.as_deref() == Some(code))
        {
            (errand.bond, errand.begun) = (Bond::Standing, true);
            self.say(format!("It is the very errand that {} has in hand, {}", self.me().name, plan.aim()));
            return Ok(());
        }
        let site = match &plan.site {
            Site::Wilds if source == Source::Led => Site::Local,
            Site::NewCastle(owner) if source == Source::Led => Site::LocalCastle(owner.clone()),
            Site::Liege if source == Source::Asked && self.me().lady.as_ref() == Some(&them) => Site::Lord,
            site => site.clone(),
        };
        if plan.summons {
            let castle = self.site(&site)?;
            if !self.repeats_summons(&castle) {
                return Ok(());
            }
        }
        self.assign(code, &site)?;
        let merit = self.me().petition != Some(Request::Adventure);
        let (bond, then) = match source {
            Source::Prophecy | Source::Parole => (Bond::Standing, Vec::new()),
            Source::Fate | Source::Company => (Bond::Sworn(12), Vec::new()),
            Source::Arthur => (Bond::Strict, vec![Set(Mark::Awaited, 1), Raise(Mark::Merit, merit.into())]),
            Source::Fief => (Bond::Free, vec![Enfeoff]),
            Source::Repentance => (Bond::Free, vec![Redeem]),
            _ => (Bond::Free, Vec::new()),
        };
        let grace = i32::from(match source {
            Source::Asked | Source::Fief => them.name != ARTHUR,
            Source::Shared | Source::Repentance => true,
            _ => false,
        });
        let unpaid = matches!(source, Source::Parole | Source::Company);
        self.amend_errand(|errand| *errand = Errand { source, bond, then, grace, unpaid, ..errand.clone() });
        if matches!(bond, Bond::Standing | Bond::Strict) {
            self.accept()
        } else {
            self.then([Consider])
        }
        Ok(())
    }

    /// Gives the knight one of Arthur's tasks, which he may not refuse.
    pub fn task(&mut self, plan: &str, reward: Steps) -> Flow {
        self.charge(plan)?;
        let then = [vec![Set(Mark::Awaited, 1)], reward].concat();
        self.amend_errand(|errand| {
            (errand.source, errand.bond, errand.then) = (Source::Arthur, Bond::Strict, then)
        });
        self.accept();
        Ok(())
    }
}
