//! The chronicle as one page with no scripts and no outside files. The templates escape every text.

use askama::Template;

use super::chart::Chart;
use super::{Chronicle, prose};
use crate::engine::entry::{EntryKind, phrases};
use crate::engine::view::{Align, Row, plain_list};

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
    /// Evenings' numbers and where they begin.
    marks: Vec<(usize, i32)>,
    height: i32,
}

fn drawing(chart: &Chart) -> Drawing<'_> {
    let step = (chart.highest() + 4) / 5;
    let length = chart.ends.last().map_or(1, |(_, end)| (*end).max(1));
    let x = |place: usize| (place as f64 / length as f64 * PLOT.0) as i32;
    let y = |value: i32| (PLOT.1 - f64::from(value) / f64::from(step * 5) * PLOT.1) as i32;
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
    let marks =
        chart.ends.iter().map(|(number, _)| *number).zip(starts).filter(|(number, _)| *number > 0).collect();
    let levels = (0..=5).map(|n| (n * step, y(n * step))).collect();
    Drawing { title: &chart.title, traces, levels, marks, height: free.max(PLOT.1 as i32) + 45 }
}

#[derive(Template)]
#[template(path = "chronicle.html", config = "assets/templates/askama.toml")]
struct Page<'a> {
    chronicle: &'a Chronicle<'a>,
    drawing: Option<Drawing<'a>>,
}

impl Page<'_> {
    fn markdown(&self, text: &str) -> String {
        prose::html(text)
    }

    fn picture(&self, name: &str) -> String {
        prose::html_picture(self.chronicle.slot, name)
    }
}

pub fn write(chronicle: &Chronicle) -> String {
    let page = Page { chronicle, drawing: chronicle.chart.as_ref().map(drawing) };
    page.render().expect("writing to a string cannot fail") + "\n"
}
