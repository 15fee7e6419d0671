//! A player who knows no game, and picks at random from what the commands offer.

use proptest::test_runner::{Config, RngSeed};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::field::{Field, Kind};
use crate::engine::reading::Source;
use crate::engine::spec::Spec;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2004), failure_persistence: None, ..Config::default() }
}

pub struct Player {
    pub chance: Pcg32,
    /// Starts every text that it makes up.
    pub stem: &'static str,
}

impl Player {
    pub fn new(seed: u64, stem: &'static str) -> Self {
        Self { chance: Pcg32::seed_from_u64(seed), stem }
    }

    pub fn word(&mut self, field: &Field) -> Option<String> {
        let (chance, stem) = (&mut self.chance, self.stem);
        let text = format!("{stem}{}", chance.random_range(0..1000));
        Some(match &field.kind {
            Kind::Flag => "yes".to_owned(),
            Kind::Number(least, most) | Kind::Numbers(least, most) => match chance.random_range(0..25) {
                0 => *most,
                1 => *least,
                _ => chance.random_range(0..6).clamp(*least, *most),
            }
            .to_string(),
            Kind::Written(_) => chance.random_range(1..45).to_string(),
            Kind::Pair => format!("{}/{}", chance.random_range(1..4), chance.random_range(0..3)),
            Kind::Name if field.key == "notation" => "2d6".to_owned(),
            Kind::Name | Kind::Text => text,
            Kind::Rated => format!("2 {text}"),
            Kind::One(choices) | Kind::Many(choices) => choices.choose(chance)?.value.to_string(),
            Kind::Amounts(choices) => format!("{}:1", choices.choose(chance)?.value),
            Kind::Dice(_) | Kind::FreeDice | Kind::Document(_) => return None,
        })
    }

    /// A call to one of the offered commands that `fits`, filled in as its form would be.
    pub fn call(&mut self, campaign: &Campaign, audience: Audience, fits: impl Fn(&Spec) -> bool) -> Call {
        let world = campaign.world(audience);
        let specs: Vec<Spec> =
            world.specs().into_iter().filter(|spec| world.offers(spec.name) && fits(spec)).collect();
        let dues = world.board().dues.into_iter().map(|due| due.call);
        let dues: Vec<Call> = dues.filter(|call| specs.iter().any(|spec| spec.name == call.verb)).collect();
        let mut call = match dues.choose(&mut self.chance) {
            Some(due) if self.chance.random_bool(0.3) => due.clone(),
            _ => Call::named(specs.choose(&mut self.chance).unwrap().name),
        };
        for place in 0.. {
            let reading = campaign.read(&call, Source::Form, audience);
            let Some(field) = reading.fields.get(place) else { return reading.call };
            let is_rivalled = |other: &Field| other.rival == Some(field.key) && call.get(other.key).is_some();
            if field.shown
                && !reading.fields.iter().any(is_rivalled)
                && call.get(field.key).is_none()
                && (field.required || self.chance.random_bool(0.2))
            {
                call.set(field.key, self.word(field).into_iter().collect());
            }
        }
        unreachable!()
    }
}
