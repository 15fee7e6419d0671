//! A player's knight, and the numbers that follow from his journal.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::cards::{ARTHUR, Being, Kind, MOST_CP};
use super::deeds::Deeds;
use super::errand::{Bond, Errand};
use super::marks::{Class, Mark};
use super::step::{Frame, Request};
use crate::engine::id::Id;
use crate::engine::limits::POINTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Item {
    Horse,
    Lance,
    Sword,
    Shield,
}

impl Item {
    pub fn word(self) -> &'static str {
        ["horse", "lance", "sword", "shield"][self as usize]
    }

    /// The magic gift that is a form of this item, and is lost with it.
    pub fn marvel(self) -> Mark {
        [Mark::Charger, Mark::TrueLance, Mark::MagicSword, Mark::MagicShield][self as usize]
    }
}

pub type Gear = BTreeSet<Item>;

/// Magic gifts, each with its strength.
pub type Gifts = BTreeMap<Mark, i32>;

pub fn full_gear() -> Gear {
    [Item::Horse, Item::Lance, Item::Sword, Item::Shield].into()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Dwarf {
    pub arthurian: bool,
    pub spares: Gear,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Knight {
    pub id: Id,
    pub name: String,
    pub computer: bool,
    pub cp: i32,
    pub vp: i32,
    pub wounds: i32,
    pub poison: i32,
    /// His wound level when he was poisoned, above which it cannot rise until he is cured.
    pub held_wl: i32,
    pub luck: i32,
    /// The last game turn in which he has had his turn.
    pub acted: i32,
    pub at: String,
    pub aboard: bool,
    pub came_from: String,
    /// The place that his player last told him to ride to.
    pub goal: Option<String>,
    pub leader: Option<Id>,
    /// The castle where he began.
    pub home: String,
    pub lord: Option<Being>,
    pub lady: Option<Being>,
    pub gear: Gear,
    /// The gear and magic gifts that his last jailor took from him.
    pub stash: Gear,
    pub stashed_gifts: Gifts,
    /// The gear and magic gifts that a spell is keeping from him.
    pub spirited: Gear,
    pub spirited_gifts: Gifts,
    pub dwarf: Option<Dwarf>,
    pub stashed_dwarf: Option<Dwarf>,
    pub mascot: Option<Being>,
    /// A lost mascot, which comes back at his next encounter with an animal.
    pub stray: Option<Being>,
    pub men: Vec<Being>,
    pub comrades: Vec<Being>,
    /// A knave's brigands, and the crews of his pirate ships.
    pub band: Vec<Being>,
    pub fleet: Vec<Being>,
    pub marks: BTreeMap<Mark, i32>,
    /// The names of the castles that are friendly to him.
    pub friendly: BTreeSet<String>,
    pub friends: BTreeSet<String>,
    pub enemies: BTreeSet<String>,
    pub challenged: BTreeSet<String>,
    pub exiles: BTreeSet<String>,
    /// The shrines whose hermit he has slain.
    pub desecrated: BTreeSet<String>,
    /// The names of those who have refused his service since his last award.
    pub refused: BTreeSet<String>,
    /// The names of those who have declined his challenge this turn.
    pub declined: BTreeSet<String>,
    /// The friendly party that he met this turn, its leader first.
    pub hosts: Vec<Being>,
    /// His errands, in the order in which he received them.
    pub errands: Vec<Errand>,
    /// For each of his coming turns, the steps that take the place of his movement.
    pub later: Vec<Vec<Frame>>,
    /// The steps that run as his next turn begins.
    pub morrow: Vec<Frame>,
    /// Persistence: each entry holds what he tried, the game turn in which he last tried it, and the bonus that he
    /// had then.
    pub efforts: Vec<(String, i32, i32)>,
    /// What he has asked of Arthur.
    pub petition: Option<Request>,
    /// The port where a Lord Admiral left his flagship.
    pub flagship: String,
    pub deeds: Deeds,
}

impl Knight {
    pub fn mark(&self, mark: Mark) -> i32 {
        self.marks.get(&mark).copied().unwrap_or(0)
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains_key(&mark)
    }

    pub fn set(&mut self, mark: Mark, number: i32) {
        if number > 0 {
            self.marks.insert(mark, number.min(POINTS));
        } else {
            self.marks.remove(&mark);
        }
    }

    pub fn raise(&mut self, mark: Mark, by: i32) {
        self.set(mark, self.mark(mark).saturating_add(by));
    }

    /// Removes a mark, and says whether he had it.
    pub fn take(&mut self, mark: Mark) -> bool {
        self.marks.remove(&mark).is_some()
    }

    pub fn of_class(&self, class: Class) -> Vec<Mark> {
        self.marks.keys().copied().filter(|mark| mark.class() == class).collect()
    }

    pub fn clear(&mut self, class: Class) {
        self.marks.retain(|mark, _| mark.class() != class);
    }

    /// Removes his magic gifts, and returns them.
    pub fn take_gifts(&mut self) -> Gifts {
        let gifts = self.of_class(Class::Gift).into_iter().map(|gift| (gift, self.mark(gift))).collect();
        self.clear(Class::Gift);
        gifts
    }

    /// Gives him back what his jailor took.
    pub fn unstash(&mut self) {
        self.gear.append(&mut self.stash);
        self.marks.append(&mut self.stashed_gifts);
    }

    pub fn sound_wl(&self) -> i32 {
        (self.cp + self.mark(Mark::Scoundrel)).min(MOST_CP) / 10
    }

    /// His wound level after healing.
    pub fn wl(&self) -> i32 {
        let own = if self.poison > 0 { self.sound_wl().min(self.held_wl) } else { self.sound_wl() };
        (own + 5 * i32::from(self.has(Mark::Girdle)) - self.poison).max(1)
    }

    pub fn vl(&self) -> i32 {
        (self.cp + self.vp - 1) / self.vp.max(1)
    }

    /// His knave victory points. One kind of villainy earns a point at its first act, its third, its seventh, and so
    /// on.
    pub fn kvp(&self) -> i32 {
        let points =
            self.of_class(Class::Villainy).into_iter().map(|act| (self.mark(act) + 1).ilog2() as i32);
        points.sum::<i32>() + i32::from(self.has(Mark::Usurper))
    }

    /// Whether he may ask for the Round Table without being exiled for it.
    pub fn is_worthy(&self) -> bool {
        self.cp >= 100 && self.vl() <= 5
    }

    pub fn is_arthurian(&self) -> bool {
        self.lord.as_ref().is_some_and(|lord| lord.name == ARTHUR)
    }

    pub fn serves(&self, name: &str) -> bool {
        self.lord.iter().chain(&self.lady).any(|liege| liege.name == name)
    }

    pub fn is_enthralled(&self) -> bool {
        self.lady.as_ref().is_some_and(|lady| lady.kind == Kind::Enchantress)
    }

    /// Whether he can neither travel nor act as he likes.
    pub fn is_confined(&self) -> bool {
        [Mark::Prison, Mark::Guarding, Mark::Asleep, Mark::Mad, Mark::Led]
            .into_iter()
            .any(|mark| self.has(mark))
    }

    /// Whether he may choose to break an oath. He must be able to pay its 12 VP in full, and not have sworn to break
    /// none.
    pub fn may_break_oaths(&self) -> bool {
        !self.has(Mark::KeepOaths) && self.vp > 12
    }

    pub fn being(&self) -> Being {
        let kind = if self.has(Mark::Mad) { Kind::Mad } else { Kind::Knight };
        Being {
            kind,
            name: self.name.clone(),
            cp: self.cp,
            vl: self.vl(),
            arthurian: self.is_arthurian(),
            player: Some(self.id),
            level: Some(self.wl()),
        }
    }

    /// The errands that a move can end, each with the letter that marks it in a prompt. If there is only one, its
    /// letter is empty.
    pub fn stakes(&self) -> impl Iterator<Item = (String, &Errand)> {
        let errands: Vec<&Errand> =
            self.errands.iter().filter(|errand| errand.bond != Bond::Standing).collect();
        let several = errands.len() > 1;
        ('a'..='z').map(move |letter| if several { letter.to_string() } else { String::new() }).zip(errands)
    }

    /// Those whom his errands have put in his care.
    pub fn charges(&self) -> impl Iterator<Item = &Being> {
        self.errands.iter().flat_map(|errand| &errand.with)
    }

    /// Everyone who travels with him and is no player: comrades, men-at-arms and those in his care.
    pub fn following(&self) -> impl Iterator<Item = &Being> {
        self.comrades.iter().chain(&self.men).chain(self.charges())
    }

    /// The bonus for trying the same thing as in the turns before this one.
    pub fn persistence(&self, what: &str, round: i32) -> i32 {
        let found = self.efforts.iter().find(|(tried, ..)| tried == what);
        found.map_or(0, |(_, when, bonus)| match round - when {
            0 => *bonus,
            1 => bonus + 1,
            _ => 0,
        })
    }
}
