//! All that the GM has typed or opened on one side of the veil. Dropping the veil puts the whole desk away, so
//! nothing from it can stay on the screen.

use std::collections::BTreeMap;

use crate::engine::call::Call;
use crate::engine::shell::filing;
use crate::engine::spec::Spec;
use crate::engine::view::Span;
use crate::tui::cursors::Cursors;
use crate::tui::editor::Editor;
use crate::tui::form::Form;
use crate::tui::layers::Layer;

/// The lines that the command line remembers.
const HISTORY: usize = 200;

/// A command that is being filled in.
#[derive(Clone)]
pub enum Work {
    Form(Box<Form>),
    Editor(Box<Editor>),
}

impl Work {
    pub fn spec(&self) -> &Spec {
        match self {
            Self::Form(form) => &form.spec,
            Self::Editor(editor) => &editor.spec,
        }
    }

    pub fn draft_name(&self) -> String {
        match self {
            Self::Form(form) => draft_name(form.call()),
            Self::Editor(editor) => editor.spec.name.to_owned(),
        }
    }
}

/// What a draft is kept under. An edit of a page has its own, apart from that of a new page.
pub fn draft_name(call: &Call) -> String {
    call.word(filing::WAS).map_or_else(|| call.verb.clone(), |page| format!("{} of {page}", call.verb))
}

#[derive(Default)]
pub struct Desk {
    pub work: Option<Work>,
    /// The top one last. It takes the keys from everything under it.
    pub layers: Vec<Box<dyn Layer>>,
    pub cursors: Cursors,
    pub drafts: BTreeMap<String, Work>,
    /// The lines that were typed after `:`, the newest last.
    pub history: Vec<String>,
    pub message: Span,
    /// The command that a rule has just refused.
    pub overrulable: Option<Call>,
    /// The revision at which the desk was last put away.
    pub left_at: Option<u64>,
    /// The pending question was closed, and stays closed until the next action.
    pub dismissed: bool,
}

impl Desk {
    /// Opens a layer in place of any others.
    pub fn lay(&mut self, layer: impl Layer + 'static) {
        self.layers = vec![Box::new(layer)];
    }

    pub fn form(&self) -> Option<&Form> {
        if let Some(Work::Form(form)) = &self.work { Some(form) } else { None }
    }

    pub fn form_mut(&mut self) -> Option<&mut Form> {
        if let Some(Work::Form(form)) = &mut self.work { Some(form) } else { None }
    }

    /// Whether the open work is only the game's pending question.
    pub fn is_asking(&self) -> bool {
        self.work.as_ref().is_some_and(|work| work.spec().is_prompt)
    }

    /// The command whose form is open behind the curtain.
    pub fn curtained(&self) -> Option<&Spec> {
        self.work.as_ref().map(Work::spec).filter(|spec| spec.is_private())
    }

    /// Nothing that was typed behind the curtain is kept.
    pub fn leave_curtain(&mut self) {
        self.work.take_if(|work| work.spec().is_private());
    }

    pub fn remember(&mut self, line: &str) {
        self.history.retain(|earlier| earlier != line);
        self.history.push(line.to_owned());
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
    }
}
