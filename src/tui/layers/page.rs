//! A panel to read, laid over the dashboard.

use ratatui::layout::Rect;

use super::{Areas, Context, Layer, Outcome};
use crate::engine::view::Panel;
use crate::layout::{self, Strip};
use crate::tui::canvas::{self, Canvas, Hint, Target, cells, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;

/// The most cells that a page takes.
const WIDTH: u16 = 100;
/// The lines that one notch of the wheel scrolls.
pub const NOTCH: isize = 3;

pub struct Page {
    panel: Panel,
    /// The lines scrolled past.
    top: usize,
    /// Esc goes back to a menu.
    over_menu: bool,
}

impl Page {
    pub fn new(panel: Panel) -> Self {
        Self { panel, top: 0, over_menu: false }
    }

    pub fn over_menu(panel: Panel) -> Self {
        Self { over_menu: true, ..Self::new(panel) }
    }
}

/// What a key does to any layer that is only read. One that means nothing there closes it and works at once, so a
/// key can be read from the help and pressed.
pub fn press(key: Key, top: &mut usize, page: usize) -> Outcome {
    match (key, key.stride(page)) {
        (Key::Esc, _) => Outcome::Back,
        (_, Some(by)) => {
            *top = top.saturating_add_signed(by);
            Outcome::Stay
        }
        (Key::Enter | Key::Char('q' | 'z' | '?' | '0'), _) => Outcome::Close,
        _ => Outcome::Pass,
    }
}

/// A click beside a page closes it.
pub fn click(target: Option<Target>) -> Outcome {
    if target.is_some() { Outcome::Stay } else { Outcome::Close }
}

/// Draws a panel in the middle of `body`, no larger than it needs.
pub fn draw(canvas: &mut Canvas, body: Rect, panel: &Panel, top: &mut usize) {
    let strips = layout::lay(&panel.rows, canvas::room(canvas::overlay(body, WIDTH, 1)));
    draw_lines(canvas, canvas::overlay(body, WIDTH, cells(strips.len() + 2)), &panel.title, &strips, top);
}

pub fn draw_lines(canvas: &mut Canvas, area: Rect, title: &str, strips: &[Strip], top: &mut usize) {
    canvas.cover();
    canvas.clear(area);
    canvas.target(area, Target::Detail);
    let inner = canvas.pane(area, title, true);
    canvas.scrolled(inner, strips, top);
}

impl Layer for Page {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        press(key, &mut self.top, context.page)
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        draw(canvas, areas.body, &self.panel, &mut self.top);
    }

    fn hints(&self) -> Vec<Hint> {
        match self.over_menu {
            true => hints([(Key::PageDown, "scroll"), (Key::Enter, "close"), (Key::Esc, "back")]),
            false => hints([(Key::PageDown, "scroll"), (Key::Esc, "close")]),
        }
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        click(target)
    }

    fn wheel(&mut self, _: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        self.top = self.top.saturating_add_signed(by * NOTCH);
        true
    }
}
