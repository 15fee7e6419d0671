//! Stands in for a secret command's form until the veil is lifted. It swallows keys and pastes, so that words which
//! were meant for the form are neither shown nor run as commands.

use super::{Areas, Context, Layer, Outcome, page};
use crate::engine::call::Call;
use crate::engine::view::{Panel, Tone};
use crate::tui::canvas::{Canvas, Hint, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;

pub struct VeilNeeded(pub Call);

impl Layer for VeilNeeded {
    fn press(&mut self, key: Key, _: Context, _: &mut Cursors) -> Outcome {
        if matches!(key, Key::Esc | Key::Enter) { Outcome::Close } else { Outcome::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, _: &mut Cursors) {
        let title = context.host.campaign().spec(&self.0.verb).map_or("", |spec| spec.title).to_owned();
        let rows = vec![
            Tone::Strong.row("This shows secrets, so it needs the veil lifted."),
            Tone::Plain.row("When the players look away, press Ctrl+G."),
        ];
        page::draw(canvas, areas.body, &Panel { title, rows }, &mut 0);
    }

    fn hints(&self) -> Vec<Hint> {
        hints([(Key::Ctrl('g'), "lift the veil"), (Key::Esc, "close")])
    }

    fn paste(&mut self, _: &str, _: Context, _: &mut Cursors) -> Outcome {
        Outcome::Stay
    }

    fn awaited(&self) -> Option<Call> {
        Some(self.0.clone())
    }
}
