//! Recovery: by an ability, by rest, and at the end of a session.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Purpose, Rolled, rolled};
use super::dice::{by_degree, share};
use super::fields::{self, HEROES, RESISTANCE};
use super::hero::{Adversity, Harm};
use super::opposition::{self, Usual};
use super::options::Healing;
use super::stance::{OWN, Stance};
use super::{Commands, HeroQuest, State, Turn, consequences, sheet, simple};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable, Pick};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::count;

/// The id of a hero's state, or the word for a supporting character's harm.
const PATIENT: Arg<Pick> = Arg::new("patient");
const EXTRAORDINARY: Arg<bool> = Arg::new("extraordinary");
const DAYS: Arg<i32> = Arg::new("days");

const HEALABLE: [Harm; 4] = [Harm::Hurt, Harm::Impaired, Harm::Injured, Harm::Dying];

pub fn commands() -> Commands {
    let heal =
        Spec::new("heal", "Heal", "Rolls to remove levels of one state of adversity.").topic("healing");
    let rest = Spec::new("rest", "Rest", "Lets days pass: a hurt mends in one, an impairment in seven.")
        .topic("healing");
    vec![
        rolled!(heal.key('h'), heal_fields, plan).offered(fields::anyone),
        Command::new(rest.key('R'), rest_fields, take_rest).offered(fields::anyone),
    ]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patient {
    /// The ids of the hero and of their state. A supporting character has neither.
    state: Option<(Id, Id)>,
    harm: Harm,
    /// The most levels of harm that this healing can remove.
    most: i32,
}

fn states(game: &HeroQuest) -> impl Iterator<Item = (&super::Hero, &Adversity)> {
    game.party()
        .flat_map(|hero| hero.states.iter().map(move |state| (hero, state)))
        .filter(|(_, state)| state.harm >= Harm::Hurt)
}

/// The state of adversity that is to be healed.
struct Case {
    /// The hero who has it. A supporting character has no id.
    who: Option<Id>,
    adversity: Adversity,
}

fn chosen(game: &HeroQuest, args: &Args) -> Option<Case> {
    match args.get(PATIENT)? {
        Pick::Id(id) => {
            let (hero, state) = states(game).find(|(_, state)| state.id == id)?;
            Some(Case { who: Some(hero.id), adversity: state.clone() })
        }
        Pick::Word(word) => {
            let harm = HEALABLE.into_iter().find(|harm| harm.word() == word)?;
            Some(Case { who: None, adversity: Adversity { harm, ..Adversity::default() } })
        }
    }
}

fn resistance(game: &HeroQuest, state: &Adversity) -> i32 {
    let usual = by_degree(state.harm.level(), [14, 17, 25, 40]);
    match game.options.healing {
        Healing::High => usual.max(share(state.cause, state.harm.level(), 4)),
        Healing::Long if state.measure > 0 => state.measure.max(14),
        _ => usual,
    }
}

fn heal_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let own = states(game).map(|(hero, state)| {
        Choice::new(state.id.pick(), format!("{}: {}", hero.name, sheet::adversity(hero, state)))
    });
    let others = HEALABLE.map(|harm| Choice::new(harm.pick(), format!("another: {}", harm.word())));
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.push(
        Field::one(
            PATIENT,
            "Patient",
            own.chain(others).collect(),
            "A hero's state, or how badly off a supporting character is.",
        )
        .subject(),
    );
    fields.extend(opposition::resistance_fields(
        state,
        args,
        chosen(game, args)
            .map(|case| Usual { rating: resistance(game, &case.adversity), why: "by the state" }),
    ));
    fields.push(
        Field::flag(
            EXTRAORDINARY,
            "Extraordinary",
            "Magic or the like, which may remove more than one level.",
        )
        .shown(game.options.mundane_limit)
        .hotkey('e'),
    );
    fields.extend(OWN.modifier_fields(game, fields::named(game, args), args));
    fields.push(fields::dice());
    fields
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, own) = (&state.game, simple::actor(&state.game, args)?.1);
    let Case { who, adversity } =
        chosen(game, args).ok_or_else(|| Refusal::input("Name the patient.").at(PATIENT))?;
    let most = if game.options.mundane_limit && !args.flag(EXTRAORDINARY) { 1 } else { 4 };
    let patient = Patient { state: who.map(|who| (who, adversity.id)), harm: adversity.harm, most };
    let foe = Stance::bare(&crate::engine::text::capital(adversity.harm.word()), args.need(RESISTANCE)?);
    let fighting = game.long.as_ref().zip(who).is_some_and(|(long, who)| long.of_hero(who).is_some());
    Ok(Attempt::new(
        format!("tries to heal {}", who.map_or("a patient".to_owned(), |who| game.name(who))),
        Purpose::Healing(patient),
        own,
        foe,
    )
    .object(adversity.doomed, "The dying get one rescue, and it has failed.")
    .object(fighting, "During a long contest, healing lends advantage points or assists."))
}

pub fn conclude(turn: &mut Turn, patient: &Patient, rolled: &Rolled) -> Ruled {
    let change = if rolled.degree > 0 {
        -rolled.degree.min(patient.most)
    } else {
        by_degree(rolled.degree, [0, 0, 1, 2])
    };
    let (harm, doomed) =
        (Harm::at(patient.harm.level() + change), patient.harm == Harm::Dying && rolled.degree < 0);
    let mut name = "The patient".to_owned();
    if let Some((who, id)) = patient.state {
        let hero = turn.game.hero_mut(who)?;
        name = hero.name.clone();
        if let Some(place) = hero.states.iter().position(|state| state.id == id) {
            match harm {
                Some(Harm::Dead) => {
                    let state = hero.states.remove(place);
                    return consequences::afflict(turn, who, Adversity { harm: Harm::Dead, ..state });
                }
                Some(harm) => (hero.states[place].harm, hero.states[place].doomed) = (harm, doomed),
                None => _ = hero.states.remove(place),
            }
        }
    }
    turn.tell(match harm {
        None => format!("{name} is healed of it"),
        Some(Harm::Dying) if doomed => format!("The rescue fails, and {name} will die"),
        Some(harm) => format!("{name} is {} {}", if change == 0 { "still" } else { "now" }, harm.word()),
    });
    Ok(())
}

fn rest_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::number(
            DAYS,
            "Days",
            1,
            "One for each hurt, seven for each impairment. The series sets injuries.",
        )
        .subject()
        .default(1),
        Field::many(HEROES, "Who", state.game.cast(), "Those who rest.")
            .default(joined(state.game.party().map(|hero| hero.id)))
            .hotkey('w'),
    ]
}

fn take_rest(turn: &mut Turn, args: &Args) -> Ruled {
    let (days, injury) = (args.need(DAYS)?, turn.game.options.injury_days);
    turn.tell(format!("{} of rest", count(days, "day", "days")));
    for who in args.list(HEROES) {
        let hero = turn.game.hero_mut(who)?;
        let mut left = [days, days, days, days / 7, days / injury.max(1), 0, 0];
        let mends = |state: &mut Adversity| {
            left[state.harm as usize] -= 1;
            left[state.harm as usize] >= 0
        };
        let (mended, name): (Vec<Adversity>, String) =
            (hero.states.extract_if(.., mends).collect(), hero.name.clone());
        mended
            .iter()
            .for_each(|state| turn.tell(format!("{name} recovers from being {}", state.harm.word())));
    }
    Ok(())
}

pub fn end_session(turn: &mut Turn) {
    turn.game.owed.retain(|owed| owed.harm > Some(Harm::Hurt));
    let mended: usize = turn
        .game
        .heroes
        .iter_mut()
        .map(|hero| hero.states.extract_if(.., |state| state.harm <= Harm::Hurt).count())
        .sum();
    if mended > 0 {
        turn.tell("Every hurt is gone");
    }
}
