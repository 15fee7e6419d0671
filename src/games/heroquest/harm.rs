//! Giving a character a state of adversity, and lifting one.

use crate::engine::entry::OccasionKind;
use crate::engine::highlights::Weight;
use crate::engine::view::Labelled;
use serde::{Deserialize, Serialize};

use super::character::{self, Character};
use super::consequences::Owed;
use super::fields::{self, FOLLOWERS, ON, TEXT, WHO};
use super::hero::{Adversity, Harm};
use super::supporting::Supporting;
use super::{Commands, HeroQuest, State, Turn, attempt, possessions, sheet, supporting};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;

pub const STATE: Arg<Harm> = Arg::new("state");
const KIND: Arg<Kind> = Arg::new("kind");
const WHAT: Arg<Id> = Arg::new("what");

pub const HARM: Spec = Spec::new(
    "harm",
    "State of adversity",
    "Leaves any character dazed, hurt, impaired, injured, dying or dead.",
)
.also("injury wound damage hurt")
.topic("adversity")
.key('I');

pub fn commands() -> Commands {
    let lift =
        Spec::new("lift", "Lift a state or bonus", "Removes a state of adversity, benefit or augment.");
    vec![
        Command::new(HARM, harm_fields, inflict).offered(fields::anyone),
        Command::new(lift.topic("adversity"), lift_fields, remove).offered(fields::anyone),
    ]
}

/// How far a state reaches.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// Everything that the character does, as a wound does.
    Bodily,
    /// Some abilities only, as a disgrace or a debt does.
    Related,
}

impl Choosable for Kind {}

/// The place of the offer that the arguments take up: the character's latest of that state, or else their latest.
/// A hero's name also stands for a follower's offer, if the hero has none and nothing else is said.
fn offer(game: &HeroQuest, args: &Args) -> Option<usize> {
    let (who, state) = (args.get(WHO)?, args.get(STATE));
    let is_theirs = |owed: &Owed| owed.harm.is_some() && owed.bearer(game) == who;
    let same = game.owed.iter().rposition(|owed| is_theirs(owed) && owed.harm == state);
    let is_followers = |owed: &Owed| {
        owed.harm.is_some() && owed.who == who && state.is_none_or(|state| owed.harm == Some(state))
    };
    let followers = || game.owed.iter().rposition(is_followers).filter(|_| !args.has(KIND));
    same.or_else(|| game.owed.iter().rposition(is_theirs)).or_else(followers)
}

fn harm_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, who, kind) = (&state.game, Character::named(state, args, WHO), args.get(KIND));
    let owed = offer(game, args).map(|place| &game.owed[place]);
    let is_undecided = who.as_ref().is_some_and(|who| {
        game.undecided.iter().any(|id| *id == who.id() || who.sheet.ability(*id).is_some())
    });
    let offered = owed.map(|owed| owed.bearer(game)).or(game
        .undecided
        .iter()
        .copied()
        .find(|id| Some(*id) == args.get(WHO)));
    let follower = || {
        game.undecided
            .iter()
            .copied()
            .find(|id| who.as_ref().is_some_and(|who| who.sheet.ability(*id).is_some()))
    };
    let whose = match offered.or_else(follower).filter(|id| Some(*id) != args.get(WHO)) {
        Some(follower) => format!("for {}", game.name(follower)),
        None if is_undecided && !args.has(STATE) => "as their latest result offers".to_owned(),
        None => String::new(),
    };
    let abilities = fields::abilities(who.as_ref().map(|who| &*who.sheet), |ability| {
        who.as_ref().is_some_and(|who| who.can_use(ability))
    });
    let abilities: Vec<Choice<Id>> = abilities
        .into_iter()
        .filter(|choice| Some(choice.value) != args.get(WHO) || who.as_ref().is_some_and(Character::is_part))
        .collect();
    let is_related =
        kind.map_or(args.get(STATE).is_some_and(|harm| !harm.is_bodily()), |kind| kind == Kind::Related);
    let used = owed.filter(|owed| {
        kind == Some(Kind::Related) || (kind.is_none() && (is_related || owed.doom.is_some()))
    });
    let among = |ids: &[Id], choices: &[Choice<Id>]| {
        joined(ids.iter().filter(|id| choices.iter().any(|choice| choice.value == **id)))
    };
    let followers = fields::followers(game, who.as_ref().filter(|who| who.is_hero()));
    let by_default = match (used.filter(|owed| !owed.on.is_empty()), kind) {
        (_, Some(_)) => "",
        _ if game.veiled && is_undecided => "if left blank, by the state",
        (Some(_), None) => "if left blank, related",
        (None, None) => "if left blank, bodily",
    };
    let first = game
        .owed
        .iter()
        .rfind(|owed| owed.harm.is_some())
        .map(|owed| owed.bearer(game))
        .or(game.undecided.first().copied());
    // An offer can outlast its bearer's place in play.
    let everyone = character::everyone(state);
    let first = first.filter(|id| everyone.iter().any(|choice| choice.value == *id));
    vec![
        Field::one(WHO, "Who", everyone, "A hero, follower, vehicle or supporting character.").subject().suggest(first),
        Field::one(STATE, "State", Choice::all(Harm::ALL), "Hurt is -3, impaired -6, injured a bump down.")
            .subject()
            .required(!is_undecided)
            .defaults(owed.and_then(|owed| owed.harm).map(Harm::word))
            .gloss(whose),
        Field::one(
            KIND,
            "Kind",
            Choice::all([Kind::Bodily, Kind::Related]),
            "Bodily harm hinders everything. Related harm, like that of a disgrace, hinders only some abilities.",
        )
        .subject()
        .required(false)
        .gloss(by_default),
        Field::many(ON, "Touches", abilities.clone(), "The related abilities. A keyword brings all of its own.")
            .defaults(used.map(|owed| among(&owed.on, &abilities)))
            .only_if(kind != Some(Kind::Bodily), "bodily harm touches everything.")
            .shown(kind == Some(Kind::Related) || args.has(ON))
            .hotkey('o'),
        Field::many(FOLLOWERS, "Followers", followers.clone(), "Those who took part, and suffer one level worse.")
            .defaults(owed.map(|owed| among(&owed.followers, &followers)))
            .shown(!followers.is_empty())
            .extra('f'),
        Field::name(TEXT, "What it is", "A wound, a shame, a debt.").hotkey('t'),
    ]
}

/// Puts a state on the sheet of `who`. A death that touches only some of a hero's abilities strikes those off, one
/// that touches them all takes the hero out of play, and any death of a follower or vehicle is its loss.
pub fn afflict(turn: &mut Turn, who: Id, mut state: Adversity) -> Ruled {
    state.id = turn.new_id();
    let sheet = turn.game.character(who)?.sheet.into_owned();
    let (bearer, harm) = (sheet.bearer(&state.on), state.harm);
    let words = sheet::adversity(&sheet, &state);
    let news = match bearer.is_singular() {
        true => format!("{} is {words}", bearer.name()),
        false => format!("The Narrator declares {} {words}", bearer.name()),
    };
    match harm {
        Harm::Dead if bearer.is_hero() && state.on.is_empty() => {
            turn.game.hero_mut(sheet.id)?.gone = true;
            turn.proclaim(OccasionKind::Death, format!("{} dies", bearer.name()), &news, "");
        }
        Harm::Dead if !sheet.is_supporting() => {
            if bearer.is_follower() {
                let title = match bearer.is_singular() {
                    true => format!("{} dies", bearer.name()),
                    false => format!("The end of {}", bearer.name()),
                };
                turn.proclaim(OccasionKind::Death, title, &news, "");
            } else if bearer.is_part() && bearer.is_covered_by(&state.on) {
                turn.announce(news);
            }
            possessions::forfeit(turn, sheet.id, &state.on)?;
        }
        _ => {
            turn.game.sheet_mut(sheet.id)?.states.push(state);
            let is_known = |one: &Supporting| one.sheet.id == sheet.id && one.is_known(turn);
            if harm == Harm::Dead && turn.game.supporting.iter().any(is_known) {
                turn.remember(Weight::Notable, &news);
            }
            supporting::tell(turn, sheet.id, news);
            if bearer.is_retainer() && harm >= Harm::Injured {
                turn.tell("Retainers so badly used are apt to leave");
            }
        }
    }
    Ok(())
}

/// Each character's states that outlast the evening, as one line of the recap.
pub fn lasting(game: &HeroQuest) -> Vec<Labelled> {
    let lines = game.characters().filter_map(|one| {
        let states = one.states().filter(|state| state.harm > Harm::Hurt && state.harm != Harm::Dead);
        let states: Vec<String> = states.map(|state| sheet::adversity(&one.sheet, state)).collect();
        (!states.is_empty()).then(|| format!("{}: {}", one.name(), states.join("; ")))
    });
    lines.map(|line| Labelled::new("Adversity", line)).collect()
}

fn inflict(turn: &mut Turn, args: &Args) -> Ruled {
    if turn.game.veiled {
        // The veiled copy only foresees refusals, and does not know what is on offer.
        return Ok(());
    }
    let (harm, related) = (args.need(STATE)?, args.list(ON));
    supporting::enlist(turn, args.need(WHO)?, false);
    let place = offer(&turn.game, args);
    let who = match place.filter(|_| related.is_empty()) {
        Some(place) => turn.game.owed[place].bearer(&turn.game),
        None => args.need(WHO)?,
    };
    let owed = place.map(|place| turn.game.owed.remove(place)).unwrap_or_default();
    let is_bodily = related.is_empty();
    if is_bodily && args.get(KIND) == Some(Kind::Related) {
        return Err(Refusal::input("Name the abilities that it touches.").at(ON));
    }
    let on = if is_bodily { turn.game.character(who)?.whole() } else { related };
    let state = Adversity {
        harm,
        on,
        text: args.text(TEXT),
        cause: owed.cause,
        measure: owed.measure,
        ..Adversity::default()
    };
    attempt::close(&mut turn.game);
    afflict(turn, who, state.clone())?;
    let mut shared: Vec<Id> = Vec::new();
    for ability in args.list(FOLLOWERS) {
        let Ok(follower) = turn.game.character(ability) else { continue };
        if !shared.contains(&follower.id()) {
            shared.push(follower.id());
            let on = if is_bodily { follower.whole() } else { vec![ability] };
            afflict(turn, ability, Adversity { harm: harm.worse(), on, ..state.clone() })?;
        }
    }
    Ok(())
}

/// A hero's list includes what their followers and vehicles have.
fn liftable(who: &Character) -> Vec<Choice<Id>> {
    let sheet = &*who.sheet;
    let choice = |id: Id, on: &[Id], words: String| match sheet.bearer(on) {
        bearer if bearer.id() == who.id() => Some(Choice::new(id, words)),
        bearer => (!who.is_part()).then(|| Choice::new(id, format!("{}: {words}", bearer.name()))),
    };
    let states =
        sheet.states.iter().filter_map(|state| choice(state.id, &state.on, sheet::adversity(sheet, state)));
    states
        .chain(sheet.boons.iter().filter_map(|boon| choice(boon.id, &boon.on, sheet::boon(sheet, boon))))
        .collect()
}

fn lift_fields(state: &State, args: &Args) -> Vec<Field> {
    let choices = Character::named(state, args, WHO).map(|who| liftable(&who)).unwrap_or_default();
    vec![
        Field::one(
            WHO,
            "Who",
            character::everyone(state),
            "A hero, follower, vehicle or supporting character.",
        )
        .subject(),
        Field::one(WHAT, "What", choices, "The state, benefit or augment.").subject(),
    ]
}

fn remove(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, id) = (Character::need(turn, args, WHO)?, args.need(WHAT)?);
    let label = liftable(&who).into_iter().find(|choice| choice.value == id).map(|choice| choice.label);
    let (news, who) = (format!("Lifted from {}: {}", who.name(), label.unwrap_or_default()), who.id());
    let sheet = turn.game.sheet_mut(who)?;
    sheet.states.retain(|state| state.id != id);
    sheet.boons.retain(|boon| boon.id != id);
    supporting::tell(turn, who, news);
    Ok(())
}
