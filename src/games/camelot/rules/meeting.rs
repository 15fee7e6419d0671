//! Avoid, Attack, Await: facing an encounter, and finding how it reacts.

use super::prelude::*;
use crate::games::camelot::state::cards::{Card, roll_call};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stand {
    #[default]
    Await,
    Attack,
    Distress,
    /// These three avoid the encounter: `Avoid` by a luck test, `Slip` without one, and `Vanish` by the magic ring.
    Avoid,
    Slip,
    Vanish,
}

impl Run<'_> {
    /// Describes the party met as it looks from afar: its kind, its number and who wears Camelot's colours, but no
    /// names.
    fn sighting(&self) -> String {
        let knights = || self.met.iter().filter(|being| being.kind == Kind::Knight);
        let colours = match knights().filter(|being| being.arthurian).count() {
            0 => String::new(),
            all if all == knights().count() => " in Camelot's colours".to_owned(),
            some => format!(", {some} of them in Camelot's colours"),
        };
        let (escort, many) =
            (format!("{}{colours}", count(knights().count(), "knight", "knights")), self.met.len());
        let leader = match self.them().kind {
            Kind::Knight => return escort,
            Kind::Brigand => return count(many, "brigand", "brigands"),
            Kind::King => "a king",
            Kind::Lady | Kind::Enchantress => "a lady",
            Kind::Mad => "a mad knight",
            Kind::Hermit | Kind::Druid => "a holy man",
            Kind::Dwarf => "a dwarf",
            Kind::Animal => "an animal",
            Kind::Highwayman => "a highwayman",
            Kind::Devil => "a devil",
            _ => "a monster",
        };
        if many > 1 { format!("{leader} with {escort}") } else { leader.to_owned() }
    }

    /// The options for avoiding an encounter. Unless that is `possible`, only the magic ring helps. If it is `free`,
    /// it needs no luck test.
    pub fn evasions(&self, possible: bool, free: bool) -> Vec<(Opt, Stand)> {
        let me = self.me();
        let shame = if me.is_arthurian() { ", for −6 VP" } else { "" };
        let avoid = Opt::new("avoid", format!("Avoid the meeting{shame}"));
        let avoid = if free {
            (avoid.chance(1.0), Stand::Slip)
        } else {
            (avoid.chance(luck_chance(me, 0)), Stand::Avoid)
        };
        let ring = (Opt::new("ring", "Use the ring, for −6 VP and his company").chance(1.0), Stand::Vanish);
        let ways = [possible.then_some(avoid), (me.has(Mark::Ring) && !(possible && free)).then_some(ring)];
        ways.into_iter()
            .flatten()
            .map(|(opt, stand)| (opt.breaks(Mark::NeverAvoid, true).attempt(), stand))
            .collect()
    }

    fn usual_evasions(&self) -> Vec<(Opt, Stand)> {
        let (me, them) = (self.me(), self.them());
        let open = !self.is_in_shrine(me)
            && !matches!(
                self.terrain(&me.at),
                Terrain::Town | Terrain::Sea | Terrain::Shrine | Terrain::Beyond
            );
        let (beast, walled) = (me.has(Mark::Beast), me.has(Mark::Guarding) && !them.is_knightly());
        self.evasions(open && !(beast && them.kind == Kind::Animal), beast || walled)
    }

    /// Carries out a choice to avoid an encounter. Returns whether the knight gets away.
    pub fn evade(&mut self, stand: Stand) -> Flow<bool> {
        if !matches!(stand, Stand::Avoid | Stand::Slip | Stand::Vanish) {
            return Ok(false);
        }
        self.gain(0, if self.me().is_arthurian() { -6 } else { 0 });
        match stand {
            Stand::Avoid if !self.luck("to slip away", 0)? => return Ok(false),
            Stand::Vanish => {
                self.then([Say("{k} turns the ring, and is gone".to_owned()), Gain(0, -6), Scatter])
            }
            Stand::Slip => self.tell("keeps out of the way"),
            _ => {}
        }
        self.break_oath(Mark::NeverAvoid);
        self.outcome = Outcome::Avoided;
        let unforded = self.terrain(&self.me().at) == Terrain::River && !self.me().aboard;
        self.my().set(Mark::Unforded, unforded.into());
        Ok(true)
    }

    /// The option to attack the party met. Its cards are face down, so the odds are against a middling one of the deck.
    fn attack_option(&self) -> Opt {
        let (them, cards) = (self.them(), self.cards());
        let middling = |kind: Kind, mut levels: Vec<i32>| {
            levels.sort_unstable();
            Being::chit(kind, "foe", levels[levels.len() / 2])
        };
        let of_deck = |deck: &[Card]| middling(Kind::Knight, deck.iter().map(|card| card.cp / 10).collect());
        let knights = self.met.iter().filter(|being| being.kind == Kind::Knight).count();
        let against_knights = match knights {
            1 => "Attack the knight; odds if he is of middling strength".to_owned(),
            _ => format!("Attack all {knights} knights; odds against the first alone, if he is middling"),
        };
        let (label, foe) = match them.kind {
            Kind::Hermit => ("Attack and slay him, for −12 VP", them),
            Kind::Lady | Kind::Enchantress if self.met.len() == 1 => {
                ("Attack; to slay her costs 20 CP and up to 12 VP", Being::chit(Kind::Lady, "lady", 1))
            }
            Kind::Dwarf => ("Attack, to the death", them),
            Kind::Animal => (
                "Attack, to the death; odds if it is of middling strength",
                middling(Kind::Animal, cards.animals.iter().map(|(_, wl)| *wl).collect()),
            ),
            Kind::King => {
                ("Attack them all; odds against the king alone, if he is middling", of_deck(&cards.kings))
            }
            _ => (against_knights.as_str(), of_deck(&cards.knights)),
        };
        Opt { chance: self.odds_against(&foe, &[Term::Begun]), ..Opt::new("attack", label) }
    }

    pub fn face(&mut self) -> Flow {
        let (me, them) = (self.me().clone(), self.them());
        self.outcome = Outcome::Undecided;
        if me.has(Mark::Mad) {
            return self.react(0);
        }
        let hostile =
            matches!(them.kind, Kind::Monster | Kind::Devil | Kind::Brigand | Kind::Mad | Kind::Highwayman);
        let peace = self.is_in_shrine(&me) && !me.has(Mark::Knave);
        let mut ways = vec![(
            Opt::new(
                "await",
                if them.kind == Kind::Brigand && me.has(Mark::Knave) {
                    "Try to lead them, or else fight"
                } else if hostile {
                    "Stand and fight"
                } else {
                    "Wait and see"
                },
            ),
            Stand::Await,
        )];
        ways.extend(self.usual_evasions());
        ways.extend((!hostile && !peace).then(|| (self.attack_option(), Stand::Attack)));
        ways.extend(
            (me.has(Mark::Knave) && them.is_lady())
                .then(|| (Opt::new("distress", "Distress her, for −6 VP"), Stand::Distress)),
        );
        let stand = self.choose(Topic::Meeting, format!("{} meets {}.", me.name, self.sighting()), ways)?;
        let steps = match stand {
            _ if self.evade(stand)? => Vec::new(),
            Stand::Distress => vec![Say("{k} sets upon {m}".to_owned()), Step::run("distress")],
            Stand::Attack if them.is_lady() && self.met.len() > 1 => {
                vec![Fight(vec![Term::Begun, Term::Escort]), Step::on_win([Greet(vec![them]), Face])]
            }
            Stand::Attack => vec![Fight(vec![Term::Begun])],
            _ => vec![React(0)],
        };
        self.then(steps);
        Ok(())
    }

    /// Lets the knight avoid an encounter that has no reaction to roll. If he does not, its `steps` follow.
    pub fn avoidable(&mut self, steps: Steps) -> Flow {
        self.outcome = Outcome::Undecided;
        if self.me().has(Mark::Mad) {
            self.then(if self.them().is_lady() { vec![React(0)] } else { steps });
            return Ok(());
        }
        let ways =
            [(Opt::new("await", "Ride up"), Stand::Await)].into_iter().chain(self.usual_evasions()).collect();
        let stand = self.choose(Topic::Meeting, format!("What does {} do?", self.me().name), ways)?;
        if !self.evade(stand)? {
            self.then(steps);
        }
        Ok(())
    }

    pub fn react(&mut self, bonus: i32) -> Flow {
        let (me, them) = (self.me().clone(), self.them());
        self.host(Vec::new());
        let chart = match them.kind {
            Kind::Animal if !me.has(Mark::Beast) => "animal",
            Kind::Dwarf => "dwarf",
            Kind::Hermit => "hermit",
            Kind::King => "king",
            Kind::Knight => "knights",
            Kind::Lady | Kind::Enchantress => "lady",
            _ => "",
        };
        if !chart.is_empty() && them.kind != Kind::Hermit && them.kind != Kind::Dwarf {
            self.tell(format!("meets {}", roll_call(&self.met)));
        }
        let scorned = me.has(Mark::Knave) && self.met.iter().any(|being| being.arthurian);
        let own = [(bonus.clamp(-12, 12), "the manner of meeting"), (-i32::from(scorned), "a knave")];
        let modifiers = [own, Camelot::repute(&me, 2 * i32::from(them.kind == Kind::King))].concat();
        let steps = match () {
            () if me.has(Mark::Mad) => self.madman_met(&them),
            () if self.met.iter().any(|being| me.enemies.contains(&being.name)) => {
                vec![Say("{k} has met a sworn enemy".to_owned()), Fight(vec![Term::Deadly])]
            }
            () if me.serves(&them.name) || me.friends.contains(&them.name) => {
                vec![Say("{m} greets {k} as a friend".to_owned()), Befriend]
            }
            () if them.name == ARTHUR => vec![Say("Arthur will hear any knight".to_owned()), Befriend],
            () if them.kind == Kind::Enchantress => return self.bewitch_with_escort(),
            () if self.reunites(&them) || self.recruits(&them)? => Vec::new(),
            () if chart.is_empty() => vec![Fight(Vec::new())],
            () => return self.roll_on(chart, &modifiers),
        };
        self.then(steps);
        Ok(())
    }

    /// Mad Player Knights: the steps that follow when a mad knight meets `them`.
    fn madman_met(&self, them: &Being) -> Steps {
        let prayed = |steps: Steps| When(Cond::TheyPray, [vec![Lift(Mark::Mad)], steps].concat());
        match them.kind {
            Kind::Animal | Kind::Monster | Kind::Devil | Kind::Mad => vec![Fight(Vec::new())],
            _ if them.kind == Kind::King || them.arthurian => {
                vec![Fight(vec![Term::Harmless, Term::Alone]), When(Cond::Beaten, vec![prayed(vec![Fate])])]
            }
            Kind::Lady => vec![prayed(vec![React(1)])],
            Kind::Enchantress => vec![Lift(Mark::Mad), Step::roll("enchantment")],
            Kind::Hermit => vec![Lift(Mark::Mad), React(0)],
            _ => vec![Say("Nobody will come near the madman".to_owned())],
        }
    }

    /// Makes `party` the hosts, of whom the knight and those with him may make a request this turn.
    pub fn host(&mut self, party: Vec<Being>) {
        self.party(self.who).into_iter().for_each(|id| self.knight_mut(id).hosts = party.clone());
    }

    pub fn cherish(&mut self) {
        let them = self.them();
        let castle = self.castle_of(&them);
        self.my().friendly.extend(castle);
        self.my().friends.insert(them.name);
    }

    /// An adventure earns the knight the friendship of the person met. If he already serves that person, he is also
    /// granted one request.
    pub fn favoured(&mut self) {
        let them = self.them();
        self.say(format!("{} is in debt to {}", them.name, self.me().name));
        let home = self.castle_of(&them).as_ref() == Some(&self.me().at);
        let boon = self.me().serves(&them.name).then_some(Boon);
        let present = home || them.name != ARTHUR;
        self.then(
            [Cherish].into_iter().chain(present.then_some(Befriend)).chain(home.then_some(Admit)).chain(boon),
        );
    }

    /// Aids: asks whether the knight grants a request for aid. Refusing costs 6 VP.
    pub fn heeds(&mut self, topic: Topic, question: &str) -> Flow<bool> {
        let no = Opt::new("no", "Refuse, for −6 VP")
            .breaks(Mark::GrantRequests, true)
            .breaks(Mark::HelpLadies, self.them().is_lady());
        let heeds =
            self.choose(topic, question, vec![(Opt::new("yes", "Yes, for 6 VP"), true), (no, false)])?;
        self.tell(if heeds { "agrees to help" } else { "refuses to help" });
        self.then([Gain(0, -6), Snub].into_iter().filter(|_| !heeds));
        Ok(heeds)
    }

    pub fn perish(&mut self, being: &Being) {
        self.say(format!("{} is dead", being.name));
        self.mourn(being);
        self.remove_dead(being);
    }

    /// Weighs the death that has just been told. It is an occasion if a player's knight has lost one of his own.
    pub fn mourn(&mut self, being: &Being) {
        let is_his = |knight: &Knight| {
            knight.following().chain(&knight.lord).chain(&knight.lady).any(|one| one.name == being.name)
        };
        if self.playing().any(is_his) {
            self.occasion(OccasionKind::Death, format!("The death of {}", being.name), Weight::Great);
        } else {
            self.remember(Weight::Slight);
        }
    }

    /// A dead person's card leaves the game, and any knight who served them loses that service.
    pub fn remove_dead(&mut self, being: &Being) {
        let castle = self.castle_of(being).unwrap_or_default();
        let cards = self.cards();
        if cards.knights.iter().chain(&cards.ladies).any(|card| card.name == being.name) {
            self.slain.insert(being.name.clone());
        }
        for knight in self.knights.clone() {
            let is_it = |liege: &Option<Being>| liege.as_ref().is_some_and(|liege| liege.name == being.name);
            self.then_for(
                knight.id,
                [is_it(&knight.lady).then_some(Bereaved), is_it(&knight.lord).then_some(LoseLord(0))]
                    .into_iter()
                    .flatten(),
            );
            let now = self.knight_mut(knight.id);
            now.friendly.remove(&castle);
            now.enemies.remove(&being.name);
            [&mut now.hosts, &mut now.men, &mut now.comrades]
                .into_iter()
                .for_each(|list| list.retain(|other| other.name != being.name));
        }
    }

    /// The leader of the party met challenges the first of the players' party whom he has not fought before. A king
    /// lends that knight a weapon and a shield.
    pub fn defy(&mut self, declined: Steps) -> Flow {
        let them = self.them();
        let Some(knight) =
            self.members(self.who).find(|knight| !knight.challenged.contains(&them.name)).cloned()
        else {
            self.say(format!("{} and {} have jousted before, and part", them.name, self.me().name));
            return Ok(());
        };
        let no = if declined.is_empty() { "Decline" } else { "Decline, and be deserted" };
        let chance = self.being(knight.id, |run| run.odds_against(&them, &[Term::Challenge]));
        let accept = format!("Accept{}", self.stakes_of_challenge(&knight, &them));
        let ways = vec![(Opt { chance, ..Opt::new("yes", accept) }, true), (Opt::new("no", no), false)];
        if !self.being(knight.id, |run| {
            run.choose(
                Topic::Proposal(Matter::Challenge),
                format!("{} challenges {}.", them.billing(), knight.name),
                ways,
            )
        })? {
            self.being(knight.id, |run| run.report(format!("declines to joust with {}", them.name)));
            self.then_for(knight.id, declined);
            return Ok(());
        }
        if them.kind == Kind::King && !knight.has(Mark::Beast) {
            let weapon = if self.terrain(&knight.at) == Terrain::Waste { Item::Sword } else { Item::Lance };
            self.knight_mut(knight.id).gear.extend([weapon, Item::Shield]);
        }
        self.then_for(knight.id, [Fight(vec![Term::Challenge]), Step::on_win([Befriend])]);
        Ok(())
    }
}
