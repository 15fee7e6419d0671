//! Words what the rules have told, so that the sentences of many small steps read as one passage.

use crate::engine::text::sentence;
use crate::games::camelot::rules::told::Told;
use crate::games::camelot::state::Camelot;

/// The sentences for the log. A knight is "he" while he goes on being the subject, and the legs of his journey share
/// a sentence.
pub fn polish(game: &Camelot, told: &[Told]) -> Vec<String> {
    let mut tale: Vec<String> = Vec::new();
    let mut last_subject = None;
    let told: Vec<&Told> = told.iter().filter(|item| !matches!(item, Told::Turn { .. })).collect();
    for (place, item) in told.iter().enumerate() {
        let mut text = item.sentence();
        let subject = subject(game, &text);
        if let (Some(name), Some(before)) = (subject.filter(|_| subject == last_subject), tale.last_mut()) {
            if let Some(to) = next_leg(told[place - 1], item) {
                *before = sentence(&format!("{}, then {to}", before.trim_end_matches('.')));
                continue;
            }
            text.replace_range(..name.len(), "He");
        }
        last_subject = subject;
        tale.push(if tale.is_empty() { text.trim_start().to_owned() } else { text });
    }
    tale
}

/// The name of the player's knight with whom a sentence begins, unless it goes on "and" somebody else. The charts'
/// sentences are free text, so only their words can say this.
fn subject<'a>(game: &'a Camelot, text: &str) -> Option<&'a str> {
    let begins = |name: &&str| {
        text.strip_prefix(name).is_some_and(|rest| rest.starts_with(' ') && !rest.starts_with(" and "))
    };
    game.knights.iter().map(|knight| knight.name.as_str()).filter(begins).max_by_key(|name| name.len())
}

/// Where `item` leads, if it carries on the journey `before` it in the same manner.
fn next_leg<'a>(before: &Told, item: &'a Told) -> Option<&'a str> {
    match (before, item) {
        (Told::Journey(before), Told::Journey(leg)) if before.mounted == leg.mounted => Some(&leg.to),
        _ => None,
    }
}
