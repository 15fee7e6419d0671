//! The public facts of a table, whatever its game.

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::highlights::{self, Highlight, Memory, Weight};
use super::id::Id;
use super::notebook::{Notebook, Page};

/// Seconds on the play clock: over thirty years of play.
pub const LONGEST_PLAY: i32 = 1_000_000_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub evenings: i32,
    pub evening: Option<Evening>,
    /// Seconds of play in the whole campaign.
    pub played: i32,
    /// Goes up whenever a scene ends, so that rules can tell one scene from the next.
    pub scenes: i32,
    pub scene: Option<String>,
    pub absent: Vec<Id>,
    /// The turning points that Seneschal 0.1.0 kept of the present or last evening. No rule adds to them.
    pub highlights: Vec<String>,
    #[serde(default)]
    pub memory: Memory,
    /// Notebook pages that the players have been shown, in that order.
    pub known: Vec<(Id, Page)>,
    /// A prepared command that has been loaded. Its words are the defaults of the next one like it.
    pub staged: Option<Call>,
    pub screen: Screen,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evening {
    /// The play clock when it opened.
    pub began: i32,
    pub paused: bool,
}

/// What the GM has set the players' screen to show.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    pub spotlight: Option<Id>,
    pub hide_odds: bool,
    pub blank: bool,
    /// Advice that is meant for the GM is shown too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub show_advice: bool,
}

impl Screen {
    /// Advice gives the odds away, so it is hidden with them.
    pub fn is_advising(&self) -> bool {
        self.show_advice && !self.hide_odds
    }
}

impl std::fmt::Display for Screen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shows = match (self.blank, self.spotlight, self.hide_odds) {
            (true, ..) => "is blank",
            (_, Some(_), _) => "shows the spotlight, until play moves on",
            (.., true) => "shows play, without the odds",
            _ if self.show_advice => "shows play, with the odds and the GM's advice",
            _ => "shows play, with the odds",
        };
        write!(f, "The players' screen {shows}.")
    }
}

impl Table {
    /// The known pages, then those hidden in the `notebook`.
    pub fn pages<'a>(&'a self, notebook: &'a Notebook) -> impl Iterator<Item = (Id, &'a Page)> {
        let known = self.known.iter().map(|(id, page)| (*id, page));
        known.chain(notebook.hidden.iter().map(|(id, page)| (*id, page)))
    }

    pub fn is_running(&self) -> bool {
        self.evening.as_ref().is_some_and(|evening| !evening.paused)
    }

    pub fn tick(&mut self, seconds: u32) {
        if self.is_running() {
            self.played = self.played.saturating_add_unsigned(seconds).min(LONGEST_PLAY);
        }
    }

    /// Seconds of play this evening.
    pub fn tonight(&self) -> i64 {
        self.evening.as_ref().map_or(0, |evening| (self.played - evening.began).into())
    }

    pub fn is_present(&self, id: Id) -> bool {
        !self.absent.contains(&id)
    }

    /// What mattered in the present or last evening, in order.
    pub fn story(&self) -> Vec<Highlight> {
        let older = self.highlights.iter().map(|text| {
            Highlight::new(if text.starts_with("Scene: ") { Weight::Scene } else { Weight::Notable }, text, 0)
        });
        let mut story = Vec::new();
        older.chain(self.memory.evening.iter().cloned()).for_each(|one| highlights::add(&mut story, one));
        story
    }

    pub fn remember(&mut self, highlight: Highlight) {
        self.memory.keep(highlight, &self.absent);
    }

    pub fn cut_to(&mut self, scene: Option<String>) {
        self.scenes += 1;
        self.scene = scene;
    }
}
