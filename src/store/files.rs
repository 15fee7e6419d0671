//! Reading and writing single files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use encoding_rs_io::DecodeReaderBytesBuilder;
use file_id::FileId;
use serde::de::DeserializeOwned;

use super::disk::{self, Readers};
use super::{StoreError, Stored};
use crate::engine::document::{self, Fault};

const MEGABYTE: u64 = 1 << 20;
/// A setting, table or character.
pub const DOCUMENT: u64 = MEGABYTE;
/// `campaign.ron`. This and the next leave room for the largest campaign that the engine's limits let grow.
pub const STATE: u64 = 512 * MEGABYTE;
/// A journal or a packed slot.
pub const HISTORY: u64 = 2048 * MEGABYTE;
/// Links that are followed from one to the next. Systems allow about as many.
const LINKS: usize = 40;
/// How long a key may wait for a scratch file that another program holds.
const BETWEEN_KEYS: Duration = Duration::from_millis(100);

/// UTF-8 from a source that may start with a byte order mark.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source)
}

fn too_large(path: &Path, limit: u64) -> StoreError {
    StoreError::Refused(format!("{} is larger than the limit of {} MB.", path.display(), limit / MEGABYTE))
}

/// The file's text, which ends just past `limit` if the file never does.
pub fn open(path: &Path, limit: u64) -> Stored<impl Read> {
    let file = File::open(path).map_err(StoreError::io("read", path))?;
    match file.metadata().is_ok_and(|about| about.len() > limit) {
        true => Err(too_large(path, limit)),
        false => Ok(decoded(file).take(limit + 1)),
    }
}

pub fn read_bytes(path: &Path, limit: u64) -> Stored<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, limit)?.read_to_end(&mut bytes).map_err(StoreError::io("read", path))?;
    if bytes.len() as u64 > limit { Err(too_large(path, limit)) } else { Ok(bytes) }
}

/// The bytes of a file that a slot is damaged without.
pub fn read_present(path: &Path, limit: u64) -> Stored<Vec<u8>> {
    if path.exists() {
        read_bytes(path, limit)
    } else {
        Err(StoreError::damaged(path, "the file is missing"))
    }
}

pub fn utf8(bytes: &[u8]) -> Result<&str, Fault> {
    str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
        let problem = "this is not UTF-8 text; save the file as UTF-8".to_owned();
        Fault { line: before.matches('\n').count() + 1, column, problem }
    })
}

pub fn read_text(path: &Path, limit: u64) -> Stored<String> {
    let bytes = read_bytes(path, limit)?;
    utf8(&bytes).map(str::to_owned).map_err(|fault| StoreError::at(path, fault))
}

pub fn read_ron<T: DeserializeOwned>(path: &Path, limit: u64) -> Stored<T> {
    document::parse(&read_text(path, limit)?).map_err(|fault| StoreError::at(path, fault))
}

/// The file that `path` leads to through any links, whether or not it exists.
pub fn link_target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(LINKS).last().unwrap_or_default()
}

/// Durably puts `text` in place of the file, whole or not at all. A link stays a link.
pub fn replace(path: &Path, text: &str) -> Stored {
    let write = || {
        let target = link_target(path);
        if target.is_symlink() {
            return Err(io::Error::other("its links lead in a circle"));
        }
        disk::write_whole(&target, text.as_bytes(), Readers::AsBefore)
    };
    write().map_err(StoreError::io("write", path))
}

/// Where a file's next text is written before it takes the file's place.
pub fn temporary_beside(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.coming", path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Removes what a kill in the middle of a replacement has left: `.NAME.` and six characters.
pub fn remove_temporaries(path: &Path) {
    let start = format!(".{}.", path.file_name().unwrap_or_default().to_string_lossy());
    for other in path.parent().and_then(|folder| list(folder).ok()).unwrap_or_default() {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        if name.strip_prefix(&start).is_some_and(|rest| rest.len() == disk::SUFFIX) {
            let _ = fs::remove_file(&other);
        }
    }
}

/// Enough of a file's metadata to tell that somebody has written it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    modified: Option<SystemTime>,
    pub length: u64,
}

impl Stamp {
    pub fn of(about: &fs::Metadata) -> Self {
        Self { modified: about.modified().ok(), length: about.len() }
    }
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    fs::metadata(path).ok().map(|about| Stamp::of(&about))
}

/// What the file system knows a file or folder by, whatever it is called.
pub fn identity(path: &Path) -> Option<FileId> {
    file_id::get_file_id(path).ok()
}

/// Whether some program holds the file's lock.
pub fn is_locked(path: &Path) -> bool {
    let probe = fs::File::open(path).map(|file| file.try_lock_shared());
    matches!(probe, Ok(Err(fs::TryLockError::WouldBlock)))
}

/// Keeps up a small file that may change at every key. It does not wait for the disk.
#[derive(Default)]
pub struct ScratchFile {
    written: Option<(String, Option<Stamp>)>,
}

impl ScratchFile {
    /// Writes the file, unless it still holds `text` from last time.
    pub fn write(&mut self, path: &Path, text: String) -> io::Result<()> {
        if self.written.as_ref().is_some_and(|(old, left)| *old == text && *left == stamp(path)) {
            return Ok(());
        }
        let target = link_target(path);
        let fresh = temporary_beside(&target);
        // It may hold a secret draft, or the link at which players join.
        Readers::Owner.options().create(true).truncate(true).open(&fresh)?.write_all(text.as_bytes())?;
        disk::patiently(BETWEEN_KEYS, || fs::rename(&fresh, &target))?;
        self.written = Some((text, stamp(path)));
        Ok(())
    }
}

pub fn make_folder(path: &Path) -> Stored {
    fs::create_dir_all(path).map_err(StoreError::io("make the folder", path))
}

/// `path`, or the first of `path-2`, `path-3`… (before its extension) that nothing has taken.
pub fn unused(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().map(|e| format!(".{}", e.to_string_lossy())).unwrap_or_default();
    let numbered = (2..).map(|n: u32| path.with_file_name(format!("{stem}-{n}{extension}")));
    std::iter::once(path.to_owned()).chain(numbered).find(|path| !path.exists()).unwrap_or_default()
}

/// Copies `campaign.ron` to `campaign.WHY.ron`, if there is one, before it is written over.
pub fn keep_aside(path: &Path, why: &str) -> Stored<Option<PathBuf>> {
    if !path.exists() {
        return Ok(None);
    }
    let copy = unused(&path.with_extension(format!("{why}.ron")));
    let kept = fs::copy(path, &copy).and_then(|_| disk::sync(&disk::open(&copy)?));
    if kept.is_err() {
        let _ = fs::remove_file(&copy);
    }
    kept.map_err(StoreError::io("write", &copy))?;
    Ok(Some(copy))
}

/// When the file was last written, in seconds since 1970.
pub fn modified(path: &Path) -> i64 {
    let time = fs::metadata(path).and_then(|about| about.modified()).unwrap_or(UNIX_EPOCH);
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

/// What a folder holds, by name. One that is missing holds nothing.
pub fn list(folder: &Path) -> Stored<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(StoreError::io("list", folder))?.flatten().map(|item| item.path()).collect(),
    };
    paths.sort();
    Ok(paths)
}
