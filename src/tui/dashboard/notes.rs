//! The GM's notes beside play: the scene's note, what it offers, and the ways from a note to the table.
//!
//! All of it needs the veil lifted. While it is down, nothing here reads the folder, so no frame can depend on a note.

use std::path::Path;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::Dashboard;
use crate::engine::call::Call;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::pages;
use crate::engine::text::count;
use crate::engine::view::Tone;
use crate::host::Use;
use crate::notes::{Excerpt, Index};
use crate::store::Stored;
use crate::tui::canvas::{Canvas, Target, beside, cells, split_foot};
use crate::tui::input::{Input, Key};
use crate::tui::layers::{Browser, CommandLine, Layer, Reader, Showing};
use crate::tui::note_view::NoteView;
use crate::tui::own_editor;

/// The function keys that take the first offers of the scene's note.
const OFFER_KEYS: std::ops::RangeInclusive<u8> = 5..=12;
/// The columns that play keeps for itself, and the fewest that are worth giving to the note.
const PLAY: u16 = 80;
const NARROWEST: u16 = 30;
/// The note that stands beside play while there is no scene.
const BETWEEN_SCENES: &str = "Start here";

/// What the dashboard keeps about the scene's note.
#[derive(Default)]
pub(super) struct Beside {
    /// The count of scenes when a note was loaded or kept beside, and its path. It stands until the scene ends.
    pinned: Option<(i32, String)>,
    pub(super) view: Option<NoteView>,
    /// The readers that the GM has flipped away from.
    flipped: Vec<Box<dyn Layer>>,
    /// The notes as the open form last read them.
    index: Option<Arc<Index>>,
}

impl Dashboard {
    /// Has the folder read and watched. It is first called after the first frame.
    pub(super) fn watch_notes(&self) {
        let sender = self.sender.clone();
        if let Some(folder) = self.host.notes_folder() {
            folder.watch(move || _ = sender.send(Input::Refresh));
        }
    }

    /// Brings the scene's note and the open form up to date with the scene and the folder.
    pub(super) fn follow_notes(&mut self) {
        if self.is_veiled() {
            return;
        }
        let (index, table) =
            (self.host.notes(self.audience), self.host.campaign().world(self.audience).table());
        let has_changed = index.as_ref().map(Arc::as_ptr) != self.beside.index.as_ref().map(Arc::as_ptr);
        let pinned = self.beside.pinned.as_ref().filter(|(scenes, _)| *scenes == table.scenes);
        let note = index.as_ref().and_then(|index| {
            let by_title = || index.called(table.scene.as_deref().unwrap_or(BETWEEN_SCENES)).first().copied();
            Some((index, pinned.and_then(|(_, path)| index.at(path)).or_else(by_title)?))
        });
        self.beside.view = match (note, self.beside.view.take()) {
            (Some((index, note)), Some(view)) if view.note.path() == note.path() => {
                if has_changed {
                    view.renewed(index)
                } else {
                    Some(view)
                }
            }
            (note, _) => {
                self.beside.flipped.clear();
                note.map(|(index, note)| NoteView::new(Arc::clone(index), Arc::clone(note), None))
            }
        };
        if let Some(form) = self.desk.form_mut().filter(|_| has_changed) {
            form.reread(&self.host);
        }
        self.beside.index = index;
    }

    pub(super) fn scene_note(&self) -> Option<&NoteView> {
        self.beside.view.as_ref().filter(|_| !self.is_veiled() && self.desk.curtained().is_none())
    }

    pub(super) fn pin(&mut self, path: String) {
        self.beside.pinned = Some((self.world().table().scenes, path));
    }

    /// Lays the scene's note over the dashboard, or takes the note that lies there away. It comes back as it was left.
    pub(super) fn flip(&mut self) {
        if self.desk.layers.last().is_some_and(|layer| layer.is_note()) {
            self.beside.flipped = std::mem::take(&mut self.desk.layers);
            return;
        }
        match self.scene_note() {
            _ if self.is_veiled() => self.tell(Tone::Bad, Refusal::veiled()),
            _ if !self.beside.flipped.is_empty() => {
                self.desk.layers = std::mem::take(&mut self.beside.flipped)
            }
            Some(view) => {
                let reader = Reader::new(&view.index, &view.note, None);
                self.desk.lay(reader);
            }
            None => self.tell(
                Tone::Accent,
                "This scene has no note. Open one from the notebook, where p keeps it beside play.",
            ),
        }
    }

    /// Takes the offer of the scene's note that has this function key.
    pub(super) fn take_offer(&mut self, number: u8) {
        let view = self.scene_note().filter(|_| OFFER_KEYS.contains(&number));
        if let Some(outcome) = view.map(|view| Reader::take(view, (number - OFFER_KEYS.start()).into())) {
            self.obey(outcome);
        }
    }

    /// Opens the form of a line from a note. A command that has none is put on the command line, so that nothing in a
    /// note is carried out unseen.
    pub(super) fn offer(&mut self, line: &str) {
        match self.host.parse(line, self.audience) {
            Ok(Some(call)) => {
                self.desk.layers.clear();
                if self
                    .host
                    .campaign()
                    .spec(&call.verb)
                    .and_then(|spec| self.work_for(spec, call.clone()))
                    .is_some()
                {
                    self.open(call);
                } else {
                    let (desk, context) = self.split();
                    let mut typed = CommandLine::new(desk.history.clone(), context);
                    typed.paste(line, context, &mut desk.cursors);
                    desk.lay(typed);
                }
            }
            Ok(None) => {}
            Err(refusal) => self.tell(Tone::Bad, refusal),
        }
    }

    /// With the veil lifted and a folder linked, `disclose` and `load` choose among the notes too, and a note's parts are
    /// seen before they are shown. Says whether it has opened something for the call.
    pub(super) fn open_for_notes(&mut self, call: &Call) -> bool {
        let Some(to) = Use::of(call).filter(|_| !self.is_veiled() && self.host.notes_folder().is_some())
        else {
            return false;
        };
        match self.host.note_named(call) {
            Ok(Some((index, note))) => self.desk.lay(Showing::new(to, &index, &note)),
            Ok(None) if call.word(pages::PAGE).is_none() => {
                let (desk, context) = self.split();
                desk.lay(Browser::new(context, Some(to)));
            }
            Ok(None) => return false,
            Err(refusal) => self.tell(Tone::Bad, refusal),
        }
        true
    }

    /// Gives the players an excerpt of the note at `path`.
    pub(super) fn show(&mut self, to: Use, excerpt: &Excerpt, path: String) -> Ruled {
        let call = self.host.call_for(to, excerpt)?;
        let report = self.apply(&call)?;
        if to == Use::Load {
            self.pin(path);
        }
        self.follow_own_action(&call, &report);
        Ok(())
    }

    pub(super) fn link_notes(&mut self, folder: &Path) -> Stored {
        self.host.link_notes(folder)?;
        let news = match self.host.notes(self.audience) {
            Some(index) => format!(
                "The folder is linked. Its {} in the notebook.",
                count(index.notes.len(), "note is", "notes are")
            ),
            None => "The folder is linked. Its notes are in the notebook, behind the veil.".to_owned(),
        };
        self.tell(Tone::Good, news);
        Ok(())
    }

    /// Asks the event loop to hand the terminal to the user's editor.
    pub(super) fn edit(&mut self, file: &Path) {
        let Some(editor) = own_editor::command(file) else {
            return self.tell(
                Tone::Bad,
                format!("Set EDITOR to edit notes from here. This one is {}", file.display()),
            );
        };
        self.program = Some(editor);
    }

    pub fn program_failed(&mut self, fault: &str) {
        self.tell(Tone::Bad, fault);
    }

    /// Draws the scene's note at the right of `body` if there is room, and gives what is left for play.
    pub(super) fn draw_beside(&mut self, canvas: &mut Canvas, body: Rect) -> Rect {
        let width = body.width.saturating_sub(PLAY).min((body.width / 3).clamp(44, 72));
        let is_shown = width >= NARROWEST && self.scene_note().is_some();
        let Some(view) = self.beside.view.as_mut().filter(|_| is_shown) else { return body };
        let (play, own) = beside(body, body.width - width);
        let listed = view.offers.len().min(OFFER_KEYS.count()).min(usize::from(own.height / 3));
        let (text, list) = split_foot(own, if listed == 0 { 0 } else { cells(listed + 2) });
        canvas.target(own, Target::Note);
        let inner = canvas.framed(text, Tone::Secret.span(&view.note.name), None);
        view.draw_text(canvas, inner);
        if listed > 0 {
            let inner = canvas.pane(list, "Commands and links", false);
            for (row, (place, key)) in inner.rows().zip(OFFER_KEYS.map(Key::Function).enumerate()) {
                view.draw_offer(canvas, row, place, Some(key), Target::Key(key));
            }
            if view.offers.len() > listed {
                canvas.footnote(inner, &format!("{} more in the reader", view.offers.len() - listed));
            }
        }
        play
    }
}
