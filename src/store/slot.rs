//! A slot that this process has locked, and alone may write.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::SystemTime;

use super::load::{self, Loaded};
use super::{CAMPAIGN, JOURNAL, StoreError, Stored, files};
use crate::engine::campaign::Campaign;
use crate::engine::history::Audience;
use crate::engine::line_text::LineText;

/// Held by the system for as long as the file is open, so a crash leaves nothing stale.
pub struct Lock(#[expect(dead_code, reason = "it is held, not read")] File);

impl Lock {
    pub fn take(folder: &Path, name: &str) -> Stored<Self> {
        let path = folder.join("lock");
        let file =
            File::open(&path).or_else(|_| File::create(&path)).map_err(StoreError::io("write", &path))?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy(name.to_owned())),
            Err(TryLockError::Error(cause)) => Err(StoreError::io("lock", &path)(cause)),
        }
    }
}

pub struct Slot {
    pub name: String,
    folder: PathBuf,
    _lock: Lock,
    /// The lines that are safely in the journal, and the bytes that they take.
    journalled: usize,
    length: u64,
    /// Whether `campaign.ron` is at the last of those lines.
    current: bool,
    /// How we left `campaign.ron`, to tell whether somebody has changed it since.
    stamp: Option<(SystemTime, u64)>,
    /// What the GM has yet to be told about the files.
    pub notice: Option<String>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    fs::metadata(path).ok().and_then(|about| Some((about.modified().ok()?, about.len())))
}

/// Journal lines as the file holds them.
pub fn journal_text(lines: &[LineText]) -> String {
    lines.iter().flat_map(|line| [line.text(), "\n".into()]).collect()
}

/// Writes both files afresh.
pub fn write_whole(folder: &Path, campaign: &Campaign) -> Stored {
    files::replace(&folder.join(JOURNAL), &journal_text(campaign.history().lines()))?;
    files::replace(&folder.join(CAMPAIGN), &state_text(campaign))
}

pub fn state_text(campaign: &Campaign) -> String {
    campaign.world(Audience::Gm).save(campaign.revision())
}

impl Slot {
    pub fn open(folder: PathBuf, name: String) -> Stored<(Self, Campaign)> {
        let lock = Lock::take(&folder, &name)?;
        let stamp = stamp(&folder.join(CAMPAIGN));
        let Loaded { campaign, journalled, current, notice } = load::load(&folder)?;
        let length = campaign.history().lines()[..journalled].iter().map(LineText::size).sum();
        // A kill in the middle of a replacement leaves its temporary file.
        for path in files::list(&folder)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if [CAMPAIGN, JOURNAL]
                .iter()
                .any(|file| name.strip_prefix(&format!(".{file}.")).is_some_and(|n| n.len() == 6))
            {
                let _ = fs::remove_file(&path);
            }
        }
        Ok((Self { name, folder, _lock: lock, journalled, length, current, stamp, notice }, campaign))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Puts on disk whatever of `campaign` is not there yet. After a failure it can be called again.
    pub fn save(&mut self, campaign: &Campaign) -> Stored {
        let lines = campaign.history().lines();
        let (world, revision) = (campaign.world(Audience::Gm), campaign.revision());
        if lines.len() == self.journalled && self.current {
            return Ok(());
        }
        let path = self.folder.join(CAMPAIGN);
        // The new state is written out while the journal waits for the disk, but takes its place only after it.
        let staged = thread::scope(|scope| {
            let journal = scope.spawn(|| {
                if lines.len() > self.journalled {
                    self.extend_journal(lines)?;
                    (self.journalled, self.current) = (lines.len(), false);
                }
                Ok(())
            });
            let staged = files::stage(&path, &world.save(revision));
            journal.join().expect("writing does not panic").and(staged)
        })?;
        if stamp(&path) != self.stamp
            && let Some(copy) = files::keep_aside(&path, "edited")?
        {
            self.stamp = stamp(&path);
            self.notice =
                Some(format!("{CAMPAIGN} was changed during play. That version is {}.", copy.display()));
        }
        staged.commit().map_err(StoreError::io("write", &path))?;
        (self.stamp, self.current) = (stamp(&path), true);
        Ok(())
    }

    fn extend_journal(&mut self, lines: &[LineText]) -> Stored {
        let path = self.folder.join(JOURNAL);
        if stamp(&path).is_none_or(|(_, length)| length != self.length) {
            // It has a torn line, or an editor has been at it, so nothing can safely follow its end.
            files::make_folder(&self.folder)?;
            files::keep_aside(&path, "before")?;
            let text = journal_text(lines);
            files::replace(&path, &text)?;
            self.length = text.len() as u64;
            return Ok(());
        }
        let text = journal_text(&lines[self.journalled..]);
        let mut file = File::options().append(true).open(&path).map_err(StoreError::io("write", &path))?;
        if let Err(cause) = file.write_all(text.as_bytes()).and_then(|()| file.sync_data()) {
            let _ = file.set_len(self.length);
            return Err(StoreError::io("write", &path)(cause));
        }
        self.length += text.len() as u64;
        Ok(())
    }
}
