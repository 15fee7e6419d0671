//! The console on Windows.
//!
//! Some text arrives there in ways that crossterm loses. An Alt code, or a pasted character that the keyboard lacks,
//! comes with the release of Alt, and crossterm reports it like the release of any key. An emoji comes in two halves,
//! and crossterm mixes their presses with their releases. So each record is looked at before it is taken: those are
//! read here, and all others are left to crossterm.

use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode};
use windows_sys::Win32::Foundation::{FALSE, HANDLE, TRUE, WAIT_FAILED, WAIT_OBJECT_0};
use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, INPUT_RECORD, KEY_EVENT, KEY_EVENT_RECORD, PeekConsoleInputW,
    ReadConsoleInputW, SetConsoleCtrlHandler,
};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForSingleObject};
use windows_sys::core::BOOL;

use super::LENT;
use crate::tui::input::Input;

/// The virtual key code of Alt.
const ALT: u16 = 0x12;

type Reader = unsafe extern "system" fn(HANDLE, *mut INPUT_RECORD, u32, *mut u32) -> BOOL;

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == FALSE { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The key of a record, with the UTF-16 unit of its character.
fn key_of(record: &INPUT_RECORD) -> Option<(KEY_EVENT_RECORD, u16)> {
    if u32::from(record.EventType) != KEY_EVENT {
        return None;
    }
    // SAFETY: the type says which part of the union is filled, and the wide functions fill the wide character.
    Some(unsafe { (record.Event.KeyEvent, record.Event.KeyEvent.uChar.UnicodeChar) })
}

pub struct Events {
    console: File,
    /// The first half of an emoji.
    half: Option<u16>,
}

impl Events {
    pub fn open() -> io::Result<Self> {
        Ok(Self { console: File::options().read(true).write(true).open("CONIN$")?, half: None })
    }

    pub fn wait(&mut self) -> io::Result<Event> {
        loop {
            self.has_input(INFINITE)?;
            if let Some(event) = self.take()? {
                return Ok(event);
            }
        }
    }

    /// The next event, if it comes within `patience`.
    pub fn within(&mut self, patience: Duration) -> io::Result<Option<Event>> {
        let end = Instant::now() + patience;
        let left = || end.saturating_duration_since(Instant::now()).as_micros().div_ceil(1000) as u32;
        while self.has_input(left())? {
            if let Some(event) = self.take()? {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    /// Waits without taking anything, since the input may turn out to be another program's.
    fn has_input(&self, milliseconds: u32) -> io::Result<bool> {
        // SAFETY: the handle is open for as long as `self` lives.
        match unsafe { WaitForSingleObject(self.console.as_raw_handle(), milliseconds) } {
            WAIT_FAILED => Err(io::Error::last_os_error()),
            outcome => Ok(outcome == WAIT_OBJECT_0),
        }
    }

    fn record(&self, reader: Reader) -> io::Result<Option<INPUT_RECORD>> {
        let (mut record, mut count) = (INPUT_RECORD::default(), 0);
        // SAFETY: the handle is open, and there is room for the one record that is asked for.
        checked(unsafe { reader(self.console.as_raw_handle(), &mut record, 1, &mut count) })?;
        Ok((count == 1).then_some(record))
    }

    /// Takes one record if there is one, and gives the event that it completes.
    fn take(&mut self) -> io::Result<Option<Event>> {
        let _lent = LENT.lock();
        let Some(record) = self.record(PeekConsoleInputW)? else { return Ok(None) };
        if let Some((key, unit)) = key_of(&record) {
            let is_down = key.bKeyDown != FALSE;
            let is_alt_code = key.wVirtualKeyCode == ALT && !is_down && unit != 0;
            if is_alt_code || char::from_u32(unit.into()).is_none() {
                self.record(ReadConsoleInputW)?;
                let typed = if is_alt_code || is_down { self.character(unit) } else { None };
                return Ok(typed.map(|c| Event::Key(KeyCode::Char(c).into())));
            }
        }
        // Given no time, crossterm takes exactly one record.
        event::poll(Duration::ZERO)?.then(event::read).transpose()
    }

    fn character(&mut self, unit: u16) -> Option<char> {
        let whole = char::decode_utf16(self.half.into_iter().chain([unit])).last()?.ok();
        self.half = whole.is_none().then_some(unit);
        whole
    }
}

static HANGUPS: OnceLock<Sender<Input>> = OnceLock::new();

extern "system" fn hang_up(signal: u32) -> BOOL {
    let _ = HANGUPS.get().map(|sender| sender.send(Input::Hangup));
    if [CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&signal) {
        return TRUE;
    }
    // The window is closing. Windows ends the program as soon as this returns, and otherwise allows it some seconds.
    loop {
        thread::park();
    }
}

pub fn on_hangup(sender: Sender<Input>) -> io::Result<()> {
    HANGUPS.get_or_init(|| sender);
    // SAFETY: the handler is a plain function, which may run on any thread.
    checked(unsafe { SetConsoleCtrlHandler(Some(hang_up), TRUE) })
}

/// Leaves the console's input alone while `borrower` runs.
pub fn lend<T>(borrower: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let _lent = LENT.lock();
    borrower()
}
