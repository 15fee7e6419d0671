//! Dependencies point inward, as `docs/architecture.md` lists them.

use std::fs;
use std::path::{Path, PathBuf};

const MAY_USE: [(&str, &[&str]); 10] = [
    ("engine", &[]),
    ("layout", &["engine"]),
    ("games", &["engine"]),
    ("store", &["engine", "games"]),
    ("notes", &["engine", "store"]),
    ("host", &["engine", "store", "notes"]),
    ("export", &["engine", "store"]),
    ("web", &["engine", "store", "host", "export"]),
    ("tui", &["engine", "layout", "games", "store", "notes", "host", "export", "web"]),
    ("cli", &["engine", "layout", "games", "store", "notes", "host", "export", "tui"]),
];

/// Each source file under `path` that is not a test, with its text.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        _ if path.ends_with("tests") => Vec::new(),
        Ok(items) => items.flat_map(|item| sources(&item.unwrap().path())).collect(),
        Err(_) => vec![(path.to_owned(), fs::read_to_string(path.with_extension("rs")).unwrap())],
    }
}

fn module(name: &str) -> Vec<(PathBuf, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name))
}

/// The words that follow `prefix`, alone or in braces.
fn named<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let word =
        |rest: &'a str| rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    text.split(prefix).skip(1).flat_map(move |rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(word).collect(),
        None => vec![word(rest)],
    })
}

#[test]
fn each_module_uses_only_those_inside_it() {
    for (name, allowed) in MAY_USE {
        for (path, text) in module(name) {
            assert!(named(&text, "crate::").all(|used| used == name || allowed.contains(&used)), "{path:?}");
        }
    }
}

#[test]
fn only_the_list_of_games_names_a_game() {
    let games: Vec<&str> = crate::games::all().iter().map(|game| game.about().id).collect();
    // `odds` has subcommands for two of them.
    for (path, text) in
        MAY_USE.iter().flat_map(|(name, _)| module(name)).filter(|(path, _)| !path.ends_with("cli/odds.rs"))
    {
        let own = |game: &str| path.components().any(|part| part.as_os_str() == game);
        assert!(named(&text, "games::").all(|used| !games.contains(&used) || own(used)), "{path:?}");
    }
}

#[test]
fn rules_know_no_disk_clock_or_terminal() {
    for (path, text) in [module("engine"), module("games")].concat() {
        let outside = ["std::fs", "std::time", "std::env", "std::process", "jiff", "ratatui", "crossterm"];
        assert!(outside.iter().all(|word| !text.contains(word)), "{path:?}");
    }
}

#[test]
fn the_library_promises_one_function() {
    let public: Vec<String> =
        module("lib")[0].1.lines().filter(|line| line.starts_with("pub ")).map(str::to_owned).collect();
    assert_eq!(public, ["pub fn run() -> std::process::ExitCode {"]);
}

#[test]
fn each_of_the_engines_modules_uses_only_those_listed_before_it() {
    let list = module("engine/mod").remove(0).1;
    let order: Vec<&str> = named(&list, "pub mod ").collect();
    for (place, name) in order.iter().enumerate() {
        for (path, text) in module(&format!("engine/{name}")) {
            // In a module's own folder, `super` is that module.
            let is_nested = !path.ends_with("mod.rs") && !path.ends_with(name);
            let used = named(&text, "engine::").chain(named(&text, "super::").filter(|_| !is_nested));
            let later: Vec<&str> = used.filter(|used| order[place + 1..].contains(used)).collect();
            assert!(later.is_empty(), "{path:?} uses {later:?}");
        }
    }
}
