//! Settings, characters and inspiration tables: those we ship, and those a user has added in a `_`
//! folder beside the slots.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::saves::Saves;
use super::{StoreError, Stored, files};
use crate::engine::about::{About, ShippedDocument};
use crate::engine::text::{clean, clip, did_you_mean, fold, listed, same_name};
use crate::engine::{document, names};

const TABLES: [&str; 5] = [
    include_str!("../../assets/tables/name.ron"),
    include_str!("../../assets/tables/complication.ron"),
    include_str!("../../assets/tables/encounter.ron"),
    include_str!("../../assets/tables/omen.ron"),
    include_str!("../../assets/tables/relic.ron"),
];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub title: String,
    pub entries: Vec<String>,
}

pub fn shelf_folder(saves: &Saves, shelf: &str) -> PathBuf {
    saves.root().join(format!("_{shelf}"))
}

fn added(saves: &Saves, shelf: &str) -> Vec<(String, PathBuf)> {
    let named = |path: PathBuf| {
        let stem = clean(path.file_stem()?.to_str()?);
        (path.extension()?.eq_ignore_ascii_case("ron") && !stem.starts_with('.')).then_some((stem, path))
    };
    files::list(&shelf_folder(saves, shelf)).unwrap_or_default().into_iter().filter_map(named).collect()
}

/// The names of the documents on a shelf.
pub fn names(saves: &Saves, about: &About, shelf: &str) -> Vec<String> {
    let shipped = about.documents.iter().filter(|one| one.shelf == shelf).map(|one| one.name.to_owned());
    shipped.chain(added(saves, shelf).into_iter().map(|(name, _)| name)).collect()
}

/// The document that `word` names, as a word that rules can read: the user's, ours, or any file.
pub fn fetch(saves: &Saves, about: &About, shelf: &str, word: &str) -> Stored<String> {
    let wanted = fold(word);
    let own = names::called(word, added(saves, shelf), |(name, _)| name).map(|(_, path)| path);
    let shipped = about.documents.iter().find(|one| one.shelf == shelf && one.name == wanted);
    if let (None, Some(ShippedDocument { name, text, .. })) = (&own, shipped) {
        return Ok(document::inline(name, text));
    }
    let path = own.unwrap_or_else(|| Path::new(word).to_owned());
    if !path.exists() {
        let known = names(saves, about, shelf);
        let mut hint = did_you_mean(word, known.iter().map(String::as_str));
        if hint.is_empty() && !known.is_empty() {
            hint = format!(" Give a file, or one of {}.", listed(&known, "or"));
        }
        return Err(StoreError::Refused(format!("There is no file \"{}\".{hint}", clip(word, 200))));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(document::inline(&name, &files::read_text(&path, files::DOCUMENT)?))
}

/// Every table, and what is wrong with any that could not be read. Tables of one title are merged.
pub fn tables(saves: &Saves) -> (Vec<Table>, Vec<StoreError>) {
    let shipped = |text: &str| document::parse(text).expect("a test reads every shipped table");
    let (mut all, mut faults): (Vec<Table>, _) = (TABLES.map(shipped).into(), Vec::new());
    for (_, path) in added(saves, "tables") {
        let read =
            files::read_ron(&path, files::DOCUMENT).and_then(|table: Table| match table.entries.len() {
                0 => Err(StoreError::damaged(&path, "the table has no entries")),
                _ => Ok(Table {
                    title: clean(&table.title),
                    entries: table.entries.iter().map(|e| clean(e)).collect(),
                }),
            });
        match read {
            Ok(table) => match all.iter_mut().find(|known| same_name(&known.title, &table.title)) {
                Some(known) => known.entries.extend(table.entries),
                None => all.push(table),
            },
            Err(fault) => faults.push(fault),
        }
    }
    (all, faults)
}
