//! Bringing heroes, followers and foes into a long contest, pairing them, and correcting its scores.

use super::entry::{TEAM, edge_field, entrant, foe, foe_fields, followers_field, require_retainers};
use super::scored::{PAIRING, named_pair, pair_field};
use super::{Contestant, Pair, Role, Style, is, or_empty, report_changes, running, running_mut};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{listed, same_name};
use crate::games::heroquest::fields::{self, FOE_NAME, RATING, WHO, number};
use crate::games::heroquest::stance::OWN;
use crate::games::heroquest::{Commands, State, Turn, attempt, cycle, opposition, simple, tiers};

const AGAINST: Arg<Vec<Id>> = Arg::new("against");
/// Takes the place of [`AGAINST`] in `engage`, which pairs only two.
const OPPONENT: Arg<Id> = Arg::new("against");
const ROLE: Arg<Role> = Arg::new("role");
const MOB: Arg<bool> = Arg::new("mob");
const SCORE: Arg<(i32, i32)> = Arg::new("score");
const AP: Arg<i32> = Arg::new("ap");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("scored-options")
}

pub const ENGAGE: Spec =
    spec("engage", "Engage", "Pairs two contestants, or brings back one who disengaged.").key('k');

pub fn commands() -> Commands {
    let is_long = |state: &State| is(state, Style::Scored) || is(state, Style::Extended);
    vec![
        Command::new(
            spec("join", "A hero joins", "Brings a hero or follower into the long contest.")
                .hint('j', "join"),
            join_fields,
            join,
        )
        .offered(is_long),
        Command::new(
            spec("enter", "A foe enters", "Brings a foe, or a mob, into the long contest.").key('J'),
            enter_fields,
            enter,
        )
        .offered(is_long),
        Command::new(ENGAGE, engage_fields, engage).offered(is_long),
        Command::new(
            spec("score", "Correct a score", "Sets a pairing's score, or a contestant's advantage points."),
            score_fields,
            rescore,
        )
        .offered(is_long),
    ]
}

fn against_field(state: &State, heroes: bool) -> Field {
    let long = or_empty(state);
    let choices = long.choices(&state.game, |one| {
        matches!(one.role, Role::Main | Role::Contestant) && !long.is_out(one.id)
    });
    let free =
        long.standing().find(|one| one.hero.is_some() == heroes && long.engagements(one.id).next().is_none());
    let help = "Whom they engage. Each is a pairing of its own.";
    Field::many(AGAINST, "Against", choices, help)
        .suggest(free.map(|one| one.id))
        .shown(long.style == Style::Scored)
        .hotkey('a')
}

fn team_field(default: i32) -> Field {
    number(TEAM, "Side", 1, "The heroes are side 1. In a free-for-all, each has a side of their own.")
        .default(default)
        .extra('t')
}

fn join_fields(state: &State, args: &Args) -> Vec<Field> {
    let (hero, extended) = (fields::named(&state.game, args), is(state, Style::Extended));
    let follower = !extended
        && OWN.chosen(args).and_then(|id| hero?.ability(id)).is_some_and(|ability| ability.is_follower());
    let help =
        "The follower rolls as a contestant, shields the hero as a secondary, or assists as a supporter.";
    let roles = Choice::all([Role::Contestant, Role::Secondary, Role::Supporter, Role::Main]);
    let role =
        Field::one(ROLE, "Takes part as", roles, help).defaults(follower.then(|| Role::Contestant.pick()));
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        role.shown(follower).hotkey('r').topic("followers"),
        against_field(state, false),
        team_field(1),
        followers_field(state, args, extended),
        edge_field(state, extended),
    ]);
    fields
}

/// Pairs two contestants. A new pairing goes last in the list, and two who have met before take up their old score.
fn pair(turn: &mut Turn, mut sides: [Id; 2]) -> Ruled {
    let long = running_mut(&mut turn.game)?;
    let teams = [long.contestant(sides[0])?.team, long.contestant(sides[1])?.team];
    if sides[0] == sides[1] {
        return Err(Refusal::input("Nobody can engage themselves."));
    }
    sides.rotate_left(usize::from(teams[0] > teams[1]));
    match long.pairs.iter_mut().find(|pair| sides.iter().all(|id| pair.sides.contains(id))) {
        Some(pair) => pair.broken = false,
        None if long.style == Style::Scored => long.pairs.push(Pair { sides, ..Pair::default() }),
        None => {}
    }
    long.contestants.iter_mut().filter(|one| sides.contains(&one.id)).for_each(|one| one.away = false);
    let crowded = sides.iter().any(|id| long.engagements(*id).count() > 6);
    turn.forbid(teams[0] == teams[1], "They are on the same side.")?;
    turn.forbid(crowded, "About six can engage one opponent, and no more.")
}

fn admit(turn: &mut Turn, one: Contestant, against: &[Id]) -> Ruled {
    let long = running_mut(&mut turn.game)?;
    if long.style == Style::Group || long.contestants.iter().any(|other| same_name(&other.name, &one.name)) {
        let problem = if long.style == Style::Group {
            "In a group simple contest, anyone may just roll.".to_owned()
        } else {
            format!("{} is in the contest already.", one.name)
        };
        return Err(Refusal::input(problem));
    }
    let against = if matches!(one.role, Role::Main | Role::Contestant) { against } else { &[] };
    let foes = Some(listed(against.iter().map(|id| long.name(*id)), "and")).filter(|names| !names.is_empty());
    let part = ["", "", " at the hero's side", " in support"][one.role as usize];
    let (news, id) = (
        format!(
            "Into the contest{part}: {}{}",
            one.name,
            foes.map(|foes| format!(", against {foes}")).unwrap_or_default()
        ),
        one.id,
    );
    long.contestants.push(one);
    turn.tell(news);
    attempt::close(&mut turn.game);
    against.iter().try_for_each(|other| pair(turn, [id, *other]))
}

fn join(turn: &mut Turn, args: &Args) -> Ruled {
    let mut one = entrant(turn, args, args.need(TEAM)?)?;
    let hero = turn.game.hero(args.need(WHO)?)?.clone();
    if let Some((ability, role)) =
        one.ability.and_then(|id| hero.ability(id)).zip(args.get(ROLE).filter(|role| *role != Role::Main))
    {
        require_retainers(turn, hero.id, &[ability.id])?;
        (one.role, one.name, one.used) =
            (role, if ability.is_lent() { &ability.of } else { &ability.name }.clone(), vec![ability.id]);
    }
    admit(turn, one, &args.list(AGAINST))
}

fn enter_fields(state: &State, args: &Args) -> Vec<Field> {
    let name = args.text(FOE_NAME);
    let usual = opposition::foe_numbers(state, &name)
        .map_or(cycle::resistance(&state.game, cycle::suggested(&state.game), true), |numbers| {
            numbers.rating
        });
    let mut fields = vec![
        opposition::foe_field(state, "Any name, a notebook character or a creature.").subject(),
        Field::written(RATING, "Rating", &tiers::NUMERALS, "As in 14, 7W or 27.")
            .subject()
            .default(tiers::write(usual)),
        against_field(state, true),
        Field::flag(MOB, "Mob", "A crowd, which meets each hero as one opponent.").extra('m'),
        team_field(2),
    ];
    fields.extend(foe_fields(state, &name, is(state, Style::Extended)));
    fields
}

fn enter(turn: &mut Turn, args: &Args) -> Ruled {
    let (name, rating, long) = (args.text(FOE_NAME), args.need(RATING)?, running_mut(&mut turn.game)?);
    let heroes: Vec<Id> =
        long.standing().filter(|one| one.team == 1 && one.role == Role::Main).map(|one| one.id).collect();
    let parts: Vec<(String, Vec<Id>)> = match args.flag(MOB) {
        true => heroes.into_iter().zip(1..).map(|(hero, n)| (format!("{name} {n}"), vec![hero])).collect(),
        false => vec![(name, args.list(AGAINST))],
    };
    parts.into_iter().try_for_each(|(name, against)| {
        let one = foe(turn, args, &name, rating);
        admit(turn, one, &against)
    })
}

fn engage_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let able = |one: &Contestant| matches!(one.role, Role::Main | Role::Contestant) && !long.is_out(one.id);
    vec![
        Field::one(
            WHO,
            "Who",
            long.choices(&state.game, able),
            "A contestant who is free, or who takes on one more.",
        )
        .subject(),
        Field::one(
            OPPONENT,
            "Against",
            long.choices(&state.game, |one| able(one) && Some(one.id) != args.get(WHO)),
            "An old opponent resumes at the old score.",
        )
        .subject(),
    ]
}

fn engage(turn: &mut Turn, args: &Args) -> Ruled {
    let (sides, long) = ([args.need(WHO)?, args.need(OPPONENT)?], running_mut(&mut turn.game)?);
    let news = format!("{} engages {}", long.name(sides[0]), long.name(sides[1]));
    turn.tell(news);
    attempt::close(&mut turn.game);
    pair(turn, sides)
}

fn score_fields(state: &State, args: &Args) -> Vec<Field> {
    let (long, scored) = (or_empty(state), is(state, Style::Scored));
    let pair = named_pair(&long, args);
    let one = args.get(WHO).and_then(|id| long.contestant(id).ok());
    vec![
        pair_field(&long, |_| true).required(scored).shown(scored),
        Field::pair(SCORE, "Score", "The first side's points and the second's, as in 3/1.")
            .defaults(pair.map(|(_, pair)| format!("{}/{}", pair.against[1], pair.against[0])))
            .shown(scored),
        Field::one(WHO, "Who", long.choices(&state.game, |_| true), "A contestant.")
            .required(!scored)
            .shown(!scored),
        number(AP, "Advantage", -999, "Their advantage points.")
            .defaults(one.map(|one| one.ap()))
            .shown(!scored),
    ]
}

fn rescore(turn: &mut Turn, args: &Args) -> Ruled {
    let scored = running(&turn.game, Style::Scored).is_ok();
    let long = running_mut(&mut turn.game)?;
    let before: Vec<bool> = long.contestants.iter().map(|one| long.is_out(one.id)).collect();
    let news = if scored {
        let (place, (own, theirs)) =
            (args.need(PAIRING)?.parse::<usize>().unwrap_or(1) - 1, args.need(SCORE)?);
        long.pair_mut(place)?.against = [theirs, own];
        format!("{} stands at {own}–{theirs}", long.title(&long.pairs[place]))
    } else {
        let (one, ap) = (long.contestant_mut(args.need(WHO)?)?, args.need(AP)?);
        one.gain(ap - one.ap());
        format!("{} has {ap} advantage points", one.name)
    };
    turn.tell(news);
    report_changes(turn, &before)
}
