//! The line that narrows the log as it is typed.

use super::{Areas, Context, Layer, Outcome};
use crate::tui::canvas::{Canvas, Hint, Pane, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::log::Log;
use crate::tui::typing::Typing;

pub struct Search(pub Typing);

impl Search {
    fn narrow(&self, context: Context, cursors: &mut Cursors) -> Outcome {
        cursors.log.search(&self.0.text(), context.host.campaign().history(), context.audience);
        Outcome::Stay
    }
}

impl Layer for Search {
    fn press(&mut self, key: Key, context: Context, cursors: &mut Cursors) -> Outcome {
        match key {
            Key::Esc => cursors.log = Log::default(),
            Key::Enter | Key::Up | Key::Down | Key::PageUp => cursors.pane = Pane::Log,
            _ => {
                self.0.press(key);
                return self.narrow(context, cursors);
            }
        }
        Outcome::Close
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        self.0.draw(canvas, areas.foot, " Search: ");
    }

    fn hints(&self) -> Vec<Hint> {
        hints([(Key::Enter, "go through them"), (Key::Esc, "show all")])
    }

    fn paste(&mut self, text: &str, context: Context, cursors: &mut Cursors) -> Outcome {
        self.0.paste_line(text);
        self.narrow(context, cursors)
    }

    fn takes_foot(&self) -> bool {
        true
    }
}
