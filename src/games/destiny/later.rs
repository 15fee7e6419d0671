//! Rolling for an action that was put off until its effect shows.

use super::action::Action;
use super::fate::{self, BEFOREHAND};
use super::{Commands, Destiny, State, Turn, resolution};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::view::Preview;

pub const DEFERRED: Arg<Id> = Arg::new("action");

pub const RESOLVE: Spec =
    Spec::new("resolve", "Roll a put-off action", "Rolls for an action whose effect now shows.")
        .key('T')
        .topic("actions");

pub fn commands() -> Commands {
    vec![
        Command::new(RESOLVE, resolve_fields, resolve)
            .preview(preview)
            .offered(|state| !state.game.deferred.is_empty()),
    ]
}

fn chosen<'a>(game: &'a Destiny, args: &Args) -> Option<&'a Action> {
    game.deferred.iter().find(|action| Some(action.id) == args.get(DEFERRED))
}

fn resolve_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let waiting = game.deferred.iter().map(|action| Choice::new(action.id, action.title(game))).collect();
    vec![
        Field::one(DEFERRED, "Action", waiting, "An action that was put off.")
            .subject()
            .defaults(game.deferred.first().filter(|_| game.deferred.len() == 1).map(|action| action.id)),
        fate::beforehand_field(chosen(game, args).and_then(|action| game.hero(action.who).ok())),
        resolution::dice_field().shown(!args.has(BEFOREHAND)),
    ]
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    Some(chosen(&state.game, args)?.preview(&state.game, args))
}

fn resolve(turn: &mut Turn, args: &Args) -> Ruled {
    let action =
        chosen(&turn.game, args).cloned().ok_or_else(|| Refusal::input("No such action is waiting."))?;
    turn.game.deferred.retain(|other| other.id != action.id);
    turn.tell(format!("The effect now shows: {}", action.title(&turn.game)));
    resolution::begin(turn, action, args)
}
