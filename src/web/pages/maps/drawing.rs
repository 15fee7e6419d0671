//! An SVG as a list of shapes, so that one template escapes every word of every map.

use askama::Template;
use unicode_width::UnicodeWidthStr;

use super::Spot;

/// Units from the left and from the top.
pub type At = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn around((x, y): At, width: f64, height: f64) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn middle(&self) -> At {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    /// The size of what the two have in common.
    pub fn overlap(&self, other: &Self) -> f64 {
        let across = (self.left + self.width).min(other.left + other.width) - self.left.max(other.left);
        let down = (self.top + self.height).min(other.top + other.height) - self.top.max(other.top);
        across.max(0.0) * down.max(0.0)
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.overlap(other) >= other.width * other.height - 0.01
    }

    /// Its outline as a path, with corners of this radius.
    pub fn rounded(&self, radius: f64) -> String {
        let r = radius.round();
        let (across, down) = (self.width.round() - 2.0 * r, self.height.round() - 2.0 * r);
        format!(
            "M{:.0} {:.0}h{across}q{r} 0 {r} {r}v{down}q0 {r}-{r} {r}h{}q-{r} 0-{r}-{r}v{}q0-{r} {r}-{r}z",
            self.left + r,
            self.top,
            -across,
            -down
        )
    }
}

/// About how wide a text is, in ems. Pages bring no font of their own, so this errs on the wide side.
pub fn breadth(text: &str) -> f64 {
    let capitals = text.chars().filter(|letter| letter.is_uppercase()).count();
    text.width() as f64 * 0.54 + capitals as f64 * 0.2
}

/// A path through some points.
pub fn line(points: impl IntoIterator<Item = At>) -> String {
    let points: Vec<String> = points.into_iter().map(|(x, y)| format!("{x:.0} {y:.0}")).collect();
    if points.is_empty() { String::new() } else { format!("M{}", points.join(" ")) }
}

pub enum Shape {
    Path {
        class: String,
        steps: String,
    },
    /// It is centred on `x`, and stands on `y`.
    Text {
        class: String,
        x: f64,
        y: f64,
        size: f64,
        text: String,
    },
    /// Finished SVG, which holds no text of a user's.
    Markup(String),
}

#[derive(Template)]
#[template(path = "table/drawing.html", config = "assets/templates/askama.toml")]
pub struct Drawing<'a> {
    class: &'static str,
    label: &'a str,
    width: f64,
    height: f64,
    /// The topmost last.
    pub shapes: Vec<Shape>,
    pub buttons: Vec<(Area, &'a Spot)>,
}

impl<'a> Drawing<'a> {
    pub fn new(class: &'static str, label: &'a str, (width, height): At) -> Self {
        Self { class, label, width, height, shapes: Vec::new(), buttons: Vec::new() }
    }

    pub fn path(&mut self, class: impl Into<String>, steps: String) {
        self.shapes.extend((!steps.is_empty()).then(|| Shape::Path { class: class.into(), steps }));
    }

    /// Writes a text with its middle at a point.
    pub fn text(&mut self, class: impl Into<String>, (x, y): At, size: f64, text: &str) {
        self.shapes.push(Shape::Text {
            class: class.into(),
            x,
            y: y + size * 0.35,
            size,
            text: text.to_owned(),
        });
    }

    /// Lays a button over the drawing, unless it would cover another of its form. A page shows one form's at a time.
    pub fn button(&mut self, area: Area, spot: &'a Spot) -> bool {
        let is_free =
            self.buttons.iter().all(|(other, own)| own.form != spot.form || other.overlap(&area) == 0.0);
        self.buttons.extend(is_free.then_some((area, spot)));
        is_free
    }
}
