//! Rebuilding a damaged slot from whatever can still be read. The damaged files are kept.

use std::path::Path;

use super::lock::Lock;
use super::saves::Saves;
use super::survey::{self, Contents, Purpose};
use super::{CAMPAIGN, JOURNAL, StoreError, Stored, copies, files, load, rebuild, slot, split};
use crate::engine::text::listed;

/// The most lines of a journal that are named one by one.
const NAMED: usize = 12;

/// Whether the slot holds one history, which opens and can be replayed from its first line.
fn is_sound(folder: &Path) -> Stored<bool> {
    let loaded = match load::load(folder) {
        Err(StoreError::Damaged { .. }) => return Ok(false),
        other => other?,
    };
    let replayed = rebuild::tree_at(loaded.campaign.history(), loaded.campaign.revision());
    let reached = replayed.and_then(|tree| rebuild::typed(&tree));
    Ok(loaded.others.is_empty() && reached.is_ok_and(|world| world.tree() == *loaded.campaign.tree()))
}

/// Mends the slot, and says how, in words that give no secret away.
pub fn recover(saves: &Saves, name: &str) -> Stored<String> {
    let (name, folder) = saves.find(name)?;
    let _lock = Lock::take(&folder, &name)?;
    if is_sound(&folder)? {
        return Ok(format!("{name} is not damaged."));
    }
    let survey = survey::take(Contents::of(&folder), Purpose::Recovery)?;
    let parted = split::store_others(saves, &name, &folder, &survey)?;
    let mut kept = Vec::new();
    for file in [CAMPAIGN, JOURNAL] {
        let copy = files::keep_aside(&folder.join(file), "damaged")?;
        kept.extend(copy.and_then(|copy| Some(copy.file_name()?.to_string_lossy().into_owned())));
    }
    slot::write_whole(&folder, &survey.own.campaign)?;
    copies::put_away(&folder, &survey.copies);

    let is_whole = survey.unreadable.is_empty()
        && survey.others.iter().chain([&survey.own]).all(|one| one.losses.is_empty());
    let mut told = vec![format!("Recovered {name}{}.", if is_whole { ", with nothing lost" } else { "" })];
    if let Some(more) = survey.unreadable.len().checked_sub(1) {
        let numbers = survey.unreadable.iter().take(NAMED).map(|fault| fault.line.to_string());
        let rest = (more >= NAMED).then(|| format!("{} more", more + 1 - NAMED));
        let lines = listed(numbers.chain(rest), "and");
        told.push(format!(
            "Line{} {lines} of {JOURNAL} could not be read.",
            if more == 0 { "" } else { "s" }
        ));
    }
    told.extend(survey.own.losses.iter().map(|loss| loss.told()));
    told.extend(parted.map(|notice| match notice.secret {
        true => {
            format!("Another history of {name} has a slot of its own now. Run seneschal slots to see it.")
        }
        false => notice.text,
    }));
    told.extend(
        (!kept.is_empty())
            .then(|| format!("The files as they were are in the slot's folder: {}.", listed(kept, "and"))),
    );
    Ok(told.join("\n"))
}
