//! How one side comes to its target number: the ability, and everything that modifies it.

use super::dice::{Side, share};
use super::fields;
use super::hero::{Failing, Harm, Hero, Source, UNLISTED};
use super::{HeroQuest, genre, tiers};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::text::{capital, listed, signed};
use crate::engine::view::{Row, Tone};

/// The arguments that describe one side of a roll, with the hotkeys and labels of their fields.
pub struct Keys {
    /// One of the hero's abilities, or [`NO_ABILITY`].
    pub ability: Arg<Pick>,
    modifier: Arg<i32>,
    specific: Arg<i32>,
    stretch: Arg<bool>,
    with: Arg<Id>,
    boost: Arg<Vec<Id>>,
    pub applies: Arg<Vec<Id>>,
    steady: Arg<bool>,
    /// There is one for each of the modifier fields, in their order.
    hotkeys: [char; 7],
    /// The start of each field's label.
    label: &'static str,
}

/// The word for using no ability on the sheet.
pub const NO_ABILITY: &str = "none";

pub const OWN: Keys = Keys {
    ability: Arg::new("ability"),
    modifier: Arg::new("modifier"),
    specific: Arg::new("specific"),
    stretch: Arg::new("stretch"),
    with: Arg::new("with"),
    boost: Arg::new("boost"),
    applies: Arg::new("applies"),
    steady: Arg::new("steady"),
    hotkeys: ['m', 'p', 's', 'w', 'b', 'a', 'y'],
    label: "",
};

pub const FOE: Keys = Keys {
    ability: Arg::new("foe-ability"),
    modifier: Arg::new("foe-modifier"),
    specific: Arg::new("foe-specific"),
    stretch: Arg::new("foe-stretch"),
    with: Arg::new("foe-with"),
    boost: Arg::new("foe-boost"),
    applies: Arg::new("foe-applies"),
    steady: Arg::new("foe-steady"),
    hotkeys: ['o', '(', ')', '[', ']', '@', '$'],
    label: "foe ",
};

/// Something on the sheet, or about the party, that may bear on a roll.
struct Influence {
    id: Id,
    name: String,
    amount: i32,
    harm: Option<Harm>,
    absolute: bool,
    /// Whether the influence counts unless the Narrator says otherwise.
    related: bool,
}

impl Influence {
    fn label(&self) -> String {
        if self.amount == 0 { self.name.clone() } else { format!("{} {}", self.name, signed(self.amount)) }
    }
}

fn influences(game: &HeroQuest, hero: &Hero, used: &[Id]) -> Vec<Influence> {
    let plain = |id: Id, name: String, amount: i32| Influence {
        id,
        name,
        amount,
        harm: None,
        absolute: false,
        related: false,
    };
    let touches = |on: &[Id]| on.iter().any(|id| used.contains(id));
    let titled =
        |word: &str, text: &str| if text.is_empty() { word.to_owned() } else { format!("{word} ({text})") };
    let states = hero.states.iter().map(|state| Influence {
        harm: Some(state.harm),
        related: state.on.is_empty() || touches(&state.on),
        ..plain(state.id, titled(state.harm.word(), &state.text), state.harm.penalty())
    });
    let boons = hero.boons.iter().map(|boon| Influence {
        related: boon.source == Source::Augment || touches(&boon.on),
        ..plain(
            boon.id,
            titled(["benefit", "augment", "plot augment"][boon.source as usize], &boon.text),
            boon.bonus,
        )
    });
    let flaws = hero.flaws.iter().enumerate().filter(|(place, _)| hero.flaw_number(*place) <= 0);
    let flaws = flaws.map(|(place, flaw)| Influence {
        absolute: flaw.failing == Failing::Absolute,
        ..plain(flaw.id, flaw.name.clone(), hero.flaw_number(place))
    });
    let ventures = game.ventures.iter().filter(|venture| venture.modifier() != 0);
    let ventures =
        ventures.map(|venture| plain(venture.id, titled(venture.word(), &venture.name), venture.modifier()));
    states.chain(boons).chain(flaws).chain(ventures).collect()
}

impl Keys {
    /// The ability that this side uses, if it is one on the sheet.
    pub fn chosen(&self, args: &Args) -> Option<Id> {
        args.get(self.ability)?.id()
    }

    fn used(&self, args: &Args) -> Vec<Id> {
        self.chosen(args).into_iter().chain(args.get(self.with)).collect()
    }

    fn titled(&self, label: &str) -> String {
        capital(&format!("{}{label}", self.label))
    }

    /// The arguments of a side that uses this ability with nothing changed.
    pub fn usual(&self, game: &HeroQuest, hero: Option<Id>, ability: Option<Id>) -> Args {
        let all = hero
            .and_then(|id| game.hero(id).ok())
            .map_or_else(Vec::new, |hero| influences(game, hero, ability.as_slice()));
        let related: Vec<Id> = all.iter().filter(|one| one.related).map(|one| one.id).collect();
        let ability = ability.map_or_else(|| Pick::word(NO_ABILITY), Pick::Id);
        Args::default().with(self.ability, ability).with(self.applies, related)
    }

    pub fn ability_field(&self, hero: Option<&Hero>) -> Field {
        let mut choices: Vec<_> = fields::abilities(hero, |_| true).into_iter().map(Choice::mixed).collect();
        choices.push(Choice::numbered(Pick::word(NO_ABILITY), format!("{NO_ABILITY} {UNLISTED}"), 0));
        let help = "The ability that is used. With none that fits, the rating is 6.";
        Field::one(self.ability, self.titled("ability"), choices, help)
    }

    /// A side that is no hero has only the modifiers that need no sheet.
    pub fn modifier_fields(&self, game: &HeroQuest, hero: Option<&Hero>, args: &Args) -> Vec<Field> {
        let all = hero.map_or_else(Vec::new, |hero| influences(game, hero, &self.used(args)));
        let related = joined(all.iter().filter(|one| one.related).map(|one| one.id));
        let choices: Vec<Choice<Id>> = all.iter().map(|one| Choice::new(one.id, one.label())).collect();
        let others = || fields::abilities(hero, |ability| Some(ability.id) != self.chosen(args));
        let by_threes =
            |arg, label: &str, help| fields::number(arg, self.titled(label), -999, help).stride(3);
        let own = self.label.is_empty();
        let fields = [
            by_threes(self.modifier, "modifier", "For the situation: +6, +3, -3 or -6."),
            by_threes(
                self.specific,
                "specificity",
                "+3 or +6 over a broader ability; -3 or -6 if another hero's fits better.",
            )
            .shown(own || hero.is_some()),
            Field::flag(
                self.stretch,
                self.titled("stretch"),
                "Barely plausible, or a contact that is only implied: -6, and a minor victory at best.",
            )
            .shown(hero.is_some()),
            Field::one(
                self.with,
                self.titled("combined"),
                others(),
                "A second ability that must be used too. The two are averaged.",
            )
            .shown(hero.is_some() && own),
            Field::many(
                self.boost,
                self.titled("augments"),
                others(),
                "Abilities that each add a tenth of their rating.",
            )
            .shown(hero.is_some() && game.options.incremental)
            .topic("augments"),
            Field::many(
                self.applies,
                self.titled("applies"),
                choices,
                "The harms, benefits, augments, flaws and fortunes that count here.",
            )
            .default(related)
            .shown(!all.is_empty())
            .topic("adversity"),
            Field::flag(
                self.steady,
                self.titled("steady"),
                "A major victory of wherewithal lifts the injury's bump.",
            )
            .shown(hero.is_some_and(|hero| hero.roused >= Some(3)))
            .topic("adversity"),
        ];
        let topical = |field: Field| Field { topic: field.topic.or(Some("modifiers")), ..field };
        fields.into_iter().zip(self.hotkeys).map(|(field, key)| topical(field.extra(key))).collect()
    }
}

/// One side of a roll, with the working that led to its target number.
#[derive(Clone, Default)]
pub struct Stance {
    pub side: Side,
    /// The rating that the working starts from, such as "Hurl Object 7W".
    pub basis: String,
    terms: Vec<(i32, String)>,
    /// What is on the sheet but was not counted.
    unused: Vec<String>,
    /// The worst state that applies.
    pub harm: Option<Harm>,
    pub objections: Vec<String>,
}

impl Stance {
    pub fn bare(name: &str, rating: i32) -> Self {
        Self { side: Side::bare(name, rating), basis: tiers::write(rating), ..Self::default() }
    }

    pub fn add(mut self, amount: i32, why: impl ToString) -> Self {
        self.side.target += amount;
        self.terms.extend((amount != 0).then(|| (amount, why.to_string())));
        self
    }

    pub fn modified(self, args: &Args, keys: &Keys) -> Self {
        self.add(args.get(keys.modifier).unwrap_or(0), "situation")
            .add(args.get(keys.specific).unwrap_or(0), "specificity")
    }

    pub fn of(game: &HeroQuest, hero: &Hero, args: &Args, keys: &Keys) -> Self {
        let rating = |id: &Id| hero.ability(*id).map_or(UNLISTED, |ability| ability.rating);
        let (ability, with) = (
            keys.chosen(args).and_then(|id| hero.ability(id)),
            args.get(keys.with).and_then(|id| hero.ability(id)),
        );
        let first = ability.map_or(UNLISTED, |ability| ability.rating);
        let mut stance = Self::bare(&hero.name, with.map_or(first, |with| share(first + with.rating, 1, 2)));
        stance.basis = ability.map_or(format!("no ability, {UNLISTED}"), |ability| ability.label());
        stance.basis += &with.map(|with| format!(" averaged with {}", with.label())).unwrap_or_default();
        (stance.side.hero, stance.side.ability) = (Some(hero.id), ability.map(|ability| ability.id));
        stance.side.cap = ability
            .and_then(|ability| genre::framework(game, &ability.name)?.degree_cap)
            .map(|cap| cap as i32 + 1);
        stance = stance.modified(args, keys);
        if args.flag(keys.stretch) {
            stance.side.cap = Some(stance.side.cap.unwrap_or(4).min(2));
            stance = stance.add(-6, "stretch");
        }
        let boosts = args.list(keys.boost);
        stance.objections.extend(
            (!boosts.is_empty() && !game.options.incremental)
                .then(|| "This series uses dramatic augments.".to_owned()),
        );
        stance = stance.add(boosts.iter().map(|id| (rating(id) + 5) / 10).sum(), "augments");
        let applied = args.list(keys.applies);
        for one in influences(game, hero, &keys.used(args)) {
            if !applied.contains(&one.id) {
                stance.unused.push(one.label());
                continue;
            }
            stance.harm = stance.harm.max(one.harm);
            stance.side.injured |=
                one.harm == Some(Harm::Injured) && !(args.flag(keys.steady) && hero.roused >= Some(3));
            stance.side.boons.push(one.id);
            stance
                .objections
                .extend(one.absolute.then(|| format!("{} cannot succeed against {}.", hero.name, one.name)));
            stance = stance.add(one.amount, one.name);
        }
        if let Some(harm @ (Harm::Dying | Harm::Unconscious)) = stance.harm {
            stance.objections.push(format!("{} is {}, and cannot act.", hero.name, harm.word()));
        }
        if stance.harm == Some(Harm::Injured) && hero.roused.is_none() {
            stance
                .objections
                .push(format!("{} is injured, and must first win a contest of wherewithal.", hero.name));
        }
        stance
    }

    /// How the log names this side, such as "Bruno (Hurl Object 7W)".
    pub fn billing(&self) -> String {
        if self.side.hero.is_some() {
            format!("{} ({})", self.side.name, self.basis)
        } else {
            format!("{} {}", self.side.name, self.basis)
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut words = self.basis.clone();
        for (amount, why) in &self.terms {
            words += &format!(" {} {} {why}", if *amount < 0 { "−" } else { "+" }, amount.abs());
        }
        if !self.terms.is_empty() {
            words += &format!(" = {}", tiers::write(self.side.target));
        }
        let notes = [
            (self.side.injured, "; injured, a bump down"),
            (self.side.cap.is_some(), "; victory capped"),
            (self.side.target <= 0, "; a complete defeat"),
        ];
        words.extend(notes.iter().filter(|note| note.0).map(|note| note.1));
        let unused = (!self.unused.is_empty())
            .then(|| Tone::Dim.row(format!("Not counted: {}", listed(&self.unused, "and"))));
        [Tone::Plain.item(&self.side.name, words)].into_iter().chain(unused).collect()
    }
}
