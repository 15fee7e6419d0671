//! A hero, and the commands that make, change, import and retire one.

use serde::{Deserialize, Serialize};

use super::playbook::Role;
use super::{Commands, Destiny, State, Turn, anyone};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::document;
use crate::engine::field::{Choice, Field, Kind, joined};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits::{COLLECTION, NAME, at_most};
use crate::engine::names;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{listed, same_name};
use crate::engine::view::{Preview, Row, Tone};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("heroes");
    let make = spec("hero", "New hero", "Adds a hero. All but the name and role can wait.")
        .also("add create make character player");
    let edit = spec("edit", "Edit a sheet", "Changes anything on a sheet.");
    let file = |_: &State, _: &Args| {
        vec![Field::new("file", "File", Kind::Document("characters"), "A character's RON file.").subject()]
    };
    vec![
        Command::new(make.key('c').frame(Frame::Sheet), new_fields, write).preview(questions),
        Command::new(edit.key('C').frame(Frame::Sheet), edit_fields, write)
            .preview(questions)
            .offered(anyone),
        Command::new(
            spec("retire", "Retire a hero", "Takes a hero out of play. The sheet stays in the chronicle."),
            |state, _| vec![state.game.who()],
            retire,
        )
        .offered(anyone),
        Command::new(spec("import", "Import a hero", "Adds a hero from a character file."), file, import),
    ]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Down,
    Hurt,
    Shaken,
    Fair,
    #[default]
    Strong,
}

impl Health {
    pub const ALL: [Self; 5] = [Self::Down, Self::Hurt, Self::Shaken, Self::Fair, Self::Strong];

    pub fn word(self) -> &'static str {
        ["Down", "Hurt", "Shaken", "Fair", "Strong"][self as usize]
    }

    pub fn moved(self, levels: i32) -> Self {
        Self::ALL[(self as i32 + levels).clamp(0, Self::Strong as i32) as usize]
    }
}

/// How a hero came to leave a pursuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Parting {
    Aside,
    Achieved,
    Failed,
}

impl Parting {
    pub fn word(self) -> &'static str {
        ["Set aside", "Achieved", "Failed"][self as usize]
    }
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
    /// Answers to the role's two kinds of question.
    pub early: Vec<String>,
    pub bonds: Vec<String>,
    /// History added at the ends of evenings.
    pub deeds: Vec<String>,
    /// The last evening for which history was added or passed over.
    pub chronicled: Option<i32>,
    pub pursuit: String,
    pub former: Vec<(Parting, String)>,
    pub health: Health,
    pub destiny_spent: bool,
    /// Who has assisted an action that is yet to come.
    pub helper: Option<String>,
    pub gone: bool,
}

impl Hero {
    pub fn history(&self) -> impl Iterator<Item = &String> {
        self.early.iter().chain(&self.bonds).chain(&self.deeds)
    }

    pub fn prefers(&self, action: &str) -> bool {
        self.preferred.iter().any(|preferred| same_name(preferred, action))
    }

    pub fn destiny_word(&self) -> &'static str {
        if self.destiny_spent { "spent" } else { "ready" }
    }
}

pub fn check(game: &Destiny) -> Result<(), String> {
    for (place, hero) in game.heroes.iter().enumerate() {
        at_most(hero.history().count() + hero.former.len(), COLLECTION, "lines on one sheet")?;
        if hero.name.trim().is_empty() || hero.name.chars().count() > NAME {
            return Err(format!("a hero's name must have from 1 to {NAME} characters"));
        }
        if game.heroes[..place].iter().any(|other| other.id == hero.id) {
            return Err(format!("two heroes have the id {}", hero.id));
        }
    }
    Ok(())
}

fn chosen_role<'a>(state: &'a State, args: &Args) -> Option<&'a Role> {
    state.game.playbook.role(&args.text("role"))
}

/// The fields of a sheet, filled in from `old`. A new role brings its own actions and expertise.
fn sheet_fields(state: &State, args: &Args, old: &Hero) -> Vec<Field> {
    let (playbook, role) = (&state.game.playbook, chosen_role(state, args));
    let (preferred, expertise) = role
        .filter(|role| role.name != old.role)
        .map_or((&old.preferred, &old.expertise), |role| (&role.preferred, &role.expertise));
    // A hero keeps a role and actions that came from another playbook.
    let choices = |known: Vec<&String>, own: &[String]| -> Vec<Choice> {
        let foreign = own.iter().filter(|name| !name.is_empty() && !known.iter().any(|k| same_name(k, name)));
        known.iter().copied().chain(foreign).map(|name| Choice::new(name, name)).collect()
    };
    let roles =
        choices(playbook.roles.iter().map(|role| &role.name).collect(), std::slice::from_ref(&old.role));
    let actions = choices(playbook.actions.iter().map(|(name, _)| name).collect(), &old.preferred);
    let answers = |key, label, help, asked: Option<usize>, old: &[String]| {
        Field::new(key, label, Kind::Text, help).repeats().enough(asked.unwrap_or(1)).defaults(old)
    };
    vec![
        Field::new("player", "Player", Kind::Name, "Who plays the hero.").default(&old.player),
        Field::new(
            "role",
            "Role",
            Kind::One(roles),
            "Supplies actions, an expertise, questions and pursuits.",
        )
        .default(&old.role)
        .required(true),
        answers(
            "early",
            "Early history",
            "Answers to the role's questions.",
            role.map(|role| role.early.len()),
            &old.early,
        ),
        answers(
            "bond",
            "Relationship",
            "Answers about the other heroes.",
            role.map(|role| role.bonds.len()),
            &old.bonds,
        ),
        Field::new("pursuit", "Pursuit", Kind::Text, "One of the role's (Ctrl+N), or your own.")
            .ideas(role.map_or(&[], |role| &role.pursuits))
            .default(&old.pursuit),
        Field::new("description", "Description", Kind::Text, "Looks, manner, anything else.")
            .default(&old.description),
        Field::new("preferred", "Preferred", Kind::Many(actions), "Fives pass for these actions.")
            .default(joined(preferred)),
        Field::new("expertise", "Expertise", Kind::Name, "Fours pass when it applies.").default(expertise),
    ]
}

fn name_field() -> Field {
    Field::new("name", "Name", Kind::Name, "What the hero is called.")
}

fn new_fields(state: &State, args: &Args) -> Vec<Field> {
    [vec![name_field().subject()], sheet_fields(state, args, &Hero::default())].concat()
}

fn edit_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = state.game.named(args).cloned().unwrap_or_default();
    let deeds = Field::new("deed", "Later history", Kind::Text, "Rewrites the entries added in play.");
    [
        vec![state.game.who(), name_field().default(&old.name).required(true)],
        sheet_fields(state, args, &old),
        // Past the length of a form's list, the entries are kept as they are.
        vec![deeds.repeats().enough(0).defaults(old.deeds.iter().take(EDITED_DEEDS))],
    ]
    .concat()
}

const EDITED_DEEDS: usize = crate::engine::limits::LIST;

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

fn write(turn: &mut Turn, args: Args) -> Ruled {
    let old = turn.game.named(&args).cloned().unwrap_or_default();
    let list = |key: &str| args.get::<Vec<String>>(key).unwrap_or_default();
    let hero = Hero {
        name: args.text("name"),
        player: args.text("player"),
        role: args.text("role"),
        preferred: list("preferred"),
        expertise: args.text("expertise"),
        description: args.text("description"),
        early: list("early"),
        bonds: list("bond"),
        deeds: list("deed").into_iter().chain(old.deeds.iter().skip(EDITED_DEEDS).cloned()).collect(),
        pursuit: args.text("pursuit"),
        ..old
    };
    file(turn, hero)
}

fn file(turn: &mut Turn, hero: Hero) -> Ruled {
    names::require_unused(&turn.game.cast(), hero.id, &hero.name, "hero")?;
    if hero.id != Id::NONE {
        turn.tell(format!("{}'s sheet is changed", hero.name));
        return turn.game.hero_mut(hero.id).map(|old| *old = hero);
    }
    turn.tell(format!("{} the {} joins the story", hero.name, hero.role.to_lowercase()));
    let number = names::free_number(&turn.game.cast(), None);
    let hero = Hero { id: turn.new_id(), number, ..hero };
    turn.game.heroes.push(hero);
    Ok(())
}

fn retire(turn: &mut Turn, args: Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need("who")?)?;
    hero.gone = true;
    let news = format!("{} leaves the story", hero.name);
    turn.game.let_roll_stand();
    turn.herald(news);
    Ok(())
}

/// What belongs to the hero, without what belongs to one campaign.
fn portable(hero: Hero) -> Hero {
    Hero { id: Id::NONE, number: 0, chronicled: None, helper: None, gone: false, ..hero }
}

pub fn export(hero: &Hero) -> String {
    document::pretty(&portable(hero.clone()))
}

fn import(turn: &mut Turn, args: Args) -> Ruled {
    let hero: Hero = document::parse_inline(&args.text("file")).map_err(Refusal::input)?;
    if hero.role.trim().is_empty() {
        return Err(Refusal::input("In that file, the hero has no role."));
    }
    file(turn, portable(hero))
}
