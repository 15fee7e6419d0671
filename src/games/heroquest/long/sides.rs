//! A contestant as one side of a roll: the fields that describe them, and their stance.

use super::{Contestant, Role, entry, or_empty};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Pick;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::games::heroquest::fields::{self, RATING};
use crate::games::heroquest::stance::{FOE, Keys, NO_ABILITY, OWN, Stance};
use crate::games::heroquest::{HeroQuest, State, tiers};

/// What the fields of one side of a roll are made from.
struct Seat {
    keys: &'static Keys,
    /// A foe has this in place of an ability.
    rating: Arg<i32>,
    ability_hotkey: char,
    rating_hotkey: char,
}

const SEATS: [Seat; 2] = [
    Seat { keys: &OWN, rating: RATING, ability_hotkey: 'k', rating_hotkey: 'n' },
    Seat { keys: &FOE, rating: Arg::new("foe-rating"), ability_hotkey: 'f', rating_hotkey: 'r' },
];

/// The fields of the first or second side of a roll. A hero chooses an ability, and a foe has a rating.
pub fn side_fields(game: &HeroQuest, one: Option<&Contestant>, args: &Args, at: usize) -> Vec<Field> {
    let Seat { keys, rating, ability_hotkey, rating_hotkey } = SEATS[at];
    let hero = one.and_then(|one| game.hero(one.hero?).ok());
    let label = one.map_or("Rating", |one| &one.name).to_owned();
    let current =
        one.and_then(|one| one.ability).filter(|id| hero.is_some_and(|hero| hero.ability(*id).is_some()));
    let ability = keys
        .ability_field(hero)
        .default(current.map_or_else(|| Pick::word(NO_ABILITY), Pick::Id))
        .shown(hero.is_some())
        .hotkey(ability_hotkey);
    let rating = Field::written(
        rating,
        label.clone(),
        &tiers::NUMERALS,
        "The rating of the ability that this foe now uses.",
    )
    .defaults(one.map(|one| tiers::write(one.rating)));
    let mut fields = vec![
        Field { label: label.into(), ..ability },
        rating.shown(one.is_some() && hero.is_none()).hotkey(rating_hotkey),
    ];
    fields.extend(keys.modifier_fields(game, hero, args));
    fields
}

/// Adds to `fields` those of each contestant that the arguments in `sides` name, and then the dice.
pub fn with_sides(state: &State, args: &Args, mut fields: Vec<Field>, sides: &[Arg<Id>]) -> Vec<Field> {
    let long = or_empty(state);
    for (at, side) in sides.iter().enumerate() {
        fields.extend(side_fields(
            &state.game,
            args.get(*side).and_then(|id| long.contestant(id).ok()),
            args,
            at,
        ));
    }
    fields.push(fields::dice());
    fields
}

/// A retainer fights at 17, whatever the rating of having retainers.
pub const RETAINER: i32 = 17;

pub fn stance(game: &HeroQuest, one: &Contestant, args: &Args, at: usize) -> Ruled<Stance> {
    let Seat { keys, rating, .. } = SEATS[at];
    let mut stance = match one.hero {
        Some(hero) => Stance::of(game, game.hero(hero)?, args, keys),
        None => Stance::bare(&one.name, args.get(rating).unwrap_or(one.rating)).modified(args, keys),
    };
    if one.role != Role::Main
        && one.hero.zip(stance.side.ability).is_some_and(|(hero, id)| entry::is_retainer(game, hero, id))
    {
        let rating = stance.side.rating;
        stance = stance.add(RETAINER - rating, "as a retainer");
    }
    (stance.side.name, stance.side.contestant) = (one.name.clone(), Some(one.id));
    Ok(stance)
}
