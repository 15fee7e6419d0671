//! Syncing, renaming and replacing files, in the ways that every system and kind of disk allows.
//!
//! All such work goes through here. On macOS, the standard library's sync is one that network shares and some exFAT
//! disks refuse. On Windows, virus scanners and sync clients hold a fresh file for a moment, and it cannot be moved.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use rand::distr::{Alphanumeric, SampleString};

/// How long to wait for a file that another program holds.
pub const PATIENCE: Duration = Duration::from_secs(1);
/// A temporary file is called `.NAME.` and this many characters.
pub const SUFFIX: usize = 6;

/// Who may read a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// Whoever could read the file that it replaces.
    AsBefore,
    /// Its owner alone. On Windows a file takes its folder's permissions, and those of a user's folders are private.
    Owner,
}

impl Readers {
    /// Options that open a file for writing, and make it for these readers if they make it.
    pub fn options(self) -> OpenOptions {
        let mut options = File::options();
        #[cfg(unix)]
        if self == Self::Owner {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        options.write(true);
        options
    }
}

/// Whether the disk has no such operation. Any other failure may mean that data is lost, and must be reported.
#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::NOSYS, Errno::INVAL];
    Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
}

/// The outcome of a full sync, or of a plain one where the disk has no full one.
#[cfg(unix)]
fn or_plain(file: &File, full: io::Result<()>) -> io::Result<()> {
    match full {
        Err(error) if is_unsupported(&error) => Ok(rustix::fs::fsync(file)?),
        other => other,
    }
}

/// Returns once what was written to the file is on the disk.
pub fn sync(file: &File) -> io::Result<()> {
    cfg_select! {
        unix => or_plain(file, file.sync_data()),
        _ => file.sync_data(),
    }
}

/// Returns once the file's name is on the disk, if the disk can tell.
#[cfg(unix)]
fn sync_name(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let synced = rustix::fs::fsync(File::open(folder)?).map_err(io::Error::from);
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Whether Windows says that access is denied, or that the file is open or locked elsewhere.
fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Repeats `attempt` while another program holds its file, for about as long as `patience`.
pub fn patiently<T>(patience: Duration, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut pause = Duration::from_millis(1);
    loop {
        match attempt() {
            Err(error) if is_held(&error) && pause < patience => thread::sleep(pause),
            done => return done,
        }
        pause *= 2;
    }
}

/// Opens a file to write in. It is not opened for appending, since Windows could then not cut off a failed write.
pub fn open(path: &Path) -> io::Result<File> {
    patiently(PATIENCE, || File::options().write(true).open(path))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(PATIENCE, || fs::rename(from, to))
}

pub fn remove(path: &Path) -> io::Result<()> {
    patiently(PATIENCE, || fs::remove_file(path))
}

/// Gives `file` the owner and permissions of the one at `old`, as far as the user and the disk allow.
#[cfg(unix)]
fn inherit(file: &File, old: &Path) {
    use std::os::unix::fs::{MetadataExt, fchown};
    if let Ok(old) = fs::metadata(old) {
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
        let _ = file.set_permissions(old.permissions());
    }
}

fn temporary_for(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?.to_string_lossy();
    Ok(path.with_file_name(format!(".{name}.{}", Alphanumeric.sample_string(&mut rand::rng(), SUFFIX))))
}

/// Durably writes the file, whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let fresh = temporary_for(path)?;
    let mut file = readers.options().create_new(true).open(&fresh)?;
    #[cfg(unix)]
    if readers == Readers::AsBefore {
        inherit(&file, path);
    }
    let written = file.write_all(bytes).and_then(|()| sync(&file));
    drop(file);
    written.and_then(|()| rename(&fresh, path)).inspect_err(|_| drop(remove(&fresh)))?;
    #[cfg(unix)]
    sync_name(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn only_a_sync_that_the_disk_lacks_gives_way_to_a_plain_one() {
        use rustix::io::Errno;
        let file = tempfile::tempfile().unwrap();
        // A share answers the first on macOS, and some exFAT disks the second.
        for lacking in [Errno::NOTSUP, Errno::NOTTY] {
            assert!(or_plain(&file, Err(lacking.into())).is_ok());
        }
        for loss in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
            assert!(or_plain(&file, Err(loss.into())).is_err());
        }
        // A pipe cannot be synced in any way, which shows that the plain sync is really asked for.
        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(or_plain(&pipe, Err(Errno::NOTSUP.into())).is_err());
    }

    #[test]
    fn a_failed_replacement_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let taken = folder.path().join("taken");
        fs::create_dir_all(taken.join("inside")).unwrap();
        assert!(write_whole(&taken, b"new", Readers::AsBefore).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_a_scanner_holds_is_replaced_once_it_is_let_go() {
        use std::os::windows::fs::OpenOptionsExt;
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        fs::write(&old, "old").and_then(|()| fs::write(&new, "new")).unwrap();
        let mut scanner = Some(File::options().read(true).share_mode(0).open(&new).unwrap());
        assert!(patiently(Duration::from_millis(4), || fs::rename(&new, &old)).is_err());
        let mut tries = 0;
        let attempt = || {
            tries += 1;
            scanner.take_if(|_| tries == 3);
            fs::rename(&new, &old)
        };
        patiently(PATIENCE, attempt).unwrap();
        assert_eq!((tries, fs::read_to_string(&old).unwrap().as_str()), (3, "new"));
    }
}
