//! Drawing from a random table. The host puts an excerpt of the table into the call, and the rule rolls on that.

use super::roller;
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::notation::Notation;
use crate::engine::random_tables::{self, Excerpt};
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::state::State;
use crate::engine::text::sentence;
use crate::engine::turn::Turn;
use crate::engine::view::Preview;

pub const NAME: Arg<String> = Arg::new("name");
pub const DICE: Arg<String> = Arg::new("dice");
pub const EXCERPT: Arg<String> = Arg::new("excerpt");
/// What the dice in an entry, and those of the tables that it names, are recorded as.
const FURTHER: Arg<String> = Arg::new("further");

pub const SHELF: &str = "tables";
pub const TABLE: Spec =
    Spec::new("table", "Draw from a table", "Rolls on a random table, and tells the entry.")
        .also("random encounter")
        .topic("tables");
pub const SECRET_TABLE: Spec =
    Spec::new("secret-table", "Draw in secret", "Rolls on a random table for the GM alone.")
        .topic("tables")
        .gm_only();

pub fn commands<G: Game>() -> Vec<Command<G>> {
    vec![
        Command::new(TABLE, fields, draw::<G, false>).preview(preview),
        Command::new(SECRET_TABLE, fields, draw::<G, true>).preview(preview),
    ]
}

fn fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![
        Field::name(NAME, "Table", "Its title, or the name of its file.").subject(),
        Field::free_dice(DICE, "Dice", "The faces of the table's own roll. Without them the program rolls."),
        Field::document(EXCERPT, "Excerpt", SHELF, "The table's entries, which the program fills in.")
            .carried(),
    ]
}

/// It gives the dice and no entry, since the players may be looking.
fn preview<G: Game>(_: &State<G>, args: &Args) -> Option<Preview> {
    let notation = Excerpt::of_word(&args.get(EXCERPT)?).ok()?.notation().ok()?;
    Some(roller::asking(&notation, args.get(DICE).as_deref()))
}

fn draw<G: Game, const SECRET: bool>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let excerpt = Excerpt::of_word(&args.need(EXCERPT)?)?;
    let notation = excerpt.notation()?;
    let thrown = turn.roll_notation(DICE, &notation, SECRET, args.get(DICE).as_deref())?;
    let mut further =
        |notation: &Notation| Ok(notation.total(&turn.roll_notation(FURTHER, notation, SECRET, None)?));
    let drawn = random_tables::draw(&excerpt, notation.total(&thrown), &mut further)?;
    turn.write(SECRET, EntryKind::Event, sentence(&format!("{}: {}", args.text(NAME), drawn.text)));
    if drawn.is_cut {
        turn.write(
            SECRET,
            EntryKind::Event,
            "The tables lead on past their limit, so the draw stops there.".to_owned(),
        );
    }
    turn.show_thrown(&notation, thrown);
    Ok(())
}
