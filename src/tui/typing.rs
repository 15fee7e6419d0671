//! Text that is being typed.

use ratatui::layout::{Position, Rect};
use tui_textarea::{CursorMove, TextArea};
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::{Canvas, beside, cells};
use super::input::Key;
use crate::engine::limits;
use crate::engine::view::Tone;
use crate::layout::text_width;

/// The keys that can be undone, which is more than the longest text has.
const UNDO: usize = 2 * limits::TEXT;

#[derive(Clone)]
pub struct Typing {
    pub area: TextArea<'static>,
}

impl Default for Typing {
    fn default() -> Self {
        Self::of("")
    }
}

impl Typing {
    pub fn of(text: &str) -> Self {
        let mut area = TextArea::from(text.split('\n'));
        area.set_max_histories(UNDO);
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        Self { area }
    }

    pub fn text(&self) -> String {
        self.area.lines().join("\n")
    }

    pub fn is_empty(&self) -> bool {
        self.area.is_empty()
    }

    /// The cursor's line, cut at the cursor.
    fn around(&self) -> (&str, &str) {
        let cursor = self.area.cursor();
        let line = &self.area.lines()[cursor.0];
        line.split_at(line.char_indices().nth(cursor.1).map_or(line.len(), |(at, _)| at))
    }

    pub fn is_at_end(&self) -> bool {
        self.area.cursor().0 + 1 == self.area.lines().len() && self.around().1.is_empty()
    }

    /// Says whether the key is one for editing a line. An accented letter or an emoji is one step.
    pub fn press(&mut self, key: Key) -> bool {
        let (before, after) = self.around();
        let chars = |grapheme: Option<&str>| grapheme.map_or(1, |grapheme| grapheme.chars().count());
        let (back, forth) = (chars(before.graphemes(true).next_back()), chars(after.graphemes(true).next()));
        let area = &mut self.area;
        match key {
            Key::Char(c) => area.insert_char(c),
            Key::Backspace => (0..back).for_each(|_| _ = area.delete_char()),
            Key::Delete => (0..forth).for_each(|_| _ = area.delete_next_char()),
            Key::Left => (0..back).for_each(|_| area.move_cursor(CursorMove::Back)),
            Key::Right => (0..forth).for_each(|_| area.move_cursor(CursorMove::Forward)),
            Key::WordLeft => area.move_cursor(CursorMove::WordBack),
            Key::WordRight => area.move_cursor(CursorMove::WordForward),
            Key::Home | Key::Ctrl('a') => area.move_cursor(CursorMove::Head),
            Key::End | Key::Ctrl('e') => area.move_cursor(CursorMove::End),
            Key::Ctrl('w') => _ = area.delete_word(),
            Key::Ctrl('u') => _ = area.delete_line_by_head(),
            Key::Ctrl('k') => _ = area.delete_line_by_end(),
            _ => return false,
        }
        true
    }

    /// Moves to the next or the previous paragraph, and says whether there is one.
    pub fn step(&mut self, is_down: bool) -> bool {
        let before = self.area.cursor().0;
        self.area.move_cursor(if is_down { CursorMove::Down } else { CursorMove::Up });
        self.area.cursor().0 != before
    }

    pub fn paste(&mut self, text: &str) {
        self.area.insert_str(text);
    }

    /// Pastes into a field of one line.
    pub fn paste_line(&mut self, text: &str) {
        self.paste(&text.trim_end_matches('\n').replace('\n', " "));
    }

    /// The text in lines of at most `room` cells, and the cursor's line and column.
    pub fn fold(&self, room: usize) -> (Vec<String>, (usize, usize)) {
        let (mut lines, mut cursor) = (Vec::new(), (0, 0));
        let (row, before) = (self.area.cursor().0, self.around().0.len());
        for (place, line) in self.area.lines().iter().enumerate() {
            let (mut current, mut used) = (String::new(), 0);
            let end = (place == row && before == line.len()).then_some((before, " "));
            for (at, grapheme) in line.grapheme_indices(true).chain(end) {
                // A word goes to the next line whole, with the space after it, unless no line could hold it.
                let begins_word = grapheme != " " && line[..at].ends_with(' ');
                let word =
                    begins_word.then(|| text_width(line[at..].split(' ').next().unwrap_or_default()) + 1);
                if used > 0 && used + word.filter(|word| *word <= room).unwrap_or(text_width(grapheme)) > room
                {
                    lines.push(std::mem::take(&mut current));
                    used = 0;
                }
                if place == row && at <= before {
                    cursor = (lines.len(), used);
                }
                current.push_str(if at < line.len() { grapheme } else { "" });
                used += text_width(grapheme);
            }
            lines.push(current);
        }
        (lines, cursor)
    }

    /// Draws the part around the cursor on one line, after `prompt`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, prompt: &str) {
        let (label, area) = beside(area, cells(text_width(prompt)));
        canvas.strip(label, &[Tone::Accent.span(prompt)]);
        let ((before, after), mut used) = (self.around(), 0);
        let fits = |(_, grapheme): &(usize, &str)| {
            used += text_width(grapheme);
            used < area.width.into()
        };
        let start =
            before.grapheme_indices(true).rev().take_while(fits).last().map_or(before.len(), |(at, _)| at);
        canvas.strip(area, &[Tone::Strong.span(&before[start..]), Tone::Strong.span(after)]);
        canvas.cursor = Some(Position::new(area.x + cells(text_width(&before[start..])), area.y));
    }
}
