//! Who is looking at the screen.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// The veil is down: the GM types, and the players may read.
    #[default]
    Players,
    Gm,
}
