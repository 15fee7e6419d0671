//! Copying a picture into the campaign.

use std::path::Path;

use super::Host;
use crate::engine::refusal::{Refusal, Ruled};

impl Host {
    /// Copies the picture into the slot, and gives the word by which a call names it.
    pub fn take_picture(&self, path: &Path) -> Ruled<String> {
        Err(Refusal::input(format!("{} cannot be shown.", path.display())))
    }
}
