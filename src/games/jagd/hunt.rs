//! The public position, and the moves that can be announced in it.

use serde::{Deserialize, Serialize};

use super::Player;
use super::components::{Components, POINTS};
use super::computer::Record;
use super::indices::{BoardField, INITIATES, Initiate, Seat, below};
use super::seating::MOST;
use super::sheet::Sheet;
use crate::engine::limits::within;

/// What blowing a cover costs.
pub const FEE: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grail {
    Lying(BoardField),
    Borne(Initiate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    /// The grail's bearer keeps it, and anyone else leaves it where it lies.
    Unchanged,
    Take,
    DropBefore,
    /// The initiate puts the grail down on arriving. If it lies where the step starts, he first takes it up.
    DropAfter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub initiate: Initiate,
    /// The field on which the initiate ends, which may be where he stands.
    pub to: BoardField,
    pub handling: Handling,
    pub unmask: Option<Initiate>,
}

/// An announced move, until it is made or rejected.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Auction {
    pub announced: Move,
    /// What the mover has revealed for it.
    pub backing: i32,
    /// The seat that has objected, and the claim that the mover has yet to match.
    pub objection: Option<(Seat, i32)>,
    /// Whether the people at the table have let the move pass, so that only computers have yet to speak.
    pub allowed: bool,
    /// By seat, who has passed since the mover last spoke.
    #[serde(default, skip_serializing_if = "nobody")]
    pub passed: [bool; MOST],
}

fn nobody(seats: &[bool; MOST]) -> bool {
    !seats.contains(&true)
}

impl Auction {
    /// The mover has shown `backing`, and everybody else may speak.
    pub fn open(announced: Move, backing: i32) -> Self {
        Self { announced, backing, objection: None, allowed: false, passed: [false; MOST] }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    /// A stalemate has no winners.
    pub winners: Vec<Seat>,
    pub sheets: Vec<Sheet>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunt {
    /// Whether this is the variant in which each seat owns the headquarters at its place.
    pub original: bool,
    pub turn: Seat,
    /// How many seats have yet to make their opening assignment.
    pub opening: usize,
    /// The field of each initiate, or none once he is unmasked.
    pub at: [Option<BoardField>; INITIATES],
    pub grail: Grail,
    /// By seat, the influence that it is known to have, or to have lost, on each initiate.
    pub revealed: Vec<[i32; INITIATES]>,
    pub rejected: Vec<Move>,
    pub auction: Option<Auction>,
    pub ending: Option<Ending>,
    #[serde(default)]
    pub record: Record,
}

/// Where the pieces stand.
pub struct Position {
    pub at: [Option<BoardField>; INITIATES],
    pub grail: Grail,
}

impl Hunt {
    pub fn new(seats: usize, first: Seat, original: bool) -> Self {
        Self {
            original,
            turn: first,
            opening: seats,
            at: std::array::from_fn(|initiate| Some(Initiate(initiate).home())),
            grail: Grail::Lying(BoardField::CENTRE),
            revealed: vec![[0; INITIATES]; seats],
            rejected: Vec::new(),
            auction: None,
            ending: None,
            record: Record::default(),
        }
    }

    pub fn seats(&self) -> usize {
        self.revealed.len()
    }

    /// Whether the rules for four or more players hold.
    pub fn is_crowded(&self) -> bool {
        self.seats() >= 4
    }

    /// The initiates who have not been unmasked, each with his field.
    pub fn living(&self) -> impl Iterator<Item = (Initiate, BoardField)> {
        Initiate::all().zip(self.at).filter_map(|(initiate, field)| Some((initiate, field?)))
    }

    /// The other seats, clockwise from the one whose turn it is.
    pub fn others(&self) -> impl Iterator<Item = Seat> + use<> {
        let (turn, seats) = (self.turn, self.seats());
        (1..seats).map(move |steps| turn.after(steps, seats))
    }

    /// The people whose word an unopposed move waits for. It never depends on a sheet, so one who could not object is
    /// waited for like any other.
    pub fn awaited<'a>(&self, players: &'a [Player]) -> impl Iterator<Item = Seat> + use<'a> {
        let open = self.auction.filter(|auction| auction.objection.is_none() && !auction.allowed);
        self.others()
            .filter(move |seat| !players[*seat].computer && open.is_some_and(|open| !open.passed[seat.0]))
    }

    /// The most influence that anyone but `seat` is known to have on an initiate.
    pub fn rival(&self, seat: Seat, initiate: Initiate) -> i32 {
        let others = Seat::all(self.seats()).filter(|other| *other != seat);
        others.map(|other| self.revealed[other][initiate]).max().unwrap_or(0)
    }

    fn is_goal(&self, initiate: Initiate, field: BoardField) -> bool {
        if self.original { BoardField::HEADQUARTERS.contains(&field) } else { field == initiate.home() }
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

    /// The position that a move would lead to.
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
        Position { at, grail }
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

    /// Whether the mover may assign influence. After a rejected move, that needs every move to have been rejected.
    /// Unmaskings are not counted, since that would tell the table who can pay for one.
    pub fn may_assign(&self, components: &Components) -> bool {
        self.auction.is_none()
            && (self.rejected.is_empty() || self.moves(components).iter().all(|step| step.unmask.is_some()))
    }

    pub fn check(&self, seats: usize) -> Result<(), String> {
        if self.seats() != seats || seats < 2 || (self.original && seats != BoardField::HEADQUARTERS.len()) {
            return Err(format!("the hunt does not fit a table of {seats}"));
        }
        below(self.opening, seats + 1, "the count of seats yet to open")?;
        let objector = self.auction.and_then(|auction| auction.objection);
        let winners = self.ending.iter().flat_map(|ending| ending.winners.iter().copied());
        winners
            .chain([self.turn])
            .chain(objector.map(|(seat, _)| seat))
            .try_for_each(|seat| seat.check(seats))?;
        self.living().try_for_each(|(_, field)| field.check("an initiate's field"))?;
        match self.grail {
            Grail::Lying(field) => field.check("the grail's field")?,
            Grail::Borne(bearer) if self.living().any(|(initiate, _)| initiate == bearer) => {}
            Grail::Borne(_) => return Err("the grail's bearer is not on the board".to_owned()),
        }
        for step in self.rejected.iter().chain(self.auction.iter().map(|auction| &auction.announced)) {
            step.to.check("a move's field")?;
            step.unmask
                .into_iter()
                .chain([step.initiate])
                .try_for_each(|one| one.check("a move's initiate"))?;
        }
        let claims =
            self.auction.map(|auction| auction.backing).into_iter().chain(objector.map(|(_, claim)| claim));
        claims
            .chain(self.revealed.concat())
            .try_for_each(|points| within(points, 0..=POINTS, || "revealed influence".to_owned()))?;
        self.ending.iter().flat_map(|ending| &ending.sheets).try_for_each(Sheet::check)
    }
}
