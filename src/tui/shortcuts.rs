//! What the dashboard does by itself, without changing the campaign. The palette, the help and the `:`
//! line list these beside the game's commands.

use super::input::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Help,
    Palette,
    Line,
    Search,
    Rules,
    Veil,
    Notebook,
    SceneNote,
    LinkNotes,
    Inspire,
    Premise,
    Zoom,
    Rivals,
    Atlas,
    Watch,
    Share,
    Unshare,
    Accept,
    Requests,
    HandOver,
    NextPage,
    PreviousPage,
    Export,
    ExportCharacter,
    Pack,
    Checkpoints,
    SaveElsewhere,
    Theme,
    Slots,
    Quit,
}

pub struct ShortcutSpec {
    pub shortcut: Shortcut,
    pub name: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    pub keys: &'static [Key],
}

const fn shortcut(
    shortcut: Shortcut,
    name: &'static str,
    title: &'static str,
    help: &'static str,
    keys: &'static [Key],
) -> ShortcutSpec {
    ShortcutSpec { shortcut, name, title, help, keys }
}

pub const SHORTCUTS: &[ShortcutSpec] = &[
    shortcut(Shortcut::Help, "help", "Help", "Lists every key.", &[Key::Char('?')]),
    shortcut(
        Shortcut::Palette,
        "palette",
        "Palette",
        "Finds any command by a few letters.",
        &[Key::Char(' '), Key::Ctrl('p')],
    ),
    shortcut(
        Shortcut::Line,
        "line",
        "Command line",
        "Takes a typed command, with completion and history.",
        &[Key::Char(':')],
    ),
    shortcut(
        Shortcut::Search,
        "search",
        "Search the log",
        "Narrows the log, whatever the case and accents.",
        &[Key::Char('/')],
    ),
    shortcut(
        Shortcut::Rules,
        "rules",
        "Rules reference",
        "Opens at the topic of the focused field.",
        &[Key::Function(1), Key::Ctrl('r')],
    ),
    shortcut(
        Shortcut::Veil,
        "veil",
        "Lift or drop the veil",
        "Shows or hides the GM's secrets.",
        &[Key::Ctrl('g'), Key::Function(2)],
    ),
    shortcut(
        Shortcut::Notebook,
        "notebook",
        "Notebook",
        "Characters, places, clues, handouts, what is prepared, and your notes.",
        &[Key::Char('B')],
    ),
    shortcut(
        Shortcut::SceneNote,
        "flip",
        "Scene's note",
        "Flips to the scene's note from your folder, and back.",
        &[Key::Function(4)],
    ),
    shortcut(
        Shortcut::LinkNotes,
        "notes",
        "Folder of notes",
        "Links your own folder of Markdown to the campaign.",
        &[],
    ),
    shortcut(
        Shortcut::Inspire,
        "inspire",
        "Inspiration",
        "Suggests an entry from each random table. There, / finds a table to draw from.",
        &[Key::Char('i')],
    ),
    shortcut(
        Shortcut::Premise,
        "premise",
        "Premise",
        "Shows what the table has agreed about the campaign.",
        &[Key::Char('0')],
    ),
    shortcut(
        Shortcut::Zoom,
        "zoom",
        "Whole sheet",
        "Lays the whole sheet over the dashboard.",
        &[Key::Char('z')],
    ),
    shortcut(
        Shortcut::Rivals,
        "rivals",
        "Rivals' turns",
        "Tells the computer's turns in full, or in brief again.",
        &[Key::Ctrl('f')],
    ),
    shortcut(
        Shortcut::Atlas,
        "atlas",
        "Whole map",
        "Lays a map of the land over the dashboard, in a game that has one.",
        &[Key::Function(3)],
    ),
    shortcut(
        Shortcut::Watch,
        "watch",
        "Players' screen",
        "Says how to start it on a television or second window.",
        &[],
    ),
    shortcut(
        Shortcut::Share,
        "share",
        "Share the table",
        "Gives phones and a television their pages, and shows the code and the seats.",
        &[],
    ),
    shortcut(
        Shortcut::Unshare,
        "unshare",
        "Stop sharing",
        "Closes every page. Players keep their seats.",
        &[],
    ),
    shortcut(
        Shortcut::Accept,
        "agree",
        "Accept a request",
        "Accepts what a phone has put first under To do, also from within a form.",
        &[Key::Ctrl('d')],
    ),
    shortcut(
        Shortcut::Requests,
        "requests",
        "Players' requests",
        "Lists what phones have asked, to accept, change or decline.",
        &[Key::Ctrl('q')],
    ),
    shortcut(
        Shortcut::HandOver,
        "hand over",
        "Hand the roll to a phone",
        "Leaves the roll in the open form to its player. So does Ctrl+T, where the form has no advice.",
        &[],
    ),
    shortcut(
        Shortcut::NextPage,
        "next page",
        "Players' next page",
        "Turns on through a long text on the players' screen.",
        &[Key::Char('}')],
    ),
    shortcut(
        Shortcut::PreviousPage,
        "previous page",
        "Players' page before",
        "Turns back through a long text on the players' screen.",
        &[Key::Char('{')],
    ),
    shortcut(
        Shortcut::Export,
        "export",
        "Export the chronicle",
        "Writes the campaign or one evening as HTML or Markdown, or as linked notes.",
        &[Key::Char('x')],
    ),
    shortcut(
        Shortcut::ExportCharacter,
        "export character",
        "Export a character",
        "Writes the shown sheet as a RON file.",
        &[],
    ),
    shortcut(Shortcut::Pack, "pack", "Pack the slot", "Writes the slot, secrets included, as one file.", &[]),
    shortcut(
        Shortcut::Checkpoints,
        "checkpoints",
        "Checkpoints",
        "Opens an earlier state as a new slot.",
        &[],
    ),
    shortcut(
        Shortcut::SaveElsewhere,
        "save elsewhere",
        "Save elsewhere",
        "Goes on in another saves folder.",
        &[],
    ),
    shortcut(Shortcut::Theme, "theme", "Next theme", "Dark, light or monochrome.", &[]),
    shortcut(Shortcut::Slots, "slots", "Slots", "Goes back to the slot picker.", &[Key::Char('Q')]),
    shortcut(
        Shortcut::Quit,
        "quit",
        "Quit",
        "Everything is already saved.",
        &[Key::Char('q'), Key::Ctrl('c')],
    ),
];

impl Shortcut {
    /// Whether it got its character after version 0.1.0. It then gives that up to whatever the user has bound to it, so
    /// that no configuration stops working.
    pub fn yields_its_key(self) -> bool {
        matches!(self, Self::NextPage | Self::PreviousPage)
    }
}

pub fn by_name(name: &str) -> Option<Shortcut> {
    SHORTCUTS.iter().find(|shortcut| shortcut.name == name).map(|spec| spec.shortcut)
}
