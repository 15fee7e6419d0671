//! What a hero rolls against: another hero, a named foe or a plain resistance.

use super::fields::{self, FOE_NAME, RESISTANCE};
use super::hero::Hero;
use super::stance::OWN;
use super::{HeroQuest, State, cycle, genre, tiers};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::field::Field;
use crate::engine::names;
use crate::engine::shell::filing;

const CLASS: Arg<String> = Arg::new("class");
const MASTER: Arg<bool> = Arg::new("master");

/// A resistance that the rules propose in place of the pass/fail cycle's.
#[derive(Clone, Copy)]
pub struct Usual {
    pub rating: i32,
    /// Where the rating comes from, which the form shows beside it.
    pub why: &'static str,
}

impl Usual {
    /// The resistance to an augment, an assist or a contest of wherewithal.
    pub const STANDARD: Self = Self { rating: 14, why: "the usual" };
}

#[derive(Clone, Copy)]
pub struct FoeNumbers {
    pub rating: i32,
    pub hp: i32,
}

impl FoeNumbers {
    pub fn usual(self) -> Usual {
        Usual { rating: self.rating, why: "the foe" }
    }
}

/// The hero that a foe's name means, if it is the whole of a name or one word of it.
pub fn rival<'a>(game: &'a HeroQuest, foe: &str) -> Option<&'a Hero> {
    names::called_in_part(foe, game.party(), |hero| &hero.name)
}

/// The rating and hero points of a supporting character or a creature.
pub fn foe_numbers(state: &State, name: &str) -> Option<FoeNumbers> {
    let page = filing::foe(state, name);
    let creature = || names::called(name, genre::creatures(&state.game), |creature| &creature.name);
    let noted = page.and_then(|page| page.numbers).map(|(rating, hp)| FoeNumbers { rating, hp });
    noted.or_else(|| creature().map(|creature| FoeNumbers { rating: creature.best(), hp: 0 }))
}

pub fn foe_field(state: &State, help: &'static str) -> Field {
    let pages = state.pages().map(|(_, page)| page);
    let names: Vec<String> = (pages.filter(|page| page.numbers.is_some()).map(|page| page.name.clone()))
        .chain(genre::creatures(&state.game).map(|creature| creature.name.clone()))
        .chain(state.game.party().map(|hero| hero.name.clone()))
        .collect();
    Field::name(FOE_NAME, "Foe", help).known_names(&names)
}

/// The resistance, which follows the pass/fail cycle unless `usual` or the Narrator gives one.
pub fn resistance_fields(state: &State, args: &Args, usual: Option<Usual>) -> [Field; 3] {
    let hero = fields::named(&state.game, args);
    let is_master = hero.is_some_and(|hero| {
        OWN.chosen(args).and_then(|id| hero.ability(id)).is_some_and(|used| used.rating >= hero.best())
    });
    let class = args.get(CLASS).and_then(|word| cycle::CLASSES.iter().position(|class| *class == word));
    let (rating, why) = match (usual, class) {
        (Some(Usual { rating, why }), None) => (rating, why.to_owned()),
        _ => {
            let class = class.unwrap_or(cycle::suggested(&state.game));
            (
                cycle::resistance(&state.game, class, args.flag(MASTER)),
                cycle::CLASSES[class].replace('-', " "),
            )
        }
    };
    let mut gloss =
        if args.get(RESISTANCE).is_none_or(|given| given == rating) { why } else { String::new() };
    // While veiled, a hidden foe looks like any stranger until the roll.
    if !gloss.is_empty() && args.has(FOE_NAME) && foe_numbers(state, &args.text(FOE_NAME)).is_none() {
        gloss += ", unless the notebook rates this foe";
    }
    [
        Field::one(
            CLASS,
            "Class",
            Choice::words(&cycle::CLASSES),
            "Sets the resistance from the party's abilities.",
        )
        .extra('c')
        .topic("resistances"),
        Field::flag(
            MASTER,
            "Master base",
            "Some hero's best ability applies, so the base is the party's average best.",
        )
        .defaults(is_master.then_some("yes"))
        .extra('k')
        .topic("resistances"),
        Field::written(
            RESISTANCE,
            "Resistance",
            &tiers::NUMERALS,
            "As in 14, 7W or 27. By default the pass/fail cycle sets it.",
        )
        .subject()
        .default(tiers::write(rating))
        .gloss(gloss)
        .hotkey('r')
        .topic("resistances"),
    ]
}
