//! Where each key and paste goes.

use super::acting::is_correction;
use super::{Dashboard, Leave, Overlay, Work};
use crate::engine::call::Call;
use crate::engine::view::Span;
use crate::tui::canvas::Pane;
use crate::tui::form::Step;
use crate::tui::input::{Input, Key, moved};
use crate::tui::menu::Reply;
use crate::tui::shortcuts::Deed;

const PANES: [Pane; 4] = [Pane::Party, Pane::Sheet, Pane::Builder, Pane::Log];

impl Dashboard {
    pub fn handle(&mut self, input: Input) -> Option<Leave> {
        if matches!(input, Input::Key(_) | Input::Paste(_) | Input::Click(_)) {
            self.clock.note_input(self.world().table().is_running());
            self.desk.message = Span::default();
        }
        let was_warned = self.warned && matches!(input, Input::Key(_) | Input::Paste(_) | Input::Click(_));
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.paste(&text),
            Input::Click(position) => self.click(self.targets.at(position)),
            Input::Wheel(position, by) => self.wheel(self.targets.at(position), by),
            Input::Foreseen(preview) => self.foreseen(preview),
            Input::Refresh => self.save_thoroughly(),
            Input::Hangup => {
                self.save_thoroughly();
                self.leave = Some(Leave::Quit);
            }
        }
        self.warned &= !was_warned;
        if let Some(Work::Form(form)) = &self.desk.work {
            let member = form.subject().filter(|id| self.board.members.iter().any(|member| member.id == *id));
            self.desk.chosen = member.or(self.desk.chosen);
        }
        self.keep_asking();
        self.pass_on_notices();
        self.foresee();
        if let Some(leave) = &self.leave {
            let next = if let Leave::Slot(name) = leave { self.session.saves.find(name).ok() } else { None };
            self.feed.close(self.session.slot.folder(), next.as_ref().map(|(_, folder)| folder.as_path()));
            self.gone = true;
            self.settle();
        }
        self.leave.take()
    }

    pub(super) fn press(&mut self, key: Key) {
        let overrulable = self.desk.overrulable.take().filter(|_| key == Key::Char('!'));
        let deed = self.keymap.deed(key);
        match (deed, overrulable) {
            (_, Some(call)) => self.act(&call),
            (Some(Deed::Veil), _) if !matches!(key, Key::Char(_)) => self.turn_veil(),
            (Some(Deed::Quit), _) if key == Key::Ctrl('c') => self.perform(Deed::Quit),
            _ if key == Key::Ctrl('z') && self.desk.overlay.take().is_some() => {
                self.press_dashboard(key, deed)
            }
            _ if self.desk.overlay.is_some() => self.press_overlay(key),
            _ => match self.press_work(key) {
                Step::Stay => {}
                Step::Close => {
                    self.desk.dismissed = self.is_asking();
                    self.dismiss();
                }
                Step::Submit(call) => self.submit(&call),
                Step::Pass => self.press_dashboard(key, deed),
            },
        }
    }

    fn press_work(&mut self, key: Key) -> Step {
        match &mut self.desk.work {
            Some(Work::Form(form)) => form.press(key, &self.session),
            Some(Work::Editor(editor)) => editor.press(key),
            None => Step::Pass,
        }
    }

    fn press_dashboard(&mut self, key: Key, deed: Option<Deed>) {
        let (history, audience) = (self.session.campaign().history(), self.audience);
        let working = self.desk.work.is_some();
        match (key, deed) {
            // Behind the curtain, nobody else could see what was being undone or typed.
            _ if self.curtained().is_some() && deed != Some(Deed::Rules) => {}
            (Key::Ctrl('z'), _) => self.act(&Call::new("undo")),
            (Key::Ctrl('y'), _) => self.act(&Call::new("redo")),
            (_, Some(deed @ (Deed::Help | Deed::Line | Deed::Palette | Deed::Rules))) => self.perform(deed),
            (Key::PageUp | Key::PageDown, _) if working => {
                self.desk.log.step(key.stride(self.desk.log.page()).unwrap_or(0), true, history, audience);
            }
            _ if working && !self.is_asking() => {}
            (_, Some(deed)) => self.perform(deed),
            (Key::Char(digit @ '1'..='9'), _) => self.show_member(digit),
            (Key::Char(c), _) => self.press_command(c),
            (Key::Tab | Key::Right, _) => self.next_pane(1),
            (Key::BackTab | Key::Left, _) => self.next_pane(PANES.len() - 1),
            (Key::Enter, _) => self.enter(),
            (Key::Esc, _) => {
                (self.desk.log, self.desk.pane, self.desk.striking) =
                    (Default::default(), Pane::Builder, false)
            }
            _ => {
                if self.desk.pane == Pane::Builder
                    && matches!(key, Key::PageUp | Key::PageDown | Key::Home | Key::End)
                {
                    self.desk.pane = Pane::Log;
                }
                if let Some(by) =
                    key.stride(if self.desk.pane == Pane::Log { self.desk.log.page() } else { self.page })
                {
                    self.step(self.desk.pane, by, by.abs() > 1);
                }
            }
        }
    }

    fn next_pane(&mut self, by: usize) {
        let at = PANES.iter().position(|pane| *pane == self.desk.pane).unwrap_or(0);
        self.desk.pane = PANES[(at + by) % PANES.len()];
        if self.desk.pane == Pane::Party && self.board.stage.is_some() {
            self.next_pane(by);
        }
    }

    pub(super) fn step(&mut self, pane: Pane, by: isize, scroll: bool) {
        match pane {
            Pane::Party => self.choose(moved(self.place(), by, self.board.members.len())),
            Pane::Sheet => self.desk.top = self.desk.top.saturating_add_signed(by),
            Pane::Builder => self.desk.due = moved(self.desk.due, by, self.board.dues.len()),
            Pane::Log => self.desk.log.step(by, scroll, self.session.campaign().history(), self.audience),
        }
    }

    pub(super) fn choose(&mut self, place: usize) {
        (self.desk.chosen, self.desk.top) = (self.board.members.get(place).map(|member| member.id), 0);
    }

    fn show_member(&mut self, digit: char) {
        if let Some(place) = self.board.members.iter().position(|member| member.number == digit.to_digit(10))
        {
            let again = self.desk.chosen == Some(self.board.members[place].id);
            self.choose(place);
            if again || (self.board.stage.is_some() && !self.stage_shares) {
                self.desk.overlay = Some(Overlay::Sheet);
            }
        }
    }

    /// A call to `verb` about the log entry under the cursor, if the cursor is in the log.
    fn about_entry(&self, verb: &str) -> Call {
        let entry = self.desk.log.current(self.session.campaign().history(), self.audience);
        let pointed = self.desk.pane == Pane::Log && is_correction(&Call::new(verb));
        entry
            .filter(|_| pointed)
            .map_or_else(|| Call::new(verb), |entry| Call::new(verb).with("entry", entry.tag()))
    }

    fn press_command(&mut self, c: char) {
        let specs = self.specs();
        let mut keyed = specs.iter().filter(|spec| spec.key == Some(c));
        if let Some(spec) = keyed.clone().find(|spec| self.world().offers(spec.name)).or(keyed.next()) {
            self.open(self.about_entry(spec.name));
        }
    }

    pub(super) fn enter(&mut self) {
        match self.desk.pane {
            Pane::Party | Pane::Sheet => self.perform(Deed::Zoom),
            Pane::Builder => {
                let due = self.board.dues.get(self.desk.due).map(|due| due.call.clone());
                self.open(due.unwrap_or_else(|| Call::new(self.world().about().builder)));
            }
            Pane::Log => self.open(self.about_entry(if self.desk.striking { "strike" } else { "amend" })),
        }
    }

    fn press_overlay(&mut self, key: Key) {
        let Some(mut overlay) = self.desk.overlay.take() else { return };
        let (history, audience) = (self.session.campaign().history(), self.audience);
        match (&mut overlay, key) {
            (Overlay::Menu(menu), _) => match menu.press(key) {
                Reply::Stay => {}
                Reply::Close => return,
                Reply::Pick(errand) => {
                    self.desk.overlay = Some(overlay);
                    return self.run(errand);
                }
            },
            (Overlay::Line(prompt), _) => {
                match prompt.press(key, &self.desk.history, &self.session, audience) {
                    Reply::Stay => {}
                    Reply::Close => return,
                    Reply::Pick(line) => return self.run_line(&line, prompt.is_masked()),
                }
            }
            (Overlay::Search(_), Key::Esc) => return self.desk.log = Default::default(),
            (Overlay::Search(_), Key::Enter | Key::Up | Key::Down | Key::PageUp) => {
                return self.desk.pane = Pane::Log;
            }
            (Overlay::Search(typing), _) => {
                typing.press(key);
                self.desk.log.search(&typing.text(), history, audience);
            }
            (Overlay::Page(.., from), Key::Esc) => return self.desk.overlay = from.take().map(Overlay::Menu),
            (_, Key::Esc) | (Overlay::Veiled(_), Key::Enter) => return,
            (Overlay::Veiled(_), _) => {}
            (Overlay::Curtain(curtain), _) => {
                if let Some(call) = curtain.press(key) {
                    return self.go_behind_curtain(call);
                }
            }
            (Overlay::Ask(question, typing), Key::Enter) if self.answer(question, &typing.text()) => return,
            (Overlay::Ask(_, typing), _) => _ = typing.press(key),
            (Overlay::Ideas(_), Key::Char('i' | ' ')) => return self.perform(Deed::Inspire),
            (Overlay::Ideas(ideas), Key::Char(digit @ '1'..='9')) => {
                if let Some((_, idea)) = ideas.get(digit as usize - '1' as usize) {
                    return self.open(Call::new("say").with("text", idea));
                }
            }
            (Overlay::Sheet, Key::Char(digit @ '1'..='9')) => self.show_member(digit),
            (Overlay::Sheet, Key::Left | Key::Right) => {
                self.step(Pane::Party, if key == Key::Left { -1 } else { 1 }, false)
            }
            (Overlay::Sheet, _) if key.stride(self.page).is_some() => {
                self.step(Pane::Sheet, key.stride(self.page).unwrap_or(0), true)
            }
            (Overlay::Help(_), Key::Char('/')) => return self.perform(Deed::Palette),
            (Overlay::Page(_, top, _) | Overlay::Help(top), _) if key.stride(self.page).is_some() => {
                *top = top.saturating_add_signed(key.stride(self.page).unwrap_or(0))
            }
            (_, Key::Enter | Key::Char('q' | 'z' | '?' | '0')) => return,
            // A key read from the help works at once.
            _ => return self.press(key),
        }
        self.desk.overlay = Some(overlay);
    }

    fn paste(&mut self, text: &str) {
        match (&mut self.desk.overlay, &mut self.desk.work) {
            (Some(Overlay::Menu(menu)), _) => menu.paste(text),
            (Some(Overlay::Line(prompt)), _) => prompt.paste(text, &self.session, self.audience),
            (Some(Overlay::Ask(_, typing)), _) => typing.paste_line(text),
            (Some(Overlay::Search(typing)), _) => {
                typing.paste_line(text);
                self.desk.log.search(&typing.text(), self.session.campaign().history(), self.audience);
            }
            (Some(Overlay::Veiled(_) | Overlay::Curtain(_)), _) => {}
            (_, Some(Work::Form(form))) if !form.spec.brisk => form.paste(text, &self.session),
            (_, Some(Work::Editor(editor))) => editor.typing.paste(text),
            // Pasted text is never taken for keys.
            _ => {
                self.desk.overlay = None;
                self.open(Call::new("say").with("text", text));
            }
        }
    }
}
