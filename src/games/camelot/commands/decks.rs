//! The command that says who draws the cards.

use serde::{Deserialize, Serialize};

use super::running::play;
use super::{Commands, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::games::camelot::machine;
use crate::games::camelot::state::State;

const WHOSE: Arg<WhoseCards> = Arg::new("whose");

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WhoseCards {
    Own,
    Program,
}

impl Choosable for WhoseCards {}

pub fn commands() -> Commands {
    let spec = Spec::new("draw", "Real cards or the program's", "Says who draws the cards from now on.")
        .topic("turn");
    vec![Command::new(spec, fields, change_decks)]
}

fn fields(state: &State, _: &Args) -> Vec<Field> {
    let choices = vec![
        Choice::new(WhoseCards::Own, "Our own cards"),
        Choice::new(WhoseCards::Program, "The program's"),
    ];
    let other = if state.game.own_cards { WhoseCards::Program } else { WhoseCards::Own };
    let help = "With your own cards, the game asks which knight, king or lady you have drawn.";
    vec![Field::one(WHOSE, "Draw", choices, help).subject().default(other.pick())]
}

fn change_decks(turn: &mut Turn, args: &Args) -> Ruled {
    let waiting = machine::prompt(&turn.game)
        .is_some_and(|prompt| prompt.options.iter().any(|opt| opt.key == machine::ANY_CARD));
    turn.game.own_cards = args.need(WHOSE)? == WhoseCards::Own;
    turn.tell(if turn.game.own_cards {
        "The table draws its own cards"
    } else {
        "The program draws the cards"
    });
    if waiting { play(turn, None, args, false) } else { Ok(()) }
}
