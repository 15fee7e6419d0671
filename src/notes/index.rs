//! A folder of notes as it was at one moment, and what its names and links mean.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::note::{self, Excerpt, Note, bare, key};
use super::walk::{self, File, Kind};
use crate::engine::markdown::{Block, Body, Document};
use crate::engine::search;
use crate::engine::text::{fold, same_name};
use crate::store::files;

#[derive(Debug, Default)]
pub struct Index {
    root: PathBuf,
    files: Vec<File>,
    /// In the order of their paths.
    pub notes: Vec<Arc<Note>>,
    /// The other texts, by their paths.
    texts: Vec<(String, Arc<str>)>,
    /// The places of the notes that have a name or an alias, by its [`key`].
    named: HashMap<String, Vec<usize>>,
    /// Why the folder could not be read.
    pub fault: Option<String>,
}

/// The parts of a path, folded and without a note's ending.
fn parts(path: &str) -> Vec<String> {
    bare(path.trim()).split(['/', '\\']).filter(|part| !["", "."].contains(part)).map(fold).collect()
}

/// How well the file at `path` fits a link's `target` in the note at `from`, if it does. A path from that note's own
/// folder fits best, then one from the top, and then the end of a path. Of those, the nearest wins.
fn fit(path: &str, target: &str, from: &str) -> Option<impl Ord + use<>> {
    let (own, wanted, mut near) = (parts(path), parts(target), parts(from));
    near.pop();
    let shared = near.iter().zip(&own).take_while(|(one, other)| one == other).count();
    for part in &wanted {
        match part.as_str() {
            ".." => drop(near.pop()?),
            _ => near.push(part.clone()),
        }
    }
    let is_spelt_so = bare(path).ends_with(bare(target).rsplit('/').next().unwrap_or_default());
    (own == near || own.ends_with(&wanted))
        .then(|| (own == near, own == wanted, is_spelt_so, shared, Reverse(own.len())))
}

impl Index {
    /// Reads the folder, apart from the files that are still as they were `before`. If all are, it gives that back.
    pub(super) fn read(folder: &Path, before: &Arc<Self>) -> Arc<Self> {
        let (root, files) = match walk::list(folder) {
            Err(fault) if before.fault.as_ref() == Some(&fault) => return Arc::clone(before),
            Err(fault) => return Arc::new(Self { fault: Some(fault), ..Self::default() }),
            Ok((root, files)) if root == before.root && files == before.files => return Arc::clone(before),
            Ok(listed) => listed,
        };
        let mut index = Self { root, ..Self::default() };
        for file in &files {
            match file.kind {
                Kind::Note => {
                    let old = before.at(&file.path).filter(|old| old.file == *file).cloned();
                    let note = old.unwrap_or_else(|| Arc::new(Note::read(file.clone())));
                    for name in note.names() {
                        index.named.entry(key(name)).or_default().push(index.notes.len());
                    }
                    index.notes.push(note);
                }
                Kind::Text => {
                    let text = before.text_of(file).unwrap_or_else(|| note::read_text(file).0);
                    index.texts.push((file.path.clone(), text));
                }
                Kind::Picture => {}
            }
        }
        Arc::new(Self { files, ..index })
    }

    fn text_of(&self, file: &File) -> Option<Arc<str>> {
        let own = &self.files[self.files.binary_search_by(|own| own.path.cmp(&file.path)).ok()?];
        let place =
            self.texts.binary_search_by(|(path, _)| path.cmp(&file.path)).ok().filter(|_| own == file)?;
        Some(Arc::clone(&self.texts[place].1))
    }

    /// The text of each note and other text file, by its path.
    pub fn texts(&self) -> Vec<(String, Arc<str>)> {
        let notes = self.notes.iter().map(|note| (note.path().to_owned(), Arc::clone(&note.text)));
        notes.chain(self.texts.iter().cloned()).collect()
    }

    /// The note with just this path.
    pub fn at(&self, path: &str) -> Option<&Arc<Note>> {
        Some(&self.notes[self.notes.binary_search_by(|note| note.path().cmp(path)).ok()?])
    }

    fn candidates(&self, target: &str) -> impl DoubleEndedIterator<Item = &Arc<Note>> {
        self.named.get(&key(target)).into_iter().flatten().map(|place| &self.notes[*place])
    }

    /// The note that a link in the note at `from` leads to. A name comes before an alias.
    pub fn resolve(&self, target: &str, from: &str) -> Option<&Arc<Note>> {
        if target.is_empty() {
            return self.at(from);
        }
        let fitting =
            self.candidates(target).rev().filter_map(|note| Some((fit(note.path(), target, from)?, note)));
        let best = fitting.max_by(|one, other| one.0.cmp(&other.0)).map(|(_, note)| note);
        best.or_else(|| {
            self.candidates(target).find(|note| note.aliases.iter().any(|alias| fold(alias) == fold(target)))
        })
    }

    /// The notes that a typed name, path or alias could mean. Accents may be left out where that leaves no doubt.
    pub fn called(&self, typed: &str) -> Vec<&Arc<Note>> {
        let (typed, wanted) = (typed.trim(), parts(typed));
        let tests: [&dyn Fn(&Note) -> bool; 5] = [
            &|note| bare(note.path()) == bare(typed),
            &|note| same_name(&note.name, bare(typed)),
            &|note| note.aliases.iter().any(|alias| same_name(alias, typed)),
            &|note| (typed.is_ascii() || wanted.len() > 1) && parts(note.path()).ends_with(&wanted),
            &|note| typed.is_ascii() && note.aliases.iter().any(|alias| fold(alias) == fold(typed)),
        ];
        let passing = |test: &dyn Fn(&Note) -> bool| {
            self.candidates(typed).filter(|note| test(note)).collect::<Vec<_>>()
        };
        let mut found = tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default();
        found.dedup_by(|one, other| Arc::ptr_eq(one, other));
        found
    }

    /// The note's name, or its path if another has that name too.
    pub fn label<'a>(&self, note: &'a Note) -> &'a str {
        let is_shared = self
            .candidates(&note.name)
            .any(|other| other.path() != note.path() && same_name(&other.name, &note.name));
        if is_shared { bare(note.path()) } else { &note.name }
    }

    /// The note as its file is now, which may be ahead of the index.
    pub fn fresh(&self, note: &Arc<Note>) -> Arc<Note> {
        let stamp = files::stamp(note.place()).filter(|stamp| *stamp != note.file.stamp);
        match stamp.filter(|_| walk::is_inside(&self.root, note.place())) {
            Some(stamp) => Arc::new(Note::read(File { stamp, ..note.file.clone() })),
            None => Arc::clone(note),
        }
    }

    /// The other notes that link to this one, or embed it.
    pub fn backlinks(&self, note: &Note) -> Vec<&Arc<Note>> {
        let keys: Vec<String> = note.names().map(|name| key(name)).collect();
        let links_here = |other: &&Arc<Note>| {
            let mut targets = other.targets().iter().filter(|(key, _)| keys.contains(key));
            targets.any(|(_, target)| {
                self.resolve(target, other.path()).is_some_and(|to| to.path() == note.path())
            })
        };
        self.notes.iter().filter(|other| other.path() != note.path()).filter(links_here).collect()
    }

    pub fn search(&self, query: &str) -> Vec<&Arc<Note>> {
        let found = search::find(query, self.notes.iter().map(|note| &*note.terms));
        found.into_iter().map(|place| &self.notes[place]).collect()
    }

    /// The file of the picture that a block of `note` shows, if the folder has it.
    pub fn picture(&self, block: &Block, note: &Note) -> Option<&Path> {
        let Body::Picture(link) = &block.body else { return None };
        let name = key(&link.target);
        let pictures =
            self.files.iter().rev().filter(|file| file.kind == Kind::Picture && key(&file.path) == name);
        let fitting =
            pictures.filter_map(|file| Some((fit(&file.path, &link.target, note.path())?, &*file.place)));
        fitting
            .max_by(|one, other| one.0.cmp(&other.0))
            .map(|(_, place)| place)
            .filter(|place| walk::is_inside(&self.root, place))
    }

    /// What the players would get of the `picked` blocks of the note's document. Of several pictures, it is the first.
    pub fn excerpt(
        &self,
        note: &Note,
        document: &Document,
        picked: impl Fn(usize, &Block) -> bool,
    ) -> Excerpt {
        let mut blocks = document
            .blocks
            .iter()
            .enumerate()
            .filter(|(place, block)| !block.is_secret() && picked(*place, block));
        let picture = blocks.find_map(|(_, block)| self.picture(block, note)).map(Path::to_owned);
        Excerpt { title: note.name.clone(), text: document.shown(&picked), picture }
    }
}
