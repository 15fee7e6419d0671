//! What the players' screen is showing: a small copy of it, or a few words.
//!
//! The view is built again only when the campaign or the focus has changed, and is drawn again only then or when its
//! pane or the theme has.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};

use crate::engine::campaign::Campaign;
use crate::engine::staging::Moment;
use crate::engine::table_view::{Content, Focus, TableView};
use crate::engine::view::{Span, Tone};
use crate::layout;
use crate::tui::canvas::{self, Canvas};
use crate::tui::television;
use crate::tui::theme::Theme;

#[derive(Default)]
pub(super) struct Mirror {
    /// The view, after the revision and the focus from which it was built.
    view: Option<(u64, Focus, TableView)>,
    drawn: Option<(Theme, Buffer)>,
}

impl Mirror {
    pub(super) fn follow(&mut self, campaign: &Campaign, focus: Focus) {
        let revision = campaign.revision();
        if self.view.as_ref().is_none_or(|(seen, attended, _)| (*seen, attended) != (revision, &focus)) {
            let view = TableView::of(campaign, &focus);
            *self = Self { view: Some((revision, focus, view)), drawn: None };
        }
    }

    /// A few words for the header. They are in the accent where the GM has put something in the place of play.
    pub(super) fn words(&self) -> Span {
        let Some((.., view)) = &self.view else { return Span::default() };
        let play = match &view.content {
            _ if view.invitation.is_some() => return Tone::Accent.span("screen: code"),
            Content::Blank => return Tone::Accent.span("screen blank"),
            Content::Spotlight(..) => return Tone::Accent.span("spotlight"),
            Content::Play(play) => play,
        };
        Tone::Dim.span(match &play.moment {
            _ if play.stage.as_ref().is_some_and(|stage| stage.map.is_some()) => "screen: map",
            Some(Moment::Rolling(_)) => "screen: next roll",
            Some(Moment::Rolled { .. }) => "screen: last roll",
            Some(Moment::Making(_)) => "screen: new sheet",
            Some(Moment::Occasion { .. }) => "screen: occasion",
            Some(Moment::Words(_)) | None => "screen: story",
        })
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let Some((.., view)) = &self.view else { return };
        canvas.pane(area, "The players see", false);
        let (inner, theme) = (area.inner(Margin::new(1, 1)), canvas.theme);
        self.drawn.take_if(|(own, buffer)| *own != theme || buffer.area != inner);
        let (_, buffer) = self
            .drawn
            .get_or_insert_with(|| (theme, canvas::apart(inner, theme, |own| paint(own, inner, view))));
        for position in inner.positions() {
            canvas.buffer[position] = buffer[position].clone();
        }
    }
}

/// Words stand where a picture hangs, and on a blank screen.
fn paint(canvas: &mut Canvas, area: Rect, view: &TableView) {
    if let Some(link) = &view.invitation {
        return television::invitation::draw(canvas, area, link);
    }
    let wall = television::draw(canvas, area, &view.content).map(|(wall, _)| (wall, "(a picture)"));
    let blank = (view.content == Content::Blank).then_some((area, "(nothing)"));
    if let Some((wall, words)) = wall.or(blank) {
        let line = canvas::line(wall, usize::from(wall.height / 2));
        canvas.strip(line, &layout::centre(vec![Tone::Dim.span(words)], line.width.into()));
    }
}
