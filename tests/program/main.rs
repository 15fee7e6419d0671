//! The real binary, through pipes, and in a pseudo-terminal on Unix or a console on Windows.

mod commands;
#[cfg(windows)]
mod console;
mod frozen;
mod kills;
#[cfg(unix)]
mod pty;
mod rig;
#[cfg(unix)]
mod terminals;
