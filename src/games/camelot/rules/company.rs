//! Comrades and companions: how they join, and when they leave.

use super::prelude::*;
use crate::games::camelot::state::cards::roll_call;
use crate::games::camelot::state::knight::Dwarf;

/// Values of `Mark::Routed`: he fell but his side won, his side lost, he fled, or he lost a challenge.
pub const FELLED: i32 = 1;
pub const BEATEN: i32 = 2;
pub const SHAMED: i32 = 3;
pub const OUTDONE: i32 = 4;

impl Run<'_> {
    /// Whether the knight takes somebody along. He does so without a question, unless `ask` is set or he has sworn to
    /// travel alone.
    fn welcomes(&mut self, whom: &str, ask: bool) -> Flow<bool> {
        let ways = vec![
            (Opt::new("yes", "Yes").breaks(Mark::TravelAlone, true), true),
            (Opt::new("no", "No"), false),
        ];
        Ok(!(ask || self.me().has(Mark::TravelAlone))
            || self.choose(Topic::Proposal(Matter::Follower), format!("Take {whom} along?"), ways)?)
    }

    pub fn take_comrades(&mut self, party: Vec<Being>) {
        let me = self.my();
        let party: Vec<Being> = party
            .into_iter()
            .filter(|being| being.player.is_none() && !me.following().any(|old| old.name == being.name))
            .collect();
        me.hosts.retain(|host| !party.contains(host));
        me.raise(Mark::Newcomers, party.len() as i32);
        if !party.is_empty() {
            let told = format!("is joined by {}", roll_call(&party));
            me.comrades.extend(party);
            self.tell(told);
        }
    }

    /// Comrade and Companion Retention: the knight lets one of his comrades go.
    pub fn farewell(&mut self) -> Flow {
        let comrades = self.me().comrades.iter().enumerate();
        let ways = comrades.map(|(place, one)| (Opt::new(&one.name, one.billing()), Some(place))).collect();
        if let Some(place) = self.choose(Topic::Other, "Whom does he let go?", ways)? {
            let comrade = self.my().comrades.remove(place);
            self.tell(format!("bids farewell to {}", comrade.name));
        }
        Ok(())
    }

    /// The party met become the knight's comrades. Unless `ask` is set, only an oath lets him refuse.
    pub fn join(&mut self, ask: bool) -> Flow {
        if self.welcomes(&roll_call(&self.met), ask)? {
            self.take_comrades(self.met.clone());
        }
        Ok(())
    }

    /// The party met become the knight's men-at-arms if he has none, and otherwise his comrades.
    pub fn enlist(&mut self) -> Flow {
        let party = self.met.clone();
        match self.welcomes(&roll_call(&party), false)? {
            true if self.me().men.is_empty() => {
                let rank = if party.len() == 1 { "man-at-arms" } else { "men-at-arms" };
                self.report(format!("takes {} as his {rank}", roll_call(&party)));
                self.my().men = party;
            }
            true => self.take_comrades(party),
            false => {}
        }
        Ok(())
    }

    pub fn adopt(&mut self) -> Flow {
        let animal = self.them();
        if self.welcomes(&animal.name, false)? {
            self.report(format!("takes {} as his mascot", animal.billing()));
            self.my().mascot = Some(animal);
        }
        Ok(())
    }

    pub fn hire(&mut self, arthurian: bool) -> Flow {
        if (arthurian || self.me().dwarf.is_none()) && self.welcomes("the dwarf", false)? {
            self.tell(if arthurian { "gains a faithful dwarf" } else { "gains a dwarf" });
            self.my().hosts.retain(|host| host.kind != Kind::Dwarf);
            self.my().dwarf =
                Some(Dwarf { arthurian, spares: if arthurian { full_gear() } else { Default::default() } });
        }
        Ok(())
    }

    /// Gives back a lost mascot or faithful dwarf when the knight next meets one of its kind. Returns whether that
    /// has happened.
    pub fn reunites(&mut self, them: &Being) -> bool {
        let me = self.my();
        let found = match them.kind {
            _ if me.has(Mark::Beast) => return false,
            Kind::Animal if me.mascot.is_none() && me.stray.is_some() => {
                me.mascot = me.stray.take();
                "mascot"
            }
            Kind::Dwarf if me.take(Mark::DwarfLost) => {
                me.dwarf.get_or_insert_default().arthurian = true;
                "faithful dwarf"
            }
            _ => return false,
        };
        self.say(format!("It is {}'s lost {found}", self.me().name));
        true
    }

    /// The knight's dwarf runs off, and leaves the spare gear behind. A faithful dwarf stays.
    pub fn lose_dwarf(&mut self) {
        if let Some(mut dwarf) = self.my().dwarf.take_if(|dwarf| !dwarf.arthurian) {
            self.my().gear.append(&mut dwarf.spares);
            self.tell("is deserted by his dwarf");
        }
    }

    pub fn send_away(&mut self, whom: fn(&mut Knight) -> &mut Vec<Being>) {
        let gone = std::mem::take(whom(self.my()));
        if !gone.is_empty() {
            let names = listed(gone.iter().map(|being| &being.name), "and");
            let verb = if gone.len() == 1 { "leaves" } else { "leave" };
            self.say(format!("{names} {verb} {}'s company", self.me().name));
            self.rank(Told::Aside);
        }
    }

    /// All the knight's followers leave him, except a mascot. A faithful dwarf is only lost, and can be met again.
    pub fn scatter(&mut self) {
        self.lose_charges();
        self.send_away(|knight| &mut knight.men);
        self.send_away(|knight| &mut knight.comrades);
        self.my().band.clear();
        self.lose_dwarf();
        if self.my().dwarf.take().is_some() {
            self.my().set(Mark::DwarfLost, 1);
        }
    }

    /// Tests whether the knight's first `tested` comrades stay. Each stays on a VL Check that is made `harder` or,
    /// with `by_luck`, on the knight's luck test.
    pub fn poll_comrades(&mut self, harder: &[Modifier], tested: usize, by_luck: bool) -> Flow {
        for comrade in self.me().comrades.clone().into_iter().take(tested) {
            let lucky = by_luck && self.luck(&format!("to keep {} with him", comrade.name), 0)?;
            if by_luck {
                self.rank(Told::Aside);
            }
            if !lucky && !self.check(&comrade, harder, ["stays with the party", "leaves the party"])? {
                self.my().comrades.retain(|other| *other != comrade);
            }
            self.rank(Told::Aside);
        }
        Ok(())
    }

    /// Decides which followers leave the knight after a defeat. Nobody can leave a ship, so at sea this waits until
    /// he lands.
    pub fn rout(&mut self) -> Flow {
        let how = self.me().mark(Mark::Routed);
        if how == 0 || self.me().aboard {
            return Ok(());
        }
        self.my().take(Mark::Routed);
        self.my().band.clear();
        if how == FELLED && self.plays(Rule::Loyalty) {
            if self.me().dwarf.as_ref().is_some_and(|dwarf| !dwarf.arthurian)
                && !self.luck("to keep his dwarf", 0)?
            {
                self.lose_dwarf();
            }
            for man in self.me().men.clone() {
                if !self.luck(&format!("to keep {} with him", man.name), 0)? {
                    self.my().men.retain(|other| *other != man);
                }
            }
        } else {
            self.lose_dwarf();
            self.send_away(|knight| &mut knight.men);
        }
        if how == OUTDONE {
            self.lose_charges();
        }
        if how >= SHAMED {
            self.send_away(|knight| &mut knight.comrades);
        }
        self.poll_comrades(&[(6, "the defeat")], usize::MAX, false)
    }

    /// Comrade and Companion Retention: tests, as the turn ends, which of the knight's comrades stay with him.
    pub fn retain(&mut self) -> Flow {
        self.rout()?;
        let me = self.me().clone();
        if me.aboard || me.has(Mark::Spellbound) {
            return Ok(());
        }
        if self.my().take(Mark::Parting) {
            return self.poll_comrades(&[(4, "restlessness")], usize::MAX, false);
        }
        let safe = me.has(Mark::Admitted) || self.is_in_shrine(&me);
        self.poll_comrades(
            &[(4, "restlessness")],
            if safe { 0 } else { me.comrades.len().saturating_sub(me.mark(Mark::Newcomers) as usize) },
            true,
        )
    }
}
