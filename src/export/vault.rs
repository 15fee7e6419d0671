//! The chronicle as linked notes: an index, and a note for each evening and each character.
//!
//! An evening's note is named by its number alone, so that links to it outlast a change of its title.

use std::collections::HashSet;

use unicode_normalization::char::is_combining_mark;

use super::markdown::{block, inline, panel};
use super::{Chapter, Chronicle, Part, edition};
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::refusal::Ruled;
use crate::engine::text::{clean, fold, printable};
use crate::engine::view::Member;

/// Bytes in a note's name. File systems allow 255, and a whole path on Windows hardly more.
const LONGEST: usize = 100;

/// Names that are one ordinary file on every system and one plain wikilink, and that differ in more than case.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    fn take(&mut self, wanted: &str) -> String {
        let is_safe = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "-'’,()".contains(c);
        let wanted = clean(wanted);
        let words =
            wanted.split(|c| !is_safe(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let name = match words[..words.floor_char_boundary(LONGEST)].trim_end() {
            "" => "Unnamed",
            name => name,
        };
        let devices = ["con", "prn", "aux", "nul", "com", "lpt"];
        let is_device = devices.contains(&fold(name).trim_end_matches(char::is_numeric));
        let numbered = (2..).map(|number: u32| format!("{name} ({number})"));
        let mut names = (!is_device).then(|| name.to_owned()).into_iter().chain(numbered);
        names.find(|name| self.0.insert(fold(name))).expect("the numbers do not run out")
    }
}

fn link(name: &str) -> String {
    format!("[[{name}]]")
}

/// A list of links under a heading, or nothing if there are none.
fn listing(heading: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.map(|item| format!("- {item}")).collect();
    if items.is_empty() { String::new() } else { format!("## {heading}\n\n{}", items.join("\n")) }
}

/// A backslash parts the signs that would begin a comment or a highlight in Obsidian: `%%`, `<!` and `==`.
fn note(name: &str, mut blocks: Vec<String>) -> (String, String) {
    blocks.retain(|block| !block.is_empty());
    let mut text = String::new();
    for c in printable(&blocks.join("\n\n")).chars() {
        text.extend(("%=".contains(c) && text.ends_with(c)).then_some('\\').into_iter().chain([c]));
    }
    (format!("{name}.md"), text.replace("<!", "<\\!") + "\n")
}

/// Whether the chapter names the character, in whole words.
fn appears(member: &Member, text: &str) -> bool {
    text.match_indices(&member.name).any(|(at, name)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    })
}

/// Each note's file name and text.
pub fn notes(
    name: &str,
    campaign: &Campaign,
    audience: Audience,
    part: &Part,
) -> Ruled<Vec<(String, String)>> {
    let Chronicle { subtitle, credit, board, chapters, pages, .. } =
        Chronicle::of(name, campaign, audience, part)?;
    let mut names = Names::default();
    let numbered = |chapter: &Chapter| match chapter.number {
        0 => names.take("Beginnings"),
        number => names.take(&format!("Evening {number}")),
    };
    let evenings: Vec<String> = chapters.iter().map(numbered).collect();
    let index = names.take(name);
    let characters: Vec<String> = board.members.iter().map(|member| names.take(&member.name)).collect();
    let present = |chapter: &Chapter| -> Vec<bool> {
        let entries = chapter.opening.iter().chain(&chapter.entries);
        let text = entries.map(ToString::to_string).collect::<Vec<_>>().join("\n");
        board.members.iter().map(|member| appears(member, &text)).collect()
    };
    let presence: Vec<Vec<bool>> = chapters.iter().map(present).collect();
    let edition = edition(audience);

    let titled = |(chapter, name): (&Chapter, &String)| {
        let title = chapter.title().strip_prefix(name.as_str()).unwrap_or(chapter.title());
        let title = inline(title.trim_start_matches([':', '.', ',', ' ']));
        format!("{} {title} *{}*", link(name), chapter.date).replace("  ", " ")
    };
    let mut blocks = vec![
        format!("# {}", inline(name)),
        format!("*{}*", inline(&subtitle)),
        listing("Evenings", chapters.iter().zip(&evenings).map(titled)),
        listing("Characters", characters.iter().map(|name| link(name))),
    ];
    if !board.premise.rows.is_empty() {
        blocks.extend(panel("##", &board.premise));
    }
    blocks.extend((!pages.is_empty()).then(|| "## Notebook".to_owned()));
    blocks.extend(pages.iter().flat_map(|page| panel("###", page)));
    blocks.extend(["---".to_owned(), inline(credit)]);
    let mut notes = vec![note(&index, blocks)];

    for (place, chapter) in chapters.iter().enumerate() {
        let before = place.checked_sub(1).map(|before| format!("After {}", link(&evenings[before])));
        let after = evenings.get(place + 1).map(|next| format!("Before {}", link(next)));
        let ways: Vec<String> = [link(&index)].into_iter().chain(before).chain(after).collect();
        let mut blocks = vec![
            format!("# {}", inline(chapter.title())),
            format!("*{}{edition}*", chapter.date),
            ways.join(" · "),
        ];
        blocks.extend(chapter.blocks.iter().map(block));
        let here = characters.iter().zip(&presence[place]).filter(|(_, is_here)| **is_here);
        blocks.push(listing("Characters", here.map(|(name, _)| link(name))));
        notes.push(note(&evenings[place], blocks));
    }
    for (place, member) in board.members.iter().enumerate() {
        let mut blocks = panel("#", &member.sheet);
        blocks.insert(1, format!("{}{edition}", link(&index)));
        let there = evenings.iter().zip(&presence).filter(|(_, present)| present[place]);
        blocks.push(listing("Appears in", there.map(|(name, _)| link(name))));
        notes.push(note(&characters[place], blocks));
    }
    Ok(notes)
}
