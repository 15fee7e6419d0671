//! Following a slot that another process plays, by reading what it adds to the journal.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{JOURNAL, Stored, files, load};
use crate::engine::campaign::Campaign;
use crate::engine::document;
use crate::engine::history::Line;
use crate::engine::id::Id;
use crate::engine::view::Preview;

const CUE: &str = "cue.ron";

/// The roll that the dashboard is preparing, which is not in the campaign until it is made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// Who rolls, and for what.
    pub caption: String,
    pub preview: Option<Preview>,
    /// The character to keep in sight.
    pub member: Option<Id>,
}

impl Cue {
    /// Play goes on whether or not a second screen hears of it.
    pub fn publish(&self, folder: &Path) {
        let _ = files::jot(&folder.join(CUE), &document::compact(self));
    }
}

pub struct Follower {
    folder: PathBuf,
    pub campaign: Campaign,
    /// The bytes of the journal that the campaign holds.
    offset: u64,
}

impl Follower {
    pub fn start(folder: PathBuf) -> Stored<Self> {
        let loaded = load::load(&folder)?;
        let offset =
            loaded.campaign.history().lines()[..loaded.journalled].iter().map(|line| line.size()).sum();
        Ok(Self { folder, campaign: loaded.campaign, offset })
    }

    pub fn cue(&self) -> Cue {
        files::read_ron(&self.folder.join(CUE), files::DOCUMENT).unwrap_or_default()
    }

    pub fn catch_up(&mut self) -> Stored {
        if self.read_on().is_none() {
            *self = Self::start(self.folder.clone())?;
        }
        Ok(())
    }

    /// Fails when the journal is not simply the old one with more lines.
    fn read_on(&mut self) -> Option<()> {
        let mut file = File::open(self.folder.join(JOURNAL)).ok()?;
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(self.offset - 1)).and_then(|_| file.read_to_end(&mut bytes)).ok()?;
        let added = bytes.strip_prefix(b"\n")?;
        for line in added.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n")) {
            self.campaign.follow(Line::parse(files::utf8(line).ok()?.trim_end()).ok()?).ok()?;
            self.offset += line.len() as u64;
        }
        Some(())
    }
}
