//! Names in columns that are too narrow for them.

use super::text_width;
use crate::engine::text::fold;

/// Words before a name that are not part of it.
const TITLES: [&str; 22] = [
    "sir", "dame", "lady", "lord", "king", "queen", "prince", "princess", "duke", "count", "brother",
    "sister", "father", "mother", "saint", "master", "captain", "the", "herr", "frau", "ritter", "сэр",
];
/// Words that begin a byname.
const LINKS: [&str; 14] =
    ["of", "the", "de", "du", "le", "la", "von", "van", "der", "die", "ap", "mac", "fitz", "из"];

/// As much of a name as fits `room` without cutting a word: "Sir Perrin of Ashdown" becomes "Sir Perrin", and then
/// "Perrin". What is left may still be too long.
pub fn short_name(name: &str, room: usize) -> &str {
    let is_among = |words: &[&str], word: &str| words.iter().any(|other| fold(other) == fold(word));
    if text_width(name) <= room {
        return name;
    }
    let mut bare = name;
    while let Some((_, rest)) = bare.split_once(' ').filter(|(word, _)| is_among(&TITLES, word)) {
        bare = rest;
    }
    let start = name.len() - bare.len();
    let gaps = || bare.match_indices(' ').map(|(at, _)| at);
    let byname = gaps().find(|at| {
        bare[..*at].ends_with(',') || is_among(&LINKS, bare[at + 1..].split(' ').next().unwrap_or(""))
    });
    let (own, first) = (byname.unwrap_or(bare.len()), gaps().next().unwrap_or(bare.len()));
    let forms = [&name[..start + own], &bare[..own], &bare[..first]].map(|form| form.trim_end_matches(','));
    forms.into_iter().find(|form| text_width(form) <= room).unwrap_or(forms[2])
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn a_byname_goes_first_and_then_the_title() {
        let name = "Sir Perrin of Ashdown";
        assert_eq!(
            [21, 20, 9, 3].map(|room| short_name(name, room)),
            [name, "Sir Perrin", "Perrin", "Perrin"]
        );
        assert_eq!(short_name("Hrofnar, son of Ulf", 12), "Hrofnar");
        assert_eq!(short_name("The Green Knight", 12), "Green Knight");
    }
}
