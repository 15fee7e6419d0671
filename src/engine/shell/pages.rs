//! Writing, disclosing and loading the notebook's pages.

use std::collections::HashMap;

use super::filing;
use super::narration::{self, PICTURE, TEXT, begin_scene, picture_field, read_out};
use super::prepared::{self, SECRET};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::command::{Command, no_fields};
use crate::engine::entry::OccasionKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::highlights::{Highlight, Weight, quoting};
use crate::engine::id::Id;
use crate::engine::notebook::{Page, PageKind, RatedAbility};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::state::State;
use crate::engine::text::{clip, same_name};
use crate::engine::turn::Turn;
use crate::engine::{limits, prose};

pub const PAGE: Arg<Id> = Arg::new("page");
const NAME: Arg<String> = Arg::new("name");
const ABOUT: Arg<Id> = Arg::new("about");
const ABILITIES: Arg<Vec<String>> = Arg::new("ability");
const KNOWN: Arg<bool> = Arg::new("known");
const NOTE: Arg<bool> = Arg::new("note");

/// The topic of every command that works on the notebook.
pub const TOPIC: &str = "notebook";

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic(TOPIC).gm_only()
}

const fn writing(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    spec(name, title, help).frame(Frame::Sheet)
}

const CHARACTER: Spec = writing("character", "Supporting character", "Notes a supporting character or foe.")
    .also("npc nonplayer enemy monster");
const PLACE: Spec = writing("place", "Place", "Notes a place.");
const HANDOUT: Spec =
    writing("handout", "Handout", "Writes a letter, riddle or the like for the players' screen.");
const CLUE: Spec = writing("clue", "Clue", "Notes a clue to an open question.");
const SCENE: Spec = writing("prepare scene", "Prepare a scene", "Writes a scene to load later.");
pub const DISCLOSE: Spec =
    spec("disclose", "Disclose a page", "Lets the players know a page, apart from its secret.");
pub const HIDE: Spec = spec(
    "hide",
    "Hide a page again",
    "Takes a known page back from the players. The log keeps what it said.",
);
pub const LOAD: Spec =
    spec("load", "Load what is prepared", "Begins a prepared scene, or sets up a prepared roll.").key('l');
const UNLOAD: Spec =
    Spec::new("unload", "Cancel what is loaded", "Puts a prepared roll away unrolled.").topic(TOPIC);
pub const FORGET: Spec = spec("forget", "Tear out a page", "Removes a page from the notebook.");

pub fn commands<G: Game>() -> Vec<Command<G>> {
    macro_rules! page {
        ($spec:expr, $kind:expr) => {
            Command::new(
                $spec,
                |state, args| fields(state, args, $kind),
                |turn, args| write(turn, args, $kind),
            )
        };
    }
    vec![
        page!(CHARACTER, PageKind::Character),
        page!(PLACE, PageKind::Place),
        page!(HANDOUT, PageKind::Handout),
        page!(CLUE, PageKind::Clue),
        page!(SCENE, PageKind::Scene),
        Command::new(
            DISCLOSE,
            |state, _| choose(state, |page, hidden| hidden && !page.kind.is_loaded()),
            |turn, args| disclose(turn, args.need(PAGE)?),
        ),
        Command::new(
            HIDE,
            |state, _| choose(state, |_, hidden| !hidden),
            |turn, args| args.need(PAGE).map(|page| hide(turn, page)),
        )
        .offered(|state| !state.table.known.is_empty()),
        Command::new(LOAD, |state, _| choose(state, |page, _| page.kind.is_loaded()), load),
        Command::new(UNLOAD, no_fields, |turn: &mut Turn<G>, _| {
            unload(turn);
            Ok(())
        })
        .offered(|state| state.table.staged.is_some()),
        Command::new(FORGET, |state, _| choose(state, |_, _| true), forget),
    ]
}

/// The call that shows the players a part of one of the GM's notes. `picture` is a word from `Host::take_picture`.
pub fn showing(name: &str, markdown: &str, picture: Option<&str>) -> Call {
    // There must be room for the number of a later showing.
    let name = clip(name, limits::NAME - "… (2000)".len());
    let call = Call::to(HANDOUT).with(NAME, name).with(NOTE, true).with(KNOWN, true);
    call.with(TEXT, markdown).with_any(PICTURE, picture)
}

/// Whether the call may read a page's text, or a scene's opening, out to the players.
pub fn reads_out(call: &Call) -> bool {
    [CHARACTER, PLACE, HANDOUT, CLUE, DISCLOSE, LOAD, narration::SCENE]
        .into_iter()
        .any(|spec| call.is_to(spec))
}

/// The call whose form edits `page`, and renames it if its name is changed there.
pub fn edit(page: &Page) -> Call {
    let call = match page.kind {
        PageKind::Character => Call::to(CHARACTER).with(NAME, &page.name),
        PageKind::Place => Call::to(PLACE).with(NAME, &page.name),
        PageKind::Handout => Call::to(HANDOUT).with(NAME, &page.name),
        PageKind::Excerpt => Call::to(HANDOUT).with(NAME, &page.name).with(NOTE, true),
        PageKind::Clue => Call::to(CLUE).with(NAME, &page.name),
        PageKind::Scene => Call::to(SCENE).with(NAME, &page.name),
        PageKind::Prepared => prepared::edit(page),
    };
    call.with(filing::WAS, &page.name)
}

/// Whether the call shows a note afresh, and so edits no page whatever its name.
fn shows_note(args: &Args) -> bool {
    args.flag(NOTE) && !args.has(filing::WAS)
}

/// Copies of notes are a kind of their own, so that none can take the place of a page that the GM wrote.
fn filed_as(args: &Args, kind: PageKind) -> PageKind {
    if args.flag(NOTE) { PageKind::Excerpt } else { kind }
}

/// Giving the name of an existing page edits it, so its values are the defaults.
fn fields<G: Game>(state: &State<G>, args: &Args, kind: PageKind) -> Vec<Field> {
    let old = filing::edited(state, filed_as(args, kind), &args.text(NAME), args.get(filing::WAS).as_deref());
    let old = old.filter(|_| !shows_note(args));
    let page = old.map(|(_, page)| page);
    let mut fields =
        vec![Field::name(NAME, "Name", "An existing name edits that page.").subject(), filing::former_name()];
    if kind == PageKind::Handout {
        let help = "It is the copy of a note, and is shown at once. It takes the place of no other page.";
        fields.push(Field::flag(NOTE, "Note", help).carried());
    }
    if kind == PageKind::Character {
        let numbers = page.and_then(|page| page.numbers);
        let values = [numbers.map(|pair| pair.0), numbers.map(|pair| pair.1)];
        fields.extend(G::ABOUT.foe_numbers.iter().zip(values).map(|(number, value)| {
            number.field("Used when they oppose the party.").defaults(value.map(|value| number.write(value)))
        }));
        let help = "A name and a rating, as in Haggle 18. Add as many as they need.";
        let abilities = page.map_or_else(Vec::new, |page| page.ability_words(G::ABOUT));
        let field = Field::text(ABILITIES.each(), "Ability", help).defaults(abilities);
        fields.extend(G::ABOUT.ability_number().map(|_| field));
    }
    if kind == PageKind::Clue {
        let threads = state.game.threads();
        let still_open = |id: &Id| threads.iter().any(|thread| thread.value == *id);
        let about = page.and_then(|page| page.about).filter(still_open);
        fields.push(Field::one(ABOUT, "Clue to", threads, "The open question.").defaults(about));
    }
    let text = Field::text(TEXT, "Text", "What the players read once it is disclosed.");
    let aside = Field::text(SECRET, "Secret", "What they never read.");
    fields.extend([
        text.defaults(page.map(|page| &page.text)),
        aside.defaults(old.and_then(|(id, _)| state.secrets.notebook.asides.get(&id))),
    ]);
    if matches!(kind, PageKind::Handout | PageKind::Scene) {
        fields.push(picture_field().defaults(page.and_then(|page| page.picture.as_ref())));
    }
    if !kind.is_loaded() {
        let is_known = old.is_some_and(|(id, _)| !state.secrets.notebook.hidden.contains_key(&id));
        let help = "The players may read it. With known=no, a known page is hidden again.";
        // It is recorded, so that no correction of the past can turn a secret edit into a public one.
        let known = Field::flag(KNOWN, "Known", help).pinned();
        fields.push(known.default(if is_known { "yes" } else { "no" }));
    }
    fields
}

/// An ability that the page already has keeps its id, so that whatever refers to it still does.
fn rated_abilities<G: Game>(turn: &mut Turn<G>, args: &Args, kind: PageKind) -> Ruled<Vec<RatedAbility>> {
    let old = filing::edited(turn, kind, &args.text(NAME), args.get(filing::WAS).as_deref());
    let old = old.map_or_else(Vec::new, |(_, page)| page.abilities.clone());
    let mut abilities: Vec<RatedAbility> = Vec::new();
    for text in args.list(ABILITIES) {
        let fault =
            |problem: &str| Refusal::input(format!("\"{}\" {problem}.", clip(&text, 30))).at(ABILITIES);
        let rated = text.rsplit_once(char::is_whitespace).and_then(|(name, last)| {
            Some((
                name.split_whitespace().collect::<Vec<_>>().join(" "),
                G::ABOUT.ability_number()?.read(last)?,
            ))
        });
        let (name, rating) = rated.ok_or_else(|| fault("needs a name and then a rating, as in Haggle 18"))?;
        if name.chars().count() > limits::NAME {
            return Err(fault(&format!("has a name of more than {} characters", limits::NAME)));
        }
        if abilities.iter().any(|other| same_name(&other.name, &name)) {
            return Err(fault("is given twice"));
        }
        let known = old.iter().find(|other| same_name(&other.name, &name));
        abilities.push(RatedAbility {
            id: known.map_or_else(|| turn.new_id(), |known| known.id),
            name,
            rating,
        });
    }
    Ok(abilities)
}

fn write<G: Game>(turn: &mut Turn<G>, args: &Args, kind: PageKind) -> Ruled {
    let [first, second] = [0, 1].map(|place| args.get(G::ABOUT.foe_numbers.get(place)?.arg));
    let numbers = first.or(second).map(|_| (first.unwrap_or(0), second.unwrap_or(0)));
    let page = Page {
        kind: filed_as(args, kind),
        name: args.text(NAME),
        text: args.text(TEXT),
        picture: args.get(PICTURE),
        numbers,
        abilities: rated_abilities(turn, args, kind)?,
        about: args.get(ABOUT),
        ..Page::default()
    };
    if shows_note(args) {
        show_note(turn, page, args.get(SECRET));
        return Ok(());
    }
    let id = filing::file(turn, page, args.get(SECRET), args.get(filing::WAS).as_deref())?;
    match (args.flag(KNOWN), turn.secrets.notebook.hidden.contains_key(&id)) {
        (true, true) => disclose(turn, id)?,
        (false, false) => hide(turn, id),
        _ => {}
    }
    Ok(())
}

/// Each different showing of a note is kept as a page of its own: "Map", "Map (2)" and so on.
fn show_note<G: Game>(turn: &mut Turn<G>, page: Page, aside: Option<String>) {
    let mut names =
        std::iter::once(page.name.clone()).chain((2..).map(|n: u32| format!("{} ({n})", page.name)));
    let copy = |name: &str| filing::edited(turn, PageKind::Excerpt, name, None);
    let is_same = |(id, copy): (Id, &Page)| {
        (&copy.text, &copy.picture) == (&page.text, &page.picture)
            && !turn.secrets.notebook.hidden.contains_key(&id)
    };
    let name = names.find(|name| copy(name).is_none_or(is_same)).unwrap_or_default();
    let id = match copy(&name) {
        Some((id, _)) => id,
        None => {
            let id = turn.new_id();
            turn.table.known.push((id, Page { name, ..page.clone() }));
            id
        }
    };
    announce(turn, id, &page);
    turn.secrets.notebook.asides.extend(aside.map(|aside| (id, aside)));
    turn.table.screen.spotlight = Some(id);
}

fn choose<G: Game>(state: &State<G>, fits: fn(&Page, bool) -> bool) -> Vec<Field> {
    let book = &state.secrets.notebook;
    let (fitting, others): (Vec<_>, Vec<_>) =
        state.pages().partition(|(id, page)| fits(page, book.hidden.contains_key(id)));
    let mut names: HashMap<&str, usize> = HashMap::new();
    fitting.iter().for_each(|(_, page)| *names.entry(&page.name).or_default() += 1);
    // A place and a character may share a name.
    let label = |page: &Page| match names[page.name.as_str()] {
        1 => page.name.clone(),
        _ => format!("{} ({})", page.name, page.kind.word()),
    };
    let choices = fitting.iter().map(|(id, page)| Choice::new(*id, label(page))).collect();
    let barred = others.into_iter().map(|(_, page)| page.name.clone()).collect();
    vec![Field { barred, ..Field::one(PAGE, "Page", choices, "Its name in the notebook.").subject() }]
}

fn take_hidden<G: Game>(turn: &mut Turn<G>, id: Id) -> Ruled<Page> {
    turn.secrets
        .notebook
        .hidden
        .remove(&id)
        .ok_or_else(|| Refusal::input("The players already know that page."))
}

fn announce<G: Game>(turn: &mut Turn<G>, id: Id, page: &Page) {
    let threads = turn.game.threads();
    let thread = page.about.and_then(|id| threads.iter().find(|thread| thread.value == id));
    let news = match (page.kind, thread) {
        (PageKind::Clue, Some(thread)) => format!("A clue to “{}”: {}", thread.label, page.name),
        (PageKind::Clue, None) => format!("A clue: {}", page.name),
        (PageKind::Handout | PageKind::Excerpt, _) => format!("The party is shown {}", page.name),
        _ => format!("The party learns of {}", page.name),
    };
    turn.tell(&news);
    read_out(turn, &page.text, page.picture.clone());
    let (mut weight, mut words) = (Weight::Slight, String::new());
    if page.kind == PageKind::Clue {
        (weight, words) = (Weight::of(OccasionKind::Revelation), prose::words_for_players(&page.text));
        turn.mark(OccasionKind::Revelation, &page.name, &words);
    }
    let highlight = Highlight::new(weight, &quoting(&news, &words), turn.entry_number());
    // A page that is shown twice is told of once.
    turn.table.memory.forget(|old| old.page == Some(id));
    turn.table.remember(Highlight { page: Some(id), ..highlight });
}

fn disclose<G: Game>(turn: &mut Turn<G>, id: Id) -> Ruled {
    let page = take_hidden(turn, id)?;
    announce(turn, id, &page);
    if matches!(page.kind, PageKind::Handout | PageKind::Excerpt) {
        turn.table.screen.spotlight = Some(id);
    }
    turn.table.known.push((id, page));
    Ok(())
}

fn hide<G: Game>(turn: &mut Turn<G>, id: Id) {
    if let Some(place) = turn.table.known.iter().position(|(known, _)| *known == id) {
        let (_, page) = turn.table.known.remove(place);
        turn.tell_gm(format!("{} is hidden from the players again", page.name));
        turn.secrets.notebook.hidden.insert(id, page);
    }
}

/// The page stays in the notebook, to be used again.
fn load<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let id = args.need(PAGE)?;
    let page = turn.secrets.notebook.hidden.get(&id).cloned().unwrap_or_default();
    match page.call {
        Some(call) => {
            turn.tell(format!("Before the party lies: {}", page.name));
            read_out(turn, &page.text, None);
            turn.table.staged = Some(call);
            turn.secrets.notebook.twist = page.twist;
        }
        None => begin_scene(turn, page.name, &page.text, page.picture),
    }
    if let Some(aside) = turn.secrets.notebook.asides.get(&id).cloned() {
        turn.tell_gm(aside);
    }
    Ok(())
}

/// Puts away a loaded roll, with any twist that it hid.
pub fn unload<G: Game>(turn: &mut Turn<G>) {
    if turn.table.staged.take().is_some() {
        turn.secrets.notebook.twist = false;
    }
}

fn forget<G: Game>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let id = args.need(PAGE)?;
    let name = turn.pages().find(|(page, _)| *page == id);
    turn.tell_gm(format!("{} is torn out of the notebook", name.map_or("", |(_, page)| &page.name)));
    turn.table.known.retain(|(known, _)| *known != id);
    turn.secrets.notebook.hidden.remove(&id);
    turn.secrets.notebook.asides.remove(&id);
    Ok(())
}
