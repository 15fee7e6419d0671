//! What the table agrees before play (the rulebook's chapter on preparation).

use serde::{Deserialize, Serialize};

use super::setting::Setting;
use super::{Commands, State, Trials, Turn, fields};
use crate::engine::call::Call;
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::document;
use crate::engine::field::{Field, Kind};
use crate::engine::game::Game;
use crate::engine::id::Id;
use crate::engine::reading::Args;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::capital;
use crate::engine::view::{Due, Panel, Preview, Row, Tone};

pub fn commands() -> Commands {
    let spec = |name, title, help| Spec::new(name, title, help).topic("preparation");
    let quest =
        spec("prepare quest", "Set up the quest", "Records what the table agrees about tone, king and land.");
    let setting = spec("setting", "Choose a setting", "Renames the game's terms and suggests characters.");
    let relation = spec("relation", "Relation", "Says how two questors stand to each other.");
    vec![
        Command::new(quest.frame(Frame::Sheet), quest_fields, agree)
            .preview(|state, _| Some(guide(&state.game))),
        Command::new(setting.frame(Frame::Screen), setting_fields, choose_setting).preview(setting_preview),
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

/// The key, label, question and present answer of each thing to agree.
fn questions(game: &Trials) -> [(&'static str, String, &'static str, &String); 8] {
    let (premise, terms) = (&game.premise, game.terms());
    [
        ("tone", "Tone".to_owned(), "Grim, earnest, devout, comic? Agree on one.", &premise.tone),
        ("length", "Length".to_owned(), "How many evenings? From one to about twelve.", &premise.length),
        ("bond", "Bond".to_owned(), "Who are the questors, and what binds them together?", &premise.bond),
        ("king", capital(&terms.king), "Whom do they serve, and what ails that ruler?", &premise.king),
        ("land", "The land".to_owned(), "How does the land suffer with its ruler?", &premise.land),
        ("conspiracy", "Conspiracy".to_owned(), "What do people whisper is behind it?", &premise.conspiracy),
        (
            "grail",
            capital(&terms.grail),
            "What is it, and how did the questors first see it?",
            &premise.grail,
        ),
        ("virtue", capital(&terms.virtue), "What counts as a good deed in this world?", &premise.virtue),
    ]
}

fn quest_fields(state: &State, _: &Args) -> Vec<Field> {
    let field = |(key, label, help, answer)| Field::new(key, label, Kind::Text, help).default(answer);
    questions(&state.game).map(field).into()
}

fn guide(game: &Trials) -> Preview {
    let mut rows =
        vec![Row::Heading(game.setting().name.clone()), Tone::Plain.row(&game.setting().summary), Row::Gap];
    rows.extend(questions(game).map(|(_, label, question, _)| Tone::Dim.item(label, question)));
    rows.extend([
        Row::Gap,
        Tone::Dim.row("Any may wait. The commands setting, house and relation do the rest."),
    ]);
    Preview::of(rows)
}

fn agree(turn: &mut Turn, premise: Premise) -> Ruled {
    let before = turn.game.clone();
    turn.game.premise = Premise { relations: before.premise.relations.clone(), ..premise };
    if turn.game.premise == before.premise {
        return Err(Refusal::input("Nothing new is filled in. Esc leaves the quest for later."));
    }
    turn.tell("The table agrees on the quest");
    let changed =
        questions(&turn.game).into_iter().zip(questions(&before)).filter(|(now, was)| now.3 != was.3);
    let news: Vec<String> = changed
        .filter(|(now, _)| !now.3.is_empty())
        .map(|(now, _)| format!("{}: {}", now.1, now.3))
        .collect();
    news.iter().for_each(|answer| turn.tell(answer));
    Ok(())
}

#[derive(Deserialize)]
struct Chosen {
    setting: String,
}

fn setting_fields(_: &State, _: &Args) -> Vec<Field> {
    let help = "One of these by its number, or the path of a setting of your own.";
    vec![Field::new("setting", "Setting", Kind::Document("settings"), help).subject()]
}

fn setting_preview(_: &State, args: &Args) -> Option<Preview> {
    let setting: Setting = document::parse_inline(&args.get::<String>("setting")?).ok()?;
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

fn choose_setting(turn: &mut Turn, chosen: Chosen) -> Ruled {
    let setting: Setting = document::parse_inline(&chosen.setting).map_err(Refusal::input)?;
    turn.tell(format!("The setting is {}", setting.name));
    turn.game.setting = Some(setting);
    Ok(())
}

fn relation_fields(state: &State, _: &Args) -> Vec<Field> {
    vec![
        fields::who(&state.game),
        Field::new("other", "And", Kind::One(state.game.cast()), "The other questor.").subject(),
        fields::text("Relation", "Kin, old friends, a debt. Empty removes it.").subject().required(false),
        Field::new("hostile", "Hostile", Kind::Flag, "They are rivals, or one is a black sheep."),
    ]
}

fn relate(turn: &mut Turn, relation: Relation) -> Ruled {
    let pair = [relation.who, relation.other];
    if relation.who == relation.other {
        return Err(Refusal::input("A relation needs two different questors.").at("other"));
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
    let answered = questions(game).into_iter().filter(|(.., answer)| !answer.is_empty());
    let mut rows: Vec<Row> = answered.map(|(_, label, _, answer)| Tone::Plain.item(label, answer)).collect();
    let house = game.house.differences(&Default::default());
    rows.extend((!house.is_empty()).then(|| Tone::Plain.item("House rules", house.join("; "))));
    Panel { title: game.setting().name.clone(), rows }
}

/// The steps of setting up, until the first trial has been rolled.
pub fn dues(state: &State) -> Vec<Due> {
    let game = &state.game;
    let vision = Call::new("scene").with("title", "The vision");
    let steps = [
        (
            state.table.evenings == 0 && game.setting.is_none(),
            "Choose a setting",
            Call::new("setting").with("setting", Trials::ABOUT.documents[0].1),
        ),
        (
            state.table.evenings == 0 && game.premise == Premise::default(),
            "Set up the quest",
            Call::new("prepare quest"),
        ),
        (game.house.vision && state.table.scenes == 0, "Play the opening vision", vision),
    ];
    let open = steps.into_iter().filter(|(open, ..)| *open && game.last_trial.is_none());
    open.map(|(_, text, call)| Due::new(text, call)).collect()
}
