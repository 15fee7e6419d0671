//! Movement, and what straying from an errand's way costs.

use std::collections::BTreeSet;

use super::prelude::*;
use super::told::{Journey, party_name};
use crate::games::camelot::machine::Prompt;
use crate::games::camelot::state::atlas::Leg;

impl Camelot {
    /// Competing Obligations: the errands that the knight would end by taking `leg` or, if that is `None`, by
    /// stopping. While he follows one errand, the duties that he received after it wait for him, but adventures do
    /// not.
    pub fn forfeits<'a>(&self, knight: &'a Knight, leg: Option<&Leg>) -> Vec<&'a Errand> {
        let keeps = |errand: &Errand| match leg {
            Some(leg) => {
                let stopover =
                    errand.plan().escort && !errand.plan().walks && self.terrain(&leg.to) == Terrain::Castle;
                stopover
                    || self.leads_to(knight, leg, &errand.site)
                    || errand.uncrossed().any(|marsh| self.leads_to(knight, leg, marsh))
            }
            None => {
                let waiting =
                    (errand.grace > 0 && !knight.has(Mark::Moved)) || self.is_shut_out(knight, &errand.site);
                let stopover = errand.plan().escort
                    && !errand.plan().walks
                    && knight.has(Mark::Moved)
                    && self.terrain(&knight.at) == Terrain::Castle;
                waiting || stopover || (errand.site == knight.at && !knight.aboard)
            }
        };
        let mut following = false;
        let ends = |errand: &&Errand| {
            let kept = keeps(errand);
            let ends = !kept && (errand.bond == Bond::Free || !following);
            following |= kept;
            ends
        };
        knight.errands.iter().filter(|errand| errand.bond != Bond::Standing).filter(ends).collect()
    }

    pub fn barred_by<'a>(&self, knight: &'a Knight, leg: Option<&Leg>) -> Option<&'a Errand> {
        self.forfeits(knight, leg).into_iter().find(|errand| errand.bond == Bond::Strict)
    }

    /// Whether the knight needs a castle's friendly reaction before he can use its port.
    fn lacks_quay(&self, knight: &Knight) -> bool {
        self.terrain(&knight.at) == Terrain::Castle && !knight.aboard && !knight.has(Mark::Admitted)
    }

    fn is_shut_out(&self, knight: &Knight, goal: &str) -> bool {
        self.lacks_quay(knight) && self.route(knight, goal).first().is_some_and(|leg| leg.aboard)
    }

    /// The places that the knight could reach with the moves that he has `left`.
    pub fn in_reach(&self, knight: &Knight, left: i32) -> Vec<String> {
        let (mut reached, mut edge) = (Vec::<String>::new(), vec![knight.at.clone()]);
        for _ in 0..if knight.aboard { left.min(1) } else { left } {
            let legs: Vec<Leg> = edge.drain(..).flat_map(|from| self.legs(&from, knight.aboard)).collect();
            for leg in legs.into_iter().filter(|leg| leg.to != knight.at && (knight.aboard || !leg.aboard)) {
                if !reached.contains(&leg.to) {
                    edge.extend(
                        (!matches!(self.terrain(&leg.to), Terrain::Castle | Terrain::Waste)
                            || self.is_friendly(knight, &leg.to))
                        .then(|| leg.to.clone()),
                    );
                    reached.push(leg.to);
                }
            }
        }
        reached
    }
}

impl Run<'_> {
    /// Begins the knight's movement, unless he is lost or held up at a river.
    pub fn set_out(&mut self) -> Flow {
        let left = if self.me().aboard { 1 } else { self.allowance(self.who) };
        let me = self.me().clone();
        let ahead = |key: &str, label: &str, mark: Mark, steps: Steps| {
            me.has(mark)
                .then(|| (Opt::new(key, label), [vec![Set(mark, 0), Set(Mark::Unforded, 0)], steps].concat()))
        };
        let mut ford: Vec<(Opt, Steps)> = [
            ahead(
                "wait",
                "Wait for the water to fall",
                Mark::Flood,
                vec![Say("{k} waits for the water to fall".to_owned())],
            ),
            ahead(
                "fight",
                "Fight the knight at the ford",
                Mark::FordHeld,
                vec![Meet(Sort::Knight), Fight(vec![])],
            ),
            ahead("wait", "Wait for him to go", Mark::FordHeld, vec![Explore]),
            ahead("cross", "Try the crossing again", Mark::Unforded, vec![Explore, Travel(left, None)])
                .filter(|_| !me.has(Mark::FordHeld)),
        ]
        .into_iter()
        .flatten()
        .collect();
        if self.my().take(Mark::Beached) {
            self.tell(format!("walks inland into {}", me.at));
            self.then([
                Set(Mark::Moved, 1),
                Enter,
                Travel(if self.terrain(&me.at) == Terrain::Waste { 0 } else { left - 1 }, None),
            ]);
        } else if me.has(Mark::Lost) && self.dice(1, "to find the path, needing 4")? <= 3 {
            self.tell("is still lost");
            self.then([Encounter]);
        } else if ford.is_empty() {
            self.my().take(Mark::Lost);
            self.then([Travel(left, None)]);
        } else {
            let back = self
                .legs(&me.at, false)
                .into_iter()
                .find(|leg| leg.to == me.came_from && self.barred_by(&me, Some(leg)).is_none());
            ford.extend(back.map(|leg| {
                (Opt::new("back", format!("Turn back to {}", leg.to)), self.leg_steps(&leg, left, None))
            }));
            self.decide(Topic::Other, format!("{} has not crossed the {}.", me.name, me.at), ford)?;
        }
        Ok(())
    }

    /// The steps of one move. Boarding a ship costs nothing but ends the turn's movement, and entering a marsh ends
    /// it too.
    fn leg_steps(&self, leg: &Leg, left: i32, goal: Option<String>) -> Steps {
        let (me, stride) = (self.me(), Stride(leg.to.clone(), leg.aboard));
        match () {
            () if leg.to == me.at => vec![stride],
            () if me.aboard || self.terrain(&leg.to) == Terrain::Waste => vec![stride, Enter],
            () => vec![stride, Enter, Travel(left - 1, goal)],
        }
    }

    /// What the knight may do with the moves that he has `left`. An option that would end errands is marked with "!"
    /// and their letters.
    fn ways(&self, left: i32) -> Vec<(Opt, Steps)> {
        let (me, mut ways) = (self.me(), Vec::new());
        let (moved, open) = (me.has(Mark::Moved), |leg: Option<&Leg>| self.barred_by(me, leg).is_none());
        let marked = |opt: Opt, leg: Option<&Leg>| {
            let lost = self.forfeits(me, leg);
            let letters: String = me
                .stakes()
                .filter(|(_, errand)| lost.iter().any(|one| one.serial == errand.serial))
                .map(|(letter, _)| letter)
                .collect();
            if lost.is_empty() {
                opt
            } else {
                let oaths = lost
                    .iter()
                    .filter(|errand| errand.tries == 0)
                    .flat_map(|errand| self.oaths_at_stake(me, errand));
                let breaks = oaths.collect::<BTreeSet<_>>().into_iter().collect();
                Opt { label: format!("{} !{letters}", opt.label), strays: true, breaks, ..opt }.attempt()
            }
        };
        let mut goals: Vec<(String, &String)> = self
            .members(me.id)
            .flat_map(|knight| &knight.errands)
            .filter(|errand| !errand.is_dormant())
            .map(|errand| (errand.title(), &errand.site))
            .collect();
        let calling = self.calling(me).filter(|calling| goals.iter().all(|goal| *goal.1 != calling.place));
        goals.extend(
            calling
                .iter()
                .filter(|calling| calling.place != me.at)
                .map(|calling| (calling.title.to_owned(), &calling.place)),
        );
        let aimed: Vec<&String> = goals.iter().map(|goal| goal.1).collect();
        goals.extend(
            me.goal
                .iter()
                .filter(|goal| **goal != me.at && !aimed.contains(goal))
                .map(|goal| ("Ride on".to_owned(), goal)),
        );
        for (title, site) in goals.into_iter().filter(|_| left > 0) {
            let (route, steps) = (self.route(me, site), vec![Travel(left, Some(site.clone()))]);
            if route.is_empty() && *site == me.at && !moved {
                ways.push((Opt::new("here", title), steps));
            } else if !route.is_empty() && open(route.first()) {
                let label =
                    format!("{title}: {site}, {}", count(self.turns_to(me, site).max(1), "turn", "turns"));
                ways.push((marked(Opt::new("toward", label), route.first()), steps));
            }
        }
        if left == 0 || open(None) {
            let (key, label, steps) = match self.terrain(&me.at) {
                _ if left == 0 => ("halt", "Stop here", vec![]),
                _ if moved => ("halt", "Stop here", vec![Tarry]),
                Terrain::Castle if self.lacks_quay(me) => ("stay", "Knock again", vec![Tarry, Enter]),
                Terrain::Shrine => ("stay", "Stay and pray", vec![Tarry, Enter]),
                _ => ("stay", "Stay", vec![Tarry, Enter]),
            };
            let opt = Opt::new(key, label);
            ways.push((if left > 0 { marked(opt, None) } else { opt }, steps));
        }
        for leg in self.legs(&me.at, me.aboard).iter().filter(|leg| open(Some(leg))) {
            let (key, label) = match (leg.to == me.at, leg.aboard) {
                (true, true) if self.lacks_quay(me) => continue,
                (true, true) => ("board", "Take ship"),
                _ if left == 0 => continue,
                (true, false) => ("land", "Go ashore"),
                (false, _) => (leg.to.as_str(), leg.to.as_str()),
            };
            ways.push((marked(Opt::new(key, label), Some(leg)), self.leg_steps(leg, left, None)));
        }
        if !moved {
            ways.extend(self.pastimes(left));
        }
        ways
    }

    /// What the knight may do before he moves.
    fn pastimes(&self, left: i32) -> Vec<(Opt, Steps)> {
        let (me, again) = (self.me(), Travel(left, None));
        let own = self.holdings(me.id).any(|castle| castle.name == me.at)
            && self
                .playing()
                .all(|knight| knight.errands.iter().all(|errand| errand.plan != "own tournament"));
        let hermit = When(Cond::Finds("to find the hermit".to_owned()), vec![Step::run("shrine")]);
        let all = [
            (
                self.is_in_shrine(me)
                    && self.barred_by(me, None).is_none()
                    && !me.desecrated.contains(&me.at),
                Opt::new("hermit", "Seek the hermit")
                    .chance(luck_chance(me, me.persistence("to find the hermit", self.round))),
                vec![Tarry, hermit],
            ),
            (
                (1..6).contains(&me.mark(Mark::Fasting)),
                Opt::new("eat", "End the fast"),
                vec![Say("{k} ends his fast".to_owned()), Set(Mark::Fasting, 0), again.clone()],
            ),
            (me.has(Mark::NoFood), Opt::new("eat", "Eat").breaks(Mark::NoFood, true), vec![again.clone()]),
            (
                self.carries_madman() && !me.has(Mark::Prayed),
                Opt::new("pray", "Pray for the mad knight's wits"),
                vec![Set(Mark::Prayed, 1), When(Cond::Prays, vec![CureCharge]), again.clone()],
            ),
            (
                own,
                Opt::new("tournament", "Proclaim a tournament"),
                vec![Proclaim("own tournament".to_owned())],
            ),
        ];
        let own = all.into_iter().filter(|way| way.0).map(|(_, opt, steps)| (opt, steps));
        let begin = |errand: &Errand| {
            let opt = Opt::new("begin", format!("Begin the prophecy: {}", errand.plan().title))
                .breaks(Mark::TravelAlone, errand.plan().escort);
            (opt, vec![Begin(errand.serial), SetOut])
        };
        own.chain(me.errands.iter().filter(|errand| errand.is_dormant() && !me.aboard).map(begin))
            .chain(self.fellowships().into_iter().map(|(opt, step)| (opt, vec![step, again.clone()])))
            .collect()
    }

    pub fn travel(&mut self, left: i32, goal: Option<String>) -> Flow {
        let left = left.clamp(0, 4);
        if let Some(goal) = goal.filter(|goal| self.is_place(goal)) {
            self.ride(left, goal);
            return Ok(());
        }
        let (options, mut steps): (Vec<Opt>, Vec<Steps>) = self.lawful(self.ways(left)).into_iter().unzip();
        if options.is_empty() || (left == 0 && options.len() == 1) {
            return Ok(());
        }
        let me = self.me();
        let moves = if me.aboard { "aboard ship".to_owned() } else { count(left, "move", "moves") };
        let question =
            format!("{} is at {}, {}{moves}.", me.name, me.at, if me.aboard { "" } else { "with " });
        let word = self.answer(Prompt {
            who: self.who,
            errand: 0,
            topic: Topic::Move,
            question,
            options: options.clone(),
        })?;
        let Some(place) = options.iter().position(|opt| opt.key == word) else {
            self.ride(left, word);
            return Ok(());
        };
        self.break_oaths_of(&options[place]);
        self.then(steps.swap_remove(place));
        Ok(())
    }

    /// Takes the next leg of the shortest way to `goal`. If the knight starts his turn there, it begins his errands
    /// instead.
    fn ride(&mut self, left: i32, goal: String) {
        self.my().goal = Some(goal.clone());
        let me = self.me();
        let steps = match self.route(me, &goal).first() {
            None if me.has(Mark::Moved) => Vec::from_iter((left > 0).then_some(Tarry)),
            None => return self.set_to_work(),
            Some(leg) if left == 0 && !(leg.aboard && leg.to == me.at) => Vec::new(),
            Some(leg) if self.barred_by(me, Some(leg)).is_some() => Vec::new(),
            Some(leg) if leg.aboard && self.lacks_quay(me) => vec![Enter],
            Some(leg) => self.leg_steps(leg, left, Some(goal)),
        };
        self.then(steps);
    }

    /// Ends the errands that the party's knights forfeit by taking `leg`, or by stopping. A knight who may not leave
    /// his own way parts from the others.
    fn stray(&mut self, leg: Option<&Leg>) -> Flow {
        for id in self.party(self.who) {
            let knight = self.knight(id);
            if knight.has(Mark::Led) {
                continue;
            }
            let ended: Vec<u32> = self.forfeits(knight, leg).iter().map(|errand| errand.serial).collect();
            if id != self.who && self.barred_by(knight, leg).is_some() {
                self.being(id, Self::part);
                continue;
            }
            ended.into_iter().try_for_each(|serial| self.being(id, |run| run.lapse(serial)))?;
            let knight = self.knight(id).clone();
            for (place, errand) in knight.errands.iter().enumerate() {
                let left = errand.is_journey()
                    && !leg
                        .map_or(errand.site == knight.at || self.is_shut_out(&knight, &errand.site), |leg| {
                            self.leads_to(&knight, leg, &errand.site)
                        });
                // On a tour of the marshes, the site is whichever of them he is making for.
                let heads_for = |site: &str| leg.is_some_and(|leg| self.leads_to(&knight, leg, site));
                let entered = errand.uncrossed().find(|marsh| leg.is_some_and(|leg| leg.to == *marsh));
                let marsh = entered.or_else(|| {
                    errand.uncrossed().find(|marsh| heads_for(marsh) && !heads_for(&errand.site))
                });
                let own = &mut self.knight_mut(id).errands[place];
                if let Some(marsh) = marsh {
                    own.site = marsh.to_owned();
                }
                own.moved |= leg.is_some();
                own.grace = 0;
                if left {
                    (own.begun, own.with) = (false, Vec::new());
                }
            }
        }
        Ok(())
    }

    pub fn tarry(&mut self) -> Flow {
        if !self.me().has(Mark::Moved) {
            self.my().came_from = self.me().at.clone();
            self.mention(format!(
                "{} {}",
                self.vary(&["stays", "lingers", "remains"]),
                self.within(&self.me().at)
            ));
        }
        self.stray(None)
    }

    pub fn stride(&mut self, to: &str, aboard: bool) -> Flow {
        let me = self.me().clone();
        let Some(leg) =
            self.legs(&me.at, me.aboard).into_iter().find(|leg| leg.to == to && leg.aboard == aboard)
        else {
            return Ok(());
        };
        if !me.has(Mark::Mad) {
            self.stray(Some(&leg))?;
        }
        let beached = self.terrain(&me.at) == Terrain::Sea && !aboard && !self.terrain(to).is_settlement();
        let travellers: Vec<String> = self.members(me.id).map(|knight| knight.name.clone()).collect();
        let by_ship = match (me.aboard, aboard) {
            (false, true) => Some("takes ship at"),
            (true, true) => Some("sails into the"),
            (true, false) if beached => Some("lands on the coast of"),
            (true, false) => Some("lands at"),
            (false, false) => None,
        };
        if let Some(verb) = by_ship {
            self.say(format!("{} {verb} {to}", party_name(&travellers)));
        } else {
            let mounted = me.gear.contains(&Item::Horse) && self.allowance(me.id) > 1;
            self.tell_journey(Journey { travellers, mounted, to: self.spoken(to) });
        }
        let entered = self.land(to).filter(|land| !aboard && self.land(&me.at).as_ref() != Some(land));
        self.relocate(to, aboard);
        for id in self.party(me.id) {
            self.knight_mut(id).set(Mark::Moved, 1);
            self.knight_mut(id).set(Mark::Beached, beached.into());
            entered.iter().for_each(|land| self.being(id, |run| run.trespass(land)));
        }
        self.change_ships(&me)
    }

    /// Puts the knight's party in a place, with no roll and no cost. If it is beyond the map, he goes alone.
    pub fn relocate(&mut self, to: &str, aboard: bool) {
        if self.terrain(to) == Terrain::Beyond {
            self.part();
        }
        for id in self.party(self.who) {
            let knight = self.knight_mut(id);
            knight.came_from = std::mem::replace(&mut knight.at, to.to_owned());
            knight.aboard = aboard;
            if knight.came_from != to {
                knight.clear(Class::Place);
                knight.efforts.clear();
            }
        }
    }

    /// Ends the knight's movement for this turn.
    pub fn halt(&mut self) {
        self.steps.retain(|frame| !matches!(frame.step, Travel(..)));
    }

    /// Mad Player Knights: a mad knight drifts toward his lady or lord, or is carried by his dwarf to be cured.
    pub fn wander(&mut self) -> Flow {
        let me = self.me().clone();
        self.met = vec![Being { arthurian: false, ..me.being() }];
        let carried = me.has(Mark::Bound) && me.dwarf.is_some();
        let goal = if carried { self.site(&Site::Asylum)? } else { self.site(&Site::Liege)? };
        let goal = if carried {
            self.nearest(&me, [goal, CAMELOT.to_owned()]).unwrap_or_default()
        } else {
            self.around(&goal)
        };
        let dry =
            |leg: &Leg| me.aboard || !leg.aboard && (carried || self.terrain(&leg.to) != Terrain::Castle);
        let leg = self.route(&me, &goal).into_iter().next().filter(dry);
        self.then(leg.map(|leg| Stride(leg.to, leg.aboard)).into_iter().chain([Enter]));
        Ok(())
    }
}
