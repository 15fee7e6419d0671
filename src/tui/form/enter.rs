//! The one rule of Enter: it goes to the next empty field, and acts when none is left.
//!
//! The key and the key line both ask [`Form::next_step`], so that the line cannot promise anything else.

use super::{Form, Place, Reply, is_dice, is_written};
use crate::engine::field::{Field, Kind};
use crate::engine::refusal::{Refusal, RefusalKind};
use crate::engine::spec::Frame;
use crate::host::Host;
use crate::tui::input::Key;

enum Step {
    /// Take the choice whose name is being typed.
    Pick(usize),
    Go(Place),
    /// Wait for one more face in the same row.
    NextDie,
    /// Act, with dice that the program rolls.
    Roll,
    Act,
}

impl Form {
    fn next_step(&self, field: &Field) -> Step {
        if let Some(place) = self.meant(field.kind.choices()) {
            return Step::Pick(place);
        }
        if self.spec.frame == Frame::Sheet {
            let next = self.next_row();
            return if next == self.focus { Step::Act } else { Step::Go(next) };
        }
        if let Some(key) = self.missing() {
            return Step::Go((key, 0));
        }
        if is_dice(&field.kind) {
            let typed = self.typing.text();
            if self.shown().filter(|field| is_dice(&field.kind)).all(|field| self.is_unthrown(field)) {
                return Step::Roll;
            }
            let faces = typed.split([',', ' ', '/']).filter(|face| !face.is_empty()).count();
            if field.enough != usize::MAX && faces < field.enough && typed.ends_with(char::is_numeric) {
                return Step::NextDie;
            }
        }
        match self.later().find(|place| self.is_stop(*place, field)) {
            Some(place) => Step::Go(place),
            None if is_dice(&field.kind) && self.typing.is_empty() => Step::Roll,
            None => Step::Act,
        }
    }

    /// Whether neither faces nor a count have been given for these dice.
    fn is_unthrown(&self, dice: &Field) -> bool {
        let is_blank = |field: &Field| self.words(field).iter().all(String::is_empty);
        is_blank(dice) && dice.rival.and_then(|rival| self.find(rival)).is_none_or(is_blank)
    }

    /// Whether Enter, coming from the field `from`, stops at this row.
    fn is_stop(&self, place: Place, from: &Field) -> bool {
        let Some(field) = self.find(place.0) else { return false };
        let is_counted = field.rival.is_some_and(|rival| !self.word((rival, 0)).is_empty());
        // A sentence finds its field by itself, except from another text.
        let is_prose = self.prose().is_some_and(|prose| prose.key == field.key) && !is_written(&from.kind);
        let is_empty = self.is_in_sight(field, place.1) && self.word(place).is_empty();
        // The GM had not finished with the field from which a hotkey led away, or with a subject.
        let is_open = self.home == Some(place) || (field.subject && self.call.get(field.key).is_none());
        !is_counted && (is_open || (is_empty && !is_prose))
    }

    /// What the key line says of Enter.
    pub(super) fn enter_hint(&self) -> String {
        let Some(field) = self.field() else { return "done".to_owned() };
        match self.next_step(field) {
            _ if self.whole_name(field).is_some() => "take the name".to_owned(),
            Step::Pick(_) => "pick".to_owned(),
            Step::Go(place) if place.0 == field.key && field.pools.is_empty() => "next".to_owned(),
            Step::Go(place) => {
                format!("next: {}", self.find(place.0).map_or("", |field| row_name(field, place.1)))
            }
            Step::NextDie => "next die".to_owned(),
            Step::Roll => "roll".to_owned(),
            Step::Act => "done".to_owned(),
        }
    }

    pub(super) fn enter(&mut self, field: &Field, host: &Host) -> Reply {
        self.complete_name(field, host);
        let step = self.next_step(field);
        if let Step::Pick(place) = step {
            self.choose(place, host);
            // With nothing else to fill in, the Enter that ends a typed name also ends the form.
            let is_all = self.shown().count() == 1 && matches!(field.kind, Kind::One(_));
            return if is_all { self.submit(false) } else { Reply::Stay };
        }
        if self.take_noted(host) {
            self.advance();
            return Reply::Stay;
        }
        let is_here = |fault: &Refusal| fault.kind == RefusalKind::Input && fault.field == Some(field.key);
        match step {
            _ if self.reading.fault.as_ref().is_some_and(is_here) => self.refused = true,
            Step::Go(place) if place != self.focus => self.visit(place),
            Step::NextDie => {
                self.typing.press(Key::End);
                self.typing.press(Key::Char(' '));
                self.typed(field, host);
            }
            _ => return self.submit(false),
        }
        Reply::Stay
    }

    pub(super) fn submit(&mut self, force: bool) -> Reply {
        let Some(fault) = self.reading.fault.clone() else {
            return Reply::Submit(self.submission(force));
        };
        let moves = fault.field.filter(|key| *key != self.focus.0 && self.find(key).is_some());
        // On the way to the next empty field, nothing is wrong yet.
        self.refused = moves.is_none() || fault.kind != RefusalKind::Missing;
        if let Some(key) = moves {
            self.go((key, 0));
        }
        Reply::Stay
    }
}

/// Whose dice a row holds, or else what its field is called.
pub(super) fn row_name(field: &Field, nth: usize) -> &str {
    field.pools.get(nth).filter(|_| field.pools.len() > 1).map_or(&field.label, |owner| owner)
}
