//! Declaring an action: who does what, what is at stake, and which faces will pass.

use serde::{Deserialize, Serialize};

use super::clocks::{self, Purpose, Target};
use super::fate::BEFOREHAND;
use super::fields::{self, WHO};
use super::health::Health;
use super::hero::Hero;
use super::resolution::DICE;
use super::setbacks::{self, ALSO, HURTS, Setback};
use super::{Commands, Destiny, State, Turn, anyone, assisting, fate, pursuits, resolution, stakes};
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
use crate::engine::view::Preview;

pub const ACTION: Arg<String> = Arg::new("action");
pub const EXPERT: Arg<bool> = Arg::new("expert");
pub const MIXED: Arg<String> = Arg::new("mixed");
pub const FAILURE: Arg<String> = Arg::new("failure");
const PROGRESS: Arg<Pick> = Arg::new("progress");
pub const HELPS: Arg<Id> = Arg::new("helps");
pub const LATER: Arg<bool> = Arg::new("later");
pub const PURSUING: Arg<bool> = Arg::new("pursuit");

pub const ACT: Spec =
    Spec::new("act", "Action", "Announces the stakes and the passing faces, then rolls two dice.")
        .hint('t', "action")
        .topic("actions")
        .with_stakes();
pub const ASSIST: Spec =
    Spec::new("assist", "Assist in the nick of time", "Tries to make the last roll's two pass.")
        .hint('+', "assist")
        .topic("assisting")
        .with_stakes();

pub fn commands() -> Commands {
    vec![
        Command::new(ACT, act_fields, act).preview(preview).offered(anyone),
        Command::new(ASSIST, assist_fields, assist)
            .preview(assist_preview)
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
    /// Whether an assist was tried beforehand and failed, which rules out one in the nick of time.
    #[serde(default)]
    pub let_down: bool,
    /// A second setback, which strikes together with the first.
    #[serde(default)]
    pub also: Option<Setback>,
    /// The hero on whom an injury falls, if it is not the one who rolls.
    #[serde(default)]
    pub hurts: Option<Id>,
}

/// One face of a die, as it counts for an action.
pub struct Face {
    pub number: u8,
    pub passes: bool,
    /// Why it passes or fails, in a word or two.
    pub reason: &'static str,
}

/// The chance of each result, from 0 to 1.
pub struct Odds {
    pub success: f64,
    pub mixed: f64,
    pub failure: f64,
}

impl Odds {
    pub const CERTAIN: Self = Self { success: 1.0, mixed: 0.0, failure: 0.0 };
}

impl Action {
    /// The action that `args` declare. It has no id until it is committed.
    fn of(game: &Destiny, args: &Args) -> Ruled<Self> {
        let hero = game.hero(args.need(WHO)?)?;
        let name = args.need(ACTION)?;
        let weakest = if game.shaken_threes { Health::Shaken } else { Health::Fair };
        let action = Self {
            id: Id::NONE,
            who: hero.id,
            preferred: hero.prefers(&name),
            name,
            words: [FAILURE, MIXED, GOAL].map(|arg| args.text(arg)),
            progress: Target::of(args, PROGRESS),
            setback: Setback::first(args),
            also: Setback::of(args, ALSO),
            hurts: args.get(HURTS).filter(|id| *id != hero.id),
            helps: args.get(HELPS),
            pursuing: args.flag(PURSUING) && hero.destiny_spent,
            expert: args.flag(EXPERT),
            health: hero.health,
            healthy: hero.health >= weakest,
            assisted: false,
            let_down: false,
        };
        Ok(action.with_assists(game, hero, args))
    }

    /// The same action, with the waiting assists that `args` apply to it.
    pub fn with_assists(self, game: &Destiny, hero: &Hero, args: &Args) -> Self {
        let assisted = self.assisted || assisting::is_claimed(args);
        let is_tried = self.let_down || !assisting::chosen(game, hero, args).is_empty();
        Self { assisted, let_down: is_tried && !assisted, ..self }
    }

    pub fn goal(&self) -> &str {
        &self.words[2]
    }

    /// Each setback, with the hero on whom it would fall. Of two injuries, the second falls on the one who rolls.
    pub fn setbacks(&self) -> impl Iterator<Item = (Setback, Id)> + use<> {
        let victim = |is_injury: bool| self.hurts.filter(|_| is_injury).unwrap_or(self.who);
        let first = (self.setback, victim(self.setback == Setback::Injury));
        let second = self.also.map(|also| (also, victim(also == Setback::Injury && also != self.setback)));
        std::iter::once(first).chain(second)
    }

    pub fn check(&self, game: &Destiny) -> Result<(), String> {
        let missing =
            [self.who].into_iter().chain(self.helps).chain(self.hurts).find(|id| game.hero(*id).is_err());
        missing.map_or(Ok(()), |_| Err("an action names a hero who does not exist".to_owned()))
    }

    /// Each face from six down to two. A one never passes.
    pub fn faces(&self) -> [Face; 5] {
        let face = |number, passes, yes, no| Face { number, passes, reason: if passes { yes } else { no } };
        [
            Face { number: 6, passes: true, reason: "always" },
            face(5, self.preferred, "preferred", "not preferred"),
            face(4, self.expert, "expertise", "no expertise"),
            Face { number: 3, passes: self.healthy, reason: self.health.word() },
            face(2, self.assisted, "assisted", if self.let_down { "assist failed" } else { "unassisted" }),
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

    /// Who did what, as the start of a sentence.
    pub fn title(&self, game: &Destiny) -> String {
        self.told_with("used", game)
    }

    pub fn told_with(&self, verb: &str, game: &Destiny) -> String {
        let helps = self.helps.map(|id| format!(", assisting {}", game.name(id))).unwrap_or_default();
        let goal = if self.goal().is_empty() { String::new() } else { format!(" for “{}”", self.goal()) };
        format!("{} {verb} {}{goal}{helps}", game.name(self.who), self.name)
    }
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    Some(stakes::preview(&state.game, &Action::of(&state.game, args).ok()?, args))
}

fn assist_preview(state: &State, args: &Args) -> Option<Preview> {
    let game = state.game.before_roll();
    let action = Action { helps: state.game.awaiting_help(), ..Action::of(&game, args).ok()? };
    Some(stakes::preview(&game, &action, args))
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
/// Waiting assists are taken unasked only by an action that `is_expected`.
fn shared_fields(game: &Destiny, args: &Args, who: Field, own: Vec<Field>, is_expected: bool) -> Vec<Field> {
    let hero = fields::chosen_hero(game, args);
    let actions = game.playbook.actions.iter().map(|(name, _)| {
        let star = if hero.is_some_and(|hero| hero.prefers(name)) { " ◆" } else { "" };
        Choice::new(name.clone(), format!("{name}{star}"))
    });
    let first = vec![
        who,
        Field::one(ACTION, "Action", actions.collect(), "What best describes the task. ◆ is preferred.")
            .subject()
            .gloss(game.playbook.covered_by(&args.text(ACTION)).unwrap_or_default()),
        Field::flag(EXPERT, "Expertise", "The task relies on the hero's expertise, so fours pass.")
            .gloss(hero.map_or("", |hero| &hero.expertise))
            .hotkey('e')
            .topic("faces"),
    ];
    let assists = assisting::fields(game, hero, args, is_expected);
    let setbacks = setbacks::fields(game, args, clocks::targets(game, Purpose::Setback));
    let last = vec![
        Field::flag(PURSUING, "Pursuit", "It works toward the hero's pursuit, and so restores destiny.")
            .extra('u')
            .shown(hero.is_some_and(|hero| hero.destiny_spent && !hero.pursuit.is_empty()))
            .topic("pursuits"),
        fate::beforehand_field(hero),
        resolution::dice_field().shown(!args.has(BEFOREHAND) && !args.flag(LATER)),
    ];
    [first, assists.into(), setbacks.into(), words_fields().into(), own, last].concat()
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
    shared_fields(game, args, fields::who(game), own, true)
}

fn assist_fields(state: &State, args: &Args) -> Vec<Field> {
    let helpers = others(&state.game, state.game.awaiting_help());
    shared_fields(&state.game.before_roll(), args, fields::who_among(helpers), Vec::new(), false)
}

/// Checks the declared action against the rules, gives it an id, and uses up the assists that were meant for it.
fn commit(turn: &mut Turn, action: Action, args: &Args) -> Ruled<Action> {
    let hero = turn.game.hero(action.who)?;
    let (name, is_aimless) = (hero.name.clone(), hero.pursuit.is_empty());
    setbacks::check_declared(args, action.hurts.is_some())?;
    turn.forbid(action.health == Health::Down, format!("{name} cannot act while Down."))?;
    turn.forbid(args.flag(PURSUING) && is_aimless, pursuits::lacking(&name))?;
    assisting::use_up(turn, action.who, args)?;
    Ok(Action { id: turn.new_id(), ..action })
}

fn act(turn: &mut Turn, args: &Args) -> Ruled {
    let declared = Action::of(&turn.game, args)?;
    let action = commit(turn, declared, args)?;
    if !args.flag(LATER) {
        turn.tell(action.title(&turn.game));
        return resolution::begin(turn, action, args);
    }
    if args.has(DICE) || args.has(BEFOREHAND) {
        return Err(
            Refusal::input("A put-off action gets its dice or destiny when it is resolved.").at(LATER)
        );
    }
    turn.tell(format!("{}. The dice will wait until its effect shows", action.title(&turn.game)));
    turn.game.deferred.push(action);
    turn.game.let_roll_stand();
    Ok(())
}

fn assist(turn: &mut Turn, args: &Args) -> Ruled {
    let nobody = match turn.game.open_roll().is_some_and(|last| last.main.action.let_down) {
        true => "An assist was tried before that roll and failed, so there is no second try.",
        false => "A late assist needs a roll just made that shows a two and has had no assist.",
    };
    let helped = turn.game.awaiting_help().ok_or_else(|| Refusal::input(nobody))?;
    // The helper steps in before the roll is read, and so before any injury that it would bring.
    let declared = Action::of(&turn.game.before_roll(), args)?;
    let action = commit(turn, declared, args)?;
    turn.tell(format!(
        "{}, assisting {} in the nick of time",
        action.title(&turn.game),
        turn.game.name(helped)
    ));
    resolution::assist(turn, action, args)
}
