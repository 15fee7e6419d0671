//! The panes that the dashboard and the players' screen have in common.

use ratatui::layout::Rect;

use super::canvas::{self, Canvas, Pane, Target, beside, cells, line, split_foot};
use super::dice::{self, Size};
use crate::engine::entry::{Entry, Genre};
use crate::engine::history::{Audience, History};
use crate::engine::view::{Align, Board, Member, Panel, Row, Stage, Tone};
use crate::layout::{self, Strip, text_width};

/// How far back a roll is still worth showing.
const RECENT: usize = 12;

fn figures(board: &Board, cell: impl Fn(usize) -> String, tone: Tone, room: usize) -> Strip {
    let long: usize = board.columns.iter().map(|column| text_width(column) + 1).sum();
    let width = |place: usize| {
        let digits =
            board.members.iter().map(|member| member.figures[place].to_string().len()).max().unwrap_or(1);
        text_width(&board.columns[place]).min(if long + 20 > room { 3 } else { 12 }).max(digits)
    };
    let column = |place: usize| {
        let text: String = cell(place).chars().take(width(place)).collect();
        layout::pad(&[tone.span(text)], width(place) + 1, Align::Right)
    };
    (0..board.columns.len()).flat_map(column).collect()
}

fn member_lines(board: &Board, member: &Member, room: usize) -> Vec<Strip> {
    if member.number.is_none() {
        return vec![layout::fit(
            &[vec![Tone::Dim.span(format!("  {}, ", member.name))], member.conditions.clone()].concat(),
            room,
        )];
    }
    let tone = Tone::Strong;
    let figures = figures(board, |place| member.figures[place].to_string(), tone, room);
    let digits = if board.members.len() > 9 { 2 } else { 1 };
    let number =
        Tone::Accent.span(format!("{:>digits$} ", member.number.map(|n| n.to_string()).unwrap_or_default()));
    let badge =
        Tone::Accent.span(if member.badge.is_empty() { String::new() } else { format!(" {}", member.badge) });
    let left = room.saturating_sub(layout::width(&figures));
    let mut name =
        layout::fit(&[number, tone.span(&member.name)], left.saturating_sub(text_width(&badge.text)));
    name.push(badge);
    let mut lines = vec![[layout::pad(&name, left, Align::Left), figures].concat()];
    if !member.conditions.is_empty() {
        let conditions = member
            .conditions
            .iter()
            .map(|span| vec![span.clone()])
            .collect::<Vec<_>>()
            .join(&Tone::Dim.span(", "));
        lines.extend(layout::hang(vec![layout::blank(digits + 1)], &conditions, room));
    }
    lines
}

pub fn party_height(board: &Board, area: Rect) -> u16 {
    let room = canvas::room(area);
    let members: usize = board.members.iter().map(|member| member_lines(board, member, room).len()).sum();
    cells(
        members.max(1)
            + layout::lay(&board.progress, room).len()
            + usize::from(!board.columns.is_empty())
            + 2,
    )
}

/// How many of the lines fit `height` without parting the top of a drawn ring from its foot.
fn whole_lines(strips: &[Strip], height: u16) -> u16 {
    let is_foot = |strip: &Strip| strip.first().is_some_and(|span| span.text.starts_with('╰'));
    let fitting = cells(strips.len()).min(height);
    fitting.saturating_sub(strips.get(usize::from(fitting)).is_some_and(is_foot).into())
}

/// The roster, scrolled to the member at `chosen`.
pub fn party(canvas: &mut Canvas, area: Rect, board: &Board, chosen: Option<usize>, active: bool) {
    let inner = canvas.pane(area, &board.titles.0, active);
    let room = usize::from(inner.width);
    canvas.target(area, Target::Pane(Pane::Party));
    if board.members.is_empty() {
        return canvas.strip(inner, &[Tone::Dim.span("Nobody yet.")]);
    }
    let progress = layout::lay(&board.progress, room);
    let own = |(place, member): (usize, &Member)| {
        member_lines(board, member, room).into_iter().map(move |strip| (place, strip))
    };
    let lines: Vec<(usize, Strip)> = board.members.iter().enumerate().flat_map(own).collect();
    let heading = u16::from(!board.columns.is_empty());
    let spare = inner.height.saturating_sub(cells(lines.len()) + heading).max(inner.height / 2);
    let (list, foot) = split_foot(inner, whole_lines(&progress, spare));
    canvas.strips(foot, &progress);
    if progress.len() > foot.height.into() {
        canvas.footnote(inner, "0 shows more");
    }
    let (head, list) = canvas::split(list, heading);
    canvas.right(head, &figures(board, |place| board.columns[place].clone(), Tone::Dim, room));
    let first = lines.iter().position(|(place, _)| Some(*place) == chosen);
    let last = lines.iter().rposition(|(place, _)| Some(*place) == chosen);
    let top = canvas::window(first.unwrap_or(0), last.unwrap_or(0), lines.len(), list.height.into());
    for (row, (at, (place, strip))) in list.rows().zip(lines.iter().enumerate().skip(top)) {
        canvas.strip(row, strip);
        canvas.target(row, Target::Row(Pane::Party, *place));
        if Some(at) == first && active {
            canvas.select(row);
        } else if Some(at) == first {
            canvas.strip(Rect { x: row.x - 1, width: 1, ..row }, &[Tone::Dim.span("›")]);
        }
    }
    if let Some((hidden, _)) = lines.get(top + usize::from(list.height)) {
        canvas.footnote(inner, &format!("↓ {} more", board.members.len() - hidden));
    }
}

pub fn panel(canvas: &mut Canvas, area: Rect, panel: &Panel, top: &mut usize, active: bool) {
    let inner = canvas.pane(area, &panel.title, active);
    canvas.scrolled(inner, &layout::lay(&panel.rows, inner.width.into()), top);
}

/// The place and width of the stage's largest map that fits `area` with some of its panel, or else of its smallest.
pub fn fitting_map(stage: &Stage, area: Rect) -> Option<(usize, u16)> {
    const PANEL: usize = 12;
    let width =
        |place: usize| cells(stage.maps[place].lines.first().map_or(0, |line| layout::width(line)) + 4);
    let fits = |place: &usize| {
        width(*place) <= area.width && stage.maps[*place].lines.len() + PANEL <= area.height.into()
    };
    let place = (0..stage.maps.len()).find(fits).or(stage.maps.len().checked_sub(1))?;
    Some((place, width(place)))
}

/// Whether the stage is words alone, all of which fit `area`.
pub fn is_plain_in(stage: &Stage, area: Rect) -> bool {
    let lines = layout::lay(&stage.panel.rows, canvas::room(area)).len();
    stage.maps.is_empty() && stage.emblem.is_empty() && lines + 2 <= area.height.into()
}

/// A set piece, with its emblem beside or above it if there is room.
pub fn stage(canvas: &mut Canvas, area: Rect, stage: &Stage, top: &mut usize) {
    let mut inner = canvas.framed(area, Tone::Accent.span(&stage.panel.title), Some(Tone::Accent));
    if let Some((place, _)) = fitting_map(stage, area) {
        let map = &stage.maps[place];
        let (own, rest) = canvas::split(inner, cells(map.lines.len()));
        canvas.strips(own, &map.lines);
        for (at, spot) in map.spots.iter().enumerate() {
            let area = Rect::new(
                own.x + cells(spot.column),
                own.y + cells(spot.row),
                cells(spot.width),
                cells(spot.height),
            );
            canvas.target(area.intersection(own), Target::Spot(place, at));
        }
        return canvas.scrolled(rest, &layout::lay(&stage.panel.rows, rest.width.into()), top);
    }
    let emblem: Vec<Strip> = stage.emblem.iter().map(|row| vec![Tone::Accent.span(row)]).collect();
    let width = cells(stage.emblem.first().map_or(0, |row| text_width(row)));
    let mut strips = layout::lay(&stage.panel.rows, inner.width.into());
    if strips.len() + emblem.len() < inner.height.into() {
        let above = emblem.into_iter().map(|row| layout::centre(row, inner.width.into()));
        strips = above.chain([Vec::new()]).chain(strips).collect();
        inner = Rect {
            height: cells(strips.len()),
            ..line(inner, (usize::from(inner.height) - strips.len()) / 2)
        };
    } else if inner.width >= width + 44 {
        let (left, right) = beside(inner, width + 3);
        canvas.strips(canvas::centred(left, width + 3, cells(emblem.len())), &emblem);
        (strips, inner) = (layout::lay(&stage.panel.rows, right.width.into()), right);
    }
    canvas.scrolled(inner, &strips, top);
}

/// The latest roll of this scene, unless much has happened since.
pub fn last_roll(history: &History, audience: Audience) -> Option<&Entry> {
    let recent = history.entries(audience).rev().take(RECENT);
    recent
        .take_while(|entry| !matches!(entry.genre, Genre::Scene | Genre::Evening))
        .find(|entry| entry.roll.is_some())
}

/// Who has the floor after this roll.
pub fn narrator<'a>(board: &'a Board, entry: &Entry) -> Option<&'a str> {
    board
        .narrator
        .as_ref()
        .filter(|(number, _)| *number == entry.number && !entry.secret)
        .map(|(_, who)| who.as_str())
}

/// A roll with its outcome and narrator, in no more than `height` lines if it can be.
pub fn roll(board: &Board, entry: &Entry, largest: Size, room: usize, height: usize) -> Vec<Strip> {
    let Some(roll) = &entry.roll else { return Vec::new() };
    let outcome = layout::fortune_tone(roll.fortune).row(roll.outcome.to_uppercase());
    let rows: Vec<Row> =
        [outcome].into_iter().chain(narrator(board, entry).map(|who| Tone::Accent.row(who))).collect();
    let (mut head, foot) = (
        layout::wrap(&[Tone::Dim.span(format!("{} ", entry.tag())), Tone::Plain.span(&entry.text)], room),
        layout::lay(&rows, room),
    );
    let dice = dice::strips(roll, largest, room, height.saturating_sub(head.len().min(2) + foot.len()));
    let lines = height.saturating_sub(dice.len() + foot.len());
    if head.len() > lines {
        let rest = head.split_off(lines.saturating_sub(1)).join(&layout::blank(1));
        head.extend((lines > 0).then(|| layout::fit(&rest, room)));
    }
    [head, dice, foot].concat()
}
