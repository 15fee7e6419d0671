//! Reading the terminal's events and hearing that it has closed, which Unix and Windows do in different ways.
//!
//! Each system's file has the same three items: `Events`, `on_hangup` and `lend`.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::Mutex;

#[cfg(unix)]
pub use self::unix::{Events, lend, on_hangup};
#[cfg(windows)]
pub use self::windows::{Events, lend, on_hangup};

/// It is held while another program has the terminal, so that its keys are left to it.
static LENT: Mutex<()> = Mutex::new(());
