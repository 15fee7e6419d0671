//! The GM's controls for the players' screen. They leave nothing in the log.

use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::command::{Command, no_fields};
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::spec::Spec;
use crate::engine::state::State;

pub const ON: Arg<Pick> = Arg::new("on");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("screen")
}

pub const SPOTLIGHT: Spec =
    spec("spotlight", "Spotlight", "Fills the players' screen with a sheet or a known page.").key('L');
pub const ODDS: Spec =
    spec("odds", "Show or hide the odds", "Turns the odds on the players' screen off or on.").key('%');
pub const ADVICE: Spec = spec(
    "advice",
    "Show or hide the advice",
    "Puts advice for the GM, such as a best plan, on the players' screen, or takes it off.",
);
pub const BLANK: Spec =
    spec("blank", "Blank the screen", "Blanks the players' screen, or brings it back.").key('.');

pub fn commands<G: Game>() -> Vec<Command<G>> {
    vec![
        Command::new(SPOTLIGHT, spotlight_fields, |turn, args| {
            turn.table.screen.spotlight = args.need(ON)?.id();
            Ok(())
        }),
        Command::new(ODDS, no_fields, |turn, _| {
            turn.table.screen.hide_odds ^= true;
            Ok(())
        }),
        Command::new(ADVICE, no_fields, |turn, _| {
            turn.table.screen.show_advice ^= true;
            Ok(())
        }),
        Command::new(BLANK, no_fields, |turn, _| {
            turn.table.screen.blank ^= true;
            Ok(())
        }),
    ]
}

fn spotlight_fields<G: Game>(state: &State<G>, _: &Args) -> Vec<Field> {
    let mut choices = state.game.cast();
    let taken = choices.iter().filter_map(|choice| choice.number).max().unwrap_or(0);
    let pages = state.table.known.iter().zip(taken + 1..);
    choices.extend(pages.map(|((id, page), number)| Choice::numbered(*id, &page.name, number)));
    let choices =
        choices.into_iter().map(Choice::mixed).chain([Choice::numbered(Pick::word("off"), "off", 0)]);
    let help = "A character, a page that the players know, or off.";
    vec![Field::one(ON, "Show", choices.collect(), help).subject().default("off")]
}
