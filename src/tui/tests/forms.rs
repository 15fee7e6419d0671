//! Enter, sentences and figures in particular forms.

use super::{laptop, laptop_for};

#[test]
fn a_sentence_that_starts_with_hotkeys_changes_nothing_else() {
    let mut laptop = laptop("");
    laptop.press(":retire<Enter>1He holds the crypt door").shows("[ ]").press("<Enter>");
    laptop.saved().told("He holds the crypt door");
}

#[test]
fn after_the_prefix_a_letter_is_a_hotkey_again() {
    let mut laptop = laptop("");
    laptop.press("p2For valour").shows("Ctrl+O").press("<^o>p<Enter>").has("Jervais.np=2");
    laptop.saved().told("For valour");
}

#[test]
fn letters_spell_a_choice_that_the_gm_went_to_until_they_fit_none() {
    laptop("").press("t12iwits").shows("Wound").hides("NP paid").shows("Roll 3 dice");
    laptop("award Arain np=9").press("s1<Down>Some of them flee<Enter>").saved().told("Some of them flee");
}

#[test]
fn enter_stops_at_absent() {
    let mut laptop = laptop("");
    laptop.press(":evening open<Esc> evening open<Enter>Thaw").shows("Enter next: Absent");
    laptop.press("<Enter>2").shows("Enter done").press("<Enter>").saved().told("Away: Jervais");
}

#[test]
fn enter_waits_for_the_foes_dice_once_the_table_has_thrown() {
    let opposed = "t12fOgre<Enter>3<Enter>0<Enter>";
    for own in ["369<Enter>", "369/", "=2<Enter>"] {
        let mut laptop = laptop("");
        laptop.press(opposed).shows("Enter roll").press(own).shows("Foe dice").press("804<Enter>");
        laptop.shows("[8] [10] 4");
    }
    laptop("")
        .press(opposed)
        .press("369")
        .shows("Enter next: Foe dice")
        .press("/=1<Enter>")
        .has("last_trial.margin=1");
    laptop("").press(opposed).press("<Enter>").saved().told("Ogre");
    let mut laptop = laptop("");
    laptop
        .press(opposed)
        .input(super::Input::Paste("369/804".to_owned()))
        .press("<Enter>")
        .shows("[8] [10] 4");
}

const ANN: &str = "hero Ann ability=\"Sword 17\"\n";

#[test]
fn enter_stops_at_the_climax_and_at_the_other_sides_die() {
    let mut laptop = laptop_for("heroquest", ANN);
    laptop.press(" scored<Enter>11Ogre").shows("Enter next: Climax").press("<Enter> <Enter>");
    laptop.saved().told("This is the climax");
    let mut laptop = laptop_for("heroquest", ANN);
    laptop
        .press("t11<Enter>12")
        .shows("Enter next die")
        .press("<Enter>19<Enter>")
        .shows("19")
        .hides("Enter next");
}

#[test]
fn a_number_that_might_have_gone_on_does_not_swallow_the_next_key() {
    let abilities: String = (1..=30)
        .map(|n| format!(" ability=\"Art{} 13\"", char::from(b'a' + n % 26).to_string().repeat(n.into())))
        .collect();
    let script = format!("hero Ann{abilities} force\n");
    laptop_for("heroquest", &script).press("t12fOgre").shows("Ogre").shows("Artcc");
    laptop_for("heroquest", &script).press("t137<Enter><Enter>").saved().told("Artddd");
}

#[test]
fn a_time_is_read_as_it_is_written_and_a_stray_sign_is_refused() {
    let mut laptop = laptop("evening open");
    laptop.press(" clock<Enter>3h30<Enter>:evening close<Enter>").saved().told("3h 30m");
    laptop.press("p21.5<Enter>").shows("\"1.5\" is not a whole number").has("Jervais.np=0");
}

#[test]
fn amounts_are_typed_as_their_hint_shows() {
    let mut laptop = laptop("");
    laptop.press("v1<^o>iwits:2,manner 11").shows("Wits 2, Manner 11");
}

#[test]
fn one_word_of_a_name_completes_it() {
    let mut laptop = laptop("character \"Sir Mador the Drowned\" talent=5 skill=2 known");
    laptop.press("t12fMado").shows("→ Sir Mador").press("r<Enter><Enter>");
    laptop.saved().told("Sir Mador the Drowned");
}

#[test]
fn a_narrow_roster_shortens_a_name_by_whole_words() {
    laptop("edit Jervais name=\"Sir Perrin of the Ashen Marches\"").shows("2 Sir Perrin  ");
}

#[test]
fn the_palette_knows_the_usual_words() {
    for (word, title) in [("npc", "Supporting character"), ("death", "Retire"), ("kill", "Retire")] {
        laptop("").press("<^g> ").press(word).press("<Enter>").shows(title).hides("Find:");
    }
}

#[test]
fn a_refund_is_shown_before_it_is_made() {
    let mut laptop = laptop("award Arain np=3\nspend Arain np=2 text=\"A boat lies ready\"");
    laptop.press(" refund<Enter>").shows("Enter done").has("Arain.np=1").press("<Enter>").has("Arain.np=3");
}

#[test]
fn a_groups_dice_have_a_row_each_and_all_leaves_out_the_crippled() {
    let mut laptop = laptop("infirmity Jervais survival level=9");
    laptop
        .press("t*2")
        .shows("Arain, Hrofnar")
        .press("999")
        .shows("Enter next: Hrofnar")
        .press("<Enter>871<Enter>");
    laptop.saved().told("Arain: [9] [9] [9] / Hrofnar: [8] [7] 1");
}

#[test]
fn a_sentence_typed_before_a_choice_is_made_chooses_nothing() {
    for sentence in ["Scared of water", "A wound in the side", "Wit's end", "Man down"] {
        let mut laptop = laptop("");
        laptop.press("I2").press(sentence).shows("Enter next: Aptitude").press("<Enter>3<^s>");
        laptop.has("Jervais.warfare.infirmity=1").saved().told(sentence);
    }
    laptop("").press("pHeld the door<Enter>1<^s>").has("Arain.np=1").saved().told("Held the door");
    laptop("").press("pjervais Held the door<Enter>").has("Jervais.np=1").saved().told("Held the door");
}

#[test]
fn a_fields_own_letter_within_its_number_is_refused() {
    laptop("evening open").press("H2h15<Enter>").shows("\"2h15\" is not a whole number").has("Jervais.np=0");
}

#[test]
fn all_leaves_out_whoever_lacks_the_aptitude_chosen_after_it() {
    laptop("infirmity Jervais survival level=3")
        .press("t*")
        .shows("Arain, Jervais")
        .press("2")
        .shows("Arain, Hrofnar");
}

#[test]
fn a_count_before_x_is_not_taken_for_a_factor() {
    laptop("").press("r6x4d6dl1<Enter>").shows("could be several rolls");
}

#[test]
fn the_roller_says_once_which_die_is_missing() {
    let mut laptop = laptop("");
    for keys in ["r2d6!<Enter>61", "<Enter>"] {
        let screen = laptop.press(keys).screen();
        assert_eq!(screen.matches("The 6 explodes").count(), 1, "{screen}");
    }
}
