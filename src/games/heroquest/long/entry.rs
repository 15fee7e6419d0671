//! Beginning a scored or extended contest, and making its contestants.

use super::extended::Ledger;
use super::{Contestant, Long, Pair, Style, followers, running_mut, sides};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::games::heroquest::character::Character;
use crate::games::heroquest::dice::Side;
use crate::games::heroquest::fields::{self, FOE_NAME, GOAL, HP, WHO, number};
use crate::games::heroquest::framing::{self, FOE_FIRST, FOE_STAKES, Framing, Stakes};
use crate::games::heroquest::hero::Harm;
use crate::games::heroquest::modifiers::{FOE, FRESH, OWN, Occasion};
use crate::games::heroquest::stance::{THE_RESISTANCE, spoken};
use crate::games::heroquest::{Commands, State, Turn, attempt, opposition, simple, supporting};

const CLIMAX: Arg<bool> = Arg::new("climax");
const IMPERSONAL: Arg<bool> = Arg::new("impersonal");
const DESPERATE: Arg<bool> = Arg::new("desperate");
const EDGE: Arg<i32> = Arg::new("edge");
const FOE_EDGE: Arg<i32> = Arg::new("foe-edge");

pub const EXTENDED_ONLY: &str = "that is for an extended contest.";
pub const SCORED_ONLY: &str = "that is for a scored contest.";

pub fn commands() -> Commands {
    let scored = Spec::new("scored", "Scored contest", "Begins a long contest that goes to five points.")
        .topic("scored");
    let extended =
        Spec::new("extended", "Extended contest", "Begins a long contest of bids and advantage points.")
            .topic("extended");
    vec![
        Command::new(
            scored.hint('g', "scored"),
            |state, args| begin_fields(state, args, Style::Scored),
            |turn, args| begin(turn, args, Style::Scored),
        )
        .offered(may_begin),
        Command::new(
            extended.key('$'),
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
    let (goal, climax, framing) = (args.text(GOAL), args.flag(CLIMAX), Framing::of(args));
    let prize = if goal.is_empty() { String::new() } else { format!(", for “{goal}”") };
    turn.tell(format!("{heading}{prize}{}", if climax { ". This is the climax" } else { "" }));
    attempt::close(&mut turn.game);
    let (stakes, foe_stakes, terms) = (framing.stakes, args.get(FOE_STAKES), framing.terms());
    turn.game.long = Some(Long { goal, climax, stakes, foe_stakes, terms, round: 1, ..long });
    Ok(())
}

fn edge(state: &State, field: Field, extended: bool) -> Field {
    field
        .only_if(extended, EXTENDED_ONLY)
        .only_if(state.game.options.edges, "this series does not use edges. See options.")
}

pub fn edge_field(state: &State, extended: bool) -> Field {
    let help = "Added to the bids that they win by attacking. A handicap is negative.";
    edge(state, number(EDGE, "Edge", -99, help).extra('q'), extended)
}

pub fn foe_fields(state: &State, args: &Args, extended: bool) -> Vec<Field> {
    let foe = opposition::foe(state, args);
    let is_rival = foe.as_ref().is_some_and(Character::is_hero);
    let of_narrator =
        |field: Field| field.only_if(extended, EXTENDED_ONLY).only_if(!is_rival, "the foe is a hero.");
    let mut fields = vec![
        number(
            HP,
            "Foe's points",
            0,
            "Hero points of the foe's own. A notebook character's page takes the number.",
        )
        .only_if(!is_rival, "another hero has their own.")
        .extra('#'),
        of_narrator(
            Field::flag(
                IMPERSONAL,
                "Impersonal",
                "A mountain or a market, whose bids follow from its points.",
            )
            .extra('n'),
        ),
        of_narrator(
            Field::flag(DESPERATE, "Desperate", "A major foe, who may bid up to their starting points.")
                .extra('%'),
        )
        .only_if(!args.flag(IMPERSONAL), "an impersonal force never bids more than it has."),
        edge(
            state,
            number(FOE_EDGE, "Foe's edge", -99, "Added to the bids that they win by attacking.").extra('^'),
            extended,
        ),
    ];
    let named = |field: Field| Field { shown: field.shown && args.has(FOE_NAME), ..field };
    fields.extend(FOE.lasting_fields(&state.game, foe.as_ref(), args).into_iter().map(named));
    fields
}

fn begin_fields(state: &State, args: &Args, style: Style) -> Vec<Field> {
    let (game, extended) = (&state.game, style == Style::Extended);
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        opposition::foe_field(state, "Any name, a notebook character, a creature or another hero.")
            .hotkey('f'),
        opposition::note_field(),
        opposition::ability_field(game, opposition::foe(state, args).as_ref()),
    ]);
    fields.extend(OWN.lasting_fields(game, Character::named(state, args, WHO).as_ref(), args));
    fields.extend(opposition::opposed_resistance_fields(state, args, None));
    fields.extend([
        fields::prize().hotkey('g'),
        Field::flag(CLIMAX, "Climax", "Every point against anyone counts towards their harm.")
            .only_if(!extended, SCORED_ONLY)
            .hotkey('x'),
        framing::foe_first_field(),
        framing::stakes_field(Stakes::USUAL),
        framing::foe_stakes_field(),
        followers::field(state, args, extended),
        edge_field(state, extended),
    ]);
    fields.extend(foe_fields(state, args, extended));
    fields.extend(framing::terms_fields(game, args, 'z'));
    fields
}

/// The hero or follower that the arguments name. A follower whose ability is used comes in person if the `occasion`
/// lets them act alone.
pub fn entrant(turn: &mut Turn, args: &Args, team: i32, occasion: Occasion) -> Ruled<Contestant> {
    let side = simple::actor(turn, args, occasion)?.side;
    let one = Contestant::of(turn.new_id(), &side, team);
    let ledger = Ledger {
        edge: args.get(EDGE).unwrap_or(0),
        desperate: side.character.is_none(),
        ..Ledger::default()
    };
    Ok(Contestant { ledger, ..one })
}

/// A contestant who opposes as this side, with what the arguments say of the foe.
pub fn opponent(turn: &mut Turn, args: &Args, side: &Side, team: i32) -> Ruled<Contestant> {
    let ledger = Ledger {
        impersonal: args.flag(IMPERSONAL),
        desperate: args.flag(DESPERATE) || side.hero.is_some(),
        edge: args.get(FOE_EDGE).unwrap_or(0),
        ..Ledger::default()
    };
    let mut one = Contestant { ledger, ..Contestant::of(turn.new_id(), side, team) };
    if let Some(id) = side.character {
        supporting::meet(turn, args, id);
    }
    match (args.get(HP), side.character) {
        (Some(hp), Some(id)) => turn.game.sheet_mut(id)?.hp = hp,
        (hp, _) => one.hp = hp.unwrap_or(0),
    }
    Ok(one)
}

/// Checks that a new contestant can take part, and works out the advantage points that they are shown to start with.
/// One who only `defends` may be dazed.
pub fn take_part(turn: &mut Turn, id: Id, defends: bool) -> Ruled {
    let long = running_mut(&mut turn.game)?.clone();
    let stance = sides::usual_stance(turn, &long, long.contestant(id)?);
    let stance = if defends { stance.despite(Harm::Dazed) } else { stance };
    stance.require_able(turn)?;
    let ledger = &mut running_mut(&mut turn.game)?.contestant_mut(id)?.ledger;
    ledger.start = stance.side.target.max(1) + ledger.extra;
    Ok(())
}

fn begin(turn: &mut Turn, args: &Args, style: Style) -> Ruled {
    let (occasion, foe_first) = (Occasion::Within(&FRESH), args.flag(FOE_FIRST));
    let own = entrant(turn, args, 1, occasion)?;
    let side = opposition::stance(turn, args, THE_RESISTANCE, occasion)?.side;
    if side.hero.is_some() && side.hero == own.hero {
        return Err(Refusal::input(format!("{} cannot be on both sides.", side.name)).at(FOE_NAME));
    }
    let other = opponent(turn, args, &side, 2)?;
    let kind = if style == Style::Scored { "A scored" } else { "An extended" };
    let heading = format!("{kind} contest: {} against {}", own.name, spoken(&other.name));
    let ids = [own.id, other.id];
    let pairs = Vec::from_iter((style == Style::Scored).then(|| Pair { sides: ids, ..Pair::default() }));
    let contestants = if foe_first { vec![other, own] } else { vec![own, other] };
    open(
        turn,
        Long { style, contestants, pairs, opener: foe_first.then_some(ids[1]), ..Long::default() },
        args,
        &heading,
    )?;
    followers::muster(turn, ids[0], args)?;
    take_part(turn, ids[0], foe_first)?;
    take_part(turn, ids[1], !foe_first)
}
