//! Writes what the rules have told into the log.

use super::Turn;
use crate::games::camelot::rules::told::Told;
use crate::games::camelot::state::Camelot;
use crate::games::camelot::views::tale;

/// `before` is the game as it stood when the action began.
pub fn write(turn: &mut Turn, before: &Camelot, told: &[Told]) {
    tale::polish(&turn.game, told).into_iter().for_each(|sentence| turn.tell(sentence));
    let winners = turn.game.winners.iter().filter(|id| !before.winners.contains(id));
    let news: Vec<String> = winners.map(|id| format!("{} has won.", turn.game.knight(*id).name)).collect();
    news.into_iter().for_each(|news| turn.table.remember(news));
}
