//! Blocks as rows, for any screen.

use super::{Block, Body, Inline, Standing};
use crate::engine::view::{Align, Row, Span, Tone, plain};

impl Block {
    fn spans(&self, line: &[Inline]) -> Vec<Span> {
        let tone = |inline: &Inline| match () {
            () if inline.link.is_some() && !inline.hidden => Tone::Accent,
            () if inline.hidden || self.standing == Standing::Secret => Tone::Secret,
            () if inline.strong || inline.emphasis => Tone::Strong,
            () => Tone::Plain,
        };
        line.iter().map(|inline| tone(inline).span(&inline.text)).collect()
    }

    pub fn rows(&self) -> Vec<Row> {
        vec![match &self.body {
            Body::Heading(_, line) => Row::Heading(plain(&self.spans(line))),
            Body::Paragraph(line) if self.quoted => Row::Item("│".to_owned(), self.spans(line)),
            Body::Paragraph(line) => Row::Text(self.spans(line)),
            Body::Item { depth, marker, line } => {
                Row::Item(format!("{}{}", "  ".repeat(*depth), marker.replace('-', "•")), self.spans(line))
            }
            Body::Table(rows) => {
                let cell = |line: &Vec<Inline>| {
                    let spans = self.spans(line);
                    spans.first().map_or(Tone::Plain, |span| span.tone).span(plain(&spans))
                };
                let heads = rows.iter().take(1).flatten().map(|head| (cell(head).text, Align::Left));
                Row::Table(
                    heads.collect(),
                    rows.iter().skip(1).map(|row| row.iter().map(cell).collect()).collect(),
                )
            }
            Body::Code { text, .. } => Tone::Dim.row(text.trim_end()),
            Body::Callout { kind, title } => Row::Item(
                "│".to_owned(),
                [vec![Tone::Dim.span(format!("{kind} "))], self.spans(title)].concat(),
            ),
            Body::Embed(link) => Tone::Dim.item("Embeds", &link.target),
            Body::Picture(link) => Tone::Dim.item("Picture", &link.target),
            Body::Rule => Tone::Dim.centred("· · ·"),
        }]
    }

    /// Whether it follows `before` with no gap between them.
    pub fn adjoins(&self, before: &Self) -> bool {
        matches!(
            (&before.body, &self.body),
            (Body::Item { .. }, Body::Item { .. }) | (Body::Heading(..) | Body::Callout { .. }, _)
        )
    }
}

pub fn rows(blocks: &[Block]) -> Vec<Row> {
    let spaced = |(place, block): (usize, &Block)| {
        let gap = place.checked_sub(1).filter(|before| !block.adjoins(&blocks[*before])).map(|_| Row::Gap);
        gap.into_iter().chain(block.rows())
    };
    blocks.iter().enumerate().flat_map(spaced).collect()
}
