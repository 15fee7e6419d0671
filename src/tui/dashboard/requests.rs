//! Carrying out the dashboard's own shortcuts, and what its layers ask for.

use std::path::Path;

use super::desk::Work;
use super::{Dashboard, Leave};
use crate::engine::audience::Audience;
use crate::engine::refusal::Refusal;
use crate::engine::view::{Panel, Row, Tone};
use crate::notes::link;
use crate::store::saves::Saves;
use crate::store::{Stored, checkpoints, files, output, pack, vault};
use crate::tui::layers::{
    AskPath, Browser, CommandLine, Help, Ideas, Matters, Outcome, Page, Request, Search, WholeAtlas,
    WholeSheet, menus,
};
use crate::tui::shortcuts::Shortcut;
use crate::tui::typing::Typing;

fn how_to_watch(slot: &str) -> Panel {
    let rows = vec![
        Tone::Plain.row("Open a second terminal, drag it to where the players can see it, and run:"),
        Row::Gap,
        Tone::Accent.row(format!("seneschal watch {slot:?}")),
        Row::Gap,
        Tone::Plain.row("If you started this one with --saves, give it the same."),
        Row::Gap,
        Tone::Plain.row("For a browser on a television or tablet, type :share and choose Television."),
    ];
    Panel { title: "Players' screen".to_owned(), rows }
}

impl Dashboard {
    pub(super) fn perform(&mut self, shortcut: Shortcut) {
        let (desk, context) = self.split();
        let name = context.host.name();
        match shortcut {
            Shortcut::Help => desk.lay(Help::default()),
            Shortcut::Palette => desk.lay(menus::palette(context)),
            Shortcut::Line => desk.lay(CommandLine::new(desk.history.clone(), context)),
            Shortcut::Search => desk.lay(Search(Typing::of(desk.cursors.log.query()))),
            Shortcut::Rules => {
                let topic = match &desk.work {
                    Some(Work::Form(form)) => form.topic(),
                    Some(Work::Editor(editor)) => editor.spec.topic,
                    None => "",
                };
                desk.lay(menus::reference(context, topic));
            }
            Shortcut::Veil => self.turn_veil(),
            Shortcut::Notebook => desk.lay(Browser::new(context, None)),
            Shortcut::SceneNote => self.flip(),
            Shortcut::LinkNotes => desk.lay(AskPath::for_notes()),
            Shortcut::Inspire => {
                let (ideas, faults) = self.inspiration.draw(&self.host.tables(), self.audience);
                faults.iter().take(1).for_each(|fault| self.tell(Tone::Bad, fault));
                self.desk.lay(Ideas::new(ideas, &faults));
            }
            Shortcut::Premise => desk.lay(Page::new(context.board.premise.clone())),
            Shortcut::Zoom if context.board.members.is_empty() => {}
            Shortcut::Zoom => desk.lay(WholeSheet::default()),
            Shortcut::Rivals => self.in_full = !self.in_full,
            Shortcut::Atlas => match context.board.stage.as_ref().and_then(|stage| stage.atlas()) {
                Some(_) => desk.lay(WholeAtlas::default()),
                None => self.tell(Tone::Bad, "There is no map of a land to show."),
            },
            Shortcut::Watch => desk.lay(Page::new(how_to_watch(name))),
            Shortcut::Share => self.share(None).unwrap_or_else(|fault| self.tell(Tone::Bad, fault)),
            Shortcut::Unshare => {
                self.unshare();
                self.tell(
                    Tone::Accent,
                    "The table is not shared. The players keep their seats for next time.",
                );
            }
            Shortcut::HandOver => self.hand_over(),
            Shortcut::Accept => self.accept_first(),
            Shortcut::Requests => desk.lay(Matters::default()),
            Shortcut::NextPage => self.turn_page(1),
            Shortcut::PreviousPage => self.turn_page(-1),
            Shortcut::Export => desk.lay(menus::exports(context)),
            Shortcut::ExportCharacter => match self.character_file() {
                Some(ask) => self.desk.lay(ask),
                None => self.tell(Tone::Bad, "There is no sheet to export."),
            },
            Shortcut::Pack => match self.packed() {
                Ok(text) => self.desk.lay(AskPath::for_file(self.host.name(), "seneschal", text)),
                Err(fault) => self.tell(Tone::Bad, fault),
            },
            // When checkpoints were taken would tell of secret actions.
            Shortcut::Checkpoints if context.audience == Audience::Players => {
                self.tell(Tone::Bad, Refusal::veiled())
            }
            Shortcut::Checkpoints => {
                self.host.check_files();
                match menus::checkpoints(self.context()) {
                    Ok(menu) => self.desk.lay(menu),
                    Err(fault) => self.tell(Tone::Bad, fault),
                }
            }
            Shortcut::SaveElsewhere => desk.lay(AskPath::for_saves()),
            Shortcut::Theme => {
                self.theme = self.theme.next();
                self.theme.remember(self.host.library());
            }
            Shortcut::Slots => self.depart(Leave::Picker),
            Shortcut::Quit => self.depart(Leave::Quit),
        }
    }

    /// Asks where to write the shown sheet, under a name that says whether it holds secrets.
    fn character_file(&self) -> Option<AskPath> {
        let member = self.desk.cursors.member(&self.seen.board)?;
        let text = self.world().character(member.id)?;
        let is_public =
            self.host.campaign().world(Audience::Players).character(member.id).as_ref() == Some(&text);
        let name = format!("{}{}", member.name, if is_public { "" } else { " with secrets" });
        Some(AskPath::for_file(&name, "ron", text))
    }

    /// Does what the top layer has answered, and says whether the input is still the dashboard's to deal with.
    pub(super) fn obey(&mut self, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Stay => {}
            Outcome::Back => drop(self.desk.layers.pop()),
            Outcome::Close => self.desk.layers.clear(),
            Outcome::Pass => {
                self.desk.layers.clear();
                return true;
            }
            Outcome::Finish(request) => {
                self.desk.layers.clear();
                self.grant(request);
            }
            Outcome::Try(request) => {
                if self.grant(request) {
                    self.desk.layers.clear();
                }
            }
            Outcome::Ask(request) => _ = self.grant(request),
            Outcome::Push(layer) => self.desk.layers.push(layer),
            Outcome::Replace(layer) => self.desk.layers = vec![layer],
        }
        false
    }

    /// Says whether it could be done. If not, the GM has been told why.
    fn grant(&mut self, request: Request) -> bool {
        let mut done: Stored = Ok(());
        match request {
            Request::Open(call) => self.open(call),
            Request::OpenBehindCurtain(call) => self.open_private(call),
            Request::Act(call) => self.act(&call),
            Request::Perform(shortcut) => self.perform(shortcut),
            Request::RunLine { line, masked } => self.run_line(&line, masked),
            Request::Restore(revision) => {
                let noted = self.host.note_copy();
                let restored =
                    noted.and_then(|()| checkpoints::restore(self.host.saves(), self.host.name(), revision));
                done = restored.map(|restored| {
                    link::pass_on(self.host.saves(), self.host.name(), &restored.name);
                    self.depart(Leave::Slot(restored.name))
                });
            }
            Request::WriteFile { path, text } => {
                let path = if path.is_file() { files::unused(&path) } else { path };
                done = output::write(&path, &text)
                    .map(|()| self.tell(Tone::Good, format!("Wrote {}", path.display())));
            }
            Request::WriteVault { folder, notes } => done = self.write_vault(&folder, &notes),
            Request::SaveIn(path) => done = self.save_in(&path),
            Request::LinkNotes(path) => done = self.link_notes(&path),
            Request::Offer(line) => self.offer(&line),
            Request::Show { to, excerpt, path } => {
                return self
                    .show(to, &excerpt, path)
                    .map_err(|refusal| self.tell(Tone::Bad, refusal))
                    .is_ok();
            }
            Request::Pin(path) => self.pin(path),
            Request::Edit(file) => self.edit(&file),
            Request::Seating(seating) => done = self.seat(seating),
            Request::Decide(matter, verdict) => self.decide(&matter, verdict),
            Request::Say(text) => self.tell(Tone::Bad, text),
        }
        done.map_err(|fault| self.tell(Tone::Bad, fault)).is_ok()
    }

    fn packed(&mut self) -> Stored<String> {
        self.host.note_copy()?;
        pack::pack(self.host.name(), self.host.folder(), self.host.campaign())
    }

    fn write_vault(&mut self, folder: &Path, notes: &[(String, String)]) -> Stored {
        let written = vault::write(folder, self.host.name(), notes)?;
        // What was left alone comes first, since a long message is cut short.
        let lines: Vec<String> = written.to_string().lines().rev().map(str::to_owned).collect();
        self.tell(if written.left.is_empty() { Tone::Good } else { Tone::Accent }, lines.join(" "));
        Ok(())
    }

    fn save_in(&mut self, path: &Path) -> Stored {
        self.host.note_copy()?;
        let advice = match self.host.move_to(&Saves::new(path.to_owned()))? {
            true => "Open it later with --saves.",
            false => "Open it later with --saves, and start the players' screen again with the same.",
        };
        self.seen.unsaved = false;
        self.tell(Tone::Good, format!("Saving as {} in {}. {advice}", self.host.name(), path.display()));
        Ok(())
    }

    /// Leaves, unless something would be lost or the GM has yet to read something. Then it takes a second key.
    fn depart(&mut self, leave: Leave) {
        self.host.check_files();
        let loss = match (self.host.unsaved().is_some(), self.keep_drafts()) {
            (true, _) => Some("The latest actions are not saved.".to_owned()),
            (_, Err(fault)) => Some(format!("What you left unfinished is not saved. {fault}")),
            _ => None,
        };
        match loss {
            Some(loss) if !self.warned => {
                self.warned = true;
                let again = self
                    .keymap
                    .key(Shortcut::Quit)
                    .map(|key| format!("{} or ", key.name()))
                    .unwrap_or_default();
                self.tell(
                    Tone::Bad,
                    format!("{loss} Leave again now ({again}Ctrl+C) to lose that, or use :save elsewhere."),
                );
            }
            None if self.host.notices().iter().any(|notice| !notice.secret && notice.is_long()) => {
                self.close();
                self.desk.layers.clear();
            }
            _ => self.leave = Some(leave),
        }
    }
}
