//! The file beside a slot that holds its links, and what players have asked of the GM.
//!
//! Whoever has a link has its seat, so only the file's owner may read it. None of it is in the campaign, which is
//! undone, packed and exported.

use std::fmt;
use std::fs::File;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::disk::{self, Readers};
use super::{StoreError, Stored, files};
use crate::engine::document;
use crate::engine::id::Id;
use crate::engine::seating::Taken;
use crate::engine::sitter::{CalledRoll, Sitter};

const FILE: &str = "links.ron";
/// A dashboard holds a lock on this file for as long as it shares the slot.
const SHARED: &str = "shared";

/// The secret part of a link: 128 random bits from the system.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Token(String);

impl Token {
    const BYTES: usize = 16;

    pub fn fresh() -> Self {
        let mut bytes = [0; Self::BYTES];
        getrandom::fill(&mut bytes).expect("every supported system has a source of random bytes");
        Self(BASE64_URL_SAFE_NO_PAD.encode(bytes))
    }

    /// The token that `text` spells, if it has the form of one.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok()?;
        (bytes.len() == Self::BYTES).then(|| Self(text.to_owned()))
    }

    /// Its link, on the server at `base`. It ends in a slash, so that a page can name its own parts without the token.
    pub fn url(&self, base: &str) -> String {
        format!("{base}/{self}/")
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One seat's link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    pub link: Token,
    pub sitter: Sitter,
    /// A player has taken the seat, so nobody else may ask for it.
    pub is_held: bool,
    /// What became of the last thing that it asked of the GM.
    pub answer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Admission {
    Waiting,
    /// To the seat that has this link.
    Granted(Token),
    Declined,
}

/// Somebody who has asked for a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knock {
    /// Their browser knows it, and learns the answer by it.
    pub ticket: Token,
    /// With no seat, they ask for a new one.
    pub sitter: Sitter,
    pub admission: Admission,
}

/// An offer that a player has taken, and that waits for the GM.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wish {
    pub link: Token,
    pub taken: Taken,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Links {
    /// Where the slot was last shared, such as `http://192.168.1.20:7373`.
    pub base: String,
    pub port: u16,
    pub table: Token,
    pub join: Token,
    pub passes: Vec<Pass>,
    pub knocks: Vec<Knock>,
    pub wishes: Vec<Wish>,
    /// The roll that waits for a player, with the count of scenes when it was handed over.
    pub handed: Option<(CalledRoll, i32)>,
    /// A player has whispered since the GM last looked behind the veil.
    pub has_whisper: bool,
    /// The seats that the game has now. A pass for any other is good only if it is held.
    pub seats: Vec<Id>,
}

impl Links {
    /// The slot's links, or new ones if it has never been shared.
    pub fn read(slot: &Path) -> Stored<Self> {
        let path = slot.join(FILE);
        if path.exists() {
            return files::read_ron(&path, files::DOCUMENT).map_err(|fault| {
                StoreError::Refused(format!("{fault} Delete that file to give everybody a new link."))
            });
        }
        Ok(Self {
            base: String::new(),
            port: 0,
            table: Token::fresh(),
            join: Token::fresh(),
            passes: Vec::new(),
            knocks: Vec::new(),
            wishes: Vec::new(),
            handed: None,
            has_whisper: false,
            seats: Vec::new(),
        })
    }

    pub fn write(&self, slot: &Path) -> Stored {
        let path = slot.join(FILE);
        let written = disk::write_whole(&path, document::pretty(self).as_bytes(), Readers::Owner);
        written.map_err(StoreError::io("write", &path))
    }

    pub fn is_seated(&self, pass: &Pass) -> bool {
        pass.sitter.seat.is_some_and(|seat| self.seats.contains(&seat))
    }

    /// The passes whose links work.
    pub fn valid(&self) -> impl Iterator<Item = &Pass> {
        self.passes.iter().filter(|pass| pass.is_held || self.is_seated(pass))
    }

    pub fn pass(&self, link: &Token) -> Option<&Pass> {
        self.valid().find(|pass| pass.link == *link)
    }
}

/// Says that the slot is being shared, until the file that this gives is dropped or the program is killed.
pub fn announce(slot: &Path) -> Stored<File> {
    let path = slot.join(SHARED);
    let file = File::open(&path).or_else(|_| File::create(&path)).and_then(|file| file.lock().map(|()| file));
    file.map_err(StoreError::io("lock", &path))
}

pub fn is_shared(slot: &Path) -> bool {
    files::is_locked(&slot.join(SHARED))
}
