//! Drawing land and sea around one point. What matters is named first, and the rest as room allows.

use super::map::{Drawing, Size, Spot};
use super::text_width;
use crate::engine::view::{Atlas, Point, Span, Tone};

/// Width, height, and rows to a degree of latitude.
const SIZES: [(usize, usize, i32); 5] = [(116, 45, 8), (92, 32, 7), (68, 20, 6), (54, 15, 5), (38, 10, 4)];

struct Sheet {
    cells: Vec<Vec<(char, Tone)>>,
    taken: Vec<Vec<bool>>,
    spots: Vec<Spot>,
    centre: Point,
    scale: i32,
}

impl Sheet {
    fn size(&self) -> (i32, i32) {
        (self.cells[0].len() as i32, self.cells.len() as i32)
    }

    /// A cell is twice as tall as wide, and the map is stretched a little more to give names room.
    fn cell(&self, (north, east): Point) -> (i32, i32) {
        let (width, height) = self.size();
        (
            width / 2 + ((east - self.centre.1) * self.scale * 2 + 50).div_euclid(100),
            height / 2 + ((self.centre.0 - north) * self.scale + 50).div_euclid(100),
        )
    }

    /// Clears the sea from between each pair of points where a row crosses the coast.
    fn raise_land(&mut self, coast: &[Point]) {
        let (width, height) = self.size();
        for row in 0..height {
            let north = self.centre.0 - (row - height / 2) * 100 / self.scale;
            let edges = coast
                .iter()
                .zip(coast.iter().cycle().skip(1))
                .filter(|(a, b)| (a.0 > north) != (b.0 > north));
            let mut crossings: Vec<i32> = edges
                .map(|(a, b)| self.cell((north, a.1 + (b.1 - a.1) * (north - a.0) / (b.0 - a.0))).0)
                .collect();
            crossings.sort_unstable();
            for pair in crossings.chunks_exact(2) {
                (pair[0].max(0)..=pair[1].min(width - 1))
                    .for_each(|column| self.cells[row as usize][column as usize].0 = ' ');
            }
        }
    }

    /// Writes near a point, if there is room. What is `urgent` looks further, and keeps to the edge if it is beyond.
    fn write(&mut self, point: Point, text: &str, tone: Tone, place: &str, urgent: bool) -> bool {
        let ((width, height), (x, y)) = (self.size(), self.cell(point));
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        let arrow = [(y < 0, "↑"), (y >= height, "↓"), (x < 0, "←"), (x >= width, "→")]
            .into_iter()
            .find(|way| way.0)
            .map_or("", |way| way.1);
        let letters: Vec<char> = format!("{text}{arrow}")
            .chars()
            .map(|c| if text_width(c.encode_utf8(&mut [0; 4])) == 1 { c } else { '?' })
            .take(width as usize - 2)
            .collect();
        let length = letters.len() as i32;
        let shifts = [
            (0, -length / 2),
            (0, 0),
            (0, 1 - length),
            (-1, -length / 2),
            (1, -length / 2),
            (-2, -length / 2),
            (2, -length / 2),
            (-3, 0),
            (3, 0),
        ];
        for (down, right) in shifts.into_iter().take(if urgent { 9 } else { 5 * usize::from(inside) }) {
            let (row, left) = (
                (y.clamp(0, height - 1) + down).clamp(0, height - 1) as usize,
                (x + right).clamp(0, width - length) as usize,
            );
            let end = left + letters.len();
            if !self.taken[row][left.saturating_sub(1)..(end + 1).min(width as usize)].contains(&true) {
                self.taken[row][left..end].fill(true);
                letters
                    .iter()
                    .zip(left..)
                    .for_each(|(letter, column)| self.cells[row][column] = (*letter, tone));
                self.spots.push(Spot {
                    column: left,
                    row,
                    width: letters.len(),
                    height: 1,
                    words: vec![place.to_owned()],
                });
                return true;
            }
        }
        false
    }

    fn finish(self) -> Drawing {
        let span =
            |run: &[(char, Tone)]| Span { text: run.iter().map(|cell| cell.0).collect(), tone: run[0].1 };
        Drawing {
            has_edge: false,
            lines: self.cells.iter().map(|row| row.chunk_by(|a, b| a.1 == b.1).map(span).collect()).collect(),
            spots: self.spots,
        }
    }
}

pub fn sizes() -> Vec<Size> {
    SIZES.into_iter().enumerate().map(|(rank, (width, height, _))| Size { rank, width, height }).collect()
}

pub fn draw(atlas: &Atlas, rank: usize) -> Drawing {
    let (width, height, scale) = SIZES[rank];
    let mut sheet = Sheet {
        cells: vec![vec![('░', Tone::Dim); width]; height],
        taken: vec![vec![false; width]; height],
        spots: Vec::new(),
        centre: atlas.centre,
        scale,
    };
    atlas.coasts.iter().for_each(|coast| sheet.raise_land(coast));
    for place in &atlas.places {
        let ((x, y), urgent) = (sheet.cell(place.point), !place.tokens.is_empty());
        // The smallest map has room only for the tokens of a place beyond its edge.
        let afar = height < 15 && !((0..width as i32).contains(&x) && (0..height as i32).contains(&y));
        let whole = format!("{}{}", place.tokens, place.label);
        if (afar || !sheet.write(place.point, &whole, place.tone, &place.word, urgent)) && urgent {
            sheet.write(place.point, &place.tokens, place.tone, &place.word, true);
        }
    }
    sheet.finish()
}
