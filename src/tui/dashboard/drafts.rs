//! Unfinished text and forms, which are kept in `draft.ron` so that neither leaving nor a crash loses them.

use serde::{Deserialize, Serialize};

use super::Dashboard;
use super::desk::{Desk, Work};
use crate::engine::call::Call;
use crate::engine::document;
use crate::engine::text::clean;
use crate::engine::view::Tone;
use crate::store::{DRAFT, Stored, files};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Drafts {
    /// Verbs with their unfinished text, on each side of the veil.
    veiled: Vec<(String, String)>,
    lifted: Vec<(String, String)>,
    veiled_forms: Vec<Call>,
    lifted_forms: Vec<Call>,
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

    /// Nothing that was typed behind the curtain is kept.
    fn forms(&self) -> Vec<Call> {
        let words = |work: &Work| match work {
            Work::Form(form) if form.is_worth_keeping() && !form.spec.is_private() => {
                Some(form.call().clone())
            }
            _ => None,
        };
        self.drafts.values().chain(&self.work).filter_map(words).collect()
    }
}

impl Dashboard {
    /// Fails only if there is something to lose.
    pub(super) fn keep_drafts(&mut self) -> Stored {
        let (veiled, lifted) =
            if self.is_veiled() { (&self.desk, &self.other) } else { (&self.other, &self.desk) };
        let drafts = Drafts {
            veiled: veiled.texts(),
            lifted: lifted.texts(),
            veiled_forms: veiled.forms(),
            lifted_forms: lifted.forms(),
        };
        let is_empty = drafts == Drafts::default();
        if is_empty && !self.host.folder().join(DRAFT).exists() {
            return Ok(());
        }
        self.host
            .keep_drafts(document::pretty(&drafts))
            .or_else(|fault| if is_empty { Ok(()) } else { Err(fault) })
    }

    pub(super) fn restore_drafts(&mut self) {
        let path = self.host.folder().join(DRAFT);
        let drafts: Drafts = files::read_ron(&path, files::STATE).unwrap_or_else(|_| {
            let _ = files::keep_aside(&path, "damaged");
            Drafts::default()
        });
        for (texts, forms) in [(drafts.veiled, drafts.veiled_forms), (drafts.lifted, drafts.lifted_forms)] {
            self.restore_desk(texts, forms);
            self.swap_desks();
        }
        // That a secret was half written is itself for the GM alone.
        if self.desk.work.as_ref().is_some_and(|work| work.spec().is_gm_only()) {
            self.close();
        }
        match self.desk.work {
            Some(Work::Editor(_)) => self.tell(
                Tone::Accent,
                "This text was left unfinished. Enter writes it; Esc keeps it for later.",
            ),
            Some(Work::Form(_)) => self.tell(
                Tone::Accent,
                "This form was left unfinished. Esc keeps it for later; Ctrl+X starts over.",
            ),
            None => {}
        }
    }

    /// The last thing that it restores is left open, and the rest become drafts.
    fn restore_desk(&mut self, texts: Vec<(String, String)>, forms: Vec<Call>) {
        let texts = texts.into_iter().rev().map(|(verb, text)| (Call::named(&verb), text));
        for (mut call, text) in forms.into_iter().map(|call| (call, String::new())).chain(texts) {
            self.close();
            call.words.iter_mut().for_each(|(_, word)| *word = clean(word));
            let spec = self.host.campaign().spec(&call.verb).filter(|spec| !spec.is_private());
            self.desk.work = spec.and_then(|spec| self.work_for(spec, call));
            match &mut self.desk.work {
                Some(Work::Editor(editor)) => editor.typing.paste(&clean(&text)),
                Some(Work::Form(form)) => form.mark_written(),
                None => {}
            }
        }
    }
}
