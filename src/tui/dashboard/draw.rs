//! Laying the dashboard out.

use ratatui::layout::Rect;

use super::Dashboard;
use super::desk::Work;
use crate::engine::audience::Audience;
use crate::engine::spec::Frame;
use crate::engine::text::duration;
use crate::engine::view::{Due, Party, Row, Stage, Tone};
use crate::layout::{self, Strip};
use crate::tui::canvas::{self, Canvas, Pane, Target, beside, cells, split, split_foot};
use crate::tui::dice::Size;
use crate::tui::input::Key;
use crate::tui::layers::Areas;
use crate::tui::log::Telling;
use crate::tui::panes;
use crate::tui::shortcuts::Shortcut;

/// From this width, the party, the sheet and the builder stand side by side over the log.
const WIDE: u16 = 110;
/// The least height of the log while anything else wants its room.
const LOG: u16 = 5;

impl Dashboard {
    pub fn draw(&mut self, frame: &mut ratatui::Frame) {
        self.frame.revision = self.seen.revision;
        self.mirror.follow(self.host.campaign(), self.focus());
        self.frame.targets = canvas::frame(frame, self.theme, |canvas, area| {
            let (header, rest) = split(area, 1);
            let (rest, keys) = split_foot(rest, 1);
            let typing = self.desk.layers.last().is_some_and(|layer| layer.takes_foot());
            let messages = self.messages(usize::from(area.width) - 2, typing);
            let (body, foot) = split_foot(rest, cells(messages.len() + usize::from(typing)).max(1));
            let body = self.draw_waiting(canvas, body);
            self.frame.page = usize::from(body.height).saturating_sub(4).max(1);
            self.draw_header(canvas, header);
            self.draw_body(canvas, body);
            canvas.strips(beside(foot, 1).1, &messages);
            let (desk, context) = self.split();
            if let Some(layer) = desk.layers.last_mut() {
                layer.draw(canvas, Areas { body, foot: split_foot(foot, 1).1 }, context, &mut desk.cursors);
            }
            canvas.key_line(keys, &self.hints());
        });
    }

    fn messages(&self, room: usize, typing: bool) -> Vec<Strip> {
        let warning = self.host.unsaved().into_iter().map(|fault| {
            Tone::Bad
                .span(format!("Not saved: {fault} Trying again every few seconds; or use :save elsewhere."))
        });
        let message = match &self.desk.work {
            Some(Work::Form(form)) if self.desk.message.text.is_empty() && self.desk.layers.is_empty() => {
                vec![Tone::Dim.span(self.world().worded(&form.help()))]
            }
            _ if typing && self.desk.message.text.is_empty() => Vec::new(),
            _ => vec![self.desk.message.clone()],
        };
        let all = warning.map(|span| vec![span]).chain([message]).filter(|strip| layout::width(strip) > 0);
        all.flat_map(|strip| layout::wrap(&strip, room).into_iter().take(4)).collect()
    }

    fn draw_header(&self, canvas: &mut Canvas, area: Rect) {
        let table = self.world().table();
        let mut parts = Vec::new();
        if table.evening.is_some() {
            parts.extend([format!("evening {}", table.evenings), duration(self.host.tonight())]);
            parts.extend((!table.is_running()).then(|| "paused".to_owned()));
        }
        parts.extend(table.scene.clone());
        let saved =
            if self.host.unsaved().is_some() { Tone::Bad.span("NOT SAVED") } else { Tone::Dim.span("saved") };
        let veil = if self.is_veiled() {
            Tone::Dim.span("secrets veiled ")
        } else {
            Tone::Secret.span("SECRETS SHOWING ")
        };
        let name = Tone::Strong.span(format!(" {}", self.host.name()));
        let rest = Tone::Dim.span(parts.iter().map(|part| format!(" · {part}")).collect::<String>());
        let mut state = vec![self.mirror.words(), layout::blank(3), saved, layout::blank(3), veil];
        state.splice(2..2, self.attendance().into_iter().flat_map(|words| [words, layout::blank(3)]));
        // What the players see as a matter of course gives way to the scene's name.
        let needed =
            layout::width(&state) + layout::text_width(&name.text) + layout::text_width(&rest.text) + 2;
        if state[0].tone == Tone::Dim && needed > area.width.into() {
            state.drain(..2);
        }
        let right = canvas.right(area, &state);
        canvas.target(right, Target::Key(Key::Ctrl('g')));
        canvas.strip(
            area,
            &layout::fit(&[name, rest], usize::from(area.width - right.width).saturating_sub(2)),
        );
        if !self.is_veiled() || self.host.unsaved().is_some() {
            canvas.style(area, self.theme.banner(if self.is_veiled() { Tone::Bad } else { Tone::Secret }));
        }
    }

    /// The areas of the party with the sheet, of the builder and of the log.
    fn areas(&self, body: Rect) -> [Rect; 3] {
        let wanted = |area: Rect| match &self.desk.work {
            Some(Work::Form(form)) => form.height(area),
            _ => {
                cells(self.idle(canvas::room(area), usize::from(area.height / 2).saturating_sub(2)).len() + 2)
            }
        };
        let map = self
            .seen
            .board
            .stage
            .as_ref()
            .and_then(|stage| panes::fitting_map(stage, beside(body, body.width * 3 / 5).0));
        let is_closing = self.seen.board.stage.as_ref().is_some_and(Stage::is_closing);
        let columns = self.columns(body);
        if body.width < WIDE || map.is_some() || is_closing || columns.is_some() {
            let usual = if is_closing { body.width * 3 / 5 } else { (body.width * 9 / 20).min(42) };
            let width = map.map_or(usual, |size| panes::framed_width(size).min(body.width * 3 / 5));
            let (left, right) = beside(body, columns.map_or(width, |[.., right]| body.width - right.width));
            let has_atlas = self.seen.board.stage.as_ref().is_some_and(|stage| stage.atlas().is_some());
            let least_log = if has_atlas { LOG } else { 3 };
            let height = match wanted(right) {
                height if self.desk.work.is_none() => height.min(body.height * 3 / 5),
                height if height + least_log > body.height => body.height,
                height => height,
            };
            let (builder, log) = split(right, height);
            return [left, builder, log];
        }
        let (left, right) = beside(body, body.width - (body.width * 2 / 5).clamp(44, 76));
        let usual = (body.height * 3 / 5).min(32);
        let height =
            if self.desk.work.is_some() { wanted(right).min(body.height - LOG).max(usual) } else { usual };
        [split(left, height).0, split(right, height).0, split(body, height).1]
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut body: Rect) {
        if self.desk.form().is_none_or(|form| form.spec.frame == Frame::Pane) {
            body = self.draw_beside(canvas, body);
        }
        let idle = self.desk.work.is_none();
        // A private form stands beside the stage, which its player needs to see.
        let is_beside = self.desk.curtained().is_some() && self.seen.board.stage.is_some();
        match &mut self.desk.work {
            Some(Work::Form(form)) if form.spec.frame != Frame::Pane && !is_beside => {
                return form.draw(canvas, body);
            }
            Some(Work::Editor(editor)) => {
                let masked = editor.spec.is_gm_only() && self.audience == Audience::Players;
                let (above, own) = split_foot(body, if masked { 3 } else { editor.height(body) });
                let roll = self.host.campaign().history().last_roll(self.audience);
                editor.draw(canvas, own, masked, roll.and_then(|entry| self.seen.board.narrator_of(entry)));
                body = above;
            }
            _ => {}
        }
        let [left, builder, log] = self.areas(body);
        let mut log = self.draw_open_sheet(canvas, log);
        if let Some(stage) = self.seen.board.stage.as_ref().filter(|_| !is_beside) {
            log = panes::legend_apart(canvas, stage, left, log);
        }
        let columns = self.columns(body);
        match columns {
            Some([_, middle, _]) => {
                self.frame.stage_shares = true;
                self.draw_middle(canvas, middle);
            }
            None => log = self.draw_glance_by_log(canvas, log),
        }
        let active = |pane: Pane| idle && self.desk.cursors.pane == pane;
        let mut top = self.desk.cursors.top;
        let route = self.desk.form().and_then(|form| form.preview.as_ref()?.route.as_ref());
        let planned = self.seen.board.stage.as_ref().zip(route).map(|(stage, route)| stage.with_route(route));
        let sheet = match planned.as_ref().or(self.seen.board.stage.as_ref()).filter(|_| columns.is_none()) {
            Some(stage) => {
                let own = beside(left, left.width / 2).0;
                self.frame.stage_shares = body.width >= WIDE && panes::is_plain_in(stage, own);
                canvas.target(left, Target::Pane(Pane::Sheet));
                match self.frame.stage_shares {
                    true => panes::stage(canvas, own, stage, &mut 0),
                    false => panes::stage(canvas, left, stage, &mut top),
                }
                self.frame.stage_shares.then_some(beside(left, own.width).1)
            }
            None => {
                let roster: Party = self.seen.board.party();
                let left = columns.map_or(left, |[left, ..]| left);
                let (party, sheet) = match body.width < WIDE || columns.is_some() {
                    true => split(left, panes::party_height(&roster, left).min(left.height * 3 / 5)),
                    false => beside(left, (left.width * 9 / 20).min(48)),
                };
                panes::party(
                    canvas,
                    party,
                    &roster,
                    Some(self.desk.cursors.place(&self.seen.board)),
                    active(Pane::Party),
                );
                Some(if columns.is_some() { self.draw_premise_under_sheet(canvas, sheet) } else { sheet })
            }
        };

        if let Some(sheet) = sheet {
            canvas.target(sheet, Target::Pane(Pane::Sheet));
            panes::panel(
                canvas,
                sheet,
                self.desk
                    .cursors
                    .member(&self.seen.board)
                    .map_or(&self.seen.board.premise, |member| &member.sheet),
                &mut top,
                active(Pane::Sheet),
            );
        }
        self.desk.cursors.top = top;
        // A question can only be answered with the story in sight, so a log that it crowds out goes under the atlas.
        let atlas = self.seen.board.stage.as_ref().filter(|stage| stage.atlas().is_some());
        if let Some(size) =
            atlas.filter(|_| log.height < LOG).and_then(|stage| panes::fitting_map(stage, left))
        {
            log = split(left, cells(size.height) + 1).1;
            canvas.clear(log);
        }
        self.desk.cursors.log.draw(
            canvas,
            log,
            self.host.campaign().history(),
            self.audience,
            idle && self.desk.cursors.pane == Pane::Log,
            Telling { in_full: self.in_full, key: self.keymap.key(Shortcut::Rivals) },
        );
        match &mut self.desk.work {
            Some(Work::Form(form)) => form.draw_spilling(canvas, builder, left),
            _ => self.draw_idle(canvas, builder, idle && self.desk.cursors.pane == Pane::Builder),
        }
    }

    /// Draws the sheet of a person who plays alone at the top of `column`, and gives the rest of the column.
    fn draw_open_sheet(&self, canvas: &mut Canvas, column: Rect) -> Rect {
        let look = self.seen.board.open_sheet.as_ref().filter(|_| self.desk.curtained().is_none());
        let preview = look.and_then(|look| self.host.campaign().slow_preview(look, Audience::Gm));
        let Some([Row::Heading(title), rows @ ..]) = preview.as_ref().map(|preview| &preview.rows[..]) else {
            return column;
        };
        // Its last row gives way to the log.
        let rows = if column.height < 4 * LOG { &rows[..rows.len().saturating_sub(1)] } else { rows };
        let strips = layout::lay(rows, canvas::room(column));
        let (own, rest) = split(column, cells(strips.len() + 2));
        let inner = canvas.pane(own, title, false);
        canvas.strips(inner, &strips);
        rest
    }

    /// The last roll and what is due, each line with the due that it belongs to.
    fn idle(&self, room: usize, height: usize) -> Vec<(Option<usize>, Strip)> {
        let due = |(place, due): (usize, &Due)| {
            let key = self.key_of(&due.call.verb);
            // The key opens a blank form, so it stands only for a due that fills nothing in.
            let key = key.filter(|_| due.call.words.is_empty());
            let bullet = key.map_or(Tone::Dim.span("• "), |key| Tone::Accent.span(format!("{key} ")));
            let strips = layout::hang(vec![bullet], std::slice::from_ref(&due.text), room);
            strips.into_iter().map(move |strip| (Some(place), strip))
        };
        let dues: Vec<(Option<usize>, Strip)> =
            self.seen.board.dues.iter().enumerate().flat_map(due).collect();
        let last = self.host.campaign().history().last_roll(self.audience);
        let spare = height.saturating_sub((dues.len() + dues.len().min(1)).min(4));
        let mut above = last.map_or_else(Vec::new, |entry| {
            panes::roll(entry, self.seen.board.narrator_of(entry), Size::Boxed, room, spare)
        });
        if above.is_empty() && dues.is_empty() {
            let builder = self.world().about().builder.title;
            above =
                layout::wrap(&[Tone::Dim.span(format!("Nothing is due. Enter opens “{builder}”."))], room);
        }
        above.extend((!above.is_empty() && !dues.is_empty()).then(Vec::new));
        above.into_iter().map(|strip| (None, strip)).chain(dues).collect()
    }

    fn draw_idle(&self, canvas: &mut Canvas, area: Rect, active: bool) {
        let lines = self.idle(canvas::room(area), area.height.saturating_sub(2).into());
        let only_dues =
            lines.first().is_some_and(|(due, _)| due.is_some()) && self.seen.board.stage.is_none();
        let inner =
            canvas.pane(area, if only_dues { "To do" } else { &self.seen.board.builder_title }, active);
        canvas.target(area, Target::Pane(Pane::Builder));

        let own = |(due, _): &(Option<usize>, Strip)| *due == Some(self.desk.cursors.due);
        let (first, last) = (lines.iter().position(own), lines.iter().rposition(own));
        let top = if self.desk.cursors.due == 0 {
            0
        } else {
            canvas::window(first.unwrap_or(0), last.unwrap_or(0), lines.len(), inner.height.into())
        };
        // A due that would be cut in two is left for later, unless it is the chosen one.
        let hidden = lines.get(top + usize::from(inner.height)).map(|(due, _)| due.unwrap_or(0));
        let whole = |(due, _): &&(Option<usize>, Strip)| {
            due.is_none() || *due != hidden || *due == Some(self.desk.cursors.due)
        };
        for (row, (at, (due, strip))) in
            inner.rows().zip(lines.iter().take_while(whole).enumerate().skip(top))
        {
            canvas.strip(row, strip);
            due.iter().for_each(|place| canvas.target(row, Target::Row(Pane::Builder, *place)));
            if active && Some(at) == first {
                canvas.select(Rect { height: cells(last.unwrap_or(at) - at + 1), ..row }.intersection(inner));
            }
        }
        let more = hidden.map(|due| self.seen.board.dues.len() - due).filter(|more| *more > 0);
        let opens = (active && first.is_some()).then(|| "Enter opens it".to_owned());
        let notes: Vec<String> =
            opens.into_iter().chain(more.map(|more| format!("↓ {more} more due"))).collect();
        if !notes.is_empty() {
            canvas.footnote(inner, &notes.join(" · "));
        }
    }
}
