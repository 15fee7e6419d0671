//! The host: the only writer of a campaign. Whoever acts, it applies the action, saves it, and then publishes it.
//!
//! The dashboard and `run` each drive one. It knows nothing of cursors or forms, so an action means the same
//! whoever's hands it comes from.

mod adventure;
mod clock;
mod foes;
mod notes;
mod pictures;
pub mod copies;
mod reading;
pub mod sharing;
mod tables;

use std::path::Path;
use std::time::{Duration, Instant};

use self::clock::PlayClock;
pub use self::notes::{Use, Used};
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::dispatch::{Moment, Report};
use crate::engine::id::Id;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::table_view::Focus;
use crate::notes::Folder;
use crate::store::feed::Feed;
use crate::store::files::ScratchFile;
use crate::store::saves::Saves;
use crate::store::slot::Slot;
use crate::store::snapshot::Unwritten;
use crate::store::{self, DRAFT, Notice, StoreError, Stored, checkpoints};

/// The time between two checks of the slot's files, and between two tries of a failed save.
const CHECK: Duration = Duration::from_secs(5);

/// Who asks for an action.
#[derive(Clone, Copy, Debug)]
pub enum Actor {
    /// The GM at the keyboard, whose screen this audience reads.
    Gm(Audience),
    /// The same, agreeing to what this seat has asked for. A newcomer has no seat.
    Agreeing(Audience, Option<Id>),
    /// A script. It may read every secret, and its actions take no time on the play clock.
    Script,
}

pub struct Host {
    /// The saves folder that it was started with, which has the user's settings and tables.
    library: Saves,
    tables: tables::Tables,
    slot: Slot,
    campaign: Campaign,
    clock: PlayClock,
    /// The revision of the last checkpoint that this host took.
    checkpointed: Option<u64>,
    /// Why the last save failed.
    unsaved: Option<StoreError>,
    /// When the slot's files were last checked.
    checked: Instant,
    /// What the dashboard has in sight of the table. Without a dashboard there is none, and nothing is published.
    focus: Option<Focus>,
    feed: Feed,
    drafts: ScratchFile,
    /// What went along with a step that was undone or redone while veiled, by the revision of that step.
    asides: Vec<(u64, String)>,
    notes: Option<Folder>,
    /// What the GM was last told to be wrong with the link to the notes.
    notes_fault: Option<&'static str>,
    sharing: Option<sharing::Sharing>,
}

impl Host {
    /// Opens a slot. Nothing is written until the first save.
    pub fn open(saves: &Saves, name: &str) -> Stored<Self> {
        let (slot, campaign) = Slot::open(saves, name)?;
        let mut host = Self {
            library: saves.clone(),
            tables: tables::Tables::default(),
            slot,
            campaign,
            clock: PlayClock::new(),
            checkpointed: None,
            unsaved: None,
            checked: Instant::now(),
            focus: None,
            feed: Feed::default(),
            drafts: ScratchFile::default(),
            asides: Vec::new(),
            notes: None,
            notes_fault: None,
            sharing: None,
        };
        host.follow_link();
        Ok(host)
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn name(&self) -> &str {
        &self.slot.name
    }

    pub fn folder(&self) -> &Path {
        self.slot.folder()
    }

    /// The saves folder that the slot is in.
    pub fn saves(&self) -> &Saves {
        self.slot.saves()
    }

    pub fn library(&self) -> &Saves {
        &self.library
    }

    /// Applies an action and saves it. If the save fails, the action stands in memory, and [`Self::unsaved`] says why.
    pub fn submit(&mut self, actor: Actor, call: &Call) -> Ruled<Report> {
        // While the veil is down, no refusal may quote a note, or tell whether there is one.
        let is_veiled = matches!(actor, Actor::Gm(Audience::Players) | Actor::Agreeing(Audience::Players, _));
        let veil = |refusal: Refusal| if is_veiled { Refusal::veiled() } else { refusal };
        if let Some(ordinary) = self.call_for_note(call).map_err(veil)? {
            return self.carry_out(actor, &ordinary).map_err(veil);
        }
        let done = match self.with_foe(call, Audience::Gm) {
            Ok(same) if same == *call => return self.carry_out(actor, call),
            opposed => opposed.and_then(|opposed| self.carry_out(actor, &opposed)),
        };
        done.map_err(|refusal| if is_veiled { self.without_foe(call, refusal) } else { refusal })
    }

    fn carry_out(&mut self, actor: Actor, call: &Call) -> Ruled<Report> {
        let (audience, by, is_at_table) = match actor {
            Actor::Gm(audience) => (audience, None, true),
            Actor::Agreeing(audience, seat) => (audience, seat, true),
            Actor::Script => (Audience::Gm, None, false),
        };
        let call = &self.with_picture(call, audience)?;
        let call = &self.with_documents(call, audience)?;
        let report = self.record(call, is_at_table, |campaign, moment| {
            campaign.apply(call, audience, Moment { by, ..moment })
        })?;
        if let Some(step) = report.moved.filter(|_| is_at_table) {
            self.note_moved(step);
            self.asides.retain(|(earlier, _)| *earlier != step);
            self.asides.extend(report.aside.clone().map(|text| (step, text)));
        }
        Ok(report)
    }

    /// Has the `call` applied at this moment, and saves whatever that changes. Only at the table does it take time.
    fn record<T>(
        &mut self,
        call: &Call,
        is_at_table: bool,
        apply: impl FnOnce(&mut Campaign, Moment) -> Ruled<T>,
    ) -> Ruled<T> {
        let played =
            if is_at_table && self.campaign.counts_time(&call.verb) { self.clock.seconds() } else { 0 };
        let before = Unwritten::of(&self.campaign);
        let report = apply(&mut self.campaign, Moment { at: store::now(), played, by: None });
        if report.is_err() && self.campaign.revision() != before.revision {
            // A refused claim has left a line in the log.
            self.save();
        }
        let report = report?;
        let is_seen =
            self.campaign.history().steps().last().is_some_and(|step| step.seen_by(Audience::Players));
        self.clock.counted(if is_seen { played } else { 0 });
        if is_seen {
            self.note_action(call);
        }
        let is_due = self.checkpointed.is_none_or(|last| before.revision >= last + checkpoints::INTERVAL);
        if is_due || checkpoints::is_lasting(&self.campaign, before.revision) {
            self.checkpointed = Some(before.revision);
            self.slot.keep_checkpoint(before);
        }
        self.save();
        Ok(report)
    }

    /// Returns once every action is in the journal, or that has failed.
    pub fn save(&mut self) {
        self.unsaved = self.slot.save(&mut self.campaign).err();
        // A saved action reaches the players' screen through the journal.
        if self.unsaved.is_some() {
            self.publish();
        }
    }

    /// Saves, mends whatever has happened to the slot's files, and waits until they are all in order.
    pub fn check_files(&mut self) {
        self.unsaved = self.slot.save_thoroughly(&mut self.campaign).err();
        self.checked = Instant::now();
        self.follow_link();
        self.publish();
    }

    pub fn unsaved(&self) -> Option<&StoreError> {
        self.unsaved.as_ref()
    }

    /// The time until [`Self::check_files`] is due.
    pub fn until_check(&self) -> Duration {
        CHECK.saturating_sub(self.checked.elapsed())
    }

    /// Takes those notices that are `wanted` now. The rest wait.
    pub fn take_notices(&mut self, wanted: impl Fn(&Notice) -> bool) -> Vec<Notice> {
        let mut taken: Vec<Notice> = self.slot.notices.extract_if(.., |notice| wanted(notice)).collect();
        let notice = |text: &String| Notice { text: text.clone(), secret: true };
        taken.extend(
            self.asides.extract_if(.., |(_, text)| wanted(&notice(text))).map(|(_, text)| notice(&text)),
        );
        taken
    }

    pub fn notices(&self) -> &[Notice] {
        &self.slot.notices
    }

    /// Tells the players' screen what the GM is attending to.
    pub fn show(&mut self, focus: Focus) {
        self.focus = Some(focus);
        self.publish();
    }

    fn publish(&mut self) {
        match &self.focus {
            Some(focus) if self.unsaved.is_none() => self.feed.publish(self.slot.folder(), focus),
            _ => self.feed.withdraw(),
        }
    }

    /// Tells the players' screen that the dashboard has left, perhaps for the slot `next`.
    pub fn stop_showing(&mut self, next: Option<&str>) {
        let folder = next.and_then(|name| self.slot.saves().find(name).ok()).map(|(_, folder)| folder);
        self.feed.close(self.slot.folder(), folder.as_deref());
        self.focus = None;
    }

    /// Keeps the text of the GM's unfinished work beside the campaign.
    pub fn keep_drafts(&mut self, text: String) -> Stored {
        let path = self.slot.folder().join(DRAFT);
        self.drafts.write(&path, text).map_err(|cause| StoreError::Io { verb: "write", path, cause })
    }

    /// Goes on in a new slot of another saves folder, for when this one cannot be written. Says whether the players'
    /// screen could be told where to follow.
    pub fn move_to(&mut self, saves: &Saves) -> Stored<bool> {
        // Play must be saved even if the old disk no longer gives up its pictures.
        let pictures = store::pictures::all(self.slot.folder()).unwrap_or_default();
        let name = saves.store_with(&saves.free_name(&self.slot.name), &self.campaign, &pictures)?;
        let (slot, campaign) = Slot::open(saves, &name)?;
        let (left, mut feed) = (std::mem::replace(&mut self.slot, slot), std::mem::take(&mut self.feed));
        self.campaign = campaign;
        self.unsaved = None;
        if let Some(root) =
            self.notes.as_ref().map(|notes| notes.root().to_owned()).filter(|root| root.is_dir())
            && let Err(fault) = self.link_notes(&root)
        {
            self.slot.notices.push(Notice { text: fault.to_string(), secret: true });
        }
        if let Some(links) = self.links().cloned()
            && let Err(fault) = links.write(self.folder()).and_then(|()| self.share(links.base, links.port))
        {
            self.slot.notices.push(Notice { text: fault.to_string(), secret: false });
        }
        self.publish();
        Ok(feed.close(left.folder(), Some(self.slot.folder())))
    }

    /// Somebody is at the table, so the play clock counts the time since their last sign of life.
    pub fn note_input(&mut self) {
        self.clock.note_input(self.campaign.world(Audience::Players).table().is_running());
    }

    /// Seconds of play this evening, with those that no action has counted yet.
    pub fn tonight(&self) -> i64 {
        let table = self.campaign.world(Audience::Players).table();
        table.tonight() + if table.is_running() { self.clock.seconds().into() } else { 0 }
    }

    /// The time until [`Self::tonight`] reaches its next minute, if the clock is running.
    pub fn until_next_minute(&self) -> Option<Duration> {
        let table = self.campaign.world(Audience::Players).table();
        self.clock.next_minute(table.tonight()).filter(|_| table.is_running())
    }

    /// Lets the slot go, and gives the reason if the last actions are not in it.
    pub fn close(self) -> Option<StoreError> {
        self.unsaved
    }
}
