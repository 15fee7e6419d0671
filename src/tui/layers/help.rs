//! The page of keys. What each command does is left to the palette, which can be searched.

use super::{Areas, Context, Layer, Outcome, Request, page};
use crate::engine::spec::Spec;
use crate::engine::view::{Align, Tone};
use crate::layout::{self, Strip};
use crate::tui::canvas::{self, Canvas, Hint, Target, cells, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::shortcuts::{SHORTCUTS, Shortcut};

/// The most cells that the page takes, which hold five columns.
const WIDTH: u16 = 129;
const COLUMN: usize = 25;

pub const MOVING: [(&str, &str); 6] = [
    ("1 to 9", "Shows that character's sheet. Again: the whole of it."),
    ("Tab ← →", "Goes to the next pane."),
    ("↑ ↓ PgUp PgDn", "Moves in the pane. The mouse clicks and scrolls too."),
    ("Enter", "Opens what is due, or amends the log entry under the cursor."),
    ("!", "Overrules the rule that has just refused a command."),
    ("Ctrl+L", "Draws the whole screen again."),
];

pub const FORMS: [(&str, &str); 15] = [
    ("↑ ↓ Tab", "Goes to the next field. Tab also unfolds those at the foot."),
    ("1 to 9", "Picks a choice, sets a number, or gives the face of a real die. On a d10, 0 is ten."),
    ("a letter", "Steps or opens the field that shows it. With Shift, steps down."),
    ("a sentence", "Goes to the form's text, wherever you are, if the form has one."),
    ("Ctrl+O", "Brings back the fields' letters for one key, where a letter would be text."),
    ("← →", "Steps a number, cycles choices, or turns a flag, as Space does."),
    (", *", "Adds another character, or takes all who are present and able."),
    ("=", "Gives a count of successes and not the faces, in a form that shows it."),
    (
        "Enter",
        "Goes to the next empty field, and acts when none is left. With no faces given, the program rolls.",
    ),
    ("/", "Goes to the next row of dice, such as the foe's."),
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
fn lines(context: Context, room: usize) -> Vec<Strip> {
    let (world, keymap) = (context.world(), context.keymap);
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
    let specs = context.specs();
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

#[derive(Default)]
pub struct Help {
    /// The lines scrolled past.
    top: usize,
}

impl Layer for Help {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        match key {
            Key::Char('/') => Outcome::Finish(Request::Perform(Shortcut::Palette)),
            _ => page::press(key, &mut self.top, context.page),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, _: &mut Cursors) {
        let strips = lines(context, canvas::room(canvas::overlay(areas.body, WIDTH, 1)));
        let area = canvas::overlay(areas.body, WIDTH, cells(strips.len() + 2));
        page::draw_lines(canvas, area, "Keys", &strips, &mut self.top);
    }

    fn hints(&self) -> Vec<Hint> {
        hints([(Key::Char('/'), "find a command"), (Key::PageDown, "scroll"), (Key::Esc, "close")])
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        page::click(target)
    }

    fn wheel(&mut self, _: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        self.top = self.top.saturating_add_signed(by * page::NOTCH);
        true
    }
}
