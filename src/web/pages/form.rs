//! An offer as an ordinary HTML form.

use askama::Template;

use super::controls::{self, Control, Pickable, Widget};
use super::maps::Spot;
use super::posted::Posted;
use super::rows;
use crate::engine::field::{Field, Kind};
use crate::engine::refusal::RefusalKind;
use crate::engine::seat::Route;
use crate::engine::seat_view::SeatForm;
use crate::engine::shell::whispers::WHISPERED;
use crate::engine::view::{Preview, Row};

/// The most answers that each get a button.
const ANSWERS: usize = 16;
/// The most ideas that a box offers.
const IDEAS: usize = 30;
/// The most fields that a phone shows at once.
const LONG: usize = 5;

/// A form as it came back from the host, with what was typed into it.
#[derive(Clone, Copy)]
pub struct Filled<'a> {
    pub form: &'a SeatForm,
    pub posted: &'a Posted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    None,
    Closed,
    Open,
}

#[derive(Template)]
#[template(path = "web/form.html", config = "assets/templates/askama.toml")]
struct Form<'a> {
    form: &'a SeatForm,
    fold: Fold,
    /// Its one field, if each choice of that is a button.
    answer: Option<(&'a Field, Vec<Pickable<'a>>)>,
    controls: Vec<Control<'a>>,
    extras: Vec<Control<'a>>,
}

impl Form<'_> {
    /// Whether checking it could show something new: a preview, another field or a spare box.
    fn is_checked(&self) -> bool {
        let grows = |field: &Field| field.repeats || !field.kind.is_text();
        self.answer.is_none() && (self.form.fields.len() > 1 || self.form.fields.iter().any(grows))
    }

    fn has_faulty_extra(&self) -> bool {
        self.extras.iter().any(|control| control.is_faulty)
    }

    fn is_unfinished(&self) -> bool {
        self.form.fault.as_ref().is_some_and(|fault| fault.kind == RefusalKind::Missing)
    }

    /// A long form keeps its meters in sight at its top, since they say how many points are left.
    fn is_budget(&self, row: &Row) -> bool {
        self.controls.len() > LONG && matches!(row, Row::Meter { .. })
    }

    fn budgets(&self) -> String {
        let all = self.form.preview.iter().flat_map(|preview| &preview.rows);
        rows::rows(&all.filter(|row| self.is_budget(row)).cloned().collect::<Vec<_>>())
    }

    fn preview(&self) -> String {
        let mut preview = self.form.preview.clone().unwrap_or_default();
        preview.rows.retain(|row| !self.is_budget(row));
        if preview == Preview::default() { String::new() } else { rows::preview(&preview) }
    }

    fn follows_preview(&self, control: &Control) -> bool {
        self.form.after_preview == Some(control.field.key)
    }

    fn ends_with_preview(&self) -> bool {
        self.answer.is_none() && !self.controls.iter().any(|control| self.follows_preview(control))
    }

    /// Whether its button says all that a heading would.
    fn is_bare(&self) -> bool {
        self.fold == Fold::None && self.form.fields.is_empty()
    }

    fn button(&self) -> &str {
        match self.form {
            form if self.is_bare() => &form.label,
            form if form.needs_gm => "Ask the GM",
            form if form.route == Route::MakesRoll => "Roll",
            form if is_whisper(form) => "Send",
            form => form.deed.unwrap_or(&form.label),
        }
    }
}

pub fn is_whisper(form: &SeatForm) -> bool {
    form.verb == WHISPERED.name
}

pub fn html(form: &SeatForm, posted: &Posted, fold: Fold) -> String {
    let (mut main, extras): (Vec<&Field>, Vec<&Field>) = form.fields.iter().partition(|field| !field.extra);
    let is_question = |field: &Field| matches!(&field.kind, Kind::One(choices) if (1..=ANSWERS).contains(&choices.len()) && !field.repeats);
    let answer = match main[..] {
        [field] if is_question(field) && (form.is_asked || !form.spots.is_empty()) => main.pop(),
        _ => None,
    };
    let faulty =
        form.fault.as_ref().filter(|fault| fault.kind != RefusalKind::Missing).and_then(|fault| fault.field);
    let mut said = "";
    let mut control = |field| {
        let mut control = Control::new(field, posted, faulty);
        // Fields that stand in a row with the same help need it only once.
        if std::mem::replace(&mut said, control.help) == control.help {
            control.help = "";
        }
        control
    };
    rows::html(&Form {
        form,
        fold,
        answer: answer.map(|field| (field, controls::choices(field, &[]))),
        controls: main.into_iter().map(&mut control).collect(),
        extras: extras.into_iter().map(&mut control).collect(),
    })
}

/// The form alone, for the script to put in its place.
pub fn filled(filled: Filled, forms: &[SeatForm]) -> String {
    html(filled.form, filled.posted, fold(filled.form, forms))
}

/// What is asked stands open, unless it is one of several ways to answer on the map.
pub fn fold(form: &SeatForm, forms: &[SeatForm]) -> Fold {
    let is_rival = !form.spots.is_empty() && forms.iter().filter(|other| !other.spots.is_empty()).count() > 1;
    if is_whisper(form) || (form.is_asked && !is_rival) { Fold::None } else { Fold::Closed }
}

/// The form's places on the map. They belong to a form of their own, which holds nothing but the offer's name.
pub fn spots(form: &SeatForm) -> Vec<Spot> {
    let Some(field) = form.fields.first() else { return Vec::new() };
    let spot = |(index, word): &(usize, String)| Spot {
        index: *index,
        field: field.key.to_owned(),
        value: word.clone(),
        label: format!("{}: {word}", form.label),
        form: format!("spots-{}", form.key),
    };
    form.spots.iter().map(spot).collect()
}
