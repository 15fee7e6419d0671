//! Castle Encounters, knights' own castles, and exile.

use super::prelude::*;
use crate::games::camelot::state::realm::Castle;

impl Camelot {
    pub fn is_friendly(&self, knight: &Knight, castle: &str) -> bool {
        let lady = knight.lady.iter().filter(|_| !knight.has(Mark::Outlawed));
        let lieges = knight.lord.iter().chain(lady).filter_map(|liege| self.castle_of(liege));
        let own = lieges.into_iter().any(|seat| seat == castle) || knight.friendly.contains(castle);
        match self.castle(castle).and_then(|castle| castle.holder) {
            Some(holder) => holder == knight.id,
            None => {
                own || (castle == CARBONEK && knight.has(Mark::Quester))
                    || (castle == CAMELOT && knight.has(Mark::Awaited))
            }
        }
    }

    /// What the knight's titles and curses add to a castle's or a king's reaction. `ambassador` is what that title is
    /// worth here.
    pub fn repute(knight: &Knight, ambassador: i32) -> [Modifier; 2] {
        [
            (ambassador * i32::from(knight.has(Mark::Ambassador)), "an ambassador"),
            (-i32::from(knight.has(Mark::Branded)), "the mark of the knave"),
        ]
    }

    /// Takes off the map the castles that no longer matter to anyone.
    pub fn clear_castles(&mut self) {
        let matters = |castle: &Castle, knight: &Knight| {
            let mut named =
                [&knight.at, &knight.came_from].into_iter().chain(&knight.goal).chain(&knight.friendly);
            let bound = knight.errands.iter().any(|errand| errand.site == castle.name);
            bound || knight.serves(&castle.owner.name) || named.any(|place| *place == castle.name)
        };
        let knights = &self.knights;
        self.castles.retain(|castle| {
            castle.area.is_none()
                || castle.holder.is_some()
                || knights.iter().any(|knight| matters(castle, knight))
        });
    }
}

impl Run<'_> {
    /// Whether the castle where the party is will let it in as a friend. Camelot does so only for the leader's sake.
    pub fn is_expected(&self) -> bool {
        let me = self.me();
        self.members(me.id)
            .any(|knight| self.is_friendly(knight, &me.at) && (me.at != CAMELOT || knight.id == me.id))
    }

    pub fn knock(&mut self) -> Flow {
        let me = self.me().clone();
        let invited = !self.errands_here(|errand| errand.plan().approach == Approach::Welcome).is_empty();
        let holder = self.castle(&me.at).and_then(|castle| castle.holder).map(|id| self.knight(id).clone());
        if me.has(Mark::Admitted) || invited || self.is_expected() {
            self.admit(false);
        } else if let Some(holder) = holder {
            let question = format!("{} is at the gate. Let him in?", me.name);
            match holder.at == me.at
                && !holder.computer
                && self.being(holder.id, |run| run.agrees(question))?
            {
                true => self.admit(false),
                false => self.say(format!("The gate of {} stays shut", holder.name)),
            }
        } else {
            let persistence = (self.persist("castle"), "persistence");
            self.roll_on("castle", &[&[persistence][..], &Camelot::repute(&me, 3)].concat())?;
        }
        Ok(())
    }

    /// Lets the knight's party into the castle, and equips it. If the welcome is `lasting` the castle becomes
    /// friendly, except for Camelot, whose friendship only Arthur can give.
    pub fn admit(&mut self, lasting: bool) {
        let at = self.me().at.clone();
        if self.terrain(&at) != Terrain::Castle || self.me().is_confined() {
            return;
        }
        let fleeting = self.me().errands.iter().any(|errand| errand.site == at && errand.plan().fleeting);
        if lasting && !fleeting && at != CAMELOT {
            self.my().friendly.insert(at);
        }
        for id in self.party(self.who) {
            self.knight_mut(id).set(Mark::Admitted, 1);
            self.being(id, |run| run.equip(false));
        }
    }

    /// Queues what follows once the party is inside a castle: a knave's judgement, the Grail's homecoming, Arthur's
    /// promise and any errands.
    pub fn received(&mut self) {
        for knight in
            self.members(self.who).filter(|knight| knight.has(Mark::Admitted)).cloned().collect::<Vec<_>>()
        {
            self.knight_mut(knight.id).raise(
                Mark::SawCarbonek,
                i32::from(
                    knight.at == CARBONEK && knight.has(Mark::Quester) && !knight.has(Mark::SawCarbonek),
                ),
            );
            self.then_for(knight.id, knight.has(Mark::Unjudged).then_some(Judge));
            // How to win as a Knave: a knave wins only by villainy, so bringing the Grail does nothing for him.
            if knight.at == CAMELOT && self.bears_grail(knight.id) && !knight.has(Mark::Knave) {
                return self.being(knight.id, |run| run.win("sets the Grail before Arthur"));
            }
            if knight.at == CAMELOT {
                self.knight_mut(knight.id).take(Mark::Awaited);
                self.then_for(knight.id, knight.has(Mark::Promised).then_some(Grant));
            }
            // Requests: a lord whose adventure for a castle came to nothing sets another.
            let lord = knight.lord.clone().filter(|lord| self.castle_of(lord).as_ref() == Some(&knight.at));
            if let Some(lord) = lord
                && self.knight_mut(knight.id).take(Mark::FiefOwed)
            {
                self.halt();
                let told = Say("{m} gives {k} another chance to earn a castle".to_owned());
                self.then_for(knight.id, [Greet(vec![lord]), told, Adventure(Source::Fief)]);
            }
            if knight.at == CAMELOT && knight.has(Mark::Promised) {
                self.halt();
            }
        }
        if self.me().has(Mark::Admitted) {
            let frames = self.errands_here(|errand| errand.plan().approach != Approach::Arrive);
            self.then_frames(frames);
        }
    }

    pub fn open_home(&mut self) -> Flow {
        let home = self.home_of(&self.them())?;
        self.say(format!("{home} will be friendly to {}", self.me().name));
        self.my().friendly.insert(home);
        Ok(())
    }

    pub fn outlaw(&mut self) -> Flow {
        let me = self.me().clone();
        let seat = me.lord.as_ref().and_then(|lord| self.castle_of(lord));
        let hers =
            me.lady.as_ref().and_then(|lady| self.castle_of(lady)).filter(|hers| self.is_friendly(&me, hers));
        let castles: Vec<(Opt, String)> = me
            .friendly
            .iter()
            .filter(|name| Some(*name) != hers.as_ref())
            .chain(&hers)
            .filter(|name| Some(*name) != seat.as_ref() && self.holdings(me.id).all(|own| own.name != **name))
            .map(|name| (Opt::new(name, name), name.clone()))
            .collect();
        if castles.is_empty() {
            self.then([Step::roll("message")]);
            return Ok(());
        }
        let castle = self.choose(Topic::Other, "Which castle has outlawed him?", castles)?;
        self.my().friendly.remove(&castle);
        if hers.as_ref() == Some(&castle) {
            self.my().set(Mark::Outlawed, 1);
        }
        self.tell(format!("is outlawed from {castle}"));
        Ok(())
    }

    /// The knight storms the castle where he is. A player's castle is held by its guards, Camelot by 2 to 12 knights,
    /// and another by 1 to 6.
    pub fn storm(&mut self) -> Flow {
        let at = self.me().at.clone();
        self.my().set(Mark::Stormed, 1);
        self.tell(format!("storms {at}"));
        match self.castle(&at).filter(|castle| castle.holder.is_some()) {
            Some(castle) => self.foes = Some(castle.guards.clone()),
            None if self.castle(&at).is_some_and(|castle| castle.owner.is_lady()) && self.errand == 0 => {
                self.call_up(&Sort::Knight, Count::D(2), true)?
            }
            None => self.call_up(&Sort::Garrison, Count::Sum(1 + usize::from(at == CAMELOT), 0), true)?,
        }
        let posted =
            self.castle(&at).filter(|castle| castle.holder.is_none()).map(|castle| castle.guards.clone());
        self.foes.get_or_insert_default().extend(posted.unwrap_or_default());
        self.then([Fight(vec![Term::Jail])]);
        Ok(())
    }

    /// The knight's lord grants him a castle in the lord's own land.
    pub fn enfeoff(&mut self) -> Flow {
        let (me, atlas) = (self.me().clone(), self.atlas());
        let Some(land) = me
            .lord
            .as_ref()
            .and_then(|lord| self.castle_of(lord))
            .and_then(|seat| atlas.land(self.mapped(&seat)))
        else {
            return Ok(());
        };
        let (area, guards) = (
            self.wilds(land)?,
            self.draw(if me.is_arthurian() { &Sort::Arthurian } else { &Sort::Common }, 1)?,
        );
        let name = self.build(me.being(), area.clone());
        self.castle_mut(&name)
            .into_iter()
            .for_each(|castle| (castle.holder, castle.guards) = (Some(me.id), guards.clone()));
        self.tell(format!("is granted a castle in {area}"));
        Ok(())
    }

    /// The knight loses those of his castles that pass `fit`, and their prisoners go free.
    pub fn forfeit_castles(&mut self, fit: impl Fn(&Castle) -> bool) {
        let lost: Vec<String> =
            self.holdings(self.who).filter(|castle| fit(castle)).map(|castle| castle.name.clone()).collect();
        for name in lost {
            self.tell(format!("loses {name}"));
            self.castle_mut(&name).into_iter().for_each(|castle| {
                *castle = Castle {
                    name: name.clone(),
                    area: castle.area.clone(),
                    owner: castle.owner.clone(),
                    ..Castle::default()
                }
            });
            for knight in self.knights.iter_mut().filter(|knight| knight.at == name) {
                knight.take(Mark::Guarding);
                if knight.take(Mark::Prison) {
                    knight.unstash();
                }
            }
            let me = self.my();
            me.errands.retain(|errand| errand.site != name || errand.plan().site != Site::OwnCastle);
            me.take(Mark::Sheltered);
            me.take(Mark::Siege);
        }
    }

    pub fn stand_guard(&mut self) -> Flow {
        let me = self.me().clone();
        let ways = vec![
            (Opt::new("stay", "Keep his post"), false),
            (Opt::new("leave", "Break his word, for −12 VP"), true),
        ];
        if self.choose(Topic::Other, format!("{} is on guard at {}.", me.name, me.at), ways)? {
            self.then([Set(Mark::Guarding, 0), Gain(0, -12), Act]);
            return Ok(());
        }
        let guards = self.castle(&me.at).map_or(0, |castle| castle.guards.len() as i32) + 1;
        let value = if matches!(self.terrain(&self.around(&me.at)), Terrain::Forest | Terrain::River) {
            1
        } else {
            guards.min(5)
        };
        let met = self.dice(1, &format!("for an encounter, on {value} or less"))? <= value;
        self.then(met.then_some(Encounter));
        Ok(())
    }

    /// Exiles the knight from the land in which `place` lies or, if `logres` is set, from all of Logres.
    pub fn exile(&mut self, place: &str, logres: bool) {
        let atlas = self.atlas();
        let beside = || {
            atlas
                .links(self.mapped(place))
                .find_map(|link| self.land(link))
                .filter(|_| self.terrain(&self.around(place)).is_wild())
        };
        let lands: Vec<String> = match logres {
            true => {
                atlas.lands.iter().filter(|land| land.king.is_none()).map(|land| land.name.clone()).collect()
            }
            false => Vec::from_iter(self.land(place).or_else(beside)),
        };
        if !lands.is_empty() {
            self.tell(format!("is exiled from {}", listed(&lands, "and")));
        }
        let inside = self.land(&self.me().at).is_some_and(|land| lands.contains(&land));
        self.then(inside.then(|| Charge("exile".to_owned())));
        self.my().exiles.extend(lands);
    }

    /// Ends the knight's exile from the land where he is, once he has paid the penalty for staying.
    pub fn repeal(&mut self) {
        let land = self.land(&self.me().at).unwrap_or_default();
        self.my().exiles.remove(&land);
    }

    /// Charges the knight for entering a land from which he is exiled. This ends the exile, unless he cannot pay in
    /// full.
    pub fn trespass(&mut self, land: &str) {
        if !self.me().exiles.contains(land) || self.me().has(Mark::Mad) {
            return;
        }
        let (writ, can_pay) = (self.my().take(Mark::FreePassage), self.me().vp > 12);
        self.tell(format!(
            "{} his exile from {land}",
            if writ { "shows a writ that ends" } else { "breaks" }
        ));
        self.gain(0, if writ { 0 } else { -12 });
        if writ || can_pay {
            self.my().exiles.remove(land);
        }
    }
}
