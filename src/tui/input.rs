//! Everything that can wake a screen, in terms that are the same on every terminal.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::keyboard::latin;
use crate::engine::text::{clean, is_unsafe};
use crate::engine::view::Preview;
use crate::web::Signal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Function(u8),
    Enter,
    /// Ctrl+J, or Alt+Enter or Shift+Enter where the terminal does not keep those for itself.
    NewLine,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Clone, Debug)]
pub enum Input {
    Key(Key),
    /// Keys that arrived together, which may be a paste.
    Burst(Vec<Key>),
    Paste(String),
    Click(Position),
    /// Up is negative.
    Wheel(Position, isize),
    /// A slow preview is ready.
    Preview(Box<Option<Preview>>),
    /// A browser asks something, or has come or gone.
    Web(Signal),
    /// The window, the files or the time have changed.
    Refresh,
    /// Something else has written on the screen, so all of it must be drawn again.
    Redraw,
    /// The terminal has gone, or the program is told to end.
    Hangup,
}

pub fn translate(event: Event) -> Vec<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            let input = |key: Key| if key == Key::Ctrl('l') { Input::Redraw } else { Input::Key(key) };
            keys(key).into_iter().map(input).collect()
        }
        // Terminals paste line ends as carriage returns.
        Event::Paste(text) => vec![Input::Paste(clean(&text.replace("\r\n", "\n").replace('\r', "\n")))],
        Event::Resize(..) => vec![Input::Refresh],
        Event::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => vec![Input::Click(at)],
                MouseEventKind::ScrollUp => vec![Input::Wheel(at, -1)],
                MouseEventKind::ScrollDown => vec![Input::Wheel(at, 1)],
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

/// Joins the keys among inputs that arrived together.
pub fn bundled(inputs: Vec<Input>) -> Vec<Input> {
    let mut bundles: Vec<Input> = Vec::new();
    for input in inputs {
        match (bundles.last_mut(), input) {
            (Some(Input::Burst(keys)), Input::Key(key)) => keys.push(key),
            (Some(last @ &mut Input::Key(first)), Input::Key(key)) => *last = Input::Burst(vec![first, key]),
            (_, input) => bundles.push(input),
        }
    }
    bundles
}

fn keys(event: KeyEvent) -> Vec<Key> {
    let held = |modifier: KeyModifiers| event.modifiers.contains(modifier);
    let (ctrl, alt) = (held(KeyModifiers::CONTROL), held(KeyModifiers::ALT));
    let code = match event.code {
        KeyCode::Char(c) if ctrl && !alt => KeyCode::Char(latin(c).unwrap_or(c)),
        code => code,
    };
    vec![match code {
        KeyCode::Char(c) if is_unsafe(c) => return Vec::new(),
        // Windows reports AltGr as Ctrl+Alt.
        KeyCode::Char(c) if ctrl == alt => Key::Char(c),
        KeyCode::Char('j') if ctrl => Key::NewLine,
        KeyCode::Char('h') if ctrl => Key::Backspace,
        KeyCode::Char(c) if ctrl => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Char('b') => Key::WordLeft,
        KeyCode::Char('f') => Key::WordRight,
        // A key that follows Esc quickly arrives as that key with Alt.
        KeyCode::Char(c) => return vec![Key::Esc, Key::Char(c)],
        KeyCode::Enter if alt || ctrl || held(KeyModifiers::SHIFT) => Key::NewLine,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace if ctrl || alt => Key::Ctrl('w'),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Left if ctrl || alt => Key::WordLeft,
        KeyCode::Right if ctrl || alt => Key::WordRight,
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return Vec::new(),
    }]
}

impl Key {
    /// How the key line and the manual write it.
    pub fn name(self) -> String {
        match self {
            Self::Char(' ') => "Space".to_owned(),
            Self::Char(c) => c.to_string(),
            Self::Ctrl(c) => format!("Ctrl+{}", c.to_ascii_uppercase()),
            Self::Function(number) => format!("F{number}"),
            Self::NewLine => "Ctrl+J".to_owned(),
            Self::Up | Self::Down => "↑↓".to_owned(),
            Self::Left | Self::Right => "←→".to_owned(),
            Self::PageUp | Self::PageDown => "PgUp/PgDn".to_owned(),
            other => format!("{other:?}"),
        }
    }

    /// How far it moves a cursor in a list of which `page` rows are in sight.
    pub fn stride(self, page: usize) -> Option<isize> {
        let page = page.max(1) as isize;
        Some(match self {
            Self::Up => -1,
            Self::Down => 1,
            Self::PageUp => -page,
            Self::PageDown => page,
            Self::Home => -isize::MAX,
            Self::End => isize::MAX,
            _ => return None,
        })
    }
}

/// A cursor moved within a list of `length`.
pub fn moved(cursor: usize, by: isize, length: usize) -> usize {
    cursor.saturating_add_signed(by).min(length.saturating_sub(1))
}
