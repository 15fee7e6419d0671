//! Clocks that only the guide sees.
//!
//! A public roll adds its "unseen" ticks only to a public total. At most one secret clock of each purpose follows
//! that total, and its fill is worked out whenever it is read. Ticks that no clock has taken wait for the next one.

use serde::{Deserialize, Serialize};

use super::clocks::{self, CLOCK, Clock, Purpose, spec};
use super::{Commands, Destiny, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::limits::{PARTY, POINTS, at_most, within};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::count;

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
    /// The total of unseen ticks when the clock was last written. It takes as many of the later ones as fit.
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

/// The unseen ticks of one purpose that have been written into secret clocks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Taken {
    ticks: i32,
    /// The clock that took the latest of them.
    by: Option<Id>,
}

/// Each secret clock as it stands. A veiled state has none.
pub fn all(state: &State) -> Vec<Clock> {
    state.secrets.game.clocks.values().map(|hidden| hidden.now(&state.game)).collect()
}

fn follower(state: &State, purpose: Purpose) -> Option<&Hidden> {
    state.secrets.game.clocks.values().find(|one| one.is_following() && one.clock.purpose == purpose)
}

/// What has been taken, counting the ticks that the following clock has yet to have written into it.
fn taken(state: &State, purpose: Purpose) -> Taken {
    let follower = follower(state, purpose);
    let earlier = Taken { ticks: follower.and_then(|one| one.follows).unwrap_or(0), by: None };
    let written = state.secrets.game.taken[purpose as usize].unwrap_or(earlier);
    let since = follower.map_or(0, |one| one.now(&state.game).filled - one.clock.filled);
    let by = follower.filter(|_| since > 0).map(|one| one.clock.id).or(written.by);
    Taken { ticks: written.ticks + since, by }
}

/// The unseen ticks that no secret clock has had room for.
pub fn waiting(state: &State, purpose: Purpose) -> i32 {
    (state.game.unseen[purpose as usize] - taken(state, purpose).ticks).max(0)
}

/// Writes into each following clock the ticks that it has taken. Every change to a secret clock begins with this.
fn catch_up(state: &mut State) {
    state.secrets.game.taken = Purpose::ALL.map(|purpose| Some(taken(state, purpose)));
    let State { game, secrets, .. } = state;
    for hidden in secrets.game.clocks.values_mut().filter(|hidden| hidden.is_following()) {
        *hidden =
            Hidden { clock: hidden.now(game), follows: Some(game.unseen[hidden.clock.purpose as usize]) };
    }
}

/// Clears the ticks that a revised roll took back after they had been written into a clock.
pub fn give_back(state: &mut State) {
    let State { game, secrets, .. } = state;
    for purpose in Purpose::ALL {
        let total = game.unseen[purpose as usize];
        let Some(taken) = &mut secrets.game.taken[purpose as usize] else { continue };
        let excess = (taken.ticks - total).max(0);
        taken.ticks -= excess;
        for hidden in secrets.game.clocks.values_mut().filter(|hidden| hidden.clock.purpose == purpose) {
            hidden.follows = hidden.follows.map(|since| since.min(total));
            if taken.by == Some(hidden.clock.id) {
                hidden.clock.filled = (hidden.clock.filled - excess).max(0);
            }
        }
    }
}

pub fn check(state: &State) -> Result<(), String> {
    let hidden = &state.secrets.game.clocks;
    at_most(hidden.len(), PARTY, "secret clocks")?;
    let taken = state.secrets.game.taken.into_iter().flatten().map(|taken| taken.ticks);
    for total in
        state.game.unseen.into_iter().chain(taken).chain(hidden.values().filter_map(|one| one.follows))
    {
        within(total, -POINTS..=POINTS, || "a total of ticks marked out of sight".to_owned())?;
    }
    hidden.values().try_for_each(|one| one.clock.check())
}

/// How many of the waiting ticks the clock that `args` describe has room for, if it is to take unseen ticks.
fn claimed(state: &State, args: &Args, filled: i32) -> i32 {
    let room = (args.get(clocks::SIZE).unwrap_or(0) - filled).max(0);
    if args.flag(FOLLOW) { waiting(state, Purpose::of(args)).min(room) } else { 0 }
}

fn draw_fields(state: &State, args: &Args) -> Vec<Field> {
    let existing = all(state);
    let old = clocks::named(&existing, args);
    let follows =
        old.is_none_or(|clock| follower(state, clock.purpose).is_some_and(|one| one.clock.id == clock.id));
    let filled = old.map_or(0, |clock| clock.filled);
    let claimed = claimed(state, args, filled);
    let [name, size, mut setback, mut fill] = clocks::shape_fields(&existing, args);
    if old.is_none() && waiting(state, Purpose::Setback) > 0 && waiting(state, Purpose::Progress) == 0 {
        setback = setback.suggest(Some("yes"));
    }
    if claimed > 0 {
        fill = fill.default(filled + claimed).gloss(format!("with {claimed} that waited"));
    }
    vec![
        name,
        size,
        setback,
        Field::flag(
            FOLLOW,
            "Unseen ticks",
            "Actions that mark \"unseen\" fill it, and no other of its kind.",
        )
        .defaults(follows.then_some("yes"))
        .hotkey('t'),
        fill,
        Field::flag(ERASE, "Erase", "Removes it.").extra('x').shown(old.is_some()),
    ]
}

fn draw(turn: &mut Turn, args: &Args) -> Ruled {
    let old = clocks::named(&all(turn), args).cloned();
    let clock = clocks::shaped(turn, old.as_ref().map(|old| old.id), args)?;
    if args.flag(ERASE) {
        old.ok_or_else(|| Refusal::input(format!("There is no secret clock called {}.", clock.name)))?;
        return erase(turn, clock.id);
    }
    catch_up(turn);
    let before = old.map_or(0, |old| old.filled);
    let (claimed, purpose) = (claimed(turn, args, before), clock.purpose);
    turn.tell_gm(clock.news(&format!("secret {} clock", clock.kind())));
    if claimed > 0 && clock.filled >= before + claimed {
        turn.tell_gm(format!(
            "It took {} that had been waiting",
            count(claimed, "unseen tick", "unseen ticks")
        ));
    } else if claimed > 0 {
        turn.tell_gm(format!("That fill stands in for {}", count(claimed, "waiting tick", "waiting ticks")));
    }
    let State { game, secrets, .. } = &mut turn.state;
    if let Some(taken) = secrets.game.taken[purpose as usize].as_mut().filter(|_| claimed > 0) {
        *taken = Taken { ticks: taken.ticks + claimed, by: Some(clock.id) };
    }
    let follows = args.flag(FOLLOW).then_some(game.unseen[purpose as usize]);
    if follows.is_some() {
        let others = secrets.game.clocks.values_mut().filter(|other| other.clock.purpose == purpose);
        others.for_each(|other| other.follows = None);
    }
    secrets.game.clocks.insert(clock.id, Hidden { clock, follows });
    Ok(())
}

fn no_such_clock() -> Refusal {
    Refusal::input("There is no such secret clock.")
}

/// Fills or clears segments of a secret clock by hand. The table is told nothing.
pub fn mark(turn: &mut Turn, id: Id, ticks: i32) -> Ruled {
    catch_up(turn);
    let clock = &mut turn.secrets.game.clocks.get_mut(&id).ok_or_else(no_such_clock)?.clock;
    clock.shift(ticks);
    let news = clock.news("secret clock");
    turn.tell_gm(news);
    Ok(())
}

fn remove(turn: &mut Turn, id: Id) -> Ruled<Clock> {
    catch_up(turn);
    turn.secrets.game.clocks.remove(&id).map(|hidden| hidden.clock).ok_or_else(no_such_clock)
}

pub fn erase(turn: &mut Turn, id: Id) -> Ruled {
    let clock = remove(turn, id)?;
    turn.tell_gm(format!("The guide erased the secret clock “{}”", clock.name));
    Ok(())
}

fn reveal_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![Field::one(CLOCK, "Clock", clocks::choices(&all(state)), "A secret clock.").subject()]
}

fn reveal(turn: &mut Turn, args: &Args) -> Ruled {
    let clock = remove(turn, args.need(CLOCK)?)?;
    clocks::put_on_table(turn, clock);
    turn.game.let_roll_stand();
    Ok(())
}
