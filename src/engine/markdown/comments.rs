//! Taking comments out of a text before it is read as Markdown.
//!
//! A comment may run across paragraphs, lists and tables, and may hold anything, so it cannot be left to the parser. Each
//! is replaced by one [`MARK`]. The signs of a comment count even inside code, and one that is never closed runs to the
//! end, because hiding too much is the lesser fault.

/// Stands where a comment was. It is a character for private use, and is first removed from the text.
pub const MARK: char = '\u{f8f0}';

const SIGNS: [(&str, &str); 2] = [("%%", "%%"), ("<!--", "-->")];

/// The text with a mark for each comment, and the comments in their order.
pub fn extract(text: &str) -> (String, Vec<String>) {
    let text = text.replace(MARK, "");
    let (mut rest, mut kept, mut comments) = (text.as_str(), String::new(), Vec::new());
    let opening = |text: &str| {
        let mut starts = text.match_indices(['%', '<']).map(|(at, _)| at);
        starts.find_map(|at| {
            SIGNS.iter().find(|(open, _)| text[at..].starts_with(open)).map(|signs| (at, signs))
        })
    };
    while let Some((at, (open, close))) = opening(rest) {
        let inside = &rest[at + open.len()..];
        let (comment, after) = inside.split_once(close).unwrap_or((inside, ""));
        kept += &rest[..at];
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
