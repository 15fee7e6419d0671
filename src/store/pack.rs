//! A slot as one file. It holds the text of the slot's two files and no paths, so unpacking it can
//! write nowhere but a new slot.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::saves::Saves;
use super::snapshot::Unwritten;
use super::{StoreError, Stored, files, load};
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
    let journal = campaign.history().lines_from(0).map(str::to_owned).collect();
    document::pretty(&Pack {
        format: FORMAT,
        name: name.to_owned(),
        campaign: Unwritten::of(campaign).text(),
        journal,
    })
}

/// Makes a slot, and gives its name: `name`, or else the packed one, numbered if it is taken.
pub fn unpack(saves: &Saves, path: &Path, name: Option<&str>) -> Stored<String> {
    let pack: Pack = files::read_ron(path, files::HISTORY)?;
    if pack.format > FORMAT {
        return Err(StoreError::Newer { path: path.to_owned(), found: pack.format });
    }
    let campaign = load::from_texts(&pack.campaign, &pack.journal.join("\n"), path)?;
    saves.store(&name.map_or_else(|| saves.free_name(&pack.name), str::to_owned), &campaign)
}
