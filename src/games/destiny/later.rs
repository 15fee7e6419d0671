//! Rolling for an action that was put off until its effect shows.

use super::action::Action;
use super::fate::{self, BEFOREHAND};
use super::health::Health;
use super::{Commands, Destiny, State, Turn, assisting, resolution, stakes};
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
        .key(';')
        .topic("actions")
        .with_stakes();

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
    let action = chosen(game, args);
    let hero = action.and_then(|action| game.hero(action.who).ok());
    let unassisted = hero.filter(|_| action.is_some_and(|action| !action.assisted));
    let [using, assisted] = assisting::fields(game, unassisted, args, false);
    vec![
        Field::one(DEFERRED, "Action", waiting, "An action that was put off.")
            .subject()
            .defaults(game.deferred.first().filter(|_| game.deferred.len() == 1).map(|action| action.id)),
        using,
        assisted,
        fate::beforehand_field(hero),
        resolution::dice_field().shown(!args.has(BEFOREHAND)),
    ]
}

/// The chosen action, with any assist for it that has come while it waited.
fn as_rolled(game: &Destiny, args: &Args) -> Ruled<Action> {
    let action = chosen(game, args).cloned().ok_or_else(|| Refusal::input("No such action is waiting."))?;
    let hero = game.hero(action.who)?;
    Ok(action.with_assists(game, hero, args))
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    Some(stakes::preview(&state.game, &as_rolled(&state.game, args).ok()?, args))
}

fn resolve(turn: &mut Turn, args: &Args) -> Ruled {
    let action = as_rolled(&turn.game, args)?;
    let hero = turn.game.hero(action.who)?;
    let (is_down, reason) = (hero.health == Health::Down, fate::helpless(&hero.name));
    turn.forbid(is_down && args.has(BEFOREHAND), reason)?;
    if !chosen(&turn.game, args).is_some_and(|declared| declared.assisted) {
        assisting::use_up(turn, action.who, args)?;
    }
    turn.game.deferred.retain(|other| other.id != action.id);
    turn.tell(format!("Earlier, {}, and now the effect shows", action.title(&turn.game)));
    resolution::begin(turn, action, args)
}
