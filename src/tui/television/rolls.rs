//! A roll on the stage: what to throw while it is being set up, and then its dice and what came of them.

use super::card::Face;
use super::words::{block, centred, stacked};
use crate::engine::entry::{Entry, Roll};
use crate::engine::pending::PendingRoll;
use crate::engine::view::{Preview, Row, Tone};
use crate::layout::{self, Strip, pictures};
use crate::tui::dice::{self, Size};

/// The target, and under it a line for each of a group. The working is left out before any of that is.
fn group(caption: &str, preview: &Preview, room: usize, height: usize) -> Face {
    let (target, others) = preview.ask.split_once(", ").unwrap_or((&preview.ask, ""));
    let who = block(&[Tone::Strong.centred(caption)], room);
    let others = block((!others.is_empty()).then(|| Tone::Accent.centred(others)).as_slice(), room);
    let plain = block(&preview.rollers.iter().map(|one| Tone::Strong.row(one)).collect::<Vec<_>>(), room);
    let (odds, working) = (block(&preview.odds, room), block(&preview.rows, room));
    let spare = height.saturating_sub(who.len() + others.len() + plain.len() + odds.len() + 3);
    let large = pictures::headline(target, Tone::Accent, room, spare.min(6));
    let head =
        if large.is_empty() { block(&[Tone::Accent.centred(target.to_uppercase())], room) } else { large };
    let bands: Vec<Vec<Strip>> =
        preview.rollers.iter().map(|one| pictures::headline(one, Tone::Strong, room, 3)).collect();
    let large = bands.iter().all(|band| !band.is_empty()).then(|| bands.concat());
    let set = |rollers: &[Strip], working: &[Strip], airy: bool| {
        stacked(
            [who.clone(), [&head[..], &others].concat(), rollers.to_vec(), odds.clone(), working.to_vec()],
            airy,
        )
    };
    let mut settings = large
        .iter()
        .chain([&plain])
        .flat_map(|rollers| [set(rollers, &working, true), set(rollers, &[], true)]);
    let mut lines = settings.find(|lines| lines.len() <= height).unwrap_or_else(|| set(&plain, &[], false));
    lines.truncate(height);
    Face::new(target.to_uppercase(), Tone::Accent, lines)
}

/// The request is the frame's title too, if it fits there.
fn title(ask: &str, room: usize) -> &str {
    if layout::text_width(ask) <= room { ask } else { "Roll now" }
}

pub fn pending(
    PendingRoll { caption, preview, has_stakes, .. }: &PendingRoll,
    room: usize,
    height: usize,
) -> Face {
    if !preview.rollers.is_empty() {
        return group(caption, preview, room, height);
    }
    let ask = preview.ask.to_uppercase();
    let working = [&preview.tables[..], &preview.rows].concat();
    let [who, plain, odds, rest] =
        [&[Tone::Strong.centred(caption)][..], &[Tone::Accent.centred(&ask)], &preview.odds, &working]
            .map(|rows| block(rows, room));
    let spare = height.saturating_sub(who.len() + odds.len() + rest.len() + 3);
    let large = pictures::headline(&ask, Tone::Accent, room, spare);
    if !large.is_empty() {
        return Face::new(title(&ask, room), Tone::Accent, stacked([who, large, odds, rest], true));
    }
    // Of a request that is too long for that, the first clause may still be large.
    if let Some((first, others)) = ask.split_once([',', ':', ';']) {
        let others = block(&[Tone::Accent.centred(others.trim())], room);
        let large = pictures::headline(first, Tone::Accent, room, spare.saturating_sub(others.len()).min(6));
        if !large.is_empty() {
            return Face::new(
                title(&ask, room),
                Tone::Accent,
                stacked([who, [large, others].concat(), odds, rest], true),
            );
        }
    }
    let is_airy = plain.len() <= spare;
    let mut lines = stacked([who, plain, odds, rest], is_airy);
    if lines.len() > height && *has_stakes {
        let mut rows =
            [&[Tone::Strong.row(caption), Tone::Accent.row(ask)][..], &preview.odds, &working].concat();
        rows.retain(|row| *row != Row::Gap);
        lines = layout::lay_within(&rows, room, height);
    }
    // A form takes the keys that would turn a page, so the end of the working gives way.
    lines.truncate(height);
    Face::new("Roll now", Tone::Accent, lines)
}

/// Who has the floor, the `notes` that say something else, and what could still change the roll.
pub fn aftermath<'a>(
    notes: impl Iterator<Item = &'a String>,
    narrator: Option<&str>,
    offers: &[String],
) -> Vec<Row> {
    let notes = notes.filter(|note| narrator != Some(note.trim_end_matches('.')));
    let floor = narrator.map(|who| Tone::Accent.centred(who));
    let notes = floor.into_iter().chain(notes.map(|note| Tone::Plain.centred(note)));
    notes.chain(offers.iter().map(|offer| Tone::Accent.centred(offer))).collect()
}

/// The dice in the middle of the room, as large as `largest` and `height` allow.
pub fn dice(roll: &Roll, largest: Size, room: usize, height: usize) -> Vec<Strip> {
    centred(dice::strips(roll, largest, room, height), room)
}

pub fn outcome(roll: &Roll, room: usize) -> Vec<Strip> {
    block(&[layout::fortune_tone(roll.fortune).centred(roll.outcome.to_uppercase())], room)
}

/// What the dice led to is always told whole. The dice and then the outcome grow into the room that it leaves.
pub fn made(entry: &Entry, narrator: Option<&str>, offers: &[String], room: usize, height: usize) -> Face {
    let Some(roll) = &entry.roll else { return Face::default() };
    let tone = layout::fortune_tone(roll.fortune);
    let head = block(&[Tone::Strong.centred(&entry.text)], room);
    let foot = block(&aftermath(entry.notes.iter(), narrator, offers), room);
    let (plain, free) = (outcome(roll, room), height.saturating_sub(head.len() + foot.len()));
    let modest = dice(roll, Size::Large, room, free.saturating_sub(plain.len()));
    let large =
        pictures::headline(&roll.outcome, tone, room, free.saturating_sub(modest.len() + 3).min(height / 3));
    let (title, outcome) =
        if large.is_empty() { ("The roll".to_owned(), plain) } else { (roll.outcome.to_uppercase(), large) };
    let dice = dice(roll, Size::Huge, room, free.saturating_sub(outcome.len()));
    let is_airy = dice.len() + outcome.len() + 3 <= free;
    Face::new(title, tone, stacked([head, dice, outcome, foot], is_airy))
}
