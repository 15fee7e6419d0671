//! What the dashboard writes: the campaign, unfinished work, and the cue for the players' screen.

use std::time::{Duration, Instant};

use super::{Dashboard, Overlay, Work};
use crate::engine::view::{Panel, Row, Tone};
use crate::store::feed::Cue;
use crate::store::{Notice, Stored};
use crate::tui::form::Form;
use crate::tui::input::Input;

/// The time between two looks at the slot's files, and between two tries of a failed save.
const LOOK: Duration = Duration::from_secs(5);

impl Dashboard {
    pub(super) fn save(&mut self) {
        let revision = self.session.campaign().revision();
        let saved = self.session.save();
        self.note_save(saved, revision);
    }

    /// Also mends whatever has happened to the files since the last look.
    pub(super) fn save_thoroughly(&mut self) {
        let revision = self.session.campaign().revision();
        let saved = self.session.save_thoroughly();
        self.note_save(saved, revision);
        self.looked = Instant::now();
    }

    fn note_save(&mut self, saved: Stored, revision: u64) {
        if std::mem::replace(&mut self.unsaved, saved.err()).is_some() && self.unsaved.is_none() {
            self.tell(Tone::Good, "Saving works again. Nothing was lost.");
        }
        if self.session.campaign().revision() != revision {
            self.refresh();
        }
    }

    /// Tells what the store has to say, as soon as that can be done without showing a secret or covering other work.
    pub(super) fn pass_on_notices(&mut self) {
        let (veiled, busy) =
            (self.is_veiled(), self.desk.overlay.is_some() || self.desk.work.is_some() && !self.is_asking());
        let is_long = |notice: &Notice| notice.text.contains('\n');
        let is_due = |notice: &mut Notice| !(notice.secret && veiled || is_long(notice) && busy);
        let due: Vec<Notice> = self.session.slot.notices.extract_if(.., is_due).collect();
        let texts = due.iter().flat_map(|notice| notice.text.lines());
        if due.iter().any(is_long) {
            let rows =
                texts.map(|text| Tone::Plain.row(text)).flat_map(|row| [Row::Gap, row]).skip(1).collect();
            self.desk.overlay =
                Some(Overlay::Page(Panel { title: "The slot's files".to_owned(), rows }, 0, None));
        } else if !due.is_empty() {
            self.tell(Tone::Accent, texts.collect::<Vec<_>>().join(" "));
        }
    }

    fn cue(&self) -> Cue {
        let veiled = if self.is_veiled() { &self.desk } else { &self.other };
        let asks = |form: &Form| form.preview.as_ref().is_some_and(|preview| !preview.ask.is_empty());
        let cue = Cue { member: veiled.chosen, ..Cue::default() };
        match &veiled.work {
            Some(Work::Form(form)) if asks(form) => {
                Cue { caption: form.caption(), preview: form.preview.clone(), ..cue }
            }
            _ => cue,
        }
    }

    /// Looks after the files while nobody types, and says whether the screen has anything new to show.
    pub fn tick(&mut self) -> bool {
        let outlook = |dashboard: &Self| {
            let Self { session, unsaved, desk, .. } = dashboard;
            let fault = unsaved.as_ref().map(ToString::to_string);
            (
                session.campaign().revision(),
                session.slot.name.clone(),
                fault,
                desk.message.clone(),
                desk.overlay.is_some(),
            )
        };
        let (before, is_clocks_turn) = (outlook(self), self.looked.elapsed() < LOOK);
        self.handle(Input::Refresh);
        is_clocks_turn || outlook(self) != before
    }

    /// Writes what has changed, and gives the time until the screen needs another look.
    pub fn settle(&mut self) -> Option<Duration> {
        // A failure is tried again at the next look, and stands in the way of leaving.
        let _ = self.keep_drafts();
        if self.unsaved.is_some() {
            self.feed.withdraw();
        } else if !self.gone {
            let cue = self.cue();
            self.feed.publish(self.session.slot.folder(), cue);
        }
        let table = self.world().table();
        let minute = self.clock.next_minute(table.tonight()).filter(|_| table.is_running());
        Some(minute.unwrap_or(LOOK).min(LOOK.saturating_sub(self.looked.elapsed())))
    }
}
