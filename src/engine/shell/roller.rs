//! Free dice, for whatever the rules do not cover.

use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::notation::{self, Notation, Term};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::state::State;
use crate::engine::text::{listed, sentence};
use crate::engine::turn::Turn;
use crate::engine::view::{Preview, Tone};

const NOTATION: Arg<String> = Arg::new("notation");
const DICE: Arg<String> = Arg::new("dice");

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let open = Spec::new("roll", "Roll dice", "Rolls ordinary notation, such as 3d6+1.").key('r');
    let hidden = Spec::new("secret-roll", "Roll in secret", "Rolls dice that only the GM sees.").gm_only();
    vec![
        Command::new(open.topic("dice"), fields, roll::<G, false>).preview(preview),
        Command::new(hidden.topic("dice"), fields, roll::<G, true>).preview(preview),
    ]
}

fn fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![
        Field::name(NOTATION, "Roll", "Such as 3d6+1, 4d6dl1, 7d10>5, d66 or 4dF.").subject(),
        Field::free_dice(DICE, "Dice", "Faces rolled at the table. Without them the program rolls."),
    ]
}

fn preview<G: Game>(_: &State<G>, args: &Args) -> Option<Preview> {
    Some(asking(&notation::parse(&args.text(NOTATION)).ok()?, args.get(DICE).as_deref()))
}

/// Says which dice to pick up and how they are read, and what the `faces` typed so far still lack.
pub fn asking(notation: &Notation, faces: Option<&str>) -> Preview {
    let terms = || notation.terms.iter().filter(|term| term.least() > 0);
    let explained = |term: &Term| {
        let rules = term.rules();
        (!rules.is_empty()).then(|| Tone::Plain.item(term.handful(), rules.join(" ")))
    };
    let lack = faces.and_then(|faces| notation::read_faces(notation, faces).err());
    let rows = terms().filter_map(explained).chain(lack.map(|lack| Tone::Accent.row(lack.reason)));
    let ask = format!("Roll {}", listed(terms().map(Term::handful), "and"));
    Preview { ask, ..Preview::of(rows.collect()) }
}

fn roll<G: Game, const SECRET: bool>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    let written = args.text(NOTATION);
    let notation = notation::parse(&written).map_err(|problem| Refusal::input(problem).at(NOTATION))?;
    let thrown = turn.roll_notation(DICE, &notation, SECRET, args.get(DICE).as_deref())?;
    let text = format!("A roll of {written}");
    // The ! that ends `1d6!` is no end of a sentence.
    turn.write(
        SECRET,
        EntryKind::Event,
        if notation.words.is_empty() { text + "." } else { sentence(&text) },
    );
    turn.show_thrown(&notation, thrown);
    Ok(())
}
