//! The series as the players know it.
//!
//! Public actions write the pass/fail chart, the harm on offer and the foes' numbers, so these are saved with the
//! public facts. They are left out here, and nothing that is drawn for the players can show them.

use super::attempt::{Purpose, Rolled};
use super::dice::Side;
use super::fields::RESISTANCE;
use super::hero::{Ability, Hero};
use super::long::Move;
use super::supporting::Supporting;
use super::{HeroQuest, State};
use crate::engine::id::Id;
use crate::engine::notebook::Page;
use crate::engine::patch::Patch;
use crate::engine::table::Table;

pub fn game(state: &State) -> HeroQuest {
    let game = &state.game;
    let heroes_own = game.owed.iter().filter(|owed| game.hero(owed.who).is_ok());
    let (harms, benefits): (Vec<_>, Vec<_>) = heroes_own.partition(|owed| owed.harm.is_some());
    let mut undecided: Vec<Id> = harms.into_iter().map(|owed| owed.bearer(game)).collect();
    undecided.sort();
    undecided.dedup();
    HeroQuest {
        series: game.series.clone(),
        options: game.options.clone(),
        packs: game.packs.clone(),
        heroes: game.heroes.iter().map(hero).collect(),
        supporting: game.supporting.iter().filter(|one| one.is_known(state)).map(supporting).collect(),
        last: game.last.as_ref().map(roll),
        owed: benefits.into_iter().cloned().collect(),
        failed: game.failed.clone(),
        long: game.long.as_ref().map(|long| long.public(game)),
        cycle: Vec::new(),
        ventures: game.ventures.clone(),
        seen: game.seen,
        rewarded: game.rewarded,
        paid: game.paid.clone(),
        missed: game.missed.clone(),
        veiled: true,
        undecided,
    }
}

/// A known character's page has no numbers, and a loaded contest no resistance.
pub fn table(table: &Table) -> Table {
    let unrated =
        |(id, page): &(Id, Page)| (*id, Page { numbers: None, abilities: Vec::new(), ..page.clone() });
    let mut public = Table { known: table.known.iter().map(unrated).collect(), ..table.clone() };
    public.staged.iter_mut().for_each(|call| call.remove(RESISTANCE.key()));
    public
}

fn hero(hero: &Hero) -> Hero {
    let mut public = hero.clone();
    public.abilities.iter_mut().for_each(|ability| ability.backfires = false);
    public
}

/// Of their abilities, the players know the names that the log has given with a state or a benefit.
fn supporting(one: &Supporting) -> Supporting {
    let Hero { id, name, states, boons, roused, abilities, .. } = one.sheet.clone();
    let is_told = |ability: &Ability| {
        states
            .iter()
            .flat_map(|state| &state.on)
            .chain(boons.iter().flat_map(|boon| &boon.on))
            .any(|id| *id == ability.id)
    };
    let unrated = |ability: Ability| Ability { id: ability.id, name: ability.name, ..Ability::default() };
    let abilities = abilities.into_iter().filter(is_told).map(unrated).collect();
    Supporting {
        sheet: Hero { id, name, states, boons, roused, abilities, ..Hero::default() },
        given: 0,
        met: one.met,
        note: String::new(),
    }
}

/// A concealed side keeps no more of its target number than its die and its bumps have shown.
pub fn roll(rolled: &Rolled) -> Rolled {
    let side = |side: &Side| {
        let target = if side.concealed { side.least_target() } else { side.target };
        Side { purse: 0, target, rating: if side.concealed { target } else { side.rating }, ..side.clone() }
    };
    let purpose = match &rolled.purpose {
        Purpose::Long(Move::Bid(bid)) => Purpose::Long(Move::Bid(bid.public())),
        other => other.clone(),
    };
    let effect = rolled.effect.as_ref().map(|_| Patch::default());
    Rolled { sides: rolled.sides.each_ref().map(side), effect, purpose, ..*rolled }
}
