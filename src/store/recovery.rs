//! Rebuilding a damaged slot from whatever can still be read. The damaged files are kept.

use std::collections::BTreeMap;
use std::path::Path;

use super::load::{self, Snapshot};
use super::saves::Saves;
use super::slot::{self, Lock};
use super::{CAMPAIGN, JOURNAL, StoreError, Stored, checkpoints, files};
use crate::engine::campaign::Campaign;
use crate::engine::history::{History, Line};
use crate::engine::patch;
use crate::engine::record::{Event, Record};
use crate::engine::text::{count, listed};
use crate::games;

/// A revision this far past the journal's length is itself damage, not a gap.
const WIDEST_GAP: u64 = 1_000_000;

/// Mends the slot, and says how.
pub fn recover(saves: &Saves, name: &str) -> Stored<String> {
    let (name, folder) = saves.find(name)?;
    let _lock = Lock::take(&folder, &name)?;
    match load::load(&folder) {
        Ok(_) => return Ok(format!("{name} is not damaged.")),
        Err(StoreError::Damaged { .. }) => {}
        Err(other) => return Err(other),
    }
    let lines = readable_lines(&folder.join(JOURNAL))?;
    let starts = starting_points(&folder, &lines)?;
    // Among equals the last wins, which is campaign.ron, since it may hold a hand edit.
    let reached =
        starts.into_iter().map(|start| roll_forward(start, &lines)).max_by_key(|state| state.revision);
    let Snapshot { world, revision } = reached.ok_or_else(|| {
        StoreError::Refused(format!(
            "Nothing in {name} can be read: no state, checkpoint or first journal line."
        ))
    })?;

    let (history, lost) = patched_history(lines, revision);
    let whole = lost == 0 && history.next_revision() == revision + 1;
    let follows = whole && history.tree_at(revision).is_ok_and(|tree| tree == world.tree());
    let unapplied = history.next_revision() - 1 - revision;
    let campaign = if follows {
        Campaign::resume(world, history)
    } else {
        Campaign::begin(world, history, super::now())
    };
    let mut kept = Vec::new();
    for file in [CAMPAIGN, JOURNAL] {
        kept.extend(files::keep_aside(&folder.join(file), "damaged")?.map(|copy| copy.display().to_string()));
    }
    slot::write_whole(&folder, &campaign)?;

    let mut told = format!("Recovered {name} at revision {revision}");
    told += &match lost {
        _ if follows => ", with nothing lost.".to_owned(),
        0 => ". Undo stops here.".to_owned(),
        _ => format!(
            ". {} could not be read, and undo stops here.",
            count(lost, "journal line", "journal lines")
        ),
    };
    if unapplied > 0 {
        told += &format!(" The log is {} ahead of the sheets.", count(unapplied, "action", "actions"));
    }
    Ok(format!("{told} The files as they were: {}.", listed(kept, "and")))
}

fn readable_lines(path: &Path) -> Stored<BTreeMap<u64, Line>> {
    let bytes = if path.exists() { files::read_bytes(path, files::HISTORY)? } else { Vec::new() };
    let (mut lines, mut kept) = (load::parse_journal(&bytes), BTreeMap::new());
    let furthest = lines.len() as u64 + WIDEST_GAP;
    for line in lines.drain(..).flatten().filter(|line| line.revision < furthest) {
        kept.entry(line.revision).or_insert(line);
    }
    Ok(kept)
}

/// Every whole state that survives: in the journal, in checkpoints and in `campaign.ron`.
fn starting_points(folder: &Path, lines: &BTreeMap<u64, Line>) -> Stored<Vec<Snapshot>> {
    let from_base = |record: Record| {
        let mut tree = serde_json::Value::Null;
        patch::apply(&mut tree, &record.changes).ok()?;
        let world = games::all().iter().find_map(|game| game.with_tree(&tree).ok())?;
        Some(Snapshot { world, revision: record.revision })
    };
    let bases = lines.values().map(Line::record).filter(|record| matches!(record.event, Event::Base));
    let paths = checkpoints::list(folder)?.into_iter().map(|checkpoint| checkpoint.path);
    let saved = paths.chain([folder.join(CAMPAIGN)]).filter_map(|path| Snapshot::read(&path).ok());
    let furthest = lines.len() as u64 + WIDEST_GAP;
    Ok(bases.filter_map(from_base).chain(saved).filter(|start| start.revision < furthest).collect())
}

/// Applies the lines after `start` for as long as each gives the state that it recorded.
fn roll_forward(start: Snapshot, lines: &BTreeMap<u64, Line>) -> Snapshot {
    let (mut tree, mut revision) = (start.world.tree(), start.revision);
    while let Some(record) = lines.get(&(revision + 1)).map(Line::record) {
        let mut next = tree.clone();
        if patch::apply(&mut next, &record.changes).is_err() || patch::checksum(&next) != record.checksum {
            break;
        }
        (tree, revision) = (next, record.revision);
    }
    start.world.with_tree(&tree).map_or(start, |world| Snapshot { world, revision })
}

/// A history through `revision` at least, and how many of its lines are stand-ins.
fn patched_history(mut lines: BTreeMap<u64, Line>, revision: u64) -> (History, u64) {
    let (mut history, mut lost) = (History::default(), 0);
    let last = lines.keys().next_back().map_or(revision, |last| revision.max(*last));
    for revision in 0..=last {
        history.push(lines.remove(&revision).unwrap_or_else(|| {
            lost += 1;
            Line::new(Record {
                revision,
                at: 0,
                event: Event::Lost,
                changes: patch::Patch::default(),
                checksum: 0,
            })
        }));
    }
    (history, lost)
}
