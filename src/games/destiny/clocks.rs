//! Progress and setback clocks, open and secret.

use serde::{Deserialize, Serialize};

use super::{Commands, Destiny, State, Turn};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::id::Id;
use crate::engine::limits::{PARTY, POINTS, at_most, within};
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{count, same_name};

const LARGEST: i32 = 24;
/// The word for whichever secret clock the guide is following.
pub const UNSEEN: &str = "unseen";

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("clocks");
    let draw = spec("draw", "Draw a clock", "Puts a progress or setback clock on the table, or changes one.")
        .also("new add");
    let mark = spec("mark", "Mark a clock", "Fills or clears segments by hand.");
    let erase = spec("erase", "Erase", "Removes a clock, a future setback or a put-off roll.");
    let hide =
        spec("secret-clock", "Secret clock", "Draws, changes or erases a clock that players do not see.");
    let reveal = spec("reveal", "Reveal a clock", "Puts a secret clock on the table.");
    vec![
        Command::new(
            draw.hint('k', "clock"),
            |state, args| shape_fields(&state.game.clocks, args),
            draw_open,
        ),
        Command::new(mark.key('m'), mark_fields, mark_by_hand).offered(|state| !state.game.clocks.is_empty()),
        Command::new(erase.key('E'), erase_fields, erase_one)
            .offered(|state| !erasable(&state.game).is_empty()),
        Command::new(hide.key('K').gm_only(), secret_fields, draw_secret),
        Command::new(reveal.gm_only(), reveal_fields, reveal_one)
            .offered(|state| !state.secrets.game.clocks.is_empty()),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Progress,
    Setback,
}

const PURPOSES: [&str; 2] = ["progress", "setback"];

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
        PURPOSES[self.purpose as usize]
    }

    pub fn reading(&self) -> String {
        format!("{}/{}", self.filled, self.size)
    }

    fn news(&self) -> String {
        let meaning = ["the goal is reached", "the trouble comes"][self.purpose as usize];
        let full = if self.is_full() { format!(", and full: {meaning}") } else { String::new() };
        format!("“{}” is at {}{full}", self.name, self.reading())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hidden {
    clock: Clock,
    /// It takes the ticks marked out of sight since their total was this.
    follows: Option<i32>,
}

impl Hidden {
    fn now(&self, game: &Destiny) -> Clock {
        let ticks = self.follows.map_or(0, |since| game.unseen[self.clock.purpose as usize] - since);
        Clock { filled: (self.clock.filled + ticks).clamp(0, self.clock.size), ..self.clock.clone() }
    }
}

/// Each secret clock as it stands, and whether it takes the ticks marked out of sight.
pub fn secret(state: &State) -> impl Iterator<Item = (Clock, bool)> {
    state.secrets.game.clocks.values().map(|hidden| (hidden.now(&state.game), hidden.follows.is_some()))
}

/// The last roll's ticks out of sight, if no secret clock is known to have taken them.
pub fn untaken(state: &State) -> Option<(Purpose, i32)> {
    let (last, is_taken) = (state.game.open_roll()?, |purpose| {
        secret(state).any(|(clock, follows)| follows && clock.purpose == purpose)
    });
    let ticks = |purpose| (purpose, last.throws().map(|throw| throw.unseen(purpose)).sum());
    [Purpose::Setback, Purpose::Progress]
        .map(ticks)
        .into_iter()
        .find(|(purpose, ticks)| *ticks > 0 && !is_taken(*purpose))
}

pub fn check(state: &State) -> Result<(), String> {
    let (game, hidden) = (&state.game, &state.secrets.game.clocks);
    at_most(game.clocks.len(), PARTY, "clocks")?;
    at_most(hidden.len(), PARTY, "secret clocks")?;
    for total in game.unseen.into_iter().chain(hidden.values().filter_map(|one| one.follows)) {
        within(total, -POINTS..=POINTS, || "a total of ticks marked out of sight".to_owned())?;
    }
    game.clocks.iter().chain(hidden.values().map(|one| &one.clock)).try_for_each(|clock| {
        within(clock.size, 1..=LARGEST, || format!("the size of {}", clock.name))?;
        within(clock.filled, 0..=clock.size, || format!("the fill of {}", clock.name))
    })
}

/// The clock that an action's dice mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Open(Id),
    Unseen,
}

pub fn targets(game: &Destiny, purpose: Purpose) -> Vec<Choice> {
    let open = game.clocks.iter().filter(|clock| clock.purpose == purpose && !clock.is_full());
    open.map(|clock| Choice::new(clock.id, &clock.name)).chain(Choice::words(&[UNSEEN])).collect()
}

impl Target {
    pub fn read(args: &Args, key: &str) -> Option<Self> {
        args.get(key).map(Self::Open).or((args.text(key) == UNSEEN).then_some(Self::Unseen))
    }

    fn clock(self, game: &Destiny) -> Option<&Clock> {
        game.clocks.iter().find(|clock| self == Self::Open(clock.id))
    }

    pub fn name(self, game: &Destiny, purpose: Purpose) -> String {
        let how = if self == Self::Unseen { UNSEEN } else { "erased" };
        self.clock(game)
            .map_or(format!("{how} {}", PURPOSES[purpose as usize]), |clock| format!("“{}”", clock.name))
    }

    /// Returns the ticks that fitted.
    pub fn shift(self, game: &mut Destiny, purpose: Purpose, ticks: i32) -> i32 {
        if self == Self::Unseen {
            game.unseen[purpose as usize] += ticks;
            return ticks;
        }
        game.clocks.iter_mut().find(|clock| self == Self::Open(clock.id)).map_or(0, |clock| {
            let before = clock.filled;
            clock.filled = (before + ticks).clamp(0, clock.size);
            clock.filled - before
        })
    }

    /// Shifts, and tells the table.
    pub fn mark(self, turn: &mut Turn, purpose: Purpose, ticks: i32) -> i32 {
        let fitted = self.shift(&mut turn.game, purpose, ticks);
        let out_of_sight = format!(
            "The guide marks {} of {} out of sight",
            count(ticks, "tick", "ticks"),
            PURPOSES[purpose as usize]
        );
        let news = self.clock(&turn.game).map(Clock::news).or((self == Self::Unseen).then_some(out_of_sight));
        news.into_iter().for_each(|news| turn.tell(news));
        fitted
    }
}

fn named<'a>(clocks: &'a [Clock], args: &Args) -> Option<&'a Clock> {
    clocks.iter().find(|clock| same_name(&clock.name, &args.text("name")))
}

fn shape_fields(clocks: &[Clock], args: &Args) -> Vec<Field> {
    let (old, names) =
        (named(clocks, args), clocks.iter().map(|clock| clock.name.clone()).collect::<Vec<_>>());
    vec![
        Field::new("name", "Name", Kind::Name, "What a full clock means. An existing one is changed.")
            .subject()
            .ideas(&names),
        Field::new(
            "size",
            "Segments",
            Kind::Number(1, LARGEST),
            "4 for a short task, 6 or 8 for a long one.",
        )
        .default(old.map_or(4, |clock| clock.size))
        .stride(2),
        Field::new("setback", "Setback clock", Kind::Flag, "Failing dice fill it, and not passing ones.")
            .defaults(old.filter(|clock| clock.purpose == Purpose::Setback).map(|_| "yes"))
            .hotkey('s'),
        Field::new("filled", "Filled", Kind::Number(0, LARGEST), "Segments that are already marked.")
            .default(old.map_or(0, |clock| clock.filled))
            .hotkey('f'),
    ]
}

fn shaped(turn: &mut Turn, old: Option<Id>, args: &Args) -> Ruled<Clock> {
    let (size, filled): (i32, i32) = (args.need("size")?, args.need("filled")?);
    let purpose = if args.has("setback") { Purpose::Setback } else { Purpose::Progress };
    Ok(Clock {
        id: old.unwrap_or_else(|| turn.new_id()),
        name: args.text("name"),
        purpose,
        size,
        filled: filled.min(size),
    })
}

fn put_on_table(turn: &mut Turn, clock: Clock) {
    turn.tell(format!("A {} clock: {}", clock.kind(), clock.news()));
    match turn.game.clocks.iter().position(|old| same_name(&old.name, &clock.name)) {
        Some(place) => {
            turn.game.clocks[place] = Clock { id: turn.game.clocks[place].id, ..clock };
            turn.game.let_roll_stand();
        }
        None => turn.game.clocks.push(clock),
    }
}

fn draw_open(turn: &mut Turn, args: Args) -> Ruled {
    let clock = shaped(turn, None, &args)?;
    put_on_table(turn, clock);
    Ok(())
}

fn choices<'a>(clocks: impl IntoIterator<Item = &'a Clock>) -> Vec<Choice> {
    clocks.into_iter().map(|clock| Choice::new(clock.id, &clock.name)).collect()
}

fn mark_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        Field::new("clock", "Clock", Kind::One(choices(&state.game.clocks)), "A clock on the table.")
            .subject(),
        Field::new("ticks", "Ticks", Kind::Number(-LARGEST, LARGEST), "Below zero, it clears segments.")
            .subject()
            .default(1),
    ]
}

fn mark_by_hand(turn: &mut Turn, args: Args) -> Ruled {
    // An open clock knows its own purpose.
    Target::Open(args.need("clock")?).mark(turn, Purpose::Progress, args.need("ticks")?);
    turn.game.let_roll_stand();
    Ok(())
}

fn erasable(game: &Destiny) -> Vec<Choice> {
    let looming = game.looming.iter().map(|one| Choice::new(one.id, &one.text));
    let deferred = game.deferred.iter().map(|action| Choice::new(action.id, action.title(game)));
    choices(&game.clocks).into_iter().chain(looming).chain(deferred).collect()
}

fn erase_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![Field::new("what", "What", Kind::One(erasable(&state.game)), "What no longer matters.").subject()]
}

fn erase_one(turn: &mut Turn, args: Args) -> Ruled {
    let id: Id = args.need("what")?;
    let erased = erasable(&turn.game).into_iter().filter(|choice| choice.value == id.to_string());
    erased.for_each(|choice| turn.tell(format!("Erased: {}", choice.label)));
    turn.game.clocks.retain(|clock| clock.id != id);
    turn.game.looming.retain(|one| one.id != id);
    turn.game.deferred.retain(|action| action.id != id);
    turn.game.let_roll_stand();
    Ok(())
}

fn secret_clocks(state: &State) -> Vec<Clock> {
    secret(state).map(|(clock, _)| clock).collect()
}

fn secret_fields(state: &State, args: &Args) -> Vec<Field> {
    let clocks = secret_clocks(state);
    let old = secret(state).find(|(clock, _)| named(&clocks, args).is_some_and(|named| named.id == clock.id));
    let mut fields = shape_fields(&clocks, args);
    if let Some((purpose, ticks)) = untaken(state).filter(|_| old.is_none()) {
        for field in &mut fields {
            field.suggested = match field.key {
                "setback" => (purpose == Purpose::Setback).then(|| "yes".to_owned()),
                "filled" => Some(ticks.to_string()),
                _ => None,
            };
        }
    }
    fields.extend([
        Field::new(
            "follow",
            "Unseen ticks",
            Kind::Flag,
            "Actions that mark \"unseen\" fill it, and no other of its kind.",
        )
        .defaults(old.as_ref().is_none_or(|(_, follows)| *follows).then_some("yes"))
        .hotkey('t'),
        Field::new("erase", "Erase", Kind::Flag, "Removes it.").extra('x').shown(old.is_some()),
    ]);
    fields
}

fn draw_secret(turn: &mut Turn, args: Args) -> Ruled {
    let old = named(&secret_clocks(turn), &args).map(|clock| clock.id);
    let clock = shaped(turn, old, &args)?;
    if args.has("erase") {
        let erased = turn.secrets.game.clocks.remove(&clock.id);
        erased.ok_or_else(|| Refusal::input(format!("There is no secret clock called {}.", clock.name)))?;
        turn.confide(format!("The secret clock “{}” is erased", clock.name));
        return Ok(());
    }
    turn.confide(format!("A secret {} clock: {}", clock.kind(), clock.news()));
    let State { game, secrets, .. } = &mut turn.state;
    let follows = args.has("follow").then_some(game.unseen[clock.purpose as usize]);
    let rivals = secrets
        .game
        .clocks
        .values_mut()
        .filter(|other| follows.is_some() && other.clock.purpose == clock.purpose);
    rivals.for_each(|other| *other = Hidden { clock: other.now(game), follows: None });
    secrets.game.clocks.insert(clock.id, Hidden { clock, follows });
    Ok(())
}

fn reveal_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![Field::new("clock", "Clock", Kind::One(choices(&secret_clocks(state))), "A secret clock.").subject()]
}

fn reveal_one(turn: &mut Turn, args: Args) -> Ruled {
    let hidden = turn.secrets.game.clocks.remove(&args.need("clock")?);
    let clock = hidden.ok_or_else(|| Refusal::input("There is no such secret clock."))?.now(&turn.game);
    put_on_table(turn, clock);
    turn.game.let_roll_stand();
    Ok(())
}
