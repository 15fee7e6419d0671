//! Keys that arrive faster than anybody types.
//!
//! A terminal without bracketed paste, as every one on Windows is, sends a paste as keys. Its line breaks must not
//! submit the text and leave the rest to run as commands.

use super::input::Key;

/// What the next character would become part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    /// Text that may run to paragraphs.
    Prose,
    /// A name, a search or the like.
    Line,
    /// Nothing: it would be a shortcut. It may be one after which text is typed, such as `n`.
    Keys { begins_text: bool },
}

fn character(key: &Key) -> Option<char> {
    match key {
        Key::Char(c) => Some(*c),
        Key::Enter | Key::NewLine => Some('\n'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}

/// Whether it starts with three plain words, as no run of shortcuts does.
fn is_sentence(text: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters = word.trim_matches(|c: char| ".,;!?\"'“”«»„…".contains(c)).chars();
        letters.next().is_some_and(char::is_alphabetic)
            && letters.all(|c| !c.is_uppercase() && (c.is_alphabetic() || "'’-:".contains(c)))
    };
    !text.starts_with(' ') && text.split_whitespace().take(3).filter(|word| is_word(word)).count() == 3
}

/// The text with which `keys` begin and how many of them it takes, if they are a paste. `is_start` says that the
/// burst begins here, and has not come to this place by its own earlier keys.
pub fn pasted(keys: &[Key], receiver: Receiver, is_start: bool) -> Option<(String, usize)> {
    if receiver != Receiver::Prose && !is_start {
        return None;
    }
    let mut run = &keys[..keys.iter().take_while(|key| character(key).is_some()).count()];
    let has_lines = run.split_last()?.1.contains(&Key::Enter);
    // A single line is ended by its Enter if it is a command or a name, or if the same burst has opened its editor.
    if !has_lines
        && (receiver == Receiver::Line || !is_start)
        && let Some(end) = run.iter().position(|key| !matches!(key, Key::Char(_)))
    {
        run = &run[..end];
    }
    // Windows ends a line with both.
    let is_second = |at: usize| at > 0 && run[at - 1..=at] == [Key::Enter, Key::NewLine];
    let text: String =
        (0..run.len()).filter(|at| !is_second(*at)).filter_map(|at| character(&run[at])).collect();
    let is_paste = match receiver {
        Receiver::Prose => run.len() > 1,
        Receiver::Line => run.contains(&Key::Enter),
        Receiver::Keys { begins_text } => !begins_text && is_sentence(&text),
    };
    is_paste.then_some((text, run.len()))
}
