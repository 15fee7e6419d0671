//! Setup: the castles, the starting player, and a new knight at the start or after a death.

use super::prelude::*;
use crate::games::camelot::state::deeds::tally;
use crate::games::camelot::state::realm::{Castle, Grail};

impl Run<'_> {
    pub fn set_up(&mut self) -> Flow {
        let (atlas, cards) = (self.atlas(), self.cards());
        let kings = atlas.lands.iter().map(|land| (land.castle.as_str(), land.king.as_deref()));
        for (name, king) in [(CAMELOT, Some(ARTHUR))].into_iter().chain(kings) {
            let owner =
                king.and_then(|king| cards.king(king)).map_or_else(|| self.draw_one(&Sort::Knight), Ok)?;
            self.castles.push(Castle { name: name.to_owned(), owner, ..Castle::default() });
        }
        self.grail = (self.goal() == Goal::Grail).then(|| Grail::At(CARBONEK.to_owned()));
        let mut rivals: Vec<Id> = self.knights.iter().map(|knight| knight.id).collect();
        rivals.iter().for_each(|id| self.then_for(*id, [Born]));
        while rivals.len() > 1 {
            let rolls = rivals
                .iter()
                .map(|id| self.being(*id, |run| run.dice(3, "for the first turn")))
                .collect::<Flow<Vec<i32>>>()?;
            let mut rolled = rolls.iter();
            rivals.retain(|_| rolled.next() == rolls.iter().max());
        }
        self.first = rivals[0];
        Ok(())
    }

    pub fn born(&mut self) -> Flow {
        let (scenario, atlas) = (self.scenario.clone().unwrap_or_default(), self.atlas());
        self.met.clear();
        let home = match atlas.lands.iter().find(|land| Some(&land.name) == scenario.homeland.as_ref()) {
            Some(land) => land.castle.clone(),
            None if scenario.arthurian => CAMELOT.to_owned(),
            None => self.roll_land_for(Some(self.who))?.castle,
        };
        let seat = if scenario.arthurian { CAMELOT } else { &home }.to_owned();
        let (old, lord) = (self.me().clone(), self.castle(&seat).map(|castle| castle.owner.clone()));
        let mut knight = Knight {
            cp: scenario.cp,
            vp: scenario.vp,
            gear: scenario.gear,
            at: home.clone(),
            came_from: home.clone(),
            friendly: [seat].into(),
            luck: old.luck.max(1),
            acted: old.acted,
            id: old.id,
            name: old.name.clone(),
            computer: old.computer,
            deeds: old.deeds.clone(),
            lord,
            home,
            ..Knight::default()
        };
        knight.set(Mark::Admitted, 1);
        knight.set(Mark::Knave, old.mark(Mark::Knave));
        knight.set(Mark::Quester, i32::from(scenario.arthurian && scenario.goal == Goal::Grail));
        let told = format!(
            "sets out from {}, in the service of {}",
            knight.home,
            knight.lord.clone().unwrap_or_default().name
        );
        *self.my() = knight;
        self.tell(told);
        Ok(())
    }

    /// Slain Player Knights: the rest of the knight's turn is void, and his player begins again with a new knight.
    pub fn die(&mut self) {
        let id = self.who;
        self.report("is slain, and a young knight takes up the name");
        self.occasion(OccasionKind::Death, format!("{} is slain", self.me().name), Weight::Fateful);
        tally(&mut self.my().deeds.deaths);
        self.drop_grail();
        self.part();
        self.forfeit_castles(|_| true);
        self.steps.retain(|frame| frame.who != id || matches!(frame.step, Turn | Dusk | RoundEnd));
        self.foes = None;
        self.then([Born]);
    }

    pub fn win(&mut self, deed: &str) {
        let (id, kind) = (self.who, self.me().has(Mark::Knave));
        if self.winners.iter().all(|won| self.knight(*won).has(Mark::Knave) != kind) {
            self.tell(format!("{deed}, and wins the game{}!", if kind { " among the knaves" } else { "" }));
            self.occasion(
                OccasionKind::Victory,
                format!("{} wins the game", self.me().name),
                Weight::Fateful,
            );
            self.part();
            self.forfeit_castles(|castle| castle.stormed);
            self.winners.push(id);
            self.steps.retain(|frame| frame.who != id || matches!(frame.step, Dusk | RoundEnd));
            // The knights play on after a knave has won, and still need the Grail.
            if kind {
                self.drop_grail();
            }
        }
    }
}
