//! The optional configuration file. A flag or an environment variable wins over it.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::Deserialize;

use crate::engine::campaign::Campaign;
use crate::games;
use crate::store::{StoreError, Stored, files};
use crate::tui::Keymap;
use crate::tui::theme::Theme;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Config {
    pub theme: Option<Theme>,
    pub saves: Option<PathBuf>,
    pub keys: Keymap,
}

pub fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "seneschal")
}

impl Config {
    /// A file that was `named` must exist, and the usual one need not.
    pub fn read(named: Option<PathBuf>) -> Stored<Self> {
        let usual =
            || folders().map(|folders| folders.config_dir().join("config.ron")).filter(|path| path.exists());
        let Some(path) = named.or_else(usual) else { return Ok(Self::default()) };
        let mut config: Self = files::read_ron(&path, files::DOCUMENT)?;
        let specs =
            |game: crate::engine::world::SharedWorld| (game.about().title, Campaign::begin(game, 0).specs());
        config
            .keys
            .check(&games::all().into_iter().map(specs).collect::<Vec<_>>())
            .map_err(|problem| StoreError::damaged(&path, problem))?;
        config.saves =
            config.saves.map(|saves| path.parent().unwrap_or(Path::new("")).join(files::from_home(&saves)));
        Ok(config)
    }
}
