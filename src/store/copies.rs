//! Conflict copies: what a sync client or a merge tool leaves beside a file when two machines have changed it.
//!
//! Each has its own way of naming them, such as `journal (conflicted copy 2026-03-01).ron`, `journal 2.ron`,
//! `journal-LAPTOP.ron` or `journal.ron.orig`. All keep the start of the name and the `.ron`.

use std::fs;
use std::path::{Path, PathBuf};

use super::branch::{self, Branch};
use super::snapshot::Snapshot;
use super::{CAMPAIGN, JOURNAL, StoreError, disk, files};

/// The folder in a slot that holds conflict copies once they have been dealt with.
const DEALT_WITH: &str = "conflicts";
/// The words that mark the copies which Seneschal itself keeps, as in `campaign.damaged.ron`.
const OUR_OWN: [&str; 3] = [".damaged", ".edited", ".before"];

/// What follows `journal` or `campaign`, if `path` is named as that `file` or as a copy of it.
pub fn named_after(path: &Path, file: &str) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let rest = name.strip_prefix(file.trim_end_matches(".ron"))?;
    rest.contains(".ron").then(|| rest.to_owned())
}

fn is_copy_of(path: &Path, file: &str) -> bool {
    let is_copy = |rest: String| rest != ".ron" && !OUR_OWN.iter().any(|word| rest.starts_with(word));
    named_after(path, file).is_some_and(is_copy) && path.is_file()
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let all = files::list(folder).unwrap_or_default().into_iter();
    all.filter(|path| is_copy_of(path, JOURNAL) || is_copy_of(path, CAMPAIGN)).collect()
}

#[derive(Default)]
pub struct Copies {
    pub paths: Vec<PathBuf>,
    pub branches: Vec<Branch>,
    pub states: Vec<Snapshot>,
}

/// Reads the copies. One that cannot be read is left where it is, and so are all if a newer Seneschal wrote one.
pub fn read(folder: &Path) -> Copies {
    let mut copies = Copies::default();
    for path in list(folder) {
        if is_copy_of(&path, JOURNAL) {
            let found =
                branch::untangle(&files::read_bytes(&path, files::HISTORY).unwrap_or_default()).branches;
            if found[0].next_revision() == 0 {
                continue;
            }
            copies.branches.extend(found);
        } else {
            match Snapshot::read(&path) {
                Ok(state) => copies.states.push(state),
                Err(StoreError::Newer { .. }) => return Copies::default(),
                Err(_) => continue,
            }
        }
        copies.paths.push(path);
    }
    copies
}

/// Moves copies whose histories are safe out of the way. One that cannot be moved does no harm.
pub fn put_away(folder: &Path, paths: &[PathBuf]) {
    for path in paths {
        let place = folder.join(DEALT_WITH).join(path.file_name().unwrap_or_default());
        let _ = fs::create_dir_all(folder.join(DEALT_WITH))
            .and_then(|()| disk::rename(path, &files::unused(&place)));
    }
}
