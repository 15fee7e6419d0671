//! The key line: the keys that work now, the most useful first.

use super::{Dashboard, Overlay, Work};
use crate::tui::canvas::{Hint, Pane, hints};
use crate::tui::input::Key;
use crate::tui::prompt::Prompt;
use crate::tui::shortcuts::Deed;

impl Dashboard {
    pub(super) fn hints(&self) -> Vec<Hint> {
        let close = (Key::Esc, "close");
        let deeds = |deeds: &[(Deed, &str)]| -> Vec<Hint> {
            deeds
                .iter()
                .filter_map(|(deed, word)| Some((self.keymap.key(*deed)?, (*word).to_owned())))
                .collect()
        };
        match (&self.desk.overlay, &self.desk.work) {
            (Some(Overlay::Menu(menu)), _) => menu.hints(),
            (Some(Overlay::Line(_)), _) => Prompt::hints(),
            (Some(Overlay::Search(_)), _) => hints([(Key::Enter, "go through them"), (Key::Esc, "show all")]),
            (Some(Overlay::Ask(..)), _) => {
                hints([(Key::Enter, "write"), (Key::Ctrl('u'), "clear"), (Key::Esc, "cancel")])
            }
            (Some(Overlay::Veiled(_)), _) => hints([(Key::Ctrl('g'), "lift the veil"), close]),
            (Some(Overlay::Curtain(curtain)), _) => curtain.hints(),
            (Some(Overlay::Page(.., Some(_))), _) => {
                hints([(Key::PageDown, "scroll"), (Key::Enter, "close"), (Key::Esc, "back")])
            }
            (Some(Overlay::Page(..)), _) => hints([(Key::PageDown, "scroll"), close]),
            (Some(Overlay::Help(_)), _) => {
                hints([(Key::Char('/'), "find a command"), (Key::PageDown, "scroll"), close])
            }
            (Some(Overlay::Sheet), _) => {
                hints([(Key::Right, "next sheet"), (Key::PageDown, "scroll"), close])
            }
            (Some(Overlay::Ideas(_)), _) => {
                hints([(Key::Char('i'), "others"), (Key::Char('1'), "to 9 narrate it"), close])
            }
            (None, Some(Work::Form(form))) if !form.spec.brisk => form.hints(),
            (None, Some(Work::Editor(editor))) => editor.hints(),
            (None, None) if self.desk.pane == Pane::Log => {
                let strike =
                    self.specs().into_iter().find(|spec| spec.name == "strike").and_then(|spec| spec.key);
                [
                    hints([(Key::Enter, if self.desk.striking { "strike out" } else { "amend" })]),
                    strike.map(|key| hints([(Key::Char(key), "strike out")])).unwrap_or_default(),
                    hints([(Key::Up, "earlier")]),
                    deeds(&[(Deed::Search, "search")]),
                    hints([(Key::Esc, "back")]),
                    deeds(&[(Deed::Help, "help")]),
                ]
                .concat()
            }
            (None, _) => {
                let mut specs = self.specs();
                let due = |verb: &str| self.board.dues.iter().position(|due| due.call.verb == verb);
                specs.sort_by_key(|spec| {
                    due(spec.name).filter(|_| self.board.stage.is_some()).unwrap_or(usize::MAX)
                });
                let specs = specs.into_iter().filter(|spec| self.world().offers(spec.name));
                let mut own: Vec<Hint> = specs
                    .filter_map(|spec| Some((Key::Char(spec.key?), self.world().worded(spec.hint?))))
                    .collect();
                // What every game needs all evening comes straight after the game's main key.
                let shared = |(_, word): &Hint| matches!(word.as_str(), "narrate" | "undo");
                if let Some(rest) = own.get_mut(1..) {
                    rest.sort_by_key(|hint| !shared(hint));
                }
                if self.is_asking() {
                    own.splice(
                        0..0,
                        [hints([(Key::Enter, "answer")]), deeds(&[(Deed::Zoom, "sheet")])].concat(),
                    );
                }
                own.extend(deeds(&[
                    (Deed::Search, "search"),
                    (Deed::Line, "type"),
                    (Deed::Veil, if self.is_veiled() { "secrets" } else { "veil" }),
                    (Deed::Inspire, "ideas"),
                    (Deed::Quit, "quit"),
                    (Deed::Palette, "commands"),
                    (Deed::Help, "help"),
                ]));
                own
            }
        }
    }
}
