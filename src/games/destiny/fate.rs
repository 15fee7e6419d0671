//! Destiny: what justifies it, what it can do, and how it is spent and restored.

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
const BECAUSE: Arg<String> = Arg::new("because");
const BENEFIT: Arg<Benefit> = Arg::new("use");
const BENEFICIARY: Arg<Id> = Arg::new("for");

pub const INVOKE: Spec =
    Spec::new("destiny", "Use destiny", "Makes the last roll a success, declares a fact or restores a hero.")
        .hint('d', "destiny")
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
enum Benefit {
    Success,
    Fact,
    Heal,
}

impl Choosable for Benefit {}

impl Benefit {
    const ALL: [Self; 3] = [Self::Success, Self::Fact, Self::Heal];

    fn of(args: &Args) -> Self {
        args.get(BENEFIT).unwrap_or(Self::Heal)
    }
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

pub fn spend(turn: &mut Turn, who: Id, reason: &str) -> Ruled {
    let hero = turn.game.hero_mut(who)?;
    let name = hero.name.clone();
    let was_spent = std::mem::replace(&mut hero.destiny_spent, true);
    let cited = reasons(hero).into_iter().find(|choice| choice.value == reason).map(|choice| choice.label);
    turn.forbid(was_spent, format!("{name}'s destiny is spent until they work toward their pursuit."))?;
    turn.tell(format!("{name} calls on destiny: “{}”", cited.unwrap_or_default()));
    Ok(())
}

pub fn recover(turn: &mut Turn, who: Id) -> Ruled {
    if std::mem::take(&mut turn.game.hero_mut(who)?.destiny_spent) {
        turn.tell(format!("{}'s destiny is ready again", turn.game.name(who)));
    }
    Ok(())
}

/// The heroes whose latest roll destiny could still improve.
fn unlucky(game: &Destiny) -> Vec<Id> {
    let throws = game.open_roll().into_iter().flat_map(|last| last.throws());
    throws.filter(|throw| throw.passes() < 2).map(|throw| throw.action.who).collect()
}

/// The defaults prefer mending a roll to healing, and healing to declaring a fact.
fn invoke_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let hero = fields::chosen_hero(game, args);
    let own = hero.map(|hero| hero.id);
    let unlucky = unlucky(game);
    let roller = own.filter(|id| unlucky.contains(id)).or(unlucky.first().copied());
    let ailing = game.party().filter(|other| other.health < Health::Strong);
    let weakest = ailing.min_by_key(|other| (other.health, Some(other.id) != own)).map(|other| other.id);
    let usual = match (roller, weakest) {
        (Some(_), _) => Benefit::Success,
        (None, Some(_)) => Benefit::Heal,
        (None, None) => Benefit::Fact,
    };
    let benefit = Benefit::of(args);
    let benefit_help = "A complete success on the last roll, a fact, or health restored to Strong.";
    let text_label = if benefit == Benefit::Fact { "Fact" } else { "How" };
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
            .default(usual.pick())
            .pinned()
            .hotkey('u'),
        Field::one(BENEFICIARY, "For", game.cast(), "Whose roll succeeds, or who is restored.")
            .defaults(if benefit == Benefit::Success { roller } else { weakest.or(own) })
            .shown(benefit != Benefit::Fact)
            .hotkey('f'),
        Field::text(TEXT, text_label, "The fact, or how the reason bears on the moment."),
    ]
}

fn invoke(turn: &mut Turn, args: &Args) -> Ruled {
    let who = args.need(WHO)?;
    let benefit = Benefit::of(args);
    let name = turn.game.name(who).to_owned();
    let own_roll = turn.game.open_roll().and_then(|last| last.throws().find(|throw| throw.action.who == who));
    let just_restored = benefit == Benefit::Success && own_roll.is_some_and(|throw| throw.action.pursuing);
    // A hero who is Down may heal themselves, or undo the very roll that brought them Down.
    let recovers = benefit != Benefit::Fact && args.get(BENEFICIARY) == Some(who);
    let helpless = turn.game.hero(who)?.health == Health::Down && !recovers;
    spend(turn, who, &args.text(BECAUSE))?;
    turn.forbid(helpless, format!("{name} is Down, and can use destiny only to recover."))?;
    turn.forbid(just_restored, format!("This roll restored {name}'s destiny, which is for later ones."))?;
    match benefit {
        Benefit::Success => succeed(turn, args),
        Benefit::Fact => declare_fact(turn, args),
        Benefit::Heal => heal(turn, args),
    }
}

fn succeed(turn: &mut Turn, args: &Args) -> Ruled {
    let Some(roller) = args.get(BENEFICIARY).filter(|id| unlucky(&turn.game).contains(id)) else {
        return Err(Refusal::input("That hero has no roll just made that destiny could improve.").at(BENEFIT));
    };
    resolution::destine(turn, roller)?;
    turn.quote(&args.text(TEXT));
    Ok(())
}

fn declare_fact(turn: &mut Turn, args: &Args) -> Ruled {
    let fact = args.get(TEXT).ok_or_else(|| Refusal::input("Say what the fact is.").at(TEXT))?;
    turn.announce(format!("It is a fact: {fact}"));
    Ok(())
}

fn heal(turn: &mut Turn, args: &Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need(BENEFICIARY)?)?;
    let name = hero.name.clone();
    let before = std::mem::replace(&mut hero.health, Health::Strong);
    turn.forbid(before == Health::Strong, format!("{name} is already Strong."))?;
    turn.tell(format!("{name} is Strong"));
    turn.game.let_roll_stand();
    turn.quote(&args.text(TEXT));
    Ok(())
}
