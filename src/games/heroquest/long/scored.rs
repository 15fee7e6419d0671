//! The exchanges of a scored contest.

use serde::{Deserialize, Serialize};

use super::sides::{defence, side_fields};
use super::{
    Contestant, Long, Move, Pair, Style, ending, followers, is, no_contestant, or_empty, running, running_mut,
};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::signed;
use crate::games::heroquest::attempt::{Attempt, Purpose, Rolled, rolled};
use crate::games::heroquest::dice::{Degree, resolution_points};
use crate::games::heroquest::fields::{self, TO};
use crate::games::heroquest::stance::{Stance, spoken};
use crate::games::heroquest::{Commands, HeroQuest, State, Turn, augment};

/// A pairing's number on the scoreboard, as a word.
pub const PAIRING: Arg<String> = Arg::new("pairing");
const BEFORE: [Arg<i32>; 2] = [Arg::new("before"), Arg::new("foe-before")];
pub const AIM: Arg<Aim> = Arg::new("aim");

pub const EXCHANGE: Spec = Spec::new("exchange", "Exchange", "Rolls the next pairing of the scored contest.")
    .topic("scored")
    .hint('g', "exchange");

pub fn commands() -> Commands {
    vec![rolled!(EXCHANGE, exchange_fields, plan).offered(|state| is(state, Style::Scored))]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    #[default]
    Score,
    Aside,
    Augment,
    Disengage,
    FoeAside,
    FoeAugment,
    FoeDisengage,
}

impl Choosable for Aim {}

impl Aim {
    pub const ALL: [Self; 7] = [
        Self::Score,
        Self::Aside,
        Self::Augment,
        Self::Disengage,
        Self::FoeAside,
        Self::FoeAugment,
        Self::FoeDisengage,
    ];

    /// The side that gives up scoring.
    pub fn forgoing(self) -> Option<usize> {
        match self {
            Self::Score => None,
            Self::Aside | Self::Augment | Self::Disengage => Some(0),
            Self::FoeAside | Self::FoeAugment | Self::FoeDisengage => Some(1),
        }
    }

    fn leaves(self) -> bool {
        matches!(self, Self::Disengage | Self::FoeDisengage)
    }

    fn augments(self) -> bool {
        matches!(self, Self::Augment | Self::FoeAugment)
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

pub fn chosen<'a>(long: &'a Long, args: &Args) -> Ruled<(usize, &'a Pair)> {
    named_pair(long, args)
        .ok_or_else(|| Refusal::input("No pairing is under way. Engage somebody.").at(PAIRING))
}

pub fn next(long: &Long) -> Option<usize> {
    long.pairs.iter().position(|pair| long.is_live(pair) && pair.ranks.is_none())
}

impl Long {
    /// Whether this pairing is new, and could still close the round that has just ended. New pairings come last in a
    /// round, so one who sets upon an engaged opponent then is met at the next penalty (Engaging Multiple Opponents).
    pub(super) fn is_late(&self, place: usize) -> bool {
        let is_fresh = self.pairs.iter().all(|pair| pair.ranks.is_none());
        let was_busy =
            |id: &Id| self.engagements(*id).any(|(other, pair)| other < place && pair.last.is_some());
        let is_new = |pair: &Pair| self.is_live(pair) && pair.last.is_none() && pair.against == [0, 0];
        is_fresh && self.pairs.get(place).is_some_and(|pair| is_new(pair) && pair.sides.iter().any(was_busy))
    }

    /// A contestant with several opponents ranks them each round. These are the ranks that the contestant has already
    /// given to live pairings other than the one at `place`.
    fn taken(&self, place: usize, id: Id) -> Vec<i32> {
        let ranks = |pair: &Pair| if self.is_late(place) { pair.last } else { pair.ranks };
        let others = self.engagements(id).filter(|(other, _)| *other != place);
        others.filter_map(|(_, pair)| Some(ranks(pair)?[pair.place(id)?])).collect()
    }

    /// A pairing's score, as a sentence.
    pub(super) fn score(&self, place: usize) -> String {
        let Pair { sides, against, .. } = &self.pairs[place];
        let [own, other] = sides.map(|id| spoken(self.name(id)));
        format!("That makes it {}–{} for {own} against {other}", against[1], against[0])
    }

    /// Changes the points against one side of a pairing, and gives the new score.
    pub(super) fn alter(&mut self, place: usize, id: Id, change: i32) -> Ruled<String> {
        let pair = self.pair_mut(place)?;
        let at = pair.place(id).ok_or_else(no_contestant)?;
        pair.against[at] = (pair.against[at] + change).max(0);
        Ok(self.score(place))
    }
}

fn exchange_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let pair = chosen(&long, args).ok();
    let side = |at: usize| pair.and_then(|(_, pair)| long.contestant(pair.sides[at]).ok());
    let mut fields =
        vec![pair_field(&long, |pair| long.is_live(pair)).defaults(next(&long).map(|place| place + 1))];
    for (at, hotkey) in ['c', 'v'].into_iter().enumerate() {
        let taken = pair.zip(side(at)).map(|((place, _), one)| long.taken(place, one.id));
        let help = "How many other opponents get more of their attention this round. Each costs 3.";
        fields.extend(side_fields(state, side(at), args, at));
        fields.push(
            fields::number(BEFORE[at], ["Others first", "Foe's others first"][at], 0, help)
                .defaults(taken.and_then(|taken| (0..).find(|rank| !taken.contains(rank))))
                .shown(side(at).is_some_and(|one| long.engagements(one.id).count() > 1))
                .hotkey(hotkey)
                .topic("scored-options"),
        );
    }
    let giver = args.get(AIM).filter(|aim| aim.augments()).and_then(|aim| side(aim.forgoing()?));
    let allies = long
        .choices(&state.game, |one| one.role.rolls() && giver.is_some_and(|giver| giver.team == one.team));
    let help = "A side that tries for an augment, for something else, or to get away scores nothing, but can be scored against.";
    fields.extend([
        Field::one(AIM, "Aim", Choice::all(Aim::ALL), help).extra('x').topic("scored-options"),
        Field::one(TO, "Augment for", allies, "The contestant whom the augment helps.")
            .defaults(giver.map(|one| one.id))
            .only_if(giver.is_some(), "that is for an exchange whose aim is an augment.")
            .hotkey('t'),
        fields::dice(),
    ]);
    fields
}

/// Why nobody may try an augment for this contestant.
fn augment_bar(game: &HeroQuest, to: &Contestant) -> Option<String> {
    match to.who(game).filter(|_| to.hero.is_some()).and_then(|id| game.character(id).ok()) {
        Some(who) => augment::bar(game, &who),
        None => {
            to.augment.map(|_| format!("The one try at an augment for {} has been made.", spoken(&to.name)))
        }
    }
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (long, aim) = (running(&state.game, Style::Scored)?, args.get(AIM).unwrap_or_default());
    let ((place, pair), ranks) = (chosen(long, args)?, BEFORE.map(|arg| args.get(arg).unwrap_or(0)));
    // Neither side of an exchange is the aggressor, so the dazed may roll.
    let side = |at: usize| -> Ruled<Stance> {
        let one = long.contestant(pair.sides[at])?;
        let exposed = (ranks[at] - followers::shields(long, one).count() as i32).max(0);
        let distracted = aim.leaves() && aim.forgoing() != Some(at) && long.engagements(one.id).count() > 1;
        let repeated = long.taken(place, one.id).contains(&ranks[at]);
        Ok(defence(state, long, one, args, at)
            .add(-3 * exposed, "opponents")
            .add(if distracted { -5 } else { 0 }, "engaged elsewhere")
            .object(
                repeated,
                format!(
                    "This round another opponent has had that share of the attention of {}.",
                    spoken(&one.name)
                ),
            ))
    };
    let to = args.get(TO).map(|id| long.contestant(id)).transpose()?;
    let deed = match aim {
        Aim::Score => String::new(),
        Aim::Aside => "tries something else".to_owned(),
        Aim::Augment => match to.filter(|to| to.id != pair.sides[0]) {
            Some(other) => format!("tries to augment {}", other.name),
            None => "tries for an augment".to_owned(),
        },
        Aim::Disengage => "tries to disengage".to_owned(),
        Aim::FoeAside => "opposes a try at something else".to_owned(),
        Aim::FoeAugment => "opposes a try at an augment".to_owned(),
        Aim::FoeDisengage => "opposes a try at getting away".to_owned(),
    };
    let race = (aim == Aim::Score).then(|| [1, 0].map(|at| long.limit(pair.sides[at]) - pair.against[at]));
    let step =
        Move::Exchange { pair: place, aim, ranks, late: long.is_late(place), to: to.map(|one| one.id) };
    let bar = to.and_then(|to| augment_bar(&state.game, to));
    Ok(Attempt { race, ..Attempt::new(deed, Purpose::Long(step), side(0)?, side(1)?) }
        .object(pair.ranks.is_some(), "That pairing has had its exchange this round.")
        .object(bar.is_some(), bar.unwrap_or_default()))
}

/// The fields of [`Move::Exchange`].
pub struct Exchange {
    pub pair: usize,
    pub aim: Aim,
    pub ranks: [i32; 2],
    pub late: bool,
    pub to: Option<Id>,
}

pub fn conclude(turn: &mut Turn, exchange: Exchange, rolled: &Rolled) -> Ruled {
    let Exchange { pair: place, aim, ranks, late, to } = exchange;
    let (long, winner) = (running_mut(&mut turn.game)?, usize::from(rolled.degree < 0));
    let achieved = rolled.degree != 0 && aim.forgoing() == Some(winner);
    let pair = long.pair_mut(place)?;
    *(if late { &mut pair.last } else { &mut pair.ranks }) = Some(ranks);
    pair.broken = achieved && aim.leaves();
    let (sides, name) = (pair.sides, spoken(&rolled.sides[winner].name));
    if !achieved {
        let news = long.alter(place, sides[1 - winner], resolution_points(rolled.degree))?;
        turn.tell(news);
    } else if aim.leaves() {
        long.contestant_mut(sides[winner])?.away = !long.is_engaged(sides[winner]);
        turn.tell(format!("That lets {name} get away"));
        ending::settle_leaver(turn, sides[winner])?;
    } else if !aim.augments() {
        turn.tell(format!("It goes as {name} wished, and the score stands"));
    }
    match to.zip(aim.forgoing()) {
        Some((to, at)) => give_augment(turn, to, &rolled.sides[at].name, rolled.degree_for(at)),
        None => Ok(()),
    }
}

fn give_augment(turn: &mut Turn, to: Id, giver: &str, degree: Degree) -> Ruled {
    let one = running(&turn.game, Style::Scored)?.contestant(to)?;
    if let Some(who) = one.who(&turn.game).filter(|_| one.hero.is_some()) {
        return augment::grant(turn, who, giver, degree);
    }
    let (one, bonus) = (running_mut(&mut turn.game)?.contestant_mut(to)?, augment::bonus(degree));
    one.augment = Some(bonus);
    let news = format!(
        "The augment gives {} {}",
        spoken(&one.name),
        if bonus == 0 { "nothing".to_owned() } else { signed(bonus) }
    );
    turn.tell(news);
    Ok(())
}
