//! The little drawings that stand for an atlas's signs. Fonts draw such characters unevenly, and phones as emoji.

use super::drawing::{Area, At, Drawing, breadth};
use crate::engine::view::{Atlas, Span};
use crate::web::pages::rows::html;

/// The width and height of a marker.
pub const MARKER: f64 = 22.0;
/// The size of the name over a marker.
const CAPTION: f64 = 11.0;

/// A place's sign as its class, and its steps from its middle.
fn figure(sign: &str) -> Option<(&'static str, &'static str)> {
    Some(match sign {
        "■" => ("built", "m-5 6v-12h2v2h2v-2h2v2h2v-2h2v12h-3v-4h-4v4z"),
        "○" => ("built", "m-4 5v-5h-2l6-5 6 5h-2v5z"),
        "†" => ("built", "m-1 6v-7h-3v-2h3v-3h2v3h3v2h-3v7z"),
        "♣" => ("tree", "m-1 7v-3h-5l4-5h-2l4-6 4 6h-2l4 5h-5v3z"),
        "~" => ("water", "m-6 0q3-5 6 0t6 0"),
        "≈" => ("reeds", "m-6 4h12m-6 0v-8m-2 8l-3-6m7 6l3-6"),
        "+" => ("open", "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"),
        _ => return None,
    })
}

pub fn place(drawing: &mut Drawing, sign: &str, (x, y): At) {
    match figure(sign) {
        Some((class, steps)) => drawing.path(class, format!("M{x:.0} {y:.0}{steps}")),
        None if sign.is_empty() => {}
        None => drawing.text("", (x, y), 12.0, sign),
    }
}

fn first(sign: &Span) -> &str {
    &sign.text[..sign.text.chars().next().map_or(0, char::len_utf8)]
}

/// Where the name goes, of a marker that is a place's sign with a name after it.
pub fn caption(sign: &Span, (x, y): At) -> Option<Area> {
    let name = &sign.text[first(sign).len()..];
    let is_named = figure(first(sign)).is_some() && !name.is_empty();
    is_named.then(|| Area::around((x, y - 13.0), breadth(name) * CAPTION, CAPTION))
}

/// A sign in square brackets is a shield. One that starts with a place's sign is a place, and any other is a badge.
pub fn marker(drawing: &mut Drawing, sign: &Span, at: At) {
    let (start, tone) = (format!("M{:.0} {:.0}", at.0, at.1), sign.tone);
    let first = first(sign);
    if let Some(number) = sign.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        drawing.path(format!("counter {tone:?}"), start + "m-10-11h20v11q0 9-10 13q-10-4-10-13z");
        drawing.text("on", (at.0, at.1 - 1.0), 15.0, number);
    } else if figure(first).is_some() {
        place(drawing, first, at);
        if let Some(area) = caption(sign, at) {
            drawing.text("", area.middle(), CAPTION, &sign.text[first.len()..]);
        }
    } else {
        drawing.path(format!("badge {tone:?}"), start + "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0");
        drawing.text(format!("borne {tone:?}"), at, (14.0 / breadth(&sign.text)).min(13.0), &sign.text);
    }
}

/// A sign as a small picture for the legend.
pub fn key(sign: &Span) -> String {
    let mut drawing = Drawing::new("key", &sign.text, (26.0, 26.0));
    if sign.text.starts_with(Atlas::LINK) {
        drawing.path("way near", "M1 13h24".to_owned());
    } else if sign.text.starts_with(Atlas::ROUTE) {
        drawing.path(format!("route {:?}", sign.tone), "M3 13h22".to_owned());
    } else {
        marker(&mut drawing, sign, (13.0, 12.0));
    }
    html(&drawing)
}
