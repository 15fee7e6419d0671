//! Opening and closing an evening, attendance and the play clock.

use super::{minutes, recap};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::command::{Command, no_fields};
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::highlights::{Highlight, Weight};
use crate::engine::id::Id;
use crate::engine::prose;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::state::State;
use crate::engine::table::Evening;
use crate::engine::text::{duration, listed, sentence};
use crate::engine::turn::Turn;
use crate::engine::view::{Labelled, Preview, Row, Tone};

const TITLE: Arg<String> = Arg::new("title");
const ABSENT: Arg<Vec<Id>> = Arg::new("absent");
const RECAP: Arg<String> = Arg::new("recap");
const TEXT: Arg<String> = Arg::new("text");
const MINUTES: Arg<i32> = Arg::new("minutes");

const UNSTAGED: &str = "Not for the players' screen:";
const ALL_HERE: &str = "Everyone is here.";
const AWAY: &str = "Away: ";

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
pub const ATTEND: Spec = spec("absent", "Attendance", "Says who is away from the table.");
pub const PAUSE: Spec = spec("pause", "Pause the clock", "Stops or restarts the play clock.").key('P');

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let is_open = |state: &State<G>| state.table.evening.is_some();
    vec![
        Command::new(OPEN, open_fields, open).preview(summary).offered(|state| state.table.evening.is_none()),
        Command::new(CLOSE, close_fields, close).preview(summary).offered(is_open),
        Command::new(ATTEND, absent_fields, attend),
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
    let is_later = state.table.evenings > 0;
    let written = if is_later { recap::written(state, "Last time") } else { String::new() };
    let help = "What the players read as the evening opens. Empty, there is none.";
    let recap = Field::text(RECAP, "Recap", help).shown(!written.is_empty()).default(written);
    vec![title.subject().required(false), absent_field(state), recap]
}

fn open<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    if turn.table.evening.is_some() {
        return Err(Refusal::input("An evening is already open. Close it first with evening close."));
    }
    let table = &mut turn.table;
    table.evenings += 1;
    table.evening = Some(Evening { began: table.played, paused: false });
    let heading = match args.text(TITLE).as_str() {
        "" => format!("Evening {}", table.evenings),
        title => format!("Evening {}: {title}", table.evenings),
    };
    turn.write(false, EntryKind::Evening, heading);
    take_attendance(turn, args, prose::for_players(&args.text(RECAP)));
    turn.table.highlights.clear();
    turn.table.memory.evening.clear();
    Ok(())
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
    turn.table.screen.spotlight = None;
    if let Some(words) = args.get(TEXT) {
        let last_words = Highlight::new(Weight::LastWords, &words, turn.entry_number());
        turn.table.remember(last_words);
    }
    turn.table.absent.clear();
    turn.tell(format!("Evening {} closes after {played} of play", turn.table.evenings));
    turn.quote(&args.text(TEXT));
    for Labelled { label, text } in G::standing(&turn.veiled()) {
        turn.tell(format!("{label}: {}", sentence(&text)));
    }
    Ok(())
}

/// The recap as the players will read it, and then what else stands open for the GM. Each says who will see it.
fn summary<G: Game>(state: &State<G>, args: &Args) -> Option<Preview> {
    let (recap, remark) = match state.table.evening {
        Some(_) => (recap::written(state, "This evening"), Some("The next evening opens with this recap:")),
        None if state.table.evenings == 0 => (recap::written(state, "So far"), Some(UNSTAGED)),
        None => (args.text(RECAP), None),
    };
    let said = remark.filter(|_| !recap.is_empty());
    let mut rows: Vec<Row> =
        said.map(|words| Tone::Dim.row(words)).into_iter().chain(prose::row(&recap)).collect();
    let mut warning = (said != Some(UNSTAGED)).then(|| Tone::Dim.row(UNSTAGED));
    let told = G::loose_ends(state);
    for Labelled { label, text } in G::standing(state) {
        if told.iter().all(|end| end.label != label) {
            rows.extend((!rows.is_empty()).then_some(Row::Gap));
            rows.extend(warning.take());
            rows.extend([Row::Heading(label), Tone::Plain.row(sentence(&text))]);
        }
    }
    Some(Preview::of(rows))
}

fn absent_fields<G: Game>(state: &State<G>, _: &Args) -> Vec<Field> {
    let now = Some(joined(&state.table.absent)).filter(|ids| !ids.is_empty());
    vec![absent_field(state).subject().required(false).suggest(now)]
}

fn attend<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    take_attendance(turn, args, String::new());
    Ok(())
}

/// Whether the sentence is the one that says who is at the table.
pub fn is_attendance(sentence: &str) -> bool {
    sentence == ALL_HERE || sentence.starts_with(AWAY)
}

/// Says who is away, and reads out the `recap` and whatever those who are back have missed.
fn take_attendance<G: Game>(turn: &mut Turn<G>, args: &Args, recap: String) {
    let absent = args.list(ABSENT);
    let names: Vec<String> =
        turn.game.cast().into_iter().filter(|c| absent.contains(&c.value)).map(|c| c.label).collect();
    turn.table.absent = absent;
    turn.tell(if names.is_empty() { ALL_HERE.to_owned() } else { format!("{AWAY}{}", listed(names, "and")) });
    let missed = recap::catch_up(turn, &recap);
    if !missed.is_empty() {
        turn.table.screen.spotlight = None;
    }
    let parts: Vec<String> = [recap].into_iter().chain(missed).filter(|part| !part.is_empty()).collect();
    if let Some(entry) = &mut turn.outcome.public {
        prose::read_out(entry, &parts.join("\n\n"), false);
    }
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
