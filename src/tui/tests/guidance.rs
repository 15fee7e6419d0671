//! What a newcomer needs: to find a command by their own words, and never to meet a dead end.

use super::{laptop, laptop_for, sample};
use crate::games;

#[test]
fn the_palette_knows_everyday_words() {
    for (game, words, verb) in [
        ("trials", "end session", "evening close"),
        ("trials", "wound", "infirmity"),
        ("trials", "add character", "questor"),
        ("heroquest", "injury", "harm"),
        ("destiny", "new char", "hero"),
        ("destiny", "new clock", "draw"),
        ("camelot", "add player", "seat"),
    ] {
        sample(game).press(" ").press(words).shows(&format!("│ :{verb}"));
    }
    laptop("").press(" television<Enter>").shows("seneschal watch \"Winter\"");
}

#[test]
fn an_empty_campaign_says_what_to_do_and_keeps_its_builder_shut() {
    for game in games::all() {
        let mut laptop = laptop_for(game.about().id, "");
        laptop.shows("To do").shows("Enter opens it");
        laptop.press(&format!(":{}<Enter>", game.about().builder.name)).shows("To do");
    }
    laptop_for("trials", "").press("t").shows("Nobody has joined yet");
    laptop_for("trials", "").press("<Enter><Enter>").saved().told("The setting is");
}

#[test]
fn no_form_cuts_a_label_short_on_the_smallest_supported_screen() {
    let mut cut = Vec::new();
    for game in games::all() {
        let mut laptop = sample(game.about().id);
        laptop.press("<^g>");
        let campaign = laptop.saved().campaign;
        let world = campaign.world(crate::engine::audience::Audience::Gm);
        for spec in world.specs().into_iter().filter(|spec| !spec.is_private() && world.offers(spec.name)) {
            let fields = world.fields(spec.name, &Default::default());
            if fields.is_empty() {
                continue;
            }
            let screen = laptop.press(" ").press(spec.name).press("<Enter>").screen();
            let is_cut = |label: &str| {
                label.char_indices().skip(6).any(|(at, _)| screen.contains(&format!("{}…", &label[..at])))
            };
            cut.extend(
                fields.into_iter().filter(|field| is_cut(&field.label)).map(|field| (spec.name, field.label)),
            );
            laptop.press("<Esc>");
        }
    }
    assert_eq!(cut, []);
}

#[test]
fn escape_goes_back_from_a_page_of_rules_to_the_list() {
    laptop("")
        .press("<F1>heal<Enter>")
        .hides("Find:")
        .press("<Esc>")
        .shows("Find: heal")
        .press("<Esc>")
        .hides("Find:");
}

#[test]
fn enter_stays_on_a_value_that_cannot_be_read() {
    // Had Enter gone on to the dice, the correction would be typed there.
    laptop_for("heroquest", crate::games::heroquest::tests::CAST)
        .press("t1299999<Enter><Back><Back><Back><^s>")
        .has("last_contest.targets=[18,99]");
}

#[test]
fn an_unticked_flag_does_not_state_its_effect_as_a_fact() {
    let mut table = laptop_for("jagd", "");
    table
        .press("cAnn<Tab>")
        .shows("If ticked: The program plays")
        .press(" ")
        .hides("If ticked")
        .shows("The program plays");
}

#[test]
fn the_picker_has_room_for_all_its_keys_and_says_what_each_game_is() {
    let mut laptop = laptop("");
    laptop
        .press("Q")
        .shows("t theme")
        .shows("D bin")
        .shows("d delete")
        .press("n")
        .shows("A role-playing game");
}
