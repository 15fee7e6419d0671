//! Destiny: what justifies it, what it can do, and how it is spent and restored.

use crate::engine::highlights::Weight;
use crate::engine::text::sentence;
use serde::{Deserialize, Serialize};

use super::fields::{self, TEXT, WHO};
use super::health::Health;
use super::hero::Hero;
use super::{Commands, Destiny, State, Turn, anyone, resolution};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;

/// One of the hero's [`reasons`], given with an action so that it succeeds without a roll.
pub const BEFOREHAND: Arg<String> = Arg::new("destiny");
pub const BECAUSE: Arg<String> = Arg::new("because");
pub const BENEFIT: Arg<Benefit> = Arg::new("use");
pub const BENEFICIARY: Arg<Id> = Arg::new("for");

pub const INVOKE: Spec =
    Spec::new("destiny", "Use destiny", "Makes the last roll a success, declares a fact or restores a hero.")
        .hint('s', "destiny")
        .topic("destiny");

pub fn commands() -> Commands {
    vec![Command::new(INVOKE, invoke_fields, invoke).offered(anyone)]
}

/// Whether a hero's destiny can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Readiness {
    Ready,
    Spent,
}

impl Choosable for Readiness {}

impl Readiness {
    pub const ALL: [Self; 2] = [Self::Ready, Self::Spent];

    pub fn word(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Spent => "spent",
        }
    }
}

/// What a hero spends destiny on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Benefit {
    Success,
    Fact,
    Heal,
}

impl Choosable for Benefit {}

impl Benefit {
    const ALL: [Self; 3] = [Self::Success, Self::Fact, Self::Heal];
}

/// What can justify destiny, numbered as on the sheet: the pursuit is 1, and history follows.
pub fn reasons(hero: &Hero) -> Vec<Choice<String>> {
    let numbered =
        std::iter::once(&hero.pursuit).chain(hero.history()).zip(1..).filter(|(text, _)| !text.is_empty());
    let word = |number: u32| if number == 1 { "pursuit".to_owned() } else { number.to_string() };
    numbered.map(|(text, number)| Choice::numbered(word(number), text, number)).collect()
}

fn reason_field(arg: Arg<String>, label: &'static str, hero: Option<&Hero>, help: &'static str) -> Field {
    Field::one(arg, label, hero.map(reasons).unwrap_or_default(), help).topic("destiny")
}

pub fn beforehand_field(hero: Option<&Hero>) -> Field {
    reason_field(BEFOREHAND, "Destiny", hero, "Succeeds without a roll, by this pursuit or history.")
        .extra('d')
        .shown(hero.is_some_and(|hero| !hero.destiny_spent))
}

/// Whether the reason with this `number` is history that counts only once the evening has ended.
pub fn is_unripe(hero: &Hero, number: Option<u32>) -> bool {
    let last_ripe = 1 + hero.history().count().saturating_sub(hero.unripe);
    number.is_some_and(|number| number as usize > last_ripe)
}

pub fn helpless(name: &str) -> String {
    format!("While Down, {name} can use destiny only to recover.")
}

pub fn spend(turn: &mut Turn, who: Id, reason: &str) -> Ruled {
    let hero = turn.game.hero_mut(who)?;
    let name = hero.name.clone();
    let was_spent = std::mem::replace(&mut hero.destiny_spent, true);
    let cited = reasons(hero).into_iter().find(|choice| choice.value == reason);
    let is_early = cited.as_ref().is_some_and(|choice| is_unripe(hero, choice.number));
    turn.forbid(was_spent, format!("{name} cannot use destiny again before working toward a pursuit."))?;
    turn.forbid(is_early, "History from this evening justifies destiny only once the evening has ended.")?;
    // Only an attempt that is made after this can restore it.
    turn.game
        .deferred
        .iter_mut()
        .filter(|action| action.who == who)
        .for_each(|action| action.pursuing = false);
    turn.tell(format!(
        "{name} called on destiny: “{}”",
        cited.map(|choice| choice.label).unwrap_or_default()
    ));
    Ok(())
}

pub fn recover(turn: &mut Turn, who: Id) -> Ruled {
    if std::mem::take(&mut turn.game.hero_mut(who)?.destiny_spent) {
        turn.tell(format!("{} regained destiny", turn.game.name(who)));
    }
    Ok(())
}

/// The heroes whose latest roll destiny could still improve.
fn unlucky(game: &Destiny) -> Vec<Id> {
    let throws = game.open_roll().into_iter().flat_map(|last| last.throws());
    throws.filter(|throw| throw.passes() < 2).map(|throw| throw.action.who).collect()
}

/// The use goes without saying when the hero's own roll can still be turned, or when nobody has acted yet. At any other
/// time the guide may have in mind a roll that now stands, and is asked.
fn invoke_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let hero = fields::chosen_hero(game, args);
    let own = hero.map(|hero| hero.id);
    let unlucky = unlucky(game);
    let roller = own.filter(|id| unlucky.contains(id)).or(unlucky.first().copied());
    let ailing = game.party().filter(|other| other.health < Health::Strong);
    let weakest = ailing.min_by_key(|other| (other.health, Some(other.id) != own)).map(|other| other.id);
    let has_own_roll = roller.is_some() && roller == own;
    let usual = match weakest {
        _ if has_own_roll => Some(Benefit::Success),
        _ if game.last.is_some() || !game.deferred.is_empty() => None,
        Some(_) => Some(Benefit::Heal),
        None => Some(Benefit::Fact),
    };
    let benefit = args.get(BENEFIT);
    let beneficiary = Field::one(BENEFICIARY, "For", game.cast(), "Whose roll succeeds, or who is restored.");
    let beneficiary = match benefit {
        Some(Benefit::Success) if has_own_roll => beneficiary.defaults(own),
        Some(Benefit::Success) => beneficiary.suggest(roller).required(roller.is_some()),
        Some(Benefit::Heal) => beneficiary.defaults(weakest.or(own)),
        Some(Benefit::Fact) | None => beneficiary.shown(false),
    };
    let benefit_help = "A complete success on the last roll, a fact, or health restored to Strong.";
    let text_label = if benefit == Some(Benefit::Fact) { "Fact" } else { "How" };
    vec![
        fields::who(game)
            .suggest(unlucky.first().filter(|id| game.hero(**id).is_ok_and(|hero| !hero.destiny_spent))),
        reason_field(
            BECAUSE,
            "Because",
            hero,
            "The pursuit, or an event in the hero's history. Edit the sheet to add them.",
        )
        .subject(),
        Field::one(BENEFIT, "Use", Choice::all(Benefit::ALL), benefit_help)
            .defaults(usual.map(|usual| usual.pick()))
            .gloss(if game.last.is_some() && roller.is_none() {
                "choose one: the last roll stands"
            } else {
                ""
            })
            .required(true)
            .pinned()
            .hotkey('u'),
        beneficiary.hotkey('f'),
        Field::text(TEXT, text_label, "The fact, or how the reason bears on the moment."),
    ]
}

fn invoke(turn: &mut Turn, args: &Args) -> Ruled {
    let who = args.need(WHO)?;
    let benefit = args.need(BENEFIT)?;
    let name = turn.game.name(who).to_owned();
    let own_roll = turn.game.open_roll().and_then(|last| last.throws().find(|throw| throw.action.who == who));
    let just_restored = benefit == Benefit::Success && own_roll.is_some_and(|throw| throw.action.pursuing);
    // A hero who is Down may heal themselves, or turn the very roll that brought them Down.
    let is_down = |game: &Destiny| game.hero(who).is_ok_and(|hero| hero.health == Health::Down);
    let is_helpless = match benefit {
        Benefit::Success => is_down(&turn.game.before_roll()),
        Benefit::Heal => is_down(&turn.game) && args.get(BENEFICIARY) != Some(who),
        Benefit::Fact => is_down(&turn.game),
    };
    if benefit == Benefit::Fact && args.has(BENEFICIARY) {
        return Err(Refusal::input("A fact is not for any one hero.").at(BENEFICIARY));
    }
    spend(turn, who, &args.text(BECAUSE))?;
    turn.forbid(is_helpless, helpless(&name))?;
    turn.forbid(
        just_restored,
        format!("This roll restored destiny to {name}, who must keep it for a later one."),
    )?;
    match benefit {
        Benefit::Success => succeed(turn, args),
        Benefit::Fact => declare_fact(turn, args),
        Benefit::Heal => heal(turn, args),
    }
}

fn succeed(turn: &mut Turn, args: &Args) -> Ruled {
    let Some(roller) = args.get(BENEFICIARY).filter(|id| unlucky(&turn.game).contains(id)) else {
        return Err(Refusal::input(
            "Destiny can turn only a roll just made that fell short, and that hero has none.",
        )
        .at(BENEFIT));
    };
    resolution::destine(turn, roller)?;
    turn.quote(&args.text(TEXT));
    Ok(())
}

fn declare_fact(turn: &mut Turn, args: &Args) -> Ruled {
    let fact = args.get(TEXT).ok_or_else(|| Refusal::input("Say what the fact is.").at(TEXT))?;
    turn.tell("This is now a fact");
    turn.quote(&sentence(&fact));
    turn.remember(Weight::Notable, format!("This is now a fact: {fact}"));
    Ok(())
}

fn heal(turn: &mut Turn, args: &Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need(BENEFICIARY)?)?;
    let name = hero.name.clone();
    let before = std::mem::replace(&mut hero.health, Health::Strong);
    turn.forbid(before == Health::Strong, format!("{name} cannot be better than Strong."))?;
    turn.tell(format!("{name} recovered to Strong"));
    turn.game.let_roll_stand();
    turn.quote(&args.text(TEXT));
    Ok(())
}
