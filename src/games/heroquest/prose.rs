//! A hero's hundred words, in which brackets mark the abilities.

use super::creation::tagged;
use super::hero::Sort;
use crate::engine::text::clip;

/// The abilities and the flaws that the prose marks, apart from those that it marked `before`. What the hero has lost
/// since then must not come back.
pub fn newly_marked(prose: &str, before: &str) -> (Vec<String>, Vec<String>) {
    let (mut abilities, mut flaws, old) = (Vec::new(), Vec::new(), marked(before));
    for phrase in marked(prose).into_iter().filter(|phrase| !old.contains(phrase)) {
        match tagged(&phrase, &[("flaw", true)]) {
            (true, flaw) => flaws.push(flaw.to_owned()),
            (false, _) => abilities.push(phrase),
        }
    }
    (abilities, flaws)
}

/// The phrases in [brackets], with those in [[double brackets]] tagged as keywords.
fn marked(prose: &str) -> Vec<String> {
    let phrases = prose.split(']').filter_map(|part| part.rsplit_once('['));
    phrases
        .map(|(before, phrase)| {
            format!(
                "{}{}",
                if before.ends_with('[') { "keyword: " } else { "" },
                phrase.replace(['{', '}'], "")
            )
        })
        .collect()
}

/// Names a bracket that is opened and not closed, since its ability would be lost.
pub fn check(prose: &str) -> Result<(), String> {
    let is_unclosed = |rest: &&str| !rest.is_empty() && !rest.contains(']');
    match prose.split('[').skip(1).find(is_unclosed) {
        Some(rest) => Err(format!("The bracket before “{}” is never closed.", clip(rest.trim(), 20))),
        None => Ok(()),
    }
}

/// The prose as it is read, without its brackets and tags.
pub fn plain(prose: &str) -> String {
    let tags = Sort::TAGS.iter().map(|(tag, _)| *tag).chain(["flaw"]);
    let untagged = tags.fold(prose.to_owned(), |text, tag| text.replace(&format!("[{tag}: "), "["));
    untagged.replace(['[', ']', '{', '}'], "")
}
