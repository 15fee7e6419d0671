//! The three palettes.

use clap::ValueEnum;
use ratatui::style::{Color, Modifier, Style};
use serde::{Deserialize, Serialize};

use crate::engine::document;
use crate::engine::view::{Kingdom, Tone};
use crate::layout::atlas::{Ground, Ink};
use crate::store::files;
use crate::store::saves::Saves;

const CHOSEN: &str = "_theme.ron";

/// Each seat's colour on a dark ground and on a light one: gold, blue, red, green, violet, orange, teal and pink.
const PLAYERS: [(u8, u8); 8] =
    [(220, 130), (75, 25), (203, 160), (83, 28), (177, 91), (208, 166), (51, 30), (218, 162)];

/// The colours of kingdoms on a map, in the dark theme and in the light one. Names must be legible on all of them.
const KINGDOMS: [(u8, u8); Kingdom::TINTS] =
    [(58, 230), (95, 224), (94, 223), (60, 189), (65, 222), (96, 187)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    #[serde(alias = "dark")]
    Dark,
    #[serde(alias = "light")]
    Light,
    #[serde(alias = "mono")]
    Mono,
}

impl Theme {
    /// The configured one, or else the one last chosen in the dashboard, unless `NO_COLOR` is set.
    pub fn preferred(saves: &Saves, configured: Option<Self>) -> Self {
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            return Self::Mono;
        }
        configured.unwrap_or_else(|| {
            files::read_ron(&saves.root().join(CHOSEN), files::DOCUMENT).unwrap_or_default()
        })
    }

    /// A folder that cannot be written only means choosing again next time.
    pub fn remember(self, saves: &Saves) {
        let _ = files::replace(&saves.root().join(CHOSEN), &document::compact(&self));
    }

    pub fn next(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Mono,
            Self::Mono => Self::Dark,
        }
    }

    /// Indexed colours, because some common terminals have no others.
    fn colour(self, dark: u8, light: u8) -> Color {
        match self {
            Self::Dark => Color::Indexed(dark),
            Self::Light => Color::Indexed(light),
            Self::Mono => Color::Reset,
        }
    }

    pub fn ground(self) -> Style {
        self.tone(Tone::Plain).bg(self.colour(234, 231))
    }

    pub fn tone(self, tone: Tone) -> Style {
        let (colour, emphasis, mono) = match tone {
            Tone::Plain => (self.colour(251, 236), Modifier::empty(), Modifier::empty()),
            Tone::Dim => (self.colour(245, 242), Modifier::empty(), Modifier::empty()),
            Tone::Strong => (self.colour(231, 16), Modifier::BOLD, Modifier::BOLD),
            Tone::Accent => (self.colour(179, 94), Modifier::empty(), Modifier::BOLD),
            Tone::Good => (self.colour(114, 28), Modifier::BOLD, Modifier::BOLD),
            Tone::Bad => (self.colour(210, 124), Modifier::BOLD, Modifier::BOLD),
            Tone::Secret => (self.colour(183, 90), Modifier::empty(), Modifier::ITALIC),
            Tone::Player(seat) => {
                let (dark, light) = PLAYERS[usize::from(seat) % PLAYERS.len()];
                (self.colour(dark, light), Modifier::BOLD, Modifier::BOLD)
            }
        };
        Style::new().fg(colour).add_modifier(if self == Self::Mono { mono } else { emphasis })
    }

    pub fn terrain(self, ground: Ground) -> Color {
        let (dark, light) = match ground {
            Ground::Sea => (17, 153),
            Ground::River => (25, 117),
            Ground::Forest => (22, 151),
            Ground::Marsh => (23, 152),
            Ground::Land(Some(tint)) => KINGDOMS[usize::from(tint) % KINGDOMS.len()],
            Ground::Land(None) => (238, 255),
        };
        self.colour(dark, light)
    }

    /// For words on a map. Those that have no background of their own are laid over the terrain.
    pub fn ink(self, ink: Ink) -> Style {
        match ink {
            Ink::Plain => Style::new().fg(self.colour(253, 238)),
            Ink::Water => Style::new().fg(self.colour(153, 25)).add_modifier(Modifier::ITALIC),
            Ink::InReach => Style::new().fg(self.colour(231, 16)),
            Ink::Near => self.tone(Tone::Strong),
            Ink::Route(_) if self == Self::Mono => self.tone(Tone::Strong).add_modifier(Modifier::UNDERLINED),
            Ink::Route(tone) => self.ground().patch(self.tone(tone)),
            Ink::Marker(Tone::Plain) => self.ink(Ink::Plain),
            Ink::Marker(tone) => self.ground().patch(self.banner(tone)),
        }
    }

    /// For lines on a map.
    pub fn stroke(self, ink: Ink) -> Style {
        match ink {
            Ink::Route(tone) => self.tone(tone),
            Ink::Plain => Style::new().fg(self.colour(248, 245)),
            _ => self.ink(ink),
        }
    }

    pub fn border(self) -> Style {
        Style::new().fg(self.colour(240, 248))
    }

    /// Laid over the line under a cursor.
    pub fn selection(self) -> Style {
        match self {
            Self::Mono => Style::new().add_modifier(Modifier::REVERSED),
            _ => Style::new().bg(self.colour(237, 254)),
        }
    }

    /// For what must not be missed.
    pub fn banner(self, tone: Tone) -> Style {
        self.tone(tone).add_modifier(Modifier::REVERSED | Modifier::BOLD)
    }
}
