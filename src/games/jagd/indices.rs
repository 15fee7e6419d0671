//! The three things that the game counts: seats, initiates and the fields of the board.
//!
//! Each has its own type, so that one cannot be passed for another, and each is saved as a bare number from 0. A
//! number that was read from a save may be out of range until its `check` has passed.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

pub const SIDE: usize = 5;
pub const FIELDS: usize = SIDE * SIDE;
pub const INITIATES: usize = 8;
/// The initiates' words in commands. The digit is the key that picks one.
pub const TOKENS: [&str; INITIATES] = ["a1", "a2", "t3", "t4", "r5", "r6", "i7", "i8"];

/// A place at the table, counted clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub usize);

impl Seat {
    pub fn all(seats: usize) -> impl Iterator<Item = Self> {
        (0..seats).map(Self)
    }

    /// The number that players see, from 1.
    pub fn number(self) -> u32 {
        self.0 as u32 + 1
    }

    /// The seat that is `steps` further clockwise, at a table of so many `seats`.
    pub fn after(self, steps: usize, seats: usize) -> Self {
        Self((self.0 + steps) % seats)
    }

    pub fn check(self, seats: usize) -> Result<(), String> {
        below(self.0, seats, "a seat")
    }
}

/// One of the eight agents. Each society has two in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Initiate(pub usize);

impl Initiate {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..INITIATES).map(Self)
    }

    /// His word in commands, such as "t3".
    pub fn word(self) -> &'static str {
        TOKENS[self]
    }

    /// His token on the board, such as "T3".
    pub fn token(self) -> String {
        self.word().to_uppercase()
    }

    /// The digit of his token.
    pub fn number(self) -> u32 {
        self.0 as u32 + 1
    }

    /// The place of his society in the list of societies.
    pub fn society(self) -> usize {
        self.0 / 2
    }

    /// His society's headquarters.
    pub fn home(self) -> BoardField {
        BoardField::HEADQUARTERS[self.society()]
    }

    pub fn check(self, what: &str) -> Result<(), String> {
        below(self.0, INITIATES, what)
    }
}

/// A field of the board, counted row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BoardField(pub usize);

impl BoardField {
    pub const CENTRE: Self = Self(FIELDS / 2);
    /// The corners, clockwise, in the order of their societies.
    pub const HEADQUARTERS: [Self; 4] = [Self(0), Self(SIDE - 1), Self(FIELDS - 1), Self(FIELDS - SIDE)];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FIELDS).map(Self)
    }

    pub fn row(self) -> usize {
        self.0 / SIDE
    }

    pub fn column(self) -> usize {
        self.0 % SIDE
    }

    /// The place of the society whose headquarters this is, if it is one.
    pub fn society(self) -> Option<usize> {
        Self::HEADQUARTERS.iter().position(|corner| *corner == self)
    }

    pub fn check(self, what: &str) -> Result<(), String> {
        below(self.0, FIELDS, what)
    }
}

pub fn below(value: usize, limit: usize, what: &str) -> Result<(), String> {
    if value < limit { Ok(()) } else { Err(format!("{what} is {value}, but must be below {limit}")) }
}

/// Lets a list that has one item for each seat, initiate or field be indexed by that type.
macro_rules! indexes {
    ($index:ty, $list:ty) => {
        impl<T> Index<$index> for $list {
            type Output = T;

            fn index(&self, index: $index) -> &T {
                &self[index.0]
            }
        }

        impl<T> IndexMut<$index> for $list {
            fn index_mut(&mut self, index: $index) -> &mut T {
                &mut self[index.0]
            }
        }
    };
}

indexes!(Seat, [T]);
indexes!(Seat, Vec<T>);
indexes!(Initiate, [T; INITIATES]);
indexes!(BoardField, [T; FIELDS]);
