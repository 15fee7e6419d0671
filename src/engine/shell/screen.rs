//! The GM's controls for the players' screen. They leave nothing in the log.

use serde::Deserialize;

use crate::engine::command::{Bare, Command, Spec, no_fields};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::{Game, State};
use crate::engine::id::Id;
use crate::engine::reading::Args;

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let spec = |name, title, help| Spec::new(name, title, help).topic("screen");
    let spotlight = spec("spotlight", "Spotlight", "Fills the players' screen with a sheet or a known page.");
    let odds = spec("odds", "Show or hide the odds", "Turns the odds on the players' screen off or on.");
    let blank = spec("blank", "Blank the screen", "Blanks the players' screen, or brings it back.");
    vec![
        Command::new(spotlight.key('L'), spotlight_fields, |turn, Spotlight { on }| {
            turn.table.screen.spotlight = match on {
                Lit::On(id) => Some(id),
                Lit::Off(_) => None,
            };
            Ok(())
        }),
        Command::new(odds.key('%'), no_fields, |turn, Bare {}| {
            turn.table.screen.hide_odds ^= true;
            Ok(())
        }),
        Command::new(blank.key('.'), no_fields, |turn, Bare {}| {
            turn.table.screen.blank ^= true;
            Ok(())
        }),
    ]
}

#[derive(Deserialize)]
struct Spotlight {
    on: Lit,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lit {
    On(Id),
    Off(serde::de::IgnoredAny),
}

fn spotlight_fields<G: Game>(state: &State<G>, _: &Args) -> Vec<Field> {
    let mut choices = state.game.cast();
    let taken = choices.iter().filter_map(|choice| choice.number).max().unwrap_or(0);
    let pages = state.table.known.iter().zip(taken + 1..);
    choices.extend(pages.map(|((id, page), number)| Choice::numbered(*id, &page.name, number)));
    choices.push(Choice { number: Some(0), ..Choice::new("off", "off") });
    let help = "A character, a page that the players know, or off.";
    vec![Field::new("on", "Show", Kind::One(choices), help).subject().default("off")]
}
