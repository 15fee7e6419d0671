//! The command that opens a file in the user's own editor.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The program and its first arguments, from the value of `EDITOR`.
fn words(editor: &str) -> Vec<String> {
    match editor.trim() {
        "" if cfg!(windows) => vec!["notepad".to_owned()],
        // A whole path needs no quotes, even if it has spaces.
        path if Path::new(path).is_absolute() && Path::new(path).is_file() => vec![path.to_owned()],
        line if cfg!(windows) => shell_words::split(&line.replace('\\', r"\\")).unwrap_or_default(),
        line => shell_words::split(line).unwrap_or_default(),
    }
}

/// On Windows, editors such as `code` are started by a script, which is not found without its extension.
fn script(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH").filter(|_| cfg!(windows))?;
    let files = |folder: PathBuf| ["exe", "cmd", "bat"].map(|end| folder.join(format!("{name}.{end}")));
    env::split_paths(&folders).flat_map(files).find(|file| file.is_file())
}

/// There is none if the user has named no editor.
pub fn command(file: &Path) -> Option<Command> {
    let words = words(&env::var("EDITOR").unwrap_or_default());
    let (name, words) = words.split_first()?;
    let mut editor = Command::new(script(name).unwrap_or_else(|| name.into()));
    editor.args(words).arg(dunce::simplified(file));
    Some(editor)
}
