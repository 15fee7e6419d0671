//! What the table can do. The files of commands share `fields` and `running`, which use none of them.

mod corrections;
mod decks;
mod fields;
mod interventions;
mod playing;
mod running;
mod seating;
mod telling;

pub use self::fields::DICE;
pub use self::interventions::SETTLE;
pub use self::playing::{BRISK, CHOOSE, GO, OPTION, PLACE, THROW};
pub use self::seating::{KNAVE, NAME, SEAT, START};
use super::machine::{Prompt, Topic};
use super::state::{Camelot, MOST_KNIGHTS};
use crate::engine::call::Call;
use crate::engine::command::{Command, Group};
use crate::engine::view::Due;

type Turn = crate::engine::turn::Turn<Camelot>;
type Commands = Vec<Command<Camelot>>;

pub fn groups() -> Vec<Group<Camelot>> {
    vec![
        Group::new("Turns", [playing::commands(), decks::commands()]),
        Group::new("Setting up", [seating::commands()]),
        Group::new("By hand", [corrections::commands(), interventions::commands()]),
    ]
}

/// The commands that the table should give next: the answer to the prompt or, between games, those that set one up.
pub fn dues(game: &Camelot, prompt: Option<&Prompt>) -> Vec<Due> {
    if let Some(prompt) = prompt {
        let spec = if matches!(prompt.topic, Topic::Dice(..)) { THROW } else { CHOOSE };
        return vec![Due::pressing(&prompt.question, Call::to(spec))];
    }
    let seat = (game.knights.len() < MOST_KNIGHTS).then(|| Due::new("Seat a knight", Call::to(SEAT)));
    let start = (!game.knights.is_empty())
        .then(|| Due::new(format!("Start a game for {}", game.knights.len()), Call::to(START)));
    if game.scenario.is_some() { [start, seat] } else { [seat, start] }.into_iter().flatten().collect()
}
