//! Found, consumable and crafted items.

use super::creation::file;
use super::dice::{Degree, Side};
use super::fields::{self, NAME, RATING, WHO};
use super::hero::{Ability, Sort, UNLISTED};
use super::{Commands, State, Turn, tiers};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::OccasionKind;
use crate::engine::field::Field;
use crate::engine::highlights::Weight;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::sentence;

const USES: Arg<i32> = Arg::new("uses");

pub fn commands() -> Commands {
    let item = Spec::new("item", "Found item", "Gives a hero a found or consumable item.").topic("gear");
    vec![Command::new(item, item_fields, find).offered(fields::anyone)]
}

fn item_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        Field::name(NAME, "Item", "What it is.").subject(),
        Field::written(
            RATING,
            "Rating",
            &tiers::NUMERALS,
            "6 until it is bought as an ability. A consumable has its maker's rating.",
        )
        .default(UNLISTED),
        fields::number(USES, "Uses", 1, "For a potion or the like, how many doses it holds."),
    ]
}

fn give(turn: &mut Turn, who: Id, item: Ability) -> Ruled {
    let mut hero = turn.game.hero(who)?.clone();
    turn.tell(format!(
        "{} has {}{}",
        hero.name,
        item.label(),
        if item.note.is_empty() { String::new() } else { format!(", which {}", item.note) }
    ));
    hero.abilities.push(Ability { sort: Sort::Gear, ..item });
    file(turn, hero)
}

/// What is found is an occasion, unless it is a consumable.
fn find(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, name, uses) = (args.need(WHO)?, args.text(NAME), args.get(USES));
    give(turn, who, Ability { name: name.clone(), rating: args.need(RATING)?, uses, ..Ability::default() })?;
    let news = sentence(&format!("{} comes to hold {name}", turn.game.name(who)));
    turn.remember(if uses.is_some() { Weight::Slight } else { Weight::Great }, &news);
    if uses.is_none() {
        turn.mark(OccasionKind::Relic, name, news);
    }
    Ok(())
}

/// A crafted item has its maker's rating. After a complete defeat it seems as good as a perfect one.
pub fn craft(turn: &mut Turn, maker: &Side, name: &str, degree: Degree) -> Ruled {
    let (Some(who), false) = (maker.hero, name.is_empty()) else { return Ok(()) };
    let (note, uses, days) = match degree {
        1 => ("works once", Some(1), None),
        2 => ("works for a week", None, Some(7)),
        3 => ("works for a month", None, Some(30)),
        4 | -4 => ("", None, None),
        _ => {
            turn.tell(format!("Nothing comes of the work on {name}"));
            return Ok(());
        }
    };
    let backfires = degree == -4;
    if backfires {
        turn.tell_gm(format!("{name} will backfire at the first use"));
    }
    let (name, note) = (name.to_owned(), note.to_owned());
    give(turn, who, Ability { name, rating: maker.rating, uses, days, backfires, note, ..Ability::default() })
}

/// Strikes off the sheet of `who` each item that `ends` says is finished, and tells `why`.
fn finish(turn: &mut Turn, who: Id, why: &str, ends: impl Fn(&mut Ability) -> bool) -> Ruled {
    let sheet = turn.game.sheet_mut(who)?;
    let ended: Vec<(Id, String)> = sheet
        .abilities
        .iter_mut()
        .filter_map(|item| ends(item).then(|| (item.id, item.name.clone())))
        .collect();
    sheet.strike(&ended.iter().map(|(id, _)| *id).collect::<Vec<_>>());
    ended.iter().for_each(|(_, name)| turn.tell(format!("{why}: {name}")));
    Ok(())
}

/// Takes `amount` from what is left, and says whether that was the last of it.
fn runs_out(left: &mut Option<i32>, amount: i32) -> bool {
    left.iter_mut().for_each(|left| *left -= amount);
    left.is_some_and(|left| left <= 0)
}

pub fn use_doses(turn: &mut Turn, who: Id, used: &[Id]) -> Ruled {
    finish(turn, who, "An item is used up", |item| used.contains(&item.id) && runs_out(&mut item.uses, 1))
}

pub fn age(turn: &mut Turn, who: Id, days: i32) -> Ruled {
    finish(turn, who, "An item stops working", |item| runs_out(&mut item.days, days))
}

pub fn backfire(turn: &mut Turn, side: &Side) -> Ruled {
    let Some(hero) = side.hero else { return Ok(()) };
    finish(turn, hero, "An item backfires, and is ruined", |item| {
        item.backfires && Some(item.id) == side.ability
    })
}
