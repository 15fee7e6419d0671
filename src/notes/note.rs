//! One note: what it is found by, where it links, and the part of it that is to be shown.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::NOTE_LIMIT;
use super::properties::Properties;
use super::walk::File;
use crate::engine::markdown::{self, Block, Body, Document, Standing};
use crate::engine::reading::is_yes;
use crate::engine::search::Terms;
use crate::engine::text::{fold, same_name};
use crate::store::files;

#[derive(Debug)]
pub struct Note {
    pub(super) file: File,
    /// Its file's name, without the ending.
    pub name: String,
    pub aliases: Vec<String>,
    pub tags: Vec<String>,
    pub properties: Properties,
    pub terms: Arc<Terms>,
    pub(super) text: Arc<str>,
    /// Why its text is missing or garbled.
    pub fault: Option<String>,
    /// The targets of its links, each after its [`key`]. Only backlinks need them, so they are read late.
    targets: OnceLock<Vec<(String, String)>>,
}

/// What the players are to get of a note.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub title: String,
    /// Markdown with no secret left in it.
    pub text: String,
    pub picture: Option<PathBuf>,
}

/// A path without the ending of a note's file.
pub fn bare(path: &str) -> &str {
    let is_ending = |end: &str| ["md", "markdown"].iter().any(|known| end.eq_ignore_ascii_case(known));
    path.rsplit_once('.').filter(|(_, end)| is_ending(end)).map_or(path, |(stem, _)| stem)
}

/// What a name, a path or a link's target is first looked up by.
pub fn key(target: &str) -> String {
    fold(bare(target).rsplit(['/', '\\']).next().unwrap_or_default().trim())
}

/// A file's text as far as it can be read, and what was wrong with it.
pub fn read_text(file: &File) -> (Arc<str>, Option<String>) {
    match files::read_bytes(&file.place, NOTE_LIMIT) {
        Ok(bytes) => {
            let fault = files::utf8(&bytes).err().map(|fault| format!("{}, {fault}", file.path));
            (String::from_utf8_lossy(&bytes).into(), fault)
        }
        Err(fault) => ("".into(), Some(fault.to_string())),
    }
}

/// The tags in a text, such as `#npc/dead`.
fn tags_in(text: &str) -> impl Iterator<Item = &str> {
    markdown::tags(text).into_iter().map(|tag| &text[tag.start + 1..tag.end])
}

impl Note {
    pub(super) fn read(file: File) -> Self {
        let (text, fault) = read_text(&file);
        let name = bare(&file.path).rsplit('/').next().unwrap_or_default().trim().to_owned();
        let properties = Properties::read(&markdown::front_matter(&text).unwrap_or_default());
        let mut aliases = properties.all(&["aliases", "alias"]);
        // Older vaults keep a list as one text with commas.
        if let [only] = aliases[..] {
            aliases.extend(only.split(',').map(str::trim).filter(|part| *part != only && !part.is_empty()));
        }
        let listed =
            properties.all(&["tags", "tag"]).into_iter().flat_map(|tags| tags.split([',', ' ', '#']));
        // A tag in a block of code is part of a query.
        let mut tags: Vec<String> = listed
            .chain(text.split("```").step_by(2).flat_map(tags_in))
            .filter(|tag| !tag.is_empty())
            .map(str::to_owned)
            .collect();
        tags.sort();
        tags.dedup();
        let also: String = tags.iter().map(|tag| format!("{tag} #{tag} ")).collect();
        let names = [name.as_str()].into_iter().chain(aliases.iter().copied());
        let terms = Arc::new(Terms::new(names, &(also + bare(&file.path)), &text));
        let aliases = aliases.into_iter().map(str::to_owned).collect();
        Self { file, name, aliases, tags, properties, terms, text, fault, targets: OnceLock::new() }
    }

    /// Its path inside the folder.
    pub fn path(&self) -> &str {
        &self.file.path
    }

    /// Where its file is on the disk.
    pub fn place(&self) -> &std::path::Path {
        &self.file.place
    }

    /// Its name, and then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.aliases)
    }

    /// Its blocks. With `public: true`, every one that is not secret is marked.
    pub fn document(&self) -> Document {
        let mut document = Document::parse(&self.text);
        // Whatever shows a note gives its name, so a first heading that repeats it is left out.
        let is_title = |block: &Block| matches!(&block.body, Body::Heading(_, line) if same_name(markdown::plain(line).trim(), &self.name));
        if document
            .blocks
            .first()
            .is_some_and(|first| is_title(first) && first.standing == Standing::Unmarked)
        {
            document.blocks.remove(0);
        }
        if self.properties.get("public").is_some_and(is_yes) {
            document
                .blocks
                .iter_mut()
                .for_each(|block| block.standing = block.standing.max(Standing::Marked));
        }
        document
    }

    pub(super) fn targets(&self) -> &[(String, String)] {
        self.targets.get_or_init(|| {
            let document = Document::parse(&self.text);
            let mut targets: Vec<&str> =
                document.blocks.iter().flat_map(Block::links).map(|link| link.target.as_str()).collect();
            targets.sort_unstable();
            targets.dedup();
            targets.into_iter().map(|target| (key(target), target.to_owned())).collect()
        })
    }
}
