//! Declaring an action: who does what, what is at stake, and which faces will pass.

use serde::{Deserialize, Serialize};

use super::clocks::{self, Purpose, Target};
use super::hero::{Health, Hero};
use super::setbacks::{self, Setback};
use super::{Commands, Destiny, State, Turn, anyone, fate, resolution};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{listed, percent};
use crate::engine::view::{Preview, Row, Tone};

pub fn commands() -> Commands {
    let act = Spec::new("act", "Action", "Announces the stakes and the passing faces, then rolls two dice.");
    let assist = Spec::new("assist", "Assist in the nick of time", "Tries to make the last roll's two pass.");
    let preview = |state: &State, args: &Args| {
        Some(Action::declared(&state.game, args).ok()?.preview(&state.game, args))
    };
    vec![
        Command::new(act.hint('t', "action").topic("actions"), act_fields, declare)
            .preview(preview)
            .offered(anyone),
        Command::new(assist.hint('H', "assist").topic("assisting"), assist_fields, assist_late)
            .preview(preview)
            .offered(|state| state.game.awaiting_help().is_some()),
    ]
}

/// Everything announced before the dice, fixed from then on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub id: Id,
    pub who: Id,
    pub name: String,
    /// The guide's words for a failure, a mixed result and a success.
    pub words: [String; 3],
    pub progress: Option<Target>,
    pub setback: Setback,
    /// The hero whose later action this one assists.
    pub helps: Option<Id>,
    /// It is an attempt at the hero's pursuit, and so restores a spent destiny.
    pub pursuing: bool,
    preferred: bool,
    expert: bool,
    health: Health,
    healthy: bool,
    pub assisted: bool,
}

impl Action {
    fn declared(game: &Destiny, args: &Args) -> Ruled<Self> {
        let (hero, name): (&Hero, String) = (game.hero(args.need("who")?)?, args.need("action")?);
        let weakest = if game.shaken_threes { Health::Shaken } else { Health::Fair };
        Ok(Self {
            id: Id::NONE,
            who: hero.id,
            preferred: hero.prefers(&name),
            name,
            words: ["failure", "mixed", "goal"].map(|key| args.text(key)),
            progress: Target::read(args, "progress"),
            setback: Setback::read(args),
            helps: args.get("helps"),
            pursuing: args.has("pursuit") && hero.destiny_spent,
            expert: args.has("expert"),
            health: hero.health,
            healthy: hero.health >= weakest,
            assisted: args.has("assisted"),
        })
    }

    pub fn check(&self, game: &Destiny) -> Result<(), String> {
        let missing = [self.who].into_iter().chain(self.helps).find(|id| game.hero(*id).is_err());
        missing.map_or(Ok(()), |id| Err(format!("an action names the hero {id}, who does not exist")))
    }

    /// Each face from six down, whether it passes, and why.
    fn faces(&self) -> [(u8, bool, &'static str); 6] {
        let face = |face, passes, yes, no| (face, passes, if passes { yes } else { no });
        [
            (6, true, "always"),
            face(5, self.preferred, "preferred", "not preferred"),
            face(4, self.expert, "expertise", "no expertise"),
            (3, self.healthy, self.health.word()),
            face(2, self.assisted, "assisted", "unassisted"),
            (1, false, "never"),
        ]
    }

    pub fn passing(&self) -> Vec<u8> {
        self.faces().into_iter().rev().filter(|face| face.1).map(|face| face.0).collect()
    }

    /// The chance that none, one and both of the dice pass.
    pub fn odds(&self) -> [f64; 3] {
        let pass = self.passing().len() as f64 / 6.0;
        [(1.0 - pass).powi(2), 2.0 * pass * (1.0 - pass), pass.powi(2)]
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
        let faces = self.faces().into_iter().take(5).flat_map(|(face, passes, why)| {
            let (tone, sign) = if passes { (Tone::Good, '✓') } else { (Tone::Dim, '✗') };
            [tone.span(format!("{face}{sign}\u{a0}{}", why.replace(' ', "\u{a0}"))), Tone::Plain.span("  ")]
        });
        let stakes = [(2, "Success"), (1, "Mixed"), (0, "Failure")]
            .map(|(passes, label)| Tone::Plain.item(label, self.stake(game, passes)));
        let destined = args.has("destiny");
        let [failure, mixed, success] = if destined { [0.0, 0.0, 1.0] } else { self.odds() }.map(percent);
        let faces_that_pass = listed(self.passing().iter().map(u8::to_string), "or");
        Preview {
            ask: match destined {
                true => "No roll: destiny decides".to_owned(),
                false => format!("Roll 2d6; each passes on {faces_that_pass}"),
            },
            odds: vec![Row::Text(vec![
                Tone::Good.span(format!("Success {success}")),
                Tone::Plain.span(format!(" · mixed {mixed} · ")),
                Tone::Bad.span(format!("failure {failure}")),
            ])],
            ..Preview::of([Row::Text(faces.collect())].into_iter().chain(stakes).collect())
        }
    }
}

pub fn words_fields() -> [Field; 3] {
    [
        Field::new("goal", "Goal", Kind::Name, "What a complete success achieves.").extra('g'),
        Field::new("mixed", "If mixed", Kind::Text, "What a mixed result looks like.").extra('m'),
        Field::new("failure", "If failed", Kind::Text, "What a complete failure looks like.").extra('f'),
    ]
}

pub fn dice_field() -> Field {
    Field::new("dice", "Dice", Kind::Dice(6), "Both faces, or none for the program to roll.").topic("faces")
}

/// The fields that every action has, around those that only `own` ones have.
fn fields(state: &State, args: &Args, who: Field, own: Vec<Field>) -> Vec<Field> {
    let (game, hero) = (&state.game, state.game.named(args));
    let actions = game.playbook.actions.iter().map(|(name, _)| {
        Choice::new(
            name,
            if hero.is_some_and(|hero| hero.prefers(name)) { format!("{name} ★") } else { name.clone() },
        )
    });
    let helper = hero.and_then(|hero| hero.helper.as_ref());
    let first = vec![
        who,
        Field::new(
            "action",
            "Action",
            Kind::One(actions.collect()),
            "What best describes the task. ★ is preferred.",
        )
        .subject()
        .gloss(game.playbook.action(&args.text("action")).map_or("", |(_, text)| text)),
        Field::new(
            "expert",
            "Expertise",
            Kind::Flag,
            "The task relies on the hero's expertise, so fours pass.",
        )
        .gloss(hero.map_or("", |hero| &hero.expertise))
        .hotkey('e')
        .topic("faces"),
        Field::new(
            "assisted",
            "Assisted",
            Kind::Flag,
            "Uses up help given beforehand. Turn it off to keep the help.",
        )
        .defaults(helper.map(|_| "yes"))
        .gloss(helper.map(|name| format!("by {name}")).unwrap_or_default())
        .hotkey('a')
        .shown(helper.is_some())
        .topic("assisting"),
        setbacks::field(game).hotkey('s'),
    ];
    let last = vec![
        Field::new(
            "pursuit",
            "Pursuit",
            Kind::Flag,
            "It works toward the hero's pursuit, and so restores destiny.",
        )
        .extra('u')
        .shown(hero.is_some_and(|hero| hero.destiny_spent))
        .topic("pursuits"),
        fate::beforehand_field(hero),
        dice_field().shown(!args.has("destiny") && !args.has("later")),
    ];
    [first, words_fields().into(), own, last].concat()
}

fn others(game: &Destiny, but: Option<Id>) -> Vec<Choice> {
    let others = game.party().filter(|hero| Some(hero.id) != but);
    others.map(|hero| Choice::numbered(hero.id, &hero.name, hero.number)).collect()
}

fn act_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let progress = clocks::targets(game, Purpose::Progress);
    let own = vec![
        Field::new("progress", "Progress", Kind::One(progress), "The clock that each passing die fills.")
            .extra('p')
            .topic("clocks"),
        Field::new(
            "helps",
            "Assists",
            Kind::One(others(game, args.get("who"))),
            "Whose later action this one assists.",
        )
        .extra('h')
        .topic("assisting"),
        Field::new("later", "Roll later", Kind::Flag, "Puts the dice off until the effect shows.").extra('l'),
    ];
    fields(state, args, game.who(), own)
}

fn assist_fields(state: &State, args: &Args) -> Vec<Field> {
    let helpers = others(&state.game, state.game.awaiting_help());
    fields(state, args, Field { kind: Kind::One(helpers), ..state.game.who() }, Vec::new())
}

/// The action that `args` declare, once the rules allow it and its help is used up.
fn commit(turn: &mut Turn, args: &Args) -> Ruled<Action> {
    let action = Action { id: turn.new_id(), ..Action::declared(&turn.game, args)? };
    let hero = turn.game.hero_mut(action.who)?;
    let (name, helper) = (hero.name.clone(), hero.helper.take_if(|_| action.assisted));
    turn.forbid(action.health == Health::Down, format!("{name} is Down, and cannot act."))?;
    turn.forbid(action.assisted && helper.is_none(), format!("Nobody has assisted {name}."))?;
    Ok(action)
}

fn declare(turn: &mut Turn, args: Args) -> Ruled {
    let action = commit(turn, &args)?;
    if !args.has("later") {
        turn.tell(action.title(&turn.game));
        return resolution::begin(turn, action, &args);
    }
    if args.has("dice") || args.has("destiny") {
        return Err(
            Refusal::input("A put-off action gets its dice or destiny when it is resolved.").at("later")
        );
    }
    turn.tell(format!("{}. The dice wait until its effect shows", action.title(&turn.game)));
    turn.game.deferred.push(action);
    Ok(())
}

fn assist_late(turn: &mut Turn, args: Args) -> Ruled {
    let nobody = "A late assist needs a roll just made that shows a two and has had no assist.";
    let helped = turn.game.awaiting_help().ok_or_else(|| Refusal::input(nobody))?;
    let action = commit(turn, &args)?;
    turn.tell(format!(
        "{}, assisting {} in the nick of time",
        action.title(&turn.game),
        turn.game.name(helped)
    ));
    resolution::assist(turn, action, &args)
}
