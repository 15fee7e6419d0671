//! The form of a brisk command: a question, whose answer is one key.

use super::{Form, Step};
use crate::engine::field::Field;
use crate::session::Session;
use crate::tui::input::Key;

impl Form {
    /// What a key does, unless it is the same as in any form. Letters are left to the dashboard.
    pub(super) fn press_brisk(&mut self, key: Key, field: &Field, session: &Session) -> Option<Step> {
        let choosing = !field.kind.choices().is_empty();
        Some(match key {
            // No option's number starts with 0, so it is left to the dashboard.
            Key::Char('0') if choosing && self.typing.is_empty() => Step::Pass,
            Key::Char(c) if c.is_ascii_digit() && choosing => {
                self.type_ahead(c, field, session);
                if std::mem::take(&mut self.picked) { self.submit(false) } else { Step::Stay }
            }
            Key::Up | Key::Down if choosing => {
                self.cycle(if key == Key::Up { -1 } else { 1 }, field, session);
                Step::Stay
            }
            Key::Char('0'..='9' | '!') | Key::Left | Key::Right | Key::Backspace | Key::Enter | Key::Esc => {
                return None;
            }
            Key::Char(' ' | ',') | Key::Ctrl('u') if !choosing && !self.typing.is_empty() => return None,
            _ => Step::Pass,
        })
    }

    /// The answer that a click has just given.
    pub fn clicked_answer(&mut self) -> Step {
        if self.spec.brisk && std::mem::take(&mut self.picked) { self.submit(false) } else { Step::Stay }
    }
}
