//! The chronicle as Markdown.

use super::blocks::{Block, Event, Moment};
use super::chart::{Chart, Series};
use super::{Chronicle, Sheet, prose};
use crate::engine::entry::{ShownPassage, phrases};
use crate::engine::text::printable;
use crate::engine::view::{Align, Panel, Row, plain, plain_list};

/// One line of text that no Markdown dialect reads as anything else.
pub(super) fn inline(text: &str) -> String {
    let text = printable(text);
    let text = text.trim();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let special = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | '$' | '@' | '^'
            | '{' | '}' => true,
            '-' | '+' | '=' => at == 0,
            '.' | ')' if at > 0 && before.bytes().all(|b| b.is_ascii_digit()) => true,
            // These would make a link or an emoji.
            '.' => before.to_lowercase().ends_with("www"),
            ':' => !after.is_empty() && !after.starts_with(' '),
            _ => false,
        };
        escaped.extend(special.then_some('\\').into_iter().chain([if c == '\n' { ' ' } else { c }]));
    }
    escaped
}

/// Text with its line breaks kept, and `margin` before each line after the first.
fn paragraphs(text: &str, margin: &str) -> String {
    let lines: Vec<String> = text.trim().lines().map(inline).collect();
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    let paragraphs: Vec<String> = paragraphs.map(|lines| lines.join(&format!("\\\n{margin}"))).collect();
    paragraphs.join(&format!("\n{}\n{margin}", margin.trim_end()))
}

fn table(columns: &[(String, Align)], body: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let headings = line(columns.iter().map(|(heading, _)| inline(heading)).collect());
    let rule =
        line(columns.iter().map(|(_, a)| if *a == Align::Left { "---" } else { "--:" }.to_owned()).collect());
    let body = body.map(|cells| line(cells.iter().map(|cell| inline(cell)).collect()));
    [headings, rule].into_iter().chain(body).collect::<Vec<_>>().join("\n")
}

fn item(label: &str, text: &str) -> String {
    match inline(label) {
        label if label.is_empty() => format!("- {}", paragraphs(text, "  ")),
        label => format!("- **{label}** {}", paragraphs(text, "  ")),
    }
}

pub(super) fn panel(level: &str, panel: &Panel) -> Vec<String> {
    let row = |row: &Row| match row {
        Row::Text(spans) | Row::Centred(spans) => paragraphs(&plain(spans), ""),
        Row::Heading(text) => format!("{level}# {}", inline(text)),
        Row::Item(label, spans) => item(label, &plain(spans)),
        Row::List(items) | Row::CentredList(items) => paragraphs(&plain_list(items, ", "), ""),
        Row::Meter { label, figures, .. } => item(label, &plain_list(figures, ", ")),
        Row::Clock(clock) => {
            item(&clock.name.text, &format!("{}/{} {}", clock.filled, clock.size, clock.note))
        }
        Row::Table(columns, body) => {
            table(columns, body.iter().map(|cells| cells.iter().map(|cell| cell.text.clone()).collect()))
        }
        Row::Markdown(text) => prose::markdown(text),
        Row::Picture(_) => prose::PICTURE.to_owned(),
        Row::Gap => String::new(),
    };
    std::iter::once(format!("{level} {}", inline(&panel.title))).chain(panel.rows.iter().map(row)).collect()
}

/// A sentence of a tale, with its rolls in italics.
fn event(text: &str) -> String {
    let mut line = String::new();
    for phrase in phrases(text) {
        let mark = if phrase.is_working { "*" } else { "" };
        let gap = |is_there: bool| if is_there { " " } else { "" };
        let words = inline(phrase.text);
        line += gap(phrase.text.starts_with(' ') && !words.is_empty());
        line += &format!("{mark}{words}{mark}");
        line += gap(phrase.text.ends_with(' '));
    }
    line
}

fn passage(passage: &ShownPassage) -> String {
    let heading = passage.heading.map(|heading| format!("#### {}\n", event(heading)));
    let lines = heading.into_iter().chain(passage.events.iter().map(|text| format!("- {}", event(text))));
    lines.collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

fn quoted(markdown: &str) -> String {
    markdown.lines().map(|line| format!("> {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn happening(event: &Event) -> String {
    let roll = event.roll.map(ToString::to_string).unwrap_or_default();
    let mut parts = vec![event.text.as_str(), &roll];
    parts.extend(event.notes.iter().copied().chain(event.amended.then_some("(amended)")));
    parts.retain(|part| !part.is_empty());
    quoted(&format!("{}{}", if event.secret { "**Secret.** " } else { "" }, paragraphs(&parts.join(" "), "")))
}

fn occasion(moment: &Moment) -> String {
    let head = format!("{} **{}**\n\n### {}", moment.sign(), inline(moment.lead), inline(moment.title));
    quoted(format!("{head}\n\n{}", paragraphs(moment.text, "")).trim_end())
}

pub(super) fn block(block: &Block) -> String {
    match block {
        Block::Scene(title) => format!("### {}", inline(title)),
        Block::Narration(text) => paragraphs(text, ""),
        Block::Recap(text) => quoted(&prose::markdown(text)),
        Block::Event(event) => happening(event),
        Block::Turn(turn) => passage(turn),
        Block::Occasion(moment) => occasion(moment),
        Block::Page(text) => prose::markdown(text),
        Block::Picture(_) => prose::PICTURE.to_owned(),
        Block::Bookkeeping(lines) => format!("*({})*", inline(&lines.join(" "))),
    }
}

fn chart(chart: &Chart) -> [String; 2] {
    let first = |series: &Series| series.points.first().map_or(0, |(_, value)| *value);
    // What was played before any evening has a column only if it changed something.
    let has_column = |(number, end): &&(usize, usize)| {
        *number > 0
            || chart
                .series
                .iter()
                .any(|series| series.points[0].0 <= *end && series.at(*end) != first(series))
    };
    let ends: Vec<&(usize, usize)> = chart.ends.iter().filter(has_column).collect();
    let when = |number: usize| match number {
        0 if chart.ends.len() == 1 => "Now".to_owned(),
        0 => "Before evening 1".to_owned(),
        _ => format!("Evening {number}"),
    };
    let heads = ["At first".to_owned()].into_iter().chain(ends.iter().map(|(number, _)| when(*number)));
    let columns: Vec<(String, Align)> = [("Name".to_owned(), Align::Left)]
        .into_iter()
        .chain(heads.map(|head| (head, Align::Right)))
        .collect();
    let body = chart.series.iter().map(|series| {
        let cell =
            |end: usize| if series.points[0].0 <= end { series.at(end).to_string() } else { String::new() };
        [series.name.clone(), first(series).to_string()]
            .into_iter()
            .chain(ends.iter().map(|(_, end)| cell(*end)))
            .collect()
    });
    [format!("## {}", inline(&chart.title)), table(&columns, body)]
}

pub fn write(chronicle: &Chronicle) -> String {
    let mut blocks =
        vec![format!("# {}", inline(chronicle.title)), format!("*{}*", inline(&chronicle.subtitle))];
    if !chronicle.board.premise.rows.is_empty() {
        blocks.extend(panel("##", &chronicle.board.premise));
    }
    for chapter in &chronicle.chapters {
        blocks.extend([format!("## {}", inline(chapter.title())), format!("*{}*", chapter.date)]);
        blocks.extend(chapter.blocks.iter().map(block));
    }
    blocks.extend(chronicle.chart.iter().flat_map(chart));
    let sheets: Vec<&Panel> = chronicle.board.members.iter().map(|member| &member.sheet).collect();
    for (heading, panels) in [("## Sheets", sheets), ("## Notebook", chronicle.pages.iter().collect())] {
        blocks.extend((!panels.is_empty()).then(|| heading.to_owned()));
        blocks.extend(panels.into_iter().flat_map(|sheet| panel("###", sheet)));
    }
    page(blocks, chronicle.credit)
}

pub fn write_sheet(sheet: &Sheet) -> String {
    let mut blocks = panel("#", &sheet.panel);
    blocks.insert(1, format!("*{}*", inline(&sheet.subtitle)));
    page(blocks, sheet.credit)
}

fn page(mut blocks: Vec<String>, credit: &str) -> String {
    blocks.extend(["---".to_owned(), inline(credit)]);
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}
