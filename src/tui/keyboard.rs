//! Shortcuts on keyboards whose keys do not give the shortcuts' characters.

use super::input::Key;

/// The letter keys of the Russian layout, and what the same keys give on an American one.
const RUSSIAN: (&str, &str) = ("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,.");
/// The number row of AZERTY without Shift, from 0 to 9.
const AZERTY: &str = "à&é\"'(-è_ç";
/// Those of that row that are common on other keyboards too.
const COMMON: &str = "\"'(-";

/// What a character would be where it is about to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Part of a text, or a key with a meaning of its own. It is left as it is.
    Text,
    /// It may begin a sentence or be a sign. It is a digit only once the keyboard is known to be AZERTY.
    Either,
    /// It may begin the name of a choice, or be its number.
    Choice,
    Shortcut,
}

/// What the keys so far have shown of the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keyboard {
    #[default]
    Unknown,
    Russian,
    Azerty,
}

/// The character of the same key on an American keyboard, for a Russian letter.
pub fn latin(c: char) -> Option<char> {
    let lower = c.to_lowercase().next()?;
    let key = RUSSIAN.1.chars().nth(RUSSIAN.0.chars().position(|letter| letter == lower)?)?;
    Some(match key {
        _ if lower == c => key,
        ';' => ':',
        _ => key.to_ascii_uppercase(),
    })
}

impl Keyboard {
    /// The key as the shortcuts know it.
    pub fn read(&mut self, key: Key, role: impl FnOnce(char) -> Role) -> Key {
        let Key::Char(c) = key else { return key };
        let digit = AZERTY.chars().zip('0'..='9').find(|(own, _)| *own == c).map(|(_, digit)| digit);
        let (layout, read) = match (latin(c), digit) {
            (Some(letter), _) => (Self::Russian, letter),
            (_, Some(digit)) => (Self::Azerty, digit),
            // Whoever types a digit as a digit does not need the number row read for them.
            _ if c.is_ascii_digit() && *self == Self::Azerty => {
                *self = Self::Unknown;
                return key;
            }
            _ if c == '.' && *self == Self::Russian => (Self::Russian, '/'),
            _ => return key,
        };
        let is_telling = !COMMON.contains(c);
        let is_read = match role(c) {
            Role::Text => false,
            Role::Either => layout == Self::Azerty && *self == Self::Azerty,
            Role::Choice => layout == Self::Azerty,
            Role::Shortcut => true,
        };
        if is_read && is_telling {
            *self = layout;
        }
        if is_read { Key::Char(read) } else { key }
    }
}
