//! Keys in a field of numbers, dice or a flag.

use super::{Form, Place, is_dice};
use crate::engine::field::{Field, Kind};
use crate::engine::reading::is_yes;
use crate::host::Host;
use crate::tui::input::Key;
use crate::tui::typing::Typing;

/// Faces typed without separators, one digit each, as a dice word.
pub(super) fn faces(typed: &str, sides: u8) -> String {
    let pool = |pool: &str| match sides > 10 || pool.contains([',', ' ']) {
        true => pool.to_owned(),
        false => pool.chars().map(String::from).collect::<Vec<_>>().join(","),
    };
    typed.split('/').map(pool).collect::<Vec<_>>().join("/")
}

impl Form {
    /// Says whether the key was one for a number, dice or a flag.
    pub(super) fn press_figure(&mut self, key: Key, field: &Field, host: &Host) -> bool {
        let (signed, separators) = match field.kind {
            Kind::Number(least, _) => (least < 0, ""),
            Kind::Numbers(least, _) => (least < 0, ",/ "),
            Kind::Written(numerals) => (numerals.least < 0, if self.fresh { "" } else { numerals.letters }),
            Kind::Pair | Kind::Dice(_) => (false, ",/ "),
            Kind::FreeDice => (false, ",/ +-"),
            Kind::Flag if matches!(key, Key::Char(' ') | Key::Left | Key::Right) => {
                return self.step(self.focus, 1, host);
            }
            _ => return false,
        };
        let dice = is_dice(&field.kind);
        match key {
            Key::Char(c)
                if c.is_ascii_digit() || (c == '-' && signed && (self.fresh || self.typing.is_empty())) =>
            {
                if self.fresh {
                    self.typing = Typing::default();
                }
                self.typing.press(key);
            }
            Key::Char('/') if dice && self.go_to_next_pool() => return true,
            Key::Char(',') if dice && self.typing.is_empty() => return false,
            Key::Char(c) if separators.contains(c) => _ = self.typing.press(key),
            Key::Char('+') | Key::Right if !dice && field.kind != Kind::Pair => {
                return self.step(self.focus, 1, host);
            }
            Key::Char('-') | Key::Left if !dice && field.kind != Kind::Pair => {
                return self.step(self.focus, -1, host);
            }
            Key::Char(' ') => {
                self.advance();
                return true;
            }
            Key::Char(_) => return false,
            _ if self.typing.press(key) => {}
            _ => return false,
        }
        self.typed(field, host);
        true
    }

    /// Keeps a character that has no place in the number being typed, so that the number is refused. To drop it
    /// would turn 1.5 into 15.
    pub(super) fn keep_stray(&mut self, c: char, field: &Field, host: &Host) -> bool {
        let is_figure = field.kind.choices().is_empty() && field.kind != Kind::Flag;
        let is_kept = is_figure && !self.fresh && !self.typing.is_empty() && !"?!".contains(c);
        if is_kept {
            self.typing.press(Key::Char(c));
            self.typed(field, host);
        }
        is_kept
    }

    /// Goes to the next row of dice, which may be the other side's, and says whether there is one.
    fn go_to_next_pool(&mut self) -> bool {
        let next = self.later().find(|place| self.find(place.0).is_some_and(|field| is_dice(&field.kind)));
        next.map(|place| self.go(place)).is_some()
    }

    /// Each pool of the text, after a slash or on a line of its own, goes to the next row.
    pub(super) fn paste_dice(&mut self, text: &str, host: &Host) {
        let mut pools = text.trim().split(['/', '\n']).map(str::trim);
        while let Some((pool, field)) = pools.next().zip(self.field().cloned()) {
            let row = self.focus;
            let has_row = pools.clone().next().is_some() && self.go_to_next_pool();
            let next = std::mem::replace(&mut self.focus, row);
            let rest: Vec<&str> = if has_row { Vec::new() } else { pools.by_ref().collect() };
            self.typing = Typing::of(&[&[pool], &rest[..]].concat().join("/"));
            self.typed(&field, host);
            self.go(next);
        }
    }

    /// Steps a number or turns a flag, and says whether the field is of such a kind.
    pub(super) fn step(&mut self, place: Place, by: i32, host: &Host) -> bool {
        let word = self.word(place);
        let by = by * self.find(place.0).map_or(1, |field| field.stride);
        let start = self.find(place.0).and_then(|field| field.start).filter(|_| word.is_empty());
        let stepped = match self.find(place.0).map(|field| &field.kind) {
            _ if start.is_some() => start.unwrap_or(0).to_string(),
            Some(Kind::Flag) => (if is_yes(&word) { "no" } else { "yes" }).to_owned(),
            Some(Kind::Written(numerals)) => (numerals.write)(
                ((numerals.read)(&word).unwrap_or(0) + by).clamp(numerals.least, numerals.most),
            ),
            Some(Kind::Number(least, most) | Kind::Numbers(least, most)) => {
                let one = |number: &str| {
                    number
                        .trim()
                        .parse::<i32>()
                        .unwrap_or(0)
                        .saturating_add(by)
                        .clamp(*least, *most)
                        .to_string()
                };
                word.split([',', '/']).map(one).collect::<Vec<_>>().join(",")
            }
            _ => return false,
        };
        self.write(place, stepped, host);
        if place == self.focus {
            (self.typing, self.fresh) = (Typing::of(&self.word(place)), true);
        }
        true
    }
}
