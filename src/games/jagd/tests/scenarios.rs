//! Scripts with their expected results. A line that starts with `==` begins a scenario, one with `!` must be
//! refused, and one with `?` gives a value of the JSON.

use super::table;

fn play(file: &str) {
    for scenario in file.split("== ").skip(1) {
        let (title, script) = scenario.split_once('\n').unwrap();
        println!("{title}");
        let mut play = table("");
        for line in script.lines() {
            match line.split_once(' ') {
                Some(("!", command)) => _ = play.refusal(command),
                Some(("?", claim)) => _ = play.has(&claim.trim_start_matches("seats.").replace(" = ", "=")),
                _ => _ = play.run(line),
            }
        }
    }
}

#[test]
fn the_scenarios_of_the_rules_hold() {
    play(include_str!("scenarios/rules.txt"));
}

#[test]
fn the_scenarios_of_mended_faults_hold() {
    play(include_str!("scenarios/faults.txt"));
}
