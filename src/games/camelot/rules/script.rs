//! Gives each step to its rule, and runs those that only branch, roll on a chart or change a number.

use super::told::Told;
use super::tournaments::Purse;
use super::working::{Modifier, total, working};
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};

use crate::games::camelot::machine::{Flow, Matter, Opt, Run, Topic};
use crate::games::camelot::state::atlas::{CAMELOT, FAERIE, WARS};
use crate::games::camelot::state::cards::{ARTHUR, Kind, LEAST_CP};
use crate::games::camelot::state::charts::{BOOK, Chart, Line};
use crate::games::camelot::state::errand::infinitive;
use crate::games::camelot::state::marks::Mark;
use crate::games::camelot::state::step::{Cond, Count, Outcome, Site, Sort, Step, Steps};

fn unknown(name: &str) -> Refusal {
    Refusal::input(format!("The save names \"{name}\", which is no chart. `settle` passes over it."))
}

fn chart(name: &str) -> Ruled<&'static Chart> {
    BOOK.charts.get(name).ok_or_else(|| unknown(name))
}

/// What a chart's question of yes or no is about, going by the steps that follow a yes.
fn topic(yes: &[Step]) -> Topic {
    Topic::Proposal(match yes.iter().find(|step| !matches!(step, Step::Say(_))) {
        Some(Step::Later(steps)) if matches!(steps[..], [Step::Faerie(_)]) => Matter::Faerie,
        Some(Step::Later(_) | Step::When(Cond::Luck(_), _)) => Matter::Detour,
        Some(Step::Run(script)) if script == "abandon" => Matter::Abandon,
        Some(Step::Undertake) => Matter::Prophecy,
        Some(Step::Storm) => Matter::Storm,
        Some(Step::Foes(Sort::Wicked, Count::N(3))) => Matter::Rescue,
        _ => return Topic::Other,
    })
}

impl Run<'_> {
    pub fn perform(&mut self, step: Step) -> Flow {
        use Step::*;
        match step {
            Say(text) => self.say(self.fill(&text)),
            Run(script) => self.then(BOOK.scripts.get(&script).ok_or_else(|| unknown(&script))?.clone()),
            Roll(chart) => self.roll_on(&chart, &[])?,
            RollAt(chart, bonus) => self.roll_on(&chart, &[(bonus, "the circumstances")])?,
            Row(chart, roll) => self.take_row(&chart, roll, "by choice")?,
            Dictate(chooser, chart) => self.dictate(chooser, &chart)?,
            Again(chart) => self.appeal_again(&chart),
            If(cond, yes, no) => self.holds(&cond).map(|holds| self.then(if holds { yes } else { no }))?,
            When(cond, steps) => self.perform(If(cond, steps, Vec::new()))?,
            Offer(question, yes, no) => self.offer(&question, yes, no)?,
            Choose(question, ways) => {
                let told = |label: &str| Say(format!("{{k}} chooses {}", infinitive(label)));
                let ways = ways
                    .into_iter()
                    .map(|(key, label, steps)| (Opt::new(key, &label), [vec![told(&label)], steps].concat()));
                self.decide(Topic::Other, self.fill(&question), ways.collect())?;
            }
            Each(steps) => self.party(self.who).into_iter().for_each(|id| self.then_for(id, steps.clone())),
            Later(steps) => self.postpone(steps),
            Morrow(steps) => {
                let frames = self.framed(steps);
                self.my().morrow.extend(frames);
            }
            Idle(turns, what) => {
                (0..self.count(turns)?).for_each(|_| self.postpone(vec![Say(format!("{{k}} {what}"))]))
            }
            Result(outcome) => self.outcome = outcome,
            Gain(cp, vp) => self.gain(cp, vp),
            Set(mark, number) => self.my().set(mark, number),
            Raise(mark, by) => self.my().raise(mark, by),
            Sicken(dice, times) => self
                .dice(dice, "for the loss")
                .map(|roll| self.gain(roll.saturating_mul(times).saturating_neg(), 0))?,
            Bleed(dice, flat) => self.bleed(dice, flat)?,

            Setup => self.set_up()?,
            Born => self.born()?,
            Die => self.die(),
            Round => self.begin_round()?,
            RoundEnd => self.end_round()?,
            Turn => self.begin_turn(),
            Dawn => self.dawn()?,
            Act => self.act()?,
            Dusk => self.dusk()?,

            SetOut => self.set_out()?,
            Travel(left, goal) => self.travel(left, goal)?,
            Stride(to, aboard) => self.stride(&to, aboard)?,
            Tarry => self.tarry()?,
            Enter => self.enter(),
            Explore => self.explore()?,
            Encounter => self.encounter()?,
            Place(site) => {
                let place = self.site(&site)?;
                self.relocate(&place, false);
                if place != WARS {
                    self.tell(format!("comes to {}", self.spoken(&place)));
                }
            }
            Expel => self.expel(),
            Wreck => self.wreck()?,
            Maroon => self.maroon()?,
            DriveBack => self.drive_back(),
            FairWind => self.fair_wind(),

            Knock => self.knock()?,
            Admit => self.admit(true),
            Received => self.received(),
            OpenHome => self.open_home()?,
            OpenCamelot => _ = self.my().friendly.insert(CAMELOT.to_owned()),
            Outlaw => self.outlaw()?,
            Storm => self.storm()?,
            Enfeoff => self.enfeoff()?,
            Exile(site) => self.site(&site).map(|place| self.exile(&place, false))?,
            Banish => self.exile(&self.me().at.clone(), self.them().name == ARTHUR),
            Repeal => self.repeal(),

            Meet(sort) => self.met = self.draw(&sort, 1)?,
            Band(sort, count) => self.met = self.count(count).and_then(|count| self.draw(&sort, count))?,
            Also(sort, count) => self.call_up(&sort, count, false)?,
            Foes(sort, count) => self.call_up(&sort, count, true)?,
            Disperse => self.foes = None,
            Greet(party) => self.met = party,
            Face => self.face()?,
            Avoidable(steps) => self.avoidable(steps)?,
            React(bonus) => self.react(bonus)?,
            Befriend => self.host(self.met.clone()),
            Snub => self.host(Vec::new()),
            Cherish => self.cherish(),
            Favoured => self.favoured(),
            Plea(question, steps) => self
                .heeds(topic(&steps), &self.fill(&question))
                .map(|heeds| self.then(steps.into_iter().filter(|_| heeds)))?,
            Aided => self.then([Gain(0, 6), Befriend]),
            Perish => self.perish(&self.them()),
            Defy(declined) => self.defy(declined)?,

            Join => self.join(true)?,
            Comrade => self.join(false)?,
            Farewell => self.farewell()?,
            Enlist => self.enlist()?,
            Adopt => self.adopt()?,
            Hire => self.hire(false)?,
            Faithful => self.hire(true)?,
            Dismiss => self.my().dwarf = None,
            Scatter => self.scatter(),
            Retain => self.retain()?,
            Sane => self.met.iter_mut().for_each(|being| being.kind = Kind::Knight),
            CureCharge => self.cure_charge(),
            Give(item) => self.give(item)?,
            Lose(item) => self.lose_all(item),
            Rob => self.rob(),
            Equip => self.equip(true),
            Unstash => self.my().unstash(),
            Present(other) => self.present(other)?,
            Gift(mark, chart) => self.gift(mark, &chart)?,

            Court(vp) => self.court(vp)?,
            Seduce => self.seduce()?,
            Succumb(cost) => self.succumb(cost),
            LoseLady(cost) => self.lose_lady(cost),
            Bereaved => self.bereaved(),
            LoseLord(cost) => self.lose_lord(cost),
            Fealty => self.fealty(),
            SummonLord => self.summon_lord(),
            SummonLady => self.summon_lady(),
            Seized => self.seized(),
            Insult => self.insult()?,
            Swear => self.swear(),
            Vow(oath) => self.vow(oath),
            Forswear => self.forswear()?,
            Appoint(honour) => self.appoint(honour)?,
            Betray => self.betray(),
            Elope => self.elope(),
            PickCoast => self.pick_coast()?,

            Wizard => self.wizard()?,
            Enchant => self.enchant()?,
            Transform => self.transform()?,
            Bereave => self.bereave(),
            Madden => self.madden(),
            Sleep => {
                self.dice(1, "for the turns of sleep").map(|turns| self.my().set(Mark::Asleep, turns))?
            }
            Poison(wounds) => self.poison(wounds),
            Heal => self.heal(i32::MAX),
            Scourge => self.scourge()?,
            Cleanse => self.cleanse(),
            Bless => self.bless()?,
            Lift(mark) => self.lift(mark),
            Faerie(award) => self.go_to_faerie(award),
            Bounty(points) => self.bounty(points)?,
            FaerieDay => self.faerie_day()?,

            Imprison => self.imprison()?,
            Appeal => self.then([Result(Outcome::Undecided), Step::roll("jailor")]),
            Ordeal(terms) => self.ordeal(terms),
            Release(kit) => self.release(kit)?,
            Liberate => self.liberate(),
            LockUp => self.lock_up_prisoners(),

            Adventure(source) => self.adventure(source)?,
            Assign(code, source) => self.give_adventure(&code, source)?,
            Task(plan, reward) => self.task(&plan, reward)?,
            Charge(plan) => self.charge(&plan).map(|()| self.accept())?,
            Propose(plan) => self.charge(&plan).map(|()| self.then([Consider]))?,
            Consider => self.consider()?,
            Proclaim(plan) => self.proclaim(&plan)?,
            Undertake => self.undertake()?,
            Resume(plan) => self.resume(&plan),
            Begin(serial) => self.begin(serial),
            Bring(sort) => self.bring(&sort)?,
            Onward(plan) => self.onward(&plan)?,
            Recall => self.met = self.current().map(|errand| errand.with.clone()).unwrap_or_default(),
            Cheapen(by) => self.amend_errand(|errand| errand.vp = errand.vp.saturating_sub(by).clamp(0, 99)),
            Appraise => self.appraise(),
            Tally => self.amend_errand(|errand| errand.tries += 1),
            Persevere => self.persevere(),
            Succeed => self.conclude(Outcome::Won),
            Fail => self.conclude(Outcome::Lost),
            Close => self.conclude(Outcome::Undecided),

            Audience => self.audience()?,
            Petition(request, access) => self.petition(request, access)?,
            Dare => self.dare()?,
            Bestow(request) => self.bestow(request)?,
            Boon => self.boon()?,
            AskArthur => self.ask_arthur()?,
            Grant => self.grant()?,
            Knighting => self.knighting()?,

            Follow => self.follow(),

            Confront(other, intent) => self.confront(other, intent)?,
            SeekGrail => self.seek_grail()?,
            LoseGrail if self.bears_grail(self.who) => self.move_grail()?,
            LoseGrail => {}
            Tourney(others, cp, vp, prize) => self.tourney(others, Purse { cp, vp }, prize)?,
            Ladder(list) => self.climb(list)?,
            Laurels(entrants, cp, vp, prize) => self.laurels(&entrants, Purse { cp, vp }, prize),
            Villainy(act) => self.villainy(act)?,
            Abduct => self.abduct()?,
            Immure => self.immure(),
            Seize => self.seize(),
            Retake => self.retake(),
            Ransom(castle) => self.assign("ransom", &Site::Named(castle)).map(|()| self.accept())?,
            Relent => self.relent(),
            Occupy => self.occupy()?,
            Usurped => self.usurped(),
            Evict => self.forfeit_castles(|castle| castle.name == CAMELOT),
            Backslide => self.backslide(),
            Usurp => self.usurp()?,
            Uncurse => self.uncurse(),
            Repent => self.repent(),
            Redeem => self.redeem(),
            Judge => self.judge()?,

            Fight(terms) => self.fight(terms)?,
            Engage => self.engage()?,
            Orders(side) => self.orders(side)?,
            Pass => self.pass()?,
            Event => self.event()?,
            Mishap(side, mishap) => self.mishap(side, mishap)?,
            Desert => self.desert()?,
            Parley => self.parley()?,
            Reinforce => self.reinforce()?,
            Aftermath(outcome) => self.aftermath(outcome)?,
            Sentence(beaten, began) => self.sentence(beaten, began)?,
            Slay(beaten) => self.slay(&beaten)?,
            Vanquished(victor, terms) => self.vanquished(victor, &terms)?,
            Fate => self.fate()?,
            Feud => self.feud(),
            Garrison => self.garrison(self.own_post(self.who)),
            GuardLady => self.garrison(self.lady_post(self.who)),
        }
        Ok(())
    }

    fn holds(&mut self, cond: &Cond) -> Flow<bool> {
        use Cond::*;
        let me = self.me();
        Ok(match cond {
            Not(cond) => !self.holds(cond)?,
            Any(conds) => {
                conds.iter().try_fold(false, |any, cond| if any { Ok(true) } else { self.holds(cond) })?
            }
            All(conds) => {
                conds.iter().try_fold(true, |all, cond| if all { self.holds(cond) } else { Ok(false) })?
            }
            Luck(what) => self.luck(what, 0)?,
            Finds(what) => self.search(what)?,
            Virtue(what) => self.virtue(1, what, &[])?,
            Prays => self.prays(&me.being())?,
            TheyPray => self.prays(&self.them())?,
            Intercedes => self.prays(
                &me.men.iter().cloned().chain([me.being()]).min_by_key(|one| one.vl).unwrap_or_default(),
            )?,
            Won => self.outcome == Outcome::Won,
            Held => matches!(self.outcome, Outcome::Won | Outcome::Parted),
            Beaten => self.outcome == Outcome::Lost,
            Avoided => self.outcome == Outcome::Avoided,
            Has(mark) => me.has(*mark),
            Plays(rule) => self.plays(*rule),
            At(place) => me.at == *place,
            AtSite(plan) => me.errands.iter().any(|errand| errand.plan == *plan && errand.site == me.at),
            Spent(plan) => self.is_spent(plan),
            Tries(tries) => self.current().is_some_and(|errand| errand.tries >= *tries),
            Serving => me.lady.is_some(),
            HasLord => me.lord.is_some(),
            HasMascot => me.mascot.is_some(),
            HasDwarf => me.dwarf.is_some(),
            HasFaithfulDwarf => me.dwarf.as_ref().is_some_and(|dwarf| dwarf.arthurian),
            NoComrades => me.comrades.is_empty(),
            Captive => me.has(Mark::Prison) || me.at == FAERIE,
            Pirate => !me.fleet.is_empty(),
            Desecrated => me.desecrated.contains(&me.at),
            Met(kind) => self.them().kind == *kind,
            MetPlayer => self.them().player.is_some(),
            MetArthur => self.them().name == ARTHUR,
            Friendly => !me.hosts.is_empty(),
            Unescorted => self.met.len() < 2,
            ServesThem => me.serves(&self.them().name),
            AtTheirHome => self.lord_of(&self.them()).is_some_and(|castle| castle == me.at),
        })
    }

    /// Fills in a chart's text. `{k}` is the acting knight, `{m}` is the leader of the party met, and `{b}` is that
    /// leader with the numbers on their card. A `|` parts wordings, of which one is used.
    fn fill(&self, text: &str) -> String {
        let name = |part: &str| match part {
            "k" => self.me().name.clone(),
            "m" => self.them().name,
            "b" => self.them().billing(),
            other => other.to_owned(),
        };
        self.vary(&text.split('|').collect::<Vec<_>>()).split(['{', '}']).map(name).collect()
    }

    /// Puts steps off to a later turn, in place of its movement. The party met is restored before they run.
    pub fn postpone(&mut self, steps: Steps) {
        let met = self.met.iter().filter(|being| being.player.is_none()).cloned().collect();
        let frames = self.framed([Step::Greet(met)].into_iter().chain(steps));
        self.my().later.push(frames);
    }

    /// Asks a question of yes or no. If yes begins a fight with the one person met, it shows the odds.
    fn offer(&mut self, question: &str, yes: Steps, no: Steps) -> Flow {
        let chance = match (yes.first(), &self.met[..]) {
            (Some(Step::Fight(terms)), [foe]) => self.odds_against(foe, terms),
            _ => None,
        };
        let topic = topic(&yes);
        let ways = vec![(Opt { chance, ..Opt::new("yes", "Yes") }, yes), (Opt::new("no", "No"), no)];
        self.decide(topic, self.fill(question), ways)
    }

    pub fn roll_on(&mut self, name: &str, modifiers: &[Modifier]) -> Flow {
        let roll = self.dice(chart(name)?.dice, &format!("on the {name} chart"))?;
        self.take_rolled(name, roll, modifiers)
    }

    pub fn take_rolled(&mut self, name: &str, roll: i32, modifiers: &[Modifier]) -> Flow {
        self.take_row(name, total(roll, modifiers), &format!("rolled {}", working(roll, modifiers)))
    }

    pub fn take_row(&mut self, name: &str, roll: i32, shown: &str) -> Flow {
        let Line { words, steps, .. } = chart(name)?.line(roll);
        if !words.is_empty() {
            self.say(format!("{} ({name} chart: {shown})", self.fill(words)));
            if name == "fate" {
                self.rank(Told::Upshot);
            }
        }
        self.then(steps.clone());
        Ok(())
    }

    /// Lets another player choose the row of a chart. The chooser may not slay the knight or make him an enemy, and
    /// needs a castle, or a lady's, to hold him.
    fn dictate(&mut self, chooser: Id, name: &str) -> Flow {
        let (me, jailor) =
            (self.me(), self.holdings(chooser).next().is_some() || self.lady_post(chooser).is_some());
        let row = |Line { up_to: roll, words, steps }: &Line| {
            let label = match &steps[..] {
                [Step::Vow(oath)] if me.has(*oath) => return None,
                [Step::Vow(oath)] => format!("An oath {}", oath.label(1)),
                [Step::Die] | [.., Step::Feud] => return None,
                [Step::Imprison] if !jailor => return None,
                _ => self.fill(words),
            };
            Some((Opt::new(format!("row-{roll}"), label), *roll))
        };
        let (rows, question) = (
            chart(name)?.lines.iter().filter_map(row).collect(),
            format!("Choose the {name} for {}.", me.name),
        );
        let roll = self.being(chooser, |run| run.choose(Topic::Sentence, question, rows))?;
        self.take_row(name, roll, "by choice")
    }

    /// A loss of CP in the Foreign War. It is the only loss that can take a knight below the least CP, which kills
    /// him.
    fn bleed(&mut self, dice: usize, flat: i32) -> Flow {
        let loss = if dice > 0 { self.dice(dice, "for the loss")? } else { flat.clamp(0, 999) };
        self.then([if self.me().cp - loss < LEAST_CP { Step::Die } else { Step::Gain(-loss, 0) }]);
        Ok(())
    }
}
