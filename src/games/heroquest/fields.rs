//! Fields that several commands take.

use super::hero::{Ability, Hero};
use super::{HeroQuest, State};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::Game;
use crate::engine::limits::RATING;
use crate::engine::reading::Args;
use crate::engine::text::count;

pub fn anyone(state: &State) -> bool {
    state.game.party().next().is_some()
}

pub fn who(game: &HeroQuest) -> Field {
    Field::new("who", "Who", Kind::One(game.cast()), "A hero, by name or number.").subject()
}

/// The hero that the field `key` names so far.
pub fn named<'a>(game: &'a HeroQuest, args: &Args, key: &str) -> Option<&'a Hero> {
    game.hero(*args.ids(key).first()?).ok()
}

pub fn abilities(hero: Option<&Hero>, fits: impl Fn(&Ability) -> bool) -> Vec<Choice> {
    let numbered =
        hero.into_iter().flat_map(|hero| &hero.abilities).zip(1..).filter(|(ability, _)| fits(ability));
    numbered.map(|(ability, number)| Choice::numbered(ability.id, &ability.label(), number)).collect()
}

pub fn number(key: &'static str, label: &str, least: i32, help: &'static str) -> Field {
    Field::new(key, label, Kind::Number(least, RATING), help)
}

pub fn flag(key: &'static str, label: &str, help: &'static str) -> Field {
    Field::new(key, label, Kind::Flag, help)
}

pub fn name(key: &'static str, label: &str, help: &'static str) -> Field {
    Field::new(key, label, Kind::Name, help)
}

pub fn word(key: &'static str, label: &str, words: &[&str], help: &'static str) -> Field {
    Field::new(key, label, Kind::One(Choice::words(words)), help)
}

pub fn prize() -> Field {
    name("goal", "Prize", "What is at stake, for the log.").extra('g')
}

pub fn dice() -> Field {
    let help = "The first side's d20, then the other's. The program rolls what is left out.";
    Field::new("dice", "Dice", Kind::Dice(20), help).topic("dice")
}

pub fn points(n: i32) -> String {
    count(n, "hero point", "hero points")
}
