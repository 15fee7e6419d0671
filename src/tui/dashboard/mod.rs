//! The dashboard: a campaign in play, and what the GM has open over it.

mod acting;
mod clock;
mod curtain;
mod deeds;
mod drafts;
mod draw;
mod foresight;
mod hints;
mod keeping;
mod keys;
mod menus;
mod mouse;

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::time::Instant;

use self::clock::Clock;
use self::foresight::Foresight;
use self::menus::Errand;
use super::canvas::{Pane, Targets};
use super::editor::Editor;
use super::form::Form;
use super::input::Input;
use super::inspiration::Inspiration;
use super::keymap::Keymap;
use super::log::Log;
use super::menu::Menu;
use super::prompt::Prompt;
use super::theme::Theme;
use super::typing::Typing;
use crate::engine::call::Call;
use crate::engine::command::Spec;
use crate::engine::history::Audience;
use crate::engine::id::Id;
use crate::engine::shell::notebook;
use crate::engine::view::{Board, Member, Panel, Span, Tone};
use crate::engine::world::Shared;
use crate::session::Session;
use crate::store::StoreError;
use crate::store::feed::Feed;
use crate::store::files::Jotter;

/// Where the GM goes from the dashboard.
pub enum Leave {
    Quit,
    Picker,
    Slot(String),
}

/// A command that is being filled in.
#[derive(Clone)]
enum Work {
    Form(Box<Form>),
    Editor(Box<Editor>),
}

impl Work {
    fn spec(&self) -> &Spec {
        match self {
            Self::Form(form) => &form.spec,
            Self::Editor(editor) => &editor.spec,
        }
    }

    fn draft_name(&self) -> String {
        match self {
            Self::Form(form) => draft_name(form.call()),
            Self::Editor(editor) => editor.spec.name.to_owned(),
        }
    }
}

/// What a draft is kept under. An edit of a page has its own, apart from that of a new page.
fn draft_name(call: &Call) -> String {
    call.get(notebook::WAS).map_or_else(|| call.verb.clone(), |page| format!("{} of {page}", call.verb))
}

/// What a typed path is for.
enum Question {
    /// To write this text to.
    File(String),
    SavesFolder,
}

/// Takes the keys from whatever lies under it.
enum Overlay {
    Menu(Box<Menu<Errand>>),
    Line(Box<Prompt>),
    Search(Box<Typing>),
    Ask(Question, Box<Typing>),
    /// With the lines scrolled past, and the menu that Esc goes back to.
    Page(Panel, usize, Option<Box<Menu<Errand>>>),
    Help(usize),
    /// The chosen sheet, over the whole screen.
    Sheet,
    /// Each with the title of its table.
    Ideas(Vec<(String, String)>),
    /// A secret command waits for the veil to be lifted. Words typed for it meanwhile must not run as keys.
    Veiled(Call),
    Curtain(curtain::Curtain),
}

/// All that the GM has typed or opened on one side of the veil. Dropping the veil puts the whole desk
/// away, so nothing from it can stay on the screen.
#[derive(Default)]
struct Desk {
    work: Option<Work>,
    overlay: Option<Overlay>,
    drafts: BTreeMap<String, Work>,
    history: Vec<String>,
    message: Span,
    /// The command that a rule has just refused.
    overrulable: Option<Call>,
    pane: Pane,
    /// The member whose sheet is shown.
    chosen: Option<Id>,
    log: Log,
    /// Enter in the log strikes the entry out, and does not amend it.
    striking: bool,
    /// The revision at which the desk was last put away.
    left_at: Option<u64>,
    /// The pending question was closed, and stays closed until the next action.
    dismissed: bool,
    /// The place among the dues.
    due: usize,
    /// The lines scrolled past in the sheet or stage.
    top: usize,
}

pub struct Dashboard {
    session: Session,
    pub theme: Theme,
    keymap: Keymap,
    audience: Audience,
    desk: Desk,
    /// The desk on the other side of the veil.
    other: Desk,
    board: Board,
    /// The lines that a page key moves, as of the last frame.
    page: usize,
    /// Whether the last frame had room for the sheet beside the stage.
    stage_shares: bool,
    clock: Clock,
    /// Why the last save failed.
    pub unsaved: Option<StoreError>,
    /// The last key was one for leaving, and the GM was told that this would lose something.
    warned: bool,
    /// When the slot's files were last checked.
    looked: Instant,
    kept_drafts: Jotter,
    feed: Feed,
    inspiration: Inspiration,
    foresight: Foresight,
    sender: Sender<Input>,
    targets: Targets,
    leave: Option<Leave>,
    /// The GM has left, so the players' screen must not go on asking for a roll.
    gone: bool,
}

impl Dashboard {
    pub fn new(session: Session, theme: Theme, keymap: Keymap, sender: Sender<Input>) -> Self {
        let mut dashboard = Self {
            board: session.campaign().world(Audience::Players).board(),
            session,
            theme,
            keymap,
            audience: Audience::Players,
            desk: Desk::default(),
            other: Desk::default(),
            page: 10,
            stage_shares: false,
            clock: Clock::new(),
            unsaved: None,
            warned: false,
            looked: Instant::now(),
            kept_drafts: Jotter::default(),
            feed: Feed::default(),
            inspiration: Inspiration::default(),
            foresight: Foresight::default(),
            sender,
            targets: Targets::default(),
            leave: None,
            gone: false,
        };
        dashboard.save();
        dashboard.pass_on_notices();
        dashboard.restore_drafts();
        dashboard.desk.chosen = dashboard.board.acting;
        dashboard.keep_asking();
        dashboard.foresee();
        dashboard
    }

    fn world(&self) -> &Shared {
        self.session.campaign().world(self.audience)
    }

    /// The commands, with the user's keys.
    fn specs(&self) -> Vec<Spec> {
        self.session.campaign().specs().into_iter().map(|spec| self.keymap.rebound(spec)).collect()
    }

    fn is_veiled(&self) -> bool {
        self.audience == Audience::Players
    }

    fn tell(&mut self, tone: Tone, words: impl ToString) {
        self.desk.message = tone.span(words);
    }

    /// The place in the party of the member whose sheet is shown.
    fn place(&self) -> usize {
        self.board.members.iter().position(|member| Some(member.id) == self.desk.chosen).unwrap_or(0)
    }

    fn member(&self) -> Option<&Member> {
        self.board.members.get(self.place())
    }

    /// Brings the screen's parts up to date with the campaign.
    fn refresh(&mut self) {
        self.board = self.world().board();
        let query = self.desk.log.query().to_owned();
        self.desk.log.search(&query, self.session.campaign().history(), self.audience);
        self.desk.due = 0;
        if let Some(Work::Form(form)) = &mut self.desk.work {
            form.reopen(&self.session, self.audience);
        }
    }

    fn turn_veil(&mut self) {
        self.leave_curtain();
        // A form that the players have seen goes on behind the veil. Nothing ever comes the other way.
        let (open, revision) =
            (self.desk.work.clone().filter(|_| self.is_veiled()), self.session.campaign().revision());
        self.desk.left_at = Some(revision);
        std::mem::swap(&mut self.desk, &mut self.other);
        if self.is_veiled() && self.desk.left_at.is_some_and(|left| left != revision) {
            // Play has moved on since the GM last looked.
            self.close();
            self.desk.overlay = None;
        }
        let carried = open.filter(|_| self.desk.work.is_none());
        self.audience = if self.is_veiled() { Audience::Gm } else { Audience::Players };
        self.desk.work = carried.or(self.desk.work.take());
        if !self.is_veiled() {
            self.desk.chosen = self.other.chosen;
        }
        self.desk.message = Span::default();
        self.refresh();
        if let Some(Overlay::Veiled(call)) =
            self.other.overlay.take_if(|overlay| matches!(overlay, Overlay::Veiled(_)))
        {
            self.desk.overlay = None;
            self.open(call);
        }
    }
}
