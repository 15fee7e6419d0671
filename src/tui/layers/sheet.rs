//! The chosen character's whole sheet.

use super::{Areas, Context, Layer, Outcome, page};
use crate::tui::canvas::{Canvas, Hint, Target, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;

#[derive(Default)]
pub struct WholeSheet {
    /// The lines scrolled past.
    top: usize,
}

impl Layer for WholeSheet {
    fn press(&mut self, key: Key, context: Context, cursors: &mut Cursors) -> Outcome {
        match key {
            Key::Char(digit @ '1'..='9') => _ = cursors.choose_by_key(context.board, digit),
            Key::Left => cursors.choose_next(context.board, -1),
            Key::Right => cursors.choose_next(context.board, 1),
            _ => return page::press(key, &mut self.top, context.page),
        }
        self.top = 0;
        Outcome::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, cursors: &mut Cursors) {
        let sheet = cursors.member(context.board).map_or(&context.board.premise, |member| &member.sheet);
        page::draw(canvas, areas.body, sheet, &mut self.top);
    }

    fn hints(&self) -> Vec<Hint> {
        hints([(Key::Right, "next sheet"), (Key::PageDown, "scroll"), (Key::Esc, "close")])
    }

    fn wheel(&mut self, _: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        self.top = self.top.saturating_add_signed(by * page::NOTCH);
        true
    }
}
