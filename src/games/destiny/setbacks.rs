//! The four kinds of setback, and getting over them.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::clocks::{self, Purpose, Target};
use super::hero::Health;
use super::{Commands, Destiny, State, Turn, anyone};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind, joined};
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::Ruled;
use crate::engine::text::listed;

pub fn commands() -> Commands {
    let spring = Spec::new("spring", "Spring a future setback", "Brings an earlier setback into the story.");
    let rest = Spec::new("rest", "Rest", "Restores heroes who are out of danger to Strong.");
    let adjust = Spec::new("adjust", "Adjust a hero", "Sets health or destiny by hand.")
        .also("injury wound damage hurt health");
    vec![
        Command::new(spring.key('f').topic("setbacks"), spring_fields, spring_one)
            .offered(|state| !state.game.looming.is_empty()),
        Command::new(rest.key('R').topic("health"), rest_fields, recover).offered(anyone),
        Command::new(adjust.key('A').topic("health"), adjust_fields, set).offered(anyone),
    ]
}

/// The setbacks that need no clock on the table.
pub const KINDS: [&str; 4] = ["immediate", "future", "injury", clocks::UNSEEN];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setback {
    Immediate,
    Future,
    Injury,
    Clock(Target),
}

/// A future setback that the guide has yet to use.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Looming {
    /// That of the action that earned it.
    pub id: Id,
    pub text: String,
}

pub fn field(game: &Destiny) -> Field {
    let choices = [Choice::words(&KINDS[..3]), clocks::targets(game, Purpose::Setback)].concat();
    let help = "What each failing die costs. A setback clock is chosen by its name.";
    Field::new("setback", "Setback", Kind::One(choices), help).default(KINDS[0]).topic("setbacks")
}

impl Setback {
    pub fn read(args: &Args) -> Self {
        match args.text("setback").as_str() {
            "future" => Self::Future,
            "injury" => Self::Injury,
            _ => Target::read(args, "setback").map_or(Self::Immediate, Self::Clock),
        }
    }

    /// What so many `failing` dice would cost.
    pub fn threat(self, game: &Destiny, who: Id, failing: i32) -> String {
        match self {
            Self::Immediate => "a setback now".to_owned(),
            Self::Future => "a setback later".to_owned(),
            Self::Injury => {
                let health = game.hero(who).map_or(Health::Strong, |hero| hero.health);
                format!("falls to {}", health.moved(-failing).word())
            }
            Self::Clock(target) => format!("{} +{failing}", target.name(game, Purpose::Setback)),
        }
    }

    /// Befalls an action with fewer than two `passes`, and returns the ticks or levels that it took.
    pub fn strike(self, turn: &mut Turn, action: &Action, passes: usize) -> Ruled<i32> {
        let (failing, words) = (2 - passes as i32, &action.words[passes]);
        match self {
            Self::Immediate if words.is_empty() => turn.tell("A setback follows at once"),
            Self::Immediate => {}
            Self::Future => {
                let text = if words.is_empty() {
                    format!("Trouble from when {}", action.title(&turn.game))
                } else {
                    words.clone()
                };
                turn.game.looming.push(Looming { id: action.id, text });
                turn.tell("The setback will come in a later scene");
            }
            Self::Injury => {
                let hero = turn.game.hero_mut(action.who)?;
                let before = hero.health;
                hero.health = before.moved(-failing);
                let (news, lost) =
                    (format!("{} is {}", hero.name, hero.health.word()), before as i32 - hero.health as i32);
                turn.tell(news);
                return Ok(lost);
            }
            Self::Clock(target) => return Ok(target.mark(turn, Purpose::Setback, failing)),
        }
        Ok(0)
    }

    pub fn take_back(self, game: &mut Destiny, action: &Action, suffered: i32) -> Ruled {
        match self {
            Self::Immediate => {}
            Self::Future => game.looming.retain(|looming| looming.id != action.id),
            Self::Injury => {
                game.hero_mut(action.who).map(|hero| hero.health = hero.health.moved(suffered))?
            }
            Self::Clock(target) => _ = target.shift(game, Purpose::Setback, -suffered),
        }
        Ok(())
    }

    /// Tells of this setback's undoing, if it had struck `before`.
    pub fn relief(self, before: &Destiny, after: &Destiny, action: &Action) -> Option<String> {
        before.last.as_ref()?.throws().find(|throw| throw.action.id == action.id && throw.passes() < 2)?;
        let hero = after.hero(action.who).ok()?;
        Some(match self {
            Self::Injury => format!("{} is {} after all", hero.name, hero.health.word()),
            _ => format!("{}'s setback does not happen", hero.name),
        })
    }
}

fn spring_fields(state: &State, _: &Args) -> Vec<Field> {
    let looming = &state.game.looming;
    let choices = looming.iter().map(|one| Choice::new(one.id, &one.text)).collect();
    vec![
        Field::new("setback", "Setback", Kind::One(choices), "A future setback that is still waiting.")
            .subject()
            .defaults(looming.first().filter(|_| looming.len() == 1).map(|one| one.id)),
        Field::new("text", "Text", Kind::Text, "How it shows itself."),
    ]
}

fn spring_one(turn: &mut Turn, args: Args) -> Ruled {
    let id: Id = args.need("setback")?;
    let sprung: Vec<Looming> = turn.game.looming.extract_if(.., |one| one.id == id).collect();
    sprung.iter().for_each(|one| turn.herald(format!("An earlier setback strikes: {}", one.text)));
    turn.quote(&args.text("text"));
    turn.game.let_roll_stand();
    Ok(())
}

fn rest_fields(state: &State, _: &Args) -> Vec<Field> {
    let everyone = joined(state.game.party().map(|hero| hero.id));
    let who = state.game.who();
    vec![
        Field {
            kind: Kind::Many(who.kind.choices().to_vec()),
            help: "Who rests. By default, everyone.",
            ..who
        }
        .default(everyone),
    ]
}

fn recover(turn: &mut Turn, args: Args) -> Ruled {
    let who = args.ids("who");
    if who.is_empty() {
        return Err(crate::engine::refusal::Refusal::input("Name at least one hero to rest.").at("who"));
    }
    who.iter().try_for_each(|id| turn.game.hero_mut(*id).map(|hero| hero.health = Health::Strong))?;
    let names = listed(who.iter().map(|id| turn.game.name(*id)), "and");
    turn.tell(format!("After a rest, {names} {} Strong", if who.len() == 1 { "is" } else { "are" }));
    turn.game.let_roll_stand();
    Ok(())
}

fn adjust_fields(state: &State, args: &Args) -> Vec<Field> {
    let hero = state.game.named(args);
    let value = |health: Health| health.word().to_lowercase();
    let levels = Health::ALL.into_iter().rev().map(|health| Choice::new(value(health), health.word()));
    vec![
        state.game.who(),
        Field::new("health", "Health", Kind::One(levels.collect()), "The new level.")
            .defaults(hero.map(|hero| value(hero.health))),
        Field::new(
            "destiny",
            "Destiny",
            Kind::One(Choice::words(&["ready", "spent"])),
            "Whether it can be used.",
        )
        .defaults(hero.map(|hero| hero.destiny_word())),
    ]
}

fn set(turn: &mut Turn, args: Args) -> Ruled {
    let hero = turn.game.hero_mut(args.need("who")?)?;
    (hero.health, hero.destiny_spent) = (args.need("health")?, args.need::<String>("destiny")? == "spent");
    let news = format!("{} is {}, with destiny {}", hero.name, hero.health.word(), hero.destiny_word());
    turn.tell(news);
    turn.game.let_roll_stand();
    Ok(())
}
