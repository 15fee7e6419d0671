//! Writes what the rules have told into the log.

use super::Turn;
use crate::games::camelot::rules::told::Told;
use crate::games::camelot::state::Camelot;
use crate::games::camelot::views::tale;

/// `before` is the game as it stood when the action began.
pub fn write(turn: &mut Turn, before: &Camelot, told: &[Told]) {
    for (passage, mut sentences) in tale::passages(before, &turn.game, told) {
        // In plain text a heading starts a new line, which the first of an entry does anyway.
        if let Some(first) = sentences.first_mut().filter(|_| turn.told().is_none()) {
            *first = first.trim_start().to_owned();
        }
        turn.tell_passage(passage, &sentences);
    }
    for item in told {
        if let Told::Memorable { text, weight, occasion } = item {
            turn.remember(*weight, text);
            if let Some((kind, title)) = occasion {
                turn.mark(*kind, title, text);
            }
        }
    }
}
