//! Logging that a campaign is copied, since the players' secrets can be read in a copy without a line in the original.

use super::Host;
use crate::store::saves::Saves;
use crate::store::{self, StoreError, Stored};

impl Host {
    /// A failed save does not stop the copy, which may be the only way to keep the game.
    pub fn note_copy(&mut self) -> Stored {
        if self.campaign.holds_sheets() {
            let text = "Somebody asks for a copy of this game, in which the sheets can be read.";
            let traced = self.campaign.leave_trace(text.to_owned(), store::now());
            traced.map_err(|refusal| StoreError::Refused(refusal.reason))?;
            self.save();
        }
        Ok(())
    }
}

/// Does the same for a slot that is not open. A damaged slot takes no line, so that a checkpoint can still rescue it.
pub fn note_copy_of(saves: &Saves, name: &str) -> Stored {
    if !saves.read(name).is_ok_and(|read| read.1.holds_sheets()) {
        return Ok(());
    }
    let mut host = Host::open(saves, name)?;
    host.note_copy()?;
    host.close().map_or(Ok(()), Err)
}
