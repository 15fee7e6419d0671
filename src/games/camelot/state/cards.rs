//! The cards and chits, and the beings that are drawn from them.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::engine::document;
use crate::engine::id::Id;
use crate::engine::limits::{NAME, at_most, within};

pub const SHIPPED: &str = asset!("assets/camelot/cards.ron");
pub const ARTHUR: &str = "King Arthur";
pub const MORGAN: &str = "Morgan le Fay";
pub const MOST_CP: i32 = 300;
pub const LEAST_CP: i32 = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Card {
    pub name: String,
    pub vl: i32,
    pub cp: i32,
    pub arthurian: bool,
    pub kingdom: String,
    pub award: i32,
    pub seduction: i32,
    pub enchantress: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cards {
    pub name: String,
    pub knights: Vec<Card>,
    pub kings: Vec<Card>,
    pub ladies: Vec<Card>,
    pub animals: Vec<(String, i32)>,
    pub monsters: Vec<(String, i32)>,
    pub brigands: Vec<i32>,
    pub ships: Vec<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Charms {
    /// The CP that a knight gains by entering the lady's service.
    pub award: i32,
    /// What is added to the roll that he needs to resist her.
    pub seduction: i32,
}

impl Cards {
    pub fn shipped() -> Arc<Self> {
        static PARSED: LazyLock<Arc<Cards>> =
            LazyLock::new(|| Arc::new(document::parse(SHIPPED).expect("the shipped cards are tested")));
        Arc::clone(&PARSED)
    }

    pub fn king(&self, name: &str) -> Option<Being> {
        self.kings.iter().find(|card| card.name == name).map(|card| Being::of(Kind::King, card))
    }

    /// What a lady's card says of her. Morgan and the druids have no cards, so their numbers are given here.
    pub fn charms(&self, being: &Being) -> Charms {
        match self.ladies.iter().find(|card| card.name == being.name) {
            _ if being.name == MORGAN => Charms { award: 30, seduction: 5 },
            _ if being.kind == Kind::Druid => Charms { award: 0, seduction: 3 },
            Some(card) => Charms { award: card.award, seduction: card.seduction },
            None => Charms::default(),
        }
    }

    pub fn check(&self) -> Result<(), String> {
        let decks = [("knights", &self.knights), ("kings", &self.kings), ("ladies", &self.ladies)];
        let all: Vec<&Card> = decks.iter().flat_map(|(_, deck)| deck.iter()).collect();
        let chits = [
            ("animals", self.animals.len()),
            ("monsters", self.monsters.len()),
            ("brigands", self.brigands.len()),
            ("ships", self.ships.len()),
        ];
        for (what, count) in decks.map(|(what, deck)| (what, deck.len())).into_iter().chain(chits) {
            within(count.min(999) as i32, 1..=250, || format!("the count of {what}"))?;
        }
        for (place, card) in all.iter().enumerate() {
            let (name, is_lady) = (&card.name, place >= all.len() - self.ladies.len());
            within(name.chars().count().min(999) as i32, 1..=NAME as i32, || {
                "the length of a card's name".to_owned()
            })?;
            within(card.vl, 0..=13, || format!("the VL of {name}"))?;
            within(card.cp, if is_lady { 0..=0 } else { LEAST_CP..=MOST_CP }, || {
                format!("the CP of {name}")
            })?;
            within(card.award, 0..=100, || format!("the award of {name}"))?;
            within(card.seduction, -12..=12, || format!("the seduction of {name}"))?;
            if all[..place].iter().any(|other| other.name == *name) {
                return Err(format!("there are two cards of {name}"));
            }
        }
        let beasts = || self.animals.iter().chain(&self.monsters);
        beasts()
            .try_for_each(|(name, _)| at_most(name.chars().count(), NAME, "characters in a chit's name"))?;
        let mut levels = beasts().map(|(_, wl)| wl).chain(&self.brigands).chain(&self.ships);
        levels.try_for_each(|wl| within(*wl, 1..=50, || "a chit's wound level".to_owned()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Knight,
    King,
    Lady,
    Enchantress,
    Mad,
    Hermit,
    Druid,
    Dwarf,
    Animal,
    Monster,
    Devil,
    Brigand,
    Watchman,
    Highwayman,
    Raider,
    Crew,
    Steed,
}

/// Anyone or anything that a knight can meet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Being {
    pub kind: Kind,
    pub name: String,
    /// Chivalry points. A chit has ten times its wound level.
    pub cp: i32,
    pub vl: i32,
    pub arthurian: bool,
    /// The player's knight whom this being stands for, if any.
    pub player: Option<Id>,
    /// The wound level of a player's knight, which poison, a girdle or scoundrel points set apart from his CP.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
}

impl Being {
    pub fn of(kind: Kind, card: &Card) -> Self {
        let kind = if card.enchantress { Kind::Enchantress } else { kind };
        Self {
            kind,
            name: card.name.clone(),
            cp: card.cp.max(LEAST_CP),
            vl: card.vl,
            arthurian: card.arthurian,
            player: None,
            level: None,
        }
    }

    pub fn chit(kind: Kind, name: &str, wl: i32) -> Self {
        Self { kind, name: format!("the {name}"), cp: wl.clamp(1, 99) * 10, ..Self::default() }
    }

    pub fn morgan() -> Self {
        Self { kind: Kind::Enchantress, name: MORGAN.to_owned(), cp: LEAST_CP, vl: 12, ..Self::default() }
    }

    pub fn wl(&self) -> i32 {
        self.level.unwrap_or(self.cp / 10)
    }

    pub fn is_knightly(&self) -> bool {
        matches!(self.kind, Kind::Knight | Kind::King)
    }

    pub fn is_lady(&self) -> bool {
        matches!(self.kind, Kind::Lady | Kind::Enchantress)
    }

    /// The name, with what its card or chit shows. The brackets are square, since the log keeps round ones for rolls.
    pub fn billing(&self) -> String {
        let name = &self.name;
        match self.kind {
            Kind::Knight | Kind::King => format!("{name} [WL {}, VL {}]", self.wl(), self.vl),
            Kind::Lady => format!("{name} [VL {}]", self.vl),
            Kind::Enchantress => format!("{name} [enchantress, VL {}]", self.vl),
            Kind::Hermit | Kind::Druid => name.clone(),
            _ => format!("{name} [WL {}]", self.wl()),
        }
    }
}

/// Lists beings for use in a sentence. Chits of one sort are counted together.
pub fn roll_call(beings: &[Being]) -> String {
    let same = |a: &Being, b: &Being| a.name == b.name;
    let group = |alike: &[Being]| match alike {
        [one] => one.billing(),
        _ => {
            let levels: Vec<String> = alike.iter().map(|one| one.wl().to_string()).collect();
            format!("{} [WL {}]", headcount(alike), levels.join(", "))
        }
    };
    crate::engine::text::listed(beings.chunk_by(same).map(group), "and")
}

/// Counts chits of one sort, such as "3 watchmen".
fn headcount(alike: &[Being]) -> String {
    let sort = alike[0].name.trim_start_matches("the ").replace("man", "men").replace("wolf", "wolve");
    format!("{} {sort}{}", alike.len(), if sort.ends_with("men") { "" } else { "s" })
}

/// Names a party in a few words, such as "6 brigands" or "Sir Kay and 2 others".
pub fn in_short(beings: &[Being]) -> String {
    match beings {
        [] => String::new(),
        [one] => one.name.clone(),
        [first, rest @ ..] if rest.iter().all(|other| other.name == first.name) => headcount(beings),
        [first, second] => format!("{} and {}", first.name, second.name),
        [first, rest @ ..] => format!("{} and {} others", first.name, rest.len()),
    }
}
