//! Defeat, and Knight's Fate: what a victor does with the beaten.

use crate::engine::text::percent;
use crate::games::camelot::rules::prelude::*;

const MOST_GUARDS: usize = 6;

impl Camelot {
    /// A castle of this knight's own that has room for another guard.
    pub fn own_post(&self, id: Id) -> Option<String> {
        self.holdings(id).find(|castle| castle.guards.len() < MOST_GUARDS).map(|castle| castle.name.clone())
    }

    /// The castle of this knight's lady, if it has room for another guard and no player holds it.
    pub fn lady_post(&self, id: Id) -> Option<String> {
        let name = self.castle_of(self.knight(id).lady.as_ref()?)?;
        self.castle(&name)
            .is_some_and(|castle| castle.holder.is_none() && castle.guards.len() < MOST_GUARDS)
            .then_some(name)
    }
}

/// Victory: the label of the option to slay, with its price.
fn slaying(beaten: &Being) -> String {
    match beaten.kind {
        Kind::Knight => format!("Slay: {} to lose 15 CP and 6 VP", percent(chance(2, beaten.vl))),
        Kind::Lady => "Slay, for −20 CP and −12 VP".to_owned(),
        Kind::Enchantress if beaten.vl < 12 => format!("Slay, for −20 CP and −{} VP", 12 - beaten.vl),
        Kind::Enchantress => "Slay, for −20 CP".to_owned(),
        _ => "Slay, at no cost".to_owned(),
    }
}

impl Run<'_> {
    /// Queues what a defeat costs the knight, which depends on the victor and on the terms of the combat.
    pub fn vanquished(&mut self, victor: Being, terms: &[Term]) -> Flow {
        let me = self.me().clone();
        self.drop_grail();
        self.rout()?;
        (self.met, self.outcome) = (vec![victor.clone()], Outcome::Lost);
        let noble = victor.is_knightly() || victor.is_lady() || victor.kind == Kind::Hermit;
        let steps = match victor.kind {
            _ if terms.contains(&Term::Harmless) => Vec::new(),
            _ if terms.contains(&Term::Challenge) => {
                Vec::from_iter((victor.kind == Kind::King).then_some(Fate))
            }
            _ if victor.player.is_some() => vec![Fate],
            _ if terms.contains(&Term::Deadly) || me.has(Mark::Beast) => vec![Die],
            _ if noble && me.has(Mark::NeverYield) && !self.yields()? => vec![Die],
            _ if terms.contains(&Term::Boarding) => {
                self.my().fleet.clear();
                self.tell("is left behind by his pirates");
                let end = if noble { vec![Fate] } else { vec![Place(Site::LocalRoyal), Imprison] };
                [vec![Place(Site::AnyCoast)], end].concat()
            }
            _ if terms.contains(&Term::Jail) => vec![Imprison],
            _ if noble => vec![Fate],
            Kind::Watchman => vec![Imprison],
            Kind::Brigand | Kind::Highwayman | Kind::Raider | Kind::Crew => {
                [Rob].into_iter().chain(me.aboard.then_some(Maroon)).collect()
            }
            Kind::Monster if me.aboard && self.luck("to swim clear", 0)? => vec![Wreck],
            _ => vec![Die],
        };
        self.then(steps);
        Ok(())
    }

    fn yields(&mut self) -> Flow<bool> {
        let ways = vec![
            (Opt::new("yield", "Yield").breaks(Mark::NeverYield, true), true),
            (Opt::new("die", "Die"), false),
        ];
        self.choose(Topic::Other, format!("{} must yield or die.", self.me().name), ways)
    }

    /// Rolls the beaten knight's fate, or lets the player who beat him choose it. A knave loses the castles that he
    /// has stormed if a player beat him, or if an Arthurian victor's roll on the chart totals more than 4.
    pub fn fate(&mut self) -> Flow {
        let victor = self.them();
        if victor.name != ARTHUR {
            self.my().take(Mark::Duke);
        }
        self.outcome = Outcome::Lost;
        if let Some(player) = self.sentencer() {
            self.forfeit_castles(|castle| castle.stormed);
            self.then([Dictate(player, "fate".to_owned())]);
            return Ok(());
        }
        let roll = self.dice(1, "on the fate chart")?;
        let modifiers =
            [(victor.vl, "the victor's VL"), (2 * i32::from(self.me().has(Mark::Retribution)), "the curse")];
        if victor.arthurian && total(roll, &modifiers) > 4 {
            self.forfeit_castles(|castle| castle.stormed);
        }
        self.take_rolled("fate", roll, &modifiers)
    }

    pub fn feud(&mut self) {
        let enemy = self.them().name;
        self.my().friends.remove(&enemy);
        self.my().enemies.insert(enemy);
    }

    /// Asks the knight what he does with somebody whom he has beaten. `began` says whether he began the fight.
    pub fn sentence(&mut self, beaten: Being, began: bool) -> Flow {
        let me = self.me().clone();
        self.met = vec![beaten.clone()];
        let slay = (
            Opt::new("slay", slaying(&beaten)).breaks(Mark::SpareKnights, !beaten.is_lady()),
            vec![Slay(beaten.clone())],
        );
        let release = (Opt::new("release", "Release"), vec![Say("{k} lets {m} go".to_owned())]);
        let imprison = self
            .holdings(me.id)
            .next()
            .map(|_| (Opt::new("imprison", "Imprison"), vec![Charge("captive".to_owned())]));
        // Only a knave carries off a king, a lady, or a knight who will not yield.
        let abduct = imprison.clone().filter(|_| me.has(Mark::Knave));
        let ways = match beaten.kind {
            Kind::King => {
                let friend = !(me.has(Mark::Knave) && me.has(Mark::Unfair))
                    && self.check(&beaten, &[], ["honours the victor", "goes off in silence"])?;
                vec![
                    Some((release.0, release.1.into_iter().chain(friend.then_some(Cherish)).collect())),
                    abduct,
                ]
            }
            Kind::Lady | Kind::Enchantress => {
                vec![Some(release), (!me.serves(&beaten.name)).then_some(slay), abduct]
            }
            Kind::Hermit | Kind::Druid | Kind::Dwarf => vec![Some((Opt::new("slay", ""), slay.1))],
            Kind::Mad => {
                let pray = vec![When(Cond::Prays, vec![Gain(0, 6), Sane, Enlist])];
                let carry = (
                    Opt::new("carry", "Carry him to be cured, for 3 VP"),
                    vec![Charge("bound knight".to_owned())],
                );
                vec![
                    Some((Opt::new("pray", "Pray for his wits").chance(chance(1, me.vl())), pray)),
                    Some(carry),
                    Some(release),
                    Some(slay),
                ]
            }
            Kind::Knight if me.enemies.contains(&beaten.name) => {
                vec![Some(slay), me.has(Mark::SpareKnights).then_some(release)]
            }
            Kind::Knight if !self.check(&beaten, &[], ["yields", "will not yield"])? => {
                vec![Some(release), Some(slay), abduct]
            }
            Kind::Knight => {
                [vec![Some(release)], self.terms_for(&me, began), vec![imprison, Some(slay)]].concat()
            }
            _ => Vec::new(),
        };
        self.decide(
            Topic::Sentence,
            format!("{} is at the mercy of {}.", beaten.billing(), me.name),
            ways.into_iter().flatten().collect(),
        )
    }

    /// The fates that a player may give to a knight from the cards who has yielded.
    fn terms_for(&self, me: &Knight, began: bool) -> Vec<Option<(Opt, Steps)>> {
        let company = |key: &str, label: &str, step: Step| {
            (Opt::new(key, label).breaks(Mark::TravelAlone, true), vec![step])
        };
        let questing = me.errands.iter().any(|errand| errand.code.is_some() && !errand.is_prophecy())
            && me.men.is_empty();
        let forfeit = began && self.plays(Rule::Robbery);
        let rob = (
            Opt::new("rob", if forfeit { "Rob, for −6 VP" } else { "Rob" }),
            vec![
                Say("{k} takes {m}'s horse and arms".to_owned()),
                Equip,
                Raise(Mark::Mounts, me.band.len().min(1) as i32),
                Gain(0, -6 * i32::from(forfeit)),
            ],
        );
        let wants = me.gear.len() < 4
            || me.band.len() > me.mark(Mark::Mounts) as usize
            || me.dwarf.as_ref().is_some_and(|dwarf| dwarf.spares.len() < 4);
        vec![
            Some(company("join", "Take as a comrade", Comrade)),
            questing.then(|| company("enlist", "Take as a man-at-arms", Enlist)),
            wants.then_some(rob),
            self.own_post(me.id).map(|_| (Opt::new("guard", "Send to guard his castle"), vec![Garrison])),
            self.lady_post(me.id)
                .map(|_| (Opt::new("guard", "Send to guard his lady's castle"), vec![GuardLady])),
            Some((
                Opt::new("enemy", "Declare an enemy"),
                vec![Say("{k} declares {m} his enemy".to_owned()), Feud],
            )),
        ]
    }

    /// Sends the knight met to guard a castle.
    pub fn garrison(&mut self, castle: Option<String>) {
        let guard = self.them();
        self.say(format!("{} goes to guard the castle", guard.name));
        if let Some(castle) = castle.and_then(|name| self.castle_mut(&name)) {
            castle.guards.push(guard);
        }
    }

    /// Victory: the price of killing a good knight, a lady or a hermit.
    pub fn slay(&mut self, beaten: &Being) -> Flow {
        self.report(format!("slays {}", beaten.name));
        self.mourn(beaten);
        self.remove_dead(beaten);
        if beaten.kind == Kind::Hermit && self.is_in_shrine(self.me()) {
            let me = self.my();
            me.desecrated.insert(me.at.clone());
        }
        let steps = match beaten.kind {
            Kind::Knight if self.check(beaten, &[], ["was a good knight", "was no loss"])? => {
                vec![Gain(-15, -6), Villainy(Mark::Murder)]
            }
            Kind::Lady => vec![Gain(-20, -12)],
            Kind::Enchantress => vec![Gain(-20, (beaten.vl - 12).min(0))],
            Kind::Hermit => vec![Gain(0, -12), Villainy(Mark::Sacrilege)],
            Kind::Druid if self.me().has(Mark::Knave) && !self.luck("to escape the dying curse", 0)? => {
                vec![Step::roll("curse")]
            }
            _ => Vec::new(),
        };
        if self.terrain(&self.me().at) == Terrain::Town && !matches!(beaten.kind, Kind::Knight | Kind::Mad) {
            self.my().set(Mark::Hunted, 1);
        }
        self.then(steps);
        Ok(())
    }
}
