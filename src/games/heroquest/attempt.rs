//! Rolling two sides against each other.
//!
//! A roll takes effect at once, and keeps the patch that it made for [`super::bumps`].

use serde::{Deserialize, Serialize};

use super::consequences::{self, Part};
use super::dice::{self, Degree, LEVELS, Side, degree_name};
use super::fields::DICE;
use super::framing::Framing;
use super::hero::Harm;
use super::stance::{Stance, spoken};
use super::{HeroQuest, Turn, augment, healing, items, long, simple, supporting, tiers, wherewithal};
use crate::engine::args::Args;
use crate::engine::entry::{Fortune, Pool, Roll};
use crate::engine::id::Id;
use crate::engine::patch::{self, Patch};
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::text::listed;
use crate::engine::turn::DiceRequest;
use crate::engine::view::Row;

/// A command that rolls the attempt which `$plan` makes of its arguments, and previews its odds.
macro_rules! rolled {
    ($spec:expr, $fields:expr, $plan:expr) => {
        crate::engine::command::Command::new($spec, $fields, |turn, args| {
            let attempt: crate::games::heroquest::attempt::Attempt = $plan(&turn.state, args)?;
            attempt.roll(turn, args)
        })
        .preview(|state, args| Some($plan(state, args).ok()?.preview(&state.game)))
    };
}
pub(super) use rolled;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Purpose {
    Simple(Framing),
    /// An automatic success rolls no dice. It is a minor victory, or a complete one for a hero point.
    Automatic(Framing),
    Wherewithal,
    Augment {
        to: Id,
    },
    Healing(healing::Patient),
    Long(long::Move),
}

impl Purpose {
    /// The degree that this purpose stores, if any, so that a save can be checked.
    pub fn degrees(&self) -> Option<i32> {
        if let Self::Simple(framing) = self { Some(framing.tie_break) } else { None }
    }
}

pub struct Attempt {
    /// What the first side does, such as "tries to heal Kay". It is empty where there is no more to say than the roll.
    pub deed: String,
    pub purpose: Purpose,
    pub own: Stance,
    /// If there are several foes, the one with the best result is the opposition.
    pub foes: Vec<Stance>,
    /// Points that each side of a scored pairing still needs, for its chance of winning.
    pub race: Option<[i32; 2]>,
    /// What each result would cost, for the form to show.
    pub stakes: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rolled {
    pub entry: u32,
    pub purpose: Purpose,
    pub sides: [Side; 2],
    /// The first side wins at least a marginal victory, whatever the dice say. Only a loaded save sets it.
    pub granted: bool,
    pub degree: Degree,
    /// What the roll did to the game. It is kept only while hero points may still change the result.
    pub effect: Option<Patch>,
}

impl Rolled {
    pub fn judged(&self, game: &HeroQuest) -> Degree {
        let degree =
            dice::compare(&self.sides, [self.sides[0].die, self.sides[1].die], game.options.high_die);
        match &self.purpose {
            Purpose::Automatic(_) if self.sides[0].points > 0 => 4,
            Purpose::Automatic(_) => 2,
            _ if self.granted => degree.max(1),
            Purpose::Simple(framing) if framing.binary && degree == 0 => framing.tie_break,
            _ => degree,
        }
    }

    pub fn levels(&self) -> [i32; 2] {
        dice::levels(&self.sides, [self.sides[0].die, self.sides[1].die])
    }

    /// The side that the table roots for: the first, unless only the second is a hero.
    pub fn favoured(&self) -> usize {
        usize::from(self.sides[0].hero.is_none() && self.sides[1].hero.is_some())
    }

    pub fn degree_for(&self, side: usize) -> Degree {
        if side == 0 { self.degree } else { -self.degree }
    }

    pub fn shown(&self) -> Roll {
        let pool = |(side, level): (&Side, i32)| {
            let is_told = |face: &u8| !side.concealed || *face == side.die;
            let passing = (1..=20).filter(is_told).filter(|face| side.natural(*face) > 1);
            Pool {
                label: format!(
                    "Target {}",
                    if side.concealed { "?".to_owned() } else { tiers::write(side.target) }
                ),
                passing: passing.fold(0, |bits, face| bits | 1 << face),
                tally: match side.natural(side.die) {
                    natural if natural == level => LEVELS[level as usize].to_owned(),
                    _ => format!("bumped to {}", LEVELS[level as usize]),
                },
                ..Pool::of(&[side.die])
            }
        };
        let (degree, rolled) =
            (self.degree_for(self.favoured()), !matches!(self.purpose, Purpose::Automatic(_)));
        let whose = if degree != 0 && (self.sides[0].hero.is_none() || self.sides[1].hero.is_some()) {
            format!(" for {}", spoken(&self.sides[self.favoured()].name))
        } else {
            String::new()
        };
        Roll {
            pools: self.sides.iter().zip(self.levels()).filter(|_| rolled).map(pool).collect(),
            outcome: format!("{}{whose}", degree_name(degree)),
            fortune: fortune(degree),
        }
    }

    pub fn take_effect(mut self, turn: &mut Turn) -> Ruled {
        turn.game.last = None;
        (self.degree, self.entry) = (self.judged(&turn.game), turn.entry_number());
        turn.show(self.shown());
        let before = tree(&turn.game);
        for side in self.sides.iter().filter(|_| !matches!(self.purpose, Purpose::Wherewithal)) {
            snap_out(&mut turn.game, side);
            items::backfire(turn, side)?;
        }
        self.conclude(turn)?;
        self.effect = Some(patch::diff(&before, &tree(&turn.game)));
        turn.game.last = Some(self);
        Ok(())
    }

    fn conclude(&self, turn: &mut Turn) -> Ruled {
        let own = &self.sides[0];
        // A contest of its own is over at once. The rolls of a long one are settled together, at its end.
        let is_whole = own.contestant.is_none();
        if self.degree < 0 && is_whole && !matches!(self.purpose, Purpose::Simple(_)) {
            consequences::forfeit(turn, &Part::of(own));
        }
        match &self.purpose {
            Purpose::Simple(framing) | Purpose::Automatic(framing) => simple::conclude(turn, framing, self)?,
            Purpose::Augment { to } => augment::grant(turn, *to, &own.name, self.degree)?,
            Purpose::Healing(patient) => healing::conclude(turn, patient, self)?,
            Purpose::Long(step) => long::conclude(turn, step, self)?,
            Purpose::Wherewithal => {}
        }
        if is_whole {
            self.sides.iter().try_for_each(|side| consequences::use_up(turn, &Part::of(side)))?;
        }
        match self.purpose {
            Purpose::Wherewithal => wherewithal::conclude(turn, self)?,
            Purpose::Long(_) => {}
            _ => long::spend_turn(&mut turn.game, own.actor()),
        }
        Ok(())
    }
}

pub fn fortune(degree: Degree) -> Fortune {
    [Fortune::Bad, Fortune::Neutral, Fortune::Good][(degree.signum() + 1) as usize]
}

/// One who is dazed comes out of it by having to defend.
fn snap_out(game: &mut HeroQuest, side: &Side) {
    if let Some(sheet) = side.sheet().and_then(|id| game.sheet_mut(id).ok()) {
        sheet.states.retain(|state| state.harm != Harm::Dazed || !side.boons.contains(&state.id));
    }
}

pub fn tree(game: &HeroQuest) -> serde_json::Value {
    serde_json::to_value(game).expect("a state's maps have plain keys")
}

/// The faces that were typed, side by side. A slash at the start, as in `/12`, leaves the first die to the program.
pub fn typed_dice(args: &Args) -> Vec<Option<u8>> {
    let pools = args.list(DICE);
    let skipped = pools.iter().take_while(|pool| pool.is_empty()).map(|_| None);
    skipped.chain(pools.concat().into_iter().map(Some)).collect()
}

/// Rigs a mock contest, by changing the dice to a pair that gives the hero the narrowest victory possible. The hero's
/// die is kept if it can win, and always if the table has `seen` it. Returns false, and changes nothing, if no such
/// pair exists, since players would notice a victory that the dice contradict.
fn forge(sides: &mut [Side; 2], high: bool, seen: bool) -> bool {
    let least_wins = |own: std::ops::RangeInclusive<u8>| {
        let pairs = own.flat_map(|own| (1..=20).map(move |theirs| [own, theirs]));
        let wins: Vec<[u8; 2]> = pairs.filter(|dice| dice::compare(sides, *dice, high) > 0).collect();
        let least = wins.iter().map(|dice| dice::compare(sides, *dice, high)).min();
        let fitting = wins.iter().filter(|dice| Some(dice::compare(sides, **dice, high)) == least);
        fitting.cycle().nth(sides[1].die.into()).copied()
    };
    let forged = least_wins(sides[0].die..=sides[0].die).or_else(|| least_wins(1..=19).filter(|_| !seen));
    forged.inspect(|dice| (sides[0].die, sides[1].die) = (dice[0], dice[1])).is_some()
}

impl Attempt {
    pub fn new(deed: impl ToString, purpose: Purpose, own: Stance, foe: Stance) -> Self {
        Self { deed: deed.to_string(), purpose, own, foes: vec![foe], race: None, stakes: Vec::new() }
    }

    pub fn object(self, broken: bool, reason: impl ToString) -> Self {
        Self { own: self.own.object(broken, reason), ..self }
    }

    /// The sentence that heads the roll's entry, such as "Ann tries to heal Kay, rolling Lore 14 against …".
    fn heading(&self) -> String {
        let own = &self.own;
        let who =
            own.roller.clone().unwrap_or_else(|| format!("For {}, the Narrator", spoken(&own.side.name)));
        let rating = own.rolled().map(|rating| format!(" {rating}")).unwrap_or_default();
        let foes = listed(self.foes.iter().map(Stance::billing), "and");
        match self.deed.as_str() {
            deed if matches!(self.purpose, Purpose::Automatic(_)) => format!("{who} {deed}, using{rating}"),
            "" => format!("{who} rolls{rating} against {foes}"),
            deed => format!("{who} {deed}, rolling{rating} against {foes}"),
        }
    }

    pub fn stances(&self) -> impl Iterator<Item = &Stance> {
        std::iter::once(&self.own).chain(&self.foes)
    }

    fn thrown(&self, turn: &mut Turn, args: &Args) -> Ruled<Vec<Side>> {
        let typed = typed_dice(args);
        if typed.len() > self.foes.len() + 1 {
            return Err(Refusal::new(
                RefusalKind::Dice,
                format!("This takes {} dice, not {}.", self.foes.len() + 1, typed.len()),
            )
            .at(DICE));
        }
        let throw = |(place, stance): (usize, &Stance)| {
            let wanted = DiceRequest { roller: &stance.side.name, dice: 1, sides: 20, secret: false };
            Ok(Side {
                die: turn.roll(DICE, wanted, typed.get(place).copied().flatten().map(|face| vec![face]))?[0],
                ..stance.side.clone()
            })
        };
        self.stances().enumerate().map(throw).collect()
    }

    pub fn roll(self, turn: &mut Turn, args: &Args) -> Ruled {
        self.stances().try_for_each(|stance| stance.require_able(turn))?;
        self.stances()
            .filter_map(|stance| stance.side.character)
            .for_each(|id| supporting::meet(turn, args, id));
        let (automatic, high) = (matches!(self.purpose, Purpose::Automatic(_)), turn.game.options.high_die);
        turn.tell(self.heading());
        let all =
            if automatic { vec![self.own.side.clone(), Side::default()] } else { self.thrown(turn, args)? };
        let pairs = all[1..].iter().map(|foe| [all[0].clone(), foe.clone()]);
        let mut sides = pairs
            .min_by_key(|sides| dice::compare(sides, [sides[0].die, sides[1].die], high))
            .unwrap_or_default();
        if matches!(self.purpose, Purpose::Simple(_))
            && sides[1].hero.is_none()
            && std::mem::take(&mut turn.secrets.notebook.twist)
        {
            let lost = sides[0].die != 20 && dice::compare(&sides, [sides[0].die, sides[1].die], high) <= 0;
            let seen = typed_dice(args).first().is_some_and(Option::is_some);
            turn.tell_gm(match lost.then(|| forge(&mut sides, high, seen)) {
                Some(true) => "It was a mock contest, and was rigged",
                Some(false) => {
                    "It was a mock contest, but no die of the resistance could lose, so the dice stood"
                }
                None => "It was a mock contest, but the dice stood",
            });
        }
        Rolled { entry: 0, purpose: self.purpose, sides, granted: false, degree: 0, effect: None }
            .take_effect(turn)
    }
}

/// Once a result has been built on, hero points can no longer change it.
pub fn close(game: &mut HeroQuest) {
    game.last.iter_mut().for_each(|rolled| rolled.effect = None);
}
