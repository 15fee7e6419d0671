//! Healing a state of adversity with an ability.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Purpose, Rolled, rolled};
use super::dice::{by_degree, share};
use super::fields;
use super::hero::{Adversity, Harm, Hero};
use super::modifiers::Occasion;
use super::opposition::{self, Usual};
use super::options::Healing;
use super::retries::{self, Task};
use super::{Commands, HeroQuest, State, Turn, harm, long, rest, sheet, simple};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable, Pick};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;

/// The id of a character's state, or the word for a stranger's harm.
const PATIENT: Arg<Pick> = Arg::new("patient");
const EXTRAORDINARY: Arg<bool> = Arg::new("extraordinary");

const HEALABLE: [Harm; 4] = [Harm::Hurt, Harm::Impaired, Harm::Injured, Harm::Dying];

pub const HEAL: Spec =
    Spec::new("heal", "Heal", "Rolls to remove levels of one state of adversity.").topic("healing");

pub fn commands() -> Commands {
    vec![rolled!(HEAL.key('h'), heal_fields, plan).offered(fields::anyone)]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patient {
    /// The ids of the sheet and of the state on it. A stranger has neither.
    state: Option<(Id, Id)>,
    harm: Harm,
    /// The most levels of harm that this healing can remove.
    most: i32,
}

/// The states of everyone whom the players know.
fn states(state: &State) -> impl Iterator<Item = (&Hero, &Adversity)> {
    let known = state.game.supporting.iter().filter(|one| one.is_known(state)).map(|one| &one.sheet);
    let all = state
        .game
        .party()
        .chain(known)
        .flat_map(|sheet| sheet.states.iter().map(move |state| (sheet, state)));
    all.filter(|(_, state)| HEALABLE.contains(&state.harm))
}

/// The state that is to be healed, and the sheet that it is on.
fn chosen<'a>(state: &'a State, args: &Args) -> Option<(Option<&'a Hero>, Adversity)> {
    match args.get(PATIENT)? {
        Pick::Id(id) => {
            states(state).find(|(_, state)| state.id == id).map(|(sheet, state)| (Some(sheet), state.clone()))
        }
        Pick::Word(word) => {
            let harm = HEALABLE.into_iter().find(|harm| harm.word() == word)?;
            Some((None, Adversity { harm, ..Adversity::default() }))
        }
    }
}

fn resistance(game: &HeroQuest, state: &Adversity) -> i32 {
    let usual = by_degree(state.harm.level(), [14, 17, 25, 40]);
    match game.options.healing {
        Healing::High => usual.max(share(state.cause, state.harm.level(), 4)),
        Healing::Long if state.measure > 0 => state.measure.max(14),
        Healing::Long if state.measure < 0 => -state.measure,
        Healing::Long | Healing::Standard => usual,
    }
}

fn heal_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let own = states(state).map(|(sheet, state)| {
        Choice::new(
            state.id.pick(),
            format!("{}: {}", sheet.bearer(&state.on).name(), sheet::adversity(sheet, state)),
        )
    });
    let others = HEALABLE.map(|harm| Choice::new(harm.pick(), format!("another: {}", harm.word())));
    let help = "A character's state, or how badly off a stranger is.";
    let usual = chosen(state, args).map(|(_, state)| Usual::of(resistance(game, &state), "by the state"));
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.push(Field::one(PATIENT, "Patient", own.chain(others).collect(), help).subject());
    fields.extend(simple::modifier_fields(state, args, Occasion::Alone));
    fields.extend(opposition::resistance_fields(state, args, usual));
    fields.push(
        Field::flag(
            EXTRAORDINARY,
            "Extraordinary",
            "Magic or the like, which may remove more than one level.",
        )
        .shown(game.options.mundane_limit)
        .hotkey('e'),
    );
    fields.push(fields::dice());
    fields
}

fn plan(state: &State, args: &Args) -> Ruled<Attempt> {
    let (game, mut own) =
        (&state.game, long::when_free(&state.game, simple::actor(state, args, Occasion::Alone)?));
    let (sheet, adversity) =
        chosen(state, args).ok_or_else(|| Refusal::input("Name the patient.").at(PATIENT))?;
    let who = sheet.map(|sheet| sheet.bearer(&adversity.on));
    let is_self = who.as_ref().is_some_and(|who| Some(who.id()) == own.side.actor());
    if is_self && adversity.harm == Harm::Dying {
        // The one rescue may be the victim's own constitution, as against a venom.
        own = own.despite(Harm::Dying).despite(Harm::Injured).despite(Harm::Unconscious);
    }
    let extraordinary = args.flag(EXTRAORDINARY);
    let most = if game.options.mundane_limit && !extraordinary { 1 } else { 4 };
    let patient = Patient { state: sheet.map(|sheet| (sheet.id, adversity.id)), harm: adversity.harm, most };
    let deed = format!(
        "tries to {}{}",
        if is_self {
            "recover".to_owned()
        } else {
            format!("heal {}", who.as_ref().map_or("a patient", |who| who.name()))
        },
        if extraordinary { " by extraordinary means" } else { "" }
    );
    let is_fighting = who.is_some_and(|who| long::is_fighting(game, who.id()));
    let retried = sheet.is_some() && retries::has_failed(game, &own.side, Task::Healing(adversity.id));
    Ok(Attempt::new(deed, Purpose::Healing(patient), own, opposition::resistance(game, args)?)
        .object(adversity.doomed, "The dying get one rescue, and it has failed.")
        .object(retried, retries::REFUSAL)
        .object(is_fighting, "During a long contest, healing lends advantage points or assists."))
}

pub fn conclude(turn: &mut Turn, patient: &Patient, rolled: &Rolled) -> Ruled {
    let (degree, healer) = (rolled.degree, &rolled.sides[0]);
    let change = if degree > 0 { -degree.min(patient.most) } else { by_degree(degree, [0, 0, 1, 2]) };
    let (harm, doomed) = (Harm::at(patient.harm.level() + change), patient.harm == Harm::Dying && degree < 0);
    let mut name = "the patient".to_owned();
    if let Some((who, id)) = patient.state {
        if degree < 0 {
            retries::note(&mut turn.game, healer.sheet(), healer.ability, Task::Healing(id));
        }
        let sheet = turn.game.sheet_mut(who)?;
        let place = sheet.states.iter().position(|state| state.id == id);
        let place = place.ok_or_else(|| Refusal::input("That state is no longer on the sheet."))?;
        name = sheet.bearer(&sheet.states[place].on).name().to_owned();
        match harm {
            Some(Harm::Dead) => {
                let state = Adversity { harm: Harm::Dead, doomed: false, ..sheet.states.remove(place) };
                return harm::afflict(turn, who, state);
            }
            Some(harm) => {
                let state = &mut sheet.states[place];
                let rested = if change == 0 { state.rested } else { 0 };
                *state = Adversity { harm, doomed, rested, ..state.clone() };
            }
            None => _ = sheet.states.remove(place),
        }
        turn.game.owed.retain(|owed| owed.doom != Some(id));
        rest::offer_deaths(&mut turn.game, who, |state| state.id == id && state.doomed);
    }
    turn.tell(match harm {
        None => format!("That heals {name}"),
        Some(Harm::Dying) if doomed => format!("The rescue fails, and {name} will die"),
        Some(harm) => {
            format!("That leaves {name} {}{}", if change == 0 { "still " } else { "" }, harm.word())
        }
    });
    Ok(())
}
