//! Everything that touches the disk. `docs/saves.md` describes the files.
//!
//! The journal is the truth. An action is saved once its line is appended and synced there; `campaign.ron`
//! follows, and is rolled forward if it lags. No file that failed to read is ever written over, and two
//! histories of one campaign are never blended.

pub mod adventure;
mod branch;
pub mod checkpoints;
mod copies;
pub mod disk;
mod displaced;
pub mod feed;
pub mod files;
pub mod follower;
pub mod journal;
pub mod library;
pub mod links;
pub mod load;
mod lock;
mod repair;
pub mod output;
pub mod pack;
pub mod paths;
pub mod pictures;
pub mod split;
pub mod rebuild;
pub mod recovery;
pub mod saves;
pub mod slot;
pub mod snapshot;
mod survey;
pub mod vault;
mod writer;

use std::io;
use std::path::{Path, PathBuf};

use crate::engine::world::SharedWorld;

pub const CAMPAIGN: &str = "campaign.ron";
pub const JOURNAL: &str = "journal.ron";
pub const DRAFT: &str = "draft.ron";

/// Something that the GM should be told about a slot's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    /// It concerns secrets alone, so it waits until the veil is lifted.
    pub secret: bool,
}

impl Notice {
    /// Whether it has several paragraphs, and so needs a page to itself.
    pub fn is_long(&self) -> bool {
        self.text.contains('\n')
    }

    fn public(text: impl Into<String>) -> Self {
        Self { text: text.into(), secret: false }
    }

    fn of_edit(saved: &SharedWorld, edited: &SharedWorld) -> Self {
        let text = format!("{CAMPAIGN} was edited outside Seneschal. The edit is kept.");
        Self { text, secret: !rebuild::differ_in_public(saved, edited) }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("Cannot {verb} {}: {cause}.", path.display())]
    Io { verb: &'static str, path: PathBuf, cause: io::Error },
    /// A save that `recover` may mend. The problem can quote a secret; the place cannot.
    #[error("{}{place}: {}", path.display(), crate::engine::text::sentence(problem))]
    Damaged { path: PathBuf, place: String, problem: String },
    #[error("{} has format {found}, from a newer Seneschal. Upgrade to open it; it is untouched.", path.display())]
    Newer { path: PathBuf, found: u32 },
    #[error("{0} is open in another Seneschal. Close that one, or use watch to follow it.")]
    Busy(String),
    #[error("{0}")]
    Refused(String),
}

pub type Stored<T = ()> = Result<T, StoreError>;

impl StoreError {
    fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { verb, path: path.to_owned(), cause }
    }

    pub fn damaged(path: &Path, problem: impl Into<String>) -> Self {
        Self::Damaged { path: path.to_owned(), place: String::new(), problem: problem.into() }
    }

    fn at(path: &Path, fault: crate::engine::document::Fault) -> Self {
        let place = format!(", line {}, column {}", fault.line, fault.column);
        Self::Damaged { path: path.to_owned(), place, problem: fault.problem }
    }
}

/// Seconds since 1970.
pub fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// A moment in the local time zone, in `strftime`'s notation.
pub fn local(at: i64, format: &str) -> String {
    let moment = jiff::Timestamp::from_second(at).unwrap_or_default();
    moment.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(format).to_string()
}
