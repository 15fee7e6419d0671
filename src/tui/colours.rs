//! How many colours the terminal has, and which of them stands for one that it lacks.
//!
//! The themes are written in 256 colours and pictures in millions. Nothing that draws needs to know of fewer.

use ratatui::buffer::Cell;
use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Sixteen,
    /// The 256 indexed colours.
    Indexed,
    Full,
}

impl Depth {
    /// What the environment's variables say of the terminal. One that is not known to be limited gets every colour.
    pub fn of(variable: impl Fn(&str) -> String) -> Self {
        const BASIC: [&str; 12] = [
            "ansi",
            "cons25",
            "linux",
            "putty",
            "rxvt",
            "screen",
            "tmux",
            "vt100",
            "vt102",
            "vt220",
            "xterm",
            "xterm-color",
        ];
        let name = variable("TERM");
        if cfg!(windows) || !variable("COLORTERM").is_empty() {
            Self::Full
        } else if BASIC.contains(&name.as_str()) || name.ends_with("-16color") {
            Self::Sixteen
        } else if variable("TERM_PROGRAM") == "Apple_Terminal" {
            Self::Indexed
        } else {
            Self::Full
        }
    }
}

/// The strengths of red, green and blue in the cube of indexed colours.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The red, green and blue of a theme's or a picture's colour. The terminal's own colours have none.
pub fn channels(colour: Color) -> Option<[u8; 3]> {
    match colour {
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
        Color::Indexed(index @ 232..) => Some([8 + 10 * (index - 232); 3]),
        Color::Indexed(index @ 16..) => {
            Some([36, 6, 1].map(|unit| LEVELS[usize::from((index - 16) / unit % 6)]))
        }
        _ => None,
    }
}

/// The nearest of the 256 indexed colours.
pub fn indexed(colour: Color) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let step =
        |channel: u8| (0..6).min_by_key(|step| LEVELS[usize::from(*step)].abs_diff(channel)).unwrap_or(0);
    let in_cube = Color::Indexed(16 + 36 * step(red) + 6 * step(green) + step(blue));
    let grey = Color::Indexed(232 + (green.saturating_sub(3) / 10).min(23));
    let distance = |other: Color| {
        let pairs = channels(other).into_iter().flatten().zip([red, green, blue]);
        pairs.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
    };
    if distance(grey) < distance(in_cube) { grey } else { in_cube }
}

const BLACK: u8 = 0;
const WHITE: u8 = 15;
/// How light each of the sixteen looks in common palettes, out of 100.
const LIGHTNESS: [u8; 16] = [0, 40, 60, 78, 35, 45, 65, 80, 45, 55, 85, 95, 50, 60, 90, 100];
/// The least difference in lightness at which words can be read.
const LEGIBLE: u8 = 25;

/// The colour among sixteen that has the same hue. The nearest one would be a grey for most soft colours.
fn basic(colour: Color) -> Option<u8> {
    let [red, green, blue] = channels(colour)?;
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let middle = most.midpoint(least);
    Some(match most {
        _ if most - least > 40 => {
            let hue = u8::from(red >= middle) + 2 * u8::from(green > middle) + 4 * u8::from(blue > middle);
            hue + if most > 200 { 8 } else { 0 }
        }
        0..=50 => BLACK,
        51..=160 => 8,
        161..=235 => 7,
        _ => WHITE,
    })
}

/// The numbers by which a terminal of sixteen colours sets a cell's ink and its ground.
pub fn sixteen(cell: &Cell) -> (u8, u8) {
    let lightness = |colour: u8| LIGHTNESS[usize::from(colour)];
    // In a map or a picture, the two halves of a cell may well be alike. Words must stand out.
    let is_words = !["▀", "▄"].contains(&cell.symbol());
    let ground = basic(cell.bg);
    let ink = basic(cell.fg).map(|ink| match ground.map(lightness) {
        Some(under) if is_words && under.abs_diff(lightness(ink)) < LEGIBLE => {
            if under > 55 {
                BLACK
            } else {
                WHITE
            }
        }
        _ => ink,
    });
    let code = |colour: Option<u8>| colour.map_or(39, |colour| 30 + colour % 8 + 60 * (colour / 8));
    (code(ink), code(ground) + 10)
}
