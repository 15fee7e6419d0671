//! The chronicle as one page with no scripts and no outside files. The templates escape every text.

use std::path::Path;

use askama::Template;
use unicode_width::UnicodeWidthStr;

use super::blocks::Block;
use super::chart::Chart;
use super::{Chronicle, Sheet, prose};
use crate::engine::bookkeeping::is_quotation;
use crate::engine::entry::phrases;
use crate::engine::view::{Align, Panel, Row, plain, plain_list};

/// The plot's size in the SVG's units. The template leaves margins around it.
const PLOT: (f64, f64) = (560.0, 220.0);
/// The height of a name beside its line.
const LABEL: f64 = 14.0;

struct Trace<'a> {
    name: &'a str,
    path: String,
    value: i32,
    label_y: i32,
}

struct Drawing<'a> {
    title: &'a str,
    traces: Vec<Trace<'a>>,
    /// Values and their heights.
    levels: Vec<(i32, i32)>,
    /// Evenings' labels and where they begin.
    marks: Vec<(String, i32)>,
    /// The room for the values on the left.
    margin: i32,
    width: i32,
    height: i32,
}

/// The most that a label can take in the SVG's units, whichever font the reader has.
fn breadth(label: &str) -> i32 {
    let letter = |c: char| match c {
        'm' | 'w' => 12,
        'a'..='z' | '0'..='9' | ' ' => 8,
        _ => 13,
    };
    label.chars().map(letter).sum()
}

/// Each evening is named in full if all have the room, or else numbered. One that would run into the last has no label.
fn marks(starts: &[(usize, i32)]) -> Vec<(String, i32)> {
    let full = |number: usize| format!("Evening {number}");
    let has_room = starts.windows(2).all(|pair| pair[1].1 - pair[0].1 >= breadth(&full(pair[0].0)));
    let mut free = 0;
    let mark = |&(number, x): &(usize, i32)| {
        if x < free {
            return (String::new(), x);
        }
        let label = if has_room { full(number) } else { number.to_string() };
        free = x + breadth(&label) + if has_room { 0 } else { 4 };
        (label, x)
    };
    starts.iter().map(mark).collect()
}

fn drawing(chart: &Chart) -> Drawing<'_> {
    let (lowest, highest) = chart.span();
    let step = (highest - lowest + 4) / 5;
    let length = chart.ends.last().map_or(1, |(_, end)| (*end).max(1));
    let x = |place: usize| (place as f64 / length as f64 * PLOT.0) as i32;
    let y = |value: i32| (PLOT.1 - f64::from(value - lowest) / f64::from(step * 5) * PLOT.1) as i32;
    let mut traces: Vec<Trace> = Vec::new();
    for series in &chart.series {
        let mut path = format!("M{} {}", x(series.points[0].0), y(series.points[0].1));
        path.extend(
            series.points.iter().skip(1).map(|(place, value)| format!("H{}V{}", x(*place), y(*value))),
        );
        let value = series.at(length);
        traces.push(Trace {
            name: &series.name,
            path: format!("{path}H{}", x(length)),
            value,
            label_y: y(value),
        });
    }
    traces.sort_by_key(|trace| trace.label_y);
    let mut free = 0;
    for trace in &mut traces {
        trace.label_y = trace.label_y.max(free);
        free = trace.label_y + LABEL as i32;
    }
    let starts = std::iter::once(0).chain(chart.ends.iter().map(|(_, end)| x(*end)));
    let starts: Vec<(usize, i32)> =
        chart.ends.iter().map(|(number, _)| *number).zip(starts).filter(|(number, _)| *number > 0).collect();
    let marks = marks(&starts);
    let levels: Vec<(i32, i32)> = (0..=5).map(|n| lowest + n * step).map(|value| (value, y(value))).collect();
    let margin = levels.iter().map(|(value, _)| breadth(&value.to_string())).fold(0, i32::max) + 12;
    let names =
        traces.iter().map(|trace| PLOT.0 as i32 + 8 + breadth(&format!("{} {}", trace.value, trace.name)));
    let right = names.chain(marks.iter().map(|(label, x)| x + breadth(label))).fold(0, i32::max);
    let (width, height) = (margin + right, free.max(PLOT.1 as i32) + 45);
    Drawing { title: &chart.title, traces, levels, marks, margin, width, height }
}

/// The type size in points at which a sheet fits on one page of A4 or Letter, and its number of columns.
fn fitting(sheet: &Panel) -> (f64, usize) {
    /// The room for the rows, in points.
    const ROOM: (f64, f64) = (490.0, 560.0);
    let fits = |&(size, columns): &(f64, usize)| {
        let ems = ROOM.0 / columns as f64 / size - 2.0;
        // A letter is a little over half an em wide.
        let wrapped = |text: &str, ems: f64| -> f64 {
            text.lines().map(|line| (line.width() as f64 * 0.56 / ems).ceil().max(1.0)).sum()
        };
        let lines = |row: &Row| match row {
            Row::Text(spans) | Row::Centred(spans) => wrapped(&plain(spans), ems),
            Row::List(items) | Row::CentredList(items) => wrapped(&plain_list(items, ", "), ems),
            Row::Item(label, spans) => wrapped(&plain(spans), ems - 9.0).max(wrapped(label, 8.0)),
            Row::Markdown(text) => wrapped(text, ems),
            Row::Table(_, body) => 1.2 * (body.len() + 1) as f64,
            Row::Heading(_) | Row::Meter { .. } | Row::Clock(_) => 1.5,
            Row::Picture(_) => 9.0,
            Row::Gap => 0.0,
        };
        let ems_high: f64 = sheet.rows.iter().map(|row| lines(row) * 1.35 + 0.25).sum();
        ems_high * size <= ROOM.1 * columns as f64
    };
    let choices = [(12.0, 1), (11.0, 1), (10.0, 1), (10.0, 2), (9.0, 2), (8.0, 2), (7.0, 2), (6.0, 2)];
    choices.into_iter().find(fits).unwrap_or((5.0, 3))
}

#[derive(Template)]
#[template(path = "chronicle.html", config = "assets/templates/askama.toml")]
struct Page<'a> {
    chronicle: &'a Chronicle<'a>,
    drawing: Option<Drawing<'a>>,
    slot: &'a Path,
}

#[derive(Template)]
#[template(path = "sheet.html", config = "assets/templates/askama.toml")]
struct SheetPage<'a> {
    sheet: &'a Sheet,
    size: f64,
    columns: usize,
    slot: &'a Path,
}

pub fn write(chronicle: &Chronicle, slot: &Path) -> String {
    let page = Page { chronicle, drawing: chronicle.chart.as_ref().map(drawing), slot };
    page.render().expect("writing to a string cannot fail") + "\n"
}

pub fn write_sheet(sheet: &Sheet, slot: &Path) -> String {
    let (size, columns) = fitting(&sheet.panel);
    SheetPage { sheet, size, columns, slot }.render().expect("writing to a string cannot fail") + "\n"
}
