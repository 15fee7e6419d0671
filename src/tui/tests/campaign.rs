//! Trials of the Grail by keystroke.

use super::{Folder, Laptop, Start, laptop};

#[test]
fn a_whole_campaign_through_a_failed_attempt_to_the_epilogue() {
    let mut table = Laptop::new(Folder::new(), Start::Picker);
    table.press("n<Enter>Winter<Enter>").shows("Make the lead");
    table
        .press("cArain<Enter><Enter>Rob<Enter>4/1<Enter>3/1<Enter>6/2<Enter>")
        .shows("18 of 20")
        .press("3/0<Enter>");
    table.press("The very ill<Enter>Pride<Enter><Enter>9 Who is my mother?<Enter>6 Why the scar?<^s>");
    table.press("cJervais<Enter><Enter>Emily<Enter>3/2<Enter>3/4<Enter>3/4<Enter>3/2<Enter><Enter><Enter>9 Whose ring?<^s>");
    table.has("Arain.role=lead Arain.mysteries.1.level=6 Jervais.role=support Jervais.np=2");
    table
        .press(" set up<Enter>Grim<^s>O<Enter><Enter>SThe ford<Enter><Enter>")
        .shows("evening 1")
        .shows("The ford");

    table.press("t13ddd=1<Enter>").has("Arain.warfare.infirmity=2").shows("The GM narrates");
    table.press("v15<Enter>5<Enter>00000<Enter>v15<Enter>5<Enter>00000<Enter>").has("Arain.virtue=10");
    table.press("h1<Enter>").has("Arain.warfare.infirmity=0 Arain.virtue=8");
    table.press("e18<Enter>3<Enter>=8<Enter>").has("Arain.wisdom=8 Arain.virtue=0");
    table.press("m11<Enter>m11<Enter>m21<Enter>").has("Arain.wisdom=24 Jervais.wisdom=11");
    table
        .press("g<Enter>")
        .has("grail.stage=sought")
        .press("<Esc>v11<Enter>5<Enter>0<Enter>e11<Enter>3<Enter>=1<Enter>")
        .has("Arain.wisdom=25");

    table.press("g<Enter>").has("grail.stage=splitting grail.master=13").shows("The Grail appears");
    let mut table = table.restart();
    table.press("f2It hums.<Enter>g6").shows("This split").press("<^s>").has("grail.difficulties=[6,7]");
    table
        .press("g1www=5<Enter>")
        .has("grail.stage=sought Arain.manner.infirmity=1 Arain.wisdom=23 Jervais.wisdom=9");

    table
        .press("v15<Enter>5<Enter>00000<Enter>h1<Enter>e14<Enter>3<Enter>=2<Enter>g<Enter>")
        .has("grail.master=17");
    table.press("gp").shows("Best split").press("<^t><^s>").has("grail.stage=trials");
    while table.saved().get("grail.stage") == "trials" {
        let needed = table.saved().get("grail.difficulties").as_array().unwrap().len();
        table = table.restart();
        let screen = table.press("g<^t>").screen();
        let dice = screen
            .split("Roll ")
            .nth(1)
            .and_then(|rest| rest.split(' ').next())
            .unwrap_or_else(|| panic!("{needed}\n{screen}"));
        table.press(&format!("={dice}<Enter>")).has("last_trial.won=true");
    }
    for turn in 1..=6 {
        table.press(&format!("<Esc>gEnding {turn}.<Enter>")).saved().told(&format!("Ending {turn}."));
    }
    table.has("grail.stage=won").saved().told("Rob");
}

#[test]
fn groups_are_chosen_by_number_name_or_all_at_once() {
    laptop("evening open absent=Jervais")
        .press("t1,32888/888<Enter>")
        .has("last_trial.successes=6")
        .press("t*4l3")
        .shows("Arain, Hrofnar")
        .press("444/44<Enter>")
        .has("last_trial.successes=5 last_trial.narrator=Hrofnar")
        .press("tjer<Enter>wit<Enter>333<Enter>")
        .shows("Jervais is away")
        .press("!")
        .has("last_trial.narrator=Jervais");
}

#[test]
fn a_foe_needs_a_name_and_two_numbers() {
    laptop("")
        .press("t13fThe Red Knight<Enter>4<Enter>3<Enter>")
        .shows("tie")
        .press("=3=1<Enter>")
        .has("last_trial.margin=2")
        .saved()
        .told("The Red Knight");
}

#[test]
fn a_wrong_count_of_faces_is_refused_and_can_be_mended() {
    laptop("")
        .press("t1277<Enter>")
        .shows("3 dice")
        .has("last_trial=null")
        .press("7<Enter>")
        .has("last_trial.successes=3");
}

#[test]
fn a_draft_trial_survives_an_interruption() {
    laptop("adjust Arain virtue=+2")
        .press("t12dgThe gorge<Esc>T12<Enter>")
        .has("Arain.survival.skill=2")
        .press("t")
        .shows("The gorge")
        .shows("need 3 of 5+");
}

#[test]
fn the_keys_for_a_new_trial_work_over_a_draft_and_a_new_scene_drops_it() {
    laptop("").press("t31<Esc>t14888<Enter>").saved().told("Arain: Wits");
    laptop("").press("t31gThe gorge<Esc>SNight<Enter>t").hides("The gorge");
}

#[test]
fn the_arrows_keep_to_the_rows_in_sight() {
    laptop("").press("t13fJervais<Enter>999999<Down>111<Enter>").has("last_trial.margin=6");
}

#[test]
fn a_setting_is_chosen_by_number_and_ideas_do_not_repeat() {
    let mut laptop = laptop("");
    laptop.press("<Enter>").shows("1 arthurian").press("2<Enter>").hides("Warfare");
    laptop.press("cKay<Tab><Tab><Tab><Tab><Tab><Tab><Tab><^n><Enter><^n><^s>");
    assert_ne!(laptop.saved().get("Kay.strengths.0"), laptop.saved().get("Kay.strengths.1"));
}

#[test]
fn a_prepared_trial_loads_into_the_builder() {
    laptop("prepare trial \"The riddle\" aptitude=wits difficulty=3 complexity=8")
        .press("<^g>l1<Enter><^g>")
        .press("t2")
        .shows("The riddle")
        .shows("need 3 of 5+");
}

#[test]
fn an_unannounced_judgment_is_told_only_once_the_roll_is_made() {
    laptop("adjust Arain wisdom=+2\njudge")
        .press("t14")
        .shows("Roll 3 dice")
        .press("777<Enter>")
        .shows("Roll 5 dice")
        .press("77<Enter>")
        .has("last_trial.successes=5");
}

#[test]
fn an_old_entry_is_amended_from_the_log_with_a_preview() {
    laptop("trial Arain survival difficulty=5 dice=1,2,9\nsay Later.")
        .press("a<Up><Enter>DD")
        .shows("What changes")
        .has("Arain.survival.infirmity=2")
        .press("<^s>")
        .has("Arain.survival.infirmity=0")
        .shows("Later.");
}

#[test]
fn a_relic_is_made_in_its_form() {
    laptop("").press("<^g>RHorn<Enter>1<Enter><Enter><Enter>33<^s>").has("Arain.warfare.dice=8");
}
