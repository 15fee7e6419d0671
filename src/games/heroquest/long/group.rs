//! Group simple contests. While one is open, each simple contest scores for it.

use serde::{Deserialize, Serialize};

use super::{Contestant, Long, Style, entry, running};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{listed, same_name};
use crate::games::heroquest::attempt::Rolled;
use crate::games::heroquest::dice::{Side, resolution_points};
use crate::games::heroquest::fields::{self, HEROES, RESISTANCE};
use crate::games::heroquest::opposition::Usual;
use crate::games::heroquest::{Commands, HeroQuest, State, Turn, consequences, cycle, tiers};

pub fn commands() -> Commands {
    let spec =
        Spec::new("group", "Group simple contest", "Has several heroes each roll once towards one result.");
    vec![Command::new(spec.key('g').topic("groups"), group_fields, begin).offered(entry::may_begin)]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Tally {
    /// The heroes who have yet to roll.
    pub waiting: Vec<Id>,
    /// The heroes' points, then the opposition's.
    pub score: [i32; 2],
    pub resistance: i32,
}

fn group_fields(state: &State, _: &Args) -> Vec<Field> {
    let usual = cycle::resistance(&state.game, cycle::suggested(&state.game), false);
    vec![
        Field::many(HEROES, "Who", state.game.cast(), "The heroes who roll.").subject(),
        Field::written(
            RESISTANCE,
            "Resistance",
            &tiers::NUMERALS,
            "Each faces this, unless their contest names a foe.",
        )
        .subject()
        .default(tiers::write(usual)),
        fields::prize(),
        consequences::stakes_field(),
    ]
}

fn begin(turn: &mut Turn, args: &Args) -> Ruled {
    let tally = Tally { waiting: args.list(HEROES), score: [0, 0], resistance: args.need(RESISTANCE)? };
    let names = listed(tally.waiting.iter().map(|id| turn.game.name(*id)), "and");
    entry::open(
        turn,
        Long { style: Style::Group, tally, ..Long::default() },
        args,
        &format!("A group contest by {names}"),
    )
}

pub fn resistance(game: &HeroQuest) -> Option<Usual> {
    running(game, Style::Group).ok().map(|long| Usual { rating: long.tally.resistance, why: "the group's" })
}

/// The penalties of the hero and of a named foe, which are 3 for each roll that they have already made in this
/// contest. A resistance with no name takes none.
pub fn crowding(game: &HeroQuest, hero: Id, foe: &str) -> Option<[i32; 2]> {
    let long = running(game, Style::Group).ok()?;
    let named =
        long.contestants.iter().find(|one| !foe.is_empty() && one.team == 2 && same_name(&one.name, foe));
    Some([long.of_hero(hero), named].map(|one| one.map_or(0, |one| -3 * one.defences)))
}

/// Scores a simple contest, and says whether a group contest took it.
pub fn tally(turn: &mut Turn, rolled: &Rolled) -> Ruled<bool> {
    let ids = [turn.new_id(), turn.new_id()];
    let Some(long) = turn.game.long.as_mut().filter(|long| long.style == Style::Group) else {
        return Ok(false);
    };
    for ((side, id), team) in rolled.sides.iter().zip(ids).zip(1..) {
        let known = long
            .contestants
            .iter()
            .find(|one| one.hero == side.hero && one.name == side.name)
            .map(|one| one.id);
        long.contestants.extend(known.is_none().then(|| Contestant {
            id,
            team,
            name: side.name.clone(),
            hero: side.hero,
            ..Contestant::default()
        }));
        long.contestant_mut(known.unwrap_or(id))?.defences += 1;
        long.note(&Side { contestant: known.or(Some(id)), ..side.clone() });
    }
    long.tally.waiting.retain(|id| Some(*id) != rolled.sides[0].hero);
    long.tally.score[usize::from(rolled.degree < 0)] += resolution_points(rolled.degree);
    let [own, theirs] = long.tally.score;
    turn.tell(format!("The group's score is {own}–{theirs}"));
    Ok(true)
}
