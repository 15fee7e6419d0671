//! What a game gives the shell to show. The dashboard, the players' screen, `show` and the exports all
//! draw these, so they agree, and none of them knows a game.

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::id::Id;

/// Emphasis only: the words must carry the meaning without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Dim,
    Strong,
    Accent,
    Good,
    Bad,
    Secret,
}

impl Tone {
    pub fn span(self, text: impl ToString) -> Span {
        Span { text: text.to_string(), tone: self }
    }

    pub fn row(self, text: impl ToString) -> Row {
        Row::Text(vec![self.span(text)])
    }

    pub fn item(self, label: impl Into<String>, text: impl ToString) -> Row {
        Row::Item(label.into(), vec![self.span(text)])
    }

    pub fn centred(self, text: impl ToString) -> Row {
        Row::Centred(vec![self.span(text)])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Row {
    Text(Vec<Span>),
    Centred(Vec<Span>),
    Heading(String),
    /// A label, and text that hangs beside it.
    Item(String, Vec<Span>),
    /// Column headings, and cells.
    Table(Vec<(String, Align)>, Vec<Vec<Span>>),
    /// A label, a bar filled to a share from 0 to 1, and the figure that it stands for.
    Meter(String, f64, Span),
    Gap,
}

pub fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    pub title: String,
    pub rows: Vec<Row>,
}

/// One character of the party.
#[derive(Clone, Debug, Default)]
pub struct Member {
    pub id: Id,
    /// The key that shows the sheet. A character who has left play has none.
    pub number: Option<u32>,
    pub name: String,
    /// A sign after the name.
    pub badge: &'static str,
    /// One for each of the board's columns.
    pub figures: Vec<i32>,
    pub conditions: Vec<Span>,
    pub sheet: Panel,
}

/// Something that the table should not forget, and the command that deals with it.
#[derive(Clone, Debug)]
pub struct Due {
    pub text: Span,
    pub call: Call,
    /// The next step of a procedure: its form opens by itself, and the players' screen shows it.
    pub pressing: bool,
}

impl Due {
    pub fn new(text: impl ToString, call: Call) -> Self {
        Self { text: Tone::Plain.span(text), call, pressing: false }
    }

    pub fn pressing(text: impl ToString, call: Call) -> Self {
        Self { text: Tone::Strong.span(text), call, pressing: true }
    }

    pub fn secret(text: impl ToString, call: Call) -> Self {
        Self { text: Tone::Secret.span(text), call, pressing: false }
    }
}

/// A set piece that takes over the screen.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// Lines of one width, drawn beside or above the panel when there is room.
    pub emblem: &'static [&'static str],
    /// One board in several sizes, the largest first. The first that fits is drawn above the panel.
    pub maps: Vec<Map>,
    pub panel: Panel,
}

/// Lines of one width, which are never wrapped.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub lines: Vec<Vec<Span>>,
    /// The topmost last.
    pub spots: Vec<Spot>,
}

/// A part of a map that can be clicked.
#[derive(Clone, Debug)]
pub struct Spot {
    pub column: usize,
    pub row: usize,
    pub width: usize,
    pub height: usize,
    /// Values of choices. A click picks the first that the builder's focused field offers.
    pub words: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    /// The titles of the party pane and the builder pane.
    pub titles: (String, String),
    pub columns: Vec<String>,
    pub members: Vec<Member>,
    /// Shown under the party.
    pub progress: Vec<Row>,
    /// What the table has agreed about the campaign.
    pub premise: Panel,
    pub stage: Option<Stage>,
    pub dues: Vec<Due>,
    /// Whose turn it is. The dashboard turns to that sheet.
    pub acting: Option<Id>,
    /// The entry of the last roll, and who has the floor after it: "Emily narrates".
    pub narrator: Option<(u32, String)>,
    /// What could still change the last roll, or answer a pressing question, for the players' screen.
    pub offers: Vec<String>,
    /// The name of the number that the chronicle charts.
    pub charted: String,
}

/// What a command would do, shown while its form is filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// What to roll, in a few words.
    pub ask: String,
    /// The working behind it.
    pub rows: Vec<Row>,
    pub odds: Vec<Row>,
    /// Longer odds, which scroll with the working and are hidden with the odds.
    pub tables: Vec<Row>,
    /// Words that one key puts into the form, such as the planner's advice.
    #[serde(skip)]
    pub advice: Vec<(&'static str, String)>,
}

impl Preview {
    pub fn of(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }
}
