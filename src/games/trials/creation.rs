//! Making and editing a questor's sheet.

use super::aptitude::{Aptitude, PerAptitude};
use super::fields::{self, BY, NAME, WHO, WISDOM, number};
use super::questor::{Mystery, Player, Questor, Rating, Role};
use super::{Commands, State, Trials, Turn, budget, payment};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::choice::{Choice, Choosable};
use crate::engine::command::Command;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{capital, same_name, signed};
use crate::engine::view::Preview;

pub const ROLE: Arg<Role> = Arg::new("role");
pub const PLAYER: Arg<String> = Arg::new("player");
pub const REPLACES: Arg<Id> = Arg::new("replaces");
pub const STRENGTHS: Arg<Vec<String>> = Arg::new("strength");
pub const WEAKNESSES: Arg<Vec<String>> = Arg::new("weakness");
pub const PERSONAL: Arg<Vec<(i32, String)>> = Arg::new("mystery");
pub const IMPERSONAL: Arg<Vec<(i32, String)>> = Arg::new("impersonal");
pub const DESCRIPTION: Arg<String> = Arg::new("description");
pub const NOTES: Arg<String> = Arg::new("notes");
const BONUS: Arg<i32> = Arg::new("bonus");

/// The talent and skill of each aptitude, in the order of [`Aptitude::ALL`].
pub const RATINGS: [Arg<(i32, i32)>; 4] =
    [Arg::new("manner"), Arg::new("survival"), Arg::new("warfare"), Arg::new("wits")];

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("creation").frame(Frame::Sheet)
}

pub const QUESTOR: Spec =
    spec("questor", "New questor", "Makes a questor. The sheet may be left unfinished.")
        .also("add create make character player")
        .key('c');

pub const EDIT: Spec =
    spec("edit", "Edit a sheet", "Finishes or corrects a sheet. A list that is given replaces the old.")
        .also("character rename change")
        .key('C');

pub fn commands() -> Commands {
    vec![
        Command::new(QUESTOR, new_fields, create).preview(preview),
        Command::new(EDIT, edit_fields, edit).preview(preview).offered(fields::anyone),
    ]
}

/// The questors who have left play, and whose players have no new one.
pub fn vacancies(game: &Trials) -> impl Iterator<Item = &Questor> {
    let is_last = |gone: &Questor| {
        game.questors.iter().rfind(|q| q.player == gone.player).is_some_and(|q| q.id == gone.id)
    };
    game.questors
        .iter()
        .filter(move |gone| is_last(gone) && game.party().all(|other| other.player != gone.player))
}

fn role(default: Role) -> Field {
    let help = "The lead has 20 points, at most 8 in skills. A supporter has 26, at most 12 in talents.";
    Field::one(ROLE, "Role", Choice::all([Role::Lead, Role::Support]), help).default(default.pick())
}

fn new_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let gone: Vec<Choice<Id>> = vacancies(game).map(|gone| Choice::new(gone.id, &gone.name)).collect();
    let any_gone = !gone.is_empty();
    let mut fields = vec![
        Field::name(NAME, "Name", "What the log calls them.").subject().ideas(&game.setting().names),
        Field::one(REPLACES, "Replaces", gone, "Takes over that player's seat and points.").shown(any_gone),
        role(if game.lead().is_none() { Role::Lead } else { Role::Support }),
        Field::name(PLAYER, "Player", "Who plays them, and owns the narrative points.")
            .shown(!args.has(REPLACES)),
    ];
    fields.extend(traits(game, &Questor::default(), args));
    let help = "A newcomer's experience, as the group sees fit.";
    fields.push(
        number(WISDOM, capital(&game.terms().wisdom), 0, help).shown(game.last_trial.is_some() || any_gone),
    );
    fields
}

fn edit_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, blank) = (&state.game, Questor::default());
    let old = fields::subject(game, args).unwrap_or(&blank);
    let mut fields = vec![
        fields::who(game),
        Field::name(NAME, "Name", "What the log calls them.").default(&old.name).required(true),
        role(old.role),
        Field::name(PLAYER, "Player", "Who plays them.").defaults(game.player(old).map(|p| &p.name)),
    ];
    fields.extend(traits(game, old, args));
    fields.push(Field { extra: false, hotkey: None, ..fields::by() });
    fields
}

fn traits(game: &Trials, old: &Questor, args: &Args) -> Vec<Field> {
    let setting = game.setting();
    let pair = |aptitude: Aptitude| {
        let help = "Talent/skill, as in 4/1. Talent is dice, and skill makes each die likelier.";
        Field::pair(RATINGS[aptitude as usize], game.terms().aptitude(aptitude).to_owned(), help)
            .defaults(old.aptitudes[aptitude].map(|rating| format!("{}/{}", rating.talent, rating.skill)))
    };
    let list = |arg: Arg<Vec<String>>, label: &'static str, help, old: &[String]| {
        Field::text(arg.each(), label, help).defaults(old)
    };
    let mysteries = |arg: Arg<Vec<(i32, String)>>, label: &'static str, help, impersonal: bool| {
        let open = old.open_mysteries().filter(|open| open.impersonal == impersonal);
        let words = open.map(|open| format!("{} {}", open.level, open.text));
        Field::rated(arg.each(), label, help).defaults(words).topic("mysteries")
    };
    let ideas: Vec<String> = setting.mysteries.iter().map(|idea| format!("5 {idea}")).collect();
    let mut fields: Vec<Field> = Aptitude::ALL.map(pair).into();
    fields.extend([
        list(STRENGTHS, "Strength", "A narrow situation that brings out their best.", &old.strengths)
            .enough(game.house.strengths(args.get(ROLE).unwrap_or(old.role)))
            .ideas(&setting.strengths)
            .topic("traits"),
        list(WEAKNESSES, "Weakness", "A flaw of character, not of body.", &old.weaknesses)
            .enough(game.house.weaknesses())
            .ideas(&setting.weaknesses)
            .topic("weaknesses"),
        mysteries(PERSONAL, "Mystery", "A level and a question about themselves: 6 Who is my mother?", false)
            .ideas(&ideas),
        mysteries(IMPERSONAL, "Impersonal", "A level and a riddle of the world: 4 The green tower", true),
        Field::text(DESCRIPTION, "Description", "Looks, manner and past.").default(&old.description),
        Field::text(NOTES, "Notes", "Anything else. The players can read it.").default(&old.notes),
        number(BONUS, "Bonus points", 0, "Added to the budget, as for starting with an infirmity.")
            .default(old.bonus),
    ]);
    fields
}

/// The questor `old` with the form's values written over it. A new mystery has no id yet.
fn revised(old: &Questor, args: &Args) -> Questor {
    let rate = |aptitude: Aptitude| {
        let (talent, skill) = args.get(RATINGS[aptitude as usize])?;
        Some(Rating { talent, skill, ..old.rating(aptitude) })
    };
    let role = args.get(ROLE).unwrap_or(old.role);
    Questor {
        name: args.text(NAME),
        role,
        made_as: if role == old.role { old.made_as } else { role },
        aptitudes: PerAptitude::from_fn(rate),
        bonus: args.get(BONUS).unwrap_or(0),
        wisdom: args.get(WISDOM).unwrap_or(old.wisdom),
        strengths: args.list(STRENGTHS),
        weaknesses: args.list(WEAKNESSES),
        mysteries: revised_mysteries(old, args),
        description: args.text(DESCRIPTION),
        notes: args.text(NOTES),
        ..old.clone()
    }
}

/// A mystery keeps its id, and so its secret answer, when it is reworded or moved.
fn revised_mysteries(old: &Questor, args: &Args) -> Vec<Mystery> {
    let (personal, worldly) = (args.list(PERSONAL), args.list(IMPERSONAL));
    let given = || personal.iter().map(|m| (m, false)).chain(worldly.iter().map(|m| (m, true)));
    let mut open: Vec<&Mystery> = old.open_mysteries().collect();
    let mut all: Vec<Mystery> = old.mysteries.iter().filter(|m| m.revealed.is_some()).cloned().collect();
    for ((level, text), impersonal) in given() {
        let reworded =
            |m: &&Mystery| m.impersonal == impersonal && given().all(|((_, text), _)| *text != m.text);
        let same = open.iter().position(|m| m.text == *text).or_else(|| open.iter().position(reworded));
        let was = same.map(|place| open.remove(place).clone()).unwrap_or_default();
        all.push(Mystery { level: *level, text: text.clone(), impersonal, ..was });
    }
    all
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let old = fields::subject(&state.game, args).cloned().unwrap_or_default();
    Some(Preview::of(budget::rows(&state.game, &revised(&old, args))))
}

fn create(turn: &mut Turn, args: &Args) -> Ruled {
    let seat = args.get(REPLACES).map(|gone| turn.game.questor(gone).map(|gone| gone.player)).transpose()?;
    enlist(turn, revised(&Questor::default(), args), seat, &args.text(PLAYER))
}

/// Adds a questor to the party, at the player's old `seat` if there is one.
pub fn enlist(turn: &mut Turn, mut questor: Questor, seat: Option<Id>, player: &str) -> Ruled {
    questor.id = turn.new_id();
    questor.player = seat.or_else(|| player_named(&turn.game, player)).unwrap_or_else(|| {
        let id = turn.new_id();
        turn.game.players.push(Player { id, name: player.to_owned(), ..Player::default() });
        id
    });
    let game = &turn.game;
    let earlier =
        game.questors.iter().rfind(|other| other.player == questor.player).map(|other| other.number);
    questor.number = names::free_number(&game.cast(), earlier);
    turn.announce(format!("{} joins the quest as {}", questor.name, turn.game.terms().role(questor.role)));
    file(turn, questor, None)
}

fn player_named(game: &Trials, name: &str) -> Option<Id> {
    game.players
        .iter()
        .find(|player| !name.is_empty() && same_name(&player.name, name))
        .map(|player| player.id)
}

fn edit(turn: &mut Turn, args: &Args) -> Ruled {
    let old = turn.game.questor(args.need(WHO)?)?.clone();
    let mut new = revised(&old, args);
    let player = args.text(PLAYER);
    let reason = format!("Only {} may change {}.", turn.game.voice(old.id), old.name);
    turn.forbid(fields::is_stranger(&turn.game, &old, &args.text(BY)), reason)?;
    let regifted = |a: Aptitude| old.aptitudes[a].is_some_and(|rating| rating.talent != new.rating(a).talent);
    turn.forbid(
        old.tried && Aptitude::ALL.into_iter().any(regifted),
        "Talents never change once play has begun.",
    )?;
    match player_named(&turn.game, &player).filter(|id| *id != old.player) {
        Some(other) => new.player = other,
        None => turn.game.player_mut(old.id)?.name = player,
    }
    turn.tell(match new.name == old.name {
        true => format!("{}'s sheet is revised", new.name),
        false => format!("{} is now called {}", old.name, new.name),
    });
    file(turn, new, Some(&old))
}

/// Checks a sheet, puts it in the party and pays for its leftover points. What the GM has already
/// allowed on the `old` one is not questioned again.
fn file(turn: &mut Turn, mut questor: Questor, old: Option<&Questor>) -> Ruled {
    let others: Vec<Questor> = turn.game.party().filter(|other| other.id != questor.id).cloned().collect();
    if let Some(twin) = others.iter().find(|other| same_name(&other.name, &questor.name)) {
        return Err(Refusal::input(format!(
            "{} is already in the party. To change that sheet, use edit.",
            twin.name
        ))
        .at(NAME));
    }
    let breaches = |sheet: &Questor| {
        let lead = others.iter().find(|other| other.role == Role::Lead && sheet.role == Role::Lead);
        let lead = lead
            .map(|lead| format!("{} is the {}, and there is only one.", lead.name, turn.game.terms().lead));
        let sibling = others.iter().find(|other| other.player == sheet.player);
        let sibling =
            sibling.map(|other| format!("{} already plays {}.", turn.game.voice(other.id), other.name));
        lead.into_iter().chain(sibling).chain(budget::breaches(&turn.game, sheet)).collect::<Vec<String>>()
    };
    let (allowed, found) = (old.map(breaches).unwrap_or_default(), breaches(&questor));
    found.into_iter().try_for_each(|breach| turn.forbid(!allowed.contains(&breach), breach))?;
    for mystery in questor.mysteries.iter_mut().filter(|mystery| mystery.id == Id::NONE) {
        mystery.id = turn.new_id();
    }
    let (id, made_as, left) = (questor.id, questor.made_as, budget::leftover(&turn.game, &questor));
    let mut paid = std::mem::replace(&mut questor.paid, left);
    match turn.game.questors.iter_mut().find(|other| other.id == id) {
        Some(place) => *place = questor,
        None => turn.game.questors.push(questor),
    }
    if let Some(old) = old.filter(|old| old.made_as != made_as) {
        pay_leftover(turn, id, old.made_as, -std::mem::take(&mut paid))?;
    }
    pay_leftover(turn, id, made_as, left - paid)
}

/// Leftover points become virtue for the lead, and narrative points for a supporter's player.
fn pay_leftover(turn: &mut Turn, who: Id, role: Role, points: i32) -> Ruled {
    let prize = if role == Role::Lead { turn.game.terms().virtue.clone() } else { "NP".to_owned() };
    if points != 0 {
        turn.tell(format!("Leftover points: {} {prize}", signed(points)));
    }
    if role == Role::Lead {
        payment::pay_virtue(turn, who, -points)
    } else {
        payment::pay_np(turn, who, -points)
    }
}
