//! How the computer deals with the other players' knights: whom it rides with, challenges and attacks.

use super::danger::{Threat, line};
use super::*;
use crate::games::camelot::state::atlas::TURN;

impl Run<'_> {
    /// As a round begins, asks each follower whether he stays in his party, if he or its leader is the computer's.
    /// People who ride together settle that between them.
    pub fn review_parties(&mut self) -> Flow {
        for id in self.knights.iter().map(|knight| knight.id).collect::<Vec<_>>() {
            let knight = self.knight(id);
            let Some(leader) = knight.leader.map(|leader| self.knight(leader)) else { continue };
            if !(knight.computer || leader.computer) || knight.has(Mark::Bound) {
                continue;
            }
            let (name, price) = (leader.name.clone(), if knight.has(Mark::Pledged) { 12 } else { 0 });
            let question = format!("{} is riding with {name}.", knight.name);
            let part = if price > 0 {
                format!("Part from him, for −{price} VP")
            } else {
                "Part from him".to_owned()
            };
            let ways = vec![(Opt::new("follow", "Ride on with him"), false), (Opt::new("part", part), true)];
            if self.being(id, |run| run.choose(Topic::Other, question, ways))? {
                self.being(id, |run| {
                    run.part();
                    run.tell(format!("and {name} part"));
                    run.my().take(Mark::Pledged);
                    run.gain(0, -price);
                });
            }
        }
        Ok(())
    }
}

impl<'a> Mind<'a> {
    /// The other knights whom the options with this key are about, each with his option.
    fn named(self, prompt: &'a Prompt, key: &'a str) -> impl Iterator<Item = (&'a Opt, &'a Knight)> {
        let options = prompt.options.iter().filter(move |opt| opt.key.split('-').next() == Some(key));
        options.filter_map(move |opt| {
            let here =
                self.game.knights.iter().filter(|other| other.id != self.me.id && other.at == self.me.at);
            Some((
                opt,
                here.filter(|other| opt.label.contains(&other.name)).max_by_key(|other| other.name.len())?,
            ))
        })
    }

    /// Whether he gains by riding with `other`: their journals lead them to the same place, and two are safer on the
    /// road than one.
    pub fn shares_road(self, other: &Knight) -> bool {
        let (theirs, game) = (Mind { me: other, ..self }, self.game);
        let honest = !self.is_knave() && !theirs.is_knave();
        let racing = self.me.has(Mark::Quester) || game.bears_grail(other.id);
        honest
            && !racing
            && self.destination().is_some_and(|goal| goal != self.me.at && theirs.destination() == Some(goal))
    }

    /// The option to travel with another knight, if that would neither slow him nor cost him this turn's move.
    pub fn invitation(self, prompt: &'a Prompt, goal: &str) -> Option<String> {
        let Self { game, me } = self;
        let suits = |(opt, other): &(&Opt, &Knight)| {
            opt.breaks.is_empty()
                && self.distance(goal) > TURN
                && other.acted < game.round
                && other.later.is_empty()
                && game.party(other.id).len() == 1
                && game.allowance(other.id) >= game.allowance(me.id)
                && self.shares_road(other)
        };
        self.named(prompt, "lead").find(suits).map(|(opt, _)| opt.key.clone())
    }

    /// The option to attack another knight. He attacks the Grail's bearer at any odds. He attacks a knave, or a rival
    /// who could ask for a seat before him, only if he is likely to win.
    pub fn quarrel(self, prompt: &'a Prompt) -> Option<&'a str> {
        let worthwhile = |(_, other): &(&Opt, &Knight)| {
            let ahead = other.is_worthy() && !other.is_arthurian() && !self.me.is_worthy();
            let mark = ahead || (other.kvp() > 0 && !other.has(Mark::Vanquished) && !self.is_knave());
            self.game.bears_grail(other.id)
                || (mark && !self.is_in_want() && self.odds(Threat::knights(line(other))) >= 0.7)
        };
        self.named(prompt, "fight").find(worthwhile).map(|(opt, _)| opt.key.as_str())
    }
}
