//! Finding and filing the notebook's pages by name.

use crate::engine::arg::Arg;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::notebook::{Page, PageKind};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::state::State;
use crate::engine::text::same_name;
use crate::engine::turn::Turn;

/// The present name of a page that is being renamed.
pub const WAS: Arg<String> = Arg::new("was");

fn named<'a, G: Game>(state: &'a State<G>, kind: PageKind, name: &str) -> Option<(Id, &'a Page)> {
    state.pages().find(|(_, page)| page.kind == kind && same_name(&page.name, name))
}

/// The field by which a page is renamed. It must come before the fields that take their defaults from the page.
pub fn former_name() -> Field {
    Field::name(WAS, "Was", "The page's present name, to rename it.").carried()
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

/// The supporting character that a foe's name, or one word of it, means. A hidden one answers only to his very name, accents and all,
/// since any other name may be meant for a stranger.
pub fn foe<'a, G: Game>(state: &'a State<G>, name: &str) -> Option<(Id, &'a Page)> {
    let known = state.table.known.iter().filter(|(_, page)| page.kind == PageKind::Character);
    let in_part = || names::called_in_part(name, known, |(_, page)| &page.name).map(|(id, page)| (*id, page));
    named(state, PageKind::Character, name).or_else(in_part)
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
    turn.tell_gm(news);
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
