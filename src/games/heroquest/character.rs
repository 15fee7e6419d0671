//! Anyone who can be hurt: a hero, a follower, a vehicle or a supporting character.
//!
//! A follower or a vehicle has no sheet of its own. Its abilities stand on its hero's, and so do its states and
//! bonuses, which are known to be its own by the abilities that they touch.

use std::borrow::Cow;

use super::hero::{Ability, Adversity, Harm, Hero, Sort};
use super::{HeroQuest, State, supporting};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};

#[derive(Clone)]
pub struct Character<'a> {
    pub sheet: Cow<'a, Hero>,
    /// For a follower or a vehicle, the first of its abilities, whose id is also the character's.
    part: Option<Ability>,
}

impl Hero {
    /// The one whose name heads the sheet.
    pub fn character(&self) -> Character<'_> {
        Character { sheet: Cow::Borrowed(self), part: None }
    }

    /// Whose ability this is.
    pub fn owner(&self, ability: Id) -> Character<'_> {
        let apart = self.ability(ability).filter(|ability| ability.is_apart());
        let part = apart.and_then(|ability| self.abilities.iter().find(|first| first.shares_owner(ability)));
        Character { sheet: Cow::Borrowed(self), part: part.cloned() }
    }

    /// Who has a state or a bonus that touches these abilities.
    pub fn bearer(&self, on: &[Id]) -> Character<'_> {
        match on.first() {
            Some(first) if on.iter().all(|id| self.ability(*id).is_some_and(Ability::is_apart)) => {
                self.owner(*first)
            }
            _ => self.character(),
        }
    }

    /// The sheet's followers and vehicles.
    pub fn parts(&self) -> impl Iterator<Item = Character<'_>> {
        let apart = self.abilities.iter().filter(|ability| ability.is_apart());
        apart.filter_map(|ability| Some(self.owner(ability.id)).filter(|owner| owner.id() == ability.id))
    }
}

impl<'a> Character<'a> {
    pub fn of(sheet: Hero) -> Self {
        Self { sheet: Cow::Owned(sheet), part: None }
    }

    /// A supporting character is read from the notebook, so that its latest numbers count.
    pub fn find(state: &'a State, id: Id) -> Option<Self> {
        supporting::by_id(state, id).map(Self::of).or_else(|| state.game.character(id).ok())
    }

    /// The character that `arg` names, once it has been given.
    pub fn named(state: &'a State, args: &Args, arg: Arg<Id>) -> Option<Self> {
        Self::find(state, args.get(arg)?)
    }

    pub fn need(state: &'a State, args: &Args, arg: Arg<Id>) -> Ruled<Self> {
        Self::find(state, args.need(arg)?).ok_or_else(nobody)
    }

    pub fn id(&self) -> Id {
        self.part.as_ref().map_or(self.sheet.id, |part| part.id)
    }

    pub fn name(&self) -> &str {
        self.part.as_ref().map_or(&self.sheet.name, Ability::owner_name)
    }

    /// Whether it is a follower or a vehicle.
    pub fn is_part(&self) -> bool {
        self.part.is_some()
    }

    pub fn is_hero(&self) -> bool {
        !self.is_part() && !self.sheet.is_supporting()
    }

    pub fn is_follower(&self) -> bool {
        self.part.as_ref().is_some_and(Ability::is_follower)
    }

    pub fn is_retainer(&self) -> bool {
        self.part.as_ref().is_some_and(|part| part.sort == Sort::Retainer)
    }

    /// Whether it is surely one person. Other names may be plural, as "Guards" or "The hounds", and get sentences
    /// that suit either.
    pub fn is_singular(&self) -> bool {
        self.is_hero() || (self.is_follower() && !self.is_retainer())
    }

    /// Whether it can roll with this ability. A hero can use those of their followers and vehicles too.
    pub fn can_use(&self, ability: &Ability) -> bool {
        self.part.as_ref().is_none_or(|part| part.shares_owner(ability))
    }

    /// What a bodily state of this character's touches. On a sheet, an empty list means all that its owner does.
    pub fn whole(&self) -> Vec<Id> {
        let own = self.sheet.abilities.iter().filter(|ability| self.is_part() && self.can_use(ability));
        own.map(|ability| ability.id).collect()
    }

    /// Whether something that touches `on` touches all of this character.
    pub fn is_covered_by(&self, on: &[Id]) -> bool {
        if self.is_part() { self.whole().iter().all(|id| on.contains(id)) } else { on.is_empty() }
    }

    /// Those of `abilities` that are this character's own, as the scope of a state or a bonus.
    pub fn scope(&self, abilities: &[Id]) -> Vec<Id> {
        let is_own = |ability: &&Ability| match self.is_part() {
            true => self.can_use(ability),
            false => !ability.is_follower() && ability.id != self.sheet.id,
        };
        let own = abilities.iter().filter_map(|id| self.sheet.ability(*id)).filter(is_own);
        Some(own.map(|ability| ability.id).collect::<Vec<_>>())
            .filter(|own| !own.is_empty())
            .unwrap_or_else(|| self.whole())
    }

    pub fn bears(&self, on: &[Id]) -> bool {
        self.sheet.bearer(on).id() == self.id()
    }

    pub fn states(&self) -> impl Iterator<Item = &Adversity> {
        self.sheet.states.iter().filter(|state| self.bears(&state.on))
    }

    pub fn suffers(&self, harm: Harm) -> bool {
        self.states().any(|state| state.harm == harm)
    }

    /// The degree of the contest of wherewithal that lets it act. For a vehicle, that is its driver's.
    pub fn roused(&self) -> Option<i32> {
        match self.is_follower() {
            true => {
                self.sheet.followers_roused.iter().find(|(id, _)| *id == self.id()).map(|(_, degree)| *degree)
            }
            false => self.sheet.roused,
        }
    }
}

fn nobody() -> Refusal {
    Refusal::input("That character is not in the series.")
}

impl HeroQuest {
    /// Every sheet: the heroes', then those of the supporting characters whom play has touched.
    pub(super) fn sheets(&self) -> impl Iterator<Item = &Hero> + Clone {
        self.heroes.iter().chain(self.supporting.iter().map(|one| &one.sheet))
    }

    pub(super) fn sheets_mut(&mut self) -> impl Iterator<Item = &mut Hero> {
        self.heroes.iter_mut().chain(self.supporting.iter_mut().map(|one| &mut one.sheet))
    }

    /// Everyone who is in play.
    pub(super) fn characters(&self) -> impl Iterator<Item = Character<'_>> {
        self.sheets()
            .filter(|sheet| !sheet.gone)
            .flat_map(|sheet| [sheet.character()].into_iter().chain(sheet.parts()))
    }

    /// The character with this id, or whose ability has it.
    pub(super) fn character(&self, id: Id) -> Ruled<Character<'_>> {
        let sheet = self.sheets().find(|sheet| sheet.id == id || sheet.ability(id).is_some());
        sheet.map(|sheet| sheet.owner(id)).ok_or_else(nobody)
    }

    /// The sheet on which this character stands.
    pub(super) fn sheet_mut(&mut self, id: Id) -> Ruled<&mut Hero> {
        self.sheets_mut().find(|sheet| sheet.id == id || sheet.ability(id).is_some()).ok_or_else(nobody)
    }

    pub(super) fn name(&self, id: Id) -> String {
        self.character(id).map(|one| one.name().to_owned()).unwrap_or_default()
    }

    pub(super) fn rouse(&mut self, id: Id, degree: Option<i32>) -> Ruled {
        let is_follower = self.character(id)?.is_follower();
        let sheet = self.sheet_mut(id)?;
        if is_follower {
            sheet.followers_roused.retain(|(other, _)| *other != id);
            sheet.followers_roused.extend(degree.map(|degree| (id, degree)));
        } else {
            sheet.roused = degree;
        }
        Ok(())
    }
}

/// Heroes keep the numbers of their sheets, and `others` are numbered after the last of those.
fn after_heroes(game: &HeroQuest, others: impl Iterator<Item = Choice<Id>>) -> Vec<Choice<Id>> {
    let last = game.party().map(|hero| hero.number).max().unwrap_or(0);
    let numbered = others.zip(last + 1..).map(|(choice, number)| Choice { number: Some(number), ..choice });
    game.cast().into_iter().chain(numbered).collect()
}

fn choice(one: Character) -> Choice<Id> {
    Choice::new(one.id(), one.name())
}

/// Those whom the players roll for: heroes and their followers.
pub fn rollers(game: &HeroQuest) -> Vec<Choice<Id>> {
    after_heroes(game, game.party().flat_map(Hero::parts).filter(Character::is_follower).map(choice))
}

pub fn everyone(state: &State) -> Vec<Choice<Id>> {
    after_heroes(
        &state.game,
        state.game.party().flat_map(Hero::parts).map(choice).chain(supporting::choices(state)),
    )
}
