//! The GM's folder of notes, as the host keeps it.

use std::sync::Arc;

use super::Host;

impl Host {
    /// Each text file of the notes folder that could hold a random table (md, txt, csv, json or ron), by its path
    /// inside the folder.
    pub fn noted_files(&self) -> Vec<(String, Arc<str>)> {
        Vec::new()
    }
}
