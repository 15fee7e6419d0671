//! The line that asks where to write.

use std::path::{Path, PathBuf};

use super::{Areas, Context, Layer, Outcome, Request};
use crate::store::files;
use crate::store::saves::file_name;
use crate::tui::canvas::{Canvas, Hint, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::typing::Typing;

pub struct AskPath {
    /// The text to write there. With none, the path is a saves folder to go on in.
    text: Option<String>,
    typing: Typing,
}

/// A path as people type it, or as a file manager pastes it.
fn typed_path(typed: &str) -> PathBuf {
    let path = files::from_home(Path::new(typed.trim().trim_matches(['"', '\''])));
    std::path::absolute(&path).unwrap_or(path)
}

impl AskPath {
    /// It proposes a file in the working folder that is not there yet.
    pub fn for_file(name: &str, extension: &str, text: String) -> Self {
        let path = files::unused(Path::new(&format!("{}.{extension}", file_name(name))));
        Self { text: Some(text), typing: Typing::of(&path.to_string_lossy()) }
    }

    pub fn for_saves() -> Self {
        Self { text: None, typing: Typing::default() }
    }
}

impl Layer for AskPath {
    fn press(&mut self, key: Key, _: Context, _: &mut Cursors) -> Outcome {
        let typed = self.typing.text();
        match (key, &self.text) {
            (Key::Esc, _) => Outcome::Close,
            (Key::Enter, _) if typed.trim().is_empty() => Outcome::Close,
            (Key::Enter, Some(text)) => {
                Outcome::Try(Request::WriteFile { path: typed_path(&typed), text: text.clone() })
            }
            (Key::Enter, None) => Outcome::Try(Request::SaveIn(typed_path(&typed))),
            _ => {
                self.typing.press(key);
                Outcome::Stay
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        self.typing.draw(
            canvas,
            areas.foot,
            if self.text.is_some() { " Write to: " } else { " Folder to save in: " },
        );
    }

    fn hints(&self) -> Vec<Hint> {
        hints([(Key::Enter, "write"), (Key::Ctrl('u'), "clear"), (Key::Esc, "cancel")])
    }

    fn paste(&mut self, text: &str, _: Context, _: &mut Cursors) -> Outcome {
        self.typing.paste_line(text);
        Outcome::Stay
    }

    fn takes_foot(&self) -> bool {
        true
    }
}
