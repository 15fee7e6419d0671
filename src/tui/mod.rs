//! The full-screen side of the program: the picker, the dashboard and the players' screen.

mod atlas;
mod burst;
mod canvas;
mod colours;
mod console;
mod cursors;
mod dashboard;
mod dice;
mod easel;
mod editor;
mod form;
mod input;
mod inspiration;
mod keyboard;
mod keymap;
mod layers;
mod log;
mod slot_watcher;
mod manual;
mod menu;
mod note_view;
mod output;
mod own_editor;
mod panes;
mod phones;
mod picker;
mod qr;
mod reference;
mod shortcuts;
mod television;
mod terminal;
#[cfg(test)]
mod tests;
pub mod theme;
mod typing;
mod watch;

use std::io;
use std::net::SocketAddr;
use std::process::Command;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use self::dashboard::{Dashboard, Leave};
use self::input::{Input, Key};
pub use self::keymap::Keymap;
pub use self::manual::manual;
use self::picker::{Picked, Picker};
use self::terminal::Screen;
pub use self::terminal::require as require_terminal;
use self::theme::Theme;
pub use self::watch::Watcher;
use crate::engine::text::clean;
use crate::host::Host;
use crate::store::StoreError;
use crate::store::saves::Saves;

pub enum Start {
    Picker,
    Playing(Box<Host>),
}

enum Showing {
    Picker(Box<Picker>),
    Dashboard(Box<Dashboard>),
}

struct App {
    saves: Saves,
    keymap: Keymap,
    sender: Sender<Input>,
    showing: Showing,
}

impl App {
    fn new(saves: &Saves, start: Start, theme: Theme, keymap: Keymap, sender: Sender<Input>) -> Self {
        let showing = match start {
            Start::Picker => Showing::Picker(Box::new(Picker::new(saves, theme))),
            Start::Playing(host) => {
                Showing::Dashboard(Box::new(Dashboard::new(*host, theme, keymap.clone(), sender.clone())))
            }
        };
        Self { saves: saves.clone(), keymap, sender, showing }
    }

    fn go(&mut self, start: Start, theme: Theme) {
        *self = Self::new(&self.saves, start, theme, self.keymap.clone(), self.sender.clone());
    }

    /// Hands over keys that arrived together: as text where they are a paste, and otherwise one by one.
    fn unpack(&mut self, keys: &[Key]) -> bool {
        let mut at = 0;
        while let Some(key) = keys.get(at) {
            let receiver = match &self.showing {
                Showing::Picker(picker) => picker.receiver(),
                Showing::Dashboard(dashboard) => dashboard.receiver(*key),
            };
            let (input, taken) = burst::pasted(&keys[at..], receiver, at == 0)
                .map_or((Input::Key(*key), 1), |(text, taken)| (Input::Paste(clean(&text)), taken));
            if !self.handle(input) {
                return false;
            }
            at += taken;
        }
        true
    }
}

impl Screen for App {
    fn handle(&mut self, input: Input) -> bool {
        if let Input::Burst(keys) = input {
            return self.unpack(&keys);
        }
        let (picked, theme) = match &mut self.showing {
            Showing::Picker(picker) => (picker.handle(input), picker.theme),
            Showing::Dashboard(dashboard) => {
                let (leave, theme) = (dashboard.handle(input), dashboard.theme);
                if let Some(Leave::Picker | Leave::Slot(_)) = leave {
                    // The campaign may have moved to another saves folder.
                    self.saves = dashboard.host.saves().clone();
                    self.go(Start::Picker, theme);
                }
                match (leave, &mut self.showing) {
                    (Some(Leave::Quit), _) => (Some(Picked::Quit), theme),
                    (Some(Leave::Slot(name)), Showing::Picker(picker)) => (picker.open(&name), theme),
                    _ => (None, theme),
                }
            }
        };
        match picked {
            Some(Picked::Quit) => return false,
            Some(Picked::Play(host)) => self.go(Start::Playing(host), theme),
            None => {}
        }
        true
    }

    fn draw(&mut self, frame: &mut ratatui::Frame) {
        match &mut self.showing {
            Showing::Picker(picker) => picker.draw(frame),
            Showing::Dashboard(dashboard) => dashboard.draw(frame),
        }
    }

    fn settle(&mut self) -> Option<Duration> {
        match &mut self.showing {
            Showing::Picker(_) => None,
            Showing::Dashboard(dashboard) => Some(dashboard.settle()),
        }
    }

    fn tick(&mut self) -> bool {
        match &mut self.showing {
            Showing::Picker(_) => false,
            Showing::Dashboard(dashboard) => dashboard.tick(),
        }
    }

    fn take_program(&mut self) -> Option<Command> {
        match &mut self.showing {
            Showing::Picker(_) => None,
            Showing::Dashboard(dashboard) => dashboard.program.take(),
        }
    }

    fn program_failed(&mut self, fault: &str) {
        if let Showing::Dashboard(dashboard) = &mut self.showing {
            dashboard.program_failed(fault);
        }
    }
}

/// Whether the dashboard shares the table from the start.
#[derive(Clone, Copy)]
pub enum Share {
    No,
    /// At this address, or else on every interface.
    At(Option<SocketAddr>),
}

/// Runs until the GM quits. Gives the reason if the last actions could not be saved.
pub fn play(
    saves: &Saves,
    start: Start,
    share: Share,
    theme: Theme,
    keymap: Keymap,
) -> io::Result<Option<StoreError>> {
    require_terminal()?;
    let (sender, inputs) = mpsc::channel();
    let mut app = App::new(saves, start, theme, keymap, sender.clone());
    if let (Share::At(address), Showing::Dashboard(dashboard)) = (share, &mut app.showing) {
        dashboard.share_at_once(address).map_err(io::Error::other)?;
    }
    terminal::run(&mut app, (sender, inputs))?;
    Ok(match app.showing {
        Showing::Dashboard(dashboard) => dashboard.host.close(),
        Showing::Picker(_) => None,
    })
}

pub fn watch(mut watcher: Watcher) -> io::Result<()> {
    let (sender, inputs) = mpsc::channel();
    watcher.wake_with(sender.clone());
    terminal::run(&mut watcher, (sender, inputs))
}
