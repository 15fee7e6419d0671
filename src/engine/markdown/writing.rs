//! From blocks back to plain Markdown, which has emphasis, lists and tables, and no links, comments or callouts.

use super::{Block, Body, Inline, Line, labels, tags};

/// Text that reads as itself. `begins` says that it is at the start of a line.
pub fn escaped(text: &str, mut begins: bool) -> String {
    let (mut written, tags) = (String::new(), tags(text));
    for (at, c) in text.char_indices() {
        let after_digits = begins && at > 0 && matches!(c, '.' | ')');
        let is_sign = "\\*_`[]<|~".contains(c)
            || (c == '%' && written.ends_with('%'))
            || (c == '#' && tags.binary_search_by_key(&at, |tag| tag.start).is_ok())
            || (c == '&' && text[at..].contains(';'));
        if is_sign || after_digits || (begins && "#>-+=".contains(c)) {
            written.push('\\');
        }
        written.push(c);
        begins = c == '\n' || (begins && c.is_ascii_digit());
    }
    written
}

/// The runs that players read, joined where a link or a comment had parted them, and with no doubled space where a comment
/// was. So nothing shows that there was one.
fn runs(line: &[Inline]) -> Vec<(bool, bool, String)> {
    let mut runs: Vec<(bool, bool, String)> = Vec::new();
    let mut gap = None;
    for (inline, c) in line
        .iter()
        .filter(|inline| !inline.hidden)
        .flat_map(|inline| inline.text.chars().map(move |c| (inline, c)))
    {
        if c == ' ' || c == '\n' {
            gap = gap.filter(|gap| *gap == '\n').or(Some(c));
            continue;
        }
        let style = (inline.strong, inline.emphasis);
        let gap = gap.take().filter(|_| !runs.is_empty());
        match runs.last_mut().filter(|(strong, emphasis, _)| (*strong, *emphasis) == style) {
            Some((.., text)) => text.extend(gap.into_iter().chain([c])),
            None => runs.extend(gap.map(|gap| (false, false, gap.to_string())).into_iter().chain([(
                style.0,
                style.1,
                c.to_string(),
            )])),
        }
    }
    runs
}

fn line(line: &[Inline]) -> String {
    let mut written = String::new();
    for (strong, emphasis, text) in runs(line) {
        let stars = "*".repeat(2 * usize::from(strong) + usize::from(emphasis));
        written +=
            &format!("{stars}{}{stars}", escaped(&text, written.is_empty() || written.ends_with('\n')));
    }
    written
}

/// A table without the columns whose headings make them secret.
fn open_columns(rows: &[Vec<Line>]) -> Vec<Vec<&Line>> {
    let is_open = |(_, head): &(&Line, &Line)| {
        !labels::readings(head).iter().any(|text| labels::is_secret_column(text))
    };
    rows.iter().map(|row| row.iter().zip(&rows[0]).filter(is_open).map(|(cell, _)| cell).collect()).collect()
}

fn block(block: &Block) -> String {
    let one_line = |inlines: &[Inline]| line(inlines).replace('\n', " ");
    match &block.body {
        Body::Heading(level, words) => format!("{} {}", "#".repeat(*level), one_line(words)),
        Body::Paragraph(words) => line(words),
        Body::Callout { title, .. } => format!("#### {}", one_line(title)),
        Body::Item { marker, line: words, .. } if marker.is_empty() => line(words),
        Body::Item { marker, line: words, .. } => format!("{marker} {}", one_line(words)),
        Body::Table(rows) => {
            let rows = open_columns(rows);
            let mut lines: Vec<String> = rows
                .iter()
                .map(|row| {
                    format!("| {} |", row.iter().map(|cell| one_line(cell)).collect::<Vec<_>>().join(" | "))
                })
                .collect();
            lines.insert(lines.len().min(1), format!("|{}", "---|".repeat(rows.first().map_or(0, Vec::len))));
            lines.join("\n")
        }
        Body::Code { text, .. } => {
            text.trim_end().lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
        }
        Body::Rule => "***".to_owned(),
        Body::Embed(_) | Body::Picture(_) => String::new(),
    }
}

pub fn write<'a>(blocks: impl Iterator<Item = &'a Block>) -> String {
    let mut text = String::new();
    // The depth of the item before, since one whose parent was not picked cannot be indented under it.
    let mut before: Option<usize> = None;
    for one in blocks {
        let depth = match &one.body {
            Body::Item { depth, marker, .. } if !marker.is_empty() => {
                Some(before.map_or(0, |before| (before + 1).min(*depth)))
            }
            _ => None,
        };
        if !text.is_empty() {
            text += if before.is_some() && depth.is_some() { "\n" } else { "\n\n" };
        }
        text += &format!("{}{}", "    ".repeat(depth.unwrap_or(0)), block(one));
        before = depth;
    }
    text
}
