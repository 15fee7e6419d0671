//! What the table agrees before play (the rulebook's chapter on preparation).

use serde::{Deserialize, Serialize};

use super::fields::{self, TEXT, WHO};
use super::setting::Setting;
use super::{Commands, State, Trials, Turn};
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::narration;
use crate::engine::spec::{Frame, Spec};
use crate::engine::text::{capital, reworded};
use crate::engine::view::{Due, Panel, Preview, Row, Tone};

const TONE: Arg<String> = Arg::new("tone");
const LENGTH: Arg<String> = Arg::new("length");
const BOND: Arg<String> = Arg::new("bond");
const KING: Arg<String> = Arg::new("king");
const LAND: Arg<String> = Arg::new("land");
const CONSPIRACY: Arg<String> = Arg::new("conspiracy");
const GRAIL: Arg<String> = Arg::new("grail");
const MEANING_OF_VIRTUE: Arg<String> = Arg::new("virtue");
const SETTING: Arg<String> = Arg::new("setting");
const OTHER: Arg<Id> = Arg::new("other");
const HOSTILE: Arg<bool> = Arg::new("hostile");

const fn spec(name: &'static str, title: &'static str, help: &'static str) -> Spec {
    Spec::new(name, title, help).topic("preparation")
}

const PREPARE_QUEST: Spec =
    spec("prepare quest", "Set up the quest", "Records what the table agrees about tone, king and land.")
        .also("premise campaign")
        .frame(Frame::Sheet);

const CHOOSE_SETTING: Spec =
    spec("setting", "Choose a setting", "Renames the game's terms and suggests characters.")
        .also("genre theme world")
        .frame(Frame::Screen);

pub fn commands() -> Commands {
    let relation =
        spec("relation", "Relation", "Says how two questors stand to each other.").also("bond friend rival");
    vec![
        Command::new(PREPARE_QUEST, quest_fields, agree).preview(|state, _| Some(guide(&state.game))),
        Command::new(CHOOSE_SETTING, setting_fields, choose_setting).preview(setting_preview),
        Command::new(relation, relation_fields, relate).offered(|state| state.game.party().count() > 1),
    ]
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Premise {
    pub tone: String,
    pub length: String,
    pub bond: String,
    pub king: String,
    pub land: String,
    pub conspiracy: String,
    pub grail: String,
    pub virtue: String,
    pub relations: Vec<Relation>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relation {
    pub who: Id,
    pub other: Id,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub hostile: bool,
}

/// One thing for the table to agree, with its present answer.
struct Question<'a> {
    arg: Arg<String>,
    label: String,
    wording: &'static str,
    answer: &'a str,
}

fn questions(game: &Trials) -> [Question<'_>; 8] {
    let ask = |arg, label, wording, answer| Question { arg, label, wording, answer };
    let (premise, terms) = (&game.premise, game.terms());
    [
        ask(TONE, "Tone".to_owned(), "Grim, earnest, devout, comic? Agree on one.", &premise.tone),
        ask(LENGTH, "Length".to_owned(), "How many evenings? From one to about twelve.", &premise.length),
        ask(BOND, "Bond".to_owned(), "Who are the questors, and what binds them together?", &premise.bond),
        ask(KING, capital(&terms.king), "Whom do they serve, and what ails that ruler?", &premise.king),
        ask(LAND, "The land".to_owned(), "How does the land suffer with its ruler?", &premise.land),
        ask(CONSPIRACY, "Conspiracy".to_owned(), "What do people whisper is behind it?", &premise.conspiracy),
        ask(
            GRAIL,
            capital(&terms.grail),
            "What is it, and how did the questors first see it?",
            &premise.grail,
        ),
        ask(
            MEANING_OF_VIRTUE,
            capital(&terms.virtue),
            "What counts as a good deed in this world?",
            &premise.virtue,
        ),
    ]
}

fn quest_fields(state: &State, _: &Args) -> Vec<Field> {
    let field = |Question { arg, label, wording, answer }| Field::text(arg, label, wording).default(answer);
    questions(&state.game).map(field).into()
}

fn guide(game: &Trials) -> Preview {
    let mut rows =
        vec![Row::Heading(game.setting().name.clone()), Tone::Plain.row(&game.setting().summary), Row::Gap];
    rows.extend(
        questions(game)
            .map(|question| Tone::Dim.item(question.label, reworded(question.wording, &game.renamed()))),
    );
    rows.extend([
        Row::Gap,
        Tone::Dim.row("Any may wait. The commands setting, house and relation do the rest."),
    ]);
    Preview::of(rows)
}

fn agree(turn: &mut Turn, args: &Args) -> Ruled {
    let before = turn.game.clone();
    turn.game.premise = Premise {
        tone: args.text(TONE),
        length: args.text(LENGTH),
        bond: args.text(BOND),
        king: args.text(KING),
        land: args.text(LAND),
        conspiracy: args.text(CONSPIRACY),
        grail: args.text(GRAIL),
        virtue: args.text(MEANING_OF_VIRTUE),
        relations: before.premise.relations.clone(),
    };
    if turn.game.premise == before.premise {
        return Err(Refusal::input("Nothing new is filled in. The quest can be left for later."));
    }
    turn.tell("The table agrees on the quest");
    let changed = questions(&turn.game)
        .into_iter()
        .zip(questions(&before))
        .filter(|(now, was)| now.answer != was.answer);
    let news: Vec<String> = changed
        .filter(|(now, _)| !now.answer.is_empty())
        .map(|(now, _)| format!("{}: {}", now.label, now.answer))
        .collect();
    news.iter().for_each(|answer| turn.tell(answer));
    Ok(())
}

fn setting_fields(_: &State, _: &Args) -> Vec<Field> {
    let help = "One of these by its number, or the path of a setting of your own.";
    vec![Field::document(SETTING, "Setting", "settings", help).subject()]
}

fn setting_preview(_: &State, args: &Args) -> Option<Preview> {
    let setting: Setting = document::parse_inline(&args.get(SETTING)?).ok()?;
    let terms = setting.terms.all().collect::<Vec<_>>().join(", ");
    let rows = [
        Row::Heading(setting.name),
        Tone::Plain.row(setting.summary),
        Row::Gap,
        Tone::Plain.item("Terms", terms),
        Row::Gap,
        Tone::Dim.row("A number shows another setting. They change words and ideas, and never a rule."),
    ];
    Some(Preview::of(rows.into()))
}

fn choose_setting(turn: &mut Turn, args: &Args) -> Ruled {
    let setting: Setting = document::parse_inline(&args.need(SETTING)?).map_err(Refusal::input)?;
    turn.tell(format!("The setting is {}", setting.name));
    turn.game.setting = Some(setting.into());
    Ok(())
}

fn relation_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        Field::one(OTHER, "And", state.game.cast(), "The other questor.").subject(),
        fields::text("Relation", "Kin, old friends, a debt. Empty removes it.").subject().required(false),
        Field::flag(HOSTILE, "Hostile", "They are rivals, or one is a black sheep."),
    ]
}

fn relate(turn: &mut Turn, args: &Args) -> Ruled {
    let relation = Relation {
        who: args.need(WHO)?,
        other: args.need(OTHER)?,
        text: args.text(TEXT),
        hostile: args.flag(HOSTILE),
    };
    let pair = [relation.who, relation.other];
    if relation.who == relation.other {
        return Err(Refusal::input("A relation needs two different questors.").at(OTHER));
    }
    let reason = "Questors are allies unless the house rule rivals is on.";
    turn.forbid(relation.hostile && !turn.game.house.rivals, reason)?;
    let text = if relation.text.is_empty() { "no special tie" } else { &relation.text };
    turn.tell(format!("{} and {}: {text}", turn.game.name(pair[0]), turn.game.name(pair[1])));
    let relations = &mut turn.game.premise.relations;
    relations.retain(|old| !(pair.contains(&old.who) && pair.contains(&old.other)));
    relations.extend(Some(relation).filter(|relation| !relation.text.is_empty()));
    Ok(())
}

pub fn panel(game: &Trials) -> Panel {
    let answered = questions(game).into_iter().filter(|question| !question.answer.is_empty());
    let mut rows: Vec<Row> =
        answered.map(|question| Tone::Plain.item(question.label, question.answer)).collect();
    let house = game.house.differences(&Default::default());
    rows.extend((!house.is_empty()).then(|| Tone::Plain.item("House rules", house.join("; "))));
    Panel { title: game.setting().name.clone(), rows }
}

/// The steps of setting up, until the first trial has been rolled.
pub fn dues(state: &State) -> Vec<Due> {
    let game = &state.game;
    let vision = Call::to(narration::SCENE).with(narration::TITLE, "The vision");
    let steps = [
        (
            state.table.evenings == 0 && game.setting.is_none(),
            "Choose a setting",
            Call::to(CHOOSE_SETTING).with(SETTING, Trials::ABOUT.documents[0].name),
        ),
        (
            state.table.evenings == 0 && game.premise == Premise::default(),
            "Set up the quest",
            Call::to(PREPARE_QUEST),
        ),
        (game.house.vision && state.table.scenes == 0, "Play the opening vision", vision),
    ];
    let open = steps.into_iter().filter(|(open, ..)| *open && game.last_trial.is_none());
    open.map(|(_, text, call)| Due::new(text, call)).collect()
}
