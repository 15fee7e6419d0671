//! The slot picker.

use ratatui::Frame;
use ratatui::layout::Rect;

use super::burst::Receiver;
use super::canvas::{self, Canvas, Hint, Target, Targets, beside, cells, hints, line, split, split_foot};
use super::input::{Input, Key, moved};
use super::keyboard::{Keyboard, Role};
use super::menu::{Item, Menu, Reply};
use super::theme::Theme;
use super::typing::Typing;
use crate::engine::text::listed;
use crate::engine::view::{Row, Span, Tone};
use crate::engine::world::SharedWorld;
use crate::host::{Host, copies};
use crate::notes::link;
use crate::store::saves::{Saves, Summary};
use crate::store::{self, StoreError, Stored, adventure, recovery};
use crate::{games, layout};

const ADVENTURE: &str = "starts an adventure for one evening, with its characters ready.";

pub enum Picked {
    Quit,
    Play(Box<Host>),
}

#[derive(Clone)]
enum Naming {
    New(SharedWorld),
    Copy(String),
    Rename(String),
}

enum Asking {
    /// Which game, and whether for its sample.
    Game(Box<Menu<SharedWorld>>, bool),
    Name(Naming, Box<Typing>),
}

pub struct Picker {
    saves: Saves,
    pub theme: Theme,
    slots: Vec<Summary>,
    cursor: usize,
    /// The list is of deleted slots.
    deleted: bool,
    asking: Option<Asking>,
    message: Span,
    /// The slot that `u` brings back.
    undo: Option<String>,
    /// The slot that `R` rebuilds.
    damaged: Option<String>,
    targets: Targets,
}

impl Picker {
    pub fn new(saves: &Saves, theme: Theme) -> Self {
        let (saves, slots, message, targets) =
            (saves.clone(), Vec::new(), Span::default(), Targets::default());
        let mut picker = Self {
            saves,
            theme,
            slots,
            cursor: 0,
            deleted: false,
            asking: None,
            message,
            undo: None,
            damaged: None,
            targets,
        };
        picker.list("");
        picker
    }

    /// Reads the slots again, with the cursor on `name`.
    fn list(&mut self, name: &str) {
        match if self.deleted { self.saves.deleted().list() } else { self.saves.list() } {
            Ok(slots) => self.slots = slots,
            Err(fault) => self.message = Tone::Bad.span(fault),
        }
        let found = self.slots.iter().position(|slot| slot.name == name);
        self.cursor = found.unwrap_or(moved(self.cursor, 0, self.slots.len()));
    }

    fn report(&mut self, done: Stored<String>, news: impl Fn(&str) -> String) -> Option<String> {
        self.message =
            done.as_ref().map_or_else(|fault| Tone::Bad.span(fault), |name| Tone::Good.span(news(name)));
        self.list(done.as_deref().unwrap_or(""));
        done.ok()
    }

    pub fn open(&mut self, name: &str) -> Option<Picked> {
        match Host::open(&self.saves, name) {
            Ok(host) => return Some(Picked::Play(Box::new(host))),
            // The problem may quote the file, and so a secret.
            Err(StoreError::Damaged { path, place, .. }) => {
                let file = path.file_name().unwrap_or_default().to_string_lossy();
                let advice =
                    "R rebuilds the slot and keeps the damaged file. To see the fault, run: seneschal show";
                self.message = Tone::Bad.span(format!("{file} is damaged{place}. {advice} {name:?}"));
                self.damaged = Some(name.to_owned());
            }
            Err(fault) => self.message = Tone::Bad.span(fault),
        }
        None
    }

    fn begin(&mut self, game: SharedWorld, sample: bool) -> Option<Picked> {
        if sample {
            let name = self.report(self.saves.sample(game.about(), None), |_| String::new())?;
            return self.open(&name);
        }
        self.asking = Some(Asking::Name(Naming::New(game), Box::default()));
        None
    }

    fn begin_adventure(&mut self) -> Option<Picked> {
        let host = Host::begin_adventure(&self.saves, &games::find(adventure::GAME)?);
        let host = host.map_err(|fault| self.report(Err(fault), str::to_owned)).ok()?;
        Some(Picked::Play(Box::new(host)))
    }

    fn choose_game(&mut self, sample: bool) -> Option<Picked> {
        let mut all = games::all();
        if all.len() == 1 {
            return self.begin(all.remove(0), sample);
        }
        let item = |game: SharedWorld| {
            Item::new(
                game.about().title,
                "",
                vec![Tone::Plain.row(game.about().pitch), Row::Gap, Tone::Dim.row(game.about().credit)],
                game.clone(),
            )
        };
        self.asking = Some(Asking::Game(
            Box::new(Menu::new("Game", "choose", all.into_iter().map(item).collect())),
            sample,
        ));
        None
    }

    fn name(&mut self, naming: &Naming, name: &str) -> Option<String> {
        match naming {
            Naming::New(game) => self.report(self.saves.create(name, game, None), |_| String::new()),
            Naming::Copy(old) => {
                let copied = copies::note_copy_of(&self.saves, old).and_then(|()| self.saves.copy(old, name));
                let copied = copied.inspect(|new| link::pass_on(&self.saves, old, new));
                self.report(copied, |new| format!("Copied {old} to {new}."))
            }
            Naming::Rename(old) => {
                self.report(self.saves.rename(old, name), |new| format!("{old} is now {new}."))
            }
        }
    }

    fn answer(&mut self, mut asking: Asking, key: Key) -> Option<Picked> {
        match (&mut asking, key) {
            (_, Key::Esc) => return None,
            (Asking::Game(menu, sample), _) => {
                if let Reply::Pick(game) = menu.press(key) {
                    return self.begin(game, *sample);
                }
            }
            (Asking::Name(naming, typing), Key::Enter) => {
                if let Some(name) = self.name(naming, &typing.text()) {
                    return if matches!(naming, Naming::New(_)) { self.open(&name) } else { None };
                }
            }
            (Asking::Name(_, typing), _) => _ = typing.press(key),
        }
        self.asking = Some(asking);
        None
    }

    fn bring_back(&mut self, name: &str) {
        self.deleted = false;
        self.report(self.saves.undelete(name), |name| format!("{name} is back."));
    }

    fn press(&mut self, key: Key) -> Option<Picked> {
        let (undo, damaged) = (self.undo.take(), self.damaged.take());
        let current = self.slots.get(self.cursor).map(|slot| slot.name.clone());
        self.message = Span::default();
        if let Some(asking) = self.asking.take().filter(|_| key != Key::Ctrl('c')) {
            return self.answer(asking, key);
        }
        let key = Keyboard::Unknown.read(key, |_| Role::Shortcut);
        match (key, current) {
            (Key::Char('q') | Key::Ctrl('c'), _) => return Some(Picked::Quit),
            (Key::Char('D'), _) | (Key::Esc, _) if self.deleted || key != Key::Esc => {
                (self.deleted, self.cursor) = (!self.deleted, 0);
                self.list("");
            }
            (_, _) if key.stride(5).is_some() => {
                self.cursor = moved(self.cursor, key.stride(5)?, self.slots.len())
            }
            (Key::Enter, Some(name)) if self.deleted => self.bring_back(&name),
            _ if self.deleted => {}
            (Key::Enter, Some(name)) => return self.open(&name),
            (Key::Char('n') | Key::Enter, _) => return self.choose_game(false),
            (Key::Char('s'), _) => return self.choose_game(true),
            (Key::Char('a'), _) => return self.begin_adventure(),
            (Key::Char('c'), Some(name)) => {
                let typing = Box::new(Typing::of(&self.saves.free_name(&name)));
                self.asking = Some(Asking::Name(Naming::Copy(name), typing));
            }
            (Key::Char('r'), Some(name)) => {
                self.asking = Some(Asking::Name(Naming::Rename(name.clone()), Box::new(Typing::of(&name))))
            }
            (Key::Char('d') | Key::Delete, Some(name)) => {
                self.undo = self.report(self.saves.delete(&name), |_| {
                    format!("Deleted {name}. u brings it back now, and D at any time.")
                });
            }
            (Key::Char('u'), _) => self.bring_back(&undo?),
            (Key::Char('R'), _) => _ = self.report(recovery::recover(&self.saves, &damaged?), str::to_owned),
            (Key::Char('t'), _) => {
                self.theme = self.theme.next();
                self.theme.remember(&self.saves);
            }
            _ => {}
        }
        None
    }

    pub fn receiver(&self) -> Receiver {
        if self.asking.is_some() { Receiver::Line } else { Receiver::Keys { begins_text: false } }
    }

    pub fn handle(&mut self, input: Input) -> Option<Picked> {
        match (input, &mut self.asking) {
            (Input::Hangup, _) => return Some(Picked::Quit),
            (Input::Key(key), _) => return self.press(key),
            (Input::Paste(text), Some(Asking::Name(_, typing))) => typing.paste_line(&text),
            (Input::Wheel(_, by), _) => return self.press(if by < 0 { Key::Up } else { Key::Down }),
            (Input::Click(position), asking) => match (self.targets.at(position)?, asking) {
                (Target::Key(key), _) => return self.press(key),
                (target, Some(Asking::Game(menu, _))) => {
                    if let Reply::Pick(_) = menu.click(Some(target)) {
                        return self.press(Key::Enter);
                    }
                }
                (Target::Item(place), None) if place == self.cursor => return self.press(Key::Enter),
                (Target::Item(place), None) => self.cursor = place,
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn hints(&self) -> Vec<Hint> {
        let key = Key::Char;
        let (new, sample, deleted, quit) =
            ((key('n'), "new"), (key('s'), "sample"), (key('D'), "bin"), (key('q'), "quit"));
        match &self.asking {
            Some(Asking::Game(menu, _)) => menu.hints(),
            Some(Asking::Name(..)) => {
                hints([(Key::Enter, "done"), (Key::Ctrl('u'), "clear"), (Key::Esc, "cancel")])
            }
            None if self.deleted => hints([(Key::Enter, "bring it back"), (Key::Esc, "campaigns")]),
            None if self.slots.is_empty() => {
                hints([new, sample, (key('a'), "adventure"), deleted, (key('t'), "theme"), quit])
            }
            None => {
                let own = hints([(key('c'), "copy"), (key('r'), "rename"), (key('d'), "delete")]);
                [hints([(Key::Enter, "play"), new, sample]), own, hints([(key('t'), "theme"), deleted, quit])]
                    .concat()
            }
        }
    }

    fn draw_slots(&self, canvas: &mut Canvas, area: Rect) {
        let inner = canvas.pane(
            area,
            if self.deleted { "Deleted campaigns" } else { "Campaigns" },
            self.asking.is_none(),
        );
        if self.slots.is_empty() && !self.deleted {
            let rows = [
                Tone::Strong.row("There are no campaigns yet."),
                Row::Gap,
                Tone::Plain.item("n", "starts one."),
                Tone::Plain.item("s", "opens a sample, a few evenings in, to look around in."),
                Tone::Plain.item("a", ADVENTURE),
            ];
            canvas.strips(inner, &layout::lay(&rows, inner.width.into()));
        }
        let fitting = usize::from(inner.height + 1) / 3;
        let top = canvas::window(self.cursor, self.cursor, self.slots.len(), fitting);
        for (row, (place, slot)) in self.slots.iter().enumerate().skip(top).take(fitting).enumerate() {
            let own = Rect { height: 2, ..line(inner, row * 3) };
            let when =
                canvas.right(line(own, 0), &[Tone::Dim.span(store::local(slot.played, "%e %b %Y, %H:%M"))]);
            canvas.strip(
                own,
                &layout::fit(&[Tone::Strong.span(&slot.name)], usize::from(own.width - when.width - 1)),
            );
            let content = match &slot.content {
                Ok((about, party)) if party.is_empty() => Tone::Dim.span(about.title),
                Ok((about, party)) => Tone::Dim.span(format!("{} · {}", about.title, listed(party, "and"))),
                Err(StoreError::Damaged { .. }) => Tone::Bad.span("Damaged. Enter offers to rebuild it."),
                Err(fault) => Tone::Bad.span(fault),
            };
            canvas.strip(line(own, 1), &layout::fit(&[content], own.width.into()));
            canvas.target(own, Target::Item(place));
            if place == self.cursor {
                canvas.select(own);
            }
        }
        if self.slots.len() > fitting {
            canvas.footnote(inner, &format!("{} of {}", self.cursor + 1, self.slots.len()));
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.targets = canvas::frame(frame, self.theme, |canvas, area| {
            let (rest, keys) = split_foot(area, 1);
            let column = canvas::centred(rest, 90, 34);
            let (title, column) = split(column, 3);
            let heading = [
                Tone::Accent.centred("S E N E S C H A L"),
                Tone::Dim.centred("a dashboard for game masters"),
            ];
            canvas.strips(title, &layout::lay(&heading, title.width.into()));
            let message = layout::wrap(std::slice::from_ref(&self.message), usize::from(column.width) - 2);
            let (list, foot) = split_foot(column, cells(message.len().clamp(1, 14) + 1));
            let (words, asked) = split_foot(beside(foot, 1).1, 1);
            self.draw_slots(canvas, list);
            canvas.strips(words, &message);
            match &mut self.asking {
                Some(Asking::Game(menu, _)) => menu.draw(canvas, rest),
                Some(Asking::Name(Naming::New(_), typing)) => {
                    typing.draw(canvas, asked, "Name of the campaign: ")
                }
                Some(Asking::Name(Naming::Copy(_), typing)) => {
                    typing.draw(canvas, asked, "Name of the copy: ")
                }
                Some(Asking::Name(Naming::Rename(_), typing)) => typing.draw(canvas, asked, "New name: "),
                // The key line has no room left for it.
                None if !self.slots.is_empty() && !self.deleted => {
                    canvas.strip(asked, &[Tone::Accent.span("a "), Tone::Dim.span(ADVENTURE)]);
                    canvas.target(asked, Target::Key(Key::Char('a')));
                }
                None => {}
            }
            canvas.key_line(keys, &self.hints());
        });
    }
}
