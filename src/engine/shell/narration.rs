//! Narration, secret notes and scenes.

use serde::Deserialize;

use super::pages::unload;
use crate::engine::command::{Command, Frame, Spec};
use crate::engine::entry::Genre;
use crate::engine::field::{Field, Kind};
use crate::engine::game::{Game, State};
use crate::engine::reading::Args;
use crate::engine::refusal::Ruled;
use crate::engine::turn::Turn;

pub fn commands<G: Game>() -> Vec<Command<G>> {
    let say = Spec::new("say", "Narrate", "Writes narration into the log.")
        .also("note write log")
        .topic("narration");
    let scene = Spec::new("scene", "New scene", "Ends the scene and begins another.").topic("evenings");
    vec![
        Command::new(say.hint('n', "narrate").frame(Frame::Editor), words, write::<G, false>),
        Command::new(scene.key('S'), scene_fields, |turn, Scene { title, text }| {
            begin_scene(turn, title, &text);
            Ok(())
        }),
    ]
}

pub fn secret<G: Game>() -> Command<G> {
    let spec = Spec::new("secret", "Secret note", "Writes a note that only the GM can read.");
    Command::new(spec.topic("secrets").key('N').frame(Frame::Editor).gm_only(), words, write::<G, true>)
}

#[derive(Deserialize)]
struct Words {
    text: String,
}

fn words<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![Field::new("text", "Text", Kind::Text, "The rest of the line, as it stands.").verbatim()]
}

fn write<G: Game, const SECRET: bool>(turn: &mut Turn<G>, words: Words) -> Ruled {
    turn.write(SECRET, Genre::Narration, words.text);
    Ok(())
}

#[derive(Deserialize)]
struct Scene {
    title: String,
    #[serde(default)]
    text: String,
}

fn scene_fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![
        Field::new("title", "Title", Kind::Name, "Heads its part of the chronicle.").subject(),
        Field::new("text", "Opening", Kind::Text, "How the scene opens."),
    ]
}

pub fn begin_scene<G: Game>(turn: &mut Turn<G>, title: String, opening: &str) {
    unload(turn);
    turn.table.cut_to(Some(title.clone()));
    turn.table.remember(format!("Scene: {title}."));
    turn.write(false, Genre::Scene, title);
    if !opening.is_empty() {
        turn.write(false, Genre::Narration, opening.to_owned());
    }
}
