//! Which part of a form gets each key, paste and click.

use super::{Form, Reply, is_dice, is_written};
use crate::engine::call::Call;
use crate::engine::field::{Field, Kind};
use crate::engine::view::Advice;
use crate::host::Host;
use crate::tui::canvas::Target;
use crate::tui::input::Key;
use crate::tui::keyboard::Role;
use crate::tui::typing::Typing;

/// After this key, a letter is a field's hotkey even where it would have been text.
pub(super) const PREFIX: Key = Key::Ctrl('o');

impl Form {
    pub fn press(&mut self, key: Key, host: &Host) -> Reply {
        if !self.spec.is_prompt {
            self.end_number_before(key, host);
        }
        let Some(field) = self.field().cloned() else {
            return if key == Key::Enter { self.submit(false) } else { Reply::Close };
        };
        if let Some(step) = self.spec.is_prompt.then(|| self.press_prompt(key, &field, host)).flatten() {
            return step;
        }
        let (written, prefixed) = (is_written(&field.kind), std::mem::take(&mut self.prefixed));
        match key {
            Key::Char(c) if prefixed && self.press_hotkey(c, host) => {}
            Key::Esc | PREFIX if prefixed => {}
            PREFIX => self.prefixed = true,
            Key::Char('!') if self.can_overrule() && (self.refused || !written) => return self.submit(true),
            Key::Enter => return self.enter(&field, host),
            Key::Char(c) if self.begins_prose(c) => self.write_prose(&c.to_string(), host),
            _ if self.press_choice(key, &field, host) => {}
            Key::Esc => return Reply::Close,
            Key::Ctrl('s') => return self.submit(false),
            Key::Ctrl('x') => {
                let words =
                    self.call.words.iter().take(usize::from(self.spec.is_private())).cloned().collect();
                *self =
                    Self::new(self.spec, Call { words, ..Call::named(self.spec.name) }, host, self.audience);
            }
            Key::Ctrl('t') => self.take_advice(host),
            Key::Ctrl('n') if !field.ideas.is_empty() => self.next_idea(&field, host),
            Key::Tab | Key::BackTab => {
                self.complete_name(&field, host);
                self.visit(self.neighbour(if key == Key::Tab { 1 } else { -1 }, |_, _| true));
            }
            Key::Down | Key::Up if field.kind == Kind::Text && self.typing.step(key == Key::Down) => {}
            Key::Down | Key::Up => {
                self.complete_name(&field, host);
                self.wheel(None, if key == Key::Down { 1 } else { -1 });
            }
            Key::PageDown => self.top += 5,
            Key::PageUp => self.top = self.top.saturating_sub(5),
            _ if written => return self.press_text(key, &field, host),
            _ if self.press_figure(key, &field, host) => {}
            Key::Char(',') => return self.rejoin(),
            // The h of 2h15 must not step the hours.
            Key::Char(c)
                if c != '='
                    && field.hotkey == Some(c.to_ascii_lowercase())
                    && self.keep_stray(c, &field, host) => {}
            Key::Char(c) if self.press_hotkey(c, host) => {}
            Key::Char(c) if c.is_alphabetic() && !field.kind.choices().is_empty() => {
                self.type_ahead(c, &field, host)
            }
            Key::Char(c) if self.keep_stray(c, &field, host) => {}
            _ => return Reply::Pass,
        }
        Reply::Stay
    }

    /// What a character would be here, which decides whether it is read as another keyboard's.
    pub fn role(&self, c: char) -> Role {
        let Some(field) = self.field().filter(|_| !self.prefixed && !self.spec.is_prompt) else {
            return Role::Shortcut;
        };
        let is_sign = match field.kind {
            Kind::Number(least, _) | Kind::Numbers(least, _) => least < 0 && self.fresh,
            Kind::Written(numerals) => numerals.least < 0 && self.fresh,
            _ => field.kind == Kind::FreeDice,
        };
        let steps = matches!(field.kind, Kind::Number(..) | Kind::Numbers(..) | Kind::Written(_));
        match c {
            _ if is_written(&field.kind) || self.is_spelling() => Role::Text,
            '-' if is_sign => Role::Text,
            '-' if steps => Role::Either,
            _ if self.begins_prose(c) && field.kind == Kind::Flag => Role::Text,
            _ if self.begins_prose(c) => Role::Either,
            _ if self.takes_letters() => Role::Choice,
            _ => Role::Shortcut,
        }
    }

    fn take_advice(&mut self, host: &Host) {
        for Advice { key, word } in self.preview.iter().flat_map(|preview| &preview.advice) {
            self.call.set(key, vec![word.clone()]);
        }
        self.reopen(host, self.audience);
        self.go(self.focus);
    }

    /// A comma after the first of several subjects goes back for the next.
    fn rejoin(&mut self) -> Reply {
        let Some(key) = self
            .shown()
            .find(|field| field.subject && matches!(field.kind, Kind::Many(_)))
            .map(|field| field.key)
        else {
            return Reply::Pass;
        };
        self.go((key, 0));
        self.joining = true;
        Reply::Stay
    }

    /// Whether a letter would now step or open the field that shows it.
    pub(super) fn has_live_hotkeys(&self) -> bool {
        let is_text = self.field().is_some_and(|field| is_written(&field.kind));
        self.prefixed || !(is_text || self.takes_letters() || self.prose().is_some())
    }

    fn press_hotkey(&mut self, c: char, host: &Host) -> bool {
        let owners = |c: char| self.shown().filter(|field| field.hotkey == Some(c)).collect::<Vec<&Field>>();
        let (fields, by) = match owners(c) {
            fields if fields.is_empty() => (owners(c.to_ascii_lowercase()), -1),
            fields => (fields, 1),
        };
        // Where two sides share a key, it goes to the count that replaces these dice, or else to the next side's.
        let next = fields.iter().position(|field| field.rival == Some(self.focus.0)).or_else(|| {
            Some((fields.iter().position(|field| field.key == self.focus.0)? + 1) % fields.len())
        });
        let Some(key) = fields.get(next.unwrap_or(0)).map(|field| field.key) else { return false };
        if c == '=' {
            self.go((key, 0));
        } else if !self.step((key, 0), by, host) {
            let home = self.home.unwrap_or(self.focus);
            let last = self.places().into_iter().rfind(|place| place.0 == key);
            self.visit(last.unwrap_or((key, 0)));
            self.home = Some(home)
                .filter(|home| home.0 != key && !self.find(home.0).is_some_and(|field| field.subject));
        }
        true
    }

    pub fn paste(&mut self, text: &str, host: &Host) {
        let Some(field) = self.field().cloned() else { return };
        match field.kind {
            _ if text.trim_start().starts_with(|c| self.begins_prose(c)) => {
                return self.write_prose(text, host);
            }
            Kind::Flag => return,
            Kind::One(_) | Kind::Many(_) | Kind::Amounts(_) => {
                self.write(self.focus, text.trim().to_owned(), host);
                return self.call.set(field.key, self.reading.call.all(field.key));
            }
            Kind::Text | Kind::Document(_) => self.typing.paste(text),
            Kind::Name | Kind::Rated => self.typing.paste_line(text),
            _ if is_dice(&field.kind) => return self.paste_dice(text, host),
            _ => self.typing = Typing::of(&text.trim().replace('\n', " ")),
        }
        self.typed(&field, host);
    }

    pub fn click(&mut self, target: Target, host: &Host) {
        match target {
            Target::Choice(place) => match self.field().filter(|field| is_written(&field.kind)).cloned() {
                Some(field) => self.retype(field.ideas.get(place).map_or("", |idea| idea), &field, host),
                None => self.choose(place, host),
            },
            Target::Item(row) => {
                self.visit(self.places().get(row).copied().unwrap_or(self.focus));
                if self.field().is_some_and(|field| field.kind == Kind::Flag) {
                    self.step(self.focus, 1, host);
                }
            }
            _ => {}
        }
    }

    pub fn wheel(&mut self, target: Option<Target>, by: isize) {
        match target {
            Some(Target::Detail) => self.top = self.top.saturating_add_signed(by * 3),
            _ => self.visit(self.neighbour(by, |field, nth| self.is_in_sight(field, nth))),
        }
    }
}
