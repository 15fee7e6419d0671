//! Each layer of the game uses only those before it, in the order that the game's `mod.rs` gives.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&[&str]; 5] = [&["state"], &["machine", "rules"], &["views"], &["commands"], &["seats"]];

/// The source files of the module at `path`, which is a folder or else a file without its extension.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(items) => items.flat_map(|item| sources(&item.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games/camelot");
    for (place, layer) in LAYERS.iter().enumerate() {
        for path in layer.iter().flat_map(|module| sources(&game.join(module))) {
            let text = fs::read_to_string(&path).unwrap();
            for later in LAYERS[place + 1..].concat() {
                let is_named = text.contains(&format!("::{later}")) || text.contains(&format!("{later}::"));
                assert!(!is_named, "{path:?} uses {later}");
            }
        }
    }
}
