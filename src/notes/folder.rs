//! Keeping the index of a folder up to date, on a thread of its own.
//!
//! Nothing is read until somebody asks for the index or to be told of changes. The system's notifications are quick, but a
//! network folder may send none and a missing one cannot be watched, so the folder is also looked at by the clock.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Index;
use crate::store::files;

/// The time between two looks while the folder is watched, and while it cannot be.
const SELDOM: Duration = Duration::from_secs(5);
const OFTEN: Duration = Duration::from_millis(500);
/// An editor saves a file in several steps, which are waited for.
const SAVING: Duration = Duration::from_millis(25);

type Wake = Box<dyn Fn() + Send + Sync>;

struct Shared {
    root: PathBuf,
    index: Mutex<Option<Arc<Index>>>,
    /// It is held during a reading, so that an older one never replaces a newer.
    reading: Mutex<()>,
    wake: OnceLock<Wake>,
}

pub struct Folder {
    shared: Arc<Shared>,
    /// Has the thread look at the folder, once there is a thread.
    nudge: OnceLock<Sender<()>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn read(&self) -> Arc<Index> {
        let _reading = locked(&self.reading);
        let before = locked(&self.index).clone().unwrap_or_default();
        let index = Index::read(&self.root, &before);
        *locked(&self.index) = Some(Arc::clone(&index));
        if let Some(wake) = self.wake.get().filter(|_| !Arc::ptr_eq(&index, &before)) {
            wake();
        }
        index
    }
}

fn notifier(root: &Path, nudge: Sender<()>) -> notify::Result<RecommendedWatcher> {
    // Reading the folder would be an event too.
    let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    let mut notifier =
        RecommendedWatcher::new(move |_: notify::Result<notify::Event>| _ = nudge.send(()), config)?;
    notifier.watch(&root.canonicalize()?, RecursiveMode::Recursive).map(|()| notifier)
}

/// Runs until the [`Folder`] is dropped.
fn keep_up(shared: &Weak<Shared>, nudge: &Sender<()>, nudges: &Receiver<()>) {
    let (mut watched, mut watcher, mut is_warm) = (None, None, false);
    while let Some(shared) = shared.upgrade() {
        let identity = files::identity(&shared.root);
        if std::mem::replace(&mut watched, identity) != identity {
            watcher = notifier(&shared.root, nudge.clone()).ok();
        }
        let index = shared.read();
        // A dashboard will want backlinks, for which every note must be parsed.
        if shared.wake.get().is_some() && !std::mem::replace(&mut is_warm, true) {
            thread::spawn(move || index.notes.iter().for_each(|note| _ = note.targets()));
        }
        drop(shared);
        if nudges.recv_timeout(if watcher.is_some() { SELDOM } else { OFTEN })
            != Err(RecvTimeoutError::Timeout)
        {
            thread::sleep(SAVING);
            nudges.try_iter().for_each(drop);
        }
    }
}

impl Folder {
    pub fn new(root: PathBuf) -> Self {
        let shared =
            Shared { root, index: Mutex::default(), reading: Mutex::default(), wake: OnceLock::new() };
        Self { shared: Arc::new(shared), nudge: OnceLock::new() }
    }

    pub fn root(&self) -> &Path {
        &self.shared.root
    }

    fn start(&self) {
        self.nudge.get_or_init(|| {
            let ((nudge, nudges), shared) = (mpsc::channel(), Arc::downgrade(&self.shared));
            let own = nudge.clone();
            thread::spawn(move || keep_up(&shared, &own, &nudges));
            nudge
        });
    }

    /// Begins to read the folder, and calls `wake` whenever there is a new index. Only the first `wake` is kept.
    pub fn watch(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.shared.wake.get_or_init(|| Box::new(wake));
        self.start();
    }

    /// The latest index. It waits only for the first.
    pub fn index(&self) -> Arc<Index> {
        self.start();
        let latest = locked(&self.shared.index).clone();
        latest.unwrap_or_else(|| self.shared.read())
    }

    /// The index of the folder as it is at this moment.
    pub fn read(&self) -> Arc<Index> {
        self.shared.read()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.nudge.get().into_iter().for_each(|nudge| _ = nudge.send(()));
    }
}
