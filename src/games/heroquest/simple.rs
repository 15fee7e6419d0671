//! Simple, automatic and mock contests.

use super::attempt::{Attempt, Purpose, Rolled, rolled};
use super::character::{self, Character};
use super::dice::degree_name;
use super::fields::{self, FOE_NAME, GOAL, RESISTANCE, WHO};
use super::framing::{self, FOE_FIRST, Framing, STAKES, Stakes};
use super::genre::Rating;
use super::hero::Harm;
use super::modifiers::{FOE, FRESH, OWN, Occasion};
use super::opposition::{self, Usual, foe_field};
use super::retries::{self, Task};
use super::stance::{self, Stance};
use super::{Commands, HeroQuest, State, Turn, consequences, cycle, long, tiers};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::highlights::Weight;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::filing;
use crate::engine::shell::prepared::{self, Prepared};
use crate::engine::spec::{Frame, Spec};

const FLAW: Arg<Id> = Arg::new("flaw");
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
.key('~')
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

/// The fields for the hero or follower who rolls, and the ability that they use.
pub fn actor_fields(state: &State, args: &Args) -> [Field; 2] {
    [
        Field::one(WHO, "Who", character::rollers(&state.game), "A hero or a follower, by name or number.")
            .subject(),
        OWN.ability_field(Character::named(state, args, WHO).as_ref()).subject(),
    ]
}

/// The fields of that side's modifiers.
pub fn modifier_fields(state: &State, args: &Args, occasion: Occasion) -> Vec<Field> {
    OWN.fields(&state.game, Character::named(state, args, WHO).as_ref(), args, occasion)
}

pub fn actor(state: &State, args: &Args, occasion: Occasion) -> Ruled<Stance> {
    args.need(OWN.ability)?;
    Ok(Stance::of(&state.game, &Character::need(state, args, WHO)?, args, &OWN, occasion))
}

/// While a group simple contest is open, each simple contest is a part of it.
fn occasion(game: &HeroQuest) -> Occasion<'static> {
    if long::group::open(game).is_some() { Occasion::Within(&FRESH) } else { Occasion::Alone }
}

/// The flaws that are rolled against a hero, with their ratings.
fn flaws(state: &State, args: &Args) -> Vec<(Choice<Id>, i32)> {
    let hero = fields::named(&state.game, args).into_iter();
    let all = hero.flat_map(|hero| {
        hero.flaws
            .iter()
            .enumerate()
            .map(|(place, flaw)| (Choice::new(flaw.id, &flaw.name), hero.flaw_number(place)))
    });
    all.filter(|(_, rating)| *rating > 0).collect()
}

fn contest_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, foe, flaws) = (&state.game, opposition::foe(state, args), flaws(state, args));
    let group = long::group::open(game);
    let flaw = flaws.iter().find(|(flaw, _)| Some(flaw.value) == args.get(FLAW));
    let usual = (flaw.map(|(_, rating)| Usual::of(*rating, "the flaw")))
        .or((args.get(STAKES) == Some(Stakes::Slay)).then_some(Usual::of(14, "14 to 14W, by the victim")))
        .or(group.map(|group| group.resistance()));
    let [stakes, foe_stakes] = [1, 2].map(|team| group.map(|group| group.stakes_of_team(team).pick()));
    let help = "What their victory does to the foe: harm, a step less, a knockout, or nothing. Slay tests the will to kill the helpless.";
    let slay = group.is_none().then_some(Stakes::Slay);
    let mut fields = Vec::from(actor_fields(state, args));
    fields.extend([
        fields::prize(),
        foe_field(state, "Any name, a notebook character, a creature or another hero.").extra('f'),
        opposition::note_field(),
        opposition::ability_field(game, foe.as_ref()),
        Field::one(
            FLAW,
            "Own flaw",
            flaws.iter().map(|(flaw, _)| flaw.clone()).collect(),
            "The hero contests against this flaw.",
        )
        .extra('l')
        .shown(!flaws.is_empty())
        .only_if(!args.has(FOE_NAME), "a contest is against a foe or a flaw, not both.")
        .topic("flaws"),
        Field { help, ..framing::stakes_field(Stakes::USUAL.into_iter().chain(slay)) }
            .defaults(stakes.filter(|stakes| *stakes != Stakes::Harm.pick())),
    ]);
    fields.extend(modifier_fields(state, args, occasion(game)));
    fields.extend(opposition::opposed_resistance_fields(state, args, usual));
    let named = |field: Field| Field { shown: field.shown && args.has(FOE_NAME), ..field };
    fields.extend(FOE.fields(game, foe.as_ref(), args, occasion(game)).into_iter().map(named));
    fields.extend([
        framing::foe_stakes_field().defaults(
            foe_stakes.filter(|stakes| *stakes != args.get(STAKES).unwrap_or_default().answer().pick()),
        ),
        framing::foe_first_field(),
        framing::binary_field(),
    ]);
    fields.extend(framing::terms_fields(game, args, 'x'));
    fields.push(fields::dice());
    fields
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, mut framing, defends) = (&state.game, Framing::of(args), args.flag(FOE_FIRST));
    let flaw = flaws(state, args).into_iter().find(|(flaw, _)| Some(flaw.value) == args.get(FLAW));
    let nameless = flaw.map_or(stance::RESISTANCE.to_owned(), |(flaw, _)| flaw.label);
    let mut own = actor(state, args, occasion(game))?;
    let mut foe = opposition::stance(state, args, &nameless, occasion(game))?;
    if let Some((hero, rival)) = own.side.hero.zip(foe.side.hero) {
        if hero == rival {
            return Err(Refusal::input(format!("{} cannot be on both sides.", game.name(hero))).at(FOE_NAME));
        }
        framing.tie_break = (game.hero(hero)?.hp - game.hero(rival)?.hp).signum();
    }
    let terms = framing.terms();
    if defends {
        own = own.despite(Harm::Dazed);
    } else {
        foe = foe.despite(Harm::Dazed);
        let tasks = [Task::Prize(&framing.goal), Task::Craft(&terms.craft)];
        let retried = tasks.into_iter().any(|task| retries::has_failed(game, &own.side, task));
        own = long::when_free(game, own).object(retried, retries::REFUSAL);
    }
    let deed = match (framing.goal.as_str(), defends) {
        ("", false) => String::new(),
        ("", true) => "defends".to_owned(),
        (goal, false) => format!("tries for “{goal}”"),
        (goal, true) => format!("defends, with “{goal}” at stake"),
    };
    let feeds_back = terms.feeds_back(game, &own.side);
    let attempt =
        Attempt::new(deed, Purpose::Simple(framing), own, foe).object(feeds_back, framing::FEEDBACK);
    match long::group::open(game) {
        Some(group) => group.admit(game, attempt, &terms),
        None => Ok(attempt),
    }
}

fn automatic_fields(state: &State, args: &Args) -> Vec<Field> {
    let mut fields = Vec::from(actor_fields(state, args));
    fields.extend([
        fields::prize(),
        foe_field(state, "Who is overcome, if anyone. Never another hero.").extra('f'),
        framing::aside_field().default("yes").hotkey('x'),
    ]);
    fields.extend(
        modifier_fields(state, args, Occasion::Preliminary).into_iter().filter(|field| field.is(OWN.applies)),
    );
    fields
}

fn plan_automatic(state: &State, args: &Args) -> Ruled<Attempt> {
    let (own, framing) = (actor(state, args, Occasion::Preliminary)?, Framing::of(args));
    let prize = Some(format!("wins “{}”", framing.goal)).filter(|_| !framing.goal.is_empty());
    let foe = args.get(FOE_NAME).map(|foe| format!(" against {foe}")).unwrap_or_default();
    let deed = format!("{}{foe} without a roll", prize.unwrap_or("succeeds".to_owned()));
    let retried = retries::has_failed(&state.game, &own.side, Task::Prize(&framing.goal));
    let is_rival = opposition::rival(&state.game, &args.text(FOE_NAME)).is_some();
    let attempt =
        Attempt::new(deed, Purpose::Automatic(framing), long::when_free(&state.game, own), Stance::default());
    Ok(attempt
        .object(is_rival, "No hero succeeds automatically against another.")
        .object(retried, retries::REFUSAL))
}

pub fn conclude(turn: &mut Turn, framing: &Framing, rolled: &Rolled) -> Ruled {
    let (degree, [own, foe], terms) = (rolled.degree, &rolled.sides, framing.terms());
    let is_rolled = matches!(rolled.purpose, Purpose::Simple(_));
    if is_rolled && long::group::open(&turn.game).is_some() {
        return long::group::tally(turn, framing, rolled);
    }
    if framing.stakes == Stakes::Slay {
        turn.tell(if degree > 0 { "The killing is done" } else { "Reluctance stays the hand" });
    }
    if degree != 0 {
        let loser = if degree < 0 { own } else { foe };
        retries::note(&mut turn.game, loser.hero, loser.ability, Task::Prize(&framing.goal));
    }
    if degree < 0 {
        retries::note(&mut turn.game, own.hero, own.ability, Task::Craft(&terms.craft));
    }
    if is_rolled {
        consequences::after_contest(turn, rolled, framing)?;
    }
    terms.settle(turn, degree, own)?;
    if !terms.aside && turn.game.long.is_none() && foe.hero.is_none() {
        chart(turn, framing, rolled);
    }
    Ok(())
}

/// Puts the contest on the pass/fail chart and, if it was a big one or had a goal, in the evening's recap.
fn chart(turn: &mut Turn, framing: &Framing, rolled: &Rolled) {
    let [own, foe] = &rolled.sides;
    let used = own.hero.zip(own.ability).and_then(|(hero, id)| turn.game.hero(hero).ok()?.ability(id));
    let obstacle = match framing.goal.as_str() {
        "" => used.map_or(own.name.clone(), |ability| ability.title()),
        goal => format!("“{goal}”"),
    };
    cycle::record(turn, &obstacle, rolled.degree);
    // A hero point replaces what the recap was to say of this roll.
    let (lead, bumped) = (format!("{}, {obstacle}: ", own.name), own.points + foe.points > 0);
    turn.table.highlights.pop_if(|last| bumped && last.starts_with(&lead));
    let earlier = turn.table.memory.evening.last().filter(|last| bumped && last.text.starts_with(&lead));
    if let Some(entry) = earlier.map(|last| last.entry) {
        turn.retract(entry);
    }
    if rolled.degree.abs() >= 3 || !framing.goal.is_empty() {
        let weight = if rolled.degree.abs() >= 3 { Weight::Notable } else { Weight::Slight };
        turn.remember(weight, format!("{lead}{}", degree_name(rolled.degree)));
    }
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
