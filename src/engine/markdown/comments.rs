//! Taking comments out of a text before it is read as Markdown. Inline footnotes, templates and fields count as comments.
//!
//! A comment may run across paragraphs, lists and tables, and may hold anything, so it cannot be left to the parser. Each
//! is replaced by one [`MARK`]. The signs of a comment count even inside code, and one that is never closed runs to the
//! end, because hiding too much is the lesser fault.

/// Stands where a comment was. It is a character for private use, and is first removed from the text.
pub const MARK: char = '\u{f8f0}';

const SIGNS: [(&str, &str); 3] = [("%%", "%%"), ("<!--", "-->"), ("<%", "%>")];

/// The length of `text` up to the bracket that closes one which is already open.
fn closing(text: &str, [open, close]: [char; 2]) -> usize {
    let mut depth = 1;
    let end = text.char_indices().find(|(_, c)| {
        depth += i32::from(*c == open) - i32::from(*c == close);
        depth == 0
    });
    end.map_or(text.len(), |(at, _)| at)
}

/// What is before the comment whose sign is at `at`, the comment, and what is after it.
fn split(text: &str, at: usize) -> Option<[&str; 3]> {
    let (before, rest) = text.split_at(at);
    let bracketed = |start: usize, brackets| {
        let end = start + closing(&text[start..], brackets);
        (&text[start..end], text.get(end + 1..).unwrap_or_default())
    };
    if let Some((open, close)) = SIGNS.iter().find(|(open, _)| rest.starts_with(open)) {
        let inside = &rest[open.len()..];
        let (comment, after) = inside.split_once(close).unwrap_or((inside, ""));
        Some([before, comment, after])
    } else if rest.starts_with("^[") {
        let (footnote, after) = bracketed(at + 2, ['[', ']']);
        Some([before, footnote, after])
    } else if rest.starts_with(":: ") {
        // A field of the Dataview plugin, such as `culprit:: Anna`, is front matter in another place.
        let lead = before.trim_end_matches(|c: char| c.is_alphanumeric() || " -_*".contains(c));
        let Some(brackets) = [['[', ']'], ['(', ')']].into_iter().find(|pair| lead.ends_with(pair[0])) else {
            let start = at - before[lead.len()..].trim_start_matches([' ', '-']).len();
            let end = at + rest.find('\n').unwrap_or(rest.len());
            // A comment that begins in the value may run on past the line.
            let signs = SIGNS.iter().filter_map(|(open, _)| text[at..end].find(open));
            let end = signs.min().map_or(end, |sign| at + sign);
            return Some([&text[..start], &text[start..end], &text[end..]]);
        };
        let (field, after) = bracketed(lead.len(), brackets);
        Some([&lead[..lead.len() - 1], field, after])
    } else {
        None
    }
}

/// The text with a mark for each comment, and the comments in their order.
pub fn extract(text: &str) -> (String, Vec<String>) {
    let text = text.replace(MARK, "");
    let (mut rest, mut kept, mut comments) = (text.as_str(), String::new(), Vec::new());
    while let Some([before, comment, after]) =
        rest.match_indices(['%', '<', '^', ':']).find_map(|(at, _)| split(rest, at))
    {
        kept += before;
        kept.push(MARK);
        comments.push(comment.trim().to_owned());
        rest = after;
    }
    (kept + rest, comments)
}

/// Moves each mark that begins a line to that line's end, or for a line of nothing else leaves it, so that what follows
/// a comment is still read as a heading, a quotation or an item.
pub fn clear_line_starts(text: &str) -> String {
    let moved = |line: &str| {
        let indent = line.len() - line.trim_start_matches([' ', '\t', '>']).len();
        let (lead, rest) = line.split_at(indent);
        let words = rest.trim_start_matches([MARK, ' ']);
        let marks: String = rest[..rest.len() - words.len()].chars().filter(|c| *c == MARK).collect();
        if words.is_empty() || marks.is_empty() { line.to_owned() } else { format!("{lead}{words} {marks}") }
    };
    text.split('\n').map(moved).collect::<Vec<_>>().join("\n")
}
