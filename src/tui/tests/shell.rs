//! Getting about: help, palette, the `:` line, the log, the mouse, and any keys at any size.

use std::collections::BTreeSet;

use proptest::prelude::*;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::{Input, Key, Theme, frame, keys, laptop};
use crate::engine::audience::Audience::Gm;
use crate::games;
use crate::tests::player::seeded;
use crate::tui::inspiration::Inspiration;
use crate::tui::{manual, reference, shortcuts};

#[test]
fn the_four_panes_and_the_key_line_fit_every_supported_size() {
    let mut laptop = laptop("");
    for size in [(80, 24), (120, 36), (250, 70)] {
        laptop.size = size;
        for words in ["Party", "Arain · lead", "To do", "Chronicle", "saved", "t trial", "u undo", "? help"]
        {
            laptop.shows(words);
        }
    }
    laptop.size = (40, 10);
    laptop.shows("too small");
}

#[test]
fn every_command_opens_from_the_palette_and_has_a_topic() {
    for game in games::all() {
        let mut laptop = super::laptop_for(game.about().id, "");
        let campaign = laptop.saved().campaign;
        let topics: Vec<String> =
            reference::topics(campaign.world(Gm).about()).into_iter().map(|topic| topic.id).collect();
        for spec in campaign.specs() {
            laptop.press(" ").press(spec.name).shows(&format!("│ :{}", spec.name)).press("<Esc>");
            let named = manual::fields(&campaign, &spec, Gm).into_iter().filter_map(|field| field.topic);
            named
                .chain([spec.topic])
                .for_each(|topic| assert!(topics.iter().any(|known| known == topic), "{topic}"));
        }
    }
}

#[test]
fn no_key_or_name_of_a_game_is_one_of_the_dashboards() {
    let on_history = crate::tests::play::fresh("trials", 1).specs().split_off(games::all()[0].specs().len());
    for spec in games::all().iter().flat_map(|game| game.specs()) {
        assert!(spec.key.is_none() || on_history.iter().all(|other| other.key != spec.key), "{}", spec.name);
        assert!(
            spec.key
                .and_then(|key| crate::tui::Keymap::default().shortcut(Key::Char(key)))
                .or(shortcuts::by_name(spec.name))
                .is_none(),
            "{}",
            spec.name
        );
    }
}

#[test]
fn the_line_completes_recalls_and_opens_a_form_for_what_is_missing() {
    laptop("")
        .press(":awa<Tab>jer<Tab> n<Tab>2<Enter>")
        .has("Jervais.np=2")
        .press(":<Up><Enter>")
        .has("Jervais.np=4")
        .press(":trial Hrofnar<Enter>4")
        .shows("Roll 2 dice");
}

#[test]
fn the_reference_opens_at_the_focused_field_and_searches_its_text() {
    laptop("")
        .press("t12<Up><F1>")
        .shows("╭ Trials")
        .press("<Esc><Esc>h<F1>")
        .shows("╭ Healing")
        .press("epilogue")
        .shows("╭ The epilogue");
}

#[test]
fn the_log_scrolls_and_searches() {
    let mut laptop = laptop(&format!("say Chre\u{301}tien came.\n{}", "say Rain.\n".repeat(60)));
    laptop
        .hides("came.")
        .press("/chretien")
        .shows("Chrétien came.")
        .hides("Rain.")
        .press("<Esc>")
        .shows("64 Rain.");
    laptop.press("<Home>").shows("1 Arain joins").press("<End>").shows("64 Rain.");
}

#[test]
fn the_mouse_chooses_presses_and_scrolls() {
    let mut laptop = laptop(&"say Rain.\n".repeat(60));
    laptop.click("Hrofnar").shows("Hrofnar · supporter");
    let log = laptop.position("63 Rain.");
    laptop.input(Input::Wheel(log, -1)).hides("63 Rain.");
    laptop
        .click("t trial")
        .click("2 Jervais  3")
        .click("4 Wits")
        .click("Enter roll")
        .saved()
        .told("Jervais: Wits");
}

#[test]
fn the_monochrome_theme_uses_no_colour() {
    let mut laptop = laptop("trial Arain wits");
    let coloured = |laptop: &mut super::Laptop| {
        laptop.frame().content.iter().any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset))
    };
    assert!(coloured(&mut laptop) && coloured(laptop.press(":theme<Enter>")));
    assert!(!coloured(laptop.press(":theme<Enter><^g>t1")));
}

#[test]
fn inspiration_does_not_repeat_in_an_evening_and_can_be_narrated() {
    let (mut laptop, mut inspiration) = (laptop(""), Inspiration::default());
    let tables = laptop.folder.play("other", "").tables();
    let draw = |_| inspiration.draw(&tables, crate::engine::audience::Audience::Players).0;
    let ideas: BTreeSet<_> = (0..60).flat_map(draw).collect();
    assert_eq!(ideas.len(), 300);
    let name = laptop
        .press("i")
        .screen()
        .split("1 Name")
        .nth(1)
        .unwrap()
        .split('│')
        .next()
        .unwrap()
        .trim()
        .to_owned();
    laptop.press("1<Enter>").saved().told(&name);
}

fn any_input() -> impl Strategy<Value = Input> {
    let named = keys(
        "<Enter><Enter><Enter><Esc><Esc><Tab><Back><Up><Down><Down><Left><Right><Home><End><PgUp><F1><NewLine><^g><^s><^z><^n><^t><^x>1231230,=*!龍",
    );
    let position = || (0..130u16, 0..40u16).prop_map(Position::from);
    let typed = prop::char::range(' ', '~');
    prop_oneof![
        8 => prop::sample::select(named).prop_map(Input::Key),
        6 => typed.prop_map(|c| Input::Key(Key::Char(c))),
        1 => position().prop_map(Input::Click),
        1 => (position(), -1..=1isize).prop_map(|(at, by)| Input::Wheel(at, by)),
        1 => "[a-z🐉龍 \n]{0,200}".prop_map(Input::Paste),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_keys_at_any_size_leave_a_sound_campaign(
        start in 0..=games::all().len(),
        inputs in prop::collection::vec((any_input(), prop_oneof![(0..130u16, 0..40u16), (58..82u16, 17..25u16)]), 250),
    ) {
        let mut laptop = match games::all().get(start) {
            Some(game) => super::sample(game.about().id),
            None => laptop("adjust Arain wisdom=+25\nadjust Jervais wisdom=+9\ngrail begin"),
        };
        let mut watcher = crate::tui::Watcher::start(&laptop.folder.saves, super::SLOT, Theme::Mono).unwrap();
        for (step, (input, size)) in inputs.into_iter().enumerate() {
            if laptop.screen_asks_for_a_path() {
                laptop.press("<Esc>");
            }
            laptop.size = size;
            laptop.input(input).frame();
            if step % 10 == 0 {
                super::Screen::handle(&mut watcher, Input::Refresh);
                frame(&mut watcher, size);
            }
        }
        for slot in laptop.folder.saves.list().unwrap() {
            prop_assert!(laptop.folder.saves.read(&slot.name).is_ok());
        }
    }
}

impl super::Laptop {
    /// A random answer would write files outside the test's folder.
    fn screen_asks_for_a_path(&mut self) -> bool {
        let screen = super::text(&frame(&mut self.app, (60, 18)));
        screen.contains("Write to:") || screen.contains("Folder to save in:")
    }
}

#[test]
fn configured_keys_work_and_are_the_ones_shown() {
    let folder = super::Folder::new();
    let start = super::Start::Playing(Box::new(folder.play(super::SLOT, crate::tests::play::PARTY)));
    let keys = crate::engine::document::parse(r#"{"say": 'V', "help": 'F', "veil": 'Y'}"#).unwrap();
    let mut laptop = super::Laptop::with_keys(folder, start, keys);
    laptop
        .shows("V narrate")
        .shows("F help")
        .press("n?")
        .hides("Keys")
        .press("VYonder.<Enter>")
        .shows("Yonder.")
        .shows("secrets veiled");
    laptop.press("F").shows("Keys").press("<Esc>Y").shows("SECRETS SHOWING");
}

#[test]
fn a_configured_key_is_taken_from_the_command_that_usually_has_it() {
    let folder = super::Folder::new();
    let start = super::Start::Playing(Box::new(folder.play(super::SLOT, crate::tests::play::PARTY)));
    let keys = crate::engine::document::parse(r#"{"say": 't', "join": 'v'}"#).unwrap();
    let mut laptop = super::Laptop::with_keys(folder, start, keys);
    laptop.shows("t narrate").shows("v virtue").press("tYonder.<Enter>").saved().told("Yonder.");
}

#[test]
fn every_character_that_the_first_version_left_free_can_be_given_to_a_command() {
    let games: Vec<_> = games::all().iter().map(|game| (game.about().title, game.specs())).collect();
    for key in ('!'..='~').filter(|key| !"!123456789?:/Bi0zxQq".contains(*key)) {
        let keys: crate::tui::Keymap =
            crate::engine::document::parse(&format!("{{\"say\": {key:?}}}")).unwrap();
        assert_eq!((keys.check(&games), keys.shortcut(Key::Char(key))), (Ok(()), None), "{key}");
    }
    let folder = super::Folder::new();
    let start = super::Start::Playing(Box::new(folder.play(super::SLOT, crate::tests::play::PARTY)));
    let keys = crate::engine::document::parse(r#"{"say": '}', "help": '{'}"#).unwrap();
    let mut laptop = super::Laptop::with_keys(folder, start, keys);
    laptop.shows("} narrate").press("}Yonder.<Enter>").saved().told("Yonder.");
    laptop.press("{").shows("Keys");
}

#[test]
fn the_help_has_every_key_and_leads_to_a_search() {
    for game in games::all() {
        let mut laptop = super::laptop_for(game.about().id, "");
        laptop.size = (80, 120);
        laptop.press("?");
        for spec in game.specs().into_iter().filter(|spec| spec.key.is_some()) {
            let bracket = if game.offers(spec.name) { "" } else { "(" };
            laptop.shows(&format!("{} {bracket}{}", spec.key.unwrap(), spec.title));
        }
        laptop.press("/checkp").shows("Opens an earlier state");
    }
}

#[test]
fn undo_names_the_entry_or_else_the_command() {
    laptop("say Snow falls.").press("u").shows("Undid entry 4: Snow falls.");
    laptop("blank").press("u").shows("Undid “Blank");
}

#[test]
fn keys_and_titles_use_the_words_of_the_setting() {
    let mut laptop = laptop("setting starfarers");
    laptop.size = (160, 48);
    laptop
        .shows("Add an officer")
        .shows("v merit")
        .hides("v virtue")
        .press("?")
        .shows("Merit and insight")
        .shows("The First Seed");
    laptop.press("/relic").shows("Pass an heirloom");
}

#[test]
fn an_action_from_other_hands_moves_no_cursor_and_touches_no_form() {
    let mut laptop = laptop("say One.\nsay Two.");
    let elsewhere = |laptop: &mut super::Laptop, line: &str| {
        let crate::tui::Showing::Dashboard(dashboard) = &mut laptop.app.showing else { unreachable!() };
        crate::tests::store::run(&mut dashboard.host, line);
        laptop.input(super::Input::Refresh);
    };
    elsewhere(laptop.press("2t21gHalf a goa"), "award Hrofnar");
    laptop.shows("Jervais · supporter").press("l").shows("Half a goal").press("<Esc>a<Up><Up>");
    elsewhere(&mut laptop, "questor Kay role=support");
    laptop.shows("Jervais · supporter").shows("4 Kay").press("<Enter>").shows("4 One.").hides("Two.");
}
