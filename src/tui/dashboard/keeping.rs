//! What the dashboard writes: the campaign, half-typed text, and the cue for the players' screen.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Dashboard, Desk, Work};
use crate::engine::call::Call;
use crate::engine::document;
use crate::engine::view::Tone;
use crate::store::files;
use crate::store::follower::Cue;
use crate::tui::form::Form;

const DRAFT: &str = "draft.ron";
const RETRY: Duration = Duration::from_secs(5);

/// Verbs with their unfinished text.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Drafts {
    veiled: Vec<(String, String)>,
    lifted: Vec<(String, String)>,
}

/// What is on the disk already.
#[derive(Default)]
pub struct Kept {
    drafts: Drafts,
    cue: Option<Cue>,
}

impl Desk {
    fn texts(&self) -> Vec<(String, String)> {
        let text = |work: &Work| match work {
            Work::Editor(editor) if !editor.typing.is_empty() => {
                Some((editor.spec.name.to_owned(), editor.typing.text()))
            }
            _ => None,
        };
        self.work.iter().chain(self.drafts.values()).filter_map(text).collect()
    }
}

impl Dashboard {
    pub(super) fn save(&mut self) {
        let failed = self.unsaved.is_some();
        self.unsaved = self.session.save().err();
        if failed && self.unsaved.is_none() {
            self.tell(Tone::Good, "Saving works again. Nothing was lost.");
        }
    }

    pub(super) fn pass_on_notice(&mut self) {
        if let Some(notice) = self.session.slot.notice.take() {
            self.tell(Tone::Accent, notice);
        }
    }

    pub(super) fn restore_drafts(&mut self) {
        let drafts: Drafts =
            files::read_ron(&self.session.slot.folder().join(DRAFT), files::STATE).unwrap_or_default();
        for texts in [&drafts.veiled, &drafts.lifted] {
            for (verb, text) in texts.iter().rev() {
                self.close();
                let spec = self.session.campaign().spec(verb);
                self.desk.work = spec.and_then(|spec| self.work_for(spec, Call::new(verb)));
                if let Some(Work::Editor(editor)) = &mut self.desk.work {
                    editor.typing.paste(&crate::engine::text::clean(text));
                }
            }
            std::mem::swap(&mut self.desk, &mut self.other);
            self.audience = if self.is_veiled() { super::Audience::Gm } else { super::Audience::Players };
        }
        // That a secret was half written is itself for the GM alone.
        if self.desk.work.as_ref().is_some_and(|work| work.spec().gm_only) {
            self.close();
        }
        if self.desk.work.is_some() {
            self.tell(
                Tone::Accent,
                "This text was left unfinished. Enter writes it; Esc keeps it for later.",
            );
        }
        self.kept.drafts = drafts;
    }

    /// Writes what has changed, and gives the time until the screen needs another look.
    pub fn settle(&mut self) -> Option<Duration> {
        let (veiled, lifted) =
            if self.is_veiled() { (&self.desk, &self.other) } else { (&self.other, &self.desk) };
        let (drafts, folder) =
            (Drafts { veiled: veiled.texts(), lifted: lifted.texts() }, self.session.slot.folder());
        if drafts != self.kept.drafts && files::jot(&folder.join(DRAFT), &document::pretty(&drafts)).is_ok() {
            self.kept.drafts = drafts;
        }
        let asks = |form: &Form| form.preview.as_ref().is_some_and(|preview| !preview.ask.is_empty());
        let cue = match &veiled.work {
            Some(Work::Form(form)) if !self.gone && asks(form) => {
                Cue { caption: form.caption(), preview: form.preview.clone(), member: veiled.chosen }
            }
            _ => Cue { member: veiled.chosen, ..Cue::default() },
        };
        if self.kept.cue.as_ref() != Some(&cue) {
            cue.publish(folder);
            self.kept.cue = Some(cue);
        }
        let table = self.world().table();
        match self.unsaved {
            Some(_) => Some(RETRY),
            None => self.clock.next_minute(table.tonight()).filter(|_| table.is_running()),
        }
    }
}
