//! Keeps a page within [`limits::PAGE`], whatever the campaign holds. What does not fit is a link away.

use crate::web::limits;

/// The bytes of a page that are left for its parts, once its frame, headings, links and bar have theirs.
const PARTS: usize = limits::PAGE - 8_000;
/// The most bytes of a text that stand for the whole of it.
const EXCERPT: usize = 1_200;

pub struct Room(usize);

fn link(address: &str, words: &str) -> String {
    format!("<p class=\"more\"><a href=\"{address}\">{words}</a></p>")
}

/// The words of finished HTML without its tags, as paragraphs of at most `most` bytes.
fn pieces(html: &str, most: usize) -> Vec<String> {
    // Users' own angle brackets are escaped, so each one here belongs to a tag.
    let runs = html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    let words = runs.filter(|run| !run.is_empty()).collect::<Vec<_>>().join(" ");
    let (mut rest, mut pieces) = (words.as_str(), Vec::new());
    while !rest.is_empty() {
        let most = &rest[..rest.floor_char_boundary(most)];
        let entity = most.rfind('&').filter(|start| !most[*start..].contains(';'));
        let space = most.rfind([' ', '\n']).filter(|_| most.len() < rest.len());
        let end =
            space.filter(|end| *end > most.len() / 2).or(entity.filter(|end| *end > 0)).unwrap_or(most.len());
        pieces.push(format!("<p class=\"words\">{}</p>", &rest[..end]));
        rest = &rest[end..];
    }
    pieces
}

/// A block of text as it is, or in plain pieces if no page could hold it.
pub fn split(html: String) -> Vec<String> {
    if html.len() <= PARTS { vec![html] } else { pieces(&html, PARTS / 3) }
}

/// The blocks of one leaf of a long page, counted from 0, with links to the leaves beside it.
pub fn leaf(blocks: impl Iterator<Item = String>, number: usize) -> String {
    let (mut html, mut at) = (String::new(), 0);
    let mut next = String::new();
    for block in blocks {
        if !html.is_empty() && html.len() + block.len() > PARTS {
            if at == number {
                next = link(&format!("?leaf={}", at + 1), "More");
                break;
            }
            html.clear();
            at += 1;
        }
        html += &block;
    }
    let back = at.checked_sub(1).map(|before| link(&format!("?leaf={before}"), "Back")).unwrap_or_default();
    back + &html + &next
}

impl Room {
    pub fn of_page() -> Self {
        Self(PARTS)
    }

    /// Takes room for the block, if there is enough.
    pub fn holds(&mut self, html: &str) -> bool {
        let left = self.0.checked_sub(html.len());
        self.0 = left.unwrap_or(self.0);
        left.is_some()
    }

    /// As many of the blocks as fit in `most` bytes. The page at `address` has the rest.
    pub fn take(
        &mut self,
        blocks: impl IntoIterator<Item = impl AsRef<str>>,
        most: usize,
        address: &str,
    ) -> String {
        let mut html = String::new();
        for block in blocks {
            let block = block.as_ref();
            if html.len() + block.len() <= most && self.holds(block) {
                html += block;
                continue;
            }
            let excerpt =
                html.is_empty().then(|| pieces(block, EXCERPT)).and_then(|all| all.into_iter().next());
            html.extend(excerpt.filter(|excerpt| self.holds(excerpt)));
            return html + &link(address, "Read on");
        }
        html
    }
}
