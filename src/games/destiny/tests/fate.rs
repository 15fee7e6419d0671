//! What restores destiny, what justifies it, and what it is spent on.

use super::heroes;

const SPENT: &str = "destiny Freya 1 use=fact text=Rain";

#[test]
fn a_hero_without_a_pursuit_cannot_regain_destiny() {
    heroes("hero Ann role=thief early=Loaf\ndestiny Ann Loaf use=fact text=Rain")
        .forbids("pursue Ann")
        .forbids("act Ann sneak pursuit dice=6,6")
        .forbids("act Ann sneak pursuit later")
        .run("act Freya fight dice=2,1")
        .forbids("assist Ann sneak pursuit dice=6,6")
        .run("switch Ann Revenge\nassist Ann sneak pursuit dice=1,1")
        .has("Ann.destiny=ready");
}

#[test]
fn a_put_off_attempt_restores_destiny_when_rolled_unless_it_was_spent_again_since() {
    let put_off = format!("{SPENT}\nact Freya notice pursuit later");
    heroes(&put_off).has("Freya.destiny=spent").run("resolve dice=1,1").has("Freya.destiny=ready");
    heroes(&put_off).run("pursue Freya\nresolve destiny=pursuit").has("Freya.destiny=spent");
    heroes(&put_off).run(&format!("pursue Freya\n{SPENT}\nresolve dice=6,6")).has("Freya.destiny=spent");
    heroes(&put_off).run("pursue Freya\nresolve dice=1,1\ndestiny Freya 1").has("Freya.destiny=spent");
}

#[test]
fn history_counts_from_the_end_of_the_evening() {
    heroes("evening open\nhistory Freya \"Slew a dragon\"")
        .forbids("destiny Freya dragon use=fact text=Rain")
        .forbids("act Freya fight destiny=dragon")
        .run("act Freya fight later")
        .forbids("resolve destiny=dragon")
        .run("resolve destiny=wraith\npursue Freya\nevening close\nevening open\nhistory Freya")
        .run("act Freya fight destiny=dragon")
        .has("Freya.destiny=spent");
}

#[test]
fn destiny_asks_its_use_once_the_heros_roll_stands() {
    for closing in
        ["scene Later", "act Pell sway dice=6,6", "act Pell sway dice=1,1", "act Pell sway later", "rest Oda"]
    {
        let mut play = heroes(&format!("act Freya fight setback=injury dice=1,1\n{closing}"));
        play.refuses("destiny Freya 1 text=Rain", "use=success|fact|heal");
        play.refusal("destiny Freya 1 use=success");
        play.run("destiny Freya 1 use=heal").has("Freya.health=strong");
    }
    heroes("act Pell sway dice=1,1\ndestiny Freya 1 use=success for=Pell")
        .has("last_action.result=complete~success");
}

#[test]
fn a_hero_who_is_down_can_turn_only_the_roll_that_felled_them() {
    heroes("adjust Pell health=hurt\nact Freya strive hurts=Pell dice=1,1")
        .run("destiny Pell 1 use=success for=Freya")
        .has("Pell.health=hurt");
    heroes("act Pell sneak later\nadjust Pell health=down")
        .forbids("resolve destiny=1")
        .run("resolve dice=1,1")
        .forbids("destiny Pell 1");
}
