//! What the board shows.

use super::components::{Components, SOCIETIES};
use super::hunt::{Grail, Hunt};
use super::indices::{BoardField, Initiate, SIDE};
use crate::engine::view::{Grid, Legend, Map, Piece, Span, Square, Tone};

pub const GRAIL: &str = "◆";

/// The tone of each society.
const TONES: [Tone; 4] = [Tone::Strong, Tone::Bad, Tone::Accent, Tone::Good];

pub fn tone(initiate: Initiate) -> Tone {
    TONES[initiate.society()]
}

fn pieces(hunt: &Hunt, field: BoardField) -> Vec<Piece> {
    let grail = (hunt.grail == Grail::Lying(field)).then(|| Piece {
        word: None,
        sign: Tone::Accent.span(GRAIL),
        short_sign: GRAIL.to_owned(),
        name: Some("grail"),
    });
    let token = |(initiate, _): (Initiate, BoardField)| {
        let borne = if hunt.grail == Grail::Borne(initiate) { GRAIL } else { "" };
        let sign = format!("{}{borne}", initiate.token());
        let (word, short_sign) = (Some(initiate.word().to_owned()), sign[1..].to_owned());
        Piece { word, sign: tone(initiate).span(sign), short_sign, name: None }
    };
    grail.into_iter().chain(hunt.living().filter(|(_, at)| *at == field).map(token)).collect()
}

/// The links that the map cannot draw, since their fields do not touch.
fn far_links(components: &Components) -> impl Iterator<Item = Span> {
    let is_far = |(a, b): &(BoardField, BoardField)| {
        a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) > 1
    };
    let far = components.linked_pairs().into_iter().filter(is_far);
    far.map(|(a, b)| Tone::Plain.span(format!("{}↔{}", components.field(a), components.field(b))))
}

pub fn board(components: &Components, hunt: &Hunt) -> Map {
    let target = hunt.auction.map(|auction| auction.announced.to);
    let square = |field: BoardField| {
        let name = components.field(field);
        let title = match field.society() {
            _ if target == Some(field) => Tone::Strong.span(name.to_uppercase()),
            Some(society) => TONES[society].span(format!("{}{name}", SOCIETIES[society].1)),
            None => Tone::Plain.span(name),
        };
        Square { word: name.to_owned(), title, pieces: pieces(hunt, field) }
    };
    let named = |label: fn(&Components, Initiate) -> String| {
        let span = |one: Initiate| match hunt.at[one] {
            Some(_) => tone(one).span(label(components, one)),
            None => Tone::Dim.span(format!("†{}", label(components, one))),
        };
        Initiate::all().map(span).chain(far_links(components)).collect()
    };
    let links = if components.links.is_empty() { Vec::new() } else { components.linked_pairs() };
    Map::Grid(Grid {
        columns: SIDE,
        squares: BoardField::all().map(square).collect(),
        links: links.into_iter().map(|(from, to)| (from.0, to.0)).collect(),
        legend: Legend { full: named(Components::label), short: named(Components::short_label) },
    })
}
