//! Beginning a scored or extended contest, and making its contestants.

use super::extended::Ledger;
use super::{Contestant, Long, Pair, RETAINER, Style};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::games::heroquest::fields::{self, FOE_NAME, FOLLOWERS, GOAL, HP, RESISTANCE, WHO, number};
use crate::games::heroquest::hero::{Hero, Sort, UNLISTED};
use crate::games::heroquest::opposition::{self, FoeNumbers};
use crate::games::heroquest::stance::{FOE, OWN};
use crate::games::heroquest::{Commands, HeroQuest, State, Turn, attempt, consequences, simple};

const CLIMAX: Arg<bool> = Arg::new("climax");
const FOE_FIRST: Arg<bool> = Arg::new("foe-first");
const IMPERSONAL: Arg<bool> = Arg::new("impersonal");
const DESPERATE: Arg<bool> = Arg::new("desperate");
const EDGE: Arg<i32> = Arg::new("edge");
const FOE_EDGE: Arg<i32> = Arg::new("foe-edge");
pub const TEAM: Arg<i32> = Arg::new("team");

pub fn commands() -> Commands {
    let scored = Spec::new("scored", "Scored contest", "Begins a long contest that goes to five points.")
        .topic("scored");
    let extended =
        Spec::new("extended", "Extended contest", "Begins a long contest of bids and advantage points.")
            .topic("extended");
    vec![
        Command::new(
            scored.hint('s', "scored"),
            |state, args| begin_fields(state, args, Style::Scored),
            |turn, args| begin(turn, args, Style::Scored),
        )
        .offered(may_begin),
        Command::new(
            extended.key('E'),
            |state, args| begin_fields(state, args, Style::Extended),
            |turn, args| begin(turn, args, Style::Extended),
        )
        .offered(may_begin),
    ]
}

pub fn may_begin(state: &State) -> bool {
    fields::anyone(state) && state.game.long.is_none()
}

pub fn open(turn: &mut Turn, long: Long, args: &Args, heading: &str) -> Ruled {
    turn.forbid(
        turn.game.long.is_some(),
        "Contests do not nest. End this one, or make that an unrelated action.",
    )?;
    let (goal, climax) = (args.text(GOAL), args.flag(CLIMAX));
    let prize = if goal.is_empty() { String::new() } else { format!(", for “{goal}”") };
    turn.tell(format!("{heading}{prize}{}", if climax { ". This is the climax" } else { "" }));
    attempt::close(&mut turn.game);
    turn.game.long = Some(Long {
        goal,
        climax,
        stakes: args.get(consequences::STAKES).unwrap_or_default(),
        round: 1,
        ..long
    });
    Ok(())
}

pub fn is_retainer(game: &HeroQuest, hero: Id, ability: Id) -> bool {
    game.hero(hero)
        .ok()
        .and_then(|hero| hero.ability(ability))
        .is_some_and(|ability| ability.sort == Sort::Retainer)
}

pub fn followers_field(state: &State, args: &Args, extended: bool) -> Field {
    let choices = fields::abilities(fields::named(&state.game, args), |ability| ability.is_follower());
    let help = "Each adds the rating of one ability to the hero's advantage points.";
    Field::many(FOLLOWERS, "Followers", choices.clone(), help)
        .shown(extended && !choices.is_empty())
        .extra('w')
        .topic("followers")
}

pub fn foe_fields(state: &State, name: &str, extended: bool) -> [Field; 4] {
    let hp = opposition::foe_numbers(state, name).map(|numbers| numbers.hp);
    [
        number(HP, "Foe's points", 0, "Hero points of the foe's own.").defaults(hp).extra('p'),
        Field::flag(IMPERSONAL, "Impersonal", "A mountain or a market, whose bids follow from its points.")
            .shown(extended)
            .extra('i'),
        Field::flag(DESPERATE, "Desperate", "A major foe, who may bid up to their starting points.")
            .shown(extended)
            .extra('d'),
        number(FOE_EDGE, "Foe's edge", -99, "Added to the bids that they win by attacking.")
            .shown(extended && state.game.options.edges)
            .extra('o'),
    ]
}

pub fn edge_field(state: &State, extended: bool) -> Field {
    number(EDGE, "Edge", -99, "Added to the bids that they win by attacking. A handicap is negative.")
        .shown(extended && state.game.options.edges)
        .extra('e')
}

fn begin_fields(state: &State, args: &Args, style: Style) -> Vec<Field> {
    let (foe, extended) = (args.text(FOE_NAME), style == Style::Extended);
    let rival = opposition::rival(&state.game, &foe);
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        opposition::foe_field(state, "Any name, a notebook character, a creature or another hero.")
            .hotkey('f'),
        FOE.ability_field(rival).shown(rival.is_some()).required(rival.is_some()),
    ]);
    let usual = opposition::foe_numbers(state, &foe).map(FoeNumbers::usual);
    fields
        .extend(opposition::resistance_fields(state, args, usual).map(|field| field.shown(rival.is_none())));
    fields.extend([
        fields::prize().hotkey('g'),
        Field::flag(CLIMAX, "Climax", "Every point against anyone counts towards their harm.")
            .shown(!extended)
            .hotkey('x'),
        Field::flag(FOE_FIRST, "Foe first", "The foe began it, and so bids first.")
            .shown(extended)
            .extra('t'),
        consequences::stakes_field(),
        followers_field(state, args, extended),
        edge_field(state, extended),
    ]);
    fields.extend(foe_fields(state, &foe, extended));
    fields
}

fn hero_contestant(turn: &mut Turn, hero: &Hero, ability: Option<Id>, team: i32) -> Contestant {
    let rating = ability.and_then(|id| hero.ability(id)).map_or(UNLISTED, |ability| ability.rating);
    Contestant {
        id: turn.new_id(),
        name: hero.name.clone(),
        hero: Some(hero.id),
        ability,
        rating,
        team,
        ..Contestant::default()
    }
}

pub fn require_retainers(turn: &mut Turn, hero: Id, abilities: &[Id]) -> Ruled {
    let barred =
        !turn.game.options.retainers && abilities.iter().any(|id| is_retainer(&turn.game, hero, *id));
    turn.forbid(barred, "In this series retainers help a long contest only by an augment.")
}

pub fn entrant(turn: &mut Turn, args: &Args, team: i32) -> Ruled<Contestant> {
    let (hero, followers) = (turn.game.hero(args.need(WHO)?)?.clone(), args.list(FOLLOWERS));
    require_retainers(turn, hero.id, &followers)?;
    let lent = |id: &Id| {
        hero.ability(*id)
            .map_or(0, |ability| if ability.sort == Sort::Retainer { RETAINER } else { ability.rating })
    };
    let ledger = Ledger {
        extra: followers.iter().map(lent).sum(),
        followers,
        edge: args.get(EDGE).unwrap_or(0),
        desperate: true,
        ..Ledger::default()
    };
    Ok(Contestant { ledger, ..hero_contestant(turn, &hero, OWN.chosen(args), team) }.expecting(&turn.game))
}

pub fn foe(turn: &mut Turn, args: &Args, name: &str, rating: i32) -> Contestant {
    let (impersonal, edge) = (args.flag(IMPERSONAL), args.get(FOE_EDGE).unwrap_or(0));
    let ledger =
        Ledger { impersonal, desperate: args.flag(DESPERATE) && !impersonal, edge, ..Ledger::default() };
    let (hp, team) = (args.get(HP).unwrap_or(0), args.get(TEAM).unwrap_or(2));
    Contestant { id: turn.new_id(), name: name.to_owned(), rating, hp, team, ledger, ..Contestant::default() }
}

fn begin(turn: &mut Turn, args: &Args, style: Style) -> Ruled {
    let (own, name) = (entrant(turn, args, 1)?, args.get(FOE_NAME).unwrap_or("The resistance".to_owned()));
    let other = match opposition::rival(&turn.game, &name).cloned() {
        Some(rival) if Some(rival.id) == own.hero => {
            return Err(Refusal::input(format!("{name} cannot be on both sides.")).at(FOE_NAME));
        }
        Some(rival) => Contestant {
            ledger: Ledger { desperate: true, ..Ledger::default() },
            ..hero_contestant(turn, &rival, FOE.chosen(args), 2)
        }
        .expecting(&turn.game),
        None => foe(turn, args, &name, args.need(RESISTANCE)?),
    };
    let heading = format!(
        "{} contest: {} against {}",
        if style == Style::Scored { "A scored" } else { "An extended" },
        own.name,
        other.name
    );
    let pairs = Vec::from_iter(
        (style == Style::Scored).then(|| Pair { sides: [own.id, other.id], ..Pair::default() }),
    );
    let contestants = if args.flag(FOE_FIRST) { vec![other, own] } else { vec![own, other] };
    open(turn, Long { style, contestants, pairs, ..Long::default() }, args, &heading)
}
