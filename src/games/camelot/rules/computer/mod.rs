//! The computer rival. It sees what a player sees, rolls no dice of its own, and heads for the scenario's goal,
//! or as a knave for ten points of villainy. `docs/camelot-computer.md` describes its play.
//!
//! It remembers nothing: each answer is worked out from the game as it stands, so a seed repeats a game.

mod answers;
mod company;
mod danger;
mod needs;
mod riding;

use super::prelude::*;
use crate::games::camelot::machine::Prompt;

/// A knight whom the computer plays, with the game in which he has to choose.
#[derive(Clone, Copy)]
struct Mind<'a> {
    game: &'a Camelot,
    me: &'a Knight,
}

fn offered<'a>(prompt: &'a Prompt, key: &str) -> Option<&'a Opt> {
    prompt.options.iter().find(|opt| opt.key == key)
}

/// The computer's answer to a prompt. Where it has no preference, it takes the first option that breaks no oath.
pub fn decide(game: &Camelot, prompt: &Prompt) -> String {
    let mind = Mind { game, me: game.knight(prompt.who) };
    // It breaks an oath only to join the Round Table.
    let lawful = |opt: &&Opt| opt.breaks.is_empty() || (opt.key == "service" && mind.me.at == CAMELOT);
    let chosen = match prompt.topic {
        Topic::Move => mind.next_move(prompt),
        _ => mind
            .preferences(prompt)
            .into_iter()
            .find_map(|key| offered(prompt, key).filter(lawful))
            .map(|opt| opt.key.clone()),
    };
    let first = prompt.options.iter().find(|opt| opt.breaks.is_empty()).or(prompt.options.first());
    chosen.or_else(|| first.map(|opt| opt.key.clone())).unwrap_or_default()
}
