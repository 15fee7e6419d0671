//! The reducer: the one function by which an action changes a campaign's state.
//!
//! It is pure. Time and replayed dice arrive in the [`Context`], new dice come from the generators in the state, and
//! the rule works on a copy, so a refusal changes nothing.

use super::command::Command;
use super::entry::EntryKind;
use super::game::Game;
use super::reading::Reading;
use super::refusal::{Refusal, Ruled};
use super::shell;
use super::spec::Secrecy;
use super::state::State;
use super::text::{capital, sentence};
use super::turn::{Context, Outcome, Turn};

/// Gives the state after `action`, which is a checked call to `command`, and what the action leaves in the log.
pub fn reduce<G: Game>(
    state: &State<G>,
    command: &Command<G>,
    action: &Reading,
    context: Context,
) -> Ruled<(State<G>, Outcome)> {
    let played = context.played;
    let mut turn = Turn::new(state.clone(), context, action.call.force);
    turn.table.tick(played);
    turn.table.staged.take_if(|staged| staged.is_to(command.spec));

    (command.rule)(&mut turn, &action.args)?;
    G::settle(&mut turn);
    shell::settle(&mut turn);

    for reason in std::mem::take(&mut turn.overruled) {
        let secret = match command.spec.secrecy {
            Secrecy::Gm => turn.outcome.public.is_none(),
            Secrecy::Open | Secrecy::Player => false,
        };
        turn.write(secret, EntryKind::Event, format!("The GM overrules: {reason}"));
    }
    let Turn { state: next, mut outcome, .. } = turn;
    if let Some(entry) = &mut outcome.public {
        let before = state.game.charted();
        entry.charted = next.game.charted().into_iter().filter(|now| !before.contains(now)).collect();
    }
    check(&next).map_err(|problem| Refusal::input(sentence(&capital(&problem))))?;
    Ok((next, outcome))
}

/// Names a broken invariant or limit. It runs after every action and on every load.
pub fn check<G: Game>(state: &State<G>) -> Result<(), String> {
    G::check(state).and_then(|()| shell::check(state))
}
