//! An influence sheet, and the two private commands that show one to its owner.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::components::{Components, LARGEST_UNIT, POINTS};
use super::fields::{self, WHO};
use super::indices::{BoardField, INITIATES, Initiate, TOKENS};
use super::referee::{self, Deed};
use super::{Commands, State, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::limits::within;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::view::{Align, Preview, Row, Tone};

/// The points to add to each initiate. Each argument is called by the initiate's token.
pub const ADDED: [Arg<Vec<i32>>; INITIATES] = {
    let mut args = [Arg::new(""); INITIATES];
    let mut initiate = 0;
    while initiate < INITIATES {
        args[initiate] = Arg::new(TOKENS[initiate]);
        initiate += 1;
    }
    args
};

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("influence").frame(Frame::Sheet).private()
}

pub const ASSIGN: Spec =
    spec("assign", "Assign influence", "Spends influence in secret, or bluffs by spending none.")
        .hint('s', "assign");
pub const LOOK: Spec =
    spec("sheet", "Look at a sheet", "Shows a player their own influence sheet, and logs the look.")
        .hint('v', "my sheet")
        .look();

pub fn commands() -> Commands {
    vec![
        Command::new(ASSIGN, assign_fields, spend).preview(preview).offered(person_may_assign),
        Command::new(LOOK, look_fields, note_look)
            .preview(preview)
            .offered(|state| state.game.running().is_some()),
    ]
}

fn person_may_assign(state: &State) -> bool {
    let game = &state.game;
    game.running().is_some_and(|hunt| !game.seats[hunt.turn].computer && hunt.may_assign(&game.components))
}

/// Influence that is put on one initiate.
#[derive(Clone, Copy, Debug)]
pub struct Amount {
    pub initiate: Initiate,
    pub points: i32,
}

/// How many units there are of each size, from 1.
type Units = [i32; LARGEST_UNIT as usize];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    units: Units,
    pub on: [i32; INITIATES],
}

/// The units that are left after making up each of `amounts` from whole units, if that can be done. It tries large
/// units first, and none above `largest` for the first amount. `failed` remembers the dead ends of the search.
fn pay(
    units: Units,
    amounts: &[i32],
    largest: i32,
    failed: &mut BTreeSet<(Units, Vec<i32>, i32)>,
) -> Option<Units> {
    let Some((&first, rest)) = amounts.split_first() else { return Some(units) };
    if first == 0 {
        return pay(units, rest, LARGEST_UNIT, failed);
    }
    if !failed.insert((units, amounts.to_vec(), largest)) {
        return None;
    }
    (1..=largest.min(first)).rev().filter(|size| units[*size as usize - 1] > 0).find_map(|size| {
        let mut left = units;
        left[size as usize - 1] -= 1;
        pay(left, &[&[first - size], rest].concat(), size, failed)
    })
}

impl Sheet {
    pub fn new(components: &Components) -> Self {
        let mut sheet = Self::default();
        components.units.iter().for_each(|(size, count)| sheet.units[*size as usize - 1] += count);
        sheet
    }

    /// Each size of which some are left, the largest first, with their count.
    pub fn units(&self) -> impl Iterator<Item = (i32, i32)> {
        (1..=LARGEST_UNIT).rev().zip(self.units.into_iter().rev()).filter(|(_, count)| *count > 0)
    }

    pub fn left(&self) -> i32 {
        self.units().map(|(size, count)| size * count).sum()
    }

    pub fn assigning(&self, amounts: &[Amount]) -> Ruled<Self> {
        let mut points: Vec<i32> = amounts.iter().map(|amount| amount.points).collect();
        let total: i32 = points.iter().sum();
        if total > self.left() {
            return Err(Refusal::input(format!("That is {total} points, and {} are left.", self.left())));
        }
        // Small amounts have the fewest ways to be made, so they choose first.
        points.sort_unstable();
        let units = pay(self.units, &points, LARGEST_UNIT, &mut BTreeSet::new());
        let units = units
            .ok_or_else(|| Refusal::input("The units that are left cannot make that without being split."))?;
        let mut on = self.on;
        amounts.iter().for_each(|amount| on[amount.initiate] += amount.points);
        Ok(Self { units, on })
    }

    pub fn check(&self) -> Result<(), String> {
        let mut numbers = self.units.into_iter().chain(self.on);
        numbers.try_for_each(|number| {
            within(number, 0..=POINTS, || "a number of an influence sheet".to_owned())
        })?;
        within(self.left() + self.on.iter().sum::<i32>(), 0..=POINTS, || {
            "the total of an influence sheet".to_owned()
        })
    }
}

fn owner(players: Vec<Choice<Id>>) -> Field {
    fields::player("Player", players, "Whose sheet it is.")
}

fn assign_fields(state: &State, _: &Args) -> Vec<Field> {
    let (game, hunt) = (&state.game, state.game.running());
    let help = "Points to add: a total (15) or units (10,5). To bluff, save with none.";
    let line = |initiate: Initiate| {
        Field::numbers(ADDED[initiate], game.components.label(initiate), 0..=POINTS, help)
            .shown(hunt.is_none_or(|hunt| hunt.at[initiate].is_some()))
    };
    let mover = game.choices(|seat, player| !player.computer && hunt.is_some_and(|hunt| hunt.turn == seat));
    std::iter::once(owner(mover)).chain(Initiate::all().map(line)).collect()
}

fn amounts(args: &Args) -> Vec<Amount> {
    let own = |initiate: Initiate| {
        args.list(ADDED[initiate])
            .into_iter()
            .filter(|points| *points > 0)
            .map(move |points| Amount { initiate, points })
    };
    Initiate::all().flat_map(own).collect()
}

fn spend(turn: &mut Turn, args: &Args) -> Ruled {
    referee::conduct(turn, Some(Deed::Assign(amounts(args))))
}

fn look_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![owner(state.game.choices(|_, player| !player.computer))]
}

fn note_look(turn: &mut Turn, args: &Args) -> Ruled {
    turn.game.running().ok_or_else(|| Refusal::input("No hunt is under way."))?;
    let looker = turn.game.seat_of(args.get(WHO)).map(|seat| turn.game.seats[seat].name.clone());
    looker.into_iter().for_each(|name| turn.tell(format!("{name} looks at their sheet")));
    Ok(())
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, hunt, seat) = (&state.game, state.game.hunt.as_ref()?, state.game.seat_of(args.get(WHO))?);
    let before = state.secrets.game.sheets.get(seat.0)?;
    let sheet = before.assigning(&amounts(args)).unwrap_or_else(|_| before.clone());
    let held = |(initiate, _): (Initiate, BoardField)| match sheet.on[initiate] {
        0 => Tone::Dim.span("·"),
        points if points == before.on[initiate] => Tone::Strong.span(points),
        points => Tone::Accent.span(points),
    };
    let heads = hunt.living().map(|(initiate, _)| (initiate.token(), Align::Right));
    let units = sheet.units().map(|(size, count)| Tone::Plain.span(format!("{count} of {size}")));
    Some(Preview::of(vec![
        Row::Heading(format!("{}'s sheet", game.seats[seat].name)),
        Row::Table(heads.collect(), vec![hunt.living().map(held).collect()]),
        Tone::Strong.item("Left", sheet.left()),
        Row::List(units.collect()),
    ]))
}
