//! The moment, set in a frame: centred if it fits, and a page at a time if it does not.

use ratatui::layout::{Margin, Rect};

use super::{occasions, rolls, words};
use crate::engine::staging::{Moment, PieceKind};
use crate::engine::table_view::{Bookmark, Play, is_board};
use crate::engine::view::{Row, Tone};
use crate::layout::{self, Strip};
use crate::tui::canvas::{self, Canvas, beside, cells, line, split_foot};

/// What a moment puts in its frame.
#[derive(Default)]
pub struct Face {
    pub title: String,
    pub tone: Tone,
    /// Repeated along the frame of an occasion.
    pub ornament: Option<&'static str>,
    pub lines: Vec<Strip>,
}

impl Face {
    pub fn new(title: impl Into<String>, tone: Tone, lines: Vec<Strip>) -> Self {
        Self { title: title.into(), tone, ornament: None, lines }
    }
}

pub struct Card {
    face: Face,
    frame: Rect,
    /// Where the face's lines go.
    text: Rect,
    /// Where the picture goes.
    pub wall: Rect,
    /// What the game is waiting for, which stays in sight on every page.
    foot: Vec<Strip>,
}

pub fn picture(play: &Play) -> Option<&str> {
    if let Some(Moment::Words(piece)) = &play.moment { piece.picture.as_deref() } else { None }
}

fn inside(frame: Rect) -> Rect {
    frame.inner(Margin::new(2, 1))
}

fn face(play: &Play, moment: &Moment, area: Rect) -> Face {
    let (room, height) = (usize::from(area.width), usize::from(area.height));
    let offers = if play.stage.as_ref().is_some_and(is_board) { &[] } else { &play.offers[..] };
    match moment {
        Moment::Words(piece) => {
            let tone = if piece.kind == PieceKind::Event { Tone::Plain } else { Tone::Accent };
            let lines = words::spoken(piece, room, height).unwrap_or_else(|| {
                words::paged(words::titled(&piece.title, &piece.rows, room, height), height)
            });
            Face::new(&piece.title, tone, lines)
        }
        Moment::Making(sheet) => Face::new(&sheet.title, Tone::Accent, words::sheet(sheet, room, height)),
        Moment::Rolling(roll) => rolls::pending(roll, room, height),
        Moment::Rolled { entry, narrator } => rolls::made(entry, narrator.as_deref(), offers, room, height),
        Moment::Occasion { entry, narrator } => {
            occasions::face(entry, narrator.as_deref(), offers, room, height)
        }
    }
}

fn awaited(play: &Play, room: usize) -> Vec<Strip> {
    let is_said_elsewhere = play.stage.as_ref().is_some_and(is_board)
        || matches!(play.moment, Some(Moment::Rolling(_) | Moment::Making(_)));
    let next = |text| layout::hang(vec![Tone::Dim.span("Next: ")], std::slice::from_ref(text), room);
    play.awaited.iter().take(if is_said_elsewhere { 0 } else { 2 }).flat_map(next).collect()
}

impl Card {
    /// The moment as it is set in `frame`. Its picture goes over its words if they are few, and otherwise beside them.
    pub fn of(play: &Play, frame: Rect) -> Option<Self> {
        let moment = play.moment.as_ref().filter(|_| !frame.is_empty())?;
        let mut foot = awaited(play, canvas::room(frame));
        foot.truncate(usize::from(frame.height / 4));
        let (free, _) = split_foot(inside(frame), cells(foot.len()));
        let (wall, text) = match picture(play) {
            None => (Rect::ZERO, free),
            Some(_) => match cells(face(play, moment, split_foot(free, free.height / 3).1).lines.len()) {
                caption if caption <= free.height / 3 => {
                    let (wall, text) = split_foot(free, caption);
                    (split_foot(wall, 1).0, text)
                }
                // A narrow frame has no room for the two side by side, and the words matter more.
                _ if free.width < 60 => (Rect::ZERO, free),
                _ => {
                    let (wall, rest) = beside(free, free.width / 2 - 2);
                    (wall, beside(rest, 2).1)
                }
            },
        };
        Some(Self { face: face(play, moment, text), frame, text, wall, foot })
    }

    /// A spotlit sheet or page.
    pub fn page(title: &str, rows: &[Row], frame: Rect) -> Self {
        let text = inside(frame);
        let lines = words::titled(title, rows, text.width.into(), text.height.into());
        let face = Face::new(title, Tone::Accent, words::paged(lines, text.height.into()));
        Self { face, frame, text, wall: Rect::ZERO, foot: Vec::new() }
    }

    /// The height of a frame that would hold it with some air. A picture or an occasion takes all that there is.
    pub fn height(&self) -> u16 {
        let air = if self.frame.height > 24 { 4 } else { 2 };
        let is_grand = !self.wall.is_empty() || (self.face.ornament.is_some() && self.frame.width >= 72);
        if is_grand { self.frame.height } else { cells(self.face.lines.len() + self.foot.len() + 2 + air) }
    }

    pub fn pages(&self) -> usize {
        self.face.lines.len().div_ceil(usize::from(self.text.height.max(1))).max(1)
    }

    /// The first line to show. A screen that needs fewer pages than the GM turns moves on by a share of its lines.
    fn top(&self, bookmark: &Bookmark) -> usize {
        let (height, last) = (usize::from(self.text.height), bookmark.pages.saturating_sub(1));
        let page = bookmark.page.min(last);
        if bookmark.pages == self.pages() {
            return page * height;
        }
        self.face.lines.len().saturating_sub(height).saturating_mul(page).div_ceil(last.max(1))
    }

    pub fn draw(&self, canvas: &mut Canvas, bookmark: &Bookmark) {
        let Face { title, tone, ornament, lines } = &self.face;
        let inner =
            canvas.framed(self.frame, tone.span(if ornament.is_some() { "" } else { title }), Some(*tone));
        if let Some(ornament) = ornament {
            let edges = self.frame.inner(Margin::new(2, 0));
            let border = layout::centre(
                vec![tone.span(vec![*ornament; usize::from(edges.width + 3) / 4].join("   "))],
                edges.width.into(),
            );
            for edge in [line(edges, 0), split_foot(edges, 1).1] {
                canvas.clear(edge);
                canvas.strip(edge, &border);
            }
            let label = layout::fit(&[tone.span(format!("  {title}  "))], edges.width.into());
            let own = canvas::centred(line(edges, 0), cells(layout::width(&label)), 1);
            canvas.strip(own, &label);
            canvas.style(own, canvas.theme.banner(*tone));
        }
        canvas.strips(split_foot(inner, cells(self.foot.len())).1, &self.foot);
        if self.pages() == 1 {
            return canvas.strips(canvas::centred(self.text, self.text.width, cells(lines.len())), lines);
        }
        let rest = &lines[self.top(bookmark).min(lines.len())..];
        let height = usize::from(self.text.height);
        // A screen that moves on by a share of its lines shows this heading again, with what belongs under it.
        let is_stranded = rest.len() > height && height > 3 && words::is_heading(&rest[height - 1]);
        canvas.strips(self.text, if is_stranded { &rest[..height - 1] } else { rest });
        match bookmark.pages {
            0 | 1 => canvas.footnote(inner, "↓ more"),
            pages => canvas.footnote(inner, &format!("page {} of {pages}", bookmark.page.min(pages - 1) + 1)),
        }
    }
}
