//! Projecting an atlas onto cells, and working out what ground lies under each half of a cell.

use crate::engine::view::{Geography, Point, Terrain};

/// The part of the world that one view shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub width: usize,
    pub height: usize,
    /// Hundredths of a degree north and east.
    pub centre: (f64, f64),
    /// Rows to a hundredth of a degree north, and columns to one east.
    pub scale: (f64, f64),
}

impl Window {
    /// Columns from the left and rows from the top, which may lie outside the window.
    pub fn project(&self, (north, east): Point) -> (f64, f64) {
        (
            self.width as f64 / 2.0 + (f64::from(east) - self.centre.1) * self.scale.1,
            self.height as f64 / 2.0 + (self.centre.0 - f64::from(north)) * self.scale.0,
        )
    }

    /// The point that [`Self::project`] puts here.
    pub fn point(&self, column: usize, row: usize) -> Point {
        let north = self.centre.0 - (row as f64 - self.height as f64 / 2.0) / self.scale.0;
        let east = self.centre.1 + (column as f64 - self.width as f64 / 2.0) / self.scale.1;
        (north as i32, east as i32)
    }

    pub fn cell(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.project(point);
        (x.floor() as i32, y.floor() as i32)
    }

    pub fn holds(&self, (x, y): (i32, i32)) -> bool {
        (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y)
    }

    /// The point's cell, or the nearest one on the window's edge.
    pub fn nearest_cell(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.cell(point);
        (x.min(self.width as i32 - 1).max(0), y.min(self.height as i32 - 1).max(0))
    }

    /// The way to a point beyond the edge, or nothing for a point in sight.
    pub fn arrow(&self, point: Point) -> &'static str {
        match self.cell(point) {
            (x, _) if x < 0 => "←",
            (x, _) if x >= self.width as i32 => "→",
            (_, y) if y < 0 => "↑",
            (_, y) if y >= self.height as i32 => "↓",
            _ => "",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Sea,
    River,
    Forest,
    Marsh,
    /// Open land, with its kingdom's tint if it has a kingdom.
    Land(Option<u8>),
}

/// The upper or lower half of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub ground: Ground,
    /// The index of the place whose region this is.
    pub place: Option<usize>,
}

/// Two rows of pixels for each row of the window, from the top.
pub fn survey(geography: &Geography, window: &Window, with_rivers: bool) -> Vec<Vec<Pixel>> {
    let mut pixels = vec![vec![Pixel { ground: Ground::Sea, place: None }; window.width]; window.height * 2];
    for coast in &geography.coasts {
        fill(&mut pixels, window, coast, Pixel { ground: Ground::Land(None), place: None });
    }
    for region in &geography.regions {
        let place = &geography.places[region.place];
        let ground = match place.terrain {
            Terrain::Forest => Ground::Forest,
            Terrain::Marsh => Ground::Marsh,
            _ => Ground::Land(place.kingdom.map(|kingdom| geography.kingdoms[kingdom].tint)),
        };
        fill(&mut pixels, window, &region.outline, Pixel { ground, place: Some(region.place) });
    }
    for (index, place) in geography.places.iter().enumerate().filter(|_| with_rivers) {
        for reach in place.course.windows(2) {
            flood(&mut pixels, window.project(reach[0]), window.project(reach[1]), index);
        }
    }
    pixels
}

/// Paints the pixels between each pair of points at which a row crosses the outline.
fn fill(pixels: &mut [Vec<Pixel>], window: &Window, outline: &[Point], pixel: Pixel) {
    let corners: Vec<(f64, f64)> = outline.iter().map(|point| window.project(*point)).collect();
    for (row, line) in pixels.iter_mut().enumerate() {
        let y = (row as f64 + 0.5) / 2.0;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut crossings: Vec<usize> = edges
            .filter(|(a, b)| (a.1 > y) != (b.1 > y))
            .map(|(a, b)| a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1))
            .map(|x| (x.round() as usize).min(window.width))
            .collect();
        crossings.sort_unstable();
        for pair in crossings.chunks_exact(2) {
            line[pair[0]..pair[1]].fill(pixel);
        }
    }
}

/// Runs a river over the land between two projected points.
fn flood(pixels: &mut [Vec<Pixel>], from: (f64, f64), to: (f64, f64), river: usize) {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs() * 2.0).ceil().clamp(1.0, 500.0);
    for step in 0..=steps as usize {
        let share = step as f64 / steps;
        let x = from.0 + (to.0 - from.0) * share;
        let y = (from.1 + (to.1 - from.1) * share) * 2.0;
        let pixel = pixels.get_mut(y as usize).and_then(|line| line.get_mut(x as usize));
        if let Some(pixel) = pixel.filter(|pixel| x >= 0.0 && y >= 0.0 && pixel.ground != Ground::Sea) {
            *pixel = Pixel { ground: Ground::River, place: Some(river) };
        }
    }
}
