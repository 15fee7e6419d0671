//! A contestant as one side of a roll: the fields that describe them, and their stance.

use super::{Contestant, Role, entry, or_empty};
use crate::engine::field::Field;
use crate::engine::reading::Args;
use crate::engine::refusal::Ruled;
use crate::games::heroquest::stance::{FOE, Keys, OWN, Stance};
use crate::games::heroquest::{HeroQuest, State, fields, tiers};

const SIDES: [(&Keys, &str, [char; 2]); 2] = [(&OWN, "rating", ['k', 'n']), (&FOE, "foe-rating", ['f', 'r'])];

/// The fields of the first or second side of a roll. A hero chooses an ability, and a foe has a rating.
pub fn side_fields(game: &HeroQuest, one: Option<&Contestant>, args: &Args, at: usize) -> Vec<Field> {
    let ((keys, rating, hotkeys), hero) = (SIDES[at], one.and_then(|one| game.hero(one.hero?).ok()));
    let label = one.map_or("Rating", |one| &one.name).to_owned();
    let current =
        one.and_then(|one| one.ability).filter(|id| hero.is_some_and(|hero| hero.ability(*id).is_some()));
    let ability = keys
        .ability_field(hero)
        .default(current.map_or("none".to_owned(), |id| id.to_string()))
        .shown(hero.is_some())
        .hotkey(hotkeys[0]);
    let rating =
        Field::new(rating, &label, tiers::TIERED, "The rating of the ability that this foe now uses.")
            .defaults(one.map(|one| tiers::write(one.rating)));
    let mut fields =
        vec![Field { label, ..ability }, rating.shown(one.is_some() && hero.is_none()).hotkey(hotkeys[1])];
    fields.extend(keys.modifier_fields(game, hero, args));
    fields
}

/// `fields`, then those of the contestants that `keys` name, then the dice.
pub fn with_sides(state: &State, args: &Args, mut fields: Vec<Field>, keys: &[&str]) -> Vec<Field> {
    let long = or_empty(state);
    for (at, key) in keys.iter().enumerate() {
        fields.extend(side_fields(
            &state.game,
            args.get(key).and_then(|id| long.contestant(id).ok()),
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
    let (keys, rating, _) = SIDES[at];
    let mut stance = match one.hero {
        Some(hero) => Stance::of(game, game.hero(hero)?, args, keys),
        None => Stance::bare(&one.name, args.number(rating).unwrap_or(one.rating)).modified(args, keys),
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
