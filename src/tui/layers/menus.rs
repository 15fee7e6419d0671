//! The dashboard's menus: palette, reference, exports and checkpoints.

use std::sync::Arc;

use super::{Areas, AskPath, Context, Layer, Outcome, Page, Reader, Request, Showing, notebook};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::id::Id;
use crate::engine::spec::{Secrecy, Spec};
use crate::engine::view::{Note, Panel, Row, Tone};
use crate::export::{self, Format, Part};
use crate::host::Use;
use crate::notes;
use crate::store::{self, Stored, checkpoints};
use crate::tui::canvas::{Canvas, Hint, Target};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::keyboard::Role;
use crate::tui::menu::{Item, Menu, Reply};
use crate::tui::shortcuts::{SHORTCUTS, Shortcut};
use crate::tui::{manual, reference};

/// What picking an item does.
#[derive(Clone)]
pub enum MenuAction {
    Request(Request),
    Read(Panel),
    /// Offers what can be done with a notebook page.
    PageMenu(Id),
    /// Offers the same for something of the game's own that the notebook lists.
    NoteMenu(Note),
    /// Opens one of the GM's notes: to read it, or to pick its parts for a use.
    Note(Arc<notes::Note>, Option<Use>),
    /// Asks where to write the chronicle, or a part of it.
    Export {
        format: Format,
        audience: Audience,
        part: Part,
        /// The name that is offered, without its extension.
        stem: String,
    },
}

pub(super) fn outcome(reply: Reply<MenuAction>, context: Context) -> Outcome {
    let next = |layer: Option<Box<dyn Layer>>| layer.map_or(Outcome::Close, Outcome::Replace);
    match reply {
        Reply::Stay => Outcome::Stay,
        Reply::Close => Outcome::Close,
        Reply::Pick(MenuAction::Request(request)) => Outcome::Finish(request),
        Reply::Pick(MenuAction::Read(panel)) => Outcome::Push(Box::new(Page::over_menu(panel))),
        Reply::Pick(MenuAction::PageMenu(id)) => {
            next(notebook::page_menu(context, id).map(|menu| Box::new(menu) as _))
        }
        Reply::Pick(MenuAction::NoteMenu(note)) => Outcome::Replace(Box::new(notebook::note_menu(note))),
        Reply::Pick(MenuAction::Note(note, to)) => match (context.host.notes(context.audience), to) {
            (Some(index), Some(to)) => Outcome::Push(Box::new(Showing::new(to, &index, &note))),
            (Some(index), None) => Outcome::Push(Box::new(Reader::new(&index, &note, None))),
            (None, _) => Outcome::Close,
        },
        Reply::Pick(MenuAction::Export { format, audience, part, stem }) => {
            let (name, campaign) = (context.host.name(), context.host.campaign());
            let extension = if format == Format::Html { "html" } else { "md" };
            let asking = match format {
                Format::Vault => export::vault::notes(name, campaign, audience, &part)
                    .map(|notes| AskPath::for_vault(&stem, notes)),
                Format::Html | Format::Md => {
                    export::render(name, context.host.folder(), campaign, audience, part, format)
                        .map(|text| AskPath::for_file(&stem, extension, text))
                }
            };
            Outcome::Replace(match asking {
                Ok(asking) => Box::new(asking),
                Err(refusal) => Box::new(Page::new(Panel {
                    title: "Export".to_owned(),
                    rows: vec![Tone::Bad.row(refusal)],
                })),
            })
        }
    }
}

impl Layer for Menu<MenuAction> {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        outcome(Menu::press(self, key), context)
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        Menu::draw(self, canvas, areas.body);
    }

    fn role(&self) -> Role {
        Role::Text
    }

    fn hints(&self) -> Vec<Hint> {
        Menu::hints(self)
    }

    fn paste(&mut self, text: &str, _: Context, _: &mut Cursors) -> Outcome {
        Menu::paste(self, text);
        Outcome::Stay
    }

    fn click(&mut self, target: Option<Target>, context: Context) -> Outcome {
        outcome(Menu::click(self, target), context)
    }

    fn wheel(&mut self, target: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        Menu::wheel(self, target, by);
        true
    }
}

pub(super) fn command_item(context: Context, spec: &Spec) -> Item<MenuAction> {
    let (world, fields) = (context.world(), manual::fields(context.host.campaign(), spec, context.audience));
    let mut detail = vec![
        Tone::Plain.row(world.worded(spec.help)),
        Row::Gap,
        Tone::Accent.row(format!(":{}", manual::usage(spec, &fields))),
        Row::Gap,
    ];
    detail.extend(fields.iter().map(|field| Tone::Plain.item(&*field.label, world.worded(field.help))));
    let tone = match spec.secrecy {
        Secrecy::Gm => Tone::Secret,
        Secrecy::Open | Secrecy::Player if world.offers(spec.name) => Tone::Plain,
        Secrecy::Open | Secrecy::Player => Tone::Dim,
    };
    let key = spec.key.map(String::from).unwrap_or_default();
    Item {
        label: tone.span(world.worded(spec.title)),
        alias: spec.name.to_owned(),
        also: format!("{} {}", spec.also, spec.hint.unwrap_or("")),
        text: spec.help.to_owned(),
        ..Item::new("", key, detail, MenuAction::Request(Request::Open(Call::to(*spec))))
    }
}

pub(super) fn perform(shortcut: Shortcut) -> MenuAction {
    MenuAction::Request(Request::Perform(shortcut))
}

pub fn palette(context: Context) -> Menu<MenuAction> {
    let mut items: Vec<Item<MenuAction>> =
        context.specs().iter().map(|spec| command_item(context, spec)).collect();
    items.extend(SHORTCUTS.iter().filter(|one| one.shortcut != Shortcut::Palette).map(|one| {
        let key = context.keymap.key(one.shortcut).map(|key| key.name()).unwrap_or_default();
        let item = Item::new(one.title, key, vec![Tone::Plain.row(one.help)], perform(one.shortcut));
        Item { alias: one.name.to_owned(), text: one.help.to_owned(), ..item }
    }));
    items.sort_by_key(|item| item.label.tone == Tone::Dim);
    Menu::new("Commands", "open", items)
}

pub fn reference(context: Context, topic: &str) -> Menu<MenuAction> {
    let topics = reference::topics(context.world().about());
    let at = topics.iter().position(|one| one.id == topic);
    let item = |reference::Topic { id: alias, title, text }| {
        let (title, text) = (context.world().worded(&title), context.world().worded(&text));
        let rows = reference::paragraphs(&text);
        let read = MenuAction::Read(Panel { title: title.clone(), rows: rows.clone() });
        Item { alias, text, ..Item::new(&title, "", rows, read) }
    };
    Menu::new("Rules", "read", topics.into_iter().map(item).collect()).at(at)
}

pub fn exports(context: Context) -> Menu<MenuAction> {
    let editions: &[Audience] = match context.audience {
        Audience::Players => &[Audience::Players],
        Audience::Gm => &[Audience::Players, Audience::Gm],
    };
    let name = context.host.name();
    let mut items = Vec::new();
    for &audience in editions {
        let (edition, holds) = match audience {
            Audience::Players => ("", "It holds no secrets, so the players may have it."),
            Audience::Gm => (", with secrets", "It holds the GM's secrets."),
        };
        let mut offer = |label: &str, stem: &str, part: Part, formats: &[Format]| {
            for &format in formats {
                let (note, what) = match format {
                    Format::Html => ("HTML", "One page to read or print."),
                    Format::Md => ("Markdown", "Plain text for a wiki or a chat."),
                    Format::Vault => (
                        "Vault",
                        "A folder with a linked note for each evening and character. Your own changes there are kept.",
                    ),
                };
                let story =
                    part.story.then_some("It leaves out corrections, attendance and other bookkeeping.");
                let evening =
                    part.evening.map(|_| "The sheets are as they stood at the end of that evening.");
                let detail = [Some(what), story, evening, Some(holds)].into_iter().flatten();
                let detail = detail.map(|text| Tone::Plain.row(text)).collect();
                let stem = format!("{name}{stem}{}", edition.replace(',', ""));
                let action = MenuAction::Export { format, audience, part: part.clone(), stem };
                items.push(Item {
                    alias: note.to_owned(),
                    ..Item::new(format!("{label}{edition}"), note, detail, action)
                });
            }
        };
        let files = [Format::Html, Format::Md];
        let story = |evening| Part { evening, story: true, sheet: None };
        offer("The whole campaign", "", Part::default(), &files);
        offer("The story alone", " story", story(None), &files);
        offer("Linked notes", " chronicle", Part::default(), &[Format::Vault]);
        offer("Linked notes of the story alone", " story", story(None), &[Format::Vault]);
        for member in context.host.campaign().world(audience).board().members {
            let part = Part { sheet: Some(member.id.to_string()), ..Part::default() };
            offer(&format!("Sheet of {}", member.name), &format!(" {}", member.name), part, &files);
        }
        for n in (1..=context.world().table().evenings as usize).rev() {
            offer(&format!("Evening {n}"), &format!(" evening {n}"), Some(n).into(), &files);
            offer(
                &format!("Evening {n}, the story alone"),
                &format!(" evening {n} story"),
                story(Some(n)),
                &files,
            );
        }
    }
    Menu::new("Export", "write it", items)
}

pub fn checkpoints(context: Context) -> Stored<Menu<MenuAction>> {
    let item = |checkpoint: checkpoints::Checkpoint| {
        let after = checkpoint.after(context.host.campaign().history());
        let detail = vec![
            Tone::Plain.item("Checkpoint", checkpoint.revision),
            Tone::Plain.item("After", &after),
            Row::Gap,
            Tone::Dim.row("It opens as a new slot. This one stays as it is."),
        ];
        let restore = MenuAction::Request(Request::Restore(checkpoint.revision));
        Item::new(after, store::local(checkpoint.at, "%e %b %H:%M"), detail, restore)
    };
    let items = checkpoints::list(context.host.folder())?.into_iter().map(item).collect();
    Ok(Menu::new("Checkpoints", "open a copy", items))
}
