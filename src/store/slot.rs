//! A slot that this process has locked, and alone may write.
//!
//! The lock keeps other Seneschals out, but not git, a sync client or a file manager. Before anything is written,
//! the slot therefore checks that its files are as it left them, and sorts them out if they are not.

use std::fs;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::files::{self, Stamp};
use super::load::{self, Loaded};
use super::lock::Lock;
use super::saves::Saves;
use super::snapshot::{Snapshot, Unwritten};
use super::survey::{self, Contents, Purpose};
use super::writer::Writer;
use super::{
    CAMPAIGN, JOURNAL, Notice, StoreError, Stored, checkpoints, copies, disk, displaced, journal, split,
};
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::history::History;

pub struct Slot {
    pub name: String,
    saves: Saves,
    folder: PathBuf,
    /// It comes before the lock, so that it has finished when the lock is let go.
    writer: Writer,
    lock: Lock,
    /// How many lines are safely in the journal. `None` while the files need sorting out.
    journalled: Option<u64>,
    /// How we left the journal.
    stamp: Option<Stamp>,
    /// The revision that `campaign.ron` holds, or that the writer has been given.
    written: Option<u64>,
    /// The save is from an older version, and must get its checkpoint before the upgrade is recorded.
    outdated: bool,
    /// Checkpoints that wait for their lines to be in the journal.
    checkpoints: Vec<Unwritten>,
    /// A checkpoint may hold play that the files lacked when the slot was opened.
    may_be_replaced: bool,
    /// The lines that have been saved since the slot was opened, and the revision that comes after them.
    played: (String, u64),
    /// The conflict copies that could not be read or put away.
    copies_left: Vec<(PathBuf, Option<Stamp>)>,
    /// The last write of `campaign.ron` or a checkpoint failed, and the GM has been told.
    lagging: bool,
    /// What the GM has yet to be told about the files.
    pub notices: Vec<Notice>,
}

/// Writes both files afresh.
pub fn write_whole(folder: &Path, campaign: &Campaign) -> Stored {
    files::replace(&folder.join(JOURNAL), &journal::text(campaign.history(), 0))?;
    files::replace(&folder.join(CAMPAIGN), &Unwritten::of(campaign).text())
}

fn stamped_copies(folder: &Path) -> Vec<(PathBuf, Option<Stamp>)> {
    copies::list(folder).into_iter().map(|path| (path.clone(), files::stamp(&path))).collect()
}

impl Slot {
    pub fn open(saves: &Saves, name: &str) -> Stored<(Self, Campaign)> {
        let (name, folder) = saves.find(name)?;
        let lock = Lock::take(&folder, &name)?;
        let (stamp, state_stamp) =
            (files::stamp(&folder.join(JOURNAL)), files::stamp(&folder.join(CAMPAIGN)));
        let Loaded { campaign, journalled, current, notices, .. } = load::load(&folder)?;
        [CAMPAIGN, JOURNAL].iter().for_each(|file| files::remove_temporaries(&folder.join(file)));
        // Opening adds at most an upgrade and a hand edit, in that order.
        let added = journalled.unwrap_or(campaign.revision().saturating_sub(1))..=campaign.revision();
        let outdated = added.into_iter().any(|at| campaign.history().is_upgrade(at));
        let may_be_replaced = displaced::is_suspected(&folder, campaign.history());
        let slot = Self {
            name,
            saves: saves.clone(),
            folder,
            writer: Writer::start(state_stamp),
            lock,
            journalled: journalled.filter(|_| !may_be_replaced),
            stamp,
            written: current.then_some(campaign.revision()),
            outdated,
            checkpoints: Vec::new(),
            may_be_replaced,
            played: (String::new(), journalled.unwrap_or(campaign.history().next_revision())),
            copies_left: Vec::new(),
            lagging: false,
            notices,
        };
        Ok((slot, campaign))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn saves(&self) -> &Saves {
        &self.saves
    }

    /// Has the next save keep this state as a checkpoint.
    pub fn keep_checkpoint(&mut self, state: Unwritten) {
        self.checkpoints.push(state);
    }

    /// Puts whatever of `campaign` is not yet in the journal there, and has `campaign.ron` follow. After a failure
    /// the journal holds none of it, and this can be called again. If the files have gone on from the campaign, as
    /// when another laptop's evening arrives, the campaign goes on with them.
    pub fn save(&mut self, campaign: &mut Campaign) -> Stored {
        let state = self.folder.join(CAMPAIGN);
        if self.outdated {
            checkpoints::copy_state(&self.folder)?;
            self.outdated = false;
        }
        let journalled = self.journalled.filter(|_| files::stamp(&self.folder.join(JOURNAL)) == self.stamp);
        let is_saved = journalled == Some(campaign.history().next_revision());
        match journalled {
            Some(lines) if self.writer.owns(&state) => self.append(campaign.history(), lines)?,
            // A sync client has brought a later state, and the journal that goes with it is yet to come.
            _ if is_saved && Snapshot::read(&state).is_ok_and(|new| new.revision > campaign.revision()) => {
                return Ok(());
            }
            _ => self.sort_out(campaign)?,
        }
        let from = std::mem::replace(&mut self.played.1, campaign.history().next_revision());
        self.played.0 += &journal::text(campaign.history(), from);
        if self.written.replace(campaign.revision()) != Some(campaign.revision()) {
            self.writer.write_state(state, Unwritten::of(campaign));
        }
        for checkpoint in std::mem::take(&mut self.checkpoints) {
            let stale = checkpoints::stale(&self.folder, campaign);
            self.writer.write_checkpoint(self.folder.clone(), checkpoint, stale);
        }
        Ok(())
    }

    /// Like [`Self::save`], but it also looks for what no save would notice, and waits for `campaign.ron`.
    pub fn save_thoroughly(&mut self, campaign: &mut Campaign) -> Stored {
        self.writer.wait();
        if !self.lock.guards(&self.folder) || stamped_copies(&self.folder) != self.copies_left {
            self.journalled = None;
        }
        self.save(campaign)?;
        self.writer.wait();
        let fault = self.writer.take_fault();
        if let Some(fault) = &fault {
            self.written = None;
            let text = format!("{fault} Nothing is lost: every action is in the journal.");
            self.notices.extend((!self.lagging).then(|| Notice::public(text)));
        }
        self.lagging = fault.is_some();
        Ok(())
    }

    fn append(&mut self, history: &History, from: u64) -> Stored {
        if from == history.next_revision() {
            return Ok(());
        }
        let path = self.folder.join(JOURNAL);
        let mut file = disk::open(&path).map_err(StoreError::io("write", &path))?;
        let end = file.seek(SeekFrom::End(0)).map_err(StoreError::io("write", &path))?;
        let written =
            file.write_all(journal::text(history, from).as_bytes()).and_then(|()| disk::sync(&file));
        if written.is_err() {
            let _ = file.set_len(end);
        }
        drop(file);
        self.stamp = files::stamp(&path);
        let length = self.stamp.map(|stamp| stamp.length);
        self.journalled = match written {
            Ok(()) => (length == Some(history.size())).then_some(history.next_revision()),
            Err(_) => (length == Some(end)).then_some(from),
        };
        written.map_err(StoreError::io("write", &path))
    }

    /// Follows the folder if it has been renamed, and takes the lock of whatever now stands in its place.
    fn find_folder(&mut self) -> Stored {
        if !self.folder.exists()
            && let Some(found) = self.saves.slots()?.into_iter().find(|(_, folder)| self.lock.guards(folder))
        {
            (self.name, self.folder) = found;
        }
        if !self.lock.guards(&self.folder) {
            files::make_folder(&self.folder)?;
            self.lock = Lock::take(&self.folder, &self.name)?;
        }
        Ok(())
    }

    /// Makes the files hold `campaign` again, once whatever else they hold is safe.
    fn sort_out(&mut self, campaign: &mut Campaign) -> Stored {
        self.writer.wait();
        self.journalled = None;
        self.find_folder()?;
        let (state, path) = (self.folder.join(CAMPAIGN), self.folder.join(JOURNAL));
        let (state_stamp, contents) = (files::stamp(&state), Contents::of(&self.folder));
        let old = contents.journal.as_ref().ok().cloned().unwrap_or_default();
        let survey = survey::take(contents, Purpose::Playing(campaign))?;
        let mut notices =
            Vec::from_iter(split::store_others(&self.saves, &self.name, &self.folder, &survey)?);
        if self.may_be_replaced {
            notices.extend(displaced::rescue(&self.saves, &self.name, &self.folder, &survey)?);
            self.may_be_replaced = false;
        }
        if let Some(Notice { text, secret }) = survey.stray_state
            && let Some(copy) = files::keep_aside(&state, "edited")?
        {
            notices
                .push(Notice { text: format!("{text} That version is kept as {}.", copy.display()), secret });
        }
        let kept = survey.own.campaign;
        let text = journal::text(kept.history(), 0);
        let mut ours = text.lines();
        if !journal::lines(&old).all(|(_, line)| ours.next().is_some_and(|own| own.as_bytes() == line)) {
            files::keep_aside(&path, "before")?;
        }
        if old != text.as_bytes() {
            // The last step of a replacement can fail with the file in place.
            let is_there = || fs::read(&path).is_ok_and(|now| now == text.as_bytes());
            files::replace(&path, &text).or_else(|fault| if is_there() { Ok(()) } else { Err(fault) })?;
        }
        if kept.revision() > campaign.revision() {
            let text = format!(
                "Later play has arrived from elsewhere. {}",
                split::described(&self.name, &kept, Audience::Players)
            );
            notices.push(Notice { text, secret: !split::differ_in_public(campaign, &kept) });
            *campaign = kept;
        }
        copies::put_away(&self.folder, &survey.copies);
        self.copies_left = stamped_copies(&self.folder);
        self.notices.append(&mut notices);
        self.writer.expect(state_stamp);
        self.stamp = files::stamp(&path);
        self.journalled = Some(campaign.history().next_revision());
        self.written = None;
        Ok(())
    }
}

/// Leaves a checkpoint, by which the next opening can tell if other files have been copied over these. Every action is in
/// the journal already, so a failure here loses nothing.
impl Drop for Slot {
    fn drop(&mut self) {
        self.writer.wait();
        let is_in_order = self.writer.take_fault().is_none()
            && self.lock.guards(&self.folder)
            && self.writer.owns(&self.folder.join(CAMPAIGN));
        if let Some(revision) = self.written.filter(|_| is_in_order && !self.played.0.is_empty()) {
            let _ = checkpoints::write_closing(&self.folder, revision, &self.played.0);
        }
    }
}
