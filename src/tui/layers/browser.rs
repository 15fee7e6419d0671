//! One list of the notebook's pages and the GM's notes, which one search narrows. It follows the folder as that changes.

use std::sync::Arc;

use super::menus::{self, MenuAction};
use super::{Areas, Context, Layer, Outcome, Request, notebook};
use crate::engine::call::Call;
use crate::engine::notebook::PageKind;
use crate::engine::shell::pages;
use crate::engine::view::Tone;
use crate::host::{Use, Used};
use crate::notes::{Index, Note};
use crate::tui::canvas::{Canvas, Hint, Target};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::keyboard::Role;
use crate::tui::menu::{Item, Menu};
use crate::tui::note_view;

pub struct Browser {
    menu: Menu<MenuAction>,
    /// What the GM is choosing something for. With nothing, it is the whole notebook.
    to: Option<Use>,
    /// The notes that it lists. While veiled there are none.
    index: Option<Arc<Index>>,
}

fn items(context: Context, to: Option<Use>, index: Option<&Index>) -> Vec<Item<MenuAction>> {
    let used = Used::of(context.host.campaign());
    let mut items = notebook::page_items(context, &used);
    if let Some(to) = to {
        let (book, spec) =
            (context.world().notebook(), if to == Use::Load { pages::LOAD } else { pages::DISCLOSE });
        items.retain_mut(|item| {
            let MenuAction::PageMenu(id) = item.pick else { return false };
            item.pick = MenuAction::Request(Request::Act(Call::to(spec).with(pages::PAGE, id)));
            book.hidden.get(&id).is_some_and(|page| page.kind.is_loaded() == (to == Use::Load))
        });
        // A page is still loaded by its number.
        items.iter_mut().zip(1..).for_each(|(item, number): (_, u32)| item.alias = number.to_string());
    }
    if let Some(index) = index {
        let item = |note: &Arc<Note>| Item {
            label: Tone::Secret.span(index.label(note)),
            terms: Some(Arc::clone(&note.terms)),
            ..Item::new(
                "",
                if used.has_note(index, note) { "used note" } else { "note" },
                Vec::new(),
                MenuAction::Note(Arc::clone(note), to),
            )
        };
        items.extend(
            index
                .fault
                .iter()
                .map(|fault| notebook::link_item(Tone::Bad.span("The notes cannot be read"), fault)),
        );
        items.extend(index.notes.iter().map(item));
    }
    // A note is found before the copy of what was shown of it, which has the same name.
    items.sort_by_key(|item| item.alias == PageKind::Excerpt.word());
    items.extend(to.is_none().then(|| notebook::other_items(context)).into_iter().flatten());
    items
}

impl Browser {
    pub fn new(context: Context, to: Option<Use>) -> Self {
        let index = context.host.notes(context.audience);
        let title = match to {
            Some(Use::Disclose) => "Disclose",
            Some(Use::Load) => "Load",
            None => "Notebook",
        };
        Self { menu: Menu::new(title, "open", items(context, to, index.as_deref())), to, index }
    }
}

impl Layer for Browser {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        menus::outcome(self.menu.press(key), context)
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, _: &mut Cursors) {
        let index = context.host.notes(context.audience);
        if index.as_ref().map(Arc::as_ptr) != self.index.as_ref().map(Arc::as_ptr) {
            self.menu.refill(items(context, self.to, index.as_deref()));
            self.index = index;
        }
        // A note is parsed only once it is under the cursor.
        if let Some(Item { detail, pick: MenuAction::Note(note, _), .. }) = self.menu.current_mut()
            && detail.is_empty()
        {
            *detail = note_view::glimpse(note);
        }
        self.menu.draw(canvas, areas.body);
    }

    fn role(&self) -> Role {
        Role::Text
    }

    fn hints(&self) -> Vec<Hint> {
        self.menu.hints()
    }

    fn paste(&mut self, text: &str, _: Context, _: &mut Cursors) -> Outcome {
        self.menu.paste(text);
        Outcome::Stay
    }

    fn click(&mut self, target: Option<Target>, context: Context) -> Outcome {
        menus::outcome(self.menu.click(target), context)
    }

    fn wheel(&mut self, target: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        self.menu.wheel(target, by);
        true
    }
}
