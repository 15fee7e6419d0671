//! Assists made beforehand. Each waits for the one action that it was meant for, and that action uses it up.
//!
//! A failed assist waits too, because the action that it was meant for cannot be assisted in the nick of time.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::hero::Hero;
use super::{Destiny, Turn};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::limits::{PARTY, at_most};
use crate::engine::refusal::{Refusal, Ruled};

const USING: Arg<Vec<Id>> = Arg::new("using");
const ASSISTED: Arg<bool> = Arg::new("assisted");

/// An assist whose action is yet to come.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assist {
    pub id: Id,
    /// The id of the assisting action. A future setback that it earned has that id too.
    pub from: Id,
    pub helped: Id,
    /// The name of the hero who assisted.
    pub helper: String,
    /// The assisting action's goal, or else its name.
    pub goal: String,
    /// Whether it makes twos pass.
    pub worked: bool,
}

impl Assist {
    pub fn label(&self) -> String {
        let goal = if self.goal.is_empty() { String::new() } else { format!(": {}", self.goal) };
        format!("{}{goal}{}", self.helper, if self.worked { "" } else { " (failed)" })
    }
}

impl Destiny {
    /// The assists that wait for this hero, the oldest first.
    pub(super) fn assists_for(&self, hero: &Hero) -> Vec<Assist> {
        // The assist that a format-1 save keeps on the sheet has no id of its own, so it goes by the hero's.
        let saved = hero.helper.clone().map(|helper| Assist {
            id: hero.id,
            from: Id::NONE,
            helped: hero.id,
            helper,
            goal: String::new(),
            worked: true,
        });
        saved.into_iter().chain(self.assists.iter().filter(|one| one.helped == hero.id).cloned()).collect()
    }

    pub(super) fn remove_assist(&mut self, id: Id) {
        self.assists.retain(|one| one.id != id);
        if let Ok(hero) = self.hero_mut(id) {
            hero.helper = None;
        }
    }
}

pub fn check(game: &Destiny) -> Result<(), String> {
    at_most(game.assists.len(), PARTY, "waiting assists")?;
    let stray = game.assists.iter().find(|one| game.hero(one.helped).is_err());
    stray.map_or(Ok(()), |_| Err("an assist waits for a hero who does not exist".to_owned()))
}

/// Leaves the assisting `action` to wait for the `helped` hero, and tells the table.
pub fn give(turn: &mut Turn, action: &Action, helped: Id, worked: bool) {
    let goal = if action.goal().is_empty() { &action.name } else { action.goal() }.to_owned();
    let helper = turn.game.name(action.who).to_owned();
    let id = turn.new_id();
    turn.game.assists.push(Assist { id, from: action.id, helped, helper, goal, worked });
    let name = turn.game.name(helped);
    turn.tell(match worked {
        true => format!("Twos will pass for {name} in the assisted action"),
        false => {
            format!("That left {name} without help")
        }
    });
}

/// The assists that go together unless the guide chooses: the oldest that worked, with the failed tries before it.
fn next_in_line(mut waiting: Vec<Assist>) -> Vec<Assist> {
    if let Some(place) = waiting.iter().position(|one| one.worked) {
        waiting.truncate(place + 1);
    }
    waiting
}

/// The waiting assists that `args` apply to an action of `hero`.
pub fn chosen(game: &Destiny, hero: &Hero, args: &Args) -> Vec<Assist> {
    let waiting = game.assists_for(hero);
    match (args.get(ASSISTED), args.get(USING)) {
        (Some(false), _) | (None, None) => Vec::new(),
        (_, Some(ids)) => waiting.into_iter().filter(|one| ids.contains(&one.id)).collect(),
        (Some(true), None) => next_in_line(waiting),
    }
}

/// Whether `args` say that twos pass.
pub fn is_claimed(args: &Args) -> bool {
    args.flag(ASSISTED)
}

/// The fields that choose among the hero's waiting assists. Only an action that `is_expected` takes one unasked.
pub fn fields(game: &Destiny, hero: Option<&Hero>, args: &Args, is_expected: bool) -> [Field; 2] {
    let waiting = hero.map(|hero| game.assists_for(hero)).unwrap_or_default();
    let choices = waiting.iter().map(|one| Choice::new(one.id, one.label())).collect();
    let any_worked = waiting.iter().any(|one| one.worked);
    let failed = (is_expected && !any_worked).then(|| joined(waiting.iter().map(|one| one.id)));
    let (named, has_choice) = (args.get(USING), waiting.len() > usize::from(any_worked));
    let meant = match &named {
        Some(ids) => waiting.into_iter().filter(|one| ids.contains(&one.id)).collect(),
        None => next_in_line(waiting),
    };
    let help = meant.iter().find(|one| one.worked);
    [
        Field::many(USING, "Which assist", choices, "The waiting assists that were meant for this action.")
            .defaults(failed)
            .extra('w')
            .shown(has_choice)
            .topic("assisting"),
        Field::flag(
            ASSISTED,
            "Assisted",
            "Uses up an assist made beforehand. Turn it off to keep it waiting.",
        )
        .defaults(help.filter(|_| is_expected || named.is_some()).map(|_| "yes"))
        .gloss(help.map(|one| format!("by {}", one.label())).unwrap_or_default())
        .hotkey('a')
        .shown(help.is_some())
        .topic("assisting"),
    ]
}

/// Uses up the assists that `args` apply to an action of `who`.
pub fn use_up(turn: &mut Turn, who: Id, args: &Args) -> Ruled {
    let hero = turn.game.hero(who)?;
    let (name, used) = (hero.name.clone(), chosen(&turn.game, hero, args));
    let is_named = |one: &Assist| one.worked && args.list(USING).contains(&one.id);
    if !is_claimed(args) && turn.game.assists_for(hero).iter().any(is_named) {
        return Err(Refusal::input("An assist is named, but Assisted is turned off.").at(ASSISTED));
    }
    let is_helped = used.iter().any(|one| one.worked);
    turn.forbid(is_claimed(args) && !is_helped, format!("No successful assist is waiting for {name}."))?;
    used.iter().for_each(|one| turn.game.remove_assist(one.id));
    Ok(())
}
