//! Painting an atlas: the ground in half blocks, links and the route in dots, and names over both.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas as Plot, Line, Painter, Shape};

use super::canvas::{Canvas, Target, cells, split};
use super::theme::Theme;
use crate::engine::view::Atlas;
use crate::layout::atlas::{self, Framing, Ink, View};

pub fn draw(canvas: &mut Canvas, area: Rect, atlas: &Atlas, framing: Framing) {
    let picture = atlas::lay(atlas, area.width.into(), area.height.into(), framing);
    let (views, legend) = split(area, cells(picture.close.window.height));
    for view in [&picture.island, &picture.close] {
        let own = Rect { x: views.x + cells(view.left), width: cells(view.window.width), ..views };
        if !own.is_empty() {
            draw_ground(canvas, own, view);
            draw_strokes(canvas, own, view);
            draw_labels(canvas, own, view);
        }
    }
    canvas.strips(legend, &picture.legend);
}

struct Terrain<'a>(&'a View, Theme);

impl Shape for Terrain<'_> {
    fn draw(&self, painter: &mut Painter) {
        for (y, line) in self.0.pixels.iter().enumerate() {
            for (x, pixel) in line.iter().enumerate() {
                painter.paint(x, y, self.1.terrain(pixel.ground));
            }
        }
    }
}

fn draw_ground(canvas: &mut Canvas, area: Rect, view: &View) {
    let theme = canvas.theme;
    if theme != Theme::Mono {
        let plot = Plot::default().marker(Marker::HalfBlock);
        plot.paint(|context| context.draw(&Terrain(view, theme))).render(area, canvas.buffer);
    }
    for (row, line) in area.rows().enumerate() {
        for (column, cell) in line.columns().enumerate() {
            let [upper, lower] = [0, 1].map(|half| view.pixels[2 * row + half][column]);
            let drawn = &mut canvas.buffer[cell.as_position()];
            if theme == Theme::Mono {
                drawn.set_char(view.shade(column, row));
            } else if upper.ground == lower.ground {
                // Many fonts leave a seam between full blocks, and a background has none.
                drawn.set_char(' ').set_bg(theme.terrain(upper.ground));
            }
            if let Some(place) = upper.place.or(lower.place) {
                canvas.target(cell, Target::Place(place));
            }
        }
    }
}

/// Puts a character on the ground. The cell then has only one colour of ground, which is land if either half is.
fn overwrite(canvas: &mut Canvas, area: Rect, view: &View, at: Position, symbol: &str, style: Style) {
    let [upper, lower] =
        [0, 1].map(|half| view.pixels[2 * usize::from(at.y) + half][usize::from(at.x)].ground);
    let ground = if matches!(upper, atlas::Ground::Sea | atlas::Ground::River) { lower } else { upper };
    let cell = &mut canvas.buffer[(area.x + at.x, area.y + at.y)];
    cell.reset();
    cell.set_symbol(symbol).set_bg(canvas.theme.terrain(ground)).set_style(style);
}

/// Each ink is plotted apart and then copied, so that its dots keep the colour of the ground under them.
fn draw_strokes(canvas: &mut Canvas, area: Rect, view: &View) {
    let (width, height) = (f64::from(area.width - 1), f64::from(area.height - 1));
    for strokes in view.strokes.chunk_by(|a, b| a.ink == b.ink) {
        let ink = strokes[0].ink;
        // Without colours, faint links could not be told from the ones that matter.
        if ink == Ink::Plain && canvas.theme == Theme::Mono {
            continue;
        }
        let dot = if matches!(ink, Ink::Route(_)) { Atlas::ROUTE } else { Atlas::LINK };
        let mut dots = Buffer::empty(Rect::new(0, 0, area.width, area.height));
        let plot = Plot::default().marker(Marker::Dot).x_bounds([0.0, width]).y_bounds([0.0, height]);
        let middle = |point| {
            let (x, y) = view.window.cell(point);
            (f64::from(x), height - f64::from(y))
        };
        plot.paint(|context| {
            for stroke in strokes {
                let (from, to) = (middle(stroke.from), middle(stroke.to));
                context.draw(&Line::new(from.0, from.1, to.0, to.1, Color::White));
            }
        })
        .render(dots.area, &mut dots);
        for at in dots.area.positions().filter(|at| dots[*at].fg == Color::White) {
            overwrite(canvas, area, view, at, dot, canvas.theme.stroke(ink));
        }
    }
}

fn draw_labels(canvas: &mut Canvas, area: Rect, view: &View) {
    for label in &view.labels {
        let (left, row) = (cells(label.column), cells(label.row));
        // A reversed marker would be lost in the solid land of a silhouette.
        let is_cut_out = canvas.theme == Theme::Mono && view.is_silhouette();
        let style = canvas.theme.ink(if is_cut_out { Ink::Near } else { label.ink });
        for (letter, column) in label.text.chars().zip(left..) {
            overwrite(canvas, area, view, Position::new(column, row), letter.encode_utf8(&mut [0; 4]), style);
        }
        if let Some(spot) = label.spot {
            let own = Rect::new(area.x + left, area.y + row, cells(label.text.chars().count()), 1);
            canvas.target(own, Target::Place(spot));
        }
    }
}

/// The atlas over the whole of `area`, with all of its legend.
pub fn draw_whole(canvas: &mut Canvas, area: Rect, atlas: &Atlas, pan: (i32, i32)) {
    canvas.clear(area);
    let inner = canvas.pane(area, &atlas.geography.name, true);
    draw(canvas, with_margins(inner), atlas, Framing { is_whole: true, pan });
}

/// A map runs right up to its pane's border.
pub fn with_margins(inner: Rect) -> Rect {
    if inner.is_empty() { inner } else { Rect { x: inner.x - 1, width: inner.width + 2, ..inner } }
}
