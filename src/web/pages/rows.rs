//! Rows, panels and previews as HTML, which `assets/web/table.css` styles.

use std::f64::consts::TAU;

use askama::Template;

use crate::engine::text::printable;
use crate::engine::view::{Align, Clock, Panel, Preview, Row};
use crate::export::prose;
use crate::store::pictures;

/// A template's HTML, without the characters that would turn or hide the text around them.
pub fn html(template: &impl Template) -> String {
    printable(&template.render().expect("writing to a string cannot fail"))
}

#[derive(Template)]
#[template(path = "table/rows.html", config = "assets/templates/askama.toml")]
struct Rows<'a> {
    rows: &'a [Row],
}

#[derive(Template)]
#[template(path = "table/panel.html", config = "assets/templates/askama.toml")]
struct PanelSection<'a> {
    panel: &'a Panel,
}

#[derive(Template)]
#[template(path = "table/preview.html", config = "assets/templates/askama.toml")]
struct PreviewBlock<'a> {
    preview: &'a Preview,
}

/// One block element for each row, with nothing around them.
pub fn rows(rows: &[Row]) -> String {
    html(&Rows { rows })
}

/// A `<section class="panel">`, with the title as its `<h3>`.
pub fn panel(panel: &Panel) -> String {
    html(&PanelSection { panel })
}

/// A `<div class="preview">`: what to roll, the odds and the working. The GM's counsel is left out.
pub fn preview(preview: &Preview) -> String {
    html(&PreviewBlock { preview })
}

/// One of the slot's pictures, at the relative address `picture/NAME`. A word that is no picture's name gives nothing.
pub fn picture(name: &str) -> String {
    if !pictures::is_name(name) {
        return String::new();
    }
    format!(r#"<img class="picture" alt="A picture" src="picture/{name}">"#)
}

/// The names of the pictures that these rows show.
pub fn pictures(rows: &[Row]) -> impl Iterator<Item = &str> {
    rows.iter().filter_map(|row| if let Row::Picture(name) = row { Some(name.as_str()) } else { None })
}

fn hundredths(share: f64) -> u8 {
    (share.clamp(0.0, 1.0) * 100.0).round() as u8
}

/// The paths of a clock's filled segments and of its empty ones, clockwise from the top of a circle of radius 46.
fn dial(clock: &Clock) -> (String, String) {
    let rim = |turns: f64| {
        let (sin, cos) = (turns / f64::from(clock.size) * TAU).sin_cos();
        format!("{} {}", (46.0 * sin).round() as i32, (-46.0 * cos).round() as i32)
    };
    // An arc cannot end where it starts, so a segment's rim is drawn in two halves.
    let segment = |number: i32| {
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|share| rim(f64::from(number) + share));
        format!("M0 0L{start}A46 46 0 0 1 {middle}A46 46 0 0 1 {end}z")
    };
    (
        (0..clock.filled.min(clock.size)).map(segment).collect(),
        (clock.filled..clock.size).map(segment).collect(),
    )
}
