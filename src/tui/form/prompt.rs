//! The form of a game's pending question, whose answer is one key.

use super::{Form, Reply};
use crate::engine::field::Field;
use crate::host::Host;
use crate::tui::input::Key;

impl Form {
    /// What a key does, unless it is the same as in any form. Letters are left to the dashboard.
    pub(super) fn press_prompt(&mut self, key: Key, field: &Field, host: &Host) -> Option<Reply> {
        let choosing = !field.kind.choices().is_empty();
        Some(match key {
            // No option's number starts with 0, so it is left to the dashboard.
            Key::Char('0') if choosing && self.typing.is_empty() => Reply::Pass,
            Key::Char(c) if c.is_ascii_digit() && choosing => {
                self.type_ahead(c, field, host);
                if std::mem::take(&mut self.picked) { self.submit(false) } else { Reply::Stay }
            }
            Key::Up | Key::Down if choosing => {
                self.cycle(if key == Key::Up { -1 } else { 1 }, field, host);
                Reply::Stay
            }
            Key::Char('0'..='9' | '!') | Key::Left | Key::Right | Key::Backspace | Key::Enter | Key::Esc => {
                return None;
            }
            Key::Char(' ' | ',') | Key::Ctrl('u') if !choosing && !self.typing.is_empty() => return None,
            _ => Reply::Pass,
        })
    }

    /// The answer that a click has just given.
    pub fn clicked_answer(&mut self) -> Reply {
        if self.spec.is_prompt && std::mem::take(&mut self.picked) { self.submit(false) } else { Reply::Stay }
    }
}
