//! The GM's folder of notes, as the host keeps it, and how `disclose` and `load` of a note become ordinary calls.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::Host;
use crate::engine::args::Args;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::markdown::Standing;
use crate::engine::names;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::{narration, pages};
use crate::engine::text::{clip, did_you_mean, fold, listed, same_name};
use crate::notes::{Excerpt, Folder, Index, Note, link};
use crate::store::{Notice, Stored};

/// The most words of a foe's name that are looked for in the log.
const NAME_WORDS: usize = 8;

/// What is done with a part of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Disclose,
    /// It opens a scene.
    Load,
}

impl Use {
    pub fn of(call: &Call) -> Option<Self> {
        let uses = [(pages::DISCLOSE, Self::Disclose), (pages::LOAD, Self::Load)];
        uses.into_iter().find(|(spec, _)| call.is_to(*spec)).map(|(_, to)| to)
    }
}

pub struct Used {
    /// The folded names of the scenes that were played, the pages that were shown and the foes that were met.
    names: HashSet<String>,
    /// The folded name of each scene and page, and how its text began.
    openings: Vec<(String, String)>,
}

impl Used {
    pub fn has(&self, name: &str) -> bool {
        self.names.contains(&fold(name))
    }

    /// Notes of one name are told apart by the words that were shown.
    pub fn has_note(&self, index: &Index, note: &Note) -> bool {
        let was_shown = || {
            let (name, text) = (fold(&note.name), letters(&note.document().shown(|_, _| true)));
            self.openings.iter().any(|(shown, opening)| *shown == name && text.contains(opening))
        };
        note.names().any(|name| self.has(name)) && (index.label(note) == note.name || was_shown())
    }

    pub fn of(campaign: &Campaign) -> Self {
        let known = &campaign.world(Audience::Players).table().known;
        let mut names: HashSet<&str> = known.iter().map(|(_, page)| page.name.as_str()).collect();
        let mut shown: Vec<(&str, &str)> = known.iter().map(|(_, page)| (&*page.name, &*page.text)).collect();
        let mut foes = HashSet::new();
        for entry in campaign.history().entries(Audience::Players) {
            match entry.genre {
                EntryKind::Scene => {
                    names.insert(&entry.text);
                    shown.push((&entry.text, entry.notes.first().map_or("", String::as_str)));
                }
                EntryKind::Event => foes.extend(entry.text.split_once(" against ").map(|(_, rest)| rest)),
                _ => {}
            }
        }
        // An entry does not mark where a foe's name ends, so it may end with any of the next few words.
        for rest in foes {
            let ends = rest.match_indices([' ', ',', '.']).map(|(at, _)| at).chain([rest.len()]);
            names.extend(ends.take(NAME_WORDS).map(|end| &rest[..end]));
        }
        let opening =
            |(name, text): (&str, &str)| (fold(name), letters(text.lines().next().unwrap_or_default()));
        Self {
            names: names.into_iter().map(fold).collect(),
            openings: shown.into_iter().map(opening).collect(),
        }
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}

/// The one note that `typed` means, if any does.
pub(super) fn only(index: &Index, typed: &str) -> Ruled<Option<Arc<Note>>> {
    match index.called(typed)[..] {
        [] => Ok(None),
        [note] => Ok(Some(index.fresh(note))),
        ref several => {
            let labels = several.iter().take(5).map(|note| format!("\"{}\"", index.label(note)));
            Err(Refusal::input(format!("\"{typed}\" could be the note {}.", listed(labels, "or"))))
        }
    }
}

impl Host {
    /// Links a folder of notes to the campaign, in place of any other.
    pub fn link_notes(&mut self, folder: &Path) -> Stored {
        link::write(self.slot.folder(), folder)?;
        self.follow_link();
        Ok(())
    }

    /// Takes up the folder that is linked now, and says so when it has gone missing. It reads no note. The players may see
    /// the notice, so that names no path.
    pub(super) fn follow_link(&mut self) {
        let linked = link::read(self.slot.folder());
        let fault = match &linked {
            Ok(Some(root)) if !root.is_dir() => Some("The notes folder is missing. Play goes on without it."),
            Ok(_) => None,
            Err(_) => Some("The slot's notes.ron cannot be read. Link the notes folder again."),
        };
        if std::mem::replace(&mut self.notes_fault, fault) != fault {
            self.slot.notices.extend(fault.map(|text| Notice { text: text.to_owned(), secret: false }));
        }
        let root = linked.ok().flatten();
        if root.as_deref() != self.notes.as_ref().map(Folder::root) {
            self.notes = root.map(Folder::new);
        }
    }

    pub fn notes_folder(&self) -> Option<&Folder> {
        self.notes.as_ref()
    }

    /// The notes, if a folder is linked and `audience` may read it.
    pub fn notes(&self, audience: Audience) -> Option<Arc<Index>> {
        self.notes.as_ref().filter(|_| audience == Audience::Gm).map(Folder::index)
    }

    /// Each text file of the notes folder that could hold a random table (md, txt, csv, json or ron), by its path
    /// inside the folder.
    pub fn noted_files(&self) -> Vec<(String, Arc<str>)> {
        self.notes(Audience::Gm).map(|index| index.texts()).unwrap_or_default()
    }

    /// The note that a `disclose` or a `load` names. A page's whole name comes before a note's, and that before a part of
    /// a page's. Only `load` takes one word of a note's name.
    pub fn note_named(&self, call: &Call) -> Ruled<Option<(Arc<Index>, Arc<Note>)>> {
        let typed = call
            .word(pages::PAGE)
            .map(str::trim)
            .filter(|typed| !typed.is_empty() && Id::parse(typed).is_none());
        let (Some(folder), Some(to), Some(typed)) = (&self.notes, Use::of(call), typed) else {
            return Ok(None);
        };
        let fields = self.campaign.world(Audience::Gm).fields(&call.verb, &Args::default());
        let pages =
            fields.iter().find(|field| field.is(pages::PAGE)).map_or(&[][..], |field| field.kind.choices());
        let page = names::find(typed, pages);
        if page.as_ref().is_ok_and(|page| same_name(&page.label, typed) || typed.parse::<u32>().is_ok()) {
            return Ok(None);
        }
        let index = folder.read();
        let in_part = || {
            names::called_in_part(typed, &index.notes, |note| &note.name).filter(|_| to == Use::Load).cloned()
        };
        let world = self.campaign.world(Audience::Gm);
        // The notebook has its own words for a page that does not fit, or is not told from another.
        let is_a_page =
            world.table().pages(world.notebook()).any(|(_, page)| fold(&page.name).contains(&fold(typed)));
        match only(&index, typed)?.or_else(|| page.is_err().then(in_part)?) {
            Some(note) => Ok(Some((index, note))),
            None if is_a_page || page.is_ok() => Ok(None),
            None => {
                let names = pages
                    .iter()
                    .map(|page| page.label.as_str())
                    .chain(index.notes.iter().map(|note| note.name.as_str()));
                let hint = index
                    .fault
                    .as_ref()
                    .map_or_else(|| did_you_mean(typed, names), |fault| format!(" {fault}"));
                Err(Refusal::input(format!("There is no page or note \"{}\".{hint}", clip(typed, 40))))
            }
        }
    }

    /// The call that shows an excerpt, or begins a scene with it.
    pub fn call_for(&self, to: Use, Excerpt { title, text, picture }: &Excerpt) -> Ruled<Call> {
        let picture = picture.as_deref().map(|path| self.take_picture(path)).transpose()?;
        Ok(match to {
            Use::Disclose => pages::showing(title, text, picture.as_deref()),
            Use::Load => narration::opening(title, text, picture.as_deref()),
        })
    }

    /// The ordinary call that stands for `call`, if that names a note. It holds the note's marked parts.
    pub(super) fn call_for_note(&self, call: &Call) -> Ruled<Option<Call>> {
        let Some((to, (index, note))) = Use::of(call).zip(self.note_named(call)?) else { return Ok(None) };
        if let Some(fault) = &note.fault {
            return Err(Refusal::input(fault));
        }
        let excerpt = index.excerpt(&note, &note.document(), |_, block| block.standing == Standing::Marked);
        if to == Use::Disclose && excerpt.text.is_empty() && excerpt.picture.is_none() {
            return Err(Refusal::input(format!(
                "Nothing in {} is marked for the players. Put it under a heading \"For the players\", or pick its \
                 paragraphs in the dashboard.",
                note.name
            )));
        }
        self.call_for(to, &excerpt).map(Some)
    }

    /// Gives the fields of `call` what the notes have for them: names to complete, and a foe's numbers.
    pub fn suggest_notes(&self, call: &Call, audience: Audience, fields: &mut [Field]) {
        if audience == Audience::Players {
            return;
        }
        if Use::of(call).is_some()
            && let Some((field, index)) = fields.first_mut().zip(self.notes(audience))
        {
            field.ideas = index.notes.iter().map(|note| index.label(note).to_owned()).collect();
        }
        self.suggest_foes(call, fields);
    }
}
