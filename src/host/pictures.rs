//! Copying a picture into the campaign.

use std::path::{Path, PathBuf};

use super::Host;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::shell::narration::PICTURE;
use crate::store::{StoreError, paths, pictures};

fn refusal(fault: StoreError) -> Refusal {
    Refusal::input(fault.to_string()).at(PICTURE)
}

/// The file that the call names as its picture, if that is not in the slot yet.
fn file(call: &Call) -> Option<PathBuf> {
    let word = call.word(PICTURE)?.trim();
    (!word.is_empty() && !pictures::is_name(word)).then(|| paths::given(word))
}

/// Refuses a call whose picture could not be taken. It copies nothing, so a form can ask at every key.
pub(super) fn check(call: &Call) -> Ruled {
    file(call).map_or(Ok(()), |path| pictures::check(&path).map_err(refusal))
}

impl Host {
    /// Copies the picture into the slot, and gives the word by which a call names it.
    pub fn take_picture(&self, path: &Path) -> Ruled<String> {
        pictures::take(self.folder(), path).map_err(refusal)
    }

    /// The call with the slot's own copy in place of any picture file that it names.
    pub(super) fn with_picture(&self, call: &Call, audience: Audience) -> Ruled<Call> {
        let Some(path) = file(call) else { return Ok(call.clone()) };
        // The reason would name the file.
        let veiled = |refusal| if audience == Audience::Gm { refusal } else { Refusal::veiled() };
        Ok(call.clone().with(PICTURE, &self.take_picture(&path).map_err(veiled)?))
    }
}
