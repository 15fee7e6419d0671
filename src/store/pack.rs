//! A slot as one file. It holds the text of the slot's two files and no paths, so unpacking it can
//! write nowhere but a new slot.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::load::{self, Snapshot};
use super::saves::Saves;
use super::{StoreError, Stored, files, slot};
use crate::engine::campaign::Campaign;
use crate::engine::document;
use crate::engine::world::FORMAT;

#[derive(Serialize, Deserialize)]
struct Pack {
    format: u32,
    name: String,
    campaign: String,
    journal: Vec<String>,
}

pub fn pack(name: &str, campaign: &Campaign) -> String {
    let journal = campaign.history().lines().iter().map(|line| line.text().into_owned()).collect();
    document::pretty(&Pack {
        format: FORMAT,
        name: name.to_owned(),
        campaign: slot::state_text(campaign),
        journal,
    })
}

/// Makes a slot, and gives its name: `name`, or else the packed one, numbered if it is taken.
pub fn unpack(saves: &Saves, path: &Path, name: Option<&str>) -> Stored<String> {
    let pack: Pack = files::read_ron(path, files::HISTORY)?;
    if pack.format > FORMAT {
        return Err(StoreError::Newer { path: path.to_owned(), found: pack.format });
    }
    let snapshot = Snapshot::parse(&pack.campaign, &path.join("campaign"))?;
    let lines = load::parse_journal(pack.journal.join("\n").as_bytes());
    let loaded = load::join(snapshot, lines, &path.join("journal"))?;
    saves.store(&name.map_or_else(|| saves.free_name(&pack.name), str::to_owned), &loaded.campaign)
}
