//! Laying out what the players see. Everything here may be shown: the engine has already decided that.

use ratatui::layout::Rect;

use super::canvas::{self, Canvas, beside, cells, split, split_foot};
use super::dice::Size;
use super::panes;
use crate::engine::entry::{Entry, EntryKind, Roll};
use crate::engine::table_view::{Content, PendingRoll, Play, RollView};
use crate::engine::view::{Panel, Row, Tone};
use crate::layout::{self, Strip};

/// The lines of a roll with boxed dice: two of heading, the dice, the outcome and the narrator.
const BOXED: usize = 7;
/// The most cells that a spotlit sheet or page takes.
const SPOTLIGHT: u16 = 84;
/// The least width of the story beside a grid.
const STORY: u16 = 32;

/// Where one of the slot's pictures is to be drawn, and its name.
type Hung<'a> = Option<(Rect, &'a str)>;

/// Draws everything but the picture, if there is one.
pub fn draw<'a>(canvas: &mut Canvas, body: Rect, content: &'a Content) -> Hung<'a> {
    match content {
        Content::Blank => None,
        Content::Spotlight(panel) => draw_spotlight(canvas, body, panel),
        Content::Play(play) => draw_play(canvas, body, play),
    }
}

/// A picture has the whole screen but for its words, which go under it if they are few, and otherwise beside it.
fn draw_spotlight<'a>(canvas: &mut Canvas, body: Rect, panel: &'a Panel) -> Hung<'a> {
    let name = |row: &'a Row| if let Row::Picture(name) = row { Some(name.as_str()) } else { None };
    let rows = panel.rows.iter().filter(|row| name(row).is_none()).cloned().collect();
    let words = Panel { title: panel.title.clone(), rows };
    let height =
        |area| cells(layout::lay(&words.rows, canvas::room(canvas::centred(area, SPOTLIGHT, 1))).len() + 2);
    let picture = panel.rows.iter().find_map(name);
    let (wall, area) = match picture {
        None => (Rect::ZERO, body),
        Some(picture) if words.rows.is_empty() => {
            return Some((canvas.pane(body, &words.title, true), picture));
        }
        Some(_) if height(body) <= body.height / 4 => split_foot(body, height(body)),
        Some(_) => beside(body, body.width / 2),
    };
    panes::panel(canvas, canvas::centred(area, SPOTLIGHT, height(area)), &words, &mut 0, true);
    picture.map(|picture| (wall, picture))
}

/// The scene's picture has the pane of the rolls for as long as there is none to show.
fn draw_play<'a>(canvas: &mut Canvas, body: Rect, play: &'a Play) -> Hung<'a> {
    if let Some(stage) = play.stage.as_ref().filter(|stage| stage.is_closing()) {
        let (left, right) = beside(body, body.width * 3 / 5);
        panes::stage(canvas, left, stage, &mut 0);
        draw_story(canvas, right, play, None);
        return None;
    }
    // A grid takes all that the story can spare, so that its tokens are large.
    let is_grid = play.stage.as_ref().is_some_and(|stage| stage.grid().is_some());
    let roomy = beside(body, if is_grid { body.width.saturating_sub(STORY) } else { body.width * 2 / 3 }).0;
    if let Some(stage) = &play.stage
        && let Some(size) = panes::fitting_map(stage, roomy)
    {
        let (left, right) = beside(body, panes::framed_width(size));
        panes::stage(canvas, left, stage, &mut 0);
        let right = panes::legend_apart(canvas, stage, left, right);
        draw_beside_map(canvas, right, play);
        return None;
    }
    let left_width = if play.stage.is_some() { body.width / 2 } else { (body.width * 2 / 5).min(50) };
    // The story gives way to stakes.
    let needed = match &play.roll {
        Some(RollView::Pending(roll)) if roll.has_stakes => {
            pending(roll, canvas::room(beside(body, left_width).1), body.height.saturating_sub(2).into())
                .len()
                + 2
        }
        _ => 0,
    };
    // While there is no roll to show, the latest entry may take its room, so that a scene's opening can be read whole.
    let latest = play.story.first().filter(|_| play.roll.is_none() && play.stage.is_none());
    let latest = latest.map_or(0, |entry| layout::entry(entry, canvas::room(body), play.in_full).len() + 2);
    let spare = body.height.saturating_sub(panes::party_height(&play.party, beside(body, left_width).0));
    let story =
        (body.height / 3).max(5).max(cells(latest).min(spare)).min(body.height.saturating_sub(cells(needed)));
    let (upper, lower) = split_foot(body, if story < 3 { 0 } else { story });
    let (left, right) = beside(upper, left_width);
    match &play.stage {
        Some(stage) => panes::stage(canvas, left, stage, &mut 0),
        None => {
            let chosen = play.party.members.iter().position(|member| Some(member.id) == play.in_sight);
            panes::party(canvas, left, &play.party, chosen, false);
        }
    }
    let (room, height) = (canvas::room(right), usize::from(right.height.saturating_sub(2)));
    let (title, strips, shown) = match &play.roll {
        Some(RollView::Pending(roll)) => ("Roll now", pending(roll, room, height), None),
        Some(RollView::Made { entry, narrator }) => {
            ("The last roll", made(play, entry, narrator.as_deref(), room, height), Some(entry))
        }
        None => ("", awaited(play, room), None),
    };
    let inner = canvas.pane(right, title, !strips.is_empty());
    let picture = play.picture.as_deref().filter(|_| play.roll.is_none());
    let above = height.saturating_sub(strips.len());
    let (wall, rest) = split(inner, cells(if picture.is_some() { above } else { above / 2 }));
    canvas.strips(rest, &strips);
    draw_story(canvas, lower, play, shown);
    picture.map(|picture| (wall, picture))
}

fn pending(
    PendingRoll { caption, preview, has_stakes }: &PendingRoll,
    room: usize,
    height: usize,
) -> Vec<Strip> {
    let mut rows =
        vec![Tone::Strong.row(caption), Row::Gap, Tone::Accent.row(preview.ask.to_uppercase()), Row::Gap];
    rows.extend(preview.odds.iter().cloned().chain((!preview.odds.is_empty()).then_some(Row::Gap)));
    rows.extend(preview.tables.iter().chain(&preview.rows).cloned());
    let strips = layout::lay(&rows, room);
    if strips.len() <= height || !has_stakes {
        return strips;
    }
    rows.retain(|row| *row != Row::Gap);
    layout::lay_within(&rows, room, height)
}

fn awaited(play: &Play, room: usize) -> Vec<Strip> {
    let next = |text| layout::hang(vec![Tone::Dim.span("Next: ")], std::slice::from_ref(text), room);
    play.awaited.iter().take(2).flat_map(next).collect()
}

fn made(play: &Play, entry: &Entry, narrator: Option<&str>, room: usize, height: usize) -> Vec<Strip> {
    let notes = entry.notes.iter().filter(|note| narrator != Some(note.trim_end_matches('.')));
    let notes = notes
        .map(|note| Tone::Plain.span(note))
        .chain(play.offers.iter().map(|offer| Tone::Accent.span(offer)));
    let (mut notes, next): (Vec<Strip>, _) =
        (notes.flat_map(|span| layout::wrap(&[span], room)).collect(), awaited(play, room));
    // The dice shrink, as far as plain boxes, so that what they led to can be read.
    let free = height.saturating_sub(next.len());
    let roll =
        panes::roll(entry, narrator, Size::Huge, room, free.saturating_sub(notes.len()).max(free.min(BOXED)));
    notes.truncate(free.saturating_sub(roll.len()));
    [roll, notes, next].concat()
}

/// The newest narration and events that fit, in their order, without the log's numbers or the entry `shown` elsewhere.
fn draw_story(canvas: &mut Canvas, area: Rect, play: &Play, shown: Option<&Entry>) {
    let inner = canvas.pane(area, "The story", false);
    let (room, height) = (usize::from(inner.width), usize::from(inner.height));
    let mut strips: Vec<Strip> = Vec::new();
    for entry in play.story.iter().filter(|entry| Some(*entry) != shown) {
        let own = match entry.genre {
            EntryKind::Narration => layout::wrap(&[Tone::Strong.span(&entry.text)], room),
            // Of an earlier roll, the outcome is what still matters.
            _ => {
                let roll = entry.roll.clone().map(|roll| Roll { pools: Vec::new(), ..roll });
                layout::entry(&Entry { roll, ..entry.clone() }, room, play.in_full)
            }
        };
        // A tale has headings to part it, and fills the pane to the top.
        let is_tale = !entry.passages.is_empty();
        if is_tale && strips.len() < height {
            strips = [own, strips].concat();
            continue;
        }
        // The end of a long entry is better than a pane left empty.
        if strips.len() * 2 >= height.max(1) && strips.len() + own.len() >= height {
            break;
        }
        strips = [own, vec![Vec::new(); strips.len().min(1)], strips].concat();
    }
    canvas.strips(inner, &strips[strips.len().saturating_sub(height)..]);
}

/// The story, over what the game is waiting for.
fn draw_beside_map(canvas: &mut Canvas, area: Rect, play: &Play) {
    let asked = play.awaited.first().map(|text| Tone::Accent.row(&text.text));
    let offers = Row::List(play.offers.iter().map(|offer| Tone::Strong.span(offer)).collect());
    let now = layout::lay(&asked.into_iter().chain([offers]).collect::<Vec<_>>(), canvas::room(area));
    let height = if now.is_empty() { 0 } else { cells(now.len() + 2).min(area.height / 2) };
    let (story, foot) = split_foot(area, height);
    if !now.is_empty() {
        let inner = canvas.pane(foot, "Now", true);
        canvas.strips(inner, &now);
    }
    draw_story(canvas, story, play, None);
}
