//! Extended contests: advantage points, the order of action, and bids.

use serde::{Deserialize, Serialize};

use super::scored_moves::LAPSED;
use super::sides::{defence, side_fields, stance, usual_stance};
use super::{Contestant, Long, Move, Style, is, or_empty, running, running_mut};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::limits::RATING;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::count;
use crate::engine::view::Row;
use crate::games::heroquest::attempt::{self, Attempt, Purpose, Rolled, rolled};
use crate::games::heroquest::dice::{CRITICAL, Degree, by_degree, share};
use crate::games::heroquest::fields::{self, WHO};
use crate::games::heroquest::forecast::{by_degrees, short};
use crate::games::heroquest::hero::Harm;
use crate::games::heroquest::options::Order;
use crate::games::heroquest::stance::{Stance, spoken};
use crate::games::heroquest::{Commands, HeroQuest, State, Turn};

pub const TARGETS: Arg<Vec<Id>> = Arg::new("target");
pub const AMOUNT: Arg<i32> = Arg::new("bid");
pub const SHARES: Arg<Vec<i32>> = Arg::new("shares");
const KEEP: Arg<bool> = Arg::new("keep");
const DARING: Arg<i32> = Arg::new("daring");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("extended-options")
}

pub const BID: Spec = spec(
    "bid",
    "Bid",
    "Rolls the next action of the extended contest. At one who is out, it is a parting shot.",
)
.hint('g', "bid")
.topic("extended");

pub const DECLARE: Spec =
    spec("declare", "Declare a bid", "Notes a bid and its daring, which set the order of a group's round.");

pub fn commands() -> Commands {
    let pass = spec(
        "pass",
        "Forfeit the action",
        "Spends a contestant's turn on something unrelated that needs no roll.",
    );
    let extended = |state: &State| is(state, Style::Extended);
    vec![
        rolled!(BID, bid_fields, plan).offered(extended),
        Command::new(DECLARE, declare_fields, declare_bid).offered(extended),
        Command::new(pass, |state, _| vec![actor_field(state).subject()], forfeit).offered(extended),
    ]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Ledger {
    /// The contestant's advantage points. They are `None` until the first target number that is used sets them.
    pub ap: Option<i32>,
    /// The starting points. Until `ap` is set, this is what their usual target number would give.
    pub start: i32,
    /// The points that the contestant's followers add.
    pub extra: i32,
    /// The abilities that those followers use.
    pub followers: Vec<Id>,
    /// The points have changed, so the players may know a foe's.
    pub known: bool,
    /// The advantage points at a defeat whose consequences stay, although the contestant came back from it.
    pub scar: Option<i32>,
    pub edge: i32,
    pub desperate: bool,
    pub impersonal: bool,
    /// The contestant has had their one final action.
    pub rallied: bool,
    /// This round's bid and its daring.
    pub declared: Option<(i32, i32)>,
    /// The advantage points when the round began, which its order of action goes by.
    pub opening: Option<i32>,
}

impl Ledger {
    pub fn numbers(&self) -> [i32; 8] {
        let (bid, daring) = self.declared.unwrap_or_default();
        [
            self.ap.unwrap_or(0),
            self.start,
            self.extra,
            self.scar.unwrap_or(0),
            self.edge,
            bid,
            daring,
            self.opening.unwrap_or(0),
        ]
    }
}

impl Contestant {
    pub(super) fn ap(&self) -> i32 {
        let expected = Some(self.ledger.start).filter(|start| *start > 0);
        self.ledger.ap.or(expected).unwrap_or(self.rating + self.ledger.extra)
    }

    /// Fixes the starting points, if this is the first target number that they use.
    pub(super) fn start(&mut self, target: i32) {
        if self.ledger.ap.is_none() {
            self.ledger.start = target.max(1) + self.ledger.extra;
            self.ledger.ap = Some(self.ledger.start);
        }
    }

    pub(super) fn gain(&mut self, amount: i32) {
        self.start(self.ap() - self.ledger.extra);
        (self.ledger.ap, self.ledger.known) = (Some(self.ap() + amount), self.ledger.known || amount != 0);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bid {
    amount: i32,
    /// Each defender, their target number, and their share of a winning bid.
    targets: Vec<(Id, i32, i32)>,
    parting: bool,
    keep: bool,
}

impl Bid {
    /// The bid without its defenders' target numbers.
    pub fn public(&self) -> Self {
        Self { targets: self.targets.iter().map(|(id, _, share)| (*id, 0, *share)).collect(), ..*self }
    }
}

/// The contestant who acts next. Two contestants take turns, starting with the one who began the contest. A larger
/// group goes by the order in the series' options, with heroes first among equals. A foe who began it opens its first
/// round, and a bid that has not been declared counts as an ordinary one of 3.
pub fn next<'a>(game: &HeroQuest, long: &'a Long) -> Option<&'a Contestant> {
    if game.veiled {
        return long.contestant(long.next?).ok();
    }
    let rank = |one: &&Contestant| {
        let (bid, daring) = one.ledger.declared.unwrap_or((3, 3));
        let points = one.ledger.opening.unwrap_or(one.ledger.start);
        let keys = match game.options.order {
            _ if long.contestants.len() == 2 => return (false, [0; 3], false),
            Order::Daring => [daring, bid, points],
            Order::Bid => [bid, daring, points],
            Order::Points => [points, bid, daring],
        };
        (long.round > 1 || long.opener != Some(one.id), keys.map(|key| -key), one.hero.is_none())
    };
    long.standing().filter(|one| !one.acted && long.style == Style::Extended).min_by_key(rank)
}

impl Long {
    /// In an extended contest a parting shot is taken at once or not at all, so any action ends the chance of one.
    pub(super) fn let_shots_lapse(&mut self) {
        let (fallen, is_extended) = (self.fallen(), self.style == Style::Extended);
        self.contestants.iter_mut().zip(fallen).for_each(|(one, is_out)| one.parted |= is_out && is_extended);
    }

    /// Spends a contestant's turn on something unrelated.
    pub(super) fn forfeit(&mut self, id: Id) {
        self.contestant_mut(id).into_iter().for_each(|one| one.acted = true);
        self.let_shots_lapse();
        self.turn_over();
    }
}

pub fn has_acted(one: &Contestant) -> String {
    format!("There is no action left to {} this round.", spoken(&one.name))
}

pub fn actor_field(state: &State) -> Field {
    let long = or_empty(state);
    let able = long.choices(&state.game, |one| !one.away && !long.is_out(one.id));
    let due = next(&state.game, &long).or(long.standing().next()).map(|one| one.id);
    Field::one(WHO, "Who", able, "Whose turn it is. Another may go first if they delay.")
        .defaults(due)
        .pinned()
        .hotkey('e')
}

pub fn enemy<'a>(long: &'a Long, one: Option<&Contestant>) -> Option<&'a Contestant> {
    long.standing().find(|other| one.is_some_and(|one| one.team != other.team))
}

fn bid_fields(state: &State, args: &Args) -> Vec<Field> {
    let (long, targets) = (or_empty(state), args.list(TARGETS));
    let (own, first) = (
        args.get(WHO).and_then(|id| long.contestant(id).ok()),
        targets.first().and_then(|id| long.contestant(*id).ok()),
    );
    let is_rated = own.is_none_or(|one| one.is_rated(&state.game, long.style));
    let usual = own.map_or(Some(3), |one| match (one.ledger.declared, one.ledger.impersonal) {
        (Some((bid, _)), _) => Some(bid),
        (None, impersonal) if !is_rated => (!impersonal).then_some(3),
        (None, true) => {
            Some(share(one.ledger.start.max(one.ap()), 1, 3).max(share(one.ap(), 1, 2)).min(one.ap()))
        }
        (None, false) => Some(one.ap().min(3)),
    });
    let others = long.choices(&state.game, |one| !one.away && Some(one.id) != args.get(WHO));
    let mut fields = vec![
        actor_field(state),
        Field::many(TARGETS, "Against", others, "Each one after the first costs 3.")
            .defaults(enemy(&long, own).map(|one| one.id))
            .required(true)
            .pinned()
            .hotkey('t'),
        fields::number(AMOUNT, "Bid", 1, "The advantage points at risk. Bold deeds bid high.")
            .subject()
            .defaults(usual.map(|bid| bid.clamp(1, RATING)))
            .required(usual.is_some())
            .gloss(if usual.is_none() && !args.has(AMOUNT) { "by its points" } else { "" })
            .hotkey('d'),
        Field::numbers(SHARES, "Shares", 0..=RATING, "How a winning bid is divided. By default, evenly.")
            .only_if(targets.len() > 1, "the bid has only one target.")
            .hotkey('h'),
        Field::flag(KEEP, "Harm stays", "If they come back, the consequences of this defeat remain.")
            .only_if(first.is_some_and(|one| long.is_out(one.id)), "that is for a parting shot.")
            .hotkey('x'),
    ];
    fields.extend(
        [side_fields(state, own, args, 0), side_fields(state, first, args, 1), vec![fields::dice()]].concat(),
    );
    fields
}

/// The advantage points that the loser of a bid gives up.
fn due(stake: i32, degree: Degree) -> i32 {
    share(stake.max(0), by_degree(degree, [1, 2, 4, 6]), 2)
}

/// What each side would take from the other with each degree of victory.
fn stakes(own: &Stance, foe: &Stance, won: i32, lost: i32) -> Row {
    let row = |(winner, stake): (&Stance, i32)| {
        (format!("{} wins", short(&winner.side)), [1, 2, 3, 4].map(|degree| due(stake, degree).to_string()))
    };
    by_degrees("Loser pays", [(own, won), (foe, lost)].map(row))
}

fn edge(game: &HeroQuest, one: &Contestant) -> i32 {
    if game.options.edges { one.ledger.edge } else { 0 }
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, long) = (&state.game, running(&state.game, Style::Extended)?);
    let (actor, ids) = (long.contestant(args.need(WHO)?)?, args.list(TARGETS));
    let is_rated = actor.is_rated(game, long.style);
    let amount = if is_rated { args.need(AMOUNT)? } else { args.get(AMOUNT).unwrap_or(1) };
    let targets: Vec<&Contestant> = ids.iter().map(|id| long.contestant(*id)).collect::<Ruled<_>>()?;
    let first = *targets.first().ok_or_else(|| Refusal::input("A bid needs an opponent.").at(TARGETS))?;
    let number = targets.len() as i32;
    let own = stance(state, long, actor, args, 0).add(-3 * (number - 1), "targets");
    let defend = |one: &&Contestant| {
        let stance = if one.id == first.id {
            defence(state, long, one, args, 1)
        } else {
            usual_stance(state, long, one).despite(Harm::Dazed)
        };
        stance.add(if long.is_out(one.id) { 0 } else { -3 * one.defences }, "defences")
    };
    let foes: Vec<Stance> = targets.iter().map(defend).collect();
    let even = || (0..number).map(|place| (amount + number - 1 - place) / number).collect();
    let shares: Vec<i32> = args.get(SHARES).unwrap_or_else(even);
    if shares.len() != targets.len() || shares.iter().sum::<i32>() != amount {
        return Err(
            Refusal::input(format!("Give a share for each target, adding up to {amount}.")).at(SHARES)
        );
    }
    let (held, parting) =
        (actor.ledger.ap.unwrap_or(own.side.target + actor.ledger.extra), long.is_out(first.id));
    let most =
        if actor.ledger.desperate && actor.ledger.ap.is_some() { held.max(actor.ledger.start) } else { held };
    let too_much = match actor.is_revealed(long.style) {
        true => format!("{} can bid at most {most}.", actor.name),
        false => format!("That is more than {} can bid.", spoken(&actor.name)),
    };
    let stakes =
        Vec::from_iter(args.has(AMOUNT).then(|| stakes(&own, &foes[0], amount + edge(game, actor), amount)));
    let defenders =
        ids.iter().zip(&foes).zip(shares).map(|((id, foe), share)| (*id, foe.side.target, share)).collect();
    let purpose =
        Purpose::Long(Move::Bid(Bid { amount, targets: defenders, parting, keep: args.flag(KEEP) }));
    let deed = match () {
        () if parting => format!("bids {amount} on a parting shot"),
        () if amount > held && is_rated => format!("bids {amount} in desperation"),
        () => format!("bids {amount}"),
    };
    Ok(Attempt { deed, purpose, own, foes, race: None, stakes }
        .object(is_rated && amount > most, too_much)
        .object(actor.acted && !parting, has_acted(actor))
        .object(parting && !long.is_open_to_shot(first), LAPSED)
        .object(
            parting && first.felled_by.is_some_and(|by| by != actor.id),
            "A parting shot is for whoever put them out.",
        )
        .object(
            targets.len() > 1 && targets.iter().any(|one| long.is_out(one.id)),
            "A parting shot has one target.",
        )
        .object(targets.iter().any(|one| one.team == actor.team), "They are on the same side.")
        .object(
            targets.iter().any(|one| one.defences >= 6),
            "About six can attack one opponent, and no more.",
        ))
}

/// Advantage points that the loser of a bid gives up.
struct Payment {
    winner: Id,
    loser: Id,
    amount: i32,
    /// Whether the winner gains them, which takes a critical. The winner never gains more than the loser had.
    transfers: bool,
}

fn pay(long: &mut Long, Payment { winner, loser, amount, transfers }: Payment) -> Ruled<String> {
    let paying = long.contestant_mut(loser)?;
    let gained = if transfers { amount.min(paying.ap().max(0)) } else { 0 };
    paying.gain(-amount);
    let loss = format!(
        "That takes {} from {}, leaving {}",
        count(amount, "point", "points"),
        spoken(&paying.name),
        paying.ap()
    );
    let gaining = long.contestant_mut(winner)?;
    gaining.gain(gained);
    Ok(if gained > 0 {
        format!("{loss}, and raises {} to {}", spoken(&gaining.name), gaining.ap())
    } else {
        loss
    })
}

pub fn conclude(turn: &mut Turn, bid: &Bid, rolled: &Rolled) -> Ruled {
    let [actor, best] = rolled.sides.each_ref().map(|side| side.contestant.unwrap_or_default());
    let edge = edge(&turn.game, running(&turn.game, Style::Extended)?.contestant(actor)?);
    let double_fumble = turn.game.options.double_fumble;
    let long = running_mut(&mut turn.game)?;
    long.contestant_mut(actor)?.start(rolled.sides[0].target);
    long.contestant_mut(actor)?.acted = true;
    for (id, target, _) in &bid.targets {
        let one = long.contestant_mut(*id)?;
        one.start(*target);
        one.defences += 1;
        if bid.keep {
            one.ledger.scar = one.ledger.scar.into_iter().chain([one.ap()]).min();
        }
        long.contestant_mut(actor)?
            .meet(*id, if rolled.degree > 0 { rolled.sides[0].cap.unwrap_or(4) } else { 0 });
    }
    let (levels, due) = (rolled.levels(), |stake: i32| due(stake, rolled.degree));
    let payments: Vec<Payment> = match rolled.degree {
        1.. => bid
            .targets
            .iter()
            .zip([edge].into_iter().chain(std::iter::repeat(0)))
            .map(|((id, _, stake), edge)| Payment {
                winner: actor,
                loser: *id,
                amount: due(stake + edge),
                transfers: levels[0] == CRITICAL,
            })
            .collect(),
        ..0 => vec![Payment {
            winner: best,
            loser: actor,
            amount: due(bid.amount),
            transfers: levels[1] == CRITICAL,
        }],
        0 if levels == [0, 0] && double_fumble && long.contestants.len() > 2 => {
            let amount = share(bid.amount, 1, 2);
            [(best, actor), (actor, best)]
                .map(|(winner, loser)| Payment { winner, loser, amount, transfers: false })
                .into()
        }
        0 => Vec::new(),
    };
    let news: Vec<String> = payments.into_iter().map(|payment| pay(long, payment)).collect::<Ruled<_>>()?;
    news.iter().for_each(|news| turn.tell(news));
    Ok(())
}

fn declare_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        actor_field(state).subject(),
        fields::number(AMOUNT, "Bid", 1, "What they mean to bid this round.").subject().default(3),
        Field::number(DARING, "Daring", 1..=5, "The Narrator's ranking, from 1, cautious, to 5, reckless.")
            .default(3)
            .hotkey('d'),
    ]
}

fn declare_bid(turn: &mut Turn, args: &Args) -> Ruled {
    let (one, bid) = (running_mut(&mut turn.game)?.contestant_mut(args.need(WHO)?)?, args.need(AMOUNT)?);
    one.ledger.declared = Some((bid, args.need(DARING)?));
    let news = format!("{} declares a bid of {bid}", one.agent());
    turn.tell(news);
    Ok(())
}

fn forfeit(turn: &mut Turn, args: &Args) -> Ruled {
    attempt::close(&mut turn.game);
    let one = running(&turn.game, Style::Extended)?.contestant(args.need(WHO)?)?.clone();
    turn.forbid(one.acted, has_acted(&one))?;
    running_mut(&mut turn.game)?.forfeit(one.id);
    turn.tell(format!("{} spends the turn on something else", one.agent()));
    Ok(())
}
