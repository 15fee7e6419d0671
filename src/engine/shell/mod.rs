//! The state and commands that every game shares: narration, evenings, the GM's notebook, free dice
//! and the players' screen.

pub mod evening;
pub mod filing;
mod minutes;
pub mod narration;
pub mod pages;
pub mod prepared;
pub mod recap;
mod roller;
pub mod screen;
pub mod tables;
pub mod whispers;

use serde_json::{Map, Value, json};

use super::call::Call;
use super::command::Group;
use super::entry::{Entry, EntryKind};
use super::game::Game;
use super::id::Id;
use super::notebook::Page;
use super::state::State;
use super::turn::Turn;
use super::view::Due;
use super::{limits, table};

pub fn commands<G: Game>() -> [Group<G>; 3] {
    [
        Group::new(
            "At the table",
            [narration::commands(), evening::commands(), roller::commands(), tables::commands()],
        ),
        Group::new("Secrets", [vec![narration::secret()], pages::commands(), whispers::commands()]),
        Group::new("Players' screen", [screen::commands()]),
    ]
}

/// Whether the table may refer to `id`: it is a character in play or a known page.
fn exists<G: Game>(state: &State<G>) -> impl Fn(&Id) -> bool + use<G> {
    let mut ids: Vec<Id> = state.game.cast().into_iter().map(|choice| choice.value).collect();
    ids.extend(state.table.known.iter().map(|(id, _)| *id));
    move |id| ids.contains(id)
}

/// Forgets whoever has left play. When play moves on it ends the spotlight, which would hide it.
pub fn settle<G: Game>(turn: &mut Turn<G>) {
    let exists = exists(turn);
    turn.table.absent.retain(&exists);
    turn.table.memory.missed.retain(|missed| exists(&missed.who));
    turn.table.memory.forget(|highlight| highlight.page.is_some_and(|page| !exists(&page)));
    let moves_on = |entry: &Entry| {
        entry.roll.is_some() || !entry.occasions.is_empty() || entry.genre != EntryKind::Event
    };
    let has_moved_on = turn.outcome.public.as_ref().is_some_and(moves_on);
    turn.table.screen.spotlight.take_if(|id| has_moved_on || !exists(id));
}

/// Secrets may refer to things that are gone, such as a clue to a mystery that has been revealed.
pub fn check<G: Game>(state: &State<G>) -> Result<(), String> {
    let (table, exists) = (&state.table, exists(state));
    if !table.absent.iter().chain(&table.screen.spotlight).all(exists) {
        return Err("the table's absent list or spotlight names something that does not exist".to_owned());
    }
    for (_, page) in state.pages() {
        let ratings = page.abilities.iter().map(|ability| ability.rating);
        for number in page.numbers.iter().flat_map(|(a, b)| [*a, *b]).chain(ratings) {
            limits::within(number, 0..=limits::RATING, || format!("a number of {}", page.name))?;
        }
    }
    limits::within(table.played, 0..=table::LONGEST_PLAY, || "the play clock".to_owned())?;
    let began = table.evening.as_ref().map_or(0, |evening| evening.began);
    limits::within(began, 0..=table.played, || "the evening's start on the play clock".to_owned())?;
    limits::within(table.evenings, 0..=limits::POINTS, || "the count of evenings".to_owned())?;
    limits::within(table.scenes, 0..=limits::POINTS, || "the count of scenes".to_owned())?;
    limits::at_most(table.known.len() + state.secrets.notebook.hidden.len(), limits::COLLECTION, "pages")
}

/// While a set piece is `under_way`, it is too late to be reminded of opening the evening.
pub fn dues<G: Game>(state: &State<G>, under_way: bool) -> Vec<Due> {
    let mut dues = Vec::new();
    if let Some(staged) = &state.table.staged {
        let title = staged.word(prepared::GOAL).unwrap_or("What the GM prepared");
        dues.push(Due::pressing(title, Call::named(&staged.verb)));
    }
    match &state.table.evening {
        None if !under_way && !state.game.cast().is_empty() => {
            dues.push(Due::new("Open the evening", Call::to(evening::OPEN)))
        }
        Some(evening) if evening.paused => dues.push(Due::new("Restart the clock", Call::to(evening::PAUSE))),
        _ => {}
    }
    if state.table.screen.blank {
        dues.push(Due::new("The players' screen is blank", Call::to(screen::BLANK)));
    }
    dues
}

pub fn json<G: Game>(state: &State<G>) -> Value {
    let (table, secrets) = (&state.table, &state.secrets.notebook);
    let page = |(id, page): (Id, &Page)| {
        let mut json = json!({
            "kind": page.kind.word(), "name": page.name, "text": page.text, "numbers": page.numbers,
            "abilities": page.abilities.iter().map(|one| (one.name.clone(), json!(one.rating))).collect::<Map<_, _>>(),
            "known": !secrets.hidden.contains_key(&id), "secret": secrets.asides.get(&id),
        });
        if let Some(picture) = &page.picture {
            json["picture"] = json!(picture);
        }
        json
    };
    let absent = state.game.cast().into_iter().filter(|c| table.absent.contains(&c.value));
    json!({
        "evenings": table.evenings,
        "evening_open": table.evening.is_some(),
        "paused": table.evening.as_ref().is_some_and(|evening| evening.paused),
        "minutes_played": table.played / 60,
        "scene": table.scene,
        "absent": absent.map(|choice| choice.label).collect::<Vec<_>>(),
        "notebook": table.pages(secrets).map(page).collect::<Vec<_>>(),
    })
}
