//! A hero as a file that moves between series.

use std::collections::BTreeMap;

use super::hero::Hero;
use super::{Commands, Turn, check, creation};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;

const FILE: Arg<String> = Arg::new("file");

pub fn commands() -> Commands {
    let spec = Spec::new("import", "Import a hero", "Adds a hero from a character file.").topic("creation");
    vec![Command::new(
        spec,
        |_, _| vec![Field::document(FILE, "File", "characters", "A character's RON file.").subject()],
        import,
    )]
}

/// Gives everything on the sheet a new id from `next`.
fn renumber(hero: &mut Hero, mut next: impl FnMut() -> Id) {
    let new: BTreeMap<Id, Id> = hero
        .abilities
        .iter_mut()
        .map(|ability| (std::mem::replace(&mut ability.id, next()), ability.id))
        .collect();
    let lists = hero
        .states
        .iter_mut()
        .map(|state| (&mut state.id, &mut state.on))
        .chain(hero.boons.iter_mut().map(|boon| (&mut boon.id, &mut boon.on)));
    for (id, on) in lists {
        (*id, *on) = (next(), on.iter().filter_map(|old| new.get(old).copied()).collect());
    }
    let single = hero.boons.iter_mut().map(|boon| &mut boon.won_with).chain([&mut hero.colour]);
    single.for_each(|id| *id = id.and_then(|old| new.get(&old).copied()));
    hero.followers_roused.clear();
    hero.flaws.iter_mut().for_each(|flaw| flaw.id = next());
}

/// The file is given fresh ids, because those of a series would reveal how many secret revisions it has.
pub fn export(hero: &Hero) -> Option<String> {
    let (mut hero, mut serial) = (Hero { id: Id::NONE, ..hero.clone() }, 0);
    renumber(&mut hero, || {
        serial += 1;
        Id::new(0, serial)
    });
    Some(document::pretty(&hero))
}

fn import(turn: &mut Turn, args: &Args) -> Ruled {
    let mut hero = Hero {
        id: Id::NONE,
        gone: false,
        ..document::parse_inline(&args.text(FILE)).map_err(Refusal::input)?
    };
    check::sheet(&hero).map_err(|problem| Refusal::input(format!("In that file, {problem}.")))?;
    renumber(&mut hero, || turn.new_id());
    turn.tell(format!("{} joins the series", hero.name));
    creation::file(turn, hero)
}
