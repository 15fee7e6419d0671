//! The party beside the stage, with as much of what each player can call on as the room allows.

use ratatui::layout::Rect;

use crate::engine::table_view::Play;
use crate::engine::view::{Align, Member, Party, Row, Tone};
use crate::layout::{self, Strip, text_width};
use crate::tui::canvas::{self, Canvas, cells};

const INDENT: usize = 2;

#[derive(Default)]
struct Roster {
    lines: Vec<Strip>,
    /// The lines of the names of those who are acting.
    acting: Vec<usize>,
    /// How many members there was no room for.
    hidden: usize,
}

/// The places in the party of those who are acting.
fn acting(play: &Play) -> Vec<usize> {
    (0..play.party.members.len())
        .filter(|place| play.acting.contains(&play.party.members[*place].id))
        .collect()
}

/// A cell for each of the party's columns. Their headings are cut short if the names need the room.
fn figures(party: &Party, cell: impl Fn(usize) -> String, tone: Tone, room: usize) -> Strip {
    let whole: usize = party.columns.iter().map(|column| text_width(column) + 1).sum();
    let column = |(place, heading): (usize, &String)| {
        let digits = party.members.iter().map(|member| member.figures[place].to_string().len()).max();
        let width = text_width(heading).min(if whole + 16 > room { 3 } else { 12 }).max(digits.unwrap_or(1));
        layout::pad(
            &[tone.span(cell(place).chars().take(width).collect::<String>())],
            width + 1,
            Align::Right,
        )
    };
    party.columns.iter().enumerate().flat_map(column).collect()
}

fn name(party: &Party, member: &Member, room: usize) -> Strip {
    let figures = figures(party, |place| member.figures[place].to_string(), Tone::Strong, room);
    let left = room.saturating_sub(layout::width(&figures));
    let number = Tone::Accent.span(format!("{} ", member.number.unwrap_or_default()));
    let badge = Tone::Accent.span(format!(" {}", member.badge).trim_end());
    let name = layout::short_name(
        &member.name,
        left.saturating_sub(text_width(&number.text) + text_width(&badge.text)),
    );
    [layout::pad(&[number, Tone::Strong.span(name), badge], left, Align::Left), figures].concat()
}

/// The first `count` of the rows under a member's name: the conditions, and then the assets.
fn details(member: &Member, count: usize, room: usize) -> Vec<Strip> {
    let parted = member.conditions.iter().flat_map(|span| [Tone::Dim.span(", "), span.clone()]).skip(1);
    let conditions = (!member.conditions.is_empty() && count > 0).then(|| Row::Text(parted.collect()));
    let assets = member.assets.iter().take(count.saturating_sub(1)).cloned();
    let rows: Vec<Row> = conditions.into_iter().chain(assets).collect();
    let strips = layout::lay(&rows, room.saturating_sub(INDENT));
    strips.into_iter().map(|strip| [vec![layout::blank(INDENT)], strip].concat()).collect()
}

/// Room goes to the names, the conditions and the party's progress, and then to one more row of each member in turn.
/// Whoever is acting is the first in each round.
fn roster(play: &Play, room: usize, height: usize) -> Roster {
    let (party, acting) = (&play.party, acting(play));
    let mut lines = Vec::new();
    if !party.columns.is_empty() {
        let headings = figures(party, |place| party.columns[place].clone(), Tone::Dim, room);
        lines.push(layout::pad(&headings, room, Align::Right));
    }
    let seats = height.saturating_sub(lines.len()).min(party.members.len());
    let at = acting.first().copied().unwrap_or(0);
    let top = canvas::window(at, at, party.members.len(), seats);
    let mut order: Vec<usize> = (top..top + seats).collect();
    order.sort_by_key(|place| !acting.contains(place));
    let mut spare = height.saturating_sub(lines.len() + seats);
    let mut granted: Vec<(usize, Vec<Strip>)> = vec![Default::default(); party.members.len()];
    let mut round = |count: usize, spare: &mut usize| {
        for place in &order {
            let (more, own) = (details(&party.members[*place], count, room), &mut granted[*place]);
            if own.0 + 1 == count && more.len() <= own.1.len() + *spare {
                *spare = *spare + own.1.len() - more.len();
                *own = (count, more);
            }
        }
    };
    round(1, &mut spare);
    // The progress leaves a line for each member's first asset, unless it would have none itself.
    let with_assets = order.iter().filter(|place| !party.members[**place].assets.is_empty()).count();
    let most = spare.saturating_sub(with_assets).max(spare / 2);
    let below = [&party.progress[..], &party.advice].concat();
    let laid = (0..=below.len()).rev().map(|count| layout::lay(&below[..count], room));
    let progress = laid.into_iter().find(|strips| strips.len() <= most).unwrap_or_default();
    spare -= progress.len();
    let rounds = party.members.iter().map(|member| member.assets.len() + 1).max().unwrap_or(0);
    (2..=rounds).for_each(|count| round(count, &mut spare));
    let is_airy = spare >= seats && with_assets > 0;
    let mut marked = Vec::new();
    for (place, (_, details)) in granted.iter_mut().enumerate().skip(top).take(seats) {
        lines.extend((is_airy && place > top).then(Strip::new));
        marked.extend(acting.contains(&place).then_some(lines.len()));
        lines.push(name(party, &party.members[place], room));
        lines.append(details);
    }
    lines.extend((!progress.is_empty() && lines.len() + progress.len() < height).then(Strip::new));
    lines.extend(progress);
    Roster { lines, acting: marked, hidden: party.members.len() - seats }
}

fn within(play: &Play, area: Rect) -> Roster {
    roster(play, canvas::room(area), area.height.saturating_sub(2).into())
}

/// How much of `area` the party can use.
pub fn height(play: &Play, area: Rect) -> u16 {
    cells(within(play, area).lines.len() + 2).min(area.height)
}

pub fn draw(canvas: &mut Canvas, area: Rect, play: &Play) {
    if area.is_empty() {
        return;
    }
    let (inner, roster) = (canvas.pane(area, &play.party.title, false), within(play, area));
    canvas.strips(inner, &roster.lines);
    for at in roster.acting {
        canvas.select(canvas::line(inner, at));
    }
    if roster.hidden > 0 {
        canvas.footnote(inner, &format!("{} more", roster.hidden));
    }
}

/// The party on one line: whoever is acting with their figures, and as many other names as fit.
pub fn roll_call(play: &Play, room: usize) -> Strip {
    let (party, acting) = (&play.party, acting(play));
    let mut strip = Strip::new();
    let alone = acting.first().copied().filter(|_| acting.len() == 1);
    if let Some(member) = alone.map(|place| &party.members[place]) {
        strip.push(Tone::Strong.span(format!("› {}", layout::short_name(&member.name, room / 3))));
        let figures = party.columns.iter().zip(&member.figures);
        strip.extend(figures.map(|(column, figure)| Tone::Plain.span(format!("  {column} {figure}"))));
    }
    for (place, member) in party.members.iter().enumerate().filter(|(place, _)| Some(*place) != alone) {
        let name = layout::short_name(&member.name, 20);
        let tone = if acting.contains(&place) { Tone::Strong } else { Tone::Dim };
        let name = tone.span(if strip.is_empty() { name.to_string() } else { format!(" · {name}") });
        if layout::width(&strip) + text_width(&name.text) <= room {
            strip.push(name);
        }
    }
    layout::centre(layout::fit(&strip, room), room)
}
