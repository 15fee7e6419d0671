//! The one loose search, by which menus narrow and notes are found.

use memchr::memmem::Finder;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::text::fold;

/// What something is found by. It is folded once, so that a key of the search folds nothing.
#[derive(Debug)]
pub struct Terms {
    names: Vec<String>,
    /// The names in one piece, which is matched loosely.
    loose: String,
    /// The names and the other words for it, which are matched by their starts.
    words: String,
    /// It is matched word for word, and counts least.
    text: String,
}

impl Terms {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>, also: &str, text: &str) -> Self {
        let names: Vec<String> = names.into_iter().map(fold).collect();
        let loose = names.join(" ");
        Self { words: format!("{loose} {}", fold(also)), names, loose, text: fold(text) }
    }
}

/// The places of those of `all` that `query` finds, the best first. An empty query finds them all, in their order.
pub fn find<'a>(query: &str, all: impl Iterator<Item = &'a Terms>) -> Vec<usize> {
    let query = fold(query);
    if query.trim().is_empty() {
        return (0..all.count()).collect();
    }
    let pattern = Pattern::new(&query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let finders: Vec<Finder> = query.split_whitespace().map(Finder::new).collect();
    let (mut matcher, mut scratch) = (Matcher::new(Config::DEFAULT), Vec::new());
    let mut rank = |terms: &Terms| {
        let loose = pattern.score(Utf32Str::new(&terms.loose, &mut scratch), &mut matcher);
        let begun = |typed: &str| terms.words.split([' ', '-', '/']).any(|word| word.starts_with(typed));
        let close = [
            terms.names.contains(&query),
            terms.names.iter().any(|name| name.starts_with(&query)),
            query.split_whitespace().all(begun),
            terms.names.iter().any(|name| name.contains(&query)),
        ];
        let found =
            close.contains(&true) || finders.iter().all(|word| word.find(terms.text.as_bytes()).is_some());
        (found || loose.is_some()).then_some((close, found, loose))
    };
    let mut ranked: Vec<_> = all.enumerate().filter_map(|(at, terms)| Some((at, rank(terms)?))).collect();
    ranked.sort_by_key(|(_, rank)| std::cmp::Reverse(*rank));
    ranked.into_iter().map(|(at, _)| at).collect()
}
