//! Listing the files of a folder of notes, without leaving it.
//!
//! Hidden files and folders, such as `.obsidian` and `.trash`, are passed over, and so is any slot. A symbolic link to a
//! folder is never followed, so there can be no loop. One to a file counts only if that file is in the folder too.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{FILE_LIMIT, NOTE_LIMIT, TEXT_LIMIT};
use crate::engine::text::clean;
use crate::store::JOURNAL;
use crate::store::files::Stamp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Note,
    /// Another text, which may hold a random table.
    Text,
    Picture,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub kind: Kind,
    /// Its path inside the folder, with `/` between the parts on every system.
    pub path: String,
    /// Where it is on the disk.
    pub place: PathBuf,
    pub stamp: Stamp,
}

fn kind(path: &Path) -> Option<Kind> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "md" | "markdown" => Some(Kind::Note),
        "txt" | "csv" | "json" | "ron" => Some(Kind::Text),
        "png" | "jpg" | "jpeg" | "webp" => Some(Kind::Picture),
        _ => None,
    }
}

fn is_passed_over(entry: &DirEntry) -> bool {
    let is_slot = || entry.file_type().is_dir() && entry.path().join(JOURNAL).exists();
    entry.depth() > 0 && (entry.file_name().as_encoded_bytes().starts_with(b".") || is_slot())
}

/// Whether `place`, with every link in it followed, is inside `root`.
pub fn is_inside(root: &Path, place: &Path) -> bool {
    place.canonicalize().is_ok_and(|real| real.starts_with(root))
}

fn file(root: &Path, entry: DirEntry) -> Option<File> {
    let kind = kind(entry.path()).filter(|_| !entry.path_is_symlink() || is_inside(root, entry.path()))?;
    let about = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
    let parts: Vec<_> =
        entry.path().strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    let path = clean(&parts.join("/")).replace('\n', " ");
    Some(File { kind, path, place: entry.into_path(), stamp: Stamp::of(&about) })
}

/// The folder's real path and its files, in the order of their paths, or else why it cannot be used.
pub fn list(folder: &Path) -> Result<(PathBuf, Vec<File>), String> {
    let root =
        fs::read_dir(folder).and_then(|_| folder.canonicalize()).map_err(|cause| match folder.exists() {
            true => format!("The notes folder {} cannot be read: {cause}.", folder.display()),
            false => format!("The notes folder {} is missing.", folder.display()),
        })?;
    let too_large =
        |limit: String| format!("The notes folder {} is past the limit of {limit}.", root.display());
    let mut files = Vec::new();
    let entries = WalkDir::new(&root).into_iter().filter_entry(|entry| !is_passed_over(entry));
    for (count, entry) in entries.flatten().enumerate() {
        if count > FILE_LIMIT {
            return Err(too_large(format!("{FILE_LIMIT} files")));
        }
        files.extend(file(&root, entry));
    }
    let read = files.iter().filter(|file| file.kind != Kind::Picture && file.stamp.length <= NOTE_LIMIT);
    if read.map(|file| file.stamp.length).sum::<u64>() > TEXT_LIMIT {
        return Err(too_large(format!("{} MB of text", TEXT_LIMIT >> 20)));
    }
    files.sort_by(|one, other| one.path.cmp(&other.path));
    Ok((root, files))
}
