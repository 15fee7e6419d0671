//! What the forms for preparing a roll share. The roll's goal names its page, and giving it again edits that page.
//!
//! A game's command for this is called `prepare VERB`, after the command that it prepares.

use super::filing;
use super::narration::TEXT;
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::notebook::{Page, PageKind};
use crate::engine::refusal::Ruled;
use crate::engine::state::State;
use crate::engine::turn::Turn;

/// What is at stake in a roll. Every game's builder calls it this.
pub const GOAL: Arg<String> = Arg::new("goal");
pub const SECRET: Arg<String> = Arg::new("secret");

/// The page that a form is editing, if any.
pub struct Prepared<'a> {
    page: Option<&'a Page>,
    aside: Option<&'a String>,
}

impl<'a> Prepared<'a> {
    pub fn named<G: Game>(state: &'a State<G>, args: &Args) -> Self {
        let found =
            filing::edited(state, PageKind::Prepared, &args.text(GOAL), args.get(filing::WAS).as_deref());
        let aside = found.and_then(|(id, _)| state.secrets.notebook.asides.get(&id));
        Self { page: found.map(|(_, page)| page), aside }
    }

    /// The field, with the word that the page holds for it as its default.
    pub fn prefill(&self, field: Field) -> Field {
        match self.page.and_then(|page| page.call.as_ref()?.get(field.key)) {
            Some(word) => field.default(word),
            None => field,
        }
    }

    /// The default of a flag that hides a twist.
    pub fn twist(&self) -> Option<&'static str> {
        self.page.filter(|page| page.twist).map(|_| "yes")
    }

    /// The fields that end every such form.
    pub fn texts(&self) -> [Field; 2] {
        [
            Field::text(TEXT, "Text", "Read out when it is loaded.")
                .defaults(self.page.map(|page| &page.text)),
            Field::text(SECRET, "Secret", "What the players never read.").defaults(self.aside),
        ]
    }
}

/// Whether the call prepares a roll.
pub fn prepares(call: &Call) -> bool {
    call.verb.starts_with("prepare ")
}

/// Files `roll` under the goal, text and secret in `args`.
pub fn file<G: Game>(turn: &mut Turn<G>, args: &Args, roll: Call, twist: bool) -> Ruled {
    let (name, text) = (args.text(GOAL), args.text(TEXT));
    let page = Page { kind: PageKind::Prepared, name, text, call: Some(roll), twist, ..Page::default() };
    filing::file(turn, page, args.get(SECRET), args.get(filing::WAS).as_deref()).map(drop)
}

/// The call whose form edits a prepared roll.
pub(super) fn edit(page: &Page) -> Call {
    let verb = page.call.as_ref().map_or("", |roll| &roll.verb);
    Call::named(&format!("prepare {verb}")).with(GOAL, &page.name)
}
