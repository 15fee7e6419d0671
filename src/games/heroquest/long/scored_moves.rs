//! The other moves of a scored contest: parting shots, assists, and what befalls followers.

use super::scored::{chosen, pair_field};
use super::sides::{defence, stance, with_sides};
use super::{
    Contestant, Long, Move, Role, Style, contestant_of, followers, is, no_contestant, or_empty,
    report_changes, running, running_mut, when_free,
};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::games::heroquest::attempt::{self, Attempt, Purpose, Rolled, rolled};
use crate::games::heroquest::dice::{by_degree, resolution_points};
use crate::games::heroquest::fields::{self, POINTS, TARGET, TO, WHO};
use crate::games::heroquest::modifiers::Occasion;
use crate::games::heroquest::opposition::{self, Usual};
use crate::games::heroquest::stance::spoken;
use crate::games::heroquest::{Commands, State, Turn, simple};

pub const FOLLOWER: Arg<Id> = Arg::new("follower");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("scored-options")
}

pub const PARTING: Spec = spec(
    "parting",
    "Parting shot",
    "Tries to worsen the harm of one who is out, at the risk of reviving them.",
)
.key('V');
pub const SHIFT: Spec =
    spec("shift", "Shift points to a follower", "Has a secondary contestant take points for the hero.")
        .topic("followers");

pub const LAPSED: &str = "The moment for a parting shot has passed.";

pub const ASSIST: Spec = spec("assist", "Assist", "Rolls to lower the score against an ally.");

pub const OUST: Spec =
    spec("oust", "Remove a follower", "Has a free opponent go for a follower, in one roll.")
        .topic("followers");

pub fn commands() -> Commands {
    let scored = |state: &State| is(state, Style::Scored);
    vec![
        rolled!(PARTING, parting_fields, plan_parting).offered(scored),
        rolled!(ASSIST.hint('+', "assist"), assist_fields, plan_assist).offered(scored),
        Command::new(SHIFT, shift_fields, shift_points).offered(has_followers),
        rolled!(OUST, oust_fields, plan_oust).offered(has_followers),
    ]
}

fn has_followers(state: &State) -> bool {
    is(state, Style::Scored) && or_empty(state).contestants.iter().any(|one| one.role != Role::Main)
}

impl Long {
    /// Whether a parting shot can be taken at this contestant: once, and in a scored contest no later than the round
    /// after they fell.
    pub(super) fn is_open_to_shot(&self, one: &Contestant) -> bool {
        let lapsed = self.style == Style::Scored && one.fell_in.is_some_and(|round| self.round > round + 1);
        self.is_out(one.id) && !one.parted && !lapsed
    }

    /// Whoever put this contestant out.
    pub(super) fn feller(&self, one: &Contestant) -> Option<&Contestant> {
        let paired = self
            .felling(one.id)
            .and_then(|place| self.pairs[place].sides.into_iter().find(|other| *other != one.id));
        self.contestant(paired.or(one.felled_by)?).ok()
    }
}

/// A roll by a free contestant against another.
fn duel(state: &State, args: &Args, deed: &str, step: Move) -> Ruled<Attempt> {
    let long = running(&state.game, Style::Scored)?;
    let (own, target) = (long.contestant(args.need(WHO)?)?, long.contestant(args.need(TARGET)?)?);
    let is_feller = long.feller(target).is_some_and(|feller| feller.id == own.id);
    Ok(Attempt::new(
        deed,
        Purpose::Long(step),
        stance(state, long, own, args, 0),
        defence(state, long, target, args, 1),
    )
    .object(own.team == target.team, "They are on the same side.")
    .object(
        !is_feller && long.is_engaged(own.id),
        format!("Another opponent is keeping {} busy.", spoken(&own.name)),
    ))
}

fn actor_field(state: &State, help: &'static str) -> Field {
    let long = or_empty(state);
    let able = long.choices(&state.game, |one| long.standing().any(|able| able.id == one.id));
    Field::one(WHO, "By", able, help).required(true).pinned().hotkey('e')
}

fn parting_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let fallen = long.choices(&state.game, |one| long.felling(one.id).is_some());
    let feller = args.get(TARGET).and_then(|id| long.feller(long.contestant(id).ok()?));
    let feller = feller.filter(|one| !one.away && !long.is_out(one.id)).map(|one| one.id);
    let target =
        Field::one(TARGET, "At", fallen, "One who was put out in this round or the one before.").subject();
    with_sides(
        state,
        args,
        vec![target, actor_field(state, "Whoever felled them, or a free enemy.").defaults(feller)],
        &[WHO, TARGET],
    )
}

fn plan_parting(state: &State, args: &Args) -> Ruled<Attempt> {
    let long = running(&state.game, Style::Scored)?;
    let target = long.contestant(args.need(TARGET)?)?;
    let pair =
        long.felling(target.id).ok_or_else(|| Refusal::input("A parting shot is at one who is out."))?;
    Ok(duel(state, args, "takes a parting shot", Move::Parting { pair })?
        .object(!long.is_open_to_shot(target), LAPSED))
}

fn oust_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let followers = long.choices(&state.game, |one| one.role != Role::Main && !long.is_out(one.id));
    let target = Field::one(TARGET, "Follower", followers, "The one who is set upon.").subject();
    with_sides(
        state,
        args,
        vec![target, actor_field(state, "An opponent who is not engaged.")],
        &[WHO, TARGET],
    )
}

fn plan_oust(state: &State, args: &Args) -> Ruled<Attempt> {
    duel(state, args, "goes for a follower", Move::Oust)
}

/// The pairing in which a contestant is closest to being put out.
fn worst(long: &Long, id: Id, fits: impl Fn(&super::Pair) -> bool) -> Option<usize> {
    let scores = long.pairs.iter().enumerate().filter(|(_, pair)| fits(pair));
    scores.filter_map(|(place, pair)| Some((pair.score_of(id)?.0, place))).max().map(|(_, place)| place)
}

fn assist_fields(state: &State, args: &Args) -> Vec<Field> {
    let (long, to) = (or_empty(state), args.get(TO));
    let engaged = long.choices(&state.game, |one| long.is_engaged(one.id));
    let direst = to.and_then(|id| worst(&long, id, |pair| long.is_live(pair)));
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        Field::one(TO, "For", engaged, "The ally whose score it mends.").subject(),
        pair_field(&long, |pair| long.is_live(pair) && to.is_some_and(|id| pair.place(id).is_some()))
            .defaults(direst.map(|place| place + 1)),
    ]);
    fields.extend(simple::modifier_fields(state, args, Occasion::Alone));
    fields.extend(opposition::resistance_fields(state, args, Some(Usual::STANDARD)));
    fields.push(fields::dice());
    fields
}

fn plan_assist(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, long) = (&state.game, running(&state.game, Style::Scored)?);
    let (own, to) =
        (when_free(game, simple::actor(state, args, Occasion::Alone)?), long.contestant(args.need(TO)?)?);
    let helper = own.side.actor().and_then(|id| contestant_of(game, id));
    let team = helper.or_else(|| contestant_of(game, own.side.hero?)).map_or(1, |one| one.team);
    let purpose = Purpose::Long(Move::Assist { pair: chosen(long, args)?.0, to: to.id });
    Ok(Attempt::new(
        format!("assists {}", spoken(&to.name)),
        purpose,
        own,
        opposition::resistance(game, args)?,
    )
    .object(team != to.team, "An assist is for an ally.")
    .object(
        helper.is_some_and(|one| one.role == Role::Secondary),
        "A secondary contestant makes no rolls. A supporter assists.",
    ))
}

fn shielded<'a>(long: &'a Long, args: &Args) -> Option<&'a Contestant> {
    long.contestants
        .iter()
        .find(|one| followers::shields(long, one).any(|shield| Some(shield.id) == args.get(FOLLOWER)))
}

fn shift_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let hero = shielded(&long, args).map(|one| one.id);
    let secondaries = long.choices(&state.game, |one| one.role == Role::Secondary && !long.is_out(one.id));
    vec![
        Field::one(FOLLOWER, "Follower", secondaries, "A secondary contestant.").subject(),
        fields::number(POINTS, "Points", 1, "Three or more put the follower out, with two more besides.")
            .subject(),
        pair_field(&long, |pair| hero.is_some_and(|id| pair.place(id).is_some()))
            .defaults(hero.and_then(|id| worst(&long, id, |pair| !pair.broken)).map(|place| place + 1)),
    ]
}

fn shift_points(turn: &mut Turn, args: &Args) -> Ruled {
    attempt::close(&mut turn.game);
    let (long, points) = (running_mut(&mut turn.game)?, args.need(POINTS)?);
    let (before, hero) = (long.fallen(), shielded(long, args).ok_or_else(no_contestant)?.id);
    let (place, pair) = chosen(long, args)?;
    let at = pair.place(hero).ok_or_else(no_contestant)?;
    let (held, foe) = (pair.against[at], pair.sides[1 - at]);
    if points > held {
        return Err(
            Refusal::input(format!("That pairing has only {held} against {}.", long.name(hero))).at(POINTS)
        );
    }
    let score = long.alter(place, hero, -points)?;
    let follower = long.contestant_mut(args.need(FOLLOWER)?)?;
    follower.lodged += points + if follower.lodged + points >= 3 { 2 } else { 0 };
    let news = format!(
        "Of the points against {}, {points} now count against {}",
        long.name(hero),
        long.name(args.need(FOLLOWER)?)
    );
    [news, score].iter().for_each(|news| turn.tell(news));
    report_changes(turn, &before, Some(foe))
}

pub fn conclude(turn: &mut Turn, step: &Move, rolled: &Rolled) -> Ruled {
    let (long, degree) = (running_mut(&mut turn.game)?, rolled.degree);
    let (points, target) = (resolution_points(degree), rolled.sides[1].contestant.unwrap_or_default());
    let news = match *step {
        Move::Assist { pair, to } => {
            long.alter(pair, to, by_degree(degree, if degree > 0 { [-1, -2, -3, -4] } else { [0, 1, 2, 3] }))?
        }
        Move::Parting { pair } => {
            long.contestant_mut(target)?.parted = true;
            long.alter(pair, target, points * degree.signum())?
        }
        _ if degree > 0 => {
            long.contestant_mut(target)?.lodged += points + 2;
            format!("That counts as {} points against {}", points + 2, rolled.sides[1].name)
        }
        _ => format!("It does not remove {}", rolled.sides[1].name),
    };
    turn.tell(news);
    Ok(())
}
