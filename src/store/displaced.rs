//! Play that is missing from a slot's two files, because others were copied over them while the slot was closed.
//!
//! Closing a slot leaves a checkpoint, and beside it the journal's lines since the slot was opened. If the newest
//! checkpoint is not of the history in the files, these give its history back.

use std::path::Path;

use super::branch::{self, WIDEST_GAP};
use super::checkpoints::{self, Checkpoint};
use super::rebuild::{self, Relation};
use super::saves::Saves;
use super::snapshot::Snapshot;
use super::survey::{self, Found, Survey};
use super::{Notice, Stored, files, journal, split};
use crate::engine::audience::Audience;
use crate::engine::history::History;
use crate::engine::line;

/// Whether the newest checkpoint may be of other play than `history`. Every opening asks, so no state is parsed.
pub fn is_suspected(folder: &Path, history: &History) -> bool {
    let Some(newest) = checkpoints::list(folder).unwrap_or_default().into_iter().next() else { return false };
    let text = files::read_text(&newest.path, files::STATE).unwrap_or_default();
    let trail = text.rsplit_once("trail: \"").and_then(|(_, rest)| rest.split('"').next());
    let marks = line::read_trail(trail.unwrap_or_default(), newest.revision);
    newest.revision >= history.next_revision()
        || marks.first().is_some_and(|(revision, mark)| history.mark(*revision) != Some(*mark))
}

/// The newest checkpoints, as far as they are of none of the survey's histories.
fn strays(folder: &Path, survey: &Survey) -> Stored<Vec<(Checkpoint, Snapshot)>> {
    let is_stray = |state: &Snapshot| {
        survey.others.iter().chain([&survey.own]).all(|found| {
            let relation = rebuild::relation(state, found.campaign.history());
            matches!(relation, Ok(Relation::Ahead | Relation::Foreign))
        })
    };
    let read = |one: Checkpoint| Snapshot::read(&one.path).ok().map(|state| (one, state));
    let all = checkpoints::list(folder)?.into_iter().filter_map(read);
    let sane = all.filter(|(_, state)| state.revision < survey.own.campaign.revision() + WIDEST_GAP);
    Ok(sane.take_while(|(_, state)| is_stray(state)).collect())
}

/// The history that ends on `state`, from the lines that it shares with `own` and those that were kept.
fn rebuilt(folder: &Path, own: &Found, state: &Snapshot) -> Option<Found> {
    let mut lines = journal::text(own.campaign.history(), 0).into_bytes();
    for checkpoint in checkpoints::list(folder).ok()?.iter().rev() {
        lines.extend(
            files::read_bytes(&checkpoints::lines_beside(&checkpoint.path), files::HISTORY)
                .unwrap_or_default(),
        );
    }
    let branches = branch::untangle(&lines).branches;
    let ends_on_it = |one: &&branch::Branch| {
        state.trail.first().is_some_and(|(at, mark)| one.line(*at).is_some_and(|line| line.mark() == *mark))
    };
    let whole = branches.iter().find(ends_on_it).and_then(|branch| survey::mended(branch, &[state]).ok());
    whole.or_else(|| survey::ending_on(state, [own]))
}

/// Gives such play a slot of its own, with its checkpoints, and says so.
pub fn rescue(saves: &Saves, name: &str, folder: &Path, survey: &Survey) -> Stored<Option<Notice>> {
    let strays = strays(folder, survey)?;
    let Some(found) = strays.first().and_then(|(_, state)| rebuilt(folder, &survey.own, state)) else {
        return Ok(None);
    };
    let own = &survey.own.campaign;
    let secret = !split::differ_in_public(own, &found.campaign);
    let audience = if secret { Audience::Gm } else { Audience::Players };
    let (slot, told) = split::store_other(saves, name, folder, own, &found, audience)?;
    for (checkpoint, _) in strays.iter().filter(|(checkpoint, _)| checkpoint.path.exists()) {
        let text = files::read_text(&checkpoint.path, files::STATE)?;
        checkpoints::write(&saves.find(&slot)?.1, checkpoint.revision, &text)?;
        checkpoints::remove(&checkpoint.path);
    }
    let text = format!(
        "The files of {name} lack play that was saved here, as when older files are copied over them. That play now has \
         a slot of its own.\n{}\n{told}",
        split::described(name, own, audience)
    );
    Ok(Some(Notice { text, secret }))
}
