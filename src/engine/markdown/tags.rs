//! Obsidian's tags, such as `#npc/dead`. They file a note, and are no words of the players'.

use std::ops::Range;

use super::comments::MARK;

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "/-_".contains(c)
}

/// Whether a `#` after this text begins a word. That of `C#`, of an address or of a link to a heading does not.
fn may_follow(before: &str) -> bool {
    let before = before.trim_end_matches(['*', '_', '~', '=']);
    before.is_empty()
        || before.ends_with(char::is_whitespace)
        || (before.ends_with(['>', '|', '(', ',', MARK]) && !before.ends_with("]("))
}

/// Where each tag stands in the source, with its `#`. A number such as `#1` is none.
pub fn tags(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices('#') {
        let name = text[at + 1..].split(|c| !is_in_name(c)).next().unwrap_or_default();
        let adjoins = found.last().is_some_and(|last| last.end == at);
        if name.contains(char::is_alphabetic) && (adjoins || may_follow(&text[..at])) {
            found.push(at..at + 1 + name.len());
        }
    }
    found
}
