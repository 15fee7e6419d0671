//! A hero, and the commands that make, change, import and retire one.

use serde::{Deserialize, Serialize};

use super::fate::Readiness;
use super::fields::{self, FILE, NAME, WHO};
use super::health::Health;
use super::playbook::Role;
use super::pursuits::Parting;
use super::{Commands, Destiny, State, Turn, anyone};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits::{self, COLLECTION, at_most};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{listed, same_name};
use crate::engine::view::{Preview, Row, Tone};
use crate::engine::{document, names};

pub const PLAYER: Arg<String> = Arg::new("player");
pub const ROLE: Arg<String> = Arg::new("role");
pub const EARLY: Arg<Vec<String>> = Arg::new("early");
pub const BONDS: Arg<Vec<String>> = Arg::new("bond");
const DEEDS: Arg<Vec<String>> = Arg::new("deed");
pub const PURSUIT: Arg<String> = Arg::new("pursuit");
pub const DESCRIPTION: Arg<String> = Arg::new("description");
const PREFERRED: Arg<Vec<String>> = Arg::new("preferred");
const EXPERTISE: Arg<String> = Arg::new("expertise");

/// A form's list holds only this many of a hero's deeds. Editing leaves any later ones as they are.
const EDITED_DEEDS: usize = limits::LIST;

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("heroes")
}

pub const MAKE: Spec = spec("hero", "New hero", "Adds a hero. All but the name and role can wait.")
    .also("add create make character player")
    .key('c')
    .frame(Frame::Sheet);
pub const EDIT: Spec =
    spec("edit", "Edit a sheet", "Changes anything on a sheet.").key('C').frame(Frame::Sheet);
const RETIRE: Spec =
    spec("retire", "Retire a hero", "Takes a hero out of play. The sheet stays in the chronicle.");
pub const IMPORT: Spec = spec("import", "Import a hero", "Adds a hero from a character file.");

pub fn commands() -> Commands {
    vec![
        Command::new(MAKE, make_fields, write).preview(questions),
        Command::new(EDIT, edit_fields, write).preview(questions).offered(anyone),
        Command::new(RETIRE, retire_fields, retire).offered(anyone),
        Command::new(IMPORT, import_fields, import),
    ]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Hero {
    pub id: Id,
    pub number: u32,
    pub name: String,
    pub player: String,
    pub role: String,
    pub preferred: Vec<String>,
    pub expertise: String,
    pub description: String,
    /// Answers to the role's questions about the hero's early history.
    pub early: Vec<String>,
    /// Answers to the role's questions about the other heroes.
    pub bonds: Vec<String>,
    /// History added at the ends of evenings.
    pub deeds: Vec<String>,
    /// The last evening for which history was added or passed over.
    pub chronicled: Option<i32>,
    pub pursuit: String,
    /// Earlier pursuits, each with how it ended.
    pub former: Vec<(Parting, String)>,
    pub health: Health,
    pub destiny_spent: bool,
    /// Who gave the one waiting assist that a format-1 save can hold. See [`Destiny::assists_for`].
    pub helper: Option<String>,
    /// Whether the hero has retired.
    pub gone: bool,
    /// How many of the latest deeds were added during the open evening. They count as history once it ends.
    #[serde(skip_serializing_if = "is_zero")]
    pub unripe: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Hero {
    pub fn history(&self) -> impl Iterator<Item = &String> {
        self.early.iter().chain(&self.bonds).chain(&self.deeds)
    }

    pub fn prefers(&self, action: &str) -> bool {
        self.preferred.iter().any(|preferred| same_name(preferred, action))
    }

    pub fn readiness(&self) -> Readiness {
        if self.destiny_spent { Readiness::Spent } else { Readiness::Ready }
    }
}

pub fn check(game: &Destiny) -> Result<(), String> {
    for (place, hero) in game.heroes.iter().enumerate() {
        at_most(hero.history().count() + hero.former.len(), COLLECTION, "lines on one sheet")?;
        if hero.name.trim().is_empty() || hero.name.chars().count() > limits::NAME {
            return Err(format!("a hero's name must have from 1 to {} characters", limits::NAME));
        }
        if game.heroes[..place].iter().any(|other| other.id == hero.id) {
            return Err(format!("{} has the id of another hero", hero.name));
        }
    }
    Ok(())
}

fn chosen_role<'a>(state: &'a State, args: &Args) -> Option<&'a Role> {
    state.game.playbook.role(&args.text(ROLE))
}

/// The playbook's names as choices, followed by any of the hero's `own` that came from another playbook.
fn names_with_own(known: Vec<&String>, own: &[String]) -> Vec<Choice<String>> {
    let is_known = |name: &str| known.iter().any(|other| same_name(other, name));
    let foreign = own.iter().filter(|name| !name.is_empty() && !is_known(name));
    Choice::all(known.iter().copied().chain(foreign).cloned())
}

/// The fields of a sheet, filled in from `old`. A new role brings its own actions and expertise.
fn sheet_fields(state: &State, args: &Args, old: &Hero) -> Vec<Field> {
    let (playbook, role) = (&state.game.playbook, chosen_role(state, args));
    let (preferred, expertise) = role
        .filter(|role| role.name != old.role)
        .map_or((&old.preferred, &old.expertise), |role| (&role.preferred, &role.expertise));
    let roles = names_with_own(
        playbook.roles.iter().map(|role| &role.name).collect(),
        std::slice::from_ref(&old.role),
    );
    let actions = names_with_own(playbook.actions.iter().map(|(name, _)| name).collect(), &old.preferred);
    vec![
        Field::name(PLAYER, "Player", "Who plays the hero.").default(&old.player),
        Field::one(ROLE, "Role", roles, "Supplies actions, an expertise, questions and pursuits.")
            .default(&old.role)
            .required(true),
        Field::text(EARLY.each(), "Early history", "Answers to the role's questions.")
            .enough(role.map_or(1, |role| role.early.len()))
            .defaults(&old.early),
        Field::text(BONDS.each(), "Relationship", "Answers about the other heroes.")
            .enough(role.map_or(1, |role| role.bonds.len()))
            .defaults(&old.bonds),
        Field::text(PURSUIT, "Pursuit", "One of the role's, or your own.")
            .ideas(role.map_or(&[], |role| &role.pursuits))
            .default(&old.pursuit),
        Field::text(DESCRIPTION, "Description", "Looks, manner, anything else.").default(&old.description),
        Field::many(PREFERRED, "Preferred", actions, "Fives pass for these actions.")
            .default(joined(preferred)),
        Field::name(EXPERTISE, "Expertise", "Fours pass when it applies.").default(expertise),
    ]
}

fn name_field() -> Field {
    Field::name(NAME, "Name", "What the hero is called.")
}

fn make_fields(state: &State, args: &Args) -> Vec<Field> {
    [vec![name_field().subject()], sheet_fields(state, args, &Hero::default())].concat()
}

fn edit_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = fields::chosen_hero(&state.game, args).cloned().unwrap_or_default();
    let deeds = Field::text(DEEDS.each(), "Later history", "Rewrites the entries added in play.");
    [
        vec![fields::who(&state.game), name_field().default(&old.name).required(true)],
        sheet_fields(state, args, &old),
        vec![deeds.enough(0).defaults(old.deeds.iter().take(EDITED_DEEDS))],
    ]
    .concat()
}

/// Shows what the chosen role asks and offers, or the whole playbook until one is chosen.
fn questions(state: &State, args: &Args) -> Option<Preview> {
    let Some(role) = chosen_role(state, args) else {
        return Some(Preview::of(state.game.playbook.panel().rows));
    };
    let mut rows = vec![
        Tone::Strong.item("Prefers", listed(&role.preferred, "and")),
        Tone::Strong.item("Expert in", &role.expertise),
    ];
    for (heading, lines) in
        [("Early history", &role.early), ("Relationships", &role.bonds), ("Pursuits", &role.pursuits)]
    {
        rows.extend([Row::Gap, Row::Heading(heading.to_owned())]);
        rows.extend(lines.iter().map(|line| Tone::Plain.item("•", line)));
    }
    Some(Preview::of(rows))
}

/// The rule of both [`MAKE`] and [`EDIT`]. Only the latter names an old sheet to start from.
fn write(turn: &mut Turn, args: &Args) -> Ruled {
    let old = fields::chosen_hero(&turn.game, args).cloned().unwrap_or_default();
    let deeds: Vec<String> =
        args.list(DEEDS).into_iter().chain(old.deeds.iter().skip(EDITED_DEEDS).cloned()).collect();
    let hero = Hero {
        name: args.text(NAME),
        player: args.text(PLAYER),
        role: args.text(ROLE),
        preferred: args.list(PREFERRED),
        expertise: args.text(EXPERTISE),
        description: args.text(DESCRIPTION),
        early: args.list(EARLY),
        bonds: args.list(BONDS),
        unripe: old.unripe.saturating_sub(old.deeds.len().saturating_sub(deeds.len())),
        deeds,
        pursuit: args.text(PURSUIT),
        ..old
    };
    keep(turn, hero)
}

/// Replaces the sheet of a hero who has an id, and otherwise adds the hero to the story.
fn keep(turn: &mut Turn, hero: Hero) -> Ruled {
    names::require_unused(&turn.game.cast(), hero.id, &hero.name, "hero")?;
    if hero.id != Id::NONE {
        turn.tell(format!("The sheet for {} was changed", hero.name));
        let old = turn.game.hero_mut(hero.id)?;
        *old = hero;
        return Ok(());
    }
    turn.tell(format!("{} the {} joined the story", hero.name, hero.role.to_lowercase()));
    let number = names::free_number(&turn.game.cast(), None);
    let hero = Hero { id: turn.new_id(), number, ..hero };
    turn.game.heroes.push(hero);
    Ok(())
}

fn retire_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![fields::who(&state.game)]
}

fn retire(turn: &mut Turn, args: &Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need(WHO)?)?;
    hero.gone = true;
    let (id, news) = (hero.id, format!("{} left the story", hero.name));
    turn.game.assists.retain(|assist| assist.helped != id);
    turn.game.let_roll_stand();
    turn.announce(news);
    Ok(())
}

/// The sheet without the parts that mean something only in this campaign.
fn portable(hero: Hero) -> Hero {
    Hero { id: Id::NONE, number: 0, chronicled: None, helper: None, gone: false, unripe: 0, ..hero }
}

pub fn export(hero: &Hero) -> String {
    document::pretty(&portable(hero.clone()))
}

fn import_fields(_: &State, _: &Args) -> Vec<Field> {
    vec![Field::document(FILE, "File", "characters", "A character's RON file.").subject()]
}

fn import(turn: &mut Turn, args: &Args) -> Ruled {
    let hero: Hero = document::parse_inline(&args.text(FILE)).map_err(Refusal::input)?;
    if hero.role.trim().is_empty() {
        return Err(Refusal::input("In that file, the hero has no role."));
    }
    keep(turn, portable(hero))
}
