//! Slow previews, such as the Grail planner's or an amendment's. They are worked out on another thread, one at a
//! time, so that no key waits for one.

use std::sync::mpsc::Sender;
use std::thread;

use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::view::Preview;
use crate::host::Host;
use crate::tui::form::Form;
use crate::tui::input::Input;

/// Everything that a preview depends on.
#[derive(Clone, PartialEq)]
struct Question {
    revision: u64,
    audience: Audience,
    call: Call,
}

pub struct SlowPreview {
    sender: Sender<Input>,
    /// The question that a thread is working on.
    asked: Option<Question>,
    /// The last one that was answered, with its answer.
    answered: Option<(Question, Option<Preview>)>,
}

impl SlowPreview {
    /// Answers arrive on `sender`'s channel, as [`Input::Preview`].
    pub fn new(sender: Sender<Input>) -> Self {
        Self { sender, asked: None, answered: None }
    }

    /// Gives the open form its slow preview, or has it worked out.
    pub fn ask(&mut self, form: Option<&mut Form>, host: &Host, audience: Audience) {
        let Some(form) = form.filter(|form| form.spec.slow) else { return };
        let question = Question { revision: host.campaign().revision(), audience, call: form.call().clone() };
        if let Some((_, preview)) = self.answered.as_ref().filter(|(answered, _)| *answered == question) {
            return form.preview.clone_from(preview);
        }
        form.await_preview(host);
        if self.asked.is_none() {
            self.asked = Some(question.clone());
            let (campaign, sender) = (host.campaign().clone(), self.sender.clone());
            thread::spawn(move || {
                let preview = campaign.slow_preview(&question.call, question.audience);
                // While this copy lives, an action would have to copy the whole history.
                drop(campaign);
                sender.send(Input::Preview(Box::new(preview)))
            });
        }
    }

    pub fn receive(&mut self, preview: Option<Preview>, form: Option<&mut Form>, host: &Host) {
        self.answered = self.asked.take().map(|question| (question, preview));
        // An amendment's fields are final only now that its past is known.
        form.filter(|form| form.spec.slow).into_iter().for_each(|form| form.reread(host));
    }
}
