//! Dramatic and plot augments. Incremental ones need no roll, and are part of a stance.

use super::attempt::{Attempt, Purpose, Rolled, rolled};
use super::dice::by_degree;
use super::fields::{self, BONUS, HEROES, RESISTANCE, TEXT, TO};
use super::hero::{Boon, Source};
use super::opposition::{self, Usual};
use super::stance::{OWN, Stance};
use super::tiers::TIER;
use super::{Commands, State, Turn, simple};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{listed, signed};

pub fn commands() -> Commands {
    let dramatic = Spec::new("augment", "Dramatic augment", "Rolls for a bonus to a hero's next contest.");
    let plot =
        Spec::new("plot", "Plot augment", "Gives heroes a bonus, earned in the story, for one situation.");
    vec![
        rolled!(dramatic.hint('A', "augment").topic("augments"), augment_fields, plan)
            .offered(|state| fields::anyone(state) && !state.game.options.incremental),
        Command::new(plot.topic("augments"), plot_fields, give).offered(fields::anyone),
    ]
}

fn augment_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hero) = (&state.game, fields::named(&state.game, args));
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.push(
        Field::one(TO, "For", game.cast(), "Whose next contest it helps.")
            .defaults(hero.map(|hero| hero.id))
            .hotkey('t'),
    );
    fields.extend(opposition::resistance_fields(state, args, Some(Usual::STANDARD)));
    fields.extend(OWN.modifier_fields(game, hero, args));
    fields.push(fields::dice());
    fields
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, (hero, mut own)) = (&state.game, simple::actor(&state.game, args)?);
    let to = game.hero(args.need(TO)?)?;
    // An augment cannot itself be augmented.
    for chained in hero.boons.iter().filter(|boon| boon.source == Source::Augment) {
        let counted = own.side.boons.extract_if(.., |id| *id == chained.id).count() as i32;
        own = own.add(-chained.bonus * counted, "no chains");
    }
    let foe = Stance::bare("Resistance", args.need(RESISTANCE)?);
    Ok(Attempt::new(format!("tries to augment {}", to.name), Purpose::Augment { to: to.id }, own, foe)
        .object(game.options.incremental, "This series uses incremental augments.")
        .object(
            to.boons.iter().any(|boon| boon.source == Source::Augment),
            format!("{} has had the one try at an augment for this contest.", to.name),
        ))
}

/// A failed augment is kept on the sheet too, since it bars another try for the same contest.
pub fn grant(turn: &mut Turn, to: Id, rolled: &Rolled) -> Ruled {
    let bonus = by_degree(rolled.degree, if rolled.degree > 0 { [3, 6, 9, TIER] } else { [0, 0, 0, -3] });
    let boon = Boon {
        id: turn.new_id(),
        source: Source::Augment,
        bonus,
        text: rolled.sides[0].name.clone(),
        ..Boon::default()
    };
    turn.game.hero_mut(to)?.boons.push(boon);
    let name = turn.game.name(to);
    turn.tell(match bonus {
        0 => format!("The augment fails, so {name} gains nothing"),
        _ => format!("{name} has {} for one contest", signed(bonus)),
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
