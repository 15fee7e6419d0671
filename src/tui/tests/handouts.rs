//! Markdown and pictures on the screens.

use ratatui::style::Color;

use super::{Input, Laptop, frame, laptop};
use crate::tests::pictures::red;

fn red_cells(laptop: &Laptop) -> usize {
    let screen = frame(&mut laptop.watcher(), laptop.size);
    screen.content.iter().filter(|cell| cell.bg == Color::Rgb(255, 0, 0)).count()
}

#[test]
fn a_pasted_note_is_drawn_without_its_markup_or_its_secrets() {
    let mut laptop = laptop("");
    laptop.press("<^g>:handout<Enter>Letter<Enter>");
    laptop.input(Input::Paste("# Dear Wat\n\nCome **alone**. %% A trap. %%\n\n- Rope\n- Lamp".to_owned()));
    laptop.press("<^s>:disclose Letter<Enter>BLetter").shows("A trap.").press("<^g>");
    for screen in [laptop.screen(), laptop.television()] {
        assert!(screen.contains("Come alone.") && screen.contains("• Lamp"), "{screen}");
        assert!(!screen.contains("trap") && !screen.contains("# Dear"), "{screen}");
    }
}

#[test]
fn a_handouts_picture_fills_the_players_screen() {
    let mut laptop = laptop("");
    let picture = red(&laptop.folder, "map.png");
    laptop.press(&format!("<^g>:handout<Enter>Map<Enter>North is up.<Enter><Enter>{picture}<^s>"));
    assert_eq!(red_cells(&laptop), 0);
    laptop.press(":disclose Map<Enter>").shows("(a picture)");
    assert!(
        red_cells(&laptop) > 80 * 24 / 2 && laptop.television().contains("North is up."),
        "{} in {}",
        red_cells(&laptop),
        laptop.television()
    );
    std::fs::remove_dir_all(laptop.folder.saves.find(super::SLOT).unwrap().1.join("pictures")).unwrap();
    assert!(laptop.television().contains("The picture is missing."));
}

#[test]
fn a_scenes_picture_stays_until_its_first_roll() {
    let mut laptop = laptop("");
    let scene = format!(":scene Ford text=Wet. picture={}<Enter>", red(&laptop.folder, "ford.png"));
    for ending in [":trial Arain wits<Enter>", ":scene Hill<Enter>", "."] {
        assert!(red_cells(laptop.press(&scene)) > 0 && laptop.television().contains("Wet."));
        assert_eq!(red_cells(laptop.press(ending)), 0, "{ending}");
    }
}

#[test]
fn a_new_scene_ends_the_spotlight_and_its_opening_can_be_read_whole() {
    let opening = format!("First. {}Last.", "And so on. ".repeat(60));
    let screen = laptop(&format!("handout Map text=North known\nscene Ford text=\"{opening}\"")).television();
    assert!(screen.contains("First.") && screen.contains("Last.") && screen.contains("Hrofnar"), "{screen}");
}
