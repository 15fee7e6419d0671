//! What the forms for preparing a roll share. The roll's goal names its page, and giving it again edits that page.

use super::notebook::{self, Page, PageKind};
use crate::engine::call::Call;
use crate::engine::field::{Field, Kind};
use crate::engine::game::{Game, State};
use crate::engine::reading::Args;
use crate::engine::refusal::Ruled;
use crate::engine::turn::Turn;

/// The page that a form is editing, if any.
pub struct Prepared<'a> {
    page: Option<&'a Page>,
    aside: Option<&'a String>,
}

impl<'a> Prepared<'a> {
    pub fn named<G: Game>(state: &'a State<G>, args: &Args) -> Self {
        let (book, was): (_, Option<String>) = (&state.secrets.notebook, args.get(notebook::WAS));
        let found = notebook::edited(state, PageKind::Prepared, &args.text("goal"), was.as_deref());
        Self { page: found.map(|(_, page)| page), aside: found.and_then(|(id, _)| book.asides.get(&id)) }
    }

    pub fn word(&self, key: &str) -> Option<&'a str> {
        self.page?.call.as_ref()?.get(key)
    }

    /// The default of a flag that hides a twist.
    pub fn twist(&self) -> Option<&'static str> {
        self.page.filter(|page| page.twist).map(|_| "yes")
    }

    /// The fields that end every such form.
    pub fn texts(&self) -> [Field; 2] {
        [
            Field::new("text", "Text", Kind::Text, "Read out when it is loaded.")
                .defaults(self.page.map(|page| &page.text)),
            Field::new("secret", "Secret", Kind::Text, "What the players never read.").defaults(self.aside),
        ]
    }
}

/// Files a roll of `verb` with those of the `words` that were given.
pub fn file<G: Game>(
    turn: &mut Turn<G>,
    args: &Args,
    verb: &str,
    words: impl IntoIterator<Item = (&'static str, Option<String>)>,
    twist: bool,
) -> Ruled {
    let words = words.into_iter().filter_map(|(key, word)| Some((key.to_owned(), word?))).collect();
    let call = Some(Call { words, ..Call::new(verb) });
    let page = Page {
        kind: PageKind::Prepared,
        name: args.text("goal"),
        text: args.text("text"),
        call,
        twist,
        ..Page::default()
    };
    notebook::file(turn, page, args.get("secret"), args.get::<String>(notebook::WAS).as_deref()).map(drop)
}
