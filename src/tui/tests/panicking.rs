//! A panic gives the terminal back. The test runs its own binary again, in a pseudo-terminal.

use std::io::Read;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::{Input, Screen};

const INNER: &str = "SENESCHAL_TEST_PANIC";

struct Faulty;

impl Screen for Faulty {
    fn handle(&mut self, _: Input) -> bool {
        true
    }

    fn draw(&mut self, _: &mut ratatui::Frame) {
        panic!("a deliberate fault");
    }

    fn settle(&mut self) -> Option<Duration> {
        None
    }

    fn tick(&mut self) -> bool {
        false
    }
}

#[test]
fn a_panic_restores_the_terminal_and_shows_its_message() {
    if std::env::var_os(INNER).is_some() {
        return crate::tui::terminal::run(&mut Faulty, std::sync::mpsc::channel()).unwrap();
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env(INNER, "1");
    command.env("RUST_BACKTRACE", "0");
    let (cooked, mut child) = (pty.master.get_termios(), pty.slave.spawn_command(command).unwrap());
    drop(pty.slave);
    let (mut bytes, mut parser) = (Vec::new(), vt100::Parser::default());
    let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut bytes);
    parser.process(&bytes);
    assert_eq!(child.wait().unwrap().exit_code(), 101);
    assert!(bytes.windows(8).any(|code| code == b"\x1b[?1049h") && !parser.screen().alternate_screen());
    assert!(parser.screen().contents().contains("a deliberate fault"));
    assert_eq!(pty.master.get_termios(), cooked);
}
