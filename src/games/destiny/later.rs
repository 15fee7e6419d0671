//! Actions that are not rolled at once: those put off until their effect shows, and those that the guide prepares.

use super::action::{Action, dice_field, words_fields};
use super::{Commands, Destiny, State, Turn, fate, resolution, setbacks};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::notebook;
use crate::engine::shell::prepared::{self, Prepared};

pub fn commands() -> Commands {
    let resolve =
        Spec::new("resolve", "Roll a put-off action", "Rolls for an action whose effect now shows.");
    let prepare =
        Spec::new("prepare action", "Prepare an action", "Writes stakes into the notebook, to load later.");
    vec![
        Command::new(resolve.key('T').topic("actions"), deferred_fields, resolve_deferred)
            .preview(|state, args| Some(deferred(&state.game, args)?.preview(&state.game, args)))
            .offered(|state| !state.game.deferred.is_empty()),
        Command::new(
            prepare.topic("notebook").frame(Frame::Sheet).gm_only(),
            prepared_fields,
            write_prepared,
        ),
    ]
}

fn deferred<'a>(game: &'a Destiny, args: &Args) -> Option<&'a Action> {
    game.deferred.iter().find(|action| Some(action.id) == args.get("action"))
}

fn deferred_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let waiting: Vec<Choice> =
        game.deferred.iter().map(|action| Choice::new(action.id, action.title(game))).collect();
    vec![
        Field::new("action", "Action", Kind::One(waiting), "An action that was put off.")
            .subject()
            .defaults(game.deferred.first().filter(|_| game.deferred.len() == 1).map(|action| action.id)),
        fate::beforehand_field(deferred(game, args).and_then(|action| game.hero(action.who).ok())),
        dice_field().shown(!args.has("destiny")),
    ]
}

fn resolve_deferred(turn: &mut Turn, args: Args) -> Ruled {
    let action =
        deferred(&turn.game, &args).cloned().ok_or_else(|| Refusal::input("No such action is waiting."))?;
    turn.game.deferred.retain(|other| other.id != action.id);
    turn.tell(format!("The effect now shows: {}", action.title(&turn.game)));
    resolution::begin(turn, action, &args)
}

fn prepared_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = Prepared::named(state, args);
    let [goal, mixed, failure] = words_fields().map(|field| Field { extra: false, ..field });
    let setback =
        Field::new("setback", "Setback", Kind::One(Choice::words(&setbacks::KINDS)), "The kind of setback.");
    let stakes = [mixed, failure, setback].map(|field| field.clone().defaults(old.word(field.key)));
    [goal.subject(), notebook::former_name()].into_iter().chain(stakes).chain(old.texts()).collect()
}

fn write_prepared(turn: &mut Turn, args: Args) -> Ruled {
    let words = ["goal", "mixed", "failure", "setback"].map(|key| (key, args.get(key)));
    prepared::file(turn, &args, "act", words, false)
}
