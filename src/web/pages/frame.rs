//! What goes around every page: its head, and the places in which the script says how things stand.

use askama::Template;

use super::{rows, television};
use crate::host::sharing::Edition;
use crate::web::limits;

/// What became of the last thing that this browser sent.
#[derive(Template)]
#[template(path = "web/notice.html", config = "assets/templates/askama.toml")]
pub struct Notice {
    text: String,
    is_good: bool,
}

impl Notice {
    pub fn good(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_good: true }
    }

    pub fn fault(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_good: false }
    }

    pub fn html(&self) -> String {
        rows::html(self)
    }
}

#[derive(Template)]
#[template(path = "web/frame.html", config = "assets/templates/askama.toml")]
pub struct Frame<'a> {
    pub title: &'a str,
    /// The part that the stream keeps live.
    pub view: &'a str,
    pub is_television: bool,
    /// It is a page beside the seat's own, of which only the bar is live.
    pub is_aside: bool,
    pub notice: Option<&'a Notice>,
    /// Words that were typed into a form that has gone.
    pub unsent: &'a [&'a str],
    /// The seconds after which it is loaded again, if there is no script.
    pub refresh: Option<u32>,
}

impl<'a> Frame<'a> {
    pub fn phone(title: &'a str, view: &'a str) -> Self {
        Self { title, view, is_television: false, is_aside: false, notice: None, unsent: &[], refresh: None }
    }

    pub fn television(title: &'a str, view: &'a str) -> Self {
        Self { is_television: true, refresh: Some(5), ..Self::phone(title, view) }
    }

    pub fn html(&self) -> String {
        rows::html(self)
    }
}

/// What a view begins with.
pub fn banner(is_live: bool) -> &'static str {
    if is_live {
        ""
    } else {
        "<p id=\"stale\" role=\"alert\">Not live: the GM's computer cannot save just now.</p>"
    }
}

pub fn television_view(edition: &Edition, is_live: bool) -> String {
    format!("{}<main id=\"screen\">{}</main>", banner(is_live), television::main(edition))
}
