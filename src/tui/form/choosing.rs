//! Keys in a field of choices: numbers, the start of a name, and cycling.

use super::Form;
use crate::engine::arg::joined;
use crate::engine::choice::{Choice, Pick};
use crate::engine::field::{Field, Kind};
use crate::engine::names;
use crate::engine::text::fold;
use crate::host::Host;
use crate::tui::input::Key;
use crate::tui::typing::Typing;

/// The choices that a word holds, each with its amount.
pub(super) fn held(word: &str) -> Vec<(String, i32)> {
    let item = |item: &str| match item.rsplit_once(':') {
        Some((value, amount)) => (value.to_owned(), amount.parse().unwrap_or(1)),
        None => (item.to_owned(), 1),
    };
    word.split(',').filter(|item| !["", "none"].contains(item)).map(item).collect()
}

impl Form {
    /// Whether a pick stands beside the earlier ones.
    pub(super) fn toggles(&self, field: &Field) -> bool {
        match field.kind {
            Kind::Many(_) => self.joining || !field.subject,
            Kind::Amounts(_) => true,
            _ => false,
        }
    }

    fn pick(&mut self, field: &Field, choice: &Choice<Pick>, host: &Host) {
        let mut held = held(&self.word(self.focus));
        let own = choice.value.to_string();
        let at = held.iter().position(|(value, _)| *value == own);
        let word = match (&field.kind, at) {
            _ if !self.toggles(field) => own.clone(),
            (Kind::Amounts(_), _) => {
                match at {
                    Some(at) => held[at].1 += 1,
                    None => held.push((own.clone(), 1)),
                }
                joined(held.iter().map(|(value, amount)| format!("{value}:{amount}")))
            }
            (_, Some(_)) => joined(held.iter().map(|(value, _)| value).filter(|value| **value != own)),
            (_, None) => joined(held.iter().map(|(value, _)| value).chain([&own])),
        };
        self.write(self.focus, word, host);
    }

    pub(super) fn choose(&mut self, place: usize, host: &Host) {
        let Some(field) = self.field().cloned() else { return };
        let Some(choice) = field.kind.choices().get(place) else { return };
        let stays = self.toggles(&field) && !field.subject;
        self.pick(&field, choice, host);
        (self.typing, self.picked) = (Typing::default(), true);
        if !stays {
            self.advance();
        }
    }

    /// Picks the first of `values` that the focused field offers, or failing that, a subject.
    pub fn point_at(&mut self, values: &[String], host: &Host) {
        let fields = self.field().into_iter().chain(self.shown().filter(|field| field.subject));
        let offered = |field: &Field| {
            let place = |value: &String| {
                field.kind.choices().iter().position(|choice| choice.value.is_written(value))
            };
            Some((field.key, values.iter().find_map(place)?))
        };
        let found = fields.into_iter().find_map(offered);
        if let Some((key, place)) = found {
            self.go((key, 0));
            self.choose(place, host);
        }
    }

    /// The choice that the typed number or letters mean so far.
    pub(super) fn meant(&self, choices: &[Choice<Pick>]) -> Option<usize> {
        let typed = fold(&self.typing.text());
        let found = names::find(&self.typing.text(), choices).ok();
        let starts =
            |choice: &Choice<Pick>| fold(&choice.label).split(' ').any(|word| word.starts_with(&typed));
        choices
            .iter()
            .position(|choice| found.map_or_else(|| starts(choice), |found| found == choice))
            .filter(|_| !typed.is_empty())
    }

    pub(super) fn type_ahead(&mut self, c: char, field: &Field, host: &Host) {
        let choices = field.kind.choices();
        self.typing.press(Key::Char(c));
        let typed = self.typing.text();
        let numbers = || (0..choices.len()).map(|place| names::number(choices, place).to_string());
        let longer = numbers().any(|number| number != typed && number.starts_with(&typed));
        match self.meant(choices) {
            Some(place) if typed.parse::<u32>().is_ok() && !longer => self.choose(place, host),
            Some(place) if !self.toggles(field) => self.pick(field, &choices[place], host),
            None if !longer => _ = self.typing.press(Key::Backspace),
            _ => {}
        }
    }

    pub(super) fn cycle(&mut self, by: isize, field: &Field, host: &Host) {
        let choices = field.kind.choices();
        let word = if self.toggles(field) {
            self.meant(choices).map(|at| choices[at].value.to_string())
        } else {
            Some(self.word(self.focus))
        };
        let at =
            choices.iter().position(|choice| word.as_ref().is_some_and(|word| choice.value.is_written(word)));
        let next = at.map_or(by.min(0), |at| at as isize + by).rem_euclid(choices.len() as isize) as usize;
        if self.toggles(field) {
            self.typing = Typing::of(&names::number(choices, next).to_string());
        } else {
            self.typing = Typing::default();
            self.pick(field, &choices[next], host);
        }
    }

    /// Whether a letter would spell a choice's name, and so cannot be a hotkey.
    pub(super) fn takes_letters(&self) -> bool {
        let awaited = |field: &Field| field.subject && (self.joining || self.word(self.focus).is_empty());
        self.field().is_some_and(|field| {
            !field.kind.choices().is_empty() && (!self.typing.is_empty() || awaited(field))
        })
    }

    /// Says whether the key was one for choosing.
    pub(super) fn press_choice(&mut self, key: Key, field: &Field, host: &Host) -> bool {
        let (choices, many) = (field.kind.choices(), matches!(field.kind, Kind::Many(_)));
        let meant = self.meant(choices);
        let wanted = self.takes_letters();
        match (key, meant) {
            _ if choices.is_empty() => return false,
            (Key::Char(' ') | Key::Enter, Some(place)) => self.choose(place, host),
            (Key::Char(','), _) if many => {
                if let Some(place) = meant.filter(|_| self.toggles(field)) {
                    self.pick(field, &choices[place], host);
                }
                (self.joining, self.typing) = (true, Typing::default());
            }
            (Key::Char('*'), _) if many => {
                let table = host.campaign().world(self.audience).table();
                let away = |choice: &&Choice<Pick>| choice.value.id().is_some_and(|id| !table.is_present(id));
                self.write(
                    self.focus,
                    joined(choices.iter().filter(|choice| !away(choice)).map(|choice| &choice.value)),
                    host,
                );
                self.advance();
            }
            (Key::Right | Key::Char(' '), _) => self.cycle(1, field, host),
            (Key::Left, _) => self.cycle(-1, field, host),
            (Key::Backspace, _) if !self.typing.is_empty() => _ = self.typing.press(key),
            (Key::Backspace | Key::Delete, _) => self.write(self.focus, String::new(), host),
            (Key::Char(c), _) if c.is_ascii_digit() => {
                if self.toggles(field) && choices.len() < 10 {
                    self.typing = Typing::default();
                }
                self.type_ahead(c, field, host);
            }
            (Key::Char(c), _) if wanted && c.is_alphabetic() => self.type_ahead(c, field, host),
            _ => return false,
        }
        true
    }
}
