//! Mysteries: gaining them in play, the GM's answers, and revealing them.

use super::fields::{self, LEVEL, NP, TEXT, WHO};
use super::questor::{Mystery, Questor};
use super::{Commands, State, Trials, Turn, party, payment};
use crate::engine::arg::{Arg, joined};
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::choice::Choice;
use crate::engine::command::Command;
use crate::engine::entry::OccasionKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::spec::Spec;
use crate::engine::text::{fold, listed, sentence};
use crate::engine::view::{Due, Labelled, Note, Panel, Preview, Tone};

const MYSTERY: Arg<Id> = Arg::new("mystery");
const WITNESSES: Arg<Vec<Id>> = Arg::new("witnesses");
pub const IMPERSONAL: Arg<bool> = Arg::new("impersonal");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("mysteries")
}

const REVEAL: Spec =
    spec("reveal", "Reveal a mystery", "Gives its owner its level in wisdom, and each witness 1.")
        .also("solve discover")
        .key('m');
const ANSWER: Spec = spec("answer", "Answer a mystery", "Notes the secret answer, told when it is revealed.")
    .also("solution secret")
    .gm_only();
pub const GAIN: Spec = spec("mystery", "New mystery", "Adds a mystery that a player has built in play.")
    .also("question riddle")
    .key('M');

pub fn commands() -> Commands {
    let any_open = |state: &State| !state.game.threads().is_empty();
    vec![
        Command::new(REVEAL, reveal_fields, reveal).offered(any_open).preview(reveal_preview),
        Command::new(ANSWER, answer_fields, answer).offered(any_open),
        Command::new(GAIN, gain_fields, gain).offered(fields::anyone),
    ]
}

/// The Grail is everyone's mystery, so it can be nobody's own.
pub fn names_the_grail(game: &Trials, text: &str) -> Option<String> {
    let (term, folded) = (fold(&game.terms().grail), fold(text));
    let words = || folded.split(|c: char| !c.is_alphanumeric());
    let named = words().any(|word| word == "grail") || folded.contains(&term);
    named.then(|| format!("No mystery may be about {} itself.", game.terms().grail))
}

fn which(game: &Trials, args: &Args) -> Field {
    let open: Vec<&Mystery> =
        fields::subject(game, args).into_iter().flat_map(|q| q.open_mysteries()).collect();
    let only = open.first().filter(|_| open.len() == 1).map(|mystery| mystery.id);
    let choices = open.iter().map(|mystery| Choice::new(mystery.id, &mystery.text)).collect();
    let help = "Its place among the open mysteries on the sheet, or a word of it.";
    Field::one(MYSTERY, "Mystery", choices, help).required(true).defaults(only)
}

fn reveal_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    let others =
        game.party().map(|q| q.id).filter(|id| state.table.is_present(*id) && Some(*id) != args.get(WHO));
    vec![
        fields::who(game),
        which(game, args),
        Field::many(WITNESSES, "Witnesses", game.cast(), "By default, everyone else who is here.")
            .default(joined(others))
            .hotkey('w'),
        fields::text("Answer", "By default, the answer that the GM noted.").extra('t'),
    ]
}

/// While the veil is down no answer is found, so the words for that case leave open whether one was noted.
fn reveal_preview(state: &State, args: &Args) -> Option<Preview> {
    let noted = args.get(MYSTERY).and_then(|id: Id| state.secrets.game.answers.get(&id));
    let outcome = match (noted, args.has(TEXT)) {
        (Some(_), false) => "The table is now told it.",
        (Some(_), true) => "The table is told the typed answer in its place.",
        (None, false) => "If the GM noted a secret answer, the table is now told it.",
        (None, true) => return None,
    };
    let noted = noted.map(|answer| Tone::Secret.item("Noted", answer));
    Some(Preview::of(noted.into_iter().chain([Tone::Dim.row(outcome)]).collect()))
}

/// Each questor's open mysteries, as one line of the recap.
pub fn open(game: &Trials) -> Vec<Labelled> {
    let lines = game.party().filter_map(|questor| {
        let open: Vec<String> = questor.open_mysteries().map(|mystery| sentence(&mystery.text)).collect();
        (!open.is_empty()).then(|| format!("{}: {}", questor.name, open.join(" ")))
    });
    lines.map(|line| Labelled::new("Open mysteries", line)).collect()
}

fn reveal(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, id, text) = (args.need(WHO)?, args.need(MYSTERY)?, args.text(TEXT));
    let mut witnesses = args.list(WITNESSES);
    witnesses.retain(|witness| *witness != who);
    [who].iter().chain(&witnesses).try_for_each(|id| party::require_present(turn, *id))?;
    let noted = turn.secrets.game.answers.get(&id).cloned();
    let answer = Some(text).filter(|text| !text.is_empty()).or(noted).unwrap_or_default();
    let owner = turn.game.questor_mut(who)?;
    let mystery = owner.mysteries.iter_mut().find(|mystery| mystery.id == id);
    let mystery = mystery.ok_or_else(|| Refusal::input("That mystery is not on the sheet."))?;
    mystery.revealed = Some(answer.clone());
    let (level, question) = (mystery.level, mystery.text.clone());
    owner.wisdom += level;
    let (name, wisdom) = (owner.name.clone(), turn.game.terms().wisdom.clone());
    let news = format!("{name}'s mystery is revealed: {question}");
    turn.proclaim(OccasionKind::Revelation, question, &news, &answer);
    turn.tell(format!("{name} gains {level} {wisdom}"));
    for witness in &witnesses {
        turn.game.questor_mut(*witness)?.wisdom += 1;
    }
    if !witnesses.is_empty() {
        turn.tell(format!("1 {wisdom} to {}", listed(witnesses.iter().map(|id| turn.game.name(*id)), "and")));
    }
    Ok(())
}

fn answer_fields(state: &State, args: &Args) -> Vec<Field> {
    let noted = args.get(MYSTERY).and_then(|id: Id| state.secrets.game.answers.get(&id));
    let text =
        fields::text("Answer", "Only the GM reads it until then.").defaults(noted).required(noted.is_none());
    vec![fields::who(&state.game), which(&state.game, args), text]
}

fn answer(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, mystery, text) = (args.need(WHO)?, args.need(MYSTERY)?, args.text(TEXT));
    let question = turn.game.questor(who)?.mysteries.iter().find(|m| m.id == mystery).map(|m| m.text.clone());
    turn.tell_gm(format!("The answer to “{}”: {text}", question.unwrap_or_default()));
    match text.is_empty() {
        true => turn.secrets.game.answers.remove(&mystery),
        false => turn.secrets.game.answers.insert(mystery, text),
    };
    Ok(())
}

/// The answers that the GM has noted to mysteries which are still open.
pub fn notes(state: &State) -> Vec<Note> {
    let note = |owner: &Questor, mystery: &Mystery| {
        let rows = vec![
            Tone::Plain.item("Mystery of", format!("{}, level {}", owner.name, mystery.level)),
            Tone::Secret.item("Answer", state.secrets.game.answers.get(&mystery.id)?),
        ];
        let call = |spec| Call::to(spec).with(WHO, owner.id).with(MYSTERY, mystery.id);
        Some(Note {
            kind: "answer".to_owned(),
            panel: Panel { title: mystery.text.clone(), rows },
            uses: vec![Due::new("Reveal it", call(REVEAL)), Due::new("Edit it", call(ANSWER))],
        })
    };
    let party = state.game.party();
    party.flat_map(|owner| owner.open_mysteries().filter_map(move |mystery| note(owner, mystery))).collect()
}

fn gain_fields(state: &State, args: &Args) -> Vec<Field> {
    let game = &state.game;
    vec![
        fields::who(game),
        fields::text("Mystery", "The open question.").subject().ideas(&game.setting().mysteries),
        fields::number(LEVEL, "Level", 1, "Usually 1 to 10, for its making and its weight.").required(true),
        Field::flag(IMPERSONAL, "Impersonal", "It is about the world, not the questor.").hotkey('i'),
        fields::scene_price(game, args),
    ]
}

fn gain(turn: &mut Turn, args: &Args) -> Ruled {
    let (who, text, level) = (args.need(WHO)?, args.text(TEXT), args.need(LEVEL)?);
    let (impersonal, np) = (args.flag(IMPERSONAL), args.get(NP).unwrap_or(0));
    party::require_present(turn, who)?;
    if let Some(reason) = names_the_grail(&turn.game, &text) {
        turn.forbid(true, reason)?;
    }
    turn.announce(format!("{} has a new mystery, level {level}: {text}", turn.game.name(who)));
    let mystery = Mystery { id: turn.new_id(), level, text, impersonal, gained: true, revealed: None };
    turn.game.questor_mut(who)?.mysteries.push(mystery);
    payment::pay_for_scene(turn, who, np)
}
