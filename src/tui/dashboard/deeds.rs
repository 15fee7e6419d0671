//! Carrying out the dashboard's own shortcuts, and what its menus pick.

use std::path::{Path, PathBuf};

use super::menus::Errand;
use super::{Dashboard, Leave, Overlay, Question, Work};
use crate::engine::history::Audience;
use crate::engine::refusal::Refusal;
use crate::engine::view::{Panel, Row, Tone};
use crate::export::{self, Format};
use crate::store::saves::{Saves, file_name};
use crate::store::{Stored, checkpoints, files, output, pack};
use crate::tui::menu::Menu;
use crate::tui::prompt::Prompt;
use crate::tui::shortcuts::Deed;
use crate::tui::typing::Typing;

/// A path as people type it, or as a file manager pastes it.
fn typed_path(typed: &str) -> PathBuf {
    files::from_home(Path::new(typed.trim().trim_matches(['"', '\''])))
}

impl Dashboard {
    fn lay_over(&mut self, overlay: Overlay) {
        self.desk.overlay = Some(overlay);
    }

    fn offer(&mut self, menu: Menu<Errand>) {
        self.lay_over(Overlay::Menu(Box::new(menu)));
    }

    fn ask_file(&mut self, name: &str, extension: &str, text: String) {
        let path = files::unused(Path::new(&format!("{}.{extension}", file_name(name))));
        self.lay_over(Overlay::Ask(Question::File(text), Box::new(Typing::of(&path.to_string_lossy()))));
    }

    /// The shown sheet as a file, and a name that says whether it holds secrets.
    fn character_file(&self) -> Option<(String, String)> {
        let member = self.member()?;
        let text = self.world().character(member.id)?;
        let is_public =
            self.session.campaign().world(Audience::Players).character(member.id).as_ref() == Some(&text);
        Some((format!("{}{}", member.name, if is_public { "" } else { " with secrets" }), text))
    }

    fn watching(&self) -> Panel {
        let rows = vec![
            Tone::Plain.row("Open a second terminal, drag it to where the players can see it, and run:"),
            Row::Gap,
            Tone::Accent.row(format!("seneschal watch {:?}", self.session.slot.name)),
            Row::Gap,
            Tone::Plain.row("If you started this one with --saves, give it the same."),
        ];
        Panel { title: "Players' screen".to_owned(), rows }
    }

    /// Leaves, unless something would be lost or the GM has yet to read something. Then it takes a second key.
    fn depart(&mut self, leave: Leave) {
        self.save_thoroughly();
        let loss = match (self.unsaved.is_some(), self.keep_drafts()) {
            (true, _) => Some("The latest actions are not saved.".to_owned()),
            (_, Err(fault)) => Some(format!("What you left unfinished is not saved. {fault}")),
            _ => None,
        };
        let has_news =
            self.session.slot.notices.iter().any(|notice| !notice.secret && notice.text.contains('\n'));
        match loss {
            Some(loss) if !self.warned => {
                self.warned = true;
                self.tell(
                    Tone::Bad,
                    format!("{loss} Leave again with Ctrl+C to lose that, or use :save elsewhere."),
                );
            }
            None if has_news => {
                self.close();
                self.desk.overlay = None;
            }
            _ => self.leave = Some(leave),
        }
    }

    pub(super) fn perform(&mut self, deed: Deed) {
        let name = self.session.slot.name.clone();
        match deed {
            Deed::Help => self.lay_over(Overlay::Help(0)),
            Deed::Palette => self.offer(self.palette()),
            Deed::Line => self.lay_over(Overlay::Line(Box::new(Prompt::new(&self.session, self.audience)))),
            Deed::Search => self.lay_over(Overlay::Search(Box::new(Typing::of(self.desk.log.query())))),
            Deed::Rules => self.offer(self.reference(match &self.desk.work {
                Some(Work::Form(form)) => form.topic(),
                Some(Work::Editor(editor)) => editor.spec.topic,
                None => "",
            })),
            Deed::Veil => self.turn_veil(),
            Deed::Notebook => self.offer(self.notebook()),
            Deed::Inspire => {
                let (ideas, faults) = self.inspiration.draw(&self.session.saves);
                faults.into_iter().take(1).for_each(|fault| self.tell(Tone::Bad, fault));
                self.lay_over(Overlay::Ideas(ideas));
            }
            Deed::Premise => self.lay_over(Overlay::Page(self.board.premise.clone(), 0, None)),
            Deed::Zoom => self.desk.overlay = self.member().map(|_| Overlay::Sheet),
            Deed::Watch => self.lay_over(Overlay::Page(self.watching(), 0, None)),
            Deed::Export => self.offer(self.exports()),
            Deed::ExportCharacter => match self.character_file() {
                Some((name, text)) => self.ask_file(&name, "ron", text),
                None => self.tell(Tone::Bad, "There is no sheet to export."),
            },
            Deed::Pack => self.ask_file(&name, "seneschal", pack::pack(&name, self.session.campaign())),
            // When checkpoints were taken would tell of secret actions.
            Deed::Checkpoints if self.is_veiled() => self.tell(Tone::Bad, Refusal::veiled()),
            Deed::Checkpoints => match self.checkpoints() {
                Ok(menu) => self.offer(menu),
                Err(fault) => self.tell(Tone::Bad, fault),
            },
            Deed::SaveElsewhere => self.lay_over(Overlay::Ask(Question::SavesFolder, Box::default())),
            Deed::Theme => {
                self.theme = self.theme.next();
                self.theme.remember(&self.session.saves);
            }
            Deed::Slots => self.depart(Leave::Picker),
            Deed::Quit => self.depart(Leave::Quit),
        }
    }

    /// Does what was picked from the open menu.
    pub(super) fn run(&mut self, errand: Errand) {
        let from = match self.desk.overlay.take() {
            Some(Overlay::Menu(menu)) => Some(menu),
            _ => None,
        };
        let name = self.session.slot.name.clone();
        match errand {
            Errand::Open(call) => self.open(call),
            Errand::Act(call) => self.act(&call),
            Errand::Perform(deed) => self.perform(deed),
            Errand::Read(panel) => self.lay_over(Overlay::Page(panel, 0, from)),
            Errand::Page(id) => {
                self.desk.overlay = self.page_menu(id).map(|menu| Overlay::Menu(Box::new(menu)))
            }
            Errand::Export(format, audience, evening) => {
                let part = evening.map(|n| format!(" evening {n}")).unwrap_or_default();
                let edition = if audience == Audience::Gm { " with secrets" } else { "" };
                let extension = if matches!(format, Format::Html) { "html" } else { "md" };
                match export::render(&name, self.session.campaign(), audience, evening, format) {
                    Ok(text) => self.ask_file(&format!("{name}{part}{edition}"), extension, text),
                    Err(refusal) => self.tell(Tone::Bad, refusal),
                }
            }
            Errand::Restore(revision) => match checkpoints::restore(&self.session.saves, &name, revision) {
                Ok(restored) => self.depart(Leave::Slot(restored.name)),
                Err(fault) => self.tell(Tone::Bad, fault),
            },
        }
    }

    fn save_elsewhere(&mut self, path: &Path) -> Stored<String> {
        let old = self.session.slot.folder().to_owned();
        self.session.move_to(&Saves::new(path.to_owned()))?;
        self.unsaved = None;
        let mut left = std::mem::take(&mut self.feed);
        self.settle();
        let advice = match left.close(&old, Some(self.session.slot.folder())) {
            true => "Open it later with --saves.",
            false => "Open it later with --saves, and start the players' screen again with the same.",
        };
        Ok(format!("Saving as {} in {}. {advice}", self.session.slot.name, path.display()))
    }

    /// Says whether the question is settled. If not, the path can be corrected.
    pub(super) fn answer(&mut self, question: &Question, typed: &str) -> bool {
        if typed.trim().is_empty() {
            return true;
        }
        let path = std::path::absolute(typed_path(typed)).unwrap_or_else(|_| typed_path(typed));
        let done: Stored<String> = match question {
            Question::File(text) => {
                let path = if path.is_file() { files::unused(&path) } else { path };
                output::write(&path, text).map(|()| format!("Wrote {}", path.display()))
            }
            Question::SavesFolder => self.save_elsewhere(&path),
        };
        match &done {
            Ok(news) => self.tell(Tone::Good, news),
            Err(fault) => self.tell(Tone::Bad, fault),
        }
        done.is_ok()
    }
}
