//! The optional configuration file. A flag or an environment variable wins over it.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::Deserialize;

use crate::engine::campaign::Campaign;
use crate::games;
use crate::store::{StoreError, Stored, files, paths};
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

/// What to write for the saves folder, if it has a lone backslash. RON would read `"D:\trials"` with a tab in it.
fn mended_saves(text: &str) -> Option<String> {
    let written = text.split("saves").skip(1).find_map(|rest| {
        let value = rest.trim_start().strip_prefix(':')?.trim_start();
        value.trim_start_matches("Some(").strip_prefix('"')?.split('"').next()
    })?;
    let is_misread = written.replace(r"\\", "").replace(r"\u{", "").contains('\\');
    is_misread.then(|| written.replace(r"\ ", " ").replace('\\', "/"))
}

impl Config {
    /// A file that was `named` must exist, and the usual one need not.
    pub fn read(named: Option<PathBuf>) -> Stored<Self> {
        let usual =
            || folders().map(|folders| folders.config_dir().join("config.ron")).filter(|path| path.exists());
        let Some(path) = named.or_else(usual) else { return Ok(Self::default()) };
        let text = files::read_text(&path, files::DOCUMENT)?;
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        if lines.iter().all(|line| line.trim().is_empty()) {
            return Ok(Self::default());
        }
        if let Some(mended) = mended_saves(&lines.join("\n")) {
            let problem = format!("a backslash between quotes is read as a code. Write saves: \"{mended}\"");
            return Err(StoreError::damaged(&path, problem));
        }
        let mut config: Self = files::read_ron(&path, files::DOCUMENT)?;
        let specs =
            |game: crate::engine::world::SharedWorld| (game.about().title, Campaign::begin(game, 0).specs());
        config
            .keys
            .check(&games::all().into_iter().map(specs).collect::<Vec<_>>())
            .map_err(|problem| StoreError::damaged(&path, problem))?;
        let saves = config.saves.filter(|saves| !saves.as_os_str().is_empty());
        config.saves = saves.map(|saves| paths::given_in(path.parent().unwrap_or(Path::new("")), saves));
        Ok(config)
    }
}
