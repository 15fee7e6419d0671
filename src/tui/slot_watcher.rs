//! Waking the players' screen when its slot changes.
//!
//! The system's notifications are quick, but a network folder may send none, a replaced folder needs watching
//! afresh, and a killed dashboard changes no file. So the slot is also looked at by the clock.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use file_id::FileId;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::input::Input;

/// The time between two looks while notifications arrive, and while they do not.
const SELDOM: Duration = Duration::from_millis(1600);
const OFTEN: Duration = Duration::from_millis(200);

pub struct SlotWatcher {
    sender: Sender<Input>,
    place: Option<(PathBuf, Option<FileId>)>,
    notifier: Option<RecommendedWatcher>,
    /// A notification has come since the last look.
    notified: Arc<AtomicBool>,
    /// The last change was found without one.
    unnoticed: bool,
}

impl SlotWatcher {
    pub fn new(sender: Sender<Input>) -> Self {
        Self { sender, place: None, notifier: None, notified: Arc::default(), unnoticed: false }
    }

    /// Takes note of a look at the slot, which is now in `folder`, and of whether it had `changed`.
    pub fn looked(&mut self, (folder, identity): (&Path, Option<FileId>), changed: bool) {
        let notified = self.notified.swap(false, Ordering::Relaxed);
        self.unnoticed = !notified && (changed || self.unnoticed);
        let place = Some((folder.to_owned(), identity));
        if self.place != place {
            self.notifier = self.watch(folder).ok();
            // Something may have changed between the look and now.
            let _ = self.sender.send(Input::Refresh);
            (self.place, self.unnoticed) = (place, false);
        }
    }

    fn watch(&self, folder: &Path) -> notify::Result<RecommendedWatcher> {
        let (sender, notified) = (self.sender.clone(), Arc::clone(&self.notified));
        let wake = move |_: notify::Result<notify::Event>| {
            notified.store(true, Ordering::Relaxed);
            let _ = sender.send(Input::Refresh);
        };
        // Reading the slot would be an event too, and must not wake the screen again.
        let mut notifier =
            RecommendedWatcher::new(wake, Config::default().with_event_kinds(EventKindMask::CORE))?;
        notifier.watch(folder, RecursiveMode::NonRecursive).map(|()| notifier)
    }

    /// The time until the next look.
    pub fn pause(&self) -> Duration {
        if self.unnoticed || self.notifier.is_none() { OFTEN } else { SELDOM }
    }
}
