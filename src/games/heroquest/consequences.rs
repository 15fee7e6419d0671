//! What a result leaves behind. Harm and benefits are only offered: the Narrator gives or waives them.

use serde::{Deserialize, Serialize};

use super::attempt::{self, Rolled};
use super::character::{self, Character};
use super::dice::{Degree, Side, by_degree};
use super::fields::WHO;
use super::framing::{Framing, Stakes};
use super::hero::{Adversity, Boon, Harm, Source};
use super::stance::spoken;
use super::{Commands, HeroQuest, State, Turn, benefit, harm, items, long};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::{listed, signed};
use crate::engine::view::Due;

pub fn commands() -> Commands {
    let waive =
        Spec::new("waive", "Waive the consequences", "Drops the harms and benefits that are on offer.");
    let whose = |state: &State, _: &Args| {
        vec![
            Field::one(WHO, "Only", character::everyone(state), "Whose to waive. By default, everybody's.")
                .subject()
                .required(false),
        ]
    };
    let is_due = |state: &State| !state.game.owed.is_empty() || !state.game.undecided.is_empty();
    vec![Command::new(waive.key('W').topic("adversity"), whose, waive_offers).offered(is_due)]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Owed {
    /// The sheet. Which of its characters is meant follows from `on`.
    pub who: Id,
    /// The state that is on offer. If there is none, the offer is a benefit of `bonus`.
    pub harm: Option<Harm>,
    pub bonus: i32,
    /// The abilities that were used.
    pub on: Vec<Id>,
    /// An ability of each follower who took part.
    pub followers: Vec<Id>,
    pub cause: i32,
    pub measure: i32,
    /// The state of dying of which this is the death.
    pub doom: Option<Id>,
}

impl Owed {
    pub fn bearer(&self, game: &HeroQuest) -> Id {
        game.character(self.who).map_or(self.who, |one| one.sheet.bearer(&self.on).id())
    }

    /// What is offered, as in "a state for Ann: hurt".
    pub fn words(&self, game: &HeroQuest) -> String {
        let name = game.name(self.bearer(game));
        match self.harm {
            Some(_) if self.doom.is_some() => format!("Death comes due for {name}"),
            Some(harm) => format!("{name} may be {}", harm.word()),
            None => format!("{name} may keep a benefit of {}", signed(self.bonus)),
        }
    }
}

/// One side's part in a contest that is over.
#[derive(Default)]
pub struct Part {
    pub name: String,
    /// A stranger or a resistance is no character.
    pub character: Option<Id>,
    pub used: Vec<Id>,
    /// The states and bonuses that counted.
    pub counted: Vec<Id>,
    /// An ability of each follower who helped, if it is not among those `used`.
    pub helpers: Vec<Id>,
}

impl Part {
    pub fn of(side: &Side) -> Self {
        let (name, used, counted) = (side.name.clone(), Vec::from_iter(side.ability), side.boons.clone());
        Self { name, character: side.actor(), used, counted, helpers: side.manner.boost.clone() }
    }

    fn who<'a>(&self, game: &'a HeroQuest) -> Option<Character<'a>> {
        game.character(self.character?).ok()
    }

    /// An offer to this character, with one ability of each follower who shares their defeat.
    pub fn offer(&self, game: &HeroQuest) -> Option<Owed> {
        let who = self.who(game)?;
        let mut followers: Vec<Id> = Vec::new();
        for id in self.used.iter().chain(&self.helpers).filter(|_| who.is_hero()) {
            let owner = |id: &Id| game.character(*id).ok().filter(Character::is_follower).map(|one| one.id());
            if owner(id).is_some() && followers.iter().all(|other| owner(other) != owner(id)) {
                followers.push(*id);
            }
        }
        Some(Owed { who: who.sheet.id, on: who.scope(&self.used), followers, ..Owed::default() })
    }
}

/// Harm to a hero or a follower is offered. Harm to one of the Narrator's is told, and lasts if they have a page.
pub fn suffer(turn: &mut Turn, part: &Part, harm: Harm, details: Owed) -> Ruled {
    let Some(owed) = part.offer(&turn.game).filter(|owed| turn.game.hero(owed.who).is_ok()) else {
        turn.tell(format!("That leaves {} {}", spoken(&part.name), harm.word()));
        let Some(Owed { who, on, .. }) = part.offer(&turn.game) else { return Ok(()) };
        let on = if harm.is_bodily() { Vec::new() } else { on };
        let state = Adversity {
            id: turn.new_id(),
            harm,
            on,
            cause: details.cause,
            measure: details.measure,
            ..Adversity::default()
        };
        turn.game.sheet_mut(who)?.states.push(state);
        return Ok(());
    };
    turn.game.owed.push(Owed { harm: Some(harm), cause: details.cause, measure: details.measure, ..owed });
    Ok(())
}

/// The harm of a simple contest. Most are not `meant` to leave a mark on the foe, so the Narrator is asked about one
/// who has a page, and nothing is said of any other.
pub fn suffer_in_passing(turn: &mut Turn, part: &Part, harm: Harm, meant: bool, details: Owed) -> Ruled {
    if meant {
        return suffer(turn, part, harm, details);
    }
    let offer = part.offer(&turn.game).map(|owed| Owed { harm: Some(harm), cause: details.cause, ..owed });
    turn.game.owed.extend(offer);
    Ok(())
}

/// Offers a hero or follower a lingering benefit for a victory, in place of any that is still on offer. None is due
/// if their rating had a `lead` of 6 or more.
pub fn earn(turn: &mut Turn, part: &Part, degree: Degree, lead: i32) {
    let Some(owed) = part.offer(&turn.game).filter(|owed| turn.game.hero(owed.who).is_ok()) else { return };
    let (bonus, game) = (by_degree(degree, [0, 3, 6, 9]), &mut turn.game);
    if degree > 0 && bonus > 0 && lead < 6 {
        let older =
            game.owed.iter().position(|old| old.harm.is_none() && old.bearer(game) == owed.bearer(game));
        older.into_iter().for_each(|place| drop(game.owed.remove(place)));
        game.owed.push(Owed { bonus, followers: Vec::new(), ..owed });
    }
}

/// A defeat ends each benefit that it counted, or that was won with an ability that it used.
pub fn forfeit(turn: &mut Turn, part: &Part) {
    let Some(sheet) = part.character.and_then(|id| turn.game.sheet_mut(id).ok()) else { return };
    let ends = |boon: &mut Boon| {
        boon.source == Source::Benefit
            && (part.counted.contains(&boon.id) || boon.won_with.is_some_and(|id| part.used.contains(&id)))
    };
    let lost: Vec<Boon> = sheet.boons.extract_if(.., ends).collect();
    lost.iter().for_each(|boon| {
        turn.tell(format!("The defeat costs {} a benefit of {}", part.name, signed(boon.bonus)))
    });
}

/// The consequences of a simple contest, in which each side has its own stakes.
pub fn after_contest(turn: &mut Turn, rolled: &Rolled, framing: &Framing) -> Ruled {
    let stakes = [framing.stakes, framing.foe_stakes()];
    for (at, other) in [(0, 1), (1, 0)] {
        let (side, degree, part) = (&rolled.sides[at], rolled.degree_for(at), Part::of(&rolled.sides[at]));
        if degree >= 0 {
            if stakes[at] != Stakes::Slay {
                earn(turn, &part, degree, side.rating - rolled.sides[other].rating);
            }
            continue;
        }
        forfeit(turn, &part);
        // A follower's defeat is one step worse than a hero's.
        let worse = i32::from(side.hero.is_some() && side.character.is_some());
        let Some(harm) = Harm::at(worse - degree).and_then(|harm| stakes[other].eased(harm, worse - degree))
        else {
            continue;
        };
        let details = Owed { cause: rolled.sides[other].target, ..Owed::default() };
        suffer_in_passing(turn, &part, harm, framing.terms().meant, details)?;
    }
    Ok(())
}

/// Augments, wherewithal and a dose each last for one contest. Those of a contest that is still under way stay.
pub fn use_up(turn: &mut Turn, part: &Part) -> Ruled {
    let Some(who) = part.who(&turn.game).map(|who| who.id()) else { return Ok(()) };
    let is_free = |id: &&Id| !long::has_counted(&turn.game, **id);
    let spent: Vec<Id> = part.counted.iter().chain(&part.used).filter(is_free).copied().collect();
    if long::contestant_of(&turn.game, who).is_none() {
        turn.game.rouse(who, None)?;
    }
    turn.game
        .sheet_mut(who)?
        .boons
        .retain(|boon| boon.source == Source::Benefit || !spent.contains(&boon.id));
    items::use_doses(turn, who, &spent)
}

/// Tells the Narrator what has been put on offer since there were `known` offers.
pub fn report(turn: &mut Turn, known: &[Owed]) {
    let words = |owed: &Owed| owed.words(&turn.game);
    let old: Vec<String> = known.iter().map(words).collect();
    let new: Vec<String> = turn.game.owed.iter().map(words).filter(|words| !old.contains(words)).collect();
    if !new.is_empty() {
        turn.tell_gm(format!("For the Narrator to give or waive: {}", listed(new, "and")));
    }
}

pub fn end_scene(turn: &mut Turn) {
    let game = &mut turn.game;
    attempt::close(game);
    game.failed.clear();
    let heroes: Vec<Id> = game.heroes.iter().map(|hero| hero.id).collect();
    game.owed
        .retain(|owed| owed.doom.is_some() || (owed.harm > Some(Harm::Hurt) && heroes.contains(&owed.who)));
    game.sheets_mut().for_each(|sheet| sheet.states.retain(|state| state.harm >= Harm::Hurt));
}

/// Drops the offers that can no longer be given.
pub fn prune(game: &mut HeroQuest) {
    let stands = |owed: &Owed| {
        let Some(sheet) = game.sheets().find(|sheet| sheet.id == owed.who && !sheet.gone) else {
            return false;
        };
        let is_dying = |id: Id| sheet.states.iter().any(|state| state.id == id && state.harm == Harm::Dying);
        owed.doom.is_none_or(is_dying)
            && (owed.on.is_empty() || owed.on.iter().any(|id| sheet.ability(*id).is_some()))
    };
    game.owed = game.owed.iter().filter(|owed| stands(owed)).cloned().collect();
}

/// What is offered in harm is the Narrator's secret, since it may yet be waived.
pub fn dues(game: &HeroQuest) -> Vec<Due> {
    let due = |owed: &Owed| {
        let used = game.character(owed.who).ok().filter(|_| !owed.on.is_empty() && owed.doom.is_none());
        let cause = used.map(|one| format!(" (from {})", one.sheet.titles(&owed.on))).unwrap_or_default();
        let (text, who) = (owed.words(game) + &cause, owed.bearer(game));
        match owed.harm {
            Some(state) => Due::secret(text, Call::to(harm::HARM).with(WHO, who).with(harm::STATE, state)),
            None => Due::new(text, Call::to(benefit::BENEFIT).with(WHO, who)),
        }
    };
    let undecided = |id: &Id| {
        Due::new(format!("Consequences for {}", game.name(*id)), Call::to(harm::HARM).with(WHO, *id))
    };
    game.undecided.iter().map(undecided).chain(game.owed.iter().map(due)).collect()
}

fn waive_offers(turn: &mut Turn, args: &Args) -> Ruled {
    let game = &turn.game;
    let is_meant = |owed: &Owed| args.get(WHO).is_none_or(|who| who == owed.bearer(game));
    let (waived, kept): (Vec<Owed>, Vec<Owed>) = game.owed.iter().cloned().partition(is_meant);
    let names = listed(waived.iter().map(|owed| owed.words(game)), "and");
    turn.game.owed = kept;
    if !waived.is_empty() {
        turn.tell_gm(format!("The Narrator waives this: {names}"));
    }
    Ok(())
}
