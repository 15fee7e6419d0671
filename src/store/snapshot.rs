//! A state as `campaign.ron` or a checkpoint holds it.

use std::path::Path;

use serde::Deserialize;

use super::{StoreError, Stored, files};
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::document::{self, Fault};
use crate::engine::record::Mark;
use crate::engine::world::{FORMAT, SharedWorld};
use crate::engine::{line, patch};
use crate::games;

/// A state that has been read from a file.
#[derive(Clone)]
pub struct Snapshot {
    pub world: SharedWorld,
    pub format: u32,
    pub revision: u64,
    /// The marks of some lines of its journal, the newest first. Format 1 has none.
    pub trail: Vec<(u64, Mark)>,
    pub checksum: u32,
    /// When its file was written, in seconds since 1970.
    pub at: i64,
}

impl Snapshot {
    pub fn read(path: &Path) -> Stored<Self> {
        Self::parse(&files::read_text(path, files::STATE)?, path)
    }

    pub fn parse(text: &str, path: &Path) -> Stored<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
            #[serde(default)]
            game: String,
            #[serde(default)]
            revision: u64,
            #[serde(default)]
            trail: String,
        }
        let at = |fault: Fault| StoreError::at(path, fault);
        let Head { format, game, revision, trail } = document::parse(text).map_err(at)?;
        if format > FORMAT {
            return Err(StoreError::Newer { path: path.to_owned(), found: format });
        }
        let unknown = || StoreError::damaged(path, format!("this Seneschal has no game \"{game}\""));
        let world = games::find(&game).ok_or_else(unknown)?.load(text).map_err(at)?;
        world.check().map_err(|problem| StoreError::damaged(path, problem))?;
        let (trail, checksum) = (line::read_trail(&trail, revision), patch::checksum(&world.tree()));
        Ok(Self { world, format, revision, trail, checksum, at: files::modified(path) })
    }
}

/// A state that is to be written. It is quick to take, and its text can be made on another thread.
pub struct Unwritten {
    world: SharedWorld,
    pub revision: u64,
    trail: String,
}

impl Unwritten {
    pub fn of(campaign: &Campaign) -> Self {
        let world = campaign.world(Audience::Gm).clone();
        Self { world, revision: campaign.revision(), trail: campaign.history().trail() }
    }

    pub fn text(&self) -> String {
        self.world.save(self.revision, &self.trail)
    }
}
