//! Slow previews, such as the Grail planner's or an amendment's. They are worked out on another thread, one at a
//! time, so that no key waits for one.

use std::thread;

use super::{Dashboard, Work};
use crate::engine::call::Call;
use crate::engine::history::Audience;
use crate::engine::view::Preview;
use crate::tui::input::Input;

/// Everything that a preview depends on.
#[derive(Clone, PartialEq)]
struct Question {
    revision: u64,
    audience: Audience,
    call: Call,
}

#[derive(Default)]
pub struct Foresight {
    /// The question that a thread is working on.
    asked: Option<Question>,
    /// The last one that was answered, with its answer.
    answered: Option<(Question, Option<Preview>)>,
}

impl Dashboard {
    /// Gives the open form its slow preview, or has it worked out.
    pub(super) fn foresee(&mut self) {
        let Some(Work::Form(form)) = self.desk.work.as_mut().filter(|work| work.spec().slow) else { return };
        let campaign = self.session.campaign();
        let question =
            Question { revision: campaign.revision(), audience: self.audience, call: form.call().clone() };
        match &self.foresight.answered {
            Some((answered, preview)) if *answered == question => form.preview.clone_from(preview),
            _ => {
                form.await_preview(&self.session);
                if self.foresight.asked.is_none() {
                    self.foresight.asked = Some(question.clone());
                    let (campaign, sender) = (campaign.clone(), self.sender.clone());
                    thread::spawn(move || {
                        let preview = campaign.slow_preview(&question.call, question.audience);
                        drop(campaign);
                        sender.send(Input::Foreseen(preview))
                    });
                }
            }
        }
    }

    pub(super) fn foreseen(&mut self, preview: Option<Preview>) {
        self.foresight.answered = self.foresight.asked.take().map(|question| (question, preview));
        // An amendment's fields are final only now that its past is known.
        if let Some(Work::Form(form)) = self.desk.work.as_mut().filter(|work| work.spec().slow) {
            form.reread(&self.session);
        }
    }
}
