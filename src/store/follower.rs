//! Following a slot that another process plays, by reading what it adds to the journal.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use file_id::FileId;

use super::feed::{self, STATUS, Status};
use super::files::{self, Stamp};
use super::saves::{self, Saves};
use super::{CAMPAIGN, JOURNAL, Stored, journal, load};
use crate::engine::campaign::Campaign;
use crate::engine::table_view::Focus;

/// How far what the follower holds can be trusted to be the present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    /// A dashboard is playing the slot.
    Live,
    /// None is. Scripts are still followed.
    Closed,
    /// The dashboard was killed, or cannot write to the slot.
    Lost,
    Unreadable,
    Missing,
}

pub struct Follower {
    pub name: String,
    folder: PathBuf,
    /// What the file system knows the folder by, which a rename does not change.
    identity: Option<FileId>,
    pub campaign: Campaign,
    pub focus: Focus,
    pub contact: Contact,
    /// How the state, the journal and the status stood at the last look.
    stamps: [Option<Stamp>; 3],
}

impl Follower {
    pub fn start(name: String, folder: PathBuf) -> Stored<Self> {
        let (campaign, identity) = (load::load(&folder)?.campaign, files::identity(&folder));
        let (focus, contact) = (Focus::default(), Contact::Closed);
        let mut follower = Self { name, folder, identity, campaign, focus, contact, stamps: [None; 3] };
        follower.look();
        Ok(follower)
    }

    /// The folder, and what tells it from another that takes its place.
    pub fn place(&self) -> (&Path, Option<FileId>) {
        (&self.folder, self.identity)
    }

    /// Catches up with the slot, wherever it has gone, and says whether its files had changed.
    pub fn look(&mut self) -> bool {
        if let Some((name, folder)) = self.new_home() {
            (self.name, self.folder) = (name, folder);
        }
        self.identity = files::identity(&self.folder).or(self.identity);
        let stamps = [CAMPAIGN, JOURNAL, STATUS].map(|file| files::stamp(&self.folder.join(file)));
        let changed = stamps[..2] != self.stamps[..2];
        let is_read = match changed {
            true => self.read_on().or_else(|| self.reload()).is_some(),
            false => !matches!(self.contact, Contact::Unreadable | Contact::Missing),
        };
        let (is_live, status) = (feed::is_live(&self.folder), Status::read(&self.folder));
        self.contact = match () {
            () if !self.folder.exists() => Contact::Missing,
            () if !is_read => Contact::Unreadable,
            () if is_live => Contact::Live,
            () if status.open => Contact::Lost,
            () => Contact::Closed,
        };
        self.focus = if self.contact == Contact::Live { status.focus } else { Focus::default() };
        std::mem::replace(&mut self.stamps, stamps) != stamps
    }

    /// The slot's new name and folder, if it has been renamed or the dashboard has gone on in another.
    fn new_home(&self) -> Option<(String, PathBuf)> {
        if self.folder.exists() {
            let moved = Status::read(&self.folder).moved.filter(|moved| feed::is_live(moved))?;
            return Some((saves::slot_name(&moved)?, moved));
        }
        // A file system gives a deleted folder's identity to a new one, so it must be the same campaign too.
        let is_ours = |(_, folder): &(String, PathBuf)| {
            files::identity(folder) == self.identity
                && load::load(folder)
                    .is_ok_and(|it| it.campaign.history().mark(0) == self.campaign.history().mark(0))
        };
        Saves::new(self.folder.parent()?.to_owned()).slots().ok()?.into_iter().find(is_ours)
    }

    fn reload(&mut self) -> Option<()> {
        self.campaign = load::load(&self.folder).ok()?.campaign;
        Some(())
    }

    /// Fails when the journal is not simply the old one with more lines.
    fn read_on(&mut self) -> Option<()> {
        let last = journal::text(self.campaign.history(), self.campaign.revision());
        let start = self.campaign.history().size() - last.len() as u64;
        let (mut file, mut bytes) = (File::open(self.folder.join(JOURNAL)).ok()?, Vec::new());
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut bytes)).ok()?;
        let added = bytes.strip_prefix(last.as_bytes())?;
        let whole = memchr::memrchr(b'\n', added).map_or(0, |end| end + 1);
        journal::lines(&added[..whole])
            .try_for_each(|line| self.campaign.follow(journal::parse_line(line).ok()?).ok())
    }
}
