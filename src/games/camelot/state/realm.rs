//! Questions about the whole game that need no dice: who is where, with whom, and how far from what.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Camelot;
use super::atlas::{Atlas, CAMELOT, CARBONEK, Leg, TURN, Terrain};
use super::cards::{Being, Cards, Kind};
use super::knight::{Item, Knight};
use super::marks::Mark;
use super::scenario::{Goal, Rule};
use crate::engine::id::Id;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Castle {
    pub name: String,
    /// The area in which the castle was built, if it is not one of the map's own.
    pub area: Option<String>,
    pub owner: Being,
    /// The player's knight who holds it, and whether he took it by storm.
    pub holder: Option<Id>,
    pub stormed: bool,
    pub guards: Vec<Being>,
    pub prisoners: Vec<Being>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grail {
    At(String),
    Borne(Id),
}

/// How many knights a party has.
pub struct Lances {
    /// The men-at-arms.
    pub men: i32,
    /// The players' knights, their comrades, and the knights in their care.
    pub others: i32,
}

impl Camelot {
    pub fn atlas(&self) -> Arc<Atlas> {
        self.map.clone().unwrap_or_else(Atlas::shipped)
    }

    pub fn cards(&self) -> Arc<Cards> {
        self.cards.clone().unwrap_or_else(Cards::shipped)
    }

    pub fn plays(&self, rule: Rule) -> bool {
        self.scenario.as_ref().is_some_and(|scenario| scenario.options.contains(&rule))
    }

    pub fn goal(&self) -> Goal {
        self.scenario.as_ref().map(|scenario| scenario.goal).unwrap_or_default()
    }

    /// A place's name as a sentence has it: a river or a sea takes "the".
    pub fn spoken(&self, place: &str) -> String {
        let is_water = matches!(self.terrain(place), Terrain::River | Terrain::Sea);
        format!("{}{place}", if is_water { "the " } else { "" })
    }

    /// Being in a place, such as "at Camelot", "in Kent" or "on the Thames".
    pub fn within(&self, place: &str) -> String {
        let word = match self.terrain(place) {
            Terrain::River | Terrain::Sea => "on",
            Terrain::Castle | Terrain::Town | Terrain::Shrine => "at",
            _ => "in",
        };
        format!("{word} {}", self.spoken(place))
    }

    /// The knights who have entered the map.
    pub fn playing(&self) -> impl Iterator<Item = &Knight> {
        self.knights.iter().filter(|knight| !knight.at.is_empty())
    }

    /// Whether the knight is on the map and has not won yet.
    pub fn is_active(&self, knight: &Knight) -> bool {
        !knight.at.is_empty() && !self.winners.contains(&knight.id)
    }

    /// A mixed game goes on until the knights and the knaves each have a winner.
    pub fn is_running(&self) -> bool {
        let kind = |knight: &Knight| knight.has(Mark::Knave);
        let open = |knight: &Knight| self.winners.iter().all(|won| kind(self.knight(*won)) != kind(knight));
        self.scenario.is_some() && self.knights.iter().any(open)
    }

    /// The knight's place in `knights`. `check` ensures that every id in the game is a seated knight's, so the
    /// fallback is never used.
    pub fn seat(&self, id: Id) -> usize {
        self.knights.iter().position(|knight| knight.id == id).unwrap_or(0)
    }

    pub fn knight(&self, id: Id) -> &Knight {
        &self.knights[self.seat(id)]
    }

    pub fn knight_mut(&mut self, id: Id) -> &mut Knight {
        let seat = self.seat(id);
        &mut self.knights[seat]
    }

    /// The knight with this id, followed by the players' knights who travel with him.
    pub fn party(&self, id: Id) -> Vec<Id> {
        let head = self.knight(id).leader.unwrap_or(id);
        let others =
            self.knights.iter().filter(|other| other.id != id && other.leader.unwrap_or(other.id) == head);
        [id].into_iter().chain(others.map(|other| other.id)).collect()
    }

    pub fn members(&self, id: Id) -> impl Iterator<Item = &Knight> {
        self.party(id).into_iter().map(|id| self.knight(id))
    }

    /// The leader of the party met.
    pub fn them(&self) -> Being {
        self.met.first().cloned().unwrap_or_else(|| Being::chit(Kind::Knight, "stranger", 1))
    }

    /// Counts the knights in this knight's party, including those who are cards.
    pub fn lances(&self, id: Id) -> Lances {
        let knightly = |being: &&Being| being.is_knightly() || being.kind == Kind::Mad;
        let others = |knight: &Knight| 1 + knight.comrades.len() + knight.charges().filter(knightly).count();
        Lances {
            men: self.members(id).map(|knight| knight.men.len()).sum::<usize>() as i32,
            others: self.members(id).map(others).sum::<usize>() as i32,
        }
    }

    /// Encounter Rolls: the highest die that brings an encounter.
    pub fn encounter_value(&self, id: Id) -> i32 {
        let Lances { men, others } = self.lances(id);
        match self.terrain(&self.knight(id).at) {
            Terrain::Forest | Terrain::River | Terrain::Shrine => 1,
            _ => (others + (men + 1) / 2).min(5),
        }
    }

    /// Movement Allowance: how many areas the knight's party may cross in a turn. Every knight, king and lady in it
    /// has a horse, except for prisoners.
    pub fn allowance(&self, id: Id) -> i32 {
        let (mut riders, mut horses, mut chargers, mut most) = (0, 0, 0, 4);
        for knight in self.members(id) {
            let spare = knight.dwarf.as_ref().is_some_and(|dwarf| dwarf.spares.contains(&Item::Horse));
            let captives =
                knight.errands.iter().filter(|errand| !errand.plan().escort).flat_map(|errand| &errand.with);
            let unhorsed = captives.filter(|being| !being.is_knightly()).count();
            let beast = knight.has(Mark::Beast);
            riders += usize::from(!beast) + usize::from(knight.dwarf.is_some()) + knight.following().count();
            horses += usize::from(knight.gear.contains(&Item::Horse))
                + usize::from(spare)
                + knight.following().count()
                - unhorsed;
            chargers += usize::from(knight.has(Mark::Charger) && knight.gear.contains(&Item::Horse));
            let afoot = knight.band.len() > knight.mark(Mark::Mounts) as usize;
            let walks = knight.errands.iter().any(|errand| errand.plan().walks && !errand.is_dormant());
            most = most.min(if afoot || walks { 1 } else { 4 - 2 * i32::from(beast) });
        }
        let pace = if riders > 2 * horses {
            1
        } else {
            3 - i32::from(riders > horses) + i32::from(chargers == horses)
        };
        pace.min(most)
    }

    pub fn castle(&self, name: &str) -> Option<&Castle> {
        self.castles.iter().find(|castle| castle.name == name)
    }

    pub fn castle_mut(&mut self, name: &str) -> Option<&mut Castle> {
        self.castles.iter_mut().find(|castle| castle.name == name)
    }

    /// The name of the castle that somebody owns.
    pub fn castle_of(&self, owner: &Being) -> Option<String> {
        let sheltering =
            |knight: &&Knight| knight.has(Mark::Sheltered) && knight.serves(&owner.name) && owner.is_lady();
        let shelter = self.knights.iter().find(sheltering).and_then(|knight| self.holdings(knight.id).next());
        shelter
            .or_else(|| self.castles.iter().find(|castle| castle.owner.name == owner.name))
            .map(|castle| castle.name.clone())
    }

    /// The castle of a being's own lord, where that is known without dice.
    pub fn lord_of(&self, being: &Being) -> Option<String> {
        match being.player {
            Some(id) => self.knight(id).lord.as_ref().and_then(|lord| self.castle_of(lord)),
            None if being.arthurian => Some(CAMELOT.to_owned()),
            None => self.castle_of(being),
        }
    }

    pub fn holdings(&self, id: Id) -> impl Iterator<Item = &Castle> {
        self.castles.iter().filter(move |castle| castle.holder == Some(id))
    }

    pub fn is_place(&self, name: &str) -> bool {
        self.atlas().has(name) || self.castle(name).is_some()
    }

    /// The area in which a castle was built during play. Places that are on the map have none.
    fn ground(&self, place: &str) -> Option<&str> {
        self.castle(place)?.area.as_deref()
    }

    /// The map's name for a place: its own or, for a castle built during play, that of its area.
    pub fn mapped<'a>(&'a self, place: &'a str) -> &'a str {
        self.ground(place).unwrap_or(place)
    }

    pub fn terrain(&self, place: &str) -> Terrain {
        if self.ground(place).is_some() { Terrain::Castle } else { self.atlas().terrain(place) }
    }

    /// The open area in which a place lies. This is what the rules mean by "local".
    pub fn around(&self, place: &str) -> String {
        self.atlas().around(self.mapped(place)).to_owned()
    }

    pub fn land(&self, place: &str) -> Option<String> {
        self.atlas().land(self.mapped(place)).map(|land| land.name.clone())
    }

    pub fn is_in_shrine(&self, knight: &Knight) -> bool {
        self.terrain(&knight.at) == Terrain::Shrine || (knight.at == CARBONEK && knight.has(Mark::Admitted))
    }

    pub fn legs(&self, from: &str, aboard: bool) -> Vec<Leg> {
        let leg = |to: &str| Leg { to: to.to_owned(), aboard: false, cost: 1 };
        if let Some(area) = self.ground(from) {
            return vec![leg(area)];
        }
        let built = self.castles.iter().filter(|castle| !aboard && castle.area.as_deref() == Some(from));
        self.atlas().legs(from, aboard).into_iter().chain(built.map(|castle| leg(&castle.name))).collect()
    }

    /// The length of the shortest way between two places, in thirds of a turn.
    pub fn distance(&self, from: &str, aboard: bool, to: &str) -> Option<i32> {
        let gates = [from, to].into_iter().filter(|place| self.ground(place).is_some()).count() as i32;
        let open = self.atlas().distance(self.mapped(from), aboard, self.mapped(to))?;
        Some(if from == to && gates > 0 { 0 } else { open + gates })
    }

    /// Whether a move lies on a shortest way.
    pub fn leads_to(&self, knight: &Knight, leg: &Leg, to: &str) -> bool {
        let after = self.distance(&leg.to, leg.aboard, to).map(|far| far + leg.cost);
        after.is_some() && after == self.distance(&knight.at, knight.aboard, to)
    }

    /// A shortest way for the knight to a place. Of several, it takes the one that keeps most of his errands alive,
    /// and then the first.
    pub fn route(&self, knight: &Knight, to: &str) -> Vec<Leg> {
        let mut walker = Knight { at: knight.at.clone(), aboard: knight.aboard, ..Knight::default() };
        let mut legs = Vec::new();
        loop {
            let kept = |leg: &Leg| {
                knight.errands.iter().filter(|errand| self.leads_to(&walker, leg, &errand.site)).count()
            };
            let ways = self
                .legs(&walker.at, walker.aboard)
                .into_iter()
                .filter(|leg| self.leads_to(&walker, leg, to));
            let Some(leg) = ways.rev().max_by_key(kept) else { return legs };
            (walker.at, walker.aboard) = (leg.to.clone(), leg.aboard);
            legs.push(leg);
        }
    }

    /// About how many turns the knight needs to reach a place, if nothing stops him.
    pub fn turns_to(&self, knight: &Knight, to: &str) -> i32 {
        let pace = self.allowance(knight.id);
        let twelfths = |leg: Leg| {
            if leg.cost >= TURN {
                12
            } else if leg.aboard {
                0
            } else {
                12 / pace
            }
        };
        (self.route(knight, to).into_iter().map(twelfths).sum::<i32>() + 11) / 12
    }

    pub fn nearest(&self, knight: &Knight, places: impl IntoIterator<Item = String>) -> Option<String> {
        places
            .into_iter()
            .min_by_key(|place| self.distance(&knight.at, knight.aboard, place).unwrap_or(i32::MAX))
    }

    /// Whether Merlin or Morgan is met at a place. They haunt one countryside, every settlement in it, and the wilds
    /// that touch it.
    pub fn is_haunted(&self, place: &str) -> bool {
        let (atlas, area) = (self.atlas(), self.around(place));
        let touches =
            |lair: &String| atlas.terrain(&area).is_wild() && atlas.links(&area).any(|link| link == lair);
        self.wizard.as_ref().is_some_and(|lair| *lair == area || touches(lair))
    }

    pub fn bears_grail(&self, id: Id) -> bool {
        self.grail == Some(Grail::Borne(id))
    }

    pub fn is_spent(&self, tournament: &str) -> bool {
        self.plays(Rule::OnceOnly) && self.proclaimed.contains(tournament)
    }
}
