//! Text on its way in, and files on their way out.

use std::fs;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Input, Laptop, SLOT, laptop};
use crate::engine::audience::Audience::Players;
use crate::store::JOURNAL;
use crate::tui::input::translate;

impl Laptop {
    fn event(&mut self, event: Event) -> &mut Self {
        translate(event).into_iter().for_each(|input| _ = self.input(input));
        self
    }
}

#[test]
fn three_pasted_lines_are_one_edit_and_never_keys() {
    let paste = || Event::Paste("quiet\r\nu\rt12".to_owned());
    let mut laptop = laptop("");
    laptop.press("nKeep ").event(paste()).press("<^z>").hides("t12").shows("Keep").press("<Enter>");
    laptop.event(paste()).press("<Enter>");
    assert_eq!(laptop.saved().log(Players)[3..], ["4 Keep", "5 quiet\nu\nt12"]);
}

#[test]
fn altgr_is_text_and_releases_are_ignored() {
    let altgr = KeyEvent::new(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT);
    let mut laptop = laptop("");
    laptop
        .press("n")
        .event(Event::Key(altgr))
        .event(Event::Key(KeyEvent { kind: KeyEventKind::Release, ..altgr }));
    assert_eq!(laptop.press("<Enter>").saved().last(), "4 @");
}

#[test]
fn wide_and_combining_text_keeps_the_borders_in_line() {
    let text = "龍の年 🐉 Chre\u{301}tien 👩‍👩‍👧 ".repeat(9);
    let mut laptop = laptop(&format!("questor \"龍龍龍龍龍龍龍龍龍龍龍龍🐉\" role=support\nsay {text}"));
    let frame = laptop.press("4n").press(&text).frame();
    for y in 1..22 {
        assert!([0, 79].iter().all(|x| "│╭╮╰╯".contains(frame[(*x, y)].symbol())), "{}", laptop.screen());
    }
}

#[test]
fn half_typed_text_survives_a_kill_on_its_own_side_of_the_veil() {
    let mut laptop = laptop("");
    laptop.press("nThe door<NewLine>opens<^g><Esc>NThe butler");
    let mut laptop = laptop.restart();
    laptop.shows("opens").hides("butler").press(" wide.<Enter>").saved().told("The door\nopens wide.");
    laptop.press("<^g>").shows("The butler");
    laptop.restart().hides("Narrate");
}

#[test]
fn a_failed_save_stays_on_screen_until_a_retry_works() {
    let mut laptop = laptop("");
    let journal = laptop.folder.saves.find(SLOT).unwrap().1.join(JOURNAL);
    let (aside, block) = (journal.with_extension("aside"), journal.clone());
    fs::rename(&journal, &aside).and_then(|()| fs::create_dir(&block)).unwrap();
    laptop
        .press("p1<Enter>p1<Enter>2")
        .shows("NOT SAVED")
        .shows("Not saved:")
        .press("q")
        .shows("Leave again");
    assert!(laptop.running);
    fs::remove_dir(&block).and_then(|()| fs::rename(&aside, &journal)).unwrap();
    laptop.has("Arain.np=0").input(Input::Refresh).hides("NOT SAVED").has("Arain.np=2");
}

#[test]
fn play_goes_on_in_another_folder() {
    let mut laptop = laptop("");
    let (journal, elsewhere) = (
        laptop.folder.saves.find(SLOT).unwrap().1.join(JOURNAL),
        laptop.folder.temporary.path().join("stick"),
    );
    fs::remove_file(&journal).and_then(|()| fs::create_dir(&journal)).unwrap();
    laptop
        .press(&format!("p1<Enter>:save elsewhere<Enter>{}<Enter>p1<Enter>", elsewhere.display()))
        .hides("NOT SAVED");
    laptop.folder.saves = crate::store::saves::Saves::new(elsewhere);
    laptop.has("Arain.np=2");
}

#[test]
fn the_chronicle_is_exported_without_secrets_and_over_no_other_file() {
    let mut laptop = laptop("say Snow.\nsecret The butler.");
    let file = laptop.folder.temporary.path().join("w.html");
    fs::write(&file, "mine").unwrap();
    laptop.press(&format!("<^g>x<Enter><^u>{}<Enter>", file.display())).shows("w-2.html");
    let page = fs::read_to_string(file.with_file_name("w-2.html")).unwrap();
    assert!(page.contains("Snow.") && !page.contains("butler"));
    assert_eq!(fs::read_to_string(file).unwrap(), "mine");
}

#[test]
fn leaving_with_unsaved_work_is_questioned_every_time() {
    let mut laptop = laptop("");
    let journal = laptop.folder.saves.find(SLOT).unwrap().1.join(JOURNAL);
    fs::remove_file(&journal).and_then(|()| fs::create_dir(&journal)).unwrap();
    for between in ["p1<Enter>", "p2<Enter>", "3"] {
        assert!(laptop.press(between).press("q").shows("Leave again").running);
    }
    assert!(!laptop.press("q").running);
}

#[test]
fn a_half_made_sheet_or_page_survives_leaving() {
    let mut laptop = laptop("");
    laptop.press("cKay the Tall<Esc><^g>B+ place<Enter>Weir<Enter>Mossy stones<Esc><^g>q");
    let mut laptop = laptop.restart();
    laptop.shows("Kay the Tall").shows("left unfinished").hides("Mossy");
    laptop.press("<Esc><^g>").shows("Mossy stones").press("<^s>");
    assert_eq!(laptop.saved().get("table.notebook.0.text"), "Mossy stones");
    laptop.restart().press("<Esc><^g>").hides("Holder").hides("Mossy stones");
}

#[test]
fn a_page_is_renamed_in_its_form_and_a_new_page_starts_blank() {
    let mut laptop = laptop("place Weir text=Mossy secret=Deep");
    laptop.press("<^g>B<Enter>edit<Enter>!<Esc>B+ place<Enter>").hides("Mossy");
    laptop.press("<Esc>B<Enter>edit<Enter>").shows("Mossy!").press("<Up><^u>Old Weir<^s>");
    let pages = laptop.saved().get("table.notebook");
    assert_eq!(
        (pages.as_array().unwrap().len(), &pages[0]["name"], &pages[0]["secret"]),
        (1, &"Old Weir".into(), &"Deep".into())
    );
}

#[test]
fn older_files_copied_over_an_open_slot_lose_nothing_on_leaving() {
    let mut laptop = laptop("");
    let folder = laptop.folder.saves.find(SLOT).unwrap().1;
    let old = [JOURNAL, crate::store::CAMPAIGN]
        .map(|file| (folder.join(file), fs::read(folder.join(file)).unwrap()));
    laptop.press("p1<Enter>nTonight.<Enter>").input(Input::Refresh);
    old.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    assert!(!laptop.press("q").running);
    laptop.has("Arain.np=1").saved().told("Tonight.");
}

#[test]
fn the_gm_reads_which_history_is_which_before_leaving() {
    let mut laptop = laptop("");
    let (saves, folder) = (laptop.folder.saves.clone(), laptop.folder.saves.find(SLOT).unwrap().1);
    let mut other = crate::host::Host::open(&saves, &saves.copy(SLOT, "Other").unwrap()).unwrap();
    crate::tests::store::run(&mut other, "say Theirs.");
    laptop.press("nOurs.<Enter>");
    fs::copy(other.folder().join(JOURNAL), folder.join("journal 2.ron")).unwrap();
    drop(other);
    saves.delete("Other").unwrap();
    assert!(laptop.press("q").shows("“Ours.”").shows("“Theirs.”").shows("other history").running);
    assert!(!laptop.press("<Esc>q").running);
}
