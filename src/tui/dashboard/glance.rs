//! The pane that compares the members. It never scrolls: where room is short, every member loses the same last lines.

use ratatui::layout::Rect;

use crate::engine::view::{Align, Panel, Row, Tone};
use crate::layout::{self, Strip};
use crate::tui::canvas::{self, Canvas, cells};

/// A board's glance, laid out for one width.
pub(super) struct Glance<'a> {
    title: &'a str,
    comparison: Vec<Strip>,
    /// Each member's own lines, the first of which begins with the name.
    members: Vec<Vec<Strip>>,
}

impl<'a> Glance<'a> {
    pub(super) fn of(panel: &'a Panel, area: Rect) -> Self {
        let room = canvas::room(area);
        let name_of =
            |row: &Row| if let Row::Heading(name) = row { Some(layout::text_width(name)) } else { None };
        let column = panel.rows.iter().filter_map(name_of).max().unwrap_or(0).min(room / 5);
        let mut glance = Self { title: &panel.title, comparison: Vec::new(), members: Vec::new() };
        for rows in panel.rows.chunk_by(|_, next| name_of(next).is_none()) {
            let [Row::Heading(name), own @ ..] = rows else {
                glance.comparison = layout::lay(rows, room);
                continue;
            };
            let mut name = vec![Tone::Strong.span(layout::short_name(name, column))];
            let hung = |strip: Strip| {
                let lead = layout::pad(&std::mem::take(&mut name), column, Align::Left);
                [lead, vec![layout::blank(2)], strip].concat()
            };
            glance
                .members
                .push(layout::lay(own, room.saturating_sub(column + 2)).into_iter().map(hung).collect());
        }
        glance
    }

    /// The comparison, and the first `depth` lines of each member.
    fn lines(&self, depth: usize) -> Vec<Strip> {
        let own: Vec<Strip> =
            self.members.iter().flat_map(|lines| lines.iter().take(depth)).cloned().collect();
        let gap = vec![Strip::new(); usize::from(!self.comparison.is_empty() && !own.is_empty())];
        [self.comparison.clone(), gap, own].concat()
    }

    fn least_depth(&self) -> usize {
        self.comparison.is_empty().into()
    }

    fn full_depth(&self) -> usize {
        self.members.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The height of a pane that says the least about everybody.
    pub(super) fn least_height(&self) -> u16 {
        cells(self.lines(self.least_depth()).len() + 2)
    }

    /// The greatest depth whose pane is no higher than `height`, or else the least.
    fn depth_within(&self, height: u16) -> usize {
        let fits = |depth: &usize| self.lines(*depth).len() + 2 <= height.into();
        (self.least_depth()..=self.full_depth()).take_while(fits).last().unwrap_or(self.least_depth())
    }

    /// How much of `height` the pane would fill.
    pub(super) fn height_within(&self, height: u16) -> u16 {
        cells(self.lines(self.depth_within(height)).len() + 2)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (inner, depth) = (canvas.pane(area, self.title, false), self.depth_within(area.height));
        let lines = self.lines(depth);
        canvas.strips(inner, &lines);
        if depth < self.full_depth() || lines.len() > inner.height.into() {
            canvas.footnote(inner, "more on the sheets");
        }
    }
}
