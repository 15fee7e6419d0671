//! What a game gives the shell to show. The dashboard, the players' screen, `show` and the exports all
//! draw these, so they agree, and none of them knows a game.
//!
//! They assume no terminal. Their texts name no keys and hold no spaces for layout, and clocks and maps are data.

mod map;

use serde::{Deserialize, Serialize};

pub use self::map::{
    Atlas, Geography, Grid, Kingdom, Legend, Map, Marker, Piece, Place, Point, Region, Square, Terrain,
};
use super::arg::{Arg, Word};
use super::call::Call;
use super::entry::Entry;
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
    /// The colour of the player in this seat, counted from 0.
    Player(u8),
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
    /// Short items side by side, each of which is kept whole.
    List(Vec<Span>),
    CentredList(Vec<Span>),
    /// A bar that is filled to a `share` from 0 to 1. The first of the `figures` is what it stands for.
    Meter {
        label: String,
        share: f64,
        figures: Vec<Span>,
    },
    Clock(Clock),
    /// A page's text that is to be drawn as Markdown.
    Markdown(String),
    /// One of the slot's pictures, by its name there. A screen of text only mentions it.
    Picture(String),
    Gap,
}

impl Row {
    pub fn meter(label: impl Into<String>, share: f64, figure: Span) -> Self {
        Self::Meter { label: label.into(), share, figures: vec![figure] }
    }
}

/// A dial of segments that fill up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub name: Span,
    pub size: i32,
    pub filled: i32,
    /// The tone of the filled segments.
    pub tone: Tone,
    /// What kind of clock it is, in a word or two.
    pub note: String,
}

/// A value with what it is called, such as "Arain's virtue" and "3".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labelled {
    pub label: String,
    pub text: String,
}

impl Labelled {
    pub fn new(label: impl Into<String>, text: impl ToString) -> Self {
        Self { label: label.into(), text: text.to_string() }
    }
}

/// The texts of `spans`, with `between` between them.
pub fn plain_list(spans: &[Span], between: &str) -> String {
    spans.iter().map(|span| span.text.as_str()).collect::<Vec<_>>().join(between)
}

pub fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    pub title: String,
    pub rows: Vec<Row>,
}

/// The sign of the best among those that a [`Board::glance`] compares.
pub const BEST: &str = "▲";

/// One character of the party.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// What the player needs in order to speak up, the most needed row first. The players' screen shows as many
    /// of each member's rows as its room allows. The points are not repeated here: they are the `figures`.
    pub assets: Vec<Row>,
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

/// Something of the game's own that the GM has prepared, such as a hidden relic. The notebook lists it with its pages.
#[derive(Clone, Debug)]
pub struct Note {
    /// What it is, in a word or two.
    pub kind: String,
    pub panel: Panel,
    /// What can be done with it. Each opens its form.
    pub uses: Vec<Due>,
}

/// A picture that stands for a set piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emblem {
    Cup,
    /// The game is won.
    Crown,
}

/// A set piece that takes over the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stage {
    pub emblem: Option<Emblem>,
    pub map: Option<Map>,
    pub panel: Panel,
    /// What the marks on the board's offers mean, for a screen that has no room for the rows of the panel that say so.
    pub footnotes: Vec<Row>,
    /// Advice for the GM, which is no part of the panel until [`Self::advised`] adds it.
    pub advice: Vec<Row>,
}

impl Stage {
    /// The same stage with its advice at the foot of its panel.
    pub fn advised(mut self) -> Self {
        self.panel.rows.append(&mut self.advice);
        self
    }

    /// Whether it closes a game, and so is given most of the screen.
    pub fn is_closing(&self) -> bool {
        self.emblem == Some(Emblem::Crown)
    }

    /// The same stage with another route on its atlas.
    pub fn with_route(&self, route: &[usize]) -> Self {
        let map = self.atlas().map(|atlas| Map::Atlas(Atlas { route: route.to_vec(), ..atlas.clone() }));
        Self { map: map.or_else(|| self.map.clone()), ..self.clone() }
    }

    pub fn grid(&self) -> Option<&Grid> {
        match &self.map {
            Some(Map::Grid(grid)) => Some(grid),
            _ => None,
        }
    }

    pub fn atlas(&self) -> Option<&Atlas> {
        match &self.map {
            Some(Map::Atlas(atlas)) => Some(atlas),
            _ => None,
        }
    }
}

/// Who has the floor after a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Narrator {
    /// The number of the roll's entry.
    pub entry: u32,
    /// Such as "Emily narrates".
    pub words: String,
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub party_title: String,
    pub builder_title: String,
    pub columns: Vec<String>,
    pub members: Vec<Member>,
    /// Shown under the party.
    pub progress: Vec<Row>,
    /// Advice for the GM, shown under that in whatever room the party leaves.
    pub advice: Vec<Row>,
    /// Who is good at what, for a dashboard with room to spare. The rows before the first heading compare the members.
    /// Each heading then opens one member's rows, the most needed first.
    pub glance: Panel,
    /// What the table has agreed about the campaign.
    pub premise: Panel,
    pub stage: Option<Stage>,
    pub dues: Vec<Due>,
    /// Whose turn it is. The dashboard turns to that sheet.
    pub acting: Option<Id>,
    pub narrator: Option<Narrator>,
    /// What could still change the last roll, or answer a pressing question, for the players' screen.
    pub offers: Vec<String>,
    /// The name of the number that the chronicle charts.
    pub charted: String,
    /// Where one person plays alone, their look at their own secrets. The dashboard keeps its preview in sight, and
    /// draws no curtain.
    pub open_sheet: Option<Call>,
}

impl Board {
    /// The board with the stage's advice in its panel, or else with no advice anywhere.
    pub fn with_advice(mut self, is_shown: bool) -> Self {
        if !is_shown {
            self.advice.clear();
            self.stage.iter_mut().for_each(|stage| stage.advice.clear());
        }
        Self { stage: self.stage.map(Stage::advised), ..self }
    }

    pub fn party(&self) -> Party {
        Party {
            title: self.party_title.clone(),
            columns: self.columns.clone(),
            members: self.members.clone(),
            progress: self.progress.clone(),
            advice: self.advice.clone(),
        }
    }

    /// Who has the floor after this roll.
    pub fn narrator_of(&self, entry: &Entry) -> Option<&str> {
        let narrator =
            self.narrator.as_ref().filter(|narrator| narrator.entry == entry.number && !entry.secret);
        narrator.map(|narrator| narrator.words.as_str())
    }
}

/// The part of a [`Board`] that makes the roster.
#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    pub title: String,
    pub columns: Vec<String>,
    pub members: Vec<Member>,
    pub progress: Vec<Row>,
    pub advice: Vec<Row>,
}

/// What a command would do, shown while its form is filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// What to roll, in a few words.
    pub ask: String,
    /// What each of a group rolls, if the `ask` is put to several.
    #[serde(default)]
    pub rollers: Vec<String>,
    /// The working behind it.
    pub rows: Vec<Row>,
    pub odds: Vec<Row>,
    /// Longer odds, which scroll with the working and are hidden with the odds.
    pub tables: Vec<Row>,
    /// Advice for the GM, which is no part of the odds or the tables until [`Self::advised`] adds it.
    #[serde(skip)]
    pub counsel: Counsel,
    /// Words that one key puts into the form, such as the planner's advice.
    #[serde(skip)]
    pub advice: Vec<Advice>,
    /// The way that the stage's atlas shows in place of its own, as indices of its places.
    #[serde(skip)]
    pub route: Option<Vec<usize>>,
}

/// The rows of a preview that say what would be best, and not what would happen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counsel {
    pub odds: Vec<Row>,
    pub tables: Vec<Row>,
}

/// A word that a preview proposes for one of its form's fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub key: &'static str,
    pub word: String,
}

impl Advice {
    pub fn new<T>(arg: Arg<T>, value: impl Word<T>) -> Self {
        Self { key: arg.key(), word: value.word() }
    }
}

impl Preview {
    pub fn of(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// The same preview with its counsel among its odds and tables.
    pub fn advised(mut self) -> Self {
        self.odds.append(&mut self.counsel.odds);
        self.tables.append(&mut self.counsel.tables);
        self
    }
}
