//! The program in a pseudo-terminal, whose screen an emulator keeps.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::rig::{CONFIG, PATIENCE, PROGRAM, Rig};

impl Rig {
    pub fn terminal(&self, words: &[&str], environment: &[(&str, &str)]) -> Terminal {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(words);
        command.env("SENESCHAL_SAVES", self.0.path());
        command.env("SENESCHAL_CONFIG", self.path(CONFIG));
        command.env("TERM", "xterm-256color");
        ["NO_COLOR", "COLORTERM", "SENESCHAL_THEME"].iter().for_each(|name| command.env_remove(name));
        environment.iter().for_each(|(name, value)| command.env(name, value));
        let cooked = format!("{:?}", pty.master.get_termios());
        let (child, (sender, output)) = (pty.slave.spawn_command(command).unwrap(), mpsc::channel());
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Terminal {
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            child,
            output,
            cooked,
            parser: vt100::Parser::default(),
        }
    }
}

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    /// The terminal's modes before the program started.
    cooked: String,
    pub parser: vt100::Parser,
}

impl Terminal {
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(words) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {words:?} in\n{}", self.parser.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let line = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
        self
    }

    /// Waits for the end, and says whether the terminal is as the program found it.
    pub fn ends_restored(&mut self) -> bool {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        let modes = screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !modes && !mouse && format!("{:?}", self.master.get_termios()) == self.cooked
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
