//! The terminal on Linux and macOS.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};

use super::LENT;
use crate::tui::input::Input;

pub struct Events;

impl Events {
    pub fn open() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn wait(&mut self) -> io::Result<Event> {
        drop(LENT.lock());
        event::read()
    }

    /// The next event, if it comes within `patience`.
    pub fn within(&mut self, patience: Duration) -> io::Result<Option<Event>> {
        event::poll(patience)?.then(event::read).transpose()
    }
}

pub fn on_hangup(sender: Sender<Input>) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Input::Hangup)));
    Ok(())
}

/// Leaves the terminal's input alone while `borrower` runs.
pub fn lend<T>(borrower: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let _lent = LENT.lock();
    // The thread that waits for a key is woken as if by a new size, and then waits for the lock.
    signal_hook::low_level::raise(SIGWINCH)?;
    borrower()
}
