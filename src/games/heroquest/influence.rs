//! What stands on a sheet, or is true of the party, and may bear on a roll: states, bonuses, flaws and prosperity.

use super::character::Character;
use super::hero::{Ability, Failing, Harm, Hero, Sort, Source};
use super::modifiers::Occasion;
use super::{HeroQuest, long};
use crate::engine::id::Id;
use crate::engine::text::signed;

/// What an influence does besides changing the target number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    /// A state of adversity, and who has it.
    State(Harm, Id),
    /// An absolute flaw.
    Failure,
    /// An augment that this roll may not use, and why.
    Barred(&'static str),
}

pub struct Influence {
    pub id: Id,
    pub name: String,
    pub amount: i32,
    pub effect: Effect,
    /// Whether it counts unless the Narrator says otherwise.
    pub related: bool,
}

impl Influence {
    fn plain(id: Id, name: String, amount: i32) -> Self {
        Self { id, name, amount, effect: Effect::None, related: false }
    }

    pub fn label(&self) -> String {
        if self.amount == 0 { self.name.clone() } else { format!("{} {}", self.name, signed(self.amount)) }
    }
}

fn titled(word: &str, text: &str) -> String {
    if text.is_empty() { word.to_owned() } else { format!("{word} ({text})") }
}

/// Whether something on these abilities touches one that is `used`. What is on a keyword touches all of its abilities.
fn touches(sheet: &Hero, on: &[Id], used: &[Id]) -> bool {
    let covers = |own: &Ability, other: &Ability| {
        own.id == other.id
            || (other.sort == Sort::Keyword && own.sort == Sort::Keyword && other.of == own.name)
    };
    let mut on = on.iter().filter_map(|id| sheet.ability(*id));
    on.any(|own| used.iter().filter_map(|id| sheet.ability(*id)).any(|other| covers(own, other)))
}

/// Everything that could bear on a roll which `who` makes with the abilities `used`.
pub fn all(game: &HeroQuest, who: &Character, used: &[Id], occasion: Occasion) -> Vec<Influence> {
    let (sheet, actor) = (&*who.sheet, occasion.actor(who, used.first().copied()));
    let is_about = |on: &[Id]| actor.bears(on) || touches(sheet, on, used);
    let states = sheet.states.iter().filter(|state| is_about(&state.on)).map(|state| Influence {
        effect: Effect::State(state.harm, sheet.bearer(&state.on).id()),
        related: actor.is_covered_by(&state.on) || touches(sheet, &state.on, used),
        ..Influence::plain(state.id, titled(state.harm.word(), &state.text), state.harm.penalty())
    });
    let boons = sheet.boons.iter().filter(|boon| who.bears(&boon.on) || is_about(&boon.on)).map(|boon| {
        let word = ["benefit", "augment", "plot augment"][boon.source as usize];
        let barred = match occasion {
            _ if boon.source == Source::Benefit => None,
            Occasion::Augmenting if boon.source == Source::Augment => Some("An augment cannot be augmented."),
            Occasion::Within(_) => None,
            _ => long::has_counted(game, boon.id)
                .then_some("That augment belongs to the contest that is under way."),
        };
        let related = match boon.source {
            Source::Augment => barred.is_none() && !matches!(occasion, Occasion::Preliminary),
            Source::Benefit | Source::Plot => touches(sheet, &boon.on, used),
        };
        let effect = barred.map_or(Effect::None, Effect::Barred);
        Influence { effect, related, ..Influence::plain(boon.id, titled(word, &boon.text), boon.bonus) }
    });
    let flaws =
        sheet.flaws.iter().enumerate().filter(|(place, _)| actor.is_hero() && sheet.flaw_number(*place) <= 0);
    let flaws = flaws.map(|(place, flaw)| Influence {
        effect: if flaw.failing == Failing::Absolute { Effect::Failure } else { Effect::None },
        ..Influence::plain(flaw.id, flaw.name.clone(), sheet.flaw_number(place))
    });
    let ventures = game.ventures.iter().filter(|venture| !sheet.is_supporting() && venture.modifier() != 0);
    let ventures = ventures.map(|venture| {
        Influence::plain(venture.id, titled(venture.word(), &venture.name), venture.modifier())
    });
    states.chain(boons).chain(flaws).chain(ventures).collect()
}
