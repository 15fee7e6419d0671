//! Words between the GM and one seat. They are secret entries, of which that seat alone is given a copy.

use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::seat::Offer;
use crate::engine::spec::Spec;
use crate::engine::state::State;
use crate::engine::turn::Turn;

/// How the GM's whispers begin.
pub const FROM_GM: &str = "The GM to ";

pub const SEAT: Arg<Id> = Arg::new("seat");
const TEXT: Arg<String> = Arg::new("text");

pub const WHISPER: Spec =
    Spec::new("whisper", "Whisper", "Sends words to one player's phone, and to no other.")
        .also("message private tell")
        .topic("phones")
        .gm_only();
pub const WHISPERED: Spec =
    Spec::new("whispered", "A player's whisper", "Records what one player tells the GM alone.")
        .topic("phones")
        .gm_only();

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let is_seated = |state: &State<G>| !state.game.seats().is_empty();
    vec![
        Command::new(WHISPER, fields, |turn, args| write(turn, args, |name| format!("{FROM_GM}{name}")))
            .offered(is_seated),
        Command::new(WHISPERED, fields, |turn, args| write(turn, args, |name| format!("{name} to the GM")))
            .offered(is_seated),
    ]
}

pub fn offer(seat: Id) -> Offer {
    Offer::new("Whisper to the GM", Call::to(WHISPERED).with(SEAT, seat)).open(TEXT)
}

fn fields<G: Game>(state: &State<G>, _: &Args) -> Vec<Field> {
    let seats = state.game.seats().into_iter().map(|seat| Choice::new(seat.id, seat.name)).collect();
    vec![
        Field::one(SEAT, "Seat", seats, "The player, or the character where no player is named.").subject(),
        Field::text(TEXT, "Words", "Nobody else at the table can read them.").verbatim(),
    ]
}

fn write<G: Game>(turn: &mut Turn<G>, args: &Args, heading: fn(&str) -> String) -> Ruled {
    let id = args.need(SEAT)?;
    let seat = turn.game.seats().into_iter().find(|seat| seat.id == id);
    let seat = seat.ok_or_else(|| Refusal::input("There is no such seat.").at(SEAT))?;
    turn.write(true, EntryKind::Narration, format!("{}: {}", heading(&seat.name), args.text(TEXT)));
    turn.outcome.secret.iter_mut().for_each(|entry| entry.seat = Some(id));
    Ok(())
}
