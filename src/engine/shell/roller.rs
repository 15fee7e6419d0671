//! Free dice, for whatever the rules do not cover.

use serde::Deserialize;

use crate::engine::command::{Command, Spec};
use crate::engine::entry::{Genre, Pool, Roll};
use crate::engine::field::{Field, Kind};
use crate::engine::game::{Game, State};
use crate::engine::notation;
use crate::engine::reading::Args;
use crate::engine::refusal::{Ground, Refusal, Ruled};
use crate::engine::text::count;
use crate::engine::turn::{Turn, Wanted};

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let open = Spec::new("roll", "Roll dice", "Rolls ordinary notation, such as 3d6+1.").key('r');
    let hidden = Spec::new("secret-roll", "Roll in secret", "Rolls dice that only the GM sees.").gm_only();
    vec![
        Command::new(open.topic("dice"), fields, roll::<G, false>),
        Command::new(hidden.topic("dice"), fields, roll::<G, true>),
    ]
}

#[derive(Deserialize)]
struct FreeRoll {
    notation: String,
    dice: Option<Vec<Vec<u8>>>,
}

fn fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![
        Field::new("notation", "Roll", Kind::Name, "Such as 3d6+1, d20 or 2d10-d4.").subject(),
        Field::new(
            "dice",
            "Dice",
            Kind::Dice(100),
            "Faces rolled at the table. Without them the program rolls.",
        ),
    ]
}

fn roll<G: Game, const SECRET: bool>(turn: &mut Turn<G>, action: FreeRoll) -> Ruled {
    let terms =
        notation::parse(&action.notation).map_err(|problem| Refusal::input(problem).at("notation"))?;
    let wanted: i32 = terms.iter().filter(|term| term.sides.is_some()).map(|term| term.count).sum();
    let mut typed = action.dice.map(|pools| pools.concat());
    if let Some(faces) = typed.as_ref().filter(|faces| faces.len() != wanted as usize) {
        let reason = format!("{} is {}, not {}.", action.notation, count(wanted, "die", "dice"), faces.len());
        return Err(Refusal::new(Ground::Dice, reason).at("dice"));
    }
    let (mut total, mut pools) = (0, Vec::new());
    for term in terms {
        let Some(sides) = term.sides else {
            total += term.sign * term.count;
            continue;
        };
        let dice = term.count as usize;
        let ten = |face: u8| if face == 0 && sides == 10 { 10 } else { face };
        let given = typed.as_mut().map(|faces| faces.drain(..dice).map(ten).collect());
        let faces = turn.roll("dice", Wanted { roller: "The table", dice, sides, secret: SECRET }, given)?;
        total += term.sign * faces.iter().map(|face| i32::from(*face)).sum::<i32>();
        pools.push(Pool { faces, ..Pool::default() });
    }
    turn.write(SECRET, Genre::Event, format!("A roll of {}.", action.notation));
    turn.show(Roll { pools, outcome: format!("total {total}"), ..Roll::default() });
    Ok(())
}
