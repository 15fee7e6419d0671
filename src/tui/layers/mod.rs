//! What can lie over the dashboard: menus, pages, the command line and the like.
//!
//! Each layer handles its keys, draws itself and gives its hints, all in its own file. They form a stack, of which
//! only the top one is drawn or gets input. A layer cannot change the campaign: it answers with a [`Request`].

mod atlas;
mod blind_load;
mod browser;
mod command_line;
mod curtain;
pub mod help;
mod ideas;
mod matters;
pub mod menus;
mod notebook;
mod page;
mod path;
mod reader;
mod search;
mod seats;
mod sheet;
mod showing;
mod veil_needed;

use std::path::PathBuf;

use ratatui::layout::Rect;

pub use self::atlas::WholeAtlas;
pub use self::blind_load::BlindLoad;
pub use self::browser::Browser;
pub use self::command_line::CommandLine;
pub use self::curtain::Curtain;
pub use self::help::Help;
pub use self::ideas::Ideas;
pub use self::matters::{Matters, Verdict};
pub use self::page::Page;
pub use self::path::{AskPath, typed_path};
pub use self::reader::Reader;
pub use self::search::Search;
pub use self::seats::{Seating, Seats};
pub use self::sheet::WholeSheet;
pub use self::showing::Showing;
pub use self::veil_needed::VeilNeeded;
use super::canvas::{Canvas, Hint, Target};
use super::cursors::Cursors;
use super::input::Key;
use super::keyboard::Role;
use super::keymap::Keymap;
use super::phones::Phones;
use super::shortcuts::Shortcut;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::spec::Spec;
use crate::engine::view::Board;
use crate::engine::world::SharedWorld;
use crate::host::sharing::Matter;
use crate::host::{Host, Use};
use crate::notes::Excerpt;

/// What a layer may read of the dashboard.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub host: &'a Host,
    pub audience: Audience,
    pub keymap: &'a Keymap,
    pub board: &'a Board,
    /// The lines that a page key moves.
    pub page: usize,
    pub phones: Option<&'a Phones>,
    /// What players have asked of the GM.
    pub matters: &'a [Matter],
}

impl<'a> Context<'a> {
    pub fn world(self) -> &'a SharedWorld {
        self.host.campaign().world(self.audience)
    }

    /// The commands, with the user's keys.
    pub fn specs(self) -> Vec<Spec> {
        self.keymap.rebound(self.host.campaign().specs())
    }
}

/// What a layer asks the dashboard to do.
#[derive(Clone)]
pub enum Request {
    /// Open the command's form.
    Open(Call),
    /// Open a private form, now that its player has the laptop.
    OpenBehindCurtain(Call),
    Act(Call),
    Perform(Shortcut),
    /// Run a typed line. A masked one was not shown, and is not remembered.
    RunLine {
        line: String,
        masked: bool,
    },
    /// Open this checkpoint as a new slot.
    Restore(u64),
    WriteFile {
        path: PathBuf,
        text: String,
    },
    WriteVault {
        folder: PathBuf,
        notes: Vec<(String, String)>,
    },
    SaveIn(PathBuf),
    LinkNotes(PathBuf),
    /// Open the form of this line of a note.
    Offer(String),
    /// Give the players an excerpt of the note at `path`.
    Show {
        to: Use,
        excerpt: Excerpt,
        path: String,
    },
    /// Keep the note with this path beside play.
    Pin(String),
    /// Open this file in the user's editor.
    Edit(PathBuf),
    Seating(Seating),
    Decide(Box<Matter>, Verdict),
    /// Say why a key did nothing.
    Say(String),
}

/// What becomes of a layer after some input.
pub enum Outcome {
    Stay,
    /// It closes, and the layer under it comes back.
    Back,
    /// Every layer closes.
    Close,
    /// Every layer closes, and the input goes to the dashboard.
    Pass,
    /// Every layer closes, and the request is carried out.
    Finish(Request),
    /// The request is tried, and the layer stays if it fails.
    Try(Request),
    /// The request is carried out, and the layer stays unless that opens another.
    Ask(Request),
    /// Another layer opens over it.
    Push(Box<dyn Layer>),
    /// Another layer takes the place of them all.
    Replace(Box<dyn Layer>),
}

/// Where a layer may draw.
#[derive(Clone, Copy)]
pub struct Areas {
    pub body: Rect,
    /// One line under the body, for a layer that [`Layer::takes_foot`].
    pub foot: Rect,
}

pub trait Layer {
    fn press(&mut self, key: Key, context: Context, cursors: &mut Cursors) -> Outcome;

    fn draw(&mut self, canvas: &mut Canvas, areas: Areas, context: Context, cursors: &mut Cursors);

    /// The keys that work in it, the most useful first.
    fn hints(&self) -> Vec<Hint>;

    fn paste(&mut self, _text: &str, _context: Context, _cursors: &mut Cursors) -> Outcome {
        Outcome::Pass
    }

    /// A click outside everything that the layer drew has no target.
    fn click(&mut self, _target: Option<Target>, _context: Context) -> Outcome {
        Outcome::Stay
    }

    /// Says whether it used the turn of the wheel. If not, the pane under the pointer does.
    fn wheel(&mut self, _target: Option<Target>, _by: isize, _cursors: &mut Cursors) -> bool {
        false
    }

    /// Whether characters are text in it, and not shortcuts.
    fn role(&self) -> Role {
        if self.takes_foot() { Role::Text } else { Role::Shortcut }
    }

    /// Whether it is typed into the line at the foot of the screen.
    fn takes_foot(&self) -> bool {
        false
    }

    /// Whether it is a note that is being read, which the GM can flip away from and back to.
    fn is_note(&self) -> bool {
        false
    }

    /// Whether the players' screen is to show the link for joining.
    fn is_inviting(&self, _context: Context) -> bool {
        false
    }

    /// Whether it lists what players have asked, so that nothing else need.
    fn lists_matters(&self) -> bool {
        false
    }

    /// The form that it is waiting to open when the veil is lifted.
    fn awaited(&self) -> Option<Call> {
        None
    }
}
