//! Bringing heroes, followers and foes into a long contest, pairing them, and correcting its scores.

use super::entry::{edge_field, entrant, foe, foe_fields, followers_field, require_retainers};
use super::{Contestant, Pair, Role, Style, is, or_empty, report_changes, running, running_mut};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Field, Kind};
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{listed, same_name};
use crate::games::heroquest::fields::{self, flag, number};
use crate::games::heroquest::tiers;
use crate::games::heroquest::{Commands, State, Turn, attempt, cycle, simple};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("scored-options");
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
        Command::new(
            spec("engage", "Engage", "Pairs two contestants, or brings back one who disengaged.").key('k'),
            engage_fields,
            engage,
        )
        .offered(is_long),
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
    Field::new("against", "Against", Kind::Many(choices), help)
        .suggest(free.map(|one| one.id))
        .shown(long.style == Style::Scored)
        .hotkey('a')
}

fn team_field(default: i32) -> Field {
    number("team", "Side", 1, "The heroes are side 1. In a free-for-all, each has a side of their own.")
        .default(default)
        .extra('t')
}

fn join_fields(state: &State, args: &Args) -> Vec<Field> {
    let (hero, extended) = (fields::named(&state.game, args, "who"), is(state, Style::Extended));
    let follower = !extended
        && args.get("ability").and_then(|id| hero?.ability(id)).is_some_and(|ability| ability.is_follower());
    let help =
        "The follower rolls as a contestant, shields the hero as a secondary, or assists as a supporter.";
    let role = fields::word("role", "Takes part as", &["contestant", "secondary", "supporter", "main"], help)
        .defaults(follower.then_some("contestant"));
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

/// New pairings come last. Two who have met before take up their old score.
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

fn join(turn: &mut Turn, args: Args) -> Ruled {
    let mut one = entrant(turn, &args, args.need("team")?)?;
    let hero = turn.game.hero(args.need("who")?)?.clone();
    if let Some((ability, role)) =
        one.ability.and_then(|id| hero.ability(id)).zip(args.get("role").filter(|role| *role != Role::Main))
    {
        require_retainers(turn, hero.id, &[ability.id])?;
        (one.role, one.name, one.used) =
            (role, if ability.is_lent() { &ability.of } else { &ability.name }.clone(), vec![ability.id]);
    }
    admit(turn, one, &args.ids("against"))
}

fn enter_fields(state: &State, args: &Args) -> Vec<Field> {
    let name = args.text("foe");
    let usual = simple::foe_numbers(state, &name)
        .map_or(cycle::resistance(&state.game, cycle::suggested(&state.game), true), |numbers| numbers.0);
    let mut fields = vec![
        simple::foe_field(state, "foe", "Any name, a notebook character or a creature.").subject(),
        Field::new("rating", "Rating", tiers::TIERED, "As in 14, 7W or 27.")
            .subject()
            .default(tiers::write(usual)),
        against_field(state, true),
        flag("mob", "Mob", "A crowd, which meets each hero as one opponent.").extra('m'),
        team_field(2),
    ];
    fields.extend(foe_fields(state, &name, is(state, Style::Extended)));
    fields
}

fn enter(turn: &mut Turn, args: Args) -> Ruled {
    let (name, rating, long) = (args.text("foe"), args.need("rating")?, running_mut(&mut turn.game)?);
    let heroes: Vec<Id> =
        long.standing().filter(|one| one.team == 1 && one.role == Role::Main).map(|one| one.id).collect();
    let parts: Vec<(String, Vec<Id>)> = match args.has("mob") {
        true => heroes.into_iter().zip(1..).map(|(hero, n)| (format!("{name} {n}"), vec![hero])).collect(),
        false => vec![(name, args.ids("against"))],
    };
    parts.into_iter().try_for_each(|(name, against)| {
        let one = foe(turn, &args, &name, rating);
        admit(turn, one, &against)
    })
}

fn engage_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let able = |one: &Contestant| matches!(one.role, Role::Main | Role::Contestant) && !long.is_out(one.id);
    vec![
        Field::new(
            "who",
            "Who",
            Kind::One(long.choices(&state.game, able)),
            "A contestant who is free, or who takes on one more.",
        )
        .subject(),
        Field::new(
            "against",
            "Against",
            Kind::One(long.choices(&state.game, |one| able(one) && Some(one.id) != args.get("who"))),
            "An old opponent resumes at the old score.",
        )
        .subject(),
    ]
}

fn engage(turn: &mut Turn, args: Args) -> Ruled {
    let (sides, long) = ([args.need("who")?, args.need("against")?], running_mut(&mut turn.game)?);
    let news = format!("{} engages {}", long.name(sides[0]), long.name(sides[1]));
    turn.tell(news);
    attempt::close(&mut turn.game);
    pair(turn, sides)
}

fn score_fields(state: &State, args: &Args) -> Vec<Field> {
    let (long, scored) = (or_empty(state), is(state, Style::Scored));
    let pair = args.get("pairing").and_then(|word| super::scored::pair_at(&long, word));
    let one = args.get("who").and_then(|id| long.contestant(id).ok());
    vec![
        super::scored::pair_field(&long, |_| true).required(scored).shown(scored),
        Field::new("score", "Score", Kind::Pair, "The first side's points and the second's, as in 3/1.")
            .defaults(pair.map(|(_, pair)| format!("{}/{}", pair.against[1], pair.against[0])))
            .shown(scored),
        Field::new("who", "Who", Kind::One(long.choices(&state.game, |_| true)), "A contestant.")
            .required(!scored)
            .shown(!scored),
        number("ap", "Advantage", -999, "Their advantage points.")
            .defaults(one.map(|one| one.ap()))
            .shown(!scored),
    ]
}

fn rescore(turn: &mut Turn, args: Args) -> Ruled {
    let scored = running(&turn.game, Style::Scored).is_ok();
    let long = running_mut(&mut turn.game)?;
    let before: Vec<bool> = long.contestants.iter().map(|one| long.is_out(one.id)).collect();
    let news = if scored {
        let (place, (own, theirs)) =
            (args.need::<String>("pairing")?.parse::<usize>().unwrap_or(1) - 1, args.need("score")?);
        long.pair_mut(place)?.against = [theirs, own];
        format!("{} stands at {own}–{theirs}", long.title(&long.pairs[place]))
    } else {
        let (one, ap) = (long.contestant_mut(args.need("who")?)?, args.need::<i32>("ap")?);
        one.gain(ap - one.ap());
        format!("{} has {ap} advantage points", one.name)
    };
    turn.tell(news);
    report_changes(turn, &before)
}
