//! A note's front matter, as keys with lists of words.
//!
//! Each key is read by itself, so that one broken line, or a template's placeholder, costs only that key. The words are
//! taken from the parser's events, so `12W` stays as it was written and no alias of YAML is ever expanded.

use yaml_rust2::parser::{Event, Parser};

use crate::engine::text::clean;

#[derive(Debug, Default)]
pub struct Properties(pub Vec<(String, Vec<String>)>);

/// The key and then its values. A pair of an inner map is one value, such as "Haggle 18".
fn scalars(entry: &str) -> Option<Vec<String>> {
    let (mut parser, mut words) = (Parser::new_from_str(entry), Vec::new());
    // For each open list or map: whether it is a map, and how many words came before it.
    let mut open: Vec<(bool, usize)> = Vec::new();
    loop {
        match parser.next_token().ok()?.0 {
            Event::StreamEnd => return Some(words),
            Event::Scalar(word, ..) => words.push(word),
            Event::SequenceStart(..) => open.push((false, words.len())),
            Event::MappingStart(..) => open.push((true, words.len())),
            Event::SequenceEnd | Event::MappingEnd => {
                if let Some((true, start)) = open.pop().filter(|_| !open.is_empty()) {
                    let inner = words.split_off(start);
                    words.extend(inner.chunks(2).map(|pair| pair.join(" ")));
                }
            }
            _ => {}
        }
    }
}

fn property(entry: &str) -> Option<(String, Vec<String>)> {
    let (key, rest) = entry.split_once(':')?;
    let words = scalars(entry).filter(|words| words.len() > 1);
    let words = words.unwrap_or_else(|| vec![key.to_owned(), rest.to_owned()]);
    let mut words = words.iter().map(|word| clean(word.trim()));
    Some((
        words.next()?.to_lowercase(),
        words.filter(|word| !["", "~", "null"].contains(&word.as_str())).collect(),
    ))
}

impl Properties {
    pub fn read(front_matter: &str) -> Self {
        let mut entries: Vec<String> = Vec::new();
        for line in front_matter.lines().filter(|line| !line.starts_with('#')) {
            match entries.last_mut().filter(|_| line.is_empty() || line.starts_with([' ', '-', ']', '}'])) {
                Some(entry) => entry.extend(["\n", line]),
                None => entries.push(line.to_owned()),
            }
        }
        Self(entries.iter().filter_map(|entry| property(entry)).collect())
    }

    /// The words of each of `keys`.
    pub fn all<'a>(&'a self, keys: &[&str]) -> Vec<&'a str> {
        let fitting = self.0.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        fitting.flat_map(|(_, words)| words).map(String::as_str).collect()
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == key)?.1.first().map(String::as_str)
    }
}
