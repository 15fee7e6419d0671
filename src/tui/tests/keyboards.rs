//! Other layouts, input methods and the editor's keys.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Position;

use super::{Laptop, laptop};
use crate::tui::input::{Input, Key, translate};
use crate::tui::terminal::Screen;

#[test]
fn shortcuts_work_on_a_russian_layout_and_text_stays_russian() {
    let mut laptop = laptop("");
    // The keys of t, d and Shift+C.
    laptop.press("е12вС").shows("Roll 3 dice, need 3 of 5+").press("<Esc>");
    laptop.press("тСнег идёт.<Enter>").saved().told("Снег идёт.");
    laptop.press("з2за отвагу<Enter>").has("Jervais.np=1").saved().told("за отвагу");
    laptop.press("г").has("Jervais.np=0");
    let veil = translate(Event::Key(KeyEvent::new(KeyCode::Char('п'), KeyModifiers::CONTROL)));
    assert!(matches!(veil[..], [Input::Key(Key::Ctrl('g'))]));
}

#[test]
fn the_unshifted_number_row_of_azerty_gives_digits_outside_text() {
    let mut laptop = laptop("");
    laptop.press("t&é-à(<Enter>").shows("[6] [10] 5");
    laptop.press("pé\"Déjà là (à l'heure)<Enter>").has("Jervais.np=3").saved().told("Déjà là (à l'heure)");
    laptop.press("\"").shows("Hrofnar · supporter");
}

#[test]
fn on_other_keyboards_a_quotation_mark_begins_a_sentence_and_a_minus_steps() {
    let mut laptop = laptop("");
    laptop.press("p23-\"Well said\"<Enter>").has("Jervais.np=2").saved().told("\"Well said\"");
}

fn cursor(laptop: &mut Laptop) -> Position {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| laptop.app.draw(frame)).unwrap();
    terminal.get_cursor_position().unwrap()
}

#[test]
fn the_terminals_cursor_stands_at_the_caret() {
    for opening in
        ["n", "n雪<NewLine>", "p1", ":say ", "/", " ", "t12g", &format!("n{}", "word ".repeat(400))]
    {
        let mut laptop = laptop("");
        let caret = cursor(laptop.press(opening).press("zq雪Ж<Left>"));
        assert_eq!(laptop.frame()[caret].symbol(), "Ж", "{opening}");
    }
    let mut laptop = laptop("");
    let dot = laptop.press("Nab").position("••");
    assert_eq!(cursor(&mut laptop), Position::new(dot.x + 2, dot.y));
}

#[test]
fn undo_in_the_editor_reaches_back_to_the_first_key() {
    let mut laptop = laptop("");
    laptop.press("nKept.").press(&"x".repeat(300)).shows("Ctrl+J new line").press(&"<^z>".repeat(300));
    laptop.hides("xx").press("<Enter>").saved().told("Kept.");
}

#[test]
fn a_sign_of_azertys_number_row_picks_the_subject_even_as_its_first_key() {
    laptop("").press("p\"<Enter>").has("Hrofnar.np=1");
}

#[test]
fn an_accented_letter_begins_a_sentence_for_whoever_types_digits_as_digits() {
    let mut laptop = laptop("");
    laptop.press("pé<Enter>p2épée à la main<Enter>").has("Jervais.np=2").saved().told("épée à la main");
}

#[test]
fn what_is_undone_in_the_editor_can_be_redone() {
    laptop("").press("nSnow.<^z><^z><^y><^y><Enter>").saved().told("Snow.");
}
