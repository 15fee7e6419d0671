//! The wording of options, errands and gear, which the views and the commands' forms share.

use crate::engine::text::{listed, percent};
use crate::engine::view::{Row, Tone};
use crate::games::camelot::machine::{Opt, Prompt};
use crate::games::camelot::state::Camelot;
use crate::games::camelot::state::errand::{Bond, Errand};
use crate::games::camelot::state::knight::{Gear, Knight};

/// An option's label, with its chance if `odds` is set, and the price of any oaths that it breaks.
pub fn option(opt: &Opt, odds: bool) -> String {
    let chance = match opt.chance.filter(|_| odds).map(percent) {
        Some(chance) if opt.exact => format!(" · {chance}"),
        Some(chance) => format!(" · about {}", chance.trim_start_matches(['<', '>'])),
        None => String::new(),
    };
    let oaths = listed(opt.breaks.iter().map(|oath| oath.label(1)), "and");
    let price = if oaths.is_empty() {
        String::new()
    } else {
        format!(" (breaks his oath {oaths}: −{} VP)", 12 * opt.breaks.len())
    };
    format!("{}{chance}{price}", opt.label)
}

/// An errand's title, with what leaving the way to it would cost.
pub fn stake(errand: &Errand) -> String {
    match errand.bond {
        Bond::Sworn(cost) => format!("{} (or −{cost} VP)", errand.title()),
        _ => errand.title(),
    }
}

/// Explains the "!" marks on a prompt's options, by naming the errand that each would give up.
pub fn footnotes(game: &Camelot, prompt: &Prompt) -> Vec<Row> {
    let strays = prompt.options.iter().any(|opt| opt.strays);
    let stakes = game.knight(prompt.who).stakes().filter(|_| strays);
    stakes.map(|(letter, errand)| Tone::Dim.row(format!("!{letter} gives up: {}", stake(errand)))).collect()
}

pub fn gear(gear: &Gear) -> String {
    if gear.is_empty() {
        "nothing".to_owned()
    } else {
        gear.iter().map(|item| item.word()).collect::<Vec<_>>().join(", ")
    }
}

/// The colour of the knight's seat.
pub fn colour(game: &Camelot, knight: &Knight) -> Tone {
    u8::try_from(game.seat(knight.id)).map_or(Tone::Strong, Tone::Player)
}
