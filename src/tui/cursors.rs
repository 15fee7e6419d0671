//! Where the GM is in the dashboard's panes. Only the GM's own keys and actions move these.

use super::canvas::Pane;
use super::input::moved;
use super::log::Log;
use crate::engine::id::Id;
use crate::engine::view::{Board, Member};

#[derive(Default)]
pub struct Cursors {
    pub pane: Pane,
    /// The member whose sheet is shown.
    pub chosen: Option<Id>,
    /// The lines scrolled past in the sheet or stage.
    pub top: usize,
    /// The place among the dues.
    pub due: usize,
    pub log: Log,
    /// Enter in the log strikes the entry out, and does not amend it.
    pub striking: bool,
}

impl Cursors {
    /// The place in the party of the member whose sheet is shown.
    pub fn place(&self, board: &Board) -> usize {
        board.members.iter().position(|member| Some(member.id) == self.chosen).unwrap_or(0)
    }

    pub fn member<'a>(&self, board: &'a Board) -> Option<&'a Member> {
        board.members.get(self.place(board))
    }

    pub fn choose(&mut self, board: &Board, place: usize) {
        self.chosen = board.members.get(place).map(|member| member.id);
        self.top = 0;
    }

    /// Chooses the member `by` places further down the party.
    pub fn choose_next(&mut self, board: &Board, by: isize) {
        self.choose(board, moved(self.place(board), by, board.members.len()));
    }

    /// Chooses the member whose key is `digit`, and says whether there is one.
    pub fn choose_by_key(&mut self, board: &Board, digit: char) -> bool {
        let place = board.members.iter().position(|member| member.number == digit.to_digit(10));
        place.map(|place| self.choose(board, place)).is_some()
    }

    pub fn scroll_sheet(&mut self, by: isize) {
        self.top = self.top.saturating_add_signed(by);
    }
}
