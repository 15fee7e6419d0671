//! The screens, driven by keystroke. What the keys did is read back from the slot on the disk.

mod adventure;
mod atlas;
mod budgets;
mod camelot;
mod campaign;
mod destiny;
mod every_form;
mod dice;
mod following;
mod forms;
mod guidance;
mod handouts;
mod heroquest;
mod jagd;
mod keyboards;
mod notebook;
mod notes;
mod output;
#[cfg(unix)]
mod panicking;
mod pasting;
mod picking;
mod pictures;
mod room;
mod secrets;
mod sharing;
mod shell;
mod stage;
mod tables;
mod writing;

use std::sync::mpsc::{self, Receiver};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::input::{Input, Key};
use super::terminal::Screen;
use super::theme::Theme;
use super::{App, Showing, Start, Watcher};
use crate::host::Host;
use crate::layout::text_width;
use crate::tests::play::{PARTY, Play};
use crate::tests::store::Folder;

const SLOT: &str = "Winter";

pub struct Laptop {
    app: App,
    inputs: Receiver<Input>,
    size: (u16, u16),
    running: bool,
    folder: Folder,
}

/// Characters stand for themselves, and other keys are named as in `<Enter>` and `<^g>`.
fn keys(mut text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(c) = text.chars().next() {
        let (name, rest) =
            if c == '<' { text[1..].split_once('>').unwrap() } else { text.split_at(c.len_utf8()) };
        keys.push(match name {
            "Enter" => Key::Enter,
            "NewLine" => Key::NewLine,
            "Esc" => Key::Esc,
            "Tab" => Key::Tab,
            "Back" => Key::Backspace,
            "Up" => Key::Up,
            "Down" => Key::Down,
            "Left" => Key::Left,
            "Right" => Key::Right,
            "Home" => Key::Home,
            "End" => Key::End,
            "PgUp" => Key::PageUp,
            _ if c == '<' && name.starts_with('F') => Key::Function(name[1..].parse().unwrap()),
            _ if c == '<' => Key::Ctrl(name.strip_prefix('^').unwrap().parse().unwrap()),
            _ => Key::Char(c),
        });
        text = rest;
    }
    keys
}

fn frame(screen: &mut impl Screen, (width, height): (u16, u16)) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let drawn = terminal.draw(|frame| screen.draw(frame)).unwrap().buffer.clone();
    screen.settle();
    drawn
}

fn text(buffer: &Buffer) -> String {
    let line = |y: u16| {
        let (mut line, mut x) = (String::new(), 0);
        while x < buffer.area.width {
            line.push_str(buffer[(x, y)].symbol());
            x += text_width(buffer[(x, y)].symbol()).max(1) as u16;
        }
        line
    };
    (0..buffer.area.height).map(line).collect::<Vec<_>>().join("\n")
}

/// The dashboard at 80×24, after the sample party and `script`.
pub fn laptop(script: &str) -> Laptop {
    laptop_for("trials", &format!("{PARTY}{script}"))
}

pub fn laptop_for(game: &str, script: &str) -> Laptop {
    let folder = Folder::new();
    let host = folder.play_game(game, SLOT, script);
    Laptop::new(folder, Start::Playing(Box::new(host)))
}

pub fn sample(game: &str) -> Laptop {
    let folder = Folder::new();
    let name = folder.saves.sample(crate::games::find(game).unwrap().about(), Some(2)).unwrap();
    let host = Host::open(&folder.saves, &folder.saves.rename(&name, SLOT).unwrap()).unwrap();
    Laptop::new(folder, Start::Playing(Box::new(host)))
}

impl Laptop {
    fn new(folder: Folder, start: Start) -> Self {
        Self::with_keys(folder, start, Default::default())
    }

    fn with_keys(folder: Folder, start: Start, keymap: super::Keymap) -> Self {
        let (sender, inputs) = mpsc::channel();
        Self {
            app: App::new(&folder.saves, start, Theme::Dark, keymap, sender),
            inputs,
            size: (80, 24),
            running: true,
            folder,
        }
    }

    /// Ends without a word, as a kill would, and opens the slot again.
    fn restart(self) -> Self {
        let Self { app, folder, .. } = self;
        drop(app);
        let host = Host::open(&folder.saves, SLOT).unwrap();
        Self::new(folder, Start::Playing(Box::new(host)))
    }

    fn input(&mut self, input: Input) -> &mut Self {
        self.running = self.app.handle(input);
        self
    }

    fn press(&mut self, text: &str) -> &mut Self {
        for key in keys(text) {
            // A person reads a question before answering it.
            if matches!(&self.app.showing, Showing::Dashboard(dashboard) if dashboard.is_question_undrawn()) {
                self.frame();
            }
            self.input(Input::Key(key));
        }
        if self.running {
            self.frame();
        }
        self
    }

    /// Keys that arrive together, as a paste does without bracketed paste.
    fn burst(&mut self, text: &str) -> &mut Self {
        self.input(Input::Burst(keys(text)))
    }

    fn frame(&mut self) -> Buffer {
        frame(&mut self.app, self.size)
    }

    fn screen(&mut self) -> String {
        while text(&self.frame()).contains("Working out ") {
            let answer = self.inputs.recv().unwrap();
            self.input(answer);
        }
        text(&self.frame())
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
        self
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(words), "{words:?} is in\n{screen}");
        self
    }

    #[track_caller]
    fn position(&mut self, words: &str) -> Position {
        let screen = self.shows(words).screen();
        let (y, line) = screen.lines().enumerate().find(|(_, line)| line.contains(words)).unwrap();
        Position::new(text_width(&line[..line.find(words).unwrap()]) as u16, y as u16)
    }

    #[track_caller]
    fn click(&mut self, words: &str) -> &mut Self {
        let position = self.position(words);
        self.input(Input::Click(position))
    }

    fn saved(&self) -> Play {
        Play { campaign: self.folder.saves.read(SLOT).unwrap().1 }
    }

    #[track_caller]
    fn has(&mut self, expected: &str) -> &mut Self {
        // Shown only if the test fails.
        println!("{}", self.screen());
        self.saved().has(expected);
        self
    }

    fn watcher(&self) -> Watcher {
        Watcher::start(&self.folder.saves, SLOT, Theme::Dark).unwrap()
    }

    fn television(&self) -> String {
        text(&frame(&mut self.watcher(), self.size))
    }
}
