//! A link as a QR code, drawn in half blocks.

use qrcode::{Color as Module, EcLevel, QrCode};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::canvas::{self, Canvas, cells};

/// The light modules around the code. The standard asks for four, which an 80×24 terminal has no room for.
const MARGIN: usize = 2;

pub struct Code(QrCode);

impl Code {
    pub fn of(link: &str) -> Option<Self> {
        QrCode::with_error_correction_level(link, EcLevel::L).ok().map(Self)
    }

    /// Its cells across and down, where each module is `scale` cells wide.
    pub fn size(&self, scale: usize) -> (u16, u16) {
        let side = (self.0.width() + 2 * MARGIN) * scale;
        (cells(side), cells(side.div_ceil(2)))
    }

    /// Draws it in the middle of `area`, as large as fits. Says whether it fits at all.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> bool {
        let fits = |scale: &usize| self.size(*scale).0 <= area.width && self.size(*scale).1 <= area.height;
        let Some(scale) = (1..=4).rev().find(fits) else { return false };
        let is_dark = |x: usize, y: usize| {
            let inside = |at: usize| (at / scale).checked_sub(MARGIN).filter(|at| *at < self.0.width());
            inside(x).zip(inside(y)).is_some_and(|module| self.0[module] == Module::Dark)
        };
        let (width, height) = self.size(scale);
        let own = canvas::centred(area, width, height);
        // Cameras need dark on light, whatever the theme.
        let style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(231));
        for cell in own.positions() {
            let (x, y) = (usize::from(cell.x - own.x), usize::from(cell.y - own.y) * 2);
            let block = [" ", "▄", "▀", "█"][usize::from(is_dark(x, y)) * 2 + usize::from(is_dark(x, y + 1))];
            canvas.buffer[cell].reset();
            canvas.buffer[cell].set_symbol(block).set_style(style);
        }
        true
    }
}
