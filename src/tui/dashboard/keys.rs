//! Where each key and paste goes.

use super::Dashboard;
use super::asked::HAND_OVER;
use super::desk::Work;
use crate::engine::amend::{self, AMEND, STRIKE};
use crate::engine::call::Call;
use crate::engine::dispatch::{REDO, UNDO};
use crate::engine::shell::narration;
use crate::engine::spec::{Frame, Spec};
use crate::tui::burst::Receiver;
use crate::tui::canvas::Pane;
use crate::tui::form::Reply as FormReply;
use crate::tui::input::{Key, moved};
use crate::tui::keyboard::Role;
use crate::tui::layers::WholeSheet;
use crate::tui::shortcuts::Shortcut;

const PANES: [Pane; 4] = [Pane::Party, Pane::Sheet, Pane::Builder, Pane::Log];

impl Dashboard {
    /// A key goes to the top layer, or else to the open work, and what these leave goes to the panes.
    pub(super) fn press(&mut self, key: Key) {
        let mut keyboard = self.keyboard;
        let key = keyboard.read(key, |c| self.role(c));
        self.keyboard = keyboard;
        let overrulable = self.desk.overrulable.take().filter(|_| key == Key::Char('!'));
        let shortcut = self.keymap.shortcut(key);
        match (shortcut, overrulable) {
            (_, Some(call)) => self.act(&call),
            (Some(Shortcut::Veil), _) if !matches!(key, Key::Char(_)) => self.turn_veil(),
            (Some(Shortcut::SceneNote), _)
                if self.desk.layers.last().is_some_and(|layer| layer.is_note()) =>
            {
                self.flip()
            }
            (Some(Shortcut::Quit), _) if key == Key::Ctrl('c') => self.perform(Shortcut::Quit),
            (Some(shortcut @ (Shortcut::Accept | Shortcut::Requests)), _)
                if !matches!(key, Key::Char(_))
                    && self.desk.curtained().is_none()
                    && !self.desk.layers.last().is_some_and(|layer| layer.lists_matters()) =>
            {
                self.perform(shortcut)
            }
            _ if key == HAND_OVER && self.means_hand_over() => self.hand_over(),
            _ if key == HAND_OVER && self.desk.work.is_none() && self.desk.layers.is_empty() => {
                _ = self.take_back()
            }
            _ if key == Key::Ctrl('z') && !self.desk.layers.is_empty() => {
                self.desk.layers.clear();
                self.press_dashboard(key, shortcut)
            }
            _ if matches!(key, Key::Enter | Key::Char('1'..='9')) && self.is_question_undrawn() => {}
            _ if !self.press_layer(key) => {}
            _ => match self.press_work(key) {
                FormReply::Stay => {}
                FormReply::Close => {
                    self.desk.dismissed = self.desk.is_asking();
                    self.dismiss();
                }
                FormReply::Submit(call) => self.submit(&call),
                FormReply::Pass => self.press_dashboard(key, shortcut),
            },
        }
    }

    fn role(&self, c: char) -> Role {
        let is_bound = || self.keymap.shortcut(Key::Char(c)).is_some() || self.command_of(c).is_some();
        match (self.desk.layers.last(), &self.desk.work) {
            (Some(layer), _) => layer.role(),
            (None, Some(Work::Editor(_))) => Role::Text,
            (None, Some(Work::Form(form))) if !form.spec.is_prompt => form.role(c),
            _ if is_bound() => Role::Text,
            _ => Role::Shortcut,
        }
    }

    /// What would become of the key, and of those that arrived with it.
    pub fn receiver(&self, key: Key) -> Receiver {
        let keys = Receiver::Keys { begins_text: false };
        match (self.desk.layers.last(), &self.desk.work, key) {
            // Words that were meant for a secret form go nowhere, however many lines they have.
            (Some(layer), ..) if layer.awaited().is_some() && !layer.takes_foot() => Receiver::Prose,
            (Some(layer), ..) if layer.role() != Role::Shortcut => Receiver::Line,
            (Some(_), ..) => keys,
            (None, Some(Work::Editor(_)), _) => Receiver::Prose,
            (None, Some(Work::Form(form)), _) if !form.spec.is_prompt => form.receiver(key),
            (None, _, Key::Char(c)) => {
                let spec = self.command_of(c);
                Receiver::Keys { begins_text: spec.is_some_and(|spec| spec.frame == Frame::Editor) }
            }
            _ => keys,
        }
    }

    /// Says whether the key is left for what lies under the layers.
    fn press_layer(&mut self, key: Key) -> bool {
        let (desk, context) = self.split();
        let outcome = desk.layers.last_mut().map(|layer| layer.press(key, context, &mut desk.cursors));
        outcome.is_none_or(|outcome| self.obey(outcome))
    }

    fn press_work(&mut self, key: Key) -> FormReply {
        match &mut self.desk.work {
            Some(Work::Form(form)) => form.press(key, &self.host),
            Some(Work::Editor(editor)) => editor.press(key),
            None => FormReply::Pass,
        }
    }

    fn press_dashboard(&mut self, key: Key, shortcut: Option<Shortcut>) {
        let (history, audience) = (self.host.campaign().history(), self.audience);
        let working = self.desk.work.is_some();
        match (key, shortcut) {
            // Behind the curtain, nobody else could see what was being undone or typed.
            _ if self.desk.curtained().is_some() && shortcut != Some(Shortcut::Rules) => {}
            (Key::Ctrl('z'), _) => self.act(&Call::to(UNDO)),
            (Key::Ctrl('y'), _) => self.act(&Call::to(REDO)),
            (
                _,
                Some(
                    shortcut @ (Shortcut::Help
                    | Shortcut::Line
                    | Shortcut::Palette
                    | Shortcut::Rules
                    | Shortcut::Atlas
                    | Shortcut::SceneNote),
                ),
            ) => self.perform(shortcut),
            (Key::Function(number), None) => self.take_offer(number),
            (Key::PageUp | Key::PageDown, _) if working => {
                self.desk.cursors.log.step(
                    key.stride(self.desk.cursors.log.page()).unwrap_or(0),
                    true,
                    history,
                    audience,
                );
            }
            _ if working && !self.desk.is_asking() => {}
            (_, Some(shortcut)) => self.perform(shortcut),
            (Key::Char(digit @ '1'..='9'), _) => self.show_member(digit),
            (Key::Char(c), _) => {
                if let Some(spec) = self.command_of(c) {
                    self.open(self.call_to(spec));
                }
            }
            (Key::Tab | Key::Right, _) => self.next_pane(1),
            (Key::BackTab | Key::Left, _) => self.next_pane(PANES.len() - 1),
            (Key::Enter, _) => self.enter(),
            (Key::Esc, _) => {
                (self.desk.cursors.log, self.desk.cursors.pane, self.desk.cursors.striking) =
                    (Default::default(), Pane::Builder, false)
            }
            _ => {
                if self.desk.cursors.pane == Pane::Builder
                    && matches!(key, Key::PageUp | Key::PageDown | Key::Home | Key::End)
                {
                    self.desk.cursors.pane = Pane::Log;
                }
                if let Some(by) = key.stride(if self.desk.cursors.pane == Pane::Log {
                    self.desk.cursors.log.page()
                } else {
                    self.frame.page
                }) {
                    self.step(self.desk.cursors.pane, by, by.abs() > 1);
                }
            }
        }
    }

    fn next_pane(&mut self, by: usize) {
        let at = PANES.iter().position(|pane| *pane == self.desk.cursors.pane).unwrap_or(0);
        self.desk.cursors.pane = PANES[(at + by) % PANES.len()];
        if self.desk.cursors.pane == Pane::Party && self.seen.board.stage.is_some() {
            self.next_pane(by);
        }
    }

    pub(super) fn step(&mut self, pane: Pane, by: isize, scroll: bool) {
        match pane {
            Pane::Party => self.desk.cursors.choose_next(&self.seen.board, by),
            Pane::Sheet => self.desk.cursors.scroll_sheet(by),
            Pane::Builder => {
                self.desk.cursors.due = moved(self.desk.cursors.due, by, self.seen.board.dues.len())
            }
            Pane::Log => {
                self.desk.cursors.log.step(by, scroll, self.host.campaign().history(), self.audience)
            }
        }
    }

    /// Pressed again, or where there is no room for the sheet, a member's key shows the whole of it.
    fn show_member(&mut self, digit: char) {
        let (before, is_hidden) =
            (self.desk.cursors.chosen, self.seen.board.stage.is_some() && !self.frame.stage_shares);
        if self.desk.cursors.choose_by_key(&self.seen.board, digit)
            && (is_hidden || self.desk.cursors.chosen == before)
        {
            self.desk.lay(WholeSheet::default());
        }
    }

    /// A call to the command. A correction is about the log entry under the cursor, if the cursor is in the log.
    fn call_to(&self, spec: Spec) -> Call {
        let (call, cursors) = (Call::to(spec), &self.desk.cursors);
        let entry = cursors.log.current(self.host.campaign().history(), self.audience);
        let pointed = entry.filter(|_| cursors.pane == Pane::Log && amend::is_correction(&call));
        call.with_any(amend::ENTRY, pointed.map(|entry| entry.tag()))
    }

    pub(super) fn key_of(&self, command: &str) -> Option<char> {
        self.context().specs().iter().find(|spec| spec.name == command)?.key
    }

    /// The command that has this key. Of several, it is the one that fits the moment.
    fn command_of(&self, c: char) -> Option<Spec> {
        let specs = self.context().specs();
        let mut keyed = specs.iter().filter(|spec| spec.key == Some(c));
        keyed.clone().find(|spec| self.world().offers(spec.name)).or(keyed.next()).copied()
    }

    pub(super) fn enter(&mut self) {
        match self.desk.cursors.pane {
            Pane::Party | Pane::Sheet => self.perform(Shortcut::Zoom),
            Pane::Builder => {
                let due = self.seen.board.dues.get(self.desk.cursors.due).map(|due| due.call.clone());
                self.open(due.unwrap_or_else(|| Call::to(self.world().about().builder)));
            }
            Pane::Log => self.open(self.call_to(if self.desk.cursors.striking { STRIKE } else { AMEND })),
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        let (desk, context) = self.split();
        let outcome = desk.layers.last_mut().map(|layer| layer.paste(text, context, &mut desk.cursors));
        if outcome.is_some_and(|outcome| !self.obey(outcome)) {
            return;
        }
        match &mut self.desk.work {
            Some(Work::Form(form)) if !form.spec.is_prompt => form.paste(text, &self.host),
            Some(Work::Editor(editor)) => editor.typing.paste(text),
            // Pasted text is never taken for keys.
            _ => self.open(Call::to(narration::SAY).with(narration::TEXT, text)),
        }
    }
}
