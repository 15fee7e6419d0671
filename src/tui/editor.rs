//! The wrapping editor for narration and other long text.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;
use tui_textarea::{CursorMove, WrapMode};

use super::canvas::{self, Canvas, Hint, cells};
use super::form::Reply;
use super::input::Key;
use super::typing::Typing;
use crate::engine::call::Call;
use crate::engine::field::Field;
use crate::engine::spec::Spec;
use crate::engine::view::Tone;
use crate::layout;

#[derive(Clone)]
pub struct Editor {
    pub spec: Spec,
    field: Field,
    pub typing: Typing,
}

impl Editor {
    pub fn new(spec: Spec, field: Field, text: &str) -> Self {
        let mut typing = Typing::of(text);
        typing.area.set_wrap_mode(WrapMode::WordOrGlyph);
        typing.area.set_cursor_line_style(Style::new());
        // The terminal's own cursor marks the caret, since input methods anchor to it.
        typing.area.set_cursor_style(Style::new());
        Self { spec, field, typing }
    }

    pub fn press(&mut self, key: Key) -> Reply {
        let blank = self.typing.area.lines().iter().all(|line| line.trim().is_empty());
        match key {
            Key::Esc => return Reply::Close,
            Key::Enter if blank && self.field.required => return Reply::Close,
            Key::Enter | Key::Ctrl('s') => {
                return Reply::Submit(
                    Call::named(self.spec.name).with_word(self.field.key, self.typing.text()),
                );
            }
            Key::NewLine => self.typing.area.insert_newline(),
            Key::Up => self.typing.area.move_cursor(CursorMove::Up),
            Key::Down => self.typing.area.move_cursor(CursorMove::Down),
            Key::Ctrl('x') => {
                self.typing.area.select_all();
                self.typing.area.cut();
            }
            Key::Ctrl('z') if self.typing.area.undo() || !blank => {}
            Key::Ctrl('y') => _ = self.typing.area.redo(),
            _ if self.typing.press(key) => {}
            _ => return Reply::Pass,
        }
        Reply::Stay
    }

    pub fn hints(&self) -> Vec<Hint> {
        let undo = (Key::Ctrl('z'), "undo");
        canvas::hints([
            (Key::Enter, "write it"),
            (Key::NewLine, "new line"),
            undo,
            (Key::Ctrl('x'), "clear"),
            (Key::Esc, "keep for later"),
        ])
    }

    pub fn height(&self, area: Rect) -> u16 {
        let lines = self.typing.area.lines().iter().take(area.height.into());
        let wrapped =
            lines.map(|line| layout::wrap(&[Tone::Plain.span(line)], canvas::room(area)).len().max(1));
        cells(wrapped.sum::<usize>() + 3).clamp(4, (area.height * 2 / 3).max(4))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, masked: bool, narrator: Option<&str>) {
        let tone = if self.spec.is_gm_only() { Tone::Secret } else { Tone::Accent };
        let about = Some(self.field.gloss.as_str())
            .filter(|gloss| !gloss.is_empty())
            .or(narrator.filter(|_| !self.spec.is_gm_only()));
        let title = about
            .map_or_else(|| self.spec.title.to_owned(), |about| format!("{} · {about}", self.spec.title));
        let inner = canvas.framed(area, tone.span(title), Some(tone));
        if masked {
            // The dots show that keys arrive. They start over, so as not to tell the text's length.
            let typed = self.typing.text().chars().count();
            let dots = "•".repeat(if typed == 0 { 0 } else { (typed - 1) % 5 + 1 });
            let advice = Tone::Dim.span("Type on: it is hidden while veiled. Ctrl+G shows it. ");
            let strip = [advice, tone.span(dots)];
            let column = cells(layout::width(&strip)).min(inner.width.saturating_sub(1));
            canvas.cursor = Some(Position::new(inner.x + column, inner.y));
            return canvas.strip(inner, &strip);
        }
        self.typing.area.set_style(canvas.theme.ground());
        self.typing.area.render(inner, canvas.buffer);
        let (caret, (top, left)) = (self.typing.area.screen_cursor(), self.typing.area.scroll_offset());
        let column = cells(caret.col).saturating_sub(left).min(inner.width);
        canvas.cursor = Some(Position::new(inner.x + column, inner.y + cells(caret.row).saturating_sub(top)));
    }
}
