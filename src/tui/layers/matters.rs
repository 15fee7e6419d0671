//! Everything that players have asked of the GM, each in full, to accept, change or decline.

use super::{Areas, Context, Layer, Outcome, Request, page};
use crate::engine::view::Tone;
use crate::host::sharing::Matter;
use crate::layout;
use crate::tui::canvas::{self, Canvas, Hint, Target, cells, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::{Key, moved};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accept,
    Change,
    Decline,
}

#[derive(Default)]
pub struct Matters {
    /// The list as it was last drawn, which a key is read against, since more may arrive at any moment.
    drawn: Vec<Matter>,
    cursor: usize,
}

impl Layer for Matters {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        if self.drawn.is_empty() {
            self.drawn = context.matters.to_vec();
        }
        let verdict = match (key, key.stride(context.page)) {
            (_, Some(by)) => {
                self.cursor = moved(self.cursor, by, self.drawn.len());
                return Outcome::Stay;
            }
            (Key::Enter | Key::Ctrl('d'), _) => Verdict::Accept,
            (Key::Char('c'), _) => Verdict::Change,
            (Key::Char('x') | Key::Delete, _) => Verdict::Decline,
            (Key::Esc | Key::Ctrl('q'), _) => return Outcome::Close,
            _ => return Outcome::Stay,
        };
        let Some(matter) = self.drawn.get(self.cursor).cloned() else { return Outcome::Close };
        self.drawn.remove(self.cursor);
        let request = Request::Decide(Box::new(matter), verdict);
        if verdict == Verdict::Change || self.drawn.is_empty() {
            Outcome::Finish(request)
        } else {
            Outcome::Ask(request)
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, _: &mut Cursors) {
        let pointed =
            self.drawn.get(self.cursor).and_then(|own| context.matters.iter().position(|other| other == own));
        self.drawn = context.matters.to_vec();
        self.cursor = pointed.unwrap_or(self.cursor).min(self.drawn.len().saturating_sub(1));
        let room = canvas::room(canvas::overlay(areas.body, 100, 1));
        let lines = |(place, matter): (usize, &Matter)| {
            let strips = layout::hang(vec![Tone::Dim.span("• ")], &[Tone::Plain.span(matter.text())], room);
            strips.into_iter().map(move |strip| (place, strip))
        };
        let (places, mut strips): (Vec<usize>, Vec<_>) =
            self.drawn.iter().enumerate().flat_map(lines).unzip();
        strips.extend(strips.is_empty().then(|| vec![Tone::Dim.span("Nobody is waiting for you.")]));
        let area = canvas::overlay(areas.body, 100, cells(strips.len() + 2));
        let (first, after) =
            (places.partition_point(|at| *at < self.cursor), places.partition_point(|at| *at <= self.cursor));
        let height = usize::from(area.height.saturating_sub(2));
        let mut top = canvas::window(first, after.saturating_sub(1), strips.len(), height);
        page::draw_lines(canvas, area, "To do: from the players' phones", &strips, &mut top);
        let inner = area.inner(ratatui::layout::Margin::new(2, 1));
        for (line, (at, place)) in inner.rows().zip(places.iter().enumerate().skip(top)) {
            canvas.target(line, Target::Item(*place));
            if at == first {
                canvas.select(line);
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        hints([
            (Key::Enter, "accept"),
            (Key::Char('c'), "change"),
            (Key::Char('x'), "decline"),
            (Key::Down, "next"),
            (Key::Esc, "close"),
        ])
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        if let Some(Target::Item(place)) = target {
            self.cursor = place;
        }
        page::click(target)
    }

    fn lists_matters(&self) -> bool {
        true
    }
}
