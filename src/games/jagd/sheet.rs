//! An influence sheet, and the two private commands that show one to its owner.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::components::{Components, INITIATES, LARGEST_UNIT, POINTS, TOKENS};
use super::referee::{self, Deed};
use super::{Commands, State, Turn, map};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::limits::within;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::view::{Align, Preview, Row, Tone};

pub fn commands() -> Commands {
    let spec =
        |name, title, help| Spec::new(name, title, help).topic("influence").frame(Frame::Sheet).private();
    let assign =
        spec("assign", "Assign influence", "Spends influence in secret, or bluffs by spending none.");
    let look = spec("sheet", "Look at a sheet", "Shows a player their own influence sheet.");
    vec![
        Command::new(assign.hint('s', "assign"), assign_fields, spend).preview(preview).offered(|state| {
            let game = &state.game;
            game.running()
                .is_some_and(|hunt| !game.seats[hunt.turn].computer && hunt.may_assign(&game.components))
        }),
        Command::new(
            look.hint('v', "my sheet"),
            |state, _| vec![owner(state.game.choices(|_, seat| !seat.computer))],
            note_look,
        )
        .preview(preview)
        .offered(|state| state.game.running().is_some()),
    ]
}

/// How many units there are of each size, from 1.
type Units = [i32; LARGEST_UNIT as usize];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    units: Units,
    pub on: [i32; INITIATES],
}

/// The units left after making up each of `amounts`, with the largest that will do.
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

    pub fn assigning(&self, amounts: &[(usize, i32)]) -> Ruled<Self> {
        let mut points: Vec<i32> = amounts.iter().map(|(_, points)| *points).collect();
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
        amounts.iter().for_each(|(initiate, points)| on[*initiate] += points);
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

fn owner(choices: Vec<Choice>) -> Field {
    let only = choices.first().filter(|_| choices.len() == 1).map(|choice| choice.value.clone());
    Field::new("who", "Player", Kind::One(choices), "Whose sheet it is.").subject().defaults(only)
}

fn assign_fields(state: &State, _: &Args) -> Vec<Field> {
    let (game, hunt) = (&state.game, state.game.running());
    let help = "Points to add: a total (15) or units (10,5). To bluff, save with none.";
    let line = |(initiate, key): (usize, &'static str)| {
        Field::new(key, game.components.label(initiate), Kind::Numbers(0, POINTS), help)
            .shown(hunt.is_none_or(|hunt| hunt.at[initiate].is_some()))
    };
    let mover = game.choices(|place, seat| !seat.computer && hunt.is_some_and(|hunt| hunt.turn == place));
    std::iter::once(owner(mover)).chain(TOKENS.into_iter().enumerate().map(line)).collect()
}

fn amounts(args: &Args) -> Vec<(usize, i32)> {
    let own = |(initiate, key): (usize, &str)| {
        args.get::<Vec<i32>>(key)
            .into_iter()
            .flatten()
            .filter(|points| *points > 0)
            .map(move |points| (initiate, points))
    };
    TOKENS.into_iter().enumerate().flat_map(own).collect()
}

fn spend(turn: &mut Turn, args: Args) -> Ruled {
    referee::conduct(turn, Some(Deed::Assign(amounts(&args))))
}

fn note_look(turn: &mut Turn, args: Args) -> Ruled {
    let looker = turn.game.place(args.get("who")).map(|seat| turn.game.seats[seat].name.clone());
    looker.into_iter().for_each(|name| turn.tell(format!("{name} looks at their sheet")));
    Ok(())
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let (game, hunt, seat) = (&state.game, state.game.hunt.as_ref()?, state.game.place(args.get("who"))?);
    let before = state.secrets.game.sheets.get(seat)?;
    let sheet = before.assigning(&amounts(args)).unwrap_or_else(|_| before.clone());
    let line = |(initiate, field): (usize, usize)| {
        let rivals = hunt.revealed.iter().enumerate().filter(|(other, _)| *other != seat);
        let tone = if sheet.on[initiate] == before.on[initiate] { Tone::Strong } else { Tone::Accent };
        let bears = if hunt.grail == super::hunt::Grail::Borne(initiate) { map::GRAIL } else { "" };
        vec![
            Tone::Plain.span(TOKENS[initiate].to_uppercase()),
            Tone::Dim.span(format!("{}{bears}", game.components.field(field))),
            tone.span(sheet.on[initiate]),
            Tone::Dim.span(hunt.revealed[seat][initiate]),
            Tone::Dim.span(rivals.map(|(_, revealed)| revealed[initiate]).max().unwrap_or(0)),
        ]
    };
    let heads = [
        ("", Align::Left),
        ("in", Align::Left),
        ("yours", Align::Right),
        ("shown", Align::Right),
        ("rival", Align::Right),
    ];
    let units: Vec<String> =
        sheet.units().map(|(size, count)| format!("{count}\u{a0}of\u{a0}{size}")).collect();
    Some(Preview::of(vec![
        Row::Heading(format!("{}'s sheet", game.seats[seat].name)),
        Row::Table(
            heads.map(|(head, align)| (head.to_owned(), align)).into(),
            hunt.living().map(line).collect(),
        ),
        Row::Gap,
        Tone::Strong.item("Left", sheet.left()),
        Tone::Plain.item("Units", units.join(", ")),
        Row::Gap,
        Tone::Dim.row("Shown is what you have revealed, and rival the most that anyone else has."),
    ]))
}
