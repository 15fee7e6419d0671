//! The shared table: the code to scan, and who has which seat.
//!
//! It has no letter keys, so that any key of the dashboard closes it and works at once.

use ratatui::layout::Rect;

use super::{Areas, Context, Layer, Outcome, Request, page};
use crate::engine::audience::Audience;
use crate::engine::view::{Span, Tone};
use crate::layout::{self, Strip};
use crate::store::links::{Links, Token};
use crate::tui::canvas::{self, Canvas, Hint, Target, beside, cells, hints, split_foot};
use crate::tui::cursors::Cursors;
use crate::tui::input::{Key, moved};
use crate::tui::qr::Code;

/// The rows before the seats: the link for joining, and the television's.
const PAGES: usize = 2;

const NOBODY_YET: &str = "Nobody has got through yet. Phones must be on this computer's network, and a guest Wi-Fi or a \
                          firewall may block them. A phone's hotspot nearly always works.";

/// What the GM does with one of the links.
#[derive(Clone)]
pub enum Seating {
    Renew(Token),
    Free(Token),
    /// A seat's own link is put on the screen.
    Show(Token),
    NextAddress,
}

pub struct Seats {
    cursor: usize,
    /// The seat's own link is on the screen. Whoever scans it has the seat, so it takes a key.
    is_revealed: bool,
    /// The last step of play when the GM last looked here. The players' screen invites until play moves on.
    since: Option<u64>,
    has_other_address: bool,
}

fn last_step(context: Context) -> Option<u64> {
    context.host.campaign().history().to_undo(Audience::Players).map(|step| step.revision)
}

/// Each link with its name, and whether a player holds it.
fn rows(links: &Links) -> Vec<(&Token, &str, bool)> {
    let seats = links.valid().map(|pass| (&pass.link, pass.sitter.name.as_str(), pass.is_held));
    [(&links.join, "Joining", false), (&links.table, "Television", false)].into_iter().chain(seats).collect()
}

impl Seats {
    pub fn new(context: Context) -> Self {
        let has_other_address = context.phones.is_some_and(|phones| phones.has_other_address());
        Self { cursor: 0, is_revealed: false, since: last_step(context), has_other_address }
    }

    fn point(&mut self, place: usize) {
        (self.cursor, self.is_revealed) = (place, false);
    }

    fn about(&self, name: &str) -> String {
        match self.cursor {
            0 => "Players scan this, pick a seat, and wait for you to let them in.".to_owned(),
            1 => "Open this in the browser of a television or tablet.".to_owned(),
            _ if self.is_revealed => format!("Whoever opens this has {name}'s seat, with no further step."),
            _ => format!("Enter shows {name}'s own link. Show it to nobody else."),
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, context: Context, links: &Links) {
        let (rows, room) = (rows(links), usize::from(area.width));
        let connected = context.phones.map(|phones| phones.server.connected()).unwrap_or_default();
        let is_reached = context.phones.is_some_and(|phones| phones.server.has_been_reached());
        let mut words = layout::wrap(&[Tone::Plain.span(self.about(rows[self.cursor].1))], room);
        if !is_reached {
            words.push(Vec::new());
            words.extend(layout::wrap(&[Tone::Dim.span(NOBODY_YET)], room));
        }
        let (list, foot) = split_foot(area, cells(words.len() + 1).min(area.height * 3 / 5));
        canvas.strips(split_foot(foot, foot.height.saturating_sub(1)).1, &words);
        let top = canvas::window(self.cursor, self.cursor, rows.len(), list.height.into());
        for (line, (place, (link, name, is_held))) in list.rows().zip(rows.iter().enumerate().skip(top)) {
            let state: Span = match (place, connected.contains(link), is_held) {
                (0, ..) => Span::default(),
                (_, true, _) => Tone::Good.span("connected"),
                (1, ..) => Tone::Dim.span("not open"),
                (_, _, true) => Tone::Plain.span("away"),
                _ => Tone::Dim.span("free"),
            };
            canvas.strip(line, &layout::fit(&[Tone::Strong.span(name)], room.saturating_sub(10)));
            canvas.right(line, &[state]);
            canvas.target(line, Target::Item(place));
            if place == self.cursor {
                canvas.select(line);
            }
        }
    }
}

impl Layer for Seats {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        let Some(rows) = context.host.links().map(rows) else { return Outcome::Pass };
        self.cursor = self.cursor.min(rows.len() - 1);
        self.since = last_step(context);
        let (link, is_seat) = (rows[self.cursor].0.clone(), self.cursor >= PAGES);
        let ask = |seating| Outcome::Ask(Request::Seating(seating));
        match (key, key.stride(context.page)) {
            (_, Some(by)) => self.point(moved(self.cursor, by, rows.len())),
            (Key::Enter, _) if is_seat && !self.is_revealed => {
                self.is_revealed = true;
                return ask(Seating::Show(link));
            }
            (Key::Enter | Key::Esc, _) => return Outcome::Close,
            (Key::Tab, _) => return ask(Seating::NextAddress),
            (Key::Ctrl('n'), _) => {
                self.is_revealed = false;
                return ask(Seating::Renew(link));
            }
            (Key::Ctrl('x'), _) if is_seat => {
                self.is_revealed = false;
                return ask(Seating::Free(link));
            }
            _ => return Outcome::Pass,
        }
        Outcome::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, _: &mut Cursors) {
        let Some(links) = context.host.links() else { return };
        let rows = rows(links);
        if self.cursor >= rows.len() {
            self.point(rows.len() - 1);
        }
        let interface = context.phones.map(|phones| phones.interface()).filter(|name| !name.is_empty());
        let title = format!(
            "The table is shared{}",
            interface.map(|name| format!(" (network: {name})")).unwrap_or_default()
        );
        let area = canvas::overlay(areas.body, 90, 23);
        canvas.cover();
        canvas.clear(area);
        canvas.target(area, Target::Detail);
        let inner = canvas.pane(area, &title, true);
        let link = rows[self.cursor].0.url(&links.base);
        let address: Vec<Strip> = layout::wrap(&[Tone::Accent.span(&link)], inner.width.into());
        let (upper, foot) = split_foot(inner, cells(address.len()));
        let code = Code::of(&link);
        let (wall, list) =
            beside(upper, code.as_ref().map_or(0, |code| code.size(1).0).min(upper.width * 3 / 5));
        if self.cursor < PAGES || self.is_revealed {
            canvas.strips(foot, &address);
            if !code.is_some_and(|code| code.draw(canvas, wall)) {
                let words = Tone::Dim.span("The code needs a larger terminal. The address below works too.");
                canvas.strips(wall, &layout::wrap(&[words], wall.width.into()));
            }
        }
        self.draw_list(canvas, beside(list, 3).1, context, links);
    }

    fn hints(&self) -> Vec<Hint> {
        let is_seat = self.cursor >= PAGES;
        let all = [
            (true, Key::Down, "seats"),
            (is_seat && !self.is_revealed, Key::Enter, "show link"),
            (is_seat, Key::Ctrl('x'), "free seat"),
            (true, Key::Ctrl('n'), "renew link"),
            (self.has_other_address, Key::Tab, "next address"),
        ];
        let own = all.into_iter().filter(|hint| hint.0).map(|(_, key, word)| (key, word.to_owned()));
        own.chain(hints([(Key::Esc, "close")])).collect()
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        if let Some(Target::Item(place)) = target {
            self.point(place);
        }
        page::click(target)
    }

    fn is_inviting(&self, context: Context) -> bool {
        self.since == last_step(context)
    }
}
