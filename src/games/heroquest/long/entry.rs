//! Beginning a scored or extended contest, and making its contestants.

use super::extended::Ledger;
use super::{Contestant, Long, Pair, RETAINER, Style};
use crate::engine::command::{Command, Spec};
use crate::engine::field::{Field, Kind};
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::games::heroquest::fields::{self, flag, number};
use crate::games::heroquest::hero::{Hero, Sort, UNLISTED};
use crate::games::heroquest::stance::FOE;
use crate::games::heroquest::{Commands, HeroQuest, State, Turn, attempt, consequences, simple};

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
            |turn, args| begin(turn, &args, Style::Scored),
        )
        .offered(may_begin),
        Command::new(
            extended.key('E'),
            |state, args| begin_fields(state, args, Style::Extended),
            |turn, args| begin(turn, &args, Style::Extended),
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
    let (goal, climax) = (args.text("goal"), args.has("climax"));
    let prize = if goal.is_empty() { String::new() } else { format!(", for “{goal}”") };
    turn.tell(format!("{heading}{prize}{}", if climax { ". This is the climax" } else { "" }));
    attempt::close(&mut turn.game);
    turn.game.long =
        Some(Long { goal, climax, stakes: args.get("stakes").unwrap_or_default(), round: 1, ..long });
    Ok(())
}

pub fn is_retainer(game: &HeroQuest, hero: Id, ability: Id) -> bool {
    game.hero(hero)
        .ok()
        .and_then(|hero| hero.ability(ability))
        .is_some_and(|ability| ability.sort == Sort::Retainer)
}

pub fn followers_field(state: &State, args: &Args, extended: bool) -> Field {
    let choices = fields::abilities(fields::named(&state.game, args, "who"), |ability| ability.is_follower());
    let help = "Each adds the rating of one ability to the hero's advantage points.";
    Field::new("followers", "Followers", Kind::Many(choices.clone()), help)
        .shown(extended && !choices.is_empty())
        .extra('w')
        .topic("followers")
}

pub fn foe_fields(state: &State, name: &str, extended: bool) -> [Field; 4] {
    let hp = simple::foe_numbers(state, name).map(|numbers| numbers.1);
    [
        number("hp", "Foe's points", 0, "Hero points of the foe's own.").defaults(hp).extra('p'),
        flag("impersonal", "Impersonal", "A mountain or a market, whose bids follow from its points.")
            .shown(extended)
            .extra('i'),
        flag("desperate", "Desperate", "A major foe, who may bid up to their starting points.")
            .shown(extended)
            .extra('d'),
        number("foe-edge", "Foe's edge", -99, "Added to the bids that they win by attacking.")
            .shown(extended && state.game.options.edges)
            .extra('o'),
    ]
}

pub fn edge_field(state: &State, extended: bool) -> Field {
    number("edge", "Edge", -99, "Added to the bids that they win by attacking. A handicap is negative.")
        .shown(extended && state.game.options.edges)
        .extra('e')
}

fn begin_fields(state: &State, args: &Args, style: Style) -> Vec<Field> {
    let (foe, extended) = (args.text("foe"), style == Style::Extended);
    let rival = simple::rival(&state.game, &foe);
    let mut fields = Vec::from(simple::actor_fields(state, args));
    fields.extend([
        simple::foe_field(state, "foe", "Any name, a notebook character, a creature or another hero.")
            .hotkey('f'),
        FOE.ability_field(rival).shown(rival.is_some()).required(rival.is_some()),
    ]);
    let usual = simple::foe_numbers(state, &foe).map(|numbers| (numbers.0, "the foe"));
    fields.extend(simple::resistance_fields(state, args, usual).map(|field| field.shown(rival.is_none())));
    fields.extend([
        fields::prize().hotkey('g'),
        flag("climax", "Climax", "Every point against anyone counts towards their harm.")
            .shown(!extended)
            .hotkey('x'),
        flag("foe-first", "Foe first", "The foe began it, and so bids first.").shown(extended).extra('t'),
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
    let (hero, followers) = (turn.game.hero(args.need("who")?)?.clone(), args.ids("followers"));
    require_retainers(turn, hero.id, &followers)?;
    let lent = |id: &Id| {
        hero.ability(*id)
            .map_or(0, |ability| if ability.sort == Sort::Retainer { RETAINER } else { ability.rating })
    };
    let ledger = Ledger {
        extra: followers.iter().map(lent).sum(),
        followers,
        edge: args.number("edge").unwrap_or(0),
        desperate: true,
        ..Ledger::default()
    };
    Ok(Contestant { ledger, ..hero_contestant(turn, &hero, args.get("ability"), team) }.expecting(&turn.game))
}

pub fn foe(turn: &mut Turn, args: &Args, name: &str, rating: i32) -> Contestant {
    let (impersonal, edge) = (args.has("impersonal"), args.number("foe-edge").unwrap_or(0));
    let ledger =
        Ledger { impersonal, desperate: args.has("desperate") && !impersonal, edge, ..Ledger::default() };
    let (hp, team) = (args.number("hp").unwrap_or(0), args.number("team").unwrap_or(2));
    Contestant { id: turn.new_id(), name: name.to_owned(), rating, hp, team, ledger, ..Contestant::default() }
}

fn begin(turn: &mut Turn, args: &Args, style: Style) -> Ruled {
    let (own, name) = (entrant(turn, args, 1)?, args.get("foe").unwrap_or("The resistance".to_owned()));
    let other = match simple::rival(&turn.game, &name).cloned() {
        Some(rival) if Some(rival.id) == own.hero => {
            return Err(Refusal::input(format!("{name} cannot be on both sides.")).at("foe"));
        }
        Some(rival) => Contestant {
            ledger: Ledger { desperate: true, ..Ledger::default() },
            ..hero_contestant(turn, &rival, args.get("foe-ability"), 2)
        }
        .expecting(&turn.game),
        None => foe(turn, args, &name, args.need("resistance")?),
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
    let contestants = if args.has("foe-first") { vec![other, own] } else { vec![own, other] };
    open(turn, Long { style, contestants, pairs, ..Long::default() }, args, &heading)
}
