//! The lock that makes one process a slot's only writer.

use std::fs::{File, TryLockError};
use std::path::Path;

use file_id::FileId;

use super::{StoreError, Stored, files};

pub const LOCK: &str = "lock";

/// Held by the system for as long as the file is open, so a crash leaves nothing stale.
pub struct Lock {
    _file: File,
    identity: Option<FileId>,
}

impl Lock {
    pub fn take(folder: &Path, name: &str) -> Stored<Self> {
        let path = folder.join(LOCK);
        let file =
            File::open(&path).or_else(|_| File::create(&path)).map_err(StoreError::io("write", &path))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file, identity: files::identity(&path) }),
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy(name.to_owned())),
            Err(TryLockError::Error(cause)) => Err(StoreError::io("lock", &path)(cause)),
        }
    }

    /// Whether it is the lock of this folder, which may have been renamed or replaced since it was taken.
    pub fn guards(&self, folder: &Path) -> bool {
        files::identity(&folder.join(LOCK)) == self.identity
    }
}
