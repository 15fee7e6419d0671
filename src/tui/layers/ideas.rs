//! One entry from each random table, and the list in which to find a table and draw from it.

use std::sync::Arc;

use super::menus::MenuAction;
use super::{Areas, Context, Layer, Outcome, Page, Request, page};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::random_tables::{Listed, Origin};
use crate::engine::shell::{narration, tables};
use crate::engine::spec::Spec;
use crate::engine::view::{Labelled, Panel, Row, Tone};
use crate::tui::canvas::{Canvas, Hint, Target, hints};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::keyboard::Role;
use crate::tui::menu::{Item, Menu, Reply};
use crate::tui::shortcuts::Shortcut;

/// The most entries that are shown beside a table's name.
const SHOWN: usize = 100;

pub struct Ideas {
    /// Each is labelled with the title of its table.
    ideas: Vec<Labelled>,
    panel: Panel,
    /// The lines scrolled past.
    top: usize,
}

impl Ideas {
    pub fn new(ideas: Vec<Labelled>, faults: &[String]) -> Self {
        let row = |(number, idea): (usize, &Labelled)| {
            let key = if number <= 9 { number.to_string() } else { " ".to_owned() };
            Tone::Strong.item(format!("{key} {}", idea.label), &idea.text)
        };
        let faults = faults.iter().flat_map(|fault| [Row::Gap, Tone::Bad.row(fault)]);
        let rows = (1..).zip(&ideas).map(row).chain(faults).collect();
        Self { ideas, panel: Panel { title: "Inspiration".to_owned(), rows }, top: 0 }
    }
}

impl Layer for Ideas {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        match key {
            Key::Char('i' | ' ') => Outcome::Finish(Request::Perform(Shortcut::Inspire)),
            Key::Char('/') => Outcome::Replace(Box::new(TableList::new(context))),
            Key::Char(digit @ '1'..='9') => {
                self.ideas.get(digit as usize - '1' as usize).map_or(Outcome::Stay, |idea| {
                    Outcome::Finish(Request::Open(Call::to(narration::SAY).with(narration::TEXT, &idea.text)))
                })
            }
            _ => page::press(key, &mut self.top, context.page),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        page::draw(canvas, areas.body, &self.panel, &mut self.top);
    }

    fn hints(&self) -> Vec<Hint> {
        hints([
            (Key::Char('i'), "others"),
            (Key::Char('1'), "to 9 narrate it"),
            (Key::Char('/'), "find a table"),
            (Key::Down, "scroll"),
            (Key::Esc, "close"),
        ])
    }

    fn click(&mut self, target: Option<Target>, _: Context) -> Outcome {
        page::click(target)
    }

    fn wheel(&mut self, _: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        self.top = self.top.saturating_add_signed(by * page::NOTCH);
        true
    }
}

/// A table's entries, or what is wrong with it. While veiled, an entry's links are not spelt out.
fn detail(one: &Listed, audience: Audience) -> Vec<Row> {
    let table = match &one.table {
        Ok(table) => table,
        Err(fault) => return vec![Tone::Bad.row(fault)],
    };
    let file = if one.origin == Origin::Shipped { "Seneschal's own" } else { &one.path };
    let mut rows = vec![Tone::Dim.row(file), Row::Gap];
    for entry in table.entries.iter().take(SHOWN) {
        let text = if audience == Audience::Gm { entry.text.clone() } else { entry.without_links() };
        rows.push(Tone::Plain.item(entry.totals(), text));
    }
    rows.extend(
        (table.entries.len() > SHOWN)
            .then(|| Tone::Dim.row(format!("and {} more", table.entries.len() - SHOWN))),
    );
    rows
}

struct TableList(Menu<Arc<Listed>>);

impl TableList {
    fn new(Context { host, audience, .. }: Context) -> Self {
        let item = |one: &Arc<Listed>| {
            let (tone, note) = match &one.table {
                Ok(table) if one.is_shown_to(Audience::Players) => (Tone::Plain, table.dice()),
                Ok(table) => (Tone::Secret, table.dice()),
                Err(_) => (Tone::Bad, "unreadable".to_owned()),
            };
            let item = Item::new("", note, detail(one, audience), one.clone());
            Item { label: tone.span(&one.title), text: one.path.clone(), ..item }
        };
        Self(Menu::new("Tables", "draw", host.tables().shown_to(audience).map(item).collect()))
    }
}

fn outcome(reply: Reply<Arc<Listed>>, context: Context) -> Outcome {
    let one = match reply {
        Reply::Stay => return Outcome::Stay,
        Reply::Close => return Outcome::Close,
        Reply::Pick(one) => one,
    };
    let (name, rows) = (context.host.tables().name(&one), detail(&one, context.audience));
    let form = |spec: Spec| Request::Open(Call::to(spec).with(tables::NAME, &name));
    if one.table.is_err() {
        return Outcome::Push(Box::new(Page::over_menu(Panel { title: one.title.clone(), rows })));
    }
    match context.audience {
        Audience::Players => Outcome::Finish(form(tables::TABLE)),
        Audience::Gm if one.is_secret => Outcome::Finish(form(tables::SECRET_TABLE)),
        Audience::Gm => {
            // The secret draw comes first, so that no run of Enter shows an entry to the table.
            let ways = [(tables::SECRET_TABLE, "Draw in secret"), (tables::TABLE, "Draw for the players")];
            let items =
                ways.map(|(spec, label)| Item::new(label, "", rows.clone(), MenuAction::Request(form(spec))));
            Outcome::Replace(Box::new(Menu::new(&one.title, "do it", items.into())))
        }
    }
}

impl Layer for TableList {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        outcome(self.0.press(key), context)
    }

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, _: Context, _: &mut Cursors) {
        self.0.draw(canvas, areas.body);
    }

    fn role(&self) -> Role {
        Role::Text
    }

    fn hints(&self) -> Vec<Hint> {
        self.0.hints()
    }

    fn paste(&mut self, text: &str, _: Context, _: &mut Cursors) -> Outcome {
        self.0.paste(text);
        Outcome::Stay
    }

    fn click(&mut self, target: Option<Target>, context: Context) -> Outcome {
        outcome(self.0.click(target), context)
    }

    fn wheel(&mut self, target: Option<Target>, by: isize, _: &mut Cursors) -> bool {
        self.0.wheel(target, by);
        true
    }
}
