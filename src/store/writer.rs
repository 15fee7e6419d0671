//! The thread that writes `campaign.ron` and the checkpoints, so that no action waits for them.
//!
//! It is given a state only once the journal holds that state's last line. If it falls behind, it writes the newest.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::files::{self, Stamp};
use super::snapshot::Unwritten;
use super::{StoreError, Stored, checkpoints, disk};

enum Task {
    State(PathBuf, Unwritten),
    /// The slot's folder, and the older checkpoints to remove.
    Checkpoint(PathBuf, Unwritten, Vec<PathBuf>),
    Answer(Sender<()>),
}

#[derive(Default)]
struct Status {
    /// How we left `campaign.ron`. If it is otherwise, somebody else's work is in it, and it is not written over.
    stamp: Option<Stamp>,
    fault: Option<StoreError>,
}

#[derive(Clone, Default)]
struct SharedStatus(Arc<Mutex<Status>>);

impl SharedStatus {
    fn get(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Writer {
    tasks: Sender<Task>,
    status: SharedStatus,
    /// It has been given nothing since it was last waited for.
    idle: bool,
}

impl Writer {
    pub fn start(stamp: Option<Stamp>) -> Self {
        let (tasks, waiting) = mpsc::channel();
        let writer = Self { tasks, status: SharedStatus::default(), idle: true };
        writer.expect(stamp);
        let status = writer.status.clone();
        thread::spawn(move || work(&waiting, &status));
        writer
    }

    pub fn write_state(&mut self, path: PathBuf, state: Unwritten) {
        self.idle = false;
        let _ = self.tasks.send(Task::State(path, state));
    }

    pub fn write_checkpoint(&mut self, folder: PathBuf, state: Unwritten, stale: Vec<PathBuf>) {
        self.idle = false;
        let _ = self.tasks.send(Task::Checkpoint(folder, state, stale));
    }

    /// Returns when everything that it was given has been written, or has failed.
    pub fn wait(&mut self) {
        if std::mem::replace(&mut self.idle, true) {
            return;
        }
        let (answer, answered) = mpsc::channel();
        let _ = self.tasks.send(Task::Answer(answer));
        let _ = answered.recv();
    }

    /// Allows it to write over the `campaign.ron` that has this stamp.
    pub fn expect(&self, stamp: Option<Stamp>) {
        self.status.get().stamp = stamp;
    }

    /// Whether the file is as this writer left it.
    pub fn owns(&self, path: &Path) -> bool {
        let status = self.status.get();
        files::stamp(path) == status.stamp
    }

    /// Why a write has failed since this was last asked.
    pub fn take_fault(&self) -> Option<StoreError> {
        self.status.get().fault.take()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait();
    }
}

fn work(waiting: &Receiver<Task>, status: &SharedStatus) {
    while let Ok(first) = waiting.recv() {
        let tasks: Vec<Task> = std::iter::once(first).chain(waiting.try_iter()).collect();
        let newest = tasks.iter().rposition(|task| matches!(task, Task::State(..)));
        for (place, task) in tasks.into_iter().enumerate() {
            let done: Stored = match task {
                Task::State(path, state) if Some(place) == newest => {
                    replace_own(&path, &state.text(), status).map_err(StoreError::io("write", &path))
                }
                Task::State(..) => Ok(()),
                Task::Checkpoint(folder, state, stale) => {
                    checkpoints::write(&folder, state.revision, &state.text())
                        .map(|()| stale.iter().for_each(|path| checkpoints::remove(path)))
                }
                Task::Answer(answer) => answer.send(()).or(Ok(())),
            };
            if let Err(fault) = done {
                status.get().fault = Some(fault);
            }
        }
    }
}

/// The new text is synced before it takes the old one's place, so that a power cut leaves one or the other. The
/// folder is not synced: if the old one comes back, the journal brings it up to date.
fn replace_own(path: &Path, text: &str, status: &SharedStatus) -> io::Result<()> {
    let target = files::link_target(path);
    let fresh = files::temporary_beside(&target);
    let write = || {
        let mut file = File::create(&fresh)?;
        // A file system without permissions refuses to set them.
        let _ = fs::metadata(&target).and_then(|old| file.set_permissions(old.permissions()));
        file.write_all(text.as_bytes())?;
        disk::sync(&file)?;
        let written = Stamp::of(&file.metadata()?);
        drop(file);
        // Whoever holds the file may be writing it, so it is looked at again before each try.
        disk::patiently(disk::PATIENCE, || {
            let mut status = status.get();
            if files::stamp(path) != status.stamp {
                return fs::remove_file(&fresh);
            }
            fs::rename(&fresh, &target)?;
            // Some file systems date a file when it is closed.
            status.stamp = files::stamp(path).filter(|stamp| stamp.length == written.length);
            Ok(())
        })
    };
    write().inspect_err(|_| drop(fs::remove_file(&fresh)))
}
