//! Writing, disclosing and loading the notebook's pages.

use serde::Deserialize;

use super::narration::begin_scene;
use super::notebook::{self, Page, PageKind};
use crate::engine::command::{Bare, Command, Frame, Spec, no_fields};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::{Game, State};
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::turn::Turn;

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let spec = |name, title, help| Spec::new(name, title, help).topic("notebook").gm_only();
    macro_rules! page {
        ($kind:ident, $name:literal, $title:literal, $help:literal) => {
            Command::new(
                spec($name, $title, $help).frame(Frame::Sheet),
                |state, args| fields(state, args, PageKind::$kind),
                |turn, args: serde_json::Value| write(turn, &args, PageKind::$kind),
            )
        };
    }
    vec![
        page!(Character, "character", "Supporting character", "Notes a supporting character or foe."),
        page!(Place, "place", "Place", "Notes a place."),
        page!(Handout, "handout", "Handout", "Writes a letter, riddle or the like for the players' screen."),
        page!(Clue, "clue", "Clue", "Notes a clue to an open question."),
        page!(Scene, "prepare scene", "Prepare a scene", "Writes a scene to load later."),
        Command::new(
            spec("disclose", "Disclose a page", "Lets the players know a page, apart from its secret."),
            |state, _| choose(state, |page, hidden| hidden && !page.kind.is_loaded()),
            |turn, Chosen { page }| disclose(turn, page),
        ),
        Command::new(
            spec(
                "hide",
                "Hide a page again",
                "Takes a known page back from the players. The log keeps what it said.",
            ),
            |state, _| choose(state, |_, hidden| !hidden),
            |turn, Chosen { page }| {
                hide(turn, page);
                Ok(())
            },
        )
        .offered(|state| !state.table.known.is_empty()),
        Command::new(
            spec("load", "Load what is prepared", "Begins a prepared scene, or sets up a prepared roll.")
                .key('l'),
            |state, _| choose(state, |page, _| page.kind.is_loaded()),
            load,
        ),
        Command::new(
            Spec::new("unload", "Cancel what is loaded", "Puts a prepared roll away unrolled.")
                .topic("notebook"),
            no_fields,
            |turn: &mut Turn<G>, Bare {}| {
                unload(turn);
                Ok(())
            },
        )
        .offered(|state| state.table.staged.is_some()),
        Command::new(
            spec("forget", "Tear out a page", "Removes a page from the notebook."),
            |state, _| choose(state, |_, _| true),
            forget,
        ),
    ]
}

/// Giving the name of an existing page edits it, so its values are the defaults.
fn fields<G: Game>(state: &State<G>, args: &Args, kind: PageKind) -> Vec<Field> {
    let name: String = args.get("name").unwrap_or_default();
    let old = notebook::edited(state, kind, &name, args.get::<String>(notebook::WAS).as_deref());
    let page = old.map(|(_, page)| page);
    let mut fields = vec![
        Field::new("name", "Name", Kind::Name, "An existing name edits that page.").subject(),
        notebook::former_name(),
    ];
    if kind == PageKind::Character {
        let numbers = page.and_then(|page| page.numbers);
        let values = [numbers.map(|pair| pair.0), numbers.map(|pair| pair.1)];
        fields.extend(G::ABOUT.foe_numbers.iter().zip(values).map(|((key, label, kind), value)| {
            Field::new(key, *label, kind.clone(), "Used when they oppose the party.")
                .defaults(value.map(|number| kind.write(number)))
        }));
    }
    if kind == PageKind::Clue {
        let threads = state.game.threads();
        let still_open = |id: &Id| threads.iter().any(|thread| thread.value == id.to_string());
        let about = page.and_then(|page| page.about).filter(still_open);
        fields.push(Field::new("about", "Clue to", Kind::One(threads), "The open question.").defaults(about));
    }
    let text = Field::new("text", "Text", Kind::Text, "What the players read once it is disclosed.");
    let aside = Field::new("secret", "Secret", Kind::Text, "What they never read.");
    fields.extend([
        text.defaults(page.map(|page| &page.text)),
        aside.defaults(old.and_then(|(id, _)| state.secrets.notebook.asides.get(&id))),
    ]);
    if !kind.is_loaded() {
        let is_known = old.is_some_and(|(id, _)| !state.secrets.notebook.hidden.contains_key(&id));
        let help = "The players may read it. With known=no, a known page is hidden again.";
        // It is recorded, so that no correction of the past can turn a secret edit into a public one.
        let known = Field::new("known", "Known", Kind::Flag, help).pinned();
        fields.push(known.default(if is_known { "yes" } else { "no" }));
    }
    fields
}

#[derive(Deserialize)]
struct Writing {
    name: String,
    was: Option<String>,
    #[serde(default)]
    text: String,
    secret: Option<String>,
    about: Option<Id>,
    #[serde(default)]
    known: bool,
}

/// The keys of a character's two numbers belong to the game, so they are looked up and not declared.
fn write<G: Game>(turn: &mut Turn<G>, args: &serde_json::Value, kind: PageKind) -> Ruled {
    let Writing { name, was, text, secret, about, known } =
        Writing::deserialize(args).map_err(|error| Refusal::input(error.to_string()))?;
    let [first, second] =
        [0, 1].map(|place| i32::deserialize(&args[G::ABOUT.foe_numbers.get(place)?.0]).ok());
    let numbers = first.or(second).map(|_| (first.unwrap_or(0), second.unwrap_or(0)));
    let page = Page { kind, name, text, numbers, about, ..Page::default() };
    let id = notebook::file(turn, page, secret, was.as_deref())?;
    match (known, turn.secrets.notebook.hidden.contains_key(&id)) {
        (true, true) => disclose(turn, id)?,
        (false, false) => hide(turn, id),
        _ => {}
    }
    Ok(())
}

#[derive(Deserialize)]
struct Chosen {
    page: Id,
}

fn choose<G: Game>(state: &State<G>, fits: fn(&Page, bool) -> bool) -> Vec<Field> {
    let book = &state.secrets.notebook;
    let (fitting, others): (Vec<_>, Vec<_>) =
        notebook::pages(&state.table, book).partition(|(id, page)| fits(page, book.hidden.contains_key(id)));
    let choices = fitting.into_iter().map(|(id, page)| Choice::new(id, &page.name)).collect();
    let barred = others.into_iter().map(|(_, page)| page.name.clone()).collect();
    vec![Field {
        barred,
        ..Field::new("page", "Page", Kind::One(choices), "Its name in the notebook.").subject()
    }]
}

fn take_hidden<G: Game>(turn: &mut Turn<G>, id: Id) -> Ruled<Page> {
    turn.secrets
        .notebook
        .hidden
        .remove(&id)
        .ok_or_else(|| Refusal::input("The players already know that page."))
}

fn disclose<G: Game>(turn: &mut Turn<G>, id: Id) -> Ruled {
    let page = take_hidden(turn, id)?;
    let threads = turn.game.threads();
    let thread = page.about.and_then(|id| threads.iter().find(|thread| thread.value == id.to_string()));
    turn.herald(match (page.kind, thread) {
        (PageKind::Clue, Some(thread)) => format!("A clue to “{}”: {}", thread.label, page.name),
        (PageKind::Clue, None) => format!("A clue: {}", page.name),
        (PageKind::Handout, _) => format!("The party is shown {}", page.name),
        _ => format!("The party learns of {}", page.name),
    });
    turn.quote(&page.text);
    if page.kind == PageKind::Handout {
        turn.table.screen.spotlight = Some(id);
    }
    turn.table.known.push((id, page));
    Ok(())
}

fn hide<G: Game>(turn: &mut Turn<G>, id: Id) {
    if let Some(place) = turn.table.known.iter().position(|(known, _)| *known == id) {
        let (_, page) = turn.table.known.remove(place);
        turn.confide(format!("{} is hidden from the players again", page.name));
        turn.secrets.notebook.hidden.insert(id, page);
    }
}

/// The page stays in the notebook, to be used again.
fn load<G: Game>(turn: &mut Turn<G>, Chosen { page: id }: Chosen) -> Ruled {
    let page = turn.secrets.notebook.hidden.get(&id).cloned().unwrap_or_default();
    match page.call {
        Some(call) => {
            turn.tell(format!("Before the party lies: {}", page.name));
            turn.quote(&page.text);
            turn.table.staged = Some(call);
            turn.secrets.notebook.twist = page.twist;
        }
        None => begin_scene(turn, page.name, &page.text),
    }
    if let Some(aside) = turn.secrets.notebook.asides.get(&id).cloned() {
        turn.confide(aside);
    }
    Ok(())
}

/// Puts away a loaded roll, with any twist that it hid.
pub fn unload<G: Game>(turn: &mut Turn<G>) {
    if turn.table.staged.take().is_some() {
        turn.secrets.notebook.twist = false;
    }
}

fn forget<G: Game>(turn: &mut Turn<G>, Chosen { page: id }: Chosen) -> Ruled {
    let name = notebook::pages(&turn.table, &turn.secrets.notebook).find(|(page, _)| *page == id);
    turn.confide(format!("{} is torn out of the notebook", name.map_or("", |(_, page)| &page.name)));
    turn.table.known.retain(|(known, _)| *known != id);
    turn.secrets.notebook.hidden.remove(&id);
    turn.secrets.notebook.asides.remove(&id);
    Ok(())
}
