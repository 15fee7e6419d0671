//! Chooses the control for each kind of field, and fills it with what the player typed, or else with the field's own values.

use super::posted::{LEVEL, LISTED, PARTED, Posted};
use crate::engine::field::{Field, Kind};
use crate::engine::limits;
use crate::engine::reading::is_yes;

/// The most choices that are all shown at once, and not in a menu.
const RADIOS: usize = 4;
/// The most empty boxes that a field begins with.
const EMPTY_BOXES: usize = 8;

pub struct Pickable<'a> {
    pub word: &'a str,
    pub label: &'a str,
    pub is_picked: bool,
}

/// A box for a few characters.
pub struct Cell {
    pub name: String,
    /// What tells it from the others of its field.
    pub label: String,
    pub value: String,
}

pub enum Widget<'a> {
    Flag(bool),
    Number {
        value: String,
        least: i32,
        most: i32,
    },
    /// A line for each value, and whether digits are all that it takes.
    Lines(Vec<String>, bool),
    Prose(Vec<String>),
    /// A level and a text for each value.
    Rated(Vec<(String, String)>),
    /// Boxes for numbers, and whether their labels are shown.
    Cells(Vec<Cell>, bool),
    Menu(Vec<Pickable<'a>>),
    /// The type of the inputs, and the choices.
    Picks(&'static str, Vec<Pickable<'a>>),
}

pub struct Control<'a> {
    pub field: &'a Field,
    pub widget: Widget<'a>,
    pub help: &'a str,
    pub is_faulty: bool,
}

impl<'a> Control<'a> {
    pub fn new(field: &'a Field, posted: &Posted, faulty: Option<&str>) -> Self {
        Self { field, widget: widget(field, posted), help: field.help, is_faulty: faulty == Some(field.key) }
    }

    /// Whether the browser is to insist on a value.
    pub fn is_required(&self) -> bool {
        self.field.required && !self.field.repeats
    }

    /// Whether it takes only a few digits, which fit beside its label.
    pub fn is_short(&self) -> bool {
        matches!(self.widget, Widget::Number { .. } | Widget::Cells(_, false))
    }

    /// The texts that a tap puts into its one box for prose.
    pub fn ideas(&self) -> &[String] {
        if self.field.repeats { &[] } else { &self.field.ideas }
    }

    pub fn placeholder(&self) -> &'static str {
        match self.field.kind {
            Kind::Dice(_) | Kind::FreeDice if !self.field.required => "Leave empty to let the program roll",
            _ => "",
        }
    }
}

pub fn choices<'a>(field: &'a Field, picked: &[String]) -> Vec<Pickable<'a>> {
    let pickable = |(word, label): (&'a str, &'a String)| Pickable {
        word,
        label,
        is_picked: picked.iter().any(|own| own == word),
    };
    field
        .kind
        .choices()
        .iter()
        .filter_map(|choice| Some((choice.value.as_word()?, &choice.label)))
        .map(pickable)
        .collect()
}

/// What was posted under `name`, or else what the field starts with.
fn values(posted: &Posted, name: &str, start: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    match posted.all(name) {
        typed if typed.is_empty() => start.into_iter().map(Into::into).collect(),
        typed => typed.into_iter().map(str::to_owned).collect(),
    }
}

/// The values with an empty box after the last, and with as many boxes as the field asks for.
fn with_spare(mut values: Vec<String>, field: &Field) -> Vec<String> {
    let filled = values.iter().rposition(|value| !value.trim().is_empty()).map_or(0, |last| last + 1);
    let asked = if field.enough <= EMPTY_BOXES { field.enough } else { 0 };
    values.resize((filled + 1).max(asked).min(limits::LIST), String::new());
    values
}

/// A cell for each label, joined by `sign`.
fn cells(field: &Field, sign: char, labels: Vec<String>, values: Vec<String>) -> Vec<Cell> {
    let cell = |(label, value)| Cell { name: format!("{}{sign}", field.key), label, value };
    labels.into_iter().zip(values.into_iter().chain(std::iter::repeat(String::new()))).map(cell).collect()
}

fn widget<'a>(field: &'a Field, posted: &Posted) -> Widget<'a> {
    let own = values(posted, field.key, &field.default);
    let first = own.first().cloned().unwrap_or_default();
    let lines = |values: Vec<String>| match field.repeats {
        true => with_spare(values, field),
        false => vec![values.into_iter().next().unwrap_or_default()],
    };
    let parts = |sign: char, between: &[char]| {
        values(posted, &format!("{}{sign}", field.key), first.split(between).map(str::trim))
    };
    match &field.kind {
        Kind::Flag => Widget::Flag(own.iter().any(|word| is_yes(word))),
        Kind::One(all) if !field.repeats => {
            let mut choices = choices(field, &own);
            let is_open = choices.iter().all(|choice| !choice.is_picked);
            if !field.required || (is_open && all.len() > RADIOS) {
                choices.insert(
                    0,
                    Pickable {
                        word: "",
                        label: if field.required { "Choose" } else { "None" },
                        is_picked: is_open,
                    },
                );
            }
            if all.len() > RADIOS { Widget::Menu(choices) } else { Widget::Picks("radio", choices) }
        }
        Kind::One(_) | Kind::Many(_) => Widget::Picks("checkbox", choices(field, &own)),
        Kind::Amounts(_) => {
            let cell = |choice: Pickable| {
                let name = format!("{}:{}", field.key, choice.word);
                let start = field.default.iter().filter_map(|word| word.rsplit_once(':'));
                let start = start.filter(|(word, _)| *word == choice.word).map(|(_, amount)| amount);
                Cell { value: values(posted, &name, start).concat(), name, label: choice.label.to_owned() }
            };
            Widget::Cells(choices(field, &[]).into_iter().map(cell).collect(), true)
        }
        Kind::Rated => {
            let start = || field.default.iter().map(|word| word.split_once(' ').unwrap_or(("", word)));
            let levels =
                lines(values(posted, &format!("{}{LEVEL}", field.key), start().map(|(level, _)| level)));
            let texts = lines(values(posted, field.key, start().map(|(_, text)| text)));
            let at = |all: &[String], place: usize| all.get(place).cloned().unwrap_or_default();
            Widget::Rated(
                (0..levels.len().max(texts.len()))
                    .map(|place| (at(&levels, place), at(&texts, place)))
                    .collect(),
            )
        }
        Kind::Text => Widget::Prose(lines(own)),
        _ if field.repeats => Widget::Lines(lines(own), false),
        Kind::Number(least, most) => Widget::Number { value: first, least: *least, most: *most },
        Kind::Pair if field.pools.len() == 2 => {
            Widget::Cells(cells(field, PARTED, field.pools.clone(), parts(PARTED, &[PARTED])), true)
        }
        Kind::Pair => {
            let labels = ["first number", "second number"].map(str::to_owned).into();
            Widget::Cells(cells(field, PARTED, labels, parts(PARTED, &[PARTED])), false)
        }
        Kind::Dice(..=10) | Kind::Numbers(0.., _) if field.pools.len() > 1 => {
            Widget::Cells(cells(field, PARTED, field.pools.clone(), parts(PARTED, &[PARTED])), true)
        }
        // Faces of one digit are run together.
        Kind::Dice(..=10) => Widget::Lines(lines(own), true),
        Kind::Dice(_) | Kind::Numbers(0.., _) if field.pools.len() <= 1 => {
            let mut numbers = with_spare(parts(LISTED, &[LISTED, ' ']), field);
            // A spare box would invite a face that is not wanted.
            if matches!(field.kind, Kind::Dice(_)) && numbers.len() > field.enough.max(1) {
                numbers.pop();
            }
            let labels = (1..=numbers.len()).map(|place| format!("number {place}")).collect();
            Widget::Cells(cells(field, LISTED, labels, numbers), false)
        }
        _ => Widget::Lines(lines(own), false),
    }
}
