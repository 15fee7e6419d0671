//! The description of one value that a command takes. Parsing, forms, completion and the generated
//! reference all read it.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::arg::{Arg, Faces};
use super::choice::{Choice, Choosable, Pick};
use super::id::Id;

/// A game's own way of writing numbers.
#[derive(Debug)]
pub struct Numerals {
    /// What stands for one in a command's usage, which also tells two ways apart.
    pub usage: &'static str,
    /// What may be typed among the digits.
    pub letters: &'static str,
    pub least: i32,
    pub most: i32,
    pub read: fn(&str) -> Result<i32, String>,
    pub write: fn(i32) -> String,
}

impl PartialEq for Numerals {
    fn eq(&self, other: &Self) -> bool {
        self.usage == other.usage
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Flag,
    Number(i32, i32),
    /// Numbers between commas or slashes.
    Numbers(i32, i32),
    /// A number as a game writes it.
    Written(&'static Numerals),
    /// Two numbers: `4/1`.
    Pair,
    /// A name or title.
    Name,
    /// Text that may run to paragraphs.
    Text,
    /// A level and a text: `6 Who is my mother?`.
    Rated,
    One(Vec<Choice<Pick>>),
    Many(Vec<Choice<Pick>>),
    /// Choices with a number each: `wits:2,manner:1`.
    Amounts(Vec<Choice<Pick>>),
    /// Faces of dice with this many sides; slashes separate pools.
    Dice(u8),
    /// Faces of any dice, as they were typed. The rule reads them, since only it knows which dice they are.
    FreeDice,
    /// A file, or the name of a document on this shelf of the library. The store puts the text in its
    /// place, so that the recorded action no longer depends on the file.
    Document(&'static str),
}

impl Kind {
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Name | Self::Text | Self::Document(_))
    }

    pub fn choices(&self) -> &[Choice<Pick>] {
        match self {
            Self::One(choices) | Self::Many(choices) | Self::Amounts(choices) => choices,
            _ => &[],
        }
    }
}

pub type Label = Cow<'static, str>;

#[derive(Clone, Debug)]
pub struct Field {
    pub key: &'static str,
    pub label: Label,
    pub help: &'static str,
    pub kind: Kind,
    /// Given by position, after the verb.
    pub subject: bool,
    /// Takes the whole rest of the line, unparsed, after one word for each field before it.
    pub verbatim: bool,
    pub required: bool,
    /// Its default is recorded as if it had been given, so that amending the past does not change it.
    pub pinned: bool,
    pub repeats: bool,
    /// How many values of a repeatable field, or how many faces, a form asks for before it moves on.
    pub enough: usize,
    /// The number that the first step in a form gives, when it is not 1.
    pub start: Option<i32>,
    /// How far one step in a form moves a number.
    pub stride: i32,
    /// The words that stand when none are given.
    pub default: Vec<String>,
    /// A word that a form fills in, but a script does not.
    pub suggested: Option<String>,
    /// Texts to complete or cycle through.
    pub ideas: Vec<String>,
    /// Its ideas are the names of people who exist, so one word of a name is taken for the whole.
    pub names_one: bool,
    /// Names that belong to things which cannot be chosen here, and must not be taken for a choice that is spelt alike.
    pub barred: Vec<String>,
    /// The choices that "all" leaves out, such as those who cannot act.
    pub unfit: Vec<Pick>,
    /// Whose dice each pool is, where there are several. A form gives each its own row.
    pub pools: Vec<String>,
    /// What the present value means, shown beside it.
    pub gloss: String,
    /// In a form, the key that steps, toggles or goes to this field.
    pub hotkey: Option<char>,
    /// Folded away in a form until it is used.
    pub extra: bool,
    /// Whether a form offers it, given the other values.
    pub shown: bool,
    /// Why it can have no effect, given the values before it. A line that gives it a word is refused.
    pub useless: Option<&'static str>,
    /// A form has no row for it, but keeps the word that it was opened with.
    pub carried: bool,
    /// The field that this one replaces, as a count of successes replaces faces.
    pub rival: Option<&'static str>,
    /// Its topic in the rules reference, when not the command's.
    pub topic: Option<&'static str>,
}

fn picks<T: Choosable>(choices: Vec<Choice<T>>) -> Vec<Choice<Pick>> {
    choices.into_iter().map(Choice::mixed).collect()
}

/// There is a constructor for each [`Kind`], which takes only an [`Arg`] of the type that the kind is read as.
impl Field {
    pub fn flag(arg: Arg<bool>, label: impl Into<Label>, help: &'static str) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Flag, help)
    }

    pub fn number(
        arg: Arg<i32>,
        label: impl Into<Label>,
        range: RangeInclusive<i32>,
        help: &'static str,
    ) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Number(*range.start(), *range.end()), help)
    }

    pub fn numbers(
        arg: Arg<Vec<i32>>,
        label: impl Into<Label>,
        range: RangeInclusive<i32>,
        help: &'static str,
    ) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Numbers(*range.start(), *range.end()), help)
    }

    pub fn written(
        arg: Arg<i32>,
        label: impl Into<Label>,
        numerals: &'static Numerals,
        help: &'static str,
    ) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Written(numerals), help)
    }

    pub fn pair(arg: Arg<(i32, i32)>, label: impl Into<Label>, help: &'static str) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Pair, help)
    }

    pub fn name(arg: Arg<String>, label: impl Into<Label>, help: &'static str) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Name, help)
    }

    pub fn text(arg: Arg<String>, label: impl Into<Label>, help: &'static str) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Text, help)
    }

    pub fn rated(arg: Arg<(i32, String)>, label: impl Into<Label>, help: &'static str) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Rated, help)
    }

    pub fn one<T: Choosable>(
        arg: Arg<T>,
        label: impl Into<Label>,
        choices: Vec<Choice<T>>,
        help: &'static str,
    ) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::One(picks(choices)), help)
    }

    pub fn many<T: Choosable>(
        arg: Arg<Vec<T>>,
        label: impl Into<Label>,
        choices: Vec<Choice<T>>,
        help: &'static str,
    ) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Many(picks(choices)), help)
    }

    /// It may be given several times, and its lists are joined.
    pub fn amounts<T: Choosable>(
        arg: Arg<Vec<(T, i32)>>,
        label: impl Into<Label>,
        choices: Vec<Choice<T>>,
        help: &'static str,
    ) -> Self {
        Self::new(arg.key(), true, label.into(), Kind::Amounts(picks(choices)), help)
    }

    pub fn dice(arg: Arg<Faces>, label: impl Into<Label>, sides: u8, help: &'static str) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Dice(sides), help)
    }

    pub fn free_dice(arg: Arg<String>, label: impl Into<Label>, help: &'static str) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::FreeDice, help)
    }

    pub fn document(
        arg: Arg<String>,
        label: impl Into<Label>,
        shelf: &'static str,
        help: &'static str,
    ) -> Self {
        Self::new(arg.key(), arg.repeats(), label.into(), Kind::Document(shelf), help)
    }

    fn new(key: &'static str, repeats: bool, label: Label, kind: Kind, help: &'static str) -> Self {
        Self {
            key,
            label,
            help,
            kind,
            subject: false,
            verbatim: false,
            required: false,
            pinned: false,
            repeats,
            enough: usize::MAX,
            start: None,
            stride: 1,
            default: Vec::new(),
            suggested: None,
            ideas: Vec::new(),
            names_one: false,
            barred: Vec::new(),
            unfit: Vec::new(),
            pools: Vec::new(),
            gloss: String::new(),
            hotkey: None,
            extra: false,
            shown: true,
            useless: None,
            carried: false,
            rival: None,
            topic: None,
        }
    }

    /// A required subject.
    pub fn subject(self) -> Self {
        Self { subject: true, required: true, ..self.pinned() }
    }

    pub fn pinned(self) -> Self {
        Self { pinned: true, ..self }
    }

    pub fn verbatim(self) -> Self {
        Self { verbatim: true, ..self.subject() }
    }

    pub fn required(self, required: bool) -> Self {
        Self { required, ..self }
    }

    pub fn enough(self, enough: usize) -> Self {
        Self { enough, ..self }
    }

    pub fn start(self, start: i32) -> Self {
        Self { start: Some(start), ..self }
    }

    pub fn stride(self, stride: i32) -> Self {
        Self { stride, ..self }
    }

    pub fn default(self, word: impl ToString) -> Self {
        self.defaults([word])
    }

    /// Takes an `Option` as well as a list.
    pub fn defaults<W: ToString>(self, words: impl IntoIterator<Item = W>) -> Self {
        let words = words.into_iter().map(|word| word.to_string()).filter(|word| !word.is_empty());
        Self { default: words.collect(), ..self }
    }

    pub fn suggest<W: ToString>(self, word: Option<W>) -> Self {
        Self { suggested: word.map(|word| word.to_string()), ..self }
    }

    pub fn ideas(self, ideas: &[String]) -> Self {
        Self { ideas: ideas.to_vec(), ..self }
    }

    pub fn known_names(self, names: &[String]) -> Self {
        Self { names_one: true, ..self.ideas(names) }
    }

    pub fn gloss(self, gloss: impl Into<String>) -> Self {
        Self { gloss: gloss.into(), ..self }
    }

    pub fn hotkey(self, key: char) -> Self {
        Self { hotkey: Some(key), ..self }
    }

    /// Folded away behind its hotkey.
    pub fn extra(self, key: char) -> Self {
        Self { extra: true, ..self.hotkey(key) }
    }

    pub fn shown(self, shown: bool) -> Self {
        Self { shown: shown && self.useless.is_none(), ..self }
    }

    /// Unless it `matters`, a form leaves it out and a line that gives it is refused, saying `why`.
    pub fn only_if(self, matters: bool, why: &'static str) -> Self {
        if matters { self } else { Self { shown: false, useless: self.useless.or(Some(why)), ..self } }
    }

    pub fn unfit(self, ids: impl IntoIterator<Item = Id>) -> Self {
        Self { unfit: ids.into_iter().map(Pick::Id).collect(), ..self }
    }

    pub fn pools(self, owners: Vec<String>) -> Self {
        Self { pools: owners, ..self }
    }

    pub fn carried(self) -> Self {
        Self { carried: true, ..self }
    }

    pub fn rival<T>(self, arg: Arg<T>) -> Self {
        Self { rival: Some(arg.key()), ..self }
    }

    pub fn topic(self, topic: &'static str) -> Self {
        Self { topic: Some(topic), ..self }
    }

    /// Whether it is the field of `arg`.
    pub fn is<T>(&self, arg: Arg<T>) -> bool {
        self.key == arg.key()
    }

    /// The choice that a call records as `word`.
    pub fn choice(&self, word: &str) -> Option<&Choice<Pick>> {
        self.kind.choices().iter().find(|choice| choice.value.is_written(word))
    }

    /// A recorded word as a person reads it, with names for ids.
    pub fn display(&self, word: &str) -> String {
        let label = |word: &str| match self.choice(word) {
            Some(choice) => choice.label.clone(),
            None if Id::parse(word).is_some() => "(gone)".to_owned(),
            None => word.to_owned(),
        };
        match self.kind {
            Kind::One(_) => label(word),
            Kind::Many(_) => word.split(',').map(label).collect::<Vec<_>>().join(", "),
            _ => word.to_owned(),
        }
    }

    /// How the field is written in a command line.
    pub fn usage(&self) -> String {
        let fixed =
            |choices: &[Choice<Pick>]| choices.first().is_some_and(|first| first.value.id().is_none());
        let value = match &self.kind {
            _ if self.subject && matches!(self.kind, Kind::Many(_) | Kind::Numbers(..)) => {
                return format!("{},…", self.key.to_uppercase());
            }
            _ if self.subject => return self.key.to_uppercase(),
            Kind::Flag => return self.key.to_owned(),
            Kind::One(choices) if fixed(choices) => {
                choices.iter().map(|choice| choice.value.to_string()).collect::<Vec<_>>().join("|")
            }
            Kind::Number(..) | Kind::Numbers(..) => "N".to_owned(),
            Kind::Written(numerals) => numerals.usage.to_owned(),
            Kind::Pair => "N/N".to_owned(),
            Kind::Rated => "\"N TEXT\"".to_owned(),
            Kind::Name | Kind::One(_) => "NAME".to_owned(),
            Kind::Many(_) => "NAME,…".to_owned(),
            Kind::Amounts(_) => "NAME:N,…".to_owned(),
            Kind::Dice(_) | Kind::FreeDice => "FACE,…".to_owned(),
            Kind::Text => "TEXT".to_owned(),
            Kind::Document(_) => "FILE".to_owned(),
        };
        format!("{}={value}", self.key)
    }
}
