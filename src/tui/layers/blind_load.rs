//! Loads something prepared while the veil is down. It shows neither the notebook nor what is typed.

use super::{Areas, Context, Layer, Outcome, Request};
use crate::engine::call::Call;
use crate::engine::shell::pages;
use crate::engine::view::Tone;
use crate::tui::canvas::{Canvas, Hint, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::keyboard::Role;
use crate::tui::typing::Typing;

#[derive(Default)]
pub struct BlindLoad(Typing);

impl Layer for BlindLoad {
    fn press(&mut self, key: Key, _: Context, _: &mut Cursors) -> Outcome {
        match key {
            Key::Esc => Outcome::Close,
            Key::Enter if self.0.text().trim().is_empty() => Outcome::Close,
            Key::Enter => Outcome::Finish(Request::Act(
                Call::to(pages::LOAD).with_word(pages::PAGE.key(), self.0.text()),
            )),
            _ => {
                self.0.press(key);
                Outcome::Stay
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        let advice = Tone::Dim.span("its number in the notebook, or a word of its name. It is not shown. ");
        let sign = Tone::Accent.span(if self.0.is_empty() { "" } else { "•" });
        canvas.strip(areas.foot, &[Tone::Accent.span(" Load: "), advice, sign]);
    }

    fn hints(&self) -> Vec<Hint> {
        hints([(Key::Enter, "load it"), (Key::Ctrl('g'), "lift the veil for the list"), (Key::Esc, "close")])
    }

    fn paste(&mut self, text: &str, _: Context, _: &mut Cursors) -> Outcome {
        self.0.paste_line(text);
        Outcome::Stay
    }

    fn role(&self) -> Role {
        if self.0.text().contains(char::is_alphabetic) { Role::Text } else { Role::Choice }
    }

    fn takes_foot(&self) -> bool {
        true
    }

    fn awaited(&self) -> Option<Call> {
        Some(Call::to(pages::LOAD))
    }
}
