//! Driving the real binary from outside, and timing it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_seneschal");

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// Times each of several things in turn, `rounds` times, so that a slow spell falls on them all.
pub fn compare<const N: usize>(
    rounds: usize,
    mut work: impl FnMut(usize, usize) -> Duration,
) -> [Vec<Duration>; N] {
    let mut times: [Vec<Duration>; N] = std::array::from_fn(|_| Vec::new());
    (0..rounds).for_each(|round| (0..N).for_each(|which| times[which].push(work(which, round))));
    times.iter_mut().for_each(|own| own.sort());
    times
}

/// A program in a pseudo-terminal of 120×36.
pub struct Screen {
    _master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Box<dyn Read + Send>,
}

impl Screen {
    /// Returns at the end of its first frame.
    pub fn open(program: &Path, words: &[&str], saves: &Path) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 36, cols: 120, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(words);
        command.env("SENESCHAL_SAVES", saves);
        command.env("SENESCHAL_THEME", "dark");
        let child = pty.slave.spawn_command(command).unwrap();
        let (keys, output) = (pty.master.take_writer().unwrap(), pty.master.try_clone_reader().unwrap());
        let mut screen = Self { _master: pty.master, child, keys, output };
        screen.frame();
        screen
    }

    /// Ratatui ends a frame by hiding or showing the cursor.
    pub fn frame(&mut self) -> Vec<u8> {
        let (mut all, mut bytes) = (Vec::new(), [0; 16384]);
        while !all.windows(5).rev().take(20).any(|code| code == b"\x1b[?25") {
            let count = self.output.read(&mut bytes).unwrap();
            assert!(count > 0, "the program ended");
            all.extend(&bytes[..count]);
        }
        all
    }

    pub fn press(&mut self, key: &str) -> Duration {
        // What a program does after its frame is not part of the next key's wait.
        std::thread::sleep(Duration::from_millis(2));
        timed(|| self.keys.write_all(key.as_bytes()).map(|()| self.frame()).unwrap())
    }

    /// Reads past the frames that nobody has waited for, up to the one that shows the help, and closes that.
    pub fn catch_up(&mut self) {
        std::thread::sleep(Duration::from_millis(300));
        self.keys.write_all(b"?").unwrap();
        while !self.frame().windows(6).any(|word| word == b"scroll") {}
        self.press("q");
    }

    /// Leaves its frames unread from now on, without holding the program up.
    pub fn ignore_frames(&mut self) {
        let mut output = std::mem::replace(&mut self.output, Box::new(std::io::empty()));
        std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
    }

    /// The sum of a figure in Linux's `status` files: of the process, or with `threads` of each thread.
    pub fn status(&self, name: &str, threads: bool) -> Option<u64> {
        let tasks = fs::read_dir(format!("/proc/{}/task", self.child.process_id()?)).ok()?;
        let figure = |task: fs::DirEntry| {
            let status = fs::read_to_string(task.path().join("status")).ok()?;
            status
                .lines()
                .find_map(|line| line.strip_prefix(name))?
                .split_whitespace()
                .next()?
                .parse::<u64>()
                .ok()
        };
        tasks.flatten().take(if threads { usize::MAX } else { 1 }).map(figure).sum()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// `seneschal run`, which answers each line once it is on the disk.
pub struct Script {
    child: std::process::Child,
    output: BufReader<ChildStdout>,
}

impl Script {
    pub fn open(saves: &Path, slot: &str) -> Self {
        let mut command = Command::new(PROGRAM);
        let mut child = command
            .args(["run", slot])
            .env("SENESCHAL_SAVES", saves)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn send(&mut self, line: &str) -> Duration {
        timed(|| {
            self.child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
            assert!(self.output.read_line(&mut String::new()).unwrap() > 0, "{line} was refused");
        })
    }
}

/// Waiting closes its input, at which it puts its files in order and ends.
impl Drop for Script {
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
