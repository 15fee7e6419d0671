//! What the GM has prepared, at the table.

use super::laptop;

const PREPARED: &str = "prepare trial \"The gate\" aptitude=wits difficulty=1 secret=\"The porter lies\"
prepare trial \"The ford\" aptitude=warfare difficulty=4 complexity=7";

#[test]
fn a_prepared_trial_loads_in_three_keys_without_the_notebook_being_shown() {
    for keys in ["l2<Enter>", "lf<Enter>"] {
        let mut laptop = laptop(PREPARED);
        laptop.press(&keys[..2]).hides("ford").hides("gate").press("<Esc>");
        laptop.within(3, keys).shows("secrets veiled").hides("gate").press("1").shows("need 4 of");
    }
    laptop(PREPARED).press("<^g>B").shows("load 2");
}

#[test]
fn the_blind_load_shows_the_same_whatever_is_prepared() {
    for keys in ["l", "l7", "l7<Enter>", "lthe<Enter>", "l<Enter>"] {
        assert_eq!(laptop(PREPARED).press(keys).screen(), laptop("").press(keys).screen(), "{keys}");
    }
}

#[test]
fn an_obstacles_numbers_stay_for_the_next_questor_until_the_story_moves_on() {
    let at_ford = || {
        let mut laptop = laptop(PREPARED);
        laptop.press("l2<Enter>1=4<Enter><Esc>");
        laptop
    };
    let mut laptop = at_ford();
    laptop
        .press("t")
        .shows("Still at “The ford”")
        .press("1<Esc>t21")
        .shows("need 4 of")
        .press("=3<Enter><Esc>");
    laptop.press("t31").shows("need 4 of").press("<^x>31").shows("need 2 of").press("=2<Enter><Esc>");
    laptop.press("t21").shows("need 2 of");
    at_ford().press(":scene Beyond<Enter>t21").shows("need 2 of");
}

#[test]
fn the_search_covers_secrets_only_when_the_veil_is_lifted() {
    let script = "place Mill secret=\"smugglers meet here\" known";
    laptop(script).press("Bsmugglers").shows("Nothing is found");
    laptop(script).press("<^g>Bsmugglers").shows("Mill").hides("Nothing is found");
}

#[test]
fn a_new_page_does_not_open_with_the_abandoned_edit_of_another() {
    let mut laptop = laptop("place Mill text=Flour");
    laptop.press("<^g>BMill<Enter>Edit<Enter>pond<Esc>B+ Place<Enter>").hides("Millpond").hides("Flour");
}

#[test]
fn hidden_relics_and_answers_are_in_the_notebook_behind_the_veil() {
    let script = "relic Horn hidden\nanswer Arain mystery=mother text=\"The abbess\"";
    laptop(script).press("B").hides("Horn").hides("abbess");
    laptop(script).press("<^g>B").shows("Horn").press("abbess").shows("Who is my mother?").hides("Horn");
}

#[test]
fn an_unannounced_judgment_is_one_for_the_next_questor_too() {
    let mut laptop = laptop("prepare trial Bread aptitude=manner unannounced");
    laptop.press("l1<Enter>1").hides("Judgment").press("<Enter><Enter>").saved().told("judgment");
    laptop.press("<Esc>t2<Enter><Enter>").saved().told("Jervais").told("judgment");
}
