//! Dice notation as people write it, such as `3d6+1`, `4d6dl1` or `1d12 for the ferry`.
//!
//! This file says what a notation means, `parser` reads one, and `typed` reads the faces of real dice for it. Dice
//! crates do not fit: they have no d66, and cannot say that a roll lacks a face.
//!
//! A pool's rules apply in one order, however they are written: reroll, explode, keep or drop, and count. Its faces
//! come as they do at a table: the whole pool first, and then one more for each die that was rerolled or exploded.

mod parser;
mod typed;

use std::fmt;

pub use self::parser::{is_part, parse};
pub use self::typed::{is_faces, read_faces};
use super::dice::Dice;
use super::entry::{Marks, Pool};
use super::limits;
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::text::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Sided(u16),
    /// Two six-sided dice, read as tens and units.
    D66,
    /// Its faces are recorded as 1, 2 and 3, and are worth −1, 0 and +1.
    Fate,
}

impl Die {
    /// The sides of the real die that is rolled for it.
    pub fn sides(self) -> u16 {
        match self {
            Self::Sided(sides) => sides,
            Self::D66 => 6,
            Self::Fate => 3,
        }
    }

    /// How many real dice make one of these.
    fn parts(self) -> usize {
        if self == Self::D66 { 2 } else { 1 }
    }

    fn worth(self, face: u16) -> i32 {
        i32::from(face) - if self == Self::Fate { 2 } else { 0 }
    }

    fn highest(self) -> u16 {
        if self == Self::D66 { 66 } else { self.sides() }
    }

    fn faces(self) -> impl Iterator<Item = u16> {
        let is_face = move |face: &u16| self != Self::D66 || (*face > 10 && (1..=6).contains(&(face % 10)));
        (1..=self.highest()).filter(is_face)
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sided(sides) => write!(f, "d{sides}"),
            Self::D66 => f.write_str("d66"),
            Self::Fate => f.write_str("dF"),
        }
    }
}

/// The values that are rerolled, or that succeed.
#[derive(Clone, Copy, Debug)]
enum Condition {
    AtLeast(i32),
    AtMost(i32),
    Exactly(i32),
}

impl Condition {
    fn holds(self, value: i32) -> bool {
        match self {
            Self::AtLeast(least) => value >= least,
            Self::AtMost(most) => value <= most,
            Self::Exactly(wanted) => value == wanted,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(least) => write!(f, "{least} or more"),
            Self::AtMost(most) => write!(f, "{most} or less"),
            Self::Exactly(wanted) => write!(f, "{wanted}"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Reroll {
    when: Condition,
    once: bool,
}

/// The dice at one end of a pool, which are either the only ones kept or the ones dropped.
#[derive(Clone, Copy, Debug)]
struct Selection {
    keep: bool,
    highest: bool,
    dice: usize,
}

/// One pool of a notation, such as `4d6dl1`.
#[derive(Clone, Debug)]
pub struct Term {
    count: usize,
    pub die: Die,
    reroll: Option<Reroll>,
    explodes: bool,
    selection: Option<Selection>,
    success: Option<Condition>,
}

/// A pool as it fell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thrown {
    /// The face of every real die, in the order in which they were rolled.
    pub drawn: Vec<u16>,
    pub pool: Pool,
    value: i32,
}

/// Why a die is rolled.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Pool,
    /// It replaces a die with this face.
    Reroll(u16),
    Explosion(u16),
}

/// Why a roll could not be finished.
#[derive(Clone, Debug)]
pub enum Fault {
    TooFew(Die, Cause),
    /// This many faces were left over.
    TooMany(usize),
    NoFace(Die, String),
    /// Typed faces can be shared out among the dice in several ways.
    Doubt,
    /// Explosions and rerolls went past the limit of dice.
    Limit,
}

impl Term {
    /// The real dice that it takes before any is rerolled or explodes.
    pub fn least(&self) -> usize {
        self.count * self.die.parts()
    }

    fn may_grow(&self) -> bool {
        self.explodes || self.reroll.is_some()
    }

    /// Rolls the pool with the faces that `next` gives. `rolled` counts the real dice of the whole roll.
    pub fn throw(
        &self,
        rolled: &mut usize,
        mut next: impl FnMut(Cause) -> Result<u16, Fault>,
    ) -> Result<Thrown, Fault> {
        let (mut drawn, mut faces) = (Vec::new(), Vec::new());
        let mut marks = Marks { fate: self.die == Die::Fate, ..Marks::default() };
        let mut causes = vec![Cause::Pool; self.count];
        while let Some(&cause) = causes.get(faces.len()) {
            let mut face = 0;
            for _ in 0..self.die.parts() {
                if *rolled >= limits::POOL as usize {
                    return Err(Fault::Limit);
                }
                let part = next(cause)?;
                if !(1..=self.die.sides()).contains(&part) {
                    return Err(Fault::NoFace(self.die, part.to_string()));
                }
                *rolled += 1;
                drawn.push(part);
                face = face * 10 + part;
            }
            let rerolls = |Reroll { when, once }| {
                when.holds(self.die.worth(face)) && !(once && matches!(cause, Cause::Reroll(_)))
            };
            if self.reroll.is_some_and(rerolls) {
                marks.rerolled.push(faces.len());
                causes.push(Cause::Reroll(face));
            } else if self.explodes && face == self.die.highest() {
                marks.exploded.push(faces.len());
                causes.push(Cause::Explosion(face));
            }
            faces.push(face);
        }
        let value = self.score(&faces, &mut marks);
        Ok(Thrown { drawn, pool: Pool { faces, marks, ..Pool::default() }, value })
    }

    /// Marks the dice that are dropped and those that succeed, and gives what the pool is worth.
    fn score(&self, faces: &[u16], marks: &mut Marks) -> i32 {
        let mut kept: Vec<usize> = (0..faces.len()).filter(|place| !marks.rerolled.contains(place)).collect();
        if let Some(Selection { keep, highest, dice }) = self.selection {
            kept.sort_by_key(|place| i32::from(faces[*place]) * if highest { -1 } else { 1 });
            marks.dropped = if keep { kept.split_off(dice) } else { kept.drain(..dice).collect() };
            marks.dropped.sort_unstable();
            kept.sort_unstable();
        }
        let worth = |place: &usize| self.die.worth(faces[*place]);
        let Some(success) = self.success else { return kept.iter().map(worth).sum() };
        marks.successes = kept.into_iter().filter(|place| success.holds(worth(place))).collect();
        marks.successes.len() as i32
    }

    /// The dice to pick up, such as "4d6".
    pub fn handful(&self) -> String {
        format!("{}{}", self.count, self.die)
    }

    /// How the dice are read, in sentences. A plain sum needs none.
    pub fn rules(&self) -> Vec<String> {
        let reading = match self.die {
            Die::D66 => Some("Roll two d6: the first is the tens, and the second the units."),
            Die::Fate => Some("Each face is +, 0 or -."),
            Die::Sided(100) => Some("Give the number, or the tens die and then the units die."),
            Die::Sided(_) => None,
        };
        let reroll = self.reroll.map(|Reroll { when, once }| {
            format!("Reroll any {when}, {}.", if once { "once" } else { "as often as it comes" })
        });
        let explosion =
            self.explodes.then(|| format!("Each {} adds another die.", self.die.worth(self.die.highest())));
        let selection = self.selection.map(|Selection { keep, highest, dice }| {
            let end = if highest { "highest" } else { "lowest" };
            format!("{} the {end} {}.", if keep { "Keep" } else { "Drop" }, count(dice, "die", "dice"))
        });
        let success = self.success.map(|success| format!("Each {success} is a success."));
        [reading.map(str::to_owned), reroll, explosion, selection, success].into_iter().flatten().collect()
    }
}

#[derive(Debug)]
enum Expression {
    Number(i32),
    /// The place of a pool among the notation's terms.
    Pool(usize),
    Negated(Box<Self>),
    Sum(Vec<Self>),
    Product(Vec<Self>),
}

impl Expression {
    fn value(&self, thrown: &[Thrown]) -> i32 {
        match self {
            Self::Number(number) => *number,
            Self::Pool(place) => thrown[*place].value,
            Self::Negated(inner) => -inner.value(thrown),
            Self::Sum(parts) => parts.iter().map(|part| part.value(thrown)).sum(),
            Self::Product(parts) => parts.iter().map(|part| part.value(thrown)).product(),
        }
    }

    /// A size that neither the value nor any step towards it can pass, whatever is rolled.
    fn bound(&self, terms: &[Term]) -> i64 {
        match self {
            Self::Number(number) => i64::from(*number),
            Self::Pool(place) => {
                let term = &terms[*place];
                let dice = if term.explodes { limits::POOL.into() } else { term.count as i64 };
                dice * if term.success.is_some() { 1 } else { i64::from(term.die.highest()) }
            }
            Self::Negated(inner) => inner.bound(terms),
            Self::Sum(parts) => parts.iter().map(|part| part.bound(terms)).fold(0, i64::saturating_add),
            Self::Product(parts) => {
                parts.iter().map(|part| part.bound(terms).max(1)).fold(1, i64::saturating_mul)
            }
        }
    }
}

/// A roll that is known to end, and to have a total that fits.
#[derive(Debug)]
pub struct Notation {
    /// The roll as it was written, without the words after it.
    pub formula: String,
    pub words: String,
    pub terms: Vec<Term>,
    expression: Expression,
}

impl Notation {
    /// One plain die. It may have any number of sides, as the die of a long list must.
    pub fn die(sides: u16) -> Self {
        let die = Die::Sided(sides);
        let term = Term { count: 1, die, reroll: None, explodes: false, selection: None, success: None };
        Self {
            formula: term.handful(),
            words: String::new(),
            terms: vec![term],
            expression: Expression::Pool(0),
        }
    }

    /// The total of one throw for each of its terms.
    pub fn total(&self, thrown: &[Thrown]) -> i32 {
        self.expression.value(thrown)
    }

    /// The total of a roll that is not recorded.
    pub fn roll(&self, dice: &mut Dice) -> Ruled<i32> {
        let mut rolled = 0;
        let throw = |term: &Term| term.throw(&mut rolled, |_| Ok(dice.roll_wide(term.die.sides())));
        let thrown: Result<Vec<Thrown>, Fault> = self.terms.iter().map(throw).collect();
        thrown
            .map(|thrown| self.total(&thrown))
            .map_err(|fault| fault.refusal(&self.formula, self.least(), rolled))
    }

    fn least(&self) -> usize {
        self.terms.iter().map(Term::least).sum()
    }

    /// What the roll comes to, given one throw for each of its terms.
    pub fn outcome(&self, thrown: &[Thrown]) -> String {
        let total = self.total(thrown);
        match self.terms.iter().all(|term| term.success.is_some()) {
            true => count(total, "success", "successes"),
            false => format!("total {total}"),
        }
    }
}

impl Fault {
    /// Says what is needed, when `used` faces have been taken for `roll`, which begins with `least` dice.
    pub fn refusal(self, roll: &str, least: usize, used: usize) -> Refusal {
        let dice = |dice: usize| count(dice, "die", "dice");
        let shown = |die: Die, face: u16| Marks { fate: die == Die::Fate, ..Marks::default() }.face(face);
        let reason = match self {
            Self::TooFew(_, Cause::Pool) if used < least => format!("{roll} is {}, not {used}.", dice(least)),
            Self::TooFew(die, Cause::Pool) => {
                format!("{roll} needs another {die}, since some faces went to explosions or rerolls.")
            }
            Self::TooFew(die, Cause::Reroll(face)) => {
                format!("The {} is rerolled, so {roll} needs another {die}.", shown(die, face))
            }
            Self::TooFew(die, Cause::Explosion(face)) => {
                format!("The {} explodes, so {roll} needs another {die}.", shown(die, face))
            }
            Self::TooMany(spare) => {
                let grown = if used > least { " with these faces" } else { "" };
                format!("{roll} is {}{grown}, not {}.", dice(used), used + spare)
            }
            Self::NoFace(Die::Fate, face) => format!("A Fate die has no face {face}. Give +, 0 or -."),
            Self::NoFace(die, face) => format!("A d{} has no face {face}.", die.sides()),
            Self::Doubt => format!(
                "Those faces can be read in more than one way. Give {roll} one number for each die, with commas between."
            ),
            Self::Limit => {
                return Refusal::input(format!(
                    "With its explosions and rerolls, {roll} goes past the limit of {} dice.",
                    limits::POOL
                ));
            }
        };
        Refusal::new(RefusalKind::Dice, reason)
    }
}
