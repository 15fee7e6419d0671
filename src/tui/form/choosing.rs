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
        // Who is able may depend on this choice, as it does on a trial's aptitude.
        if let Some(key) = self.all.filter(|_| field.subject) {
            self.take_all(key, host);
        }
    }

    /// Chooses everybody who is present and able.
    fn take_all(&mut self, key: &'static str, host: &Host) {
        let Some(field) = self.find(key) else { return };
        let table = host.campaign().world(self.audience).table();
        let is_able =
            |value: &&Pick| !field.unfit.contains(value) && value.id().is_none_or(|id| table.is_present(id));
        let word = joined(field.kind.choices().iter().map(|choice| &choice.value).filter(is_able));
        self.write((key, 0), word, host);
        self.all = Some(key);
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
        let text = self.typing.text();
        // A name that has been given its amount is dealt with.
        let name = text.strip_suffix(':').unwrap_or(&text);
        let typed = fold(name);
        let found = names::find(name, choices).ok();
        let starts =
            |choice: &Choice<Pick>| fold(&choice.label).split(' ').any(|word| word.starts_with(&typed));
        choices
            .iter()
            .position(|choice| found.map_or_else(|| starts(choice), |found| found == choice))
            .filter(|_| !typed.is_empty())
    }

    pub(super) fn type_ahead(&mut self, c: char, field: &Field, host: &Host) {
        let choices = field.kind.choices();
        if self.typing.is_empty() {
            self.unspelt = Some(self.call.clone());
        }
        self.typing.press(Key::Char(c));
        let typed = self.typing.text();
        let numbers = || (0..choices.len()).map(|place| names::number(choices, place).to_string());
        let longer = numbers().any(|number| number != typed && number.starts_with(&typed));
        match self.meant(choices) {
            Some(place) if typed.parse::<u32>().is_ok() && !longer => self.choose(place, host),
            Some(place) if !self.toggles(field) => self.pick(field, &choices[place], host),
            // What spells no choice was the start of a sentence.
            None if self.is_spelling() && self.prose().is_some() => {
                self.call = self.unspelt.take().unwrap_or_else(|| self.call.clone());
                self.read(host);
                self.write_prose(&typed, host);
            }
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

    /// Whether the letters of a choice's name are being typed.
    pub(super) fn is_spelling(&self) -> bool {
        self.field().is_some_and(|field| !field.kind.choices().is_empty())
            && self.typing.text().starts_with(char::is_alphabetic)
    }

    /// Whether a letter would spell a choice's name, and so is neither a hotkey nor the start of a sentence.
    pub(super) fn takes_letters(&self) -> bool {
        let is_awaited = |field: &Field| {
            let is_wanted = field.subject && (field.required || self.prose().is_none());
            is_wanted && self.word(self.focus).is_empty()
        };
        let is_open = |field: &Field| self.visited || self.joining || is_awaited(field);
        let is_choosing =
            self.field().is_some_and(|field| !field.kind.choices().is_empty() && is_open(field));
        self.is_spelling() || (is_choosing && self.typing.is_empty())
    }

    /// A choice's number that might have had another digit is taken as it stands, once a key comes that cannot
    /// continue it. That key is then for whatever follows.
    pub(super) fn end_number_before(&mut self, key: Key, host: &Host) {
        let (Key::Char(c), Some(field), typed) = (key, self.field(), self.typing.text()) else { return };
        let (choices, longer) = (field.kind.choices(), format!("{typed}{c}"));
        let continues = |place: usize| names::number(choices, place).to_string().starts_with(&longer);
        let is_cursor = self.toggles(field) && choices.len() < 10;
        let ends = typed.parse::<u32>().is_ok() && !is_cursor && !" ,*".contains(c);
        if let Some(place) = self.meant(choices).filter(|_| ends && !(0..choices.len()).any(continues)) {
            self.choose(place, host);
        }
    }

    /// Whether `c` comes after a name that is typed in full: all of a choice's, or a word of it that is no "A" or "She".
    fn ends_name(&self, c: char, field: &Field) -> bool {
        let (typed, choices) = (fold(&self.typing.text()), field.kind.choices());
        let is_whole = |place: usize| {
            let label = fold(&choices[place].label);
            let is_short = label.split(' ').count() <= 4;
            label == typed || (is_short && typed.len() > 3 && label.split(' ').any(|word| word == typed))
        };
        match c {
            ' ' => field.subject && self.meant(choices).is_some_and(is_whole),
            _ => c == ',' && matches!(field.kind, Kind::Many(_)),
        }
    }

    /// Takes the part of `wits:2` that follows the name, and says whether `c` belongs to it.
    fn press_amount(&mut self, c: char, field: &Field, host: &Host) -> bool {
        let typed = self.typing.text();
        let Some((name, amount)) = typed.split_once(':') else {
            let is_named = self.is_spelling() && ": ".contains(c);
            return is_named && self.typing.press(Key::Char(':'));
        };
        let amount = format!("{amount}{c}").parse::<i32>().ok();
        match (amount, names::find(name, field.kind.choices())) {
            (Some(amount), Ok(choice)) => {
                let mut held = held(&self.word(self.focus));
                held.retain(|(value, _)| !choice.value.is_written(value));
                held.push((choice.value.to_string(), amount));
                self.write(self.focus, joined(held.iter().map(|(value, n)| format!("{value}:{n}"))), host);
                self.typing.press(Key::Char(c));
            }
            _ if c == ' ' && typed.ends_with(':') => {}
            _ if ", ".contains(c) => (self.typing, self.visited) = (Typing::default(), true),
            _ => return false,
        }
        true
    }

    /// Says whether the key was one for choosing.
    pub(super) fn press_choice(&mut self, key: Key, field: &Field, host: &Host) -> bool {
        let (choices, many) = (field.kind.choices(), matches!(field.kind, Kind::Many(_)));
        let meant = self.meant(choices);
        let wanted = self.takes_letters();
        match (key, meant) {
            _ if choices.is_empty() => return false,
            (Key::Char(c), _)
                if matches!(field.kind, Kind::Amounts(_)) && self.press_amount(c, field, host) => {}
            // The word may be the first of a sentence, which only what follows can show.
            (Key::Char(c), _)
                if self.is_spelling() && self.prose().is_some() && !self.ends_name(c, field) =>
            {
                self.type_ahead(c, field, host)
            }
            (Key::Char(' '), Some(place)) => self.choose(place, host),
            (Key::Char(','), _) if many => {
                if let Some(place) = meant.filter(|_| self.toggles(field)) {
                    self.pick(field, &choices[place], host);
                }
                (self.joining, self.typing) = (true, Typing::default());
            }
            (Key::Char('*'), _) if many => {
                self.take_all(field.key, host);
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
