//! What a large terminal adds: a middle column with the glance and the mirror, between the sheet and the builder.

use ratatui::layout::Rect;

use super::Dashboard;
use super::glance::Glance;
use crate::layout;
use crate::tui::canvas::{self, Canvas, beside, cells, split};
use crate::tui::panes;

/// From this width there are three columns.
const ROOMY: u16 = 156;
/// The least height of the mirror's pane, and the height that it keeps while the glance can be shortened.
const LEAST_MIRROR: u16 = 18;
const USUAL_MIRROR: u16 = 22;
/// The least height that is worth giving to the premise.
const LEAST_PREMISE: u16 = 7;
/// The width of the glance where it stands beside the log, and the least that it leaves the log there or under it.
const GLANCE: u16 = 60;
const LOG: (u16, u16) = (50, 8);

impl Dashboard {
    /// The three columns, if `body` is large enough and no map or closing stage wants the room.
    pub(super) fn columns(&self, body: Rect) -> Option<[Rect; 3]> {
        let board = &self.seen.board;
        let is_free = board.stage.as_ref().is_none_or(|stage| stage.map.is_none() && !stage.is_closing());
        let (left, rest) = beside(body, (body.width / 4 + 2).min(60));
        let (middle, right) = beside(rest, (body.width / 5 * 2).min(102));
        (body.width >= ROOMY && is_free && !board.glance.rows.is_empty()).then_some([left, middle, right])
    }

    /// Draws the stage, the glance and the mirror. They get room in that order.
    pub(super) fn draw_middle(&mut self, canvas: &mut Canvas, mut column: Rect) {
        let glance = Glance::of(&self.seen.board.glance, column);
        if let Some(stage) = &self.seen.board.stage {
            let (own, rest) = split(column, panes::stage_height(stage, column));
            let (own, rest) =
                if rest.height < glance.least_height() { split(column, column.height) } else { (own, rest) };
            panes::stage(canvas, own, stage, &mut 0);
            column = rest;
        }
        let (own, rest) = split(column, glance.height_within(column.height.saturating_sub(USUAL_MIRROR)));
        if rest.height >= LEAST_MIRROR {
            glance.draw(canvas, own);
            self.mirror.draw(canvas, rest);
        } else if !column.is_empty() {
            glance.draw(canvas, column);
        }
    }

    /// Draws the premise in what the chosen member's sheet leaves empty of `column`, and gives the sheet's part.
    pub(super) fn draw_premise_under_sheet(&self, canvas: &mut Canvas, column: Rect) -> Rect {
        let (board, room) = (&self.seen.board, canvas::room(column));
        let Some(member) = self.desk.cursors.member(board) else { return column };
        let (sheet, spare) = split(column, cells(layout::lay(&member.sheet.rows, room).len() + 2));
        let premise = layout::lay(&board.premise.rows, room);
        if spare.height < LEAST_PREMISE || premise.is_empty() {
            return column;
        }
        let inner = canvas.pane(spare, &board.premise.title, false);
        canvas.strips(inner, &premise);
        if premise.len() > inner.height.into() {
            canvas.footnote(inner, "0 shows more");
        }
        sheet
    }

    /// Where the scene's note has taken the middle column's room, the glance takes some of the log's. Gives the rest.
    pub(super) fn draw_glance_by_log(&self, canvas: &mut Canvas, log: Rect) -> Rect {
        if self.columns(canvas.buffer.area).is_none() {
            return log;
        }
        let is_beside = log.width >= GLANCE + LOG.0;
        let (column, right) = beside(log, if is_beside { GLANCE } else { log.width });
        let glance = Glance::of(&self.seen.board.glance, column);
        let height = if is_beside { log.height } else { glance.height_within(log.height / 2) };
        let (own, under) = split(column, height);
        if own.height < glance.least_height() || (!is_beside && under.height < LOG.1) {
            return log;
        }
        glance.draw(canvas, own);
        if is_beside { right } else { under }
    }
}
