//! Genre packs: keywords, frameworks of powers, creatures and vehicles. A series keeps its own copy.

use serde::{Deserialize, Serialize};

use super::dice::DEGREES;
use super::{Commands, HeroQuest, State, Turn, tiers};
use crate::engine::arg::{Arg, Word};
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{listed, same_name};
use crate::engine::view::{Preview, Row, Tone};

const PACK: Arg<String> = Arg::new("pack");
const ENTRY: Arg<String> = Arg::new("entry");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("genres").frame(Frame::Screen)
}

pub const GENRE: Spec =
    spec("genre", "Add a genre pack", "Brings keywords, powers, creatures and vehicles into the series.");

pub fn commands() -> Commands {
    let file = |_: &State, _: &Args| {
        vec![
            Field::document(
                PACK,
                "Pack",
                "genres",
                "One of these by its number, or the path of a pack of your own.",
            )
            .subject(),
        ]
    };
    vec![
        Command::new(GENRE, file, add)
            .preview(|_, args| Some(Preview::of(summary(&document::parse_inline(&args.text(PACK)).ok()?)))),
        Command::new(
            spec(
                "lore",
                "Look up the genre",
                "Shows a keyword, framework, creature or vehicle, and reads it into the log.",
            ),
            lore_fields,
            read_out,
        )
        .preview(|state, args| {
            Some(Preview::of(entries(&state.game).find(|(name, _)| **name == args.text(ENTRY))?.1))
        })
        .offered(|state| !state.game.packs.is_empty()),
    ]
}

/// A rating that is saved as the book writes it: "17", "7W2", or "-6" for a penalty.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rating(pub i32);

impl TryFrom<String> for Rating {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        word.strip_prefix('-')
            .map_or_else(|| tiers::read(&word), |rest| tiers::read(rest).map(|number| -number))
            .map(Self)
    }
}

impl Word<i32> for Rating {
    fn word(&self) -> String {
        tiers::write(self.0)
    }
}

impl From<Rating> for String {
    fn from(rating: Rating) -> Self {
        tiers::write(rating.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Occupation,
    Culture,
    Religion,
    Species,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyword {
    pub name: String,
    pub kind: Origin,
    #[serde(default)]
    text: String,
    pub abilities: Vec<String>,
    #[serde(default)]
    pub flaws: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    pub name: String,
    #[serde(default)]
    text: String,
    /// Another ability, and its least rating.
    #[serde(default)]
    pub needs: Option<(String, Rating)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cap {
    Marginal,
    Minor,
    Major,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Framework {
    pub name: String,
    origin: String,
    limits: String,
    requirements: String,
    pub rating_cap: Option<Rating>,
    pub degree_cap: Option<Cap>,
    pub cost: Option<u8>,
    pub powers: Vec<Power>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Consciousness {
    Sapient,
    Animal,
    Subanimal,
}

/// A creature or a vehicle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Body {
    pub name: String,
    text: String,
    consciousness: Option<Consciousness>,
    statistics: String,
    pub abilities: Vec<(String, Rating)>,
    pub flaws: Vec<(String, Rating)>,
}

impl Body {
    fn rows(&self) -> Vec<Row> {
        let rated = |all: &[(String, Rating)]| {
            all.iter()
                .map(|(name, rating)| format!("{name} {}", tiers::write(rating.0)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mind = self.consciousness.map_or("", |mind| ["sapient", "animal", "sub-animal"][mind as usize]);
        described(
            &self.text,
            [
                ("Abilities", rated(&self.abilities)),
                ("Flaws", rated(&self.flaws)),
                ("Mind", mind.to_owned()),
                ("Figures", self.statistics.clone()),
            ],
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    keywords: Vec<Keyword>,
    #[serde(default)]
    frameworks: Vec<Framework>,
    #[serde(default)]
    creatures: Vec<Body>,
    #[serde(default)]
    vehicles: Vec<Body>,
}

pub fn keywords(game: &HeroQuest) -> impl Iterator<Item = &Keyword> {
    game.packs.iter().flat_map(|pack| &pack.keywords)
}

pub fn creatures(game: &HeroQuest) -> impl Iterator<Item = &Body> {
    game.packs.iter().flat_map(|pack| &pack.creatures)
}

pub fn vehicles(game: &HeroQuest) -> impl Iterator<Item = &Body> {
    game.packs.iter().flat_map(|pack| &pack.vehicles)
}

/// Whether some powers cost more than an ordinary ability.
pub fn has_dear_powers(game: &HeroQuest) -> bool {
    game.packs
        .iter()
        .flat_map(|pack| &pack.frameworks)
        .any(|framework| framework.cost.is_some_and(|cost| cost > 1))
}

pub fn power<'a>(game: &'a HeroQuest, ability: &str) -> Option<(&'a Framework, &'a Power)> {
    let mut frameworks = game.packs.iter().flat_map(|pack| &pack.frameworks);
    frameworks.find_map(|framework| {
        Some((framework, framework.powers.iter().find(|power| same_name(&power.name, ability))?))
    })
}

pub fn framework<'a>(game: &'a HeroQuest, ability: &str) -> Option<&'a Framework> {
    power(game, ability).map(|(framework, _)| framework)
}

fn described<const N: usize>(text: &str, parts: [(&str, String); N]) -> Vec<Row> {
    let parts = parts
        .into_iter()
        .filter(|(_, words)| !words.is_empty())
        .map(|(label, words)| Tone::Plain.item(label, words));
    (!text.is_empty()).then(|| Tone::Plain.row(text)).into_iter().chain(parts).collect()
}

pub fn summary(pack: &Pack) -> Vec<Row> {
    let parts = [
        ("Keywords", listed(pack.keywords.iter().map(|one| &one.name), "and")),
        ("Powers", listed(pack.frameworks.iter().map(|one| &one.name), "and")),
        ("Creatures", listed(pack.creatures.iter().map(|one| &one.name), "and")),
        ("Vehicles", listed(pack.vehicles.iter().map(|one| &one.name), "and")),
    ];
    described(&pack.summary, parts)
}

fn framework_rows(framework: &Framework) -> Vec<Row> {
    let parts = [
        ("Limits", framework.limits.clone()),
        ("Requires", framework.requirements.clone()),
        ("Highest rating", framework.rating_cap.map(String::from).unwrap_or_default()),
        ("Best victory", framework.degree_cap.map_or("", |cap| DEGREES[cap as usize]).to_owned()),
        ("Cost", framework.cost.map(|cost| format!("{cost} times the usual")).unwrap_or_default()),
    ];
    let needs = |power: &Power| {
        power
            .needs
            .as_ref()
            .map(|(name, rating)| format!(" Needs {name} {}.", tiers::write(rating.0)))
            .unwrap_or_default()
    };
    let powers = framework
        .powers
        .iter()
        .map(|power| Tone::Plain.item(&power.name, format!("{}{}", power.text, needs(power))));
    described(&framework.origin, parts).into_iter().chain(powers).collect()
}

fn entries(game: &HeroQuest) -> impl Iterator<Item = (&String, Vec<Row>)> {
    let keywords = keywords(game).map(|one| {
        (
            &one.name,
            described(&one.text, [("Abilities", one.abilities.join(", ")), ("Flaws", one.flaws.join(", "))]),
        )
    });
    let frameworks =
        game.packs.iter().flat_map(|pack| &pack.frameworks).map(|one| (&one.name, framework_rows(one)));
    keywords.chain(frameworks).chain(creatures(game).chain(vehicles(game)).map(|one| (&one.name, one.rows())))
}

fn lore_fields(state: &State, _: &Args) -> Vec<Field> {
    let choices = Choice::all(entries(&state.game).map(|(name, _)| name.clone()));
    let help = "Move through them to read. Choosing one puts its description in the log.";
    vec![Field::one(ENTRY, "Entry", choices, help).subject()]
}

fn read_out(turn: &mut Turn, args: &Args) -> Ruled {
    let name = args.text(ENTRY);
    let first =
        entries(&turn.game).find(|(known, _)| **known == name).and_then(|(_, rows)| rows.into_iter().next());
    turn.tell(&name);
    if let Some(Row::Text(spans)) = first {
        turn.quote(&crate::engine::view::plain(&spans));
    }
    Ok(())
}

/// A pack of the same name is replaced.
fn add(turn: &mut Turn, args: &Args) -> Ruled {
    let pack: Pack = document::parse_inline(&args.text(PACK)).map_err(Refusal::input)?;
    turn.tell(format!("The series takes up the genre pack {}", pack.name));
    turn.game.packs.retain(|known| !same_name(&known.name, &pack.name));
    turn.game.packs.push(pack);
    Ok(())
}
