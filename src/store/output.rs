//! Writing a file that the user has named, such as an export.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{CAMPAIGN, DRAFT, JOURNAL, StoreError, Stored, checkpoints, copies, feed, files, lock};

pub(super) fn is_slot(folder: &Path) -> bool {
    folder.join(lock::LOCK).exists() && [CAMPAIGN, JOURNAL].iter().any(|file| folder.join(file).exists())
        || [CAMPAIGN, JOURNAL].iter().all(|file| folder.join(file).exists())
}

/// Whether the file is one that a slot keeps, or would take for one of its own.
fn belongs_to_a_slot(path: &Path) -> bool {
    let parent = path.parent().map(|parent| parent.join(".")).and_then(|parent| parent.canonicalize().ok());
    let Some((folder, name)) = parent.zip(path.file_name()) else { return false };
    let is_own = [CAMPAIGN, JOURNAL].iter().any(|file| copies::named_after(path, file).is_some())
        || [DRAFT, feed::STATUS, feed::LIVE, lock::LOCK].iter().any(|file| name.eq_ignore_ascii_case(file));
    (is_own && is_slot(&folder))
        || (folder.ends_with(checkpoints::FOLDER) && folder.parent().is_some_and(is_slot))
}

/// Replaces a file whole or not at all, writes through a link, and writes into a pipe or a device.
pub fn write(path: &Path, text: &str) -> Stored {
    if belongs_to_a_slot(path) || belongs_to_a_slot(&files::link_target(path)) {
        let problem = "is one of a slot's own files. Nothing was written; choose another name.";
        return Err(StoreError::Refused(format!("{} {problem}", path.display())));
    }
    if fs::metadata(path).ok().is_none_or(|about| about.is_file()) {
        return files::replace(path, text);
    }
    match File::options().write(true).open(path).and_then(|mut pipe| pipe.write_all(text.as_bytes())) {
        // A reader that has gone, as `head` does, is no failure.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.map_err(StoreError::io("write", path)),
    }
}
