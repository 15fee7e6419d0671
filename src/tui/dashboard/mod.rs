//! The dashboard: the GM's view of a campaign in play, and whatever the GM has open over it.
//!
//! It changes the campaign only through its [`Host`]. `keys` and `mouse` route input, `acting` opens and submits
//! commands, `requests` carries out the dashboard's own shortcuts, `notes` keeps the GM's notes beside play,
//! `prompting` cues the players' screen, and `draw` and `hints` paint. `room` lays out what a large terminal adds: the
//! `glance` and the `mirror`. `sharing` serves the players' phones, and `asked` holds what they ask of the GM.

mod acting;
mod asked;
mod desk;
mod drafts;
mod draw;
mod glance;
mod hints;
mod keys;
mod mirror;
mod mouse;
mod notes;
mod prompting;
mod requests;
mod room;
mod sharing;
mod slow_preview;

use std::net::SocketAddr;
use std::process::Command;
use std::sync::mpsc::Sender;
use std::time::Duration;

use self::desk::Desk;
use self::mirror::Mirror;
use self::notes::Beside;
use self::slow_preview::SlowPreview;
use super::canvas::Targets;
use super::input::Input;
use super::inspiration::Inspiration;
use super::keyboard::Keyboard;
use super::keymap::Keymap;
use super::layers::{Context, Page};
use super::phones::Phones;
use super::theme::Theme;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::table_view::Bookmark;
use crate::engine::view::{Board, Panel, Row, Span, Tone};
use crate::engine::world::SharedWorld;
use crate::host::Host;
use crate::host::sharing::Matter;
use crate::store::Notice;

/// Where the GM goes from the dashboard.
pub enum Leave {
    Quit,
    Picker,
    Slot(String),
}

/// What the last frame showed, which the next input is read against.
#[derive(Default)]
struct LastFrame {
    /// The lines that a page key moves.
    page: usize,
    /// There was room for the sheet beside the stage.
    stage_shares: bool,
    targets: Targets,
    /// The revision that it showed.
    revision: u64,
    /// The request that one key accepts.
    matter: Option<Matter>,
}

/// The campaign as the dashboard last took note of it.
struct Seen {
    revision: u64,
    board: Board,
    /// The count of scenes, and the roll that was loaded. A draft of a roll belongs to these.
    scenes: i32,
    staged: Option<Call>,
    /// That roll hides a twist. Nothing may show this until the roll is made.
    twisted: bool,
    unsaved: bool,
}

impl Seen {
    fn of(host: &Host, audience: Audience) -> Self {
        let world = host.campaign().world(audience);
        Self {
            revision: host.campaign().revision(),
            board: world.board().with_advice(true),
            scenes: world.table().scenes,
            staged: world.table().staged.clone(),
            twisted: host.campaign().world(Audience::Gm).notebook().twist,
            unsaved: host.unsaved().is_some(),
        }
    }
}

pub struct Dashboard {
    pub host: Host,
    pub theme: Theme,
    keymap: Keymap,
    keyboard: Keyboard,
    audience: Audience,
    desk: Desk,
    /// The desk on the other side of the veil.
    other: Desk,
    seen: Seen,
    /// The prepared roll that was last made. Its words stand for the next who faces it.
    obstacle: Option<Call>,
    frame: LastFrame,
    inspiration: Inspiration,
    slow_preview: SlowPreview,
    beside: Beside,
    mirror: Mirror,
    /// Wakes the event loop.
    sender: Sender<Input>,
    /// The program that is to have the terminal next.
    pub program: Option<Command>,
    /// The last key was one for leaving, and the GM was told that this would lose something.
    warned: bool,
    /// The log tells rivals' turns in full.
    in_full: bool,
    /// The page that the players' screen is turned to.
    bookmark: Bookmark,
    phones: Option<Phones>,
    /// The address at which the GM last asked to share.
    address: Option<SocketAddr>,
    /// What players have asked of the GM.
    matters: Vec<Matter>,
    leave: Option<Leave>,
}

impl Dashboard {
    pub fn new(mut host: Host, theme: Theme, keymap: Keymap, sender: Sender<Input>) -> Self {
        host.save();
        let mut dashboard = Self {
            seen: Seen::of(&host, Audience::Players),
            host,
            theme,
            keymap,
            keyboard: Keyboard::default(),
            obstacle: None,
            audience: Audience::Players,
            desk: Desk::default(),
            other: Desk::default(),
            frame: LastFrame { page: 10, ..LastFrame::default() },
            inspiration: Inspiration::default(),
            slow_preview: SlowPreview::new(sender.clone()),
            beside: Beside::default(),
            mirror: Mirror::default(),
            sender,
            program: None,
            warned: false,
            in_full: false,
            bookmark: Bookmark::default(),
            phones: None,
            address: None,
            matters: Vec::new(),
            leave: None,
        };
        if dashboard.host.has_players() {
            dashboard.tell(
                Tone::Accent,
                "Players have seats at this table. Type :share to let their phones back in.",
            );
        }
        dashboard.count_pages();
        dashboard.pass_on_notices();
        dashboard.restore_drafts();
        dashboard.desk.cursors.chosen = dashboard.seen.board.acting;
        dashboard.catch_up();
        dashboard.frame.revision = dashboard.seen.revision;
        dashboard
    }

    pub fn handle(&mut self, input: Input) -> Option<Leave> {
        let is_gms = matches!(input, Input::Key(_) | Input::Paste(_) | Input::Click(_));
        let was_warned = self.warned && is_gms;
        if is_gms {
            self.host.note_input();
            self.desk.message = Span::default();
        }
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.paste(&text),
            Input::Click(position) => self.click(self.frame.targets.at(position)),
            Input::Wheel(position, by) => self.wheel(self.frame.targets.at(position), by),
            Input::Preview(preview) => self.slow_preview.receive(*preview, self.desk.form_mut(), &self.host),
            Input::Web(signal) => self.receive(signal),
            // The caller has taken a burst apart, and has wiped the screen.
            Input::Burst(_) | Input::Redraw => {}
            Input::Refresh => self.host.check_files(),
            Input::Hangup => {
                self.host.check_files();
                self.leave = Some(Leave::Quit);
            }
        }
        self.warned &= !was_warned;
        self.catch_up();
        if let Some(leave) = &self.leave {
            self.host.stop_showing(if let Leave::Slot(name) = leave { Some(name) } else { None });
            let _ = self.keep_drafts();
        }
        self.leave.take()
    }

    /// Does the work that need not delay a frame, and gives the time until [`Self::tick`] is due.
    pub fn settle(&mut self) -> Duration {
        self.publish();
        self.watch_notes();
        // A failure is tried again next time, and stands in the way of leaving.
        let _ = self.keep_drafts();
        self.host.show(self.focus());
        self.host.until_next_minute().unwrap_or(Duration::MAX).min(self.host.until_check())
    }

    /// Has the files looked after while nobody types, and says whether there is anything new to draw.
    pub fn tick(&mut self) -> bool {
        let outlook = |Self { host, desk, .. }: &Self| {
            let fault = host.unsaved().map(ToString::to_string);
            (
                host.campaign().revision(),
                host.name().to_owned(),
                fault,
                desk.message.clone(),
                desk.layers.len(),
            )
        };
        let (before, is_clocks_turn) = (outlook(self), !self.host.until_check().is_zero());
        self.handle(Input::Refresh);
        is_clocks_turn || outlook(self) != before
    }

    fn context(&self) -> Context<'_> {
        let Self { host, audience, keymap, seen, frame, phones, matters, .. } = self;
        let phones = phones.as_ref();
        Context { host, audience: *audience, keymap, board: &seen.board, page: frame.page, phones, matters }
    }

    /// The desk, and what its layers may read of everything else.
    fn split(&mut self) -> (&mut Desk, Context<'_>) {
        let Self { host, audience, keymap, seen, frame, desk, phones, matters, .. } = self;
        let phones = phones.as_ref();
        (
            desk,
            Context {
                host,
                audience: *audience,
                keymap,
                board: &seen.board,
                page: frame.page,
                phones,
                matters,
            },
        )
    }

    fn world(&self) -> &SharedWorld {
        self.host.campaign().world(self.audience)
    }

    /// Whether the open question came up after the last frame, so that nobody can have read it.
    pub fn is_question_undrawn(&self) -> bool {
        self.desk.is_asking() && self.desk.layers.is_empty() && self.frame.revision != self.seen.revision
    }

    fn is_veiled(&self) -> bool {
        self.audience == Audience::Players
    }

    fn tell(&mut self, tone: Tone, words: impl ToString) {
        self.desk.message = tone.span(words);
    }

    /// Brings the screen up to date with whatever the last input has done, or anybody else.
    fn catch_up(&mut self) {
        if self.seen.revision != self.host.campaign().revision() {
            self.campaign_changed();
        }
        if std::mem::replace(&mut self.seen.unsaved, self.host.unsaved().is_some()) && !self.seen.unsaved {
            self.tell(Tone::Good, "Saving works again. Nothing was lost.");
        }
        let subject = self.desk.form().and_then(|form| form.subject());
        let member = subject.filter(|id| self.seen.board.members.iter().any(|member| member.id == *id));
        self.desk.cursors.chosen = member.or(self.desk.cursors.chosen);
        self.follow_notes();
        self.keep_asking();
        self.follow_phones();
        self.pass_on_notices();
        self.slow_preview.ask(self.desk.form_mut(), &self.host, self.audience);
    }

    /// Takes note of a change to the campaign, whoever made it. It moves no cursor and touches nothing half typed;
    /// what follows from the GM's own actions is in `acting`.
    fn campaign_changed(&mut self) {
        let now = Seen { unsaved: self.seen.unsaved, ..Seen::of(&self.host, self.audience) };
        if now.scenes != self.seen.scenes || now.staged != self.seen.staged {
            let builder = self.world().about().builder.name;
            self.obstacle = None;
            self.desk.drafts.remove(builder);
            self.other.drafts.remove(builder);
        }
        let is_aside = self.drop_answered_forms(&now.board);
        if now.revision != self.seen.revision && !is_aside {
            // The question that it asked may have been answered.
            self.desk.work.take_if(|work| work.spec().is_prompt);
        }
        let cursors = &mut self.desk.cursors;
        let pointed = self.seen.board.dues.get(cursors.due).map(|due| &due.call);
        cursors.due = now.board.dues.iter().position(|due| Some(&due.call) == pointed).unwrap_or(0);
        cursors.log.keep_place(self.host.campaign().history(), self.audience);
        self.seen = now;
        self.count_pages();
        if let Some(form) = self.desk.form_mut() {
            form.reopen(&self.host, self.audience);
        }
    }

    /// Tells what the host has to say, as soon as that shows no secret and covers no other work.
    fn pass_on_notices(&mut self) {
        let veiled = self.is_veiled();
        let busy = !self.desk.layers.is_empty() || (self.desk.work.is_some() && !self.desk.is_asking());
        let notices = self.host.take_notices(|notice| !(notice.secret && veiled || notice.is_long() && busy));
        let texts = notices.iter().flat_map(|notice| notice.text.lines());
        if notices.iter().any(Notice::is_long) {
            let rows = texts.flat_map(|text| [Row::Gap, Tone::Plain.row(text)]).skip(1).collect();
            self.desk.lay(Page::new(Panel { title: "The slot's files".to_owned(), rows }));
        } else if !notices.is_empty() {
            self.tell(Tone::Accent, texts.collect::<Vec<_>>().join(" "));
        }
    }

    fn swap_desks(&mut self) {
        std::mem::swap(&mut self.desk, &mut self.other);
        self.audience = if self.is_veiled() { Audience::Gm } else { Audience::Players };
    }

    fn turn_veil(&mut self) {
        self.desk.leave_curtain();
        let (lifting, revision) = (self.is_veiled(), self.host.campaign().revision());
        self.desk.left_at = Some(revision);
        self.swap_desks();
        if lifting {
            if self.desk.left_at.is_some_and(|left| left != revision) {
                // Play has moved on since the GM last looked.
                self.close();
                self.desk.layers.clear();
            }
            // A form that the players have seen goes on behind the veil. Nothing ever comes the other way.
            self.desk.work = self.desk.work.take().or_else(|| self.other.work.clone());
            self.desk.cursors.chosen = self.other.cursors.chosen;
        }
        self.desk.message = Span::default();
        self.campaign_changed();
        self.desk.cursors.due = 0;
        if let Some(call) = self.other.layers.last().and_then(|layer| layer.awaited()) {
            self.other.layers.clear();
            self.desk.layers.clear();
            self.open(call);
        }
    }
}
