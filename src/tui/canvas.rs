//! Drawing strips and panes in a theme, and remembering what a click would hit.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::input::Key;
use super::theme::Theme;
use crate::engine::view::{Span, Tone};
use crate::layout::{self, Strip};

pub const SMALLEST: (u16, u16) = (60, 18);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    Party,
    Sheet,
    #[default]
    Builder,
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A hint that stands for a key.
    Key(Key),
    Pane(Pane),
    /// A row of a pane's list.
    Row(Pane, usize),
    /// A row of a form or menu.
    Item(usize),
    /// One of the focused field's choices.
    Choice(usize),
    /// A spot of the stage's map, as it is drawn at this size.
    Spot(layout::map::Size, usize),
    /// A place or marker of the stage's atlas, as `Atlas::word` counts them.
    Place(usize),
    /// The scene's note, beside play.
    Note,
    /// The reading part of an overlay.
    Detail,
}

/// What was drawn where, the topmost last.
#[derive(Default)]
pub struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub fn at(&self, position: Position) -> Option<Target> {
        self.0.iter().rev().find(|(area, _)| area.contains(position)).map(|(_, target)| *target)
    }
}

/// A key and what it does, for the key line.
pub type Hint = (Key, String);

pub fn hints<const N: usize>(hints: [(Key, &str); N]) -> Vec<Hint> {
    hints.into_iter().map(|(key, word)| (key, word.to_owned())).collect()
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub cursor: Option<Position>,
    targets: Targets,
}

/// Draws a frame with `paint`, or says that there is no room to.
pub fn frame(frame: &mut Frame, theme: Theme, paint: impl FnOnce(&mut Canvas, Rect)) -> Targets {
    let area = frame.area();
    let mut canvas = Canvas { buffer: frame.buffer_mut(), theme, cursor: None, targets: Targets::default() };
    canvas.buffer.set_style(area, theme.ground());
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let words = format!("The terminal is too small at {}×{}. Make it 80×24.", area.width, area.height);
        canvas.strips(area, &layout::wrap(&[Tone::Strong.span(words)], area.width.into()));
    } else {
        paint(&mut canvas, area);
    }
    let Canvas { cursor, targets, .. } = canvas;
    if let Some(cursor) = cursor {
        frame.set_cursor_position(cursor);
    }
    targets
}

/// What `paint` draws in `area`, kept apart from the frame. None of it can be clicked.
pub fn apart(area: Rect, theme: Theme, paint: impl FnOnce(&mut Canvas)) -> Buffer {
    let mut buffer = Buffer::empty(area);
    buffer.set_style(area, theme.ground());
    paint(&mut Canvas { buffer: &mut buffer, theme, cursor: None, targets: Targets::default() });
    buffer
}

/// A count of lines or cells as a terminal measure.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// One line of `area`, which is empty if `area` has no such line.
pub fn line(area: Rect, row: usize) -> Rect {
    let row = cells(row).min(area.height);
    Rect { y: area.y + row, height: (area.height - row).min(1), ..area }
}

/// The first `height` lines of `area`, and the rest.
pub fn split(area: Rect, height: u16) -> (Rect, Rect) {
    let height = height.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}

/// All but the last `height` lines of `area`, and those lines.
pub fn split_foot(area: Rect, height: u16) -> (Rect, Rect) {
    split(area, area.height.saturating_sub(height))
}

/// The first `width` columns of `area`, and the rest.
pub fn beside(area: Rect, width: u16) -> (Rect, Rect) {
    let width = width.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Max(width), Constraint::Max(height))
}

/// Centred, unless that would leave only a sliver of what lies beneath.
pub fn overlay(area: Rect, width: u16, height: u16) -> Rect {
    centred(
        area,
        if width + 12 > area.width { area.width } else { width },
        if height.saturating_add(4) > area.height { area.height } else { height },
    )
}

/// The cells for text in a pane as wide as `area`.
pub fn room(area: Rect) -> usize {
    area.width.saturating_sub(4).into()
}

/// The first line to show of `total`, so that lines `from..to` are among the `height` in sight.
pub fn window(from: usize, to: usize, total: usize, height: usize) -> usize {
    (to + 1).min(total).saturating_sub(height).min(from)
}

impl Canvas<'_> {
    pub fn target(&mut self, area: Rect, target: Target) {
        self.targets.0.push((area, target));
    }

    /// Puts what has been drawn so far out of the mouse's reach, under an overlay.
    pub fn cover(&mut self) {
        (self.targets, self.cursor) = (Targets::default(), None);
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
        self.buffer.set_style(area, self.theme.ground());
    }

    pub fn strip(&mut self, area: Rect, strip: &[Span]) {
        let mut x = area.x;
        for span in strip.iter().filter(|_| !area.is_empty()) {
            let room = area.right().saturating_sub(x).into();
            x = self.buffer.set_stringn(x, area.y, &span.text, room, self.theme.tone(span.tone)).0;
        }
    }

    pub fn strips(&mut self, area: Rect, strips: &[Strip]) {
        for (row, strip) in area.rows().zip(strips) {
            self.strip(row, strip);
        }
    }

    /// Draws at the right end of the line, and gives the cells that it took.
    pub fn right(&mut self, area: Rect, strip: &[Span]) -> Rect {
        let (_, end) = beside(area, area.width.saturating_sub(cells(layout::width(strip))));
        self.strip(end, strip);
        end
    }

    pub fn style(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Marks lines inside a pane as the ones under the cursor, with a sign in the pane's margin.
    pub fn select(&mut self, lines: Rect) {
        let wide = Rect { x: lines.x.saturating_sub(1), width: lines.width + 2, ..lines };
        self.strip(Rect { width: 1, ..wide }, &[Tone::Accent.span("›")]);
        self.style(wide, self.theme.selection());
    }

    /// Draws a border with its title, and gives the room inside it.
    pub fn pane(&mut self, area: Rect, title: &str, active: bool) -> Rect {
        let tone = if active { Tone::Accent } else { Tone::Plain };
        self.framed(area, tone.span(title), active.then_some(tone))
    }

    pub fn framed(&mut self, area: Rect, title: Span, border: Option<Tone>) -> Rect {
        let style = border.map_or(self.theme.border(), |tone| self.theme.tone(tone));
        let heavy = border.is_some() && self.theme == Theme::Mono;
        let kind = if heavy { BorderType::Thick } else { BorderType::Rounded };
        Block::bordered().border_type(kind).border_style(style).render(area, self.buffer);
        let title =
            [vec![layout::blank(1)], layout::fit(&[title], room(area)), vec![layout::blank(1)]].concat();
        if layout::width(&title) > 2 {
            self.strip(line(area, 0).inner(Margin::new(1, 0)), &title);
        }
        area.inner(Margin::new(2, 1))
    }

    /// A few words in the lower border of the pane around `inner`.
    pub fn footnote(&mut self, inner: Rect, words: &str) {
        if !inner.is_empty() {
            self.right(
                Rect { y: inner.bottom(), height: 1, ..inner },
                &[Tone::Dim.span(format!(" {words} "))],
            );
        }
    }

    /// Draws a pane's lines from `top`, which is kept within them, and notes how many are out of sight.
    pub fn scrolled(&mut self, inner: Rect, strips: &[Strip], top: &mut usize) {
        let spare = strips.len().saturating_sub(inner.height.into());
        *top = spare.min(*top);
        self.strips(inner, &strips[*top..]);
        match (*top, spare - *top) {
            (0, 0) => {}
            (above, 0) => self.footnote(inner, &format!("↑ {above} more")),
            (_, below) => self.footnote(inner, &format!("↓ {below} more")),
        }
    }

    /// As many hints as fit. The last two are always among them.
    pub fn key_line(&mut self, area: Rect, hints: &[Hint]) {
        let strip =
            |(key, word): &Hint| vec![Tone::Accent.span(key.name()), Tone::Dim.span(format!(" {word}"))];
        let mut strips: Vec<(Key, Strip)> = hints.iter().map(|hint| (hint.0, strip(hint))).collect();
        let total =
            |strips: &[(Key, Strip)]| strips.iter().map(|(_, strip)| layout::width(strip) + 2).sum::<usize>();
        while strips.len() > 2 && total(&strips) > usize::from(area.width) + 1 {
            strips.remove(strips.len() - 3);
        }
        let gap = if total(&strips) + strips.len() <= area.width.into() { 3 } else { 2 };
        let mut rest = beside(area, 1).1;
        for (key, strip) in strips {
            let (own, after) = beside(rest, cells(layout::width(&strip)));
            self.strip(own, &strip);
            self.target(own, Target::Key(key));
            rest = beside(after, gap).1;
        }
    }
}
