//! Lord Service, Lady Service, summonses, oaths and honours.

use super::prelude::*;
use crate::games::camelot::state::atlas::{ROAD, WARS};

impl Run<'_> {
    /// Whether a summons from this lord or lady is unanswered.
    fn is_summoned(&self, liege: &Being) -> bool {
        let castle = self.castle_of(liege);
        let holds_liege = |site: &str| self.castle(site).is_some_and(|jail| jail.prisoners.contains(liege));
        self.me().errands.iter().any(|errand| {
            (errand.plan().summons && Some(&errand.site) == castle.as_ref())
                || (errand.plan == "ransom" && holds_liege(&errand.site))
        })
    }

    /// The knight's lady or lord who lives in this castle.
    fn liege_at(&self, castle: &str) -> Option<Being> {
        let me = self.me();
        me.lady.iter().chain(&me.lord).find(|liege| self.castle_of(liege).as_deref() == Some(castle)).cloned()
    }

    /// An adventure summons the knight to this castle, with the usual penalty if an earlier summons is unanswered.
    /// Returns whether anybody is left to save.
    pub fn repeats_summons(&mut self, castle: &str) -> bool {
        match self.liege_at(castle).filter(|liege| self.is_summoned(liege)) {
            Some(lady) if lady.is_lady() => {
                self.summon_lady();
                false
            }
            Some(_) => {
                self.summon_lord();
                true
            }
            None => true,
        }
    }

    /// An errand that was also a summons has been declined or given up. The summons still stands.
    pub fn keep_summons(&mut self, errand: &Errand) -> Flow {
        let unanswered = errand.plan().summons && errand.site != self.me().at;
        let Some(liege) = self.liege_at(&errand.site).filter(|liege| unanswered && !self.is_summoned(liege))
        else {
            return Ok(());
        };
        let outer = self.errand;
        self.assign(
            if liege.is_lady() { "lady's summons" } else { "lord's summons" },
            &Site::Named(errand.site.clone()),
        )?;
        self.errand = outer;
        self.say(format!("{}'s summons still stands", liege.name));
        Ok(())
    }

    /// Ends the knight's service to `liege`. He loses `cost` in VP, and 6 more if a summons was unanswered.
    fn leave(&mut self, liege: &Being, cost: i32) {
        let (castle, summoned) = (self.castle_of(liege).unwrap_or_default(), self.is_summoned(liege));
        self.report(format!("no longer serves {}", liege.name));
        self.gain(
            if liege.is_lady() { -self.cards().charms(liege).award } else { 0 },
            -cost.clamp(0, 99) - 6 * i32::from(summoned),
        );
        let me = self.my();
        me.friendly.remove(&castle);
        me.friends.remove(&liege.name);
        me.hosts.retain(|host| host.name != liege.name);
        me.errands.retain(|errand| {
            !(errand.with.contains(liege) || (errand.plan().summons && errand.site == castle))
        });
    }

    pub fn lose_lady(&mut self, cost: i32) {
        if let Some(lady) = self.me().lady.clone() {
            self.leave(&lady, cost);
            let me = self.my();
            me.lady = None;
            [Mark::Token, Mark::Sheltered, Mark::Outlawed].into_iter().for_each(|mark| _ = me.take(mark));
        }
    }

    /// The knight's lady has died. This costs him 12 VP, with nothing added for a summons, and grief may drive him
    /// mad.
    pub fn bereaved(&mut self) {
        let castle = self.me().lady.as_ref().and_then(|lady| self.castle_of(lady));
        self.my().errands.retain(|errand| !errand.plan().summons || Some(&errand.site) != castle.as_ref());
        self.lose_lady(12);
        self.then([Step::roll("grief")]);
    }

    pub fn lose_lord(&mut self, cost: i32) {
        if let Some(lord) = self.me().lord.clone() {
            self.leave(&lord, cost);
            self.forfeit_castles(|castle| !castle.stormed);
            let me = self.my();
            me.lord = None;
            me.errands
                .iter_mut()
                .filter(|errand| errand.source == Source::Fief)
                .for_each(|errand| errand.then.clear());
            [Mark::Admiral, Mark::Duke, Mark::FiefOwed].into_iter().for_each(|mark| _ = me.take(mark));
        }
    }

    pub fn fealty(&mut self) {
        let lord = self.them();
        if !self.me().serves(&lord.name) {
            if self.me().lord.is_some() {
                self.break_oath(Mark::KeepLord);
            }
            self.lose_lord(0);
            self.report(format!("kneels to {} as his lord", lord.name));
            self.remember(Weight::Notable);
            self.my().lord = Some(lord);
        }
    }

    /// The knight enters the service of the lady met, and gains her award in CP and `vp` in VP.
    pub fn court(&mut self, vp: i32) -> Flow {
        let lady = self.them();
        if self.me().lady.is_some() || !lady.is_lady() {
            return Ok(());
        }
        let home = if lady.name == MORGAN { None } else { Some(self.home_of(&lady)?) };
        let home = home
            .filter(|_| self.me().at != WARS)
            .map(|home| format!(", who lives {}", self.within(&self.around(&home))))
            .unwrap_or_default();
        self.report(format!("enters the service of {}{home}", lady.name));
        self.remember(Weight::Notable);
        self.gain(self.cards().charms(&lady).award, vp);
        self.my().lady = Some(lady);
        Ok(())
    }

    /// The lady met tries to seduce the knight. If he succumbs and another of his party serves her, the two fight for
    /// her.
    pub fn seduce(&mut self) -> Flow {
        let lady = self.them();
        if self.me().serves(&lady.name)
            || self.me().has(Mark::Mad)
            || self.resists(&lady.name, &[(self.cards().charms(&lady).seduction, "her charms")])?
        {
            return Ok(());
        }
        self.succumb(0);
        let rival = self.members(self.who).skip(1).find(|other| other.serves(&lady.name)).map(Knight::being);
        if let Some(rival) = rival {
            let (id, terms) = (rival.player.unwrap_or(self.who), vec![Term::Alone, Term::Harmless]);
            self.then([Greet(vec![rival]), Fight(terms), When(Cond::Beaten, vec![LoseLady(0)])]);
            self.then_for(id, [Step::on_win([LoseLady(0)]), Greet(vec![lady])]);
        }
        Ok(())
    }

    /// The lady met seduces the knight. If he forsakes another lady for her, he loses `cost` in VP.
    pub fn succumb(&mut self, cost: i32) {
        let lady = self.them();
        if self.me().serves(&lady.name) {
            return self.say(format!("{} has {}'s heart already", lady.name, self.me().name));
        }
        self.lose_lady(cost);
        self.then([Court(-lady.vl)]);
    }

    pub fn summon_lord(&mut self) {
        match self.me().lord.clone() {
            None => self.tell("has no lord, and ignores it"),
            Some(lord) if self.is_summoned(&lord) => {
                self.say(format!("{}'s last summons is still unanswered", lord.name));
                self.gain(0, -6);
                if self.me().has(Mark::Knave) {
                    self.forfeit_castles(|castle| !castle.stormed);
                }
            }
            Some(lord) => {
                self.say(format!("{} sends for {}", lord.name, self.me().name));
                self.then([Charge("lord's summons".to_owned())]);
            }
        }
    }

    pub fn summon_lady(&mut self) {
        match self.me().lady.clone() {
            None => self.tell("has no lady, and ignores it"),
            Some(lady) if lady.name == MORGAN => {
                let lair = self.wizard.clone().unwrap_or_else(|| self.me().home.clone());
                self.say(format!("Morgan whisks {} to {lair}", self.me().name));
                self.part();
                self.my().take(Mark::Prison);
                self.relocate(&lair, false);
                self.then([Gain(0, -6), Set(Mark::Spellbound, 1), Greet(vec![lady]), Enchant]);
            }
            Some(lady) if self.is_summoned(&lady) => {
                self.say(format!("{} has waited too long", lady.name));
                self.perish(&lady);
            }
            Some(lady) => {
                self.say(format!("{} sends for {}", lady.name, self.me().name));
                self.then([Charge("lady's summons".to_owned())]);
            }
        }
    }

    /// Message 2: the knight's lady or lord is held captive. This counts as a summons, which he answers by storming
    /// the castle.
    pub fn seized(&mut self) {
        let me = self.me().clone();
        let lady = me.lady.clone().filter(|lady| lady.name != MORGAN && !me.has(Mark::Sheltered));
        let plan = if lady.is_some() { "captive lady" } else { "captive lord" };
        match lady.or(me.lord) {
            None => self.tell("has neither lord nor lady to lose"),
            Some(liege) if self.is_summoned(&liege) && liege.is_lady() => self.then([SummonLady]),
            Some(liege) if self.is_summoned(&liege) => {
                self.summon_lord();
                self.my().errands.retain(|errand| !["lord's summons", plan].contains(&errand.plan.as_str()));
                self.then([Charge(plan.to_owned())]);
            }
            Some(_) => self.then([Charge(plan.to_owned())]),
        }
    }

    /// Message 6: a knight slanders a lady, and may be challenged for it. At the castle of adventure 2:1, the lady is
    /// its owner.
    pub fn insult(&mut self) -> Flow {
        let me = self.me().clone();
        let slanderer = self.champion(|card| card.vl >= 6 || me.is_enthralled())?;
        let visiting = me.errands.iter().any(|errand| errand.plan == "2:1" && errand.site == me.at);
        let slandered = if visiting { Sort::Owner } else { Sort::Lady };
        let (won, lost) = match me.lady {
            Some(_) => (vec![Gain(0, 6)], vec![LoseLady(0)]),
            None => (vec![Meet(slandered), Charge("grateful lady".to_owned())], Vec::new()),
        };
        let question = format!("Challenge {} for the insult?", slanderer.billing());
        let chance = self.odds_against(&slanderer, &[Term::Challenge, Term::Begun]);
        let fight = vec![
            Greet(vec![slanderer]),
            Say("{k} challenges {m} for the insult".to_owned()),
            Fight(vec![Term::Challenge, Term::Begun]),
            If(Cond::Won, won, vec![When(Cond::Beaten, lost.clone())]),
        ];
        let no = Opt::new("no", if lost.is_empty() { "Let it pass" } else { "Let it pass, and lose her" })
            .breaks(Mark::HelpLadies, true);
        let ways = [
            Some((Opt { chance, ..Opt::new("yes", "Challenge him") }, fight)),
            (!me.is_enthralled()).then_some((no, lost)),
        ];
        self.decide(Topic::Other, question, ways.into_iter().flatten().collect())
    }

    pub fn swear(&mut self) {
        if Mark::all().any(|mark| mark.class() == Class::Oath && !self.me().has(mark)) {
            self.then([self
                .sentencer()
                .map_or(Step::roll("oath"), |victor| Dictate(victor, "oath".to_owned()))]);
        }
    }

    /// The knight swears an oath. If he has sworn it already, another is rolled. The oath to travel alone sends his
    /// followers away.
    pub fn vow(&mut self, oath: Mark) {
        if self.me().has(oath) {
            return self.swear();
        }
        self.report(format!("swears {}", oath.label(1)));
        self.my().set(oath, 1);
        if oath == Mark::TravelAlone {
            self.part();
            self.scatter();
            let me = self.my();
            me.stray = me.mascot.take().or(me.stray.take());
        }
    }

    pub fn break_oath(&mut self, oath: Mark) {
        if self.my().take(oath) {
            self.tell(format!("breaks his oath {}", oath.label(1)));
            self.gain(0, -12);
        }
    }

    /// The knight's oaths that can be lifted. If he has sworn to break no oath, that one must be lifted first.
    pub fn loose_oaths(&self) -> Vec<Mark> {
        if self.me().has(Mark::KeepOaths) { vec![Mark::KeepOaths] } else { self.me().of_class(Class::Oath) }
    }

    pub fn forswear(&mut self) -> Flow {
        let oaths = self
            .me()
            .of_class(Class::Oath)
            .into_iter()
            .map(|oath| (Opt::new(oath.word(), oath.label(1)), Some(oath)))
            .collect();
        match self.choose(Topic::Other, "Which oath is he tricked into breaking?", oaths)? {
            Some(oath) => self.break_oath(oath),
            None => self.swear(),
        }
        Ok(())
    }

    /// Signal Honour: offers the knight an office, in place of the tournament's VP.
    pub fn appoint(&mut self, honour: Mark) -> Flow {
        let taken = self
            .knights
            .iter()
            .any(|knight| knight.has(honour) && (honour != Mark::Ambassador || knight.id == self.who));
        if taken || (honour != Mark::Ambassador && !self.me().is_arthurian()) {
            self.say("But the office is not open to him");
        } else if self.agrees(format!("Become {}, in place of the 12 VP?", honour.label(1)))? {
            self.tell(format!("is made {}", honour.label(1)));
            self.my().flagship = CAMELOT.to_owned();
            self.then([Gain(0, -12), Set(honour, 1)]);
        }
        Ok(())
    }

    /// The Foreign War, line V: the knight loses his lord, who exiles him and becomes his enemy.
    pub fn betray(&mut self) {
        if let Some(lord) = self.me().lord.clone() {
            let seat = self.castle_of(&lord).unwrap_or_else(|| self.me().home.clone());
            self.lose_lord(0);
            self.exile(&seat, lord.name == ARTHUR);
            self.my().enemies.insert(lord.name);
        }
    }

    /// The Foreign War, line V: the traitor lands on a coast of his choice. Lands that have exiled him are listed last.
    pub fn pick_coast(&mut self) -> Flow {
        let atlas = self.atlas();
        let coasts = |sea: &str| -> Vec<String> {
            atlas
                .links(sea)
                .filter(|area| atlas.terrain(area) == Terrain::Country)
                .map(str::to_owned)
                .collect()
        };
        let seas =
            atlas.names().filter(|area| atlas.terrain(area) == Terrain::Sea && !coasts(area).is_empty());
        let ways = seas.map(|sea| (Opt::new(sea, sea), coasts(sea))).collect();
        let mut shores =
            self.choose(Topic::Other, format!("Over which sea does {} come back?", self.me().name), ways)?;
        shores.sort_by_key(|shore| self.land(shore).is_some_and(|land| self.me().exiles.contains(&land)));
        let ways = shores.into_iter().map(|shore| (Opt::new(&shore, &shore), Some(shore))).collect();
        let shore = self
            .choose(Topic::Other, "On which coast does he land?", ways)?
            .unwrap_or_else(|| self.me().home.clone());
        self.relocate(&shore, false);
        self.tell(format!("lands on the coast of {shore}"));
        Ok(())
    }

    /// The Foreign War, line W: the knight escapes from the war to his lady's castle.
    pub fn elope(&mut self) {
        let castle = self
            .me()
            .lady
            .as_ref()
            .and_then(|lady| self.castle_of(lady))
            .unwrap_or_else(|| self.me().home.clone());
        self.castle_mut(&castle)
            .and_then(|castle| castle.area.as_mut())
            .into_iter()
            .for_each(|area| *area = ROAD.to_owned());
        self.tell(format!("escapes to {castle}"));
        self.relocate(&castle, false);
    }
}
