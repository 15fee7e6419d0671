//! The fortunes of a company or community.

use serde::{Deserialize, Serialize};

use super::dice::{Degree, by_degree};
use super::fields::NAME;
use super::{Commands, HeroQuest, Turn, simple};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::same_name;
use crate::engine::view::Due;

pub const VENTURE: Arg<Id> = Arg::new("venture");
pub const WAY: Arg<Way> = Arg::new("way");
const STATE: Arg<String> = Arg::new("state");
const REMOVE: Arg<bool> = Arg::new("remove");

const STATES: [&str; 6] = ["contraction", "erosion", "equilibrium", "profit", "expansion", "unsustainable"];
const EROSION: i32 = 1;
const EXPANSION: i32 = 4;
pub const UNSUSTAINABLE: i32 = 5;

pub fn commands() -> Commands {
    let spec = Spec::new(
        "prosperity",
        "Prosperity",
        "Sets how a company or community is faring, or begins to track one.",
    );
    vec![Command::new(spec.topic("prosperity"), |state, args| set_fields(&state.game, args), set)]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Venture {
    pub id: Id,
    pub name: String,
    /// A place in [`STATES`].
    pub state: i32,
    /// Steps made by marginal results, which the next session takes back.
    pub passing: i32,
    /// An obstacle has been overcome for it this session.
    tended: bool,
}

impl Venture {
    pub fn word(&self) -> &'static str {
        STATES[self.state as usize]
    }

    fn phrase(&self) -> &'static str {
        if self.state == UNSUSTAINABLE { "unsustainable growth" } else { self.word() }
    }

    pub fn modifier(&self) -> i32 {
        (self.state - 2) * 3
    }
}

/// The directions in which a financial contest can move a venture's prosperity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    #[default]
    Both,
    Up,
    Down,
}

impl Choosable for Way {}

pub fn stake_fields(game: &HeroQuest, args: &Args) -> [Field; 2] {
    let choices = game.ventures.iter().map(|venture| Choice::new(venture.id, &venture.name)).collect();
    [
        Field::one(VENTURE, "Finances", choices, "Makes it a financial contest for this operation.")
            .extra('v')
            .shown(!game.ventures.is_empty()),
        Field::one(
            WAY,
            "Moves",
            Choice::all([Way::Both, Way::Up, Way::Down]),
            "Some contests can only help, or only harm.",
        )
        .only_if(args.has(VENTURE), "that needs a venture.")
        .hotkey('e'),
    ]
    .map(|field| field.topic("prosperity"))
}

fn move_to(turn: &mut Turn, place: usize, state: i32, why: &str) {
    let venture = &mut turn.game.ventures[place];
    if std::mem::replace(&mut venture.state, state.clamp(0, UNSUSTAINABLE)) != venture.state {
        let news = format!("The fortunes of {} turn to {}{why}", venture.name, venture.phrase());
        turn.announce(news);
    }
}

pub fn shift(turn: &mut Turn, id: Id, way: Way, degree: Degree) {
    let Some(place) = turn.game.ventures.iter().position(|venture| venture.id == id) else { return };
    let venture = &mut turn.game.ventures[place];
    venture.tended |= degree > 0;
    let (old, collapses) = (venture.state, venture.state == UNSUSTAINABLE && degree < 0);
    if (way, degree > 0) != (Way::Up, false) && (way, degree > 0) != (Way::Down, true) {
        let new = if collapses {
            EROSION
        } else {
            (old + degree.signum() * by_degree(degree, [1, 1, 2, 3])).clamp(0, UNSUSTAINABLE)
        };
        let passing = degree.abs() == 1 && !collapses;
        venture.passing =
            (venture.passing + if passing { new - old } else { 0 }).clamp(-UNSUSTAINABLE, UNSUSTAINABLE);
        move_to(turn, place, new, if passing { " until the next session" } else { "" });
    }
}

pub fn end_session(turn: &mut Turn) {
    for place in 0..turn.game.ventures.len() {
        let venture = &mut turn.game.ventures[place];
        if !std::mem::take(&mut venture.tended) && venture.state >= EXPANSION {
            let next = if venture.state == EXPANSION { UNSUSTAINABLE } else { EROSION };
            move_to(turn, place, next, ", for want of tending");
        }
    }
}

pub fn begin_session(turn: &mut Turn) {
    for place in 0..turn.game.ventures.len() {
        let venture = &mut turn.game.ventures[place];
        let restored = venture.state - std::mem::take(&mut venture.passing);
        move_to(turn, place, restored, " again");
    }
}

pub fn dues(game: &HeroQuest) -> Vec<Due> {
    let needy = game
        .ventures
        .iter()
        .filter(|venture| !venture.tended && (venture.state >= EXPANSION || venture.state == 0));
    let due = |venture: &Venture| {
        Due::new(
            format!("An obstacle to overcome for {} ({})", venture.name, venture.word()),
            Call::to(simple::CONTEST).with(VENTURE, venture.id),
        )
    };
    needy.map(due).collect()
}

fn set_fields(game: &HeroQuest, args: &Args) -> Vec<Field> {
    let names: Vec<String> = game.ventures.iter().map(|venture| venture.name.clone()).collect();
    let old = game.ventures.iter().find(|venture| same_name(&venture.name, &args.text(NAME)));
    vec![
        Field::name(NAME, "Operation", "A company, village or the like. An existing name changes it.")
            .subject()
            .ideas(&names),
        Field::flag(REMOVE, "Remove", "Stops tracking it.")
            .only_if(old.is_some(), "no operation has that name.")
            .extra('r'),
        Field::one(
            STATE,
            "State",
            Choice::words(&STATES),
            "From contraction, -6, to unsustainable growth, +9.",
        )
        .default(old.map_or(STATES[2], Venture::word))
        .only_if(!args.flag(REMOVE), "an operation that is removed has no state."),
    ]
}

fn set(turn: &mut Turn, args: &Args) -> Ruled {
    let (name, state) =
        (args.text(NAME), STATES.iter().position(|word| *word == args.text(STATE)).unwrap_or(2));
    let old = turn.game.ventures.extract_if(.., |venture| same_name(&venture.name, &name)).next();
    if args.flag(REMOVE) {
        turn.tell(format!("The fortunes of {name} are no longer followed"));
        return Ok(());
    }
    let id = old.map_or_else(|| turn.new_id(), |old| old.id);
    let venture = Venture { id, name: name.clone(), state: state as i32, ..Venture::default() };
    turn.tell(format!("The fortunes of {name} stand at {}", venture.phrase()));
    turn.game.ventures.push(venture);
    Ok(())
}
