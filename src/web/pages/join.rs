//! The page for joining. It names the campaign and its free seats, and nothing else of it.

use askama::Template;

use super::frame::{self, Frame, Notice};
use super::rows;
use crate::engine::limits;
use crate::host::sharing::Edition;
use crate::store::links::{Admission, Knock, Token};
use crate::web::press::Issue;

/// The seconds after which a browser without scripts looks whether it has been admitted.
const REFRESH: u32 = 3;

#[derive(Template)]
#[template(path = "web/join.html", config = "assets/templates/askama.toml")]
struct Join<'a> {
    banner: &'a str,
    edition: &'a Edition,
    knock: Option<&'a Knock>,
    onward: Option<String>,
    free: Vec<&'a str>,
    longest: usize,
}

fn knock<'a>(edition: &'a Edition, ticket: Option<&Token>) -> Option<&'a Knock> {
    edition.knocks.iter().find(|knock| Some(&knock.ticket) == ticket)
}

/// The address of the seat to which the ticket has been admitted.
pub fn onward(edition: &Edition, ticket: Option<&Token>) -> Option<String> {
    let Admission::Granted(link) = &knock(edition, ticket)?.admission else { return None };
    edition.seats.iter().any(|seat| seat.link == *link).then(|| link.url(".."))
}

pub fn view(issue: &Issue, ticket: Option<&Token>) -> String {
    let edition = &*issue.edition;
    let free = edition.seats.iter().filter(|seat| !seat.is_held).map(|seat| seat.view.name.as_str());
    let join = Join {
        banner: frame::banner(issue.is_live),
        edition,
        knock: knock(edition, ticket),
        onward: onward(edition, ticket),
        free: free.collect(),
        longest: limits::NAME,
    };
    rows::html(&join)
}

pub fn page(issue: &Issue, ticket: &Token, notice: Option<&Notice>) -> String {
    let is_waiting =
        knock(&issue.edition, Some(ticket)).is_some_and(|knock| knock.admission == Admission::Waiting);
    let view = view(issue, Some(ticket));
    Frame { notice, refresh: is_waiting.then_some(REFRESH), ..Frame::phone(&issue.edition.name, &view) }
        .html()
}
