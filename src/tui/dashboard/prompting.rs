//! What the dashboard tells the players' screen: the form that is being filled in, and the page to show.

use super::Dashboard;
use crate::engine::pending::{PendingRoll, PendingSheet};
use crate::engine::shell::evening::ATTEND;
use crate::engine::table_view::{Bookmark, Focus, TableView};
use crate::engine::view::Tone;
use crate::tui::canvas::Hint;
use crate::tui::form::Form;
use crate::tui::shortcuts::Shortcut;
use crate::tui::television;

impl Dashboard {
    /// A form behind the veil comes before the one that was left in front of it, if the table may see any of it.
    pub(super) fn focus(&self) -> Focus {
        let campaign = self.host.campaign();
        let (front, behind) =
            if self.is_veiled() { (&self.desk, None) } else { (&self.other, Some(&self.desk)) };
        let sheet = |form: &Form| PendingSheet::of(campaign, form.call(), form.focused());
        let focus = |roll, sheet, members| Focus {
            roll,
            sheet,
            members,
            in_full: self.in_full,
            bookmark: self.bookmark.clone(),
            invitation: self.invitation(),
        };
        if let Some(form) = behind.and_then(|desk| desk.form()) {
            let roll = PendingRoll::behind_veil(campaign, form.call(), front.form().map(Form::call));
            let sheet = sheet(form);
            if roll.is_some() || sheet.is_some() {
                return focus(roll, sheet, Vec::new());
            }
        }
        let roll =
            front.form().and_then(|form| PendingRoll::of(campaign, form.call(), form.preview.as_ref()));
        // The form that takes attendance is about those who are not acting.
        let members = front.form().filter(|form| !form.call().is_to(ATTEND)).map(Form::subjects);
        let sheet = front.form().and_then(sheet);
        focus(
            roll.or_else(|| self.handed_roll().filter(|_| sheet.is_none())),
            sheet,
            members.unwrap_or_default(),
        )
    }

    /// Counts the pages of what the campaign has put on the stage. A new text starts at its first.
    pub(super) fn count_pages(&mut self) {
        let content = TableView::of(self.host.campaign(), &Focus::default()).content;
        let (subject, pages) = (content.subject(), television::pages(&content));
        let page = if subject == self.bookmark.subject { self.bookmark.page.min(pages - 1) } else { 0 };
        self.bookmark = Bookmark { subject, page, pages };
    }

    pub(super) fn turn_page(&mut self, by: isize) {
        let Bookmark { page, pages, .. } = self.bookmark;
        if pages < 2 {
            return self.tell(Tone::Plain, "The players' screen has no more pages.");
        }
        self.bookmark.page = page.saturating_add_signed(by).min(pages - 1);
        self.tell(
            Tone::Plain,
            format!("The players' screen shows page {} of {pages}.", self.bookmark.page + 1),
        );
    }

    /// The keys that turn to a page which exists.
    pub(super) fn page_hints(&self) -> Vec<Hint> {
        let Bookmark { page, pages, .. } = self.bookmark;
        let turns = [(Shortcut::NextPage, page + 2), (Shortcut::PreviousPage, page)];
        let hint = |(shortcut, number): (Shortcut, usize)| {
            let key = self.keymap.key(shortcut).filter(|_| (1..=pages).contains(&number))?;
            Some((key, format!("page {number}/{pages}")))
        };
        turns.into_iter().filter_map(hint).collect()
    }
}
