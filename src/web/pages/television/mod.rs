//! The television's page: what `watch` shows, for any browser.
//!
//! The page cannot know the size of its screen. `television.css` shares out the room, and `television.js` then sizes each
//! pane's type, and turns a long text to the GM's page. Without the script, a text is shown from its beginning.

use askama::Template;

use super::{emblems, maps, moment, qr, rows, story};
use crate::engine::about::About;
use crate::engine::entry::OccasionKind;
use crate::engine::staging::Moment;
use crate::engine::table_view::{Bookmark, Content, Play, TableView, is_board};
use crate::engine::view::{Emblem, Row, Span};
use crate::host::sharing::Edition;

/// The story stops at the entry that brings its HTML to this many bytes, which is more than any screen has room for.
const STORY: usize = 5000;

/// What has the stage: a moment, or a page in the spotlight.
struct Card<'a> {
    html: String,
    picture: Option<&'a str>,
    /// Its words are few enough to go under its picture.
    is_caption: bool,
    /// The kind of occasion that it is, which gives the frame its look.
    occasion: Option<OccasionKind>,
    bookmark: &'a Bookmark,
}

impl<'a> Card<'a> {
    fn new(html: String, picture: Option<&'a str>, bookmark: &'a Bookmark) -> Self {
        Self { is_caption: html.len() < 420, html, picture, occasion: None, bookmark }
    }

    fn of(content: &'a Content) -> Option<Self> {
        match content {
            Content::Blank => None,
            Content::Spotlight(panel, bookmark) => {
                let mut words = panel.clone();
                words.rows.retain(|row| !matches!(row, Row::Picture(_)));
                Some(Self::new(rows::panel(&words), rows::pictures(&panel.rows).next(), bookmark))
            }
            Content::Play(play) => {
                let now = play.moment.as_ref()?;
                let occasion = match now {
                    Moment::Occasion { entry, .. } => entry.occasions.last().map(|occasion| occasion.kind),
                    _ => None,
                };
                Some(Self {
                    occasion,
                    ..Self::new(moment::without_picture(now), moment::picture(now), &play.bookmark)
                })
            }
        }
    }
}

#[derive(Template)]
#[template(path = "table/television.html", config = "assets/templates/askama.toml")]
struct Television<'a> {
    name: &'a str,
    about: &'a About,
    view: &'a TableView,
    card: Option<Card<'a>>,
    play: Option<&'a Play>,
}

impl Television<'_> {
    fn has_board(&self) -> bool {
        self.play.and_then(|play| play.stage.as_ref()).is_some_and(is_board)
    }

    /// What could still change the roll that has the stage. A board game lists its offers under its question.
    fn offers(&self) -> &[String] {
        let is_roll = |play: &&Play| match &play.moment {
            Some(Moment::Rolled { entry, .. } | Moment::Occasion { entry, .. }) => entry.roll.is_some(),
            _ => false,
        };
        self.play.filter(is_roll).filter(|_| !self.has_board()).map_or(&[], |play| &play.offers)
    }

    /// What comes next, unless the stage or a board game's question says so.
    fn awaited(&self) -> &[Span] {
        let is_unsaid = |play: &&Play| !matches!(play.moment, Some(Moment::Rolling(_) | Moment::Making(_)));
        let play = self.play.filter(is_unsaid).filter(|_| !self.has_board());
        play.map_or(&[], |play| &play.awaited[..play.awaited.len().min(2)])
    }

    fn has_grid(&self) -> bool {
        self.play.and_then(|play| play.stage.as_ref()?.grid()).is_some()
    }

    /// The first sheet is made before there is a party or much of a story, so it has the whole screen.
    fn has_side(&self, play: &Play) -> bool {
        let is_making = matches!(play.moment, Some(Moment::Making(_)));
        self.has_board() || self.has_party(play) || !(play.story.is_empty() || is_making)
    }

    /// Once a game is won, its offers only say so again.
    fn has_question(&self, play: &Play) -> bool {
        let has_map = play.stage.as_ref().is_some_and(|stage| stage.map.is_some());
        self.has_board() && (!play.awaited.is_empty() || (has_map && !play.offers.is_empty()))
    }

    /// Beside a board, a party that is only names would repeat the legend.
    fn has_party(&self, play: &Play) -> bool {
        play.party.members.iter().any(|member| !self.has_board() || !member.assets.is_empty())
    }
}

fn emblem(emblem: &Emblem) -> String {
    emblems::of(match emblem {
        Emblem::Cup => OccasionKind::Grail,
        Emblem::Crown => OccasionKind::Victory,
    })
}

/// The latest entries, the newest last.
fn told(play: &Play) -> String {
    let mut told = String::new();
    for entry in &play.story {
        if told.len() >= STORY {
            break;
        }
        told.insert_str(0, &story::reminder(entry, play.in_full));
    }
    told
}

fn draw(name: &str, about: &About, view: &TableView) -> String {
    let play = if let Content::Play(play) = &view.content { Some(&**play) } else { None };
    rows::html(&Television { name, about, view, card: Card::of(&view.content), play })
}

/// What goes inside the page's `<main>`. It needs `table.css`, then `television.css`, and `television.js`.
pub fn main(edition: &Edition) -> String {
    draw(&edition.name, edition.about, &edition.table)
}

#[cfg(test)]
mod tests;
