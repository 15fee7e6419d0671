//! Imprisonment, both appeals, and setting others free.

use super::prelude::*;
use crate::games::camelot::state::step::Kit;

/// The errand of a knight who is leading another player's to prison.
const PRISONER: &str = "prisoner";

/// How a player's knight holds another whom he has imprisoned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Custody {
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
    /// Imprisons the knight. If a player's knight beat him, that player either leads him to a cell or sends him, on his
    /// word, to stand guard.
    pub fn imprison(&mut self) -> Flow {
        let me = self.me().clone();
        let Some((jailor, (custody, castle))) = self.sentencer().zip(self.custody()?) else {
            let walled = matches!(self.terrain(&me.at), Terrain::Castle | Terrain::Town) && !me.aboard;
            let direct = self.met.first().is_some_and(|them| them.kind == Kind::King);
            let place = if walled { me.at } else { self.site(&Site::LocalCastle(Sort::Knight))? };
            self.arrest(direct);
            self.confine(&place, Mark::Prison);
            return Ok(());
        };
        if custody == Custody::Guard {
            if self.agrees("Serve as a guard? Refusing costs 12 VP.")? {
                self.detain();
                self.confine(&castle, Mark::Guarding);
            } else {
                self.gain(0, -12);
            }
            return Ok(());
        }
        self.arrest(custody == Custody::Lenient);
        if castle == me.at {
            self.confine(&castle, Mark::Prison);
            return Ok(());
        }
        self.my().set(Mark::Led, 1);
        self.my().leader = Some(self.knight(jailor).leader.unwrap_or(jailor));
        self.tell(format!("is led away toward {castle}"));
        self.being(jailor, |run| run.assign(PRISONER, &Site::Named(castle)).map(|()| run.accept()))
    }

    /// Asks the player who has beaten the knight, if one has, how and in which castle he is to be held.
    fn custody(&mut self) -> Flow<Option<(Custody, String)>> {
        let Some(jailor) = self.sentencer() else { return Ok(None) };
        let own = self.nearest(self.me(), self.holdings(jailor).map(|castle| castle.name.clone()));
        let all = [
            ("cell", "Led to a cell, for −3 VP a turn", Custody::Cell, own.clone()),
            ("lenient", "Led to a cell, and free to appeal", Custody::Lenient, own.clone()),
            ("guard", "On guard duty", Custody::Guard, own),
            ("guard", "On guard at the lady's castle", Custody::Guard, self.lady_post(jailor)),
        ];
        let ways = all
            .into_iter()
            .filter_map(|(key, label, custody, castle)| {
                Some((Opt::new(key, label), Some((custody, castle?))))
            })
            .collect();
        let question = format!("How is {} held?", self.me().name);
        self.being(jailor, |run| run.choose(Topic::Sentence, question, ways))
    }

    /// The knight loses his freedom, and with it his company and the Grail.
    fn detain(&mut self) {
        self.part();
        self.halt();
        self.scatter();
        self.drop_grail();
        let me = self.my();
        me.later.clear();
        me.hosts.clear();
        me.fleet.clear();
    }

    /// The knight is detained and his equipment taken. What an earlier jailor kept is gone for good. `direct` says
    /// whether he may appeal to this one.
    fn arrest(&mut self, direct: bool) {
        self.detain();
        let me = self.my();
        if !(me.take(Mark::Led) || me.has(Mark::Prison)) {
            me.stash.clear();
            me.stashed_gifts.clear();
        }
        me.stash.append(&mut me.gear);
        let gifts = me.take_gifts();
        me.stashed_gifts.extend(gifts);
        me.stray = me.mascot.take().or(me.stray.take());
        me.set(Mark::DirectAppeal, direct.into());
    }

    /// Puts the knight in a place, as a prisoner or a guard.
    fn confine(&mut self, place: &str, state: Mark) {
        self.relocate(place, false);
        self.report(format!(
            "is {} at {place}",
            if state == Mark::Guarding { "set to stand guard" } else { "a prisoner" }
        ));
        self.remember(Weight::Notable);
        self.my().clear(Class::Place);
        self.my().set(state, 1);
    }

    /// The players' knights whom the party has led to this castle go into its cells.
    pub fn lock_up_prisoners(&mut self) {
        let at = self.me().at.clone();
        for id in self.party(self.who) {
            if self.knight_mut(id).take(Mark::Led) {
                self.knight_mut(id).leader = None;
                self.being(id, |run| run.confine(&at, Mark::Prison));
            }
        }
    }

    /// Frees each knight whom nobody is leading to prison any longer.
    pub fn free_the_unguarded(&mut self) {
        let led: Vec<Id> =
            self.knights.iter().filter(|knight| knight.has(Mark::Led)).map(|knight| knight.id).collect();
        for id in led {
            let guards = |knight: &Knight| {
                !knight.is_confined() && knight.errands.iter().any(|errand| errand.plan == PRISONER)
            };
            if self.knight(id).leader.is_none() || !self.members(id).any(guards) {
                self.being(id, |run| {
                    run.part();
                    run.my().take(Mark::Led);
                    run.my().unstash();
                    run.tell("is free");
                });
            }
        }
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
        let jailed = self.me().has(Mark::Prison);
        if self.me().at == FAERIE {
            let countryside = self.site(&Site::Countryside)?;
            let waiting = self.my().take(Mark::DwarfWaiting);
            self.scatter();
            self.relocate(&countryside, false);
            self.report(format!("leaves Faerie, and finds himself in {countryside}"));
            self.then(waiting.then_some(Hire));
        } else if self.my().take(Mark::Prison) {
            self.report("is set free");
            self.remember(Weight::Notable);
        } else {
            return Ok(());
        }
        // The rest of the stash is kept until his next arrest, because the fight that a passer-by starts may need it.
        if jailed && matches!(kit, Kit::Afoot | Kit::Full) {
            let me = self.my();
            me.marks.append(&mut me.stashed_gifts);
        }
        match kit {
            Kit::Own if jailed => self.my().unstash(),
            Kit::Own | Kit::Kept => {}
            Kit::Nothing => self.strip(),
            Kit::Afoot | Kit::Full if self.me().has(Mark::Beast) => {}
            Kit::Afoot => {
                self.my().gear = full_gear();
                [Item::Horse, Item::Lance].into_iter().for_each(|item| self.lose(item));
            }
            Kit::Full => self.my().gear = full_gear(),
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
