//! Gaining hero points, and spending them on abilities.

use serde::{Deserialize, Serialize};

use super::creation::{TypedAbility, endow, file, read_ability};
use super::fields::{self, ABILITY, HEROES, POINTS, WHO, points};
use super::hero::{Ability, Hero, STARTING, Sort, Source};
use super::{Commands, HeroQuest, State, Turn, attempt, budget, character, genre, tiers};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{count, listed, same_name};
use crate::engine::view::Due;

const OCCASION: Arg<Occasion> = Arg::new("for");
const BEST: Arg<Id> = Arg::new("best");
const KEEP: Arg<bool> = Arg::new("keep");
pub const BY: Arg<i32> = Arg::new("by");
const DIRECTED: Arg<bool> = Arg::new("directed");
pub const LEARNED: Arg<String> = Arg::new("ability");
pub const ABILITIES: Arg<Vec<Id>> = Arg::new("abilities");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("advancement")
}

const AWARD: Spec = spec(
    "award",
    "Award hero points",
    "Gives 3 each for a session, or for a story arc, which also ends benefits.",
)
.also("experience xp")
.key('p');
pub const CATCH_UP: Spec =
    spec("catch-up", "Catch-up", "After a new mastery, raises the five lowest abilities by 3.");
pub const IMPROVE: Spec =
    spec("improve", "Improve an ability", "Raises an ability for hero points, or as the Narrator's reward.");
pub const LEARN: Spec =
    spec("learn", "New ability", "Buys an ability at 13, or cements a find or a friendship.");

pub fn commands() -> Commands {
    let all = vec![
        Command::new(AWARD, award_fields, award),
        Command::new(IMPROVE.key('T'), improve_fields, improve),
        Command::new(LEARN, learn_fields, learn),
        Command::new(CATCH_UP, catch_up_fields, catch_up),
    ];
    all.into_iter().map(|command| command.offered(fields::anyone)).collect()
}

/// What hero points are awarded for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Occasion {
    Session,
    Arc,
}

impl Choosable for Occasion {}

fn award_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, arc) = (&state.game, args.get(OCCASION) == Some(Occasion::Arc));
    let present = game
        .party()
        .filter(|hero| state.table.is_present(hero.id) && (arc || !game.missed.contains(&hero.id)))
        .map(|hero| hero.id);
    vec![
        Field::one(
            OCCASION,
            "For",
            Choice::all([Occasion::Session, Occasion::Arc]),
            "The end of a session, or the climax of a story of several.",
        )
        .subject()
        .default(Occasion::Session.pick()),
        Field::many(HEROES, "Who", game.cast(), "By default, those who came.")
            .default(joined(present))
            .hotkey('w'),
        fields::number(POINTS, "Points", 1, "For each of them.").default(3).hotkey('p'),
        Field::one(BEST, "Best play", game.cast(), "Gains one more, if the table agrees.")
            .shown(game.options.best_player)
            .hotkey('b'),
        Field::flag(KEEP, "Benefits stay", "Lingering benefits outlast this story.")
            .only_if(arc, "only the end of a story ends benefits.")
            .hotkey('k'),
    ]
}

/// A session's points are given once. They are for the last evening if that went unpaid, and otherwise for this one.
/// A table that opens no evenings keeps its own count.
fn note_session(turn: &mut Turn, who: &[Id]) -> Ruled {
    let session = if is_unpaid(turn) { last_closed(turn) } else { turn.table.evenings };
    if std::mem::replace(&mut turn.game.rewarded, session) != session || session == 0 {
        turn.game.paid.clear();
    }
    let again =
        listed(who.iter().filter(|id| turn.game.paid.contains(id)).map(|id| turn.game.name(*id)), "and");
    turn.forbid(!again.is_empty(), format!("This session's hero points have been given to {again}."))?;
    let new: Vec<Id> = who.iter().copied().filter(|id| !turn.game.paid.contains(id)).collect();
    turn.game.paid.extend(new);
    Ok(())
}

fn last_closed(state: &State) -> i32 {
    state.table.evenings - i32::from(state.table.evening.is_some())
}

fn is_unpaid(state: &State) -> bool {
    state.game.rewarded < last_closed(state)
}

fn award(turn: &mut Turn, args: &Args) -> Ruled {
    let (each, arc, who) = (args.need(POINTS)?, args.get(OCCASION) == Some(Occasion::Arc), args.list(HEROES));
    let names = listed(who.iter().map(|id| turn.game.name(*id)), "and");
    turn.tell(format!(
        "For the {}, {} each to {}",
        if arc { "story" } else { "session" },
        points(each),
        if who.is_empty() { "nobody" } else { &names }
    ));
    if !arc {
        note_session(turn, &who)?;
    }
    who.into_iter().try_for_each(|id| turn.game.hero_mut(id).map(|hero| hero.hp += each))?;
    if let Some(best) = args.get(BEST) {
        turn.forbid(!turn.game.options.best_player, "This series gives no award for the best play.")?;
        turn.game.hero_mut(best)?.hp += 1;
        turn.tell(format!("{} gains one more for the best play", turn.game.name(best)));
    }
    if arc && !args.flag(KEEP) {
        turn.game.sheets_mut().for_each(|hero| hero.boons.retain(|boon| boon.source != Source::Benefit));
        turn.tell("Lingering benefits end with the story");
    }
    Ok(())
}

fn unit(game: &HeroQuest, name: &str) -> i32 {
    game.options.cost * genre::framework(game, name).and_then(|framework| framework.cost).map_or(1, i32::from)
}

/// One point in a session costs 1, two 3, three 6 and four 10, however they are bought.
fn price(game: &HeroQuest, ability: &Ability, by: i32) -> i32 {
    let total = |raised: i32| raised * (raised + 1) / 2;
    (total(ability.raised + by) - total(ability.raised)).saturating_mul(unit(game, &ability.name))
}

fn pay(turn: &mut Turn, hero: &mut Hero, price: i32) -> Ruled {
    turn.forbid(
        price > hero.hp,
        format!("That costs {}, and {} has {}.", points(price), hero.name, hero.hp),
    )?;
    hero.hp = (hero.hp - price).max(0);
    // Somebody else's roll stays open, since their player may be about to bump it.
    if turn.game.last.iter().flat_map(|last| &last.sides).any(|side| side.hero == Some(hero.id)) {
        attempt::close(&mut turn.game);
    }
    Ok(())
}

fn directed() -> Field {
    Field::flag(DIRECTED, "Directed", "The Narrator's reward, which is free.").hotkey('d')
}

fn improve_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hero) = (&state.game, fields::named(&state.game, args));
    let cost = args.get(ABILITY).and_then(|id| hero?.ability(id)).zip(hero).filter(|_| !args.flag(DIRECTED));
    let cost = cost.map(|(ability, hero)| {
        format!("costs {} of {}", price(game, ability, args.get(BY).unwrap_or(1)), hero.hp)
    });
    vec![
        fields::who(game),
        Field::one(ABILITY, "Ability", fields::abilities(hero, |_| true), "A sidekick's too.").subject(),
        Field::number(BY, "By", 1..=20, "Up to 4 a session, for 1, 3, 6 or 10 hero points.")
            .default(1)
            .gloss(cost.unwrap_or_default())
            .hotkey('b'),
        directed(),
    ]
}

/// What the rules have against raising this ability, apart from its price.
fn objections(game: &HeroQuest, hero: &Hero, old: &Ability, by: i32, free: bool) -> Vec<String> {
    let (options, new) = (&game.options, Ability { rating: old.rating + by, ..old.clone() });
    let ordinary = genre::framework(game, &old.name).is_none() && options.ordinary_cap > 0;
    let reasons = [
        (free && by > 3).then(|| "A directed improvement is 1 to 3 points.".to_owned()),
        (!free && old.raised + by > 4).then(|| "An ability rises by at most 4 in a session.".to_owned()),
        (old.sort == Sort::Vehicle || old.uses.is_some())
            .then(|| "Vehicles and consumables do not improve.".to_owned()),
        old.is_found().then(|| format!("{} must first be bought as an ability, with learn.", old.name)),
        (!free && options.raised_together && old.sort == Sort::Keyword && !old.of.is_empty())
            .then(|| format!("It rises with its keyword, {}.", old.of)),
        (ordinary && new.rating > options.ordinary_cap)
            .then(|| format!("Ordinary abilities stop at {}.", tiers::write(options.ordinary_cap))),
        budget::power_fault(game, hero, &new),
    ];
    reasons.into_iter().flatten().collect()
}

/// The abilities that the hero can now pay to raise.
pub fn improvable(game: &HeroQuest, hero: &Hero) -> Vec<Id> {
    let can_rise = |ability: &&Ability| {
        price(game, ability, 1) <= hero.hp && objections(game, hero, ability, 1, false).is_empty()
    };
    hero.abilities.iter().filter(can_rise).map(|ability| ability.id).collect()
}

fn improve(turn: &mut Turn, args: &Args) -> Ruled {
    let (mut hero, by, free) =
        (turn.game.hero(args.need(WHO)?)?.clone(), args.need(BY)?, args.flag(DIRECTED));
    let (old, options) = (hero.ability_mut(args.need(ABILITY)?)?.clone(), turn.game.options.clone());
    let (price, new) = (
        if free { 0 } else { price(&turn.game, &old, by) },
        Ability { rating: old.rating + by, ..old.clone() },
    );
    let how = if free { "is rewarded with".to_owned() } else { format!("spends {} on", points(price)) };
    turn.tell(format!("{} {how} {}", hero.name, new.label()));
    objections(&turn.game, &hero, &old, by, free)
        .into_iter()
        .try_for_each(|reason| turn.forbid(true, reason))?;
    pay(turn, &mut hero, price)?;
    let rises = |ability: &&mut Ability| {
        ability.id == old.id || (options.raised_together && !ability.is_lent() && ability.of == old.name)
    };
    hero.abilities.iter_mut().filter(rises).for_each(|ability| {
        (ability.rating, ability.raised) = (ability.rating + by, ability.raised + if free { 0 } else { by })
    });
    if !old.is_lent() && tiers::masteries(new.rating) > tiers::masteries(old.rating) {
        hero.catch_ups += 1;
        turn.tell("The new mastery brings a catch-up");
    }
    file(turn, hero)
}

fn learn_fields(state: &State, _: &Args) -> Vec<Field> {
    let help = "Its name, which may start with ally:, contact:, gear: and so on. A found item's name makes it the hero's.";
    let learners = character::rollers(&state.game);
    let learners =
        learners.into_iter().filter(|one| state.game.character(one.value).is_ok_and(|one| one.is_singular()));
    let who =
        Field::one(WHO, "Who", learners.collect(), "A hero, or a sidekick for whom the hero pays.").subject();
    vec![who, Field::name(LEARNED, "Ability", help).subject(), directed()]
}

fn learn(turn: &mut Turn, args: &Args) -> Ruled {
    let who = turn.game.character(args.need(WHO)?)?;
    let (mut hero, learner, whole) = (who.sheet.clone().into_owned(), who.name().to_owned(), who.whole());
    let TypedAbility { ability, rating } = read_ability(&args.text(LEARNED))?;
    if rating.is_some_and(|rating| rating != STARTING) {
        return Err(Refusal::input("A new ability starts at 13. Improve it afterwards.").at(LEARNED));
    }
    let (price, name) =
        (if args.flag(DIRECTED) { 0 } else { unit(&turn.game, &ability.name) }, ability.name.clone());
    turn.tell(format!(
        "{learner} gains {}{}",
        ability.label(),
        if price > 0 { format!(", for {}", points(price)) } else { String::new() }
    ));
    let known = budget::faults(&turn.game, &hero);
    let old = hero.abilities.iter().find(|old| {
        same_name(&old.name, &name)
            && (whole.contains(&old.id) || (whole.is_empty() && !old.is_lent() && old.uses.is_none()))
    });
    match old.map(|old| (old.id, old.rating)) {
        Some((id, rating)) if rating < STARTING => hero.ability_mut(id)?.rating = STARTING,
        Some(_) => return Err(Refusal::input(format!("{learner} has {name} already.")).at(LEARNED)),
        None if whole.is_empty() => endow(&turn.game, &mut hero, ability),
        None => {
            // A sidekick's bodily states list all of its abilities, and so must take in the new one.
            let id = turn.new_id();
            let bodily =
                hero.states.iter_mut().filter(|state| whole.iter().all(|own| state.on.contains(own)));
            bodily.for_each(|state| state.on.push(id));
            let note = ability.sort.tag().to_owned();
            hero.abilities.push(Ability { id, of: learner, sort: Sort::Sidekick, note, ..ability });
        }
    }
    budget::faults(&turn.game, &hero)
        .into_iter()
        .filter(|fault| !known.contains(fault))
        .try_for_each(|fault| turn.forbid(true, fault))?;
    pay(turn, &mut hero, price)?;
    file(turn, hero)
}

/// The abilities that a catch-up can raise, lowest first. Those that rise with a keyword are not among them.
fn lowest<'a>(game: &HeroQuest, hero: &'a Hero) -> Vec<&'a Ability> {
    let mut all: Vec<&Ability> = hero
        .own()
        .filter(|ability| !ability.is_found() && (ability.of.is_empty() || !game.options.raised_together))
        .collect();
    all.sort_by_key(|ability| ability.rating);
    all
}

fn catch_up_fields(state: &State, args: &Args) -> Vec<Field> {
    let hero = fields::named(&state.game, args);
    let all = hero.map_or_else(Vec::new, |hero| lowest(&state.game, hero));
    let choices = fields::abilities(hero, |ability| all.iter().any(|one| one.id == ability.id));
    let five =
        Field::many(ABILITIES, "Abilities", choices, "The five lowest. The player chooses among ties.")
            .default(joined(all.iter().take(5).map(|one| one.id)));
    vec![fields::who(&state.game), five]
}

fn catch_up(turn: &mut Turn, args: &Args) -> Ruled {
    let (mut hero, chosen, together) =
        (turn.game.hero(args.need(WHO)?)?.clone(), args.list(ABILITIES), turn.game.options.raised_together);
    let all = lowest(&turn.game, &hero);
    let (picked, least): (Vec<&&Ability>, Vec<i32>) = (
        all.iter().filter(|one| chosen.contains(&one.id)).collect(),
        all.iter().take(5).map(|one| one.rating).collect(),
    );
    let names: Vec<String> = picked.iter().map(|one| one.name.clone()).collect();
    turn.tell(format!(
        "{} catches up: +3 to {}",
        hero.name,
        if names.is_empty() { "nothing".to_owned() } else { listed(&names, "and") }
    ));
    turn.forbid(hero.catch_ups == 0, "A catch-up follows a new mastery.")?;
    turn.forbid(
        !picked.iter().map(|one| one.rating).eq(least.iter().copied()),
        format!("It raises the {}.", count(least.len(), "lowest ability", "lowest abilities")),
    )?;
    hero.catch_ups = (hero.catch_ups - 1).max(0);
    let rises = |ability: &&mut Ability| {
        chosen.contains(&ability.id) || (together && !ability.is_lent() && names.contains(&ability.of))
    };
    hero.abilities.iter_mut().filter(rises).for_each(|ability| ability.rating += 3);
    file(turn, hero)
}

pub fn dues(state: &State) -> Vec<Due> {
    let unpaid = is_unpaid(state);
    let owed = state.game.party().filter(|hero| hero.catch_ups > 0);
    let owed = owed
        .map(|hero| Due::new(format!("{} has a catch-up", hero.name), Call::to(CATCH_UP).with(WHO, hero.id)));
    unpaid.then(|| Due::new("Hero points for the session", Call::to(AWARD))).into_iter().chain(owed).collect()
}
