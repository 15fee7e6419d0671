//! The rows that a form's fields have, and how the focus moves among them.

use super::{Form, Place, has_rows, is_pooled};
use crate::engine::field::Field;
use crate::engine::spec::Frame;
use crate::tui::input::moved;
use crate::tui::typing::Typing;

impl Form {
    /// The words that stand: typed, suggested or default.
    pub(super) fn words(&self, field: &Field) -> Vec<String> {
        let standing =
            [self.call.all(field.key), field.suggested.iter().cloned().collect(), field.default.clone()];
        let words = standing.into_iter().find(|words| !words.is_empty()).unwrap_or_default();
        match words.join(",") {
            _ if has_rows(field) => words,
            word if is_pooled(field) => word.splitn(field.pools.len(), '/').map(str::to_owned).collect(),
            word => vec![word],
        }
    }

    pub(super) fn word(&self, (key, nth): Place) -> String {
        self.find(key).and_then(|field| self.words(field).into_iter().nth(nth)).unwrap_or_default()
    }

    /// Every row. A repeatable field ends with a blank one.
    pub(super) fn places(&self) -> Vec<Place> {
        let rows = |field: &Field| match has_rows(field) {
            true => self.words(field).iter().rposition(|word| !word.is_empty()).map_or(1, |last| last + 2),
            false => field.pools.len().max(1),
        };
        let held = |field: &Field| if field.key == self.focus.0 { self.focus.1 + 1 } else { 0 };
        self.shown().flat_map(|field| (0..rows(field).max(held(field))).map(|nth| (field.key, nth))).collect()
    }

    /// The rows after the focused one.
    pub(super) fn later(&self) -> impl Iterator<Item = Place> {
        self.places().into_iter().skip_while(|place| *place != self.focus).skip(1)
    }

    pub(super) fn is_folded(&self, field: &Field) -> bool {
        let unused = self.call.all(field.key).iter().all(String::is_empty) && field.suggested.is_none();
        let is_prose = self.prose().is_some_and(|prose| prose.key == field.key);
        field.extra && unused && !is_prose && field.key != self.focus.0 && self.spec.frame != Frame::Sheet
    }

    pub(super) fn go(&mut self, place: Place) {
        (self.focus, self.fresh, self.joining, self.home) = (place, true, false, None);
        self.visited = false;
        let chosen = self.field().is_none_or(|field| !field.kind.choices().is_empty());
        self.typing = Typing::of(&if chosen { String::new() } else { self.word(place) });
    }

    /// Goes where the GM has asked to.
    pub(super) fn visit(&mut self, place: Place) {
        self.go(place);
        self.visited = true;
    }

    /// Goes where the next key is most likely meant for.
    pub(super) fn advance(&mut self) {
        let later = || self.shown().skip_while(|field| field.key != self.focus.0).skip(1);
        let next = later().find(|field| !self.is_folded(field)).map(|field| field.key);
        let place = match self.home {
            Some(home) if self.find(home.0).is_some() => self.missing().map_or(home, |key| (key, 0)),
            _ if self.spec.frame == Frame::Sheet => self.next_row(),
            _ => {
                // A choice that the table has already made, as in a prepared roll, is passed over.
                let subject = later()
                    .find(|field| {
                        field.subject && (field.default.is_empty() || field.kind.choices().is_empty())
                    })
                    .map(|field| field.key);
                subject.or(self.missing()).or(self.dice()).or(next).map_or(self.focus, |key| (key, 0))
            }
        };
        self.go(place);
    }

    /// A sheet is gone through row by row, apart from spare rows of a list that is long enough.
    pub(super) fn next_row(&self) -> Place {
        self.neighbour(1, |field, nth| nth < field.enough || !self.word((field.key, nth)).is_empty())
    }

    /// Whether a row has a line of its own on the screen.
    pub(super) fn is_in_sight(&self, field: &Field, nth: usize) -> bool {
        let place = (field.key, nth);
        let spare =
            nth > 0 && place != self.focus && self.spec.frame != Frame::Sheet && self.word(place).is_empty();
        (!spare || is_pooled(field)) && !self.is_folded(field)
    }

    /// The row `by` rows away, among those that count.
    pub(super) fn neighbour(&self, by: isize, counts: impl Fn(&Field, usize) -> bool) -> Place {
        let mut places = self.places();
        places.retain(|place| {
            *place == self.focus || self.find(place.0).is_some_and(|field| counts(field, place.1))
        });
        let at = places.iter().position(|place| *place == self.focus).unwrap_or(0);
        places.get(moved(at, by, places.len())).copied().unwrap_or(self.focus)
    }
}
