//! Copies of `campaign.ron` from earlier revisions, to go back to or to recover from.

use std::fs;
use std::path::{Path, PathBuf};

use super::load::{self, Snapshot};
use super::saves::Saves;
use super::{JOURNAL, StoreError, Stored, files, slot};
use crate::engine::campaign::Campaign;
use crate::engine::history::{Audience, History};
use crate::engine::text::clip;

/// Revisions between the checkpoints that are taken unasked.
pub const INTERVAL: u64 = 100;
const KEPT: usize = 30;

pub struct Checkpoint {
    pub revision: u64,
    pub at: i64,
    pub path: PathBuf,
}

impl Checkpoint {
    /// The last thing that players saw happen before it.
    pub fn after(&self, history: &History) -> String {
        let steps = history.steps().iter().rev().filter(|step| step.revision <= self.revision);
        let entry = steps.filter_map(|step| step.entries(Audience::Players).next_back()).next();
        entry.map_or_else(
            || "The beginning".to_owned(),
            |entry| format!("{} {}", entry.tag(), clip(&entry.text, 70)),
        )
    }
}

/// The newest first.
pub fn list(folder: &Path) -> Stored<Vec<Checkpoint>> {
    let read = |path: PathBuf| {
        let revision = path.file_name()?.to_str()?.strip_suffix(".ron")?.parse().ok()?;
        Some(Checkpoint { revision, at: files::modified(&path), path })
    };
    let mut all: Vec<Checkpoint> =
        files::list(&folder.join("checkpoints"))?.into_iter().filter_map(read).collect();
    all.sort_by_key(|checkpoint| std::cmp::Reverse(checkpoint.revision));
    Ok(all)
}

/// Takes one, and prunes the oldest.
pub fn take(folder: &Path, campaign: &Campaign) -> Stored {
    let shelf = folder.join("checkpoints");
    files::make_folder(&shelf)?;
    files::replace(&shelf.join(format!("{:06}.ron", campaign.revision())), &slot::state_text(campaign))?;
    for old in list(folder)?.iter().skip(KEPT) {
        fs::remove_file(&old.path).map_err(StoreError::io("remove", &old.path))?;
    }
    Ok(())
}

/// Makes a new slot of a checkpoint, with the log up to it, and gives that slot's name.
pub fn restore(saves: &Saves, name: &str, revision: u64) -> Stored<String> {
    let (name, folder) = saves.find(name)?;
    let found = list(&folder)?.into_iter().find(|checkpoint| checkpoint.revision == revision);
    let found = found.ok_or_else(|| StoreError::Refused(format!("{name} has no checkpoint {revision}.")))?;
    let snapshot = Snapshot::read(&found.path)?;
    let world = snapshot.world.clone();
    let path = folder.join(JOURNAL);
    let mut lines = load::parse_journal(&files::read_bytes(&path, files::HISTORY).unwrap_or_default());
    lines.truncate(revision as usize + 1);
    let campaign = match load::join(snapshot, lines, &path) {
        Ok(loaded) => loaded.campaign,
        // A checkpoint stands by itself when the journal is past reading.
        Err(_) => Campaign::begin(world, History::default(), super::now()),
    };
    saves.store(&saves.free_name(&format!("{name} at checkpoint {revision}")), &campaign)
}
