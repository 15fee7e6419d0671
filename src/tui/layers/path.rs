//! The line that asks for a file or a folder.

use std::path::{Path, PathBuf};

use super::{Areas, Context, Layer, Outcome, Request};
use crate::store::saves::file_name;
use crate::store::{files, paths};
use crate::tui::canvas::{Canvas, Hint, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::typing::Typing;

enum Purpose {
    /// A file to write this text to.
    File(String),
    /// A folder for the chronicle as linked notes.
    Vault(Vec<(String, String)>),
    /// A saves folder to go on in.
    Saves,
    Notes,
}

pub struct AskPath {
    purpose: Purpose,
    typing: Typing,
}

/// The whole path, so that a message can say where something was written.
pub fn typed_path(typed: &str) -> PathBuf {
    let path = paths::given(typed);
    std::path::absolute(&path).unwrap_or(path)
}

impl AskPath {
    /// It proposes a file in the working folder that is not there yet.
    pub fn for_file(name: &str, extension: &str, text: String) -> Self {
        let path = files::unused(Path::new(&format!("{}.{extension}", file_name(name))));
        Self { purpose: Purpose::File(text), typing: Typing::of(&path.to_string_lossy()) }
    }

    /// It proposes the same folder each time, so that the notes in it are updated.
    pub fn for_vault(name: &str, notes: Vec<(String, String)>) -> Self {
        Self { purpose: Purpose::Vault(notes), typing: Typing::of(&file_name(name)) }
    }

    pub fn for_saves() -> Self {
        Self { purpose: Purpose::Saves, typing: Typing::default() }
    }

    pub fn for_notes() -> Self {
        Self { purpose: Purpose::Notes, typing: Typing::default() }
    }
}

impl Layer for AskPath {
    fn press(&mut self, key: Key, _: Context, _: &mut Cursors) -> Outcome {
        let typed = self.typing.text();
        match (key, &self.purpose) {
            (Key::Esc, _) => Outcome::Close,
            (Key::Enter, _) if typed.trim().is_empty() => Outcome::Close,
            (Key::Enter, Purpose::File(text)) => {
                Outcome::Try(Request::WriteFile { path: typed_path(&typed), text: text.clone() })
            }
            (Key::Enter, Purpose::Vault(notes)) => {
                Outcome::Try(Request::WriteVault { folder: typed_path(&typed), notes: notes.clone() })
            }
            (Key::Enter, Purpose::Saves) => Outcome::Try(Request::SaveIn(typed_path(&typed))),
            (Key::Enter, Purpose::Notes) => Outcome::Try(Request::LinkNotes(typed_path(&typed))),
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
            match self.purpose {
                Purpose::File(_) | Purpose::Vault(_) => " Write to: ",
                Purpose::Saves => " Folder to save in: ",
                Purpose::Notes => " Folder of notes: ",
            },
        );
    }

    fn hints(&self) -> Vec<Hint> {
        let verb = if let Purpose::Notes = self.purpose { "link it" } else { "write" };
        hints([(Key::Enter, verb), (Key::Ctrl('u'), "clear"), (Key::Esc, "cancel")])
    }

    fn paste(&mut self, text: &str, _: Context, _: &mut Cursors) -> Outcome {
        self.typing.paste_line(text);
        Outcome::Stay
    }

    fn takes_foot(&self) -> bool {
        true
    }
}
