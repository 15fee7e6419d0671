//! Player Interaction: travelling together, and what one player's knight may do to another's.

use super::prelude::*;

impl Run<'_> {
    /// The other players' knights who are in the same place as the acting knight.
    fn neighbours(&self) -> impl Iterator<Item = &Knight> {
        let me = self.me();
        self.knights.iter().filter(move |other| {
            other.id != me.id
                && other.at == me.at
                && self.is_active(other)
                && !other.has(Mark::Prison)
                && (!other.has(Mark::Led) || other.leader == Some(me.id))
        })
    }

    /// The knight leaves his party. If he led it, the next of its knights takes over.
    pub fn part(&mut self) {
        let (id, mut heir) = (self.who, None);
        self.my().leader = None;
        for knight in self.knights.iter_mut().filter(|knight| knight.leader == Some(id)) {
            knight.leader = heir;
            heir = heir.or(Some(knight.id));
        }
    }

    /// Parts each knight from a leader whom he can no longer follow. The machine calls this after every step.
    pub fn keep_parties(&mut self) {
        for place in 0..self.knights.len() {
            let knight = &self.knights[place];
            let Some(leader) = knight.leader.map(|id| self.knight(id)) else { continue };
            let carried = knight.has(Mark::Bound) || knight.has(Mark::Led);
            let detained = (knight.is_confined() && !carried) || !knight.later.is_empty();
            if detained
                || leader.is_confined()
                || leader.leader.is_some()
                || (&leader.at, leader.aboard) != (&knight.at, knight.aboard)
            {
                self.knights[place].leader = None;
            }
        }
        self.free_the_unguarded();
    }

    pub fn follow(&mut self) {
        if let Some(victor) = self.them().player.filter(|victor| *victor != self.who) {
            self.part();
            self.halt();
            self.my().leader = Some(self.knight(victor).leader.unwrap_or(victor));
            self.tell(format!("rides with {}", self.them().name));
        }
    }

    /// The options to form or break up a party, or to play a trick, before the knight moves.
    pub fn fellowships(&self) -> Vec<(Opt, Step)> {
        let (me, party) = (self.me(), self.party(self.who));
        let way = |other: &Knight| match party.contains(&other.id) {
            true => Some((
                Opt::new("part", format!("Part from {}", other.name)),
                Confront(other.id, Intent::Leave),
            )),
            false
                if other.has(Mark::TravelAlone)
                    || other.is_confined()
                    || other.aboard != me.aboard
                    || me.declined.contains(&other.name) =>
            {
                None
            }
            false => Some((
                Opt::new("lead", format!("Travel with {}", other.name))
                    .breaks(Mark::TravelAlone, true)
                    .attempt(),
                Confront(other.id, Intent::Lead),
            )),
        };
        let gullible = |other: &&Knight| {
            self.plays(Rule::Tricks)
                && me.vp > 12
                && !party.contains(&other.id)
                && !other.is_confined()
                && !me.declined.contains(&other.name)
        };
        let trick = |other: &Knight| {
            (
                Opt::new("trick", format!("Trick {}, for −12 VP", other.name)),
                Confront(other.id, Intent::Trick),
            )
        };
        let present = |other: &Knight| {
            let wanted = !other.is_confined() && !other.has(Mark::Beast) && !self.gifts_for(other).is_empty();
            wanted.then(|| (Opt::new("give", format!("Give a prize to {}", other.name)), Present(other.id)))
        };
        self.neighbours()
            .filter_map(way)
            .chain(self.neighbours().filter(gullible).map(trick))
            .chain(self.neighbours().filter_map(present))
            .collect()
    }

    /// What the knight may do to other players' knights at the end of his move. `peace` is set in a shrine, where
    /// nobody may fight.
    pub fn dealings(&self, peace: bool) -> Vec<(Opt, Steps)> {
        let (me, party, mut ways) = (self.me(), self.party(self.who), Vec::new());
        for other in self.neighbours() {
            let open = !peace && !party.contains(&other.id) && !me.declined.contains(&other.name);
            let (foe, fresh) = (open && !other.is_confined(), !me.challenged.contains(&other.name));
            let ailing = other.poison > 0 || !other.of_class(Class::Spell).is_empty();
            let all = [
                (
                    ailing && !me.has(Mark::Prayed) && (!other.has(Mark::Mad) || other.has(Mark::Bound)),
                    Opt::new("pray", "Pray for").chance(chance(1, me.vl())),
                    Intent::Pray,
                ),
                (
                    open && other.has(Mark::Mad) && !other.has(Mark::Bound),
                    Opt::new("subdue", "Subdue"),
                    Intent::Subdue,
                ),
                (foe && fresh, Opt::new("duel", "Challenge"), Intent::Challenge),
                (
                    foe && fresh && other.lady.is_some(),
                    Opt::new("woo", "Challenge for the lady of"),
                    Intent::ForLady,
                ),
                (foe, Opt::new("fight", "Attack"), Intent::Attack),
            ];
            let way = |(_, opt, intent): (bool, Opt, Intent)| {
                let (chance, price) = match intent {
                    Intent::Challenge | Intent::ForLady => (
                        self.odds_against(&other.being(), &[Term::Challenge, Term::Begun]),
                        self.stakes_of_challenge(me, &other.being()),
                    ),
                    Intent::Attack => (
                        self.odds_against(&other.being(), &[Term::Begun]),
                        ": the winner may rob, bind by oath or banish the loser".to_owned(),
                    ),
                    _ => (opt.chance, String::new()),
                };
                (
                    Opt { label: format!("{} {}{price}", opt.label, other.name), chance, ..opt },
                    vec![Confront(other.id, intent)],
                )
            };
            ways.extend(all.into_iter().filter(|way| way.0).map(way));
        }
        ways
    }

    fn consents(&mut self, other: Id, matter: Matter, question: String) -> Flow<bool> {
        let consents = self.being(other, |run| run.agrees_to(Topic::Proposal(matter), question))?;
        if !consents {
            self.say(format!("{} declines", self.knight(other).name));
        }
        Ok(consents)
    }

    /// Finding: whether the knight finds another who would rather not be found. It takes a luck test, except in a
    /// castle or shrine.
    fn finds(&mut self, other: &Knight) -> Flow<bool> {
        Ok(matches!(self.terrain(&other.at), Terrain::Castle | Terrain::Shrine)
            || self.search(&format!("to find {}", other.name))?)
    }

    pub fn confront(&mut self, id: Id, intent: Intent) -> Flow {
        let (me, other) = (self.me().clone(), self.knight(id).clone());
        if intent != Intent::Pray {
            self.my().declined.insert(other.name.clone());
        }
        self.met = vec![other.being()];
        let name = &other.name;
        match intent {
            Intent::Lead => self.tell(format!("asks {name} to travel with him")),
            Intent::Challenge => self.tell(format!("challenges {name}")),
            Intent::ForLady => self.tell(format!("challenges {name} for his lady")),
            Intent::Attack => self.tell(format!("picks a fight with {name}")),
            Intent::Trick => self.tell(format!("tries to trick {name}")),
            Intent::Subdue => self.tell(format!("tries to subdue {name}")),
            Intent::Pray => self.tell(format!("prays for {name}")),
            Intent::Leave => {}
        }
        match intent {
            Intent::Lead
                if self.consents(
                    id,
                    Matter::Party,
                    format!("{}: travel with {}, who leads?", other.name, me.name),
                )? =>
            {
                self.being(id, Self::part);
                self.break_oath(Mark::TravelAlone);
                self.knight_mut(id).leader = Some(me.id);
                self.tell(format!("and {} travel together", other.name));
                // Nobody moves twice in one round.
                if other.acted == self.round { self.halt() } else { self.then_for(id, [Dawn]) }
            }
            Intent::Leave => {
                self.being(id, Self::part);
                self.tell(format!("and {} part", other.name));
                let leaver = self.knight_mut(id);
                leaver.acted -= 1;
                leaver.take(Mark::Awake);
                let pledged = leaver.take(Mark::Pledged);
                self.then_for(id, pledged.then_some(Gain(0, -12)));
                let after = self.steps.iter().rposition(|frame| frame.step == Dusk).unwrap_or(0);
                self.steps.insert(after, Frame { who: id, errand: 0, step: Turn });
            }
            Intent::Challenge
                if self.consents(
                    id,
                    Matter::Challenge,
                    format!(
                        "{}: accept a challenge from {}{}?",
                        other.name,
                        me.name,
                        self.stakes_of_challenge(&other, &me.being())
                    ),
                )? =>
            {
                self.then([Fight(vec![Term::Challenge, Term::Begun])]);
            }
            Intent::ForLady
                if self.consents(
                    id,
                    Matter::StakeLady,
                    format!("{}: stake his lady on a challenge by {}?", other.name, me.name),
                )? =>
            {
                self.then([
                    Fight(vec![Term::Challenge, Term::Begun]),
                    Step::on_win([Greet(Vec::from_iter(other.lady)), Cherish]),
                ]);
                self.then_for(id, [Step::on_win([LoseLady(0)])]);
            }
            Intent::Attack if self.finds(&other)? => self.then([Fight(vec![Term::Begun])]),
            Intent::Trick => {
                self.gain(0, -12);
                match self.being(id, |run| run.luck("to see through the trick", 0))? {
                    true => self.then([Fight(vec![Term::Begun])]),
                    false => self.then_for(id, [Greet(Vec::new()), Dictate(me.id, "trick".to_owned())]),
                }
            }
            Intent::Subdue => {
                self.then([Fight(vec![Term::Harmless, Term::Alone, Term::Sparing])]);
                self.then_for(id, [Step::on_win([Set(Mark::Bound, 1), Greet(vec![me.being()]), Follow])]);
            }
            Intent::Pray => {
                self.my().set(Mark::Prayed, 1);
                if (!other.has(Mark::Asleep) || self.finds(&other)?) && self.prays(&me.being())? {
                    match other.of_class(Class::Spell).first() {
                        Some(spell) => self.being(id, |run| run.lift(*spell)),
                        None => self.being(id, |run| run.heal(1)),
                    }
                    self.gain(0, 6);
                }
            }
            Intent::Lead | Intent::Challenge | Intent::ForLady | Intent::Attack => {}
        }
        Ok(())
    }
}
