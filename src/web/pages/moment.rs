//! The present moment as HTML. Phones and the television get the same elements, and their stylesheets set the scale.

use askama::Template;

use super::{rows, story};
use crate::engine::pending::PendingSheet;
use crate::engine::staging::Moment;
use crate::engine::table_view::{Content, TableView};
use crate::engine::view::Row;

#[derive(Template)]
#[template(path = "table/moment.html", config = "assets/templates/askama.toml")]
struct Staged<'a> {
    moment: &'a Moment,
    picture: Option<&'a str>,
}

/// A `<div class="moment">` for a phone, with its [`picture`].
pub fn compact(moment: &Moment) -> String {
    rows::html(&Staged { moment, picture: picture(moment) })
}

/// The same without the picture, for a screen that hangs it apart.
pub(super) fn without_picture(moment: &Moment) -> String {
    rows::html(&Staged { moment, picture: None })
}

pub fn picture(moment: &Moment) -> Option<&str> {
    if let Moment::Words(piece) = moment { piece.picture.as_deref() } else { None }
}

/// The names of the pictures that a view shows, on the television or through [`compact`].
pub fn pictures(view: &TableView) -> Vec<&str> {
    match &view.content {
        Content::Blank => Vec::new(),
        Content::Spotlight(panel, _) => rows::pictures(&panel.rows).collect(),
        Content::Play(play) => play.moment.iter().filter_map(picture).collect(),
    }
}

/// The rows before the one that the GM is writing, that row, and those after it.
fn around_cursor(sheet: &PendingSheet) -> (&[Row], &[Row], &[Row]) {
    let (written, rest) = sheet.rows.split_at(sheet.writing.min(sheet.rows.len()));
    let (writing, rest) = rest.split_at(rest.len().min(1));
    (written, writing, rest)
}
