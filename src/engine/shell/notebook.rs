//! The GM's notebook. A page is hidden here until it is disclosed, when it moves to the table. Hiding it again
//! moves it back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::table::Table;
use crate::engine::call::Call;
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::{About, Game, State};
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::same_name;
use crate::engine::turn::Turn;
use crate::engine::view::{Row, Tone};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notebook {
    pub hidden: BTreeMap<Id, Page>,
    /// What stays secret about a page even after it is disclosed.
    pub asides: BTreeMap<Id, String>,
    /// The next roll of the builder hides a twist that the players learn only when they commit to it.
    pub twist: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PageKind {
    #[default]
    Character,
    Place,
    Handout,
    Clue,
    Scene,
    /// A command for the builder.
    Prepared,
}

impl PageKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Place => "place",
            Self::Handout => "handout",
            Self::Clue => "clue",
            Self::Scene => "scene",
            Self::Prepared => "prepared",
        }
    }

    pub fn is_loaded(self) -> bool {
        matches!(self, Self::Scene | Self::Prepared)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Page {
    pub kind: PageKind,
    pub name: String,
    pub text: String,
    /// A character's two numbers.
    pub numbers: Option<(i32, i32)>,
    /// The open question that a clue belongs to.
    pub about: Option<Id>,
    pub call: Option<Call>,
    /// Loading it sets [`Notebook::twist`].
    pub twist: bool,
}

/// The known pages, then the hidden ones.
pub fn pages<'a>(table: &'a Table, notebook: &'a Notebook) -> impl Iterator<Item = (Id, &'a Page)> {
    let known = table.known.iter().map(|(id, page)| (*id, page));
    known.chain(notebook.hidden.iter().map(|(id, page)| (*id, page)))
}

fn named<'a, G: Game>(state: &'a State<G>, kind: PageKind, name: &str) -> Option<(Id, &'a Page)> {
    pages(&state.table, &state.secrets.notebook)
        .find(|(_, page)| page.kind == kind && same_name(&page.name, name))
}

/// The key of [`former_name`].
pub const WAS: &str = "was";

/// The field by which a page is renamed. It must come before the fields that take their defaults from the page.
pub fn former_name() -> Field {
    Field::new(WAS, "Was", Kind::Name, "The page's present name, to rename it.").carried()
}

/// The page that a command edits: the one that it renames, or else the one that has its name.
pub fn edited<'a, G: Game>(
    state: &'a State<G>,
    kind: PageKind,
    name: &str,
    was: Option<&str>,
) -> Option<(Id, &'a Page)> {
    named(state, kind, was.unwrap_or(name))
}

/// The supporting character that a foe's name means. Of two spellings, the one that was typed wins.
pub fn foe<'a, G: Game>(state: &'a State<G>, name: &str) -> Option<&'a Page> {
    let all = pages(&state.table, &state.secrets.notebook).map(|(_, page)| page);
    names::called(name, all.filter(|page| page.kind == PageKind::Character), |page| &page.name)
}

/// Files a page, in place of the one that `was` names, or else of any other of its kind and name.
pub fn file<G: Game>(turn: &mut Turn<G>, page: Page, aside: Option<String>, was: Option<&str>) -> Ruled<Id> {
    let (name, kind) = (&page.name, page.kind.word());
    let old = edited(turn, page.kind, name, was).map(|(id, old)| (id, old.name.clone()));
    let namesake = named(turn, page.kind, name).map(|(id, _)| id);
    let news = match (&old, was) {
        (None, Some(was)) => {
            return Err(Refusal::input(format!("There is no {kind} called {was} to rename.")));
        }
        (Some((id, _)), _) if namesake.is_some_and(|other| other != *id) => {
            return Err(Refusal::input(format!("Another page is called {name} already.")));
        }
        (Some((_, old)), Some(_)) if old != name => format!("{old} ({kind}) is now called {name}"),
        (Some(_), _) => format!("{name} ({kind}) is rewritten in the notebook"),
        (None, None) => format!("{name} ({kind}) goes into the notebook"),
    };
    turn.confide(news);
    let id = old.map_or_else(|| turn.new_id(), |(id, _)| id);
    match turn.table.known.iter_mut().find(|(known, _)| *known == id) {
        Some((_, old)) => *old = page,
        None => drop(turn.secrets.notebook.hidden.insert(id, page)),
    }
    match aside {
        Some(aside) => turn.secrets.notebook.asides.insert(id, aside),
        None => turn.secrets.notebook.asides.remove(&id),
    };
    Ok(id)
}

impl Page {
    pub fn rows(&self, about: &About, threads: &[Choice], aside: Option<&String>) -> Vec<Row> {
        let mut rows = Vec::new();
        if let Some((first, second)) = self.numbers {
            rows.extend(
                about
                    .foe_numbers
                    .iter()
                    .zip([first, second])
                    .map(|((_, label, kind), number)| Tone::Strong.item(*label, kind.write(number))),
            );
        }
        let thread = self.about.and_then(|id| threads.iter().find(|thread| thread.value == id.to_string()));
        rows.extend(thread.map(|thread| Tone::Plain.item("Clue to", &thread.label)));
        let words = self.call.iter().flat_map(|call| &call.words).filter(|(key, _)| key != "goal");
        rows.extend(words.map(|(key, word)| Tone::Plain.item(key, word)));
        rows.extend(self.twist.then(|| Tone::Secret.row("Unannounced until the roll.")));
        rows.extend(Some(&self.text).filter(|text| !text.is_empty()).map(|text| Tone::Plain.row(text)));
        rows.extend(aside.map(|aside| Tone::Secret.item("Secret", aside)));
        rows
    }
}
