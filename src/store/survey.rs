//! Everything that a slot's folder holds, when its two files are not simply one history and its state.
//!
//! Sync clients leave conflict copies, git leaves merges, and people copy old files over new ones. A survey
//! reads them all and finds each history among them. It writes nothing.

use std::path::{Path, PathBuf};

use super::branch::{self, Branch, Untangled, WIDEST_GAP};
use super::rebuild::{self, Relation};
use super::repair::{self, Loss};
use super::snapshot::Snapshot;
use super::{CAMPAIGN, JOURNAL, Notice, StoreError, Stored, checkpoints, copies, files, journal};
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::document::Fault;
use crate::engine::history::History;
use crate::engine::line::Line;
use crate::engine::world::SharedWorld;

/// Why a slot is surveyed.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// To open it. Damage to its own two files is an error.
    Opening,
    /// To mend it, with the help of its checkpoints.
    Recovery,
    /// Its files have changed under the campaign that is being played in it, which keeps the slot.
    Playing(&'a Campaign),
}

/// One history of the campaign.
pub struct Found {
    pub campaign: Campaign,
    pub losses: Vec<Loss>,
}

pub struct Survey {
    /// The history that the slot is to hold.
    pub own: Found,
    /// The histories that need slots of their own.
    pub others: Vec<Found>,
    /// The conflict copies that were read.
    pub copies: Vec<PathBuf>,
    /// The lines of the slot's journal that could not be read.
    pub unreadable: Vec<Fault>,
    /// What to tell of `campaign.ron`, if it holds something that is in none of the histories.
    pub stray_state: Option<Notice>,
    pub notices: Vec<Notice>,
}

/// The texts of a slot's two files, which may have come from a pack.
pub struct Contents<'a> {
    pub folder: &'a Path,
    pub state: Stored<Vec<u8>>,
    pub journal: Stored<Vec<u8>>,
}

impl<'a> Contents<'a> {
    pub fn of(folder: &'a Path) -> Self {
        // In this order, a writer at work can only leave the journal ahead, as a crash would.
        let state = files::read_present(&folder.join(CAMPAIGN), files::STATE);
        Self { folder, state, journal: files::read_present(&folder.join(JOURNAL), files::HISTORY) }
    }
}

/// Passes over a damaged file, unless the slot is being opened.
fn tolerated<T>(read: Stored<T>, purpose: Purpose) -> Stored<Option<T>> {
    match read {
        Err(StoreError::Damaged { .. }) if !matches!(purpose, Purpose::Opening) => Ok(None),
        other => other.map(Some),
    }
}

pub fn take(contents: Contents, purpose: Purpose) -> Stored<Survey> {
    let (folder, path) = (contents.folder, contents.folder.join(CAMPAIGN));
    let text = tolerated(contents.state, purpose)?;
    // Both sides of a merged state have the other's changes mixed in, so neither is of any use.
    let is_merged =
        text.iter().any(|text| journal::lines(text).any(|(_, line)| branch::is_merge_marker(line)));
    let parse = |bytes: &Vec<u8>| {
        files::utf8(bytes)
            .map_err(|fault| StoreError::at(&path, fault))
            .and_then(|text| Snapshot::parse(text, &path))
    };
    let own = tolerated(contents.journal, purpose).map(|bytes| branch::untangle(&bytes.unwrap_or_default()));
    let state = match text.as_ref().filter(|_| !is_merged).map(parse).transpose() {
        // A merge that keeps both sides' lines leaves no markers, but no state that can be read either.
        Err(StoreError::Damaged { .. }) if own.as_ref().is_ok_and(|own| own.branches.len() > 1) => None,
        read => tolerated(read, purpose)?.flatten(),
    };
    let own = own?;
    let copies = copies::read(folder);

    let mut branches = Vec::new();
    if let Purpose::Playing(campaign) = purpose {
        branches.push(Branch::of(campaign.history(), campaign.history().next_revision()));
    }
    branches.extend(own.branches.iter().cloned().chain(copies.branches));
    let mut branches = distinct(branches);
    let furthest = branches.iter().map(Branch::next_revision).max().unwrap_or(0) + WIDEST_GAP;
    let is_sane = |state: &Snapshot| state.revision < furthest;
    let mut notices = Vec::new();
    if let Purpose::Opening = purpose {
        notices.extend(require_sound(&own, state.as_ref(), &branches, &folder.join(JOURNAL))?);
    }
    let state = state.filter(is_sane);
    let mut strays: Vec<Snapshot> = copies.states.into_iter().filter(is_sane).collect();
    let needs_help =
        matches!(purpose, Purpose::Recovery) || branches.iter().any(|one| one.first_gap().is_some());
    let mut saved = if needs_help { checkpoints::states(folder) } else { Vec::new() };
    saved.retain(is_sane);
    if let Purpose::Recovery = purpose {
        // Among states of one revision the last wins, which is campaign.ron, since it may hold a hand edit.
        let reached = saved
            .iter()
            .chain(&state)
            .filter(|one| branches[0].leads_to(one, &branches))
            .map(|one| one.revision)
            .max();
        reached.into_iter().for_each(|revision| branches[0].reach(revision));
        let known =
            branches.iter().map(Branch::next_revision).chain(state.iter().map(|one| one.revision + 1)).max();
        strays.extend(saved.first().filter(|newest| Some(newest.revision) >= known).cloned());
    }
    saved.extend(strays.iter().chain(&state).cloned());

    let mut all = Vec::new();
    for branch in &branches {
        let saved: Vec<&Snapshot> = saved.iter().filter(|state| branch.leads_to(state, &branches)).collect();
        match (whole(branch, &saved, purpose), purpose) {
            (Err(problem), Purpose::Opening) if all.is_empty() => {
                return Err(StoreError::damaged(&folder.join(JOURNAL), problem));
            }
            (found, _) => all.extend(found.ok()),
        }
    }
    let mut stray_state = (text.is_some() && state.is_none()).then(|| set_aside(purpose, false));
    if let Some(state) = state {
        let may_edit = own.branches.len() == 1 && !matches!(purpose, Purpose::Playing(_));
        match (all.iter().any(|found| holds(found, &state)), edit_of(all.first(), &state)) {
            (true, _) => {}
            (_, Some(saved)) if !may_edit => {
                stray_state = Some(set_aside(purpose, !rebuild::differ_in_public(&saved, &state.world)))
            }
            (_, Some(saved)) if rebuild::adopt_edit(&mut all[0].campaign, &saved, &state).is_some() => {
                notices.push(Notice::of_edit(&saved, &state.world))
            }
            _ => strays.insert(0, state),
        }
    }
    for stray in strays {
        if !all.iter().any(|found| holds(found, &stray)) {
            all.extend(ending_on(&stray, &all));
        }
    }
    if all.is_empty() {
        let problem = "no state, checkpoint or first journal line can be read";
        return Err(StoreError::Refused(format!(
            "Nothing in {} can be rebuilt: {problem}.",
            folder.display()
        )));
    }
    let own_found = all.remove(0);
    Ok(Survey {
        own: own_found,
        others: all,
        copies: copies.paths,
        unreadable: own.unreadable,
        stray_state,
        notices,
    })
}

fn set_aside(purpose: Purpose, secret: bool) -> Notice {
    let why = match purpose {
        Purpose::Playing(_) => "was changed by another program",
        _ => "could not be used",
    };
    Notice { text: format!("{CAMPAIGN} {why}, so it is made again from the journal."), secret }
}

/// Leaves out each branch that another holds. One that goes on from the first takes its place.
fn distinct(branches: Vec<Branch>) -> Vec<Branch> {
    let mut kept: Vec<Branch> = Vec::new();
    for branch in branches {
        if kept.iter().any(|other| other.holds(&branch)) {
            continue;
        }
        let place = kept.iter().position(|other| branch.holds(other)).unwrap_or(kept.len());
        kept.retain(|other| !branch.holds(other));
        kept.insert(place, branch);
    }
    kept
}

/// Refuses a journal that has lost lines. A last line that was cut off before its state was saved is no loss.
fn require_sound(
    own: &Untangled,
    state: Option<&Snapshot>,
    all: &[Branch],
    path: &Path,
) -> Stored<Option<Notice>> {
    let is_ahead = |state: &&Snapshot| {
        let differs =
            |(revision, mark): &(u64, u32)| all[0].line(*revision).is_some_and(|own| own.mark() != *mark);
        all.iter().all(|branch| branch.next_revision() <= state.revision) && !state.trail.iter().any(differs)
    };
    let ahead = state.filter(is_ahead);
    let is_cut_off = own.torn && ahead.is_none();
    if let Some(fault) = own.unreadable.first().filter(|_| own.unreadable.len() > usize::from(is_cut_off)) {
        return Err(StoreError::at(path, fault.clone()));
    }
    let missing = |revision: u64, problem: String| {
        Err(StoreError::at(path, Fault { line: revision as usize + 1, column: 1, problem }))
    };
    if let Some(revision) = own.branches.iter().find_map(Branch::first_gap) {
        return missing(revision, format!("the line of revision {revision} is missing"));
    }
    if let Some(state) = ahead {
        let advice = "If the folder is being synced, wait for the journal to arrive";
        let problem = format!("it ends here, but {CAMPAIGN} is at revision {}. {advice}", state.revision);
        return missing(all[0].next_revision(), problem);
    }
    Ok(is_cut_off.then(|| Notice::public("The last action was cut off while saving, and was left out.")))
}

/// The campaign that a branch leads to, mended if need be with the help of its `saved` states.
fn whole(branch: &Branch, saved: &[&Snapshot], purpose: Purpose) -> Result<Found, String> {
    if branch.first_gap().is_none() && !matches!(purpose, Purpose::Recovery) {
        let mut history = History::default();
        branch.0.iter().flatten().for_each(|line| history.push(Line::clone(line)));
        match (rebuild::resume(history, saved.last().copied()), purpose) {
            (Ok(campaign), _) => return Ok(Found { campaign, losses: Vec::new() }),
            (Err(problem), Purpose::Opening) => return Err(problem),
            _ => {}
        }
    }
    mended(branch, saved)
}

pub fn mended(branch: &Branch, saved: &[&Snapshot]) -> Result<Found, String> {
    let (history, losses) = repair::mend(branch, saved).ok_or("no whole state survives in it")?;
    Ok(Found { campaign: rebuild::resume(history, None)?, losses })
}

fn holds(found: &Found, state: &Snapshot) -> bool {
    matches!(rebuild::relation(state, found.campaign.history()), Ok(Relation::Held))
}

/// The state that `state` is a hand edit of, if it is one of this history.
fn edit_of(found: Option<&Found>, state: &Snapshot) -> Option<SharedWorld> {
    match rebuild::relation(state, found?.campaign.history()) {
        Ok(Relation::Edited(saved)) => Some(saved),
        _ => None,
    }
}

/// A campaign whose present is `state`, with as much of the log as it provably shares with one of `all`.
pub fn ending_on<'a>(state: &Snapshot, all: impl IntoIterator<Item = &'a Found>) -> Option<Found> {
    let shared = |found: &Found| {
        let history = found.campaign.history();
        match rebuild::relation(state, history) {
            Ok(Relation::Held | Relation::Edited(_)) => state.revision + 1,
            Ok(Relation::Ahead) if state.trail.is_empty() => history.next_revision(),
            _ => (state.trail.iter().find(|(revision, mark)| history.mark(*revision) == Some(*mark)))
                .map_or(0, |(revision, _)| revision + 1),
        }
    };
    let nearest =
        all.into_iter().map(|found| (shared(found), found)).reduce(|a, b| if b.0 > a.0 { b } else { a });
    let mut branch =
        nearest.map_or_else(Branch::default, |(length, found)| Branch::of(found.campaign.history(), length));
    let inherited =
        nearest.iter().flat_map(|(length, found)| found.losses.iter().filter(|loss| loss.revision < *length));
    let inherited: Vec<Loss> = inherited.cloned().collect();
    branch.reach(state.revision);
    let mut found = mended(&branch, &[state]).ok()?;
    found.losses.splice(0..0, inherited);
    let reached = found.campaign.world(Audience::Gm).clone();
    if reached.tree() != state.world.tree() {
        rebuild::adopt_edit(&mut found.campaign, &reached, state)?;
    }
    Some(found)
}
