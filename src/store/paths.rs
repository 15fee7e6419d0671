//! Paths as people give them: typed with `~`, copied in quotes, or dragged into a terminal as `My\ Games`.
//!
//! Every path from a form, a command, a flag, a variable or a file of settings is read here.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The path that `text` means.
pub fn given(text: impl AsRef<OsStr>) -> PathBuf {
    given_in(Path::new(""), text)
}

/// The same, where a relative path starts at `folder`. Whatever is really called `text` is taken at its word.
pub fn given_in(folder: &Path, text: impl AsRef<OsStr>) -> PathBuf {
    let literal = folder.join(text.as_ref());
    let Some(text) = text.as_ref().to_str().filter(|_| literal.symlink_metadata().is_err()) else {
        return literal;
    };
    let path = PathBuf::from(unquoted(text.trim()));
    match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(path),
    }
}

fn unquoted(text: &str) -> String {
    let between = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
    let inside = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(between);
    match inside {
        // No name on Windows has a double quote, but `cmd` leaves one at the end of "D:\Games\".
        _ if cfg!(windows) => inside.unwrap_or(text).replace('"', ""),
        // This is how a terminal writes an apostrophe between single quotes.
        Some(inside) if text.starts_with('\'') => inside.replace(r"'\''", "'"),
        Some(inside) => unescaped(inside),
        None => unescaped(text),
    }
}

/// Drops the backslashes that a terminal puts before spaces and signs.
fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text.chars().peekable());
    while let Some(c) = rest.next() {
        plain.push(rest.next_if(|next| c == '\\' && !next.is_alphanumeric()).unwrap_or(c));
    }
    plain
}
