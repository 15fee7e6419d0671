//! The players' screen. It only ever looks at the veiled campaign.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::canvas::{self, Canvas, beside, cells, split, split_foot};
use super::dice::Size;
use super::input::{Input, Key};
use super::panes;
use super::terminal::Screen;
use super::theme::Theme;
use crate::engine::entry::Genre;
use crate::engine::history::Audience;
use crate::engine::view::{Board, Panel, Row, Tone};
use crate::engine::world::Shared;
use crate::layout::{self, Strip};
use crate::store::Stored;
use crate::store::follower::{Cue, Follower};
use crate::store::saves::Saves;

/// How many entries back narration is looked for.
const RECENT: usize = 60;

pub struct Watcher {
    name: String,
    folder: PathBuf,
    follower: Follower,
    cue: Cue,
    /// The slot could not be read at the last look, so the screen may be behind.
    lost: bool,
    pub theme: Theme,
}

impl Watcher {
    pub fn start(saves: &Saves, name: &str, theme: Theme) -> Stored<Self> {
        let (name, folder) = saves.find(name)?;
        let follower = Follower::start(folder.clone())?;
        Ok(Self { name, folder, cue: follower.cue(), follower, lost: false, theme })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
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
        if let Some(preview) = &self.cue.preview {
            let mut rows = vec![
                Tone::Strong.row(&self.cue.caption),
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
        let roll = panes::roll(board, entry, Size::Large, room, height.saturating_sub(next.len()));
        let shown = |note: &&String| panes::narrator(board, entry) == Some(note.trim_end_matches('.'));
        let notes = entry
            .notes
            .iter()
            .filter(|note| !shown(note))
            .flat_map(|note| layout::wrap(&[Tone::Plain.span(note)], room));
        let notes = notes
            .chain(board.offers.iter().flat_map(|offer| layout::wrap(&[Tone::Accent.span(offer)], room)));
        let spare = height.saturating_sub(roll.len() + next.len());
        ("The last roll", [roll, notes.take(spare).collect(), next].concat())
    }

    /// The newest narration and events that fit, in their order, without the log's numbers.
    fn story(&self, room: usize, height: usize) -> Vec<Strip> {
        let recent = self.follower.campaign.history().entries(Audience::Players).rev().take(RECENT);
        let mut strips: Vec<Strip> = Vec::new();
        for entry in recent.filter(|entry| entry.roll.is_none() && entry.genre != Genre::Struck) {
            let own = match entry.genre {
                Genre::Narration => layout::wrap(&[Tone::Strong.span(&entry.text)], room),
                _ => layout::wrap(&layout::entry(entry), room),
            };
            // The end of a long entry is better than a pane left empty.
            if strips.len() * 2 >= height.max(1) && strips.len() + own.len() >= height {
                break;
            }
            strips = [own, vec![Vec::new(); strips.len().min(1)], strips].concat();
        }
        strips.split_off(strips.len().saturating_sub(height))
    }

    fn paint(&self, canvas: &mut Canvas, area: Rect) {
        let (table, mut board) = (self.world().table(), self.world().board());
        let (head, body) = split(area, if area.height > 30 { 3 } else { 2 });
        let evening =
            table.evening.as_ref().map(|_| format!(" · evening {}", table.evenings)).unwrap_or_default();
        let state = if self.lost { " · the slot is moved or unreadable" } else { "" };
        let scene = table.scene.as_deref().filter(|_| !table.screen.blank).unwrap_or("").to_uppercase();
        let titles = [Tone::Dim.span(format!("{}{evening}{state}", self.name)), Tone::Accent.span(scene)];
        canvas.strips(
            head,
            &titles.map(|title| layout::centre(layout::fit(&[title], head.width.into()), head.width.into())),
        );
        if table.screen.blank {
            return;
        }
        if let Some(panel) = self.spotlit(&board).filter(|_| self.cue.preview.is_none()) {
            let height = layout::lay(&panel.rows, canvas::room(canvas::centred(body, 84, 1))).len();
            return panes::panel(canvas, canvas::centred(body, 84, cells(height + 2)), &panel, &mut 0, true);
        }
        let roomy = beside(body, body.width * 2 / 3).0;
        if let Some((stage, (_, width))) =
            board.stage.as_ref().and_then(|stage| Some((stage, panes::fitting_map(stage, roomy)?)))
        {
            let (left, right) = beside(body, width);
            panes::stage(canvas, left, stage, &mut 0);
            let asked = board
                .dues
                .iter()
                .filter(|due| due.pressing)
                .take(1)
                .map(|due| Tone::Accent.row(&due.text.text));
            let offers = (!board.offers.is_empty()).then(|| {
                Tone::Strong.row(
                    board
                        .offers
                        .iter()
                        .map(|offer| offer.replace(' ', "\u{a0}"))
                        .collect::<Vec<_>>()
                        .join("  "),
                )
            });
            let asked = layout::lay(&asked.chain(offers).collect::<Vec<_>>(), canvas::room(right));
            let (right, foot) = split_foot(
                right,
                if asked.is_empty() { 0 } else { cells(asked.len() + 2).min(right.height / 2) },
            );
            if !asked.is_empty() {
                let inner = canvas.pane(foot, "Now", true);
                canvas.strips(inner, &asked);
            }
            let inner = canvas.pane(right, "The story", false);
            return canvas.strips(inner, &self.story(inner.width.into(), inner.height.into()));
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
                board.members.iter().position(|member| Some(member.id) == self.cue.member),
                false,
            ),
        }
        let height = usize::from(right.height.saturating_sub(2));
        let (title, strips) = self.centrepiece(&board, canvas::room(right), height);
        let inner = canvas.pane(right, title, !strips.is_empty());
        canvas.strips(split(inner, cells(height.saturating_sub(strips.len()) / 2)).1, &strips);
        let inner = canvas.pane(lower, "The story", false);
        canvas.strips(inner, &self.story(inner.width.into(), inner.height.into()));
    }
}

impl Screen for Watcher {
    fn handle(&mut self, input: Input) -> bool {
        match input {
            Input::Hangup | Input::Key(Key::Char('q') | Key::Ctrl('c')) => return false,
            Input::Key(Key::Char('t')) => self.theme = self.theme.next(),
            Input::Refresh => {
                (self.lost, self.cue) = (self.follower.catch_up().is_err(), self.follower.cue())
            }
            _ => {}
        }
        true
    }

    fn draw(&mut self, frame: &mut Frame) {
        canvas::frame(frame, self.theme, |canvas, area| self.paint(canvas, area));
    }

    fn settle(&mut self) -> Option<Duration> {
        self.lost.then_some(Duration::from_secs(1))
    }
}
