//! The key line: the keys that work now, the most useful first.

use super::Dashboard;
use super::asked::HAND_OVER;
use super::desk::Work;
use crate::engine::amend::STRIKE;
use crate::tui::canvas::{Hint, Pane, hints};
use crate::tui::input::Key;
use crate::tui::shortcuts::Shortcut;

impl Dashboard {
    pub(super) fn hints(&self) -> Vec<Hint> {
        let flip = match self.desk.layers.last() {
            Some(layer) => layer.is_note().then_some("play"),
            None => self.scene_note().map(|_| "note"),
        };
        let mut hints = self.usual_hints();
        if self.can_hand_over() {
            hints.insert(hints.len().min(1), (HAND_OVER, "to the phone".to_owned()));
        }
        if let Some((key, word)) = self.keymap.key(Shortcut::SceneNote).zip(flip) {
            hints.insert(hints.len().min(1), (key, word.to_owned()));
        }
        hints
    }

    fn usual_hints(&self) -> Vec<Hint> {
        let shortcuts = |shortcuts: &[(Shortcut, &str)]| -> Vec<Hint> {
            shortcuts
                .iter()
                .filter_map(|(shortcut, word)| Some((self.keymap.key(*shortcut)?, (*word).to_owned())))
                .collect()
        };
        match (self.desk.layers.last(), &self.desk.work) {
            (Some(layer), _) => layer.hints(),
            (None, Some(Work::Form(form))) if !form.spec.is_prompt => form.hints(),
            (None, Some(Work::Editor(editor))) => editor.hints(),
            (None, None) if self.desk.cursors.pane == Pane::Log => {
                let strike = self.key_of(STRIKE.name);
                [
                    hints([(Key::Enter, if self.desk.cursors.striking { "strike out" } else { "amend" })]),
                    strike.map(|key| hints([(Key::Char(key), "strike out")])).unwrap_or_default(),
                    hints([(Key::Up, "earlier")]),
                    shortcuts(&[(Shortcut::Search, "search")]),
                    hints([(Key::Esc, "back")]),
                    shortcuts(&[(Shortcut::Help, "help")]),
                ]
                .concat()
            }
            (None, _) => {
                let mut specs = self.context().specs();
                let due = |verb: &str| self.seen.board.dues.iter().position(|due| due.call.verb == verb);
                specs.sort_by_key(|spec| {
                    due(spec.name).filter(|_| self.seen.board.stage.is_some()).unwrap_or(usize::MAX)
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
                if self.desk.is_asking() {
                    own.splice(
                        0..0,
                        [hints([(Key::Enter, "answer")]), shortcuts(&[(Shortcut::Zoom, "sheet")])].concat(),
                    );
                }
                if self.seen.board.stage.as_ref().is_some_and(|stage| stage.atlas().is_some()) {
                    let at = own.len().min(2);
                    own.splice(at..at, shortcuts(&[(Shortcut::Atlas, "map")]));
                }
                let at = own.len().min(1);
                own.splice(at..at, self.page_hints());
                own.extend(shortcuts(&[
                    (Shortcut::Search, "search"),
                    (Shortcut::Line, "type"),
                    (Shortcut::Veil, if self.is_veiled() { "secrets" } else { "veil" }),
                    (Shortcut::Inspire, "ideas"),
                    (Shortcut::Quit, "quit"),
                    (Shortcut::Palette, "commands"),
                    (Shortcut::Help, "help"),
                ]));
                own
            }
        }
    }
}
