//! Drawing one of a slot's pictures: in the terminal's own graphics if it has any, and otherwise in half blocks.

use std::io;
use std::path::Path;

use crossterm::{execute, terminal};
use image::imageops::FilterType;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;
use ratatui_image::picker::Picker;
use ratatui_image::picker::cap_parser::QueryStdioOptions;
use ratatui_image::protocol::Protocol;
use ratatui_image::{Image, Resize};

use super::canvas::{self, Canvas};
use crate::engine::view::Tone;
use crate::layout;
use crate::store::pictures;

/// The milliseconds that a terminal has to say what graphics it can draw.
const PATIENCE: i32 = 300;

#[derive(Default)]
pub struct Easel {
    graphics: Option<Picker>,
    /// The last picture's name and the room that it was fitted to, since fitting is too slow for every frame.
    fitted: Option<(String, Size, Protocol)>,
}

impl Easel {
    /// Asks the terminal what it can draw. Nothing else may be reading its input yet.
    pub fn ask_terminal(&mut self) {
        let options = QueryStdioOptions { timeout_ms: PATIENCE, ..QueryStdioOptions::default() };
        self.graphics = Picker::from_query_stdio_with_options(options).ok();
        // A terminal that does not understand the question prints it.
        let _ = execute!(io::stdout(), terminal::Clear(terminal::ClearType::All));
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, slot: &Path, name: &str) {
        let room = area.as_size();
        let kept = self.fitted.take().filter(|(old, old_room, _)| old == name && *old_room == room);
        self.fitted = kept.or_else(|| {
            let pixels = pictures::pixels(slot, name).filter(|_| !area.is_empty())?;
            let graphics = self.graphics.get_or_insert_with(Picker::halfblocks);
            let fitted = graphics.new_protocol(pixels, room, Resize::Scale(Some(FilterType::Triangle)));
            Some((name.to_owned(), room, fitted.ok()?))
        });
        match &self.fitted {
            Some((.., picture)) => {
                let size = picture.size();
                Image::new(picture).render(canvas::centred(area, size.width, size.height), canvas.buffer);
            }
            None => {
                let words = layout::lay(&[Tone::Dim.centred("The picture is missing.")], area.width.into());
                canvas.strips(canvas::centred(area, area.width, 1), &words);
            }
        }
    }
}
