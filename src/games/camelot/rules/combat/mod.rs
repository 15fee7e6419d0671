//! The rules of combat. This file lines the sides up and begins each duel.

mod aftermath;
pub mod arms;
mod duel;
mod events;
mod fate;
pub mod odds;

use super::prelude::*;
use crate::engine::text::indefinite;
use crate::games::camelot::state::cards::{in_short, roll_call};
use crate::games::camelot::state::combat::{Combat, Duel, Fighter};
use crate::games::camelot::state::knight::Gear;
use crate::games::camelot::state::step::Side;

impl Run<'_> {
    /// The combat in progress, or else a new and empty one, in which the steps of a combat do nothing.
    fn fray(&mut self) -> &mut Combat {
        self.combat.get_or_insert_default()
    }

    /// Whether the combat is on foot. No horse is ridden in a marsh or aboard ship, nor in a town except for a
    /// challenge or joust.
    fn is_afoot(&self, terms: &[Term]) -> bool {
        let (me, lists) = (self.me(), terms.contains(&Term::Challenge) || terms.contains(&Term::Joust));
        let ground = self.terrain(&me.at);
        terms.contains(&Term::Afoot)
            || me.aboard
            || ground == Terrain::Waste
            || (ground == Terrain::Town && !lists)
    }

    fn fighter(&self, being: Being, afoot: bool, owner: Option<Id>) -> Fighter {
        let gear = match being.kind {
            Kind::Knight | Kind::King => full_gear(),
            Kind::Highwayman => [Item::Horse, Item::Sword, Item::Shield].into(),
            Kind::Raider => [Item::Horse, Item::Sword].into(),
            Kind::Dwarf if being.arthurian => [Item::Horse].into(),
            _ => Gear::new(),
        };
        Fighter { mounted: !afoot && gear.contains(&Item::Horse), gear, being, owner, ..Fighter::default() }
    }

    /// Party Combat: lines up a knight's side. The players' knights come first, then comrades, men-at-arms, fighting
    /// companions and a ship's crew.
    fn line_up(&self, id: Id, terms: &[Term]) -> Vec<Fighter> {
        let alone = [Term::Alone, Term::Challenge, Term::Joust].iter().any(|term| terms.contains(term));
        let knights: Vec<&Knight> = self
            .members(id)
            .take(if alone { 1 } else { usize::MAX })
            .filter(|knight| knight.id == id || !knight.is_confined())
            .collect();
        let mut line: Vec<Being> = knights.iter().map(|knight| knight.being()).collect();
        for knight in knights.iter().filter(|_| !alone) {
            let errands = knight.errands.iter().filter(|errand| errand.plan().escort);
            line.extend(
                knight
                    .comrades
                    .iter()
                    .chain(errands.flat_map(|errand| &errand.with))
                    .chain(&knight.men)
                    .filter(|being| being.is_knightly())
                    .cloned(),
            );
            line.extend(
                knight
                    .dwarf
                    .iter()
                    .filter(|dwarf| dwarf.arthurian)
                    .map(|_| Being { arthurian: true, ..Being::chit(Kind::Dwarf, "faithful dwarf", 1) }),
            );
            line.extend(
                (knight.has(Mark::Charger) && knight.gear.contains(&Item::Horse))
                    .then(|| Being::chit(Kind::Steed, "charger", knight.mark(Mark::Charger))),
            );
            line.extend(
                (knight.aboard && knight.has(Mark::Crew))
                    .then(|| Being::chit(Kind::Crew, "ship's crew", knight.mark(Mark::Crew))),
            );
            let master = knight
                .errands
                .iter()
                .filter(|errand| errand.source == Source::Company)
                .flat_map(|errand| &errand.with);
            line.splice(
                0..0,
                master
                    .filter(|being| being.is_knightly() && !line.contains(being))
                    .cloned()
                    .collect::<Vec<_>>(),
            );
        }
        line.into_iter().map(|being| self.fighter(being, self.is_afoot(terms), None)).collect()
    }

    /// Shrine Encounters: whether the place forbids this fight. Only a knave breaks the peace, by attacking or looting.
    /// At Carbonek, what an errand or the lists bring happens in the castle, and not in its shrine.
    fn keeps_peace(&self, terms: &[Term]) -> bool {
        let me = self.me();
        let sacrilege = me.has(Mark::Stormed) || (me.has(Mark::Knave) && terms.contains(&Term::Begun));
        let outside = me.at == CARBONEK
            && (self.errand != 0 || terms.contains(&Term::Joust) || terms.contains(&Term::Challenge));
        self.is_in_shrine(me) && !sacrilege && !outside
    }

    /// The knight's chance of winning a duel with `foe` that has not begun, if he fights fairly. It is for showing
    /// beside an option, so it is not worked out for a computer's knight.
    pub fn odds_against(&self, foe: &Being, terms: &[Term]) -> Option<f64> {
        if self.me().computer {
            return None;
        }
        let fighter = |being: Being| {
            let horsed = being.player.is_none_or(|id| self.knight(id).gear.contains(&Item::Horse));
            vec![self.fighter(being, self.is_afoot(terms) || !horsed, None)]
        };
        let mut combat = Combat {
            terms: terms.to_vec(),
            sides: [self.me().being(), foe.clone()].map(fighter),
            ..Combat::default()
        };
        combat.stance(Side::Foe).fair = foe.player.is_some() || !terms.contains(&Term::Begun);
        let mut game = Camelot::clone(self);
        game.combat = Some(combat);
        game.prospects(Side::Own, Some(true))
    }

    pub fn fight(&mut self, mut terms: Vec<Term>) -> Flow {
        let me = self.me().clone();
        let escort = usize::from(terms.contains(&Term::Escort));
        let named = self.foes.take();
        let mut foes: Vec<Being> =
            named.clone().unwrap_or_else(|| self.met.iter().skip(escort).cloned().collect());
        foes.truncate(if terms.contains(&Term::Challenge) { 1 } else { usize::MAX });
        // `Term::Deed` replaces the fight's award with the errand's. An aid or a promise has no such award, so the
        // term is dropped.
        let rewarded = self.current().is_some_and(|errand| errand.code.is_some() || errand.plan().spoils);
        terms.retain(|term| *term != Term::Deed || rewarded);
        let judge = named
            .as_ref()
            .unwrap_or(&self.met)
            .iter()
            .find(|being| being.kind == Kind::King || being.is_lady())
            .cloned();
        let judge = judge.or_else(|| {
            foes.iter().find(|foe| foe.is_knightly() && terms.contains(&Term::Boarding)).cloned()
        });
        if foes.is_empty() {
            self.outcome = Outcome::Won;
            return Ok(());
        }
        if self.keeps_peace(&terms) {
            self.say("No blow may be struck in a shrine");
            self.outcome = Outcome::Undecided;
            return Ok(());
        }
        let verb = match () {
            () if terms.contains(&Term::Joust) => "jousts with",
            () if terms.contains(&Term::Challenge) => "enters the lists against",
            () if terms.contains(&Term::Begun) => "attacks",
            () => "faces",
        };
        self.tell(format!("{verb} {}", roll_call(&foes)));
        if terms.contains(&Term::Escapable) && self.bolts()? {
            return Ok(());
        }
        terms.extend(foes.iter().any(|foe| foe.kind == Kind::Devil).then_some(Term::Afoot));
        let attacked = !terms.contains(&Term::Begun)
            && !terms.contains(&Term::Challenge)
            && !terms.contains(&Term::Joust);
        let saddled = me.gear.contains(&Item::Horse) && !self.is_afoot(&terms);
        if me.has(Mark::Dismounted) && saddled && (!attacked || self.luck("to mount in time", 0)?) {
            self.my().take(Mark::Dismounted);
        }
        let afoot = self.is_afoot(&terms);
        let mut own = self.line_up(me.id, &terms);
        let allies = self.met.iter().filter(|being| terms.contains(&Term::Allied) && being.is_knightly());
        own.extend(allies.map(|being| self.fighter(being.clone(), afoot, None)));
        let theirs = match &foes[..] {
            [Being { player: Some(rival), .. }] if !self.party(me.id).contains(rival) => {
                self.line_up(*rival, &terms)
            }
            _ => foes
                .iter()
                .map(|being| self.fighter(being.clone(), afoot, None))
                .map(|foe| Fighter {
                    mounted: foe.mounted || (!afoot && terms.contains(&Term::Riders)),
                    ..foe
                })
                .collect(),
        };
        let retainer = |being: &Being| self.fighter(being.clone(), afoot, Some(me.id));
        let single = [Term::Alone, Term::Challenge, Term::Joust].iter().any(|term| terms.contains(term));
        let mascot = me.mascot.iter().filter(|_| foes[0].kind != Kind::Devil);
        let mut reserve: Vec<Fighter> = mascot
            .chain(&me.band)
            .chain(me.fleet.iter().filter(|_| me.aboard))
            .filter(|_| !single)
            .map(retainer)
            .collect();
        reserve
            .iter_mut()
            .filter(|one| one.being.kind == Kind::Brigand)
            .take(me.mark(Mark::Mounts) as usize)
            .for_each(|one| one.mounted = !afoot);
        if terms.contains(&Term::MascotFirst) && me.mascot.is_some() && !reserve.is_empty() {
            own.insert(0, reserve.remove(0));
        }
        if terms.contains(&Term::DwarfFirst) {
            own.insert(0, retainer(&Being::chit(Kind::Dwarf, "knight's dwarf", 1)));
        }
        if terms.contains(&Term::Challenge) || (terms.contains(&Term::Joust) && foes[0].player.is_some()) {
            self.my().challenged.insert(foes[0].name.clone());
            foes[0]
                .player
                .into_iter()
                .for_each(|rival| _ = self.knight_mut(rival).challenged.insert(me.name.clone()));
        }
        let steed = if terms.contains(&Term::Steed) && me.gear.contains(&Item::Horse) { 3 } else { 0 };
        self.halt();
        self.combat = Some(Combat {
            terms,
            sides: [own, theirs],
            reserve,
            steed,
            judge,
            foes: in_short(&foes),
            ..Combat::default()
        });
        self.then([Engage]);
        Ok(())
    }

    /// Offers the knight a chance to flee from charging knights before a blow is struck. Returns whether he gets
    /// away.
    fn bolts(&mut self) -> Flow<bool> {
        let flee = Opt::new("flee", "Flee, and be deserted")
            .chance(luck_chance(self.me(), 0))
            .breaks(Mark::NeverAvoid, true)
            .attempt();
        let bolts = self.choose(
            Topic::Other,
            "They are charging.",
            vec![(Opt::new("fight", "Fight"), false), (flee, true)],
        )? && self.luck("to get away", 0)?;
        if bolts {
            self.report("flees");
            self.fled()?;
        }
        Ok(bolts)
    }

    /// Begins the duel between the next two fighters, or ends the combat if a side has none. Once no player's knight
    /// is left in it, a fight against knights is settled by `melee`.
    pub fn engage(&mut self) -> Flow {
        let combat = self.fray().clone();
        let (Some(own), Some(foe)) = (combat.front(Side::Own), combat.front(Side::Foe)) else {
            let won = if combat.parted { Outcome::Parted } else { Outcome::Won };
            self.then([Aftermath(if combat.sides[0].is_empty() { Outcome::Lost } else { won })]);
            return Ok(());
        };
        if foe.being.is_knightly()
            && combat.sides.iter().flatten().all(|fighter| fighter.being.player.is_none())
        {
            return self.melee(&combat);
        }
        self.fray().duel = Duel::default();
        for (side, fighter) in Side::BOTH.into_iter().zip([own, foe]) {
            let challenger = side == Side::Foe && combat.has(Term::Challenge) && !combat.has(Term::Begun);
            self.fray().stance(side).fair = fighter.being.player.is_some() || challenger;
            fighter.being.player.into_iter().for_each(|id| self.rearm(side, id, &combat));
        }
        if combat.duels > 0 || own.being.player.is_none() {
            let verb = self.vary(&["takes on", "turns to", "closes with"]);
            let behind = combat.sides[1].len() - 1;
            let is_alike = combat.sides[1][1..].iter().any(|other| other.being.name == foe.being.name);
            let whom = match foe.being.billing().strip_prefix("the ") {
                Some(sort) if is_alike => format!("{}, with {behind} more to come", indefinite(sort)),
                _ if behind == 0 && combat.foes != foe.being.name => {
                    format!("the last of them, {}", foe.being.billing())
                }
                _ => foe.being.billing(),
            };
            self.say(format!("{} {verb} {whom}", own.being.name));
        }
        self.then([Orders(Side::Own)]);
        Ok(())
    }

    /// Between opponents a knight mounts again and takes what he lacks from his dwarf.
    fn rearm(&mut self, side: Side, id: Id, combat: &Combat) {
        let afoot = self.is_afoot(&combat.terms);
        let knight = self.knight_mut(id);
        // A knight who has already fallen this turn has been helped to his feet, and can take one more wound.
        knight.wounds = knight.wounds.min(knight.wl() - 1);
        let lacking: Gear = full_gear().difference(&knight.gear).copied().collect();
        let spares: Gear = knight
            .dwarf
            .iter_mut()
            .flat_map(|dwarf| {
                lacking.iter().filter(|item| dwarf.spares.remove(item)).copied().collect::<Vec<_>>()
            })
            .collect();
        knight.gear.extend(spares);
        let mounted = combat.has(Term::Joust)
            || (!afoot
                && knight.gear.contains(&Item::Horse)
                && !(knight.has(Mark::Dismounted) && combat.duels == 0));
        self.fray().sides[side as usize][0].mounted = mounted;
    }

    /// Non-Player Knight Party Combat: each side adds 2d6 to its wound levels, and the higher total wins. A tie is
    /// rolled again.
    fn melee(&mut self, combat: &Combat) -> Flow {
        let [own, foes] = combat
            .sides
            .each_ref()
            .map(|line| line.iter().map(|fighter| fighter.being.wl() - fighter.wounds).sum::<i32>());
        loop {
            let rolls = [self.dice(2, "for his party")?, self.world_dice(2, "for their foes")?];
            let (ours, theirs) = (own + rolls[0], foes + rolls[1]);
            if ours != theirs {
                self.say(format!(
                    "The parties clash, and {}'s {} (rolled {}; the foes rolled {})",
                    self.me().name,
                    if ours > theirs { "prevails" } else { "is scattered" },
                    working(rolls[0], &[(own, "WL")]),
                    working(rolls[1], &[(foes, "WL")])
                ));
                self.fray().spoils += combat.sides[1].iter().map(|fighter| fighter.being.wl()).sum::<i32>();
                self.fray().sides[usize::from(ours > theirs)].clear();
                self.then([Engage]);
                return Ok(());
            }
        }
    }
}
