//! What the knight still needs for the goal, what an errand is worth to him, and so where he is bound.

use super::danger::Threat;
use super::*;
use crate::games::camelot::state::atlas::{SHRINES, TURN};

impl Mind<'_> {
    pub fn is_knave(self) -> bool {
        self.me.has(Mark::Knave)
    }

    /// Whether he has the CP that the goal needs.
    pub fn is_strong(self) -> bool {
        match self.game.goal() {
            Goal::Levels { wl, .. } => self.me.sound_wl() >= wl,
            _ => self.me.is_arthurian() || self.me.cp >= 100,
        }
    }

    /// Whether he has the virtue that the goal needs, with a margin for the tests on the way.
    pub fn is_virtuous(self) -> bool {
        let Self { game, me } = self;
        match game.goal() {
            Goal::Levels { vl, .. } => me.vl() <= vl,
            _ if me.has(Mark::Quester) => me.vl() <= 2 || game.bears_grail(me.id),
            _ if me.is_arthurian() => true,
            _ if game.is_in_shrine(me) => me.vl() <= 3,
            _ if me.at == CAMELOT && me.has(Mark::Admitted) => me.vl() <= 5,
            _ => me.vl() <= 4,
        }
    }

    pub fn is_ready(self) -> bool {
        !self.is_knave() && self.is_strong() && self.is_virtuous()
    }

    /// Whether he should ask for his seat before anything else. He does if Arthur would hear him, and either he is at
    /// Camelot or more virtue would be of little use.
    fn is_due_at_court(self) -> bool {
        let Self { game, me } = self;
        let may_ask = self.is_ready()
            && !me.is_arthurian()
            && !matches!(game.goal(), Goal::Levels { .. })
            && self.prophecy().is_none()
            && !(me.has(Mark::KeepOaths) && me.has(Mark::KeepLord));
        may_ask
            && (me.at == CAMELOT || me.vl() <= 2)
            && !self.is_exiled(CAMELOT)
            && game.castle(CAMELOT).is_some_and(|castle| castle.holder.is_none())
            && game.castles.iter().flat_map(|castle| &castle.prisoners).all(|held| held.name != ARTHUR)
    }

    /// Whether he could drop an errand, and still be as virtuous as he wants to be before Arthur.
    fn can_spare(self, errand: &Errand) -> bool {
        let oaths = 12 * self.game.oaths_at_stake(self.me, errand).len() as i32;
        let cost = match errand.bond {
            Bond::Strict => return false,
            Bond::Standing => 0,
            Bond::Free => oaths,
            Bond::Sworn(cost) => cost + oaths,
        };
        cost == 0 || 3 * (self.me.vp - cost) >= self.me.cp
    }

    /// Whether he lacks gear that he should not fight without.
    pub fn is_in_want(self) -> bool {
        let me = self.me;
        let lacks = |item: Item| !me.gear.contains(&item);
        let bare = if self.is_ready() { lacks(Item::Horse) } else { me.gear.len() < 4 };
        (lacks(Item::Sword) || (me.lord.is_some() && bare)) && !me.has(Mark::Beast)
    }

    /// Whether he has no errand that would end if he turned aside.
    pub fn is_free(self) -> bool {
        self.me.errands.iter().all(|errand| errand.bond == Bond::Standing)
    }

    /// Whether he means to win Arthur's regard before he can ask for a seat. Each task that Arthur sets pays points,
    /// and adds to every later roll on his chart.
    pub fn is_courtier(self) -> bool {
        let me = self.me;
        !self.is_knave()
            && !matches!(self.game.goal(), Goal::Levels { .. })
            && me.lord.is_some()
            && me.cp >= 50
            && !me.has(Mark::TravelAlone)
            && !self.is_exiled(CAMELOT)
    }

    /// The computer could repeat a failing plan for ever. In a long game, wandering off for a few rounds in every
    /// fifty breaks such a loop.
    pub fn is_restless(self) -> bool {
        self.game.round > 150 && self.game.round % 50 >= 44
    }

    pub fn is_exiled(self, place: &str) -> bool {
        !self.me.exiles.is_empty() && self.game.land(place).is_some_and(|land| self.me.exiles.contains(&land))
    }

    pub fn distance(self, place: &str) -> i32 {
        self.game.distance(&self.me.at, self.me.aboard, place).unwrap_or(999)
    }

    /// What an award is worth to him, in points. CP beyond his need only make his virtue level worse.
    fn worth(self, cp: i32, vp: i32) -> f64 {
        let me = self.me;
        if self.is_knave() {
            return f64::from(cp);
        }
        let wanted = match self.game.goal() {
            _ if self.is_strong() => 0,
            Goal::Levels { .. } => cp,
            _ => cp.min(100 - me.cp),
        };
        let virtue = match () {
            () if self.is_strong() && !self.is_virtuous() => 1.5,
            () if 3 * me.vp < me.cp.max(100) + 20 => 0.9,
            () => 0.3,
        };
        f64::from(wanted) + virtue * (f64::from(vp) - f64::from(cp - wanted) / 3.0)
    }

    /// The points that he expects from an errand, less its risks and what he could earn in the turns that it takes.
    pub fn profit(self, errand: &Errand) -> f64 {
        let Self { game, me } = self;
        let (plan, turns) = (errand.plan(), game.turns_to(me, &errand.site));
        let threat = Threat::of(&plan.arrival);
        let mut chance = self.odds(threat);
        let (mut cp, mut vp) = (errand.cp, errand.vp + if plan.escort { turns + 1 } else { 0 });
        cp += if plan.spoils { threat.wl } else { 0 };
        let risk = (1.0 - chance) * self.loss(threat);
        match errand.plan.as_str() {
            "2:6" | "3:1" | "4:6" => {
                let best = me.men.iter().map(|man| man.vl).fold(me.vl(), i32::min);
                chance *= 1.0 - (1.0 - super::chance(1, best)).powi(3);
            }
            "5:1" | "5:2" => chance = 0.7,
            "1:1" => (cp, chance) = (15, 0.4),
            "6:2" => vp = threat.wl,
            _ => {}
        }
        if plan.arrival.iter().any(|step| matches!(step, Tourney(..))) {
            // Even the first to fall has 6 CP for the joust and half the VP.
            cp = 10;
            vp = 8;
        }
        if errand.unpaid || plan.arrival.iter().any(|step| matches!(step, Faerie(_))) {
            chance = 0.0;
            vp = 0;
        }
        let consolation = if errand.code.is_some() && !threat.deadly { self.worth(0, vp / 2) } else { 0.0 };
        let gain = chance * self.worth(cp, vp) + (1.0 - chance) * consolation;
        let back = game.distance(&errand.site, false, CAMELOT).unwrap_or(0) - self.distance(CAMELOT);
        let out = if plan.walks { self.distance(&errand.site) } else { turns };
        let delay = (f64::from(out) + f64::from(back) / f64::from(TURN)).max(0.0) + 1.0;
        let seas =
            game.route(me, &errand.site).iter().filter(|leg| game.terrain(&leg.to) == Terrain::Sea).count();
        let voyage = seas as f64 * self.stake() / 6.0;
        // This is about what a turn earns him, or what it is worth once he is racing for the goal.
        let rate = if self.is_ready() { 3.0 } else { 2.0 };
        gain - risk - voyage - rate * delay
    }

    /// Whether he takes up an errand that he is offered.
    pub fn accepts(self, errand: &Errand) -> bool {
        let others = || {
            self.me
                .errands
                .iter()
                .filter(|other| other.bond != Bond::Standing && other.serial != errand.serial)
        };
        let refusal = match errand.bond {
            Bond::Sworn(cost) => self.worth(0, cost.min(self.me.vp - 1)),
            _ => 0.0,
        };
        let busy = match errand.bond {
            Bond::Sworn(_) => others().any(|other| other.bond == Bond::Free && self.profit(other) > refusal),
            _ => others().next().is_some() || (self.is_knave() && self.me.wl() >= 6),
        };
        let has_better = self.is_due_at_court() && self.can_spare(errand);
        !busy && !has_better && !self.game.bears_grail(self.me.id) && self.profit(errand) + refusal > 0.0
    }

    /// The prophecy that he should fulfil next: the safest, and of those the nearest.
    fn prophecy(&self) -> Option<&Errand> {
        let prophecies = self.me.errands.iter().filter(|errand| errand.is_prophecy());
        prophecies.min_by_key(|errand| (!self.dares(errand), self.distance(&errand.site)))
    }

    /// Whether he can face a prophecy as he is. Failing it fulfils it too, so only death need be feared.
    pub fn dares(self, errand: &Errand) -> bool {
        let threat = Threat::of(&errand.plan().arrival);
        !threat.deadly || self.odds(threat) >= 0.8
    }

    /// Whether he wants men-at-arms for a prophecy that he dare not face alone.
    pub fn needs_men(self) -> bool {
        let me = self.me;
        let can_ask = me.men.is_empty() && me.lord.is_some() && !me.has(Mark::TravelAlone);
        can_ask && self.prophecy().is_some_and(|errand| !self.dares(errand))
    }

    /// Picks one of `places` to wander to. He keeps to his present goal if it is among them, and otherwise takes one
    /// of the nearest four.
    fn roam(self, places: impl Iterator<Item = String>) -> Option<String> {
        let Self { game, me } = self;
        let mut places: Vec<String> =
            places.filter(|place| *place != me.at && !self.is_exiled(place)).collect();
        places.sort_by_cached_key(|place| self.distance(place));
        let kept = me.goal.clone().filter(|goal| places.contains(goal));
        kept.or_else(|| {
            places.get((game.round as usize + game.seat(me.id)) % places.len().clamp(1, 4)).cloned()
        })
    }

    /// The royal castles that he can enter without first meeting an errand's foes at the gate.
    fn seats(&self) -> impl Iterator<Item = String> {
        let royal = self.game.castles.iter().filter(|castle| castle.area.is_none());
        royal.map(|castle| castle.name.clone()).filter(|name| !self.is_besieged(name))
    }

    fn is_besieged(self, castle: &str) -> bool {
        self.me
            .errands
            .iter()
            .any(|errand| errand.site == castle && errand.plan().approach == Approach::Arrive)
    }

    /// The best castle at which to be equipped or to ask for something. One that is not friendly yet may keep him
    /// waiting, and so counts as further off.
    fn refuge(self, castles: impl Iterator<Item = String>) -> Option<String> {
        let open = |name: &String| {
            !self.is_besieged(name)
                && self
                    .game
                    .castle(name)
                    .is_some_and(|castle| castle.holder.is_none_or(|id| id == self.me.id))
        };
        castles.filter(open).min_by_key(|name| {
            let welcome =
                self.game.is_friendly(self.me, name) || (*name == self.me.at && self.me.has(Mark::Admitted));
            self.distance(name) + 2 * TURN * i32::from(!welcome) + 6 * TURN * i32::from(self.is_exiled(name))
        })
    }

    /// Where he is bound. With no such place he rides about the countryside, to meet whatever he can.
    pub fn destination(self) -> Option<String> {
        let Self { game, me } = self;
        let castles = || game.castles.iter().map(|castle| castle.name.clone());
        let kings = || self.seats().filter(|castle| castle != CAMELOT);
        let shrine = || game.nearest(me, SHRINES[..2].iter().map(|name| (*name).to_owned()));
        let duty = me.errands.iter().find(|errand| errand.bond != Bond::Standing).or_else(|| {
            me.errands.iter().find(|errand| {
                let near = self.distance(&errand.site) <= TURN && errand.plan().approach != Approach::Arrive;
                !errand.is_prophecy()
                    && (errand.plan == "captive" || errand.plan == "absolution" || (near && !self.is_ready()))
            })
        });
        let ailing = me.has(Mark::Beast)
            || (me.poison > 1 && !self.is_ready())
            || me.has(Mark::NoWeapons)
            || (me.has(Mark::KeepOaths) && (me.has(Mark::KeepLord) || me.has(Mark::NoFood)));
        let prophecy = self.prophecy().filter(|errand| {
            !self.is_knave() && (self.is_strong() || (self.dares(errand) && self.profit(errand) > -10.0))
        });
        match () {
            () if game.bears_grail(me.id)
                && !self.is_knave()
                && duty.is_none_or(|errand| errand.bond != Bond::Strict) =>
            {
                game.quest_goal(me)
            }
            () if self.is_due_at_court() && me.errands.iter().all(|errand| self.can_spare(errand)) => {
                Some(CAMELOT.to_owned())
            }
            () if duty.is_some() => duty.map(|errand| errand.site.clone()),
            () if self.is_in_want() => self.refuge(castles()),
            () if self.is_restless() && !game.is_in_shrine(me) => self.roam(self.seats()),
            () if self.is_knave() && me.wl() >= 6 => self.prey(shrine()),
            () if ailing && !self.is_knave() => shrine(),
            () if prophecy.is_some() && self.needs_men() => self.refuge(kings()),
            () if prophecy.is_some() => prophecy.map(|errand| errand.site.clone()),
            () if me.lord.is_none() && !self.is_strong() => self.roam(kings()),
            () if !self.is_strong() && self.is_courtier() => Some(CAMELOT.to_owned()),
            () if self.is_knave() || !self.is_strong() => None,
            () if !self.is_virtuous() => shrine(),
            () => game.quest_goal(me).or(Some(CAMELOT.to_owned())),
        }
    }

    /// Where a knave goes for his next villainy: to loot a shrine, to seize a castle, or to find victims in a town.
    fn prey(self, shrine: Option<String>) -> Option<String> {
        let Self { game, me } = self;
        if me.mark(Mark::Looting) < 15 {
            shrine
        } else if (me.wl() >= 10 || me.men.len() > 1) && me.mark(Mark::Seizing) < 7 {
            self.roam(self.seats().filter(|castle| castle != CAMELOT && !game.is_friendly(me, castle)))
        } else {
            self.roam(
                game.atlas().names().filter(|name| game.terrain(name) == Terrain::Town).map(str::to_owned),
            )
        }
    }
}
