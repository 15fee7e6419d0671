//! What keys, pastes and clicks do in a form.

use super::{Form, Place, Reply, is_written};
use crate::engine::call::Call;
use crate::engine::field::{Field, Kind};
use crate::engine::limits;
use crate::engine::reading::is_yes;
use crate::engine::refusal::{Refusal, RefusalKind};
use crate::engine::spec::Frame;
use crate::engine::text::fold;
use crate::engine::view::Advice;
use crate::host::Host;
use crate::tui::canvas::Target;
use crate::tui::input::Key;
use crate::tui::typing::Typing;

/// Faces typed without separators, one digit each, as a dice word.
fn faces(typed: &str, sides: u8) -> String {
    let pool = |pool: &str| match sides > 10 || pool.contains([',', ' ']) {
        true => pool.to_owned(),
        false => pool.chars().map(String::from).collect::<Vec<_>>().join(","),
    };
    typed.split('/').map(pool).collect::<Vec<_>>().join("/")
}

impl Form {
    pub fn press(&mut self, key: Key, host: &Host) -> Reply {
        let Some(field) = self.field().cloned() else {
            return if key == Key::Enter { self.submit(false) } else { Reply::Close };
        };
        if let Some(step) = self.spec.is_prompt.then(|| self.press_prompt(key, &field, host)).flatten() {
            return step;
        }
        let written = is_written(&field.kind);
        match key {
            Key::Char('!') if self.can_overrule() && (self.refused || !written) => return self.submit(true),
            // With nothing else to fill in, the Enter that ends a typed name also ends the form.
            Key::Enter if self.shown().count() == 1 && matches!(field.kind, Kind::One(_)) => {
                self.press_choice(key, &field, host);
                return self.submit(false);
            }
            _ if self.press_choice(key, &field, host) => {}
            Key::Esc => return Reply::Close,
            Key::Enter if self.take_noted(host) => self.advance(),
            Key::Enter => return self.enter(&field),
            Key::Ctrl('s') => return self.submit(false),
            Key::Ctrl('x') => {
                let words =
                    self.call.words.iter().take(usize::from(self.spec.is_private())).cloned().collect();
                *self =
                    Self::new(self.spec, Call { words, ..Call::named(self.spec.name) }, host, self.audience);
            }
            Key::Ctrl('t') => self.take_advice(host),
            Key::Ctrl('n') if !field.ideas.is_empty() => {
                let (at, taken) =
                    (field.ideas.iter().position(|idea| *idea == self.typing.text()), self.words(&field));
                let mut next =
                    field.ideas.iter().cycle().skip(at.map_or(0, |at| at + 1)).take(field.ideas.len());
                if let Some(idea) = next.find(|idea| !taken.contains(idea)) {
                    self.retype(idea, &field, host);
                }
            }
            Key::Tab => self.go(self.neighbour(1, |_, _| true)),
            Key::BackTab => self.go(self.neighbour(-1, |_, _| true)),
            Key::Down => self.wheel(None, 1),
            Key::Up => self.wheel(None, -1),
            Key::PageDown => self.top += 5,
            Key::PageUp => self.top = self.top.saturating_sub(5),
            _ if written => return self.press_text(key, &field, host),
            _ if self.press_figure(key, &field, host) => {}
            Key::Char(',') => return self.rejoin(),
            Key::Char(c) if self.press_hotkey(c, host) => {}
            Key::Char(c) if c.is_alphabetic() && !field.kind.choices().is_empty() => {
                self.type_ahead(c, &field, host)
            }
            _ => return Reply::Pass,
        }
        Reply::Stay
    }

    fn enter(&mut self, field: &Field) -> Reply {
        let is_here = |fault: &&Refusal| fault.kind == RefusalKind::Input && fault.field == Some(field.key);
        if self.reading.fault.as_ref().filter(is_here).is_some() {
            self.refused = true;
            return Reply::Stay;
        }
        let dice = self.dice().filter(|dice| {
            self.shown().take_while(|other| other.key != *dice).any(|other| other.key == field.key)
        });
        let sheet = self.spec.frame == Frame::Sheet;
        let returning = self.home.is_some() && self.dice().is_some() && is_written(&field.kind);
        if (sheet && self.places().last() != Some(&self.focus)) || returning || (dice.is_some() && !sheet) {
            self.advance();
            return Reply::Stay;
        }
        self.submit(false)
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

    /// The rest of an idea that starts as the typed text does.
    pub(super) fn ghost<'a>(&self, field: &'a Field) -> Option<&'a String> {
        let typed = fold(&self.typing.text());
        field
            .ideas
            .iter()
            .find(|idea| !typed.is_empty() && fold(idea).starts_with(&typed) && fold(idea) != typed)
    }

    fn retype(&mut self, text: &str, field: &Field, host: &Host) {
        self.typing = Typing::of(text);
        self.typed(field, host);
    }

    fn typed(&mut self, field: &Field, host: &Host) {
        let word = match field.kind {
            Kind::Dice(sides) => faces(&self.typing.text(), sides),
            _ => self.typing.text(),
        };
        self.fresh = false;
        if word != self.word(self.focus) {
            self.written |= is_written(&field.kind);
            self.write(self.focus, word, host);
        }
    }

    fn press_text(&mut self, key: Key, field: &Field, host: &Host) -> Reply {
        let listed = |c: char| {
            field
                .ideas
                .get((c.to_digit(10)? as usize).checked_sub(1)?)
                .filter(|_| matches!(field.kind, Kind::Document(_)))
        };
        if let Key::Char(c) = key
            && (self.typing.is_empty() || field.ideas.contains(&self.typing.text()))
            && let Some(idea) = listed(c)
        {
            self.retype(idea, field, host);
            return Reply::Stay;
        }
        match (key, self.ghost(field)) {
            (Key::Right, Some(idea)) if self.typing.is_at_end() => self.typing = Typing::of(idea),
            (Key::NewLine, _) if field.kind == Kind::Text => self.typing.area.insert_newline(),
            (Key::Ctrl('z'), _) if !self.fresh && self.typing.area.undo() => {}
            _ if self.typing.press(key) => {}
            _ => return Reply::Pass,
        }
        self.typed(field, host);
        Reply::Stay
    }

    /// Says whether the key was one for a number, dice or a flag.
    fn press_figure(&mut self, key: Key, field: &Field, host: &Host) -> bool {
        let (signed, separators) = match field.kind {
            Kind::Number(least, _) => (least < 0, ""),
            Kind::Numbers(least, _) => (least < 0, ",/ "),
            Kind::Written(numerals) => (false, if self.fresh { "" } else { numerals.letters }),
            Kind::Pair | Kind::Dice(_) => (false, ",/ "),
            Kind::Flag if matches!(key, Key::Char(' ') | Key::Left | Key::Right) => {
                return self.step(self.focus, 1, host);
            }
            _ => return false,
        };
        let dice = matches!(field.kind, Kind::Dice(_));
        match key {
            Key::Char(c)
                if c.is_ascii_digit() || (c == '-' && signed && (self.fresh || self.typing.is_empty())) =>
            {
                if self.fresh {
                    self.typing = Typing::default();
                }
                self.typing.press(key);
            }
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

    /// Steps a number or turns a flag, and says whether the field is of such a kind.
    fn step(&mut self, place: Place, by: i32, host: &Host) -> bool {
        let word = self.word(place);
        let by = by * self.find(place.0).map_or(1, |field| field.stride);
        let start = self.find(place.0).and_then(|field| field.start).filter(|_| word.is_empty());
        let stepped = match self.find(place.0).map(|field| &field.kind) {
            _ if start.is_some() => start.unwrap_or(0).to_string(),
            Some(Kind::Flag) => (if is_yes(&word) { "no" } else { "yes" }).to_owned(),
            Some(Kind::Written(numerals)) => {
                (numerals.write)(((numerals.read)(&word).unwrap_or(0) + by).clamp(0, limits::RATING))
            }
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

    fn press_hotkey(&mut self, c: char, host: &Host) -> bool {
        let owners = |c: char| {
            self.shown().filter(|field| field.hotkey == Some(c)).map(|field| field.key).collect::<Vec<_>>()
        };
        let (keys, by) = match owners(c) {
            keys if keys.is_empty() => (owners(c.to_ascii_lowercase()), -1),
            keys => (keys, 1),
        };
        let next = keys.iter().position(|key| *key == self.focus.0).map_or(0, |at| (at + 1) % keys.len());
        let Some(key) = keys.get(next).copied() else { return false };
        if c == '=' {
            self.go((key, 0));
        } else if !self.step((key, 0), by, host) {
            let home = self.home.unwrap_or(self.focus);
            let last = self.places().into_iter().rfind(|place| place.0 == key);
            self.go(last.unwrap_or((key, 0)));
            self.home = Some(home)
                .filter(|home| home.0 != key && !self.find(home.0).is_some_and(|field| field.subject));
        }
        true
    }

    pub fn paste(&mut self, text: &str, host: &Host) {
        let Some(field) = self.field().cloned() else { return };
        match field.kind {
            Kind::Flag => return,
            Kind::One(_) | Kind::Many(_) | Kind::Amounts(_) => {
                self.write(self.focus, text.trim().to_owned(), host);
                return self.call.set(field.key, self.reading.call.all(field.key));
            }
            Kind::Text | Kind::Document(_) => self.typing.paste(text),
            Kind::Name | Kind::Rated => self.typing.paste_line(text),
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
                self.go(self.places().get(row).copied().unwrap_or(self.focus));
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
            _ => self.go(self.neighbour(by, |field, nth| self.is_in_sight(field, nth))),
        }
    }
}
