//! A note's front matter, as keys with lists of words.
//!
//! Each key is read by itself, so that one broken line, or a template's placeholder, costs only that key. The words are
//! taken from the parser's events, so `12W` stays as it was written and no alias of YAML is ever expanded.

use yaml_rust2::parser::{Event, Parser};

use crate::engine::text::clean;

#[derive(Debug, Default)]
pub struct Properties(pub Vec<Property>);

type Property = (String, Vec<String>);

/// The keys of a piece of YAML, unless it is broken. A pair of an inner map is one word, such as "Haggle 18".
fn parse(yaml: &str) -> Option<Vec<Property>> {
    let (mut parser, mut found, mut words) = (Parser::new_from_str(yaml), Vec::new(), Vec::new());
    // For each open list or map: whether it is a map, and how many words came before it.
    let (mut open, mut key): (Vec<(bool, usize)>, Option<String>) = (Vec::new(), None);
    loop {
        let event = parser.next_token().ok()?.0;
        let begins_more = matches!(event, Event::SequenceStart(..) | Event::MappingStart(..));
        match event {
            Event::StreamEnd => return Some(found).filter(|found| !found.is_empty()),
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
        // In the outermost map, a key and its value take turns.
        if !begins_more && open == [(true, 0)] {
            let words = std::mem::take(&mut words);
            match key.take() {
                Some(key) => found.push((key, words)),
                None => key = Some(words.concat()),
            }
        }
    }
}

/// What cannot be parsed is a key with the rest as it stands.
fn properties(entry: &str) -> impl Iterator<Item = Property> + use<> {
    let raw =
        || Vec::from_iter(entry.split_once(':').map(|(key, rest)| (key.to_owned(), vec![rest.to_owned()])));
    parse(entry).unwrap_or_else(raw).into_iter().map(|(key, words)| {
        let words = words.iter().map(|word| clean(word.trim()));
        (
            clean(key.trim()).to_lowercase(),
            words.filter(|word| !["", "~", "null"].contains(&word.as_str())).collect(),
        )
    })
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
        Self(entries.iter().flat_map(|entry| properties(entry)).collect())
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
