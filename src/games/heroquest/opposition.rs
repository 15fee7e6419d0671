//! What a hero rolls against: another hero, a supporting character, a creature, a stranger or a plain resistance.

use super::character::Character;
use super::fields::{FOE_NAME, RESISTANCE, WHO};
use super::hero::{Ability, Hero};
use super::modifiers::{FOE, OWN, Occasion};
use super::stance::Stance;
use super::{HeroQuest, State, cycle, genre, supporting, tiers};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::notebook::FOE_NOTE;
use crate::engine::refusal::Ruled;
use crate::engine::text::same_name;

const CLASS: Arg<String> = Arg::new("class");
const MASTER: Arg<bool> = Arg::new("master");

/// A resistance that the rules propose in place of the pass/fail cycle's.
#[derive(Clone, Copy)]
pub struct Usual {
    /// It is `None` while the veil keeps it from the players.
    pub rating: Option<i32>,
    /// Where the rating comes from, which the form shows beside it.
    pub why: &'static str,
}

impl Usual {
    /// The resistance to an augment, an assist or a contest of wherewithal.
    pub const STANDARD: Self = Self::of(14, "the usual");

    pub const fn of(rating: i32, why: &'static str) -> Self {
        Self { rating: Some(rating), why }
    }
}

/// The hero that a foe's name means, if it is the whole of a name or one word of it.
pub fn rival<'a>(game: &'a HeroQuest, foe: &str) -> Option<&'a Hero> {
    names::called_in_part(foe, game.party(), |hero| &hero.name)
}

/// A genre pack's creature. It is a kind and not an individual, so it has no id and nothing about it lasts.
fn creature(game: &HeroQuest, name: &str) -> Option<Hero> {
    let body = names::called(name, genre::creatures(game), |creature| &creature.name)?;
    let ability = |((name, rating), serial): (&(String, genre::Rating), u64)| Ability {
        id: Id::new(0, serial),
        name: name.clone(),
        rating: rating.0.max(0),
        ..Ability::default()
    };
    Some(Hero {
        name: body.name.clone(),
        abilities: body.abilities.iter().zip(1..).map(ability).collect(),
        ..Hero::default()
    })
}

/// The foe that the arguments name, unless it is a stranger.
pub fn foe<'a>(state: &'a State, args: &Args) -> Option<Character<'a>> {
    let name = args.get(FOE_NAME)?;
    let other = || {
        supporting::by_note(state, args)
            .or_else(|| supporting::by_name(state, &name))
            .or_else(|| creature(&state.game, &name))
    };
    rival(&state.game, &name).map(Hero::character).or_else(|| other().map(Character::of))
}

pub fn foe_field(state: &State, help: &'static str) -> Field {
    let names: Vec<String> = (supporting::choices(state).into_iter().map(|choice| choice.label))
        .chain(genre::creatures(&state.game).map(|creature| creature.name.clone()))
        .chain(state.game.party().map(|hero| hero.name.clone()))
        .collect();
    Field::name(FOE_NAME, "Foe", help).known_names(&names)
}

/// It must come before the fields that depend on the foe.
pub fn note_field() -> Field {
    let help = "The numbers in the foe's note, which the program fills in.";
    Field::document(FOE_NOTE, "Foe's note", "foes", help).carried()
}

/// Another hero must choose an ability. One of the Narrator's uses its general rating, or else its best.
pub fn ability_field(game: &HeroQuest, foe: Option<&Character>) -> Field {
    let field = FOE.ability_field(foe).only_if(
        foe.is_some(),
        if game.veiled {
            "no foe whom the players know has abilities by that name."
        } else {
            "only a foe with a sheet or a page has abilities."
        },
    );
    match foe.map(|foe| &*foe.sheet) {
        Some(sheet) if sheet.is_supporting() => {
            let usual =
                sheet.ability(sheet.id).or(sheet.abilities.iter().rev().max_by_key(|ability| ability.rating));
            field
                .defaults(usual.map(|ability| Pick::Id(ability.id)))
                .shown(sheet.abilities.len() > 1 && !game.veiled)
        }
        sheet => field.required(sheet.is_some()),
    }
}

/// The rating of the ability that one of the Narrator's characters uses.
pub fn foe_rating(game: &HeroQuest, foe: Option<&Character>, args: &Args) -> Option<Usual> {
    let ability = foe?.sheet.ability(FOE.chosen(args)?)?;
    Some(Usual { rating: (!game.veiled).then_some(ability.rating), why: "the foe" })
}

/// The value of a field for a number of the Narrator's. It is `None` if the veil has kept its default from the form.
pub fn kept_number(game: &HeroQuest, args: &Args, arg: Arg<i32>) -> Ruled<Option<i32>> {
    if game.veiled { Ok(args.get(arg)) } else { args.need(arg).map(Some) }
}

/// A field for a rating, whose default only the Narrator may see.
pub fn kept_field(field: Field, rating: Option<i32>) -> Field {
    match rating {
        Some(rating) => field.default(tiers::write(rating)),
        None => field.required(false).gloss("secret, if left blank"),
    }
}

pub fn resistance(game: &HeroQuest, args: &Args) -> Ruled<Stance> {
    kept_number(game, args, RESISTANCE).map(Stance::resistance)
}

/// The stance of the foe that the arguments name, or of a resistance called `nameless`.
pub fn stance(state: &State, args: &Args, nameless: &str, occasion: Occasion) -> Ruled<Stance> {
    let (game, foe) = (&state.game, foe(state, args));
    let rating = || kept_number(game, args, RESISTANCE);
    Ok(match foe {
        Some(rival) if rival.is_hero() => Stance::of(game, &rival, args, &FOE, occasion),
        Some(foe) => Stance::of(game, &foe, args, &FOE, occasion).rated(rating()?),
        None => {
            Stance::bare(&args.get(FOE_NAME).unwrap_or(nameless.to_owned()), rating()?).modified(args, &FOE)
        }
    })
}

/// Whether the ability that is used is, by its name, some hero's best. A stretch does not count.
fn is_master(state: &State, args: &Args) -> bool {
    let who = Character::named(state, args, WHO).filter(|_| !args.flag(OWN.stretch));
    let used = who.as_ref().zip(OWN.chosen(args)).and_then(|(who, id)| who.sheet.ability(id));
    let is_best = |hero: &Hero, name: &str| {
        hero.own().any(|own| own.rating == hero.best() && same_name(&own.name, name))
    };
    used.is_some_and(|used| state.game.party().any(|hero| is_best(hero, &used.name)))
}

/// The resistance, which follows the pass/fail cycle unless `usual` or the Narrator gives one. The fields of the
/// hero's modifiers must come before these.
pub fn resistance_fields(state: &State, args: &Args, usual: Option<Usual>) -> [Field; 3] {
    let game = &state.game;
    let class = args.get(CLASS).and_then(|word| cycle::CLASSES.iter().position(|class| *class == word));
    let by_class = |class: usize| {
        (cycle::resistance(game, class, args.flag(MASTER)), cycle::CLASSES[class].replace('-', " "))
    };
    let proposed = match usual.filter(|_| class.is_none()) {
        Some(Usual { rating, why }) => rating.map(|rating| (rating, why.to_owned())),
        None => class.or(cycle::suggested(game)).map(by_class),
    };
    let rating = proposed.as_ref().map(|(rating, _)| *rating);
    let why = proposed.filter(|(rating, _)| args.get(RESISTANCE).is_none_or(|given| given == *rating));
    let help = "As in 14, 7W or 27. By default the foe's page or the pass/fail cycle sets it.";
    let resistance = Field::written(RESISTANCE, "Resistance", &tiers::NUMERALS, help).subject().hotkey('r');
    let resistance = kept_field(resistance.gloss(why.map(|(_, why)| why).unwrap_or_default()), rating);
    [
        Field::one(
            CLASS,
            "Class",
            Choice::words(&cycle::CLASSES),
            "Sets the resistance from the party's abilities.",
        )
        .rival(RESISTANCE)
        .extra('c'),
        Field::flag(
            MASTER,
            "Master base",
            "Some hero's best ability applies, so the base is the party's average best.",
        )
        .defaults(is_master(state, args).then_some("yes"))
        .only_if(usual.is_none() || class.is_some(), "this resistance has no base, unless a class is given.")
        .rival(RESISTANCE)
        .extra('k'),
        if rating.is_none() && args.has(RESISTANCE) { resistance.gloss("") } else { resistance },
    ]
    .map(|field| field.topic("resistances"))
}

/// The resistance to a hero in a contest that may name a foe.
pub fn opposed_resistance_fields(state: &State, args: &Args, otherwise: Option<Usual>) -> [Field; 3] {
    let foe = foe(state, args);
    let usual = foe_rating(&state.game, foe.as_ref(), args).or(otherwise);
    let is_rival = foe.is_some_and(|foe| foe.is_hero());
    resistance_fields(state, args, usual)
        .map(|field| field.only_if(!is_rival, "another hero opposes with an ability."))
}
