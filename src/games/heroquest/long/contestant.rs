//! One who takes part in a contest of several rolls.

use serde::{Deserialize, Serialize};

use super::Style;
use super::extended::Ledger;
use crate::engine::choice::Choosable;
use crate::engine::id::Id;
use crate::games::heroquest::HeroQuest;
use crate::games::heroquest::character::Character;
use crate::games::heroquest::consequences::Part;
use crate::games::heroquest::dice::{Degree, Side};
use crate::games::heroquest::framing::Stakes;
use crate::games::heroquest::modifiers::Manner;
use crate::games::heroquest::stance::spoken;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Main,
    /// The three parts that a follower can take.
    Contestant,
    Secondary,
    Supporter,
}

impl Choosable for Role {}

impl Role {
    /// Whether one in this role meets opponents of their own.
    pub fn rolls(self) -> bool {
        matches!(self, Self::Main | Self::Contestant)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Contestant {
    pub(super) id: Id,
    pub(super) name: String,
    pub(super) team: i32,
    pub(super) role: Role,
    /// The hero, or the follower's hero.
    pub(super) hero: Option<Id>,
    /// The follower or supporting character.
    pub(super) character: Option<Id>,
    /// The hero whom a secondary contestant has been lent to.
    pub(super) shields: Option<Id>,
    pub(super) ability: Option<Id>,
    pub(super) rating: i32,
    pub(super) manner: Manner,
    /// What this contestant means to do to those whom they beat, if it is not what their side does.
    pub(super) stakes: Option<Stakes>,
    /// The hero points of a foe who has no page.
    pub hp: i32,
    /// The augment that a foe has tried for. Heroes and followers keep theirs on their sheets.
    pub(super) augment: Option<i32>,
    pub(super) away: bool,
    pub(super) conceded: bool,
    /// No parting shot can be taken at this contestant any more.
    pub(super) parted: bool,
    /// The round in which they were put out, and by whom.
    pub(super) fell_in: Option<i32>,
    pub(super) felled_by: Option<Id>,
    /// Resolution points against a follower, apart from any pairing.
    pub(super) lodged: i32,
    /// The points of a climax whose harm was settled when they left it.
    pub(super) settled: i32,
    /// The abilities, and the benefits and augments, that have counted so far.
    pub(super) used: Vec<Id>,
    pub(super) counted: Vec<Id>,
    /// The best and worst ratings, and the highest target number, that this contestant has used.
    pub(super) marks: Option<(i32, i32, i32)>,
    /// Each opponent, with the best victory that the rolls won against them allow. It is 0 until one is won.
    pub(super) met: Vec<(Id, Degree)>,
    pub(super) acted: bool,
    pub(super) defences: i32,
    pub(super) ledger: Ledger,
}

impl Contestant {
    /// The contestant who rolls as this side.
    pub(super) fn of(id: Id, side: &Side, team: i32) -> Self {
        let is_follower = side.hero.is_some() && side.character.is_some();
        let role = if is_follower { Role::Contestant } else { Role::Main };
        let mut one = Self {
            id,
            name: side.name.clone(),
            team,
            role,
            hero: side.hero,
            character: side.character,
            ..Self::default()
        };
        one.take_up(side);
        one
    }

    /// The id of the character, unless the contestant is a stranger or a resistance.
    pub(super) fn who(&self, game: &HeroQuest) -> Option<Id> {
        // Format 1 knew a follower only by the abilities that they had used.
        let follower =
            || self.used.iter().filter_map(|id| game.character(*id).ok()).find(Character::is_follower);
        self.character.or_else(|| if self.role == Role::Main { self.hero } else { Some(follower()?.id()) })
    }

    /// The number of the contestant's sheet, if the contestant is a hero.
    pub(super) fn sheet_number(&self, game: &HeroQuest) -> Option<u32> {
        game.party()
            .find(|hero| Some(hero.id) == self.hero && self.role == Role::Main)
            .map(|hero| hero.number)
    }

    /// Who a sentence says acts for this contestant. Only a hero's name is sure to be singular.
    pub(super) fn agent(&self) -> String {
        match (self.hero, self.role) {
            (Some(_), Role::Main) => self.name.clone(),
            (Some(_), _) => format!("For {}, the player", self.name),
            (None, _) => format!("For {}, the Narrator", spoken(&self.name)),
        }
    }

    /// Goes on with this side's ability, in its manner.
    pub(super) fn take_up(&mut self, side: &Side) {
        self.ability = side.ability;
        self.rating = side.rating;
        self.manner = side.manner.clone();
    }

    pub(super) fn note(&mut self, side: &Side) {
        let (best, worst, highest) = self.marks.unwrap_or((side.rating, side.rating, side.target));
        self.marks = Some((best.max(side.rating), worst.min(side.rating), highest.max(side.target)));
        for (kept, new) in [(&mut self.used, side.ability.as_slice()), (&mut self.counted, &side.boons)] {
            kept.retain(|id| !new.contains(id));
            kept.extend(new);
        }
    }

    pub(super) fn meet(&mut self, other: Id, cap: Degree) {
        match self.met.iter_mut().find(|(id, _)| *id == other) {
            Some((_, best)) => *best = cap.max(*best),
            None => self.met.push((other, cap)),
        }
    }

    pub(super) fn has_met(&self, other: &Self) -> bool {
        self.met.iter().any(|(id, _)| *id == other.id)
    }

    pub(super) fn highest_target(&self) -> i32 {
        self.marks.map_or(self.rating, |(_, _, highest)| highest)
    }

    /// Their part in the contest, for its consequences.
    pub(super) fn part(&self, game: &HeroQuest) -> Part {
        Part {
            name: self.name.clone(),
            character: self.who(game),
            used: if self.used.is_empty() { Vec::from_iter(self.ability) } else { self.used.clone() },
            counted: self.counted.clone(),
            helpers: [&self.ledger.followers[..], &self.manner.boost].concat(),
        }
    }

    /// Whether the players may know their numbers. A foe's rating is shown by its first roll, except in an extended
    /// contest, where it would give away advantage points that the book reveals only once they have changed.
    pub(super) fn is_revealed(&self, style: Style) -> bool {
        self.hero.is_some() || if style == Style::Extended { self.ledger.known } else { self.marks.is_some() }
    }

    /// Whether this copy of the game has their numbers.
    pub(super) fn is_rated(&self, game: &HeroQuest, style: Style) -> bool {
        !game.veiled || self.is_revealed(style)
    }

    pub(super) fn public(&self, style: Style) -> Self {
        let one = Self { hp: 0, ..self.clone() };
        if self.is_revealed(style) {
            return one;
        }
        let ledger = Ledger {
            declared: self.ledger.declared,
            impersonal: self.ledger.impersonal,
            ..Ledger::default()
        };
        Self {
            ability: None,
            rating: 0,
            manner: Manner::default(),
            used: Vec::new(),
            marks: None,
            ledger,
            ..one
        }
    }

    /// Every number that is stored, so that a save can be checked.
    pub(super) fn numbers(&self) -> impl Iterator<Item = i32> {
        let (best, worst, highest) = self.marks.unwrap_or_default();
        [
            self.rating,
            self.hp,
            self.lodged,
            self.settled,
            self.defences,
            self.team,
            self.manner.specific,
            best,
            worst,
            highest,
        ]
        .into_iter()
        .chain(self.augment)
        .chain(self.fell_in)
        .chain(self.ledger.numbers())
    }
}
