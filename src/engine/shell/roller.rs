//! Free dice, for whatever the rules do not cover.

use crate::engine::arg::{Arg, Faces};
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::{EntryKind, Pool, Roll};
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::notation;
use crate::engine::refusal::{Refusal, RefusalKind, Ruled};
use crate::engine::spec::Spec;
use crate::engine::state::State;
use crate::engine::text::count;
use crate::engine::turn::{DiceRequest, Turn};

const NOTATION: Arg<String> = Arg::new("notation");
const DICE: Arg<Faces> = Arg::new("dice");

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let open = Spec::new("roll", "Roll dice", "Rolls ordinary notation, such as 3d6+1.").key('r');
    let hidden = Spec::new("secret-roll", "Roll in secret", "Rolls dice that only the GM sees.").gm_only();
    vec![
        Command::new(open.topic("dice"), fields, roll::<G, false>),
        Command::new(hidden.topic("dice"), fields, roll::<G, true>),
    ]
}

fn fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![
        Field::name(NOTATION, "Roll", "Such as 3d6+1, d20 or 2d10-d4.").subject(),
        Field::dice(DICE, "Dice", 100, "Faces rolled at the table. Without them the program rolls."),
    ]
}

fn roll<G: Game, const SECRET: bool>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let written = args.text(NOTATION);
    let terms = notation::parse(&written).map_err(|problem| Refusal::input(problem).at(NOTATION))?;
    let wanted: i32 = terms.iter().filter(|term| term.sides.is_some()).map(|term| term.count).sum();
    let mut typed = args.get(DICE).map(|pools| pools.concat());
    if let Some(faces) = typed.as_ref().filter(|faces| faces.len() != wanted as usize) {
        let reason = format!("{} is {}, not {}.", written, count(wanted, "die", "dice"), faces.len());
        return Err(Refusal::new(RefusalKind::Dice, reason).at(DICE));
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
        let faces =
            turn.roll(DICE, DiceRequest { roller: "The table", dice, sides, secret: SECRET }, given)?;
        total += term.sign * faces.iter().map(|face| i32::from(*face)).sum::<i32>();
        pools.push(Pool { faces, ..Pool::default() });
    }
    turn.write(SECRET, EntryKind::Event, format!("A roll of {}.", written));
    turn.show(Roll { pools, outcome: format!("total {total}"), ..Roll::default() });
    Ok(())
}
