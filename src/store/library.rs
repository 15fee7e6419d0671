//! Settings, characters and random tables: those we ship, and those a user has added in a `_`
//! folder beside the slots.

use std::ffi::OsStr;
use std::path::PathBuf;

use walkdir::{DirEntry, WalkDir};

use super::files::Stamp;
use super::saves::Saves;
use super::{StoreError, Stored, files, paths};
use crate::engine::about::{About, ShippedDocument};
use crate::engine::random_tables::{EXTENSIONS, Origin, SourceFile};
use crate::engine::shell::tables::SHELF;
use crate::engine::text::{clean, clip, did_you_mean, fold, listed};
use crate::engine::{document, names};

const TABLES: [(&str, &str); 5] = [
    ("name.ron", include_str!("../../assets/tables/name.ron")),
    ("complication.ron", include_str!("../../assets/tables/complication.ron")),
    ("encounter.ron", include_str!("../../assets/tables/encounter.ron")),
    ("omen.ron", include_str!("../../assets/tables/omen.ron")),
    ("relic.ron", include_str!("../../assets/tables/relic.ron")),
];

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
    let path = own.unwrap_or_else(|| paths::given(word));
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

pub fn shipped_tables() -> impl Iterator<Item = SourceFile> {
    TABLES.into_iter().map(|(name, text)| SourceFile::read(Origin::Shipped, name, text.into()))
}

/// Each file in `_tables` and its folders, by its path there. Hidden files and editors' spare copies are passed over.
pub fn table_files(saves: &Saves) -> Vec<(String, Option<Stamp>)> {
    let shelf = shelf_folder(saves, SHELF);
    let is_meant = |item: &DirEntry| {
        let name = item.file_name().to_string_lossy();
        !name.starts_with(['.', '~'])
            && !name.ends_with('~')
            && !["Thumbs.db", "desktop.ini"].contains(&&*name)
    };
    let walk = WalkDir::new(&shelf).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let stamped = |item: DirEntry| {
        let path = item.path().strip_prefix(&shelf).ok()?.to_string_lossy().into_owned();
        item.file_type().is_file().then(|| (path, files::stamp(item.path())))
    };
    walk.filter_entry(is_meant).flatten().filter_map(stamped).collect()
}

/// One of [`table_files`], read.
pub fn table_file(saves: &Saves, name: &str) -> SourceFile {
    let path = shelf_folder(saves, SHELF).join(name);
    let is_known = |end: &OsStr| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known));
    let text = match path.extension().is_some_and(is_known) {
        true => files::read_text(&path, files::DOCUMENT).map_err(|fault| fault.to_string()),
        false => Err(format!(
            "_{SHELF}/{name} is not read: a table's file ends in .txt, .md, .csv, .json or .ron."
        )),
    };
    match text {
        Ok(text) => SourceFile::read(Origin::Shelf, name, text.into()),
        Err(fault) => SourceFile::unreadable(Origin::Shelf, name, clean(&fault)),
    }
}
