//! One entry from each table of inspiration.

use super::{Areas, Context, Layer, Outcome, Request, page};
use crate::engine::call::Call;
use crate::engine::shell::narration;
use crate::engine::view::{Labelled, Panel, Tone};
use crate::tui::canvas::{Canvas, Hint, Target, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::shortcuts::Shortcut;

/// Each idea is labelled with the title of its table.
pub struct Ideas(pub Vec<Labelled>);

impl Layer for Ideas {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        match key {
            Key::Char('i' | ' ') => Outcome::Finish(Request::Perform(Shortcut::Inspire)),
            Key::Char(digit @ '1'..='9') => {
                self.0.get(digit as usize - '1' as usize).map_or(Outcome::Stay, |idea| {
                    Outcome::Finish(Request::Open(Call::to(narration::SAY).with(narration::TEXT, &idea.text)))
                })
            }
            _ => page::press(key, &mut 0, context.page),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        let row = |(number, idea): (usize, &Labelled)| {
            Tone::Strong.item(format!("{number} {}", idea.label), &idea.text)
        };
        let panel = Panel { title: "Inspiration".to_owned(), rows: (1..).zip(&self.0).map(row).collect() };
        page::draw(canvas, areas.body, &panel, &mut 0);
    }

    fn hints(&self) -> Vec<Hint> {
        hints([(Key::Char('i'), "others"), (Key::Char('1'), "to 9 narrate it"), (Key::Esc, "close")])
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        page::click(target)
    }
}
