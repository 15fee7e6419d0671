//! Opening commands, and carrying them out.

use super::{Dashboard, Overlay, Work, draft_name};
use crate::engine::call::Call;
use crate::engine::campaign::Report;
use crate::engine::command::{Frame, Spec};
use crate::engine::history::Audience;
use crate::engine::reading::Source;
use crate::engine::refusal::{Ground, Refusal, Ruled};
use crate::engine::text::fold;
use crate::engine::view::Tone;
use crate::store::Notice;
use crate::tui::canvas::Pane;
use crate::tui::editor::Editor;
use crate::tui::form::Form;
use crate::tui::shortcuts;

const HISTORY: usize = 200;

/// Whether the call is about an entry of the log.
pub(super) fn is_correction(call: &Call) -> bool {
    matches!(call.verb.as_str(), "amend" | "strike")
}

impl Dashboard {
    /// The form or editor for a call, or nothing if the command takes no words.
    pub(super) fn work_for(&self, spec: Spec, call: Call) -> Option<Work> {
        if spec.frame == Frame::Editor {
            let field =
                self.session.campaign().read(&call, Source::Form, self.audience).fields.into_iter().next()?;
            let text = call.get(field.key).unwrap_or_default();
            return Some(Work::Editor(Box::new(Editor::new(spec, field, text))));
        }
        let form = Form::new(spec, call, &self.session, self.audience);
        form.has_fields().then(|| Work::Form(Box::new(form)))
    }

    /// Opens the command's form, as it was left if it has a draft.
    pub(super) fn open(&mut self, call: Call) {
        let Some(spec) = self.session.campaign().spec(&call.verb) else { return };
        if spec.gm_only && self.is_veiled() && spec.frame != Frame::Editor {
            return self.desk.overlay = Some(Overlay::Veiled(call));
        }
        if spec.name == self.world().about().builder && self.board.members.is_empty() {
            self.desk.pane = Pane::Builder;
            return self
                .tell(Tone::Bad, "Nobody has joined yet. Choose with ↑ ↓ what is to do, and press Enter.");
        }
        if spec.brisk {
            (self.desk.dismissed, self.desk.pane) = (false, Pane::Builder);
        }
        if spec.private {
            return self.lower_curtain(spec, call);
        }
        if is_correction(&call) && call.words.is_empty() {
            self.close();
            (self.desk.pane, self.desk.striking) = (Pane::Log, call.verb == "strike");
            return self.tell(
                Tone::Accent,
                format!("Choose the entry to {} with ↑ ↓ or /, then press Enter.", call.verb),
            );
        }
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
                form.resume(&self.session, self.audience);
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

    /// Whether the open work is only the game's pending question.
    pub(super) fn is_asking(&self) -> bool {
        self.desk.work.as_ref().is_some_and(|work| work.spec().brisk)
    }

    /// Keeps a brisk command's form open whenever the builder pane has nothing else to do.
    pub(super) fn keep_asking(&mut self) {
        let wanted = self.desk.pane == Pane::Builder && !self.desk.dismissed;
        self.desk.work.take_if(|work| work.spec().brisk && !wanted);
        let due = self.board.dues.first().filter(|due| due.pressing && wanted && self.desk.work.is_none());
        if let Some((spec, due)) =
            due.and_then(|due| Some((self.world().spec(&due.call.verb).filter(|spec| spec.brisk)?, due)))
        {
            self.desk.work = self.work_for(spec, due.call.clone());
        }
    }

    /// Whether it would be a pity to type this again.
    fn is_worth_keeping(&self, work: &Work) -> bool {
        // A move on a map is as quick to enter again, and the next one is another player's.
        let mapped = self.board.stage.as_ref().is_some_and(|stage| !stage.maps.is_empty());
        let builder = if mapped { "" } else { self.world().about().builder };
        match work {
            Work::Form(form) => form.is_worth_keeping() || (form.spec.name == builder && !form.is_blank()),
            Work::Editor(editor) => !editor.typing.text().trim().is_empty(),
        }
    }

    /// Puts the open work away, as a draft if it is worth one.
    pub(super) fn close(&mut self) {
        self.leave_curtain();
        if let Some(work) = self.desk.work.take().filter(|work| self.is_worth_keeping(work)) {
            self.desk.drafts.insert(work.draft_name(), work);
        }
    }

    /// Closes the open work, and with it the veiled form that it was carried over from.
    pub(super) fn dismiss(&mut self) {
        let verb = self.desk.work.as_ref().map(|work| work.spec().name);
        self.close();
        let original = |work: &mut Work| Some(work.spec().name) == verb && !work.spec().brisk;
        if self.audience == Audience::Gm
            && let Some(work) = self.other.work.take_if(original).filter(|work| self.is_worth_keeping(work))
        {
            self.other.drafts.insert(work.draft_name(), work);
        }
    }

    fn apply(&mut self, call: &Call) -> Ruled<Report> {
        let (seconds, counts) = (self.clock.seconds(), self.session.campaign().counts_time(&call.verb));
        let setting =
            |dashboard: &Self| (dashboard.world().table().scenes, dashboard.world().table().staged.clone());
        let before = setting(self);
        let curtained = self.curtained().is_some_and(|spec| spec.name == call.verb);
        let report =
            self.session.apply(call, if curtained { Audience::Gm } else { self.audience }, seconds)?;
        self.session.slot.notices.extend(report.aside.clone().map(|text| Notice { text, secret: true }));
        if setting(self) != before {
            let builder = self.world().about().builder;
            self.desk.drafts.remove(builder);
            self.other.drafts.remove(builder);
        }
        self.clock.counted(if counts { seconds } else { 0 });
        self.save();
        Ok(report)
    }

    fn acted(&mut self, call: &Call, report: &Report) {
        let pressing = |dashboard: &Self| {
            dashboard.board.dues.iter().find(|due| due.pressing).map(|due| due.call.clone())
        };
        let (before, members) =
            (pressing(self), self.board.members.iter().map(|member| member.id).collect::<Vec<_>>());
        (self.desk.log, self.desk.striking, self.desk.dismissed) = (Default::default(), false, false);
        self.desk.work.take_if(|work| work.spec().brisk);
        self.refresh();
        let named =
            |id: String| call.words.first().is_some_and(|(_, word)| word.split(',').next() == Some(&id));
        let concerned = self
            .board
            .members
            .iter()
            .find(|member| !members.contains(&member.id) || named(member.id.to_string()));
        self.desk.chosen = concerned.map(|member| member.id).or(self.board.acting).or(self.desk.chosen);
        self.desk.pane = if self.desk.pane == Pane::Log { Pane::Builder } else { self.desk.pane };
        match (report.message.as_str(), report.entries.is_empty()) {
            ("", true) if matches!(call.verb.as_str(), "odds" | "blank" | "spotlight") => {
                self.tell(Tone::Accent, self.world().table().screen.to_string())
            }
            ("", true) if self.world().spec(&call.verb).is_some_and(|spec| spec.brisk) => {}
            ("", true) => self.tell(
                Tone::Dim,
                format!("{}: done.", self.session.campaign().spec(&call.verb).map_or("", |spec| spec.title)),
            ),
            (message, _) => self.tell(Tone::Accent, message),
        }
        let going_on =
            !matches!(call.verb.as_str(), "undo" | "redo" | "amend" | "strike") && self.desk.work.is_none();
        if let Some(next) = pressing(self).filter(|next| going_on && before.as_ref() != Some(next)) {
            let spec =
                self.session.campaign().spec(&next.verb).filter(|spec| !spec.is_kept_from(self.audience));
            self.desk.drafts.retain(|verb, draft| *verb != next.verb || matches!(draft, Work::Editor(_)));
            self.desk.work = spec
                .filter(|spec| !self.desk.drafts.contains_key(spec.name))
                .and_then(|spec| self.work_for(spec, next));
        }
    }

    /// Carries out a command that came without a form.
    pub(super) fn act(&mut self, call: &Call) {
        match self.apply(call) {
            Ok(report) => self.acted(call, &report),
            Err(refusal) if refusal.ground == Ground::Rule && refusal.announces.is_none() => {
                self.tell(Tone::Bad, format!("{refusal} ! overrules."));
                self.desk.overrulable = Some(Call { force: true, ..call.clone() });
            }
            Err(refusal) if refusal.ground == Ground::Missing || refusal.announces.is_some() => {
                self.desk.drafts.remove(call.verb.as_str());
                self.open(call.clone());
                if let Some(Work::Form(form)) =
                    self.desk.work.as_mut().filter(|_| refusal.announces.is_some())
                {
                    form.refuse(refusal, &self.session);
                }
            }
            Err(refusal) => self.tell(Tone::Bad, refusal),
        }
    }

    /// Carries out the open work, which stays open if it is refused.
    pub(super) fn submit(&mut self, call: &Call) {
        match (self.apply(call), &mut self.desk.work) {
            (Ok(report), _) => {
                self.desk.work = None;
                // A copy that was carried behind the veil has now been dealt with.
                if !self.is_veiled() {
                    self.other.work.take_if(|work| work.spec().name == call.verb);
                }
                self.acted(call, &report);
            }
            (Err(refusal), Some(Work::Form(form))) => form.refuse(refusal, &self.session),
            (Err(refusal), _) => self.tell(Tone::Bad, refusal),
        }
    }

    pub(super) fn run_line(&mut self, line: &str, masked: bool) {
        let line = line.trim();
        if !masked && !line.is_empty() {
            self.desk.history.retain(|earlier| earlier != line);
            self.desk.history.push(line.to_owned());
            self.desk.history.drain(..self.desk.history.len().saturating_sub(HISTORY));
        }
        if let Some(deed) = shortcuts::by_name(&fold(if line == "q" { "quit" } else { line })) {
            return self.perform(deed);
        }
        match self.session.parse(line, self.audience) {
            Ok(Some(call)) if call.verb == "amend" && call.words.len() == 1 => self.open(call),
            Ok(Some(call))
                if call.words.len() < 2 && self.world().spec(&call.verb).is_some_and(|spec| spec.private) =>
            {
                self.open(call)
            }
            Ok(Some(call)) => self.act(&call),
            Ok(None) => {}
            Err(refusal) => self.tell(Tone::Bad, if masked { Refusal::veiled() } else { refusal }),
        }
    }
}
