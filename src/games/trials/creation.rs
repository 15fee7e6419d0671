//! Making and editing a questor's sheet.

use serde::Deserialize;

use super::aptitude::{Aptitude, PerAptitude};
use super::fields::{self, number};
use super::questor::{Mystery, Player, Questor, Rating, Role};
use super::{Commands, State, Trials, Turn, budget};
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::field::{Choice, Field, Kind};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::names;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::{capital, same_name, signed};
use crate::engine::view::Preview;

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("creation").frame(Frame::Sheet);
    let making = spec("questor", "New questor", "Makes a questor. The sheet may be left unfinished.")
        .also("add create make character player");
    let editing =
        spec("edit", "Edit a sheet", "Finishes or corrects a sheet. A list that is given replaces the old.");
    vec![
        Command::new(making.key('c'), new_fields, create).preview(preview),
        Command::new(editing.key('C'), edit_fields, edit).preview(preview).offered(fields::anyone),
    ]
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sheet {
    who: Option<Id>,
    name: String,
    role: Option<Role>,
    player: String,
    manner: Option<(i32, i32)>,
    survival: Option<(i32, i32)>,
    warfare: Option<(i32, i32)>,
    wits: Option<(i32, i32)>,
    strength: Vec<String>,
    weakness: Vec<String>,
    mystery: Vec<(i32, String)>,
    impersonal: Vec<(i32, String)>,
    description: String,
    notes: String,
    bonus: i32,
    wisdom: Option<i32>,
    replaces: Option<Id>,
    by: String,
}

/// Those who have left play, and whose players have no questor.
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
    Field::new("role", "Role", Kind::One(Choice::words(&["lead", "support"])), help).default(default.key())
}

fn new_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let gone: Vec<Choice> = vacancies(game).map(|gone| Choice::new(gone.id, &gone.name)).collect();
    let any_gone = !gone.is_empty();
    let mut fields = vec![
        Field::new("name", "Name", Kind::Name, "What the log calls them.")
            .subject()
            .ideas(&game.setting().names),
        Field::new("replaces", "Replaces", Kind::One(gone), "Takes over that player's seat and points.")
            .shown(any_gone),
        role(if game.lead().is_none() { Role::Lead } else { Role::Support }),
        Field::new("player", "Player", Kind::Name, "Who plays them, and owns the narrative points.")
            .shown(!args.has("replaces")),
    ];
    fields.extend(traits(game, &Questor::default(), args));
    let help = "A newcomer's experience, as the group sees fit.";
    fields.push(
        number("wisdom", capital(&game.terms().wisdom), 0, help).shown(game.last_trial.is_some() || any_gone),
    );
    fields
}

fn edit_fields(state: &State, args: &Args) -> Vec<Field> {
    let (game, blank) = (&state.game, Questor::default());
    let old = fields::subject(game, args).unwrap_or(&blank);
    let mut fields = vec![
        fields::who(game),
        Field::new("name", "Name", Kind::Name, "What the log calls them.").default(&old.name).required(true),
        role(old.role),
        Field::new("player", "Player", Kind::Name, "Who plays them.")
            .defaults(game.player(old).map(|p| &p.name)),
    ];
    fields.extend(traits(game, old, args));
    fields.push(Field { extra: false, hotkey: None, ..fields::by() });
    fields
}

fn traits(game: &Trials, old: &Questor, args: &Args) -> Vec<Field> {
    let setting = game.setting();
    let pair = |aptitude: Aptitude| {
        let help = "Talent/skill, as in 4/1. Talent is dice, and skill makes each die likelier.";
        Field::new(aptitude.key(), game.terms().aptitude(aptitude), Kind::Pair, help)
            .defaults(old.aptitudes[aptitude].map(|rating| format!("{}/{}", rating.talent, rating.skill)))
    };
    let list = |key, label: &str, help, old: &[String]| {
        Field::new(key, label, Kind::Text, help).repeats().defaults(old)
    };
    let mysteries = |key, label: &str, help, impersonal: bool| {
        let open = old.open_mysteries().filter(|open| open.impersonal == impersonal);
        let words = open.map(|open| format!("{} {}", open.level, open.text));
        Field::new(key, label, Kind::Rated, help).repeats().defaults(words).topic("mysteries")
    };
    let ideas: Vec<String> = setting.mysteries.iter().map(|idea| format!("5 {idea}")).collect();
    let mut fields: Vec<Field> = Aptitude::ALL.map(pair).into();
    fields.extend([
        list("strength", "Strength", "A narrow situation that brings out their best.", &old.strengths)
            .enough(game.house.strengths(args.get("role").unwrap_or(old.role)))
            .ideas(&setting.strengths)
            .topic("traits"),
        list("weakness", "Weakness", "A flaw of character, not of body.", &old.weaknesses)
            .enough(game.house.weaknesses())
            .ideas(&setting.weaknesses)
            .topic("weaknesses"),
        mysteries(
            "mystery",
            "Mystery",
            "A level and a question about themselves: 6 Who is my mother?",
            false,
        )
        .ideas(&ideas),
        mysteries("impersonal", "Impersonal", "A level and a riddle of the world: 4 The green tower", true),
        Field::new("description", "Description", Kind::Text, "Looks, manner and past.")
            .default(&old.description),
        Field::new("notes", "Notes", Kind::Text, "Anything else. The players can read it.")
            .default(&old.notes),
        number("bonus", "Bonus points", 0, "Added to the budget, as for starting with an infirmity.")
            .default(old.bonus),
    ]);
    fields
}

impl Sheet {
    /// `old` with this sheet's words. A new mystery has no id yet.
    fn onto(&self, old: &Questor) -> Questor {
        let pairs = [self.manner, self.survival, self.warfare, self.wits];
        let rate = |aptitude: Aptitude| {
            pairs[aptitude as usize].map(|(talent, skill)| Rating { talent, skill, ..old.rating(aptitude) })
        };
        let role = self.role.unwrap_or(old.role);
        Questor {
            name: self.name.clone(),
            role,
            made_as: if role == old.role { old.made_as } else { role },
            aptitudes: PerAptitude::from_fn(rate),
            bonus: self.bonus,
            wisdom: self.wisdom.unwrap_or(old.wisdom),
            strengths: self.strength.clone(),
            weaknesses: self.weakness.clone(),
            mysteries: self.mysteries(old),
            description: self.description.clone(),
            notes: self.notes.clone(),
            ..old.clone()
        }
    }

    /// A mystery keeps its id, and so its secret answer, when it is reworded or moved.
    fn mysteries(&self, old: &Questor) -> Vec<Mystery> {
        let given =
            || self.mystery.iter().map(|m| (m, false)).chain(self.impersonal.iter().map(|m| (m, true)));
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
}

fn preview(state: &State, args: &Args) -> Option<Preview> {
    let old = fields::subject(&state.game, args).cloned().unwrap_or_default();
    Some(Preview::of(budget::rows(&state.game, &args.typed::<Sheet>().ok()?.onto(&old))))
}

fn create(turn: &mut Turn, sheet: Sheet) -> Ruled {
    let seat = sheet.replaces.map(|gone| turn.game.questor(gone).map(|gone| gone.player)).transpose()?;
    enlist(turn, sheet.onto(&Questor::default()), seat, &sheet.player)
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
    turn.herald(format!("{} joins the quest as {}", questor.name, turn.game.terms().role(questor.role)));
    file(turn, questor, None)
}

fn player_named(game: &Trials, name: &str) -> Option<Id> {
    game.players
        .iter()
        .find(|player| !name.is_empty() && same_name(&player.name, name))
        .map(|player| player.id)
}

fn edit(turn: &mut Turn, sheet: Sheet) -> Ruled {
    let old = turn.game.questor(sheet.who.unwrap_or_default())?.clone();
    let mut new = sheet.onto(&old);
    let reason = format!("Only {} may change {}.", turn.game.voice(old.id), old.name);
    turn.forbid(fields::is_stranger(&turn.game, &old, &sheet.by), reason)?;
    let regifted = |a: Aptitude| old.aptitudes[a].is_some_and(|rating| rating.talent != new.rating(a).talent);
    turn.forbid(
        old.tried && Aptitude::ALL.into_iter().any(regifted),
        "Talents never change once play has begun.",
    )?;
    match player_named(&turn.game, &sheet.player).filter(|id| *id != old.player) {
        Some(other) => new.player = other,
        None => turn.game.player_mut(old.id)?.name.clone_from(&sheet.player),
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
        .at("name"));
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
        fields::pay_virtue(turn, who, -points)
    } else {
        fields::pay_np(turn, who, -points)
    }
}
