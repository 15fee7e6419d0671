//! Splits a line of the command language into words.
//!
//! Shell-quoting crates do not fit: here an apostrophe is an ordinary character, quotes may be curly,
//! and a list runs on over the spaces after its commas.

use super::refusal::{Refusal, Ruled};
use super::text::clip;

const WORDS: usize = 50_000;
const QUOTES: usize = 4_000;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Token {
    /// The part before `=`.
    pub key: Option<String>,
    pub value: String,
    pub quoted: bool,
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

pub fn tokens(line: &str) -> Ruled<Vec<Token>> {
    let mut found = Vec::new();
    let mut rest = line.trim_start();
    if line.split_whitespace().nth(WORDS).is_some() || line.matches(is_quote).nth(QUOTES).is_some() {
        return Err(Refusal::input(format!(
            "A command holds at most {WORDS} words and {QUOTES} quotation marks."
        )));
    }
    while !rest.is_empty() {
        found.push(token(&mut rest)?);
        rest = rest.trim_start();
    }
    Ok(found)
}

/// Takes the first word off `rest`.
pub fn token(rest: &mut &str) -> Ruled<Token> {
    let mut token = Token::default();
    let mut in_list = false;
    while let Some(c) = rest.chars().next() {
        if c.is_whitespace() {
            let ahead = rest.trim_start();
            let next_is_pair = ahead
                .split(|c: char| c.is_whitespace() || is_quote(c))
                .next()
                .is_some_and(|word| word.contains('='));
            if !(in_list || ahead.starts_with([',', '/'])) || next_is_pair {
                break;
            }
            token.value.push(' ');
            *rest = ahead;
            continue;
        }
        *rest = &rest[c.len_utf8()..];
        in_list = matches!(c, ',' | '/');
        if is_quote(c) {
            token.quoted = true;
            token.value.push_str(&quoted(c, rest)?);
        } else if c == '=' && token.key.is_none() && !token.quoted {
            token.key = Some(std::mem::take(&mut token.value));
        } else {
            token.value.push(c);
        }
    }
    Ok(token)
}

/// Reads up to the quote that closes `opener`. Quotes of the other style inside are text, unless the
/// line has no better closer, as when an editor curled only one of the pair.
fn quoted(opener: char, rest: &mut &str) -> Ruled<String> {
    let text = *rest;
    // Looking for a closer may pass the whole line, so it goes by the first bytes of the quotes, which is quick.
    let places = || memchr::memchr2_iter(b'"', "“".as_bytes()[0], text.as_bytes());
    let quotes = || {
        let found = places().filter_map(|at| Some((at, text[at..].chars().next()?)));
        found.filter(|(at, c)| is_quote(*c) && !text[..*at].ends_with('\\'))
    };
    let mut depth = 0;
    let same_style = quotes().find(|(_, c)| match (opener, c) {
        ('"', _) | (_, '"') => opener == *c,
        ('“', '“') => {
            depth += 1;
            false
        }
        _ => {
            depth -= 1;
            depth < 0
        }
    });
    let Some((end, closer)) = same_style.or_else(|| quotes().next()) else {
        return Err(Refusal::input(format!("The quote before {} is never closed.", clip(text, 30))));
    };
    *rest = &text[end + closer.len_utf8()..];
    Ok(text[..end].replace("\\\"", "\""))
}

/// `text` as one word of a command line.
pub fn quote(text: &str) -> String {
    if text.is_empty() || text.contains(|c: char| c.is_whitespace() || c == '=' || is_quote(c)) {
        format!("\"{}\"", text.replace('"', "\\\""))
    } else {
        text.to_owned()
    }
}
