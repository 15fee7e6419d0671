//! Declaring an action: who does what, what is at stake, and which faces will pass.

use serde::{Deserialize, Serialize};

use super::clocks::{self, Purpose, Target};
use super::fate::BEFOREHAND;
use super::fields::{self, WHO};
use super::health::Health;
use super::resolution::DICE;
use super::setbacks::{self, Setback};
use super::{Commands, Destiny, State, Turn, anyone, fate, resolution};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::prepared::GOAL;
use crate::engine::spec::Spec;
use crate::engine::text::{listed, percent};
use crate::engine::view::{Preview, Row, Tone};

const ACTION: Arg<String> = Arg::new("action");
const EXPERT: Arg<bool> = Arg::new("expert");
const ASSISTED: Arg<bool> = Arg::new("assisted");
pub const MIXED: Arg<String> = Arg::new("mixed");
pub const FAILURE: Arg<String> = Arg::new("failure");
const PROGRESS: Arg<Pick> = Arg::new("progress");
const HELPS: Arg<Id> = Arg::new("helps");
const LATER: Arg<bool> = Arg::new("later");
const PURSUING: Arg<bool> = Arg::new("pursuit");

pub const ACT: Spec =
    Spec::new("act", "Action", "Announces the stakes and the passing faces, then rolls two dice.")
        .hint('t', "action")
        .topic("actions");
pub const ASSIST: Spec =
    Spec::new("assist", "Assist in the nick of time", "Tries to make the last roll's two pass.")
        .hint('H', "assist")
        .topic("assisting");

pub fn commands() -> Commands {
    vec![
        Command::new(ACT, act_fields, act).preview(preview).offered(anyone),
        Command::new(ASSIST, assist_fields, assist)
            .preview(preview)
            .offered(|state| state.game.awaiting_help().is_some()),
    ]
}

/// Everything that is announced before the dice are rolled. Later changes to the hero's sheet do not affect it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub id: Id,
    pub who: Id,
    pub name: String,
    /// The guide's words for a failure, a mixed result and a success, indexed by the number of dice that pass.
    pub words: [String; 3],
    pub progress: Option<Target>,
    pub setback: Setback,
    /// The hero whose later action this one assists.
    pub helps: Option<Id>,
    /// Whether it is an attempt at the hero's pursuit, and so restores a spent destiny.
    pub pursuing: bool,
    preferred: bool,
    expert: bool,
    health: Health,
    /// Whether `health` lets threes pass, by the table's reading of the rules.
    healthy: bool,
    pub assisted: bool,
}

/// One face of a die, as it counts for an action.
struct Face {
    number: u8,
    passes: bool,
    /// Why it passes or fails, in a word or two.
    reason: &'static str,
}

/// The chance of each result, from 0 to 1.
pub struct Odds {
    pub success: f64,
    pub mixed: f64,
    pub failure: f64,
}

impl Odds {
    const CERTAIN: Self = Self { success: 1.0, mixed: 0.0, failure: 0.0 };
}

impl Action {
    /// The action that `args` declare. It has no id until it is committed.
    fn of(game: &Destiny, args: &Args) -> Ruled<Self> {
        let hero = game.hero(args.need(WHO)?)?;
        let name = args.need(ACTION)?;
        let weakest = if game.shaken_threes { Health::Shaken } else { Health::Fair };
        Ok(Self {
            id: Id::NONE,
            who: hero.id,
            preferred: hero.prefers(&name),
            name,
            words: [FAILURE, MIXED, GOAL].map(|arg| args.text(arg)),
            progress: Target::of(args, PROGRESS),
            setback: Setback::of(args),
            helps: args.get(HELPS),
            pursuing: args.flag(PURSUING) && hero.destiny_spent,
            expert: args.flag(EXPERT),
            health: hero.health,
            healthy: hero.health >= weakest,
            assisted: args.flag(ASSISTED),
        })
    }

    pub fn check(&self, game: &Destiny) -> Result<(), String> {
        let missing = [self.who].into_iter().chain(self.helps).find(|id| game.hero(*id).is_err());
        missing.map_or(Ok(()), |id| Err(format!("an action names the hero {id}, who does not exist")))
    }

    /// Each face from six down to two. A one never passes.
    fn faces(&self) -> [Face; 5] {
        let face = |number, passes, yes, no| Face { number, passes, reason: if passes { yes } else { no } };
        [
            Face { number: 6, passes: true, reason: "always" },
            face(5, self.preferred, "preferred", "not preferred"),
            face(4, self.expert, "expertise", "no expertise"),
            Face { number: 3, passes: self.healthy, reason: self.health.word() },
            face(2, self.assisted, "assisted", "unassisted"),
        ]
    }

    /// The faces that pass, lowest first.
    pub fn passing(&self) -> Vec<u8> {
        self.faces().into_iter().rev().filter(|face| face.passes).map(|face| face.number).collect()
    }

    pub fn odds(&self) -> Odds {
        let pass = self.passing().len() as f64 / 6.0;
        Odds { success: pass.powi(2), mixed: 2.0 * pass * (1.0 - pass), failure: (1.0 - pass).powi(2) }
    }

    pub fn title(&self, game: &Destiny) -> String {
        let helps = self.helps.map(|id| format!(", assisting {}", game.name(id))).unwrap_or_default();
        let goal =
            if self.words[2].is_empty() { String::new() } else { format!(" for “{}”", self.words[2]) };
        format!("{} uses {}{goal}{helps}", game.name(self.who), self.name)
    }

    /// What follows when `passes` of the dice pass.
    fn stake(&self, game: &Destiny, passes: usize) -> String {
        let mut parts: Vec<String> = Vec::new();
        match (self.words[passes].as_str(), passes) {
            ("", 0) => parts.push("goal missed".to_owned()),
            ("", _) if self.progress.is_some() || self.helps.is_some() => {}
            ("", _) => parts.push("goal met".to_owned()),
            (words, _) => parts.push(words.to_owned()),
        }
        if passes > 0 {
            parts.extend(
                self.progress.map(|target| format!("{} +{passes}", target.name(game, Purpose::Progress))),
            );
            parts.extend(self.helps.map(|id| format!("{}'s twos pass", game.name(id))));
        }
        parts.extend((passes < 2).then(|| self.setback.threat(game, self.who, 2 - passes as i32)));
        parts.join("; ")
    }

    pub fn preview(&self, game: &Destiny, args: &Args) -> Preview {
        let faces = self.faces().map(|Face { number, passes, reason }| match passes {
            true => Tone::Good.span(format!("{number}✓ {reason}")),
            false => Tone::Dim.span(format!("{number}✗ {reason}")),
        });
        let stakes = [(2, "Success"), (1, "Mixed"), (0, "Failure")]
            .map(|(passes, label)| Tone::Plain.item(label, self.stake(game, passes)));
        let destined = args.has(BEFOREHAND);
        let odds = if destined { Odds::CERTAIN } else { self.odds() };
        let faces_that_pass = listed(self.passing().iter().map(u8::to_string), "or");
        Preview {
            ask: match destined {
                true => "No roll: destiny decides".to_owned(),
                false => format!("Roll 2d6; each passes on {faces_that_pass}"),
            },
            odds: vec![Row::Text(vec![
                Tone::Good.span(format!("Success {}", percent(odds.success))),
                Tone::Plain.span(format!(" · mixed {} · ", percent(odds.mixed))),
                Tone::Bad.span(format!("failure {}", percent(odds.failure))),
            ])],
            ..Preview::of([Row::List(faces.into())].into_iter().chain(stakes).collect())
        }
    }
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    Some(Action::of(&state.game, args).ok()?.preview(&state.game, args))
}

/// The fields for the guide's words about each result.
pub fn words_fields() -> [Field; 3] {
    [
        Field::name(GOAL, "Goal", "What a complete success achieves.").extra('g'),
        Field::text(MIXED, "If mixed", "What a mixed result looks like.").extra('m'),
        Field::text(FAILURE, "If failed", "What a complete failure looks like.").extra('f'),
    ]
}

/// The fields that an action and an assist share. Those in `own` belong to only one of them, and go in the middle.
fn shared_fields(state: &State, args: &Args, who: Field, own: Vec<Field>) -> Vec<Field> {
    let game = &state.game;
    let hero = fields::chosen_hero(game, args);
    let actions = game.playbook.actions.iter().map(|(name, _)| {
        let star = if hero.is_some_and(|hero| hero.prefers(name)) { " ★" } else { "" };
        Choice::new(name.clone(), format!("{name}{star}"))
    });
    let helper = hero.and_then(|hero| hero.helper.as_ref());
    let first = vec![
        who,
        Field::one(ACTION, "Action", actions.collect(), "What best describes the task. ★ is preferred.")
            .subject()
            .gloss(game.playbook.covered_by(&args.text(ACTION)).unwrap_or_default()),
        Field::flag(EXPERT, "Expertise", "The task relies on the hero's expertise, so fours pass.")
            .gloss(hero.map_or("", |hero| &hero.expertise))
            .hotkey('e')
            .topic("faces"),
        Field::flag(ASSISTED, "Assisted", "Uses up help given beforehand. Turn it off to keep the help.")
            .defaults(helper.map(|_| "yes"))
            .gloss(helper.map(|name| format!("by {name}")).unwrap_or_default())
            .hotkey('a')
            .shown(helper.is_some())
            .topic("assisting"),
        setbacks::field(game).hotkey('s'),
    ];
    let last = vec![
        Field::flag(PURSUING, "Pursuit", "It works toward the hero's pursuit, and so restores destiny.")
            .extra('u')
            .shown(hero.is_some_and(|hero| hero.destiny_spent))
            .topic("pursuits"),
        fate::beforehand_field(hero),
        resolution::dice_field().shown(!args.has(BEFOREHAND) && !args.flag(LATER)),
    ];
    [first, words_fields().into(), own, last].concat()
}

/// The heroes in play, apart from the one who is `excepted`.
fn others(game: &Destiny, excepted: Option<Id>) -> Vec<Choice<Id>> {
    game.cast().into_iter().filter(|choice| Some(choice.value) != excepted).collect()
}

fn act_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let progress = clocks::targets(game, Purpose::Progress);
    let own = vec![
        Field::one(PROGRESS, "Progress", progress, "The clock that each passing die fills.")
            .extra('p')
            .topic("clocks"),
        Field::one(HELPS, "Assists", others(game, args.get(WHO)), "Whose later action this one assists.")
            .extra('h')
            .topic("assisting"),
        Field::flag(LATER, "Roll later", "Puts the dice off until the effect shows.").extra('l'),
    ];
    shared_fields(state, args, fields::who(game), own)
}

fn assist_fields(state: &State, args: &Args) -> Vec<Field> {
    let helpers = others(&state.game, state.game.awaiting_help());
    shared_fields(state, args, fields::who_among(helpers), Vec::new())
}

/// Checks the declared action against the rules, gives it an id, and uses up any help that it relies on.
fn commit(turn: &mut Turn, args: &Args) -> Ruled<Action> {
    let action = Action { id: turn.new_id(), ..Action::of(&turn.game, args)? };
    let hero = turn.game.hero_mut(action.who)?;
    let name = hero.name.clone();
    let helper = hero.helper.take_if(|_| action.assisted);
    turn.forbid(action.health == Health::Down, format!("{name} is Down, and cannot act."))?;
    turn.forbid(action.assisted && helper.is_none(), format!("Nobody has assisted {name}."))?;
    Ok(action)
}

fn act(turn: &mut Turn, args: &Args) -> Ruled {
    let action = commit(turn, args)?;
    if !args.flag(LATER) {
        turn.tell(action.title(&turn.game));
        return resolution::begin(turn, action, args);
    }
    if args.has(DICE) || args.has(BEFOREHAND) {
        return Err(
            Refusal::input("A put-off action gets its dice or destiny when it is resolved.").at(LATER)
        );
    }
    turn.tell(format!("{}. The dice wait until its effect shows", action.title(&turn.game)));
    turn.game.deferred.push(action);
    Ok(())
}

fn assist(turn: &mut Turn, args: &Args) -> Ruled {
    let nobody = "A late assist needs a roll just made that shows a two and has had no assist.";
    let helped = turn.game.awaiting_help().ok_or_else(|| Refusal::input(nobody))?;
    let action = commit(turn, args)?;
    turn.tell(format!(
        "{}, assisting {} in the nick of time",
        action.title(&turn.game),
        turn.game.name(helped)
    ));
    resolution::assist(turn, action, args)
}
