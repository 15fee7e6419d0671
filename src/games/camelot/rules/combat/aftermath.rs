//! Outcomes: what a duel earns, and what follows when the whole combat is over.

use crate::games::camelot::rules::company::{BEATEN, FELLED, OUTDONE, SHAMED};
use crate::games::camelot::rules::prelude::*;
use crate::games::camelot::state::deeds::tally;
use crate::games::camelot::state::step::Side;

impl Run<'_> {
    /// Notes the awards for the defeat of a side's first fighter. Those who wounded it share them.
    pub(super) fn award(&mut self, loser: Side) {
        let combat = self.fray().clone();
        let (Some(lost), Some(won)) = (combat.front(loser), combat.front(loser.other())) else { return };
        let [theirs, ours] = [loser, loser.other()].map(|side| combat.duel.stances[side as usize]);
        let (wl, credit) = (
            lost.being.player.map_or(lost.being.wl(), |id| self.knight(id).wl()),
            won.being.player.or(won.owner),
        );
        let half = |points: i32| (points + 1) / 2;
        let (mut cp, mut vp) = match lost.being.kind {
            Kind::Knight | Kind::King if self.is_short() || combat.parted => (ours.dealt, 6),
            Kind::Knight | Kind::King => (wl, 6),
            Kind::Monster | Kind::Devil => (wl, wl),
            Kind::Animal | Kind::Dwarf | Kind::Watchman | Kind::Crew => (wl, 0),
            Kind::Brigand | Kind::Highwayman | Kind::Raider => (wl, 1),
            Kind::Mad => (half(wl), 0),
            _ => (0, 0),
        };
        if credit.is_none() {
            (cp, vp) = (half(cp), half(vp));
        }
        let mut sharers: Vec<Id> =
            credit.into_iter().chain(lost.hurt_by.iter().copied().filter(|id| Some(*id) != credit)).collect();
        if sharers.is_empty() && loser == Side::Foe && !lost.being.is_knightly() {
            sharers.push(self.who);
        }
        if loser == Side::Foe && lost.being.kind != Kind::Druid {
            self.fray().spoils += wl;
        }
        if let Some(id) = won.being.player.filter(|_| ours.foul) {
            self.foul(id, half(wl));
            if lost.being.kind == Kind::King {
                self.knight_mut(id).set(Mark::Unfair, 1);
            }
        } else if !(combat.has(Term::Unpaid) || combat.has(Term::Deed) && loser == Side::Foe) {
            let (shares, cp) =
                (sharers.len().max(1) as i32, if combat.has(Term::Inglorious) { 0 } else { cp });
            let share = |(place, id): (usize, Id)| {
                (
                    id,
                    cp / shares + cp % shares * i32::from(place == 0),
                    vp / shares + vp % shares * i32::from(place == 0),
                )
            };
            self.fray().earned.extend(sharers.into_iter().enumerate().map(share));
        }
        let Some(id) = lost.being.player else { return };
        if theirs.foul {
            self.foul(id, 3);
        } else if won.being.is_knightly() && !combat.has(Term::Unpaid) {
            self.fray().earned.push((id, 6, 0));
        }
        let knave = self.knight(id);
        let bounty = knave.has(Mark::Knave) && knave.kvp() > 0 && !knave.has(Mark::Vanquished);
        if let Some(hunter) =
            won.being.player.filter(|hunter| bounty && !self.knight(*hunter).has(Mark::Knave) && !ours.foul)
        {
            self.knight_mut(id).set(Mark::Vanquished, 1);
            self.fray().earned.push((hunter, 0, 6));
        }
    }

    /// Deals with a knight who fought unchivalrously. He earns nothing, even from the adventure, but a knave gets
    /// `points` as scoundrel points.
    fn foul(&mut self, id: Id, points: i32) {
        if self.fray().has(Term::Deed) {
            self.amend_errand(|errand| errand.unpaid = true);
        }
        let knight = self.knight_mut(id);
        knight.raise(Mark::Scoundrel, if knight.has(Mark::Knave) { points } else { 0 });
        let (name, shamed) = (knight.name.clone(), knight.is_arthurian());
        self.say(format!("{name} has fought unchivalrously"));
        self.fray().earned.extend(shamed.then_some((id, 0, -6)));
    }

    /// Takes a side's first fighter out of the combat. A mascot or brigand that loses dies, and one that wins returns
    /// to the reserve.
    pub(super) fn fell(&mut self, side: Side) {
        self.award(side);
        let combat = self.fray();
        let (Some(winner), Some(_)) = (combat.front(side.other()).cloned(), combat.front(side)) else {
            return;
        };
        let loser = combat.sides[side as usize].remove(0);
        (combat.duels, combat.picked, combat.urged) = (combat.duels + 1, false, false);
        let victor = winner.being.player.or(winner.owner.filter(|_| winner.being.kind == Kind::Brigand));
        if winner.owner.is_some() {
            let back = combat.sides[side.other() as usize].remove(0);
            combat.reserve.extend((back.being.kind != Kind::Dwarf).then_some(back));
        }
        match (loser.being.player, victor.or(winner.owner)) {
            (Some(id), _) => {
                let victor = victor.map_or(winner.being.clone(), |id| self.knight(id).being());
                self.fray().fallen.push((side, id, victor));
            }
            (None, Some(id)) if loser.owner.is_none() => combat.beaten.push((id, loser.being.clone())),
            _ => {}
        }
        let beaten = loser.being.player.map_or(loser.being.clone(), |id| self.knight(id).being());
        winner.being.player.into_iter().for_each(|id| self.knight_mut(id).deeds.beat(&beaten));
        loser.being.player.into_iter().for_each(|id| tally(&mut self.knight_mut(id).deeds.lost));
        if let Some(owner) = loser.owner.map(|id| self.knight_mut(id)) {
            match loser.being.kind {
                Kind::Animal => owner.mascot = None,
                Kind::Dwarf => owner.dwarf = None,
                // Piracy: a knave's ship is not lost until he is beaten himself.
                Kind::Crew => {}
                _ => {
                    _ = owner.band.iter().position(|one| *one == loser.being).map(|at| owner.band.remove(at))
                }
            }
        }
        self.castles.iter_mut().for_each(|castle| castle.guards.retain(|guard| *guard != loser.being));
        // A knight who was made to ride behind the loser is now free to finish that adventure for its award.
        for errand in self
            .my()
            .errands
            .iter_mut()
            .filter(|errand| errand.source == Source::Company && errand.with.contains(&loser.being))
        {
            (errand.unpaid, errand.bond, errand.with) = (false, Bond::Free, Vec::new());
        }
        if self.fray().has(Term::Joust) {
            [winner.being.player, loser.being.player]
                .into_iter()
                .flatten()
                .for_each(|id| self.knight_mut(id).wounds = 0);
            self.pay();
        }
    }

    fn pay(&mut self) {
        let earned = std::mem::take(&mut self.fray().earned);
        for id in self.knights.iter().map(|knight| knight.id).collect::<Vec<_>>() {
            let own = earned.iter().filter(|share| share.0 == id);
            let (cp, vp) = own.fold((0, 0), |(cp, vp): (i32, i32), share| {
                (cp.saturating_add(share.1), vp.saturating_add(share.2))
            });
            self.being(id, |run| run.gain(cp, vp));
        }
    }

    /// Fleeing: the knight's followers desert him, and a knight of the Round Table loses 6 VP.
    pub(super) fn fled(&mut self) -> Flow {
        self.outcome = Outcome::Fled;
        self.break_oath(Mark::NeverAvoid);
        self.gain(0, if self.me().is_arthurian() { -6 } else { 0 });
        self.my().set(Mark::Routed, SHAMED);
        self.rout()
    }

    fn tell_ending(&mut self, outcome: Outcome) {
        let combat = self.fray();
        let verb = match outcome {
            Outcome::Won => "wins",
            Outcome::Lost => "loses",
            Outcome::Fled => "flees from",
            _ => "breaks off",
        };
        let contest = match () {
            () if combat.has(Term::Joust) => "joust",
            () if combat.has(Term::Challenge) => "challenge",
            () => "fight",
        };
        // An old save does not name the foes.
        let against =
            if combat.foes.is_empty() { String::new() } else { format!(" against {}", combat.foes) };
        self.report(format!("{verb} the {contest}{against}"));
        // A tournament has many jousts, and the recap names its champion.
        if contest != "joust" {
            self.remember(Weight::Slight);
        }
    }

    pub fn aftermath(&mut self, outcome: Outcome) -> Flow {
        if self.combat.is_none() {
            return Ok(());
        }
        self.tell_ending(outcome);
        self.pay();
        let combat = self.combat.take().unwrap_or_default();
        self.knights.iter_mut().for_each(|knight| _ = knight.take(Mark::LuckSpent));
        let (joust, challenge) = (combat.has(Term::Joust), combat.has(Term::Challenge));
        if combat.has(Term::Deed) {
            self.amend_errand(|errand| {
                errand.cp =
                    (errand.cp + if errand.plan().spoils { combat.spoils.clamp(0, 999) } else { 0 }).min(999)
            });
        }
        if outcome == Outcome::Fled {
            self.fled()?;
        }
        let lost = |side: Side| outcome == if side == Side::Own { Outcome::Lost } else { Outcome::Won };
        for (side, id, victor) in combat.fallen.iter().filter(|_| !joust).cloned() {
            let knight = self.knight_mut(id);
            knight.set(Mark::Defeated, 1);
            knight.set(
                Mark::Routed,
                if challenge {
                    OUTDONE
                } else if lost(side) {
                    BEATEN
                } else {
                    FELLED
                },
            );
            let judge = combat
                .judge
                .clone()
                .filter(|_| side == Side::Own && (victor.is_knightly() || combat.has(Term::Boarding)));
            let terms = if lost(side) { combat.terms.clone() } else { vec![Term::Harmless] };
            self.then_for(id, [Vanquished(judge.unwrap_or(victor), terms)]);
        }
        let own = self.party(self.who);
        for (id, being) in
            combat.beaten.iter().filter(|_| !joust && !challenge && !combat.has(Term::Sparing)).cloned()
        {
            let free = if own.contains(&id) { outcome == Outcome::Won } else { outcome == Outcome::Lost };
            self.then_for(id, free.then(|| Sentence(being, combat.has(Term::Begun))));
        }
        if challenge && self.me().has(Mark::Admitted) {
            self.equip(false);
        }
        let fell = combat.has(Term::Personal) && combat.fallen.iter().any(|(_, id, _)| *id == self.who);
        self.then([Greet(self.met.clone()), Result(if fell { Outcome::Lost } else { outcome })]);
        Ok(())
    }
}
