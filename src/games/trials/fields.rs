//! The arguments and fields that several commands take.

use super::aptitude::Aptitude;
use super::questor::Questor;
use super::{State, Trials};
use crate::engine::arg::{Arg, Faces};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Pick};
use crate::engine::field::{Field, Label};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::limits;
use crate::engine::text::same_name;

pub const WHO: Arg<Id> = Arg::new("who");
pub const APTITUDE: Arg<Aptitude> = Arg::new("aptitude");
pub const TEXT: Arg<String> = Arg::new("text");
pub const NAME: Arg<String> = Arg::new("name");
pub const BY: Arg<String> = Arg::new("by");
pub const NP: Arg<i32> = Arg::new("np");
pub const VIRTUE: Arg<i32> = Arg::new("virtue");
pub const WISDOM: Arg<i32> = Arg::new("wisdom");
pub const LEVEL: Arg<i32> = Arg::new("level");
pub const TARGET: Arg<i32> = Arg::new("target");

// The arguments of a trial. Prepared trials and final trials take some of them too.
pub const GROUP: Arg<Vec<Id>> = Arg::new("who");
pub const DIFFICULTY: Arg<i32> = Arg::new("difficulty");
pub const COMPLEXITY: Arg<i32> = Arg::new("complexity");
pub const STRENGTH: Arg<Vec<i32>> = Arg::new("strength");
pub const WEAKNESS: Arg<Vec<i32>> = Arg::new("weakness");
pub const AID: Arg<Vec<i32>> = Arg::new("aid");
pub const CARRY: Arg<bool> = Arg::new("carry");
pub const JUDGMENT: Arg<bool> = Arg::new("judgment");
pub const WIELD: Arg<bool> = Arg::new("wield");
pub const LEADER: Arg<Id> = Arg::new("leader");
pub const FOE: Arg<String> = Arg::new("foe");
pub const FOE_TALENT: Arg<i32> = Arg::new("foe-talent");
pub const FOE_SKILL: Arg<i32> = Arg::new("foe-skill");
pub const FOE_COMPLEXITY: Arg<i32> = Arg::new("foe-complexity");
pub const WOUND: Arg<Aptitude> = Arg::new("wound");
pub const SPARE: Arg<Vec<Id>> = Arg::new("spare");
pub const NARRATOR: Arg<Id> = Arg::new("narrator");
pub const DEED: Arg<i32> = Arg::new("deed");
pub const DEED_TARGET: Arg<i32> = Arg::new("deed-target");

/// The two arguments in which a table gives one side's dice: as faces, or as a count of successes.
#[derive(Clone, Copy)]
pub struct DiceArgs {
    pub faces: Arg<Faces>,
    pub successes: Arg<Vec<i32>>,
}

pub const OWN_DICE: DiceArgs = DiceArgs { faces: Arg::new("dice"), successes: Arg::new("successes") };
pub const FOE_DICE: DiceArgs = DiceArgs { faces: Arg::new("foe-dice"), successes: Arg::new("foe-successes") };

pub fn anyone(state: &State) -> bool {
    state.game.party().next().is_some()
}

pub fn who(game: &Trials) -> Field {
    Field::one(WHO, "Who", game.cast(), "A questor, by name or number.").subject()
}

/// The first questor that `who` names so far, whether the command takes one questor or a group.
pub fn subject<'a>(game: &'a Trials, args: &Args) -> Option<&'a Questor> {
    game.questor(*args.ids(WHO.key()).first()?).ok()
}

/// The players, each named by their questor, and then the GM. The GM's pick is the one without an id.
pub fn speakers(game: &Trials) -> Vec<Choice<Pick>> {
    cast_and(game, Choice::numbered(Pick::word("gm"), "GM", 0))
}

/// The party, followed by one choice that is not a questor.
pub fn cast_and(game: &Trials, other: Choice<Pick>) -> Vec<Choice<Pick>> {
    game.cast().into_iter().map(Choice::mixed).chain([other]).collect()
}

pub fn aptitudes(game: &Trials) -> Vec<Choice<Aptitude>> {
    Aptitude::ALL.map(|aptitude| Choice::new(aptitude, game.terms().aptitude(aptitude))).into()
}

pub fn aptitude(game: &Trials) -> Field {
    Field::one(APTITUDE, "Aptitude", aptitudes(game), "One of the four.").subject()
}

pub fn number(arg: Arg<i32>, label: impl Into<Label>, least: i32, help: &'static str) -> Field {
    Field::number(arg, label, least..=limits::RATING, help)
}

pub fn text(label: &'static str, help: &'static str) -> Field {
    Field::text(TEXT, label, help)
}

const ONE_POOL: &str = "The faces: 0 is ten. If empty, the program rolls.";

pub fn dice() -> [Field; 2] {
    dice_fields(OWN_DICE, "Dice", "Successes", ONE_POOL)
}

/// The dice of a roll that several may share. `rollers` are the questors, in the order of their pools.
pub fn group_dice(game: &Trials, rollers: &[Id], help: &'static str) -> [Field; 2] {
    let [faces, count] = dice_fields(OWN_DICE, "Dice", "Successes", help);
    let names = rollers.iter().filter(|_| rollers.len() > 1).map(|id| game.name(*id));
    [faces.pools(names.collect()), count]
}

pub fn foe_dice() -> [Field; 2] {
    dice_fields(FOE_DICE, "Foe dice", "Foe successes", ONE_POOL)
}

fn dice_fields(
    side: DiceArgs,
    faces_label: &'static str,
    count_label: &'static str,
    help: &'static str,
) -> [Field; 2] {
    let count = "How many dice beat the target, if the table counted them.";
    [
        Field::dice(side.faces, faces_label, 10, help).rival(side.successes).topic("dice"),
        Field::numbers(side.successes, count_label, 0..=limits::POOL, count).extra('=').rival(side.faces),
    ]
}

/// What the table rolled for one side. Both members are empty when the program is to roll.
#[derive(Clone, Debug)]
pub struct Thrown {
    pub dice: Option<Faces>,
    pub successes: Option<Vec<i32>>,
}

impl Thrown {
    pub fn of(args: &Args, side: DiceArgs) -> Self {
        let dice = args.get(side.faces).filter(|pools| pools.iter().any(|pool| !pool.is_empty()));
        Self { dice, successes: args.get(side.successes) }
    }

    pub fn is_given(&self) -> bool {
        self.dice.is_some() || self.successes.is_some()
    }
}

/// The narrative points paid for a scene. The story may bring a scene about for free, so none are spent unasked.
pub fn scene_price(game: &Trials, args: &Args) -> Field {
    let owned = subject(game, args).map(|questor| format!("of {}; usually 1", game.np(questor)));
    let help = "Narrative points spent on setting the scene.";
    number(NP, "NP spent", 0, help).hotkey('n').default(0).gloss(owned.unwrap_or_default()).topic("points")
}

pub fn by() -> Field {
    Field::name(BY, "Asked by", "The player who wants this, if not the questor's own.").extra('b')
}

/// Whether the player named in `by` is somebody other than the questor's owner.
pub fn is_stranger(game: &Trials, questor: &Questor, by: &str) -> bool {
    let owner = game.player(questor).map_or("", |player| &player.name);
    !by.is_empty() && ![owner, &questor.name].iter().any(|name| same_name(name, by))
}
