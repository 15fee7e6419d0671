//! Paths as people give them.

use std::fs;
use std::path::{Path, PathBuf};

use super::pictures::red;
use super::store::Folder;
use crate::store::paths::{given, given_in};
use crate::store::saves::file_name;

#[test]
fn quotes_come_off_and_a_tilde_is_the_home_folder() {
    let home = std::env::home_dir().unwrap();
    for typed in ["~/My Games", " \"~/My Games\" ", "'~/My Games' ", "“~/My Games”"] {
        assert_eq!(given_in(Path::new("elsewhere"), typed), home.join("My Games"), "{typed}");
    }
    for plain in ["~lock", "Sele's ladle", "'Tis", "the boys'"] {
        assert_eq!(given(plain), PathBuf::from(plain));
    }
}

#[cfg(unix)]
#[test]
fn a_dragged_path_loses_its_backslashes_unless_they_are_really_in_its_name() {
    for typed in [r"/My\ Games/Rob\'s\ \(old\) ", r"'/My Games/Rob'\''s (old)'"] {
        assert_eq!(given(typed), Path::new("/My Games/Rob's (old)"));
    }
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(r"a\ b")).unwrap();
    assert_eq!(given_in(folder.path(), r"a\ b"), folder.path().join(r"a\ b"));
}

#[cfg(windows)]
#[test]
fn backslashes_part_folders_on_windows() {
    assert_eq!(given(r#""Q:\My Games\(old)""#), Path::new(r"Q:\My Games\(old)"));
    assert_eq!(given(r#"Q:\My Games""#), Path::new(r"Q:\My Games"));
    assert_eq!(given(r"~\Games"), std::env::home_dir().unwrap().join("Games"));
}

#[test]
fn a_command_takes_a_path_with_spaces_however_it_is_written() {
    let folder = Folder::new();
    let games = folder.temporary.path().join("My Games");
    fs::create_dir(&games).unwrap();
    fs::write(games.join("red dust.ron"), include_str!("../../assets/trials/settings/dust.ron")).unwrap();
    red(&folder, "My Games/old map.png");
    let ways: [fn(&str) -> String; 3] = [
        |path| format!("\"{path}\""),
        |path| format!("'{path}'"),
        |path| if cfg!(windows) { format!("“{path}”") } else { path.replace(' ', r"\ ") },
    ];
    for (number, written) in ways.into_iter().enumerate() {
        let [setting, map] =
            ["red dust.ron", "old map.png"].map(|file| written(games.join(file).to_str().unwrap()));
        let host = folder
            .play(&number.to_string(), &format!("setting {setting}\nhandout Map picture={map} text=North"));
        assert_eq!(fs::read_dir(host.folder().join("pictures")).unwrap().count(), 1);
    }
}

#[test]
fn no_slot_has_the_name_of_a_windows_device() {
    let names = ["CONIN$", "conout$.txt", "Con .x", "LPT¹", "Conan", "Con man"].map(file_name);
    assert_eq!(names, ["%43ONIN$", "%63onout$.txt", "%43on .x", "%4CPT¹", "Conan", "Con man"]);
}
