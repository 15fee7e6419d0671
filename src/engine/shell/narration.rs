//! Narration, secret notes and scenes.

use super::pages::unload;
use crate::engine::arg::Arg;
use crate::engine::args::Args;
use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::entry::EntryKind;
use crate::engine::field::Field;
use crate::engine::game::Game;
use crate::engine::highlights::Weight;
use crate::engine::refusal::Ruled;
use crate::engine::spec::{Frame, Spec};
use crate::engine::state::State;
use crate::engine::text::clip;
use crate::engine::turn::Turn;
use crate::engine::{limits, prose};

pub const TEXT: Arg<String> = Arg::new("text");
pub const TITLE: Arg<String> = Arg::new("title");
/// A picture file. The host copies it into the slot, so a rule reads the name that it has there.
pub const PICTURE: Arg<String> = Arg::new("picture");

pub const SAY: Spec = Spec::new("say", "Narrate", "Writes narration into the log.")
    .also("note write log")
    .topic("narration")
    .hint('n', "narrate")
    .frame(Frame::Editor);
pub const SCENE: Spec =
    Spec::new("scene", "New scene", "Ends the scene and begins another.").topic("evenings").key('S');
pub const SECRET_NOTE: Spec = Spec::new("secret", "Secret note", "Writes a note that only the GM can read.")
    .topic("secrets")
    .key('N')
    .frame(Frame::Editor)
    .gm_only();

pub fn commands<G: Game>() -> Vec<Command<G>> {
    vec![
        Command::new(SAY, words, write::<G, false>),
        Command::new(SCENE, scene_fields, |turn, args| {
            begin_scene(turn, args.text(TITLE), &args.text(TEXT), args.get(PICTURE));
            Ok(())
        }),
    ]
}

pub fn secret<G: Game>() -> Command<G> {
    Command::new(SECRET_NOTE, words, write::<G, true>)
}

fn words<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![Field::text(TEXT, "Text", "The rest of the line, as it stands.").verbatim()]
}

fn write<G: Game, const SECRET: bool>(turn: &mut Turn<G>, args: &Args) -> Ruled {
    turn.write(SECRET, EntryKind::Narration, args.text(TEXT));
    Ok(())
}

fn scene_fields<G: Game>(_: &State<G>, _: &Args) -> Vec<Field> {
    vec![
        Field::name(TITLE, "Title", "Heads its part of the chronicle.").subject(),
        Field::text(TEXT, "Opening", "How the scene opens."),
        picture_field().carried(),
    ]
}

pub fn picture_field() -> Field {
    Field::document(PICTURE, "Picture", "pictures", "A PNG, JPEG or WebP file for the players' screen.")
}

/// The call that begins the scene of one of the GM's notes. `picture` is a word from `Host::take_picture`.
pub fn opening(title: &str, markdown: &str, picture: Option<&str>) -> Call {
    Call::to(SCENE).with(TITLE, clip(title, limits::NAME - 1)).with(TEXT, markdown).with_any(PICTURE, picture)
}

/// Adds what the players may read of a page's text, and its picture, to the entry that this action has just begun.
pub(super) fn read_out<G: Game>(turn: &mut Turn<G>, text: &str, picture: Option<String>) {
    if let Some(entry) = &mut turn.outcome.public {
        prose::read_out(entry, text, entry.genre != EntryKind::Scene);
        entry.picture = picture;
    }
}

pub fn begin_scene<G: Game>(turn: &mut Turn<G>, title: String, opening: &str, picture: Option<String>) {
    unload(turn);
    turn.table.screen.spotlight = None;
    turn.table.cut_to(Some(title.clone()));
    turn.remember(Weight::Scene, format!("Scene: {title}"));
    turn.write(false, EntryKind::Scene, title);
    read_out(turn, opening, picture);
}
