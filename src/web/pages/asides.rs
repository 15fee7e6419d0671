//! The pages beside a seat's own: the handouts, the rules, and the whole of each part for which that page has no room.

use askama::Template;

use super::frame::Frame;
use super::phone::{self, Bar};
use super::posted::Posted;
use super::{form, room, rows, story};
use crate::engine::reference;
use crate::engine::view::Row;
use crate::host::sharing::{Edition, SeatEdition};

#[derive(Template)]
#[template(path = "web/aside.html", config = "assets/templates/askama.toml")]
struct Aside<'a> {
    heading: &'a str,
    subtitle: &'a str,
    blocks: String,
    bar: Bar,
}

#[derive(Template)]
#[template(path = "web/fold.html", config = "assets/templates/askama.toml")]
struct Folded<'a> {
    title: &'a str,
    kind: &'a str,
    rows: &'a [Row],
}

/// One leaf of the page at `address`, if there is such a page.
pub fn page(edition: &Edition, seat: &SeatEdition, address: &str, leaf: usize) -> Option<String> {
    let text = |blocks: &mut dyn Iterator<Item = String>| room::leaf(blocks.flat_map(room::split), leaf);
    let folded = |title: &str, kind: &str, rows: &[Row]| rows::html(&Folded { title, kind, rows });
    let forms = &seat.view.forms;
    let (heading, blocks) = match address {
        "handouts" => {
            let pages = edition.pages.iter().rev();
            ("Handouts", text(&mut pages.map(|(kind, page)| folded(&page.title, kind.word(), &page.rows))))
        }
        "rules" => {
            let topics = reference::topics(edition.about.reference).into_iter();
            (
                "Rules",
                text(&mut topics.map(|topic| folded(&topic.title, "", &reference::paragraphs(&topic.text)))),
            )
        }
        "story" => ("The story", text(&mut story::by_turn(edition.story.iter().rev(), true))),
        "sheet" => ("Your sheet", text(&mut seat.view.sheets.iter().map(rows::panel))),
        "now" => ("At the table", text(&mut phone::now(edition).into_iter())),
        "whispers" => ("Whispers", text(&mut phone::whispers(seat))),
        // A form cannot be cut, so one that holds a very long text of the player's own has a leaf to itself.
        "offers" => {
            let forms = forms.iter().map(|own| form::html(own, &Posted::default(), form::fold(own, forms)));
            ("You can", room::leaf(forms, leaf))
        }
        _ => return None,
    };
    let subtitle = if address == "rules" { edition.about.title } else { &edition.name };
    let view = rows::html(&Aside { heading, subtitle, blocks, bar: Bar::of(edition, seat) });
    let title = format!("{heading} · {}", edition.name);
    Some(Frame { is_aside: true, ..Frame::phone(&title, &view) }.html())
}
