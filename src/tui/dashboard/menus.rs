//! The dashboard's menus: palette, reference, notebook, exports and checkpoints.

use super::Dashboard;
use crate::engine::call::Call;
use crate::engine::command::Spec;
use crate::engine::history::Audience;
use crate::engine::id::Id;
use crate::engine::shell::notebook::{self, Page, PageKind};
use crate::engine::view::{Panel, Row, Tone};
use crate::export::Format;
use crate::store::{self, Stored, checkpoints};
use crate::tui::menu::{Item, Menu};
use crate::tui::shortcuts::{Deed, SHORTCUTS};
use crate::tui::{manual, reference};

/// What picking an item does.
#[derive(Clone)]
pub enum Errand {
    Open(Call),
    Act(Call),
    Perform(Deed),
    Read(Panel),
    /// Offers what can be done with a notebook page.
    Page(Id),
    Export(Format, Audience, Option<usize>),
    Restore(u64),
}

impl Dashboard {
    fn command_item(&self, spec: &Spec) -> Item<Errand> {
        let fields = manual::fields(self.session.campaign(), spec, self.audience);
        let mut detail = vec![
            Tone::Plain.row(self.world().worded(spec.help)),
            Row::Gap,
            Tone::Accent.row(format!(":{}", manual::usage(spec, &fields))),
            Row::Gap,
        ];
        detail.extend(
            fields.iter().map(|field| Tone::Plain.item(&field.label, self.world().worded(field.help))),
        );
        let tone = match () {
            () if spec.gm_only => Tone::Secret,
            () if self.world().offers(spec.name) => Tone::Plain,
            () => Tone::Dim,
        };
        let item = Item::new(
            "",
            spec.key.map(String::from).unwrap_or_default(),
            detail,
            Errand::Open(Call::new(spec.name)),
        );
        Item {
            label: tone.span(self.world().worded(spec.title)),
            alias: spec.name.to_owned(),
            also: format!("{} {}", spec.also, spec.hint.unwrap_or("")),
            text: spec.help.to_owned(),
            ..item
        }
    }

    pub(super) fn palette(&self) -> Menu<Errand> {
        let mut items: Vec<Item<Errand>> = self.specs().iter().map(|spec| self.command_item(spec)).collect();
        items.extend(SHORTCUTS.iter().filter(|one| one.deed != Deed::Palette).map(|one| {
            let key = self.keymap.key(one.deed).map(|key| key.name()).unwrap_or_default();
            let item = Item::new(one.title, key, vec![Tone::Plain.row(one.help)], Errand::Perform(one.deed));
            Item { alias: one.name.to_owned(), text: one.help.to_owned(), ..item }
        }));
        items.sort_by_key(|item| item.label.tone == Tone::Dim);
        Menu::new("Commands", "open", items)
    }

    pub(super) fn reference(&self, topic: &str) -> Menu<Errand> {
        let topics = reference::topics(self.world().about());
        let at = topics.iter().position(|one| one.id == topic);
        let item = |reference::Topic { id: alias, title, text }| {
            let rows = reference::paragraphs(&text);
            Item {
                alias,
                text,
                ..Item::new(&title, "", rows.clone(), Errand::Read(Panel { title: title.clone(), rows }))
            }
        };
        Menu::new("Rules", "read", topics.into_iter().map(item).collect()).at(at)
    }

    fn page_rows(&self, id: Id, page: &Page) -> Vec<Row> {
        page.rows(self.world().about(), &self.world().threads(), self.world().notebook().asides.get(&id))
    }

    pub(super) fn notebook(&self) -> Menu<Errand> {
        let (table, book) = (self.world().table(), self.world().notebook());
        let item = |(id, page): (Id, &Page)| {
            let tone = if book.hidden.contains_key(&id) { Tone::Secret } else { Tone::Plain };
            let note = format!("{}{}", if tone == Tone::Secret { "hidden " } else { "" }, page.kind.word());
            let item = Item::new("", note, self.page_rows(id, page), Errand::Page(id));
            Item {
                label: tone.span(&page.name),
                alias: page.kind.word().to_owned(),
                text: page.text.clone(),
                ..item
            }
        };
        let mut items: Vec<Item<Errand>> = notebook::pages(table, book).map(item).collect();
        let writes = |spec: &Spec| {
            spec.topic == "notebook" && !["disclose", "hide", "load", "unload", "forget"].contains(&spec.name)
        };
        if self.is_veiled() {
            let why = vec![Tone::Plain.row("Hidden pages, and writing new ones, need the veil lifted.")];
            items.push(Item::new("Lift the veil", "Ctrl+G", why, Errand::Perform(Deed::Veil)));
        } else {
            let new = |spec: &Spec| Item {
                label: Tone::Accent.span(format!("+ {}", spec.title)),
                ..self.command_item(spec)
            };
            items.extend(self.session.campaign().specs().iter().filter(|spec| writes(spec)).map(new));
        }
        Menu::new("Notebook", "open", items)
    }

    pub(super) fn page_menu(&self, id: Id) -> Option<Menu<Errand>> {
        let book = self.world().notebook();
        let (_, page) = notebook::pages(self.world().table(), book).find(|(page, _)| *page == id)?;
        let (hidden, lifted, rows) =
            (book.hidden.contains_key(&id), !self.is_veiled(), self.page_rows(id, page));
        let on_page = |verb: &str| Errand::Act(Call::new(verb).with("page", id));
        let edit = match (&page.call, page.kind) {
            (Some(call), _) => Call::new(&format!("prepare {}", call.verb)).with("goal", &page.name),
            (_, PageKind::Scene) => Call::new("prepare scene").with("name", &page.name),
            (_, kind) => Call::new(kind.word()).with("name", &page.name),
        };
        // Reading comes first, so that no run of Enter shows a secret to the table.
        let all = [
            (true, "Read it", Errand::Read(Panel { title: page.name.clone(), rows: rows.clone() })),
            (page.kind.is_loaded(), "Load it", on_page("load")),
            (hidden && !page.kind.is_loaded(), "Disclose it to the players", on_page("disclose")),
            (!hidden, "Put it on the players' screen", Errand::Act(Call::new("spotlight").with("on", id))),
            (lifted, "Edit it", Errand::Open(edit.with(notebook::WAS, &page.name))),
            (lifted && !hidden, "Hide it again", on_page("hide")),
            (lifted, "Tear it out", on_page("forget")),
        ];
        let items = all
            .into_iter()
            .filter(|one| one.0)
            .map(|(_, label, errand)| Item::new(label, "", rows.clone(), errand));
        Some(Menu::new(&page.name, "do it", items.collect()))
    }

    pub(super) fn exports(&self) -> Menu<Errand> {
        let evenings =
            (1..=self.world().table().evenings as usize).rev().map(|n| (format!("Evening {n}"), Some(n)));
        let parts: Vec<(String, Option<usize>)> =
            [("The whole campaign".to_owned(), None)].into_iter().chain(evenings).collect();
        let mut items = Vec::new();
        for audience in
            [Audience::Players, Audience::Gm].into_iter().take(if self.is_veiled() { 1 } else { 2 })
        {
            let (edition, holds) = match audience {
                Audience::Players => ("", "It holds no secrets, so the players may have it."),
                Audience::Gm => (", with secrets", "It holds the GM's secrets."),
            };
            for (part, evening) in &parts {
                for (format, note, what) in [
                    (Format::Html, "HTML", "One page to read or print."),
                    (Format::Md, "Markdown", "Plain text for a wiki or a chat."),
                ] {
                    let detail = vec![Tone::Plain.row(what), Tone::Plain.row(holds)];
                    let item = Item::new(
                        format!("{part}{edition}"),
                        note,
                        detail,
                        Errand::Export(format, audience, *evening),
                    );
                    items.push(Item { alias: note.to_owned(), ..item });
                }
            }
        }
        Menu::new("Export", "write it", items)
    }

    pub(super) fn checkpoints(&self) -> Stored<Menu<Errand>> {
        let item = |checkpoint: checkpoints::Checkpoint| {
            let after = checkpoint.after(self.session.campaign().history());
            let detail = vec![
                Tone::Plain.item("Checkpoint", checkpoint.revision),
                Tone::Plain.item("After", &after),
                Row::Gap,
                Tone::Dim.row("It opens as a new slot. This one stays as it is."),
            ];
            Item::new(
                after,
                store::local(checkpoint.at, "%e %b %H:%M"),
                detail,
                Errand::Restore(checkpoint.revision),
            )
        };
        Ok(Menu::new(
            "Checkpoints",
            "open a copy",
            checkpoints::list(self.session.slot.folder())?.into_iter().map(item).collect(),
        ))
    }
}
