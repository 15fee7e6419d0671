//! What is agreed before any kind of contest: its prize, each side's stakes, and what else hangs on the result.

use serde::{Deserialize, Serialize};

use super::dice::{Degree, Side};
use super::fields::GOAL;
use super::hero::Harm;
use super::{HeroQuest, Turn, items, prosperity};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;

pub const STAKES: Arg<Stakes> = Arg::new("stakes");
pub const FOE_STAKES: Arg<Stakes> = Arg::new("foe-stakes");
pub const FOE_FIRST: Arg<bool> = Arg::new("foe-first");
pub const ASIDE: Arg<bool> = Arg::new("aside");
const BINARY: Arg<bool> = Arg::new("binary");
const SECONDARY: Arg<String> = Arg::new("secondary");
const FOE_SECONDARY: Arg<String> = Arg::new("foe-secondary");
const CRAFT: Arg<String> = Arg::new("craft");

/// What one side means to do to the other if it wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stakes {
    #[default]
    Harm,
    Disable,
    Knockout,
    Nothing,
    /// A contest of temper, to kill the helpless.
    Slay,
}

impl Choosable for Stakes {}

impl Stakes {
    /// Those that either side can have in any kind of contest.
    pub const USUAL: [Self; 4] = [Self::Harm, Self::Disable, Self::Knockout, Self::Nothing];

    /// The other side's stakes, unless they are given. Mercy is one side's choice, but a harmless contest is
    /// harmless to both.
    pub fn answer(self) -> Self {
        if matches!(self, Self::Nothing | Self::Slay) { Self::Nothing } else { Self::Harm }
    }

    /// What becomes of the `harm` of a defeat of this `degree`, from 1 to 4.
    pub fn eased(self, harm: Harm, degree: Degree) -> Option<Harm> {
        match self {
            Self::Disable if harm >= Harm::Injured => Harm::at(harm.level() - 1),
            Self::Knockout if degree <= 1 => Some(Harm::Dazed),
            Self::Knockout => Some(Harm::Unconscious),
            Self::Nothing | Self::Slay => None,
            Self::Harm | Self::Disable => Some(harm),
        }
    }
}

pub fn stakes_field(choices: impl IntoIterator<Item = Stakes>) -> Field {
    let help = "What their victory does to the foe: harm, a step less, a knockout, or nothing.";
    Field::one(STAKES, "Stakes", Choice::all(choices), help).extra('h').topic("adversity")
}

pub fn foe_stakes_field() -> Field {
    let help = "What the foe's victory does. It is harm, unless the heroes' stakes are nothing.";
    Field::one(FOE_STAKES, "Foe's stakes", Choice::all(Stakes::USUAL), help).extra('j').topic("adversity")
}

pub fn foe_first_field() -> Field {
    let help =
        "The foe begins it. A dazed hero may then defend, and in an extended contest the foe bids first.";
    Field::flag(FOE_FIRST, "Foe first", help).extra('t')
}

pub fn aside_field() -> Field {
    Field::flag(ASIDE, "Off the chart", "It is no major obstacle, so the pass/fail cycle ignores it.")
        .topic("cycle")
}

pub fn binary_field() -> Field {
    Field::flag(BINARY, "No ties", "A tie makes no sense here, so it goes to the hero.").extra('n')
}

/// The fields of [`Terms`]. `aside` is the hotkey for keeping the contest off the chart.
pub fn terms_fields(game: &HeroQuest, args: &Args, aside: char) -> Vec<Field> {
    let own = [
        Field::name(SECONDARY, "Second goal", "Won only by a major or complete victory.").extra('d'),
        Field::name(
            FOE_SECONDARY,
            "Foe's second goal",
            "The foe wins it only by a major or complete victory.",
        )
        .extra('~'),
        aside_field().extra(aside),
        Field::name(CRAFT, "Craft", "An item that a victory makes.").extra('i').topic("gear"),
    ];
    own.into_iter().chain(prosperity::stake_fields(game, args)).collect()
}

/// The framing of a simple contest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Framing {
    pub goal: String,
    secondary: String,
    foe_secondary: String,
    pub stakes: Stakes,
    foe_stakes: Option<Stakes>,
    /// The stakes were given in so many words.
    meant: bool,
    pub binary: bool,
    /// The first side's degree if a binary contest ties.
    pub tie_break: i32,
    aside: bool,
    venture: Option<(Id, prosperity::Way)>,
    craft: String,
}

impl Framing {
    pub fn of(args: &Args) -> Self {
        Self {
            goal: args.text(GOAL),
            secondary: args.text(SECONDARY),
            foe_secondary: args.text(FOE_SECONDARY),
            stakes: args.get(STAKES).unwrap_or_default(),
            foe_stakes: args.get(FOE_STAKES),
            meant: args.has(STAKES),
            binary: args.flag(BINARY),
            tie_break: 1,
            aside: args.flag(ASIDE),
            venture: args
                .get(prosperity::VENTURE)
                .map(|id| (id, args.get(prosperity::WAY).unwrap_or_default())),
            craft: args.text(CRAFT),
        }
    }

    pub fn foe_stakes(&self) -> Stakes {
        self.foe_stakes.unwrap_or(self.stakes.answer())
    }

    pub fn terms(&self) -> Terms {
        let Self { secondary, foe_secondary, aside, meant, venture, craft, .. } = self.clone();
        Terms { secondary, foe_secondary, aside, meant, venture, craft }
    }
}

/// What hangs on a contest's result, besides its prize and the harm that it does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Terms {
    secondary: String,
    foe_secondary: String,
    /// The contest is no major obstacle, so it stays off the pass/fail chart.
    pub aside: bool,
    /// The heroes have said what they mean to do to the foe, so it is told.
    pub meant: bool,
    venture: Option<(Id, prosperity::Way)>,
    pub craft: String,
}

impl Terms {
    /// Both sets of terms together, unless they disagree about one.
    pub fn with(&self, other: &Self) -> Option<Self> {
        fn either<T: Clone + Default + PartialEq>(one: &T, other: &T) -> Option<T> {
            if *one == T::default() {
                Some(other.clone())
            } else {
                (*other == T::default() || one == other).then(|| one.clone())
            }
        }
        Some(Self {
            secondary: either(&self.secondary, &other.secondary)?,
            foe_secondary: either(&self.foe_secondary, &other.foe_secondary)?,
            aside: self.aside || other.aside,
            meant: self.meant || other.meant,
            venture: either(&self.venture, &other.venture)?,
            craft: either(&self.craft, &other.craft)?,
        })
    }

    /// Whether `side` counts prosperity in a contest that could change it, which the rules forbid.
    pub fn feeds_back(&self, game: &HeroQuest, side: &Side) -> bool {
        self.venture.is_some() && game.ventures.iter().any(|venture| side.boons.contains(&venture.id))
    }

    /// Applies the heroes' result. Whatever is crafted is made by `maker`.
    pub fn settle(&self, turn: &mut Turn, degree: Degree, maker: &Side) -> Ruled {
        let (whose, goal) =
            if degree > 0 { ("The", &self.secondary) } else { ("The foe's", &self.foe_secondary) };
        if !goal.is_empty() && degree != 0 {
            turn.tell(format!(
                "{whose} second goal, “{goal}”, is {}",
                if degree.abs() >= 3 { "won too" } else { "not won" }
            ));
        }
        if let Some((venture, way)) = self.venture {
            prosperity::shift(turn, venture, way, degree);
        }
        items::craft(turn, maker, &self.craft, degree)
    }
}

pub const FEEDBACK: &str = "Prosperity does not modify a contest that could change it.";
