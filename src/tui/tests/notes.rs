//! The GM's folder of notes, at the table.

use super::{Input, Laptop, Showing, laptop};
use crate::tests::notes::{OTHER_VAULT, VAULT, write};

/// The dashboard with the veil down, once the folder has been linked from it.
pub fn with_notes(files: &[(&str, &str)]) -> Laptop {
    let mut laptop = laptop("");
    let root = write(&laptop.folder, files);
    laptop.press(":notes<Enter>").input(Input::Paste(root.display().to_string())).press("<Enter>");
    laptop.shows("The folder is linked");
    laptop
}

impl Laptop {
    /// Edits a note, and waits until the dashboard has been woken for it.
    fn edit_note(&mut self, path: &str, text: &str, word: &str) -> &mut Self {
        write(&self.folder, &[(path, text)]);
        let Showing::Dashboard(dashboard) = &self.app.showing else { panic!("it shows the picker") };
        while dashboard.host.notes_folder().unwrap().index().search(word).is_empty() {
            self.inputs.recv().unwrap();
        }
        self.input(Input::Refresh)
    }
}

#[test]
fn one_search_finds_pages_and_notes_and_marks_what_was_used() {
    let mut laptop = with_notes(&VAULT);
    laptop.press("<^g>:place Hostel text=\"Run by monks\"<Enter>:load weir<Enter>B").shows("used note");
    laptop.press("monks").shows("Hostel").shows("Marrow Abbey").hides("Hesper");
}

#[test]
fn the_reader_follows_links_and_backlinks_and_comes_back() {
    let mut laptop = with_notes(&VAULT);
    laptop.press("<^g>Bmarrow<Enter>").shows("Nowhere (no such note)").shows("linked from Hesper Quill");
    laptop
        .press("1")
        .shows("Brown water")
        .press("3")
        .shows("poaching")
        .press("<Esc><Esc>")
        .shows("The gate is shut");
    laptop.press("2").shows("no note \"Nowhere\"").press("<Esc>").shows("Find: marrow");
}

#[test]
fn a_link_goes_to_its_heading_and_embeds_do_not_loop() {
    let long = format!("Top.\n\n{}## Deep Crypt\nBones.\n## After\nDust.", "Steps.\n\n".repeat(40));
    let mut laptop = with_notes(&[
        ("A.md", "[[Long#deep crypt]] ![[B]]"),
        ("B.md", "Bats. ![[A]] ![[B]] ![[Long#Deep Crypt]]"),
        ("Long.md", &long),
    ]);
    laptop.size = (80, 40);
    laptop.press("<^g>B<Enter>").shows("Bats.").shows("Bones.").hides("Dust.");
    laptop.press("1").shows("Dust.").hides("Top.");
}

#[test]
fn the_scenes_note_is_beside_play_or_one_key_away_and_opens_its_rolls() {
    let mut laptop = with_notes(&VAULT);
    laptop.press("lweir<Enter>").shows("Brown water").hides("watches");
    laptop
        .press("<^g>t1")
        .hides("watches")
        .press("<F4>")
        .shows("watches")
        .press("<F4>")
        .hides("watches")
        .shows("Arain");
    laptop.size = (120, 36);
    laptop.press("<Esc>").shows("watches").shows("F7 Hesper Quill");
    let revision = laptop.saved().campaign.revision();
    laptop.press("<F6>").shows(":undo").press("<Esc><F5>1").shows("need 3 of");
    assert_eq!(laptop.saved().campaign.revision(), revision);
    laptop.press("<^s>").saved().told("Walk the stakes");
    laptop.press("<Esc><^g>").hides("watches").hides("Hesper");
}

#[test]
fn an_edit_shows_beside_play_in_the_reader_and_in_the_list() {
    let mut laptop = with_notes(&VAULT);
    laptop.size = (120, 36);
    laptop.press("<^g>:load weir<Enter>").edit_note(VAULT[1].0, "Otters.", "otters").shows("Otters.");
    laptop.press("<F4>").edit_note(VAULT[1].0, "Kingfishers.", "kingfishers").shows("Kingfishers.");
    laptop.press("<Esc>Bferry").edit_note("Ferry.md", "Punts.", "punts").shows("Punts.");
}

#[test]
fn the_gm_sees_what_the_players_will_get_and_picks_other_parts() {
    let mut laptop = with_notes(&VAULT);
    laptop
        .press("<^g>:disclose \"The Eel Wife\"<Enter>")
        .shows("[ ] Suspects")
        .shows("[x] Keeps")
        .hides("smokehouse");
    assert!(!laptop.television().contains("Keeps"));
    laptop
        .press("<Esc>:disclose<Enter>marrow<Enter><Enter>")
        .shows("Nothing is picked")
        .press("<Down> <Enter>");
    let television = laptop.television();
    assert!(television.contains("The gate is shut") && !television.contains("monks"), "{television}");
}

#[test]
fn a_notes_name_is_completed_and_its_numbers_fill_the_form() {
    let mut laptop = with_notes(&VAULT);
    laptop.press("<^g>:load we<Tab>").shows(":load \"The Weir\"").press("<Esc>");
    laptop
        .press("t11fHesper<Enter>")
        .shows("with 4 dice at 5+")
        .press("<^s>")
        .saved()
        .told("against Hesper Quill");
    laptop.press("<Esc><^g>t21fThe Eel Wife<Enter><Enter>").shows("Foe talent 4");
}

#[test]
fn with_the_veil_down_no_frame_depends_on_what_was_not_shown() {
    let mut laptops = [with_notes(&VAULT), with_notes(&OTHER_VAULT)];
    laptops.iter_mut().for_each(|laptop| laptop.size = (120, 36));
    for keys in [
        "B",
        "Bmonks",
        "Bplot",
        "lweir<Enter>",
        "<F4>",
        "<F5>",
        "<^g><F4><^g>",
        "<^g><Esc>B<^g>",
        ":load <Tab>",
        ":disclose Plo<Tab>",
        ":disclose \"Marrow Abbey\"<Enter>",
        ":disclose \"Hesper Quill\"<Enter>",
        ":trial Arain wits foe=<Tab>",
        "t11fHes",
        ":trial Arain wits foe=\"Hesper Quill\"<Enter>",
        "B",
        "?",
        " note",
    ] {
        let [one, other] = laptops
            .each_mut()
            .map(|laptop| (laptop.press("<Esc><Esc>").press(keys).screen(), laptop.television()));
        assert!(one == other, "{keys}\n{}\n{}\n{}\n{}", one.0, other.0, one.1, other.1);
    }
    laptops[0].saved().told("against Hesper Quill");
}
