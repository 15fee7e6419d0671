//! Group simple contests. While one is open, each simple contest scores for it.

use serde::{Deserialize, Serialize};

use super::{Contestant, Long, Style, entry};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{listed, same_name};
use crate::games::heroquest::attempt::{Attempt, Rolled};
use crate::games::heroquest::dice::{Side, resolution_points};
use crate::games::heroquest::fields::{self, HEROES, RESISTANCE};
use crate::games::heroquest::framing::{self, Framing, Stakes, Terms};
use crate::games::heroquest::hero::{Harm, Hero};
use crate::games::heroquest::modifiers::{OWN, Occasion};
use crate::games::heroquest::opposition::{self, Usual};
use crate::games::heroquest::retries::{self, Task};
use crate::games::heroquest::stance::{self, Stance, spoken};
use crate::games::heroquest::{Commands, HeroQuest, State, Turn, character, cycle, tiers, veil};

pub fn commands() -> Commands {
    let spec =
        Spec::new("group", "Group simple contest", "Has several heroes each roll once towards one result.");
    vec![Command::new(spec.key('=').topic("groups"), group_fields, begin).offered(entry::may_begin)]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Tally {
    /// The heroes and followers who have yet to roll.
    pub waiting: Vec<Id>,
    /// The heroes' points, then the opposition's.
    pub score: [i32; 2],
    pub resistance: i32,
    /// Everyone rolls at once, so each roll stays open to hero points until the contest ends.
    pub rolls: Vec<Rolled>,
    /// This is the players' copy, and no roll has shown them the resistance.
    #[serde(skip)]
    withheld: bool,
}

impl Tally {
    pub fn public(&self) -> Self {
        let is_shown = |rolled: &Rolled| {
            rolled.sides[1].name == stance::RESISTANCE && rolled.sides[1].rating == self.resistance
        };
        let withheld = !self.rolls.iter().any(is_shown);
        let resistance = if withheld { 0 } else { self.resistance };
        Self {
            waiting: self.waiting.clone(),
            score: self.score,
            resistance,
            rolls: self.rolls.iter().map(veil::roll).collect(),
            withheld,
        }
    }

    /// Adds a roll's points, or with a `sign` of −1 takes them back.
    fn count(&mut self, rolled: &Rolled, sign: i32) {
        self.score[usize::from(rolled.degree < 0)] += sign * resolution_points(rolled.degree);
    }

    fn news(&self) -> String {
        format!("The score is heroes {}, opposition {}", self.score[0], self.score[1])
    }
}

fn group_fields(state: &State, args: &Args) -> Vec<Field> {
    let help = "Each faces this, unless their contest names a foe. By default the pass/fail cycle sets it.";
    let mut fields = vec![
        Field::many(HEROES, "Who", character::rollers(&state.game), "The heroes and followers who roll.")
            .subject()
            .unfit(state.game.party().flat_map(Hero::parts).map(|part| part.id())),
        opposition::kept_field(
            Field::written(RESISTANCE, "Resistance", &tiers::NUMERALS, help).subject(),
            cycle::next(&state.game, false),
        ),
        fields::prize(),
        framing::stakes_field(Stakes::USUAL),
        framing::foe_stakes_field(),
    ];
    fields.extend(framing::terms_fields(&state.game, args, 'x'));
    fields
}

fn begin(turn: &mut Turn, args: &Args) -> Ruled {
    let resistance = opposition::kept_number(&turn.game, args, RESISTANCE)?.unwrap_or(0);
    let tally = Tally { waiting: args.list(HEROES), resistance, ..Tally::default() };
    for id in &tally.waiting {
        // The dazed may yet defend, and the injured may yet win a contest of wherewithal.
        let who = turn.game.character(*id)?;
        let usual = OWN.usual(&turn.game, Some(&who), None, Occasion::Alone);
        Stance::of(&turn.game, &who, &usual, &OWN, Occasion::Alone)
            .despite(Harm::Dazed)
            .despite(Harm::Injured)
            .require_able(turn)?;
    }
    let heading =
        format!("A group contest by {}", listed(tally.waiting.iter().map(|id| turn.game.name(*id)), "and"));
    entry::open(turn, Long { style: Style::Group, tally, ..Long::default() }, args, &heading)
}

/// The group simple contest that is under way.
pub fn open(game: &HeroQuest) -> Option<&Long> {
    game.long.as_ref().filter(|long| long.style == Style::Group)
}

/// Stops waiting for the rolls of those who have left play.
pub fn prune(game: &mut HeroQuest) {
    if open(game).is_some() {
        let living: Vec<Id> = game.characters().map(|one| one.id()).collect();
        game.long.iter_mut().for_each(|long| long.tally.waiting.retain(|id| living.contains(id)));
    }
}

fn open_mut(game: &mut HeroQuest) -> Ruled<&mut Long> {
    game.long.as_mut().ok_or_else(|| Refusal::input("No group contest is under way."))
}

impl Long {
    pub fn resistance(&self) -> Usual {
        Usual { rating: (!self.tally.withheld).then_some(self.tally.resistance), why: "the group's" }
    }

    pub fn rolls(&self) -> &[Rolled] {
        &self.tally.rolls
    }

    fn roller(&self, side: &Side) -> Option<&Contestant> {
        self.contestants.iter().find(|one| one.hero == side.hero && same_name(&one.name, &side.name))
    }

    /// Makes a simple contest a part of this one. Each earlier roll costs a hero or a named foe 3, but a bare resistance
    /// is the same for everyone.
    pub fn admit(&self, game: &HeroQuest, mut attempt: Attempt, terms: &Terms) -> Ruled<Attempt> {
        if self.terms.with(terms).is_none() {
            return Err(Refusal::input(
                "The group contest has other terms. It has one venture, one craft and one second goal a side.",
            ));
        }
        let [own, foe] = [&attempt.own, &attempt.foes[0]].map(|stance| self.roller(&stance.side));
        let (side, name) = (attempt.own.side.clone(), attempt.foes[0].side.name.clone());
        let is_bare = name == stance::RESISTANCE;
        let repeated = own.is_some_and(|own| is_bare || foe.is_some_and(|foe| own.has_met(foe)));
        let [crowding, foe_crowding] =
            [own, foe.filter(|_| !is_bare)].map(|one| one.map_or(0, |one| -3 * one.defences));
        attempt.own = attempt.own.add(crowding, "opponents");
        attempt.foes = attempt.foes.into_iter().map(|foe| foe.add(foe_crowding, "opponents")).collect();
        let tasks = [Task::Prize(&self.goal), Task::Craft(&self.terms.craft)];
        Ok(attempt
            .object(
                repeated,
                format!("Each rolls once against {}, and {} has had that roll.", spoken(&name), side.name),
            )
            .object(tasks.into_iter().any(|task| retries::has_failed(game, &side, task)), retries::REFUSAL)
            .object(self.terms.feeds_back(game, &side), framing::FEEDBACK))
    }

    fn note_roll(&mut self, rolled: &Rolled) {
        let ids = rolled.sides.each_ref().map(|side| self.roller(side).map(|one| one.id));
        self.note(rolled, ids);
        self.tally.count(rolled, 1);
    }
}

/// Scores a simple contest for the group.
pub fn tally(turn: &mut Turn, framing: &Framing, rolled: &Rolled) -> Ruled {
    let ids = [turn.new_id(), turn.new_id()];
    let long = open_mut(&mut turn.game)?;
    for (at, side) in rolled.sides.iter().enumerate() {
        let known = long.roller(side).map(|one| one.id);
        long.contestants.extend(known.is_none().then(|| Contestant::of(ids[at], side, at as i32 + 1)));
        let one = long.contestant_mut(known.unwrap_or(ids[at]))?;
        one.defences += 1;
        one.stakes = Some([framing.stakes, framing.foe_stakes()][at]);
    }
    long.note_roll(rolled);
    long.terms = long.terms.with(&framing.terms()).unwrap_or_default();
    long.tally.waiting.retain(|id| rolled.sides.iter().all(|side| side.actor() != Some(*id)));
    long.tally.rolls.push(rolled.clone());
    let news = long.tally.news();
    turn.tell(news);
    Ok(())
}

/// Scores one of the group's rolls again, after a hero point.
pub fn rework(turn: &mut Turn, mut rolled: Rolled) -> Ruled {
    rolled.degree = rolled.judged(&turn.game);
    rolled.effect = None;
    let long = open_mut(&mut turn.game)?;
    if let Some(kept) = long.tally.rolls.iter_mut().find(|kept| kept.entry == rolled.entry) {
        let old = std::mem::replace(kept, rolled.clone());
        long.tally.count(&old, -1);
    }
    long.note_roll(&rolled);
    let news = long.tally.news();
    turn.show(rolled.shown());
    turn.tell(news);
    turn.game.last = Some(rolled);
    Ok(())
}
