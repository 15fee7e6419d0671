//! All the tables that a campaign can draw from, by their titles and files.
//!
//! A name that fits several tables means the one in the notes before one in `_tables`, and that before one of ours.

use std::collections::HashMap;
use std::sync::Arc;

use super::scanning::split_roll;
use super::{EXTENSIONS, Fault, Found, Table, Take, numbering};
use crate::engine::audience::Audience;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{clean, clip, did_you_mean, fold, listed, sentence};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Shipped,
    /// The `_tables` folder.
    Shelf,
    Notes,
}

/// A file with the tables that were read from it.
#[derive(Debug)]
pub struct SourceFile {
    origin: Origin,
    /// Its path inside its folder.
    path: String,
    /// The key of its name without folders or extension.
    name: String,
    text: Arc<str>,
    tables: Vec<Arc<Listed>>,
}

#[derive(Debug)]
pub struct Listed {
    pub title: String,
    pub origin: Origin,
    pub path: String,
    /// It stands in a secret part of its file.
    pub is_secret: bool,
    is_whole: bool,
    /// A fault names the file and the line.
    pub table: Result<Table, String>,
}

pub fn split_extension(path: &str) -> (&str, String) {
    let split = path.rsplit_once('.').map(|(stem, extension)| (stem, extension.to_lowercase()));
    split.filter(|(_, extension)| EXTENSIONS.contains(&extension.as_str())).unwrap_or((path, String::new()))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The form in which names are compared.
fn key(name: &str) -> String {
    let name = fold(name).replace('\\', "/").replace(['_', '-'], " ");
    name.trim_start_matches("./").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn bare_key(path: &str) -> String {
    key(file_name(split_extension(path).0))
}

/// The names of a file: its path and its own name, with and without the extension.
fn file_keys(path: &str) -> [String; 4] {
    let stem = split_extension(path).0;
    [path, stem, file_name(path), file_name(stem)].map(key)
}

impl SourceFile {
    /// In the notes, only a folder with the word "tables" in its name is known to hold tables.
    pub fn read(origin: Origin, path: &str, text: Arc<str>) -> Self {
        let path = clean(path).replace('\\', "/");
        let folders = key(path.rsplit_once('/').map_or("", |(folders, _)| folders));
        let is_for_tables = folders.split([' ', '/']).any(|word| ["table", "tables"].contains(&word));
        let mut file = Self { origin, name: bare_key(&path), path, text, tables: Vec::new() };
        file.tables =
            file.tables(if origin == Origin::Notes && !is_for_tables { Take::Evident } else { Take::Any });
        file
    }

    /// A file whose text could not be had.
    pub fn unreadable(origin: Origin, path: &str, fault: String) -> Self {
        let path = clean(path);
        let title = file_name(split_extension(&path).0).to_owned();
        let listed =
            Listed { title, origin, path: path.clone(), is_secret: false, is_whole: true, table: Err(fault) };
        Self { origin, name: bare_key(&path), path, text: "".into(), tables: vec![Arc::new(listed)] }
    }

    pub fn has_text(&self, text: &Arc<str>) -> bool {
        Arc::ptr_eq(&self.text, text) || self.text == *text
    }

    fn tables(&self, take: Take) -> Vec<Arc<Listed>> {
        let (stem, extension) = split_extension(&self.path);
        let mut found = super::read(&extension, &self.text, take);
        // A folder of tables among the notes may have a page of prose about them.
        let is_note = self.origin == Origin::Notes && ["md", "markdown"].contains(&extension.as_str());
        if found.is_empty() && take == Take::Any && !is_note {
            found.push(Found::whole("", Err(Fault::new(1, "there is no list or table in it"))));
        }
        let mut titles: HashMap<String, usize> = HashMap::new();
        let listed = |Found { title, is_secret, is_whole, table }: Found| {
            let title = if title.is_empty() { clip(file_name(stem), 70) } else { title };
            // Secret tables are counted apart, so that the title of another does not tell of them.
            let count = titles
                .entry(format!("{is_secret} {}", key(&title)))
                .and_modify(|count| *count += 1)
                .or_insert(1);
            let title = if *count > 1 { format!("{} {count}", clip(&title, 70)) } else { title };
            let folder = if self.origin == Origin::Shelf { "_tables/" } else { "" };
            let table = table.map_err(|fault| sentence(&clean(&format!("{folder}{}, {fault}", self.path))));
            Arc::new(Listed {
                title,
                origin: self.origin,
                path: self.path.clone(),
                is_secret,
                is_whole,
                table,
            })
        };
        found.into_iter().map(listed).collect()
    }
}

impl Listed {
    /// Whether its name may be on a screen that `audience` reads.
    pub fn is_shown_to(&self, audience: Audience) -> bool {
        audience == Audience::Gm || !(self.origin == Origin::Notes || self.is_secret)
    }

    /// The name that tells it from every other table.
    fn full_name(&self) -> String {
        format!("{}#{}", self.path, self.title)
    }

    /// Both tables' entries as one plain list, if `later` is RON with this one's title.
    fn joined(&self, later: &Self) -> Option<Self> {
        let is_ron = |one: &Self| one.origin != Origin::Notes && split_extension(&one.path).1 == "ron";
        if !(is_ron(self) && is_ron(later) && key(&self.title) == key(&later.title)) {
            return None;
        }
        let entries = self.table.as_ref().ok()?.entries.iter().chain(&later.table.as_ref().ok()?.entries);
        let table =
            numbering::table(None, entries.map(|entry| numbering::Row::plain(1, &entry.text)).collect())
                .ok()?;
        Some(Self { title: self.title.clone(), path: later.path.clone(), table: Ok(table), ..*later })
    }
}

#[derive(Debug, Default)]
pub struct Catalog {
    files: Vec<Arc<SourceFile>>,
    tables: Vec<Arc<Listed>>,
    /// The places of tables by their titles, alone and after the name of their file and a #.
    titles: HashMap<String, Vec<usize>>,
    by_file: HashMap<String, Vec<usize>>,
}

impl Catalog {
    pub fn new(files: Vec<Arc<SourceFile>>) -> Self {
        let mut catalog = Self::default();
        for one in files.iter().flat_map(|file| &file.tables) {
            let namesakes = catalog.titles.get(&key(&one.title)).filter(|_| one.origin == Origin::Shelf);
            let joined =
                namesakes.into_iter().flatten().find_map(|at| Some((*at, catalog.tables[*at].joined(one)?)));
            let place = joined.as_ref().map_or(catalog.tables.len(), |(place, _)| *place);
            match joined {
                Some((_, joined)) => catalog.tables[place] = Arc::new(joined),
                None => catalog.tables.push(one.clone()),
            }
            let add = |index: &mut HashMap<String, Vec<usize>>, name: String| {
                let places = index.entry(name).or_default();
                places.extend((places.last() != Some(&place)).then_some(place));
            };
            add(&mut catalog.titles, key(&one.title));
            for file in file_keys(&one.path) {
                add(&mut catalog.titles, format!("{file}#{}", key(&one.title)));
                add(&mut catalog.by_file, file);
            }
        }
        Self { files, ..catalog }
    }

    /// Those whose names `audience` may read, with the ones that could not be read.
    pub fn shown_to(&self, audience: Audience) -> impl Iterator<Item = &Arc<Listed>> {
        self.tables.iter().filter(move |one| one.is_shown_to(audience))
    }

    /// The shortest name by which [`Self::find`] finds this table.
    pub fn name(&self, one: &Arc<Listed>) -> String {
        let stem = file_name(split_extension(&one.path).0);
        let names = [one.title.clone(), format!("{stem}#{}", one.title)];
        let finds =
            |name: &String| matches!(self.called(name, |_| true)[..], [only] if Arc::ptr_eq(only, one));
        names.into_iter().find(finds).unwrap_or_else(|| one.full_name())
    }

    /// The tables that fit a name best. `is_files` says which of a file's tables go by the file's name.
    fn called(&self, name: &str, is_files: impl Fn(&Listed) -> bool) -> Vec<&Arc<Listed>> {
        let name = key(name);
        let of = |index: &HashMap<String, Vec<usize>>| -> Vec<&Arc<Listed>> {
            index.get(&name).into_iter().flatten().map(|place| &self.tables[*place]).collect()
        };
        let titled = of(&self.titles).into_iter().map(|one| ((one.origin, 2, !one.is_secret), one));
        let filed = of(&self.by_file).into_iter().filter(|one| is_files(one));
        let ranked: Vec<_> = titled
            .chain(filed.map(|one| ((one.origin, u8::from(one.is_whole), !one.is_secret), one)))
            .collect();
        let best = ranked.iter().map(|(rank, _)| *rank).max();
        ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, one)| one).collect()
    }

    /// The lists of a note that do not look like tables, for a GM who asks for one by its file.
    fn unlisted(&self, name: &str) -> Vec<Arc<Listed>> {
        let (file, title) =
            name.split_once('#').map_or((name, None), |(file, title)| (file, Some(key(title))));
        let (wanted, bare) = (key(file), bare_key(file));
        let is_wanted =
            |file: &&Arc<SourceFile>| file.name == bare && file_keys(&file.path).contains(&wanted);
        let tables = self.files.iter().filter(is_wanted).flat_map(|file| file.tables(Take::Any));
        tables.filter(|one| title.as_ref().is_none_or(|title| *title == key(&one.title))).collect()
    }

    /// The table that somebody has named. A refusal names only tables that `audience` may know of.
    pub fn find(&self, name: &str, audience: Audience) -> Ruled<Arc<Listed>> {
        let called: Vec<Arc<Listed>> = self.called(name, |_| true).into_iter().cloned().collect();
        let called = if called.is_empty() { self.unlisted(name) } else { called };
        let is_shown = called.iter().all(|one| one.is_shown_to(audience));
        match &called[..] {
            [one] if one.table.is_ok() || is_shown => {
                one.table.as_ref().map(|_| one.clone()).map_err(Refusal::input)
            }
            [_, _, ..] if is_shown => {
                let names = listed(called.iter().take(5).map(|one| format!("\"{}\"", one.full_name())), "or");
                Err(Refusal::input(format!("\"{}\" could be {names}.", clip(name, 40))))
            }
            _ => {
                let hint = did_you_mean(name, self.shown_to(audience).map(|one| one.title.as_str()));
                let veil =
                    if audience == Audience::Gm { "" } else { " With the veil lifted, more may be said." };
                Err(Refusal::input(format!(
                    "There is no table \"{}\" to draw from.{hint}{veil}",
                    clip(name, 40)
                )))
            }
        }
    }

    /// The table that a link in an entry of `from` leads to. A link to a note that only has a table somewhere in it
    /// leads to none.
    pub(super) fn linked(&self, target: &str, from: &Listed) -> Option<&Arc<Listed>> {
        let target = target.trim_start_matches("../");
        let called = match target.split_once('^') {
            Some((file, _)) => self.called(file.trim_end_matches('#'), |_| true),
            None => {
                let heading = target.split_once('#').map(|(file, heading)| (file, split_roll(heading).1));
                let own = |heading: &str| self.called(&format!("{}#{heading}", from.path), |_| false);
                match heading {
                    Some(("", heading)) => own(&heading),
                    Some((file, heading)) => self.called(&format!("{file}#{heading}"), |_| false),
                    None => Some(own(target))
                        .filter(|own| !own.is_empty())
                        .unwrap_or_else(|| self.called(target, |one| one.is_whole)),
                }
            }
        };
        let folder = |one: &Listed| one.path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        called.into_iter().min_by_key(|one| folder(one) != folder(from))
    }
}
