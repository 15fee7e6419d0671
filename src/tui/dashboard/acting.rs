//! Opening commands, and carrying them out.

use super::Dashboard;
use super::desk::{Work, draft_name};
use crate::engine::amend::{AMEND, STRIKE, is_correction};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::dispatch::{REDO, Report, UNDO};
use crate::engine::id::Id;
use crate::engine::reading::Source;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::shell::{pages, prepared, screen};
use crate::engine::spec::{Frame, Secrecy, Spec};
use crate::engine::text::fold;
use crate::engine::view::{Board, Tone};
use crate::host::Actor;
use crate::tui::canvas::Pane;
use crate::tui::editor::Editor;
use crate::tui::form::Form;
use crate::tui::layers::{BlindLoad, Curtain, VeilNeeded, typed_path};
use crate::tui::log::Log;
use crate::tui::shortcuts;

/// The next step of a procedure, if the game is in one.
fn pressing(board: &Board) -> Option<&Call> {
    board.dues.iter().find(|due| due.pressing).map(|due| &due.call)
}

impl Dashboard {
    /// The form or editor for a call, or nothing if the command takes no words.
    pub(super) fn work_for(&self, spec: Spec, mut call: Call) -> Option<Work> {
        if let Some(flag) = spec.brisk {
            call.set(flag, vec!["yes".to_owned()]);
        }
        if spec.frame == Frame::Editor {
            let field =
                self.host.campaign().read(&call, Source::Form, self.audience).fields.into_iter().next()?;
            let text = call.get(field.key).unwrap_or_default();
            return Some(Work::Editor(Box::new(Editor::new(spec, field, text))));
        }
        let form = Form::new(spec, call, &self.host, self.audience);
        (form.has_fields() || spec.previewed).then(|| Work::Form(Box::new(form)))
    }

    /// Opens the command's form, as it was left if it has a draft.
    pub(super) fn open(&mut self, call: Call) {
        let Some(spec) = self.host.campaign().spec(&call.verb) else { return };
        if spec.name == self.world().about().builder.name && self.seen.board.members.is_empty() {
            self.desk.cursors.pane = Pane::Builder;
            return self
                .tell(Tone::Bad, "Nobody has joined yet. Choose with ↑ ↓ what is to do, and press Enter.");
        }
        if self.open_for_notes(&call) {
            return;
        }
        if spec.is_prompt {
            (self.desk.dismissed, self.desk.cursors.pane) = (false, Pane::Builder);
        }
        match spec.secrecy {
            Secrecy::Open => {}
            // A secret note can be typed while veiled, since its editor masks it.
            Secrecy::Gm if !self.is_veiled() || spec.frame == Frame::Editor => {}
            Secrecy::Gm if call.is_to(pages::LOAD) => return self.desk.lay(BlindLoad::default()),
            Secrecy::Gm => return self.desk.lay(VeilNeeded(call)),
            Secrecy::Player => {
                self.close();
                return match Curtain::before(spec, &call, self.context()) {
                    Ok(curtain) => match self.seen.board.open_sheet.clone() {
                        Some(look) => self.open_private(Call { verb: call.verb, ..look }),
                        None => self.desk.lay(curtain),
                    },
                    Err(reason) => self.tell(Tone::Bad, reason),
                };
            }
        }
        if is_correction(&call) && call.words.is_empty() {
            self.close();
            (self.desk.cursors.pane, self.desk.cursors.striking) = (Pane::Log, call.is_to(STRIKE));
            return self.tell(
                Tone::Accent,
                format!("Choose the entry to {} with ↑ ↓ or /, then press Enter.", call.verb),
            );
        }
        let call = self.at_obstacle(call);
        let Some(fresh) = self.work_for(spec, call.clone()) else {
            return self.act(&call);
        };
        self.close();
        if !self.world().offers(spec.name) {
            let title = self.world().worded(spec.title);
            self.tell(Tone::Bad, format!("“{title}” does not fit this point of the game. Esc closes it."));
        }
        self.desk.work = Some(match self.desk.drafts.remove(&draft_name(&call)) {
            Some(Work::Form(mut form)) if form.answers(&call) || draft_name(&call) != call.verb => {
                form.resume(&self.host, self.audience);
                self.tell(Tone::Accent, "This is the draft as you left it. Ctrl+X starts over.");
                Work::Form(form)
            }
            Some(Work::Editor(mut editor)) => {
                call.words.iter().for_each(|(_, text)| editor.typing.paste(&format!(" {text}")));
                Work::Editor(editor)
            }
            _ => fresh,
        });
    }

    /// Opens a private form for the player whom `call` names. Unless that player is alone, the log first says so.
    pub(super) fn open_private(&mut self, call: Call) {
        if let Some(look) = self.host.campaign().look().filter(|_| self.seen.board.open_sheet.is_none())
            && let Err(refusal) = self.apply(&Call { verb: look.name.to_owned(), ..call.clone() })
        {
            return self.tell(Tone::Bad, refusal);
        }
        // The form reads the whole state, of which the game shows it only this player's part.
        let form = self.world().spec(&call.verb).map(|spec| Form::new(spec, call, &self.host, Audience::Gm));
        self.desk.work = form.map(|form| Work::Form(Box::new(form)));
    }

    /// A blank roll takes the words of the obstacle that the party is still at, and the GM is told so.
    fn at_obstacle(&mut self, call: Call) -> Call {
        let is_blank = call.words.is_empty() && !self.desk.drafts.contains_key(&call.verb);
        let Some(obstacle) = self.obstacle.clone().filter(|roll| is_blank && roll.verb == call.verb) else {
            return call;
        };
        let name = obstacle.word(prepared::GOAL).unwrap_or_default();
        self.tell(
            Tone::Accent,
            format!("Still at “{name}”, with its numbers. Ctrl+X starts something else."),
        );
        obstacle
    }

    /// Keeps the form of the game's pending question open whenever the builder pane has nothing else to do.
    pub(super) fn keep_asking(&mut self) {
        let wanted = self.desk.cursors.pane == Pane::Builder && !self.desk.dismissed;
        self.desk.work.take_if(|work| work.spec().is_prompt && !wanted);
        let due =
            self.seen.board.dues.first().filter(|due| due.pressing && wanted && self.desk.work.is_none());
        if let Some((spec, due)) =
            due.and_then(|due| Some((self.world().spec(&due.call.verb).filter(|spec| spec.is_prompt)?, due)))
        {
            self.desk.work = self.work_for(spec, due.call.clone());
        }
    }

    /// Whether it would be a pity to type this again.
    fn is_worth_keeping(&self, work: &Work) -> bool {
        // A move on a map is as quick to enter again, and the next one is another player's.
        let mapped = self.seen.board.stage.as_ref().is_some_and(|stage| stage.map.is_some());
        let builder = if mapped { "" } else { self.world().about().builder.name };
        match work {
            Work::Form(form) => form.is_worth_keeping() || (form.spec.name == builder && !form.is_blank()),
            Work::Editor(editor) => !editor.typing.text().trim().is_empty(),
        }
    }

    /// Puts the open work away, as a draft if it is worth one.
    pub(super) fn close(&mut self) {
        self.desk.leave_curtain();
        if let Some(work) = self.desk.work.take().filter(|work| self.is_worth_keeping(work)) {
            self.desk.drafts.insert(work.draft_name(), work);
        }
    }

    /// Closes the open work, and with it the veiled form that it was carried over from.
    pub(super) fn dismiss(&mut self) {
        let verb = self.desk.work.as_ref().map(|work| work.spec().name);
        self.close();
        let original = |work: &mut Work| Some(work.spec().name) == verb && !work.spec().is_prompt;
        if self.audience == Audience::Gm
            && let Some(work) = self.other.work.take_if(original).filter(|work| self.is_worth_keeping(work))
        {
            self.other.drafts.insert(work.draft_name(), work);
        }
    }

    /// Hands the GM's action to the host.
    pub(super) fn apply(&mut self, call: &Call) -> Ruled<Report> {
        // A slip behind the curtain is the player's own affair. If it reached the host, the log would tell of it.
        if self.desk.curtained().is_some_and(|spec| call.is_to(*spec)) {
            let campaign = self.host.campaign();
            let reading = campaign.read(call, Source::Line, Audience::Gm);
            campaign.dry_run(&reading, Audience::Gm).1.map_or(Ok(()), Err)?;
        }
        self.host.submit(Actor::Gm(self.audience), call)
    }

    /// What follows from an action because the GM took it: the cursors go to its result, and the next step of a
    /// procedure opens.
    pub(super) fn follow_own_action(&mut self, call: &Call, report: &Report) {
        let was_pressing = pressing(&self.seen.board).cloned();
        let members: Vec<Id> = self.seen.board.members.iter().map(|member| member.id).collect();
        self.desk.cursors.log = Log::default();
        let mut loaded = self.seen.staged.clone().filter(|loaded| loaded.verb == call.verb);
        let twist = self.world().spec(&call.verb).and_then(|spec| spec.twist).filter(|_| self.seen.twisted);
        if let Some((loaded, flag)) = loaded.as_mut().zip(twist) {
            loaded.set(flag, vec!["yes".to_owned()]);
        }
        self.campaign_changed();
        let goal = call.word(prepared::GOAL);
        self.obstacle.take_if(|last| last.verb == call.verb && last.word(prepared::GOAL) != goal);
        let is_same = |loaded: &Call| goal.is_none_or(|goal| loaded.word(prepared::GOAL) == Some(goal));
        self.obstacle = loaded.filter(is_same).or(self.obstacle.take());

        let (board, cursors) = (&self.seen.board, &mut self.desk.cursors);
        let named = call.words.first().and_then(|(_, word)| Id::parse(word.split(',').next()?));
        let concerned = board
            .members
            .iter()
            .map(|member| member.id)
            .find(|id| !members.contains(id) || named == Some(*id));
        cursors.chosen = concerned.or(board.acting).or(cursors.chosen);
        cursors.due = 0;
        cursors.striking = false;
        if cursors.pane == Pane::Log {
            cursors.pane = Pane::Builder;
        }
        self.desk.dismissed = false;
        self.confirm(call, report);

        let goes_on =
            !(call.is_to(UNDO) || call.is_to(REDO) || is_correction(call)) && self.desk.work.is_none();
        if let Some(next) =
            pressing(&self.seen.board).filter(|next| goes_on && was_pressing.as_ref() != Some(next)).cloned()
        {
            self.desk.drafts.retain(|verb, draft| *verb != next.verb || matches!(draft, Work::Editor(_)));
            let spec = self.host.campaign().spec(&next.verb).filter(|spec| !spec.is_kept_from(self.audience));
            let spec = spec.filter(|spec| !self.desk.drafts.contains_key(spec.name));
            self.desk.work = spec.and_then(|spec| self.work_for(spec, next));
        }
    }

    /// Says that an action is done, where the log does not show it.
    fn confirm(&mut self, call: &Call, report: &Report) {
        let Some(spec) = self.host.campaign().spec(&call.verb) else { return };
        if !report.message.is_empty() || !report.entries.is_empty() {
            self.tell(Tone::Accent, &report.message);
        } else if [screen::ODDS, screen::ADVICE, screen::BLANK, screen::SPOTLIGHT]
            .into_iter()
            .any(|spec| call.is_to(spec))
        {
            self.tell(Tone::Accent, self.world().table().screen.to_string());
        } else if !spec.is_prompt {
            self.tell(Tone::Dim, format!("{}: done.", spec.title));
        }
    }

    /// Carries out a command that came without a form.
    pub(super) fn act(&mut self, call: &Call) {
        if call.is_to(pages::DISCLOSE) && self.open_for_notes(call) {
            return;
        }
        let loaded = call.is_to(pages::LOAD).then(|| self.host.note_named(call).ok()?).flatten();
        match self.apply(call) {
            Ok(report) => {
                loaded.into_iter().for_each(|(_, note)| self.pin(note.path().to_owned()));
                self.follow_own_action(call, &report)
            }
            Err(refusal) if refusal.kind == RefusalKind::Rule && refusal.announces.is_none() => {
                self.tell(Tone::Bad, format!("{refusal} ! overrules."));
                self.desk.overrulable = Some(Call { force: true, ..call.clone() });
            }
            Err(refusal) if refusal.kind == RefusalKind::Missing || refusal.announces.is_some() => {
                self.desk.drafts.remove(call.verb.as_str());
                self.open(call.clone());
                if let Some(Work::Form(form)) =
                    self.desk.work.as_mut().filter(|_| refusal.announces.is_some())
                {
                    form.refuse(refusal, &self.host);
                }
            }
            Err(_) if call.is_to(pages::LOAD) && self.is_veiled() => self.tell(
                Tone::Bad,
                "That names no one thing to load. The notebook has the numbers, behind the veil.",
            ),
            Err(refusal) => self.tell(Tone::Bad, refusal),
        }
    }

    /// Carries out the open work, which stays open if it is refused.
    pub(super) fn submit(&mut self, call: &Call) {
        // A look was logged when its form opened.
        if self.desk.work.take_if(|work| work.spec().is_look).is_some() {
            return;
        }
        match (self.apply(call), &mut self.desk.work) {
            (Ok(report), _) => {
                self.desk.work = None;
                // A copy that was carried behind the veil has now been dealt with.
                if !self.is_veiled() {
                    self.other.work.take_if(|work| work.spec().name == call.verb);
                }
                self.follow_own_action(call, &report);
            }
            // The claim has been made and logged, so its form is done with.
            (Err(refusal), Some(work)) if refusal.kind == RefusalKind::Claim && !work.spec().is_private() => {
                self.desk.work = None;
                self.tell(Tone::Bad, refusal);
            }
            (Err(refusal), Some(Work::Form(form))) => form.refuse(refusal, &self.host),
            (Err(refusal), _) => self.tell(Tone::Bad, refusal),
        }
    }

    pub(super) fn run_line(&mut self, line: &str, masked: bool) {
        let line = line.trim();
        if !masked && !line.is_empty() {
            self.desk.remember(line);
        }
        if let Some(shortcut) = shortcuts::by_name(&fold(if line == "q" { "quit" } else { line })) {
            return self.perform(shortcut);
        }
        if let Some(address) = line.strip_prefix("share ") {
            return self.share_at(address);
        }
        if let Some(folder) = line.strip_prefix("notes ") {
            return self.link_notes(&typed_path(folder)).unwrap_or_else(|fault| self.tell(Tone::Bad, fault));
        }
        match self.host.parse(line, self.audience) {
            Ok(Some(call)) if call.is_to(AMEND) && call.words.len() == 1 => self.open(call),
            Ok(Some(call))
                if call.words.len() < 2
                    && self.world().spec(&call.verb).is_some_and(|spec| spec.is_private()) =>
            {
                self.open(call)
            }
            Ok(Some(call)) => self.act(&call),
            Ok(None) => {}
            Err(refusal) => self.tell(Tone::Bad, if masked { Refusal::veiled() } else { refusal }),
        }
    }
}
