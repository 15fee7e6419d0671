//! Clocks that only the guide sees.
//!
//! A public roll must never write to a secret, so an action that marks "unseen" adds only to a public total. At most
//! one secret clock of each purpose follows that total, and its fill is worked out whenever it is read.

use serde::{Deserialize, Serialize};

use super::clocks::{self, CLOCK, Clock, FILLED, IS_SETBACK, Purpose, spec};
use super::{Commands, Destiny, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::limits::{PARTY, POINTS, at_most, within};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;

const FOLLOW: Arg<bool> = Arg::new("follow");
const ERASE: Arg<bool> = Arg::new("erase");

pub const DRAW: Spec =
    spec("secret-clock", "Secret clock", "Draws, changes or erases a clock that players do not see.")
        .key('K')
        .gm_only();
pub const REVEAL: Spec = spec("reveal", "Reveal a clock", "Puts a secret clock on the table.").gm_only();

pub fn commands() -> Commands {
    vec![
        Command::new(DRAW, draw_fields, draw),
        Command::new(REVEAL, reveal_fields, reveal).offered(|state| !state.secrets.game.clocks.is_empty()),
    ]
}

/// A secret clock as it is saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hidden {
    clock: Clock,
    /// The total of unseen ticks when the clock began to follow it. The clock takes every tick since then.
    follows: Option<i32>,
}

impl Hidden {
    /// The clock as it stands, with the unseen ticks that it has taken.
    pub fn now(&self, game: &Destiny) -> Clock {
        let ticks = self.follows.map_or(0, |since| game.unseen[self.clock.purpose as usize] - since);
        Clock { filled: (self.clock.filled + ticks).clamp(0, self.clock.size), ..self.clock.clone() }
    }

    pub fn is_following(&self) -> bool {
        self.follows.is_some()
    }
}

/// Each secret clock as it stands. A veiled state has none.
pub fn all(state: &State) -> Vec<Clock> {
    state.secrets.game.clocks.values().map(|hidden| hidden.now(&state.game)).collect()
}

/// Ticks that were marked out of sight while no secret clock was following them.
pub struct Untaken {
    purpose: Purpose,
    ticks: i32,
}

/// The last roll's ticks out of sight, if no secret clock is known to have taken them.
pub fn untaken(state: &State) -> Option<Untaken> {
    let last = state.game.open_roll()?;
    let is_followed = |purpose| {
        state
            .secrets
            .game
            .clocks
            .values()
            .any(|hidden| hidden.is_following() && hidden.clock.purpose == purpose)
    };
    [Purpose::Setback, Purpose::Progress]
        .into_iter()
        .map(|purpose| Untaken { purpose, ticks: last.throws().map(|throw| throw.unseen(purpose)).sum() })
        .find(|marked| marked.ticks > 0 && !is_followed(marked.purpose))
}

pub fn check(state: &State) -> Result<(), String> {
    let hidden = &state.secrets.game.clocks;
    at_most(hidden.len(), PARTY, "secret clocks")?;
    for total in state.game.unseen.into_iter().chain(hidden.values().filter_map(|one| one.follows)) {
        within(total, -POINTS..=POINTS, || "a total of ticks marked out of sight".to_owned())?;
    }
    hidden.values().try_for_each(|one| one.clock.check())
}

fn draw_fields(state: &State, args: &Args) -> Vec<Field> {
    let existing = all(state);
    let old = clocks::named(&existing, args).and_then(|clock| state.secrets.game.clocks.get(&clock.id));
    // The form proposes a new clock that starts with the ticks which no other has taken.
    let untaken = untaken(state).filter(|_| old.is_none());
    let propose = |field: Field| match untaken {
        Some(Untaken { purpose: Purpose::Setback, .. }) if field.is(IS_SETBACK) => field.suggest(Some("yes")),
        Some(Untaken { ticks, .. }) if field.is(FILLED) => field.suggest(Some(ticks)),
        _ => field,
    };
    let own = [
        Field::flag(
            FOLLOW,
            "Unseen ticks",
            "Actions that mark \"unseen\" fill it, and no other of its kind.",
        )
        .defaults(old.is_none_or(Hidden::is_following).then_some("yes"))
        .hotkey('t'),
        Field::flag(ERASE, "Erase", "Removes it.").extra('x').shown(old.is_some()),
    ];
    clocks::shape_fields(&existing, args).into_iter().map(propose).chain(own).collect()
}

fn draw(turn: &mut Turn, args: &Args) -> Ruled {
    let old = clocks::named(&all(turn), args).map(|clock| clock.id);
    let clock = clocks::shaped(turn, old, args)?;
    if args.flag(ERASE) {
        let erased = turn.secrets.game.clocks.remove(&clock.id);
        erased.ok_or_else(|| Refusal::input(format!("There is no secret clock called {}.", clock.name)))?;
        turn.tell_gm(format!("The secret clock “{}” is erased", clock.name));
        return Ok(());
    }
    turn.tell_gm(format!("A secret {} clock: {}", clock.kind(), clock.news()));
    let State { game, secrets, .. } = &mut turn.state;
    let follows = args.flag(FOLLOW).then_some(game.unseen[clock.purpose as usize]);
    if follows.is_some() {
        // The clock that was following until now keeps the ticks that it has taken.
        for other in secrets.game.clocks.values_mut().filter(|other| other.clock.purpose == clock.purpose) {
            *other = Hidden { clock: other.now(game), follows: None };
        }
    }
    secrets.game.clocks.insert(clock.id, Hidden { clock, follows });
    Ok(())
}

fn reveal_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![Field::one(CLOCK, "Clock", clocks::choices(&all(state)), "A secret clock.").subject()]
}

fn reveal(turn: &mut Turn, args: &Args) -> Ruled {
    let hidden = turn.secrets.game.clocks.remove(&args.need(CLOCK)?);
    let clock = hidden.ok_or_else(|| Refusal::input("There is no such secret clock."))?.now(&turn.game);
    clocks::put_on_table(turn, clock);
    turn.game.let_roll_stand();
    Ok(())
}
