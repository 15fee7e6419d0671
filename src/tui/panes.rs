//! The panes that the dashboard and the players' screen have in common.

use ratatui::layout::Rect;

use super::atlas;
use super::canvas::{self, Canvas, Pane, Target, beside, cells, line, split_foot};
use super::dice::{self, Size};
use crate::engine::entry::Entry;
use crate::engine::view::{Align, Member, Panel, Party, Row, Stage, Tone};
use crate::layout::{self, Strip, map, pictures, text_width};

fn figures(party: &Party, cell: impl Fn(usize) -> String, tone: Tone, room: usize) -> Strip {
    let long: usize = party.columns.iter().map(|column| text_width(column) + 1).sum();
    let width = |place: usize| {
        let digits =
            party.members.iter().map(|member| member.figures[place].to_string().len()).max().unwrap_or(1);
        text_width(&party.columns[place]).min(if long + 20 > room { 3 } else { 12 }).max(digits)
    };
    let column = |place: usize| {
        let text: String = cell(place).chars().take(width(place)).collect();
        layout::pad(&[tone.span(text)], width(place) + 1, Align::Right)
    };
    (0..party.columns.len()).flat_map(column).collect()
}

fn member_lines(party: &Party, member: &Member, room: usize) -> Vec<Strip> {
    if member.number.is_none() {
        return vec![layout::fit(
            &[vec![Tone::Dim.span(format!("  {}, ", member.name))], member.conditions.clone()].concat(),
            room,
        )];
    }
    let tone = Tone::Strong;
    let figures = figures(party, |place| member.figures[place].to_string(), tone, room);
    let digits = if party.members.len() > 9 { 2 } else { 1 };
    let number =
        Tone::Accent.span(format!("{:>digits$} ", member.number.map(|n| n.to_string()).unwrap_or_default()));
    let badge =
        Tone::Accent.span(if member.badge.is_empty() { String::new() } else { format!(" {}", member.badge) });
    let left = room.saturating_sub(layout::width(&figures));
    let own = left.saturating_sub(text_width(&badge.text));
    let short = layout::short_name(&member.name, own.saturating_sub(digits + 1));
    let mut name = layout::fit(&[number, tone.span(short)], own);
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

pub fn party_height(party: &Party, area: Rect) -> u16 {
    let room = canvas::room(area);
    let members: usize = party.members.iter().map(|member| member_lines(party, member, room).len()).sum();
    cells(
        members.max(1)
            + layout::lay(&party.progress, room).len()
            + layout::lay(&party.advice, room).len()
            + usize::from(!party.columns.is_empty())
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
pub fn party(canvas: &mut Canvas, area: Rect, party: &Party, chosen: Option<usize>, active: bool) {
    let inner = canvas.pane(area, &party.title, active);
    let room = usize::from(inner.width);
    canvas.target(area, Target::Pane(Pane::Party));
    if party.members.is_empty() {
        return canvas.strip(inner, &[Tone::Dim.span("Nobody yet.")]);
    }
    let progress = layout::lay(&party.progress, room);
    let own = |(place, member): (usize, &Member)| {
        member_lines(party, member, room).into_iter().map(move |strip| (place, strip))
    };
    let lines: Vec<(usize, Strip)> = party.members.iter().enumerate().flat_map(own).collect();
    let heading = u16::from(!party.columns.is_empty());
    let spare = inner.height.saturating_sub(cells(lines.len()) + heading);
    let kept = whole_lines(&progress, spare.max(inner.height / 2));
    let below = [progress, layout::lay(&party.advice, room)].concat();
    let (list, foot) = split_foot(inner, whole_lines(&below, spare).max(kept));
    canvas.strips(foot, &below);
    if below.len() > foot.height.into() {
        canvas.footnote(inner, "0 shows more");
    }
    let (head, list) = canvas::split(list, heading);
    canvas.right(head, &figures(party, |place| party.columns[place].clone(), Tone::Dim, room));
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
        canvas.footnote(inner, &format!("↓ {} more", party.members.len() - hidden));
    }
}

pub fn panel(canvas: &mut Canvas, area: Rect, panel: &Panel, top: &mut usize, active: bool) {
    let inner = canvas.pane(area, &panel.title, active);
    canvas.scrolled(inner, &layout::lay(&panel.rows, inner.width.into()), top);
}

/// The largest size of the stage's map that fits `area` with some of its panel, or else its smallest.
pub fn fitting_map(stage: &Stage, area: Rect) -> Option<map::Size> {
    const PANEL: usize = 12;
    if stage.atlas().is_some() {
        return Some(layout::atlas::fitting(canvas::room(area), area.height.saturating_sub(2).into()));
    }
    let sizes = map::sizes(stage.map.as_ref()?);
    let fits =
        |size: &&map::Size| framed_width(**size) <= area.width && size.height + PANEL <= area.height.into();
    sizes.iter().find(fits).or(sizes.last()).copied()
}

/// The width of a pane that holds a map of this size.
pub fn framed_width(size: map::Size) -> u16 {
    cells(size.width + 4)
}

/// Whether the stage is words alone, all of which fit `area`.
pub fn is_plain_in(stage: &Stage, area: Rect) -> bool {
    let lines = layout::lay(&stage.panel.rows, canvas::room(area)).len();
    stage.map.is_none() && stage.emblem.is_none() && lines + 2 <= area.height.into()
}

/// The height of a pane as wide as `area` that holds a stage of words whole, with its emblem beside them.
pub fn stage_height(stage: &Stage, area: Rect) -> u16 {
    let emblem = stage.emblem.map_or(&[][..], pictures::emblem);
    let taken = emblem.first().map_or(0, |row| text_width(row) + 3);
    let words = layout::lay(&stage.panel.rows, canvas::room(area).saturating_sub(taken));
    cells(words.len().max(emblem.len()) + 2)
}

/// The legend of the stage's grid, if there is room for it when the stage is drawn in `area`.
fn legend_within(stage: &Stage, area: Rect) -> Option<Vec<Strip>> {
    let room = canvas::room(area);
    let used = fitting_map(stage, area)?.height + layout::lay(&stage.panel.rows, room).len() + 2;
    let spare = usize::from(area.height).saturating_sub(used);
    Some(layout::grid::legend(stage.grid()?, room, spare)).filter(|legend| legend.len() <= spare)
}

/// Draws the legend at the foot of `column` if the stage has no room for it in `own`, and gives the rest of the column.
pub fn legend_apart(canvas: &mut Canvas, stage: &Stage, own: Rect, column: Rect) -> Rect {
    /// The least height that is left for the column's own use.
    const KEPT: u16 = 4;
    let Some(grid) = stage.grid().filter(|_| legend_within(stage, own).is_none()) else { return column };
    let strips = layout::grid::legend(grid, canvas::room(column), usize::from(column.height / 3));
    let (rest, foot) = split_foot(column, cells(strips.len() + 2));
    if rest.height < KEPT {
        return column;
    }
    let inner = canvas.pane(foot, "Tokens", false);
    canvas.strips(inner, &strips);
    rest
}

/// A set piece, with its emblem beside or above it if there is room.
pub fn stage(canvas: &mut Canvas, area: Rect, stage: &Stage, top: &mut usize) {
    let mut inner = canvas.framed(area, Tone::Accent.span(&stage.panel.title), Some(Tone::Accent));
    if let Some((land, size)) = stage.atlas().zip(fitting_map(stage, area)) {
        let (own, rest) = canvas::split(inner, cells(size.height));
        atlas::draw(canvas, atlas::with_margins(own), land, Default::default());
        return canvas.scrolled(rest, &layout::lay(&stage.panel.rows, rest.width.into()), top);
    }
    if let Some((map, size)) = stage.map.as_ref().zip(fitting_map(stage, area)) {
        let (mut map, mut strips) =
            (map::draw(map, size), layout::lay(&stage.panel.rows, inner.width.into()));
        strips.extend(legend_within(stage, area).unwrap_or_default());
        // The panel's first row matters most, and may need the line of the map's lower edge.
        let first = layout::lay(&stage.panel.rows[..stage.panel.rows.len().min(1)], inner.width.into()).len();
        if map.has_edge && map.lines.len() + first > inner.height.into() {
            map.lines.pop();
        }
        let (own, rest) = canvas::split(inner, cells(map.lines.len()));
        canvas.strips(own, &map.lines);
        for (at, spot) in map.spots.iter().enumerate() {
            let area = Rect::new(
                own.x + cells(spot.column),
                own.y + cells(spot.row),
                cells(spot.width),
                cells(spot.height),
            );
            canvas.target(area.intersection(own), Target::Spot(size, at));
        }
        return canvas.scrolled(rest, &strips, top);
    }
    let picture = stage.emblem.map_or(&[][..], pictures::emblem);
    let emblem: Vec<Strip> = picture.iter().map(|row| vec![Tone::Accent.span(row)]).collect();
    let width = cells(picture.first().map_or(0, |row| text_width(row)));
    let mut strips = match stage.is_closing() {
        true => {
            closing(stage, inner.width.into(), usize::from(inner.height).saturating_sub(emblem.len() + 1))
        }
        false => layout::lay(&stage.panel.rows, inner.width.into()),
    };
    // The emblem is left out where it alone would push words out of sight.
    let height = usize::from(inner.height);
    let fits = |room: u16| layout::lay(&stage.panel.rows, room.into()).len() <= height;
    if strips.len() + emblem.len() < inner.height.into() {
        let above = emblem.into_iter().map(|row| layout::centre(row, inner.width.into()));
        strips = above.chain([Vec::new()]).chain(strips).collect();
        inner = Rect {
            height: cells(strips.len()),
            ..line(inner, (usize::from(inner.height) - strips.len()) / 2)
        };
    } else if inner.width >= width + 44 && (fits(inner.width - width - 3) || !fits(inner.width)) {
        let (left, right) = beside(inner, width + 3);
        canvas.strips(canvas::centred(left, width + 3, cells(emblem.len())), &emblem);
        (strips, inner) = (layout::lay(&stage.panel.rows, right.width.into()), right);
    }
    canvas.scrolled(inner, &strips, top);
}

/// The rows of a closing stage with their tables centred, under its title in large letters if `height` allows.
fn closing(stage: &Stage, room: usize, height: usize) -> Vec<Strip> {
    let is_table = |row: &Row| matches!(row, Row::Table(..));
    let lay = |rows: &[Row]| {
        let strips = layout::lay(rows, room);
        let widest = strips.iter().map(|strip| layout::width(strip)).max().unwrap_or(0);
        let indent = if is_table(&rows[0]) { room.saturating_sub(widest) / 2 } else { 0 };
        strips.into_iter().map(move |strip| [vec![layout::blank(indent)], strip].concat())
    };
    let strips: Vec<Strip> =
        stage.panel.rows.chunk_by(|a, b| !is_table(a) && !is_table(b)).flat_map(lay).collect();
    let banner = pictures::banner(&stage.panel.title, room);
    if banner.len() + strips.len() <= height { [banner, strips].concat() } else { strips }
}

/// A roll with its outcome and narrator, in no more than `height` lines if it can be.
pub fn roll(entry: &Entry, narrator: Option<&str>, largest: Size, room: usize, height: usize) -> Vec<Strip> {
    let Some(roll) = &entry.roll else { return Vec::new() };
    let outcome = layout::fortune_tone(roll.fortune).row(roll.outcome.to_uppercase());
    let rows: Vec<Row> = [outcome].into_iter().chain(narrator.map(|who| Tone::Accent.row(who))).collect();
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
