//! The stage's atlas over the whole dashboard.

use super::{Areas, Context, Layer, Outcome};
use crate::tui::atlas;
use crate::tui::canvas::{Canvas, Hint, Target, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::shortcuts::Shortcut;

#[derive(Default)]
pub struct WholeAtlas {
    /// The steps north and east by which the close view has been moved.
    pan: (i32, i32),
}

impl Layer for WholeAtlas {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        match key {
            Key::Up => self.pan.0 += 1,
            Key::Down => self.pan.0 -= 1,
            Key::Right => self.pan.1 += 1,
            Key::Left => self.pan.1 -= 1,
            Key::Home => self.pan = (0, 0),
            Key::Esc | Key::Enter | Key::Char('q') => return Outcome::Close,
            _ if context.keymap.shortcut(key) == Some(Shortcut::Atlas) => return Outcome::Close,
            _ => return Outcome::Pass,
        }
        Outcome::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, _: &mut Cursors) {
        if let Some(atlas) = context.board.stage.as_ref().and_then(|stage| stage.atlas()) {
            canvas.cover();
            atlas::draw_whole(canvas, areas.body, atlas, self.pan);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        hints([
            (Key::Right, "west, east"),
            (Key::Up, "north, south"),
            (Key::Home, "back to the knight"),
            (Key::Esc, "close"),
        ])
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        if matches!(target, Some(Target::Place(_))) { Outcome::Pass } else { Outcome::Stay }
    }
}
