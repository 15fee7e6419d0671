//! Imprisonment, both appeals, and setting others free.

use super::prelude::*;
use crate::games::camelot::state::step::Kit;

/// How a player's knight holds another whom he has imprisoned.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Custody {
    #[default]
    Cell,
    Lenient,
    Guard,
}

impl Camelot {
    /// The players' knights who lie in the prison of a place.
    pub fn inmates(&self, place: &str) -> Vec<Id> {
        self.knights
            .iter()
            .filter(|knight| knight.at == place && knight.has(Mark::Prison))
            .map(|knight| knight.id)
            .collect()
    }

    pub fn holds_prisoners(&self, place: &str) -> bool {
        !self.inmates(place).is_empty()
            || self.castle(place).is_some_and(|castle| !castle.prisoners.is_empty())
    }
}

impl Run<'_> {
    /// Imprisons the knight. If a player's knight beat him, he goes to that player's castle, as an inmate or on his
    /// word as a guard.
    pub fn imprison(&mut self) -> Flow {
        let (me, jailor) = (self.me().clone(), self.sentencer());
        let own = jailor.and_then(|id| self.holdings(id).next()).map(|castle| castle.name.clone());
        let mut direct = self.met.first().is_some_and(|them| them.kind == Kind::King);
        let mut guard = false;
        if let Some(jailor) = jailor.filter(|_| own.is_some()) {
            let ways = vec![
                (Opt::new("cell", "In a cell"), Custody::Cell),
                (Opt::new("lenient", "In a cell, free to appeal to him"), Custody::Lenient),
                (Opt::new("guard", "On guard duty"), Custody::Guard),
            ];
            let question = format!("How is {} held?", me.name);
            let custody = self.being(jailor, |run| run.choose(Topic::Sentence, question, ways))?;
            (direct, guard) = (custody == Custody::Lenient, custody == Custody::Guard);
        }
        if guard && !self.agrees("Serve as a guard? Refusing costs 12 VP.")? {
            self.gain(0, -12);
            return Ok(());
        }
        let walled = matches!(self.terrain(&me.at), Terrain::Castle | Terrain::Town) && !me.aboard;
        let place = own
            .or(walled.then_some(me.at))
            .map_or_else(|| self.site(&Site::LocalCastle(Sort::Knight)), Ok)?;
        self.part();
        self.halt();
        self.scatter();
        self.drop_grail();
        self.relocate(&place, false);
        self.tell(format!("is {} at {place}", if guard { "set to stand guard" } else { "a prisoner" }));
        let me = self.my();
        me.clear(Class::Place);
        me.later.clear();
        me.hosts.clear();
        me.fleet.clear();
        me.set(if guard { Mark::Guarding } else { Mark::Prison }, 1);
        me.set(Mark::DirectAppeal, direct.into());
        if !guard {
            me.stash.append(&mut me.gear);
            me.stray = me.mascot.take().or(me.stray.take());
        }
        Ok(())
    }

    /// Runs a prisoner's turn, in which he appeals to a passer-by or to his jailor.
    pub fn languish(&mut self) -> Flow {
        let direct = self
            .me()
            .has(Mark::DirectAppeal)
            .then(|| (Opt::new("jailor", "Appeal to the jailor"), vec![Appeal]));
        let ways = direct
            .into_iter()
            .chain([(Opt::new("passerby", "Call to a passer-by"), vec![Step::roll("passerby")])]);
        self.decide(Topic::Other, format!("{} is in prison.", self.me().name), ways.collect())
    }

    /// Persistence: a prisoner whose appeal was also ignored last turn rolls once more.
    pub fn appeal_again(&mut self, chart: &str) {
        if self.persist(chart) > 0 && !self.me().has(Mark::Rerolled) {
            self.then([Set(Mark::Rerolled, 1), Step::roll(chart)]);
        }
    }

    /// A prisoner is lent a full set of equipment to fight for his freedom.
    pub fn ordeal(&mut self, terms: Vec<Term>) {
        let me = self.my();
        if me.has(Mark::Prison) && !me.has(Mark::Beast) {
            me.gear = full_gear();
        }
        self.then([Fight(terms), Step::on_win([Release(Kit::Kept)])]);
    }

    /// An appeal succeeds. If the knight made it for himself, he leaves his prison or Faerie with the `kit` that his
    /// jailor allows.
    pub fn release(&mut self, kit: Kit) -> Flow {
        self.outcome = Outcome::Won;
        if self.me().at == FAERIE {
            let countryside = self.site(&Site::Countryside)?;
            let waiting = self.my().take(Mark::DwarfWaiting);
            self.scatter();
            self.relocate(&countryside, false);
            self.tell(format!("finds himself in {countryside}"));
            self.then(waiting.then_some(Hire));
        } else if self.my().take(Mark::Prison) {
            self.tell("is free");
        } else {
            return Ok(());
        }
        match kit {
            Kit::Own => self.unstash(),
            Kit::Kept => {}
            Kit::Nothing => self.strip(),
            Kit::Afoot | Kit::Full if self.me().has(Mark::Beast) => {}
            Kit::Afoot => {
                self.my().gear = full_gear();
                [Item::Horse, Item::Lance].into_iter().for_each(|item| self.lose(item));
            }
            Kit::Full => self.my().gear = full_gear(),
        }
        // With any other kit the stash is kept, because the fight that a passer-by starts may still need it.
        if matches!(kit, Kit::Kept | Kit::Full) {
            self.my().stash.clear();
        }
        Ok(())
    }

    /// Frees everyone held here, for 6 VP each and their friendship.
    pub fn liberate(&mut self) {
        let at = self.me().at.clone();
        let (inmates, held) = (
            self.inmates(&at),
            self.castle_mut(&at).map(|castle| std::mem::take(&mut castle.prisoners)).unwrap_or_default(),
        );
        inmates.iter().for_each(|id| self.then_for(*id, [Release(Kit::Own)]));
        held.iter().for_each(|being| self.say(format!("{} is free", being.name)));
        if !self.me().has(Mark::Knave) {
            self.gain(0, 6 * (inmates.len() + held.len()) as i32);
            self.my().friends.extend(held.into_iter().map(|being| being.name));
        }
    }
}
