//! The epilogue: a round on what the Grail brings about, which may repeat, and one on each fate.

use serde::{Deserialize, Serialize};

use super::{Stage, at, require_stage, spec};
use crate::engine::args::Args;
use crate::engine::command::{Command, no_fields};
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::capital;
use crate::games::trials::fields::{self, TEXT};
use crate::games::trials::{Commands, State, Trials, Turn, party};

pub const EPILOGUE: Spec =
    spec("epilogue", "Epilogue", "Records the next speaker's turn. Without text, it was told aloud.")
        .also("ending aftermath")
        .topic("epilogue")
        .hint('g', "epilogue")
        .frame(Frame::Editor);

pub const ENCORE: Spec = spec("encore", "Go round again", "Repeats the epilogue's round of outcomes.")
    .topic("epilogue")
    .hint('E', "go round again");

pub fn commands() -> Commands {
    vec![
        Command::new(EPILOGUE, words, tell).offered(|state| prompt(state).is_some()),
        Command::new(ENCORE, no_fields, encore).offered(may_repeat),
    ]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Round {
    #[default]
    Outcomes,
    Fates,
    Ended,
}

/// The speakers who are at the table, in order from the lead's left round to the lead. `None` is the GM.
pub fn order(state: &State) -> Vec<Option<Id>> {
    let mut seats = party::seats(&state.game);
    let lead = state.game.lead().and_then(|lead| seats.iter().position(|seat| *seat == Some(lead.id)));
    seats.rotate_left(lead.map_or(0, |place| place + 1));
    seats.retain(|seat| seat.is_none_or(|id| state.table.is_present(id)));
    seats
}

pub fn voice(game: &Trials, seat: Option<Id>) -> String {
    seat.map_or("The GM".to_owned(), |id| capital(&game.voice(id)))
}

/// The questor whose player speaks next. `None` is the GM.
pub fn speaker(state: &State) -> Option<Id> {
    let order = order(state);
    order[state.game.grail.spoken.min(order.len() - 1)]
}

/// What the speaker is to tell, while the epilogue lasts.
pub fn topic(state: &State) -> Option<String> {
    let (game, seat) = (&state.game, speaker(state));
    let topic = match (game.grail.round, seat) {
        (Round::Ended, _) => return None,
        (Round::Outcomes, _) => format!("what {} brings about", game.terms().grail),
        (Round::Fates, Some(id)) => format!("what becomes of {}", game.name(id)),
        (Round::Fates, None) => "what becomes of the others".to_owned(),
    };
    at(state, Stage::Won).then_some(topic)
}

/// A sentence that says who speaks next in the epilogue, and about what.
pub fn prompt(state: &State) -> Option<String> {
    topic(state).map(|topic| format!("{} tells {topic}", voice(&state.game, speaker(state))))
}

pub fn may_repeat(state: &State) -> bool {
    at(state, Stage::Won) && state.game.grail.round == Round::Fates && state.game.grail.spoken == 0
}

fn words(state: &State, _: &Args) -> Vec<Field> {
    let text = fields::text("Text", "The rest of the line, as it stands.").verbatim().required(false);
    vec![text.gloss(prompt(state).unwrap_or_default())]
}

fn tell(turn: &mut Turn, args: &Args) -> Ruled {
    let text = args.text(TEXT);
    require_stage(&turn.game, |stage| stage == Stage::Won)?;
    let prompt = prompt(turn).ok_or_else(|| Refusal::input("The epilogue is over."))?;
    match text.is_empty() {
        true => turn.tell(prompt),
        false => turn.write(false, EntryKind::Narration, format!("{prompt}: {text}")),
    }
    let (speakers, grail) = (order(turn).len(), &mut turn.game.grail);
    grail.spoken += 1;
    if grail.spoken >= speakers {
        (grail.round, grail.spoken) =
            (if grail.round == Round::Outcomes { Round::Fates } else { Round::Ended }, 0);
    }
    if grail.round == Round::Ended {
        turn.announce("Here the tale ends");
    }
    Ok(())
}

fn encore(turn: &mut Turn, _: &Args) -> Ruled {
    require_stage(&turn.game, |stage| stage == Stage::Won)?;
    turn.forbid(
        !may_repeat(turn),
        "Another round of outcomes comes after a whole one, and before the fates.",
    )?;
    (turn.game.grail.round, turn.game.grail.spoken) = (Round::Outcomes, 0);
    turn.tell("There is more to say, and the table goes round again");
    Ok(())
}
