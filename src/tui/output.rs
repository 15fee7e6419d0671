//! The last step of every frame: sending its changed cells in a form that this terminal shows rightly.
//!
//! It is ratatui's backend with two changes. Colours are brought down to those that the terminal has, and no emoji can
//! shift the rest of its row.

use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::{Cell, CellWidth};
use ratatui::layout::{Position, Size};
use ratatui::style::Color;

use super::colours::{self, Depth};

/// It asks for the sign before it to be drawn as an emoji.
const AS_EMOJI: char = '\u{fe0f}';

type Placed = (u16, u16, Cell);

pub struct Output<W: Write> {
    backend: CrosstermBackend<W>,
    depth: Depth,
}

/// Terminals disagree on whether a sign that is made an emoji takes one cell or two. Its second cell is therefore
/// blanked first. The sign then comes out of order, so the cursor is placed afresh both before it and after it.
fn steadied<'a>(cells: impl Iterator<Item = (u16, u16, &'a Cell)>) -> Vec<Placed> {
    let (mut placed, mut covered) = (Vec::new(), None);
    for (x, y, cell) in cells {
        if covered == Some((x, y)) {
            continue;
        }
        if cell.symbol().contains(AS_EMOJI) && cell.cell_width() == 2 {
            let mut blank = cell.clone();
            blank.set_char(' ');
            placed.push((x + 1, y, blank));
            covered = Some((x + 1, y));
        }
        placed.push((x, y, cell.clone()));
    }
    placed
}

impl<W: Write> Output<W> {
    pub fn new(writer: W, depth: Depth) -> Self {
        Self { backend: CrosstermBackend::new(writer), depth }
    }

    fn send(&mut self, cells: &[Placed]) -> io::Result<()> {
        self.backend.draw(cells.iter().map(|(x, y, cell)| (*x, *y, cell)))
    }

    /// The backend names even the first sixteen colours in the notation for 256, so it is given cells without any.
    fn send_in_sixteen(&mut self, cells: &mut [Placed]) -> io::Result<()> {
        let codes = |(.., cell): &Placed| colours::sixteen(cell);
        for run in cells.chunk_by_mut(|one, next| codes(one) == codes(next)) {
            let (ink, ground) = codes(&run[0]);
            write!(self.backend, "\x1b[{ink};{ground}m")?;
            for (.., cell) in run.iter_mut() {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            self.send(run)?;
        }
        Ok(())
    }
}

impl<W: Write> Backend for Output<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        let mut cells = steadied(content);
        match self.depth {
            Depth::Sixteen => self.send_in_sixteen(&mut cells),
            Depth::Indexed => {
                for (.., cell) in &mut cells {
                    (cell.fg, cell.bg) = (colours::indexed(cell.fg), colours::indexed(cell.bg));
                }
                self.send(&cells)
            }
            Depth::Full => self.send(&cells),
        }
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.backend.hide_cursor()
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.backend.show_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.backend.get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.backend.set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.backend.clear()
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.backend.clear_region(region)
    }

    fn size(&self) -> io::Result<Size> {
        self.backend.size()
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.backend.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        Backend::flush(&mut self.backend)
    }
}
