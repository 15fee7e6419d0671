//! Progress and setback clocks, and the commands for those that lie open on the table.

use crate::engine::entry::OccasionKind;
use crate::engine::highlights::Weight;
use serde::{Deserialize, Serialize};

use super::fields::NAME;
use super::{Commands, Destiny, State, Turn, secret_clocks};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::limits::{PARTY, at_most, within};
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{capital, clip, count, same_name, sentence};

pub const SIZE: Arg<i32> = Arg::new("size");
pub const IS_SETBACK: Arg<bool> = Arg::new("setback");
const FILLED: Arg<i32> = Arg::new("filled");
pub const CLOCK: Arg<Id> = Arg::new("clock");
const TICKS: Arg<i32> = Arg::new("ticks");
pub const WHAT: Arg<Id> = Arg::new("what");

/// The most segments that a clock can have.
const LARGEST: i32 = 24;
/// The word for whichever secret clock the guide is following.
const UNSEEN: &str = "unseen";

pub const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("clocks")
}

const DRAW: Spec =
    spec("draw", "Draw a clock", "Puts a progress or setback clock on the table, or changes one.")
        .also("new add")
        .hint('k', "clock");
const MARK: Spec =
    spec("mark", "Mark a clock", "Fills or clears segments of an open or secret clock by hand.").key('#');
pub const ERASE: Spec =
    spec("erase", "Erase", "Removes a clock, a future setback, a put-off roll or a waiting assist.");

pub fn commands() -> Commands {
    vec![
        Command::new(DRAW, draw_fields, draw),
        Command::new(MARK, mark_fields, mark).offered(|state| !every_clock(state).is_empty()),
        Command::new(ERASE, erase_fields, erase).offered(|state| !erasable(state).is_empty()),
    ]
}

/// Whether a clock is filled by the dice that pass or by those that fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Progress,
    Setback,
}

impl Purpose {
    pub const ALL: [Self; 2] = [Self::Progress, Self::Setback];

    /// The purpose of the clock that [`shape_fields`] describe.
    pub fn of(args: &Args) -> Self {
        if args.flag(IS_SETBACK) { Self::Setback } else { Self::Progress }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Progress => "progress",
            Self::Setback => "setback",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub id: Id,
    pub name: String,
    pub purpose: Purpose,
    pub size: i32,
    pub filled: i32,
}

impl Clock {
    pub fn is_full(&self) -> bool {
        self.filled == self.size
    }

    pub fn kind(&self) -> &'static str {
        self.purpose.word()
    }

    pub fn reading(&self) -> String {
        format!("{}/{}", self.filled, self.size)
    }

    /// What comes of filling it.
    fn meaning(&self) -> &'static str {
        match self.purpose {
            Purpose::Progress => "the goal is reached",
            Purpose::Setback => "the trouble comes",
        }
    }

    /// Makes an occasion of an open clock that has just been filled.
    fn strike(&self, turn: &mut Turn) {
        turn.mark(OccasionKind::Clock, &self.name, sentence(&capital(self.meaning())));
        turn.remember(Weight::Great, format!("The clock “{}” is full, so {}", self.name, self.meaning()));
    }

    /// Says how the clock stands, for the log. `noun` is what to call it.
    pub fn news(&self, noun: &str) -> String {
        let meaning = self.meaning();
        match self.is_full() {
            true => format!("The {noun} “{}” is full at {}, so {meaning}", self.name, self.reading()),
            false => format!("The {noun} “{}” stands at {}", self.name, self.reading()),
        }
    }

    /// Fills segments, or clears them if `ticks` is negative. Returns the change that there was room for.
    pub fn shift(&mut self, ticks: i32) -> i32 {
        let before = self.filled;
        self.filled = (before + ticks).clamp(0, self.size);
        self.filled - before
    }

    pub fn check(&self) -> Result<(), String> {
        within(self.size, 1..=LARGEST, || format!("the size of {}", self.name))?;
        within(self.filled, 0..=self.size, || format!("the fill of {}", self.name))
    }
}

pub fn check(game: &Destiny) -> Result<(), String> {
    at_most(game.clocks.len(), PARTY, "clocks")?;
    game.clocks.iter().try_for_each(Clock::check)
}

/// The clock that an action's dice mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Open(Id),
    Unseen,
}

/// The choice that stands for [`Target::Unseen`].
pub fn unseen_target() -> Choice<Pick> {
    Choice::new(Pick::word(UNSEEN), UNSEEN)
}

/// The clocks that an action can mark for this purpose.
pub fn targets(game: &Destiny, purpose: Purpose) -> Vec<Choice<Pick>> {
    let open = game.clocks.iter().filter(|clock| clock.purpose == purpose && !clock.is_full());
    choices(open).into_iter().map(Choice::mixed).chain([unseen_target()]).collect()
}

impl Target {
    /// The clock that `arg` names, if it names one of the [`targets`].
    pub fn of(args: &Args, arg: Arg<Pick>) -> Option<Self> {
        match args.get(arg)? {
            Pick::Id(id) => Some(Self::Open(id)),
            Pick::Word(word) => (word == UNSEEN).then_some(Self::Unseen),
        }
    }

    pub fn clock(self, game: &Destiny) -> Option<&Clock> {
        game.clocks.iter().find(|clock| self == Self::Open(clock.id))
    }

    /// What the stakes call it, with a name cut to the `longest` that there is room for.
    pub fn name(self, game: &Destiny, purpose: Purpose, longest: usize) -> String {
        let how = if self == Self::Unseen { UNSEEN } else { "erased" };
        self.clock(game)
            .map_or(format!("{how} {}", purpose.word()), |clock| format!("“{}”", clip(&clock.name, longest)))
    }

    /// Does the same as [`Clock::shift`]. There is always room for unseen ticks.
    pub fn shift(self, game: &mut Destiny, purpose: Purpose, ticks: i32) -> i32 {
        if self == Self::Unseen {
            game.unseen[purpose as usize] += ticks;
            return ticks;
        }
        game.clocks
            .iter_mut()
            .find(|clock| self == Self::Open(clock.id))
            .map_or(0, |clock| clock.shift(ticks))
    }

    /// Does the same as [`Self::shift`], and tells the table.
    pub fn mark(self, turn: &mut Turn, purpose: Purpose, ticks: i32) -> i32 {
        let fitted = self.shift(&mut turn.game, purpose, ticks);
        if self == Self::Unseen {
            let ticks = count(ticks, "tick", "ticks");
            turn.tell(format!("The guide marked {ticks} of {} out of sight", purpose.word()));
        } else if let Some(clock) = self.clock(&turn.game).cloned() {
            turn.tell(clock.news("clock"));
            if fitted > 0 && clock.is_full() {
                clock.strike(turn);
            }
        }
        fitted
    }
}

/// The one of `clocks` that the form names. Drawing it again changes it.
pub fn named<'a>(clocks: &'a [Clock], args: &Args) -> Option<&'a Clock> {
    clocks.iter().find(|clock| same_name(&clock.name, &args.text(NAME)))
}

/// The fields that describe a clock, open or secret. Naming one of `clocks` fills them in from it.
pub fn shape_fields(clocks: &[Clock], args: &Args) -> [Field; 4] {
    let old = named(clocks, args);
    let names: Vec<String> = clocks.iter().map(|clock| clock.name.clone()).collect();
    [
        Field::name(NAME, "Name", "What a full clock means. An existing one is changed.")
            .subject()
            .ideas(&names),
        Field::number(SIZE, "Segments", 1..=LARGEST, "4 for a short task, 6 or 8 for a long one.")
            .default(old.map_or(4, |clock| clock.size))
            .stride(2),
        Field::flag(IS_SETBACK, "Setback clock", "Failing dice fill it, and not passing ones.")
            .defaults(old.filter(|clock| clock.purpose == Purpose::Setback).map(|_| "yes"))
            .hotkey('s'),
        Field::number(FILLED, "Filled", 0..=LARGEST, "Segments that are already marked.")
            .default(old.map_or(0, |clock| clock.filled))
            .hotkey('f'),
    ]
}

/// The clock that [`shape_fields`] describe, with its `old` id or else a new one.
pub fn shaped(turn: &mut Turn, old: Option<Id>, args: &Args) -> Ruled<Clock> {
    let size = args.need(SIZE)?;
    let filled = args.need(FILLED)?;
    Ok(Clock {
        id: old.unwrap_or_else(|| turn.new_id()),
        name: args.text(NAME),
        purpose: Purpose::of(args),
        size,
        filled: filled.min(size),
    })
}

/// Adds the clock to the open ones, or replaces the one that has its name.
pub fn put_on_table(turn: &mut Turn, clock: Clock) {
    turn.tell(clock.news(&format!("{} clock", clock.kind())));
    let place = turn.game.clocks.iter().position(|old| same_name(&old.name, &clock.name));
    if clock.is_full() && place.is_none_or(|place| !turn.game.clocks[place].is_full()) {
        clock.strike(turn);
    }
    match place {
        Some(place) => {
            turn.game.clocks[place] = Clock { id: turn.game.clocks[place].id, ..clock };
            turn.game.let_roll_stand();
        }
        None => turn.game.clocks.push(clock),
    }
}

fn draw_fields(state: &State, args: &Args) -> Vec<Field> {
    shape_fields(&state.game.clocks, args).into()
}

fn draw(turn: &mut Turn, args: &Args) -> Ruled {
    let clock = shaped(turn, None, args)?;
    put_on_table(turn, clock);
    Ok(())
}

pub fn choices<'a>(clocks: impl IntoIterator<Item = &'a Clock>) -> Vec<Choice<Id>> {
    clocks.into_iter().map(|clock| Choice::new(clock.id, &clock.name)).collect()
}

/// The open clocks, then the secret ones. A veiled state has only the former.
fn every_clock(state: &State) -> Vec<Choice<Id>> {
    let open = &state.game.clocks;
    let secret = secret_clocks::all(state).into_iter().map(|clock| {
        let has_twin = open.iter().any(|other| same_name(&other.name, &clock.name));
        Choice::new(clock.id, if has_twin { format!("{} (secret)", clock.name) } else { clock.name })
    });
    choices(open).into_iter().chain(secret).collect()
}

fn mark_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        Field::one(
            CLOCK,
            "Clock",
            every_clock(state),
            "Any clock. Secret ones are listed with the veil lifted.",
        )
        .subject(),
        Field::number(TICKS, "Ticks", -LARGEST..=LARGEST, "Below zero, it clears segments.")
            .subject()
            .default(1),
    ]
}

fn mark(turn: &mut Turn, args: &Args) -> Ruled {
    let (id, ticks) = (args.need(CLOCK)?, args.need(TICKS)?);
    if turn.secrets.game.clocks.contains_key(&id) {
        return secret_clocks::mark(turn, id, ticks);
    }
    // The purpose that is given here matters only to an unseen target.
    Target::Open(id).mark(turn, Purpose::Progress, ticks);
    turn.game.let_roll_stand();
    Ok(())
}

/// What the table can see and the guide can erase, each with the log's words for it.
fn erasable_in_sight(game: &Destiny) -> Vec<(Choice<Id>, String)> {
    let clocks =
        game.clocks.iter().map(|one| (one.id, one.name.clone(), format!("the clock “{}”", one.name)));
    let looming =
        game.looming.iter().map(|one| (one.id, one.text.clone(), format!("a future setback: {}", one.text)));
    let deferred = game.deferred.iter().map(|action| {
        (action.id, action.title(game), format!("the put-off roll from when {}", action.title(game)))
    });
    let assists = game.party().flat_map(|hero| game.assists_for(hero)).map(|one| {
        let words = format!("the assist by {} for {}", one.helper, game.name(one.helped));
        (one.id, format!("Assist by {}", one.label()), words)
    });
    let all = clocks.chain(looming).chain(deferred).chain(assists);
    all.map(|(id, label, words)| (Choice::new(id, label), words)).collect()
}

/// Secret clocks come last, so that they change the number of nothing else.
fn erasable(state: &State) -> Vec<Choice<Id>> {
    let secret = every_clock(state).into_iter().skip(state.game.clocks.len());
    erasable_in_sight(&state.game).into_iter().map(|(choice, _)| choice).chain(secret).collect()
}

fn erase_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![Field::one(WHAT, "What", erasable(state), "What no longer matters.").subject()]
}

fn erase(turn: &mut Turn, args: &Args) -> Ruled {
    let id = args.need(WHAT)?;
    let erased = erasable_in_sight(&turn.game).into_iter().find(|(choice, _)| choice.value == id);
    let Some((_, words)) = erased else { return secret_clocks::erase(turn, id) };
    turn.tell(format!("The guide erased {words}"));
    turn.game.clocks.retain(|clock| clock.id != id);
    turn.game.looming.retain(|one| one.id != id);
    turn.game.deferred.retain(|action| action.id != id);
    turn.game.remove_assist(id);
    turn.game.let_roll_stand();
    Ok(())
}
