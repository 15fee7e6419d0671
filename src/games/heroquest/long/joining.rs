//! Bringing heroes, followers and foes into a long contest, pairing them, and correcting its scores.

use super::entry::{EXTENDED_ONLY, SCORED_ONLY, edge_field, entrant, foe_fields, opponent, take_part};
use super::scored::{PAIRING, named_pair, pair_field};
use super::{Contestant, Pair, Role, Style, followers, is, is_long, or_empty, report_changes, running_mut};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{count, listed, same_name};
use crate::games::heroquest::character::Character;
use crate::games::heroquest::dice::Side;
use crate::games::heroquest::fields::{FOE_NAME, RATING, WHO, number};
use crate::games::heroquest::framing::{self, FOE_STAKES, STAKES, Stakes};
use crate::games::heroquest::modifiers::{FOE, FRESH, OWN, Occasion};
use crate::games::heroquest::stance::{Stance, spoken};
use crate::games::heroquest::{Commands, State, Turn, attempt, cycle, opposition, simple, tiers};

const AGAINST: Arg<Vec<Id>> = Arg::new("against");
/// Takes the place of [`AGAINST`] in `engage`, which pairs only two.
const OPPONENT: Arg<Id> = Arg::new("against");
const TEAM: Arg<i32> = Arg::new("team");
const ROLE: Arg<Role> = Arg::new("role");
const FOR: Arg<Id> = Arg::new("for");
const MOB: Arg<bool> = Arg::new("mob");
const SCORE: Arg<(i32, i32)> = Arg::new("score");
const AP: Arg<i32> = Arg::new("ap");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("scored-options")
}

pub const ENGAGE: Spec =
    spec("engage", "Engage", "Pairs two contestants, or brings back one who disengaged.").key('>');

pub fn commands() -> Commands {
    let joins =
        spec("join", "A hero joins", "Brings a hero or follower into the long contest.").hint('j', "join");
    let enters = spec("enter", "A foe enters", "Brings a foe, or a mob, into the long contest.").key('J');
    let score =
        spec("score", "Correct a score", "Sets a pairing's score, or a contestant's advantage points.");
    [
        Command::new(joins, join_fields, join),
        Command::new(enters, enter_fields, enter),
        Command::new(ENGAGE, engage_fields, engage),
        Command::new(score, score_fields, rescore),
    ]
    .map(|command| command.offered(is_long))
    .into()
}

/// A form suggests the first of `heroes`, or else of the foes, who has no opponent.
fn against_field(state: &State, heroes: bool, suggests: bool) -> Field {
    let long = or_empty(state);
    let choices = long.choices(&state.game, |one| one.role.rolls() && !long.is_out(one.id));
    let free =
        long.standing().find(|one| suggests && one.hero.is_some() == heroes && !long.is_engaged(one.id));
    Field::many(AGAINST, "Against", choices, "Whom they engage. Each is a pairing of its own.")
        .suggest(free.map(|one| one.id))
        .only_if(
            !is(state, Style::Extended),
            "an extended contest has no pairings. Each bid names its opponent.",
        )
        .hotkey('g')
}

fn team_field(default: i32) -> Field {
    number(TEAM, "Side", 1, "The heroes are side 1. In a free-for-all, each has a side of their own.")
        .default(default)
        .extra('t')
}

fn join_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, who, extended) = (&state.game, Character::named(state, args, WHO), is(state, Style::Extended));
    let is_follower = |who: &Character| Occasion::Alone.actor(who, OWN.chosen(args)).is_follower();
    let has_role = !extended && who.as_ref().is_some_and(is_follower);
    let help = "The follower rolls as a contestant, shields the hero as a secondary, or assists as a supporter. With main, the hero uses the ability.";
    let roles = [Role::Contestant, Role::Secondary, Role::Supporter, Role::Main];
    let roles =
        roles.into_iter().filter(|role| *role != Role::Main || who.as_ref().is_none_or(Character::is_hero));
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        Field::one(ROLE, "Takes part as", Choice::all(roles), help)
            .default(Role::Contestant.pick())
            .only_if(has_role, "that is for a follower in a scored contest.")
            .hotkey('r')
            .topic("followers"),
        Field::one(FOR, "Lent to", game.cast(), "Another hero, whom the follower stands by.")
            .only_if(
                args.get(ROLE) == Some(Role::Secondary),
                "only a secondary contestant stands by one hero.",
            )
            .extra('f')
            .topic("followers"),
        against_field(state, false, true).only_if(
            args.get(ROLE).is_none_or(Role::rolls),
            "a secondary or a supporter has no opponent of their own.",
        ),
        team_field(1),
        Field {
            help: "What this one's victory does, if it is not what their side's does.",
            ..framing::stakes_field(Stakes::USUAL)
        },
        followers::field(state, args, extended),
        edge_field(state, extended),
    ]);
    fields.extend(OWN.lasting_fields(game, who.as_ref(), args));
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
    let beside = one.shields.or(one.hero).map(|hero| turn.game.name(hero)).unwrap_or_default();
    let long = running_mut(&mut turn.game)?;
    if long.contestants.iter().any(|other| same_name(&other.name, &one.name)) {
        return Err(Refusal::input(format!("The contest has {} in it already.", one.name)));
    }
    let part = match one.role {
        Role::Secondary => format!(", at the side of {beside}"),
        Role::Supporter => ", in support".to_owned(),
        _ if against.is_empty() => String::new(),
        _ => format!(", against {}", listed(against.iter().map(|id| spoken(long.name(*id))), "and")),
    };
    let (news, id) = (format!("Into the contest: {}{part}", one.name), one.id);
    long.contestants.push(one);
    turn.tell(news);
    attempt::close(&mut turn.game);
    against.iter().try_for_each(|other| pair(turn, [id, *other]))
}

fn join(turn: &mut Turn, args: &Args) -> Ruled {
    let role = args.get(ROLE).filter(|role| *role != Role::Main);
    let occasion = if role.is_some() { Occasion::Alone } else { Occasion::Within(&FRESH) };
    let one = entrant(turn, args, args.need(TEAM)?, occasion)?;
    let (id, role) = (one.id, role.unwrap_or(one.role));
    admit(
        turn,
        Contestant { role, shields: args.get(FOR), stakes: args.get(STAKES), ..one },
        &args.list(AGAINST),
    )?;
    followers::muster(turn, id, args)?;
    take_part(turn, id, false)
}

fn enter_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, foe) = (&state.game, opposition::foe(state, args));
    let usual = opposition::foe_rating(game, foe.as_ref(), args)
        .map_or_else(|| cycle::next(game, true), |usual| usual.rating);
    let mut fields = vec![
        opposition::foe_field(state, "Any name, a notebook character or a creature.").subject(),
        opposition::note_field(),
        opposition::ability_field(game, foe.as_ref()).required(false),
        opposition::kept_field(
            Field::written(RATING, "Rating", &tiers::NUMERALS, "As in 14, 7W or 27.").subject(),
            usual,
        ),
        Field::flag(MOB, "Mob", "A crowd, which meets each hero, or each one named, as one opponent.")
            .extra('m'),
        against_field(state, true, !args.flag(MOB)),
        team_field(2),
        Field {
            help: "What this foe's victory does, if it is not what their side's does.",
            ..framing::foe_stakes_field()
        },
    ];
    fields.extend(foe_fields(state, args, is(state, Style::Extended)));
    fields
}

fn enter(turn: &mut Turn, args: &Args) -> Ruled {
    let (name, rating) = (args.text(FOE_NAME), opposition::kept_number(&turn.game, args, RATING)?);
    let stance = match opposition::foe(turn, args) {
        Some(foe) if foe.is_hero() => {
            return Err(Refusal::input(format!(
                "{} is a hero, and comes in by join, with team=2.",
                foe.name()
            ))
            .at(FOE_NAME));
        }
        Some(foe) => Stance::of(&turn.game, &foe, args, &FOE, Occasion::Within(&FRESH)).rated(rating),
        None => Stance::bare(&name, rating).modified(args, &FOE),
    };
    let (side, long, against) = (stance.side, running_mut(&mut turn.game)?, args.list(AGAINST));
    let parts: Vec<(Side, Vec<Id>)> = if args.flag(MOB) {
        let is_met = |one: &&Contestant| {
            if against.is_empty() {
                one.team == 1 && one.role == Role::Main
            } else {
                against.contains(&one.id)
            }
        };
        let part = |n: i32| Side {
            name: format!("{} {n}", side.name),
            character: None,
            ability: None,
            manner: side.manner.of_nobody(),
            ..side.clone()
        };
        let paired = long.style == Style::Scored;
        long.standing()
            .filter(is_met)
            .zip(1..)
            .map(|(hero, n)| (part(n), Vec::from_iter(paired.then_some(hero.id))))
            .collect()
    } else {
        vec![(side, against)]
    };
    if parts.is_empty() {
        return Err(Refusal::input("No hero is left standing for a mob to meet.").at(MOB));
    }
    parts.into_iter().try_for_each(|(side, against)| {
        let one = opponent(turn, args, &side, args.need(TEAM)?)?;
        let id = one.id;
        admit(turn, Contestant { stakes: args.get(FOE_STAKES), ..one }, &against)?;
        take_part(turn, id, false)
    })
}

fn engage_fields(state: &State, args: &Args) -> Vec<Field> {
    let long = or_empty(state);
    let able = |one: &Contestant| one.role.rolls() && !long.is_out(one.id);
    let others = long.choices(&state.game, |one| able(one) && Some(one.id) != args.get(WHO));
    vec![
        Field::one(
            WHO,
            "Who",
            long.choices(&state.game, able),
            "A contestant who is free, or who takes on one more.",
        )
        .subject(),
        Field::one(OPPONENT, "Against", others, "An old opponent resumes at the old score.").subject(),
    ]
}

fn engage(turn: &mut Turn, args: &Args) -> Ruled {
    let (sides, long) = ([args.need(WHO)?, args.need(OPPONENT)?], running_mut(&mut turn.game)?);
    let news =
        format!("Now engaged: {} against {}", spoken(long.name(sides[0])), spoken(long.name(sides[1])));
    let nobody_left = sides.iter().all(|id| long.contestant(*id).is_ok_and(|one| !one.away));
    if long.style == Style::Extended && nobody_left {
        return Err(Refusal::input("An extended contest has no pairings, and neither of them has left it."));
    }
    let long = long.clone();
    super::sides::usual_stance(turn, &long, long.contestant(sides[0])?).require_able(turn)?;
    turn.tell(news);
    attempt::close(&mut turn.game);
    pair(turn, sides)
}

fn score_fields(state: &State, args: &Args) -> Vec<Field> {
    let (long, extended) = (or_empty(state), is(state, Style::Extended));
    let pair = named_pair(&long, args);
    let one = args
        .get(WHO)
        .and_then(|id| long.contestant(id).ok())
        .filter(|one| one.is_rated(&state.game, long.style));
    vec![
        pair_field(&long, |_| true).required(true).only_if(!extended, SCORED_ONLY),
        Field::pair(SCORE, "Score", "The first side's points and the second's, as in 3/1.")
            .defaults(pair.map(|(_, pair)| format!("{}/{}", pair.against[1], pair.against[0])))
            .only_if(!extended, SCORED_ONLY),
        Field::one(WHO, "Who", long.choices(&state.game, |_| true), "A contestant.")
            .required(true)
            .only_if(extended, EXTENDED_ONLY),
        number(AP, "Advantage", -999, "Their advantage points.")
            .defaults(one.map(Contestant::ap))
            .only_if(extended, EXTENDED_ONLY),
    ]
}

fn rescore(turn: &mut Turn, args: &Args) -> Ruled {
    attempt::close(&mut turn.game);
    let long = running_mut(&mut turn.game)?;
    let before = long.fallen();
    let news = if long.style == Style::Scored {
        let (place, (own, theirs)) =
            (args.need(PAIRING)?.parse::<usize>().unwrap_or(1) - 1, args.need(SCORE)?);
        long.pair_mut(place)?.against = [theirs, own];
        long.score(place)
    } else {
        let (one, ap) = (long.contestant_mut(args.need(WHO)?)?, args.need(AP)?);
        one.gain(ap - one.ap());
        one.ledger.known = true;
        one.ledger.opening = Some(ap);
        format!(
            "The Narrator puts {} at {}",
            spoken(&one.name),
            count(ap, "advantage point", "advantage points")
        )
    };
    turn.tell(news);
    report_changes(turn, &before, None)
}
