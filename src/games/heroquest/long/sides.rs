//! A contestant as one side of a roll: the fields that describe them, and their stance.

use super::fate::band;
use super::{Contestant, Long, Style, followers, or_empty};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Pick;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::games::heroquest::character::Character;
use crate::games::heroquest::fields::{self, RATING};
use crate::games::heroquest::hero::Harm;
use crate::games::heroquest::modifiers::{FOE, Keys, NO_ABILITY, OWN, Occasion};
use crate::games::heroquest::retries::{self, Task};
use crate::games::heroquest::stance::Stance;
use crate::games::heroquest::{State, framing, opposition, tiers};

/// What the fields of one side of a roll are made from.
struct Seat {
    keys: &'static Keys,
    /// The Narrator may give a foe any rating.
    rating: Arg<i32>,
    ability_hotkey: char,
    rating_hotkey: char,
}

const SEATS: [Seat; 2] = [
    Seat { keys: &OWN, rating: RATING, ability_hotkey: 'k', rating_hotkey: 'n' },
    Seat { keys: &FOE, rating: Arg::new("foe-rating"), ability_hotkey: 'f', rating_hotkey: 'r' },
];

pub fn character<'a>(state: &'a State, one: &Contestant) -> Option<Character<'a>> {
    Character::find(state, one.who(&state.game)?)
}

/// The ability that a contestant goes on with, if it is still on their sheet.
fn current(who: Option<&Character>, one: &Contestant) -> Option<Id> {
    one.ability.filter(|id| {
        who.is_some_and(|who| who.sheet.ability(*id).is_some_and(|ability| who.can_use(ability)))
    })
}

/// A foe's rating, unless the veil conceals it. It is their page's if they turn to another ability.
fn foe_rating(state: &State, long: &Long, one: &Contestant, chosen: Option<Id>) -> Option<i32> {
    let other = chosen
        .filter(|id| Some(*id) != one.ability)
        .and_then(|id| Some(character(state, one)?.sheet.ability(id)?.rating));
    match other {
        Some(rating) => (!state.game.veiled).then_some(rating),
        None => one.is_rated(&state.game, long.style).then_some(one.rating),
    }
}

/// The fields of the first or second side of a roll.
pub fn side_fields(state: &State, one: Option<&Contestant>, args: &Args, at: usize) -> Vec<Field> {
    let Seat { keys, rating, ability_hotkey, rating_hotkey } = SEATS[at];
    let (game, who) = (&state.game, one.and_then(|one| character(state, one)));
    let (is_played, name) =
        (one.is_some_and(|one| one.hero.is_some()), one.map_or("Rating", |one| &one.name).to_owned());
    let has_choice =
        is_played || who.as_ref().is_some_and(|who| who.sheet.abilities.len() > 1 && !game.veiled);
    let ability = Field { label: name.clone().into(), ..keys.ability_field(who.as_ref()) }
        .default(
            one.and_then(|one| current(who.as_ref(), one)).map_or_else(|| Pick::word(NO_ABILITY), Pick::Id),
        )
        .only_if(
            one.is_none() || who.is_some(),
            "only a foe with a sheet or a page has abilities. Give a rating.",
        )
        .shown(has_choice)
        .hotkey(ability_hotkey);
    let usual = one.and_then(|one| foe_rating(state, &or_empty(state), one, keys.chosen(args)));
    let help = "The rating of the ability that this foe now uses.";
    let rating = Field::written(
        rating,
        if has_choice || usual.is_none() { "Foe's rating".to_owned() } else { name },
        &tiers::NUMERALS,
        help,
    )
    .only_if(!is_played, "a hero's or a follower's rating is on their sheet. Give an ability or a modifier.")
    .shown(one.is_some())
    .hotkey(rating_hotkey);
    let mut fields = vec![ability, Field { extra: usual.is_none(), ..opposition::kept_field(rating, usual) }];
    let manner = one.map(|one| one.manner.clone()).unwrap_or_default();
    fields.extend(keys.fields(game, who.as_ref(), args, Occasion::Within(&manner)));
    fields
}

/// Adds to `fields` those of each contestant that the arguments in `sides` name, and then the dice.
pub fn with_sides(state: &State, args: &Args, mut fields: Vec<Field>, sides: &[Arg<Id>]) -> Vec<Field> {
    let long = or_empty(state);
    for (at, side) in sides.iter().enumerate() {
        fields.extend(side_fields(state, args.get(*side).and_then(|id| long.contestant(id).ok()), args, at));
    }
    fields.push(fields::dice());
    fields
}

/// The stance of a contestant who changes nothing.
pub fn usual_stance(state: &State, long: &Long, one: &Contestant) -> Stance {
    let who = character(state, one);
    let usual =
        FOE.usual(&state.game, who.as_ref(), current(who.as_ref(), one), Occasion::Within(&one.manner));
    stance(state, long, one, &usual, 1)
}

pub fn stance(state: &State, long: &Long, one: &Contestant, args: &Args, at: usize) -> Stance {
    let (game, Seat { keys, rating, .. }) = (&state.game, &SEATS[at]);
    let mut stance = match character(state, one) {
        Some(who) => Stance::of(game, &who, args, keys, Occasion::Within(&one.manner)),
        None => Stance::bare(&one.name, None).modified(args, keys),
    };
    if one.hero.is_none() {
        stance = stance.rated(args.get(*rating).or(foe_rating(state, long, one, keys.chosen(args))));
    }
    stance = followers::govern(game, long, one, stance, &[keys.used(args), args.list(keys.boost)].concat());
    // The harm of a defeat that the contestant came back from counts for the rest of the contest.
    if let Some(harm) = one.ledger.scar.and_then(|ap| Harm::at(band(ap))) {
        stance = stance.add(harm.penalty(), harm.word());
        stance.side.injured |= harm >= Harm::Injured;
    }
    stance.side.name.clone_from(&one.name);
    stance.side.contestant = Some(one.id);
    stance.side.concealed = long.style == Style::Extended && !one.is_revealed(long.style);
    let tasks = [Task::Prize(&long.goal), Task::Craft(&long.terms.craft)];
    let retried =
        long.opener.is_none() && tasks.into_iter().any(|task| retries::has_failed(game, &stance.side, task));
    let feeds_back = long.terms.feeds_back(game, &stance.side);
    stance
        .add(one.augment.unwrap_or(0), "augment")
        .object(retried, retries::REFUSAL)
        .object(feeds_back, framing::FEEDBACK)
}

/// The stance of one who only answers another's move, which the dazed may do.
pub fn defence(state: &State, long: &Long, one: &Contestant, args: &Args, at: usize) -> Stance {
    stance(state, long, one, args, at).despite(Harm::Dazed)
}
