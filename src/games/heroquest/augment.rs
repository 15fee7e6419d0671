//! Dramatic and plot augments. Incremental ones need no roll, and are part of a stance.

use super::attempt::{Attempt, Purpose, rolled};
use super::character::{self, Character};
use super::dice::{Degree, by_degree};
use super::fields::{self, BONUS, HEROES, TEXT, TO, WHO};
use super::hero::{Boon, Source};
use super::modifiers::Occasion;
use super::opposition::{self, Usual};
use super::tiers::TIER;
use super::{Commands, HeroQuest, State, Turn, long, simple};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{listed, signed};

pub const AUGMENT: Spec =
    Spec::new("augment", "Dramatic augment", "Rolls for a bonus to a hero's next contest.");

pub fn commands() -> Commands {
    let plot =
        Spec::new("plot", "Plot augment", "Gives heroes a bonus, earned in the story, for one situation.");
    vec![
        rolled!(AUGMENT.hint('*', "augment").topic("augments"), augment_fields, plan)
            .offered(|state| fields::anyone(state) && !state.game.options.incremental),
        Command::new(plot.topic("augments"), plot_fields, give).offered(fields::anyone),
    ]
}

fn augment_fields(state: &State, args: &Args) -> Vec<Field> {
    let mut fields = Vec::from(simple::actor_fields(state, args));
    let to = Field::one(TO, "For", character::rollers(&state.game), "Whose next contest it helps.");
    fields.push(to.defaults(args.get(WHO)).hotkey('t'));
    fields.extend(simple::modifier_fields(state, args, Occasion::Augmenting));
    fields.extend(opposition::resistance_fields(state, args, Some(Usual::STANDARD)));
    fields.push(fields::dice());
    fields
}

/// Why nobody may try a dramatic augment for this character.
pub fn bar(game: &HeroQuest, to: &Character) -> Option<String> {
    let has_one = to.sheet.boons.iter().any(|boon| boon.source == Source::Augment && to.bears(&boon.on));
    match game.options.incremental {
        true => Some("This series uses incremental augments.".to_owned()),
        false => has_one
            .then(|| format!("The one try at an augment for {} has been made, for this contest.", to.name())),
    }
}

fn deed(by: Option<Id>, to: &Character) -> String {
    if by == Some(to.id()) {
        "tries for an augment".to_owned()
    } else {
        format!("tries to augment {}", to.name())
    }
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, to) = (&state.game, Character::need(state, args, TO)?);
    let own = long::when_free(game, simple::actor(state, args, Occasion::Augmenting)?);
    let (deed, bar) = (deed(own.side.actor(), &to), bar(game, &to));
    let attempt =
        Attempt::new(deed, Purpose::Augment { to: to.id() }, own, opposition::resistance(game, args)?);
    Ok(attempt.object(bar.is_some(), bar.unwrap_or_default()))
}

pub fn bonus(degree: Degree) -> i32 {
    by_degree(degree, if degree > 0 { [3, 6, 9, TIER] } else { [0, 0, 0, -3] })
}

/// A failed augment is kept on the sheet too, since it bars another try for the same contest.
pub fn grant(turn: &mut Turn, to: Id, giver: &str, degree: Degree) -> Ruled {
    let bonus = bonus(degree);
    let (name, on) = (turn.game.name(to), turn.game.character(to)?.whole());
    let boon = Boon {
        id: turn.new_id(),
        source: Source::Augment,
        bonus,
        on,
        text: giver.to_owned(),
        won_with: None,
    };
    turn.game.sheet_mut(to)?.boons.push(boon);
    turn.tell(match bonus {
        0 => format!("The augment gives {name} nothing"),
        _ => format!("That gives {name} {} for one contest", signed(bonus)),
    });
    Ok(())
}

fn plot_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        Field::many(HEROES, "Who", state.game.cast(), "The heroes who earned it.").subject(),
        fields::number(BONUS, "Bonus", 1, "+3, +6, +9, or 20 for a mastery.")
            .stride(3)
            .default(3)
            .hotkey('b'),
        Field::name(TEXT, "When", "The situation that it helps in.").required(true).hotkey('t'),
    ]
}

fn give(turn: &mut Turn, args: &Args) -> Ruled {
    let (bonus, text) = (args.need(BONUS)?, args.text(TEXT));
    turn.forbid(![3, 6, 9, TIER].contains(&bonus), "A plot augment is +3, +6, +9 or a mastery of 20.")?;
    for who in args.list(HEROES) {
        let boon =
            Boon { id: turn.new_id(), source: Source::Plot, bonus, text: text.clone(), ..Boon::default() };
        turn.game.hero_mut(who)?.boons.push(boon);
    }
    let names = listed(args.list(HEROES).into_iter().map(|id| turn.game.name(id)), "and");
    turn.announce(format!("A plot augment of {} for {names}: {text}", signed(bonus)));
    Ok(())
}
