//! A campaign in play, tied to its slot: what the dashboard and `run` both drive.

use crate::engine::call::Call;
use crate::engine::campaign::{Campaign, Moment, Report};
use crate::engine::document;
use crate::engine::field::Kind;
use crate::engine::history::Audience;
use crate::engine::reading::{Args, Source};
use crate::engine::refusal::{Refusal, Ruled};
use crate::store::saves::Saves;
use crate::store::slot::Slot;
use crate::store::snapshot::Unwritten;
use crate::store::{self, Stored, checkpoints, library};

pub struct Session {
    pub saves: Saves,
    pub slot: Slot,
    campaign: Campaign,
    /// The revision of the last checkpoint that this session took.
    checkpointed: Option<u64>,
}

impl Session {
    pub fn open(saves: &Saves, name: &str) -> Stored<Self> {
        let (slot, campaign) = Slot::open(saves, name)?;
        Ok(Self { saves: saves.clone(), slot, campaign, checkpointed: None })
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// Reads a line of the command language. Blank lines and comments give `None`.
    pub fn parse(&self, line: &str, audience: Audience) -> Ruled<Option<Call>> {
        let fields = |call: &Call| match self.campaign.world(audience).fields(&call.verb, &Args::default()) {
            // The fields of a correction depend on the entry that it names.
            fields if fields.is_empty() => self.campaign.read(call, Source::Line, audience).fields,
            fields => fields,
        };
        Call::parse(line, &self.campaign.specs(), &fields)
    }

    /// The call with the text of each file that it names, since rules cannot read the disk.
    pub fn with_documents(&self, call: &Call, audience: Audience) -> Ruled<Call> {
        let (mut call, about) = (call.clone(), self.campaign.world(audience).about());
        for field in self.campaign.world(audience).fields(&call.verb, &Args::default()) {
            if let Kind::Document(shelf) = field.kind
                && let Some(word) =
                    call.get(field.key).filter(|word| !word.is_empty() && !document::is_inline(word))
            {
                let text = library::fetch(&self.saves, about, shelf, word);
                call = call
                    .with(field.key, text.map_err(|fault| Refusal::input(fault.to_string()).at(field.key))?);
            }
        }
        Ok(call)
    }

    /// Acts in memory, with `played` seconds for the play clock. [`Self::save`] makes it last.
    pub fn apply(&mut self, call: &Call, audience: Audience, played: u32) -> Ruled<Report> {
        let (call, before) = (self.with_documents(call, audience)?, Unwritten::of(&self.campaign));
        let report = self.campaign.apply(&call, audience, Moment { at: store::now(), played })?;
        let is_due = self.checkpointed.is_none_or(|last| before.revision >= last + checkpoints::INTERVAL);
        if is_due || checkpoints::is_lasting(&self.campaign, before.revision) {
            self.checkpointed = Some(before.revision);
            self.slot.keep_checkpoint(before);
        }
        Ok(report)
    }

    /// Returns once every action is in the journal.
    pub fn save(&mut self) -> Stored {
        self.slot.save(&mut self.campaign)
    }

    /// Returns once all the slot's files are in order. It is for idle moments, and for leaving.
    pub fn save_thoroughly(&mut self) -> Stored {
        self.slot.save_thoroughly(&mut self.campaign)
    }

    /// Goes on in a new slot of another saves folder, for when this one cannot be written.
    pub fn move_to(&mut self, saves: &Saves) -> Stored {
        let name = saves.store(&saves.free_name(&self.slot.name), &self.campaign)?;
        (self.slot, self.campaign) = Slot::open(saves, &name)?;
        Ok(())
    }
}
