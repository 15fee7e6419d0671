//! The arguments and fields that several commands share.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Turn;
use crate::engine::arg::{Arg, Faces};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::games::camelot::state::knight::{Item, Knight, full_gear};
use crate::games::camelot::state::marks::Mark;
use crate::games::camelot::state::scenario::{RULES, Rule};
use crate::games::camelot::state::{Camelot, State};

pub const WHO: Arg<Id> = Arg::new("who");
pub const DICE: Arg<Faces> = Arg::new("dice");
pub const CARD: Arg<Vec<String>> = Arg::new("card");

/// The cards that the table has drawn from its own decks.
pub fn card_field(state: &State) -> Field {
    let cards = state.game.cards();
    let all = cards.knights.iter().chain(&cards.kings).chain(&cards.ladies);
    let choices = all.map(|card| Choice::new(card.name.clone(), &card.name)).collect();
    Field::many(
        CARD,
        "Cards",
        choices,
        "The cards drawn from your own decks, in order. With none, the program draws.",
    )
    .shown(false)
}

pub fn dice_field() -> Field {
    Field::dice(
        DICE,
        "Dice",
        10,
        "The faces, in the order asked for. With none, the program rolls this once.",
    )
}

pub fn who(state: &State) -> Field {
    let acting = state.game.playing().find(|knight| knight.id == state.game.turn).map(|knight| knight.id);
    Field::one(WHO, "Who", state.game.cast(), "A knight, by name or number.").subject().suggest(acting)
}

/// The knight whom a correction is about, who must be on the map.
pub fn subject(turn: &Turn, args: &Args) -> Ruled<Knight> {
    let knight = turn.game.knight(args.need(WHO)?);
    if knight.at.is_empty() {
        Err(Refusal::input(format!("{} is not on the map yet.", knight.name)))
    } else {
        Ok(knight.clone())
    }
}

/// Every place as a choice. There are too many to pick by number, so they are picked by name.
pub fn places(game: &Camelot) -> Vec<Choice<String>> {
    let built = game.castles.iter().filter(|castle| castle.area.is_some()).map(|castle| castle.name.as_str());
    game.atlas().names().chain(built).map(|name| Choice::new(name.to_owned(), name)).collect()
}

/// An enum whose variants are typed with other words than they are saved with: `never-yield` for `NeverYield`.
pub trait Worded: Copy {
    fn variants() -> impl Iterator<Item = Self>;
    fn typed(self) -> String;
}

impl Worded for Item {
    fn variants() -> impl Iterator<Item = Self> {
        full_gear().into_iter()
    }

    fn typed(self) -> String {
        self.word().to_owned()
    }
}

impl Worded for Mark {
    fn variants() -> impl Iterator<Item = Self> {
        Self::all()
    }

    fn typed(self) -> String {
        self.word()
    }
}

impl Worded for Rule {
    fn variants() -> impl Iterator<Item = Self> {
        RULES.into_iter().map(|(rule, _)| rule)
    }

    fn typed(self) -> String {
        self.word()
    }
}

/// Such a variant as the value of an argument. The engine reads values through serde, which would otherwise expect
/// the saved name.
#[derive(Clone, Copy)]
pub struct ByWord<T>(pub T);

impl<T: Worded> Choosable for ByWord<T> {}

impl<T: Worded> Serialize for ByWord<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.typed())
    }
}

impl<'de, T: Worded> Deserialize<'de> for ByWord<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        let found = T::variants().find(|variant| variant.typed() == word);
        found.map(Self).ok_or_else(|| D::Error::custom(format!("no variant is typed as {word}")))
    }
}
