//! Keys in a field of text, and how a sentence finds that field from anywhere in the form.

use super::figures::faces;
use super::{Form, Reply, is_written};
use crate::engine::field::{Field, Kind};
use crate::engine::names;
use crate::engine::shell::narration;
use crate::engine::text::fold;
use crate::host::Host;
use crate::tui::burst::Receiver;
use crate::tui::input::Key;
use crate::tui::typing::Typing;

impl Form {
    /// The field for the story's own words, if the command invites any.
    pub(super) fn prose(&self) -> Option<&Field> {
        self.find(narration::TEXT.key()).filter(|field| field.kind.is_text() && !self.spec.is_prompt)
    }

    /// What would become of the key, and of those that arrived with it.
    pub fn receiver(&self, key: Key) -> Receiver {
        match (self.field().filter(|field| is_written(&field.kind)), key) {
            _ if self.prefixed => Receiver::Keys { begins_text: true },
            (Some(field), _) if field.kind == Kind::Text || field.is(narration::TEXT) => Receiver::Prose,
            (Some(_), _) => Receiver::Line,
            (None, Key::Char(c)) if self.begins_prose(c) && c.is_ascii_alphabetic() => Receiver::Prose,
            // A choice's name may have three words.
            (None, _) => Receiver::Keys { begins_text: self.takes_letters() },
        }
    }

    /// Whether a sentence could start with `c`, and the focused field has no use for it.
    pub(super) fn begins_prose(&self, c: char) -> bool {
        let is_free = |field: &Field| match field.kind {
            Kind::Flag => c.is_ascii_digit() || starts_sentence(c),
            Kind::Written(numerals) if !self.fresh && numerals.letters.contains(c) => false,
            _ if self.is_spelling() || (self.takes_letters() && (c.is_alphabetic() || field.subject)) => {
                false
            }
            _ => !is_written(&field.kind) && starts_sentence(c),
        };
        self.prose().is_some() && self.field().is_some_and(is_free)
    }

    pub(super) fn write_prose(&mut self, text: &str, host: &Host) {
        let Some(field) = self.prose().cloned() else { return };
        self.go((field.key, 0));
        if self.typing.text().ends_with(|c: char| !c.is_whitespace()) {
            self.typing.press(Key::Char(' '));
        }
        self.paste(text, host);
    }

    /// The idea that the typed text is the start of, or else the start of one of its words.
    pub(super) fn ghost<'a>(&self, field: &'a Field) -> Option<&'a String> {
        let typed = fold(&self.typing.text());
        let mut ideas = field.ideas.iter().filter(|idea| !typed.is_empty() && fold(idea) != typed);
        let within = format!(" {typed}");
        let is_name = field.kind == Kind::Name && !field.ideas.iter().any(|idea| fold(idea) == typed);
        (ideas.clone().find(|idea| fold(idea).starts_with(&typed)))
            .or_else(|| ideas.find(|idea| is_name && fold(idea).contains(&within)))
    }

    /// The known name of which one word has been typed.
    pub(super) fn whole_name<'a>(&self, field: &'a Field) -> Option<&'a String> {
        let typed = self.typing.text();
        names::called_in_part(typed.trim(), &field.ideas, |idea| idea)
            .filter(|name| field.names_one && **name != typed)
    }

    pub(super) fn complete_name(&mut self, field: &Field, host: &Host) {
        if let Some(name) = self.whole_name(field) {
            self.retype(name, field, host);
        }
    }

    pub(super) fn next_idea(&mut self, field: &Field, host: &Host) {
        let (at, taken) =
            (field.ideas.iter().position(|idea| *idea == self.typing.text()), self.words(field));
        let mut next = field.ideas.iter().cycle().skip(at.map_or(0, |at| at + 1)).take(field.ideas.len());
        if let Some(idea) = next.find(|idea| !taken.contains(idea)) {
            self.retype(idea, field, host);
        }
    }

    pub(super) fn retype(&mut self, text: &str, field: &Field, host: &Host) {
        self.typing = Typing::of(text);
        self.typed(field, host);
    }

    pub(super) fn typed(&mut self, field: &Field, host: &Host) {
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

    pub(super) fn press_text(&mut self, key: Key, field: &Field, host: &Host) -> Reply {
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
}

fn starts_sentence(c: char) -> bool {
    c.is_alphabetic() || !c.is_ascii() || "\"'(".contains(c)
}
