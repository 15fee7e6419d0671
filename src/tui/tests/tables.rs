//! Finding a random table and drawing from it, and exporting a vault.

use super::laptop;
use crate::tests::tables::shelve;

#[test]
fn many_tables_scroll_and_are_searched() {
    let mut laptop = laptop("");
    for number in 10..50 {
        shelve(&laptop.folder, &[(&format!("road {number}.txt"), &format!("1-5 Mud\n6 Milestone {number}"))]);
    }
    laptop.press("i").hides("road 49").press("<End>").shows("road 49");
    laptop.press("/49").shows("Milestone 49").hides("road 10");
    laptop.press("<Enter>").shows("Roll 1d6").press("6<Enter>").saved().told("road 49: Milestone 49.");
}

#[test]
fn a_secret_table_is_named_only_behind_the_veil() {
    let mut laptop = laptop("");
    shelve(
        &laptop.folder,
        &[("inn.md", "## Secret\n### Cultists\n- The miller\n"), ("bad.txt", "1 A\n1 B\n2 C")],
    );
    laptop.press("i").shows("bad.txt, line 2").hides("Cultists").press("/").hides("Cultists");
    laptop.press("<Esc>:table Cul").hides("Cultists").press("<Esc><^g>:table Cul").shows("Cultists");
    laptop.press("<Esc>i/cult<Enter><Enter>").shows("Cultists: The miller.").press("<^g>").hides("miller");
    assert!(!laptop.television().contains("miller"));
}

#[test]
fn the_export_menu_writes_a_vault() {
    let mut laptop = laptop("evening open\nsay Wet boots.");
    let folder = laptop.folder.temporary.path().join("chronicle");
    laptop.press(&format!("xvault<Enter><^u>{}<Enter>", folder.display())).shows("Wrote ");
    assert!(std::fs::read_to_string(folder.join("Evening 1.md")).unwrap().contains("Wet boots."));
}
