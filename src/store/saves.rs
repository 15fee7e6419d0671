//! The saves folder: naming, listing, making, copying and deleting slots.

use std::fs;
use std::path::{Path, PathBuf};

use percent_encoding::{percent_decode_str, percent_encode_byte};

use super::lock::Lock;
use super::pictures::{self, Pictures};
use super::snapshot::Snapshot;
use super::{CAMPAIGN, JOURNAL, StoreError, Stored, disk, files, load, slot};
use crate::engine::about::{About, Sample};
use crate::engine::campaign::Campaign;
use crate::engine::text::{clean, clip, did_you_mean, fold, same_name};
use crate::engine::world::SharedWorld;

/// Bytes in a slot's folder name. File systems allow 255.
const LONGEST: usize = 200;

#[derive(Clone, Debug)]
pub struct Saves {
    root: PathBuf,
}

/// What a list of slots shows.
pub struct Summary {
    pub name: String,
    pub played: i64,
    /// The game and its party, or why they cannot be read.
    pub content: Stored<(&'static About, Vec<String>)>,
}

fn tidy(name: &str) -> String {
    clean(name).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether Windows would take a file of this name for a device. It ignores extensions, and spaces before them.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    ["con", "conin$", "conout$", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(char::is_numeric))
}

/// A name that is one ordinary folder on every system, and never one of our own `_` folders.
pub fn file_name(name: &str) -> String {
    let device = is_device(name);
    let encode = |(at, c): (usize, char)| {
        let leading = at == 0 && (device || matches!(c, '.' | '_'));
        if leading || "/\\:*?\"<>|%".contains(c) || (c == '.' && at + 1 == name.len()) {
            percent_encode_byte(c as u8).to_owned()
        } else {
            c.to_string()
        }
    };
    name.char_indices().map(encode).collect()
}

/// The name of the slot in `folder`, unless that is no slot's folder.
pub fn slot_name(folder: &Path) -> Option<String> {
    let name = folder.file_name()?.to_str().filter(|name| !name.starts_with(['.', '_']))?;
    let is_slot = [CAMPAIGN, JOURNAL].iter().any(|file| folder.join(file).exists());
    is_slot.then(|| clean(&percent_decode_str(name).decode_utf8_lossy()))
}

impl Saves {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where deleted slots wait. It is a saves folder too.
    pub fn deleted(&self) -> Self {
        Self::new(self.root.join("_deleted"))
    }

    /// Each slot's name and folder.
    pub fn slots(&self) -> Stored<Vec<(String, PathBuf)>> {
        let named = |folder: PathBuf| Some((slot_name(&folder)?, folder));
        Ok(files::list(&self.root)?.into_iter().filter_map(named).collect())
    }

    /// The slot's own name and its folder. Case and accents count only where two slots differ in them.
    pub fn find(&self, name: &str) -> Stored<(String, PathBuf)> {
        let (name, slots) = (tidy(name), self.slots()?);
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut found = slots.iter().filter(|(other, _)| fits(other));
            found.next().filter(|_| found.next().is_none())
        };
        let found = (slots.iter().find(|(other, _)| *other == name))
            .or_else(|| only(&|other| same_name(other, &name)))
            .or_else(|| only(&|other| fold(other) == fold(&name)));
        found.cloned().ok_or_else(|| {
            let hint = did_you_mean(&name, slots.iter().map(|(name, _)| name.as_str()));
            StoreError::Refused(format!(
                "There is no slot \"{}\" in {}.{hint}",
                clip(&name, 80),
                self.root.display()
            ))
        })
    }

    /// Some file systems cannot hold two names that differ only in case, so no saves folder does.
    fn is_taken(&self, name: &str) -> bool {
        let slots = self.slots().unwrap_or_default();
        self.root.join(file_name(name)).exists() || slots.iter().any(|(other, _)| same_name(other, name))
    }

    /// The most recently played first.
    pub fn list(&self) -> Stored<Vec<Summary>> {
        let summarise = |(name, folder): (String, PathBuf)| {
            let content = Snapshot::read(&folder.join(CAMPAIGN)).map(|Snapshot { world, .. }| {
                (world.about(), world.veiled().cast().into_iter().map(|member| member.label).collect())
            });
            Summary { name, played: files::modified(&folder.join(JOURNAL)), content }
        };
        let mut all: Vec<Summary> = self.slots()?.into_iter().map(summarise).collect();
        all.sort_by_key(|slot| std::cmp::Reverse(slot.played));
        Ok(all)
    }

    /// Checks a name for a new slot, and gives it with its folder.
    fn vacancy(&self, name: &str) -> Stored<(String, PathBuf)> {
        let name = tidy(name);
        let folder = self.root.join(file_name(&name));
        let problem = if name.is_empty() {
            "A slot needs a name.".to_owned()
        } else if file_name(&name).len() > LONGEST {
            format!("That name is too long for a slot: the limit is {LONGEST} bytes.")
        } else if self.is_taken(&name) {
            format!("There is already a slot called \"{name}\".")
        } else {
            files::make_folder(&self.root)?;
            return Ok((name, folder));
        };
        Err(StoreError::Refused(problem))
    }

    /// `name`, or the first of "name 2", "name 3"… that is free.
    pub fn free_name(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while file_name(&name).len() > LONGEST - 8 {
            name.pop();
        }
        let numbered = (2..).map(|n: u32| format!("{name} {n}"));
        std::iter::once(name.clone())
            .chain(numbered)
            .find(|name| !self.is_taken(&tidy(name)))
            .unwrap_or_default()
    }

    /// Makes a slot of a campaign that has no pictures.
    pub fn store(&self, name: &str, campaign: &Campaign) -> Stored<String> {
        self.store_with(name, campaign, &Pictures::new())
    }

    /// Makes a slot that appears whole or not at all, and gives its name.
    pub fn store_with(&self, name: &str, campaign: &Campaign, pictures: &Pictures) -> Stored<String> {
        let (name, folder) = self.vacancy(name)?;
        let staging = files::unused(&self.root.join(format!("_making-{}", std::process::id())));
        files::make_folder(&staging)?;
        let made = slot::write_whole(&staging, campaign)
            .and_then(|()| {
                pictures.iter().try_for_each(|(name, bytes)| pictures::write(&staging, name, bytes))
            })
            .and_then(|()| Lock::take(&staging, &name).map(drop))
            .and_then(|()| {
                disk::rename(&staging, &folder).map_err(StoreError::io("make the folder", &folder))
            });
        if made.is_err() {
            let _ = fs::remove_dir_all(&staging);
        }
        made.map(|()| name)
    }

    pub fn create(&self, name: &str, game: &SharedWorld, seed: Option<u64>) -> Stored<String> {
        let world = game.fresh(seed.unwrap_or_else(rand::random));
        self.store(name, &Campaign::begin(world, super::now()))
    }

    /// Makes a fresh copy of a game's sample campaign, with dice of its own.
    pub fn sample(&self, about: &About, seed: Option<u64>) -> Stored<String> {
        let Sample { name, state, journal } = about.sample;
        let mut campaign = load::from_texts(state, journal, Path::new(name))?;
        campaign.reseed(seed.unwrap_or_else(rand::random));
        self.store(&self.free_name(name), &campaign)
    }

    /// Reads a slot, even while it is being played.
    pub fn read(&self, name: &str) -> Stored<(String, Campaign)> {
        let (name, folder) = self.find(name)?;
        Ok((name, load::load(&folder)?.campaign))
    }

    pub fn copy(&self, name: &str, new: &str) -> Stored<String> {
        self.store_with(new, &self.read(name)?.1, &pictures::all(&self.find(name)?.1)?)
    }

    pub fn rename(&self, name: &str, new: &str) -> Stored<String> {
        if same_name(&self.find(name)?.0, &tidy(new)) {
            // Only the case changes, so the slot stands in its own way.
            let parked = self.transfer(name, self, &self.free_name(name))?;
            return self.transfer(&parked, self, new);
        }
        self.transfer(name, self, new)
    }

    pub fn delete(&self, name: &str) -> Stored<String> {
        self.transfer(name, &self.deleted(), &self.deleted().free_name(name))
    }

    pub fn undelete(&self, name: &str) -> Stored<String> {
        self.deleted().transfer(name, self, &self.free_name(name))
    }

    fn transfer(&self, name: &str, to: &Self, new: &str) -> Stored<String> {
        let ((name, from), (new, folder)) = (self.find(name)?, to.vacancy(new)?);
        // Windows cannot move a folder that holds an open file, so the lock is only tried.
        drop(Lock::take(&from, &name)?);
        disk::rename(&from, &folder).map_err(StoreError::io("move", &from))?;
        Ok(new)
    }
}
