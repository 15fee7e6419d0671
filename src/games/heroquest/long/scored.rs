//! The rolls of a scored contest: exchanges, parting shots, assists and what befalls followers.

use serde::{Deserialize, Serialize};

use super::{
    Contestant, Long, Move, Pair, Role, Style, is, or_empty, report_changes, running, running_mut,
    side_fields, stance, with_sides,
};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::games::heroquest::attempt::{self, Attempt, Purpose, Rolled, rolled};
use crate::games::heroquest::dice::{by_degree, resolution_points};
use crate::games::heroquest::fields::{self, POINTS, RESISTANCE, TARGET, TO, WHO};
use crate::games::heroquest::opposition::{self, Usual};
use crate::games::heroquest::stance::{OWN, Stance};
use crate::games::heroquest::{Commands, State, Turn, simple};

/// A pairing's number on the scoreboard, as a word.
pub const PAIRING: Arg<String> = Arg::new("pairing");
const BEFORE: Arg<i32> = Arg::new("before");
const FOE_BEFORE: Arg<i32> = Arg::new("foe-before");
const AIM: Arg<Aim> = Arg::new("aim");
pub const FOLLOWER: Arg<Id> = Arg::new("follower");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("scored-options")
}

pub const EXCHANGE: Spec = spec("exchange", "Exchange", "Rolls the next pairing of the scored contest.")
    .topic("scored")
    .hint('e', "exchange");
pub const PARTING: Spec = spec(
    "parting",
    "Parting shot",
    "Tries to worsen the harm of one who is out, at the risk of reviving them.",
)
.key('v');
pub const SHIFT: Spec =
    spec("shift", "Shift points to a follower", "Has a secondary contestant take points for the hero.")
        .topic("followers");

pub fn commands() -> Commands {
    let assist = spec("assist", "Assist", "Rolls to lower the score against an ally.");
    let oust = spec("oust", "Remove a follower", "Has a free opponent go for a follower, in one roll.")
        .topic("followers");
    vec![
        rolled!(EXCHANGE, exchange_fields, plan_exchange).offered(|state| is(state, Style::Scored)),
        rolled!(PARTING, parting_fields, plan_parting).offered(|state| is(state, Style::Scored)),
        rolled!(assist.hint('m', "assist"), assist_fields, plan_assist)
            .offered(|state| is(state, Style::Scored)),
        Command::new(SHIFT, shift_fields, shift_points).offered(has_followers),
        rolled!(oust, oust_fields, plan_oust).offered(has_followers),
    ]
}

fn has_followers(state: &State) -> bool {
    or_empty(state).contestants.iter().any(|one| one.role != Role::Main)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    #[default]
    Score,
    Aside,
    Disengage,
    FoeAside,
    FoeDisengage,
}

impl Choosable for Aim {}

impl Aim {
    /// The side that gives up scoring.
    fn forgoing(self) -> Option<usize> {
        [None, Some(0), Some(0), Some(1), Some(1)][self as usize]
    }

    fn leaves(self) -> bool {
        matches!(self, Self::Disengage | Self::FoeDisengage)
    }
}

/// Pairings are known by their place, counted from 1, since none is ever removed.
pub fn pair_field(long: &Long, fits: impl Fn(&Pair) -> bool) -> Field {
    let pairs = long.pairs.iter().zip(1..).filter(|(pair, _)| fits(pair));
    let choices = pairs.map(|(pair, n)| Choice::numbered(n.to_string(), long.title(pair), n)).collect();
    Field::one(PAIRING, "Pairing", choices, "Its number on the scoreboard.").hotkey('e').pinned()
}

/// The pairing that the arguments name, with its place in the list.
pub fn named_pair<'a>(long: &'a Long, args: &Args) -> Option<(usize, &'a Pair)> {
    let place = args.get(PAIRING)?.parse::<usize>().ok()?.checked_sub(1)?;
    Some((place, long.pairs.get(place)?))
}

fn chosen<'a>(long: &'a Long, args: &Args) -> Ruled<(usize, &'a Pair)> {
    named_pair(long, args)
        .ok_or_else(|| Refusal::input("No pairing is under way. Engage somebody.").at(PAIRING))
}

pub fn next(long: &Long) -> Option<usize> {
    long.pairs.iter().position(|pair| long.is_live(pair) && pair.ranks.is_none())
}

/// A contestant with several opponents ranks them each round. These are the ranks that the contestant has already
/// given to live pairings other than the one at `place`.
fn taken(long: &Long, place: usize, id: Id) -> Vec<i32> {
    long.engagements(id)
        .filter(|(other, _)| *other != place)
        .filter_map(|(_, pair)| Some(pair.ranks?[pair.place(id)?]))
        .collect()
}

fn exchange_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let pair = chosen(&long, args).ok();
    let mut fields =
        vec![pair_field(&long, |pair| long.is_live(pair)).defaults(next(&long).map(|place| place + 1))];
    for (at, (arg, hotkey)) in [(BEFORE, 'c'), (FOE_BEFORE, 'v')].into_iter().enumerate() {
        let one = pair.and_then(|(_, pair)| long.contestant(pair.sides[at]).ok());
        let free = pair
            .zip(one)
            .and_then(|((place, _), one)| (0..).find(|rank| !taken(&long, place, one.id).contains(rank)));
        let help = "How many other opponents get more of their attention this round. Each costs 3.";
        let crowded = one.is_some_and(|one| long.engagements(one.id).count() > 1);
        fields.extend(side_fields(&state.game, one, args, at));
        fields.push(
            fields::number(arg, ["Others first", "Foe's others first"][at], 0, help)
                .defaults(free)
                .shown(crowded)
                .hotkey(hotkey)
                .topic("scored-options"),
        );
    }
    let help =
        "A side that tries something else, or to get away, scores nothing but can still be scored against.";
    let aims = Choice::all([Aim::Score, Aim::Aside, Aim::Disengage, Aim::FoeAside, Aim::FoeDisengage]);
    fields.push(Field::one(AIM, "Aim", aims, help).extra('x').topic("scored-options"));
    fields.push(fields::dice());
    fields
}

fn plan_exchange(state: &State, args: &Args) -> Ruled<Attempt> {
    let (long, aim) = (running(&state.game, Style::Scored)?, args.get(AIM).unwrap_or_default());
    let ((place, pair), ranks) =
        (chosen(long, args)?, [BEFORE, FOE_BEFORE].map(|arg| args.get(arg).unwrap_or(0)));
    let side = |at: usize| -> Ruled<Stance> {
        let one = long.contestant(pair.sides[at])?;
        let shields = long.contestants.iter().filter(|other| {
            other.role == Role::Secondary && other.hero == one.hero && !long.is_out(other.id)
        });
        let exposed = (ranks[at] - if one.role == Role::Main { shields.count() as i32 } else { 0 }).max(0);
        let distracted = aim.leaves() && aim.forgoing() != Some(at) && long.engagements(one.id).count() > 1;
        let mut stance = stance(&state.game, one, args, at)?
            .add(-3 * exposed, "opponents")
            .add(if distracted { -5 } else { 0 }, "engaged elsewhere");
        let repeated = taken(long, place, one.id).contains(&ranks[at]);
        stance.objections.extend(
            repeated
                .then(|| format!("{} has given that share of attention to another this round.", one.name)),
        );
        Ok(stance)
    };
    let deed = match aim {
        Aim::Score => "makes an exchange".to_owned(),
        Aim::Aside => "tries something else".to_owned(),
        Aim::Disengage => "tries to disengage".to_owned(),
        Aim::FoeAside | Aim::FoeDisengage => format!(
            "presses a foe who {},",
            if aim.leaves() { "would disengage" } else { "tries something else" }
        ),
    };
    let race = (aim == Aim::Score).then(|| [1, 0].map(|at| long.limit(pair.sides[at]) - pair.against[at]));
    let attempt = Attempt {
        race,
        ..Attempt::new(deed, Purpose::Long(Move::Exchange { pair: place, aim, ranks }), side(0)?, side(1)?)
    };
    Ok(attempt.object(pair.ranks.is_some(), "That pairing has had its exchange this round."))
}

/// A roll by a free contestant against another.
fn duel(state: &State, args: &Args, deed: &str, step: Move) -> Ruled<Attempt> {
    let long = running(&state.game, Style::Scored)?;
    let (own, target) = (long.contestant(args.need(WHO)?)?, long.contestant(args.need(TARGET)?)?);
    let feller = long.felling(target.id).is_some_and(|place| long.pairs[place].place(own.id).is_some());
    Ok(Attempt::new(
        deed,
        Purpose::Long(step),
        stance(&state.game, own, args, 0)?,
        stance(&state.game, target, args, 1)?,
    )
    .object(own.team == target.team, "They are on the same side.")
    .object(
        !feller && long.engagements(own.id).next().is_some(),
        format!("{} is busy with another opponent.", own.name),
    ))
}

fn actor_field(state: &State, help: &'static str) -> Field {
    let long = or_empty(state);
    Field::one(
        WHO,
        "By",
        long.choices(&state.game, |one| long.standing().any(|able| able.id == one.id)),
        help,
    )
    .required(true)
    .pinned()
    .hotkey('e')
}

fn parting_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let fallen = long.choices(&state.game, |one| long.felling(one.id).is_some());
    let feller = args.get(TARGET).and_then(|id| {
        long.pairs[long.felling(id)?].sides.into_iter().find(|other| *other != id && !long.is_out(*other))
    });
    let target = Field::one(TARGET, "At", fallen, "One who has just been put out.").subject();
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
        long.felling(target.id).ok_or_else(|| Refusal::input(format!("{} is not out.", target.name)))?;
    Ok(duel(state, args, "takes a parting shot", Move::Parting { pair })?
        .object(target.parted, "The moment for a parting shot has passed."))
}

fn oust_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let target = Field::one(
        TARGET,
        "Follower",
        long.choices(&state.game, |one| one.role != Role::Main && !long.is_out(one.id)),
        "The one who is set upon.",
    );
    with_sides(
        state,
        args,
        vec![target.subject(), actor_field(state, "An opponent who is not engaged.")],
        &[WHO, TARGET],
    )
}

fn plan_oust(state: &State, args: &Args) -> Ruled<Attempt> {
    duel(state, args, "goes for a follower, and rolls", Move::Oust)
}

/// The pairing in which a contestant is closest to being put out.
fn worst(long: &Long, id: Id) -> Option<usize> {
    long.pairs
        .iter()
        .enumerate()
        .filter(|(_, pair)| !pair.broken)
        .filter_map(|(place, pair)| Some((pair.against[pair.place(id)?], place)))
        .max()
        .map(|(_, place)| place)
}

fn assist_fields(state: &State, args: &Args) -> Vec<Field> {
    let (long, to) = (or_empty(state), args.get(TO));
    let engaged = long.choices(&state.game, |one| long.engagements(one.id).next().is_some());
    let direst = to.and_then(|id| {
        long.engagements(id).max_by_key(|(_, pair)| pair.place(id).map(|at| pair.against[at]))
    });
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        Field::one(TO, "For", engaged, "The ally whose score it mends.").subject(),
        pair_field(&long, |pair| long.is_live(pair) && to.is_some_and(|id| pair.place(id).is_some()))
            .defaults(direst.map(|(place, _)| place + 1)),
    ]);
    fields.extend(opposition::resistance_fields(state, args, Some(Usual::STANDARD)));
    fields.extend(OWN.modifier_fields(&state.game, fields::named(&state.game, args), args));
    fields.push(fields::dice());
    fields
}

fn plan_assist(state: &State, args: &Args) -> Ruled<Attempt> {
    let (long, (hero, own)) = (running(&state.game, Style::Scored)?, simple::actor(&state.game, args)?);
    let (to, (pair, _)) = (long.contestant(args.need(TO)?)?, chosen(long, args)?);
    let supporter =
        own.side.ability.and_then(|id| hero.ability(id)).is_some_and(|ability| ability.is_follower());
    let busy = !supporter
        && long
            .of_hero(hero.id)
            .is_some_and(|one| long.is_out(one.id) || long.engagements(one.id).next().is_some());
    let foe = Stance::bare("Resistance", args.need(RESISTANCE)?);
    let attempt = Attempt::new(
        format!("assists {}", to.name),
        Purpose::Long(Move::Assist { pair, to: to.id }),
        own,
        foe,
    );
    Ok(attempt
        .object(busy, format!("{} must be free of opponents, and still standing, to assist.", hero.name)))
}

fn shielded<'a>(long: &'a Long, args: &Args) -> Option<&'a Contestant> {
    long.of_hero(long.contestant(args.get(FOLLOWER)?).ok()?.hero?)
}

fn shift_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let (hero, secondaries) = (
        shielded(&long, args).map(|one| one.id),
        long.choices(&state.game, |one| one.role == Role::Secondary && !long.is_out(one.id)),
    );
    vec![
        Field::one(FOLLOWER, "Follower", secondaries, "A secondary contestant.").subject(),
        fields::number(POINTS, "Points", 1, "Three or more put the follower out, with two more besides.")
            .subject(),
        pair_field(&long, |pair| hero.is_some_and(|id| pair.place(id).is_some()))
            .defaults(hero.and_then(|id| worst(&long, id)).map(|place| place + 1)),
    ]
}

fn shift_points(turn: &mut Turn, args: &Args) -> Ruled {
    attempt::close(&mut turn.game);
    let long = running_mut(&mut turn.game)?;
    let before: Vec<bool> = long.contestants.iter().map(|one| long.is_out(one.id)).collect();
    let (place, pair) = chosen(long, args)?;
    let at = shielded(long, args).and_then(|hero| pair.place(hero.id)).ok_or_else(super::no_contestant)?;
    let points = args.need(POINTS)?.min(pair.against[at]);
    long.pairs[place].against[at] -= points;
    let follower = long.contestant_mut(args.need(FOLLOWER)?)?;
    follower.lodged += points + if follower.lodged + points >= 3 { 2 } else { 0 };
    let news = [format!("{} takes {points} of the points", follower.name), score(long, place)];
    news.iter().for_each(|news| turn.tell(news));
    report_changes(turn, &before)
}

fn score(long: &Long, place: usize) -> String {
    let Pair { sides, against, .. } = &long.pairs[place];
    format!("{} stands at {}–{}", long.name(sides[0]), against[1], against[0])
}

pub fn conclude(turn: &mut Turn, step: &Move, rolled: &Rolled) -> Ruled {
    let long = running_mut(&mut turn.game)?;
    let (degree, points) = (rolled.degree, resolution_points(rolled.degree));
    let (winner, target) = (usize::from(degree < 0), rolled.sides[1].contestant.unwrap_or_default());
    let mut alter = |place: usize, id: Id, change: i32| -> Ruled<String> {
        let pair = long.pair_mut(place)?;
        let at = pair.place(id).ok_or_else(super::no_contestant)?;
        pair.against[at] = (pair.against[at] + change).max(0);
        Ok(score(long, place))
    };
    let news = match *step {
        Move::Assist { pair, to } => {
            alter(pair, to, by_degree(degree, if degree > 0 { [-1, -2, -3, -4] } else { [0, 1, 2, 3] }))?
        }
        Move::Parting { pair } => {
            let news = alter(pair, target, points * degree.signum())?;
            long.contestant_mut(target)?.parted = long.is_out(target);
            news
        }
        Move::Exchange { pair, aim, ranks } => {
            let (achieved, name) =
                (degree != 0 && aim.forgoing() == Some(winner), &rolled.sides[winner].name);
            let news = alter(
                pair,
                rolled.sides[1 - winner].contestant.unwrap_or_default(),
                if achieved { 0 } else { points },
            )?;
            (long.pairs[pair].ranks, long.pairs[pair].broken) = (Some(ranks), achieved && aim.leaves());
            let leaver = long.pairs[pair].sides[winner];
            long.contestant_mut(leaver)?.away =
                achieved && aim.leaves() && long.engagements(leaver).next().is_none();
            if achieved {
                format!(
                    "{name} {}",
                    if aim.leaves() { "gets away" } else { "achieves it, and scores nothing" }
                )
            } else {
                news
            }
        }
        _ => {
            long.contestant_mut(target)?.lodged += if degree > 0 { points + 2 } else { 0 };
            format!("{} {}", rolled.sides[1].name, if degree > 0 { "is overcome" } else { "holds on" })
        }
    };
    turn.tell(news);
    Ok(())
}
