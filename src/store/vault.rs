//! Keeping a folder of exported notes up to date, without ever writing over somebody's own work.
//!
//! A hidden file in the folder has a digest of each note as we wrote it. A note is replaced or removed only while it
//! still has that digest.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{StoreError, Stored, disk, files, output};
use crate::engine::document;
use crate::engine::text::{count, listed, same_name};

const RECORD: &str = ".seneschal-vault.ron";

#[derive(Default, Serialize, Deserialize)]
struct Record {
    campaign: String,
    /// While a note is being replaced it has two digests, so that it is still ours if the export is cut short.
    notes: BTreeMap<String, Vec<String>>,
}

pub struct Written {
    folder: PathBuf,
    written: usize,
    unchanged: usize,
    removed: usize,
    /// The files that somebody else has made or changed.
    pub left: Vec<String>,
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote {} in {}.", count(self.written, "note", "notes"), self.folder.display())?;
        if self.unchanged > 0 {
            write!(f, " {} up to date.", count(self.unchanged, "was", "were"))?;
        }
        if self.removed > 0 {
            write!(f, " Removed {} that the chronicle no longer has.", self.removed)?;
        }
        if !self.left.is_empty() {
            let left = listed(&self.left, "and");
            write!(
                f,
                "\nLeft alone, since you made or changed them: {left}. Move one away to have it written afresh."
            )?;
        }
        Ok(())
    }
}

fn digest(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

/// The digest of an ordinary file. A link, a folder and a file that cannot be read have none, and so are never ours.
fn digest_of(path: &Path) -> Option<String> {
    fs::symlink_metadata(path).ok().filter(|about| about.is_file() && about.len() <= files::STATE)?;
    fs::read(path).ok().map(|bytes| digest(&bytes))
}

fn record(folder: &Path, campaign: &str) -> Stored<Record> {
    let path = folder.join(RECORD);
    if !path.exists() {
        return Ok(Record::default());
    }
    let record: Record = files::read_ron(&path, files::DOCUMENT).map_err(|fault| {
        StoreError::Refused(format!(
            "{fault} Nothing was written. Remove that file, or choose another folder."
        ))
    })?;
    if !same_name(&record.campaign, campaign) {
        let problem =
            format!("holds the notes of {}. Nothing was written; choose another folder.", record.campaign);
        return Err(StoreError::Refused(format!("{} {problem}", folder.display())));
    }
    Ok(record)
}

/// `notes` are the names and texts of the files.
pub fn write(folder: &Path, campaign: &str, notes: &[(String, String)]) -> Stored<Written> {
    if output::is_slot(folder) || folder.is_file() {
        let problem = "is a file or a slot. Nothing was written; give the vault a folder of its own.";
        return Err(StoreError::Refused(format!("{} {problem}", folder.display())));
    }
    let mut record = Record { campaign: campaign.to_owned(), ..record(folder, campaign)? };
    let keep = |record: &Record| files::replace(&folder.join(RECORD), &document::pretty(record));
    let digests: BTreeMap<&str, String> =
        notes.iter().map(|(name, text)| (name.as_str(), digest(text.as_bytes()))).collect();
    let earlier = record.notes.clone();
    let is_ours = |name: &str| {
        digest_of(&folder.join(name))
            .is_some_and(|now| earlier.get(name).is_some_and(|known| known.contains(&now)))
    };
    let mut done =
        Written { folder: folder.to_owned(), written: 0, unchanged: 0, removed: 0, left: Vec::new() };
    files::make_folder(folder)?;

    // Stale notes go first, since a new name may differ from an old one only in case.
    for path in files::list(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !earlier.contains_key(&*name) || digests.contains_key(&*name) {
            continue;
        }
        if is_ours(&name) {
            disk::remove(&path).map_err(StoreError::io("remove", &path))?;
            done.removed += 1;
        } else {
            done.left.push(name.into_owned());
        }
    }
    record.notes.retain(|name, _| digests.contains_key(name.as_str()));
    let mut due = Vec::new();
    for (name, text) in notes {
        let (path, new) = (folder.join(name), &digests[name.as_str()]);
        if digest_of(&path).as_ref() == Some(new) {
            done.unchanged += 1;
        } else if fs::symlink_metadata(&path).is_err() || is_ours(name) {
            record.notes.entry(name.clone()).or_default().push(new.clone());
            due.push((name, text));
        } else {
            done.left.push(name.clone());
        }
    }
    keep(&record)?;
    for (name, text) in due {
        files::replace(&folder.join(name), text)?;
        record.notes.insert(name.clone(), vec![digests[name.as_str()].clone()]);
        done.written += 1;
    }
    keep(&record).map(|()| done)
}
