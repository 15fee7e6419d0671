//! The notebook's own items, and the menus of what can be done with its pages.

use super::menus::{MenuAction, command_item, perform};
use super::{Context, Request};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::choice::Pick;
use crate::engine::id::Id;
use crate::engine::notebook::{Page, PageKind};
use crate::engine::shell::{pages, screen};
use crate::engine::spec::{Frame, Spec};
use crate::engine::view::{Due, Note, Panel, Row, Span, Tone};
use crate::host::Used;
use crate::layout;
use crate::tui::menu::{Item, Menu};
use crate::tui::shortcuts::Shortcut;

/// A width at which no word of a note is broken.
const UNBROKEN: usize = 200;

fn page_rows(context: Context, id: Id, page: &Page) -> Vec<Row> {
    let world = context.world();
    page.rows(world.about(), &world.threads(), world.notebook().asides.get(&id))
}

/// The pages, and what the game lists with them.
pub(super) fn page_items(context: Context, used: &Used) -> Vec<Item<MenuAction>> {
    let (table, book) = (context.world().table(), context.world().notebook());
    let loadable: Vec<Id> =
        table.pages(book).filter(|(_, page)| page.kind.is_loaded()).map(|(id, _)| id).collect();
    let item = |(id, page): (Id, &Page)| {
        let (tone, state) =
            if book.hidden.contains_key(&id) { (Tone::Secret, "hidden ") } else { (Tone::Plain, "") };
        let note = match loadable.iter().position(|other| *other == id) {
            Some(place) if page.kind == PageKind::Scene && used.has(&page.name) => {
                format!("used, load {}", place + 1)
            }
            Some(place) => format!("load {}", place + 1),
            None => format!("{state}{}", page.kind.word()),
        };
        let item = Item::new("", note, page_rows(context, id, page), MenuAction::PageMenu(id));
        Item {
            label: tone.span(&page.name),
            alias: page.kind.word().to_owned(),
            // While veiled, the notebook that it reads has no asides.
            text: format!("{} {}", page.text, book.asides.get(&id).map_or("", String::as_str)),
            ..item
        }
    };
    let mut items: Vec<Item<MenuAction>> = table.pages(book).map(item).collect();
    items.extend(context.world().notes().into_iter().map(note_item));
    items
}

/// The item that asks for a folder of notes.
pub(super) fn link_item(label: Span, detail: &str) -> Item<MenuAction> {
    Item { label, ..Item::new("", "", vec![Tone::Plain.row(detail)], perform(Shortcut::LinkNotes)) }
}

/// What ends the list: the ways to more pages.
pub(super) fn other_items(context: Context) -> Vec<Item<MenuAction>> {
    let mut items = Vec::new();
    match context.audience {
        Audience::Players => {
            let why = vec![Tone::Plain.row("Hidden pages, and writing new ones, need the veil lifted.")];
            items.push(Item::new("Lift the veil", "Ctrl+G", why, perform(Shortcut::Veil)));
        }
        Audience::Gm => {
            let writes = |spec: &&Spec| spec.topic == pages::TOPIC && spec.frame == Frame::Sheet;
            let new = |spec: &Spec| Item {
                label: Tone::Accent.span(format!("+ {}", spec.title)),
                ..command_item(context, spec)
            };
            items.extend(context.host.campaign().specs().iter().filter(writes).map(new));
            let detail = match context.host.notes_folder() {
                Some(folder) => format!("The notes are now those of {}.", folder.root().display()),
                None => "Your own folder of Markdown joins the notebook. It is only ever read.".to_owned(),
            };
            items.push(link_item(Tone::Accent.span("+ Folder of notes"), &detail));
        }
    }
    items
}

pub(super) fn page_menu(context: Context, id: Id) -> Option<Menu<MenuAction>> {
    let book = context.world().notebook();
    let (_, page) = context.world().table().pages(book).find(|(page, _)| *page == id)?;
    let (hidden, lifted) = (book.hidden.contains_key(&id), context.audience == Audience::Gm);
    let (rows, mut items) = (page_rows(context, id, page), Vec::new());
    let mut offer = |fits: bool, label: &str, action: MenuAction| {
        items.extend(fits.then(|| Item::new(label, "", rows.clone(), action)));
    };
    let act = |call: Call| MenuAction::Request(Request::Act(call));
    let on_page = |spec: Spec| act(Call::to(spec).with(pages::PAGE, id));
    // Reading comes first, so that no run of Enter shows a secret to the table.
    offer(true, "Read it", MenuAction::Read(Panel { title: page.name.clone(), rows: rows.clone() }));
    offer(page.kind.is_loaded(), "Load it", on_page(pages::LOAD));
    offer(hidden && !page.kind.is_loaded(), "Disclose it to the players", on_page(pages::DISCLOSE));
    offer(
        !hidden,
        "Put it on the players' screen",
        act(Call::to(screen::SPOTLIGHT).with(screen::ON, Pick::Id(id))),
    );
    offer(lifted, "Edit it", MenuAction::Request(Request::Open(pages::edit(page))));
    offer(lifted && !hidden, "Hide it again", on_page(pages::HIDE));
    offer(lifted, "Tear it out", on_page(pages::FORGET));
    Some(Menu::new(&page.name, "do it", items))
}

fn note_item(note: Note) -> Item<MenuAction> {
    let lines = layout::lay(&note.panel.rows, UNBROKEN);
    let text = lines.iter().flatten().map(|span| span.text.as_str()).collect::<Vec<_>>().join(" ");
    let (label, alias) = (Tone::Secret.span(&note.panel.title), note.kind.clone());
    let item = Item::new("", format!("hidden {alias}"), note.panel.rows.clone(), MenuAction::NoteMenu(note));
    Item { label, alias, text, ..item }
}

pub(super) fn note_menu(note: Note) -> Menu<MenuAction> {
    let item = |label: &str, action: MenuAction| Item::new(label, "", note.panel.rows.clone(), action);
    let open = |due: &Due| item(&due.text.text, MenuAction::Request(Request::Open(due.call.clone())));
    let items = std::iter::once(item("Read it", MenuAction::Read(note.panel.clone())))
        .chain(note.uses.iter().map(open));
    Menu::new(&note.panel.title, "do it", items.collect())
}
