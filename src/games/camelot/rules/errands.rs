//! An errand's life: given, taken up or refused, undertaken, and paid or lost.

use super::prelude::*;
use crate::games::camelot::state::charts;

impl Camelot {
    /// Oaths: those that the knight would break by refusing this errand, or by giving it up.
    pub fn oaths_at_stake(&self, knight: &Knight, errand: &Errand) -> Vec<Mark> {
        let plan = errand.plan();
        let at_hers =
            knight.lady.as_ref().and_then(|lady| self.castle_of(lady)).as_ref() == Some(&errand.site);
        let lady = errand.for_lady || (plan.lady && (!plan.summons || at_hers));
        let oaths = [(Mark::GrantRequests, plan.plea), (Mark::HelpLadies, lady)];
        oaths
            .into_iter()
            .filter(|(oath, applies)| *applies && knight.has(*oath))
            .map(|(oath, _)| oath)
            .collect()
    }
}

impl Run<'_> {
    pub fn current(&self) -> Option<&Errand> {
        self.me().errands.iter().find(|errand| errand.serial == self.errand)
    }

    pub fn amend_errand(&mut self, change: impl FnOnce(&mut Errand)) {
        let serial = self.errand;
        self.my().errands.iter_mut().find(|errand| errand.serial == serial).map(change);
    }

    fn remove_errand(&mut self, serial: u32) -> Option<Errand> {
        let place = self.me().errands.iter().position(|errand| errand.serial == serial)?;
        Some(self.my().errands.remove(place))
    }

    /// Writes an errand into the knight's journal. The steps that are queued after this belong to that errand.
    pub fn assign(&mut self, name: &str, site: &Site) -> Flow {
        let (plan, site) = (charts::plan(name), self.site(site)?);
        self.errands_made += 1;
        self.errand = self.errands_made;
        let code = charts::is_adventure(name).then(|| name.to_owned());
        let errand = Errand {
            serial: self.errand,
            plan: name.to_owned(),
            code,
            site,
            bond: plan.bond,
            vp: plan.vp,
            cp: plan.cp,
            since: self.round,
            for_lady: plan.plea && self.them().is_lady(),
            ..Errand::default()
        };
        self.my().errands.push(errand);
        Ok(())
    }

    pub fn charge(&mut self, name: &str) -> Flow {
        self.assign(name, &charts::plan(name).site)?;
        if name == "lady's summons" && self.me().has(Mark::HelpLadies) {
            self.amend_errand(|errand| {
                (errand.bond, errand.plan) = (Bond::Sworn(12), "sworn summons".to_owned())
            });
        }
        Ok(())
    }

    /// An errand's site and its distance, such as "at London in Surrey, 2 turns away".
    fn whereabouts(&self, errand: &Errand) -> String {
        if errand.site == self.me().at {
            return format!("here {}", self.within(&errand.site));
        }
        let far = match self.turns_to(self.me(), &errand.site) {
            0 => String::new(),
            turns => format!(", {} away", count(turns, "turn", "turns")),
        };
        let area = self.around(&errand.site);
        let around = if area == errand.site { String::new() } else { format!(" {}", self.within(&area)) };
        format!("{}{around}{far}", self.within(&errand.site))
    }

    /// What an errand asks, and where. One that is a journey is not done at its site, but only ends there.
    fn whither(&self, errand: &Errand) -> String {
        let plan = errand.plan();
        let is_journey = plan.escort || plan.walks || plan.company || plan.arrival.first() == Some(&Succeed);
        let ends = if is_journey && errand.site != self.me().at { "; the errand ends" } else { "," };
        format!("{ends} {}", self.whereabouts(errand))
    }

    /// The knight takes up the current errand, and is joined by whoever comes along on it.
    pub fn accept(&mut self) {
        let Some(errand) = self.current().cloned() else { return };
        let verb = match errand.source {
            _ if errand.is_prophecy() => "is fated",
            Source::Arthur => "is commanded",
            _ if matches!(errand.bond, Bond::Strict | Bond::Standing) => "is called on",
            _ => "undertakes",
        };
        self.report(format!("{verb} {}{}", errand.plan().aim(), self.whither(&errand)));
        if errand.plan().company || errand.source == Source::Company {
            let party = self.met.clone();
            self.amend_errand(|errand| errand.with = party);
        }
        if errand.source == Source::Shared {
            self.take_comrades(self.met.clone());
        }
        if errand.plan().site == Site::Here && errand.plan().gathers.is_none() {
            self.then([Undertake]);
        }
        self.then(errand.plan().brings.clone().filter(|_| !errand.is_dormant()).map(Bring));
    }

    pub fn begin(&mut self, serial: u32) {
        self.errand = serial;
        self.amend_errand(|errand| (errand.begun, errand.turns) = (true, 0));
        if let Some(plan) = self.current().map(Errand::plan) {
            self.tell(format!("sets out {}, as was foretold", plan.aim()));
            self.then(plan.brings.clone().map(Bring));
        }
    }

    pub fn bring(&mut self, sort: &Sort) -> Flow {
        let party = self.draw(sort, 1)?;
        self.say(format!("{} comes with {}", party[0].billing(), self.me().name));
        self.amend_errand(|errand| errand.with = party);
        Ok(())
    }

    /// Asks whether the knight takes up the current errand. Without a horse he is excused from escorting a king or
    /// lady.
    pub fn consider(&mut self) -> Flow {
        let Some(errand) = self.current().cloned() else { return Ok(()) };
        let (plan, me, them) = (errand.plan(), self.me().clone(), self.them());
        let noble = plan.brings.is_some() || (plan.company && (them.is_lady() || them.kind == Kind::King));
        if plan.escort && noble && !me.gear.contains(&Item::Horse) && errand.code.is_none() {
            self.remove_errand(errand.serial);
            self.tell("has no horse, and is excused");
            return Ok(());
        }
        let asked_lady = errand.source == Source::Asked && me.lady.as_ref() == Some(&them);
        let asked_stranger = errand.source == Source::Asked && !me.serves(&them.name);
        let (cost, price) = match errand.bond {
            Bond::Sworn(cost) => (cost, format!(", for −{cost} VP")),
            _ if asked_lady => (0, ", and lose her".to_owned()),
            _ if asked_stranger => (0, format!(", and offend {}", them.name)),
            _ => (0, String::new()),
        };
        let award =
            Some(errand.award()).filter(|award| !award.is_empty()).map(|award| format!(", for {award}"));
        let yes = Opt::new("yes", format!("Take it up{}", award.unwrap_or_default()))
            .breaks(Mark::TravelAlone, plan.escort || plan.company || errand.source == Source::Shared);
        let no =
            Opt { breaks: self.oaths_at_stake(&me, &errand), ..Opt::new("no", format!("Decline{price}")) };
        let ways = [Some((yes, true)), (!(asked_lady && me.is_enthralled())).then_some((no, false))];
        if self.choose(
            Topic::Errand,
            format!("{}{}.", errand.title(), self.whither(&errand)),
            ways.into_iter().flatten().collect(),
        )? {
            self.accept();
            return Ok(());
        }
        self.remove_errand(errand.serial);
        self.report(format!("declines {}", plan.aim()));
        self.gain(0, -cost);
        if asked_lady {
            self.lose_lady(0);
        } else if asked_stranger {
            let castle = self.castle_of(&them).unwrap_or_default();
            self.my().friendly.remove(&castle);
        }
        let asked_sworn = errand.source == Source::Asked && matches!(errand.bond, Bond::Sworn(_));
        self.then((plan.plea || asked_lady || asked_stranger || asked_sworn).then_some(Snub));
        self.keep_summons(&errand)
    }

    /// Ends an errand because the knight has left the way to it. An adventure that he has tried in vain still pays
    /// half its VP.
    pub fn lapse(&mut self, serial: u32) -> Flow {
        let Some(errand) = self.me().errands.iter().find(|errand| errand.serial == serial).cloned() else {
            return Ok(());
        };
        let (adventure, outer) = (errand.code.is_some(), self.errand);
        if adventure
            && errand.bond == Bond::Free
            && self.plays(Rule::Delay)
            && self.luck("to keep his adventure waiting", 0)?
        {
            return Ok(());
        }
        if adventure && errand.tries > 0 && self.me().vl() <= 6 {
            self.errand = serial;
            self.conclude(Outcome::Lost);
            self.errand = outer;
        } else {
            self.remove_errand(serial);
            self.report(format!("gives up his errand {}", errand.plan().aim()));
            self.miss_fief(&errand);
            self.oaths_at_stake(self.me(), &errand).into_iter().for_each(|oath| self.break_oath(oath));
        }
        if let Bond::Sworn(cost) = errand.bond {
            let broken = errand.plan().broken.clone();
            self.gain(0, -cost);
            broken.into_iter().try_for_each(|step| self.perform(step))?;
        }
        self.keep_summons(&errand)
    }

    /// Notes that an errand has come to nothing. If it was to earn a castle, the knight's lord will set another.
    pub fn miss_fief(&mut self, errand: &Errand) {
        if errand.then.contains(&Enfeoff) {
            self.my().set(Mark::FiefOwed, 1);
        }
    }

    pub fn undertake(&mut self) -> Flow {
        let me = self.me().clone();
        let ready =
            me.later.is_empty() && !me.is_confined() && !me.has(Mark::Defeated) && self.is_active(&me);
        let Some(errand) = self.current().filter(|errand| errand.site == me.at && ready).cloned() else {
            return Ok(());
        };
        let (plan, terrain) = (errand.plan(), self.terrain(&me.at));
        if plan.gathers.is_some() {
            self.tell("waits for the tournament");
            return Ok(());
        }
        if plan.approach == Approach::Find && !matches!(terrain, Terrain::Castle | Terrain::Shrine) {
            let bonus = self.persist(&errand.plan);
            if !self.luck("to find what he seeks", bonus)? {
                return Ok(());
            }
        }
        self.halt();
        let others: Vec<Id> = self
            .members(me.id)
            .skip(1)
            .filter(|other| !other.has(Mark::Pledged) && !other.is_confined())
            .map(|other| other.id)
            .collect();
        if errand.code.is_some()
            && !plan.solo
            && errand.tries == 0
            && !others.is_empty()
            && self
                .agrees_to(Topic::Proposal(Matter::ShareAdventure), "Share this adventure with the party?")?
        {
            self.amend_errand(|errand| errand.sharers = others);
        }
        if !matches!(plan.arrival.first(), Some(Succeed | Close)) {
            self.tell(format!("has come {}", plan.aim()));
        }
        self.met.clear();
        self.then(plan.arrival.clone());
        Ok(())
    }

    pub fn resume(&mut self, plan: &str) {
        if let Some(errand) = self.me().errands.iter().find(|errand| errand.plan == plan).cloned() {
            self.errand = errand.serial;
            self.then(errand.plan().arrival.clone());
        }
    }

    /// The errand goes on to its next stage, with the same terms and award.
    pub fn onward(&mut self, name: &str) -> Flow {
        let plan = charts::plan(name);
        let at = self.me().at.clone();
        self.amend_errand(|errand| errand.crossed.extend(errand.plan().tour.then_some(at)));
        let marshes = self.current().into_iter().flat_map(Errand::uncrossed).map(str::to_owned);
        let site = self
            .nearest(self.me(), marshes)
            .filter(|_| plan.tour)
            .map_or_else(|| self.site(&plan.site), Ok)?;
        let with = if plan.company { self.met.clone() } else { Vec::new() };
        let moved = site != self.me().at;
        self.amend_errand(|errand| {
            (errand.plan, errand.site, errand.with, errand.tries) = (name.to_owned(), site, with, 0)
        });
        if let Some(errand) = self.current().filter(|_| moved) {
            self.report(format!("has still {}{}", plan.aim(), self.whither(errand)));
        }
        Ok(())
    }

    /// Whether the knight is taking home the mad knight of adventure 5:3.
    pub fn carries_madman(&self) -> bool {
        self.me().errands.iter().any(|errand| errand.madman().is_some())
    }

    /// Cures the mad knight of adventure 5:3, who then rides home on a horse of his own. The rewards stay the same.
    pub fn cure_charge(&mut self) {
        for errand in &mut self.my().errands {
            errand.madman().into_iter().for_each(|place| errand.with[place].kind = Kind::Knight);
        }
        self.tell("has cured the mad knight by prayer, and cuts the bonds");
    }

    pub fn appraise(&mut self) {
        let wl = self.them().wl();
        self.amend_errand(|errand| errand.vp = wl);
    }

    /// Counts a failed attempt at the current errand. After three, the knight may give it up as honestly tried.
    pub fn persevere(&mut self) {
        self.amend_errand(|errand| errand.tries += 1);
        if self.current().is_some_and(|errand| errand.tries >= 3) {
            self.then([Offer(
                "Give it up as honestly tried, for half its VP?".to_owned(),
                vec![Fail],
                Vec::new(),
            )]);
        }
    }

    /// Ends the current errand, and pays for it. Awards, and Dividing Awards: a failure pays half the VP, and the
    /// leader keeps what does not divide.
    pub fn conclude(&mut self, outcome: Outcome) {
        let Some(errand) = self.remove_errand(self.errand) else { return };
        let (cp, vp) = match outcome {
            _ if errand.unpaid => (0, 0),
            Outcome::Won => (errand.cp, errand.vp + if errand.plan().escort { errand.turns + 1 } else { 0 }),
            Outcome::Lost if errand.source != Source::Fate => (0, (errand.vp + 1) / 2),
            _ => (0, 0),
        };
        let ending = match outcome {
            Outcome::Won => "succeeds in",
            Outcome::Lost => "fails in",
            _ => "is at the end of",
        };
        self.report(format!("{ending} his errand {}", errand.plan().aim()));
        let is_tournament = errand.plan().arrival.iter().any(|step| matches!(step, Step::Tourney(..)));
        match (outcome, &errand.code) {
            // The champion has had his occasion, and an errand that merely ends is no news.
            _ if is_tournament || !matches!(outcome, Outcome::Won | Outcome::Lost) => {}
            (Outcome::Won, Some(_)) => {
                let title = format!("{} achieves an adventure", self.me().name);
                self.occasion(OccasionKind::Victory, title, Weight::Great);
            }
            (_, Some(_)) => self.remember(Weight::Notable),
            (_, None) => self.remember(Weight::Slight),
        }
        if let Some(code) = errand.code.as_ref().filter(|_| outcome == Outcome::Won) {
            for id in errand.sharers.iter().copied().chain([self.who]) {
                self.knight_mut(id).deeds.achieve(charts::plan(code).aim());
            }
        }
        let shares = errand.sharers.len() as i32 + 1;
        self.gain(cp / shares + cp % shares, vp / shares + vp % shares);
        errand.sharers.iter().for_each(|id| self.being(*id, |run| run.gain(cp / shares, vp / shares)));
        if errand.code.is_some() {
            self.send_away(|knight| &mut knight.men);
            let restless = !self.me().comrades.is_empty();
            self.my().set(Mark::Parting, restless.into());
            self.party(self.who).into_iter().for_each(|id| _ = self.knight_mut(id).take(Mark::Pledged));
        }
        if outcome == Outcome::Won {
            self.then(errand.then);
        } else {
            self.miss_fief(&errand);
        }
    }
}
