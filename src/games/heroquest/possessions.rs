//! Sidekicks and vehicles, and losing them or any other ability.

use super::creation::{TypedAbility, file, read_ability};
use super::fields::{self, NAME, NEW_ABILITIES, NEW_FLAWS, WHO};
use super::genre::{self, Body};
use super::hero::{Ability, Flaw, Hero, STARTING, Sort};
use super::{Commands, HeroQuest, State, Turn, attempt, budget, tiers};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{listed, same_name};
use crate::engine::view::Due;

const CREATURE: Arg<String> = Arg::new("creature");
const WHAT: Arg<Vec<Id>> = Arg::new("what");

const SIDEKICK: Spec =
    Spec::new("sidekick", "Sidekick", "Gives a hero's sidekick abilities, or replaces a lost one.")
        .topic("followers")
        .frame(Frame::Sheet);

pub fn commands() -> Commands {
    let vehicle =
        Spec::new("vehicle", "Vehicle", "Gives a hero a vehicle with abilities and flaws of its own.")
            .topic("gear");
    let lose = Spec::new(
        "lose",
        "Lose an ability",
        "Strikes off abilities or flaws: a dead contact, a lost sword, a sidekick.",
    )
    .topic("relationships");
    let all = vec![
        Command::new(SIDEKICK, sidekick_fields, recruit),
        Command::new(vehicle.frame(Frame::Sheet), vehicle_fields, acquire),
        Command::new(lose, lose_fields, strike_off),
    ];
    all.into_iter().map(|command| command.offered(fields::anyone)).collect()
}

fn body<'a>(mut bodies: impl Iterator<Item = &'a Body>, name: &str) -> Option<&'a Body> {
    bodies.find(|body| same_name(&body.name, name))
}

fn rated_field(
    arg: Arg<Vec<String>>,
    label: &'static str,
    help: &'static str,
    rated: &[(String, genre::Rating)],
) -> Field {
    Field::text(arg.each(), label, help)
        .defaults(rated.iter().map(|(name, rating)| format!("{name} {}", tiers::write(rating.0))))
}

fn lent(args: &Args, of: &str, sort: Sort) -> Ruled<Vec<Ability>> {
    let one = |text: &String| {
        read_ability(text).map(|TypedAbility { ability, rating }| Ability {
            rating: rating.unwrap_or(STARTING),
            of: of.to_owned(),
            sort,
            note: ability.sort.tag().to_owned(),
            ..ability
        })
    };
    args.list(NEW_ABILITIES).iter().map(one).collect()
}

fn companion(hero: &Hero) -> Option<&Ability> {
    hero.abilities.iter().find(|ability| ability.sort == Sort::Sidekick && !ability.is_lent())
}

fn sidekick_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, hero) = (&state.game, fields::named(&state.game, args));
    let creature = body(genre::creatures(game), &args.text(CREATURE)).map_or(&[][..], |body| &body.abilities);
    let kinds = Choice::all(genre::creatures(game).map(|body| body.name.clone()));
    let gloss = match hero.map_or(&[][..], |hero| &hero.legacy) {
        [] if creature.is_empty() => "17, 13, 13, and 15 points".to_owned(),
        [] => "and 15 points".to_owned(),
        legacy => format!("rated {}", listed(legacy.iter().map(|rating| tiers::write(*rating)), "and")),
    };
    vec![
        fields::who(game),
        Field::name(NAME, "Name", "The sidekick's.")
            .subject()
            .defaults(hero.and_then(companion).map(|ability| &ability.name)),
        Field::one(CREATURE, "Creature", kinds.clone(), "Starts from a creature's abilities.")
            .shown(!kinds.is_empty()),
        rated_field(
            NEW_ABILITIES,
            "Ability",
            "A name and a rating: Lucky 7W. At most 10 points go on one.",
            creature,
        )
        .required(true)
        .gloss(gloss),
    ]
}

/// Why a sidekick may not start with these abilities.
fn sidekick_fault(legacy: &[i32], creature: Option<&Body>, abilities: &[Ability]) -> Option<&'static str> {
    let mut ratings: Vec<i32> = abilities.iter().map(|ability| ability.rating).collect();
    ratings.sort_unstable_by_key(|rating| -rating);
    if !legacy.is_empty() {
        let fits = ratings
            .iter()
            .zip(legacy.iter().chain(std::iter::repeat(&STARTING)))
            .all(|(rating, most)| rating <= most);
        let most = legacy.len().max(creature.map_or(0, |body| body.abilities.len()));
        return (!fits || ratings.len() > most)
            .then_some("A new sidekick takes the old one's ratings, the best three less 3.");
    }
    let (total, most, count) = match creature {
        Some(body) => {
            let base = |ability: &Ability| {
                body.abilities
                    .iter()
                    .find(|(name, _)| same_name(name, &ability.name))
                    .map_or(0, |(_, rating)| rating.0)
            };
            let raised: Vec<i32> = abilities
                .iter()
                .map(|ability| ability.rating - base(ability))
                .filter(|raise| *raise > 0)
                .collect();
            (raised.iter().sum(), raised.iter().copied().max().unwrap_or(0), raised.len())
        }
        None => {
            let spent = budget::spent(ratings.iter().copied());
            (spent.total, spent.most_on_one, ratings.len())
        }
    };
    (total > 15 || most > 10 || count > 3)
        .then_some("A sidekick has 15 points for three abilities, and at most 10 on one.")
}

fn recruit(turn: &mut Turn, args: &Args) -> Ruled {
    let (mut hero, name) = (turn.game.hero(args.need(WHO)?)?.clone(), args.text(NAME));
    let abilities = lent(args, &name, Sort::Sidekick)?;
    turn.tell(format!(
        "{} follows {}: {}",
        name,
        hero.name,
        listed(abilities.iter().map(|one| format!("{} {}", one.name, tiers::write(one.rating))), "and")
    ));
    let fault =
        sidekick_fault(&hero.legacy, body(genre::creatures(&turn.game), &args.text(CREATURE)), &abilities);
    turn.forbid(fault.is_some(), fault.unwrap_or_default())?;
    turn.forbid(!turn.game.options.sidekicks, "This series has no sidekicks.")?;
    turn.forbid(
        hero.abilities.iter().any(|ability| ability.sort == Sort::Sidekick && ability.is_lent()),
        "A hero has one sidekick at most.",
    )?;
    turn.forbid(
        companion(&hero).is_none(),
        format!("{} needs the ability first: sidekick: {name}.", hero.name),
    )?;
    hero.abilities
        .iter_mut()
        .filter(|ability| ability.sort == Sort::Sidekick && !ability.is_lent())
        .for_each(|ability| ability.name.clone_from(&name));
    hero.legacy.clear();
    hero.abilities.extend(abilities);
    file(turn, hero)
}

fn vehicle_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, blank) = (&state.game, Body::default());
    let model = body(genre::vehicles(game), &args.text(NAME)).unwrap_or(&blank);
    vec![
        fields::who(game),
        Field::name(NAME, "Vehicle", "One of a genre pack brings its own abilities.")
            .subject()
            .ideas(&genre::vehicles(game).map(|body| body.name.clone()).collect::<Vec<_>>()),
        rated_field(NEW_ABILITIES, "Ability", "A name and a rating: Turn Tightly 6W.", &model.abilities)
            .required(true),
        rated_field(
            NEW_FLAWS,
            "Flaw",
            "A name and a resistance, or a penalty: Hard to Handle -6.",
            &model.flaws,
        ),
    ]
}

fn acquire(turn: &mut Turn, args: &Args) -> Ruled {
    let (mut hero, name) = (turn.game.hero(args.need(WHO)?)?.clone(), args.text(NAME));
    if hero.parts().any(|part| same_name(part.name(), &name)) {
        return Err(Refusal::input(format!("{} has {name} already.", hero.name)).at(NAME));
    }
    hero.abilities.extend(lent(args, &name, Sort::Vehicle)?);
    for text in args.list(NEW_FLAWS) {
        let rated = text
            .rsplit_once(' ')
            .and_then(|(flaw, last)| Some((flaw, genre::Rating::try_from(last.replace('−', "-")).ok()?.0)));
        let (flaw, fixed) = rated.unwrap_or((&text, STARTING));
        hero.flaws.push(Flaw {
            name: flaw.to_owned(),
            of: name.clone(),
            fixed: Some(fixed),
            ..Flaw::default()
        });
    }
    turn.tell(format!("{} has a vehicle: {name}", hero.name));
    file(turn, hero)
}

/// Losing any of a sidekick's or vehicle's abilities loses them all. A sidekick's ratings are left to the next.
pub fn forfeit(turn: &mut Turn, who: Id, ids: &[Id]) -> Ruled {
    let hero = turn.game.hero_mut(who)?;
    let owners: Vec<String> = ids
        .iter()
        .filter_map(|id| hero.ability(*id))
        .filter(|ability| ability.is_lent())
        .map(|ability| ability.of.clone())
        .collect();
    let lost = || {
        hero.abilities.iter().filter(|ability| {
            ids.contains(&ability.id) || (ability.is_lent() && owners.contains(&ability.of))
        })
    };
    let flaws = hero.flaws.iter().filter(|flaw| ids.contains(&flaw.id)).map(|flaw| flaw.name.clone());
    let mut names: Vec<String> = lost().map(|ability| ability.owner_name().to_owned()).chain(flaws).collect();
    let mut legacy: Vec<i32> = lost()
        .filter(|ability| ability.is_lent() && ability.sort == Sort::Sidekick)
        .map(|ability| ability.rating)
        .collect();
    let lost: Vec<Id> = lost().map(|ability| ability.id).collect();
    legacy.sort_unstable_by_key(|rating| -rating);
    legacy.iter_mut().take(3).for_each(|rating| *rating = (*rating - 3).max(1));
    legacy.sort_unstable_by_key(|rating| -rating);
    if !legacy.is_empty() {
        hero.legacy = legacy;
    }
    hero.strike(&lost);
    hero.flaws.retain(|flaw| !ids.contains(&flaw.id) && !owners.contains(&flaw.of));
    names.dedup();
    turn.announce(format!("{} loses {}", turn.game.name(who), listed(names, "and")));
    Ok(())
}

fn lose_fields(state: &State, args: &Args) -> Vec<Field> {
    let hero = fields::named(&state.game, args);
    let flaws = hero
        .into_iter()
        .flat_map(|hero| &hero.flaws)
        .map(|flaw| Choice::new(flaw.id, format!("flaw: {}", flaw.name)));
    let choices = fields::abilities(hero, |_| true).into_iter().chain(flaws).collect();
    vec![
        fields::who(&state.game),
        Field::many(WHAT, "What", choices, "One ability of a sidekick or vehicle stands for the whole.")
            .subject(),
    ]
}

fn strike_off(turn: &mut Turn, args: &Args) -> Ruled {
    attempt::close(&mut turn.game);
    match args.list(WHAT) {
        ids if ids.is_empty() => Err(Refusal::input("Name something to lose.").at(WHAT)),
        ids => forfeit(turn, args.need(WHO)?, &ids),
    }
}

pub fn dues(game: &HeroQuest) -> Vec<Due> {
    let alone = game.party().filter(|hero| {
        companion(hero).is_some()
            && !hero.abilities.iter().any(|ability| ability.sort == Sort::Sidekick && ability.is_lent())
    });
    let due = |hero: &Hero| {
        Due::new(
            format!("{} {}'s sidekick", if hero.legacy.is_empty() { "Rate" } else { "Replace" }, hero.name),
            Call::to(SIDEKICK).with(WHO, hero.id),
        )
    };
    alone.map(due).collect()
}
