//! Knaves: acts of villainy, brigands and pirates, judgement and repentance.

use super::prelude::*;
use crate::games::camelot::state::cards::roll_call;
use crate::games::camelot::state::deeds::crimes;

const VICTORY: i32 = 10;

impl Run<'_> {
    /// What a knave may do where he stands.
    pub fn villainies(&self) -> Vec<(Opt, Steps)> {
        let me = self.me();
        if !me.has(Mark::Knave) || me.aboard {
            return Vec::new();
        }
        let own = self.holdings(me.id).any(|castle| castle.name == me.at);
        let loyal =
            me.lord.iter().chain(&me.lady).any(|liege| self.castle_of(liege).as_ref() == Some(&me.at));
        let (shrine, fresh) = (self.terrain(&me.at) == Terrain::Shrine, !me.has(Mark::Stormed));
        let repenting =
            me.has(Mark::Penitent) || me.errands.iter().any(|errand| errand.source == Source::Repentance);
        let all = [
            (
                fresh && (shrine || (own && me.at == CARBONEK)),
                Opt::new("loot", "Loot the shrine, for −12 VP; half the time, 1 to 3 knights guard it"),
                vec![Set(Mark::Stormed, 1), Set(Mark::Moved, 1), Step::run("loot")],
            ),
            (
                fresh && self.terrain(&me.at) == Terrain::Castle && !own && !loyal,
                Opt::new("seize", "Storm the castle"),
                vec![Storm, Step::on_win([Seize])],
            ),
            (
                own && self.holds_prisoners(&me.at),
                Opt::new("free", "Free his prisoners, and lose the credit"),
                vec![Relent],
            ),
            (
                self.is_in_shrine(me) && !repenting && fresh,
                Opt::new("repent", "Repent"),
                vec![Set(Mark::Stormed, 1), Repent],
            ),
            (me.has(Mark::Renounced), Opt::new("backslide", "Give up repenting"), vec![Backslide]),
        ];
        all.into_iter().filter(|way| way.0).map(|(_, opt, steps)| (opt, steps)).collect()
    }

    /// Records a knave's act of villainy. Arthur dismisses him from his service, and his Arthurian followers decide
    /// whether to stay.
    pub fn villainy(&mut self, act: Mark) -> Flow {
        if !self.me().has(Mark::Knave) {
            return Ok(());
        }
        self.backslide();
        let me = self.my();
        me.raise(act, 1);
        me.set(Mark::Unjudged, 1);
        me.take(Mark::Vanquished);
        let me = me.clone();
        self.say(format!(
            "{} has now {}, and has {} of {VICTORY} knave points",
            me.name,
            crimes(act, me.mark(act)),
            me.kvp()
        ));
        self.rank(Told::Upshot);
        if me.is_arthurian() {
            self.lose_lord(0);
        }
        for knight in me.comrades.iter().chain(&me.men).filter(|being| being.arthurian) {
            if self.world_dice(1, &format!("for the judgement of {}", knight.name))? >= knight.vl {
                self.say(format!("{} will ride with {} no longer", knight.name, me.name));
                let me = self.my();
                [&mut me.comrades, &mut me.men]
                    .into_iter()
                    .for_each(|list| list.retain(|other| other != knight));
            }
        }
        if act == Mark::Sacrilege {
            self.then([When(
                Cond::Not(Box::new(Cond::Luck("to escape the dying curse".to_owned()))),
                vec![Step::roll("curse")],
            )]);
        }
        self.crown_knave();
        Ok(())
    }

    fn crown_knave(&mut self) {
        if self.me().kvp() >= VICTORY {
            self.win("is the terror of Britain");
        }
    }

    pub fn abduct(&mut self) -> Flow {
        let question = format!("Carry {} off to his prison?", self.them().name);
        if self.me().has(Mark::Knave) && self.holdings(self.who).next().is_some() && self.agrees(question)? {
            let home = self.holdings(self.who).any(|castle| castle.name == self.me().at);
            self.then([if home { Immure } else { Charge("captive".to_owned()) }]);
        }
        Ok(())
    }

    /// Locks the person met in the knave's castle. Any player's knight who serves the prisoner hears of it, and is
    /// summoned there.
    pub fn immure(&mut self) {
        let (at, captive) = (self.me().at.clone(), self.them());
        self.say(format!("{} is locked up in {at}", captive.name));
        self.castle_mut(&at).into_iter().for_each(|castle| castle.prisoners.push(captive.clone()));
        let loyal: Vec<Id> = self
            .knights
            .iter()
            .filter(|knight| knight.id != self.who && knight.serves(&captive.name))
            .map(|knight| knight.id)
            .collect();
        loyal.into_iter().for_each(|id| {
            self.then_for(
                id,
                [Say(format!("{{k}} hears that {} is a prisoner at {at}", captive.name)), Ransom(at.clone())],
            )
        });
        self.then([Villainy(Mark::Imprisoning)]);
    }

    pub fn relent(&mut self) {
        let freed = self.castle(&self.me().at).map_or(0, |castle| castle.prisoners.len());
        self.my().raise(Mark::Imprisoning, -(freed as i32));
        self.tell("opens his cells");
        self.liberate();
    }

    /// The knave takes a castle whose garrison he has beaten. A king who is at home must first be fought on foot, and
    /// a lady may be distressed.
    pub fn seize(&mut self) {
        let castle = self.castle(&self.me().at).cloned().unwrap_or_default();
        let resident = castle.holder.is_none()
            && !self.slain.contains(&castle.owner.name)
            && !self.castles.iter().any(|other| other.prisoners.contains(&castle.owner));
        let take = vec![Liberate, Occupy, Villainy(Mark::Seizing)];
        self.met = vec![castle.owner.clone()];
        self.then(match castle.owner.kind {
            Kind::King if resident => vec![
                Fight(vec![Term::Afoot, Term::Jail, Term::Sparing]),
                Step::on_win([take, vec![Greet(vec![castle.owner]), Abduct]].concat()),
            ],
            Kind::Lady | Kind::Enchantress if resident => [
                take,
                vec![
                    Greet(vec![castle.owner]),
                    Offer("Distress {m}?".to_owned(), vec![Step::run("distress")], Vec::new()),
                ],
            ]
            .concat(),
            _ => take,
        });
    }

    /// Makes the knave master of the castle, and hires 1 to 3 wicked knights to guard it.
    pub fn occupy(&mut self) -> Flow {
        let (id, at) = (self.who, self.me().at.clone());
        let guards = self.count(Count::D(3)).and_then(|count| self.draw(&Sort::Wicked, count))?;
        self.castle_mut(&at).into_iter().for_each(|castle| {
            (castle.holder, castle.stormed, castle.guards) = (Some(id), true, guards.clone())
        });
        self.tell(format!("is master of {at}, and hires {} to guard it", roll_call(&guards)));
        self.admit(false);
        Ok(())
    }

    /// A castle that a knave took goes back to its lord when it is stormed.
    pub fn retake(&mut self) {
        let at = self.me().at.clone();
        if let Some(holder) =
            self.castle(&at).filter(|castle| castle.stormed).and_then(|castle| castle.holder)
        {
            self.being(holder, |run| run.forfeit_castles(|castle| castle.name == at));
        }
    }

    /// In each turn that a knave holds Camelot, the Round Table may attack it. If he is away, his guards fight in his
    /// place.
    pub fn usurp(&mut self) -> Flow {
        let held = [Raise(Mark::Siege, 1), Usurped];
        if self.luck("to hold Camelot unchallenged", 0)? {
            self.then(held);
            return Ok(());
        }
        let attackers = self.count(Count::D(6)).and_then(|count| self.draw(&Sort::Arthurian, count))?;
        self.say("The Round Table storms Camelot");
        if self.me().at == CAMELOT && !self.me().is_confined() {
            self.then([Greet(attackers), Fight(Vec::new()), If(Cond::Won, held.into(), vec![Evict])]);
            return Ok(());
        }
        let strength = |party: &[Being]| party.iter().map(Being::wl).sum::<i32>();
        let guards = self.castle(CAMELOT).map_or(0, |castle| strength(&castle.guards));
        let holds = guards + self.world_dice(2, "for the guards")?
            > strength(&attackers) + self.world_dice(2, "for the Round Table")?;
        self.then(if holds { held.into() } else { vec![Evict] });
        Ok(())
    }

    pub fn usurped(&mut self) {
        if self.me().mark(Mark::Siege) >= 3 && !self.me().has(Mark::Usurper) {
            self.my().set(Mark::Usurper, 1);
            self.tell("has held Camelot three turns, for a knave point");
            self.crown_knave();
        }
    }

    /// Brigands or pirates take a knave for their leader if he passes a luck test. Returns whether they do.
    pub fn recruits(&mut self, them: &Being) -> Flow<bool> {
        if them.kind != Kind::Brigand
            || !self.me().has(Mark::Knave)
            || self.me().has(Mark::TravelAlone)
            || !self.luck("to make himself their leader", 0)?
        {
            return Ok(false);
        }
        let (brigands, cards) = (self.met.clone(), self.cards());
        if self.me().aboard {
            let strength: i32 = brigands.iter().map(Being::wl).sum();
            let crew = cards.ships.iter().copied().filter(|crew| *crew <= strength).max().unwrap_or(strength);
            self.my().fleet.push(Being::chit(Kind::Crew, "pirate crew", crew));
            self.my().take(Mark::Crew);
            self.tell(format!("is now captain of a pirate ship of WL {crew}"));
        } else {
            self.my().band.extend(brigands);
            self.my().band.truncate(20);
            self.tell("leads them now, on foot until he finds them horses");
        }
        Ok(true)
    }

    /// Looks after a knave's brigands as the turn ends. They get horses in a castle of his own, and may leave after
    /// waiting three turns outside any other.
    pub fn keep_band(&mut self) -> Flow {
        let me = self.me().clone();
        if me.band.is_empty() || !me.has(Mark::Admitted) {
            self.my().set(Mark::Mounts, me.mark(Mark::Mounts).min(me.band.len() as i32));
        } else if self.holdings(me.id).any(|castle| castle.name == me.at) {
            self.my().set(Mark::Mounts, me.band.len() as i32);
        } else {
            self.my().raise(Mark::Lingering, 1);
            if me.mark(Mark::Lingering) >= 3 && !self.luck("to keep his brigands waiting", 0)? {
                self.my().band.clear();
            }
        }
        Ok(())
    }

    /// Lord and Lady Service: whether this person rejects a knave for his villainy. They do if they are more virtuous
    /// than he is, and pass a VL Test.
    pub fn spurns(&mut self, person: &Being) -> Flow<bool> {
        let me = self.me();
        let judged = !me.of_class(Class::Villainy).is_empty() && person.vl < me.vl();
        let spurns =
            judged && self.world_dice(1, &format!("for the judgement of {}", person.name))? >= person.vl;
        if spurns {
            self.say(format!(
                "{} has heard of the deeds of {}, and spurns the knave",
                person.name,
                self.me().name
            ));
        }
        Ok(spurns)
    }

    /// The knave's lord or lady, whose castle he is in, judges his villainy and may cast him out. A lord's castle
    /// stays friendly even so.
    pub fn judge(&mut self) -> Flow {
        let me = self.me().clone();
        let Some(liege) =
            me.lord.iter().chain(&me.lady).find(|liege| self.castle_of(liege).as_ref() == Some(&me.at))
        else {
            return Ok(());
        };
        self.my().take(Mark::Unjudged);
        if self.spurns(liege)? {
            self.my().errands.retain(|errand| !errand.plan().summons || errand.site != me.at);
            self.then(if liege.is_lady() {
                vec![LoseLady(0), Set(Mark::Admitted, 0)]
            } else {
                vec![LoseLord(0), Admit]
            });
        }
        Ok(())
    }

    pub fn uncurse(&mut self) {
        self.my().clear(Class::Curse);
        self.my().errands.retain(|errand| !errand.plan().curse);
        self.say("The curse is lifted");
    }

    /// A Knave Repentant: the knave must spend a turn in a shrine for each of his knave points, unless he has done so
    /// already.
    pub fn repent(&mut self) {
        let turns = if self.me().has(Mark::Renounced) { 0 } else { self.me().kvp() };
        self.tell(if turns > 0 {
            format!("repents, and owes the shrine {}", count(turns, "turn", "turns"))
        } else {
            "repents".to_owned()
        });
        self.my().set(Mark::Penitent, turns.max(1));
        if turns == 0 {
            self.meditate();
        }
    }

    pub fn meditate(&mut self) {
        let me = self.my();
        let last = me.mark(Mark::Penitent) == 1;
        me.raise(Mark::Penitent, -1);
        if last {
            // The mark holds one more than the points renounced, because a mark of 0 would be removed.
            me.set(Mark::Renounced, me.mark(Mark::Renounced).max(1) + me.mark(Mark::Scoundrel));
            me.take(Mark::Scoundrel);
            let wl = me.wl();
            self.tell(format!(
                "renounces his scoundrel points, and has WL {wl}. An adventure will redeem him"
            ));
            self.then([Greet(Vec::new()), Adventure(Source::Repentance)]);
        }
    }

    pub fn backslide(&mut self) {
        let me = self.my();
        me.raise(Mark::Scoundrel, (me.mark(Mark::Renounced) - 1).max(0));
        [Mark::Renounced, Mark::Penitent].into_iter().for_each(|mark| _ = me.take(mark));
        me.errands.retain(|errand| errand.source != Source::Repentance);
    }

    pub fn redeem(&mut self) {
        let me = self.my();
        me.clear(Class::Villainy);
        [Mark::Knave, Mark::Scoundrel, Mark::Renounced, Mark::Usurper, Mark::Unjudged]
            .into_iter()
            .for_each(|mark| _ = me.take(mark));
        me.band.clear();
        self.tell("is a knave no more");
    }
}
