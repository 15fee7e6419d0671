//! Facts about a game that need no campaign.

use super::arg::Arg;
use super::field::{Field, Numerals};
use super::limits::RATING;
use super::spec::Spec;

pub struct About {
    pub id: &'static str,
    pub title: &'static str,
    /// What kind of game it is, for somebody who is choosing one.
    pub pitch: &'static str,
    pub credit: &'static str,
    /// The command that the builder pane is for. Its draft is always kept.
    pub builder: Spec,
    /// Its commands that only keep the books, whose entries recede in the chronicle.
    pub bookkeeping: &'static [&'static str],
    /// Its commands that sum up an evening, and so belong to it although they come after its close.
    pub aftermath: &'static [&'static str],
    /// The numbers that describe a supporting character: two, or none.
    pub foe_numbers: &'static [FoeNumber],
    /// The rules reference, as RON.
    pub reference: &'static str,
    pub documents: &'static [ShippedDocument],
    pub sample: Sample,
}

impl About {
    /// The number that a supporting character's abilities are rated in, if they can have any.
    pub fn ability_number(&self) -> Option<&FoeNumber> {
        self.foe_numbers.iter().find(|number| number.by_ability)
    }
}

pub struct FoeNumber {
    pub arg: Arg<i32>,
    pub label: &'static str,
    /// The game's own way of writing it, if it has one.
    pub numerals: Option<&'static Numerals>,
    /// A character may have several of this number, each under the name of an ability.
    pub by_ability: bool,
    /// The keys by which rolls take this number of a foe who has no page. A roll has the first that it knows.
    pub given_as: &'static [&'static str],
}

impl FoeNumber {
    pub fn field(&self, help: &'static str) -> Field {
        match self.numerals {
            Some(numerals) => Field::written(self.arg, self.label, numerals, help),
            None => Field::number(self.arg, self.label, 0..=RATING, help),
        }
    }

    pub fn read(&self, word: &str) -> Option<i32> {
        match self.numerals {
            Some(numerals) => (numerals.read)(word).ok(),
            None => word.parse().ok(),
        }
    }

    pub fn write(&self, number: i32) -> String {
        self.numerals.map_or_else(|| number.to_string(), |numerals| (numerals.write)(number))
    }
}

/// A setting, genre pack or the like that comes with the program.
pub struct ShippedDocument {
    /// Its kind. Users keep their own of that kind in the folder `_SHELF`.
    pub shelf: &'static str,
    pub name: &'static str,
    pub text: &'static str,
}

/// The sample campaign.
pub struct Sample {
    pub name: &'static str,
    /// The text of `campaign.ron`.
    pub state: &'static str,
    pub journal: &'static str,
}
