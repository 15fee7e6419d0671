//! Fitting a game's rows to a width in terminal cells. Every screen and `show` wrap text here, so all
//! of them know exactly how many lines it takes.

pub mod atlas;
pub mod grid;
pub mod map;
mod names;
pub mod pictures;
mod tale;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub use self::names::short_name;
use crate::engine::entry::{Entry, EntryKind, Fortune, Roll};
use crate::engine::text::{clip, is_unsafe};
use crate::engine::view::{Align, Row, Span, Tone};
use crate::engine::{markdown, prose};

/// One line of a screen.
pub type Strip = Vec<Span>;

fn cells(grapheme: &str) -> usize {
    if grapheme.len() == 1 { 1 } else { grapheme.width() }
}

pub fn text_width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).map(cells).sum() }
}

pub fn width(spans: &[Span]) -> usize {
    spans.iter().map(|span| text_width(&span.text)).sum()
}

pub fn blank(cells: usize) -> Span {
    Tone::Plain.span(" ".repeat(cells))
}

fn push(strip: &mut Strip, text: &str, tone: Tone) {
    match strip.last_mut().filter(|last| last.tone == tone) {
        Some(last) => last.text.push_str(text),
        None => strip.push(tone.span(text)),
    }
}

/// The spans on one line of at most `room` cells, ending in an ellipsis if they were cut.
pub fn fit(spans: &[Span], room: usize) -> Strip {
    let one_line = |span: &Span| span.tone.span(span.text.replace('\n', " ").replace(is_unsafe, ""));
    let spans: Strip = spans.iter().map(one_line).collect();
    if width(&spans) <= room {
        return spans;
    }
    let (mut strip, mut used) = (Strip::new(), 1);
    for (grapheme, tone) in spans.iter().flat_map(|span| span.text.graphemes(true).map(|g| (g, span.tone))) {
        used += cells(grapheme);
        if used > room {
            push(&mut strip, if room == 0 { "" } else { "…" }, tone);
            break;
        }
        push(&mut strip, grapheme, tone);
    }
    strip
}

/// Exactly `room` cells.
pub fn pad(spans: &[Span], room: usize, align: Align) -> Strip {
    let mut strip = fit(spans, room);
    let gap = blank(room.saturating_sub(width(&strip)));
    strip.insert(if align == Align::Left { strip.len() } else { 0 }, gap);
    strip
}

pub fn centre(mut strip: Strip, room: usize) -> Strip {
    strip.insert(0, blank(room.saturating_sub(width(&strip)) / 2));
    strip
}

/// Breaks at spaces, and inside a word only when it is wider than a line.
pub fn wrap(spans: &[Span], room: usize) -> Vec<Strip> {
    let (mut strips, mut used, mut gap) = (vec![Strip::new()], 0, 0);
    let mut word: Vec<(&str, Tone)> = Vec::new();
    let graphemes = spans.iter().flat_map(|span| span.text.graphemes(true).map(|g| (g, span.tone)));
    for (grapheme, tone) in graphemes.chain([(" ", Tone::Plain)]) {
        if !matches!(grapheme, " " | "\n" | "\r\n") {
            word.extend((!grapheme.contains(is_unsafe)).then_some((grapheme, tone)));
            continue;
        }
        let needs: usize = word.iter().map(|(grapheme, _)| cells(grapheme)).sum();
        if needs > 0 && needs <= room && used + gap + needs > room {
            // On an empty line, it is the indent that must give way.
            strips.extend((used > 0).then(Strip::new));
            (used, gap) = (0, 0);
        }
        for (grapheme, tone) in word.drain(..) {
            if used + gap > 0 && used + gap + cells(grapheme) > room {
                strips.push(Strip::new());
                (used, gap) = (0, 0);
            }
            let strip = strips.last_mut().expect("there is always a line");
            if gap > 0 {
                push(strip, &" ".repeat(gap), tone);
            }
            push(strip, grapheme, tone);
            (used, gap) = (used + gap + cells(grapheme), 0);
        }
        if grapheme == " " {
            gap += 1;
        } else {
            strips.push(Strip::new());
            (used, gap) = (0, 0);
        }
    }
    strips
}

/// `label`, with the wrapped `spans` hanging beside it.
pub fn hang(label: Strip, spans: &[Span], room: usize) -> Vec<Strip> {
    let indent = width(&label);
    let mut lead = Some(label);
    let lines = wrap(spans, room.saturating_sub(indent)).into_iter();
    lines.map(|line| [lead.take().unwrap_or_else(|| vec![blank(indent)]), line].concat()).collect()
}

/// The spans on one line, set apart.
fn spaced(spans: &[Span]) -> Strip {
    spans.iter().flat_map(|span| [span.tone.span("  "), span.clone()]).skip(1).collect()
}

/// Items side by side in as few lines as hold them. One is broken only if it is wider than a line.
fn flow(items: &[Span], room: usize) -> Vec<Strip> {
    let (mut strips, mut used) = (Vec::<Strip>::new(), room);
    for item in items {
        let (own, needs) = (wrap(std::slice::from_ref(item), room), text_width(&item.text));
        match strips.last_mut().filter(|_| used + 2 + needs <= room) {
            Some(line) => {
                line.extend([vec![blank(2)], own.concat()].concat());
                used += 2 + needs;
            }
            None => {
                strips.extend(own);
                used = needs;
            }
        }
    }
    strips
}

pub fn lay(rows: &[Row], room: usize) -> Vec<Strip> {
    let label_of = |row: &Row| match row {
        Row::Item(label, _) | Row::Meter { label, .. } => Some(text_width(label)),
        _ => None,
    };
    let mut strips = Vec::new();
    // Labels line up within a run of labelled rows.
    for run in rows.chunk_by(|a, b| label_of(a).is_some() && label_of(b).is_some()) {
        let widest = if matches!(run[0], Row::Meter { .. }) { room / 2 } else { room * 2 / 5 };
        let column = run.iter().filter_map(label_of).filter(|label| *label <= widest).max().unwrap_or(0);
        let label = |text: &str| pad(&[Tone::Dim.span(text)], column + 1, Align::Left);
        let figure =
            |row: &Row| if let Row::Meter { figures, .. } = row { width(&spaced(figures)) } else { 0 };
        let figures_width = run.iter().map(figure).max().unwrap_or(0);
        for row in run {
            match row {
                Row::Text(spans) => strips.extend(wrap(spans, room)),
                Row::Centred(spans) => {
                    strips.extend(wrap(spans, room).into_iter().map(|line| centre(line, room)))
                }
                Row::Heading(text) => strips.extend(wrap(&[Tone::Accent.span(text)], room)),
                Row::Item(name, spans) if text_width(name) > column => {
                    strips.extend(wrap(&[&[Tone::Dim.span(format!("{name} "))], &spans[..]].concat(), room));
                }
                Row::Item(name, spans) => strips.extend(hang(label(name), spans, room)),
                Row::Table(columns, body) => strips.extend(table(columns, body, room)),
                Row::List(items) => strips.extend(flow(items, room)),
                Row::CentredList(items) => {
                    strips.extend(flow(items, room).into_iter().map(|line| centre(line, room)))
                }
                Row::Clock(clock) => strips.extend(pictures::clock(clock, room)),
                Row::Meter { label: name, share, figures } => {
                    let long = text_width(name) > column;
                    strips.extend(long.then(|| wrap(&[Tone::Dim.span(name)], room)).into_iter().flatten());
                    let mut strip = label(if long { "" } else { name });
                    let bar = room.saturating_sub(width(&strip) + figures_width + 1).min(30);
                    let filled = ((share.clamp(0.0, 1.0) * bar as f64).round() as usize).min(bar);
                    let tone = figures.first().map(|figure| figure.tone);
                    let tone =
                        tone.filter(|tone| matches!(tone, Tone::Good | Tone::Bad)).unwrap_or(Tone::Accent);
                    strip.extend([tone.span("█".repeat(filled)), Tone::Dim.span("░".repeat(bar - filled))]);
                    strips.push(fit(&[strip, vec![blank(1)], spaced(figures)].concat(), room));
                }
                Row::Markdown(text) => strips.extend(lay(&markdown::rows(&prose::blocks(text)), room)),
                Row::Picture(_) => strips.extend(wrap(&[Tone::Dim.span("(a picture)")], room)),
                Row::Gap => strips.push(Strip::new()),
            }
        }
    }
    strips
}

/// Like [`lay`], but cuts the longest items short until all fit `height`. Only the last of several spans is cut.
pub fn lay_within(rows: &[Row], room: usize, height: usize) -> Vec<Strip> {
    let mut rows = rows.to_vec();
    let cuttable = |row: &Row| match row {
        Row::Item(_, spans) if spans.len() > 1 => {
            spans.last().map_or(0, |last| last.text.graphemes(true).count())
        }
        _ => 0,
    };
    loop {
        let strips = lay(&rows, room);
        let longest = rows.iter_mut().max_by_key(|row| cuttable(row)).map(|row| (cuttable(row), row));
        match longest.filter(|(length, _)| *length > 1 && strips.len() > height) {
            Some((length, Row::Item(_, spans))) => {
                let last = spans.len() - 1;
                spans[last].text =
                    clip(&spans[last].text, (length - 2).min(length * 9 / 10).min(room * height));
            }
            _ => return strips,
        }
    }
}

/// The narrowest column in which a long cell is wrapped, and not cut.
const WRAPPING: usize = 10;

fn table(columns: &[(String, Align)], body: &[Vec<Span>], room: usize) -> Vec<Strip> {
    let headings: Vec<Span> = columns.iter().map(|(heading, _)| Tone::Dim.span(heading)).collect();
    let rows = || std::iter::once(&headings).filter(|row| width(row) > 0).chain(body);
    let widest =
        |place: usize| rows().filter_map(|row| row.get(place)).map(|cell| text_width(&cell.text)).max();
    let mut widths: Vec<usize> = (0..columns.len()).map(|place| widest(place).unwrap_or(0)).collect();
    let total =
        |widths: &[usize], gap: usize| widths.iter().sum::<usize>() + gap * columns.len().saturating_sub(1);
    let gap = if total(&widths, 2) <= room { 2 } else { 1 };
    while total(&widths, gap) > room
        && let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > 1)
    {
        *widest -= 1;
    }
    let lines = |row: &Vec<Span>| {
        let folded = |(cell, room): (&Span, &usize)| match std::slice::from_ref(cell) {
            cell if *room >= WRAPPING && width(cell) > *room => wrap(cell, *room),
            cell => vec![cell.to_vec()],
        };
        let cells: Vec<Vec<Strip>> = row.iter().zip(&widths).map(folded).collect();
        let line = |at: usize| {
            let parts = cells.iter().zip(columns).zip(&widths);
            let parts = parts.map(|((cell, (_, align)), room)| {
                pad(cell.get(at).map_or(&[], Vec::as_slice), *room, *align)
            });
            fit(&parts.collect::<Vec<_>>().join(&blank(gap)), room)
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(1)).map(line).collect::<Vec<Strip>>()
    };
    rows().flat_map(lines).collect()
}

pub fn fortune_tone(fortune: Fortune) -> Tone {
    match fortune {
        Fortune::Good => Tone::Good,
        Fortune::Bad => Tone::Bad,
        Fortune::Neutral => Tone::Strong,
    }
}

/// A roll as a line of the log.
fn roll(roll: &Roll) -> Strip {
    let mut spans = Strip::new();
    for (place, pool) in roll.pools.iter().enumerate() {
        // Bare faces straight after a sentence could be taken for part of it.
        let bare = pool.label.is_empty() && !pool.faces.is_empty();
        spans.push(Tone::Dim.span(if place > 0 {
            " /"
        } else if bare {
            " Rolled"
        } else {
            ""
        }));
        spans.extend((!pool.label.is_empty()).then(|| Tone::Dim.span(format!(" {}:", pool.label))));
        spans.extend(
            pool.dice().map(|die| if die.passes { Tone::Good } else { Tone::Dim }.span(format!(" {die}"))),
        );
        spans.extend((!pool.tally.is_empty()).then(|| Tone::Plain.span(format!(" {}", pool.tally))));
    }
    let lead = if roll.pools.is_empty() { "Outcome:" } else { "→" };
    spans.push(fortune_tone(roll.fortune).span(format!(" {lead} {}.", roll.outcome)));
    spans
}

/// A log entry without its number, wrapped. Unless it is wanted `in_full`, a turn that has a brief is told by that.
pub fn entry(entry: &Entry, room: usize, in_full: bool) -> Vec<Strip> {
    if entry.passages.is_empty() {
        let page = (!entry.markdown.is_empty()).then(|| Row::Markdown(entry.markdown.clone()));
        let rows: Vec<Row> = page.into_iter().chain(entry.picture.clone().map(Row::Picture)).collect();
        let mut strips = wrap(&paragraph(entry), room);
        strips.extend(lay(&rows, room));
        return strips;
    }
    let mut strips: Vec<Strip> =
        entry.tale().iter().flat_map(|passage| tale::lay(passage, room, in_full)).collect();
    strips.extend(entry.amended.then(|| vec![Tone::Dim.span("(amended)")]));
    strips
}

fn paragraph(entry: &Entry) -> Strip {
    let tone = match entry.genre {
        _ if entry.secret => Tone::Secret,
        EntryKind::Evening | EntryKind::Scene => Tone::Accent,
        EntryKind::Narration => Tone::Strong,
        EntryKind::Struck => Tone::Dim,
        EntryKind::Event => Tone::Plain,
    };
    let mut spans = vec![tone.span(entry.lead())];
    spans.extend(entry.roll.iter().flat_map(roll));
    let aside = if entry.secret { Tone::Secret } else { Tone::Plain };
    spans.extend(entry.plain_notes().iter().map(|note| aside.span(format!(" {note}"))));
    spans.extend(entry.amended.then(|| Tone::Dim.span(" (amended)")));
    spans
}
