//! The phase of prayers and requests: everything that a knight may still do with those about him.

use super::prelude::*;

impl Run<'_> {
    /// The people of whom the knight may make a request, each with the access that he has to them. A castle's owner
    /// who is held captive grants nothing.
    fn company(&mut self) -> Flow<Vec<(Being, Access)>> {
        let me = self.me().clone();
        let mut people: Vec<(Being, Access)> = Vec::new();
        for being in me.hosts.iter().chain(me.following()) {
            if people.iter().all(|(listed, _)| listed.name != being.name) {
                people.push((being.clone(), Access::Present));
            }
        }
        let own = self.castle(&me.at).is_some_and(|castle| {
            castle.holder.is_none() || (castle.holder == Some(me.id) && me.has(Mark::Sheltered))
        });
        let welcome = self.is_friendly(&me, &me.at) || self.party(me.id).len() == 1 || me.leader.is_none();
        if me.has(Mark::Admitted) && own && welcome && self.terrain(&me.at) == Terrain::Castle {
            let owner = self.draw_one(&Sort::Owner)?;
            let held = self.castles.iter().any(|castle| castle.prisoners.contains(&owner));
            if !held && owner.player.is_none() && people.iter().all(|(being, _)| being.name != owner.name) {
                people.insert(0, (owner, Access::Castle));
            }
        }
        Ok(people)
    }

    /// Challenges: what the knight stands to gain and lose, as the end of an option's label.
    pub fn stakes_of_challenge(&self, knight: &Knight, foe: &Being) -> String {
        let followed = knight.following().next().is_some()
            || knight.dwarf.as_ref().is_some_and(|dwarf| !dwarf.arthurian);
        let risk = match (foe.kind == Kind::King, followed) {
            (true, true) => ", but then his followers leave and the king may rob, jail or slay him",
            (true, false) => ", but then the king may rob, jail or slay him",
            (false, true) => ", but then his followers leave",
            (false, false) => "",
        };
        format!(", for CP and 6 VP if he wins, 6 CP if not{risk}")
    }

    /// The options to fight the party met. The knight may challenge each friendly knight or king once in a game, but
    /// nobody who travels with him.
    fn challenges(&self) -> Vec<(Opt, Steps)> {
        let me = self.me();
        let fresh = |being: &&Being| {
            let known = me.challenged.contains(&being.name)
                || me.declined.contains(&being.name)
                || me.following().any(|other| other == *being);
            being.is_knightly() && being.player.is_none() && !known
        };
        let mut ways = Vec::from_iter(me.hosts.iter().find(fresh).map(|foe| {
            (
                Opt {
                    chance: self.odds_against(foe, &[Term::Challenge, Term::Begun]),
                    ..Opt::new(
                        "challenge",
                        format!("Challenge {}{}", foe.billing(), self.stakes_of_challenge(me, foe)),
                    )
                },
                vec![Greet(vec![foe.clone()]), Dare],
            )
        }));
        if let [lady, _, ..] = &me.hosts[..]
            && lady.is_lady()
            && me.lady.is_none()
        {
            let fight = vec![
                Greet(me.hosts.clone()),
                Snub,
                Fight(vec![Term::Begun, Term::Escort]),
                Step::on_win([Greet(vec![lady.clone()]), Befriend]),
            ];
            ways.push((Opt::new("escort-fight", "Fight her knights, to court her"), fight));
        }
        ways
    }

    /// The knight challenges the leader of the party met, who accepts on a VL Check. If the knight loses, that party
    /// is no longer friendly.
    pub fn dare(&mut self) -> Flow {
        let foe = self.them();
        self.tell(format!("challenges {}", foe.name));
        match self.check(&foe, &[], ["accepts the challenge", "declines the challenge"])? {
            true => self.then([Fight(vec![Term::Challenge, Term::Begun]), When(Cond::Beaten, vec![Snub])]),
            false => _ = self.my().declined.insert(foe.name),
        }
        Ok(())
    }

    pub fn audience(&mut self) -> Flow {
        let me = self.me().clone();
        if me.is_confined() || me.has(Mark::Spellbound) || !self.is_active(&me) {
            return Ok(());
        }
        let mut ways = self.grail_ways();
        if !me.has(Mark::Requested) {
            for (person, access) in self.company()? {
                ways.extend(self.requests(&person, Some(access)));
            }
        }
        if !me.has(Mark::Defeated) {
            let peace = self.is_in_shrine(&me);
            ways.extend(
                self.challenges()
                    .into_iter()
                    .filter(|_| !peace)
                    .chain(self.dealings(peace))
                    .chain(self.villainies()),
            );
            let usurped = self.castle(&me.at).is_some_and(|castle| castle.stormed);
            let rescue = self.terrain(&me.at) == Terrain::Castle
                && (usurped || self.holds_prisoners(&me.at))
                && !me.has(Mark::Stormed)
                && !me.has(Mark::Knave);
            if rescue && self.holdings(me.id).all(|castle| castle.name != me.at) {
                ways.push((
                    Opt::new("storm", "Storm the castle, to set it free"),
                    vec![Storm, Step::on_win([Liberate, Retake])],
                ));
            }
        }
        // This never stops the game by itself, or every turn with a comrade would end in a question.
        if !ways.is_empty() && !me.comrades.is_empty() && !me.aboard {
            ways.push((Opt::new("dismiss", "Let a comrade go"), vec![Farewell]));
        }
        ways.iter_mut().for_each(|(_, steps)| steps.push(Audience));
        ways.insert(0, (Opt::new("end", "End the turn"), Vec::new()));
        let people = me.hosts.first().map(|host| format!(" with {}", host.name)).unwrap_or_default();
        self.decide(Topic::Audience, format!("{} is at {}{people}.", me.name, me.at), ways)
    }
}
