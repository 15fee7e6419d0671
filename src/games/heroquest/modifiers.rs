//! The arguments and fields that describe one side of a roll: its ability, and whatever modifies that.

use serde::{Deserialize, Serialize};

use super::HeroQuest;
use super::character::Character;
use super::fields;
use super::hero::{Hero, UNLISTED};
use super::influence::{self, Influence};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::text::capital;

/// What sort of roll a side makes.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    /// A contest of its own.
    Alone,
    /// Something that is not the contest for which an augment waits: wherewithal, or an automatic success.
    Preliminary,
    Augmenting,
    /// One roll of a long or group contest, by someone who has so far rolled in this manner.
    Within(&'a Manner),
}

impl Occasion<'_> {
    /// Who does the deed. A follower whose ability is used goes and does it alone, except in a contest of several
    /// rolls, where the hero uses it as their own.
    pub fn actor<'a>(self, who: &'a Character, ability: Option<Id>) -> Character<'a> {
        let follower = ability.map(|id| who.sheet.owner(id)).filter(Character::is_follower);
        follower.filter(|_| !matches!(self, Self::Within(_))).unwrap_or_else(|| who.sheet.owner(who.id()))
    }
}

/// The modifiers that last through a long contest, for as long as the contestant keeps to one ability.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Manner {
    pub ability: Option<Id>,
    pub specific: i32,
    pub stretch: bool,
    pub steady: bool,
    pub boost: Vec<Id>,
    /// The influences that the Narrator counted although they were not related.
    pub added: Vec<Id>,
}

impl Manner {
    /// The part of it that needs no sheet.
    pub fn of_nobody(&self) -> Self {
        Self { specific: self.specific, stretch: self.stretch, ..Self::default() }
    }
}

/// The manner of someone who has yet to roll.
pub static FRESH: Manner = Manner {
    ability: None,
    specific: 0,
    stretch: false,
    steady: false,
    boost: Vec::new(),
    added: Vec::new(),
};

/// The arguments of one side, with the hotkeys and labels of their fields.
pub struct Keys {
    /// One of the character's abilities, or [`NO_ABILITY`].
    pub ability: Arg<Pick>,
    pub modifier: Arg<i32>,
    pub specific: Arg<i32>,
    pub stretch: Arg<bool>,
    pub with: Arg<Id>,
    pub boost: Arg<Vec<Id>>,
    pub applies: Arg<Vec<Id>>,
    pub steady: Arg<bool>,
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

impl Keys {
    /// The ability that this side uses, if it is one on the sheet.
    pub fn chosen(&self, args: &Args) -> Option<Id> {
        args.get(self.ability)?.id()
    }

    pub fn used(&self, args: &Args) -> Vec<Id> {
        self.chosen(args).into_iter().chain(args.get(self.with)).collect()
    }

    fn titled(&self, label: &str) -> String {
        capital(&format!("{}{label}", self.label))
    }

    /// The arguments of a side that uses this ability with nothing changed.
    pub fn usual(
        &self,
        game: &HeroQuest,
        who: Option<&Character>,
        ability: Option<Id>,
        occasion: Occasion,
    ) -> Args {
        let all = who.map_or_else(Vec::new, |who| influence::all(game, who, ability.as_slice(), occasion));
        let manner = lasting(occasion, ability);
        Args::default()
            .with(self.ability, ability.map_or_else(|| Pick::word(NO_ABILITY), Pick::Id))
            .with(self.applies, counted(&all, manner))
            .with(self.specific, manner.specific)
            .with(self.stretch, manner.stretch)
            .with(self.steady, manner.steady)
            .with(self.boost, manner.boost.clone())
    }

    pub fn ability_field(&self, who: Option<&Character>) -> Field {
        let own = fields::abilities(sheet_of(who), |ability| who.is_some_and(|who| who.can_use(ability)));
        let mut choices: Vec<_> = own.into_iter().map(Choice::mixed).collect();
        choices.push(Choice::numbered(Pick::word(NO_ABILITY), format!("{NO_ABILITY} {UNLISTED}"), 0));
        let help = "The ability that is used. With none that fits, the rating is 6.";
        Field::one(self.ability, self.titled("ability"), choices, help)
    }

    /// A side that is no character has only the modifiers that need no sheet.
    pub fn fields(
        &self,
        game: &HeroQuest,
        who: Option<&Character>,
        args: &Args,
        occasion: Occasion,
    ) -> Vec<Field> {
        let (chosen, manner) = (self.chosen(args), lasting(occasion, self.chosen(args)));
        let all = who.map_or_else(Vec::new, |who| influence::all(game, who, &self.used(args), occasion));
        let choices: Vec<Choice<Id>> = all.iter().map(|one| Choice::new(one.id, one.label())).collect();
        let others = || {
            fields::abilities(sheet_of(who), |ability| {
                Some(ability.id) != chosen && who.is_some_and(|who| who.can_use(ability))
            })
        };
        let by_threes =
            |arg, label: &str, help| fields::number(arg, self.titled(label), -999, help).stride(3);
        let is_played = who.is_some_and(|who| !who.sheet.is_supporting());
        let is_steady = who.is_some_and(|who| occasion.actor(who, chosen).roused() >= Some(3));
        let boost = manner.boost.iter().filter(|id| others().iter().any(|other| other.value == **id));
        let fields = [
            by_threes(self.modifier, "modifier", "For the situation: +6, +3, -3 or -6."),
            by_threes(
                self.specific,
                "specificity",
                "+3 or +6 over a broader ability; -3 or -6 if another hero's fits better.",
            )
            .defaults(Some(manner.specific).filter(|amount| *amount != 0)),
            Field::flag(
                self.stretch,
                self.titled("stretch"),
                "Barely plausible, or a contact that is only implied: -6, and a minor victory at best.",
            )
            .defaults(manner.stretch.then_some("yes")),
            Field::one(
                self.with,
                self.titled("combined"),
                others(),
                "A second ability that must be used too. The two are averaged.",
            )
            .only_if(is_played, "only a hero or a follower combines abilities.")
            .shown(self.label.is_empty()),
            Field::many(
                self.boost,
                self.titled("augments"),
                others(),
                "Abilities that each add a tenth of their rating.",
            )
            .default(joined(boost))
            .shown(who.is_some() && game.options.incremental)
            .topic("augments"),
            Field::many(
                self.applies,
                self.titled("applies"),
                choices,
                "The harms, benefits, augments, flaws and fortunes that count here.",
            )
            .default(joined(counted(&all, manner)))
            .shown(!all.is_empty())
            .topic("adversity"),
            Field::flag(
                self.steady,
                self.titled("steady"),
                "A major victory of wherewithal lifts the injury's bump.",
            )
            .defaults(manner.steady.then_some("yes"))
            .only_if(is_steady, "that takes a major victory in a contest of wherewithal.")
            .topic("adversity"),
        ];
        let topical = |field: Field| Field { topic: field.topic.or(Some("modifiers")), ..field };
        fields.into_iter().zip(self.hotkeys).map(|(field, key)| topical(field.extra(key))).collect()
    }

    /// The fields of the modifiers that last, for someone who enters a long contest.
    pub fn lasting_fields(&self, game: &HeroQuest, who: Option<&Character>, args: &Args) -> Vec<Field> {
        let mut fields = self.fields(game, who, args, Occasion::Within(&FRESH));
        fields.retain(|field| !field.is(self.modifier) && !field.is(self.with));
        fields
    }
}

fn sheet_of<'a>(who: Option<&'a Character>) -> Option<&'a Hero> {
    who.map(|who| &*who.sheet)
}

fn lasting(occasion: Occasion<'_>, ability: Option<Id>) -> &Manner {
    match occasion {
        Occasion::Within(manner) if manner.ability == ability => manner,
        _ => &FRESH,
    }
}

/// The influences that count unless the Narrator says otherwise.
fn counted(all: &[Influence], manner: &Manner) -> Vec<Id> {
    all.iter().filter(|one| one.related || manner.added.contains(&one.id)).map(|one| one.id).collect()
}
