//! The players' screen in a terminal. It follows a slot, and draws the [`TableView`] that the engine builds of it.

use std::sync::mpsc::Sender;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::atlas;
use super::canvas::{self, Canvas, split};
use super::easel::Easel;
use super::input::{Input, Key};
use super::keyboard::{Keyboard, Role};
use super::slot_watcher::SlotWatcher;
use super::television;
use super::terminal::Screen;
use super::theme::Theme;
use crate::engine::table_view::{Content, TableView};
use crate::engine::view::Tone;
use crate::layout;
use crate::store::Stored;
use crate::store::follower::{Contact, Follower};
use crate::store::saves::Saves;

pub struct Watcher {
    follower: Follower,
    notifications: Option<SlotWatcher>,
    pub theme: Theme,
    /// An atlas takes the whole screen.
    shows_atlas: bool,
    easel: Easel,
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
        Ok(Self {
            follower: Follower::start(name, folder)?,
            notifications: None,
            theme,
            shows_atlas: false,
            easel: Easel::default(),
        })
    }

    /// Has changes to the slot announced on the event loop's channel.
    pub fn wake_with(&mut self, sender: Sender<Input>) {
        self.notifications = Some(SlotWatcher::new(sender));
        self.look();
    }

    /// Says whether anything has changed.
    fn look(&mut self) -> bool {
        let before = (self.follower.contact, self.follower.name.clone());
        let changed = self.follower.look();
        self.notifications
            .iter_mut()
            .for_each(|notifications| notifications.looked(self.follower.place(), changed));
        changed || before != (self.follower.contact, self.follower.name.clone())
    }

    fn paint(&mut self, canvas: &mut Canvas, area: Rect) {
        let view = TableView::of(&self.follower.campaign, &self.follower.focus);
        let (head, body) = split(area, if area.height > 30 { 3 } else { 2 });
        let evening = view.evening.map(|number| format!(" · evening {number}")).unwrap_or_default();
        let state =
            if self.follower.contact == Contact::Closed { " · no dashboard is connected" } else { "" };
        let scene = view.scene.unwrap_or_default().to_uppercase();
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
        if let Some(link) = &view.invitation {
            return television::invitation::draw(canvas, body, link);
        }
        let stage = if let Content::Play(play) = &view.content { play.stage.as_ref() } else { None };
        match stage.and_then(|stage| stage.atlas()).filter(|_| self.shows_atlas) {
            Some(land) => atlas::draw_whole(canvas, body, land, (0, 0)),
            None => {
                if let Some((area, picture)) = television::draw(canvas, body, &view.content) {
                    self.easel.draw(canvas, area, self.follower.place().0, picture);
                }
            }
        }
    }
}

impl Screen for Watcher {
    fn begin(&mut self) {
        self.easel.ask_terminal();
    }

    fn handle(&mut self, input: Input) -> bool {
        match input {
            Input::Hangup => return false,
            Input::Burst(keys) => return keys.into_iter().all(|key| self.handle(Input::Key(key))),
            Input::Key(key) => match Keyboard::Unknown.read(key, |_| Role::Shortcut) {
                Key::Char('q') | Key::Ctrl('c') => return false,
                Key::Char('t') => self.theme = self.theme.next(),
                Key::Char('m') | Key::Function(3) => self.shows_atlas = !self.shows_atlas,
                _ => {}
            },
            Input::Refresh => _ = self.look(),
            _ => {}
        }
        true
    }

    fn draw(&mut self, frame: &mut Frame) {
        canvas::frame(frame, self.theme, |canvas, area| self.paint(canvas, area));
    }

    fn settle(&mut self) -> Option<Duration> {
        self.notifications.as_ref().map(SlotWatcher::pause)
    }

    fn tick(&mut self) -> bool {
        self.look()
    }
}
