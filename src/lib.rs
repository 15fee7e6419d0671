//! Seneschal, a terminal dashboard for game masters.
//!
//! The program is the product: its subcommands, command language, JSON and files are what it promises.
//! The library's one public item starts it. `docs/architecture.md` maps the modules.

mod cli;
mod engine;
mod export;
mod games;
mod host;
mod layout;
mod notes;
mod store;
#[cfg(test)]
mod tests;
mod tui;
mod web;

/// Runs the command line of this process.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
