//! Simple, automatic and mock contests.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Purpose, Rolled, rolled};
use super::consequences::{self, Stakes};
use super::fields::{self, FOE_NAME, GOAL, RESISTANCE, WHO};
use super::genre::Rating;
use super::hero::{Harm, Hero};
use super::opposition::{FoeNumbers, Usual, foe_field, foe_numbers, resistance_fields, rival};
use super::stance::{FOE, OWN, Stance};
use super::{Commands, HeroQuest, State, Turn, cycle, long, possessions, prosperity, tiers};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::filing;
use crate::engine::shell::prepared::{self, Prepared};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::fold;

const FLAW: Arg<Id> = Arg::new("flaw");
const SECONDARY: Arg<String> = Arg::new("secondary");
const BINARY: Arg<bool> = Arg::new("binary");
const ASIDE: Arg<bool> = Arg::new("aside");
const CRAFT: Arg<String> = Arg::new("craft");
pub const OFF: Arg<bool> = Arg::new("off");
const IS_MOCK: Arg<bool> = Arg::new("mock");

pub const CONTEST: Spec =
    Spec::new("contest", "Simple contest", "Rolls one ability against a resistance, a foe or a flaw.")
        .hint('t', "contest")
        .topic("contests");
pub const MOCK: Spec = Spec::new(
    "mock",
    "Mock contest",
    "Secretly makes the next simple contest a victory, unless it is fumbled.",
)
.key('M')
.topic("automatic")
.gm_only();

pub fn commands() -> Commands {
    let automatic = Spec::new("automatic", "Automatic success", "Grants a minor victory without a roll.");
    let prepare = Spec::new(
        "prepare contest",
        "Prepare a contest",
        "Writes a contest into the notebook, to load later.",
    );
    vec![
        rolled!(CONTEST, contest_fields, plan).offered(fields::anyone),
        rolled!(automatic.key('y').topic("automatic"), automatic_fields, plan_automatic)
            .offered(fields::anyone),
        Command::new(
            MOCK,
            |_, _| vec![Field::flag(OFF, "Call it off", "Makes the next contest real again.").hotkey('o')],
            arm,
        ),
        Command::new(
            prepare.topic("notebook").frame(Frame::Sheet).gm_only(),
            prepared_fields,
            write_prepared,
        ),
    ]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Framing {
    pub goal: String,
    secondary: String,
    stakes: Stakes,
    pub binary: bool,
    /// The first side's degree if a binary contest ties.
    pub tie_break: i32,
    /// The contest is no major obstacle, so it stays off the pass/fail chart.
    aside: bool,
    venture: Option<(Id, prosperity::Way)>,
    craft: String,
}

impl Framing {
    fn of(args: &Args) -> Self {
        Self {
            goal: args.text(GOAL),
            secondary: args.text(SECONDARY),
            stakes: args.get(consequences::STAKES).unwrap_or_default(),
            binary: args.flag(BINARY),
            tie_break: 1,
            aside: args.flag(ASIDE),
            venture: args
                .get(prosperity::VENTURE)
                .map(|id| (id, args.get(prosperity::WAY).unwrap_or_default())),
            craft: args.text(CRAFT),
        }
    }
}

/// The hero who lost, the ability that they used, and the prize after [`fold`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure(Id, Option<Id>, String);

/// The fields for the hero who rolls and the ability that they use.
pub fn actor_fields(state: &State, args: &Args) -> [Field; 2] {
    [fields::who(&state.game), OWN.ability_field(fields::named(&state.game, args)).subject()]
}

pub fn actor<'a>(game: &'a HeroQuest, args: &Args) -> Ruled<(&'a Hero, Stance)> {
    let hero = game.hero(args.need(WHO)?)?;
    args.need(OWN.ability)?;
    let mut stance = Stance::of(game, hero, args, &OWN);
    stance.objections.extend(
        (stance.harm == Some(Harm::Dazed)).then(|| format!("{} is dazed, and can only defend.", hero.name)),
    );
    Ok((hero, stance))
}

fn contest_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, foe) = (&state.game, args.text(FOE_NAME));
    let (hero, rival) = (fields::named(game, args), rival(game, &foe));
    let flaws = hero
        .into_iter()
        .flat_map(|hero| hero.flaws.iter().enumerate().map(|(place, flaw)| (flaw, hero.flaw_number(place))))
        .filter(|(_, number)| *number > 0);
    let flaw = flaws
        .clone()
        .find(|(flaw, _)| Some(flaw.id) == args.get(FLAW))
        .map(|(_, rating)| Usual { rating, why: "the flaw" });
    let slaying = (args.get(consequences::STAKES) == Some(Stakes::Slay))
        .then_some(Usual { rating: 14, why: "14 to 14W, by the victim" });
    let usual =
        flaw.or(foe_numbers(state, &foe).map(FoeNumbers::usual)).or(slaying).or(long::group_resistance(game));
    let flaws: Vec<Choice<Id>> = flaws.map(|(flaw, _)| Choice::new(flaw.id, &flaw.name)).collect();
    let mut fields = Vec::from(actor_fields(state, args));
    fields.extend([
        fields::prize(),
        foe_field(state, "Any name, a notebook character, a creature or another hero.").extra('f'),
        FOE.ability_field(rival).shown(rival.is_some()).required(rival.is_some()),
        Field::one(FLAW, "Own flaw", flaws.clone(), "The hero contests against this flaw.")
            .extra('l')
            .shown(!flaws.is_empty())
            .topic("flaws"),
        consequences::stakes_field(),
    ]);
    fields.extend(resistance_fields(state, args, usual).map(|field| field.shown(rival.is_none())));
    fields.extend(OWN.modifier_fields(game, hero, args));
    fields.extend(
        FOE.modifier_fields(game, rival, args)
            .into_iter()
            .map(|field| Field { shown: field.shown && !foe.is_empty(), ..field }),
    );
    fields.extend([
        Field::name(SECONDARY, "Second goal", "Won only by a major or complete victory.").extra('d'),
        Field::flag(BINARY, "No ties", "A tie makes no sense here, so it goes to the hero.").extra('n'),
        Field::flag(ASIDE, "Off the chart", "It is no major obstacle, so the pass/fail cycle ignores it.")
            .extra('x')
            .topic("cycle"),
        Field::name(CRAFT, "Craft", "An item that a victory makes.").extra('i').topic("gear"),
    ]);
    fields.extend(prosperity::stake_fields(game, args));
    fields.push(fields::dice());
    fields
}

fn deed(goal: &str, verb: &str) -> String {
    if goal.is_empty() { verb.to_owned() } else { format!("{verb} for “{goal}”") }
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, name, mut framing) = (&state.game, args.text(FOE_NAME), Framing::of(args));
    let (hero, mut own) = actor(game, args)?;
    let flaw = hero.flaws.iter().find(|flaw| Some(flaw.id) == args.get(FLAW)).map(|flaw| flaw.name.as_str());
    let mut foe = match rival(game, &name) {
        Some(rival) if rival.id == hero.id => {
            return Err(Refusal::input(format!("{} cannot be on both sides.", hero.name)).at(FOE_NAME));
        }
        Some(rival) => {
            args.need(FOE.ability)?;
            framing.tie_break = (hero.hp - rival.hp).signum();
            Stance::of(game, rival, args, &FOE)
        }
        None => Stance::bare(
            if name.is_empty() { flaw.unwrap_or("Resistance") } else { &name },
            args.need(RESISTANCE)?,
        )
        .modified(args, &FOE),
    };
    foe.side.purse = foe_numbers(state, &name).map_or(0, |numbers| numbers.hp);
    if let Some([mine, theirs]) = long::group_crowding(game, hero.id, &name) {
        (own, foe) = (own.add(mine, "opponents"), foe.add(theirs, "opponents"));
    }
    let retried = !framing.goal.is_empty()
        && game.failed.contains(&Failure(hero.id, own.side.ability, fold(&framing.goal)));
    let feeds_back =
        framing.venture.is_some() && game.ventures.iter().any(|venture| own.side.boons.contains(&venture.id));
    Ok(Attempt::new(deed(&framing.goal, "contests"), Purpose::Simple(framing), own, foe)
        .object(retried, "That was tried and lost. It needs another ability, or new circumstances.")
        .object(feeds_back, "Prosperity does not modify a contest that could change it."))
}

fn automatic_fields(state: &State, args: &Args) -> Vec<Field> {
    let mut fields = Vec::from(actor_fields(state, args));
    let aside =
        Field::flag(ASIDE, "Off the chart", "It is no major obstacle, so the pass/fail cycle ignores it.")
            .default("yes")
            .hotkey('x');
    fields.extend([
        fields::prize(),
        foe_field(state, "Who is overcome, if anyone. Never another hero.").extra('f'),
        aside,
    ]);
    fields.extend(
        OWN.modifier_fields(&state.game, fields::named(&state.game, args), args)
            .into_iter()
            .filter(|field| field.is(OWN.applies)),
    );
    fields
}

fn plan_automatic(state: &State, args: &Args) -> Ruled<Attempt> {
    let (own, framing) =
        (actor(&state.game, args)?.1, Framing { stakes: Stakes::Nothing, ..Framing::of(args) });
    let attempt = Attempt::new(
        deed(&framing.goal, "succeeds at once"),
        Purpose::Automatic(framing),
        own,
        Stance::default(),
    );
    Ok(attempt.object(
        rival(&state.game, &args.text(FOE_NAME)).is_some(),
        "No hero succeeds automatically against another.",
    ))
}

pub fn conclude(turn: &mut Turn, framing: &Framing, rolled: &Rolled) -> Ruled {
    let (degree, [own, foe]) = (rolled.degree, &rolled.sides);
    let Some(hero) = own.hero else { return Ok(()) };
    if matches!(rolled.purpose, Purpose::Simple(_)) && long::tally(turn, rolled)? {
        return Ok(());
    }
    if !framing.secondary.is_empty() && degree > 0 {
        turn.tell(format!(
            "The second goal, “{}”, is {}",
            framing.secondary,
            if degree >= 3 { "won too" } else { "not won" }
        ));
    }
    if framing.stakes == Stakes::Slay {
        turn.tell(if degree > 0 { "The killing is done" } else { "Reluctance stays the hand" });
    }
    if degree < 0 && !framing.goal.is_empty() {
        turn.game.failed.push(Failure(hero, own.ability, fold(&framing.goal)));
    }
    if matches!(rolled.purpose, Purpose::Simple(_)) {
        for (side, other, degree) in [(own, foe, degree), (foe, own, -degree)] {
            consequences::after_contest(turn, side, other, degree, framing.stakes)?;
        }
    }
    if let Some((venture, way)) = framing.venture {
        prosperity::shift(turn, venture, way, degree);
    }
    possessions::craft(turn, own, &framing.craft, degree)?;
    if !framing.aside && turn.game.long.is_none() && foe.hero.is_none() {
        let used = own
            .ability
            .and_then(|id| turn.game.hero(hero).ok()?.ability(id))
            .map_or(own.name.clone(), |ability| ability.title());
        let obstacle = if framing.goal.is_empty() { used } else { format!("“{}”", framing.goal) };
        cycle::record(turn, &obstacle, degree);
        // A hero point replaces what the recap was to say of this roll.
        let (lead, bumped) = (format!("{}, {obstacle}: ", own.name), own.points + foe.points > 0);
        turn.table.highlights.pop_if(|last| bumped && last.starts_with(&lead));
        if degree.abs() >= 3 {
            turn.table.remember(format!("{lead}{}.", super::dice::degree_name(degree)));
        }
    }
    Ok(())
}

fn arm(turn: &mut Turn, args: &Args) -> Ruled {
    turn.secrets.notebook.twist = !args.flag(OFF);
    turn.tell_gm(if args.flag(OFF) {
        "The next contest is real"
    } else {
        "The next simple contest is a mock one, unless it is between heroes. The resistance's die will be forged, so keep yours out of sight, and give it no more masteries than the hero"
    });
    Ok(())
}

fn prepared_fields(state: &State, args: &Args) -> Vec<Field> {
    let old = Prepared::named(state, args);
    let own = [
        Field::name(GOAL, "Prize", "Names it in the notebook. An existing one is edited.").subject(),
        filing::former_name(),
        old.prefill(foe_field(state, "Who opposes it, if anyone.")),
        old.prefill(Field::written(
            RESISTANCE,
            "Resistance",
            &tiers::NUMERALS,
            "By default the pass/fail cycle sets it when it is rolled.",
        )),
        Field::flag(IS_MOCK, "Mock", "It is secretly a victory, unless it is fumbled.").defaults(old.twist()),
    ];
    own.into_iter().chain(old.texts()).collect()
}

fn write_prepared(turn: &mut Turn, args: &Args) -> Ruled {
    let roll = Call::to(CONTEST)
        .with(GOAL, args.text(GOAL))
        .with_any(FOE_NAME, args.get(FOE_NAME))
        .with_any(RESISTANCE, args.get(RESISTANCE).map(Rating));
    prepared::file(turn, args, roll, args.flag(IS_MOCK))
}
