//! The adventure that comes with the program: a folder of notes for Trials of the Grail, all of it invented.

use std::fs;
use std::path::PathBuf;

use super::disk::{self, Readers};
use super::saves::Saves;
use super::{StoreError, Stored, files};

pub const NAME: &str = "Low Water";
pub const GAME: &str = "trials";
/// The note whose commands set a new campaign up.
pub const SETUP: &str = include_str!("../../assets/adventure/The questors.md");

macro_rules! shipped {
    ($($path:literal,)*) => {
        &[$(($path, include_bytes!(concat!("../../assets/adventure/", $path))),)*]
    };
}

/// Each file's path inside the folder, and its bytes.
pub const FILES: &[(&str, &[u8])] = shipped![
    "People/Reeve Maddoc.md",
    "People/Sele.md",
    "People/Sir Aumery.md",
    "People/The Tide.md",
    "Scenes/The Last Well.md",
    "Scenes/The Pans.md",
    "Scenes/The Sands.md",
    "Scenes/The Sea Gate.md",
    "Scenes/The Spring.md",
    "Scenes/The Stair.md",
    "Start here.md",
    "Tables/On the sands.md",
    "Tables/What the drowned ask.md",
    "The quest.md",
    "The questors.md",
    "Things/Chart.png",
    "Things/Sele's ladle.md",
    "Things/The map.md",
    "Things/The queen's order.md",
];

/// Writes the folder beside the slots, and gives its path. A file that is there already is the GM's, and is left alone.
pub fn write_out(saves: &Saves) -> Stored<PathBuf> {
    let folder = saves.root().join("_adventures").join(NAME);
    for (path, bytes) in FILES {
        let path = folder.join(path);
        if fs::symlink_metadata(&path).is_err() {
            files::make_folder(path.parent().unwrap_or(&folder))?;
            disk::write_whole(&path, bytes, Readers::AsBefore).map_err(StoreError::io("write", &path))?;
        }
    }
    Ok(folder)
}
