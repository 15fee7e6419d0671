//! A slot as one file. It holds the text of the slot's two files, its pictures and no paths, so unpacking it can
//! write nowhere but a new slot.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::saves::Saves;
use super::snapshot::Unwritten;
use super::{StoreError, Stored, files, load, pictures};
use crate::engine::campaign::Campaign;
use crate::engine::document;
use crate::engine::world::FORMAT;

#[derive(Serialize, Deserialize)]
struct Pack {
    format: u32,
    name: String,
    campaign: String,
    journal: Vec<String>,
    /// Each in Base64, by its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pictures: BTreeMap<String, String>,
}

pub fn pack(name: &str, slot: &Path, campaign: &Campaign) -> Stored<String> {
    let pictures =
        pictures::all(slot)?.into_iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes)));
    let journal = campaign.history().lines_from(0).map(str::to_owned).collect();
    Ok(document::pretty(&Pack {
        format: FORMAT,
        name: name.to_owned(),
        campaign: Unwritten::of(campaign).text(),
        journal,
        pictures: pictures.collect(),
    }))
}

/// Makes a slot, and gives its name: `name`, or else the packed one, numbered if it is taken.
pub fn unpack(saves: &Saves, path: &Path, name: Option<&str>) -> Stored<String> {
    let pack: Pack = files::read_ron(path, files::HISTORY)?;
    if pack.format > FORMAT {
        return Err(StoreError::Newer { path: path.to_owned(), found: pack.format });
    }
    let campaign = load::from_texts(&pack.campaign, &pack.journal.join("\n"), path)?;
    let decoded = |(name, text): (String, String)| {
        let bytes = BASE64_STANDARD.decode(text).ok().filter(|_| pictures::is_name(&name));
        Ok((name, bytes.ok_or_else(|| StoreError::damaged(path, "one of its pictures is damaged"))?))
    };
    let pictures = pack.pictures.into_iter().map(decoded).collect::<Stored<_>>()?;
    saves.store_with(&name.map_or_else(|| saves.free_name(&pack.name), str::to_owned), &campaign, &pictures)
}
