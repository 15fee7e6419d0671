//! Starting a campaign from the adventure that comes with the program.

use super::{Actor, Host};
use crate::engine::audience::Audience;
use crate::engine::markdown::{Body, Document};
use crate::engine::world::SharedWorld;
use crate::store::saves::Saves;
use crate::store::{Notice, StoreError, Stored, adventure};

const WELCOME: &str = "To begin, lift the veil with Ctrl+G, and press F4 for the note “Start here”.";

impl Host {
    /// Makes a new slot of `game` with the adventure's questors, and links the adventure's folder to it.
    pub fn begin_adventure(saves: &Saves, game: &SharedWorld) -> Stored<Self> {
        let folder = adventure::write_out(saves)?;
        let mut host = Self::open(saves, &saves.create(&saves.free_name(adventure::NAME), game, None)?)?;
        // The commands are read from the program's own copy, so that nothing in a file on the disk runs by itself.
        for block in Document::parse(adventure::SETUP).blocks {
            let Body::Code { text, .. } = block.body else { continue };
            for line in text.lines() {
                let call = host.parse(line, Audience::Gm).transpose();
                let done = call.map(|call| host.submit(Actor::Script, &call?)).transpose();
                done.map_err(|refusal| StoreError::Refused(refusal.to_string()))?;
            }
        }
        host.link_notes(&folder)?;
        host.slot.notices.push(Notice { text: WELCOME.to_owned(), secret: false });
        Ok(host)
    }
}
