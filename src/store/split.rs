//! Giving each history of a campaign a slot of its own, and telling the GM which is which.

use std::path::Path;

use super::saves::Saves;
use super::survey::{Found, Survey};
use super::{JOURNAL, Notice, Stored, checkpoints, files, local, pictures, rebuild};
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::text::clip;

fn last_played(campaign: &Campaign) -> i64 {
    campaign.history().time(campaign.revision())
}

/// When the campaign was last played, and the last entry that `audience` may read.
pub fn described(name: &str, campaign: &Campaign, audience: Audience) -> String {
    let last = campaign.history().entries(audience).next_back();
    let end = last.map_or("Its log is empty.".to_owned(), |entry| {
        format!("Its log ends with entry {}, “{}”.", entry.tag(), clip(&entry.text, 60))
    });
    format!("“{name}” was last played on {}. {end}", local(last_played(campaign), "%-d %B %Y at %H:%M"))
}

/// Whether players could tell the two apart.
pub fn differ_in_public(one: &Campaign, other: &Campaign) -> bool {
    !one.history().entries(Audience::Players).eq(other.history().entries(Audience::Players))
        || rebuild::differ_in_public(one.world(Audience::Gm), other.world(Audience::Gm))
}

/// The slot that holds this history already, as when a sync client brings the same conflict copy twice.
fn home(saves: &Saves, own: &Path, campaign: &Campaign) -> Option<String> {
    let last = campaign.history().lines_from(campaign.revision()).next()?;
    let has_it = |(name, folder): &(String, std::path::PathBuf)| {
        let journal = files::read_bytes(&folder.join(JOURNAL), files::HISTORY).unwrap_or_default();
        memchr::memmem::find(&journal, last.as_bytes()).is_some()
            && saves.read(name).is_ok_and(|(_, other)| other.history().holds(campaign.history()))
    };
    saves.slots().ok()?.into_iter().filter(|(_, folder)| folder != own).find(has_it).map(|(name, _)| name)
}

/// Stores a history that is not the slot's `own`, unless it has a slot already. Gives that slot, and what to tell of it.
pub(super) fn store_other(
    saves: &Saves,
    name: &str,
    folder: &Path,
    own: &Campaign,
    Found { campaign, losses }: &Found,
    audience: Audience,
) -> Stored<(String, String)> {
    let slot = match home(saves, folder, campaign) {
        Some(slot) => slot,
        None => {
            let wanted = format!("{name} (other history, {})", local(last_played(campaign), "%-d %b"));
            let slot = saves.store_with(&saves.free_name(&wanted), campaign, &pictures::all(folder)?)?;
            checkpoints::hand_over(folder, own.history(), &saves.find(&slot)?.1, campaign.history());
            slot
        }
    };
    let told =
        std::iter::once(described(&slot, campaign, audience)).chain(losses.iter().map(|loss| loss.told()));
    let told = told.collect::<Vec<_>>().join(" ");
    Ok((slot, told))
}

/// Stores the survey's other histories, each with its checkpoints. The slot `name` in `folder` is to keep its own.
pub fn store_others(saves: &Saves, name: &str, folder: &Path, survey: &Survey) -> Stored<Option<Notice>> {
    if survey.others.is_empty() {
        return Ok(None);
    }
    let own = &survey.own.campaign;
    let secret = !survey.others.iter().any(|other| differ_in_public(own, &other.campaign));
    let audience = if secret { Audience::Gm } else { Audience::Players };
    let mut lines = vec![
        format!(
            "The files of {name} held more than one history of the campaign. Each now has a slot of its own."
        ),
        described(name, own, audience),
    ];
    for other in &survey.others {
        lines.push(store_other(saves, name, folder, own, other, audience)?.1);
    }
    Ok(Some(Notice { text: lines.join("\n"), secret }))
}
