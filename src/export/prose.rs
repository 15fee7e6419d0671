//! A page's Markdown and its picture, written into either chronicle. Every word is escaped on the way, and no link is made.

use std::path::Path;

use askama::filters::{Html, escape};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::markdown::inline;
use crate::engine::markdown::{Block, Body, Inline, Standing};
use crate::engine::prose;
use crate::store::pictures;

/// What stands for a picture where there is only text.
pub const PICTURE: &str = "*(a picture)*";
/// The deepest item of a list that the stylesheets indent further.
const DEEPEST: usize = 4;

fn escaped(text: &str) -> String {
    let Ok(safe) = escape(text, Html);
    safe.to_string()
}

fn tagged(tag: &str, inside: &str) -> String {
    format!("<{tag}>{inside}</{tag}>")
}

fn html_line(line: &[Inline]) -> String {
    let run = |run: &Inline| {
        let tags = [(run.code, "code"), (run.emphasis, "em"), (run.strong, "strong"), (run.hidden, "small")];
        tags.iter().filter(|(is, _)| *is).fold(escaped(&run.text), |text, (_, tag)| tagged(tag, &text))
    };
    line.iter().map(run).collect()
}

fn html_block(block: &Block) -> String {
    match &block.body {
        Body::Heading(_, line) => tagged("h4", &html_line(line)),
        Body::Callout { kind, title } => tagged("h4", &format!("{} {}", escaped(kind), html_line(title))),
        Body::Paragraph(line) => tagged("p", &html_line(line)),
        Body::Item { depth, marker, line } => {
            let number = marker.strip_suffix('.').map(|number| format!(" value=\"{}\"", escaped(number)));
            let indent = (*depth > 0).then(|| format!(" class=\"depth{}\"", (*depth).min(DEEPEST)));
            format!(
                "<li{}{}>{}</li>",
                number.unwrap_or_default(),
                indent.unwrap_or_default(),
                html_line(line)
            )
        }
        Body::Table(rows) => {
            let row = |(place, cells): (usize, &Vec<Vec<Inline>>)| {
                let tag = if place == 0 { "th" } else { "td" };
                tagged("tr", &cells.iter().map(|cell| tagged(tag, &html_line(cell))).collect::<String>())
            };
            tagged("table", &rows.iter().enumerate().map(row).collect::<String>())
        }
        Body::Code { text, .. } => tagged("pre", &escaped(text.trim_end())),
        Body::Embed(link) | Body::Picture(link) => tagged("p", &tagged("small", &escaped(&link.target))),
        Body::Rule => "<hr>".to_owned(),
    }
}

/// The tag of the list that the block is an item of.
fn list(block: &Block) -> Option<&'static str> {
    let Body::Item { marker, .. } = &block.body else { return None };
    Some(if marker.ends_with('.') { "ol" } else { "ul" })
}

pub fn html(text: &str) -> String {
    let run = |run: &[Block]| {
        let blocks: String = run.iter().map(html_block).collect();
        let blocks = list(&run[0]).map_or_else(|| blocks.clone(), |tag| tagged(tag, &blocks));
        if run[0].standing == Standing::Secret {
            format!("<div class=\"Secret\">{blocks}</div>")
        } else {
            blocks
        }
    };
    let blocks = prose::blocks(text);
    let runs = blocks.chunk_by(|one, next| (list(one), one.standing) == (list(next), next.standing));
    format!("<div class=\"page\">{}</div>", runs.map(run).collect::<String>())
}

/// One of the pictures of the `slot`, with its bytes in the page.
pub fn html_picture(slot: &Path, name: &str) -> String {
    match pictures::read(slot, name).zip(name.split_once('.')) {
        Some((bytes, (_, kind))) => {
            format!(
                "<img alt=\"A picture\" src=\"data:image/{kind};base64,{}\">",
                BASE64_STANDARD.encode(bytes)
            )
        }
        None => "<p class=\"Dim\">(a picture that is missing)</p>".to_owned(),
    }
}

fn markdown_line(line: &[Inline], line_break: &str) -> String {
    let run = |run: &Inline| {
        let stars = "*".repeat(2 * usize::from(run.strong) + usize::from(run.emphasis));
        let part = |text: &str| {
            let gap = |is_there: bool| if is_there { " " } else { "" };
            match inline(text) {
                words if words.is_empty() => gap(!text.is_empty()).to_owned(),
                words => {
                    format!("{}{stars}{words}{stars}{}", gap(text.starts_with(' ')), gap(text.ends_with(' ')))
                }
            }
        };
        run.text.split('\n').map(part).collect::<Vec<_>>().join(line_break)
    };
    line.iter().map(run).collect()
}

fn markdown_block(block: &Block) -> String {
    let one_line = |line: &Vec<Inline>| markdown_line(line, " ");
    match &block.body {
        Body::Heading(_, line) => format!("#### {}", one_line(line)),
        Body::Callout { kind, title } => format!("#### {} {}", inline(kind), one_line(title)),
        Body::Paragraph(line) => markdown_line(line, "\\\n"),
        Body::Item { marker, line, .. } if marker.is_empty() => one_line(line),
        Body::Item { depth, marker, line } => format!("{}{marker} {}", "    ".repeat(*depth), one_line(line)),
        Body::Table(rows) => {
            let row = |cells: &Vec<Vec<Inline>>| {
                format!("| {} |", cells.iter().map(one_line).collect::<Vec<_>>().join(" | "))
            };
            let mut lines: Vec<String> = rows.iter().map(row).collect();
            lines.insert(
                lines.len().min(1),
                format!("|{}", " --- |".repeat(rows.first().map_or(0, Vec::len))),
            );
            lines.join("\n")
        }
        Body::Code { text, .. } => text.trim().lines().map(inline).collect::<Vec<_>>().join("\\\n"),
        Body::Embed(link) | Body::Picture(link) => inline(&link.target),
        Body::Rule => "***".to_owned(),
    }
}

pub fn markdown(text: &str) -> String {
    let run = |run: &[Block]| run.iter().map(markdown_block).collect::<Vec<_>>().join("\n");
    let blocks = prose::blocks(text);
    let runs = blocks.chunk_by(|one, next| list(one).is_some() && list(next).is_some());
    runs.map(run).collect::<Vec<_>>().join("\n\n")
}
