//! Reading a slot into a campaign. Nothing here writes, so it needs no lock.

use std::path::Path;
use std::thread;

use super::rebuild::{self, Relation};
use super::snapshot::Snapshot;
use super::survey::{self, Contents, Purpose};
use super::{CAMPAIGN, JOURNAL, Notice, StoreError, Stored, copies, files, journal};
use crate::engine::campaign::Campaign;
use crate::engine::history::History;

pub struct Loaded {
    pub campaign: Campaign,
    /// How many of the campaign's lines the journal holds, if it holds just those and nothing else needs sorting out.
    pub journalled: Option<u64>,
    /// Whether `campaign.ron` holds the campaign's present state.
    pub current: bool,
    /// The other histories that the folder holds.
    pub others: Vec<Campaign>,
    pub notices: Vec<Notice>,
}

pub fn load(folder: &Path) -> Stored<Loaded> {
    match in_order(folder) {
        Some(loaded) => Ok(loaded),
        None => surveyed(Contents::of(folder)),
    }
}

/// The campaign of two texts that are not in a slot, such as a pack's. Errors name files under `source`.
pub fn from_texts(state: &str, journal: &str, source: &Path) -> Stored<Campaign> {
    let contents = Contents { folder: source, state: Ok(state.into()), journal: Ok(journal.into()) };
    match surveyed(contents)? {
        Loaded { campaign, others, .. } if others.is_empty() => Ok(campaign),
        _ => Err(StoreError::Refused(format!(
            "The state in {} does not belong to its journal.",
            source.display()
        ))),
    }
}

fn surveyed(contents: Contents) -> Stored<Loaded> {
    let survey = survey::take(contents, Purpose::Opening)?;
    Ok(Loaded {
        campaign: survey.own.campaign,
        journalled: None,
        current: false,
        others: survey.others.into_iter().map(|found| found.campaign).collect(),
        notices: survey.notices,
    })
}

/// The usual case, which must be quick: one history, and a state that was saved from it.
fn in_order(folder: &Path) -> Option<Loaded> {
    // In this order, a writer at work can only leave the journal ahead, as a crash would.
    let (path, journal_path) = (folder.join(CAMPAIGN), folder.join(JOURNAL));
    let text = files::read_text(&path, files::STATE).ok().filter(|_| copies::list(folder).is_empty())?;
    let (state, history) = thread::scope(|scope| {
        let state = scope.spawn(|| Snapshot::parse(&text, &path));
        let history = journal::read(&journal_path);
        (state.join().expect("parsing does not panic"), history)
    });
    let (state, history): (Snapshot, History) = (state.ok()?, history.ok()??);
    // An editor may have changed its line ends, and then nothing can safely be added to it.
    let is_as_written = files::stamp(&journal_path).is_some_and(|stamp| stamp.length == history.size());
    let journalled = is_as_written.then_some(history.next_revision());
    let relation = rebuild::relation(&state, &history).ok()?;
    let mut campaign = rebuild::resume(history, Some(&state)).ok()?;
    let notices = match relation {
        Relation::Held => Vec::new(),
        Relation::Edited(saved) => {
            rebuild::adopt_edit(&mut campaign, &saved, &state)?;
            vec![Notice::of_edit(&saved, &state.world)]
        }
        Relation::Ahead | Relation::Foreign => return None,
    };
    let current = state.revision == campaign.revision();
    Some(Loaded { campaign, journalled, current, others: Vec::new(), notices })
}
