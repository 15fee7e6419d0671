//! What the dashboard tells the players' screen beyond the journal: the roll being prepared, and that it is there.
//!
//! A file cannot say that its writer has been killed, or can no longer write. So the dashboard also holds a lock on
//! the file `live`, for just as long as its saves and its status are getting through.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use file_id::FileId;
use serde::{Deserialize, Serialize};

use super::files::{self, ScratchFile};
use crate::engine::document;
use crate::engine::table_view::Focus;

pub const STATUS: &str = "cue.ron";
pub const LIVE: &str = "live";

/// What `cue.ron` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub focus: Focus,
    /// The dashboard had not been closed when it wrote this.
    pub open: bool,
    /// The folder of the slot that the dashboard went on in.
    pub moved: Option<PathBuf>,
}

impl Status {
    pub fn read(folder: &Path) -> Self {
        let path = folder.join(STATUS);
        files::read_ron(&path, files::DOCUMENT)
            .unwrap_or_else(|_| Self { open: path.exists(), ..Self::default() })
    }
}

/// Whether a dashboard is playing this slot and keeping its files up to date.
pub fn is_live(folder: &Path) -> bool {
    files::is_locked(&folder.join(LIVE))
}

/// The dashboard's end.
#[derive(Default)]
pub struct Feed {
    live: Option<(File, Option<FileId>)>,
    file: ScratchFile,
}

impl Feed {
    /// Play goes on whether or not it gets through.
    pub fn publish(&mut self, folder: &Path, focus: &Focus) {
        let text = document::compact(&Status { focus: focus.clone(), open: true, moved: None });
        if self.hold(&folder.join(LIVE)).and_then(|()| self.file.write(&folder.join(STATUS), text)).is_err() {
            self.withdraw();
        }
    }

    fn hold(&mut self, path: &Path) -> io::Result<()> {
        if self.live.as_ref().is_none_or(|(_, held)| *held != files::identity(path)) {
            self.withdraw();
            let file = File::open(path).or_else(|_| File::create(path))?;
            // Only a players' screen can have it, and only for the instant of a look.
            file.lock()?;
            self.live = Some((file, files::identity(path)));
        }
        Ok(())
    }

    /// Lets the players' screen see that it is no longer kept up to date.
    pub fn withdraw(&mut self) {
        *self = Self::default();
    }

    /// Says that the dashboard has left the slot, perhaps for the one in `moved`, and whether that could be said.
    pub fn close(&mut self, folder: &Path, moved: Option<&Path>) -> bool {
        // RON cannot hold a path that is not Unicode.
        let moved =
            moved.and_then(|path| std::path::absolute(path).ok()).filter(|path| path.to_str().is_some());
        let done =
            self.file.write(&folder.join(STATUS), document::compact(&Status { moved, ..Status::default() }));
        self.withdraw();
        done.is_ok()
    }
}
