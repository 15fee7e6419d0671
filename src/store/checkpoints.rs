//! Copies of `campaign.ron` from earlier revisions, to go back to or to recover from.

use std::fs;
use std::path::{Path, PathBuf};

use super::saves::Saves;
use super::snapshot::Snapshot;
use super::survey::{self, Contents, Purpose};
use super::{CAMPAIGN, StoreError, Stored, files, load};
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::history::History;
use crate::engine::shell::evening;
use crate::engine::text::clip;

pub const FOLDER: &str = "checkpoints";
/// Revisions between the checkpoints that are taken unasked.
pub const INTERVAL: u64 = 100;
/// How many are kept, besides those that are kept for good.
const KEPT: usize = 30;
/// Seconds without play that part two evenings, where the GM opens and closes none.
const NIGHT: i64 = 6 * 60 * 60;

pub struct Checkpoint {
    pub revision: u64,
    pub at: i64,
    pub path: PathBuf,
}

impl Checkpoint {
    /// The last thing that players saw happen before it.
    pub fn after(&self, history: &History) -> String {
        let steps = history.steps().iter().rev().filter(|step| step.revision <= self.revision);
        let entry = steps.filter_map(|step| step.entries(Audience::Players).next_back()).next();
        entry.map_or_else(
            || "The beginning".to_owned(),
            |entry| format!("{} {}", entry.tag(), clip(&entry.text, 70)),
        )
    }
}

/// The newest first.
pub fn list(folder: &Path) -> Stored<Vec<Checkpoint>> {
    let read = |path: PathBuf| {
        let revision = path.file_name()?.to_str()?.strip_suffix(".ron")?.parse().ok()?;
        Some(Checkpoint { revision, at: files::modified(&path), path })
    };
    let mut all: Vec<Checkpoint> = files::list(&folder.join(FOLDER))?.into_iter().filter_map(read).collect();
    all.sort_by_key(|checkpoint| std::cmp::Reverse(checkpoint.revision));
    Ok(all)
}

/// The states of those that can be read, the newest first.
pub fn states(folder: &Path) -> Vec<Snapshot> {
    list(folder).unwrap_or_default().iter().filter_map(|one| Snapshot::read(&one.path).ok()).collect()
}

pub fn write(folder: &Path, revision: u64, text: &str) -> Stored {
    files::make_folder(&folder.join(FOLDER))?;
    files::replace(&path_of(folder, revision), text)
}

fn path_of(folder: &Path, revision: u64) -> PathBuf {
    folder.join(FOLDER).join(format!("{revision:06}.ron"))
}

/// The file with the journal's lines that led to a checkpoint, if that was taken on closing.
pub fn lines_beside(checkpoint: &Path) -> PathBuf {
    checkpoint.with_extension("lines")
}

/// Keeps `campaign.ron`, which is at `revision`, and the `lines` that were played since the slot was opened.
pub fn write_closing(folder: &Path, revision: u64, lines: &str) -> Stored {
    write(folder, revision, &files::read_text(&folder.join(CAMPAIGN), files::STATE)?)?;
    files::replace(&lines_beside(&path_of(folder, revision)), lines)
}

/// One that cannot be removed does no harm.
pub fn remove(checkpoint: &Path) {
    let _ = fs::remove_file(checkpoint);
    let _ = fs::remove_file(lines_beside(checkpoint));
}

/// Keeps `campaign.ron` as it stands, in its own format.
pub fn copy_state(folder: &Path) -> Stored {
    let path = folder.join(CAMPAIGN);
    let text = files::read_text(&path, files::STATE);
    // If it cannot be read, it is set aside before it is written over.
    let state = text.ok().and_then(|text| Some((Snapshot::parse(&text, &path).ok()?.revision, text)));
    state.map_or(Ok(()), |(revision, text)| write(folder, revision, &text))
}

/// Whether the state at `revision` is one to keep for good: it ends an evening, or comes just before an evening,
/// an upgrade or another turning point. The line after it must be in the history.
pub fn is_lasting(campaign: &Campaign, revision: u64) -> bool {
    if revision >= campaign.revision() {
        return false;
    }
    let (history, next) = (campaign.history(), revision + 1);
    history.step(revision).is_some_and(|step| step.verb() == evening::CLOSE.name)
        || history.step(next).and_then(|step| campaign.spec(step.verb())).is_some_and(|spec| spec.checkpoint)
        || history.is_upgrade(next)
        || history.time(next).saturating_sub(history.time(revision)) >= NIGHT
}

/// The checkpoints that must go when one more is taken.
pub fn stale(folder: &Path, campaign: &Campaign) -> Vec<PathBuf> {
    let all = list(folder).unwrap_or_default().into_iter().skip(KEPT - 1);
    all.filter(|one| !is_lasting(campaign, one.revision)).map(|one| one.path).collect()
}

/// Gives the slot of an `other` history its checkpoints, and takes those from `folder` that are not of its `own`.
pub fn hand_over(folder: &Path, own: &History, to: &Path, other: &History) {
    for checkpoint in list(folder).unwrap_or_default() {
        let Ok(state) = Snapshot::read(&checkpoint.path) else { continue };
        let is_of = |history: &History| match state.trail.first() {
            Some((revision, mark)) => history.mark(*revision) == Some(*mark),
            None => history.checksum(state.revision) == Some(state.checksum),
        };
        let copy = || write(to, checkpoint.revision, &files::read_text(&checkpoint.path, files::STATE)?);
        if is_of(other) && copy().is_ok() && !is_of(own) {
            remove(&checkpoint.path);
        }
    }
}

/// Whatever can be read of the slot's history, to describe its checkpoints by. They are most needed when it is damaged.
pub fn readable_history(folder: &Path) -> Stored<Campaign> {
    let mended = |_| survey::take(Contents::of(folder), Purpose::Recovery).map(|survey| survey.own.campaign);
    load::load(folder).map(|loaded| loaded.campaign).or_else(mended)
}

/// A slot that was made from a checkpoint.
pub struct Restored {
    pub name: String,
    /// A sentence or two for each part of its log that is missing.
    pub losses: Vec<String>,
}

/// Makes a new slot of a checkpoint, with whatever can be read of the log up to it.
pub fn restore(saves: &Saves, name: &str, revision: u64) -> Stored<Restored> {
    let (name, folder) = saves.find(name)?;
    let found = list(&folder)?.into_iter().find(|checkpoint| checkpoint.revision == revision);
    let found = found.ok_or_else(|| StoreError::Refused(format!("{name} has no checkpoint {revision}.")))?;
    let state = Snapshot::read(&found.path)?;
    let survey = survey::take(Contents::of(&folder), Purpose::Recovery)?;
    let restored = survey::ending_on(&state, std::iter::once(&survey.own).chain(&survey.others));
    let restored =
        restored.ok_or_else(|| StoreError::damaged(&found.path, "no campaign can be made of it"))?;
    Ok(Restored {
        name: saves.store_with(
            &saves.free_name(&format!("{name} at checkpoint {revision}")),
            &restored.campaign,
            &super::pictures::all(&folder)?,
        )?,
        losses: restored.losses.iter().map(|loss| loss.told()).collect(),
    })
}
