//! `notes`: linking a folder of Markdown to a slot, and listing it. It works while the slot is being played.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{Done, path, print, read, report, warn};
use crate::engine::audience::Audience;
use crate::engine::refusal::Refusal;
use crate::engine::text::count;
use crate::host::Used;
use crate::notes::{Folder, Note, link};
use crate::store::saves::Saves;

#[derive(Args)]
pub struct Request {
    slot: String,
    /// Link this folder, which is only ever read
    #[arg(long, value_name = "DIR", value_parser = path())]
    folder: Option<PathBuf>,
    /// Forget the linked folder
    #[arg(long, conflicts_with_all = ["folder", "search", "json"])]
    unlink: bool,
    /// Only the notes found by name, alias, tag or text, the best first
    #[arg(long, value_name = "TEXT")]
    search: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn answer(saves: &Saves, Request { slot, folder, unlink, search, json }: Request) -> Done {
    let (name, place) = saves.find(&slot)?;
    if unlink {
        link::remove(&place)?;
        return print(&format!("{name} has no folder of notes now."));
    }
    if let Some(folder) = &folder {
        link::write(&place, folder)?;
    }
    let Some(root) = link::read(&place)? else {
        warn(&format!("{name} has no folder of notes. Link one with: seneschal notes {name:?} --folder DIR"));
        return if json { print("[]") } else { Ok(()) };
    };
    let index = Folder::new(root.clone()).read();
    if let Some(fault) = &index.fault {
        return Err(Refusal::input(fault).into());
    }
    index.notes.iter().filter_map(|note| note.fault.as_deref()).for_each(warn);
    if folder.is_some() && search.is_none() && !json {
        let notes = count(index.notes.len(), "note", "notes");
        return print(&format!("Linked {} to {name}. It has {notes}.", root.display()));
    }
    let used = Used::of(&read(saves, &name, Audience::Gm)?.1);
    let found = index.search(&search.unwrap_or_default());
    if json {
        let describe = |note: &Note| json!({"name": note.name, "path": note.path(), "aliases": note.aliases, "tags": note.tags, "used": used.has_note(&index, note)});
        return report::print_json(&found.into_iter().map(|note| describe(note)).collect());
    }
    let line = |note: &Note| {
        format!("{}  {}{}", note.name, note.path(), if used.has_note(&index, note) { "  used" } else { "" })
    };
    found.into_iter().try_for_each(|note| print(&line(note)))
}
