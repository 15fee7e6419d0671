//! Drawing the board.

use super::components::{Components, FIELDS, HEADQUARTERS, SIDE, SOCIETIES, TOKENS};
use super::hunt::{Grail, Hunt};
use crate::engine::view::{Align, Map, Span, Spot, Tone};
use crate::layout;

pub const GRAIL: &str = "◆";

/// The board with cells of each size, the largest first.
pub fn maps(components: &Components, hunt: &Hunt) -> Vec<Map> {
    [(17, 5), (15, 3), (11, 2), (7, 1)].map(|(width, height)| draw(components, hunt, width, height)).into()
}

pub fn tone(initiate: usize) -> Tone {
    [Tone::Strong, Tone::Bad, Tone::Accent, Tone::Good][initiate / 2]
}

/// The pieces on a field, each with its initiate. A crowd is drawn tighter, and then by digits alone.
fn pieces(hunt: &Hunt, field: usize, width: usize) -> Vec<(Option<usize>, Span)> {
    let written = |skip: usize, gap: &str| {
        let mut pieces: Vec<(Option<usize>, Span)> = Vec::new();
        // Lying alone, the grail has room to say what it is.
        let after = if hunt.living().any(|(_, at)| at == field) { gap } else { " grail" };
        pieces.extend(
            (hunt.grail == Grail::Lying(field)).then(|| (None, Tone::Accent.span(format!("{GRAIL}{after}")))),
        );
        for (initiate, _) in hunt.living().filter(|(_, at)| *at == field) {
            let grail = if hunt.grail == Grail::Borne(initiate) { GRAIL } else { "" };
            pieces.push((
                Some(initiate),
                tone(initiate).span(format!("{}{grail}{gap}", TOKENS[initiate][skip..].to_uppercase())),
            ));
        }
        pieces
    };
    let fits = |pieces: &Vec<(Option<usize>, Span)>| {
        layout::text_width(pieces.iter().map(|(_, span)| span.text.as_str()).collect::<String>().trim_end())
            <= width
    };
    [written(0, " "), written(0, "")].into_iter().find(fits).unwrap_or_else(|| written(1, ""))
}

fn draw(components: &Components, hunt: &Hunt, width: usize, height: usize) -> Map {
    let (mut map, target) = (Map::default(), hunt.auction.map(|auction| auction.announced.to));
    map.lines = vec![Vec::new(); SIDE * (height + 1)];
    for field in 0..FIELDS {
        let (top, left) = (field / SIDE * (height + 1), field % SIDE * (width + 1));
        let society = HEADQUARTERS.iter().position(|corner| *corner == field);
        let (name, sign) = (components.field(field), society.map_or("", |society| SOCIETIES[society].1));
        let title = match society {
            _ if target == Some(field) => Tone::Strong.span(name.to_uppercase()),
            Some(society) => tone(2 * society).span(format!("{sign}{name}")),
            None => Tone::Plain.span(name),
        };
        let title = layout::fit(&[title], width);
        let corner = [["┌", "┬"], ["├", "┼"]][usize::from(top > 0)][usize::from(left > 0)];
        let rule = Tone::Dim.span("─".repeat(width - layout::width(&title)));
        map.lines[top].extend([vec![Tone::Dim.span(corner)], title, vec![rule]].concat());
        let (pieces, row) = (pieces(hunt, field, width), top + height.div_ceil(2));
        // A click on the field also means its first initiate, and a click on a token its field.
        let words = |initiate: Option<usize>| {
            initiate.map(|one| TOKENS[one]).into_iter().chain([name]).map(str::to_owned).collect()
        };
        map.spots.push(Spot {
            column: left + 1,
            row: top,
            width,
            height: height + 1,
            words: words(pieces.iter().find_map(|piece| piece.0)),
        });
        let (mut column, mut strip) = (left + 1, Vec::new());
        for (initiate, span) in pieces {
            let own = layout::text_width(&span.text).min((left + 1 + width).saturating_sub(column));
            map.spots.push(Spot { column, row, width: own, height: 1, words: words(initiate) });
            strip.push(Span { text: span.text.chars().take(own).collect(), ..span });
            column += own;
        }
        for line in top + 1..=top + height {
            let cell = layout::pad(if line == row { &strip } else { &[] }, width, Align::Left);
            map.lines[line].extend([vec![Tone::Dim.span("│")], cell].concat());
        }
    }
    for (place, line) in map.lines.iter_mut().enumerate() {
        line.push(Tone::Dim.span(if place == 0 {
            "┐"
        } else if place % (height + 1) == 0 {
            "┤"
        } else {
            "│"
        }));
    }
    // At 80×24, a full table's last seat needs the row of the lower edge.
    if height > 1 || hunt.seats() < super::seating::MOST {
        map.lines.push(vec![Tone::Dim.span(format!("└{}┘", vec!["─".repeat(width); SIDE].join("┴")))]);
    }
    map
}
