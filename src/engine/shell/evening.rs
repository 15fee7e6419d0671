//! Opening and closing an evening, attendance and the play clock.

use super::minutes;
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::command::{Command, no_fields};
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::state::State;
use crate::engine::table::Evening;
use crate::engine::text::{duration, listed, sentence};
use crate::engine::turn::Turn;
use crate::engine::view::{Labelled, Preview, Row, Tone};

const TITLE: Arg<String> = Arg::new("title");
const ABSENT: Arg<Vec<Id>> = Arg::new("absent");
const TEXT: Arg<String> = Arg::new("text");
const MINUTES: Arg<i32> = Arg::new("minutes");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("evenings")
}

pub const OPEN: Spec =
    spec("evening open", "Open the evening", "Recaps, takes attendance and starts the clock.")
        .also("start begin session")
        .key('O')
        .frame(Frame::Screen)
        .checkpoint();
pub const CLOSE: Spec = spec("evening close", "Close the evening", "Sums up and stops the clock.")
    .also("end finish stop session")
    .key('O')
    .frame(Frame::Screen);
pub const PAUSE: Spec = spec("pause", "Pause the clock", "Stops or restarts the play clock.").key('P');

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let is_open = |state: &State<G>| state.table.evening.is_some();
    vec![
        Command::new(OPEN, open_fields, open).preview(recap).offered(|state| state.table.evening.is_none()),
        Command::new(CLOSE, close_fields, close).preview(recap).offered(is_open),
        Command::new(spec("absent", "Attendance", "Says who is away from the table."), absent_fields, attend),
        Command::new(PAUSE, no_fields, pause).offered(is_open),
        Command::new(
            spec("clock", "Correct the time played", "Adds or removes minutes of play."),
            clock_fields,
            correct,
        )
        .offered(is_open),
    ]
}

fn absent_field<G: Game>(state: &State<G>) -> Field {
    let help = "Whose players are away. The rest are present.";
    Field::many(ABSENT, "Absent", state.game.cast(), help)
}

fn open_fields<G: Game>(state: &State<G>, _: &Args) -> Vec<Field> {
    let title = Field::name(TITLE, "Title", "Heads its chapter of the chronicle.");
    vec![title.subject().required(false), absent_field(state)]
}

fn open<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    if turn.table.evening.is_some() {
        return Err(Refusal::input("An evening is already open. Close it first with evening close."));
    }
    let table = &mut turn.table;
    table.evenings += 1;
    table.evening = Some(Evening { began: table.played, paused: false });
    table.highlights.clear();
    let heading = match args.text(TITLE).as_str() {
        "" => format!("Evening {}", table.evenings),
        title => format!("Evening {}: {title}", table.evenings),
    };
    turn.write(false, EntryKind::Evening, heading);
    attend(turn, args)
}

fn close_fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![Field::text(TEXT, "Last words", "Where the story rests until next time.")]
}

fn not_open() -> Refusal {
    Refusal::input("No evening is open. Open one with evening open.")
}

fn close<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let played = duration(turn.table.tonight());
    turn.table.evening.take().ok_or_else(not_open)?;
    super::pages::unload(turn);
    turn.table.cut_to(None);
    turn.table.absent.clear();
    turn.tell(format!("Evening {} closes after {played} of play", turn.table.evenings));
    turn.quote(&args.text(TEXT));
    for Labelled { label, text } in G::standing(&turn.veiled()) {
        turn.tell(format!("{label}: {}", sentence(&text)));
    }
    Ok(())
}

fn recap<G: Game>(state: &State<G>, _: &Args) -> Option<Preview> {
    let heading = match state.table.evening {
        Some(_) => "This evening",
        None if state.table.evenings == 0 => "So far",
        None => "Last time",
    };
    let mut rows = Vec::new();
    if !state.table.highlights.is_empty() {
        rows.push(Row::Heading(heading.to_owned()));
        rows.extend(state.table.highlights.iter().map(|highlight| Tone::Plain.item("·", highlight)));
    }
    for Labelled { label, text } in G::standing(state) {
        rows.extend([Row::Heading(label), Tone::Plain.row(sentence(&text))]);
    }
    Some(Preview::of(rows))
}

fn absent_fields<G: Game>(state: &State<G>, _: &Args) -> Vec<Field> {
    let now = Some(joined(&state.table.absent)).filter(|ids| !ids.is_empty());
    vec![absent_field(state).subject().required(false).suggest(now)]
}

fn attend<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let absent = args.list(ABSENT);
    let names: Vec<String> =
        turn.game.cast().into_iter().filter(|c| absent.contains(&c.value)).map(|c| c.label).collect();
    turn.table.absent = absent;
    turn.tell(if names.is_empty() {
        "Everyone is here".to_owned()
    } else {
        format!("Away: {}", listed(names, "and"))
    });
    Ok(())
}

fn pause<G: Game>(turn: &mut Turn<G>, _: &Args) -> Ruled {
    let evening = turn.table.evening.as_mut().ok_or_else(not_open)?;
    evening.paused = !evening.paused;
    let news = if evening.paused { "The clock stops" } else { "The clock runs again" };
    turn.tell(news);
    Ok(())
}

fn clock_fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    let help = "Minutes or hours to add or take off, as in +30, -45 or 3h30.";
    vec![Field::written(MINUTES, "Minutes", &minutes::NUMERALS, help).subject()]
}

fn correct<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let began = turn.table.evening.as_ref().ok_or_else(not_open)?.began;
    turn.table.played = (turn.table.played + args.need(MINUTES)? * 60).max(began);
    Ok(())
}
