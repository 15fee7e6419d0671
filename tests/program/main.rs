//! The real binary, through pipes and pseudo-terminals.

#![cfg(unix)]

mod commands;
mod frozen;
mod kills;
mod rig;
mod terminals;
