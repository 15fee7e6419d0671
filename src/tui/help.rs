//! The page of keys. What each command does is left to the palette, which can be searched.

use super::keymap::Keymap;
use super::shortcuts::SHORTCUTS;
use crate::engine::campaign::Campaign;
use crate::engine::command::Spec;
use crate::engine::history::Audience;
use crate::engine::view::{Align, Tone};
use crate::layout::{self, Strip};

/// The most cells that the page takes, which hold five columns.
pub const WIDTH: u16 = 129;
const COLUMN: usize = 25;

pub const MOVING: [(&str, &str); 5] = [
    ("1 to 9", "Shows that character's sheet. Again: the whole of it."),
    ("Tab ← →", "Goes to the next pane."),
    ("↑ ↓ PgUp PgDn", "Moves in the pane. The mouse clicks and scrolls too."),
    ("Enter", "Opens what is due, or amends the log entry under the cursor."),
    ("!", "Overrules the rule that has just refused a command."),
];

pub const FORMS: [(&str, &str); 12] = [
    ("↑ ↓ Tab", "Goes to the next field. Tab also unfolds those at the foot."),
    ("1 to 9", "Picks a choice, sets a number, or gives the face of a real die. On a d10, 0 is ten."),
    ("a letter", "Steps or opens the field that shows it. With Shift, steps down."),
    ("← →", "Steps a number, cycles choices, or turns a flag, as Space does."),
    (", *", "Adds another character, or takes all who are present."),
    ("=", "Gives a count of successes and not the faces, in a form that shows it."),
    ("Enter", "Goes to what is missing, then acts. With no faces given, the program rolls."),
    ("Ctrl+S", "Acts at once, from any field."),
    ("Ctrl+N →", "Cycles through ideas, or completes the one begun."),
    ("Ctrl+T Ctrl+X", "Takes the advice that a form offers, or starts over."),
    ("Ctrl+Z", "Undoes the typing or, with none, the last action."),
    ("Esc", "Closes. A half-made roll, a sheet and typed text are kept for next time."),
];

pub fn groups(specs: &[Spec]) -> Vec<(&'static str, Vec<&Spec>)> {
    let mut groups: Vec<(&'static str, Vec<&Spec>)> = Vec::new();
    for spec in specs {
        match groups.iter_mut().find(|(group, _)| *group == spec.group) {
            Some((_, members)) => members.push(spec),
            None => groups.push((spec.group, vec![spec])),
        }
    }
    groups
}

/// Keys with their titles, each starting at a column. A long one takes two.
fn columns(items: impl Iterator<Item = (String, Tone, String)>, room: usize) -> Vec<Strip> {
    let mut strips: Vec<Strip> = Vec::new();
    for (keys, tone, title) in items {
        let item = [Tone::Accent.span(keys), tone.span(format!(" {title}"))];
        let width = layout::width(&item);
        let item = layout::pad(&item, (width + 1).next_multiple_of(COLUMN), Align::Left);
        match strips.last_mut().filter(|last| layout::width(last) + width <= room) {
            Some(last) => last.extend(item),
            None => strips.push(item),
        }
    }
    strips
}

/// Commands that are not offered now are dimmed, and bracketed for screens without colour.
pub fn page(campaign: &Campaign, keymap: &Keymap, audience: Audience, room: usize) -> Vec<Strip> {
    let world = campaign.world(audience);
    let heading = |text: &str| vec![vec![Tone::Strong.span(world.worded(text))]];
    let told = |keys: &[(&str, &str)]| {
        let line = |(keys, help): &(&str, &str)| {
            layout::hang(
                layout::pad(&[Tone::Accent.span(keys)], 14, Align::Left),
                &[Tone::Plain.span(help)],
                room,
            )
        };
        keys.iter().flat_map(line).collect::<Vec<Strip>>()
    };
    let aside = |text: &str| layout::wrap(&[Tone::Dim.span(text)], room);
    let mut parts = vec![aside("Press / to search all commands. Those in brackets do not fit this moment.")];
    let specs: Vec<Spec> = campaign.specs().into_iter().map(|spec| keymap.rebound(spec)).collect();
    for (group, specs) in groups(&specs) {
        let item = |spec: &Spec| {
            let (key, title) = (spec.key?.to_string(), world.worded(spec.title));
            Some(if world.offers(spec.name) {
                (key, Tone::Plain, title)
            } else {
                (key, Tone::Dim, format!("({title})"))
            })
        };
        let keyed = columns(specs.into_iter().filter_map(item), room);
        parts.extend((!keyed.is_empty()).then(|| [heading(group), keyed].concat()));
    }
    let shortcuts = SHORTCUTS.iter().map(|one| (keymap.key_names(one), Tone::Plain, one.title.to_owned()));
    parts.extend([
        heading("The dashboard"),
        columns(shortcuts.filter(|one| !one.0.is_empty()), room),
        told(&MOVING),
    ]);
    parts.extend([heading("In a form"), told(&FORMS), vec![Vec::new()], aside(world.about().credit)]);
    parts.concat()
}
