//! The public position, and the moves that can be announced in it.

use serde::{Deserialize, Serialize};

use super::components::{CENTRE, Components, FIELDS, HEADQUARTERS, INITIATES, POINTS, home};
use super::sheet::Sheet;
use crate::engine::limits::within;

/// What blowing a cover costs.
pub const FEE: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grail {
    Lying(usize),
    Borne(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    /// A bearer keeps it, and anyone else leaves it.
    Unchanged,
    Take,
    DropBefore,
    /// Also takes it up first, if it lies where the step starts.
    DropAfter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub initiate: usize,
    /// Where he ends, which may be where he stands.
    pub to: usize,
    pub handling: Handling,
    pub unmask: Option<usize>,
}

/// An announced move, until it is made or rejected.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Auction {
    pub announced: Move,
    /// What the mover has revealed for it.
    pub backing: i32,
    /// A seat, and the claim that the mover has yet to match.
    pub objection: Option<(usize, i32)>,
    /// The people at the table have let it pass, so only computers have yet to speak.
    pub allowed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    /// None in a stalemate.
    pub winners: Vec<usize>,
    pub sheets: Vec<Sheet>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunt {
    /// The variant in which each seat owns the headquarters at its place.
    pub original: bool,
    pub turn: usize,
    /// The seats that have yet to make their opening assignment.
    pub opening: usize,
    /// An unmasked initiate is nowhere.
    pub at: [Option<usize>; INITIATES],
    pub grail: Grail,
    /// By seat, the influence that it is known to have, or to have lost, on each initiate.
    pub revealed: Vec<[i32; INITIATES]>,
    pub rejected: Vec<Move>,
    pub auction: Option<Auction>,
    pub ending: Option<Ending>,
}

/// Where the pieces stand.
pub type Position = ([Option<usize>; INITIATES], Grail);

impl Hunt {
    pub fn new(seats: usize, first: usize, original: bool) -> Self {
        Self {
            original,
            turn: first,
            opening: seats,
            at: std::array::from_fn(|initiate| Some(home(initiate))),
            grail: Grail::Lying(CENTRE),
            revealed: vec![[0; INITIATES]; seats],
            rejected: Vec::new(),
            auction: None,
            ending: None,
        }
    }

    pub fn seats(&self) -> usize {
        self.revealed.len()
    }

    /// Whether the rules for four or more players hold.
    pub fn is_crowded(&self) -> bool {
        self.seats() >= 4
    }

    pub fn living(&self) -> impl Iterator<Item = (usize, usize)> {
        self.at.into_iter().enumerate().filter_map(|(initiate, field)| Some((initiate, field?)))
    }

    /// The other seats, clockwise from the one whose turn it is.
    pub fn others(&self) -> impl Iterator<Item = usize> + use<> {
        let (turn, seats) = (self.turn, self.seats());
        (1..seats).map(move |by| (turn + by) % seats)
    }

    fn is_goal(&self, initiate: usize, field: usize) -> bool {
        if self.original { HEADQUARTERS.contains(&field) } else { field == home(initiate) }
    }

    /// Whether the mover has the grail in hand on arriving.
    fn carries(&self, step: &Move) -> bool {
        let takes = matches!(step.handling, Handling::Take | Handling::DropAfter);
        match self.grail {
            Grail::Borne(bearer) => bearer == step.initiate && step.handling != Handling::DropBefore,
            Grail::Lying(field) => takes && Some(field) == self.at[step.initiate],
        }
    }

    pub fn ends_game(&self, step: &Move) -> bool {
        self.is_goal(step.initiate, step.to) && (self.carries(step) || step.handling == Handling::Take)
    }

    pub fn after(&self, step: &Move) -> Position {
        let mut at = self.at;
        let from = at[step.initiate].replace(step.to).unwrap_or(step.to);
        step.unmask.into_iter().for_each(|victim| at[victim] = None);
        let grail = match (step.handling, self.grail) {
            (Handling::Take, _) => Grail::Borne(step.initiate),
            (Handling::DropBefore, _) => Grail::Lying(from),
            (Handling::DropAfter, _) => Grail::Lying(step.to),
            (_, Grail::Borne(bearer)) if Some(bearer) == step.unmask => Grail::Lying(step.to),
            (_, grail) => grail,
        };
        (at, grail)
    }

    /// The rule that a move between linked fields breaks, whatever is on the sheets.
    pub fn fault(&self, step: &Move) -> Option<&'static str> {
        let Some(from) = self.at[step.initiate] else { return Some("That initiate has been unmasked.") };
        let (steps, bears) = (step.to != from, self.grail == Grail::Borne(step.initiate));
        let (lies_here, unmasks) = (self.grail == Grail::Lying(from), step.unmask.is_some());
        let falls = step.unmask.is_some_and(|victim| self.grail == Grail::Borne(victim));
        let handles = match step.handling {
            Handling::Unchanged => true,
            Handling::Take => lies_here || self.grail == Grail::Lying(step.to) || falls,
            Handling::DropBefore => bears && steps,
            Handling::DropAfter => bears || (lies_here && steps),
        };
        let apart =
            step.unmask.is_some_and(|victim| victim == step.initiate || self.at[victim] != Some(step.to));
        let faults = [
            (apart, "Only another initiate on the same field can be unmasked."),
            (
                unmasks && steps && self.is_crowded(),
                "With four or more players, a turn has a step or an unmasking, not both.",
            ),
            (
                !handles,
                "The grail cannot be handled so. It is taken only from the ground, and dropped only by its bearer.",
            ),
            (!steps && !unmasks && !self.ends_game(step), "A move needs a step or an unmasking."),
            (
                steps && lies_here && self.carries(step) && self.is_goal(step.initiate, from),
                "Taking the grail here ends the game, so no step follows.",
            ),
            (
                ((unmasks && !falls) || step.handling == Handling::DropAfter) && self.ends_game(step),
                "The game would end on his arrival, so nothing follows it.",
            ),
        ];
        faults.into_iter().find(|(broken, _)| *broken).map(|(_, reason)| reason)
    }

    /// Every move not yet rejected this turn, with the unmaskings that the mover may be unable to pay for.
    pub fn moves(&self, components: &Components) -> Vec<Move> {
        let mut moves = Vec::new();
        for (initiate, from) in self.living() {
            for to in components.neighbours(from).into_iter().chain([from]) {
                let victims = self.living().filter(|(_, field)| *field == to).map(|(victim, _)| Some(victim));
                for unmask in victims.chain([None]) {
                    let handlings =
                        [Handling::Unchanged, Handling::Take, Handling::DropBefore, Handling::DropAfter];
                    moves.extend(handlings.map(|handling| Move { initiate, to, handling, unmask }));
                }
            }
        }
        moves.retain(|step| self.fault(step).is_none() && !self.rejected.contains(step));
        moves
    }

    /// Unmaskings are not counted, since that would tell who can pay for one.
    pub fn may_assign(&self, components: &Components) -> bool {
        self.auction.is_none()
            && (self.rejected.is_empty() || self.moves(components).iter().all(|step| step.unmask.is_some()))
    }

    pub fn check(&self, seats: usize) -> Result<(), String> {
        let below = |value: usize, limit: usize, what: &str| match value < limit {
            true => Ok(()),
            false => Err(format!("{what} is {value}, but must be below {limit}")),
        };
        if self.seats() != seats || seats < 2 || (self.original && seats != HEADQUARTERS.len()) {
            return Err(format!("the hunt does not fit a table of {seats}"));
        }
        below(self.opening, seats + 1, "the count of seats yet to open")?;
        let objector = self.auction.and_then(|auction| auction.objection);
        let winners = self.ending.iter().flat_map(|ending| ending.winners.iter().copied());
        winners
            .chain([self.turn])
            .chain(objector.map(|(seat, _)| seat))
            .try_for_each(|seat| below(seat, seats, "a seat"))?;
        self.living().try_for_each(|(_, field)| below(field, FIELDS, "an initiate's field"))?;
        match self.grail {
            Grail::Lying(field) => below(field, FIELDS, "the grail's field")?,
            Grail::Borne(bearer) if self.living().any(|(initiate, _)| initiate == bearer) => {}
            Grail::Borne(_) => return Err("the grail's bearer is not on the board".to_owned()),
        }
        for step in self.rejected.iter().chain(self.auction.iter().map(|auction| &auction.announced)) {
            below(step.to, FIELDS, "a move's field")?;
            below(step.initiate.max(step.unmask.unwrap_or(0)), INITIATES, "a move's initiate")?;
        }
        let claims =
            self.auction.map(|auction| auction.backing).into_iter().chain(objector.map(|(_, claim)| claim));
        claims
            .chain(self.revealed.concat())
            .try_for_each(|points| within(points, 0..=POINTS, || "revealed influence".to_owned()))?;
        self.ending.iter().flat_map(|ending| &ending.sheets).try_for_each(Sheet::check)
    }
}
