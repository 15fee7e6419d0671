//! Drawing the part of the map round one knight. What matters is named first, and the rest as room allows.

use super::atlas::Point;
use super::realm::Grail;
use super::rules::prelude::{Camelot, Knight, Terrain};
use crate::engine::view::{Map, Span, Spot, Tone};
use crate::layout::text_width;

pub const ERRAND: &str = "!";
pub const GRAIL: &str = "◆";
pub const WIZARD: &str = "✶";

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

    fn finish(self) -> Map {
        let span =
            |run: &[(char, Tone)]| Span { text: run.iter().map(|cell| cell.0).collect(), tone: run[0].1 };
        Map {
            lines: self.cells.iter().map(|row| row.chunk_by(|a, b| a.1 == b.1).map(span).collect()).collect(),
            spots: self.spots,
        }
    }
}

/// A place's sign, and its name without the word that the sign says.
fn label(terrain: Terrain, name: &str) -> String {
    let short = name
        .trim_start_matches("Castle ")
        .trim_end_matches(" Castle")
        .trim_end_matches(" Forest")
        .trim_end_matches(" Wood")
        .trim_end_matches(" Marsh");
    match terrain {
        Terrain::Country | Terrain::Beyond => name.to_uppercase(),
        Terrain::Sea => name.to_owned(),
        Terrain::Forest => format!("♣{short}"),
        Terrain::River => format!("~{name}"),
        Terrain::Waste => format!("≈{short} marsh"),
        Terrain::Town => format!("○{name}"),
        Terrain::Castle => format!("■{}", short.trim_end_matches(" Tower").trim_end_matches("'s castle")),
        Terrain::Shrine => format!("†{name}"),
    }
}

/// The signs of what is at a place: knights by their numbers, errands, the Grail and the wizard.
fn tokens(game: &Camelot, acting: &Knight, place: &str) -> String {
    let knights = game
        .knights
        .iter()
        .zip(1..)
        .filter(|(knight, _)| knight.at == place)
        .map(|(_, number)| format!("[{number}]"));
    let errand = |knight: &Knight| knight.errands.iter().any(|errand| errand.site == place);
    let others = game
        .knights
        .iter()
        .zip(1..)
        .filter(|(knight, _)| knight.id != acting.id && errand(knight))
        .map(|(_, number)| format!("{ERRAND}{number}"));
    let grail = match &game.grail {
        Some(Grail::At(castle)) => castle == place,
        Some(Grail::Borne(id)) => game.knight(*id).at == place,
        None => false,
    };
    let signs = [(errand(acting), ERRAND), (grail, GRAIL), (game.wizard.as_deref() == Some(place), WIZARD)];
    knights
        .chain(others)
        .chain(signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1.to_owned()))
        .collect()
}

pub fn maps(game: &Camelot, acting: &Knight, reach: &[String]) -> Vec<Map> {
    let (atlas, near) = (game.atlas(), game.legs(&acting.at, acting.aboard));
    let built = game.castles.iter().filter(|castle| castle.area.is_some()).map(|castle| castle.name.as_str());
    let route = acting.errands.first().map(|errand| game.route(acting, &errand.site)).unwrap_or_default();
    let entry = |name: &str| {
        let (terrain, tokens) = (game.terrain(name), tokens(game, acting, name));
        let (rank, tone) = match () {
            () if name == acting.at => (0, Tone::Accent),
            () if !tokens.is_empty() => (1, if tokens.contains('[') { Tone::Strong } else { Tone::Bad }),
            () if route.iter().any(|leg| leg.to == name) => (2, Tone::Good),
            () if near.iter().any(|leg| leg.to == name) => (3, Tone::Strong),
            () if reach.iter().any(|place| place == name) => {
                (4 + i32::from(terrain != Terrain::Country), Tone::Plain)
            }
            () => (6 + i32::from(terrain != Terrain::Country), Tone::Dim),
        };
        (rank, name.to_owned(), format!("{tokens}{}", label(terrain, name)), tokens, tone)
    };
    let mut entries: Vec<(i32, String, String, String, Tone)> =
        atlas.names().chain(built).map(entry).collect();
    entries.retain(|(rank, name, ..)| *rank < 2 || game.terrain(name) != Terrain::Beyond);
    entries.sort_by_key(|entry| entry.0);
    let draw = |(width, height, scale): (usize, usize, i32)| {
        let centre = atlas.point(game.mapped(&acting.at));
        let mut sheet = Sheet {
            cells: vec![vec![('░', Tone::Dim); width]; height],
            taken: vec![vec![false; width]; height],
            spots: Vec::new(),
            centre,
            scale,
        };
        atlas.coasts.iter().for_each(|coast| sheet.raise_land(coast));
        for (rank, name, text, tokens, tone) in &entries {
            let point = atlas.point(game.mapped(name));
            let (x, y) = sheet.cell(point);
            let afar = height < 15 && !((0..width as i32).contains(&x) && (0..height as i32).contains(&y));
            if (afar || !sheet.write(point, text, *tone, name, *rank < 2)) && *rank < 2 {
                sheet.write(point, tokens, *tone, name, true);
            }
        }
        sheet.finish()
    };
    SIZES.map(draw).into()
}
