//! The file beside a slot that says where its notes are. It differs between machines, so it is no part of the campaign.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::walk;
use crate::engine::document;
use crate::store::saves::Saves;
use crate::store::{StoreError, Stored, disk, files, paths};

const FILE: &str = "notes.ron";

#[derive(Serialize, Deserialize)]
struct Link {
    /// A relative path starts at the slot, so notes that are kept inside it move with it.
    folder: String,
}

/// The folder that is linked to the slot in `slot`, if one is.
pub fn read(slot: &Path) -> Stored<Option<PathBuf>> {
    let path = slot.join(FILE);
    if !path.exists() {
        return Ok(None);
    }
    let Link { folder } = files::read_ron(&path, files::DOCUMENT)?;
    Ok(Some(paths::given_in(slot, folder)))
}

/// Links `folder`, unless it cannot be read or is past a limit.
pub fn write(slot: &Path, folder: &Path) -> Stored {
    let (root, _) = walk::list(folder).map_err(StoreError::Refused)?;
    let inside = slot.canonicalize().ok().and_then(|slot| root.strip_prefix(slot).ok());
    let Some(folder) = inside.unwrap_or(dunce::simplified(&root)).to_str() else {
        return Err(StoreError::Refused(format!("The path of {} is not UTF-8 text.", root.display())));
    };
    files::replace(&slot.join(FILE), &document::pretty(&Link { folder: folder.to_owned() }))
}

/// Gives the slot `new`, which was made from the slot `old`, the same notes. It stands without them if that fails, and the
/// GM can link them again.
pub fn pass_on(saves: &Saves, old: &str, new: &str) {
    let folder = |name: &str| saves.find(name).map(|(_, folder)| folder);
    if let (Ok(Some(notes)), Ok(new)) = (folder(old).and_then(|old| read(&old)), folder(new)) {
        let _ = write(&new, &notes);
    }
}

pub fn remove(slot: &Path) -> Stored {
    let path = slot.join(FILE);
    match path.exists() {
        true => disk::remove(&path).map_err(|cause| StoreError::Io { verb: "remove", path, cause }),
        false => Ok(()),
    }
}
