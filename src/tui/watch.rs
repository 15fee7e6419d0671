//! The players' screen. It only ever looks at the veiled campaign.

use std::sync::mpsc::Sender;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::canvas::{self, Canvas, beside, cells, split, split_foot};
use super::dice::Size;
use super::input::{Input, Key};
use super::lookout::Lookout;
use super::panes;
use super::terminal::Screen;
use super::theme::Theme;
use crate::engine::entry::{Entry, Genre, Roll};
use crate::engine::history::Audience;
use crate::engine::view::{Board, Panel, Row, Tone};
use crate::engine::world::Shared;
use crate::layout::{self, Strip};
use crate::store::Stored;
use crate::store::follower::{Contact, Follower};
use crate::store::saves::Saves;

/// How many entries back narration is looked for.
const RECENT: usize = 60;
/// The lines of a roll with boxed dice: two of heading, the dice, the outcome and the narrator.
const BOXED: usize = 7;

pub struct Watcher {
    follower: Follower,
    lookout: Option<Lookout>,
    pub theme: Theme,
}

/// What the screen must own up to, when it may be showing the past.
fn warning(contact: Contact) -> Option<&'static str> {
    match contact {
        Contact::Live | Contact::Closed => None,
        Contact::Lost => Some("NOT LIVE: the dashboard has stopped, or cannot write to this slot."),
        Contact::Unreadable => Some("NOT LIVE: this slot's files cannot be read."),
        Contact::Missing => Some("NOT LIVE: this slot has been deleted or moved away."),
    }
}

impl Watcher {
    pub fn start(saves: &Saves, name: &str, theme: Theme) -> Stored<Self> {
        let (name, folder) = saves.find(name)?;
        Ok(Self { follower: Follower::start(name, folder)?, lookout: None, theme })
    }

    /// Has changes to the slot announced on the event loop's channel.
    pub fn wake_with(&mut self, sender: Sender<Input>) {
        self.lookout = Some(Lookout::new(sender));
        self.look();
    }

    /// Says whether anything has changed.
    fn look(&mut self) -> bool {
        let before = (self.follower.contact, self.follower.name.clone());
        let changed = self.follower.look();
        self.lookout.iter_mut().for_each(|lookout| lookout.looked(self.follower.place(), changed));
        changed || before != (self.follower.contact, self.follower.name.clone())
    }

    fn world(&self) -> &Shared {
        self.follower.campaign.world(Audience::Players)
    }

    fn spotlit(&self, board: &Board) -> Option<Panel> {
        let (world, id) = (self.world(), self.world().table().screen.spotlight?);
        let sheet = board.members.iter().find(|member| member.id == id).map(|member| member.sheet.clone());
        let page = world.table().known.iter().find(|(known, _)| *known == id);
        sheet.or(page.map(|(_, page)| Panel {
            title: page.name.clone(),
            rows: page.rows(world.about(), &world.threads(), None),
        }))
    }

    /// What to roll now, or else the last roll, with the title for it.
    fn centrepiece(&self, board: &Board, room: usize, height: usize) -> (&'static str, Vec<Strip>) {
        if let Some(preview) = &self.follower.cue.preview {
            let mut rows = vec![
                Tone::Strong.row(&self.follower.cue.caption),
                Row::Gap,
                Tone::Accent.row(preview.ask.to_uppercase()),
                Row::Gap,
            ];
            if !self.world().table().screen.hide_odds {
                rows.extend(
                    preview.odds.iter().cloned().chain([Row::Gap]).chain(preview.tables.iter().cloned()),
                );
            }
            return ("Roll now", layout::lay(&[rows, preview.rows.clone()].concat(), room));
        }
        let pressing = board.dues.iter().filter(|due| due.pressing).take(2);
        let next: Vec<Strip> = pressing
            .flat_map(|due| {
                layout::hang(vec![Tone::Dim.span("Next: ")], std::slice::from_ref(&due.text), room)
            })
            .collect();
        let Some(entry) = panes::last_roll(self.follower.campaign.history(), Audience::Players) else {
            return ("", next);
        };

        let shown = |note: &&String| panes::narrator(board, entry) == Some(note.trim_end_matches('.'));
        let notes = entry
            .notes
            .iter()
            .filter(|note| !shown(note))
            .flat_map(|note| layout::wrap(&[Tone::Plain.span(note)], room));
        let offers = board.offers.iter().flat_map(|offer| layout::wrap(&[Tone::Accent.span(offer)], room));
        let mut notes: Vec<Strip> = notes.chain(offers).collect();
        // The dice shrink, as far as plain boxes, so that what they led to can be read.
        let free = height.saturating_sub(next.len());
        let roll = panes::roll(
            board,
            entry,
            Size::Huge,
            room,
            free.saturating_sub(notes.len()).max(free.min(BOXED)),
        );
        notes.truncate(free.saturating_sub(roll.len()));
        ("The last roll", [roll, notes, next].concat())
    }

    /// The newest narration and events that fit, in their order, without the log's numbers or `shown`.
    fn story(&self, room: usize, height: usize, shown: Option<&Entry>) -> Vec<Strip> {
        let recent = self.follower.campaign.history().entries(Audience::Players).rev().take(RECENT);
        let mut strips: Vec<Strip> = Vec::new();
        for entry in recent.filter(|entry| Some(*entry) != shown && entry.genre != Genre::Struck) {
            let own = match entry.genre {
                Genre::Narration => layout::wrap(&[Tone::Strong.span(&entry.text)], room),
                // Of an earlier roll, the outcome is what still matters.
                _ => {
                    let roll = entry.roll.clone().map(|roll| Roll { pools: Vec::new(), ..roll });
                    layout::wrap(&layout::entry(&Entry { roll, ..entry.clone() }), room)
                }
            };
            // The end of a long entry is better than a pane left empty.
            if strips.len() * 2 >= height.max(1) && strips.len() + own.len() >= height {
                break;
            }
            strips = [own, vec![Vec::new(); strips.len().min(1)], strips].concat();
        }
        strips.split_off(strips.len().saturating_sub(height))
    }

    fn paint_story(&self, canvas: &mut Canvas, area: Rect, shown: Option<&Entry>) {
        let inner = canvas.pane(area, "The story", false);
        canvas.strips(inner, &self.story(inner.width.into(), inner.height.into(), shown));
    }

    /// The story, over what the game is waiting for.
    fn paint_beside_map(&self, canvas: &mut Canvas, area: Rect, board: &Board) {
        let room = canvas::room(area);
        let asked = board.dues.iter().find(|due| due.pressing).map(|due| Tone::Accent.row(&due.text.text));
        // Offers share a line, each of them whole. One that is longer than a line has its own.
        let whole = |offer: &String| match layout::text_width(offer) <= room {
            true => offer.replace(' ', "\u{a0}") + "  ",
            false => format!("\n{offer}\n"),
        };
        let offers = board.offers.iter().map(whole).collect::<String>().replace("\n\n", "\n");
        let offers = (!offers.is_empty()).then(|| Tone::Strong.row(offers.trim()));
        let now = layout::lay(&asked.into_iter().chain(offers).collect::<Vec<_>>(), room);
        let height = if now.is_empty() { 0 } else { cells(now.len() + 2).min(area.height / 2) };
        let (story, foot) = split_foot(area, height);
        if !now.is_empty() {
            let inner = canvas.pane(foot, "Now", true);
            canvas.strips(inner, &now);
        }
        self.paint_story(canvas, story, None);
    }

    fn paint(&self, canvas: &mut Canvas, area: Rect) {
        let (table, mut board) = (self.world().table(), self.world().board());
        let (head, body) = split(area, if area.height > 30 { 3 } else { 2 });
        let evening =
            table.evening.as_ref().map(|_| format!(" · evening {}", table.evenings)).unwrap_or_default();
        let state =
            if self.follower.contact == Contact::Closed { " · no dashboard is connected" } else { "" };
        let scene = table.scene.as_deref().filter(|_| !table.screen.blank).unwrap_or("").to_uppercase();
        let titles =
            [Tone::Dim.span(format!("{}{evening}{state}", self.follower.name)), Tone::Accent.span(scene)];
        canvas.strips(
            head,
            &titles.map(|title| layout::centre(layout::fit(&[title], head.width.into()), head.width.into())),
        );
        if let Some(warning) = warning(self.follower.contact) {
            let line = canvas::line(head, 1);
            canvas.clear(line);
            canvas.strip(line, &layout::centre(vec![Tone::Bad.span(warning)], line.width.into()));
            canvas.style(line, self.theme.banner(Tone::Bad));
        }
        if table.screen.blank {
            return;
        }
        if let Some(panel) = self.spotlit(&board).filter(|_| self.follower.cue.preview.is_none()) {
            let height = layout::lay(&panel.rows, canvas::room(canvas::centred(body, 84, 1))).len();
            return panes::panel(canvas, canvas::centred(body, 84, cells(height + 2)), &panel, &mut 0, true);
        }
        let roomy = beside(body, body.width * 2 / 3).0;
        if let Some((stage, (_, width))) =
            board.stage.as_ref().and_then(|stage| Some((stage, panes::fitting_map(stage, roomy)?)))
        {
            let (left, right) = beside(body, width);
            panes::stage(canvas, left, stage, &mut 0);
            return self.paint_beside_map(canvas, right, &board);
        }
        board.members.retain(|member| member.number.is_some());
        let (upper, lower) = split_foot(body, (body.height / 3).max(5));
        let (left, right) = beside(
            upper,
            if board.stage.is_some() { upper.width / 2 } else { (upper.width * 2 / 5).min(50) },
        );
        match &board.stage {
            Some(stage) => panes::stage(canvas, left, stage, &mut 0),
            None => panes::party(
                canvas,
                left,
                &board,
                board.members.iter().position(|member| Some(member.id) == self.follower.cue.member),
                false,
            ),
        }
        let height = usize::from(right.height.saturating_sub(2));
        let (title, strips) = self.centrepiece(&board, canvas::room(right), height);
        let inner = canvas.pane(right, title, !strips.is_empty());
        canvas.strips(split(inner, cells(height.saturating_sub(strips.len()) / 2)).1, &strips);
        let last = panes::last_roll(self.follower.campaign.history(), Audience::Players);
        self.paint_story(canvas, lower, last.filter(|_| self.follower.cue.preview.is_none()));
    }
}

impl Screen for Watcher {
    fn handle(&mut self, input: Input) -> bool {
        match input {
            Input::Hangup | Input::Key(Key::Char('q') | Key::Ctrl('c')) => return false,
            Input::Key(Key::Char('t')) => self.theme = self.theme.next(),
            Input::Refresh => _ = self.look(),
            _ => {}
        }
        true
    }

    fn draw(&mut self, frame: &mut Frame) {
        canvas::frame(frame, self.theme, |canvas, area| self.paint(canvas, area));
    }

    fn settle(&mut self) -> Option<Duration> {
        self.lookout.as_ref().map(Lookout::pause)
    }

    fn tick(&mut self) -> bool {
        self.look()
    }
}
