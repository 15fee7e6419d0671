//! A sheet, as it is stored: a hero's, or that of a supporting character.

use serde::{Deserialize, Serialize};

use super::tiers;
use crate::engine::choice::Choosable;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{listed, same_name};

/// The rating of an ability that is not on the sheet.
pub const UNLISTED: i32 = 6;
pub const STARTING: i32 = 13;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    List,
    Prose,
    Go,
}

impl Choosable for Method {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    #[default]
    Ability,
    Keyword,
    Sidekick,
    Retainer,
    Ally,
    Patron,
    Contact,
    Community,
    Gear,
    Vehicle,
}

impl Sort {
    /// The words that may head an ability, as in "ally: Sir Kay".
    pub const TAGS: [(&str, Self); 8] = [
        ("keyword", Self::Keyword),
        ("sidekick", Self::Sidekick),
        ("retainer", Self::Retainer),
        ("ally", Self::Ally),
        ("patron", Self::Patron),
        ("contact", Self::Contact),
        ("community", Self::Community),
        ("gear", Self::Gear),
    ];

    pub fn tag(self) -> &'static str {
        Self::TAGS.iter().find(|(_, sort)| *sort == self).map_or("", |(word, _)| word)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Ability {
    pub id: Id,
    pub name: String,
    pub rating: i32,
    pub sort: Sort,
    /// The keyword, sidekick or vehicle that it belongs to, which `sort` tells apart.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub of: String,
    /// Its rating when the hero was made, if it counts towards those budgets.
    pub made: Option<i32>,
    /// The ability came with the premise, and takes none of the hero's choices.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub free: bool,
    /// Points bought for it this session.
    pub raised: i32,
    /// How often it can still be used, if it is used up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<i32>,
    /// For how many more days it works, if it was made imperfectly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<i32>,
    /// It was botched in the making, which only the Narrator knows.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub backfires: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Ability {
    /// Whether it is a sidekick's or vehicle's, and not the hero's own.
    pub fn is_lent(&self) -> bool {
        !self.of.is_empty() && self.sort != Sort::Keyword
    }

    pub fn is_follower(&self) -> bool {
        self.sort == Sort::Retainer || (self.sort == Sort::Sidekick && self.is_lent())
    }

    /// Whether it belongs to a character other than the hero: a follower or a vehicle.
    pub fn is_apart(&self) -> bool {
        self.is_lent() || self.sort == Sort::Retainer
    }

    /// The name of that character.
    pub fn owner_name(&self) -> &str {
        if self.is_lent() { &self.of } else { &self.name }
    }

    pub fn shares_owner(&self, other: &Self) -> bool {
        self.id == other.id || (self.is_lent() && other.is_lent() && self.of == other.of)
    }

    /// Whether it is an item that was found in play and has not been bought as an ability.
    pub fn is_found(&self) -> bool {
        self.sort == Sort::Gear && self.made.is_none() && self.uses.is_none() && self.rating <= UNLISTED
    }

    pub fn title(&self) -> String {
        if self.is_lent() { format!("{}'s {}", self.of, self.name) } else { self.name.clone() }
    }

    pub fn label(&self) -> String {
        format!("{} {}", self.title(), tiers::write(self.rating))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Failing {
    /// Rolled against the hero.
    #[default]
    Resistance,
    Penalty,
    /// Where it applies, the hero cannot succeed.
    Absolute,
    Dependent,
    Child,
    Adversary,
    /// An adversary a mastery above the hero.
    Nemesis,
}

impl Failing {
    pub const TAGS: [(&str, Self); 6] = [
        ("penalty", Self::Penalty),
        ("absolute", Self::Absolute),
        ("dependent", Self::Dependent),
        ("child", Self::Child),
        ("adversary", Self::Adversary),
        ("nemesis", Self::Nemesis),
    ];
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Flaw {
    pub id: Id,
    pub name: String,
    pub failing: Failing,
    /// The keyword or vehicle that brought it.
    pub of: String,
    /// A species' or vehicle's own number for it.
    pub fixed: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Harm {
    Dazed,
    Unconscious,
    #[default]
    Hurt,
    Impaired,
    Injured,
    Dying,
    Dead,
}

impl Choosable for Harm {}

impl Harm {
    pub const ALL: [Self; 7] =
        [Self::Dazed, Self::Unconscious, Self::Hurt, Self::Impaired, Self::Injured, Self::Dying, Self::Dead];

    pub fn word(self) -> &'static str {
        ["dazed", "unconscious", "hurt", "impaired", "injured", "dying", "dead"][self as usize]
    }

    /// Hurt is 1 and dead is 5.
    pub fn level(self) -> i32 {
        (self as i32 - 1).max(0)
    }

    pub fn at(level: i32) -> Option<Self> {
        [Self::Hurt, Self::Impaired, Self::Injured, Self::Dying, Self::Dead]
            .get(usize::try_from(level.min(5) - 1).ok()?)
            .copied()
    }

    /// What a follower suffers beside a hero who suffers this.
    pub fn worse(self) -> Self {
        if self == Self::Unconscious { self } else { Self::at(self.level() + 1).unwrap_or(self) }
    }

    /// Whether it touches the whole character, unless the Narrator says that it is only related.
    pub fn is_bodily(self) -> bool {
        !matches!(self, Self::Hurt | Self::Impaired)
    }

    pub fn penalty(self) -> i32 {
        match self {
            Self::Hurt => -3,
            Self::Impaired => -6,
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Adversity {
    pub id: Id,
    pub harm: Harm,
    /// The abilities that the state affects. If the list is empty, it affects all that the hero does.
    pub on: Vec<Id>,
    pub text: String,
    /// The opposing target number of the defeat that caused it. An optional rule bases healing on this.
    pub cause: i32,
    /// What a long contest's result makes of it, for another optional rule of healing: three times the points of a
    /// scored contest or, below 0, the final advantage points of an extended one.
    pub measure: i32,
    /// The one rescue of the dying has failed.
    pub doomed: bool,
    /// The days of rest that have gone towards mending it.
    pub rested: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    #[default]
    Benefit,
    Augment,
    Plot,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Boon {
    pub id: Id,
    pub source: Source,
    pub bonus: i32,
    /// The abilities to which the bonus is added by default.
    pub on: Vec<Id>,
    /// The ability that won a benefit, whose defeat ends it.
    pub won_with: Option<Id>,
    pub text: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Hero {
    pub id: Id,
    /// The key that shows the sheet. It is 0 on the sheet of one of the Narrator's characters.
    pub number: u32,
    pub name: String,
    pub player: String,
    pub concept: String,
    pub appearance: String,
    pub hook: String,
    pub method: Method,
    pub prose: String,
    pub hp: i32,
    pub abilities: Vec<Ability>,
    pub flaws: Vec<Flaw>,
    pub states: Vec<Adversity>,
    pub boons: Vec<Boon>,
    /// The most offbeat ability, if the Narrator has named one.
    pub colour: Option<Id>,
    /// The degree of a contest of wherewithal, won for the next contest.
    pub roused: Option<i32>,
    /// The same for each follower who has won one.
    pub followers_roused: Vec<(Id, i32)>,
    pub catch_ups: i32,
    /// The ratings that a lost sidekick leaves to the next.
    pub legacy: Vec<i32>,
    pub gone: bool,
}

impl Hero {
    pub fn is_supporting(&self) -> bool {
        self.number == 0
    }

    pub fn ability(&self, id: Id) -> Option<&Ability> {
        self.abilities.iter().find(|ability| ability.id == id)
    }

    pub fn ability_mut(&mut self, id: Id) -> Ruled<&mut Ability> {
        let gone = || Refusal::input("That ability is no longer on the sheet.");
        self.abilities.iter_mut().find(|ability| ability.id == id).ok_or_else(gone)
    }

    pub fn named(&self, name: &str) -> Option<&Ability> {
        self.own().find(|ability| same_name(&ability.name, name))
    }

    pub fn own(&self) -> impl Iterator<Item = &Ability> + Clone {
        self.abilities.iter().filter(|ability| !ability.is_lent() && ability.uses.is_none())
    }

    /// The master ability's rating.
    pub fn best(&self) -> i32 {
        self.own().map(|ability| ability.rating).max().unwrap_or(UNLISTED)
    }

    /// Unless one is named, the colour ability is the lowest plain one above its starting rating.
    pub fn colour_rating(&self) -> i32 {
        let plain = self.own().filter(|ability| ability.sort == Sort::Ability && ability.rating > STARTING);
        let named = self.colour.and_then(|id| self.ability(id)).map(|ability| ability.rating);
        named.or(plain.map(|ability| ability.rating).min()).unwrap_or(STARTING)
    }

    /// A flaw's resistance or, below 0, its penalty. It keeps to the ratings that the hero was made with.
    pub fn flaw_number(&self, place: usize) -> i32 {
        let mut made: Vec<i32> = self.abilities.iter().filter_map(|ability| ability.made).collect();
        made.sort_unstable_by_key(|rating| -rating);
        let rated = if place < 2 { made.get(place).or(made.last()) } else { made.last() };
        self.flaws[place].fixed.unwrap_or(match self.flaws[place].failing {
            Failing::Penalty => [-9, -6, -3][place.min(2)],
            Failing::Absolute => 0,
            _ => rated.copied().unwrap_or(STARTING),
        })
    }

    /// The names of some abilities, such as "Sword and Ride". An empty list gives "everything".
    pub fn titles(&self, ids: &[Id]) -> String {
        match ids {
            [] => "everything".to_owned(),
            _ => listed(ids.iter().filter_map(|id| self.ability(*id)).map(Ability::title), "and"),
        }
    }

    /// Takes abilities off the sheet, with whatever touched only them.
    pub fn strike(&mut self, lost: &[Id]) {
        let keeps = |on: &mut Vec<Id>| {
            let general = on.is_empty();
            on.retain(|id| !lost.contains(id));
            general || !on.is_empty()
        };
        self.abilities.retain(|ability| !lost.contains(&ability.id));
        self.states.retain_mut(|state| keeps(&mut state.on));
        self.boons.retain_mut(|boon| keeps(&mut boon.on));
        self.followers_roused.retain(|(id, _)| !lost.contains(id));
        self.colour.take_if(|id| lost.contains(id));
    }
}
