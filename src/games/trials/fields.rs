//! Fields that several commands take, and the rules that go with them.

use serde::Deserialize;

use super::aptitude::Aptitude;
use super::questor::Questor;
use super::{State, Trials, Turn};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits;
use crate::engine::reading::Args;
use crate::engine::refusal::Ruled;
use crate::engine::text::{count, same_name};

pub fn anyone(state: &State) -> bool {
    state.game.party().next().is_some()
}

pub fn who(game: &Trials) -> Field {
    Field::new("who", "Who", Kind::One(game.cast()), "A questor, by name or number.").subject()
}

/// The questor that the field `who` names so far.
pub fn subject<'a>(game: &'a Trials, args: &Args) -> Option<&'a Questor> {
    game.questor(*args.ids("who").first()?).ok()
}

pub fn aptitudes(game: &Trials) -> Vec<Choice> {
    Aptitude::ALL.map(|aptitude| Choice::new(aptitude.key(), game.terms().aptitude(aptitude))).into()
}

pub fn aptitude(game: &Trials) -> Field {
    Field::new("aptitude", "Aptitude", Kind::One(aptitudes(game)), "One of the four.").subject()
}

pub fn number(key: &'static str, label: impl Into<String>, least: i32, help: &'static str) -> Field {
    Field::new(key, label, Kind::Number(least, limits::RATING), help)
}

pub fn text(label: &str, help: &'static str) -> Field {
    Field::new("text", label, Kind::Text, help)
}

/// The two ways in which a table gives its own dice.
pub fn dice() -> [Field; 2] {
    let faces = "The faces: 0 is ten, and / parts two pools. If empty, the program rolls.";
    let count = "How many dice beat the target, if the table counted them.";
    [
        Field::new("dice", "Dice", Kind::Dice(10), faces).rival("successes").topic("dice"),
        Field::new("successes", "Successes", Kind::Numbers(0, limits::POOL), count).extra('=').rival("dice"),
    ]
}

/// What the table rolled, if it did.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Thrown {
    pub dice: Option<Vec<Vec<u8>>>,
    pub successes: Option<Vec<i32>>,
}

impl Thrown {
    pub fn is_given(&self) -> bool {
        self.dice.is_some() || self.successes.is_some()
    }
}

/// Narrative points paid for a scene. A form suggests one; a script spends only what it says.
pub fn scene_price(game: &Trials, args: &Args) -> Field {
    let can_pay = subject(game, args).is_some_and(|questor| game.np(questor) > 0);
    let help = "Narrative points spent on setting the scene.";
    number("np", "NP spent", 0, help).hotkey('n').suggest(can_pay.then_some(1)).topic("points")
}

pub fn by() -> Field {
    Field::new("by", "Asked by", Kind::Name, "The player who wants this, if not the questor's own.")
        .extra('b')
}

/// Whether the player named in `by` is somebody other than the questor's owner.
pub fn is_stranger(game: &Trials, questor: &Questor, by: &str) -> bool {
    let owner = game.player(questor).map_or("", |player| &player.name);
    !by.is_empty() && ![owner, &questor.name].iter().any(|name| same_name(name, by))
}

pub fn pay_np(turn: &mut Turn, who: Id, price: i32) -> Ruled {
    let has = turn.game.player_mut(who)?.np;
    let reason = format!("{} has {}, not {price}.", turn.game.voice(who), points(has));
    turn.forbid(price > has, reason)?;
    turn.game.player_mut(who)?.np = (has - price).max(0);
    Ok(())
}

/// Takes the price of a scene, and says so if there was one.
pub fn pay_for_scene(turn: &mut Turn, who: Id, price: i32) -> Ruled {
    pay_np(turn, who, price)?;
    if price > 0 {
        turn.tell(format!("{} spends {}", turn.game.voice(who), points(price)));
    }
    Ok(())
}

pub fn pay_virtue(turn: &mut Turn, who: Id, price: i32) -> Ruled {
    let questor = turn.game.questor(who)?;
    let has = questor.virtue;
    let reason = format!("{} has {has} {}, not {price}.", questor.name, turn.game.terms().virtue);
    turn.forbid(price > has, reason)?;
    turn.game.questor_mut(who)?.virtue = (has - price).max(0);
    Ok(())
}

pub fn points(n: i32) -> String {
    count(n, "narrative point", "narrative points")
}
