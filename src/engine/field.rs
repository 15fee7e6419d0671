//! The description of one value that a command takes. Parsing, forms, completion and the generated
//! reference all read it.

use super::id::Id;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What is recorded: a fixed word, or an [`Id`].
    pub value: String,
    pub label: String,
    /// The number that picks it. By default, its place in the list.
    pub number: Option<u32>,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl Into<String>) -> Self {
        Self { value: value.to_string(), label: label.into(), number: None }
    }

    pub fn numbered(id: Id, label: &str, number: u32) -> Self {
        Self { number: Some(number), ..Self::new(id, label) }
    }

    pub fn words(words: &[&str]) -> Vec<Self> {
        words.iter().map(|word| Self::new(word, *word)).collect()
    }
}

/// A game's own way of writing numbers.
#[derive(Debug)]
pub struct Numerals {
    /// What stands for one in a command's usage, which also tells two ways apart.
    pub usage: &'static str,
    /// What may be typed among the digits.
    pub letters: &'static str,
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
    /// A number from 0 up, as a game writes it.
    Written(&'static Numerals),
    /// Two numbers: `4/1`.
    Pair,
    /// A name or title.
    Name,
    /// Text that may run to paragraphs.
    Text,
    /// A level and a text: `6 Who is my mother?`.
    Rated,
    One(Vec<Choice>),
    Many(Vec<Choice>),
    /// Choices with a number each: `wits:2,manner:1`.
    Amounts(Vec<Choice>),
    /// Faces of dice with this many sides; slashes separate pools.
    Dice(u8),
    /// A file, or the name of a document on this shelf of the library. The store puts the text in its
    /// place, so that the recorded action no longer depends on the file.
    Document(&'static str),
}

impl Kind {
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Name | Self::Text | Self::Document(_))
    }

    /// A number as a field of this kind shows it.
    pub fn write(&self, number: i32) -> String {
        if let Self::Written(numerals) = self { (numerals.write)(number) } else { number.to_string() }
    }

    pub fn choices(&self) -> &[Choice] {
        match self {
            Self::One(choices) | Self::Many(choices) | Self::Amounts(choices) => choices,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: &'static str,
    pub label: String,
    pub help: &'static str,
    pub kind: Kind,
    /// Given by position, after the verb.
    pub subject: bool,
    /// Takes the whole rest of the line, unparsed.
    pub verbatim: bool,
    pub required: bool,
    /// Its default is recorded as if it had been given, so that amending the past does not change it.
    pub pinned: bool,
    pub repeats: bool,
    /// How many values of a repeatable field a form asks for before it moves on.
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
    /// Names that belong to things which cannot be chosen here, and must not be taken for a choice that is spelt alike.
    pub barred: Vec<String>,
    /// What the present value means, shown beside it.
    pub gloss: String,
    /// In a form, the key that steps, toggles or goes to this field.
    pub hotkey: Option<char>,
    /// Folded away in a form until it is used.
    pub extra: bool,
    /// Whether a form offers it, given the other values.
    pub shown: bool,
    /// A form has no row for it, but keeps the word that it was opened with.
    pub carried: bool,
    /// The field that this one replaces, as a count of successes replaces faces.
    pub rival: Option<&'static str>,
    /// Its topic in the rules reference, when not the command's.
    pub topic: Option<&'static str>,
}

impl Field {
    pub fn new(key: &'static str, label: impl Into<String>, kind: Kind, help: &'static str) -> Self {
        Self {
            key,
            label: label.into(),
            help,
            kind,
            subject: false,
            verbatim: false,
            required: false,
            pinned: false,
            repeats: false,
            enough: usize::MAX,
            start: None,
            stride: 1,
            default: Vec::new(),
            suggested: None,
            ideas: Vec::new(),
            barred: Vec::new(),
            gloss: String::new(),
            hotkey: None,
            extra: false,
            shown: true,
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

    pub fn repeats(self) -> Self {
        Self { repeats: true, ..self }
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
        Self { shown, ..self }
    }

    pub fn carried(self) -> Self {
        Self { carried: true, ..self }
    }

    pub fn rival(self, key: &'static str) -> Self {
        Self { rival: Some(key), ..self }
    }

    pub fn topic(self, topic: &'static str) -> Self {
        Self { topic: Some(topic), ..self }
    }

    /// A recorded word as a person reads it, with names for ids.
    pub fn display(&self, word: &str) -> String {
        let label = |value: &str| {
            let found = self.kind.choices().iter().find(|choice| choice.value == value);
            found
                .map_or(if value.starts_with('#') { "(gone)" } else { value }, |choice| &choice.label)
                .to_owned()
        };
        match self.kind {
            Kind::One(_) => label(word),
            Kind::Many(_) => word.split(',').map(label).collect::<Vec<_>>().join(", "),
            _ => word.to_owned(),
        }
    }

    /// How the field is written in a command line.
    pub fn usage(&self) -> String {
        let fixed = |choices: &[Choice]| !choices.is_empty() && !choices[0].value.starts_with('#');
        let value = match &self.kind {
            _ if self.subject && matches!(self.kind, Kind::Many(_) | Kind::Numbers(..)) => {
                return format!("{},…", self.key.to_uppercase());
            }
            _ if self.subject => return self.key.to_uppercase(),
            Kind::Flag => return self.key.to_owned(),
            Kind::One(choices) if fixed(choices) => {
                choices.iter().map(|choice| choice.value.as_str()).collect::<Vec<_>>().join("|")
            }
            Kind::Number(..) | Kind::Numbers(..) => "N".to_owned(),
            Kind::Written(numerals) => numerals.usage.to_owned(),
            Kind::Pair => "N/N".to_owned(),
            Kind::Rated => "\"N TEXT\"".to_owned(),
            Kind::Name | Kind::One(_) => "NAME".to_owned(),
            Kind::Many(_) => "NAME,…".to_owned(),
            Kind::Amounts(_) => "NAME:N,…".to_owned(),
            Kind::Dice(_) => "FACE,…".to_owned(),
            Kind::Text => "TEXT".to_owned(),
            Kind::Document(_) => "FILE".to_owned(),
        };
        format!("{}={value}", self.key)
    }
}

/// Several ids or words as the one word of a [`Kind::Many`] field.
pub fn joined<W: ToString>(items: impl IntoIterator<Item = W>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}
