//! The GM's own folder of Markdown, which is only ever read. `docs/notes.md` describes it for users.
//!
//! Nothing of the folder is in a campaign's state. Its path is kept beside the slot, and whatever play takes from a note
//! enters as the words of an ordinary call. Links and embeds are looked up in the [`Index`], and never on the disk, so
//! they cannot lead out of the folder.

mod folder;
mod index;
pub mod link;
mod note;
mod properties;
mod walk;

pub use self::folder::Folder;
pub use self::index::Index;
pub use self::note::{Excerpt, Note};

/// Bytes of one note or table.
pub const NOTE_LIMIT: u64 = 1 << 20;
/// Bytes of all the notes and tables of a folder.
pub const TEXT_LIMIT: u64 = 200 << 20;
/// Files and folders of every kind in a folder.
pub const FILE_LIMIT: usize = 50_000;
