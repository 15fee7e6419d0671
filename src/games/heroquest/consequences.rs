//! States of adversity and lingering benefits. A result offers them, and the Narrator gives or waives them.

use serde::{Deserialize, Serialize};

use super::attempt::{self, Attempt, Purpose, Rolled, rolled};
use super::dice::{Degree, Side, by_degree};
use super::fields::{self, BONUS, FOLLOWERS, RESISTANCE, TEXT, WHO};
use super::hero::{Adversity, Boon, Harm, Sort, Source};
use super::opposition::{self, Usual};
use super::stance::{OWN, Stance};
use super::{Commands, HeroQuest, State, Turn, possessions, simple};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::{Command, no_fields};
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::Ruled;
use crate::engine::spec::Spec;
use crate::engine::text::signed;
use crate::engine::view::Due;

pub const STAKES: Arg<Stakes> = Arg::new("stakes");
const STATE: Arg<Harm> = Arg::new("state");
const ON: Arg<Vec<Id>> = Arg::new("on");
const WON: Arg<Id> = Arg::new("won");
const WHAT: Arg<Id> = Arg::new("what");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("adversity")
}

const HARM: Spec =
    spec("harm", "State of adversity", "Leaves a hero dazed, hurt, impaired, injured, dying or dead.")
        .also("injury wound damage hurt")
        .key('H');
const BENEFIT: Spec =
    spec("benefit", "Lingering benefit", "Gives a bonus that lasts until a related defeat.")
        .topic("benefits")
        .key('G');

pub fn commands() -> Commands {
    let waive = spec("waive", "Waive the consequences", "Drops the harms and benefits that are on offer.");
    let lift = spec("lift", "Lift a state or bonus", "Removes a state of adversity, benefit or augment.");
    let rousing = spec("wherewithal", "Wherewithal", "Rolls for an injured hero to act in one contest.");
    vec![
        Command::new(HARM, harm_fields, inflict).offered(fields::anyone),
        Command::new(BENEFIT, benefit_fields, bestow).offered(fields::anyone),
        Command::new(waive.key('W'), no_fields, waive_all).offered(|state| !state.game.owed.is_empty()),
        Command::new(lift, lift_fields, remove).offered(fields::anyone),
        rolled!(rousing.key('w'), wherewithal_fields, wherewithal).offered(|state| {
            state.game.party().flat_map(|hero| &hero.states).any(|state| state.harm == Harm::Injured)
        }),
    ]
}

/// What the winner means to do to the loser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stakes {
    #[default]
    Harm,
    Disable,
    Knockout,
    Nothing,
    /// A contest of temper, to kill the helpless.
    Slay,
}

impl Choosable for Stakes {}

impl Stakes {
    pub fn eased(self, harm: Harm) -> Option<Harm> {
        match self {
            Self::Disable if harm >= Harm::Injured => Harm::at(harm.level() - 1),
            Self::Knockout if harm <= Harm::Hurt => Some(Harm::Dazed),
            Self::Knockout => Some(Harm::Unconscious),
            Self::Nothing | Self::Slay => None,
            _ => Some(harm),
        }
    }
}

pub fn stakes_field() -> Field {
    let help = "What a defeat does: harm, one step less, a knockout, or nothing. Slay tests the will to kill the helpless.";
    let choices =
        Choice::all([Stakes::Harm, Stakes::Disable, Stakes::Knockout, Stakes::Nothing, Stakes::Slay]);
    Field::one(STAKES, "Stakes", choices, help).extra('h').topic("adversity")
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Owed {
    pub who: Id,
    /// The state that is on offer. If there is none, the offer is a benefit of `bonus`.
    pub harm: Option<Harm>,
    pub bonus: i32,
    pub on: Vec<Id>,
    pub followers: Vec<Id>,
    pub cause: i32,
    pub measure: i32,
}

/// Offers the Narrator a state of adversity to give to a hero. A foe's state is only told in the log.
pub fn suffer(turn: &mut Turn, name: &str, owed: Owed) {
    match owed.harm {
        Some(harm) if owed.who == Id::NONE => turn.tell(format!("{name} is {}", harm.word())),
        Some(_) => turn.game.owed.push(owed),
        None => {}
    }
}

/// Offers a lingering benefit for a victory. None is due if the hero's rating had a `lead` of 6 or more.
pub fn earn(turn: &mut Turn, who: Id, on: Vec<Id>, degree: Degree, lead: i32) {
    let bonus = by_degree(degree, [0, 3, 6, 9]);
    turn.game.owed.retain(|owed| owed.who != who || owed.harm.is_some());
    turn.game.owed.extend((degree > 0 && bonus > 0 && lead < 6).then(|| Owed {
        who,
        bonus,
        on,
        ..Owed::default()
    }));
}

/// A defeat ends each benefit that it counted, or that was won with an ability that it used.
pub fn forfeit(turn: &mut Turn, who: Id, used: &[Id], counted: &[Id]) -> Ruled {
    let hero = turn.game.hero_mut(who)?;
    let ends = |boon: &mut Boon| {
        boon.source == Source::Benefit
            && (counted.contains(&boon.id) || boon.won_with.is_some_and(|id| used.contains(&id)))
    };
    let (lost, name): (Vec<Boon>, String) = (hero.boons.extract_if(.., ends).collect(), hero.name.clone());
    lost.iter().for_each(|boon| turn.tell(format!("{name} loses a benefit of {}", signed(boon.bonus))));
    Ok(())
}

pub fn after_contest(turn: &mut Turn, side: &Side, other: &Side, degree: Degree, stakes: Stakes) -> Ruled {
    let (on, harm) = (Vec::from_iter(side.ability), Harm::at(-degree).and_then(|harm| stakes.eased(harm)));
    match side.hero {
        Some(who) if degree < 0 => {
            forfeit(turn, who, &on, &side.boons)?;
            let by_follower = side
                .ability
                .and_then(|id| turn.game.hero(who).ok()?.ability(id))
                .is_some_and(|ability| ability.is_follower());
            let harm = harm.map(|harm| {
                if by_follower && harm >= Harm::Hurt {
                    Harm::at(harm.level() + 1).unwrap_or(harm)
                } else {
                    harm
                }
            });
            suffer(turn, "", Owed { who, harm, on, cause: other.target, ..Owed::default() });
        }
        Some(who) if stakes != Stakes::Slay => earn(turn, who, on, degree, side.rating - other.rating),
        None if stakes != Stakes::Harm => suffer(turn, &side.name, Owed { harm, ..Owed::default() }),
        _ => {}
    }
    Ok(())
}

/// Augments, wherewithal, a daze and a dose each last for one contest.
pub fn use_up(turn: &mut Turn, side: &Side) -> Ruled {
    let fighting = turn
        .game
        .long
        .as_ref()
        .is_some_and(|long| side.hero.is_some_and(|hero| long.of_hero(hero).is_some()));
    let Some(hero) = side.hero.filter(|_| !fighting).map(|id| turn.game.hero_mut(id)).transpose()? else {
        return Ok(());
    };
    hero.boons.retain(|boon| boon.source == Source::Benefit || !side.boons.contains(&boon.id));
    hero.states.retain(|state| state.harm != Harm::Dazed);
    hero.roused = None;
    let used =
        hero.abilities.iter_mut().find(|ability| Some(ability.id) == side.ability && ability.uses.is_some());
    if let Some(item) = used {
        item.uses = item.uses.map(|uses| uses - 1);
        let (spent, name) = (Vec::from_iter((item.uses <= Some(0)).then_some(item.id)), item.name.clone());
        hero.strike(&spent);
        spent.iter().for_each(|_| turn.tell(format!("{name} is used up")));
    }
    Ok(())
}

pub fn end_scene(turn: &mut Turn) {
    let game = &mut turn.game;
    attempt::close(game);
    game.failed.clear();
    game.owed.retain(|owed| owed.harm > Some(Harm::Hurt));
    game.heroes.iter_mut().for_each(|hero| hero.states.retain(|state| state.harm >= Harm::Hurt));
}

pub fn dues(game: &HeroQuest) -> Vec<Due> {
    let cause = |owed: &Owed| {
        let used = game.hero(owed.who).map(|hero| hero.titles(&owed.on)).unwrap_or_default();
        if used.is_empty() { used } else { format!(" (from {used})") }
    };
    let due = |owed: &Owed| match (owed.harm, game.name(owed.who)) {
        (Some(harm), name) => {
            let follower = game
                .hero(owed.who)
                .ok()
                .and_then(|hero| hero.ability(*owed.on.first()?))
                .filter(|ability| ability.is_follower());
            let name =
                follower.map_or(&name, |ability| if ability.is_lent() { &ability.of } else { &ability.name });
            Due::new(
                format!("{name} may be {}{}", harm.word(), cause(owed)),
                Call::to(HARM).with(WHO, owed.who).with(STATE, harm),
            )
        }
        (None, name) => Due::new(
            format!("{name} may keep a benefit of {}{}", signed(owed.bonus), cause(owed)),
            Call::to(BENEFIT).with(WHO, owed.who),
        ),
    };
    game.owed.iter().map(due).collect()
}

fn owed_place(game: &HeroQuest, args: &Args, harmful: bool) -> Option<usize> {
    let own = |owed: &Owed| Some(owed.who) == args.get(WHO) && owed.harm.is_some() == harmful;
    game.owed
        .iter()
        .position(|owed| own(owed) && owed.harm == args.get(STATE))
        .or(game.owed.iter().position(own))
}

fn harm_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hero) = (&state.game, fields::named(&state.game, args));
    let owed = owed_place(game, args, true).map(|place| &game.owed[place]);
    let present =
        |ids: &[Id]| joined(ids.iter().filter(|id| hero.is_some_and(|hero| hero.ability(**id).is_some())));
    let followers = fields::abilities(hero, |ability| ability.is_follower());
    vec![
        fields::who(game).suggest(game.owed.iter().rfind(|owed| owed.harm.is_some()).map(|owed| owed.who)),
        Field::one(STATE, "State", Choice::all(Harm::ALL), "Hurt is -3, impaired -6, injured a bump down.")
            .subject()
            .defaults(owed.and_then(|owed| owed.harm).map(Harm::word)),
        Field::many(
            ON,
            "Touches",
            fields::abilities(hero, |_| true),
            "The related abilities. With none it touches all, as a bodily wound does.",
        )
        .defaults(owed.map(|owed| present(&owed.on)))
        .gloss(if args.list(ON).is_empty() { "everything" } else { "" })
        .hotkey('o'),
        Field::many(
            FOLLOWERS,
            "Followers",
            followers.clone(),
            "Those who took part, and suffer one level worse.",
        )
        .defaults(owed.map(|owed| present(&owed.followers)))
        .shown(!followers.is_empty())
        .hotkey('f'),
        Field::name(TEXT, "What it is", "A wound, a shame, a debt.").hotkey('t'),
    ]
}

/// Gives a hero a state of adversity. A death that affects only some abilities strikes those off the sheet, and one
/// that affects them all takes the hero out of play.
pub fn afflict(turn: &mut Turn, who: Id, mut state: Adversity) -> Ruled {
    state.id = turn.new_id();
    let hero = turn.game.hero_mut(who)?;
    let (name, touched) = (hero.name.clone(), hero.titles(&state.on));
    let retainers =
        state.on.iter().filter_map(|id| hero.ability(*id)).any(|ability| ability.sort == Sort::Retainer);
    match state.harm {
        Harm::Dead if state.on.is_empty() => {
            hero.gone = true;
            turn.announce(format!("{name} is dead"));
        }
        Harm::Dead => possessions::forfeit(turn, who, &state.on)?,
        harm => {
            let text = if state.text.is_empty() { String::new() } else { format!(": {}", state.text) };
            let scope = if state.on.is_empty() { String::new() } else { format!(" in {touched}") };
            hero.states.push(state);
            turn.tell(format!("{name} is {}{scope}{text}", harm.word()));
            if retainers && harm >= Harm::Injured {
                turn.tell("Retainers so badly used are apt to leave");
            }
        }
    }
    Ok(())
}

fn inflict(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, harm) = (args.need(WHO)?, args.need(STATE)?);
    let owed =
        owed_place(&turn.game, args, true).map(|place| turn.game.owed.remove(place)).unwrap_or_default();
    let state = Adversity {
        harm,
        on: args.list(ON),
        text: args.text(TEXT),
        cause: owed.cause,
        measure: owed.measure,
        ..Adversity::default()
    };
    attempt::close(&mut turn.game);
    afflict(turn, who, state.clone())?;
    match (Harm::at(harm.level() + 1), args.list(FOLLOWERS)) {
        (Some(harm), on) if !on.is_empty() => afflict(turn, who, Adversity { harm, on, ..state }),
        _ => Ok(()),
    }
}

fn benefit_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hero) = (&state.game, fields::named(&state.game, args));
    let owed = owed_place(game, args, false).map(|place| &game.owed[place]);
    let victory = game.last.as_ref().filter(|last| last.degree > 0);
    let own = victory.filter(|last| hero.is_some_and(|hero| last.sides[0].hero == Some(hero.id)));
    let used = owed.map(|owed| owed.on.clone()).or(own.map(|last| Vec::from_iter(last.sides[0].ability)));
    let used: Vec<Id> = used
        .into_iter()
        .flatten()
        .filter(|id| hero.is_some_and(|hero| hero.ability(*id).is_some()))
        .collect();
    let earned = owed.map(|owed| owed.bonus).or(own.map(|last| by_degree(last.degree, [3, 3, 6, 9])));
    let too_easy = owed.is_none() && own.is_some_and(|last| last.sides[0].rating - last.sides[1].rating >= 6);
    let winner = game.owed.iter().rfind(|owed| owed.harm.is_none()).map(|owed| owed.who);
    vec![
        fields::who(game).suggest(
            winner
                .or(victory.and_then(|last| last.sides[0].hero))
                .filter(|id| game.party().any(|hero| hero.id == *id)),
        ),
        fields::number(BONUS, "Bonus", 1, "+3 for a minor victory, +6 for a major, +9 for a complete.")
            .stride(3)
            .default(earned.unwrap_or(3))
            .gloss(if too_easy { "none is due: the rating led by 6 or more" } else { "" })
            .hotkey('b'),
        Field::many(
            ON,
            "Helps",
            fields::abilities(hero, |_| true),
            "It counts unasked with these, and is offered with any other.",
        )
        .default(joined(&used))
        .hotkey('o'),
        Field::one(
            WON,
            "Won with",
            fields::abilities(hero, |_| true),
            "A defeat with this ability ends it too.",
        )
        .defaults(used.first())
        .hotkey('w'),
        Field::name(TEXT, "When", "The situation that it helps in.").hotkey('t'),
    ]
}

fn bestow(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, bonus, on) = (args.need(WHO)?, args.need(BONUS)?, args.list(ON));
    if let Some(place) = owed_place(&turn.game, args, false) {
        turn.game.owed.remove(place);
    }
    let won_with = args.get(WON).or(on.first().copied());
    let boon =
        Boon { id: turn.new_id(), source: Source::Benefit, bonus, on, won_with, text: args.text(TEXT) };
    attempt::close(&mut turn.game);
    let hero = turn.game.hero_mut(who)?;
    let news = format!("{} gains a lingering benefit: {}", hero.name, super::sheet::boon(hero, &boon));
    hero.boons.push(boon);
    turn.tell(news);
    Ok(())
}

fn waive_all(turn: &mut Turn, _: &Args) -> Ruled {
    turn.game.owed.clear();
    Ok(())
}

fn liftable(game: &HeroQuest, args: &Args) -> Vec<Choice<Id>> {
    let Some(hero) = fields::named(game, args) else { return Vec::new() };
    let states = hero.states.iter().map(|state| Choice::new(state.id, super::sheet::adversity(hero, state)));
    states.chain(hero.boons.iter().map(|boon| Choice::new(boon.id, super::sheet::boon(hero, boon)))).collect()
}

fn lift_fields(state: &State, args: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        Field::one(WHAT, "What", liftable(&state.game, args), "The state, benefit or augment.").subject(),
    ]
}

fn remove(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, id) = (args.need(WHO)?, args.need(WHAT)?);
    let label =
        liftable(&turn.game, args).into_iter().find(|choice| choice.value == id).map(|choice| choice.label);
    let hero = turn.game.hero_mut(who)?;
    hero.states.retain(|state| state.id != id);
    hero.boons.retain(|boon| boon.id != id);
    turn.tell(format!("Lifted from {}: {}", turn.game.name(who), label.unwrap_or_default()));
    Ok(())
}

fn wherewithal_fields(state: &State, args: &Args) -> Vec<Field> {
    let injured = state.game.party().find(|hero| hero.states.iter().any(|state| state.harm == Harm::Injured));
    let [who, ability] = simple::actor_fields(state, args);
    let mut fields = vec![who.suggest(injured.map(|hero| hero.id)), ability];
    fields.extend(opposition::resistance_fields(state, args, Some(Usual::STANDARD)));
    fields.extend(OWN.modifier_fields(&state.game, fields::named(&state.game, args), args));
    fields.push(fields::dice());
    fields
}

/// A contest of wherewithal does not suffer the injury's own bump down.
fn wherewithal(state: &State, args: &Args) -> Ruled<Attempt> {
    let mut own = simple::actor(&state.game, args)?.1;
    own.objections.retain(|reason| !reason.contains("wherewithal"));
    own.side.injured = false;
    Ok(Attempt::new(
        "struggles to act",
        Purpose::Wherewithal,
        own,
        Stance::bare("Resistance", args.need(RESISTANCE)?),
    ))
}

pub fn rouse(turn: &mut Turn, rolled: &Rolled) -> Ruled {
    turn.game.hero_mut(rolled.sides[0].hero.unwrap_or_default())?.roused =
        Some(rolled.degree).filter(|degree| *degree > 0);
    turn.tell(format!(
        "{} {}",
        rolled.sides[0].name,
        if rolled.degree > 0 { "can act in one contest" } else { "cannot act" }
    ));
    Ok(())
}
