//! Makes the sentences of many small steps read as one telling.

use super::Camelot;

const JOURNEYS: [&str; 2] = [" rides to ", " goes to "];

/// Whether more happened than a journey, which the map shows as well.
pub fn is_eventful(sentences: &[String]) -> bool {
    sentences.iter().any(|sentence| !JOURNEYS.iter().any(|verb| sentence.contains(verb)))
}

/// A knight is "he" while he goes on being the subject, and the legs of a journey share a sentence.
pub fn polish(game: &Camelot, sentences: Vec<String>) -> Vec<String> {
    let (mut tale, mut last) = (Vec::<String>::new(), None);
    for mut sentence in sentences {
        let named = |name: &&String| {
            sentence
                .strip_prefix(name.as_str())
                .is_some_and(|rest| rest.starts_with(' ') && !rest.starts_with(" and "))
        };
        let subject =
            game.knights.iter().map(|knight| &knight.name).filter(named).max_by_key(|name| name.len());
        if let (Some(name), Some(before)) = (subject.filter(|_| subject == last), tale.last_mut()) {
            let onward = JOURNEYS
                .iter()
                .filter(|verb| before.contains(**verb))
                .find_map(|verb| sentence[name.len()..].strip_prefix(verb));
            if let Some(place) = onward {
                *before = format!("{}, then {place}", before.trim_end_matches('.'));
                continue;
            }
            sentence.replace_range(..name.len(), "He");
        }
        last = subject;
        tale.push(if tale.is_empty() { sentence.trim_start().to_owned() } else { sentence });
    }
    tale
}
