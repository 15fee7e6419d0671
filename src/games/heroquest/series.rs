//! What the table agrees about the series before play.

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::{Commands, State, Turn, cycle, genre, sheet};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::Ruled;
use crate::engine::spec::{Frame, Spec};
use crate::engine::view::{Labelled, Panel, Row, Tone};

const GENRE: Arg<String> = Arg::new("genre");
const SETTING: Arg<String> = Arg::new("setting");
const MODE: Arg<String> = Arg::new("mode");
const PREMISE: Arg<String> = Arg::new("premise");
const COMMUNITY: Arg<String> = Arg::new("community");

pub const SERIES: Spec =
    Spec::new("series", "Set up the series", "Records the genre, setting, mode and premise.")
        .topic("series")
        .frame(Frame::Sheet);

pub fn commands() -> Commands {
    vec![Command::new(SERIES, |state, _| state.game.series.fields(), describe)]
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Series {
    genre: String,
    setting: String,
    mode: String,
    premise: String,
    /// Every hero belongs to it for free.
    pub community: String,
}

impl Series {
    fn of(args: &Args) -> Self {
        Self {
            genre: args.text(GENRE),
            setting: args.text(SETTING),
            mode: args.text(MODE),
            premise: args.text(PREMISE),
            community: args.text(COMMUNITY),
        }
    }

    fn fields(&self) -> Vec<Field> {
        vec![
            Field::text(GENRE, "Genre", "A few words that the players will recognise.").default(&self.genre),
            Field::text(SETTING, "Setting", "Where the story takes place.").default(&self.setting),
            Field::text(MODE, "Mode", "Epic, procedural, picaresque, chronicle, gritty, parody or satire.")
                .default(&self.mode),
            Field::text(PREMISE, "Premise", "Who the heroes are, and what they do together.")
                .default(&self.premise),
            Field::name(COMMUNITY, "Community", "One that each new hero belongs to, for free.")
                .default(&self.community),
        ]
    }

    /// The parts that have been filled in, under the labels of their fields.
    fn agreed(&self) -> impl Iterator<Item = Labelled> {
        self.fields().into_iter().filter_map(|field| Some(Labelled::new(field.label, field.default.first()?)))
    }
}

fn describe(turn: &mut Turn, args: &Args) -> Ruled {
    turn.tell("The table agrees on the series");
    let series = Series::of(args);
    for Labelled { label, text } in series.agreed() {
        turn.tell(format!("{label}: {text}"));
    }
    turn.game.series = series;
    Ok(())
}

pub fn panel(state: &State) -> Panel {
    let game = &state.game;
    let mut rows: Vec<Row> =
        game.series.agreed().map(|part| Tone::Plain.item(part.label, part.text)).collect();
    rows.extend(
        game.options
            .differences(&Options::default())
            .into_iter()
            .map(|option| Tone::Dim.item("Option", option)),
    );
    rows.extend(game.ventures.iter().map(|venture| Tone::Plain.item(&venture.name, venture.word())));
    if !game.heroes.is_empty() {
        rows.extend(cycle::full(game));
    }
    rows.extend(sheet::supporting_rows(state));
    rows.extend(game.packs.iter().flat_map(|pack| {
        [Row::Gap, Row::Heading(pack.name.clone())].into_iter().chain(genre::summary(pack))
    }));
    Panel { title: "The series".to_owned(), rows }
}
