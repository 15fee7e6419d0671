//! What lasts about the notebook's supporting characters: their states, benefits and spent hero points.
//!
//! The notebook keeps a character's ratings. A public action may not write there, so the game keeps a sheet for each
//! character that play has touched, and reads the page's numbers into it afresh for every use. A foe from one of the GM's
//! notes has such a sheet too, which takes its numbers from each call that names it.

use serde::{Deserialize, Serialize};

use super::fields::FOE_NAME;
use super::hero::{Ability, Hero};
use super::{State, Turn};
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::document;
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::notebook::{FOE_NOTE, NotedFoe, Page, PageKind, RatedAbility};
use crate::engine::shell::filing;
use crate::engine::text::{fold, same_name};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Supporting {
    /// The page's general rating is the ability that has the sheet's own id.
    pub sheet: Hero,
    /// The hero points that the page gave. When the Narrator writes another number there, the sheet takes it.
    pub given: i32,
    /// The character has been named in a contest, so the players know of them even if their page is hidden.
    pub met: bool,
    /// The path of the note that gave the numbers, if no page did.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Supporting {
    fn is_of(&self, id: Id, page: &Page) -> bool {
        self.sheet.id == id || same_name(&self.sheet.name, &page.name)
    }

    pub fn is_known(&self, state: &State) -> bool {
        self.met
            || state
                .table
                .known
                .iter()
                .any(|(id, page)| page.kind == PageKind::Character && self.is_of(*id, page))
    }
}

fn pages(state: &State) -> impl Iterator<Item = (Id, &Page)> {
    state.pages().filter(|(_, page)| page.kind == PageKind::Character)
}

fn record<'a>(state: &'a State, id: Id, page: &Page) -> Option<&'a Supporting> {
    state.game.supporting.iter().find(|one| one.is_of(id, page))
}

/// The character as their page and their past make them.
fn read(state: &State, id: Id, page: &Page) -> Supporting {
    let blank = || Supporting { sheet: Hero { id, ..Hero::default() }, ..Supporting::default() };
    let mut one = record(state, id, page).cloned().unwrap_or_else(blank);
    one.sheet.name.clone_from(&page.name);
    let leaves_it_to_note = !one.note.is_empty() && page.numbers.is_none() && page.abilities.is_empty();
    if state.game.veiled || leaves_it_to_note {
        return one;
    }
    one.note.clear();
    rated(one, page.numbers.unwrap_or_default(), &page.abilities)
}

/// The character with these numbers. Whatever touched only abilities that are gone goes with them.
fn rated(mut one: Supporting, (rating, hp): (i32, i32), abilities: &[RatedAbility]) -> Supporting {
    if std::mem::replace(&mut one.given, hp) != hp {
        one.sheet.hp = hp;
    }
    let ability =
        |id, name: &str, rating| Ability { id, name: name.to_owned(), rating, ..Ability::default() };
    let general = (rating > 0).then(|| ability(one.sheet.id, "General rating", rating));
    let named = abilities.iter().map(|own| ability(own.id, &own.name, own.rating));
    let abilities: Vec<Ability> = general.into_iter().chain(named).collect();
    let lost =
        one.sheet.abilities.iter().map(|old| old.id).filter(|id| abilities.iter().all(|new| new.id != *id));
    one.sheet.strike(&lost.collect::<Vec<_>>());
    one.sheet.abilities = abilities;
    one
}

/// An id for something of a note's, which no action has made. A form needs it before there is an action, and a correction
/// must not change it, so it comes from a name. It lies far beyond the id of any revision.
fn id_of(name: &str, is_taken: impl Fn(Id) -> bool) -> Id {
    let first = (1 << 32) + u64::from(crc32fast::hash(fold(name).as_bytes()));
    (first..).map(|number| Id::new(number, 0)).find(|id| !is_taken(*id)).expect("few ids are taken")
}

/// The foe that the arguments take from a note, as that note and the foe's past make them.
fn noted(state: &State, args: &Args) -> Option<Supporting> {
    let (name, word) = args.get(FOE_NAME).zip(args.get(FOE_NOTE)).filter(|_| !state.game.veiled)?;
    // A correction may have named another foe.
    let foe = document::parse_inline::<NotedFoe>(&word)
        .ok()
        .filter(|foe| foe.called.split_whitespace().map(fold).eq(name.split_whitespace().map(fold)))?;
    let all = || state.game.supporting.iter();
    let kept = all().find(|one| one.note == foe.note).or(all().find(|one| same_name(&one.sheet.name, &name)));
    let is_taken = |id: Id| state.game.character(id).is_ok();
    let mut one = kept.cloned().unwrap_or_else(|| Supporting {
        sheet: Hero { id: id_of(&name, is_taken), ..Hero::default() },
        ..Supporting::default()
    });
    let mut abilities: Vec<RatedAbility> = Vec::new();
    for (name, rating) in foe.abilities {
        if abilities.iter().all(|other| !same_name(&other.name, &name)) {
            let old =
                one.sheet.abilities.iter().find(|old| old.id != one.sheet.id && same_name(&old.name, &name));
            let is_taken = |id: Id| is_taken(id) || abilities.iter().any(|other| other.id == id);
            let id = old.map_or_else(|| id_of(&format!("{} {name}", one.sheet.id), is_taken), |old| old.id);
            abilities.push(RatedAbility { id, name, rating });
        }
    }
    one.sheet.name = name;
    one.note = foe.note;
    Some(rated(one, foe.numbers, &abilities))
}

pub fn by_note(state: &State, args: &Args) -> Option<Hero> {
    noted(state, args).map(|one| one.sheet)
}

fn find(state: &State, id: Id) -> Option<Supporting> {
    let kept = state.game.supporting.iter().find(|one| one.sheet.id == id);
    let page = pages(state).find(|(own, page)| *own == id || kept.is_some_and(|one| one.is_of(*own, page)));
    page.map(|(id, page)| read(state, id, page)).or_else(|| kept.cloned())
}

pub fn by_id(state: &State, id: Id) -> Option<Hero> {
    find(state, id).map(|one| one.sheet)
}

/// The supporting character that a foe's name means.
pub fn by_name(state: &State, name: &str) -> Option<Hero> {
    let met =
        || names::called(name, state.game.supporting.iter().filter(|one| one.met), |one| &one.sheet.name);
    let noted = filing::foe(state, name).map(|(id, page)| read(state, id, page).sheet);
    noted.or_else(|| by_id(state, met()?.sheet.id))
}

/// Gives the game its sheet for this character, so that a rule can change it. It does nothing for anyone else.
pub fn enlist(turn: &mut Turn, id: Id, met: bool) {
    let Some(mut one) = find(turn, id) else { return };
    one.met |= met;
    keep(turn, one);
}

/// Enlists one who takes part in the contest that `args` describe.
pub fn meet(turn: &mut Turn, args: &Args, id: Id) {
    match noted(turn, args).filter(|one| one.sheet.id == id) {
        Some(one) => keep(turn, Supporting { met: true, ..one }),
        None => enlist(turn, id, true),
    }
}

fn keep(turn: &mut Turn, one: Supporting) {
    match turn.game.supporting.iter_mut().find(|old| old.sheet.id == one.sheet.id) {
        Some(old) => *old = one,
        None => turn.game.supporting.push(one),
    }
}

/// Tells what has befallen a character: to the Narrator alone, if the players have never heard of them.
pub fn tell(turn: &mut Turn, id: Id, news: String) {
    match turn.game.supporting.iter().any(|one| one.sheet.id == id && !one.is_known(turn)) {
        true => turn.tell_gm(news),
        false => turn.tell(news),
    }
}

/// Those whom the players know come first, so that their numbers are the same on either side of the veil.
pub fn choices(state: &State) -> Vec<Choice<Id>> {
    let choice = |(id, page): (Id, &Page)| Choice {
        hidden: state.secrets.notebook.hidden.contains_key(&id),
        ..Choice::new(record(state, id, page).map_or(id, |one| one.sheet.id), &page.name)
    };
    let (hidden, mut all): (Vec<Choice<Id>>, Vec<Choice<Id>>) =
        pages(state).map(choice).partition(|one| one.hidden);
    let met = state.game.supporting.iter().filter(|one| one.met);
    for choice in met.map(|one| Choice::new(one.sheet.id, &one.sheet.name)).chain(hidden) {
        if all.iter().all(|other| other.value != choice.value) {
            all.push(choice);
        }
    }
    all
}
