//! Combat Events, and Replacing Equipment.

use super::arms::Method;
use crate::games::camelot::rules::prelude::*;
use crate::games::camelot::state::step::{Mishap, Side};

impl Run<'_> {
    /// Rolls a combat event. The chart speaks of one player's knight and his foe, so between two players a die first
    /// decides which is which.
    pub fn event(&mut self) -> Flow {
        let Some([own, foe]) = self.both_arms().map(|both| both.map(|arms| arms.being)) else {
            return Ok(());
        };
        let flipped = foe.player.is_some()
            && (own.player.is_none() || self.dice(1, "for whom it befalls, the challenger on 1 to 3")? > 3);
        let duel = &mut self.fray().duel;
        (duel.flipped, duel.shaken) = (flipped, true);
        self.reconsider();
        self.roll_on("combat event", &[])
    }

    /// Something has changed, so the players are asked again.
    fn reconsider(&mut self) {
        self.fray().duel.stances.iter_mut().for_each(|stance| stance.straight = false);
    }

    fn actual(&mut self, side: Side) -> Side {
        if self.fray().duel.flipped { side.other() } else { side }
    }

    /// The player's knight whom the combat event befalls.
    fn subject(&mut self) -> Option<Id> {
        let side = self.actual(Side::Own);
        self.fray().front(side)?.being.player
    }

    /// A side's first fighter loses an item, and a player's knight may get the spare from his dwarf. A magic item
    /// loses a point of its strength instead.
    pub(super) fn shatter(&mut self, side: Side, item: Item) -> Flow {
        let Some(being) = self.fray().front(side).map(|fighter| fighter.being.clone()) else { return Ok(()) };
        let (word, marvel) = (item.word(), being.player.map_or(0, |id| self.knight(id).mark(item.marvel())));
        self.reconsider();
        if let Some(id) = being.player.filter(|_| marvel > i32::from(item == Item::Horse)) {
            self.knight_mut(id).raise(item.marvel(), -i32::from(item != Item::Lance));
            self.say(format!("{}'s wondrous {word} takes the blow, and holds", being.name));
            return Ok(());
        }
        self.say(format!(
            "{}'s {word} {}",
            being.name,
            if item == Item::Horse { "is killed" } else { "breaks" }
        ));
        let fighter = &mut self.fray().sides[side as usize][0];
        fighter.gear.remove(&item);
        let mounted = fighter.mounted;
        fighter.mounted &= item != Item::Horse;
        let Some(id) = being.player else { return Ok(()) };
        self.being(id, |run| run.lose(item));
        let spare = self.knight(id).dwarf.as_ref().is_some_and(|dwarf| dwarf.spares.contains(&item));
        if spare && self.battle_luck(id, &format!("to get the spare {word} from his dwarf"))? {
            let knight = self.knight_mut(id);
            knight.dwarf.iter_mut().for_each(|dwarf| _ = dwarf.spares.remove(&item));
            knight.gear.insert(item);
            self.fray().sides[side as usize][0].mounted = mounted;
        }
        Ok(())
    }

    /// Unknightly foes ignore events, but a highwayman can lose his shield and a mounted brigand his horse.
    pub fn mishap(&mut self, side: Side, mishap: Mishap) -> Flow {
        let side = self.actual(side);
        let (Some(arms), Some(fighter)) = (self.arms(side, None), self.fray().front(side).cloned()) else {
            return Ok(());
        };
        let (kind, gear) = (fighter.being.kind, self.gear_of(&fighter));
        let riding = arms.method > Some(Method::Foot)
            || (fighter.mounted && (kind == Kind::Brigand || arms.method == Some(Method::Unarmed)));
        let attacked_horse = side == Side::Own
            && self.fray().has(Term::Steed)
            && gear.contains(&Item::Horse)
            && fighter.being.player.is_some();
        match mishap {
            Mishap::ShieldBroken if gear.contains(&Item::Shield) => self.shatter(side, Item::Shield),
            Mishap::WeaponBroken if arms.method == Some(Method::Lance) => {
                let unbreakable = fighter.being.player.is_some_and(|id| self.knight(id).has(Mark::TrueLance));
                self.shatter(side, Item::Lance)?;
                if self.is_decided(!unbreakable) {
                    self.end_duel();
                }
                Ok(())
            }
            Mishap::WeaponBroken if arms.method > Some(Method::Unarmed) => self.shatter(side, Item::Sword),
            Mishap::HorseKilled if riding || attacked_horse => {
                self.fray().steed = 0;
                self.shatter(side, Item::Horse)
            }
            Mishap::Unhorsed if riding => self.unhorse(side, &fighter.being),
            _ => {
                self.say("Nothing comes of it");
                Ok(())
            }
        }
    }

    /// Superior Knights: one with 50 CP more keeps his seat, and breaks the lance or else takes a wound.
    fn unhorse(&mut self, side: Side, being: &Being) -> Flow {
        let Some(foe) = self.arms(side.other(), None) else { return Ok(()) };
        if self.plays(Rule::Superior)
            && being.is_knightly()
            && foe.being.is_knightly()
            && being.cp >= foe.being.cp + 50
        {
            self.say(format!("{} is too good a rider to be thrown", being.name));
            if foe.method == Some(Method::Lance) {
                return self.shatter(side.other(), Item::Lance);
            }
            self.say(format!("{} takes a wound for it", being.name));
            match being.player {
                Some(id) => self.knight_mut(id).wounds += 1,
                None => self.fray().sides[side as usize][0].wounds += 1,
            }
            if self.arms(side, None).is_some_and(|arms| arms.left <= 0) {
                self.fell(side);
                self.end_duel();
            }
            return Ok(());
        }
        self.say(format!("{} is unhorsed", being.name));
        let remounts = being.player.map_or(Ok(false), |id| self.battle_luck(id, "to mount again"))?;
        self.fray().sides[side as usize][0].mounted = remounts;
        Ok(())
    }

    /// An event has ended the duel, so its next orders are not needed.
    fn end_duel(&mut self) {
        self.steps.retain(|frame| !matches!(frame.step, Orders(_)));
        self.then([Engage]);
    }

    pub fn desert(&mut self) -> Flow {
        let Some(id) = self.subject() else { return Ok(()) };
        let before: Vec<Being> = self.knight(id).following().cloned().collect();
        self.say(format!("{}'s party loses heart", self.knight(id).name));
        self.being(id, |run| {
            run.lose_dwarf();
            run.send_away(|knight| &mut knight.men);
            run.poll_comrades(&[], usize::MAX, false)
        })?;
        let after: Vec<Being> = self.knight(id).following().cloned().collect();
        self.fray().sides.iter_mut().for_each(|line| {
            line.retain(|fighter| !before.contains(&fighter.being) || after.contains(&fighter.being))
        });
        Ok(())
    }

    /// Lets a player's knight offer to break off the fight. If the foe agrees, awards are as for a challenge and
    /// nobody is given a fate.
    pub fn parley(&mut self) -> Flow {
        let (side, subject) = (self.actual(Side::Own), self.subject());
        let foe =
            self.fray().front(side.other()).map(|fighter| fighter.being.clone()).filter(Being::is_knightly);
        let (Some(id), Some(foe)) = (subject.filter(|id| !self.knight(*id).has(Mark::Mad)), foe) else {
            self.say("Nothing comes of it");
            return Ok(());
        };
        let ways = vec![
            (Opt { chance: self.prospects(side, None), ..Opt::new("fight", "Fight on") }, false),
            (Opt::new("offer", "Offer to break off"), true),
        ];
        let agreed = self.being(id, |run| run.choose(Topic::Other, "Both draw breath.", ways))?
            && match foe.player {
                Some(rival) => {
                    self.being(rival, |run| run.agrees(format!("{}: break off the fight?", foe.name)))?
                }
                None => self.check(&foe, &[], ["lowers his weapon", "will not stop"])?,
            };
        if !agreed {
            return Ok(());
        }
        let combat = self.fray();
        let lead = combat.duel.stances[0].dealt - combat.duel.stances[1].dealt;
        combat.parted = true;
        if lead != 0 {
            self.award(if lead > 0 { Side::Foe } else { Side::Own });
        }
        let mut hostile = Vec::new();
        for fighter in std::mem::take(&mut self.fray().sides[1])
            .into_iter()
            .skip(1)
            .filter(|_| foe.player.is_none() && side == Side::Own)
        {
            if !self.check(&fighter.being, &[], ["stands down too", "fights on"])? {
                hostile.push(fighter);
            }
        }
        let combat = self.fray();
        combat.sides[1] = hostile;
        combat.terms.push(Term::Sparing);
        combat.terms.push(Term::Harmless);
        self.end_duel();
        Ok(())
    }

    /// A knight is drawn and joins the player's side. He stays afterwards as a comrade, unless an oath forbids it.
    pub fn reinforce(&mut self) -> Flow {
        let (side, Some(id)) = (self.actual(Side::Own), self.subject()) else { return Ok(()) };
        let knight = self.draw_one(&Sort::Knight)?;
        self.say(format!("{} rides up to help", knight.billing()));
        let terms = self.fray().terms.clone();
        if ![Term::Challenge, Term::Alone].iter().any(|term| terms.contains(term)) {
            let fighter = self.fighter(knight.clone(), self.is_afoot(&terms), None);
            self.fray().sides[side as usize].push(fighter);
        }
        if !self.knight(id).has(Mark::TravelAlone) && !self.knight(id).is_confined() {
            self.being(id, |run| run.take_comrades(vec![knight]));
        }
        Ok(())
    }
}
